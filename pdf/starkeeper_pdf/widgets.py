"""The small parts that blocks are drawn with, and the space they are laid out in."""

from collections.abc import Sequence

from msgspec import Struct, structs

from starkeeper_pdf.flow import Item, Strip
from starkeeper_pdf.shapes import Align, Field, Font, Line, Point, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, wrap
from starkeeper_pdf.theme import Theme

LEADING = 1.3


class Space(Struct, frozen=True):
    """The room that blocks are laid out in. No strip may be taller than `tallest`, so every strip fits on a page."""

    width: float
    tallest: float
    theme: Theme
    size: float = 9.0
    """Body text. Everything else is in proportion to it."""
    fillable: bool = False
    bookmarks: bool = False

    def narrowed(self, width: float) -> "Space":
        return structs.replace(self, width=width)

    @property
    def small(self) -> float:
        return max(SMALLEST, self.size * 0.8)

    @property
    def gap(self) -> float:
        return self.size * 0.9

    @property
    def row(self) -> float:
        """The height of a line that can be written on by hand."""
        return self.size * 1.8


def chamfered(x: float, y: float, width: float, height: float, cut: float) -> list[Point]:
    """The house outline: a rectangle that lacks its top left and bottom right corners."""
    right, bottom = x + width, y + height
    return [(x + cut, y), (right, y), (right, bottom - cut), (right - cut, bottom), (x, bottom), (x, y + cut)]


def solid(points: Sequence[Point], theme: Theme) -> Polygon:
    return Polygon(points, fill=theme.solid, stroke=theme.ink, stroke_width=0.8)


def rule(left: float, right: float, y: float, colour: str, weight: float = 0.5) -> Line:
    return Line(((left, y), (right, y)), stroke=colour, stroke_width=weight)


def cross(box: Rect, colour: str, weight: float) -> list[Shape]:
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    diagonals = (((left, top), (right, bottom)), ((left, bottom), (right, top)))
    return [Line(points, stroke=colour, stroke_width=weight) for points in diagonals]


def stacked(
    lines: Sequence[str], x: float, top: float, size: float, font: Font, colour: str, align: Align = "left"
) -> list[Text]:
    """Lines that each take `size * LEADING` of height, from `top` down."""
    return [
        Text(x, top + size * (1 + i * LEADING), line, size, font, colour, align) for i, line in enumerate(lines) if line
    ]


def line_strips(
    lines: Sequence[str], x: float, size: float, font: Font, colour: str, align: Align = "left"
) -> list[Item]:
    """A strip for each line. A page break leaves neither the first line nor the last on its own."""
    return [
        Strip(
            size * LEADING,
            stacked([line], x, 0, size, font, colour, align),
            i + 1 < len(lines) and i in (0, len(lines) - 2),
        )
        for i, line in enumerate(lines)
    ]


def prose(text: str, space: Space, size: float, font: Font, colour: str) -> list[Item]:
    return line_strips(wrap(text, space.width, size, font), 0, size, font, colour)


def entry(space: Space, name: str, value: str, box: Rect, texts: Sequence[Text], align: Align = "left") -> list[Shape]:
    """Return text that a player may change. On a fillable page it becomes a form field."""
    if not space.fillable:
        return list(texts)
    return [Field(name, box, value, texts, align)]


def kept(items: Sequence[Item]) -> list[Item]:
    """Mark items so that each stays on the same page as whatever follows it."""
    return [structs.replace(item, keep=True) for item in items]
