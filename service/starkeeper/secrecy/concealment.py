"""What a message conceals, and the ids and sides that would give its hidden things away."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from protobuf import DescField, DescMessage, Message, ScalarType

from starkeeper.core.messages import element_of
from starkeeper.secrecy.subjects import Subject, is_nameless
from starkeeper.secrecy.views import children, concealable_children, is_participant, is_scene, walk

_FREE_TEXT = frozenset({"name", "notes", "gamekeeper_notes", "label", "summary", "lines", "purpose", "weapon"})
"""These fields never hold an id, even if their text happens to equal one."""
_SIDES = ("side", "sides", "winners")


class Concealed(NamedTuple):
    """What is known about one thing that has `secrecy`."""

    controllers: frozenset[str]
    hidden_ids: frozenset[str]
    """The thing's ids if it is hidden; otherwise empty."""
    is_nameless: bool


def find_concealed(message: Message[Any], holder: Any = None) -> Iterator[Concealed]:
    if (secrecy := getattr(message, "secrecy", None)) is not None:
        # A participant and the character or ship that it holds are one.
        same = [message, holder] if is_participant(holder) else [message, *held_by(message)]
        ids = frozenset(one for part in same for one in _ids_of(part)) if secrecy.hidden else frozenset()
        yield Concealed(frozenset(one for part in same for one in controllers_of(part)), ids, is_nameless(message))
    for child in concealable_children(message):
        yield from find_concealed(child, message)


def held_by(part: Message[Any]) -> list[Any]:
    """Return the character or ship that a participant stands for."""
    return [child for _, child in children(part) if hasattr(child, "record")] if is_participant(part) else []


def participant_subject(participant: Any) -> Subject:
    """Return a participant as a subject with no name. It is concealed if it or its character or ship is."""
    things = (participant, *held_by(participant))
    return Subject(participant.id, "", *(one for one in things if hasattr(one, "secrecy")))


def participants_of(part: Any) -> Iterator[Any]:
    """Yield those in a scene, or in one of its fleets."""
    for field, child in children(part):
        if field.name == "fleets":
            yield from participants_of(child)
        elif field.name in ("combatants", "participants"):
            yield child


def hidden_participants(scene: Any) -> dict[str, Subject]:
    """Return those in a scene whom players do not know to be there."""
    subjects = map(participant_subject, participants_of(scene))
    return {subject.id: subject for subject in subjects if subject.is_hidden()}


def controllers_of(part: Any) -> list[str]:
    record = getattr(part, "record", None)
    return record.controllers if record is not None else []


def _ids_of(part: Any) -> list[str]:
    record = getattr(part, "record", None)
    found = (getattr(part, "id", ""), getattr(part, "external_id", ""), record.id if record else "")
    return [one for one in found if one and isinstance(one, str)]


def ids_in(message: Message[Any]) -> set[str]:
    """Return the ids of everything in a message that could have been hidden."""
    parts = (part for part in walk(message) if hasattr(part, "secrecy") or held_by(part))
    return {one for part in parts for one in _ids_of(part)}


def sides_in(message: Message[Any]) -> set[str]:
    """Return the sides that anyone is on. A participant names its own, or is listed in a fleet that does."""
    parts: Iterator[Any] = (part for part in walk(message) if hasattr(part, "side") and not is_scene(part))
    return {part.side for part in parts if held_by(part) or getattr(part, "combatants", None)}


def forget_sides(message: Message[Any], sides: set[str]) -> None:
    """Take out the sides that nobody is seen to be on. A fleet must have a name, so it gets a stand-in."""
    part: Any
    for part in walk(message):
        if hasattr(part, "government") and getattr(part, "side", None) in sides:
            part.side = "Unknown"
            part.government = ""
        for field in text_fields(part.desc()):
            if field.name in _SIDES:
                _forget_text(part, field, sides)


@cache
def text_fields(desc: DescMessage) -> list[DescField]:
    return [field for field in desc.fields if element_of(field) == ScalarType.STRING]


@cache
def id_fields(desc: DescMessage) -> list[DescField]:
    """Return the fields that could hold an id.

    Every text field counts unless it is listed above, so none can be missed.
    """
    return [field for field in text_fields(desc) if field.name not in _FREE_TEXT and field.name not in _SIDES]


def forget_ids(message: Any, ids: set[str], narrated: set[int]) -> bool:
    """Take hidden ids out of a message. Return whether the message was about a hidden thing, and so must be dropped
    too.

    A message stays, without the id, if it is itself someone in plain view, or if the narrator wrote it for this reader.
    """
    if hasattr(message, "record") and not is_scene(message):
        return False  # A character, a ship or a map names nobody else.
    if hasattr(message, "action") and getattr(message, "targets", None):
        if not (seen := [one for one in message.targets if one not in ids]):
            return True
        message.action.target = message.action.target if message.action.target in seen else seen[0]
    is_about_one = getattr(message, "id", None) in ids
    mentions = [_forget_text(message, field, ids) for field in id_fields(message.desc())]
    for field in message.desc().fields:
        value = getattr(message, field.local_name)
        if isinstance(value, dict):
            value = {key: item for key, item in value.items() if key not in ids}
            setattr(message, field.local_name, value)
        elif isinstance(value, Message):
            mentions.append(forget_ids(value, ids, narrated))
        elif isinstance(value, list) and isinstance(element_of(field), DescMessage):
            value[:] = [item for item in value if not forget_ids(item, ids, narrated)]
    stays = hasattr(message, "id") or hasattr(message, "record") or id(message) in narrated
    return is_about_one or (any(mentions) and not stays)


def _forget_text(message: Message[Any], field: DescField, forgotten: set[str]) -> bool:
    """Take these texts out of a field. Return True if it was a single text field, and has been cleared."""
    value = getattr(message, field.local_name)
    if isinstance(value, list):
        value[:] = [text for text in value if text not in forgotten]
    elif isinstance(value, dict):
        setattr(message, field.local_name, {key: text for key, text in value.items() if text not in forgotten})
    elif value in forgotten:
        del message[field]
        return True
    return False


def disguise_ids(action: Message[Any], ids: set[str]) -> None:
    """Replace the hidden ids in a player's action, so that naming one is refused just as naming an unknown id is."""
    for part in walk(action):
        for field in id_fields(part.desc()):
            value = getattr(part, field.local_name)
            if isinstance(value, list):
                value[:] = ["?" if text in ids else text for text in value]
            elif isinstance(value, str) and value in ids:
                setattr(part, field.local_name, "?")
