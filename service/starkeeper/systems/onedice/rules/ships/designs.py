"""The figures that follow from a model and its improvements (pp.69, 100-104).

Building, editing and completing a ship all get them from `design`. A refit takes the same steps, one at a time.
"""

from collections.abc import Iterable
from fractions import Fraction

from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCrew,
    ShipFittings,
    ShipImprovement,
    ShipModel,
    ShipTechLevel,
    ShipWeapon,
    ShipWeaponKind,
)
from starkeeper.gen.onedice.v1.ship_service_pb import ShipImprovementModel
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.ships import catalog
from starkeeper.systems.onedice.rules.ships.standards import (
    ARRAYS,
    WEAPON_NAMES,
    fill_standards,
    fittings_of,
    standard_fittings,
)

TUBE_PRICE = 100_000
ENERGY = {
    ShipWeaponKind.CONVENTIONAL_TORPEDOES: ShipWeaponKind.ENERGY_TORPEDOES,
    ShipWeaponKind.CONVENTIONAL_ARRAY: ShipWeaponKind.ENERGY_ARRAY,
}


def design(model: ShipModel, improvements: Iterable[ShipImprovement], price: int | None) -> Ship:
    """Return a new ship with these improvements, legal or not. `price` is the model's standard one.

    An improvement that no catalogue lists changes nothing but the ship's price.
    """
    ship = catalog.from_model(model)
    fill_standards(ship)
    for wanted in improvements:
        entry = catalog.IMPROVEMENTS.get(wanted.name)
        if entry is None:
            ship.improvements.append(copy_of(wanted))
        elif has_already(ship, entry):
            ship.improvements.append(ShipImprovement(name=entry.name, count=wanted.count or 1, cost=0))
        else:
            fit(ship, entry, wanted.count or 1, price)
    if price is not None:
        ship.cost = min(MOST_CREDITS, price + sum(fitted.cost for fitted in ship.improvements))
    return ship


def basis_of(ship: Ship, model: ShipModel) -> ShipModel:
    """Return the model with the ship's own basic figures.

    Those are its Strong, size, technology, eras and crew size, on which its other figures depend.
    """
    figures = ShipModel(size=ship.size, eras=list(ship.eras), tech_level=ship.tech_level)
    if ship.has_field("strong"):
        figures.strong = ship.strong
    if model.crew and ship.crew and ship.crew.max_health:
        figures.crew = ShipCrew(max_health=ship.crew.max_health)
    basis = catalog.amended(model, figures)
    if ship.tech_level == ShipTechLevel.ADVANCED and model.tech_level == ShipTechLevel.BASIC:
        modernise(basis)
    if ship.eras != model.eras:
        date_sensors(basis)
    return basis


def modernise(ship: Ship | ShipModel) -> None:
    """Give an older design a warp drive and energy weapons (p.69)."""
    ship.tech_level = ShipTechLevel.ADVANCED
    ship.early_jump = False
    for weapon in ship.weapons:
        kind = ENERGY.get(weapon.kind, weapon.kind)
        if weapon.name == WEAPON_NAMES[weapon.kind]:
            weapon.name = WEAPON_NAMES[kind]
        weapon.kind = kind
        weapon.clear_field("remaining")


def date_sensors(model: ShipModel) -> None:
    """Give basic sensors to a ship built in the Age of Exploitation, however large it is (p.96)."""
    if model.eras == [Era.EXPLOITATION]:
        model.fittings = model.fittings or ShipFittings()
        model.fittings.sensors = model.fittings.sensors or ShipTechLevel.BASIC


def weapon_of(ship: Ship, *kinds: ShipWeaponKind | None) -> ShipWeapon | None:
    return next((weapon for kind in kinds for weapon in ship.weapons if weapon.kind == kind), None)


def has_already(ship: Ship, entry: ShipImprovementModel) -> bool:
    if entry.fittings and not entry.fittings.max_barrages:
        return catalog.overlay(copy_of(fittings_of(ship)), entry.fittings) == ship.fittings
    if entry.clever:
        return ship.clever >= entry.clever
    return entry.weapon in ARRAYS and weapon_of(ship, entry.weapon) is not None


