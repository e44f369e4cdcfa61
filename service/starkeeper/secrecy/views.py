"""What the marks on the protos, and each thing's own `secrecy`, keep from players."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from protobuf import DescField, DescFieldValueList, DescFieldValueMap, DescMessage, Extension, Message

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.errors import join_path
from starkeeper.core.messages import copy_of, element_of
from starkeeper.core.names import name_key
from starkeeper.gen.v1.marks_pb import ext_derived, ext_secret
from starkeeper.gen.v1.play_pb import PlainEvent, Turn
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.gen.v1.trace_pb import Trace

M = TypeVar("M", bound=Message[Any])
ALWAYS_SHOWN = frozenset({"record", "id", "external_id", "secrecy"})
_LONG_LIST = 8
_LOOSE_JSON = frozenset({"google.protobuf.Struct", "google.protobuf.Value"})


def marked(field: DescField, mark: Extension[Any, Any]) -> bool:
    return field.proto.options is not None and bool(field.proto.options[mark])


class _Layout(NamedTuple):
    secret: list[DescField]
    derived: list[DescField]
    nested: list[DescField]
    redactable: list[DescField]
    """The nested fields that could hold something to keep back."""


@cache
def _layout(desc: DescMessage) -> _Layout:
    return _Layout(
        [field for field in desc.fields if marked(field, ext_secret)],
        [field for field in desc.fields if marked(field, ext_derived)],
        [field for field in desc.fields if _holds_messages(field)],
        ways_to(desc, _can_keep_back),
    )


def _can_keep_back(desc: DescMessage) -> bool:
    """Whether this type has any field of its own that could make `_redact` change or drop a message."""
    return desc in (Trace.desc(), Turn.desc()) or any(
        field.name in ("secrecy", "secret", "plain") or marked(field, ext_secret) or marked(field, ext_derived)
        for field in desc.fields
    )


@cache
def ways_to(desc: DescMessage, is_wanted: Callable[[DescMessage], bool]) -> list[DescField]:
    """Return the fields in which a wanted type can lie, however deeply. Most of a sheet is gear, where none does."""
    return [field for field in desc.fields if any(map(is_wanted, _types_in(field)))]


def _types_in(field: DescField) -> set[DescMessage]:
    found: set[DescMessage] = set()
    waiting = [field]
    while waiting:
        current = waiting.pop()
        if _holds_messages(current) and isinstance(kind := element_of(current), DescMessage) and kind not in found:
            found.add(kind)
            waiting += kind.fields
    return found


def _holds_messages(field: DescField) -> bool:
    """Loose JSON, such as a command's answers, has no marks and no parts to look into."""
    element = element_of(field)
    return isinstance(element, DescMessage) and element.type_name not in _LOOSE_JSON


def children(message: Message[Any], fields: list[DescField] | None = None) -> Iterator[tuple[DescField, Message[Any]]]:
    """Yield each message that this one holds directly, or in some of its fields, with its field."""
    for field in _layout(message.desc()).nested if fields is None else fields:
        value = getattr(message, field.local_name)
        if isinstance(value, list | dict):
            if len(value) > _LONG_LIST:
                stop_if_unwanted()
            for child in value.values() if isinstance(value, dict) else value:
                yield field, child
        elif value is not None:
            yield field, value


def children_by_path(message: Message[Any], path: str) -> Iterator[tuple[str, Any]]:
    """Yield each message that this one holds directly, with its path."""
    places = Counter[str]()
    for field, child in children(message):
        step = field.json_name
        if getattr(message, field.local_name) is not child:
            step += f"[{places[field.name]}]"
            places[field.name] += 1
        yield join_path(path, step), child


def walk(message: Message[Any]) -> Iterator[Message[Any]]:
    """Yield a message and everything inside it, parents first."""
    yield message
    for _, child in children(message):
        yield from walk(child)


def _has_secrecy(desc: DescMessage) -> bool:
    return any(field.name == "secrecy" for field in desc.fields)


def concealable_children(message: Message[Any]) -> Iterator[Message[Any]]:
    """Yield the children that can have `secrecy`, or hold something that can."""
    for _, child in children(message, ways_to(message.desc(), _has_secrecy)):
        yield child


