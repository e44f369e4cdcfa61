"""What a ship's silhouette is drawn from, and the short code that stands for it."""

import re
from typing import Literal, cast, get_args

from msgspec import Struct, structs

Role = Literal[
    "plain",
    "pod",
    "shuttle",
    "fighter",
    "courier",
    "explorer",
    "transport",
    "freighter",
    "warship",
    "colony",
    "miner",
    "station",
    "creature",
]
LARGEST = 5
MOST_MOUNTS = 4
MOST_ENGINES = 3
STYLES = 4
_CODE = re.compile(rf"({'|'.join(get_args(Role))})-([1-5][0-4][0-4][1-3][0-3])([01]{{5}})")


class ShipPlan(Struct, frozen=True):
    """`ShipPlan()` is a ship of which nothing is known."""

    role: Role = "plain"
    size: int = 2
    """From 1, for a one-seater, to `LARGEST`."""
    guns: int = 0
    """Up to `MOST_MOUNTS`, as are the launchers."""
    launchers: int = 0
    engines: int = 1
    style: int = 0
    """Which of `STYLES` outlines its role has."""
    sleek: bool = False
    armoured: bool = False
    shielded: bool = False
    hangars: bool = False
    spinal: bool = False
    """A gun runs the length of it."""

    def code(self) -> str:
        """Return its role, and a digit for each other field. `plan_in` reads it."""
        role, *figures = structs.astuple(self)
        return f"{role}-{''.join(str(int(figure)) for figure in figures)}"


def plan_in(code: str) -> ShipPlan | None:
    if (found := _CODE.fullmatch(code)) is None:
        return None
    size, guns, launchers, engines, style = map(int, found[2])
    flags = (digit == "1" for digit in found[3])
    return ShipPlan(cast(Role, found[1]), size, guns, launchers, engines, style, *flags)
