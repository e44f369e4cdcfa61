"""Ids for ships, modules, crew and hazards, and finding things by them."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from starkeeper.core.errors import Problems, invalid
from starkeeper.core.names import best_named, one_named
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import new_id, slug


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


def give_ids(things: Sequence[T], name_of: Callable[[T], str], taken: Sequence[str] = ()) -> None:
    """Make each missing id from a name: `c-beam`, then `c-beam-2`."""
    used = {*taken, *(thing.id for thing in things)}
    for thing in things:
        if not thing.id:
            thing.id = new_id(name_of(thing), used, "unnamed")


def find_parts(parts: Sequence[P], wanted: str, noun: str, field: str) -> list[P]:
    """Return the module or crew member with this id, or else all those with the one name that fits best."""
    found = [part for part in parts if part.id == wanted]
    if not found and (named := one_named(wanted, parts, field)):
        found = [part for part in parts if part.name == named.name]
    if not found:
        # Match loosely only the ids that callers chose. The Laser+ gets the id `laser`, and "Laser" must not find it.
        own_ids = [part for part in parts if part.id != slug(part.name)]
        found = best_named(wanted, own_ids, lambda part: part.id)
        found = found if len(found) == 1 else []
    if not found:
        raise invalid("UNKNOWN_ID", f"That ship has no {noun} {quoted(wanted)}. Give the id or name of one.", field)
    return found
