"""Chooses the silhouette that is drawn for a ship, from its hull and its fittings."""

from starkeeper.engine.silhouettes import Plans, steps_reached, style_of
from starkeeper.gen.empires.v1.catalog_pb import Role as Purpose
from starkeeper.gen.empires.v1.catalog_pb import Technology
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.catalog import HULLS, TECHNOLOGIES
from starkeeper_pdf.ship_plans import MOST_MOUNTS, Role, ShipPlan

_HOMEBREW = Technology(weapon="Its own")
"""A fitting that the chart lacks is drawn as a gun."""


def _slots(ship: Ship) -> int:
    if hull := HULLS.get(ship.hull):
        return hull.slots
    return ship.figures.slots if ship.figures else 0


def _role(ship: Ship, fitted: list[Technology]) -> Role:
    if ship.orbital_base:
        return "station"
    if not _slots(ship):
        return "plain"
    if any(one.role == Purpose.REPAIR for one in fitted):
        return "miner"  # A miner's arms serve for a repair ship's.
    return "fighter" if _slots(ship) == 1 else "warship"


def ship_plan(ship: Ship) -> ShipPlan:
    fitted = [TECHNOLOGIES.get(fitting.name) or _HOMEBREW for fitting in ship.fittings]
    launchers = sum(one.weapon == "Missile" or one.role == Purpose.BATTERY for one in fitted)
    guns = sum(one.weapon not in ("", "Missile") for one in fitted)
    return ShipPlan(
        _role(ship, fitted),
        size=steps_reached(_slots(ship), 1, 2, 3, 5, 8) or 2,
        guns=min(MOST_MOUNTS, guns),
        launchers=min(MOST_MOUNTS, 2 * launchers),
        engines=1 + steps_reached(_slots(ship), 3, 7),
        style=style_of(ship.hull),
        sleek=any(one.role == Purpose.ENGINES for one in fitted),
        armoured=any(one.armour and not one.weapon for one in fitted),
        shielded=any(one.role == Purpose.SHIELD for one in fitted),
        spinal=any(one.role == Purpose.AXIAL for one in fitted),
    )


PLANS: Plans = {Ship: ship_plan}
