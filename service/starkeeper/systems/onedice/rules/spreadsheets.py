"""The CSV handling that rosters and map files share: headers, rows, and text that must not run as a formula."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
# A spreadsheet's errors, such as #N/A, are not comments.
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?A]$)|```")
_ERROR = re.compile(r"#(?:N/A|DIV/0!|[A-Z]{3,12}[!?])|Err:5[0-9]{2}")
_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"(?:\d{{1,2}}([-/.])\d{{1,2}}\1\d{{2}}(?:\d{{2}})?|\d{{4}}([-/.])\d{{1,2}}\2\d{{1,2}})(?:[ T][\d:]+(?: ?[AP]M)?)?"
    rf"|\d{{1,2}}(?:[-/]|\. ?){_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/]\d{{1,4}}"
    r"|(?i:(?:\d{1,2} )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?: \d{1,2},?)?(?: \d{4})?(?<=\d))"
)
_MOST_BROKEN_ROWS = 20
_HEADER_WITHIN = 50
_LONGEST_HEADER = 20_000
_YES = ("yes", "y", "true", "1", "1.0", "1,0", "x", "✓", "✔", "☑")
_NO = ("no", "n", "false", "0", "0.0", "0,0", "-", "☐")
_TRUTHS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_SHOWN = ("known", "public", "shown", "visible")


class Header(NamedTuple):
    """A header row. `place` is the index of its line."""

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
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """Take off the apostrophe that `guarded` adds."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def truth(heading: str, cell: str) -> bool:
    """Read a cell that must say yes or no."""
    if cell.lower() not in _TRUTHS:
        raise invalid("INVALID_FIELD", f"{heading} must be yes or no, not {quoted(cell)}.")
    return _TRUTHS[cell.lower()]


def is_hidden(heading: str, cell: str) -> bool:
    """Read a cell of a Hidden column."""
    if name_key(cell) in _SHOWN:
        return False
    if cell.lower() in _TRUTHS:
        return _TRUTHS[cell.lower()]
    if name_key(cell) in map(name_key, marks.HIDDEN_WORDS):
        return True
    advice = "If the column holds remarks for the Gamekeeper, call it GM Notes."
    raise marks.unclear(f"{heading} must be yes or no, not {quoted(cell)}. {advice}")


def split_heading(heading: str) -> tuple[str, bool]:
    """Return a heading without its secrecy mark, and whether it had one, as `Notes (GM only)` does."""
    marked = marks.read_mark(heading, prose=True)
    return (marked.rest, marked.withholds) if marked.mark and marked.rest else (heading, False)


def hidden_column(heading: str) -> str:
    """Return the message for a hidden column whose contents players would see after the import."""
    return f"The column {quoted(heading)} is hidden, but players would see what it holds. Unhide it, or remove it."


def split_row(row: list[str], width: int) -> tuple[list[str], bool]:
    """Return a row without any secrecy mark that follows its last column, and whether it had one."""
    beyond = "".join(row[width:])
    return (row[:width], True) if marks.is_mark(beyond) else (row, False)


def banner_in(row: Sequence[str]) -> str:
    """Return the text of a row such as `GM ONLY`, which hides the rows below it. For any other row, return nothing."""
    filled = [cell.strip() for cell in row if cell.strip()]
    return filled[0] if len(set(filled)) == 1 and marks.is_banner(filled[0]) else ""


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def refuse_error(heading: str, cell: str) -> None:
    if is_error(cell):
        advice = "Mend its formula, and save the file from a spreadsheet program."
        raise invalid("INVALID_FIELD", f"{heading} is {cell}, which is a formula with no result. {advice}")


def refuse_date(heading: str, cell: str) -> None:
    if _DATE.fullmatch(cell):
        cause = "A spreadsheet makes a date of something like 4/6."
        advice = "Format the column as Text, and type it again."
        raise invalid("INVALID_FIELD", f"{heading} is the date {quoted(cell)}. {cause} {advice}")


def is_comment(row: Sequence[str]) -> bool:
    return bool(row and _COMMENT.match(row[0]))


def rows(lines: Sequence[str], delimiter: str, start: int) -> Iterator[tuple[int, list[str] | str]]:
    """Yield each row's line number with its cells, or with a message if the row is not valid CSV.

    After a broken row, reading starts again on the next line, so that an open quotation mark loses only one row.
    """
    broken = 0
    while broken < _MOST_BROKEN_ROWS:
        rest = (lines[place] for place in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        read = 0
        try:
            for row in reader:
                yield start + read + 1, row
                read = reader.line_num
            return
        except csv.Error as error:
            start += read + 1
            line = lines[start - 1]
            # A line such as `"Grey" , 3` is not strict CSV, but its quotes close, so it is safe to read alone.
            if reader.line_num == read + 1 and line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
                yield start, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            else:
                broken += 1
                yield start, f"The row was not read: {error}. Look for a quotation mark left open."
    for number, line in enumerate(lines[start:], start + 1):
        if line.strip():
            yield number, "The row was not read, since too many broken rows come before it. Mend those."
