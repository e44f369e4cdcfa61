"""Saves the same sheets as `.xlsx`, `.xls` and `.ods`, each with a library other than the one that reads them."""

import base64
import datetime
import io
import zipfile
from dataclasses import dataclass, field

import openpyxl
import xlwt
from odf import office, opendocument, style, table, text


@dataclass
class Sheet:
    """Rows and columns count from 0."""

    name: str
    rows: list
    is_hidden: bool = False
    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    merges: dict = field(default_factory=dict)
    """The height of each merged cell, by its row and column."""
    comments: dict = field(default_factory=dict)
    """By row. An `.xls` is saved without them."""

    def cells(self):
        for row, values in enumerate(self.rows):
            yield from ((row, column, value) for column, value in enumerate(values) if value is not None)


def _saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def xlsx(*sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for sheet in sheets:
        page = workbook.create_sheet(sheet.name)
        page.sheet_state = "hidden" if sheet.is_hidden else "visible"
        for row, column, value in sheet.cells():
            page.cell(row + 1, column + 1, value)
        for row in sheet.hidden_rows:
            page.row_dimensions[row + 1].hidden = True
        for column in sheet.hidden_columns:
            page.column_dimensions[openpyxl.utils.get_column_letter(column + 1)].hidden = True
        for (row, column), height in sheet.merges.items():
            page.merge_cells(None, row + 1, column + 1, row + height, column + 1)
        for row, comment in sheet.comments.items():
            page.cell(row + 1, 1).comment = openpyxl.comments.Comment(comment, "")
    return _saved(workbook)


def xls(*sheets):
    workbook = xlwt.Workbook()
    as_date = xlwt.easyxf(num_format_str="D-MMM")
    for sheet in sheets:
        page = workbook.add_sheet(sheet.name)
        page.visibility = int(sheet.is_hidden)
        for row, column, value in sheet.cells():
            page.write(row, column, value, *([as_date] if isinstance(value, datetime.date) else []))
        for row in sheet.hidden_rows:
            page.row(row).hidden = True
        for column in sheet.hidden_columns:
            page.col(column).hidden = True
        for (row, column), height in sheet.merges.items():
            page.merge(row, row + height - 1, column, column)
    return _saved(workbook)


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, bool):
        cell = table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    elif isinstance(value, datetime.date):
        cell = table.TableCell(valuetype="date", datevalue=value.isoformat())
    elif isinstance(value, str):
        cell = table.TableCell(valuetype="string")
    else:
        cell = table.TableCell(valuetype="float", value=value)
    for line in str(value).split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def ods(*sheets):
    """Like LibreOffice, it ends each sheet with one empty row that stands for a million."""
    workbook = opendocument.OpenDocumentSpreadsheet()
    unseen = style.Style(name="unseen", family="table")
    unseen.addElement(style.TableProperties(display="false"))
    workbook.automaticstyles.addElement(unseen)
    for sheet in sheets:
        page = table.Table(name=sheet.name, **({"stylename": unseen} if sheet.is_hidden else {}))
        for column in range(max(sheet.hidden_columns, default=0) + 1):
            page.addElement(table.TableColumn(visibility="collapse" if column in sheet.hidden_columns else "visible"))
        for row, values in enumerate(sheet.rows):
            line = table.TableRow(visibility="collapse" if row in sheet.hidden_rows else "visible")
            for column, cell in enumerate(map(_ods_cell, values or [None])):
                if (row, column) in sheet.merges:
                    cell.setAttribute("numberrowsspanned", sheet.merges[row, column])
                if row in sheet.comments and not column:
                    comment = office.Annotation()
                    comment.addElement(text.P(text=sheet.comments[row]))
                    cell.insertBefore(comment, cell.firstChild)
                line.addElement(cell)
            page.addElement(line)
        rest = table.TableRow(numberrowsrepeated=1_000_000)
        rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
        page.addElement(rest)
        workbook.spreadsheet.addElement(page)
    return _saved(workbook)


FORMATS = [xlsx, xls, ods]


def parts_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def with_part(archive, name, old, new):
    """Return a workbook with one piece of its XML changed."""
    parts = parts_of(archive)
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new, 1)})


def encoded(data):
    return base64.b64encode(data).decode()
