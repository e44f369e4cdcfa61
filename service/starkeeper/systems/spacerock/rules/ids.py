"""Ids for ships, modules, crew and hazards, and finding things by them."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from starkeeper.core.errors import Problems, invalid
from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import new_id


class Identified(Protocol):
    id: str


class Part(Identified, Protocol):
    name: str


T = TypeVar("T", bound=Identified)
P = TypeVar("P", bound=Part)


def check_ids(things: Sequence[Identified], field: str, problems: Problems, taken: Sequence[str] = ()) -> set[str]:
    """Note any id that is used twice, and return all that are in use."""
    used = set(taken)
    for place, thing in enumerate(things):
        if thing.id in used:
            problems.add(f"{field}[{place}].id", f"The id {quoted(thing.id)} is used twice. Give each its own.")
        elif thing.id:
            used.add(thing.id)
    return used


def give_ids(
    things: Sequence[T], name_of: Callable[[T], str], field: str, problems: Problems, taken: Sequence[str] = ()
) -> None:
    """Make each missing id from a name (`c-beam`, then `c-beam-2`), and note any id that is used twice."""
    used = check_ids(things, field, problems, taken)
    for thing in things:
        if not thing.id:
            thing.id = new_id(name_of(thing), used, "unnamed")


def find_parts(parts: Sequence[P], wanted: str, noun: str, field: str) -> list[P]:
    """Return the module or crew member with this id, or else all those with this name."""
    found = [part for part in parts if part.id == wanted]
    found = found or [part for part in parts if name_key(wanted) in (name_key(part.name), name_key(part.id))]
    if not found:
        raise invalid("UNKNOWN_ID", f"That ship has no {noun} {quoted(wanted)}. Give the id or name of one.", field)
    return found
