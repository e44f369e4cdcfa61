"""The narrator of one call at a table."""

import time
from collections.abc import Iterable

from starkeeper.club.table_dice import TableDice
from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.audience import Versions, version_for, versions_of
from starkeeper.secrecy.subjects import Reader, Subject, Thing, Words

_MOST_SENTENCES = 4


class OvertimeError(Exception):
    """The call has had its time. It is no `CallError`, so that no rule takes it for a refusal and carries on."""


class TableNarrator(Narrator):
    """Rolls the table's dice within a time limit, and sums the call up for each reader."""

    def __init__(self, dice: TableDice, seconds: float, *, has_nameless: bool) -> None:
        super().__init__(dice)
        self.table_dice = dice
        self._deadline = time.thread_time() + seconds
        self._has_nameless = has_nameless
        self._story: list[tuple[str, Versions[str | None]]] = []

    def die(
        self, sides: int, purpose: str, *, by: Subject | None = None, about: Iterable[Thing] = (), secret: bool = False
    ) -> int:
        if time.thread_time() > self._deadline:
            raise OvertimeError
        # If the rules do not say whose die it is, its purpose could name anyone in the call.
        could_name_one = self._has_nameless and (by or self.actor) is None
        face = super().die(sides, purpose, by=by, about=about, secret=secret or could_name_one)
        if self.table_dice.physical[-1]:
            self.trace.rolls[-1].physical = True
        return face

    def _add_to_story(self, words: Words) -> None:
        self._story.append((Reader().read(words), versions_of(None, (), words, self._limit)))

    def summary_for(self, member_id: str | None = None) -> str:
        """Return the start and the end of what a member noticed, or else their first line. None is the Gamekeeper."""
        if member_id is None:
            story = [whole for whole, _ in self._story if whole] or self.trace.lines[:1]
        else:
            lines = (self.line_for(member_id, place) for place in range(len(self.trace.lines)))
            noticed = (version_for(versions, member_id) for _, versions in self._story)
            story = list(filter(None, noticed)) or list(filter(None, lines))[:1]
        if len(story) > _MOST_SENTENCES:
            story = [*story[: _MOST_SENTENCES - 2], "…", story[-1]]
        return " ".join(story)
