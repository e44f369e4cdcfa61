"""The players' edition of a battle's story, in any game whose events have an actor, a target and a summary."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from protobuf import Message

from starkeeper.core.errors import not_allowed
from starkeeper.secrecy.subjects import concealed
from starkeeper.secrecy.views import is_hidden, player_view, walk

Battle = TypeVar("Battle", bound=Message[Any])
Event = TypeVar("Event", bound=Message[Any])


def known_battle(battle: Battle) -> Battle:
    """Return the players' view of a battle, or refuse if it is hidden."""
    view = player_view(battle)
    if view is None:
        message = "This battle is hidden from the players. Reveal it, or set edition to EDITION_GAMEKEEPER."
        raise not_allowed("CONCEALED", message, "edition")
    return view


def known_events(battle: Any, combatants: Iterable[Any], events: Sequence[Event]) -> list[Event]:
    """Return what players may know of a battle's events. A ship's present secrecy covers its earlier events too."""
    veiled = [one for one in combatants if concealed(*walk(one))]
    veiled_ids = {one.id for one in veiled}
    unseen_ids = {one.id for one in veiled if is_hidden(one) or (one.ship and is_hidden(one.ship))}

    def named(event: Any) -> set[str]:
        return {event.actor, event.target} - {""}

    def is_veiled(event: Any) -> bool:
        if battle.secrecy is not None:
            return True
        # A change of range, or damage with no dealer, may follow from the figures of any ship.
        if not named(event) or (event.has_field("damage") and not event.actor):
            return bool(veiled)
        return bool(named(event) & veiled_ids)

    views = (player_view(event, hide_derived=is_veiled(event)) for event in events if not named(event) & unseen_ids)
    return [view for view in views if view is not None]
