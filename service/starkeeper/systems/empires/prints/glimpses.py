"""The figures of a ship that a card or a roster can show. Those that are concealed are shown as unknown."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starkeeper.core.errors import within
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.secrecy.withheld import UNKNOWN, withheld_fields
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.ships import Vessel

_FOR_THE_RULES = {"hull", "orbital_base", "drive", "electronics", "fittings", "damage_order", "damage"}
NAMELESS = "Unknown ship"


def checked_if_known(ships: Sequence[Ship], chart: Chart) -> list[Vessel | Ship]:
    """Check each ship, but leave a partly concealed one as it is, because its figures cannot be worked out."""
    fleet: list[Vessel | Ship] = []
    for place, ship in enumerate(ships):
        with within(f"ships[{place}]"):
            fleet.append(ship if withheld_fields(ship) & _FOR_THE_RULES else Vessel(ship, chart))
    return fleet


def is_wrecked(ship: Ship) -> bool:
    return ship.damage is not None and ship.damage.destroyed


def numbers_of(ship: Ship, electronics_known: bool = True) -> dict[str, str]:
    figures = ship.figures
    upkeep = str(figures.upkeep) if figures else UNKNOWN
    return {
        "Speed": str(figures.speed) if figures else UNKNOWN,
        "Electronics": str(ship.electronics) if electronics_known else UNKNOWN,
        "Boxes": f"{figures.boxes}/{figures.max_boxes}" if figures else UNKNOWN,
        "Cost": str(figures.cost) if figures else UNKNOWN,
        "Upkeep": "–" if is_wrecked(ship) else upkeep,
    }


def tally(names: Iterable[str]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items())


class Glimpse:
    """What a player knows of a concealed ship."""

    def __init__(self, ship: Ship) -> None:
        withheld = withheld_fields(ship)
        self.numbers = numbers_of(ship, "electronics" not in withheld)
        self.drive = UNKNOWN if "drive" in withheld else ship.drive or "–"
        fittings = (
            " ".join(filter(None, [each.name, each.weapon, str(each.level or ""), "(hit)" if each.lost else ""]))
            for each in ship.fittings
        )
        self.fittings = UNKNOWN if "fittings" in withheld else tally(fittings)
