"""Maps a character onto the printed sheet."""

from starkeeper.core.about import about
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.systems.onedice import afflictions
from starkeeper.systems.onedice.characters import score
from starkeeper.systems.onedice.skills import ability_for, book_skill, rank_in
from starkeeper_pdf.sheet import Sheet, SheetItem, SheetSkill, SheetWeapon


def blank_sheet() -> Sheet:
    return Sheet(footer=about("onedice").notice)


def sheet_for(character: Character) -> Sheet:
    return Sheet(
        name=character.name,
        job=character.job,
        level=character.level,
        experience=character.experience if character.has_field("experience") else None,
        credits=character.credits if character.has_field("credits") else None,
        strong=character.strong,
        clever=character.clever,
        quick=character.quick,
        psi=character.psi,
        health=character.health,
        max_health=character.max_health,
        defence=character.defence,
        move=character.move,
        stunt_points=character.stunt_points,
        max_stunt_points=character.max_stunt_points,
        skills=[_skill(character, name, rank) for name, rank in character.skills.items()],
        weapons=[_weapon(character, weapon) for weapon in character.weapons],
        gear=[SheetItem(item.name, item.notes, item.quantity) for item in character.gear],
        conditions=_conditions(character),
        notes=character.notes,
        footer=about("onedice").notice,
    )


def _skill(character: Character, name: str, rank: int) -> SheetSkill:
    ability = ability_for(name, character.skill_abilities)
    return SheetSkill(name, enum_words(ability), rank, score(character, ability) + rank)


def _weapon(character: Character, weapon: Weapon) -> SheetWeapon:
    known = book_skill(weapon.skill) or weapon.skill in character.skills
    return SheetWeapon(
        weapon.name,
        attack=_skill(character, weapon.skill, rank_in(character, weapon.skill)).bonus if known else None,
        damage=str(weapon.damage) if weapon.has_field("damage") else "",
        range=f"{weapon.range} m" if weapon.range else "",
        notes=weapon.notes,
    )


def _conditions(character: Character) -> list[str]:
    conditions = [] if character.condition == Condition.ACTIVE else [enum_words(character.condition)]
    if injuries := character.injuries:
        if injuries.non_lethal:
            conditions.append(f"{counted(injuries.non_lethal, 'point')} of non-lethal damage")
        if injuries.medi_frozen:
            conditions.append("Medi-frozen")
    return conditions + afflictions.describe(character)
