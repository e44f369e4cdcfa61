"""A record's `secrecy`, private notes and portrait, which a new value keeps unless they are cleared by name."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from protobuf import DescField, DescMessage, Message

from starkeeper.club.kinds import id_of, is_keepable
from starkeeper.core.errors import invalid, join_path
from starkeeper.core.wording import camel_case, quoted
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.secrecy.views import children, marked

_IDENTIFIERS = ("id", "external_id", "number", "name")
"""What tells the items of a list apart, the surest first."""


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
    """Yield the ways to know a part again. An item of a list may go by what it holds, as a post does by its officer."""
    if getattr(holder, field.local_name) is part:
        yield field.name, "", None
        return
    for one in (part, *(child for _, child in children(part) if is_keepable(child.desc()))):
        for name in _IDENTIFIERS:
            if identifier := getattr(one, name, None):
                yield field.name, name, identifier


def _places(message: Any, path: str = "") -> Iterator[tuple[str, tuple[Message[Any], DescField]]]:
    """Yield the path of each private field that a message has room for, with where it lies."""
    for field in _private_fields(message.desc()):
        yield join_path(path, field.json_name), (message, field)
    counts: dict[str, int] = {}
    for field, part in children(message):
        step = field.json_name
        if getattr(message, field.local_name) is not part:
            counts[step] = place = counts.get(step, -1) + 1
            step = f"{step}[{place}]"
        yield from _places(part, join_path(path, step))


def private_fields_at(value: Message[Any], paths: list[str]) -> list[tuple[Message[Any], DescField]]:
    """Return where the private fields with these paths lie. They stay there even if a list is then sorted."""
    places = dict(_places(value)) if paths else {}
    for number, path in enumerate(paths):
        if camel_case(path) not in places:
            message = f"{quoted(path)} is not the secrecy, private notes or portrait of this record or a part of it."
            raise invalid("INVALID_FIELD", message, f"clear[{number}]")
    return [places[camel_case(path)] for path in paths]


def emptied_private_fields(value: Message[Any], written: Any) -> list[str]:
    """Return the paths of the private fields that a value's JSON gives as null or "". Its message cannot tell."""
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
