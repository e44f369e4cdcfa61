"""The roll that most of the chart's tables use: one or two d6 with modifiers, limited to the table's rows."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from starkeeper.core.odds import Odds
from starkeeper.core.wording import Term, arithmetic, sum_of
from starkeeper.engine.data import DieTable
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.secrecy.subjects import Subject

T = TypeVar("T")
D6 = {1: Odds.die(6), 2: Odds.die(6) + Odds.die(6)}


def applying(*terms: tuple[str, int, bool], extra: Iterable[Modifier] = ()) -> list[Term]:
    """Return the `(label, value)` of each term whose third item is true, followed by the referee's `extra`."""
    return [(label, value) for label, value, holds in terms if holds] + [(each.label, each.value) for each in extra]


class Throw(Generic[T]):
    def __init__(self, table: DieTable[T], dice: int, terms: list[Term]) -> None:
        self._table = table
        self._dice = dice
        self._terms = terms
        self.shift = sum_of(terms)

    def chance(self, wanted: Callable[[T], bool]) -> float:
        return D6[self._dice].chance(lambda natural: wanted(self._table[natural + self.shift]))

    def roll(self, roll: Narrator, purpose: str, *, by: Subject | None = None) -> tuple[int, T, str]:
        """Roll, and return the row's number, its entry, and the arithmetic in words."""
        natural = sum(roll.dice(self._dice, 6, purpose, by=by))
        total = natural + self.shift
        row = min(max(total, self._table.lowest), self._table.highest)
        working = arithmetic(natural, self._terms, total) if self._terms else str(natural)
        return row, self._table[row], working if row == total else f"{working}, read as {row}"
