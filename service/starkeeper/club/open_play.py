"""The parts of a fight, battle or challenge that nothing concealed had a hand in, whose figures players may see."""

from typing import Any

from starkeeper.club.concealment import Concealment, text_fields
from starkeeper.club.kinds import is_keepable, keepables
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.secrecy.views import children, marked, walk


def in_the_open(message: Any, concealment: Concealment) -> list[Any]:
    """Return such participants and events of a state, or of a reply that holds one. When in doubt, leave one out."""
    states = [message] if is_keepable(message.desc()) else [value for _, value in keepables(message)]
    participants: list[Any] = []
    if len(states) != 1 or not _find_participants(states[0], participants):
        return []
    ids = _open_ids(participants, concealment)
    return [one for one in participants if one.id in ids] + _open_events(message, ids)


def _find_participants(part: Any, found: list[Any]) -> bool:
    """Return False if anything else is concealed, such as the setting or a shared vehicle, which could touch them all.

    What has no identity of its own, such as the range between two ships, is concealed only for a participant's sake.
    """
    if getattr(part, "secrecy", None) is not None and (hasattr(part, "record") or hasattr(part, "id")):
        return False
    for field, child in children(part):
        if field.name in ("combatants", "participants"):
            found.append(child)
        elif not _find_participants(child, found):
            return False
    return True


def _open_ids(participants: list[Any], concealment: Concealment) -> set[str]:
    """Of two who are tied, as a driver is to a vehicle, each may use the other's figures. Both must be in view."""
    ids = {one.id for one in participants}
    ties: dict[str, set[str]] = {one: set() for one in ids}
    veiled = {word for thing in concealment.things for word in thing.ids + thing.known_as} & ids
    for one in participants:
        if any(getattr(part, "secrecy", None) is not None for part in walk(one)):
            veiled.add(one.id)
        for field in text_fields(one.desc()):
            # A secret tie, such as whom they last struck, is only the rules' memory, and would itself be given away.
            if field.name == "side" or marked(field, ext_secret):
                continue
            if isinstance(other := getattr(one, field.local_name), str) and other in ids:
                ties[one.id].add(other)
                ties[other].add(one.id)
    while veiled:
        ids -= veiled
        veiled = {other for one in veiled for other in ties[one]} & ids
    return ids - {""}


def _sentences(text: str) -> list[str]:
    return text.removesuffix(".").split(". ")


def _open_events(reply: Any, ids: set[str]) -> list[Any]:
    """A call with secret lines used a concealed figure somewhere, so then an event must say whom it was between."""
    if (trace := getattr(reply, "trace", None)) is None:
        return []
    secret = set(trace.secret_lines)
    said = {"", *(one for place, line in enumerate(trace.lines) if place not in secret for one in _sentences(line))}

    def is_open(event: Any) -> bool:
        named = [one for one in (event.actor, event.target) if one]
        told_openly = len(named) == 2 and said.issuperset(_sentences(getattr(event, "summary", "")))
        return ids.issuperset(named) and (told_openly or not secret)

    return [event for event in getattr(reply, "events", ()) if is_open(event)] if ids else []
