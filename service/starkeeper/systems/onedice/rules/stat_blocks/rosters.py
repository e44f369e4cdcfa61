"""Reads a party from CSV or a workbook's sheets, as a spreadsheet saves it or a person types it."""

import io
import re
import unicodedata

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks
from starkeeper.engine.files.workbooks.text import Section, sections_of
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.rules import spreadsheets
from starkeeper.systems.onedice.rules.amounts import unreadable
from starkeeper.systems.onedice.rules.stat_blocks.entries import MOST_ENTRIES, MOST_LINES, Reading, require_room
from starkeeper.systems.onedice.rules.stat_blocks.roster_columns import Columns, is_header
from starkeeper.systems.onedice.rules.stat_blocks.roster_rows import RowReader

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f]")
_TOTALS = re.compile("(?:sub|grand|party|crew)?totals?|sum|average")


def _lines(text: str) -> list[str]:
    text = text.replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
    return list(io.StringIO(unicodedata.normalize("NFC", text), newline=None))


def is_roster(text: str) -> bool:
    return any(spreadsheets.find_header(section.lines, is_header) for section in sections_of(_lines(text)))


def _is_totals(row: list[str]) -> bool:
    worded = [cell for cell in row if any(map(str.isalpha, cell)) and not spreadsheets.is_error(cell)]
    return len(worded) == 1 and bool(_TOTALS.fullmatch(name_key(worded[0])))


class _Sheet:
    def __init__(self, section: Section, header: spreadsheets.Header, reading: Reading) -> None:
        self.section = section
        self.header = header
        self.reading = reading
        self.is_covered = False
        """Whether the sheet's name, or a row such as `GM ONLY`, hides all the rows that follow."""

    def read(self, npc: bool, options: Options | None, *, has_nuls: bool) -> None:
        place, delimiter, headings = self.header
        reading = self.reading
        start = self.section.start
        self._read_titles()
        try:
            columns = Columns(headings, options)
        except CallError as error:
            reading.refuse(start + place + 1, "Nothing was read.", error)
            return
        reading.warn(start + place + 1, *columns.warnings)
        reader = RowReader(columns, delimiter, npc, options, reading)
        for number, found in spreadsheets.rows(self.section.lines, delimiter, place + 1):
            if isinstance(found, str):
                reading.fail(start + number, found)
                continue
            row, is_hidden = spreadsheets.split_row([cell.strip() for cell in found], len(headings))
            if not self._is_character(row, start + number):
                continue
            try:
                # Read as UTF-8, UTF-16 has a NUL beside each Latin letter, and control characters for most others.
                if has_nuls and _CONTROL.search("".join(found)):
                    raise unreadable("Its letters are garbled, as when UTF-16 is read as UTF-8. Save it as UTF-8.")
                reader.read_row(row, start + number, is_hidden=is_hidden or self.is_covered)
            except CallError as error:
                reading.refuse(start + number, f"The row {quoted(next(filter(None, row)))} was not read.", error)
            require_room(len(reading.characters), MOST_ENTRIES, "rows")
        if not reading.characters and not reading.problems:
            reading.warn(start + place + 1, "There are no rows below the header.")

    def _cover(self, line: int, banner: str) -> None:
        self.is_covered = True
        self.reading.warn(line, marks.banner_warning(banner))

    def _read_titles(self) -> None:
        delimiter = self.header.delimiter
        if marks.is_banner(self.section.title):
            self._cover(self.section.start, self.section.title)
        for number, line in enumerate(self.section.lines[: self.header.place], self.section.start + 1):
            title = line.strip(f' "\n{delimiter}')
            if marks.is_banner(title):
                self._cover(number, title)
            elif any(map(str.isalnum, line)) and not re.match(r'"?sep=|```', line):
                # A title is harmless, but a row with three numbers may be a character who would be lost.
                figures = sum(cell.strip(' "\n').isdecimal() for cell in line.split(delimiter))
                report = self.reading.fail if figures >= 3 else self.reading.warn
                report(number, f"{quoted(title)} comes before the header, and was not read.")

    def _is_character(self, row: list[str], line: int) -> bool:
        if row == [cell.strip() for cell in self.header.headings] or not any(map(str.isalnum, "".join(row))):
            return False
        if banner := spreadsheets.banner_in(row):
            self._cover(line, banner)
            return False
        if _is_totals(row):
            self.reading.warn(line, "This row of totals is passed over.")
            return False
        return not spreadsheets.is_comment(row) or any(cell.isdecimal() for cell in row)


def read_roster(text: str, npc: bool, options: Options | None) -> Reading:
    lines = _lines(text)
    reading = Reading()
    require_room(len(lines), MOST_LINES, "lines")
    sheets = [(section, spreadsheets.find_header(section.lines, is_header)) for section in sections_of(lines)]
    if not any(header for _, header in sheets):
        first = next((number for number, line in enumerate(lines, 1) if line.strip()), 1)
        reading.fail(first, "Nothing was read. A roster needs a header such as Name,Strong,Clever,Quick,Skills.")
        return reading
    for section, header in sheets:
        if header:
            _Sheet(section, header, reading).read(npc, options, has_nuls="\0" in text)
        else:
            missing = "has no header with Strong, Clever and Quick"
            reading.warn(section.start or 1, f"The sheet {quoted(section.title)} {missing}, and is passed over.")
    return reading
