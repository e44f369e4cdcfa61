"""Ids made from names, and stored records that are given twice."""

import re
from collections.abc import Container, Iterable, Mapping
from itertools import count
from typing import Any, Protocol, TypeVar

from starkeeper.core.errors import invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.records_pb import Record
from starkeeper.secrecy.subjects import is_nameless
from starkeeper.secrecy.views import is_hidden

T = TypeVar("T")
LONGEST_STEM = 56
"""An id has 64 characters at most, so this leaves room for a number."""


class Keepable(Protocol):
    @property
    def record(self) -> Record | None: ...


def slug(name: str) -> str:
    """Return `grey-asher` for `Grey Asher`. Players see ids, so pass no name that is kept from them."""
    return "-".join(re.findall(r"\w+", name.lower()))[:LONGEST_STEM]


def unused(stem: str, taken: Container[str], joint: str = "-") -> str:
    """Return the stem, or else the first of `stem-2`, `stem-3`... that is free."""
    if stem not in taken:
        return stem
    numbered = (f"{stem}{joint}{number}" for number in count(2))
    return next(name for name in numbered if name not in taken)


def new_id(name: str, taken: set[str], otherwise: str) -> str:
    """Make an id from a name, or from `otherwise` if the name has no letters. Add it to `taken`."""
    made = unused(slug(name) or otherwise, taken)
    taken.add(made)
    return made


def participant_id(thing: Any, taken: set[str], otherwise: str, roll: Narrator, *, unseen: bool = False) -> str:
    """Make an id for a character or a ship, and add it to `taken`.

    Players see ids, and an id outlasts a change of name. So anyone whose name they do not know yet gets a meaningless
    id. That includes the Gamekeeper's pieces in a concealed scene, and any that the rules make `unseen`.
    """
    is_gamekeepers = getattr(thing, "npc", True) and not (thing.record and thing.record.controllers)
    if not (unseen or is_nameless(thing) or (roll.is_private and is_gamekeepers)):
        return new_id(thing.name, taken, otherwise)
    series = "hidden" if unseen or is_hidden(thing) else "seen"
    while (made := roll.opaque_id(series)) in taken:
        pass
    taken.add(made)
    return made


def record_id(thing: Keepable | None) -> str:
    """Return the id under which a table keeps this; nothing for an inline value."""
    return thing.record.id if thing is not None and thing.record is not None else ""


def repeated(names: Iterable[str]) -> str:
    """Return the first name that comes twice, or nothing. Empty ones do not count."""
    seen = set()
    for name in filter(None, names):
        if name in seen:
            return name
        seen.add(name)
    return ""


def by_path(field: str, things: Iterable[T], inner: str = "") -> dict[str, T]:
    """Key the items of a list by where they are in the request, such as `combatants[2].character`."""
    suffix = f".{inner}" if inner else ""
    return {f"{field}[{place}]{suffix}": thing for place, thing in enumerate(things)}


def require_distinct(things: Mapping[str, Keepable | None]) -> None:
    """Refuse a stored record that fills two of these fields, since only one of its fates could be saved."""
    first: dict[str, str] = {}
    for field, thing in things.items():
        if (stored := record_id(thing)) and first.setdefault(stored, field) != field:
            message = f"One stored record is given twice, as {first[stored]} and {field}. A copy must have no record."
            raise invalid("INVALID_STATE", message, field)
