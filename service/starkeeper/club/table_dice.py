"""The dice of one call at a table: the night's two seeds, and any faces that the caller may give."""

from collections.abc import Container, Sequence
from typing import Any

from starkeeper.club.nights import call_seed, change_night, start_night
from starkeeper.club.people import AnyRow
from starkeeper.club.session import Session
from starkeeper.core.dice import PhysicalDice, SeededDice
from starkeeper.gen.v1.trace_pb import DiceSource, Trace


class TableDice:
    """Open dice come from the night's seed, which is revealed when the night ends.

    All others come from a seed that never is.
    """

    def __init__(self, night: AnyRow, event: int, *, public: bool) -> None:
        self._night = night
        self._event = event
        self.public = public
        self._open: SeededDice | None = None
        self._hidden: SeededDice | None = None
        self._faces: PhysicalDice | None = None
        self._owners: Container[str] | None = None
        self.physical: list[bool] = []
        """For each die so far, whether a person rolled it."""

    def take_faces(self, faces: Sequence[int], owners: Container[str] | None) -> None:
        """Use these for the open dice of `owners`, or for every die if that is None."""
        self._faces = PhysicalDice(faces)
        self._owners = owners

    def draw(self, sides: int, purpose: str, actor: str, secret: bool) -> int:
        if self._faces and (self._owners is None or (not secret and actor in self._owners)):
            self.physical.append(True)
            return self._faces.draw(sides, purpose, actor)
        self.physical.append(False)
        if self.public and not secret:
            self._open = self._open or SeededDice(call_seed(self._night.seed, self._night.calls + 1))
            return self._open.draw(sides)
        self._hidden = self._hidden or SeededDice(call_seed(self._night.hidden_seed, self._night.hidden_calls + 1))
        return self._hidden.draw(sides)

    def part(self, label: str) -> "TableDice":
        """Return these same dice. Each call already has its own seed, and one stream is simpler to verify."""
        return self

    def token(self, label: str) -> str:
        return SeededDice(self._night.hidden_seed).token(f"{self._event}/{label}")

    def finish(self) -> None:
        if self._faces:
            self._faces.finish()

    def spend(self, session: Session, trace: Trace) -> None:
        """Count this call on each seed that it used, and say in its trace where its dice came from."""
        if not self.physical:
            return
        night = self._night
        if any(self.physical):
            trace.source = DiceSource.FACES
        if self._open:
            trace.night = night.number
            trace.call = night.calls + 1
        if night.started is None:
            start_night(session, asked=False)
        calls = night.calls + bool(self._open)
        hidden_calls = night.hidden_calls + bool(self._hidden)
        change_night(session.db, session.table.id, night.number, calls=calls, hidden_calls=hidden_calls)


def drop_seed(reply: Any) -> None:
    """Take the seed out of a reply's trace, because a table accepts no seeds."""
    if trace := getattr(reply, "trace", None):
        trace.clear_field("seed")


def label_unverifiable(reply: Any) -> None:
    """Mark a reply's dice as secret.

    Generators and pooled calls roll on a fresh seed, so nobody can verify their dice.
    """
    drop_seed(reply)
    if trace := getattr(reply, "trace", None):
        for roll in trace.rolls:
            roll.secret = True
            if trace.source == DiceSource.FACES:
                roll.physical = True
