"""Copies what happened in a scene back to the caller's own sheets. Off a table, a scene holds only copies of them."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.club.kinds import become, keepables
from starkeeper.core.messages import copy_of
from starkeeper.secrecy.views import is_scene


def carry_back(scene: Any, others: Sequence[Any]) -> None:
    """Update each of the others, and anyone aboard them, from the one thing in the scene that has the same
    `externalId`.
    """
    copies: dict[tuple[type, str], list[Any]] = {}
    for copy in _those_in(scene):
        copies.setdefault((type(copy), copy.external_id), []).append(copy)
    for other in others:
        if not is_scene(other):
            _update(other, copies)


def _those_in(scene: Any) -> Iterator[Any]:
    """Yield everyone in a scene.

    An officer who takes part in person is yielded once, even if their ship is there too.
    """
    present = [one for _, one in keepables(scene)]
    in_person = {(type(one), one.external_id) for one in present}
    yield from present
    for holder in present:
        yield from (one for _, one in keepables(holder) if (type(one), one.external_id) not in in_person)


def _update(thing: Any, copies: dict[tuple[type, str], list[Any]]) -> None:
    found = copies.get((type(thing), thing.external_id), [])
    if thing.external_id and len(found) == 1:
        become(thing, copy_of(found[0]))
    for _, aboard in keepables(thing):
        _update(aboard, copies)
