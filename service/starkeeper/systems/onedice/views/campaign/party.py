"""The party: the Adventurers and their ships, leaving out any that are hidden from the players."""

from typing import TypeVar

from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition
from starkeeper.secrecy.views import is_hidden

Member = TypeVar("Member", Character, Ship)


def adventurers(at: Viewpoint) -> list[Option]:
    """Return the living Adventurers, other than the one whose sheet is being viewed."""
    return [one for one in _members(at, Character) if one.means.condition != Condition.DEAD]


def ships(at: Viewpoint) -> list[Option]:
    return [one for one in _members(at, Ship) if one.means.condition != ShipCondition.EXPLODED]


def _members(at: Viewpoint, kind: type[Member]) -> list[Option]:
    """Hidden members are left out, because a call that included one would be kept from the players."""
    return [one for one in at.others(kind) if not (one.means.npc or is_hidden(one.means))]
