"""What rosters and sector files share as CSV: their header, their rows, and text that must not run as a formula."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from starkeeper.core.errors import invalid
from starkeeper.core.wording import quoted

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
# A spreadsheet's errors, such as #N/A, are not comments.
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?A]$)|```")
_MOST_BROKEN_ROWS = 20
_HEADER_WITHIN = 50
_LONGEST_HEADER = 20_000
_TRUTHS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0", "-"), False)


class Header(NamedTuple):
    place: int
    delimiter: str
    headings: list[str]


def find_header(lines: Sequence[str], is_header: Callable[[list[str]], bool]) -> Header | None:
    """Return the first row that `is_header` accepts, with any of the usual delimiters. Titles may come before it."""
    for place, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            row = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), [])
            if is_header(row):
                return Header(place, delimiter, row)
    return None


def guarded(text: str) -> str:
    """A spreadsheet would run some cells as formulas, unless an apostrophe comes first."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def truth(heading: str, cell: str) -> bool:
    if cell.lower() not in _TRUTHS:
        raise invalid("INVALID_FIELD", f"{heading} must be yes or no, not {quoted(cell)}.")
    return _TRUTHS[cell.lower()]


def is_comment(row: Sequence[str]) -> bool:
    return bool(row and _COMMENT.match(row[0]))


def rows(lines: Sequence[str], delimiter: str, start: int) -> Iterator[tuple[int, list[str] | str]]:
    """Yield each row's line number, with its cells or else its fault. A broken one costs only its first line."""
    broken = 0
    while broken < _MOST_BROKEN_ROWS:
        rest = (lines[place] for place in range(start, len(lines)))
        reader, read = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True), 0
        try:
            for row in reader:
                yield start + read + 1, row
                read = reader.line_num
            return
        except csv.Error as error:
            start += read + 1
            line = lines[start - 1]
            # Quotes that close on their own line can swallow no other row: `"Grey" , 3`.
            if reader.line_num == read + 1 and line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
                yield start, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            else:
                broken += 1
                yield start, f"The row was not read: {error}. Look for a quotation mark left open."
    for number, line in enumerate(lines[start:], start + 1):
        if line.strip():
            yield number, "The row was not read, since too many broken rows come before it. Mend those."
