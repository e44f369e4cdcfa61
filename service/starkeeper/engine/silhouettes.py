"""The plan of any game's ship, from which its silhouette is drawn.

A game that has ships has a module `silhouettes`, whose `PLANS` gives a function for each type. It takes a viewer's
copy, and reads only what play leaves alone, so that a ship looks the same with its racks and its hold empty.
"""

from collections.abc import Callable
from functools import cache
from typing import Any
from zlib import crc32

from starkeeper.core.messages import system_of
from starkeeper.core.names import name_key
from starkeeper.engine.games import game_module
from starkeeper_pdf.ship_plans import STYLES, ShipPlan

Plans = dict[type, Callable[[Any], ShipPlan]]


def plan_of(thing: Any) -> ShipPlan | None:
    """Return None for anything but a ship."""
    kind: type = type(thing)
    plan = None if thing is None else _planner(kind)
    return plan(thing) if plan else None


@cache
def _planner(kind: type) -> Callable[[Any], ShipPlan] | None:
    module = game_module(system_of(kind()), "silhouettes")
    plans: Plans = module.PLANS if module else {}
    return plans.get(kind)


def style_of(model: str) -> int:
    """Choose an outline from a model's name, so that all ships of one model look alike."""
    return crc32(name_key(model).encode()) % STYLES


def steps_reached(figure: int, *thresholds: int) -> int:
    return sum(figure >= threshold for threshold in thresholds)
