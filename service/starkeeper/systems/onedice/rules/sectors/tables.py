"""The tables of chapter 4, and what their codes mean."""

from msgspec import Struct

from starkeeper.core.messages import enum_words
from starkeeper.engine.data import load_data
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, OrbitContent


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    """Each list is in the order of the faces, so a face reads `table[face - 1]`."""

    cell: list[str]
    common_locations: list[str]
    rare_locations: list[str]
    star_count: list[int]
    star_type: list[str]
    rare_star_size: list[str]
    orbit_bonus: dict[str, int]
    orbit: list[str]
    main_world: list[str]
    exotic_atmosphere: list[str]
    government_nature: list[str]
    facility: list[str]
    asteroid_goods: list[str]
    goods: list[list[str]]


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    star_colour: dict[str, str]
    star_size: dict[str, str]
    exotic_atmosphere: dict[str, str]
    government_nature: dict[str, str]
    codes: dict[str, list[str]]
    locations: dict[str, str]


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    dice: Tables
    words: Words


_FILE = load_data("onedice", "sectors", _File)
TABLES = _FILE.dice
WORDS = _FILE.words

LOCATION_KINDS = {enum_words(kind): kind for kind in LocationKind if kind}
ORBIT_CONTENTS = {enum_words(content): content for content in OrbitContent if content}
MAIN_WORLDS = {enum_words(kind): kind for kind in MainWorldKind if kind}
STAR_SIZES = list(TABLES.orbit_bonus)
"""From the largest."""
CODES = tuple(WORDS.codes)
"""The fields of the nine codes, in the order of a SIR."""
HAZARDS = {
    LocationKind.METEOROID_SHOWER,
    LocationKind.SPACE_CLOUD,
    LocationKind.SPACE_STORM,
    LocationKind.BLACK_HOLE,
}


def all_exports() -> list[str]:
    """Return whatever a world or an asteroid can export (p.133). An asteroid's last result is "Processed"."""
    mined = TABLES.asteroid_goods[:-1]
    return [*(name for table in TABLES.goods for name in table), *mined, *(f"Processed {name}" for name in mined)]
