"""Maps a character onto the printed sheet. Every figure on it counts the gear in use."""

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.about import about
from starkeeper.engine.art import portrait_of
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.fight.powers import POWERS
from starkeeper.systems.onedice.rules import afflictions, descriptions, equipment
from starkeeper.systems.onedice.rules.characters import (
    effective_move,
    effective_strong,
    unshielded_defence,
    weapon_range,
)
from starkeeper.systems.onedice.rules.descriptions import POISONS, attack_bonus, roll_bonus
from starkeeper.systems.onedice.rules.experience import unspent_points
from starkeeper.systems.onedice.rules.skills import ability_for
from starkeeper_pdf.sheet import Sheet, SheetItem, SheetSkill, SheetWeapon

THROWN = ", thrown"
"""Follows a weapon's name in the sheet's row for throwing it."""
USES_A_ROUND = "Uses up a round"


def blank_sheet() -> Sheet:
    return Sheet(footer=about("onedice").notice)


def sheet_for(character: Character) -> Sheet:
    return Sheet(
        name=character.name,
        job=character.job,
        species=character.species,
        level=character.level,
        experience=character.experience if character.has_field("experience") else None,
        credits=character.credits if character.has_field("credits") else None,
        strong=effective_strong(character),
        clever=character.clever,
        quick=character.quick,
        psi=character.psi,
        health=character.health,
        max_health=character.max_health,
        defence=unshielded_defence(character),
        move=effective_move(character),
        stunt_points=character.stunt_points,
        max_stunt_points=character.max_stunt_points,
        skills=(skills := skill_rows(character)),
        psi_powers=[_power(skill) for skill in skills if skill.ability == "Psi"],
        weapons=weapon_rows(character),
        gear=gear_rows(character),
        traits=[
            *trait_rows(character),
            *_limits(character),
            *(SheetItem(*condition.partition(": ")[::2]) for condition in conditions(character)),
        ],
        notes=character.notes,
        portrait=portrait_of(character),
        footer=about("onedice").notice,
    )


def skill_rows(character: Character) -> list[SheetSkill]:
    rows = []
    for name, rank in sorted_items(character.skills):
        ability = ability_for(name, character.skill_abilities)
        rows.append(SheetSkill(name, enum_words(ability), rank, roll_bonus(character, name, ability)))
    return rows


def _power(skill: SheetSkill) -> SheetItem:
    if (power := POWERS.get(skill.name)) is None:
        return SheetItem(f"{skill.name} {skill.bonus:+}")
    target = f"{power.steps[0].target} to {power.steps[-1].target}" if power.steps else power.target or power.opposed_by
    detail = f"Against {str(target).replace('The ', 'the ')}. Range: {power.range}. {power.effect} {power.cost}"
    return SheetItem(f"{skill.name} {skill.bonus:+}", detail.strip())


def weapon_rows(character: Character) -> list[SheetWeapon]:
    rows = []
    for weapon in equipment.weapons_to_hand(character):
        damage = "" if weapon.poison or not weapon.has_field("damage") else str(weapon.damage)
        usual = catalog.WEAPONS.get(weapon.name)
        skill = "" if usual and usual.skill == weapon.skill else weapon.skill
        details = [skill, POISONS.get(weapon.poison), *(item.name for item in weapon.attachments), weapon.notes]
        notes = "; ".join(filter(None, [*details, USES_A_ROUND if weapon.round else ""]))
        reach = f"{weapon_range(character, weapon):,} m" if weapon.range or weapon.thrown_range else ""
        also_thrown = bool(weapon.thrown_range) and not weapon.range and weapon.skill != "Throw"
        rows.append(
            SheetWeapon(weapon.name, attack_bonus(character, weapon), damage, "" if also_thrown else reach, notes)
        )
        if also_thrown:
            rows.append(SheetWeapon(weapon.name + THROWN, attack_bonus(character, weapon, True), damage, reach))
    return rows


def gear_rows(character: Character) -> list[SheetItem]:
    details = zip(character.gear, descriptions.gear_details(character.gear), strict=True)
    return [SheetItem(item.name, detail, item.quantity) for item, detail in details]


def trait_rows(character: Character) -> list[SheetItem]:
    return [SheetItem(name, effect) for name, effect in descriptions.traits(character)]


def _limits(character: Character) -> list[SheetItem]:
    """Return the rows that matter when going up a level: species limits, and unspent points."""
    rows = [SheetItem(name, effect) for name, effect in descriptions.limits(character)]
    unspent = unspent_points(character)
    return [*rows, SheetItem("To spend", listing(unspent))] if unspent else rows


def conditions(character: Character) -> list[str]:
    found = [] if character.condition == Condition.ACTIVE else [enum_words(character.condition)]
    if injuries := character.injuries:
        if injuries.non_lethal:
            found.append(f"{counted(injuries.non_lethal, 'point')} of non-lethal damage")
        if injuries.medi_frozen:
            found.append("Medi-frozen")
    return found + afflictions.describe(character)
