"""The dice that rules roll, and the record of what they did with them."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from starkeeper.core.dice import DiceSource, PhysicalDice, SeededDice, fresh_seed
from starkeeper.core.errors import invalid
from starkeeper.gen.v1 import trace_pb
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.trace_pb import Roll, Trace

MAX_DICE = 200_000
NOBODY = "*"
"""The `by` of a die that the world rolls: the weather, a random table, a shuffle."""
_SEED = trace_pb.DiceSource.SEED
_OPENLY = nullcontext()


class Narrator:
    """Rolls one call's dice and writes its trace.

    A die belongs to `actor`, who is whoever is acting, unless `by` names someone else. At a table that decides
    who may give its face, so name the owner of every die that is not the actor's.
    """

    __slots__ = ("_count", "_list_rolls", "_secret", "_source", "actor", "trace")
    explains = True
    """False where nobody will read the lines or the events, as in a forecast's runs. Rules may then skip them."""

    def __init__(self, source: DiceSource, trace: Trace | None = None, *, list_rolls: bool = True) -> None:
        self._source = source
        self._list_rolls = list_rolls
        self._count = 0
        self._secret = False
        self.actor = ""
        self.trace = trace or Trace()

    @classmethod
    def from_dice(cls, dice: Dice | None, *, generator: bool = False) -> "Narrator":
        list_rolls = not generator or (dice is not None and dice.list_rolls)
        if dice is not None and dice.seed and dice.faces:
            raise invalid("INVALID_FIELD", "Give dice.seed or dice.faces, not both.", "dice")
        if dice is None or dice.seed:
            seed = dice.seed if dice else fresh_seed()
            trace = Trace()
            trace.seed, trace.source = seed, _SEED
            return cls(SeededDice(seed), trace, list_rolls=list_rolls)
        return cls(PhysicalDice(dice.faces), Trace(source=trace_pb.DiceSource.FACES), list_rolls=list_rolls)

    def die(self, sides: int, purpose: str, *, by: str = "", secret: bool = False) -> int:
        """Roll one die. `purpose` completes "Roll a d6 for …"."""
        self._count += 1
        if self._count > MAX_DICE:
            raise invalid("TOO_MANY_DICE", f"One call may roll {MAX_DICE:,} dice. Do the work in smaller steps.")
        actor, secret = by or self.actor, secret or self._secret
        face = self._source.draw(sides, purpose, actor, secret)
        if self._list_rolls:
            roll = Roll()  # Setting the fields afterwards takes half the time of naming them here.
            roll.sides, roll.face, roll.purpose = sides, face, purpose
            if actor:
                roll.actor = actor
            if secret:
                roll.secret = True
            self.trace.rolls.append(roll)
        return face

    def dice(self, count: int, sides: int, purpose: str, *, by: str = "", secret: bool = False) -> list[int]:
        return [self.die(sides, purpose, by=by, secret=secret) for _ in range(count)]

    def say(self, line: str, *, about: Iterable[object] = (), secret: bool = False) -> None:
        """Add a sentence to the trace.

        `about` is everything whose figures it shows or gives away: the line is secret if any of them has `secrecy`.
        """
        if secret or self._secret or (about and concealed(*about)):
            self.trace.secret_lines.append(len(self.trace.lines))
        self.trace.lines.append(line)

    def cite(self, ruling: str) -> None:
        """Note that a ruling decided something."""
        if ruling not in self.trace.rulings:
            self.trace.rulings.append(ruling)

    def secretly(self, when: bool = True) -> AbstractContextManager[None]:
        """Keep every die and line inside from the players.

        Give `when` only where something concealed is the cause, since a table shows such lines to whoever controls
        all that is concealed. With no `when`, they are the Gamekeeper's alone.
        """
        return self._in_secret() if when else _OPENLY

    @contextmanager
    def _in_secret(self) -> Iterator[None]:
        before, self._secret = self._secret, True
        try:
            yield
        finally:
            self._secret = before

    @contextmanager
    def part(self, label: str) -> Iterator[None]:
        """Roll inside on the seed `SEED/label`, so that this part neither depends on the rest nor disturbs it."""
        whole, self._source = self._source, self._source.part(label)
        try:
            yield
        finally:
            self._source = whole

    def finish(self) -> Trace:
        self._source.finish()
        return self.trace


def concealed(*things: object) -> bool:
    """Whether the Gamekeeper keeps any of these messages, or part of one, from the players."""
    for thing in things:  # noqa: SIM110 - on every line of every trace, and a generator costs twice the time
        if getattr(thing, "secrecy", None) is not None:
            return True
    return False
