"""A workbook as text: each sheet is CSV under a line that names it, and whatever it hides is marked `[hidden]`."""

import csv
import io
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from starkeeper.core.errors import CallError, invalid
from starkeeper.engine.files import marks
from starkeeper.engine.files.formats import binary_format, other_format
from starkeeper.engine.files.workbooks import layouts
from starkeeper.engine.files.workbooks.outcome import MOST_MEGABYTES, MOST_SECONDS, Outcome, Sheet
from starkeeper.gen.v1.documents_pb import Problem

MOST_BYTES = 8_000_000
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SHEET_LINE = re.compile(r"=== Sheet: (.*) ===\s*")
_LINE_END = re.compile(r"\r\n?")
_LONGEST_WAIT = 4 * MOST_SECONDS


class Source(NamedTuple):
    """The text that an importer reads, and where it came from."""

    text: str
    places: Sequence[tuple[str, int]] = ()
    """For a workbook, the sheet and row of each line."""

    def locate(self, problems: Iterable[Problem]) -> None:
        """Give each problem of a workbook its sheet and row, in place of its line."""
        for problem in problems if self.places else ():
            problem.sheet, problem.line = self.places[min(problem.line, len(self.places)) - 1]


class Section(NamedTuple):
    """The lines of one sheet, or all of a text that has none."""

    title: str
    start: int
    """How many lines come before the first. The title is on the last of them."""
    lines: list[str]


def is_workbook(data: bytes) -> bool:
    """Whether a file is packed like a workbook. Some other files are too, and `read_workbook` says what they are."""
    return data.startswith(_SIGNATURES)


def read_workbook(data: bytes) -> Source:
    if not is_workbook(data):
        raise binary_format(data) or other_format("not a workbook", "Give an .xlsx, .xls or .ods file, or else text.")
    if len(data) > MOST_BYTES:
        raise layouts.too_large(f"is over {MOST_BYTES // 10**6} MB")
    return source_of(_read_in_own_process(data))


def _read_in_own_process(data: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", "-m", f"{__package__}.sheets"]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_LONGEST_WAIT, check=True)
    except subprocess.SubprocessError:
        raise _damaged() from None
    outcome = msgspec.json.decode(done.stdout, type=Outcome)
    if outcome.refusal:
        raise invalid(*outcome.refusal)
    return outcome.sheets


def _damaged() -> CallError:
    limits = f"{MOST_MEGABYTES} MB or {MOST_SECONDS} seconds"
    message = f"The workbook is damaged or cut short, or takes over {limits} to read. Open it, and save a new copy."
    return invalid("BAD_WORKBOOK", message)


def source_of(workbook: Iterable[Sheet]) -> Source:
    lines: list[str] = []
    places: list[tuple[str, int]] = []
    for sheet in workbook:
        filled = {column for row in sheet.rows for column, cell in enumerate(row) if cell.strip()}
        if not filled:
            continue
        is_hidden = sheet.is_hidden or filled <= sheet.hidden_columns
        lines.append(f"=== Sheet: {' '.join(sheet.name.split())}{marks.HIDDEN if is_hidden else ''} ===")
        places.append((sheet.name, 1))
        for number, text in enumerate(_written_rows(sheet, filled, marks_columns=not is_hidden), 1):
            for line in _LINE_END.sub("\n", text).split("\n"):
                lines.append(f" {line}" if _SHEET_LINE.fullmatch(line) else line)
                places.append((sheet.name, number))
    if not lines:
        raise invalid("BAD_WORKBOOK", "The workbook is empty.")
    return Source("\n".join(lines).rstrip("\n") + "\n", places)


def _written_rows(sheet: Sheet, filled: set[int], *, marks_columns: bool) -> Iterator[str]:
    """Yield each row as CSV, or as plain text if there is one column.

    A hidden column is marked on its heading, and a hidden row after its last cell.
    """
    unmarked = filled & sheet.hidden_columns if marks_columns else set()
    first, last = min(filled), max(filled)
    for number, row in enumerate(sheet.rows):
        used = {column for column, cell in enumerate(row) if cell.strip()}
        # A title may lie in a hidden column too, but has no cell beside it.
        headings = unmarked & used if len(used) > 1 else set()
        unmarked -= headings
        cells = [row[column] + (marks.HIDDEN if column in headings else "") for column in range(first, last + 1)]
        is_hidden = number in sheet.hidden_rows or any(map(marks.is_mark, sheet.comments.get(number, ())))
        if not used:
            yield ""
        elif first == last:
            line, end, rest = cells[0].strip().partition("\n")
            yield f"{line}{marks.HIDDEN if is_hidden else ''}{end}{rest}"
        else:
            file = io.StringIO()
            csv.writer(file).writerow([*cells, marks.HIDDEN.strip()] if is_hidden else cells)
            yield file.getvalue().removesuffix("\r\n")


def sections_of(lines: Sequence[str]) -> list[Section]:
    sections = [Section("", 0, [])]
    for number, line in enumerate(lines, 1):
        if sheet := _SHEET_LINE.fullmatch(line):
            sections.append(Section(sheet[1], number, []))
        else:
            sections[-1].lines.append(line)
    if len(sections) > layouts.MOST_SHEETS + 1:
        raise layouts.too_large(f"has over {layouts.MOST_SHEETS} sheets")
    return sections[1:] if len(sections) > 1 and not "".join(sections[0].lines).strip() else sections
