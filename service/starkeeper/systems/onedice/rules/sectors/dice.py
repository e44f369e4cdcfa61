"""The dice for rolling maps. Each part of each system has a sub-seed, so changing one part leaves the rest alone."""

from collections.abc import Callable, Collection
from functools import partial
from hashlib import sha256
from typing import cast

from starkeeper.core.dice import SeededDice, d6_faces
from starkeeper.core.errors import CallError, invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import NOBODY

Die = Callable[[str], int]
"""Rolls a d6. Its argument says what the roll is for."""
Draw = Callable[[int], int]
"""Rolls a die that is in no trace. Its argument is the number of sides."""

MOST_REROLLS = 100


def endless(purpose: str) -> CallError:
    return invalid("TOO_MANY_DICE", f"The die for {purpose} was rolled again {MOST_REROLLS} times. Use other dice.")


def _unasked(purpose: str) -> int:
    return 1


class ChartDice:
    """Gives the same faces as `Narrator.part`, but skips the narrator when the rolls need not be listed.

    Every die is secret, because the place that it makes may be hidden later.
    """

    def __init__(self, roll: Narrator, *, listed: bool) -> None:
        self.physical = not roll.trace.seed
        """Whether the dice come one at a time, from people or a table. There is then no seed to make sub-seeds from."""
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
        # `next` takes the purpose as its default, and never returns it because the stream is endless.
        return cast(Die, partial(next, d6_faces(f"{self._seed}/{label}")))

    def unless(self, die: Die, fixed: Collection[str], field: str) -> Die:
        """Return the die to roll for a field that may be fixed.

        A seed still rolls for a fixed field, so that the later dice stay the same. People are not asked to roll for it.
        """
        return _unasked if self.physical and field in fixed else die

    def unseen(self, label: str) -> Draw:
        """Return dice for names and ids, which people never roll. With no seed, they follow from the faces so far.

        Many sets of faces give the same chart, so players cannot use a name to test a guess at what is hidden.
        """
        return SeededDice(f"{self._seed or self._asked.hexdigest()}/{label}").draw
