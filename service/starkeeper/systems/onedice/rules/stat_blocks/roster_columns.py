"""Works out from a roster's header what each column holds."""

import re

from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.amounts import unreadable
from starkeeper.systems.onedice.rules.skills import own_skills
from starkeeper.systems.onedice.rules.slips import lookalike, meant
from starkeeper.systems.onedice.rules.spreadsheets import hidden_column, split_heading
from starkeeper.systems.onedice.rules.stat_blocks.spelling import skill_named

HEADINGS = {
    "name": "Name|Character|Character Name|Adventurer",
    "job": "Job|Career|Background",
    "species": "Species|Race",
    "npc": "NPC",
    "strong": "Strong|S|Str|Strength",
    "clever": "Clever|C",
    "quick": "Quick|Q",
    "psi": "Psi",
    "health": "Health|H|HP|Current Health",
    "max_health": "Max Health|Maximum Health|Max HP",
    "defence": "Base Defence|Base Defense",
    "move": "Base Move",
    "worn_defence": "Defence|Defense|D|Def",
    "worn_move": "Move|Mv",
    "stunt_points": "Stunt Points|SP|Hero Points",
    "max_stunt_points": "Max Stunt Points",
    "level": "Level",
    "experience": "Experience|XP",
    "experience_value": "Experience Value|X",
    "unspent_ability_points": "Unspent Ability Points",
    "unspent_skill_points": "Unspent Skill Points",
    "credits": "Credits|Money",
    "condition": "Condition",
    "high_gravity_native": "High Gravity Native",
    "skills": "Skills|Sk|Skill",
    "weapons": "Weapons|Weapon",
    "armour": "Armour|Armor",
    "gear": "Gear|Equipment|Inventory|Items|Item|Kit|Possessions",
    "notes": "Notes|Note",
    "gamekeeper_notes": "Gamekeeper Notes|GM Notes|GK Notes|DM Notes|Secret Notes|Private Notes|Hidden Notes",
    "external_id": "External Id|Id",
    "secrecy": "Hidden|Secret|GM Only|Private",
}
FIELDS = {name_key(heading): field for field, headings in HEADINGS.items() for heading in headings.split("|")}
_LISTS = ("skills", "weapons", "armour", "gear")
_UNSEEN = ("npc", "gamekeeper_notes", "external_id", "secrecy")
"""The columns that a workbook may hide, because players never see what they hold or it is no secret."""
_ABOUT_FIGURES = re.compile("weapon|armou?r|skill|health|defen[cs]e|damage|wound|implant|^gear")


def is_header(row: list[str]) -> bool:
    return {"strong", "clever", "quick"} <= {FIELDS.get(name_key(split_heading(cell)[0])) for cell in row}


def _advice_on(heading: str, known: list[str]) -> str:
    """Return advice for an unknown heading that seems to matter. For one such as Player or Age, return nothing."""
    if marks.is_about_secrecy(heading):
        return "To hide someone, call it Hidden, and write yes or no."
    if near := lookalike(heading, known):
        return f"Did you mean {quoted(near)}? If not, rename or remove it."
    if _ABOUT_FIGURES.search(name_key(heading)):
        return "Move what it holds to Health, Defence, Skills, Weapons, Armour or Gear, and remove it."
    return ""


class Columns:
    def __init__(self, row: list[str], options: Options | None) -> None:
        self._options = options
        self.headings = [split_heading(cell.strip())[0] for cell in row]
        self.fields: dict[str, int] = {}
        self.skills: dict[str, int] = {}
        self.lists: list[tuple[str, int]] = []
        """Skills and kit may each have several columns, such as Weapon 1 and Weapon 2."""
        self.others: dict[int, str] = {}
        """The columns that are not read, by place. One that has advice as its value must be empty in every row."""
        self.unclear: list[int] = []
        """The places of the unread columns that seem to say who is hidden."""
        self.warnings: list[str] = []
        known = [name for names in HEADINGS.values() for name in names.split("|")]
        known += [skill.name for skill in catalog.skills(options)]
        for place, cell in enumerate(row):
            self._add(place, known, is_hidden=split_heading(cell.strip())[1])

    def _add(self, place: int, known: list[str], *, is_hidden: bool) -> None:
        heading = self.headings[place]
        field, skill = self._meaning(heading)
        if not (field or skill) and (right := meant(heading, known)):
            field, skill = self._meaning(right)
            self.warnings.append(f"The column {quoted(heading)} is read as {right}.")
        if is_hidden and field == "notes":
            field = "gamekeeper_notes"
        elif is_hidden and (field or skill) and field not in _UNSEEN:
            raise marks.unclear(hidden_column(heading))
        if field in _LISTS:
            self.lists.append((field, place))
        elif field or skill:
            columns = self.fields if field else self.skills
            if (field or skill) in columns:
                first = self.headings[columns[field or skill]]
                raise unreadable(f"The columns {quoted(first)} and {quoted(heading)} mean the same. Keep one.")
            columns[field or skill] = place
        elif heading:
            self.others[place] = _advice_on(heading, known)
            self.unclear += [place] if marks.is_about_secrecy(heading) else []
            self.warnings.append(f"The column {quoted(heading)} is not read.")
        else:
            self.others[place] = ""

    def _meaning(self, heading: str) -> tuple[str, str]:
        """Return the field that a column holds, or else its skill."""
        key = name_key(heading)
        if key in FIELDS:
            return FIELDS[key], ""
        if (field := FIELDS.get(key.rstrip("0123456789"), "")) in _LISTS:
            return field, ""
        skill = skill_named(heading, own_skills(self._options))
        known = catalog.skills(self._options)
        return "", skill if known.get(skill) or known.get(skill.partition("(")[0]) else ""
