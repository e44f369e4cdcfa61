"""Reads a workbook's cells. This runs as a process of its own, since calamine ends its process on some damaged files.

It takes the file on standard input, and writes an `Outcome` as JSON.
"""

import datetime
import io
import sys
from zipfile import ZipFile

import msgspec
import olefile
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from starkeeper.core.errors import CallError
from starkeeper.engine.files.formats import other_format
from starkeeper.engine.files.workbooks import layouts, ods, xls, xlsx
from starkeeper.engine.files.workbooks.layouts import Layout, Survey
from starkeeper.engine.files.workbooks.outcome import MOST_MEGABYTES, MOST_SECONDS, Outcome, Sheet

_OTHER_PARTS = {
    "xl/workbook.bin": ("a binary Excel workbook", "Save it as .xlsx."),
    "Index/Document.iwa": ("a file of Apple's Numbers or Pages", "Export it to Excel, or as plain text."),
    "word/document.xml": ("a Word document", "Copy its text, and paste or save that."),
    "ppt/presentation.xml": ("a PowerPoint presentation", "Copy its text, and paste or save that."),
    "content.xml": ("an OpenDocument file, but not a spreadsheet", "Copy its text, and paste or save that."),
}


def read_sheets(data: bytes) -> list[Sheet]:
    """Raise a `CallError` for a cause that can be named. Any other exception means that the file is damaged."""
    survey = _survey_archive(data) if data.startswith(b"PK") else _survey_compound_file(data)
    sheets = []
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            layout = survey.layouts[about.name]
            cells = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = _rows(cells.to_python(skip_empty_area=False, preserve_errors=True), layout)  # type: ignore[arg-type]
            hidden_rows = _among(layout.hidden_rows, layout.height)
            hidden_columns = _among(layout.hidden_columns, layout.width)
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(Sheet(about.name, is_hidden, rows, hidden_rows, hidden_columns, dict(layout.comments)))
    if sum(len(cell) for sheet in sheets for row in sheet.rows for cell in row) > layouts.MOST_LETTERS:
        raise layouts.too_much_text()
    return sheets


def _survey_archive(data: bytes) -> Survey:
    with ZipFile(io.BytesIO(data)) as archive:
        parts = archive.namelist()
        if sum(part.file_size for part in archive.infolist()) > layouts.MOST_UNPACKED_MEGABYTES * 10**6:
            raise layouts.too_large(f"unpacks to over {layouts.MOST_UNPACKED_MEGABYTES} MB")
        if xlsx.WORKBOOK in parts:
            return xlsx.survey_xlsx(archive)
        if "mimetype" in parts and archive.read("mimetype").startswith(ods.MEDIA_TYPE):
            return ods.survey_ods(archive)
    known = (what for part, what in _OTHER_PARTS.items() if part in parts)
    raise other_format(*next(known, ("a ZIP archive", "Unpack it, and open the file that is inside.")))


def _survey_compound_file(data: bytes) -> Survey:
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        if file.exists("EncryptedPackage"):
            raise layouts.locked()
        if file.exists("WordDocument"):
            raise other_format(*_OTHER_PARTS["word/document.xml"])
        if file.exists("Book") and not file.exists("Workbook"):
            raise other_format("a workbook of Excel 95 or before", "Save it as .xlsx.")
        return xls.survey_xls(file.openstream("Workbook").read())


def _rows(values: list[list[object]], layout: Layout) -> list[list[str]]:
    """Return the cells as text. A cell merged downwards is repeated in each row, but one merged sideways is not."""
    rows = [[""] * layout.width for _ in range(layout.height)]
    for row, cells in enumerate(values):
        for column, value in enumerate(cells):
            if text := _text(value):
                rows[row][column] = text
    for (row, column), error in layout.errors.items():
        rows[row][column] = error
    for merged, column in layout.merges:
        for cells_below in rows[merged.start + 1 : merged.stop] if column < layout.width else ():
            cells_below[column] = rows[merged.start][column]
    return rows


def _text(value: object) -> str:
    match value:
        case CellError():
            return value.value
        case bool():
            return "yes" if value else "no"
        case float():
            # A spreadsheet shows 15 digits, which hides what its arithmetic leaves over.
            return f"{value:.15G}"
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case _:
            return str(value)


def _among(spans: list[range], count: int) -> set[int]:
    return {place for span in spans for place in range(max(span.start, 0), min(span.stop, count))}


def _limit_this_process() -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_DATA, MOST_MEGABYTES * 10**6),
            (resource.RLIMIT_CPU, MOST_SECONDS),
            (resource.RLIMIT_CORE, 0),
        ):
            _, allowed = resource.getrlimit(kind)
            resource.setrlimit(kind, (most if allowed == resource.RLIM_INFINITY else min(most, allowed), allowed))


def _main() -> None:
    _limit_this_process()
    try:
        outcome = Outcome(read_sheets(sys.stdin.buffer.read()))
    except CallError as error:
        outcome = Outcome(refusal=(error.reason, error.message))
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    _main()
