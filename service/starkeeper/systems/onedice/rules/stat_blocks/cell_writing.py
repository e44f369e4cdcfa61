"""Writes weapons and gear for a roster's cells, in the form that `cells` reads."""

import re

from starkeeper.core.names import Catalog
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment
from starkeeper.systems.onedice.rules.slips import meant
from starkeeper.systems.onedice.rules.stat_blocks.cells import ENERGY_ONLY, NO_EFFECT, gear_doubt


def _with_details(name: str, details: list[str], known: Catalog[Weapon] | Catalog[Gear]) -> str:
    """Put the details in brackets. A name that ends in a bracket gets an empty pair, to keep its own."""
    shown = ", ".join(filter(None, details))
    return f"{name} ({shown})" if shown or (name.endswith(")") and not known.get(name)) else name


def weapon_text(weapon: Weapon) -> str:
    usual = equipment.fill_weapon(Weapon(name=weapon.name), catalog.WEAPONS, catalog.GEAR)
    is_energy = equipment.is_energy(weapon)
    details = [weapon.skill if weapon.skill != usual.skill else "", "" if weapon.skill else NO_EFFECT]
    for label, figure in (("Damage", "damage"), ("Range", "range"), ("Thrown", "thrown_range")):
        if getattr(weapon, figure) != getattr(usual, figure):
            details.append(f"{label} {getattr(weapon, figure)}")
    details += [f"with {item.name}" for item in weapon.attachments]
    details += ["energy" if is_energy and not equipment.is_energy(usual) else ""]
    details += ["natural" if weapon.natural and not usual.natural else "", weapon.notes]
    return _with_details(weapon.name, details, catalog.WEAPONS)


def _looks_like_more(name: str) -> bool:
    """Whether gear of this name needs `(no effect)`, or else it would be misread or refused."""
    weapons = catalog.WEAPONS
    gear = catalog.GEAR
    if gear.get(name):
        return False
    names = [*(item.name for item in gear), *(weapon.name for weapon in weapons)]
    return bool(weapons.get(name) or meant(name, names) or gear_doubt(name, weapons, gear))


def gear_text(item: Gear) -> str:
    usual = equipment.fill_gear(Gear(name=item.name), catalog.GEAR)
    details = []
    if item.effects and item.effects != usual.effects:
        figures = (("Defence", item.effects.defence), ("Move", item.effects.move))
        details = [f"{label} {value:+}" for label, value in figures if value]
        details += [ENERGY_ONLY] if item.effects.energy_only else []
    if (not item.effects and _looks_like_more(item.name)) or (usual.effects and item.effects == GearEffects()):
        details = [NO_EFFECT]
    details += ["fitted" if item.fitted and not usual.fitted else "", "stowed" if item.stowed else "", item.notes]
    text = _with_details(item.name, details, catalog.GEAR)
    return f"{text} x{item.quantity}" if item.quantity > 1 else text


def list_text(items: list[str]) -> str:
    """Join the items. A lone item with a comma gets a semicolon, so that the comma does not split it."""
    text = "; ".join(items)
    return f"{text};" if len(items) == 1 and "," in re.sub(r"\([^()]*\)", "", text) else text
