"""The dice of one call at a table: the night's two seeds, and any faces that the caller may give."""

from collections.abc import Container, Sequence

from starkeeper.club.concealment import Scrubber
from starkeeper.club.nights import call_seed
from starkeeper.club.people import AnyRow
from starkeeper.core.dice import PhysicalDice, SeededDice
from starkeeper.core.roller import Roller
from starkeeper.gen.v1.trace_pb import DiceSource, Trace


class TableDice:
    """Open dice come from the seed that will be revealed, and all others from the one that never is."""

    def __init__(self, night: AnyRow, *, public: bool) -> None:
        self._night = night
        self._public = public
        self._open: SeededDice | None = None
        self._hidden: SeededDice | None = None
        self._faces: PhysicalDice | None = None
        self._owners: Container[str] | None = None
        self.physical: list[bool] = []

    def take_faces(self, faces: Sequence[int], owners: Container[str] | None) -> None:
        """Use these for the open dice of `owners`, or for every die if that is None."""
        self._faces, self._owners = PhysicalDice(faces), owners

    def draw(self, sides: int, purpose: str, actor: str, secret: bool) -> int:
        if self._faces and (self._owners is None or (not secret and actor in self._owners)):
            self.physical.append(True)
            return self._faces.draw(sides, purpose, actor)
        self.physical.append(False)
        if self._public and not secret:
            self._open = self._open or SeededDice(call_seed(self._night.seed, self._night.calls + 1))
            return self._open.draw(sides)
        self._hidden = self._hidden or SeededDice(call_seed(self._night.hidden_seed, self._night.hidden_calls + 1))
        return self._hidden.draw(sides)

    def part(self, label: str) -> "TableDice":
        """Each call has a seed of its own already, and one stream is simpler to verify."""
        return self

    def finish(self) -> None:
        if self._faces:
            self._faces.finish()

    def counts(self) -> dict[str, int]:
        """Return the night's counts of calls, with this one."""
        night = self._night
        return {"calls": night.calls + bool(self._open), "hidden_calls": night.hidden_calls + bool(self._hidden)}

    def label(self, trace: Trace) -> None:
        trace.source = DiceSource.FACES if any(self.physical) else DiceSource.SEED
        if self._open:
            trace.night, trace.call = self._night.number, self._night.calls + 1


class TableRoller(Roller):
    """Rolls in secret for whoever is hidden, whatever the rules think."""

    __slots__ = ("_dice", "_hidden")

    def __init__(self, source: TableDice, hidden: Scrubber) -> None:
        super().__init__(source)
        self._dice, self._hidden = source, hidden

    def die(self, sides: int, purpose: str, *, by: str = "", secret: bool = False) -> int:
        face = super().die(sides, purpose, by=by, secret=secret or (by or self.actor) in self._hidden.ids)
        if self._dice.physical[-1]:
            self.trace.rolls[-1].physical = True
        return face
