"""A drawing at its true size, over as many sheets as it needs.

Neighbouring sheets overlap. Each seam runs along the middle of an overlap, between two targets in the margins: the
later sheet is cut along it, and laid on the earlier so that the targets meet.
"""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import structs

from starkeeper_pdf.bounds import Box, box_of, box_round, group_box
from starkeeper_pdf.models import PageSetup, Printed
from starkeeper_pdf.progress import step
from starkeeper_pdf.shapes import WHITE, Anchor, Circle, Drawing, Group, Line, Rect, Shape, Text
from starkeeper_pdf.text import abridge
from starkeeper_pdf.theme import Theme, theme_for
from starkeeper_pdf.transforms import with_background
from starkeeper_pdf.writer import write_pdf

OVERLAP = 12 / 25.4 * 72
"""Neighbouring sheets overlap by 12 mm."""
_SIDE = 30.0
_TOP = 30.0
_BOTTOM = 66.0
_TARGET = 4.0
_LOCATOR = (72.0, 32.0)


class Tiling(NamedTuple):
    """How a drawing is shared out. Every sheet shows an equal part of it, `width` by `height`."""

    paper: tuple[float, float]
    columns: int
    rows: int
    width: float
    height: float

    @property
    def sheets(self) -> int:
        return self.columns * self.rows


def tiling(width: float, height: float, page: PageSetup) -> Tiling:
    """Return the way to print a drawing of this size on the fewest sheets, upright if turning them saves none."""

    def on(paper: tuple[float, float]) -> Tiling:
        columns = max(1, ceil((width - OVERLAP) / (paper[0] - 2 * _SIDE - OVERLAP)))
        rows = max(1, ceil((height - OVERLAP) / (paper[1] - _TOP - _BOTTOM - OVERLAP)))
        return Tiling(paper, columns, rows, (width - OVERLAP) / columns + OVERLAP, (height - OVERLAP) / rows + OVERLAP)

    return min(on(page.sheet_size()), on(page.sheet_size(landscape=True)), key=lambda way: way.sheets)


def render_tiles(drawing: Drawing, page: PageSetup) -> Printed:
    return write_pdf(tiled_pages(drawing, page), drawing.title)


def tiled_pages(drawing: Drawing, page: PageSetup) -> list[Drawing]:
    """Return the sheets, row by row. Each holds only the shapes that reach it."""
    way, theme = tiling(drawing.width, drawing.height, page), theme_for(page)
    parts = _measured(with_background(drawing))
    left = (way.paper[0] - way.width) / 2
    top = _TOP + (way.paper[1] - _TOP - _BOTTOM - way.height) / 2
    pages = []
    for row in range(way.rows):
        for column in range(way.columns):
            step()
            x, y = column * (way.width - OVERLAP), row * (way.height - OVERLAP)
            shown = _within(parts, Box(x, y, x + way.width, y + way.height))
            shapes: list[Shape] = [
                Anchor(title=f"Sheet {_name(column, row)}" if way.sheets > 1 else ""),
                Group(shown, left - x, top - y, window=(x, y, way.width, way.height)),
            ]
            if way.sheets > 1:
                shapes.append(Group(_seams(way, column, row, theme), left, top))
                shapes.append(Group(_caption(way, column, row, drawing.title, theme), _SIDE, way.paper[1] - 50))
            pages.append(Drawing(*way.paper, shapes))
    return pages


class _Part(NamedTuple):
    """A shape and its box, measured once for all the sheets."""

    shape: Shape
    box: Box
    parts: "Sequence[_Part]"


def _measured(shapes: Sequence[Shape]) -> list[_Part]:
    found = []
    for shape in shapes:
        if isinstance(shape, Group) and not shape.angle:
            parts = _measured(shape.shapes)
            box = group_box(shape, (part.box for part in parts))
        else:
            parts, box = [], box_of(shape)
        if box:
            found.append(_Part(shape, box, parts))
    return found


