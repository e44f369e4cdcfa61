"""Plans a ship's picture. The book gives ships no roles, so one is guessed from the hold, weapons and crew."""

from starkeeper.engine.silhouettes import Plans, steps_reached, style_of
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraftKind, ShipSize, ShipTechLevel, ShipWeaponKind
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.rules.ships.standards import ARRAYS, TORPEDOES
from starkeeper_pdf.ship_plans import MOST_MOUNTS, Role, ShipPlan

_SIZES = {ShipSize.SMALL: 1, ShipSize.MEDIUM: 2, ShipSize.LARGE: 4, ShipSize.HUGE: 5}
_TRADERS_HOLDS = {ShipSize.MEDIUM: 40, ShipSize.LARGE: 1000, ShipSize.HUGE: 10_000}
_WARSHIPS_TORPEDOES = {ShipSize.MEDIUM: 4, ShipSize.LARGE: 16, ShipSize.HUGE: 16}
_COLONISTS = 1000
_EXPLORERS_JUMP = 2


def _torpedoes(ship: Ship) -> int:
    return sum(weapon.count for weapon in ship.weapons if weapon.kind in TORPEDOES)


def _role(ship: Ship) -> Role:
    if ship.creature:
        return "creature"
    if not ship.size or {"weapons", "cargo_capacity"} & withheld_fields(ship):
        return "plain"
    if ship.size == ShipSize.HUGE and (role := _huge_role(ship)):
        return role
    if ship.crew and ship.crew.population >= _COLONISTS:
        return "colony"
    if ship.size == ShipSize.SMALL:
        if ship.weapons:
            return "fighter"
        return "shuttle" if ship.cargo_capacity else "pod"
    is_armed = _torpedoes(ship) >= _WARSHIPS_TORPEDOES[ship.size]
    if ship.cargo_capacity >= _TRADERS_HOLDS[ship.size] and not (is_armed and ship.size == ShipSize.HUGE):
        return "freighter"
    if is_armed:
        return "warship"
    return "explorer" if ship.jump >= _EXPLORERS_JUMP else "courier"


def _huge_role(ship: Ship) -> Role | None:
    if any(weapon.kind == ShipWeaponKind.CONTACT for weapon in ship.weapons):
        return "miner"
    if ship.has_field("move") and ship.move <= 1 and ship.quick <= 1:
        return "station"
    is_alive = ship.clever and ship.crew is None and "crew" not in withheld_fields(ship)
    return "creature" if is_alive else None


def ship_plan(ship: Ship) -> ShipPlan:
    arrays = sum(weapon.kind in ARRAYS for weapon in ship.weapons)
    return ShipPlan(
        _role(ship),
        size=_SIZES.get(ship.size, 2),
        guns=min(MOST_MOUNTS, arrays + (arrays and steps_reached(ship.strong, 7))),
        launchers=steps_reached(_torpedoes(ship), 1, 3, 6, 20),
        engines=1 + steps_reached(ship.move, 3, 5),
        style=style_of(ship.model),
        sleek=ship.tech_level == ShipTechLevel.ADVANCED,
        armoured=any(item.name == "Strengthened Hull" for item in ship.improvements),
        shielded=bool(ship.fittings and ship.fittings.max_shields),
        hangars=any(craft.kind == ShipCraftKind.FIGHTER for craft in ship.craft),
    )


PLANS: Plans = {Ship: ship_plan}
