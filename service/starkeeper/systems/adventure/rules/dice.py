"""The red attack die and the green defence die (ruling `dice`)."""

from collections.abc import Sequence
from dataclasses import dataclass

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import Subject, Thing

BLANK = "Blank"
FOCUS = "Focus"
HIT = "Hit"
CRITICAL = "Critical"
EVADE = "Evade"
RED = (BLANK, BLANK, FOCUS, FOCUS, HIT, HIT, HIT, CRITICAL)
GREEN = (BLANK, BLANK, BLANK, FOCUS, FOCUS, EVADE, EVADE, EVADE)
MAX_POOL = 60


@dataclass(slots=True, frozen=True)
class Score:
    plain: int
    criticals: int

    @property
    def hits(self) -> int:
        return self.plain + 2 * self.criticals

    def less(self, evades: int) -> "Score":
        """Return the score that is left after Evades. Each cancels one result, and plain Hits are cancelled first."""
        return Score(max(self.plain - evades, 0), max(self.criticals - max(evades - self.plain, 0), 0))


class Throw:
    """A handful of dice of one colour, and the tokens spent on it."""

    def __init__(
        self, roll: Narrator, die: tuple[str, ...], count: int, purpose: str, by: Subject, using: Sequence[Thing] = ()
    ) -> None:
        """Roll the dice. Their number reveals the figures of `by`, and of everything in `using`, such as a vehicle."""
        self._roll = roll
        self._die = die
        self._by = by
        self._about = [by, *using]
        self._purpose = f"{purpose} ({'red' if die is RED else 'green'} die)"
        self.results = self._thrown(min(max(count, 0), MAX_POOL))
        self._story = ", ".join(self.results) or "nothing"
        roll.cite("dice")

    def _thrown(self, count: int) -> list[str]:
        faces = self._roll.dice(count, 8, self._purpose, by=self._by, about=self._about)
        return [self._die[face - 1] for face in faces]

    @property
    def score(self) -> Score:
        return Score(self.results.count(HIT), self.results.count(CRITICAL))

    @property
    def evades(self) -> int:
        return self.results.count(EVADE)

    @property
    def focuses(self) -> int:
        return self.results.count(FOCUS)

    def spend_lock(self, *, keep_focus: bool) -> bool:
        """Reroll each die that would not score, once. Return whether any die was rerolled."""
        misses = (BLANK,) if keep_focus else (BLANK, FOCUS)
        places = [place for place, result in enumerate(self.results) if result in misses]
        for place, result in zip(places, self._thrown(len(places)), strict=True):
            self.results[place] = result
        if places:
            self._story += f"; a Target Lock rerolls {len(places)} for {', '.join(self.results[at] for at in places)}"
            self._roll.cite("tokens")
        return bool(places)

    def spend_focus(self) -> bool:
        """Turn every Focus into a Hit or an Evade. Return whether any die showed Focus."""
        count = self.focuses
        scoring = HIT if self._die is RED else EVADE
        if count:
            self.results = [scoring if result == FOCUS else result for result in self.results]
            self._story += f"; a Focus token adds {counted(count, scoring)}"
            self._roll.cite("tokens")
        return bool(count)

    def __str__(self) -> str:
        colour = "red" if self._die is RED else "green"
        return f"{counted(len(self.results), f'{colour} die', f'{colour} dice')} ({self._story})"


def verdict(hits: int, difficulty: int) -> str:
    outcome = "a success" if hits >= difficulty else "a failure"
    return f"{counted(hits, 'Hit')} against difficulty {difficulty}, {outcome}"
