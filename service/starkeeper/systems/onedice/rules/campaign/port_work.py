"""What a port does for a ship, for how much and in how long (p.132): fuel, supplies, repairs and refits."""

from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.gen.onedice.v1.money_options_pb import MoneyOptions
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.campaign import ports
from starkeeper.systems.onedice.rules.ships import upkeep
from starkeeper.systems.onedice.rules.ships.refits import Changes
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS

EMERGENCY_REPAIRS = 1
STANDARD = 3
MAJOR_REPAIRS = 4
BASIC_SHIPYARD = 5
FULL_SHIPYARD = 6
_PORTS = {1: "a frontier", 2: "a poor", 3: "a standard", 4: "a good", 5: "a very good", 6: "an excellent"}
_USUAL = MoneyOptions(
    fuel_price=100, repair_price=2000, repair_hours=6, refit_days=3, refund_percent=50, credit_days=30
)
Figure = Literal["fuel_price", "repair_price", "repair_hours", "refit_days", "refund_percent", "credit_days"]
_REBUILD_JOBS = 10
"""A change of technology takes as long as this many improvements."""


@dataclass
class Work:
    """One job for a port."""

    name: str
    """What the ledger calls it, such as `Fuel`."""
    port: int
    """The lowest port rating that can do it."""
    price: int | None
    """Negative if money comes back, and None if part of it has no price."""
    working: str
    ruling: str
    hours: int = 0


class Repairs(NamedTuple):
    health: int
    work: Work


def house_rule(options: Options | None, name: Figure) -> int:
    given = options.money if options else None
    return int(getattr(given if given and given.has_field(name) else _USUAL, name))


def can_do(ship: Ship, work: Work) -> bool:
    """Whether the ship's port can do the work. For a ship on no map, any port will do."""
    port = ports.port_at(ship)
    return port is None or port >= work.port


def port_words(port: int) -> str:
    return f"{_PORTS[port]} port ({port})" if port else "no port"


def require_port(ship: Ship, work: Work) -> None:
    if not can_do(ship, work):
        here = port_words(ports.port_at(ship) or 0)
        better = " or better" if work.port < FULL_SHIPYARD else ""
        message = f"{work.name}: that takes {port_words(work.port)}{better}, and {ship.name} is at {here}."
        raise not_allowed("PORT_NEEDED", message)


def _by_size(ship: Ship, count: int, what: str, price: int) -> tuple[int, str]:
    size = int(ship.size)
    return count * price * size, f"{what} × {price:,} × {size} ({enum_words(ship.size).lower()} ship)"


def fuel_price(ship: Ship, days_left: float, options: Options | None) -> tuple[int, str]:
    """Return the price of filling a tank, and its working. Part of a day is charged as a whole one."""
    days = ceil(round(FULL_TANK_DAYS - days_left, 4))
    return _by_size(ship, days, counted(days, "day"), house_rule(options, "fuel_price"))


def fuel(ship: Ship, options: Options | None) -> Work:
    price, working = fuel_price(ship, ship.fuel_days, options)
    return Work("Fuel", STANDARD, price, working, "port-fuel")


def supplies(ship: Ship) -> Work:
    rockets, barrages = upkeep.ammunition_spent(ship)
    working = f"{rockets} × {upkeep.ROCKET_PRICE:,} (rockets) + {barrages} × {upkeep.BARRAGE_PRICE:,} (barrages)"
    return Work("Supplies", STANDARD, upkeep.ammunition_price(rockets, barrages), working, "port-fuel")


def repairs(ship: Ship, options: Options | None, *, anywhere: bool = False) -> Repairs:
    """Return the most that the ship's port can mend. If it can mend nothing, `work.port` is the rating needed."""
    port = None if anywhere else ports.port_at(ship)
    half = max(1, ship.max_health // 2)
    if ship.health * 2 > ship.max_health:
        name = "Minor repairs"
        least = STANDARD
        health = ship.max_health
    elif port is None or port >= MAJOR_REPAIRS or ship.health >= half:
        name = "Major repairs"
        least = MAJOR_REPAIRS
        health = ship.max_health
    else:
        name = "Emergency repairs"
        least = EMERGENCY_REPAIRS
        health = half
    mended = health - ship.health
    price, working = _by_size(ship, mended, f"{mended} Health", house_rule(options, "repair_price"))
    hours = mended * house_rule(options, "repair_hours")
    return Repairs(mended, Work(name, least, price, working, "port-repairs", hours))


def refit(changes: Changes, options: Options | None) -> Work:
    percent = house_rule(options, "refund_percent")
    price = None if changes.bought is None else changes.bought - changes.taken_out * percent // 100
    fitted = f"{changes.bought:,} (fitted) - " if changes.bought else ""
    working = f"{fitted}{percent}% of {changes.taken_out:,} (taken out)" if changes.taken_out else ""
    name = f"Refit ({listing(changes.kinds)})" if 0 < len(changes.kinds) <= 3 else "Refit"
    jobs = len(changes.kinds) + (_REBUILD_JOBS if changes.is_rebuilt else 0)
    port = FULL_SHIPYARD if changes.is_advanced or changes.is_rebuilt else BASIC_SHIPYARD
    return Work(name, port, price, working, "port-refits", 24 * jobs * house_rule(options, "refit_days"))
