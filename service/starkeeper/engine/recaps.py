"""What a game adds to the recap of a night, beyond the bars, conditions and facts of its views.

A game that has more to say has a module `recap`, whose `RECAPS` gives a `SheetRecap` for each type of record.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from starkeeper.core.messages import system_of
from starkeeper.engine.games import game_module

T = TypeVar("T")


class Change(NamedTuple):
    """A clause such as `gained Rope and Medikit`. A recap that is short of room drops the last of its items."""

    words: str
    items: tuple[str, ...] = ()
    stands_alone: bool = False
    """It is long, so it is a sentence of its own, which follows its subject's name."""


@dataclass(frozen=True)
class SheetRecap(Generic[T]):
    """Each function takes the reader's copies, with every figure known. A record inside one is a bare reference."""

    changes: Callable[[Sequence[T]], Iterable[Change]] = lambda _: ()
    """Returns what a thing gained and lost, most important first.

    It takes each state that the thing was in, in order.
    """
    standing: Callable[[T], Iterable[str]] = lambda _: ()
    """How it stands at the end of the night, in clauses such as `owes 500 credits`."""
    place: Callable[[T], str] | None = None
    """Returns where a thing is, or an empty string. The party is wherever its things are."""
    date: Callable[[T], str] | None = None
    """The date that it keeps, such as `day 12`."""
    facts: Collection[str] = ()
    """The section titles and fact labels whose changes are reported to the thing's player."""
    passing: Collection[str] = ()
    """The keys of the conditions that matter only within a scene."""
    is_partys: bool = False
    """True for a kind that cannot be marked `npc`. One that is in plain view then counts as the party's."""
    fates: Callable[[Any], dict[str, str]] | None = None
    """For a scene, what one reply told of those who fell, such as `dead`, by their pieces' ids.

    It is needed only where the log tells more of someone concealed than their piece shows.
    """


def recap_of(kind: type[Any]) -> SheetRecap[Any]:
    recaps: dict[type, SheetRecap[Any]] = getattr(game_module(system_of(kind()), "recap"), "RECAPS", {})
    return recaps.get(kind, SheetRecap())


def has_view(kind: type[Any]) -> bool:
    """Whether it is a scene, or someone or something with a sheet. A map is neither."""
    view = getattr(game_module(system_of(kind()), "views"), "VIEWS", {}).get(kind)
    return view is not None and not getattr(view, "is_large", False)


def gained_and_lost(
    before: Counter[str], after: Counter[str], gained: str = "gained", lost: str = "parted with"
) -> Iterator[Change]:
    """Compare two counts of things, by name."""
    for words, difference in ((gained, after - before), (lost, before - after)):
        if difference:
            yield Change(
                words, tuple(name if count == 1 else f"{name} ×{count:,}" for name, count in difference.items())
            )
