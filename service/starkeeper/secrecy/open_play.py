"""Finds the participants whose derived figures players may see, because nothing concealed can have affected them."""

from typing import Any

from protobuf import Message

from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.secrecy.concealment import id_fields
from starkeeper.secrecy.subjects import concealed
from starkeeper.secrecy.views import children, is_scene, marked, walk


def in_the_open(message: Message[Any]) -> list[Any]:
    """Return those participants, from a scene or from a reply that holds one. A doubtful one is left out."""
    scenes = [part for part in (message, *(child for _, child in children(message))) if is_scene(part)]
    participants: list[Any] = []
    if len(scenes) != 1 or not _find_participants(scenes[0], participants):
        return []
    ids = _open_ids(participants)
    return [one for one in participants if one.id in ids]


def _find_participants(part: Any, found: list[Any]) -> bool:
    """Add a scene's participants to `found`. Return False if something concealed could affect them all.

    That might be the setting or a shared vehicle. A part with no id, such as the range between two ships, does not
    count, because it is concealed only for one participant's sake.
    """
    if concealed(part) and (hasattr(part, "record") or hasattr(part, "id")):
        return False
    for field, child in children(part):
        if field.name in ("combatants", "participants"):
            found.append(child)
        elif field.name != "options" and not marked(field, ext_secret) and not _find_participants(child, found):
            return False
    return True


def _open_ids(participants: list[Any]) -> set[str]:
    """Return the ids of the open participants.

    Two who are tied, such as a driver and a vehicle, are open only if both are.
    """
    ids = {one.id for one in participants}
    ties: dict[str, set[str]] = {one: set() for one in ids}
    veiled = {one.id for one in participants if concealed(*walk(one))}
    for one in participants:
        for field in id_fields(one.desc()):
            # A secret tie, such as whom they last struck, is ignored. Counting it would give it away.
            if not marked(field, ext_secret) and isinstance(other := one[field], str) and other in ids:
                ties[one.id].add(other)
                ties[other].add(one.id)
    while veiled:
        ids -= veiled
        veiled = {other for one in veiled for other in ties[one]} & ids
    return ids - {""}
