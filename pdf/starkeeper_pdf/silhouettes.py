"""A ship's silhouette: its role's hull, with its fittings."""

from functools import lru_cache
from math import atan2, copysign, hypot, tau
from typing import NamedTuple

from starkeeper_pdf.shapes import BLACK, WHITE, Drawing, Group, Polygon
from starkeeper_pdf.ship_hulls import HULLS
from starkeeper_pdf.ship_parts import Hull, Part, block, both_sides, disc, pair, pod, rounded, turned
from starkeeper_pdf.ship_plans import LARGEST, ShipPlan
from starkeeper_pdf.theme import Theme

SIDE = 100.0
"""The side of the square that a silhouette or a portrait is drawn in."""
_SHRINK = 0.03
"""In its square, a ship is drawn smaller by this share for each size below the largest."""


class Inks(NamedTuple):
    hull: str
    lower: str
    light: str
    line: str


MASK = Inks(WHITE, "#d8d8d8", BLACK, BLACK)
"""The inks for a luminance mask, which a web page can fill with any colour."""
_LINE_ART = Inks(WHITE, "#d0d0d0", "#505050", BLACK)


def inks_of(theme: Theme) -> Inks:
    return Inks(theme.solid, theme.accent, theme.glow, WHITE) if theme.solid else _LINE_ART


class Silhouette(NamedTuple):
    """A drawn ship, centred on the origin."""

    shapes: tuple[Polygon, ...]
    width: float
    height: float
    radius: float


@lru_cache(maxsize=128)
def silhouette(plan: ShipPlan, inks: Inks) -> Silhouette:
    parts = _fitted(plan)
    outlines = [rounded(part.points) if plan.sleek and part.is_rounded else part.points for part in parts]
    xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
    middle = (min(xs) + max(xs)) / 2
    shapes = tuple(
        Polygon(
            [(x - middle, y) for x, y in outline], fill=getattr(inks, part.tone), stroke=inks.line, stroke_width=0.6
        )
        for part, outline in zip(parts, outlines, strict=True)
    )
    radius = max(hypot(x - middle, y) for x, y in zip(xs, ys, strict=True))
    return Silhouette(shapes, max(xs) - min(xs), 2 * max(ys), radius)


def square_silhouette(plan: ShipPlan, inks: Inks) -> Drawing:
    """Draw a ship in a square. It stays inside the square's circle, so it can be turned to any angle."""
    drawn = silhouette(plan, inks)
    scale = (SIDE / 2 - 1) / drawn.radius * (1 - _SHRINK * (LARGEST - plan.size))
    return Drawing(SIDE, SIDE, [Group(drawn.shapes, SIDE / 2, SIDE / 2, scale)])


def _fitted(plan: ShipPlan) -> list[Part]:
    hull = HULLS[plan.role](plan)
    if plan.role == "creature":
        return hull.parts
    below = [*_engines(plan, hull), *_outriggers(plan, hull), *_racks(plan, hull)]
    return [*below, *hull.parts, *_defences(plan, hull), *_turrets(plan, hull)]


def _engines(plan: ShipPlan, hull: Hull) -> list[Part]:
    count = plan.engines + (plan.size > 3) if hull.engine_room else 1
    width = min(hull.engine_room / count, 13.0) or 7.4
    parts = []
    for x, middle in both_sides(hull.stern):
        for engine in range(count):
            y, half = middle + (engine - (count - 1) / 2) * width, width * 0.44
            flame = [(x - 4, y - half * 0.75), (x - 4, y + half * 0.75), (x - 7.5 - plan.engines, y)]
            nozzle = [(x + 3, y - half * 0.7), (x + 3, y + half * 0.7), (x - 4.5, y + half), (x - 4.5, y - half)]
            parts += [Part("light", flame), Part("lower", nozzle)]
    return parts


def _outriggers(plan: ShipPlan, hull: Hull) -> list[Part]:
    parts = [Part("lower", block(0, 60, 0, 2.2))] if plan.spinal else []
    if plan.hangars and plan.role in ("warship", "plain", "freighter", "colony", "explorer"):
        x, y = hull.flank
        length, reach = (20, 11) if plan.role in ("warship", "plain") else (8, 7)
        parts += [Part("lower", block(x - length / 3, x + length / 3, 0, y + reach))]
        parts += pair("hull", pod(x - length, x + length, y + reach, 4), is_rounded=True)
        parts += pair("light", block(x - length * 0.6, x + length * 0.4, y + reach, 0.9))
    return parts


def _racks(plan: ShipPlan, hull: Hull) -> list[Part]:
    length = 5 + plan.launchers
    places = both_sides(hull.racks[: (plan.launchers + 1) // 2])
    return [Part("lower", pod(x - length, x + length + 2, y, 2.8)) for x, y in places]


def _defences(plan: ShipPlan, hull: Hull) -> list[Part]:
    x, y = hull.flank
    parts: list[Part] = []
    for plate in (-5.5, 0, 5.5) if plan.armoured else ():
        parts += pair("lower", block(x + plate - 2.6, x + plate + 2.6, y, 2, 0.8))
    return parts + pair("light", disc(x, y, 2)) if plan.shielded else parts


def _turrets(plan: ShipPlan, hull: Hull) -> list[Part]:
    """Return the gun turrets. A large warship or station gets more than it has guns."""
    count = plan.guns + (max(0, plan.size - 2) if plan.guns and plan.role in ("warship", "station") else 0)
    parts = []
    for x, y in both_sides(hull.turrets[:count]):
        heading = copysign(0.15, y) if y else 0.0
        if plan.role == "station":  # Its guns point outwards.
            heading = atan2(y, x) / tau
        turret = [*pair("hull", block(0, 13, 1.5, 1.1)), Part("hull", block(-4.2, 4, 0, 4, 1.8))]
        parts += [Part(part.tone, [(x + u, y + v) for u, v in turned(part.points, heading)]) for part in turret]
    return parts
