"""Square counters, which can be cut apart with straight cuts."""

from collections.abc import Sequence
from math import cos, pi, sin

from msgspec import Struct

from starkeeper_pdf.cutouts import MILLIMETRE, Batch, Cutout, squeezed
from starkeeper_pdf.shapes import Circle, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, wrap
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.widgets import LEADING, chamfered, solid, stacked

_SIDE = 20 * MILLIMETRE
_MIDDLE = _SIDE / 2


class Chits(Struct, frozen=True):
    label: str
    count: int
    effect: str = ""
    """A few words for a marker, which goes beside a token. Without them, the chit is a point to spend."""


def _point(label: str, rays: int, theme: Theme) -> list[Shape]:
    """Each kind of point has a star with its own number of rays."""
    reaches = [(6.0 if corner % 2 else 13.5, pi * corner / rays) for corner in range(2 * rays)]
    star = [(_MIDDLE + reach * sin(angle), 22 - reach * cos(angle)) for reach, angle in reaches]
    size, lines = squeezed(label, _SIDE - 8, 8, 1)
    return [
        Circle(_MIDDLE, 22, 17, fill=theme.tint, stroke=theme.accent, stroke_width=1.2),
        Polygon(star, fill=theme.solid and theme.accent, stroke=theme.accent, stroke_width=0.8),
        *stacked(lines, _MIDDLE, 42, size, "bold", theme.ink, "centre"),
    ]


def _marker(chits: Chits, theme: Theme) -> list[Shape]:
    size, (label,) = squeezed(chits.label, _SIDE - 11, 8.5, 1)
    lines = wrap(chits.effect, _SIDE - 8, SMALLEST)
    top = 36 - SMALLEST * LEADING * len(lines) / 2
    return [
        solid(chamfered(3.5, 3.5, _SIDE - 7, 14, 3), theme),
        Text(_MIDDLE, 10.5 + size * 0.35, label, size, "bold", theme.on_solid, "centre"),
        *stacked(lines, _MIDDLE, top, SMALLEST, "regular", theme.ink, "centre"),
    ]


def chit_batch(kinds: Sequence[Chits], theme: Theme) -> Batch:
    edge = Rect(0, 0, _SIDE, _SIDE, stroke=theme.muted, stroke_width=0.4)
    cutouts = []
    for place, chits in enumerate(kinds):
        face = _marker(chits, theme) if chits.effect else _point(chits.label, (5, 4, 8, 3, 6)[place % 5], theme)
        cutouts += [Cutout(_SIDE, _SIDE, [edge, *face], face)] * chits.count
    has_points = any(chits.count and not chits.effect for chits in kinds)
    use = "Stars are points to hand out, and the rest mark a token." if has_points else "Each marks a token."
    return Batch("Counters", f"Cut along the lines. {use}", [cutouts])
