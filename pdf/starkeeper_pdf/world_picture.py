"""A world or a station, large, for a handout. The same name always gives the same picture."""

from math import cos, hypot, pi, sin
from random import Random
from typing import Literal

from msgspec import Struct

from starkeeper_pdf.shapes import WHITE, Circle, Drawing, Ellipse, Group, Line, Point, Polygon, Rect, Shape
from starkeeper_pdf.theme import Theme

_SIDE = 200.0
_RADIUS = 72.0
_SEA, _LAND, _DUST = "#a9d6e5", "#c9d8a7", "#e8d5b0"
_MOST_WATER = 5


class World(Struct, frozen=True):
    name: str
    kind: Literal["planet", "asteroid", "station"]
    water: int = 0
    """From 0, a desert, to 5, an ocean."""
    has_air: bool = False
    moons: int = 0


def draw_world(world: World, theme: Theme) -> Drawing:
    chance = Random(world.name)
    draw = {"planet": _planet, "asteroid": _asteroid, "station": _station}[world.kind]
    shapes = draw(world, chance, theme)
    for moon in range(world.moons):
        x, y = _at(110 - moon % 2 * 6, -pi / 4 + moon * pi / 2 + moon // 4 * 0.22)
        shapes.append(Circle(x, y, 5 + chance.random() * 5, fill=theme.tint, stroke=theme.ink, stroke_width=0.8))
    return Drawing(_SIDE, _SIDE, [Group(shapes, _SIDE / 2, _SIDE / 2)])


def _at(reach: float, turn: float) -> Point:
    return reach * cos(turn), reach * sin(turn)


def _ink(colour: str, theme: Theme) -> str:
    return colour if theme.tint else WHITE


def _blob(x: float, y: float, reach: float, chance: Random) -> list[Point]:
    waves = [(lobes, chance.random() * 2 * pi, (0.2 + chance.random() * 0.4) / lobes) for lobes in (2, 3, 5, 8, 13)]
    outline = []
    for step in range(72):
        turn = step * pi / 36
        u, v = _at(reach * (1 + sum(depth * sin(lobes * turn + shift) for lobes, shift, depth in waves)), turn)
        outline.append((x + u, y + v))
    return outline


def _on_the_disc(point: Point) -> Point:
    shrink = _RADIUS / max(_RADIUS, hypot(*point))
    return point[0] * shrink, point[1] * shrink


def _craters(reach: float, chance: Random, theme: Theme) -> list[Shape]:
    spots = (
        _at(reach * (0.35 + 0.45 * (crater % 2)), crater * 2 * pi / 7 + chance.random() / 3) for crater in range(7)
    )
    return [Circle(x, y, 3 + chance.random() * 6, stroke=theme.muted, stroke_width=0.6) for x, y in spots]


def _planet(world: World, chance: Random, theme: Theme) -> list[Shape]:
    shapes: list[Shape] = []
    if world.has_air:
        shapes.append(Circle(0, 0, _RADIUS + 6, fill=theme.tint, stroke=theme.rule, stroke_width=0.5))
    is_mostly_sea = world.water > _MOST_WATER // 2
    ground, patch = (_SEA, _LAND) if is_mostly_sea else (_DUST, _SEA)
    shapes.append(Circle(0, 0, _RADIUS, fill=_ink(ground, theme)))
    size = 5 + 8 * min(world.water, _MOST_WATER - world.water)
    for place in range(5 if world.water else 0):
        x, y = _at(_RADIUS * (0.72 if place else 0.08), place * pi / 2 + chance.random() * 0.5)
        coast = list(map(_on_the_disc, _blob(x, y, size, chance)))
        shapes.append(Polygon(coast, fill=_ink(patch, theme), stroke=theme.muted, stroke_width=0.5))
    if not world.water:
        shapes += _craters(_RADIUS, chance, theme)
    edge = [_at(_RADIUS, (step / 24 - 0.5) * pi) for step in range(25)]
    night = Polygon([*edge, *((x * 0.55, y) for x, y in reversed(edge))], fill=theme.solid, opacity=0.18)
    return [*shapes, Group([night], angle=25), Circle(0, 0, _RADIUS, stroke=theme.ink, stroke_width=1.4)]


def _asteroid(_: World, chance: Random, theme: Theme) -> list[Shape]:
    rock = Polygon(_blob(0, 0, 62, chance), fill=_ink(_DUST, theme), stroke=theme.ink, stroke_width=1.4)
    return [rock, *_craters(40, chance, theme)]


def _station(_: World, chance: Random, theme: Theme) -> list[Shape]:
    """A wheel on a spindle, seen from a little above."""
    hull, spokes = _ink("#dde5ec", theme), 5 + int(chance.random() * 4)

    def rim(reach: float, turn: float) -> Point:
        return reach * cos(turn), reach * 0.36 * sin(turn)

    def part(x: float, y: float, width: float, height: float, fill: str = hull) -> Rect:
        return Rect(x, y, width, height, fill=fill, stroke=theme.ink, stroke_width=1)

    turns = [(spoke + 0.3) * 2 * pi / spokes for spoke in range(spokes)]
    panels = [part(side * 32 - 22, y, 44, 9, _ink(_SEA, theme)) for side in (-1, 1) for y in (-72, -60)]
    shapes: list[Shape] = [
        part(-7, 0, 14, 68),
        part(-15, 52, 30, 22),
        Ellipse(0, 0, 80, 29, stroke=theme.ink, stroke_width=15),
        Ellipse(0, 0, 80, 29, stroke=hull, stroke_width=12.5),
        Ellipse(0, 0, 80, 29, stroke=theme.accent, stroke_width=2.5, dash=(2.5, 5)),
        *(Line([(0, 0), rim(70, turn)], stroke=theme.ink, stroke_width=2) for turn in turns),
        Ellipse(0, 0, 20, 9, fill=hull, stroke=theme.ink, stroke_width=1),
        Line([(0, -92), (0, -70)], stroke=theme.ink, stroke_width=1),
        part(-7, -76, 14, 76),
        *panels,
    ]
    return [Group(shapes, 0, 6, angle=-14)]
