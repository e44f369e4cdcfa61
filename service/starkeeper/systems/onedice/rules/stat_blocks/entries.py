"""What the readers of stat blocks, rosters and forms share: the character being read, and the results so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.names import Catalog, Named, name_key, nearest
from starkeeper.core.wording import quoted
from starkeeper.engine.files.marks import UNCLEAR
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.amounts import NUMBER, hold_to_bounds, read_number, unreadable
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.checks import require_usable_weapons
from starkeeper.systems.onedice.rules.skills import ABILITY_NAMES, book_skill, own_skills
from starkeeper.systems.onedice.rules.slips import lookalike, meant
from starkeeper.systems.onedice.rules.stat_blocks.spelling import NPC_NAMES, OWN_SKILLS, one_line, skill_named

MOST_ENTRIES = 1000
MOST_LINES = 20_000
UNKNOWN_GUN_RANGE = 100
SKILL = re.compile(
    r"(?P<name>[^\W\d_][^\d,;:()*+=]{0,99}?(?:\([^()]{1,80}\))?)[\s:=+]{0,4}(?P<rank>\d{1,9}(?:\.\d{1,6})?)(?![\d/]|\.\d)"
    r"(?P<asides>(?:\s?\([^()]{1,200}\)){0,2})"
    r"|\"(?P<quoted>(?:[^\"]|\"\"){1,200})\"\s?(?P<quoted_rank>\d{1,9})(?P<quoted_asides>(?:\s?\([^()]{1,200}\)){0,2})"
)
_DAMAGE = re.compile(
    rf"(?:dam-? ?age|dmg):? ?\+?(\d{{1,9}})(?: (?:from|with) (.+?)(?:, range ({NUMBER})(?: ?m)?)?|,? (.+))?",
    re.IGNORECASE,
)
_PLATING = re.compile(r"(.{1,80}) \+(\d{1,2}) to Defen[cs]e", re.IGNORECASE)
_FIGURE_IN_ASIDE = re.compile(r"[+-] ?\d|\d ?\+|\b(?:damage|dmg|defen[cs]e|range)\b", re.IGNORECASE)


@dataclass(slots=True)
class Entry:
    """One character who is being read, and the warnings about them."""

    options: Options | None
    character: Character = field(default_factory=Character)
    warnings: list[str] = field(default_factory=list)
    exported: bool = False
    """Whether the row comes from 0.1.0's export. That wrote no `(no effect)`, so unknown kit is not a mistake."""
    hints: int = 0
    """How many more times to search for a similar name. The search is slow, so it is rationed."""

    def whole(self, label: str, value: Fraction, typed: str, *, money: bool = False) -> int:
        """Return a figure as a whole number.

        A fraction is refused, except for small change and for less than one point, as in the book's `Q 0.5`. Those are
        rounded down with a warning.
        """
        if value.denominator > 1:
            if value > 1 and not (money and value.denominator <= 100):
                raise unreadable(f"{label} must be a whole number, not {typed}. Write it with digits alone.")
            self.warnings.append(f"{label} {typed} is rounded down to {int(value)} (ruling odd-stat-blocks).")
        if abs(value) >= 2**31:
            raise unreadable(f"{label} {typed} is too large.")
        return int(value)

    def hint(self, name: str, known: Iterable[Named]) -> str:
        self.hints -= 1
        near = nearest(name, (entry.name for entry in known)) if self.hints >= 0 else None
        return f" Did you mean {quoted(near)}?" if near else ""

    def spelt(self, name: str, *lists: Catalog[Any]) -> str:
        """Return the catalogue's name for a plain misspelling, such as `Bruser`, and any other name as it is."""
        if any(entries.get(name) for entries in lists):
            return name
        if right := meant(name, (entry.name for entries in lists for entry in entries)):
            self.warnings.append(f"{quoted(name)} is read as {right}.")
        return right or name

    def species(self, typed: str) -> str:
        """Return the species' name. One that only resembles the catalogue's may be homebrew, so it is kept."""
        known = catalog.species(self.options)
        name = self.spelt(typed, known)
        if not known.get(name) and (near := lookalike(name, (species.name for species in known))):
            self.warnings.append(f"The species {quoted(name)} is not in the catalogue. Did you mean {quoted(near)}?")
        return name

    def job(self, typed: str) -> str:
        """Return the job as typed, with a warning if it looks misspelt. It may be a job of the table's own."""
        known = catalog.jobs(self.options)
        if not known.get(typed) and (near := meant(typed, (job.name for job in known))):
            self.warnings.append(f"The job {quoted(typed)} is not in the catalogue. Did you mean {quoted(near)}?")
        return typed

    def named(self, skill: str) -> str:
        """Return the book's spelling of a skill, unless the character or the homebrew has a skill of that name."""
        return skill_named(skill, own_skills(self.options, self.character.skill_abilities))

    def skill(self, typed: str) -> str:
        """Return the name of a skill that is given with no ability, with any speciality after it."""
        name = self.named(typed)
        if name in self.character.skill_abilities or self._usual_ability(name):
            return name
        plain, bracket, speciality = name.partition(" (")
        return self.spelt(plain, catalog.skills(self.options)) + bracket + speciality

    def _usual_ability(self, name: str) -> Ability | None:
        """Return the ability for a skill that their species or one of the book's creatures has."""
        species = catalog.species(self.options).get(self.character.species)
        own = {name_key(skill): ability for skill, ability in species.skill_abilities.items()} if species else {}
        return own.get(name_key(name)) or OWN_SKILLS.get(name_key(name))

    def _ability_for(self, name: str, rank: int, armed: bool) -> Ability:
        """Return the ability for a skill that is not in the catalogue, or refuse to guess."""
        if ability := self._usual_ability(name):
            return ability
        if not armed and name_key(self.character.name) not in NPC_NAMES:
            hint = self.hint(name, catalog.skills(self.options))
            advice = f"For a skill of your own, give its ability: {name} {rank} (Clever)."
            raise unreadable(f"{quoted(name)} is not in the book.{hint} {advice}")
        ability = Ability.STRONG if armed else Ability.CLEVER
        rolled = f"so it is rolled with {ability.name.title()} (ruling odd-stat-blocks)"
        self.warnings.append(f"{quoted(name)} is not in the book, {rolled}.")
        return ability

    def note(self, text: str) -> None:
        self.character.notes = f"{self.character.notes}\n{text}".strip()

    def add_skill(self, match: re.Match[str]) -> None:
        """Read a match of `SKILL`, such as `Bite 2 (Damage 3)` or `Cooking 1 (Quick)`."""
        typed = one_line(match["name"]).strip(" -") if match["name"] else match["quoted"].replace('""', '"')
        first, _, rest = typed.partition(" ")
        if match["name"] and not book_skill(typed) and book_skill(first) and book_skill(rest):
            raise unreadable(f"{quoted(first)} needs a rank, such as {first} 2.")
        rank = match["rank"] or match["quoted_rank"]
        asides = match["asides"] or match["quoted_asides"] or ""
        details = [one_line(aside) for aside in re.findall(r"\(([^()]*)\)", asides)]
        is_own = any(aside.lower() in ABILITY_NAMES for aside in details)
        name = skill_named(typed, [typed]) if is_own else self.skill(typed)
        ability = None
        armed = False
        for aside in details:
            if damage := _DAMAGE.fullmatch(aside):
                self._add_weapon(name, damage)
                armed = True
            elif plating := _PLATING.fullmatch(aside):
                self.character.gear.append(Gear(name=plating[1], effects=GearEffects(defence=int(plating[2]))))
            elif aside.lower() in ABILITY_NAMES:
                ability = ABILITY_NAMES[aside.lower()]
            elif (weapon := catalog.weapons(self.options).get(aside)) and weapon.skill == name:
                self.character.weapons.append(Weapon(name=weapon.name))
            elif weapon or _FIGURE_IN_ASIDE.search(aside):
                examples = "(Damage 4 from Zapper) or (Plating +2 to Defence)"
                raise unreadable(f"{quoted(aside)} after {name} would change no figure. Write it like {examples}.")
            else:
                self.note(f"{name}: {aside}")
                self.warnings.append(f"{quoted(aside)} is kept as a note, and changes no figure.")
        self.set_skill(name, self.whole(name, Fraction(rank), rank), ability, armed)

    def set_skill(self, name: str, rank: int, ability: Ability | None = None, armed: bool = False) -> None:
        character = self.character
        known = catalog.skills(self.options)
        if any(name_key(held) == name_key(name) for held in character.skills):
            raise unreadable(f"{name} is given twice. Keep one of them.")
        if len(character.skills) >= catalog.MAX_SKILLS:
            raise unreadable(f"A character can have {catalog.MAX_SKILLS} skills.")
        if not ability and not known.get(name) and not known.get(name.partition("(")[0]):
            ability = self._ability_for(name, rank, armed)
        character.skills[name] = rank
        if ability:
            character.skill_abilities[name] = ability

    def _add_weapon(self, skill: str, damage: re.Match[str]) -> None:
        name = self.spelt(damage[2], catalog.weapons(self.options)) if damage[2] else skill
        weapon = Weapon(name=name, skill=skill, damage=int(damage[1]), notes=damage[4] or "")
        if damage[3]:
            weapon.range = read_number(damage[3])
        if not damage[2] and (skill == "Bruiser" or not book_skill(skill, [skill])):
            weapon.natural = True
        self.character.weapons.append(weapon)
        self.give_range(weapon)

    def give_range(self, weapon: Weapon) -> None:
        shoots = weapon.skill in ("Shooting", "Artillery", "Archery")
        if shoots and not weapon.has_field("range") and not catalog.weapons(self.options).get(weapon.name):
            weapon.range = UNKNOWN_GUN_RANGE
            self.warnings.append(
                f"{quoted(weapon.name)} is given a range of {weapon.range} m (ruling odd-stat-blocks)."
            )

    def checked(self) -> Character:
        """Return the character, ready for any call, or refuse figures that are out of bounds."""
        hold_to_bounds(self.character)
        ready(self.character, options=self.options)
        require_usable_weapons(self.character)
        hold_to_bounds(self.character)
        return self.character


@dataclass(slots=True)
class Reading:
    """Everything that has been read from a text so far, and the problems with it."""

    characters: list[Character] = field(default_factory=list)
    ships: list[Ship] = field(default_factory=list)
    vehicles: list[Vehicle] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def fail(self, line: int, message: str) -> None:
        self.problems.append(Problem(line=line, message=message))

    def refuse(self, line: int, outcome: str, error: CallError) -> None:
        message = f"{outcome} {error.message}"
        self.problems.append(Problem(line=line, message=message, about_secrecy=error.reason == UNCLEAR))

    def warn(self, line: int, *messages: str) -> None:
        self.problems += [Problem(line=line, message=message, warning=True) for message in messages]

    def entry(self, npc: bool, options: Options | None) -> Entry:
        return Entry(options, Character(npc=npc), hints=5 if len(self.problems) < 200 else 0)


def require_room(count: int, most: int, what: str) -> None:
    if count > most:
        raise invalid("INVALID_FIELD", f"Up to {most:,} {what} can be read at once. Split the text into parts.", "text")