def _within(parts: Sequence[_Part], window: Box) -> list[Shape]:
    shapes: list[Shape] = []
    for shape, box, inner in parts:
        if not box.meets(window):
            continue
        if isinstance(shape, Group) and inner:
            own = box_round(((x - shape.x) / shape.scale, (y - shape.y) / shape.scale) for x, y in window.corners())
            shapes.append(structs.replace(shape, shapes=_within(inner, own)))
        else:
            shapes.append(shape)
    return shapes


def _name(column: int, row: int) -> str:
    """Name a sheet as a spreadsheet names a cell: B3 is in the second column and the third row."""
    first, last = divmod(column, len(ascii_uppercase))
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{row + 1}"


def _seams(way: Tiling, column: int, row: int, theme: Theme) -> list[Shape]:
    """A target at each end of each seam, the name of the sheet beyond it, and a dashed line where it is to be cut."""
    half, out = OVERLAP / 2, _TARGET + 5
    shapes: list[Shape] = []
    for beyond, x, words_x, angle in ((column - 1, half, -6, -90), (column + 1, way.width - half, way.width + 6, 90)):
        if 0 <= beyond < way.columns:
            shapes += _seam((x, -out), (x, way.height + out), beyond < column, theme)
            shapes.append(
                Group([_joins(_name(beyond, row), beyond < column, theme)], words_x, way.height / 2, angle=angle)
            )
    for beyond, y, words_y in ((row - 1, half, -6), (row + 1, way.height - half, way.height + 11)):
        if 0 <= beyond < way.rows:
            shapes += _seam((-out, y), (way.width + out, y), beyond < row, theme)
            shapes.append(Group([_joins(_name(column, beyond), beyond < row, theme)], way.width / 2, words_y))
    return shapes


def _seam(start: tuple[float, float], end: tuple[float, float], is_cut: bool, theme: Theme) -> list[Shape]:
    shapes: list[Shape] = [Line((start, end), stroke=theme.muted, stroke_width=0.4, dash=(4, 3))] if is_cut else []
    reach = _TARGET + 2
    for x, y in (start, end):
        shapes.append(Circle(x, y, _TARGET, fill=WHITE, stroke=theme.ink, stroke_width=0.5))
        shapes.append(Line(((x - reach, y), (x + reach, y)), stroke=theme.ink, stroke_width=0.5))
        shapes.append(Line(((x, y - reach), (x, y + reach)), stroke=theme.ink, stroke_width=0.5))
    return shapes


def _joins(name: str, is_cut: bool, theme: Theme) -> Text:
    words = f"Cut along the dashes, and lay on {name}" if is_cut else f"{name} lies on this edge"
    return Text(0, 0, words, 7, "regular", theme.muted, "centre")


def _caption(way: Tiling, column: int, row: int, title: str, theme: Theme) -> list[Shape]:
    """The sheet's name and place in words, and on a plan of all the sheets."""
    width = way.paper[0] - 2 * _SIDE
    room = width - _LOCATOR[0] - 70
    place = f"Row {row + 1} of {way.rows}, column {column + 1} of {way.columns}."
    advice = "Print at actual size. Join each row and then the rows, so that the targets meet."
    shapes: list[Shape] = [
        Text(0, 24, _name(column, row), 22, "display", theme.accent),
        Text(58, 14, abridge(title, room, 9, "bold"), 9, "bold", theme.ink),
        Text(58, 25, f"{place} {advice}", 7, "regular", theme.muted),
    ]
    scale = min(_LOCATOR[0] / (way.columns * way.width), _LOCATOR[1] / (way.rows * way.height))
    across, down = way.width * scale, way.height * scale
    left = width - way.columns * across
    for y in range(way.rows):
        for x in range(way.columns):
            fill = theme.accent if (x, y) == (column, row) else None
            shapes.append(
                Rect(left + x * across, y * down, across, down, fill=fill, stroke=theme.muted, stroke_width=0.4)
            )
    return shapes
