"""Exact odds of step-dice rolls.

A spread of totals is one big integer whose digit k, in base 2**width, counts the ways to roll the kth lowest total.
Adding a die is then one multiplication, and the ways to reach a total are a shift and a digit sum.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from starkeeper.systems.serenity.rules.pools import Part, Pool
from starkeeper.systems.serenity.rules.steps import SIDES


def botch_threshold(level: int) -> tuple[int, int]:
    """Return `(safe, spare)`. A roll botches if no die is over `safe`, except that `spare` dice may be one higher."""
    threes, spare = divmod(level, 3)
    return 1 + threes, spare


class _Spread(NamedTuple):
    sound: int
    """The rolls that are not botches."""
    lowest: int
    botches: int


def _ways(pool: Pool, parts: list[Part]) -> int:
    return prod(sides for part in parts for sides in SIDES[part.step]) * prod(SIDES[pool.bought])


def _spread(pool: Pool, parts: list[Part], width: int, direction: int = 1) -> _Spread:
    """Count the ways to roll each total. A `direction` of -1 negates the totals, to add them to an opponent's."""
    base = (1 << width) - 1
    safe, spare = botch_threshold(pool.botch_level)
    every = 1
    lowest = 0
    # low[k] holds the rolls so far in which k dice are one above the safe face, and none is higher.
    low = [1] + [0] * spare
    for _, step, sign in parts:
        rising = sign * direction > 0
        for sides in SIDES[step]:
            every *= ((1 << width * sides) - 1) // base
            lowest += 1 if rising else -sides
            faces = min(safe, sides)
            under = ((1 << width * faces) - 1) // base << (0 if rising else width * (sides - faces))
            for count in range(spare, 0, -1):
                low[count] *= under
                if sides > safe:
                    low[count] += low[count - 1] << width * (safe if rising else sides - safe - 1)
            low[0] *= under
    botched = sum(low)
    if step := pool.bought:
        bought = 0
        for place, _ in _bought_faces(step, direction, 12):
            bought += 1 << width * place
        every *= bought
        lowest += step if direction > 0 else -2 * step
        if pool.house.bought_die_botches:
            botched = sum(
                sum(low[: spare + 1 - high]) << width * place
                for place, faces in _bought_faces(step, direction, safe + 1)
                if (high := faces.count(safe + 1)) <= spare
            )
        else:
            botched *= bought
    return _Spread(every - botched, lowest, botched % base)


def _bought_faces(step: int, direction: int, highest: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield each way that the bought die can fall, with its digit in a spread. It counts as at least its step."""
    for faces in product(*(range(1, min(sides, highest) + 1) for sides in SIDES[step])):
        value = max(step, sum(faces))
        yield (value - step if direction > 0 else 2 * step - value), faces


def _reaching(spread: int, lowest: int, total: int, width: int) -> int:
    return (spread >> width * max(0, total - lowest)) % ((1 << width) - 1)


class Chances:
    """One pool against fixed totals."""

    def __init__(self, pool: Pool) -> None:
        parts = pool.parts()
        self._ways = _ways(pool, parts)
        self._width = self._ways.bit_length() + 1
        self._spread = _spread(pool, parts, self._width)
        self._after = pool.points_after
        self.botch = self._spread.botches / self._ways

    def of_rolling(self, total: int) -> float:
        """The chance that the dice alone reach a total, without a botch."""
        return _reaching(self._spread.sound, self._spread.lowest, total, self._width) / self._ways

    def of_success(self, difficulty: int) -> float:
        return self.of_rolling(difficulty - self._after)


class Contest:
    """One pool against another. The first wins a tie."""

    def __init__(self, first: Pool, second: Pool) -> None:
        mine = first.parts()
        theirs = second.parts()
        self._my_ways = _ways(first, mine)
        self._their_ways = _ways(second, theirs)
        self._ways = self._my_ways * self._their_ways
        self._width = self._ways.bit_length() + 1
        self._mine = _spread(first, mine, self._width)
        self._theirs = _spread(second, theirs, self._width, -1)
        self._margins = self._mine.sound * self._theirs.sound
        self._first = first
        self._second = second
        self.botch = self._mine.botches / self._my_ways

    def _ahead_by(self, margin: int) -> int:
        return _reaching(self._margins, self._mine.lowest + self._theirs.lowest, margin, self._width)

    def _wins(self) -> int:
        unopposed = (self._my_ways - self._mine.botches) * self._theirs.botches
        return self._ahead_by(self._second.points_after - self._first.points_after) + unopposed

    def first_wins(self) -> float:
        return self._wins() / self._ways

    def second_wins(self) -> float:
        return (self._ways - self._wins() - self._mine.botches * self._theirs.botches) / self._ways

    def first_beats(self, bonus: int, botched_total: int, *, with_points: bool = True) -> float:
        """The chance to reach the second's total plus a bonus, where the second's botch counts as a fixed total."""
        mine, theirs = (self._first.points_after, self._second.points_after) if with_points else (0, 0)
        over_botch = _reaching(self._mine.sound, self._mine.lowest, botched_total + bonus - mine, self._width)
        return (self._ahead_by(bonus + theirs - mine) + over_botch * self._theirs.botches) / self._ways
