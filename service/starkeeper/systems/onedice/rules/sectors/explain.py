"""A SIR in words."""

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import capitalised, listing
from starkeeper.gen.onedice.v1.sector_pb import (
    MainWorldKind,
    SirCodeMeaning,
    SirExplanation,
    SpecialLocation,
    StarSystem,
    SystemStar,
)
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.tables import CODES, WORDS

_TAINT = "tainted, so a filter mask is needed"


def star_words(star: SystemStar) -> str:
    colour = WORDS.star_colour.get(star.type, "")
    if star.size == "VII":
        return f"white dwarf with {'an' if colour == 'orange' else 'a'} {colour} glow" if colour else "white dwarf"
    return f"{colour} {WORDS.star_size.get(star.size, 'star')}".strip()


def location_words(location: SpecialLocation) -> str:
    return WORDS.locations.get(sir.kind_words(location), "Something is here, but nobody has surveyed it.")


def _meanings(system: StarSystem) -> dict[str, str]:
    pairs = zip(CODES, sir.known_codes(system), strict=True)
    return {field: WORDS.codes[field][code] for field, code in pairs if code is not None}


def _body(system: StarSystem) -> str:
    kind = "world" if system.size else ""
    if system.main_world:
        kind = enum_words(system.main_world).lower()
    if not system.main_orbit:
        return kind
    if system.main_world == MainWorldKind.MOON and system.orbits:
        kind = f"moon of the {enum_words(system.orbits[system.main_orbit - 1]).lower()}"
    return f"{kind or 'main world'} in orbit {system.main_orbit}"


def as_sentence(*parts: str) -> str:
    text = "; ".join(filter(None, parts))
    return f"{capitalised(text)}." if text else ""


def air_words(system: StarSystem) -> str:
    exotic = system.exotic_atmosphere
    air = WORDS.exotic_atmosphere.get(exotic, f"{exotic} air") if exotic else _meanings(system).get("atmosphere", "")
    if system.tainted:
        return f"{air}, but {_TAINT}" if air else f"the air is {_TAINT}"
    return air


def describe(system: StarSystem) -> list[tuple[str, str]]:
    """Return a heading and a sentence for each topic on which something is known."""
    said = _meanings(system)
    air = air_words(system)
    nature = system.government_nature
    size = said.get("size", "").removeprefix("asteroid, " if system.main_world == MainWorldKind.ASTEROID else "")
    rule = said.get("government", "government" if nature else "")
    if nature:
        rule += f", {WORDS.government_nature.get(nature, nature)}"
    exports = f"exports {listing(system.trade)}" if system.trade else ""
    topics = {
        "Stars": as_sentence(listing(map(star_words, system.stars))),
        "World": as_sentence(_body(system), size, air, said.get("water", ""), said.get("moons", "")),
        "People": as_sentence(said.get("population", ""), said.get("civilization", ""), rule, said.get("security", "")),
        "Port": as_sentence(said.get("port", ""), listing(system.facilities), exports),
        "Remarks": ", ".join(system.remarks),
    }
    return [(topic, text) for topic, text in topics.items() if text]


def explain(system: StarSystem) -> SirExplanation:
    parts = [("stars", sir.star_code(star), star_words(star)) for star in system.stars]
    if system.main_world == MainWorldKind.SPACE_STATION:
        parts.append(("mainWorld", "Station", "a space station, with no settled world"))
    else:
        said = _meanings(system)
        symbols = sir.write_codes(system).replace("-", "")
        parts += [(field, symbol, said.get(field, "unknown")) for field, symbol in zip(CODES, symbols, strict=True)]
    if exotic := system.exotic_atmosphere:
        parts.append(("exoticAtmosphere", f"{exotic} Atmosphere", WORDS.exotic_atmosphere.get(exotic, "exotic air")))
    if system.tainted:
        parts.append(("tainted", "Tainted Atmosphere", f"the air is {_TAINT}"))
    if nature := system.government_nature:
        parts.append(("governmentNature", f"{nature} Government", WORDS.government_nature.get(nature, nature)))
    parts += [("facilities", facility, "a facility besides the port") for facility in system.facilities]
    parts += [("trade", goods, "an export") for goods in system.trade]
    return SirExplanation(
        id=system.id,
        summary=" ".join(text for _, text in describe(system)) or "Nothing is known of this system.",
        codes=[SirCodeMeaning(field=field, code=code, meaning=meaning) for field, code, meaning in parts],
    )
