"""Reads one row of a roster."""

import re
from datetime import date, timedelta
from fractions import Fraction

from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules import equipment, spreadsheets
from starkeeper.systems.onedice.rules.amounts import BLANKS, unreadable
from starkeeper.systems.onedice.rules.characters import PRINTED_FIGURES, derived_figures, keep_as_printed, ready
from starkeeper.systems.onedice.rules.stat_blocks import cells
from starkeeper.systems.onedice.rules.stat_blocks.entries import Entry, Reading
from starkeeper.systems.onedice.rules.stat_blocks.roster_columns import HEADINGS, Columns

_TEXTS = ("name", "job", "species", "notes", "gamekeeper_notes", "external_id")
PUBLIC_TEXTS = ("name", "job", "species", "notes")
_LISTS = {
    "skills": cells.read_skills,
    "weapons": cells.read_weapons,
    "armour": cells.read_armour,
    "gear": cells.read_gear,
}
_ABOUT_PEOPLE = ("player", "playername", "nickname", "callsign", "alias", "ship", "role", "rank")
_GROUPED = re.compile(r"\d{1,3}([,. '’\xa0\u202f])\d{3}(?:\1\d{3}){0,2}(?:(?!\1)[.,]0{1,2})?")
_DAYS = re.compile("4[0-9]{4}")
"""A date shows as a count of days, such as 46118, once its cell is no longer formatted as a date."""
_DAY_ZERO = date(1899, 12, 30)
_ALWAYS_EXPORTED = ("npc", "max_health", "defence", "move", "max_stunt_points", "level", "condition")
"""A row that has all of these, and no Hidden column, comes from 0.1.0's export and must open whole."""


def _number(heading: str, cell: str, delimiter: str, entry: Entry, field: str = "") -> int:
    spreadsheets.refuse_date(heading, cell)
    text = re.sub(r"(?i)^(?:cr\.? ?|[$£€] ?|\+|')| ?(?:cr|credits|xp|[$£€])$", "", cell)
    if field in ("move", "worn_move"):  # Anywhere else an `m` may mean millions, so it is refused below.
        text = re.sub("(?i) ?m$", "", text)
    if grouped := _GROUPED.fullmatch(text):
        # Files with semicolons come from places where the comma is the decimal point.
        decimal_point = "," if delimiter == ";" else "."
        if grouped[1] == decimal_point and re.fullmatch(r"\d+.\d{3}", text):
            raise unreadable(f"{heading} {cell} could be thousands or a fraction. Write it with digits alone.")
        text = re.sub(r"[.,]0{1,2}$", "", text).replace(grouped[1], "")
    if not re.fullmatch(r"-?\d{1,12}(?:[.,]\d{1,15})?(?:[Ee]\+\d\d?)?", text):
        raise unreadable(f"{heading} must be a number, not {quoted(cell)}. Write it with digits alone.")
    return entry.whole(heading, Fraction(text.replace(",", ".")), cell, money=field == "credits")


