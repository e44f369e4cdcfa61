"""Edits: a thing has inputs, and figures that follow from them unless they were set by hand.

Each game's `edits.py` has `revise(edit)`, which brings the figures up to date and refuses what is impossible.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from protobuf import DescField, Message

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of, system_of
from starkeeper.engine.games import game_module
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import checked_state
from starkeeper.engine.rules import R, SceneKind

T = TypeVar("T", bound=Message[Any])
Part = TypeVar("Part", bound=Message[Any])
WorkOut = Callable[[T, Any], object]
"""Fills in each figure that a thing lacks, under a game's options, which may be None."""


class Edit(NamedTuple, Generic[T]):
    value: T
    """The thing as it was sent. It is changed in place."""
    before: T | None
    """The thing before the edit, or None if it is new."""
    options: Any
    options_before: Any
    """These differ from `options` when it is the house rules that were edited."""

    def part(self, value: Part, before: Part | None) -> "Edit[Part]":
        return Edit(value, before, self.options, self.options_before)

    def parts(self, field: str, *, known_by: str = "name") -> "Iterator[Edit[Any]]":
        """Yield the edit of each item in a list. An item with a new name counts as the first missing item, renamed."""
        items, earlier = getattr(self.value, field), getattr(self.before, field, ())
        unmatched: dict[object, list[Any]] = {}
        for item in reversed(earlier):
            unmatched.setdefault(getattr(item, known_by), []).append(item)
        matches = [same.pop() if (same := unmatched.get(getattr(item, known_by))) else None for item in items]
        left = {id(item) for same in unmatched.values() for item in same}
        gone = (item for item in earlier if id(item) in left)
        for item, match in zip(items, matches, strict=True):
            yield self.part(item, next(gone, None) if match is None else match)


def revise(edit: Edit[Any]) -> None:
    """Bring an edited thing's figures up to date. As in play, options that are given replace a scene's own."""
    if not system_of(edit.value):
        return  # A note or an encounter has no figures.
    options = edit.options or getattr(edit.value, "options", None)
    options_before = edit.options_before or getattr(edit.before, "options", None)
    edit = edit._replace(options=options, options_before=options_before)
    game_module(system_of(edit.value), "edits").revise(edit)


def follow(edit: Edit[T], figures: Sequence[str], work_out: WorkOut[T]) -> None:
    """Work these figures out afresh, except those that were set by hand in this edit or an earlier one.

    A figure counts as set by hand if it differs from what the rules give. If the rules later give the same value, the
    thing's `set_by_hand` remembers it. A figure that the edit leaves out follows the rules again.
    """
    value = edit.value
    fields = [field for field in value.desc().fields if field.name in figures]
    assert len(fields) == len(figures), figures
    untouched = [field for field in fields if _is_untouched(edit, field)]
    by_hand = [field for field in untouched if _was_set_by_hand(edit, field, work_out)]
    for field in untouched:
        if field not in by_hand:
            del value[field]
    work_out(value, edit.options)
    if hasattr(value, "set_by_hand"):
        alike = (field for field in by_hand if _follows(value, field, work_out, edit.options))
        value.set_by_hand = [field.json_name for field in alike]


def _is_untouched(edit: Edit[T], field: DescField) -> bool:
    before = edit.before
    return before is not None and field in edit.value and field in before and edit.value[field] == before[field]


def _was_set_by_hand(edit: Edit[T], field: DescField, work_out: WorkOut[T]) -> bool:
    assert edit.before is not None
    if field.json_name in (*getattr(edit.before, "set_by_hand", ()), *getattr(edit.value, "set_by_hand", ())):
        return True
    return not _follows(edit.before, field, work_out, edit.options_before)


def _follows(thing: T, field: DescField, work_out: WorkOut[T], options: Any) -> bool:
    """Whether a figure equals what the rules would give if it were left out."""
    probe = copy_of(thing)
    del probe[field]
    try:
        work_out(probe, options)
    except CallError:
        return False  # The rules have no figure to give, as for a weapon that no catalogue lists.
    return bool(probe[field] == thing[field])


def check_scene(kind: SceneKind[R], edit: Edit[Any]) -> None:
    """Refuse a scene that an advance would refuse."""
    as_played = copy_of(edit.value)
    as_played.options = edit.options
    checked_state(kind, as_played, Narrator.for_trial())


class Copier(NamedTuple):
    """A kind of thing that keeps a copy of part of another, as a ship does of the place where it lies."""

    kind: type[Message[Any]]
    refresh: Callable[[Any, Any], None]
    """Takes a thing of that kind and the edited original. It updates the thing's copy, if it has one."""


def copiers_of(system: str, kind: type) -> Sequence[Copier]:
    """Return the kinds of thing that keep copies of `kind`. A game lists them in its `edits.COPIERS`."""
    copiers: dict[type, list[Copier]] = getattr(game_module(system, "edits"), "COPIERS", {})
    return copiers.get(kind, [])
