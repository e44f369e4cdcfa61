"""The dice of generation: a sub-seed for each part of each system, so that changing one part leaves the others."""

from collections.abc import Callable, Collection
from functools import partial
from hashlib import sha256
from typing import cast

from starkeeper.core.dice import SeededDice, d6_faces
from starkeeper.core.errors import CallError, invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import NOBODY

Die = Callable[[str], int]
"""A d6, which takes its purpose."""
Draw = Callable[[int], int]
"""A die that nobody sees, which takes its sides."""

MOST_REROLLS = 100


def endless(purpose: str) -> CallError:
    return invalid("TOO_MANY_DICE", f"The die for {purpose} was rolled again {MOST_REROLLS} times. Use other dice.")


def _unasked(purpose: str) -> int:
    return 1


class ChartDice:
    """Gives the faces that `Narrator.part` would, and goes straight to the stream when they need not be listed.

    Every die is secret, since whatever it makes may be hidden later.
    """

    def __init__(self, roll: Narrator, *, listed: bool) -> None:
        self.physical = not roll.trace.seed
        """Whether the dice come one by one, from people or from a table, with no seed to divide."""
        self._roll = roll
        self._listed = listed
        self._seed = roll.trace.seed
        self._asked = sha256()

    def _ask(self, purpose: str) -> int:
        face = self._roll.die(6, purpose, by=NOBODY, secret=True)
        self._asked.update(bytes([face]))
        return face

    def part(self, label: str) -> Die:
        if self.physical:
            return self._ask
        if self._listed:
            return partial(
                Narrator(SeededDice(f"{self._seed}/{label}"), self._roll.trace).die, 6, by=NOBODY, secret=True
            )
        # The purpose lands in the default of `next`, which an endless stream never needs.
        return cast(Die, partial(next, d6_faces(f"{self._seed}/{label}")))

    def unless(self, die: Die, fixed: Collection[str], field: str) -> Die:
        """A seed rolls even for what is fixed, to keep later dice in their places. People are not asked to."""
        return _unasked if self.physical and field in fixed else die

    def unseen(self, label: str) -> Draw:
        """Dice for names and ids, which nobody rolls. Without a seed they follow from the faces so far.

        Many faces give one result, so players who know most of a chart still cannot test a guess at the rest.
        """
        return SeededDice(f"{self._seed or self._asked.hexdigest()}/{label}").draw
