"""The narrator of one call at a table."""

from collections.abc import Iterable

from starkeeper.club.table_dice import TableDice
from starkeeper.engine.story import SummingNarrator
from starkeeper.secrecy.subjects import Subject, Thing


class TableNarrator(SummingNarrator):
    """Rolls the table's dice."""

    def __init__(self, dice: TableDice, *, has_nameless: bool) -> None:
        super().__init__(dice)
        self.table_dice = dice
        self.is_whispered = not dice.public
        self._has_nameless = has_nameless

    def die(
        self, sides: int, purpose: str, *, by: Subject | None = None, about: Iterable[Thing] = (), secret: bool = False
    ) -> int:
        # If the rules do not say whose die it is, its purpose could name anyone in the call.
        could_name_one = self._has_nameless and (by or self.actor) is None
        face = super().die(sides, purpose, by=by, about=about, secret=secret or could_name_one)
        if self.table_dice.physical[-1]:
            self.trace.rolls[-1].physical = True
        return face
