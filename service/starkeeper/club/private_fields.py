"""Keeps a record's `secrecy`, private notes and portrait when an edit leaves them out without clearing them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from protobuf import DescField, DescMessage, Message

from starkeeper.club.kinds import id_of, is_keepable
from starkeeper.core.errors import invalid, join_path
from starkeeper.core.wording import camel_case, quoted
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.secrecy.views import children, children_by_path, marked

_IDENTIFIERS = ("id", "external_id", "number", "name")
"""The fields that identify an item of a list, the most reliable first."""


@cache
def _private_fields(desc: DescMessage) -> list[DescField]:
    notes = [field for field in desc.fields if field.name.endswith("notes") and marked(field, ext_secret)]
    return notes + [field for field in desc.fields if field.name in ("secrecy", "portrait")]


def keep_private_fields(value: Any, stored: Any) -> None:
    """Give a new value, and each part of it, the private fields that it lacks and the stored one has."""
    for field in _private_fields(value.desc()):
        if field not in value and field in stored:
            setattr(value, field.local_name, getattr(stored, field.local_name))
    earlier: dict[tuple[str, str, object], Message[Any]] = {}
    for field, part in children(stored):
        for identity in _identities(stored, field, part):
            earlier.setdefault(identity, part)
    for field, part in children(value):
        if is_keepable(part.desc()) and id_of(part):
            continue  # It is a record of its own.
        matches = (earlier[identity] for identity in _identities(value, field, part) if identity in earlier)
        if (before := next(matches, None)) is not None:
            keep_private_fields(part, before)


def _identities(holder: Any, field: DescField, part: Message[Any]) -> Iterator[tuple[str, str, object]]:
    """Yield the keys that match a part with its earlier self.

    A list's item may match by what it holds, such as its officer.
    """
    if getattr(holder, field.local_name) is part:
        yield field.name, "", None
        return
    for one in (part, *(child for _, child in children(part) if is_keepable(child.desc()))):
        for name in _IDENTIFIERS:
            if identifier := getattr(one, name, None):
                yield field.name, name, identifier


def _places(message: Any, path: str = "") -> Iterator[tuple[str, tuple[Message[Any], DescField]]]:
    """Yield the path of each private field in a message, set or not, with the message and the field."""
    for field in _private_fields(message.desc()):
        yield join_path(path, field.json_name), (message, field)
    for here, part in children_by_path(message, path):
        yield from _places(part, here)


def private_fields_at(value: Message[Any], paths: list[str]) -> list[tuple[Message[Any], DescField]]:
    """Return the message and the field for each path. Unlike a path, these still hold after a list is sorted."""
    places = dict(_places(value)) if paths else {}
    for number, path in enumerate(paths):
        if camel_case(path) not in places:
            message = f"{quoted(path)} is not the secrecy, private notes or portrait of this record or a part of it."
            raise invalid("INVALID_FIELD", message, f"clear[{number}]")
    return [places[camel_case(path)] for path in paths]


def emptied_private_fields(value: Message[Any], written: Any) -> list[str]:
    """Return the paths of the private fields that a value's JSON sets to null or "". The parsed message cannot show
    that.
    """
    emptied = set(_emptied(written, ""))
    return [path for path, _ in _places(value) if path in emptied]


def _emptied(written: Any, path: str) -> Iterator[str]:
    if isinstance(written, dict):
        for name, part in written.items():
            yield from _emptied(part, join_path(path, camel_case(name)))
    elif isinstance(written, list):
        for place, part in enumerate(written):
            yield from _emptied(part, f"{path}[{place}]")
    elif written is None or written == "":
        yield path
