"""What every document takes and gives."""

from typing import Literal

from msgspec import Struct

_PAPER_POINTS = {"A4": (595.28, 841.89), "Letter": (612.0, 792.0)}


class PageSetup(Struct, frozen=True):
    paper: Literal["A4", "Letter"] = "A4"
    ink_saver: bool = False

    def size(self, landscape: bool = False) -> tuple[float, float]:
        """Width and height in points."""
        short, long = _PAPER_POINTS[self.paper]
        return (long, short) if landscape else (short, long)


class Printed(Struct, frozen=True):
    data: bytes
    warnings: list[str]