class RowReader:
    def __init__(self, columns: Columns, delimiter: str, npc: bool, options: Options | None, reading: Reading) -> None:
        self.columns = columns
        self.delimiter = delimiter
        self.npc = npc
        self.options = options
        self.reading = reading

    def read_row(self, row: list[str], line: int, *, is_hidden: bool) -> None:
        if any(row[len(self.columns.headings) :]):
            raise unreadable(f"It has more cells than the header. Quote any cell that holds {self.delimiter!r}.")
        row = row + [""] * (len(self.columns.headings) - len(row))
        entry = self.reading.entry(self.npc, self.options)
        given = {field: row[place] for field, place in self.columns.fields.items()}
        entry.exported = "secrecy" not in given and all(map(given.get, _ALWAYS_EXPORTED))
        if self._take_marks(row, given, entry) or is_hidden:
            hide(entry.character)
        for place, cell in enumerate(row[: len(self.columns.headings)]):
            if place in self.columns.others:
                self._pass_over(place, cell, entry)
            else:
                spreadsheets.refuse_error(self.columns.headings[place], cell)
        for skill, place in self.columns.skills.items():
            cell = row[place]
            if cell.lower() not in BLANKS and (rank := _number(skill, cell, self.delimiter, entry)):
                entry.set_skill(skill, rank)
        worn: dict[str, int] = {}
        for field in HEADINGS:
            cell = given.get(field, "")
            if cell and (field in _TEXTS or cell.lower() not in BLANKS):
                self._read_cell(field, cell, entry, worn)
        for field, read in _LISTS.items():
            for cell in (row[place] for kind, place in self.columns.lists if kind == field):
                if cell.lower() not in (*BLANKS, "no", "0"):
                    read(spreadsheets.unguarded(cell), entry)
        self._finish(entry, worn, line)

    def _finish(self, entry: Entry, worn: dict[str, int], line: int) -> None:
        for ability in ("strong", "clever", "quick"):
            if not entry.character.has_field(ability):
                raise unreadable(f"It needs {ability.title()}.")
        if not entry.character.name:
            entry.warnings.append("It has no name.")
        elif self.reading.characters and self.reading.characters[-1].name == entry.character.name:
            entry.warnings.append("The row above has the same name. Each row is a character of its own.")
        self._take_off_gear(entry, worn)
        self.reading.characters.append(entry.checked())
        self.reading.warn(line, *(f"{entry.character.name or 'Unnamed'}: {warning}" for warning in entry.warnings))

    def _take_marks(self, row: list[str], given: dict[str, str], entry: Entry) -> bool:
        """Return whether anything in a row hides its character. A mark is taken out of the cell that it is in."""
        columns = self.columns
        said = given.pop("secrecy", "")
        is_hidden = bool(said) and spreadsheets.is_hidden(columns.headings[columns.fields["secrecy"]], said)
        found = []
        for field in (field for field in PUBLIC_TEXTS if field in given):
            found.append(marks.read_mark(given[field], prose=field != "name"))
            given[field] = found[-1].rest
        for place in columns.unclear:
            heading = quoted(columns.headings[place])
            if row[place]:
                raise marks.unclear(f"The column {heading} is not known. {columns.others[place]}")
            found.append(marks.Marked("", doubt=columns.headings[place]))
        private = [given.get("gamekeeper_notes", ""), *(row[place] for place in columns.others)]
        found += [marks.Marked(cell, doubt=cell) for cell in private if marks.is_mark(cell)]
        if not is_hidden:
            entry.warnings += [warning for marked in found for warning in marked.warnings]
        return is_hidden or any(marked.withholds for marked in found)

    def _pass_over(self, place: int, cell: str, entry: Entry) -> None:
        """Check a cell in a column that is not read. Refuse it if the character could be wrong without it."""
        if cell.lower() in BLANKS:
            return
        heading = self.columns.headings[place]
        column = f"the column {quoted(heading)}" if heading else "a column with no heading"
        advice = self.columns.others[place]
        if not advice and cells.names_kit_or_skill(cell, self.options) and name_key(heading) not in _ABOUT_PEOPLE:
            advice = "Move it to Skills, Weapons, Gear or Notes."
        elif not advice and re.fullmatch("[1-9]", cell) and min(self.columns.skills.values(), default=place) < place:
            advice = f"If it is a skill of your own, write it under Skills: {heading or 'Cooking'} {cell} (Clever)."
        if advice:
            raise unreadable(f"{quoted(cell)} is in {column}, which is not known. {advice}")
        if not heading:
            entry.warnings.append(f"{quoted(cell)} has no heading, and is not read.")

    def _read_cell(self, field: str, cell: str, entry: Entry, worn: dict[str, int]) -> None:
        character = entry.character
        heading = self.columns.headings[self.columns.fields[field]]
        cell = spreadsheets.unguarded(cell)
        if field == "species":
            character.species = entry.species(" ".join(cell.split()))
        elif field == "job":
            character.job = entry.job(" ".join(cell.split()))
        elif field in _TEXTS:
            setattr(character, field, cell if field.endswith("notes") else " ".join(cell.split()))
        elif field in ("npc", "high_gravity_native"):
            setattr(character, field, spreadsheets.truth(heading, cell))
        elif field == "condition":
            if not (condition := Condition.__members__.get(cell.upper())):
                raise unreadable(f"{heading} must be active, unconscious, dying or dead, not {quoted(cell)}.")
            character.condition = condition
        elif field.startswith("worn_"):
            worn[field.removeprefix("worn_")] = _number(heading, cell, self.delimiter, entry, field)
        elif field in ("health", "stunt_points") and "/" in cell:
            spreadsheets.refuse_date(heading, cell)
            now, _, most = cell.partition("/")
            setattr(character, field, _number(heading, now.strip(), self.delimiter, entry))
            setattr(character, f"max_{field}", _number(heading, most.strip(), self.delimiter, entry))
        elif field == "health" and _DAYS.fullmatch(cell):
            spreadsheets.refuse_date(heading, str(_DAY_ZERO + timedelta(int(cell))))
        else:
            is_current = "max_health" in self.columns.fields or name_key(heading) == "currenthealth"
            figure = "max_health" if field == "health" and not is_current else field
            setattr(character, figure, _number(heading, cell, self.delimiter, entry, field))

    def _take_off_gear(self, entry: Entry, worn: dict[str, int]) -> None:
        """Work out the character's own Defence and Move from the columns of those names.

        A figure there is taken to include the gear, unless it is exactly what the abilities give.
        """
        character = entry.character
        worn = {figure: total for figure, total in worn.items() if not character.has_field(figure)}  # type: ignore[arg-type]
        if not worn:
            return
        listed = {figure for figure in PRINTED_FIGURES if character.has_field(figure)} | worn.keys()
        entry.checked()
        usual = dict(zip(("defence", "move"), derived_figures(character, self.options)[1:], strict=True))
        for figure, total in worn.items():
            bonus = equipment.bonus(character, "defence" if figure == "defence" else "move")
            setattr(character, figure, total if total == usual[figure] else total - bonus)
            if bonus:
                counts = "is before" if total == usual[figure] else "already counts"
                entry.warnings.append(
                    f"{figure.title()} {total} is read as a figure that {counts} the gear's {bonus:+}."
                )
        if character.npc:
            keep_as_printed(character, listed, self.options)
        ready(character, options=self.options)
