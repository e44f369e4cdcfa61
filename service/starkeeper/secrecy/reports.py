"""The players' edition of a battle's story, in any game whose events have an actor, a target and a summary."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from protobuf import Message

from starkeeper.core.errors import not_allowed
from starkeeper.secrecy.concealment import forget_sides, participant_subject, sides_in
from starkeeper.secrecy.subjects import SHIPS, Subject, concealed
from starkeeper.secrecy.views import keep_only, player_view, walk

Battle = TypeVar("Battle", bound=Message[Any])
Event = TypeVar("Event", bound=Message[Any])
_OUTLINE = frozenset({"kind", "round", "actor", "target", "success", "range"})
"""The fields that are kept of an event whose words might give something away."""


def known_battle(battle: Battle) -> Battle:
    """Return the players' view of a battle, or refuse if it is hidden."""
    view = player_view(battle)
    if view is None:
        message = "This battle is hidden from the players. Reveal it, or set edition to EDITION_GAMEKEEPER."
        raise not_allowed("CONCEALED", message, "edition")
    forget_sides(view, sides_in(battle) - sides_in(view))
    return view


def ship_called(combatant: Any) -> str:
    """Return a ship's name. If a player's copy lacks it, return the log's stand-in, such as `Contact 7F3A`."""
    return (combatant.ship and combatant.ship.name) or SHIPS.for_id(combatant.id)


def known_events(battle: Any, combatants: Iterable[Any], events: Sequence[Event]) -> list[Event]:
    """Return a battle's events as the players' log has them. A ship's present secrecy covers its earlier events too."""
    views: list[tuple[Event, Any]] = [(event, view) for event in events if (view := player_view(event)) is not None]
    seen = player_view(battle)
    if seen == battle:  # Nothing in it is kept back, so these are a player's own replies or an open battle's.
        return [view for _, view in views]
    veiled = {one.id: participant_subject(one) for one in combatants if concealed(*walk(one))}
    side_is_hidden = seen is None or sides_in(seen) != sides_in(battle)
    known = []
    for event, view in views:
        named = [veiled[one] for one in (view.actor, view.target) if one in veiled]
        if any(ship.is_hidden() for ship in named):
            continue
        if view.actor or view.target:
            is_safe = all(_keeps_back(event, ship) for ship in named)
        else:  # A change of range or an ending may give any side's name, or any ship's speed.
            is_safe = not veiled or (_is_reworded(event) and not side_is_hidden)
        if not is_safe or concealed(battle):
            keep_only(view, _OUTLINE)
        known.append(view)
    return known


def _is_reworded(event: Any) -> bool:
    return event.plain is not None


def _keeps_back(event: Any, ship: Subject) -> bool:
    """Whether the players' version of an event keeps back all that is concealed of this ship today."""
    if event.has_field("damage") and ship.id != event.target:
        return True  # Damage is told of its victim alone.
    if not _is_reworded(event):
        return False
    return ship.id in (event.plain.nameless if ship.is_nameless() else event.plain.concealed)
