"""Surveys an OpenDocument spreadsheet, in which a row, a column or a cell may stand for many."""

from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from starkeeper.engine.files.workbooks.layouts import UNCALCULATED, Layout, Survey, locked

MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def survey_ods(archive: ZipFile) -> Survey:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise locked()
    survey = Survey()
    layout = Layout("")
    rows = columns = range(0)
    with archive.open("content.xml") as file:
        for event, element in iterparse(file, ("start", "end")):
            name = element.tag.removeprefix(_TABLE)
            # A link to another file keeps a copy of its cells in a table with no name.
            if (event, name) == ("start", "table"):
                layout = survey.add_sheet(element.get(f"{_TABLE}name") or f"/{len(survey.layouts)}")
                rows = columns = range(0)
            elif (event, name) == ("end", "table-column"):
                columns = _following(columns, element, "columns")
                if _is_hidden(element):
                    layout.hidden_columns.append(columns)
            elif (event, name) == ("end", "table-row"):
                rows = _following(rows, element, "rows")
                if _is_hidden(element):
                    layout.hidden_rows.append(rows)
                _survey_row(element, rows, survey, layout)
                element.clear()
    return survey


def _following(before: range, element: Element, what: str) -> range:
    count = max(int(element.get(f"{_TABLE}number-{what}-repeated", 1)), 1)
    return range(before.stop, before.stop + count)


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _survey_row(cells: Element, rows: range, survey: Survey, layout: Layout) -> None:
    columns = range(0)
    for cell in cells:
        columns = _following(columns, cell, "columns")
        for line in cell.iterfind(f"{_OFFICE}annotation/{_TEXT}p"):
            layout.comments[rows.start].append("".join(line.itertext()))
        if (height := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            layout.merges.append((range(rows.start, rows.start + height), columns.start))
        text = "".join(part for line in cell.iterfind(f"{_TEXT}p") for part in line.itertext())
        has_value = f"{_OFFICE}value-type" in cell.attrib
        has_formula = f"{_TABLE}formula" in cell.attrib
        if not (text or has_value or has_formula):
            continue
        spaces = sum(int(space.get(f"{_TEXT}c", 1)) for space in cell.iter(f"{_TEXT}s"))
        letters = len(text) + spaces + len(cell.get(f"{_TABLE}formula", ""))
        survey.count_cell(layout, rows[-1], columns[-1], letters * len(rows) * len(columns))
        # A formula whose result is no text at all has no value, but does have an empty line.
        if cell.get(f"{_CALC}value-type") == "error" or (has_formula and not has_value and not len(cell)):
            layout.errors |= {(row, column): text or UNCALCULATED for row in rows for column in columns}
