"""Glyph outlines, so that an SVG needs no font and text can have a halo."""

import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen

from starkeeper_pdf.fonts import Typeface, advance, font_tables
from starkeeper_pdf.shapes import Point
from starkeeper_pdf.text import Shaped

HALO_WIDTH = 0.3
# fontTools unpacks a glyph in place when it is first drawn.
_GLYPH_LOCK = threading.Lock()
Contour = tuple[tuple[Point, Point], ...]
"""A closed loop of quadratic curves, each a control point and an end, in thousandths of an em with y down.

The first is only the loop's starting point.
"""


class Glyph(NamedTuple):
    x: float
    contours: tuple[Contour, ...]


def placed_glyphs(line: Shaped) -> Iterator[Glyph]:
    """Each inked glyph, with its distance along the line in ems."""
    x = 0.0
    for font, text in line.runs:
        for character in text:
            if contours := _outline(font, character):
                yield Glyph(x, contours)
            x += advance(font, character)


def outline_operators(contours: tuple[Contour, ...], x: float, y: float, scale: float) -> str:
    """Return a PDF path of straight lines between the curves' ends. That is near enough for a thick halo."""
    return " ".join(
        " ".join(
            f"{x + u * scale:.2f} {y + v * scale:.2f} {'l' if i else 'm'}" for i, (_, (u, v)) in enumerate(contour)
        )
        + " h"
        for contour in contours
    )


class _Pen(BasePen):  # type: ignore[misc]
    """Collects contours. fontTools names the methods that a pen must have."""

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.contours: list[list[tuple[Point, Point]]] = []

    def _moveTo(self, start: Point) -> None:  # noqa: N802
        self.contours.append([(start, start)])

    def _lineTo(self, end: Point) -> None:  # noqa: N802
        self.contours[-1].append((end, end))

    def _qCurveToOne(self, control: Point, end: Point) -> None:  # noqa: N802
        self.contours[-1].append((control, end))


@cache
def _glyphs(font: Typeface) -> tuple[Any, float]:
    """Return a font's glyphs, and the scale from its own units to thousandths of an em."""
    tables = font_tables(font.data)
    return tables.getGlyphSet(), 1000 / tables["head"].unitsPerEm


@lru_cache(maxsize=4096)
def _outline(font: Typeface, character: str) -> tuple[Contour, ...]:
    with _GLYPH_LOCK:
        glyphs, scale = _glyphs(font)
        pen = _Pen(glyphs)
        glyphs[str(font.glyph_numbers[ord(character)])].draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 0)))
    return tuple(tuple(contour) for contour in pen.contours if len(contour) > 1)
