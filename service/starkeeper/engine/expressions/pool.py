"""The dice of one part of an expression, as its modifiers change them."""

from collections.abc import Callable

from starkeeper.core.wording import counted
from starkeeper.engine.expressions.tree import FATE, Action, Dice, Modifier


class Pool:
    """Holds each die at an index, in the order rolled. `another` rolls one more die, and takes the reason for it."""

    def __init__(self, dice: Dice, faces: list[int], another: Callable[[str], int]) -> None:
        self._dice = dice
        self._another = another
        self._values = faces
        self._stories: dict[int, str] = {}
        """The words for each die that exploded or was changed, such as `6!`."""
        self._kept = list(range(len(faces)))
        self._dropped: list[int] = []
        self._rerolled: list[int] = []
        for modifier in dice.modifiers:
            _STEPS[modifier.action](self, modifier)
        self.kept = [faces[place] for place in self._kept]
        self.discarded = [faces[place] for place in sorted(self._dropped + self._rerolled)]

    def outcome(self) -> tuple[int, str]:
        """Return the value, and words that account for every die."""
        words = self._listed(self._kept) or "no dice"
        if self._rerolled:
            words += f"; rerolled {self._listed(self._rerolled)}"
        if self._dropped:
            words += f"; dropped {self._listed(self._dropped)}"
        value = 0 if self._dice.counts else sum(self.kept)
        for count in self._dice.counts:
            found = sum(map(count.matches, self.kept))
            value += -found if count.action is Action.DEDUCT else found
            nouns = ("success", "successes") if count.action is Action.COUNT else ("failure", "failures")
            words += f"; {counted(found, *nouns)}"
        return value, words

    def _listed(self, places: list[int]) -> str:
        if self._stories or self._dice.die is FATE:
            return ", ".join(map(self._story, places))
        return str([self._values[place] for place in places])[1:-1]

    def _story(self, place: int) -> str:
        if place in self._stories:
            return self._stories[place]
        value = self._values[place]
        return f"+{value}" if self._dice.die is FATE and value > 0 else str(value)

    def _add(self, reason: str) -> int:
        self._values.append(self._another(reason))
        self._kept.append(len(self._values) - 1)
        return self._kept[-1]

    def _matching(self, modifier: Modifier, places: list[int]) -> list[int]:
        return [place for place in places if modifier.matches(self._values[place])]

    def _keep(self, number: int, *, highest: bool) -> None:
        """Keep the highest or the lowest dice. Of two equal dice, the earlier is kept."""
        ranked = sorted(self._kept, key=self._values.__getitem__, reverse=highest)
        self._kept = sorted(ranked[:number])
        self._dropped = sorted(self._dropped + ranked[number:])

    def keep_highest(self, modifier: Modifier) -> None:
        self._keep(modifier.number, highest=True)

    def keep_lowest(self, modifier: Modifier) -> None:
        self._keep(modifier.number, highest=False)

    def drop_highest(self, modifier: Modifier) -> None:
        self._keep(len(self._kept) - modifier.number, highest=False)

    def drop_lowest(self, modifier: Modifier) -> None:
        self._keep(len(self._kept) - modifier.number, highest=True)

    def reroll(self, modifier: Modifier) -> None:
        waiting = self._matching(modifier, self._kept)
        while waiting:
            self._rerolled += waiting
            for place in waiting:
                self._kept.remove(place)
            fresh = [self._add("rerolled") for _ in waiting]
            waiting = self._matching(modifier, fresh) if modifier.action is Action.REROLL else []

    def explode(self, modifier: Modifier) -> None:
        waiting = self._matching(modifier, self._kept)
        while waiting:
            for place in waiting:
                self._stories[place] = f"{self._story(place)}!"
            fresh = [self._add("exploding") for _ in waiting]
            waiting = [] if modifier.action is Action.EXPLODE_ONCE else self._matching(modifier, fresh)
            if modifier.action is Action.PENETRATE:
                for place in fresh:
                    self._change(place, self._values[place] - 1)

    def compound(self, modifier: Modifier) -> None:
        for place in self._kept:
            face = self._values[place]
            while modifier.matches(face):
                face = self._another("exploding")
                self._stories[place] = f"{self._story(place)}{face:+}"
                self._values[place] += face

    def clamp(self, modifier: Modifier) -> None:
        bound = max if modifier.action is Action.MINIMUM else min
        for place in self._kept:
            self._change(place, bound(self._values[place], modifier.number))

    def _change(self, place: int, value: int) -> None:
        if value != self._values[place]:
            self._stories[place] = f"{self._story(place)} as {value}"
            self._values[place] = value


_STEPS: dict[Action, Callable[[Pool, Modifier], None]] = {
    Action.KEEP_HIGHEST: Pool.keep_highest,
    Action.KEEP_LOWEST: Pool.keep_lowest,
    Action.DROP_HIGHEST: Pool.drop_highest,
    Action.DROP_LOWEST: Pool.drop_lowest,
    Action.REROLL: Pool.reroll,
    Action.REROLL_ONCE: Pool.reroll,
    Action.EXPLODE: Pool.explode,
    Action.EXPLODE_ONCE: Pool.explode,
    Action.PENETRATE: Pool.explode,
    Action.COMPOUND: Pool.compound,
    Action.MINIMUM: Pool.clamp,
    Action.MAXIMUM: Pool.clamp,
}
