"""Special locations, stars, orbits and the place of the main world (pp.117-123)."""

from collections.abc import Sequence

from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, OrbitContent, SystemStar
from starkeeper.systems.onedice.rules.sectors.dice import MOST_REROLLS, Die, endless
from starkeeper.systems.onedice.rules.sectors.tables import (
    LOCATION_KINDS,
    MAIN_WORLDS,
    ORBIT_CONTENTS,
    STAR_SIZES,
    TABLES,
)

_ORBITS = [ORBIT_CONTENTS[name] for name in TABLES.orbit]
_MAIN_WORLDS = [MAIN_WORLDS[name] for name in TABLES.main_world]


def _location_or_pair(die: Die) -> LocationKind | None:
    if (face := die("a special location (Table 2A1)")) < 6:
        return LOCATION_KINDS[TABLES.common_locations[face - 1]]
    if (face := die("a rare special location (Table 2A2)")) < 6:
        return LOCATION_KINDS[TABLES.rare_locations[face - 1]]
    return None


def roll_location(die: Die, other_than: LocationKind | None = None) -> LocationKind:
    for _ in range(MOST_REROLLS):
        if (kind := _location_or_pair(die)) and kind != other_than:
            return kind
    raise endless("a special location")


def roll_locations(die: Die) -> list[LocationKind]:
    """One special location, or on two sixes a pair of different ones (p.117)."""
    if kind := _location_or_pair(die):
        return [kind]
    first = roll_location(die)
    return [first, roll_location(die, other_than=first)]


def roll_star_count(die: Die) -> int:
    return TABLES.star_count[die("the number of stars (Table 3A)") - 1]


def roll_star_type(die: Die) -> str:
    return TABLES.star_type[die("a star's type (Table 3B)") - 1]


def roll_star_size(die: Die) -> str:
    if die("a star's size (Table 3C1)") <= 4:
        return "V"
    return TABLES.rare_star_size[die("an uncommon star's size (Table 3C2)") - 1]


def roll_star(die: Die) -> SystemStar:
    return SystemStar(type=roll_star_type(die), size=roll_star_size(die))


def main_star(stars: Sequence[SystemStar]) -> SystemStar:
    """Return the largest star, or the first of them if several are equally large (p.121)."""
    return stars[0] if len(stars) == 1 else min(stars, key=lambda star: STAR_SIZES.index(star.size or "VII"))


def roll_orbits(star: SystemStar, die: Die) -> list[OrbitContent]:
    count = die("the number of orbits (Table 4A)") + TABLES.orbit_bonus[star.size]
    return [_ORBITS[die("what is in the next orbit (Table 4B)") - 1] for _ in range(count)]


def roll_main_world(die: Die) -> MainWorldKind:
    return _MAIN_WORLDS[die("the kind of main world (Table 4C)") - 1]


def roll_host(orbits: Sequence[OrbitContent], die: Die) -> OrbitContent:
    """Roll what a main world that is a moon orbits. If the system has only the other kind of body, use that (p.123)."""
    hosts = [OrbitContent.GAS_GIANT, OrbitContent.PLANET]
    host, other = hosts if die("what the moon goes round") <= 4 else reversed(hosts)
    return other if host not in orbits and other in orbits else host


def place_main_world(orbits: list[OrbitContent], body: OrbitContent, die: Die) -> int:
    """Return the main world's orbit, from 1. If no orbit holds such a body, change one so that it does (p.123)."""
    if not orbits:
        orbits.append(body)
    places = [place for place, content in enumerate(orbits, 1) if content is body] or range(1, len(orbits) + 1)
    place = places[0]
    if len(places) > 1:
        face = die("the main world's orbit")
        for further in places:
            if abs(further - face) < abs(place - face):
                place = further
    orbits[place - 1] = body
    return place
