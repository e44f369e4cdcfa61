"""The other people and vehicles that a sheet's commands can be aimed at."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from starkeeper.core.collation import sort_key
from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.pieces import own_id, piece_of
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.views.people.sheet import Thing, complete

MOST_FOES = 8
MOST_FRIENDS = 6
MOST_PATIENTS = 12
"""These three limits keep a view quick at a large table, since the rules are tried on each target of each command."""


class Someone(NamedTuple):
    id: str
    name: str
    held: Any
    """The message as the viewer sent it or the table stores it. Requests are built with this."""
    figures: Any
    """A copy of `held` with every figure worked out."""
    newer: int = 0
    """How many of its kind were added after it."""

    def as_target(self, about: str = "") -> Option:
        return Option(self.id, self.name, self, about)

    @property
    def is_adventurer(self) -> bool:
        return isinstance(self.figures, Character) and not self.figures.npc

    @property
    def is_with_players(self) -> bool:
        return self.is_adventurer or bool(controllers_of(self.figures))

    @property
    def is_up(self) -> bool:
        if isinstance(self.figures, Character):
            return self.figures.condition == Condition.ACTIVE
        return bool(self.figures.count if isinstance(self.figures, Mooks) else self.figures.health)

    @property
    def state(self) -> str:
        """Say how they are faring, such as `Dying, Health 0 of 9`."""
        thing = self.figures
        if isinstance(thing, Mooks):
            return f"{thing.count:,} standing"
        health = f"Health {thing.health} of {thing.max_health}"
        return health if self.is_up or isinstance(thing, Vehicle) else f"{enum_words(thing.condition)}, {health}"


class Company:
    """A sheet's owner, its viewer, the house rules, and the others whose figures the viewer knows."""

    def __init__(self, thing: Thing, options: Options | None, at: Viewpoint) -> None:
        self.owner = Someone(own_id(thing), thing.name or "Themselves", thing, thing)
        self.options = options
        self.is_gamekeeper = at.is_gamekeeper
        self._at = at

    @cached_property
    def characters(self) -> list[Someone]:
        return self._others(Character)

    @cached_property
    def ships(self) -> list[Ship]:
        return [one.means for one in self._at.others(Ship)]

    @cached_property
    def standing(self) -> list[Someone]:
        """The characters, mooks and vehicles that are up, with the owner's foes first."""
        everyone = (*self.characters, *self._others(Mooks), *self._others(Vehicle))
        return sorted((one for one in everyone if one.is_up), key=self.is_friend)

    def likeliest(self, candidates: Iterable[Someone], most_foes: int = MOST_FOES) -> list[Someone]:
        """Return the newest few foes and the newest few friends among the candidates, in their original order."""
        listed = list(candidates)
        newest = sorted(listed, key=lambda one: one.newer)
        foes = [one.id for one in newest if not self.is_friend(one)][:most_foes]
        friends = [one.id for one in newest if self.is_friend(one)][:MOST_FRIENDS]
        return [one for one in listed if one.id in foes or one.id in friends]

    def neediest(self, patients: Iterable[Someone]) -> list[Someone]:
        return sorted(patients, key=self._need_of)[:MOST_PATIENTS]

    @cached_property
    def party(self) -> list[Someone]:
        """The other living Adventurers, if the owner is one.

        Hidden ones are left out unless the owner is hidden too.
        """
        known = (one for one in self.characters if is_hidden(self.owner.held) or not is_hidden(one.held))
        friends = (one for one in known if one.is_adventurer and self.owner.is_adventurer)
        return [one for one in friends if one.figures.condition != Condition.DEAD][:199]

    def is_friend(self, other: Someone) -> bool:
        return other.is_with_players == self.owner.is_with_players

    def _need_of(self, patient: Someone) -> tuple[bool, bool, bool, float]:
        """Sort patients: the living, then friends, then the dying, then the worst hurt."""
        figures = patient.figures
        is_dead = figures.condition == Condition.DEAD
        can_wait = figures.condition != Condition.DYING
        return is_dead, not self.is_friend(patient), can_wait, figures.health / figures.max_health

    def _others(self, kind: type[Thing]) -> list[Someone]:
        """Return the others of one kind by name, leaving out any whose figures are invalid."""
        found = []
        for newer, other in enumerate(reversed(self._at.others(kind))):
            figures = copy_of(other.means)
            with suppress(CallError):
                complete(figures, self.options)
                found.append(Someone(other.value, piece_of(figures).name, other.means, figures, newer))
        return sorted(found, key=lambda one: (sort_key(one.name), -one.newer))
