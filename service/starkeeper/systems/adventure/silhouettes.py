"""Chooses a vehicle's silhouette from its Hull Points, its handling and its weapons."""

from starkeeper.engine.silhouettes import Plans, steps_reached
from starkeeper.gen.adventure.v1.character_pb import Vehicle
from starkeeper_pdf.ship_plans import STYLES, Role, ShipPlan


def _role(vehicle: Vehicle, size: int) -> Role:
    if not (vehicle.max_hull and vehicle.has_field("weapon")):
        return "plain"
    if size == 1:
        return "fighter" if vehicle.weapon else "shuttle"
    if vehicle.weapon + vehicle.turret >= 6:
        return "warship"
    return "courier" if vehicle.manoeuvrability > 0 else "freighter"


def vehicle_plan(vehicle: Vehicle) -> ShipPlan:
    size = steps_reached(vehicle.max_hull, 1, 9, 15, 25, 50) or 2
    return ShipPlan(
        _role(vehicle, size),
        size,
        guns=steps_reached(vehicle.weapon, 1, 4) + steps_reached(vehicle.turret, 1, 4),
        engines=1 + steps_reached(vehicle.max_speed, 4, 6),
        style=vehicle.manoeuvrability % STYLES,
        armoured=vehicle.armour > 2,
    )


PLANS: Plans = {Vehicle: vehicle_plan}
