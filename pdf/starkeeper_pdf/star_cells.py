"""Draws one cell of a star map, about its centre. Everything stays inside the cell, so labels never collide.

`least` is the smallest type allowed, in the map's units. A map that is printed smaller has a larger `least`, so less
fits in a cell. The name has first claim on the room, then the word for what is withheld, the codes and the stars.
"""

from collections.abc import Sequence
from math import sqrt

from starkeeper_pdf import star_symbols as symbols
from starkeeper_pdf.shapes import Font, Group, Point, Shape, Text
from starkeeper_pdf.star_models import CELL, HEX_RADIUS, Lattice, Site
from starkeeper_pdf.star_symbols import Sky
from starkeeper_pdf.text import abridge, measure, one_line, wrap
from starkeeper_pdf.widgets import LEADING

PICTURE_Y = -13.0
_LABELS_TOP, _LABELS_BOTTOM = 5.5, 47.5
_ASCENT, _DESCENT = 0.95, 0.21
_PAD = 4.5
_BADGE_Y = -16.0


def number_label(number: str, centre: Point, sky: Sky, least: float) -> Text:
    x, y = centre
    return Text(x, y - CELL / 2 + 5 + least * 0.72, number, least, "display", sky.faint, "centre")


def withheld_word(sites: Sequence[Site]) -> str:
    return next((site.withheld for site in sites if site.withheld), "")


def picture(sites: Sequence[Site], sky: Sky) -> Sequence[Shape]:
    first = sites[0]
    if not first.feature:
        return symbols.suns(tuple(first.suns), sky)
    if len(sites) == 1:
        return symbols.feature(first.feature, sky)
    shown = sites[:3]
    step, scale = (32, 0.66) if len(shown) == 2 else (22, 0.45)
    middle = (len(shown) - 1) / 2
    return [Group(symbols.feature(site.feature, sky), (at - middle) * step, 0, scale) for at, site in enumerate(shown)]


def draw_cell(sites: Sequence[Site], lattice: Lattice, sky: Sky, least: float) -> list[Shape]:
    return [
        Group(picture(sites, sky), 0, PICTURE_Y),
        *_marks(sites, lattice, sky, least),
        *_labels(sites, lattice, sky, least),
    ]


def _half_width(lattice: Lattice, y: float) -> float:
    return HEX_RADIUS - abs(y) / sqrt(3) if lattice.hexes else CELL / 2


def _marks(sites: Sequence[Site], lattice: Lattice, sky: Sky, least: float) -> list[Shape]:
    """Draw the port, and any feature that shares the cell, on the left. Draw the other marks on the right."""
    first, shapes = sites[0], list[Shape]()
    edge = 38.0 if lattice.hexes else 39.0
    if first.port:
        scale = max(1.0, least / symbols.BADGE_TYPE)
        x = min(edge, _half_width(lattice, _BADGE_Y - 5 * scale) - 4.6 * scale - 2)
        shapes.append(Group(symbols.port_badge(first.port, first.fuel, sky), -x, _BADGE_Y, scale))
    if not first.feature and (beside := next((site.feature for site in sites if site.feature), "")):
        shapes.append(Group(symbols.feature(beside, sky), -edge + 1, -1, 0.32))
    marks = [*dict.fromkeys(mark for site in sites for mark in site.marks)][:4]
    for place, kind in enumerate(marks):
        # A hex widens towards its middle, and the marks follow its edge.
        y = -22 + place * 11.5 if len(marks) < 4 else -27 + place * 9.5
        x = edge + (y + 16) * 0.3 if lattice.hexes else edge
        shapes.append(Group(symbols.mark(kind, sky), x, y))
    return shapes


def _labels(sites: Sequence[Site], lattice: Lattice, sky: Sky, least: float) -> list[Text]:
    first, others = sites[0], sites[1:]
    lines, withheld = _Lines(lattice, least), withheld_word(sites)
    if not first.feature:
        lines.add_name(first.label, 11.5, "bold", sky.bright)
    elif others:
        lines.add_name(first.label, 8, "italic", sky.text, may_wrap=False)
        second = others[0].label if len(others) == 1 else f"and {len(others)} more"
        lines.add_name(second, 8, "italic", sky.text, may_wrap=False)
    else:
        lines.add_name(first.label, 9, "italic", sky.text)
    spare = 1 if withheld else 0
    lines.add_if_it_fits(first.codes, ("display", "regular"), sky.accent, spare)
    lines.add_if_it_fits("" if first.feature and others else first.detail, ("regular",), sky.text, spare)
    lines.add_if_it_fits(withheld, ("bold",), sky.secret)
    return lines.texts


class _Lines:
    """The lines under a cell's picture, from the top down."""

    def __init__(self, lattice: Lattice, least: float) -> None:
        self._lattice = lattice
        self._least = least
        self._top = _LABELS_TOP
        self.texts: list[Text] = []

    def add_name(self, name: str, size: float, font: Font, colour: str, *, may_wrap: bool = True) -> None:
        """Add a name. A long one shrinks, then takes two lines, and is then cut. The tables give it in full."""
        name, least = one_line(name).strip(), self._least
        if not name or not self._has_rows(1):
            return
        size = max(size, least)
        size = max(least, min(size, self._room(size) / max(measure(name, 1, font), 0.1)))
        room = self._room(size) + 0.01
        opening = wrap(name, room, size, font)[0]
        rest = name[len(opening) :]
        parts_a_word = opening.isascii() and opening[-1:].isalpha() and rest[:1].isalpha()
        if rest and may_wrap and self._has_rows(2) and not parts_a_word:
            self._add(opening, size, font, colour)
            name, room = rest.strip(), self._room(size)
        self._add(abridge(name, room, size, font), size, font, colour)

    def add_if_it_fits(self, text: str, fonts: Sequence[Font], colour: str, spare: int = 0) -> None:
        """Add small print in the first of `fonts` that is narrow enough, if that leaves `spare` rows."""
        size = self._least
        if text and self._has_rows(1 + spare):
            for font in fonts:
                if measure(text, size, font) <= self._room(size):
                    self._add(text, size, font, colour)
                    return

    def _has_rows(self, count: int) -> bool:
        return self._top + self._least * ((count - 1) * LEADING + _ASCENT + _DESCENT) <= _LABELS_BOTTOM

    def _room(self, size: float) -> float:
        return 2 * (_half_width(self._lattice, self._top + size * _ASCENT) - _PAD)

    def _add(self, text: str, size: float, font: Font, colour: str) -> None:
        self.texts.append(Text(0, self._top + size * _ASCENT, text, size, font, colour, "centre"))
        self._top += size * LEADING
