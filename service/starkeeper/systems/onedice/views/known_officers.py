"""Leaves concealed officers out of a ship's rolls and commands. Players may see a ship but not all its officers."""

from collections.abc import Callable

from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipOfficer, ShipStation
from starkeeper.secrecy.withheld import withheld_fields

IsStranger = Callable[[ShipOfficer], bool]


def is_concealed(officer: ShipOfficer) -> bool:
    """Whether an officer is concealed from the players. Use this on the whole ship, as the Gamekeeper has it."""
    return officer.character is None or officer.character.secrecy is not None


def is_withheld(officer: ShipOfficer) -> bool:
    """Whether some of an officer's figures are missing. Use this on a viewer's copy of the ship."""
    return officer.character is None or bool(withheld_fields(officer.character))


def without(ship: Ship, is_stranger: IsStranger) -> Ship:
    """Return the ship without the officers for whom `is_stranger` is true. It is copied only if any is removed."""
    if not any(map(is_stranger, ship.officers)):
        return ship
    known = copy_of(ship)
    known.officers = [officer for officer in known.officers if not is_stranger(officer)]
    return known


def strangers_at(ship: Ship, station: ShipStation, is_stranger: IsStranger) -> list[Character]:
    """Return the officers for whom `is_stranger` is true, and whose skill may count in this station's rolls."""
    officers = (officer for officer in ship.officers if station in officer.stations or not officer.stations)
    return [officer.character for officer in officers if officer.character and is_stranger(officer)]
