"""Weapons, gear and money in words, for a sheet and for the shops."""

from starkeeper.core.wording import capitalised, counted, listing
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.systems.onedice.rules import descriptions, equipment
from starkeeper.systems.onedice.rules.characters import weapon_range


def money(credits: int) -> str:
    return counted(credits, "credit")


def weapon_text(weapon: Weapon, wielder: Character | None = None) -> str:
    """Describe a weapon, such as `+5 to hit, damage 4, range 50 m`. With no wielder, the skill replaces the bonus."""
    bonus = descriptions.attack_bonus(wielder, weapon) if wielder else None
    skill = weapon.skill or "Cannot attack without a skill"
    parts = [skill if bonus is None else f"{bonus:+} to hit"]
    parts.append(descriptions.POISONS[weapon.poison].lower() if weapon.poison else f"damage {weapon.damage}")
    parts.append(_reach(weapon, wielder))
    if equipment.is_energy(weapon):
        parts.append("energy")
    if weapon.round:
        parts.append("uses up a round")
    if weapon.attachments:
        parts.append(f"with {listing(item.name for item in weapon.attachments)}")
    return "; ".join(filter(None, (", ".join(parts), weapon.notes)))


def _reach(weapon: Weapon, wielder: Character | None) -> str:
    if weapon.range:
        return f"range {weapon.range:,} m"
    if not weapon.thrown_range:
        return "hand to hand"
    far = f"{weapon_range(wielder, weapon):,} m" if wielder else f"{weapon.thrown_range} m for each point of Strong"
    if weapon.skill == "Throw":
        return f"thrown {far}"
    bonus = descriptions.attack_bonus(wielder, weapon, thrown=True) if wielder else None
    return f"hand to hand, or thrown {far}" + ("" if bonus is None else f" at {bonus:+}")


def gear_help(item: Gear) -> str:
    """Describe an item's effects, followed by its description from the catalogue."""
    effects = descriptions.effects_text(item.effects) if item.effects else ""
    return " ".join(filter(None, (effects and f"{capitalised(effects)}.", item.description)))
