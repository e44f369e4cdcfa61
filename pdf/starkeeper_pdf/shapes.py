"""The vector shapes that every page and drawing is made of.

The origin is the top left, y runs down, and later shapes cover earlier ones. A colour is "#rrggbb"; None paints
nothing. A dash is the lengths of a stroke and a gap.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Font = Literal["regular", "bold", "italic", "display"]
Align = Literal["left", "centre", "right"]
ALIGN_SHARE: dict[Align, float] = {"left": 0.0, "centre": 0.5, "right": 1.0}
BLACK = "#000000"
WHITE = "#ffffff"


class Painted(Struct, frozen=True, kw_only=True, tag=True):
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1.0
    dash: tuple[float, float] | None = None
    opacity: float = 1.0


class Rect(Painted, frozen=True):
    x: float
    y: float
    width: float
    height: float


class Circle(Painted, frozen=True):
    x: float
    y: float
    radius: float


class Ellipse(Painted, frozen=True):
    x: float
    y: float
    radius_x: float
    radius_y: float


class Polygon(Painted, frozen=True):
    points: Sequence[Point]


class Line(Painted, frozen=True):
    """An open path through two points or more. Give it a `stroke`."""

    points: Sequence[Point]


class Text(Struct, frozen=True, tag=True):
    """One line, with its baseline at y. Capitals are 0.7 of `size` tall, so y + 0.35 * size centres them on y."""

    x: float
    y: float
    text: str
    size: float = 9.0
    font: Font = "regular"
    colour: str = BLACK
    align: Align = "left"
    halo: str | None = None
    """An outline in this colour keeps the letters clear of lines behind them."""


class Image(Struct, frozen=True, tag=True):
    """A JPEG, stretched to its box. With an `outline`, only what lies inside that is shown."""

    x: float
    y: float
    width: float
    height: float
    jpeg: bytes
    outline: Sequence[Point] = ()


class Group(Struct, frozen=True, tag=True):
    """Shapes scaled, turned clockwise by `angle` degrees, then moved to (x, y)."""

    shapes: "Sequence[Shape]"
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    angle: float = 0.0
    window: tuple[float, float, float, float] | None = None
    """The left, top, width and height of all that shows, in the shapes' own coordinates. SVG ignores it."""


class Anchor(Struct, frozen=True, tag=True):
    """A place that a `blocks.Reference` can point to, and with a title a bookmark. Only PDFs show it."""

    name: str = ""
    title: str = ""
    level: int = 0


class PageNumber(Struct, frozen=True, tag=True):
    """The number of an anchor's page, ending at x, in a line that links to it from x = 0. Only PDFs show it."""

    anchor: str
    x: float
    y: float
    size: float
    colour: str


class Field(Struct, frozen=True, tag=True):
    """A form field that shows `shapes` until it is edited; a tick box if `value` is a bool. Only PDFs show it."""

    name: str
    box: Rect
    value: str | bool
    shapes: Sequence[Text] = ()
    align: Align = "left"


Shape = Rect | Circle | Ellipse | Polygon | Line | Text | Image | Group | Anchor | PageNumber | Field


class Drawing(Struct, frozen=True):
    """Shapes on a canvas whose units are points in a PDF and, unless scaled, pixels in SVG and PNG."""

    width: float
    height: float
    shapes: Sequence[Shape]
    background: str | None = None
    title: str = ""

    def __post_init__(self) -> None:
        if not (self.width > 0 and self.height > 0):
            raise ValueError(f"A drawing needs a width and height above 0, not {self.width} by {self.height}.")


def rgb(colour: str) -> tuple[int, int, int]:
    if len(colour) != 7 or colour[0] != "#" or colour[1:].strip("0123456789abcdefABCDEF"):
        raise ValueError(f'A colour is written "#rrggbb", not {colour!r}.')
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue
