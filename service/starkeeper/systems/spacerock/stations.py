"""Which members of a table give each of a ship's orders: the `controllers` of the crew member who carries it out."""

from collections.abc import Sequence
from typing import Any

from starkeeper.core.errors import CallError
from starkeeper.core.messages import chosen
from starkeeper.engine.stations import Station
from starkeeper.gen.spacerock.v1.battle_service_pb import Action
from starkeeper.gen.spacerock.v1.save_service_pb import ResolveSaveRequest
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Ship
from starkeeper.systems.spacerock.battle.actions import DEPARTMENTS
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.ships import is_fighter


def crew_of(ship: Any) -> frozenset[str]:
    crew = ship.crew if isinstance(ship, Ship) else ()
    return frozenset(member_id for member in crew for member_id in member.controllers)


def station_for(ship: Any, doing: Any) -> Station:
    """Anyone aboard may end the turn or roll the ship's saves. To surrender is for those who control the ship."""
    match doing:
        case Action() if doing.surrender is not None or doing.override is not None:
            return Station()
        case Action() if doing.end_turn is not None:
            return Station(crew_of(ship), is_shared=True)
        case Action() | ResolveSaveRequest() if doing.crew:
            return _station_of(_named(ship, doing.crew))
        case Action():
            return _station_of(_whoever_might_do(ship, doing))
        case ResolveSaveRequest():
            return Station(crew_of(ship), is_shared=True)
    return Station()


def _named(ship: Ship, wanted: str) -> list[CrewMember]:
    try:
        return find_parts(ship.crew, wanted, "crew member", "crew")[:1]
    except CallError:
        return []


def _whoever_might_do(ship: Ship, action: Action) -> list[CrewMember]:
    """Return who could get an order that names nobody: anyone in its department, or anyone at all in a fighter."""
    department = DEPARTMENTS.get(type(chosen(action)))
    if department is None or is_fighter(ship):
        return ship.crew
    return [member for member in ship.crew if member.department == department]


def _station_of(crew: Sequence[CrewMember]) -> Station:
    """Return a station that is held by the members who play all of these crew."""
    players = [frozenset(member.controllers) for member in crew]
    return Station(frozenset.intersection(*players)) if players else Station()
