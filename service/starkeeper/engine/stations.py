"""Stations: the parts of a ship that can each be given to a different member.

A game that has them has a module `stations`, with `station_for` and `crew_of`, which take any of its records.
"""

from typing import Any, NamedTuple

from starkeeper.core.errors import CallError
from starkeeper.core.messages import system_of
from starkeeper.engine.games import game_module


class Station(NamedTuple):
    holders: frozenset[str] = frozenset()
    """The ids of the members who may do something although they do not control the ship."""
    is_shared: bool = False
    """If true, the ship's controllers are offered the action even when the station has holders."""
    refusal: CallError | None = None
    """Why no player may make this call as things stand, even one who controls the ship."""
    titles: tuple[str, ...] = ()
    """What the game calls its holders, such as "the captain", for telling anyone else whom to ask."""

    def is_offered_to(self, member_id: str) -> bool:
        return member_id in self.holders or self.is_shared or not self.holders


def station_for(ship: Any, doing: Any) -> Station:
    """Return who holds the station for one of a ship's actions in a battle, or for a request in which it acts."""
    stations = game_module(system_of(ship), "stations")
    return stations.station_for(ship, doing) if stations else Station()


def crew_of(ship: Any) -> frozenset[str]:
    """Return the ids of the members who hold any of its stations."""
    stations = game_module(system_of(ship), "stations")
    return stations.crew_of(ship) if stations else frozenset()
