"""Chooses the silhouette that is drawn for a ship. Its Strength gives its size, and it has no weapons."""

from starkeeper.engine.silhouettes import Plans, steps_reached, style_of
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper_pdf.ship_plans import Role, ShipPlan

_SIZES = {"d2": 1, "d4": 2, "d6": 2, "d8": 3, "d10": 4}
_TRADERS_TONS = 100


def _role(ship: Ship, size: int) -> Role:
    if "firefly" in ship.model.casefold():
        return "transport"
    if not ship.strength:
        return "plain"
    if ship.cargo_tons >= _TRADERS_TONS:
        return "freighter"
    if size == 1:
        return "shuttle"
    if ship.has_field("cargo_tons"):
        return "explorer" if size > 2 else "courier"
    return "freighter"


def ship_plan(ship: Ship) -> ShipPlan:
    size = _SIZES.get(ship.strength, 5) if ship.strength else 2
    return ShipPlan(_role(ship, size), size, engines=1 + steps_reached(ship.speed, 4, 6), style=style_of(ship.model))


PLANS: Plans = {Ship: ship_plan}
