"""Time and distance: flights within a system (p.96), jumps and fuel (p.103), and cargo prices (p.47)."""

from fractions import Fraction

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_options_pb import ShipOptions
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargoGrade, ShipSystem, ShipTechLevel
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.gen.onedice.v1.ship_voyage_service_pb import ShipTimeUnit
from starkeeper.systems.onedice.rules.ships.damage import strike
from starkeeper.systems.onedice.rules.ships.figures import faults_in, move_now
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of, transcendent
from starkeeper.systems.onedice.rules.ships.stations import is_manned
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming

LONGEST_LEG = 6 * 2
HOURS_IN = {ShipTimeUnit.DAYS: Fraction(24), ShipTimeUnit.HOURS: Fraction(1), ShipTimeUnit.MINUTES: Fraction(1, 60)}
CARGO_PRICES = {
    ShipCargoGrade.CHEAP: (500, 1000),
    ShipCargoGrade.STANDARD: (2000, 5000),
    ShipCargoGrade.EXPENSIVE: (5000, 12_000),
    ShipCargoGrade.SPECIALIST: (20_000, 40_000),
}
"""The buying and the selling price of a cargo unit."""


def round_seconds(options: Options) -> int:
    return (options.ships or ShipOptions()).round_seconds or 60


def light_years(cells: int, options: Options | None) -> float:
    """Return the length of some cells of the map (ruling `jump-time`)."""
    rules = options and options.voyages
    return cells * ((rules and rules.light_years_per_cell) or 1)


def time_unit(ship: Ship) -> ShipTimeUnit:
    if ship.tech_level == ShipTechLevel.BASIC:
        return ShipTimeUnit.DAYS
    return ShipTimeUnit.MINUTES if transcendent(ship) else ShipTimeUnit.HOURS


def require_manned(ship: Ship) -> None:
    if ship.health <= 0:
        raise not_allowed("CANNOT_ACT", f"{ship.name} is a hulk. Repair it above 0 Health first.")
    if not is_manned(ship):
        raise not_allowed("CANNOT_ACT", f"{ship.name} has nobody to run it. Heal or replace its crew first.")


def require_move(ship: Ship) -> None:
    if not move_now(ship):
        raise not_allowed("CANNOT_ACT", f"{ship.name} has Move 0, and cannot travel.")


def require_off_the_map(ship: Ship) -> None:
    if ship.position is not None:
        raise not_allowed("ON_MAP", f"{ship.name} is on a map, so it needs a destination. Use voyages:fly.", "ship")


def require_spaceworthy(ship: Ship) -> None:
    require_manned(ship)
    if not ship.fuel_days and not fittings_of(ship).warp_reactor:
        raise not_allowed("NO_FUEL", f"{ship.name}'s tank is empty. Refuel it first.")


def fly_leg(ship: Ship, roll: Narrator) -> Fraction:
    """Return the time from one planet to the next, in the ship's own unit."""
    require_move(ship)
    move = move_now(ship)
    face = roll.die(6, "the distance to the next planet")
    time = Fraction(face * 2, move)
    unit = time_unit(ship).name.lower()
    roll.say(f"A leg takes {face} × 2 ÷ {move} (Move) = {float(time):.4g} {unit}.", about=[ship])
    return time


def reserve_days(ship: Ship) -> Fraction:
    """Return the fuel that the longest jump leaves in a full tank: enough for the longest leg out, and another in."""
    return 2 * Fraction(LONGEST_LEG, max(1, ship.move)) * HOURS_IN[time_unit(ship)] / 24


def jump_fuel(ship: Ship, distance: int) -> Fraction:
    """Return the days of fuel that a jump takes."""
    return (FULL_TANK_DAYS - reserve_days(ship)) * distance / ship.jump


def has_fuel_for(ship: Ship, days: Fraction) -> bool:
    return fittings_of(ship).warp_reactor or round(float(days) - ship.fuel_days, 4) <= 0


def require_jump_drive(ship: Ship) -> None:
    if not ship.jump:
        raise not_allowed("NOT_FITTED", f"{ship.name} cannot jump. A larger ship must carry it.")
    if faults_in(ship, ShipSystem.JUMP_DRIVE):
        raise not_allowed("SYSTEM_DAMAGED", f"{ship.name}'s jump drive is out of action. Repair the ship first.")


def jump(vessel: Vessel, distance: int, roll: Narrator) -> None:
    ship = vessel.ship
    require_off_the_map(ship)
    require_spaceworthy(ship)
    require_jump_drive(ship)
    if distance > ship.jump:
        raise not_allowed("OUT_OF_RANGE", f"{ship.name} can jump {ship.jump} at most, not {distance}.", "distance")
    days = jump_fuel(ship, distance)
    if not has_fuel_for(ship, days):
        message = (
            f"That jump takes {float(days):.4g} days of fuel, and {ship.name} has {ship.fuel_days:.4g}. Refuel it."
        )
        raise not_allowed("NO_FUEL", message)
    roll.say(
        f"{ship.name} jumps {distance} of a possible {ship.jump}.",
        about=[ship],
        plain=naming("{} jumps {}.", vessel, counted(distance, "cell")),
    )
    if not fittings_of(ship).warp_reactor:
        roll.cite("jump-reserve")
    burn(ship, days, roll)


def burn(ship: Ship, days: Fraction, roll: Narrator) -> None:
    if days and not fittings_of(ship).warp_reactor:
        roll.cite("ship-fuel")
        ship.fuel_days = max(0.0, round(ship.fuel_days - float(days), 6))
        roll.say(f"{ship.name} has fuel for {ship.fuel_days:.4g} days.", about=[ship])


def pass_hours(ship: Ship, hours: Fraction | int, options: Options) -> None:
    """Recharge the shields and run down the wait for repairs."""
    ship.shields = min(fittings_of(ship).max_shields, ship.shields + int(hours * 3600) // round_seconds(options))
    ship.repair_wait_hours = max(0, ship.repair_wait_hours - int(hours))


def gather_dust(
    vessel: Vessel, hours: Fraction | int, where: ShipSurroundings | None, options: Options, roll: Narrator
) -> int:
    """Deal a space cloud's 1 damage a day, which ignores shields (p.118), and return the damage."""
    if not where or LocationKind.SPACE_CLOUD not in where.kinds:
        return 0
    roll.cite("ship-locations")
    days = int(hours // 24)
    roll.say(f"{vessel.name} spends {counted(days, 'whole day')} in the cloud's dust.", about=[vessel])
    return strike(vessel, days, options, roll, dust=True).damage
