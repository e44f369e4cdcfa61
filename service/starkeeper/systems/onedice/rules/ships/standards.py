"""What a ship has as standard, for its size, its technology and its age (pp.34, 96, 102-103)."""

from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCrew,
    ShipFittings,
    ShipModel,
    ShipSize,
    ShipTechLevel,
    ShipWeapon,
    ShipWeaponKind,
)
from starkeeper.systems.onedice.rules.ships.catalog import craft_model, is_set, overlay

FULL_TANK_DAYS = 30
TORPEDOES = (ShipWeaponKind.CONVENTIONAL_TORPEDOES, ShipWeaponKind.ENERGY_TORPEDOES)
ARRAYS = (ShipWeaponKind.CONVENTIONAL_ARRAY, ShipWeaponKind.ENERGY_ARRAY)
WEAPON_NAMES = {
    ShipWeaponKind.CONVENTIONAL_TORPEDOES: "Conventional Torpedoes",
    ShipWeaponKind.ENERGY_TORPEDOES: "Energy Torpedoes",
    ShipWeaponKind.CONVENTIONAL_ARRAY: "Conventional Weapon Array",
    ShipWeaponKind.ENERGY_ARRAY: "Energy Weapon Array",
    ShipWeaponKind.CONTACT: "Contact Weapon",
}


def _default(message: Ship | ShipCrew | ShipFittings | ShipWeapon, **values: float) -> None:
    for name, value in values.items():
        if not is_set(message, name):
            setattr(message, name, value)


def tech_level(ship: Ship | ShipModel) -> ShipTechLevel:
    energy = {ShipWeaponKind.ENERGY_TORPEDOES, ShipWeaponKind.ENERGY_ARRAY} & {weapon.kind for weapon in ship.weapons}
    return ship.tech_level or (ShipTechLevel.ADVANCED if energy else ShipTechLevel.BASIC)


def transcendent(ship: Ship) -> bool:
    return ship.tech_level == ShipTechLevel.ADVANCED and ship.eras == [Era.TRANSCENDENCE]


def standard_fittings(ship: Ship) -> ShipFittings:
    """Return what a ship of this size, technology and age has without paying for it (pp.96, 102-103)."""
    advanced = ship.tech_level == ShipTechLevel.ADVANCED
    far_sighted = advanced and (ship.size >= ShipSize.LARGE or transcendent(ship))
    return ShipFittings(
        sensors=ShipTechLevel.ADVANCED if far_sighted else ShipTechLevel.BASIC,
        tractor_beam=advanced and ship.size != ShipSize.SMALL,
        auto_repair=advanced,
        barrage_level=ship.tech_level,
    )


def fill_standards(ship: Ship) -> None:
    """Fill in each missing figure that does not depend on the ship's model."""
    if ship.creature:
        ship.size = ship.size or ShipSize.HUGE
        ship.weapons = ship.weapons or [ShipWeapon(kind=ShipWeaponKind.CONTACT, name="Unarmed")]
    ship.tech_level = tech_level(ship)
    fittings = ship.fittings = overlay(standard_fittings(ship), ship.fittings or ShipFittings())
    _default(ship, health=ship.max_health, move=1, fuel_days=float(FULL_TANK_DAYS))
    _default(ship, shields=fittings.max_shields, barrages=fittings.max_barrages)
    if crew := ship.crew:
        _default(crew, health=crew.max_health, strong=crew.max_health // 10, quick=2, clever=2, defence=6)
        missing = max(0, crew.max_health - crew.health)
        _default(crew, casualties=max(0, (crew.fewest or crew.max_health) - crew.health))
        crew.casualties = min(crew.casualties, missing)
    for weapon in ship.weapons:
        weapon.name = weapon.name or WEAPON_NAMES[weapon.kind]
        if weapon.kind in TORPEDOES:
            _default(weapon, count=1)
        if weapon.kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES:
            _default(weapon, remaining=weapon.count)
    for craft in ship.craft:
        craft.model = craft_model(craft, ship.tech_level)


def fittings_of(ship: Ship) -> ShipFittings:
    assert ship.fittings is not None, "fill_standards gives every ship its fittings"
    return ship.fittings
