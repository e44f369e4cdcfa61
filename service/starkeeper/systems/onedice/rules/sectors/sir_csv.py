"""A chart as a spreadsheet, with a row for each system and special location."""

import csv
import io
import re
import unicodedata

from starkeeper.core.errors import CallError
from starkeeper.core.messages import enum_words
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.onedice.v1.sector_pb import (
    ChartKnowledge,
    MainWorldKind,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.systems.onedice.rules import spreadsheets
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, ready_system, things_in
from starkeeper.systems.onedice.rules.sectors.editions import KNOWLEDGE_WORDS, knowledge_of, set_knowledge
from starkeeper.systems.onedice.rules.sectors.reading import Reading, add_note, read_knowledge, read_title, write_title
from starkeeper.systems.onedice.rules.sectors.tables import CODES, MAIN_WORLDS, ORBIT_CONTENTS
from starkeeper.systems.onedice.rules.slips import lookalike, meant

Row = dict[str, str]

_COLUMNS = [
    *("Cluster", "Cell", "Name", "Special location", "Stars", "Main world", *map(str.title, CODES), "Remarks"),
    *("Orbits", "Main orbit", "Players know", "Notes", "Id", "External id"),
    *("Cluster name", "Cluster notes", "Sector name", "Sector notes", "Grid"),
]
_ALIASES = {"Location": "Cell", "Square": "Cell", "Hex": "Cell", "System": "Name", "System name": "Name"}
_ALIASES |= {"Civilisation": "Civilization", "Spaceport": "Port", "Sector": "Sector name", "Note": "Notes"}
_ALIASES |= {"Secret": "Hidden", "GM only": "Hidden", "Private": "Hidden"}
_HEADINGS = {name_key(name): _ALIASES.get(name, name) for name in [*_COLUMNS, *_ALIASES, "SIR", "Codes", "Hidden"]}
_OF_THE_WHOLE = {"Cluster", "Cluster name", "Cluster notes", "Sector name", "Sector notes", "Grid"}
_ORBITS = {name_key(name): content for name, content in ORBIT_CONTENTS.items()}
_WORLDS = {name_key(name): kind for name, kind in MAIN_WORLDS.items()} | {"station": MainWorldKind.SPACE_STATION}
_WHOLE_NUMBER = re.compile(r"'?([0-9]+)(?:[.,]0+)?")
_RULE = re.compile(r"[\s:]*-{3}[-:\s]*")
_ABOUT_KNOWLEDGE = re.compile("hid(?:e|den)|know|visib|reveal|secre|public|discover|explored")
_ABOUT_NOTES = re.compile("notes?$|comments?$|description$")


def write_csv(sector: StarSector) -> str:
    file = io.StringIO()
    writer = csv.DictWriter(file, _COLUMNS)
    writer.writeheader()
    sector_notes = {"Sector notes": sector.notes}
    for cluster in sector.clusters:
        whole = {"Cluster name": write_title(cluster), "Sector name": write_title(sector)}
        whole["Grid"] = sector.grid.name.lower()
        whole["Cluster"] = str(cluster.number or "")
        notes = {"Cluster notes": cluster.notes, **sector_notes}
        for row in [*map(_row, things_in(cluster))] or [{}]:
            cells = {**row, **whole, **notes}
            writer.writerow({column: spreadsheets.guarded(text) for column, text in cells.items()})
            notes, sector_notes = {}, {}
    return file.getvalue()


def _row(thing: Thing) -> Row:
    row = {"Cell": sir.write_cell(thing.cell), "Name": thing.name, "Notes": thing.notes, "Id": thing.id}
    row |= {"External id": thing.external_id, "Players know": KNOWLEDGE_WORDS[knowledge_of(thing)]}
    if isinstance(thing, SpecialLocation):
        return row | {"Special location": sir.kind_words(thing)}
    codes = zip(CODES, sir.known_codes(thing), strict=True)
    row |= {field.title(): sir.SYMBOLS[field][code] for field, code in codes if code is not None}
    row |= {"Stars": sir.write_stars(thing), "Main world": enum_words(thing.main_world) if thing.main_world else ""}
    row |= {"Orbits": " / ".join(map(enum_words, thing.orbits)), "Main orbit": str(thing.main_orbit or "")}
    return row | {"Remarks": sir.write_remarks(thing)}


def _is_header(row: list[str]) -> bool:
    found = {_HEADINGS.get(name_key(title)) for title in row}
    return len(row) > 1 and ("SIR" in found or ("Cell" in found and len(found - {None}) > 1))


def find_header(lines: list[str]) -> spreadsheets.Header | None:
    return spreadsheets.find_header(lines, _is_header)


def read_csv(lines: list[str], header: spreadsheets.Header, reading: Reading) -> None:
    rows = spreadsheets.rows([f"{line}\n" for line in lines], header.delimiter, header.place)
    number, titles = next(rows)
    if isinstance(titles, str):
        reading.report(number, titles)
        return
    try:
        columns = _columns(titles)
    except CallError as error:
        reading.report(number, f"Nothing was read. {error.message}")
        return
    for title, column in zip(titles, columns, strict=True):
        if title.strip() and not column:
            reading.report(number, f"The column {quoted(title)} goes in the private notes.", warning=True)
    for number, cells in rows:
        with reading.line(number) as warnings:
            if isinstance(cells, str):
                raise sir.unreadable(cells)
            if cells == titles or spreadsheets.is_comment(cells) or _RULE.fullmatch("".join(cells)):
                continue
            if any(map(str.strip, cells[len(columns) :])):
                raise sir.unreadable("The row has more cells than there are headings. Put quotes round a list.")
            _read_row(_by_column(titles, columns, cells), reading, warnings)


def _columns(titles: list[str]) -> list[str]:
    """Return what each column holds, or nothing for one that is the writer's own."""
    columns: list[str] = []
    for title in titles:
        key = name_key(title)
        column = _HEADINGS.get(key) or _HEADINGS.get(meant(key, _HEADINGS) or "", "")
        if column and column in columns:
            raise sir.unreadable(f"Two columns are both {column}. Remove one.")
        if not column and not _ABOUT_NOTES.search(key):
            if _ABOUT_KNOWLEDGE.search(key):
                advice = f"Call it Players know, and write {listing(KNOWLEDGE_WORDS.values(), 'or')}."
                raise sir.unreadable(f"The column {quoted(title)} would hide nothing. {advice}")
            if near := lookalike(title, _COLUMNS):
                raise sir.unreadable(
                    f"The column {quoted(title)} is not known. Call it {near}, or something unlike it."
                )
        columns.append(column)
    return columns


def _by_column(titles: list[str], columns: list[str], cells: list[str]) -> Row:
    row, own = {}, []
    for title, column, cell in zip(titles, columns, cells, strict=False):
        text = spreadsheets.unguarded(cell).strip()
        if column and text:
            row[column] = text if column.lower().endswith(("notes", "id")) else sir.one_line(text)
        elif text:
            own.append(f"{title.strip()}: {text}" if title.strip() else text)
    if own and row.keys() - _OF_THE_WHOLE:
        row["Notes"] = "\n".join(filter(None, [row.get("Notes"), *own]))
    return row


def _number(row: Row, column: str, default: str = "") -> str:
    """A spreadsheet may have written 4 as 4.0."""
    text = unicodedata.normalize("NFKC", row.get(column, default))
    return found[1] if (found := _WHOLE_NUMBER.fullmatch(text)) else text


def _read_row(row: Row, reading: Reading, warnings: list[str]) -> None:
    if not row:
        return
    if "Grid" in row:
        reading.set_grid(row["Grid"])
    thing = _thing(row, warnings) if row.keys() - _OF_THE_WHOLE else None
    cluster = reading.cluster(sir.read_cluster(_number(row, "Cluster", str(thing.cluster if thing else 0))))
    wholes: dict[str, StarSector | StarCluster] = {"Sector": reading.sector, "Cluster": cluster}
    for word, whole in wholes.items():
        name = read_title(whole, row.get(f"{word} name", ""))
        whole.name = whole.name or name
        if (notes := row.get(f"{word} notes")) and f"\n{notes}\n" not in f"\n{whole.notes}\n":
            add_note(whole, notes)
    if thing:
        reading.add(thing, cluster, warnings)


def _take_knowledge(row: Row) -> ChartKnowledge:
    """Return what players know: by its column, or else by a mark such as `[hidden]`, which is taken out of its cell."""
    said = [row["Players know"]] if "Players know" in row else []
    marked = ["SIR"] if said else ["SIR", "Name", "Remarks"]
    if "Hidden" in row and spreadsheets.truth("Hidden", row["Hidden"]):
        said.append("hidden")
    for column in row.keys() & marked:
        row[column], mark = sir.split_mark(row[column])
        said += [mark] if mark else []
    if len(found := set(map(read_knowledge, sorted(said)))) > 1:
        raise sir.unreadable(f"The row is marked {listing(sorted(said))}. Keep one of them.")
    return found.pop() if found else ChartKnowledge.KNOWN


def _thing(row: Row, warnings: list[str]) -> Thing:
    thing: Thing
    knowledge = _take_knowledge(row)
    if "SIR" in row and "Stars" not in row:
        thing = sir.read_line(row["SIR"], warnings)
    elif "Cell" not in row:
        raise sir.unreadable("The row has no cell. Give its number, or ??? if it is on no map.")
    else:
        kind = row.get("Special location")
        thing = SpecialLocation(kind=sir.read_kind(kind)) if kind else _system(row, warnings)
        thing.cell, thing.name = sir.read_cell(_number(row, "Cell")), sir.read_name(row.get("Name", ""))
    if len(row.get("Id", "")) > 64 or len(row.get("External id", "")) > 256:
        raise sir.unreadable("An id is too long. An Id may have 64 characters, and an External id 256.")
    thing.id, thing.external_id = row.get("Id", ""), row.get("External id", "")
    if "Notes" in row:
        add_note(thing, row["Notes"])
    set_knowledge(thing, knowledge)
    if isinstance(thing, StarSystem):
        thing.sir = ""
        ready_system(thing)
    return thing


def _system(row: Row, warnings: list[str]) -> StarSystem:
    system = StarSystem(stars=sir.read_stars(row.get("Stars", "")))
    if world := row.get("Main world"):
        if name_key(world) not in _WORLDS:
            raise sir.unreadable(f"{quoted(world)} is not a main world. Write {listing(MAIN_WORLDS, 'or')}.")
        system.main_world = _WORLDS[name_key(world)]
    if "Codes" in row:
        sir.read_codes(system, row["Codes"], warnings)
    for field in CODES:
        sir.read_code(system, field, _number(row, field.title()))
    sir.read_remarks_and_comment(system, row.get("Remarks", ""))
    orbits = [name_key(name) for name in re.split("[/,;]", row["Orbits"])] if "Orbits" in row else []
    if len(orbits) > 26 or not _ORBITS.keys() >= set(orbits):
        raise sir.unreadable(f"Orbits must be up to 26 of {listing(ORBIT_CONTENTS, 'or')}, with a / between each.")
    system.orbits = [_ORBITS[name] for name in orbits]
    if orbit := _number(row, "Main orbit"):
        if orbit not in map(str, range(1, 27)):
            raise sir.unreadable(f"{quoted(orbit)} is not a main orbit. Give a number from 1 to 26.")
        system.main_orbit = int(orbit)
    return system
