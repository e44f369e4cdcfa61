"""Writes a ship as the book's stat block (p.95), in the form that `ships` reads."""

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCrew,
    ShipSize,
    ShipTechLevel,
    ShipWeapon,
)
from starkeeper.systems.onedice.rules.amounts import (
    price_text,
)
from starkeeper.systems.onedice.rules.ships.standards import (
    TORPEDOES,
    WEAPON_NAMES,
    fittings_of,
    standard_fittings,
)
from starkeeper.systems.onedice.rules.stat_blocks.ships import ERA_CODES, SYSTEMS
from starkeeper.systems.onedice.rules.stat_blocks.spelling import name_text


def jump_text(ship: Ship) -> str:
    return f"{'-/' if ship.early_jump else ''}{ship.jump}" if ship.jump else "-"


def _crew_text(crew: ShipCrew | None) -> str:
    if crew is None:
        return "-"
    if crew.fewest:
        text = f"{crew.fewest}-{crew.max_health}"
    else:
        text = f"{crew.strong}/{crew.max_health}" if crew.strong or crew.max_health >= 10 else str(crew.max_health)
    return text + (f" (population {crew.population:,})" if crew.population else "")


def _weapon_text(weapon: ShipWeapon) -> str:
    text = f"{weapon.count} {weapon.name}" if weapon.kind in TORPEDOES else weapon.name
    if weapon.name != WEAPON_NAMES[weapon.kind]:
        text += f" ({WEAPON_NAMES[weapon.kind]})"
    return text + (f" (Damage {weapon.damage})" if weapon.damage or text == "Contact Weapon" else "")


def _systems_text(ship: Ship) -> list[str]:
    """List the fittings that the ship's size and technology do not imply."""
    items = []
    standard = standard_fittings(ship)
    for label, field in SYSTEMS.items():
        value = getattr(fittings_of(ship), field)
        if value == getattr(standard, field):
            continue
        if isinstance(value, bool):
            items.append(label if value else f"no {label}")
        else:
            items.append(f"{label} {value.name.lower() if isinstance(value, ShipTechLevel) else value}")
    if ship.creature:
        items.append("Creature")
    if ship.skill:
        items.append(f"Skill {ship.skill}")
    return items


def format_ship(ship: Ship) -> str:
    """Write an undamaged ship's figures in one line. `Sys` lists what the book's format has no place for."""
    arms = [_weapon_text(weapon) for weapon in ship.weapons]
    arms += [counted(craft.count, enum_words(craft.kind).lower()) for craft in ship.craft if craft.count]
    level = "Basic" if ship.tech_level == ShipTechLevel.BASIC else "Adv"
    systems = _systems_text(ship)
    parts = [
        f"{name_text(ship.name)}, S {ship.strong} Q {ship.quick}",
        f"C {ship.clever}" if ship.clever else "",
        f"H {ship.max_health} D {ship.defence} Mv {ship.move} Ju {jump_text(ship)}",
        f"Ca {ship.cargo_capacity:,}" if ship.cargo_capacity else "Ca -",
        f"Cr {_crew_text(ship.crew)} Sz {'med' if ship.size == ShipSize.MEDIUM else ship.size.name.lower()}",
        f"Lv {'/'.join([level, *(ERA_CODES[era] for era in ship.eras)])}",
        f"Wp {'/'.join(arms)}" if arms else "",
        f"Sys ({', '.join(systems)})" if systems else "",
        f"Cost {price_text(ship.cost)}" if ship.has_field("cost") else "",
    ]
    return " ".join(filter(None, parts))
