"""Fills in weapons and armour from the catalogues, and finds a character's weapons and armour rating."""

from typing import Final

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import quoted
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.gear_pb import Armour, DamageType, Weapon, WeaponSize
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.steps import NAMES, step_of

UNARMED = "Unarmed"
UNARMED_COMBAT = "Unarmed Combat"
MELEE_COMBAT = "Melee Weapon Combat"
WEAPON_FIGURES: Final = ("skill", "damage", "damage_type", "range", "size", "magazine", "notes")
ARMOUR_FIGURES: Final = ("rating", "agility_steps", "alertness_steps", "helmet", "mesh")
"""These are the fields that a catalogue's entry fills in."""


def fill_weapon(weapon: Weapon, house: House) -> None:
    if name_key(weapon.name) == name_key(UNARMED):
        raise invalid("INVALID_STATE", "Everyone can fight unarmed. Leave it out of the weapons.", "name")
    listed = house.weapons.get(weapon.name, "name") if weapon.damage else house.weapons.find(weapon.name, "name")
    if listed is not None:
        weapon.skill = weapon.skill or listed.skill
        weapon.damage = weapon.damage or listed.damage
        weapon.damage_type = weapon.damage_type or listed.damage_type
        weapon.size = weapon.size or listed.size
        weapon.notes = weapon.notes or listed.notes
        if not weapon.has_field("range"):
            weapon.range = listed.range
        if listed.magazine and not weapon.magazine:
            weapon.magazine = listed.magazine
    weapon.skill = house.skills.find(weapon.skill or ("Guns" if weapon.range else MELEE_COMBAT), "skill").name
    weapon.damage = NAMES[step_of(weapon.damage, "damage")]
    weapon.damage_type = weapon.damage_type or DamageType.WOUND
    weapon.size = weapon.size or WeaponSize.MEDIUM
    if weapon.magazine and not weapon.has_field("loaded"):
        weapon.loaded = weapon.magazine
    if weapon.loaded > weapon.magazine:
        raise invalid("INVALID_STATE", f"The {weapon.name} needs a magazine that holds its {weapon.loaded}.", "loaded")


def fill_armour(armour: Armour, house: House) -> None:
    look_up = house.armour.get if armour.has_field("rating") else house.armour.find
    listed = look_up(armour.name, "name")
    if listed is not None:
        for figure in ARMOUR_FIGURES:
            if not armour.has_field(figure):
                setattr(armour, figure, getattr(listed, figure))


def weapon_named(character: Character, name: str, field: str = "") -> Weapon | None:
    """Return the character's weapon of this name, or None for `Unarmed`. Refuse one that they do not carry."""
    for weapon in character.weapons:
        if weapon.name == name != UNARMED:
            return weapon
    key = name_key(name)
    if key == name_key(UNARMED):
        return None
    for weapon in character.weapons:
        if name_key(weapon.name) == key:
            return weapon
    hint = suggestion(name, [*(weapon.name for weapon in character.weapons), UNARMED])
    raise not_allowed("NOT_CARRIED", f"{character.name or 'The character'} has no weapon {quoted(name)}.{hint}", field)


def rating(character: Character, *, helmet: bool = False) -> int:
    """Return the rating of their best body armour, or with `helmet` of their best helmet."""
    return max((armour.rating for armour in character.armour if armour.helmet == helmet), default=0)
