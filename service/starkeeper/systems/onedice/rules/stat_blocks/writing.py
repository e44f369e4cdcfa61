"""Writes a character as the book's stat block (p.64)."""

import re

from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import GearEffects
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment
from starkeeper.systems.onedice.rules.characters import effective_defence, usual_stunt_points
from starkeeper.systems.onedice.rules.skills import ability_for, book_skill
from starkeeper.systems.onedice.rules.stat_blocks.figures import FIGURE
from starkeeper.systems.onedice.rules.stat_blocks.spelling import in_quotes, name_text

_PLAIN_SKILL = re.compile(r"[^\W\d_](?:[ '-]?[^\W\d_])*(?: \([^()]+\))?")


def skill_text(character: Character, name: str) -> str:
    """Return `Pilot 2`, or `Cooking 1 (Quick)` for a skill whose ability is not the book's."""
    entry = book_skill(name, character.skill_abilities)
    ability = ability_for(name, character.skill_abilities)
    two_skills = not entry and book_skill(name.partition(" ")[0])
    ambiguous = two_skills or FIGURE.search(f"{name} 1") or re.match(r"(?i)(sk|skills?|cr|none)\b", name)
    text = f"{name if _PLAIN_SKILL.fullmatch(name) and not ambiguous else in_quotes(name)} {character.skills[name]}"
    return text if entry and entry.ability == ability else f"{text} ({ability.name.title()})"


def _damage_text(character: Character, skill: str) -> str:
    weapons = [weapon for weapon in character.weapons if name_key(weapon.skill) == name_key(skill)]
    if not weapons:
        return ""
    best = max(weapons, key=lambda weapon: weapon.damage)
    if name_key(best.name) == name_key(skill):
        return f" (Damage {best.damage})"
    entry = catalog.WEAPONS.get(best.name)
    reach = f", range {best.range}" if best.range and not (entry and entry.range == best.range) else ""
    return f" (Damage {best.damage} from {' '.join(re.sub('[()]', ' ', best.name).split())}{reach})"


def _part_of(now: int, most: int) -> str:
    return str(most) if now == most else f"{now}/{most}"


def _worn_text(name: str, effects: GearEffects) -> str:
    """Return gear's name for a footnote. An energy shield is named as one, so that it is read back as one."""
    name = " ".join(name.split())
    grade = f"+{effects.defence}"
    if not effects.energy_only or (equipment.ENERGY_SHIELD.search(name) and name.endswith(grade)):
        return name
    return f"Energy Shield {grade}"


def stat_block(character: Character, options: Options | None = None) -> str:
    """Write a character's block. It has room for one weapon for each skill, and for gear that changes Defence."""
    defence = effective_defence(character)
    armoured = defence != character.defence
    usual_stunts = usual_stunt_points(character, options)
    skills = ", ".join(skill_text(character, skill) + _damage_text(character, skill) for skill in character.skills)
    figures = [
        f"S {character.strong}, C {character.clever}, Q {character.quick}",
        f"Psi {character.psi}" if character.psi else "",
        f"H {_part_of(character.health, character.max_health)}",
        f"D {character.defence}/{defence}*" if armoured else f"D {defence}",
        f"Mv {character.move}",
        f"SP {_part_of(character.stunt_points, character.max_stunt_points)}"
        if (character.stunt_points, character.max_stunt_points) != (usual_stunts, usual_stunts)
        else "",
        f"Sk {skills}" if skills else "",
    ]
    line = f"{name_text(character.name)} {', '.join(filter(None, figures))}".lstrip()
    if character.has_field("experience_value"):
        line += f" X {character.experience_value}"
    worn = [_worn_text(name, effects) for name, effects in equipment.in_use(character.gear) if effects.defence]
    return f"{line}\n*{' and '.join(worn)}" if armoured else line
