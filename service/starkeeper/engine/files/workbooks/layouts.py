"""Holds what calamine does not report about a workbook, and checks its size before calamine reads it.

calamine makes room for every cell up to the furthest filled one, so a file of 2 KB can ask for 500 GB.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.wording import quoted

MOST_SHEETS = 100
MOST_CELLS = 500_000
MOST_LETTERS = 8_000_000
MOST_UNPACKED_MEGABYTES = 30
UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved with no result."""


def too_large(limit: str) -> CallError:
    return invalid("FILE_TOO_LARGE", f"The workbook {limit}. Copy the cells that you need into a new one.")


def too_much_text() -> CallError:
    return too_large(f"holds over {MOST_LETTERS:,} characters")


def locked() -> CallError:
    return invalid("BAD_WORKBOOK", "The workbook is locked with a password. Save a copy that has none.")


def _column_letters(column: int) -> str:
    return (_column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass
class Layout:
    """One sheet. Rows and columns count from 0."""

    name: str
    height: int = 0
    width: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[tuple[range, int]] = field(default_factory=list)
    """The rows of each merged cell, and its first column."""
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    """The cells that calamine would take for empty, though their formulas have no value."""
    comments: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


class Survey:
    def __init__(self) -> None:
        self.layouts: dict[str, Layout] = {}
        self._cells = 0
        self._letters = 0

    def add_sheet(self, name: str) -> Layout:
        if name in self.layouts:
            raise ValueError("Two sheets have one name.")
        if len(self.layouts) == MOST_SHEETS:
            raise too_large(f"has over {MOST_SHEETS} sheets")
        self.layouts[name] = Layout(name)
        return self.layouts[name]

    def count_cell(self, layout: Layout, row: int, column: int, letters: int = 0) -> None:
        """Note a filled cell, and refuse it if it takes the workbook past a limit."""
        self._letters += letters
        if self._letters > MOST_LETTERS:
            raise too_much_text()
        self._cells -= layout.height * layout.width
        layout.height = max(layout.height, row + 1)
        layout.width = max(layout.width, column + 1)
        self._cells += layout.height * layout.width
        if self._cells > MOST_CELLS:
            reach = f"the sheet {quoted(layout.name)} is filled as far as {_column_letters(column)}{row + 1}"
            raise too_large(f"spans over {MOST_CELLS:,} cells, since {reach}")
