"""Surveys an Excel workbook (ECMA-376)."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from starkeeper.engine.files.workbooks.layouts import UNCALCULATED, Layout, Survey

WORKBOOK = "xl/workbook.xml"
_CELL = re.compile(r"\$?([A-Z]{1,7})\$?([0-9]{1,10})")


def survey_xlsx(archive: ZipFile) -> Survey:
    survey = Survey()
    parts = _related_parts(archive, WORKBOOK)
    lengths = [
        len("".join(string.itertext()))
        for kind, path in parts.values()
        if kind == "sharedStrings"
        for _, string in _elements(archive, path, "si")
    ]
    for _, sheet in _elements(archive, WORKBOOK, "sheet"):
        layout = survey.add_sheet(sheet.attrib["name"])
        _, path = parts[next(value for name, value in sheet.items() if name.endswith("}id"))]
        _survey_sheet(archive, path, survey, layout, lengths)
        for kind, comments in _related_parts(archive, path).values():
            for _, comment in _elements(archive, comments, "comment") if kind == "comments" else ():
                row, _ = _place(comment.attrib["ref"])
                layout.comments[row] += "".join(comment.itertext()).splitlines()
    return survey


def _elements(archive: ZipFile, path: str, *names: str) -> Iterator[tuple[str, Element]]:
    """Yield the elements with these names, whatever their namespace. Each is emptied once it has been used."""
    with archive.open(path) as file:
        for _, element in iterparse(file):
            if (name := element.tag.rpartition("}")[2]) in names:
                yield name, element
                element.clear()


def _related_parts(archive: ZipFile, path: str) -> dict[str, tuple[str, str]]:
    """Return the kind and path of each part that this one refers to, by its id."""
    folder, name = posixpath.split(path)
    listing = f"{folder}/_rels/{name}.rels"
    parts = {}
    for _, relation in _elements(archive, listing, "Relationship") if listing in archive.namelist() else ():
        target = posixpath.normpath(posixpath.join(folder, relation.attrib["Target"])).lstrip("/")
        parts[relation.attrib["Id"]] = relation.attrib["Type"].rpartition("/")[2], target
    return parts


def _place(reference: str) -> tuple[int, int]:
    if not (cell := _CELL.fullmatch(reference.upper())):
        raise ValueError("A cell has no address.")
    column = 0
    for letter in cell[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(cell[2]) - 1, column - 1


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


def _survey_sheet(archive: ZipFile, path: str, survey: Survey, layout: Layout, lengths: list[int]) -> None:
    row = -1
    for name, element in _elements(archive, path, "col", "row", "mergeCell"):
        if name == "row":
            row = int(element.get("r", row + 2)) - 1
            if _is_hidden(element):
                layout.hidden_rows.append(range(row, row + 1))
            _survey_row(element, row, survey, layout, lengths)
        elif name == "mergeCell":
            first, _, last = element.attrib["ref"].partition(":")
            top, column = _place(first)
            bottom, _ = _place(last or first)
            layout.merges.append((range(top, bottom + 1), column))
        elif _is_hidden(element):
            layout.hidden_columns.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))


def _survey_row(cells: Element, row: int, survey: Survey, layout: Layout, lengths: list[int]) -> None:
    column = -1
    for cell in cells:
        row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
        if not len(cell):
            continue
        value, kind = cell.findtext("{*}v"), cell.get("t")
        survey.count_cell(layout, row, column, lengths[int(value)] if value and kind == "s" else 0)
        if not value and kind != "str" and cell.find("{*}f") is not None:
            layout.errors[row, column] = UNCALCULATED
