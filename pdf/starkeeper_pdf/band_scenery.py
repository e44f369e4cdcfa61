"""What lies in one band of a battlespace: rocks, dust, a structure, a planet or a black hole."""

import math
from typing import Literal

from starkeeper_pdf.shapes import WHITE, Circle, Ellipse, Line, Polygon, Rect, Shape
from starkeeper_pdf.theme import Theme

FeatureKind = Literal["rocks", "dust", "structure", "planet", "hole"]


def _scatter(count: int, band: int, width: float, height: float, inset: float) -> list[tuple[float, float, float]]:
    """Return evenly spread points, the same each time. Each has a third number, from 0 to 1, to vary its size."""
    steps = range(band * 31, band * 31 + count)
    across, down = width - 2 * inset, height - 2 * inset
    return [(inset + n * 0.754878 % 1 * across, inset + n * 0.56984 % 1 * down, n * 0.618034 % 1) for n in steps]


def scenery(
    kind: FeatureKind, density: int, ringed: bool, band: int, width: float, height: float, theme: Theme
) -> list[Shape]:
    x, y, fill = width / 2, height / 2, theme.rule if theme.solid else None
    if kind == "rocks":
        rocks: list[Shape] = []
        for left, top, share in _scatter(3 + 5 * density, band, width, height, 11):
            reaches = [(3 + 6 * share) * (0.7 + (share * 7 + corner * 0.37) % 0.4) for corner in range(7)]
            corners = [(left + r * math.cos(i * 0.9), top + r * math.sin(i * 0.9)) for i, r in enumerate(reaches)]
            rocks.append(Polygon(corners, fill=fill, stroke=theme.muted, stroke_width=0.5, opacity=0.7))
        return rocks
    if kind == "dust":
        motes = _scatter(150, band, width, height, 3)
        return [Circle(left, top, 0.5 + share, fill=theme.muted, opacity=0.45) for left, top, share in motes]
    if kind == "structure":
        panels = [
            Rect(x + left, y + top, 26, 34, fill=fill, stroke=theme.muted) for left in (-32, 6) for top in (-56, 22)
        ]
        hub = Ellipse(x, y, 30, 11, fill=WHITE, stroke=theme.muted, stroke_width=2)
        return [Line([(x, y - 62), (x, y + 62)], stroke=theme.muted, stroke_width=3), *panels, hub]
    if kind == "planet":
        air = [Circle(x, y, 42, stroke=theme.accent, dash=(3, 3))] if ringed else []
        return [*air, Circle(x, y, 35, fill=fill, stroke=theme.muted), Ellipse(x, y, 35, 9, stroke=theme.muted)]
    rings = [Ellipse(x, y, radius, radius * 0.45, stroke=theme.alert, stroke_width=0.8) for radius in (27, 34, 41)]
    return [*rings, Circle(x, y, 19, fill=theme.solid or WHITE, stroke=theme.ink, stroke_width=2)]
