"""Glyph outlines from a TrueType font's `glyf` table, so that an SVG needs no font and text can have a halo."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from struct import calcsize, unpack_from
from typing import Any, NamedTuple

from reportlab.pdfbase.ttfonts import TTFont

from starkeeper_pdf.fonts import advance
from starkeeper_pdf.shapes import Point
from starkeeper_pdf.text import Shaped

HALO_WIDTH = 0.3
_Dot = tuple[float, float, bool]
Contour = tuple[tuple[Point, Point], ...]
"""A closed loop of quadratic curves, each a control point and an end, in thousandths of an em with y down."""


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
    """A PDF path through the ends of the curves, which is near enough for the thick stroke of a halo."""
    return " ".join(
        " ".join(
            f"{x + u * scale:.2f} {y + v * scale:.2f} {'l' if i else 'm'}" for i, (_, (u, v)) in enumerate(contour)
        )
        + " h"
        for contour in contours
    )


@lru_cache(maxsize=4096)
def _outline(font: TTFont, character: str) -> tuple[Contour, ...]:
    face: Any = font.face
    scale = 1000 / face.unitsPerEm
    loops = _loops(face, face.charToGlyph[ord(character)])
    return tuple(_curves([(x * scale, -y * scale, on) for x, y, on in loop]) for loop in loops if len(loop) > 1)


def _curves(loop: list[_Dot]) -> Contour:
    curves = []
    for (x0, y0, on0), (x1, y1, on1) in pairwise([*loop, loop[0]]):
        if on1:
            curves.append(((x1, y1) if on0 else (x0, y0), (x1, y1)))
        elif not on0:
            curves.append(((x0, y0), ((x0 + x1) / 2, (y0 + y1) / 2)))
    return tuple(curves)


class _Reader:
    def __init__(self, data: bytes, at: int) -> None:
        self.data, self.at = data, at

    def read(self, layout: str) -> tuple[int, ...]:
        values = unpack_from(f">{layout}", self.data, self.at)
        self.at += calcsize(f">{layout}")
        return values


def _loops(face: Any, glyph: int) -> list[list[_Dot]]:
    if face.glyphPos[glyph] == face.glyphPos[glyph + 1]:
        return []
    reader = _Reader(face._ttf_data, face.get_table_pos("glyf")[0] + face.glyphPos[glyph])
    (count,) = reader.read("h8x")
    return _composite(face, reader) if count < 0 else _simple(reader, count) if count else []


def _simple(reader: _Reader, count: int) -> list[list[_Dot]]:
    *ends, instructions = reader.read(f"{count + 1}H")
    reader.at += instructions
    flags: list[int] = []
    while len(flags) <= ends[-1]:
        (flag,) = reader.read("B")
        flags += [flag] * (1 + (reader.read("B")[0] if flag & 8 else 0))

    def steps(short: int, same: int) -> Iterator[int]:
        for flag in flags:
            if flag & short:
                yield reader.read("B")[0] * (1 if flag & same else -1)
            else:
                yield 0 if flag & same else reader.read("h")[0]

    xs, ys = list(accumulate(steps(2, 16))), list(accumulate(steps(4, 32)))
    dots: list[_Dot] = [(x, y, bool(flag & 1)) for x, y, flag in zip(xs, ys, flags, strict=True)]
    return [dots[start + 1 : end + 1] for start, end in pairwise([-1, *ends])]


def _composite(face: Any, reader: _Reader) -> list[list[_Dot]]:
    words, offsets, one_scale, more, two_scales, matrix = 1, 2, 8, 32, 64, 128
    loops: list[list[_Dot]] = []
    flags = more
    while flags & more:
        flags, part = reader.read("HH")
        dx, dy = reader.read("hh" if flags & words else "bb")
        dx, dy = (dx, dy) if flags & offsets else (0, 0)
        a, b, c, d = 16384, 0, 0, 16384
        if flags & one_scale:
            a = d = reader.read("h")[0]
        elif flags & two_scales:
            a, d = reader.read("hh")
        elif flags & matrix:
            a, b, c, d = reader.read("hhhh")
        for loop in _loops(face, part):
            loops.append([((a * x + c * y) / 16384 + dx, (b * x + d * y) / 16384 + dy, on) for x, y, on in loop])
    return loops
