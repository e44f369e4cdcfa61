"""What every document takes and gives."""

from typing import Literal

from msgspec import Struct

_PAPER_POINTS = {"A4": (595.28, 841.89), "Letter": (612.0, 792.0)}


class PageSetup(Struct, frozen=True):
    paper: Literal["A4", "Letter"] = "A4"
    ink_saver: bool = False
    booklet: bool = False

    def size(self, landscape: bool = False) -> tuple[float, float]:
        """A page's width and height in points. In a booklet, that is half of the paper."""
        short, long = self.sheet_size()
        if self.booklet:
            short, long = long / 2, short
        return (long, short) if landscape else (short, long)

    def sheet_size(self, landscape: bool = False) -> tuple[float, float]:
        """The whole paper's width and height, for what is cut out or laid flat."""
        short, long = _PAPER_POINTS[self.paper]
        return (long, short) if landscape else (short, long)


class Printed(Struct, frozen=True):
    data: bytes
    warnings: list[str]
