"""Which messages a table can keep, and where they lie inside a request, a reply or each other."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from protobuf import DescField, DescMessage, Message
from protobuf.wkt import Any as Packed

from starkeeper.core.cancellation import stop_if_too_large
from starkeeper.core.errors import invalid, join_path
from starkeeper.core.messages import copy_of, element_of
from starkeeper.core.names import suggestion
from starkeeper.core.wording import quoted
from starkeeper.gen.v1.marks_pb import ext_also_aboard
from starkeeper.gen.v1.records_pb import Record
from starkeeper.secrecy.views import children, marked
from starkeeper.wire.json_input import read_binary
from starkeeper.wire.schema import own_files, registry

NOTE = "Note"
"""The kind of a note."""
ENCOUNTER = "Encounter"
"""The kind of a prepared encounter."""
_DEEPEST = 3
"""A fight holds a ship, which holds its officers."""


def kind_of(desc: DescMessage) -> str:
    """Return a type's short name, such as `onedice.Character`, or `Note` for one that belongs to no game."""
    return desc.type_name.removeprefix("starkeeper.").replace("v1.", "")


@cache
def is_keepable(desc: DescMessage) -> bool:
    """Whether a table can keep this type of message. A `Change` has a `record` too, but no `external_id`."""
    types = {field.name: element_of(field) for field in desc.fields}
    return types.get("record") is Record.desc() and "external_id" in types


@cache
def kinds() -> dict[str, type[Message[Any]]]:
    return {kind_of(desc): desc.type for file in own_files() for desc in file.messages if is_keepable(desc)}


def require_kind(kind: str, field: str) -> None:
    if kind not in kinds():
        raise invalid(
            "INVALID_FIELD",
            f"{quoted(kind)} is no character, ship, map, scene or note.{suggestion(kind, kinds())}",
            field,
        )


def _type_in(packed: Packed) -> type[Message[Any]]:
    desc = registry().message(packed.type_url.rpartition("/")[2])
    if desc is None:
        raise invalid("INVALID_FIELD", f"There is no type {quoted(packed.type_url)}.")
    return desc.type


def unpack_given(packed: Packed) -> Any:
    """Read what a caller sent, within the limits of a request."""
    return read_binary(_type_in(packed), packed.value)


def unpack_stored(packed: Packed) -> Any:
    """Read what a table stored, with no limit on its size.

    Unknown fields are dropped, because they could be secrets.
    """
    stop_if_too_large(len(packed.value))
    return _type_in(packed).from_binary(packed.value, ignore_unknown_fields=True)


def is_past_reply(desc: DescMessage) -> bool:
    """Whether this is an earlier reply, as a report takes. A record written out in one is history, not a reference."""
    return desc.name.endswith("Response")


@cache
def _can_hold(desc: DescMessage) -> bool:
    seen = set()
    waiting = [desc]
    while waiting:
        if is_keepable(current := waiting.pop()):
            return True
        seen.add(current)
        inner = (element_of(field) for field in current.fields)
        waiting += [child for child in inner if isinstance(child, DescMessage) and child not in seen]
    return False


@cache
def _ways_in(desc: DescMessage) -> list[tuple[str, str]]:
    fields = (
        field for field in desc.fields if isinstance(inner := element_of(field), DescMessage) and _can_hold(inner)
    )
    return [(field.local_name, field.json_name) for field in fields]


def keepables(message: Message[Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the outermost keepable messages inside this one, each with its path."""
    for name, json_name in _ways_in(message.desc()):
        value = getattr(message, name)
        if value is None:
            continue
        here = join_path(path, json_name)
        if isinstance(value, list | dict):
            places = value.items() if isinstance(value, dict) else enumerate(value)
            inside = [(f"{here}[{place}]", item) for place, item in places]
        else:
            inside = [(here, value)]
        for child_path, child in inside:
            if is_keepable(child.desc()):
                yield child_path, child
            elif is_past_reply(child.desc()):
                yield from (found for found in keepables(child, child_path) if is_bare(found[1]))
            else:
                yield from keepables(child, child_path)


def is_bare(keepable: Message[Any]) -> bool:
    return all(field.name == "record" for field in keepable)


def id_of(keepable: Any) -> str:
    return keepable.record.id if keepable.record else ""


def references(message: Message[Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the outermost references to stored records inside a message, including those inside unstored things."""
    for child_path, child in keepables(message, path):
        if id_of(child):
            yield child_path, child
        else:
            yield from references(child, child_path)


def all_references(message: Message[Any]) -> list[Any]:
    return [found for _, value in references(message) for found in (value, *all_references(value))]


def references_in_play(message: Message[Any]) -> list[Any]:
    """Return all references, at any depth.

    An officer who is in a fight both in person and aboard a ship is listed once.
    """
    direct = [value for _, value in references(message)]
    present = set(map(id_of, direct)) if hasattr(message, "combatants") else set()
    return direct + [one for value in direct for one in references_in_play(value) if id_of(one) not in present]


def _also_aboard(message: Message[Any]) -> Iterator[str]:
    """Yield the id of each record in a field marked `also_aboard`, and of each record aboard it."""
    for field, child in children(message):
        if not is_keepable(child.desc()):
            yield from _also_aboard(child)
        elif marked(field, ext_also_aboard):
            yield from map(id_of, (child, *all_references(child)))


def refuse_repeats(message: Message[Any]) -> None:
    times = Counter(id_of(value) for value in references_in_play(message))
    if max(times.values(), default=0) > 1:
        aboard = {id_of(inner) for _, value in references(message) for inner in all_references(value)}
        times.subtract(one for one in _also_aboard(message) if one in aboard)
    if max(times.values(), default=0) > 1:
        text = "A record appears twice here, so one change to it would be lost. Use a copy with no `record`."
        raise invalid("RECORD_REPEATED", text)


def detach_copies(message: Message[Any]) -> None:
    """Clear `record` on things that have no id. Otherwise their former controllers would see through their secrecy."""
    for _, value in keepables(message):
        if not id_of(value):
            value.record = None
            detach_copies(value)


def take_field(message: Message[Any], other: Message[Any], field: DescField) -> None:
    if field in other:
        setattr(message, field.local_name, getattr(other, field.local_name))
    else:
        del message[field]


def become(message: Message[Any], other: Message[Any]) -> None:
    """Replace all of a message's fields with another's, in place."""
    for field in message.desc().fields:
        take_field(message, other, field)


def fill_from(message: Message[Any], values: Mapping[str, Any], depth: int = 0) -> None:
    """Replace each reference with a copy of the value that has its id and its type. Any other stays as it is.

    This is for values that the caller holds. `Records.fill` does the same from a table's store.
    """
    if depth == _DEEPEST:
        return
    for _, reference in list(references(message)):
        found: Any = values.get(id_of(reference))
        if type(found) is type(reference):
            become(reference, copy_of(found))
            fill_from(reference, values, depth + 1)


def reduce_to_reference(message: Any, *, keep_etag: bool = False) -> None:
    record = Record(id=message.record.id, etag=message.record.etag if keep_etag else "")
    become(message, type(message)(record=record))
