"""How much to try to mend, as a choice."""

from starkeeper.engine.views.offers import Option
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships import upkeep

_AMOUNTS = {
    Mending.HALF_DIE: ("half-die", "Up to 3"),
    Mending.ONE_DIE: ("one-die", "1 to 6"),
    Mending.DOUBLE_DIE: ("double-die", "2 to 12"),
}


def mending_option(mending: Mending, noun: str, increase: int = 0) -> Option:
    value, amount = _AMOUNTS[mending]
    return Option(value, f"{amount} {noun}", mending, f"The roll must reach {MENDING_TARGETS[mending] + increase}.")


def repair_options(ship: Ship, strong: int, increase: int = 0) -> list[Option]:
    """Return the amounts that a crew can try to mend, with the highest expected gain first."""
    effort = upkeep.repair_attempt(ship, strong)
    ranked = sorted(_AMOUNTS, key=lambda mending: -upkeep.repair_worth(ship, effort, mending, increase))
    return [mending_option(mending, "Health", increase) for mending in ranked]
