"""Writes a party as CSV."""

import csv
import io
from collections.abc import Sequence

from starkeeper.core.wording import listing
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.spreadsheets import guarded
from starkeeper.systems.onedice.rules.stat_blocks.cell_writing import gear_text, list_text, weapon_text
from starkeeper.systems.onedice.rules.stat_blocks.roster_columns import HEADINGS
from starkeeper.systems.onedice.rules.stat_blocks.roster_rows import PUBLIC_TEXTS
from starkeeper.systems.onedice.rules.stat_blocks.rosters import read_roster
from starkeeper.systems.onedice.rules.stat_blocks.writing import skill_text

_NEVER_WRITTEN = ("worn_defence", "worn_move", "armour", "gamekeeper_notes")
_WRITTEN_IF_USED = (
    "experience_value",
    "unspent_ability_points",
    "unspent_skill_points",
    "high_gravity_native",
    "external_id",
)
_MAY_BE_LOST = {
    "skills": "skills",
    "weapons": "weapons",
    "gear": "gear",
    "traits": "species traits",
    "injuries": "injuries",
    "afflictions": "afflictions",
    "debts": "debts",
    "portrait": "portrait",
    "gamekeeper_notes": "Gamekeeper's notes",
}
"""The fields that a row may not hold whole, each with its name in the warning."""


def _cell(character: Character, field: str) -> str:
    value = getattr(character, field)
    if field == "secrecy":
        return "no" if value is None else "yes"
    if field == "skills":
        return "; ".join(skill_text(character, name) for name in value)
    if field == "weapons":
        value = list_text([weapon_text(weapon) for weapon in value])
    elif field == "gear":
        value = list_text([gear_text(item) for item in value])
    elif field == "condition":
        return str(value.name.lower())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value) if character.has_field(field) else ""  # type: ignore[arg-type]
    if field in PUBLIC_TEXTS and marks.has_mark(value):
        value += marks.KNOWN if character.secrecy is None else marks.HIDDEN
    return guarded(value)


def write_roster(characters: Sequence[Character], options: Options | None) -> tuple[str, list[str]]:
    """Return the CSV, and a warning for each character who would not come back from it whole."""
    used = [
        field for field in HEADINGS if field not in _WRITTEN_IF_USED or any(getattr(each, field) for each in characters)
    ]
    fields = [field for field in used if field not in _NEVER_WRITTEN]
    header = _line([HEADINGS[field].partition("|")[0] for field in fields])
    rows = []
    warnings = []
    for character in characters:
        row = _line([_cell(character, field) for field in fields])
        rows.append(row)
        back = next(iter(read_roster(header + row, False, options).characters), Character())
        lost = [words for part, words in _MAY_BE_LOST.items() if getattr(back, part) != getattr(character, part)]
        if lost:
            advice = "To keep everything, save the game or export the table."
            warnings.append(f"{called(character)}: a roster cannot hold all of their {listing(lost)}. {advice}")
    return header + "".join(rows), warnings


def _line(row: list[str]) -> str:
    file = io.StringIO()
    csv.writer(file).writerow(row)
    return file.getvalue()
