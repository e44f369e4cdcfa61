"""What a ship looks like, from its size and its modules."""

from starkeeper.engine.silhouettes import Plans, steps_reached, style_of
from starkeeper.gen.spacerock.v1.ship_pb import Harm, Ship
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.spacerock.catalog import SIZES
from starkeeper.systems.spacerock.rules.ships import holds_for
from starkeeper_pdf.ship_plans import LARGEST, MOST_MOUNTS, Role, ShipPlan


def _role(ship: Ship, size: int) -> Role:
    if size == 1:
        return "fighter"
    if not size or "modules" in withheld_fields(ship):
        return "plain"
    weapons = sum(bool(module.damage) for module in ship.modules)
    holds_filled = sum(map(holds_for, ship.modules))
    if weapons > 1:
        return "warship"
    if ship.holds - holds_filled >= 7:
        return "freighter"
    return "warship" if weapons and any(module.armour for module in ship.modules) else "courier"


def ship_plan(ship: Ship) -> ShipPlan:
    listed = SIZES.get(ship.size)
    size = min(LARGEST, ship.size_class or (listed.size_class if listed else 0))
    weapons = [module for module in ship.modules if module.damage]
    launchers = sum(module.harm == Harm.SHIELDS_ONLY or "Rocket" in module.name for module in weapons)
    return ShipPlan(
        _role(ship, size),
        size=size or 2,
        guns=min(MOST_MOUNTS, len(weapons) - launchers),
        launchers=min(MOST_MOUNTS, 2 * launchers),
        engines=2 + steps_reached(sum(module.engines for module in ship.modules), 1),
        style=style_of(min((module.name for module in weapons), default="")),
        armoured=any(module.armour for module in ship.modules),
        shielded=any(module.shields or module.shield_die for module in ship.modules),
    )


PLANS: Plans = {Ship: ship_plan}