def secrecies_in(message: Message[Any]) -> Iterator[Secrecy]:
    if (secrecy := getattr(message, "secrecy", None)) is not None:
        yield secrecy
    for child in concealable_children(message):
        yield from secrecies_in(child)


def is_scene(message: object) -> bool:
    """Whether it is a fight, a battle or a challenge."""
    return hasattr(message, "step") and hasattr(message, "record")


def is_over(scene: Any) -> bool:
    """Whether a scene is over. The games record that in three different fields."""
    if hasattr(scene, "over"):
        return bool(scene.over)
    if hasattr(scene, "phase"):
        return bool(scene.phase == type(scene.phase).OVER)
    return bool(scene.outcome)


def is_participant(message: object) -> bool:
    """Whether it could be someone's place in a scene: it has an id, and is no record itself."""
    return hasattr(message, "id") and not hasattr(message, "record")


def is_hidden(message: Message[Any]) -> bool:
    secrecy = getattr(message, "secrecy", None)
    return (secrecy is not None and secrecy.hidden) or getattr(message, "secret", False) is True


def hide(thing: Any) -> None:
    thing.secrecy = Secrecy(hidden=True)


def plain_of(message: Message[Any]) -> PlainEvent | None:
    """Return the players' version of an event, if it carries one."""
    plain = getattr(message, "plain", None)
    return plain if isinstance(plain, PlainEvent) else None


def keep_only(message: Message[Any], names: Container[str]) -> None:
    for field in message.desc().fields:
        if field.name not in names:
            del message[field]


def player_view(message: M, *, hide_derived: bool = False) -> M | None:
    """Return a copy that holds no secret, or None if players do not know of the thing at all.

    `hide_derived` also takes out the results from which a concealed figure could be worked out.
    """
    return redact(copy_of(message), hide_derived=hide_derived)


def redact(message: M, *, hide_derived: bool, spared: Iterable[Message[Any]] = ()) -> M | None:
    """Take the secrets out in place, as `player_view` does on a copy.

    Parts that are `spared` keep their derived results.
    """
    spared_by_identity = {id(part): part for part in spared}
    return message if _redact(message, hide_derived, spared_by_identity) else None


def _redact(message: Message[Any], hide_derived: bool, spared: Container[int]) -> bool:
    """Take the secrets out in place, and return whether anything may be shown."""
    if (plain := plain_of(message)) is not None:
        return _make_plain(message, plain)
    if is_hidden(message):
        return False
    if isinstance(message, Trace):
        _redact_lines(message)
    elif isinstance(message, Turn) and message.has_field("plain_summary"):
        message.summary = message.plain_summary
    layout = _layout(message.desc())
    hide_derived = hide_derived and id(message) not in spared
    for field in layout.secret + layout.derived if hide_derived else layout.secret:
        del message[field]
    if (secrecy := getattr(message, "secrecy", None)) is not None:
        revealed = {name_key(name) for name in secrecy.revealed_fields}
        for field in message.desc().fields:
            if field.name not in ALWAYS_SHOWN and name_key(field.name) not in revealed:
                del message[field]
    for field in layout.redactable:
        value = getattr(message, field.local_name)
        if isinstance(field.value, DescFieldValueList):
            value[:] = [child for child in value if _redact(child, hide_derived, spared)]
        elif isinstance(field.value, DescFieldValueMap):
            shown = {key: child for key, child in value.items() if _redact(child, hide_derived, spared)}
            setattr(message, field.local_name, shown)
        elif value is not None and not _redact(value, hide_derived, spared):
            del message[field]
            if hasattr(value, "record") and (is_participant(message) or hasattr(message, "stations")):
                return False  # A participant or an officer is as hidden as the character or ship that it stands for.
    return True


def _make_plain(event: Any, plain: PlainEvent) -> bool:
    if event.secret and not plain.despite_secret:
        return False
    keep_only(event, plain.fields)
    event.summary = plain.summary
    return True


def _redact_lines(trace: Trace) -> None:
    secret = set(trace.secret_lines)
    lines = [trace.plain_lines.get(place) if place in secret else line for place, line in enumerate(trace.lines)]
    if lines != trace.lines:
        trace.lines = [line for line in lines if line is not None]
        trace.rulings = []
