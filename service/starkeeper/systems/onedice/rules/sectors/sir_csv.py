"""Reads a chart from a spreadsheet, with a row for each system and special location."""

import re
import unicodedata

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.sector_pb import (
    ChartKnowledge,
    MainWorldKind,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules import spreadsheets
from starkeeper.systems.onedice.rules.amounts import BLANKS
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, ready_system
from starkeeper.systems.onedice.rules.sectors.csv_writing import COLUMNS, row_of
from starkeeper.systems.onedice.rules.sectors.editions import KNOWLEDGE_WORDS, set_knowledge
from starkeeper.systems.onedice.rules.sectors.file_marks import read_knowledge
from starkeeper.systems.onedice.rules.sectors.reading import Reading, add_note
from starkeeper.systems.onedice.rules.sectors.tables import CODES, MAIN_WORLDS, ORBIT_CONTENTS
from starkeeper.systems.onedice.rules.slips import lookalike, meant

Row = dict[str, str]

_ALIASES = {"Location": "Cell", "Square": "Cell", "Hex": "Cell", "System": "Name", "System name": "Name"}
_ALIASES |= {"Civilisation": "Civilization", "Spaceport": "Port", "Sector": "Sector name", "Note": "Notes"}
_ALIASES |= {"Secret": "Hidden", "GM only": "Hidden", "Private": "Hidden"}
_HEADINGS = {name_key(name): _ALIASES.get(name, name) for name in [*COLUMNS, *_ALIASES, "SIR", "Codes", "Hidden"]}
_OF_THE_WHOLE = {"Cluster", "Cluster name", "Cluster notes", "Sector name", "Sector notes", "Grid"}
_OF_CODES = ("Codes", "Main world", *map(str.title, CODES))
_OF_A_SYSTEM = ("Stars", *_OF_CODES, "Remarks", "Orbits", "Main orbit")
_UNSEEN = ("Notes", "Cluster notes", "Sector notes", "Id", "External id", "Players know", "Hidden", "Grid")
_ORBITS = {name_key(name): content for name, content in ORBIT_CONTENTS.items()}
_WORLDS = {name_key(name): kind for name, kind in MAIN_WORLDS.items()} | {"station": MainWorldKind.SPACE_STATION}
_WHOLE_NUMBER = re.compile(r"'?([0-9]+)(?:[.,]0+)?|([0-9](?:[.,][0-9]{1,15})?E\+0[01])")
_RULE = re.compile(r"[\s:]*-{3}[-:\s]*")
_ABOUT_KNOWLEDGE = re.compile("know|secre|public|discover|explored|charted|^found$|^players?$")
_ABOUT_NOTES = re.compile("notes?$|comments?$|description$")


def _is_header(row: list[str]) -> bool:
    found = {_HEADINGS.get(name_key(spreadsheets.split_heading(title)[0])) for title in row}
    return len(row) > 1 and ("SIR" in found or ("Cell" in found and len(found - {None}) > 1))


def find_header(lines: list[str]) -> spreadsheets.Header | None:
    return spreadsheets.find_header(lines, _is_header)


def read_csv(lines: list[str], header: spreadsheets.Header, reading: Reading, cluster: str = "") -> None:
    """Read the rows under a header. `cluster` is the cluster's number until a row gives one."""
    for number, line in enumerate(lines[: header.place], 1):
        if marks.is_banner(title := line.strip(f' "{header.delimiter}')):
            reading.cover(number, title)
    rows = spreadsheets.rows([f"{line}\n" for line in lines], header.delimiter, header.place)
    number, titles = next(rows)
    try:
        if isinstance(titles, str):
            raise sir.unreadable(titles)
        table = _Table(titles, reading, cluster)
    except CallError as error:
        error.message = f"Nothing was read. {error.message}"
        reading.fail(number, error)
        return
    for title, column in zip(titles, table.columns, strict=True):
        if title.strip() and not column:
            reading.warn(number, f"The column {quoted(title)} goes in the private notes.")
    for number, cells in rows:
        with reading.line(number, lines[number - 1]) as warnings:
            if isinstance(cells, str):
                raise sir.unreadable(cells)
            table.read_row(number, cells, warnings)
    if not (reading.sector.clusters or reading.problems):
        reading.warn(header.place + 1, "There are no rows below the header.")


class _Table:
    def __init__(self, titles: list[str], reading: Reading, cluster: str) -> None:
        self.titles = titles
        self.columns = _columns(titles)
        self.reading = reading
        self.cluster = cluster
        """The last value in the Cluster column. A spreadsheet saves a merged cell in its first row only."""

    def read_row(self, number: int, written: list[str], warnings: list[str]) -> None:
        cells, is_hidden = spreadsheets.split_row(written, len(self.columns))
        if cells == self.titles or _RULE.fullmatch("".join(cells)):
            return
        row, own = _by_column(self.titles, self.columns, cells)
        banner = spreadsheets.banner_in(cells)
        is_title = row and row.keys() <= _OF_THE_WHOLE - {"Cluster"}
        if banner and not is_title and not sir.resembles_sir(banner.lstrip("#/ ")):
            self.reading.cover(number, banner)
            return
        if spreadsheets.is_comment(cells):
            if self.columns[0] == "Name" and "Cell" in row:
                warnings.append(f"{quoted(cells[0])} starts with #, so its row is passed over as a comment.")
            return
        if not row:
            if any(heading for heading, _ in own):
                warnings.append("The row has no cell or name, and is passed over.")
            return
        self.cluster = _number(row, "Cluster", self.cluster)
        if any(map(str.strip, cells[len(self.columns) :])):
            raise sir.unreadable("The row has more cells than there are headings. Put quotes round a list.")
        for column, cell in row.items():
            if column not in _UNSEEN:
                spreadsheets.refuse_error(column, cell)
        was_covered = self.reading.is_covered
        self.reading.is_covered = was_covered or is_hidden
        try:
            self._read_cells(row, own, warnings)
        finally:
            self.reading.is_covered = was_covered

    def _read_cells(self, row: Row, own: list[tuple[str, str]], warnings: list[str]) -> None:
        reading = self.reading
        if "Grid" in row:
            reading.set_grid(row["Grid"])
        thing = _thing(row, own, warnings) if row.keys() - _OF_THE_WHOLE else None
        is_placed = thing and thing.cluster and "Cluster" not in row
        cluster = reading.cluster(thing.cluster if thing and is_placed else sir.read_cluster(self.cluster or "0"))
        wholes: dict[str, StarSector | StarCluster] = {"Sector": reading.sector, "Cluster": cluster}
        for word, whole in wholes.items():
            title = row.get(f"{word} name", "")
            reading.read_title(whole, title, warnings)
            if (notes := row.get(f"{word} notes")) and f"\n{notes}\n" not in f"\n{whole.notes}\n":
                add_note(whole, notes)
                if marks.is_mark(notes) and not marks.read_mark(title).mark:
                    hide(whole)
                    warnings.append(f"{quoted(notes)} may mark a secret, so the {word.lower()} is hidden.")
        if thing:
            reading.add(thing, cluster, warnings)


def _columns(titles: list[str]) -> list[str]:
    columns: list[str] = []
    for column in map(_column, titles):
        if column and column in columns:
            raise sir.unreadable(f"Two columns are both {column}. Remove one.")
        columns.append(column)
    return columns


def _column(title: str) -> str:
    """Return the standard heading that a title means, or nothing for a column of the writer's own."""
    heading, is_hidden = spreadsheets.split_heading(title)
    key = name_key(heading)
    column = _HEADINGS.get(key) or _HEADINGS.get(meant(key, _HEADINGS) or "", "")
    if is_hidden and column in ("Remarks", "Notes"):
        return ""
    if is_hidden and column and column not in _UNSEEN:
        raise marks.unclear(spreadsheets.hidden_column(heading))
    if column or _ABOUT_NOTES.search(key):
        return column
    if marks.is_about_secrecy(heading) or _ABOUT_KNOWLEDGE.search(key):
        advice = f"Call it Players know, and write {listing(KNOWLEDGE_WORDS.values(), 'or')}. Or call it Notes."
        raise marks.unclear(f"The column {quoted(title)} would hide nothing. {advice}")
    if near := lookalike(heading, COLUMNS):
        raise sir.unreadable(f"The column {quoted(title)} is not known. Call it {near}, or something unlike it.")
    return ""


def _by_column(titles: list[str], columns: list[str], cells: list[str]) -> tuple[Row, list[tuple[str, str]]]:
    """Return the cells of the columns that are known, and the heading and cell of each of the others."""
    row = {}
    own = []
    for title, column, cell in zip(titles, columns, cells, strict=False):
        text = spreadsheets.unguarded(cell).strip()
        if column and text:
            row[column] = text if column.lower().endswith(("notes", "id")) else sir.one_line(text)
        elif text:
            own.append((spreadsheets.split_heading(title)[0].strip(), text))
    return row, own


def _number(row: Row, column: str, default: str = "") -> str:
    """Return a cell's whole number as digits, since a spreadsheet may have saved 4 as 4.0 or 4.00E+00."""
    text = unicodedata.normalize("NFKC", row.get(column, default))
    if column != "Cluster":
        spreadsheets.refuse_date(column, text)
    if not (found := _WHOLE_NUMBER.fullmatch(text)):
        return text
    return found[1] or f"{float(found[2].replace(',', '.')):g}"


def _take_knowledge(row: Row, own: list[str], warnings: list[str]) -> ChartKnowledge:
    """Return what players know of a row, from its column or from a mark. A mark is removed from its cell."""
    said = [row["Players know"]] if "Players know" in row else []
    if "Hidden" in row and spreadsheets.is_hidden("Hidden", row["Hidden"]):
        said.append("hidden")
    private = own if said else [*own, row.get("Notes", "")]
    guesses = [marks.Marked(cell, doubt=cell) for cell in private if marks.is_mark(cell)]
    for column in sorted(row.keys() - _OF_THE_WHOLE - set(_UNSEEN)):
        marked = marks.read_mark(row[column])
        row[column] = marked.rest
        said += [marked.mark] if marked.mark else []
        guesses += [marked] if marked.doubt else []
    if len(found := set(map(read_knowledge, sorted(said)))) > 1:
        raise marks.unclear(f"The row is marked {listing(sorted(set(said)))}. Keep one of them.")
    knowledge = found.pop() if found else ChartKnowledge.KNOWN
    if guesses and knowledge != ChartKnowledge.HIDDEN:
        warnings += guesses[0].warnings
        return ChartKnowledge.HIDDEN
    return knowledge


def _thing(row: Row, own: list[tuple[str, str]], warnings: list[str]) -> Thing:
    thing: Thing
    knowledge = _take_knowledge(row, [cell for _, cell in own], warnings)
    has_own_codes = {"Cell", "Stars"} <= row.keys() and not row.keys().isdisjoint(_OF_CODES)
    if "SIR" in row and not has_own_codes:
        thing = sir.read_line(row["SIR"], warnings)
        passed_over = ["Cell", "Name", "Special location", *_OF_A_SYSTEM]
    elif "Cell" not in row:
        raise sir.unreadable("The row has no cell. Give its number, or ??? if it is on no map.")
    else:
        kind = row.get("Special location")
        thing = SpecialLocation(kind=sir.read_kind(kind)) if kind else _system(row, warnings)
        thing.cell = sir.read_cell(_number(row, "Cell"))
        thing.name = sir.read_name(row.get("Name", ""))
        passed_over = ["SIR", *_OF_A_SYSTEM] if kind else ["SIR"]
    if len(row.get("Id", "")) > 64 or len(row.get("External id", "")) > 256:
        raise sir.unreadable("An id is too long. An Id may have 64 characters, and an External id 256.")
    thing.id = row.get("Id", "")
    thing.external_id = row.get("External id", "")
    unused = _unused_cells(row, passed_over, thing)
    if unused:
        columns = listing(column for column, _ in unused)
        warnings.append(f"What is under {columns} does not fit the rest of the row, so it goes in the private notes.")
    for heading, cell in [("", row.get("Notes", "")), *own, *unused]:
        if cell:
            add_note(thing, f"{heading}: {cell}" if heading else cell)
    set_knowledge(thing, knowledge)
    if isinstance(thing, StarSystem):
        thing.sir = ""
        ready_system(thing)
    return thing


def _unused_cells(row: Row, columns: list[str], thing: Thing) -> list[tuple[str, str]]:
    """Return the heading and text of each cell in these columns that says something which `thing` does not."""
    written = row_of(thing) | {"Name": thing.name}
    if isinstance(thing, StarSystem):
        written |= {"SIR": sir.write_sir(thing), "Codes": sir.write_codes(thing), "Remarks": sir.write_remarks(thing)}
    else:
        written["SIR"] = sir.write_location(thing)

    def key(text: str) -> str:
        return name_key(text).lstrip("0")

    filled = (column for column in columns if row.get(column, "") not in BLANKS)
    return [(column, row[column]) for column in filled if key(row[column]) != key(written.get(column, ""))]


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