def fit(ship: Ship, entry: ShipImprovementModel, count: int, standard: int | None) -> ShipImprovement:
    """Add an improvement to the ship's figures, and return it with its price if that can be known."""
    each = entry.credits + entry.credits_per_strong * ship.strong
    each += entry.credits_by_size[ship.size - 1] if entry.credits_by_size else 0
    price = count * (each + round(Fraction(str(entry.share)) * (standard or 0)))
    ship.quick += entry.quick * count
    ship.defence += entry.defence * count
    ship.move = max(0, ship.move + entry.move * count)
    if entry.jump:
        ship.jump = entry.jump
    if entry.clever:
        ship.clever = entry.clever
    if entry.fittings:
        fittings = fittings_of(ship)
        carried = fittings.max_barrages
        catalog.overlay(fittings, entry.fittings)
        if entry.fittings.max_barrages:
            ship.barrages = fittings.max_barrages = carried + count
        ship.shields = fittings.max_shields
    if entry.weapon:
        price += _arm(ship, entry.weapon, count)
    fitted = ShipImprovement(name=entry.name, count=count)
    if standard is not None or not entry.share:
        fitted.cost = price
    ship.improvements.append(fitted)
    return fitted


def _arm(ship: Ship, kind: ShipWeaponKind, count: int) -> int:
    """Add a weapon or more torpedoes, and return the price of any tube that rockets need."""
    weapon = weapon_of(ship, kind)
    tube = TUBE_PRICE if weapon is None and kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES else 0
    if weapon is None:
        ship.weapons.append(weapon := ShipWeapon(kind=kind, name=WEAPON_NAMES[kind]))
    if kind not in ARRAYS:
        weapon.count += count
    if kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES:
        weapon.remaining = weapon.count
    return tube


def take_out(ship: Ship, model: ShipModel, entry: ShipImprovementModel) -> int:
    """Undo what an improvement did to the ship's figures, and return how many of it there were."""
    fitted = [old for old in ship.improvements if catalog.IMPROVEMENTS.get(old.name) is entry]
    count = sum(old.count or 1 for old in fitted)
    if not count:
        return 0
    ship.improvements = [old for old in ship.improvements if old not in fitted]
    ship.quick = max(0, ship.quick - entry.quick * count)
    ship.defence = max(0, ship.defence - entry.defence * count)
    ship.move -= entry.move * count
    if entry.jump:
        ship.jump = model.jump
    if entry.clever:
        ship.clever = model.clever
    fittings = fittings_of(ship)
    original = catalog.overlay(standard_fittings(ship), model.fittings or ShipFittings())
    for field in entry.fittings or ():
        if field.name == "max_barrages":
            ship.barrages = fittings.max_barrages = max(0, fittings.max_barrages - count)
            if not fittings.max_barrages:
                fittings.clear_field("max_barrages")
        elif field in original:
            fittings[field] = original[field]
        else:
            del fittings[field]
    # A weapon that was bought for a basic ship may have become an energy one since.
    if weapon := weapon_of(ship, entry.weapon, ENERGY.get(entry.weapon)):
        weapon.count -= count
        ship.weapons = [other for other in ship.weapons if other is not weapon or weapon.count > 0]
    return count


def own_model(ship: Ship) -> ShipModel:
    """Make a model for a ship that is in no catalogue, by taking off its improvements and standard fittings."""
    bare = copy_of(ship)
    if ship.has_field("cost"):
        bare.cost = max(0, ship.cost - sum(fitted.cost for fitted in ship.improvements))
    for fitted in ship.improvements:
        if entry := catalog.IMPROVEMENTS.get(fitted.name):
            take_out(bare, ShipModel(), entry)
    fittings = fittings_of(bare)
    standard = standard_fittings(bare)
    for field in standard:
        if fittings[field] == standard[field]:
            del fittings[field]
    return catalog.to_model(bare)
