"""What a place is like to be in: its gravity (p.93), its air (pp.125-126) and what lies around it (p.118)."""

from typing import NamedTuple

from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.character_pb import Character, Gravity
from starkeeper.gen.onedice.v1.fight_setting_pb import BadAir
from starkeeper.gen.onedice.v1.hazard_pb import HazardLevel
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.equipment import gear_named
from starkeeper.systems.onedice.rules.sectors.worlds import EXOTIC
from starkeeper.systems.onedice.rules.species import is_machine

_GRAVITIES = (Gravity.ZERO, Gravity.LOW, *[Gravity.STANDARD] * 3, Gravity.HIGH, Gravity.HIGH)
"""By World Size."""
_EXOTIC_AIRS = {
    "corrosive": BadAir.CORROSIVE,
    "insidious": BadAir.INSIDIOUS,
    "high": BadAir.UNSPECIFIED,
    "low": BadAir.UNSPECIFIED,
}
_PROOFED = ("Advanced Space Suit", "Power Armour", "Universal Suit")
_BREATHERS = ("Respirator Mask", "Standard Space Suit", *_PROOFED)


class Air(NamedTuple):
    words: str
    needs: str
    gear: tuple[str, ...]
    """Any one of these is enough."""
    level: HazardLevel


AIRS = {
    BadAir.TAINTED: Air("tainted air", "a filter mask", ("Explorer's Clothes", *_BREATHERS), HazardLevel.MINOR),
    BadAir.THIN: Air("thin air", "a respirator or a space suit", _BREATHERS, HazardLevel.MINOR),
    BadAir.EXOTIC: Air("exotic air", "a respirator or a space suit", _BREATHERS, HazardLevel.MODERATE),
    BadAir.VACUUM: Air("vacuum", "a respirator or a space suit", _BREATHERS, HazardLevel.MAJOR),
    BadAir.CORROSIVE: Air("corrosive air", "an advanced space suit", _PROOFED, HazardLevel.MODERATE),
    BadAir.INSIDIOUS: Air("insidious air", "an advanced space suit", _PROOFED, HazardLevel.MAJOR),
}


def gravity_of(system: StarSystem) -> Gravity:
    """Return the main world's gravity (ruling `world-gravity`). It is unspecified if the size is not known."""
    if system.main_world == MainWorldKind.SPACE_STATION:
        return Gravity.STANDARD
    return _GRAVITIES[system.size] if system.has_field("size") else Gravity.UNSPECIFIED


def air_of(system: StarSystem) -> BadAir:
    """Return the worst danger in the main world's air. An asteroid has a vacuum (p.125)."""
    if not system.has_field("atmosphere"):
        return BadAir.VACUUM if gravity_of(system) == Gravity.ZERO else BadAir.UNSPECIFIED
    if system.atmosphere == EXOTIC:
        air = _EXOTIC_AIRS.get(name_key(system.exotic_atmosphere), BadAir.EXOTIC)
    else:
        air = {0: BadAir.VACUUM, 1: BadAir.THIN}.get(system.atmosphere, BadAir.UNSPECIFIED)
    return air or (BadAir.TAINTED if system.tainted else BadAir.UNSPECIFIED)


def is_exposed(character: Character, air: BadAir, options: Options | None) -> bool:
    """Whether this air would harm them (ruling `bad-air`). Gear that is stowed is no help."""
    if not air or character.npc or is_machine(character, options):
        return False
    worn = [item for item in character.gear if not item.stowed]
    return not any(gear_named(worn, name) for name in AIRS[air].gear)


def locations_at(ship: Ship) -> list[LocationKind]:
    """Return the kinds of special location around a ship, leaving out any that are secret."""
    around = ship.position.special_locations if ship.position else []
    return list(dict.fromkeys(one.kind for one in around if one.kind and one.secrecy is None))
