"""Surveys a workbook of Excel 97 to 2003, whose stream is a list of records ([MS-XLS])."""

import struct
from collections.abc import Iterator

from starkeeper.engine.files.workbooks.layouts import Layout, Survey, locked

_END = 0x000A
_PASSWORD = 0x002F
_COLUMNS = 0x007D
_SHEET = 0x0085
_MERGES = 0x00E5
_NUMBERS = 0x00BD
_ROW = 0x0208
_START = 0x0809
_CELLS = (0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E)
_ROW_IS_HIDDEN = 0x20
_COLUMNS_ARE_HIDDEN = 0x01


def survey_xls(stream: bytes) -> Survey:
    survey = Survey()
    for kind, record in _records(stream, 0):
        if kind == _PASSWORD:
            raise locked()
        if kind == _SHEET:
            start, _, _, is_wide = struct.unpack_from("<IHBB", record)
            layout = survey.add_sheet(record[8:].decode("utf-16-le" if is_wide & 1 else "latin-1"))
            _survey_sheet(stream, start, survey, layout)
    return survey


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Yield the kind and content of each record of the part that starts at `at`. Nested charts are passed over."""
    depth = 0
    while True:
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _START:
            depth += 1
        elif kind == _END:
            depth -= 1
        if depth <= 0:
            return
        if depth == 1:
            yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _survey_sheet(stream: bytes, start: int, survey: Survey, layout: Layout) -> None:
    for kind, record in _records(stream, start):
        if kind in _CELLS:
            row, column = struct.unpack_from("<HH", record)
            survey.count_cell(layout, row, column)
        elif kind == _NUMBERS:
            row, last_column = struct.unpack("<HH", record[:2] + record[-2:])
            survey.count_cell(layout, row, last_column)
        elif kind == _ROW:
            row, flags = struct.unpack_from("<H10xH", record)
            if flags & _ROW_IS_HIDDEN:
                layout.hidden_rows.append(range(row, row + 1))
        elif kind == _COLUMNS:
            first, last, flags = struct.unpack_from("<HH4xH", record)
            if flags & _COLUMNS_ARE_HIDDEN:
                layout.hidden_columns.append(range(first, last + 1))
        elif kind == _MERGES:
            for top, bottom, column, _ in struct.iter_unpack("<4H", record[2:]):
                layout.merges.append((range(top, bottom + 1), column))
