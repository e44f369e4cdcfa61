"""A mat of ranges, as arcs that spread from one side's place at the foot of the sheet."""

from collections.abc import Sequence

from msgspec import Struct

from starkeeper_pdf.cutouts import HEIGHT, WIDTH, Batch, Cutout
from starkeeper_pdf.shapes import Line, Point, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import wrap
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.widgets import stacked

_BEYOND = 24.0
_HOME = 104.0
_RISE = 20.0
"""How far the middle of an arc stands above its ends."""
_WORDS_WIDTH = 160.0


class Band(Struct, frozen=True):
    name: str
    lines: Sequence[str]


class RangeMat(Struct, frozen=True):
    note: str
    """How the range changes, in two lines at most."""
    home: Band
    bands: Sequence[Band]
    """The ranges, nearest first."""
    beyond: str
    """What leaving the last band means."""


def _arc(y: float) -> list[Point]:
    return [(WIDTH * point / 32, y + _RISE * (point / 16 - 1) ** 2) for point in range(33)]


def _words(band: Band, y: float, theme: Theme) -> list[Shape]:
    lines = [part for line in band.lines for part in wrap(line, _WORDS_WIDTH, 8)]
    return [
        Text(10, y + _RISE + 15, band.name, 15, "bold", theme.accent),
        *stacked(lines, 10, y + _RISE + 20, 8, "regular", theme.ink),
    ]


def mat_batch(mat: RangeMat, theme: Theme) -> Batch:
    depth = (HEIGHT - _BEYOND - _HOME) / len(mat.bands)
    tops = [HEIGHT - _HOME - depth * place for place in range(len(mat.bands) + 1)]
    shapes: list[Shape] = [Polygon([*_arc(tops[0]), (WIDTH, HEIGHT), (0, HEIGHT)], fill=theme.tint)]
    for place in range(2, len(tops), 2):
        shapes.append(Polygon([*_arc(tops[place]), *reversed(_arc(tops[place - 1]))], fill=theme.tint))
    for band, top in zip([mat.home, *mat.bands], tops, strict=True):
        shapes.append(Line(_arc(top), stroke=theme.ink, stroke_width=1.2))
        shapes += _words(band, top, theme)
    shapes.append(Text(WIDTH / 2, 15, mat.beyond, 9, "display", theme.muted, "centre"))
    shapes.append(Rect(0, 0, WIDTH, HEIGHT, stroke=theme.ink, stroke_width=0.8))
    return Batch("Range mat", mat.note, [[Cutout(WIDTH, HEIGHT, shapes)]])
