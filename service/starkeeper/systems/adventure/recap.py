"""What a night's recap says of characters and vehicles. The game keeps no money or gear, so their views are enough."""

from typing import Any

from starkeeper.engine.recaps import SheetRecap
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle

RECAPS: dict[type, SheetRecap[Any]] = {
    Character: SheetRecap(facts=("Attributes", "Skills"), passing=("motivation", "focus", "target_lock")),
    Vehicle: SheetRecap(is_partys=True),
}
