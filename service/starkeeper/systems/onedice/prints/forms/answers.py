"""The answers on one filled-in sheet, and the reasons why any could not be read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from starkeeper.core.errors import CallError
from starkeeper.core.wording import quoted
from starkeeper.systems.onedice.rules.amounts import BLANKS, NUMBER, read_number, unreadable
from starkeeper.systems.onedice.rules.stat_blocks.entries import Entry
from starkeeper_pdf.sheet_reading import WrittenSheet

_FIGURE = re.compile(
    rf"(?:cr\.? ?)?(?P<sign>[-−+]?) ?(?P<digits>{NUMBER}) ?(?:(?P<metres>m|metres|meters)|cr|credits|xp|st|nd|rd|th)?",
    re.IGNORECASE,
)


def is_nothing(text: str) -> bool:
    return text.casefold() in BLANKS


def number_in(label: str, text: str, *, in_metres: bool = False) -> int | None:
    """Read a figure such as `+2`, `1,250`, `3rd` or `20 m`. Return None for a field that was left empty."""
    if is_nothing(text):
        return None
    figure = _FIGURE.fullmatch(text)
    # After anything but a distance, an `m` may mean millions.
    if figure is None or (figure["metres"] and not in_metres):
        raise unreadable(f"{label} must be a whole number, not {quoted(text)}.")
    return read_number(figure["digits"]) * (-1 if figure["sign"] in ("-", "−") else 1)


@dataclass
class Answers:
    sheet: WrittenSheet
    entry: Entry
    unread: list[str] = field(default_factory=list)
    """Why each field or row was left out."""

    def number(self, label: str, place: int = 0) -> int | None:
        text = self.sheet.text(label, place)
        with self.trying(label, [text]):
            return number_in(label, text, in_metres=label == "Move")
        return None

    @contextmanager
    def trying(self, heading: str, row: list[str]) -> Iterator[None]:
        """Report an error in the `with` block, and keep the row's words in the notes so that they are not lost."""
        try:
            yield
        except CallError as error:
            self.unread.append(f"{error.message} What was written is kept in the notes.")
            self.keep_as_note(heading, row)

    def keep_as_note(self, heading: str, row: list[str]) -> None:
        self.entry.note(f"{heading}: {', '.join(filter(None, row))}")
