"""Writes a chart as a spreadsheet, with a row for each system and special location."""

import csv
import io

from starkeeper.core.messages import enum_words
from starkeeper.engine.files.marks import has_mark
from starkeeper.gen.onedice.v1.sector_pb import SpecialLocation, StarSector
from starkeeper.systems.onedice.rules import spreadsheets
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, things_in
from starkeeper.systems.onedice.rules.sectors.file_marks import knowledge_words, with_mark, write_title
from starkeeper.systems.onedice.rules.sectors.tables import CODES

COLUMNS = [
    *("Cluster", "Cell", "Name", "Special location", "Stars", "Main world", *map(str.title, CODES), "Remarks"),
    *("Orbits", "Main orbit", "Players know", "Notes", "Id", "External id"),
    *("Cluster name", "Cluster notes", "Sector name", "Sector notes", "Grid"),
]


def write_csv(sector: StarSector) -> str:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    sector_notes = {"Sector notes": sector.notes}
    for cluster in sector.clusters:
        whole = {"Cluster name": write_title(cluster), "Sector name": write_title(sector)}
        whole["Grid"] = sector.grid.name.lower()
        whole["Cluster"] = str(cluster.number or "")
        notes = {"Cluster notes": cluster.notes, **sector_notes}
        for row in [*map(row_of, things_in(cluster))] or [{}]:
            cells = {**row, **whole, **notes}
            writer.writerow({column: spreadsheets.guarded(text) for column, text in cells.items()})
            notes = {}
            sector_notes = {}
    return file.getvalue()


def row_of(thing: Thing) -> dict[str, str]:
    row = {"Cell": sir.write_cell(thing.cell), "Name": _public(thing.name, thing), "Notes": thing.notes, "Id": thing.id}
    row |= {"External id": thing.external_id, "Players know": knowledge_words(thing)}
    if isinstance(thing, SpecialLocation):
        return row | {"Special location": sir.kind_words(thing)}
    codes = zip(CODES, sir.known_codes(thing), strict=True)
    row |= {field.title(): sir.SYMBOLS[field][code] for field, code in codes if code is not None}
    row |= {"Stars": sir.write_stars(thing), "Main world": enum_words(thing.main_world) if thing.main_world else ""}
    row |= {"Orbits": " / ".join(map(enum_words, thing.orbits)), "Main orbit": str(thing.main_orbit or "")}
    return row | {"Remarks": _public(sir.write_remarks(thing), thing)}


def _public(text: str, thing: Thing) -> str:
    """Add a real mark to text that only looks like one, so that it is read back correctly."""
    return with_mark(text, thing) if has_mark(text) else text
