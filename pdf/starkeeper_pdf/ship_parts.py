"""The parts that silhouettes are made of. A ship is seen from above, about 100 long, with its bow towards +x."""

from collections.abc import Sequence
from math import cos, hypot, sin, tau
from typing import Literal, NamedTuple

from starkeeper_pdf.shapes import Point

Tone = Literal["hull", "lower", "light"]


class Part(NamedTuple):
    """One shape of a ship. Later parts cover earlier ones."""

    tone: Tone
    points: Sequence[Point]
    is_rounded: bool = False
    """Its corners are rounded on a sleek ship."""


class Hull(NamedTuple):
    """A ship before its fittings. A place off the centre line stands for one on each side."""

    parts: list[Part]
    stern: Sequence[Point] = ()
    """Where a row of engines is centred."""
    engine_room: float = 12.0
    """The width of that row."""
    turrets: Sequence[Point] = ()
    """The places for guns, in the order in which they are filled. `racks` is the same for launchers."""
    racks: Sequence[Point] = ()
    flank: Point = (-10.0, 8.0)
    """A place on its side, for shields and hangars."""


def whole(tone: Tone, side: Sequence[Point], *, is_rounded: bool = True) -> list[Part]:
    """Return a part on the centre line, from one side's outline, bow first."""
    return [Part(tone, [*side, *((x, -y) for x, y in reversed(side) if y)], is_rounded)]


def pair(tone: Tone, points: Sequence[Point], *, is_rounded: bool = False) -> list[Part]:
    return [Part(tone, points, is_rounded), Part(tone, [(x, -y) for x, y in points], is_rounded)]


def both_sides(places: Sequence[Point]) -> list[Point]:
    return [(x, side * y) for x, y in places for side in ((1, -1) if y else (1,))]


def block(back: float, front: float, y: float, half: float, cut: float = 0.0) -> list[Point]:
    """Return a box that reaches `half` to each side of `y`, with its corners cut off."""
    near, far = y - half, y + half
    if not cut:
        return [(back, near), (front, near), (front, far), (back, far)]
    bow = [(front - cut, near), (front, near + cut), (front, far - cut), (front - cut, far)]
    return [*bow, (back + cut, far), (back, far - cut), (back, near + cut), (back + cut, near)]


def pod(back: float, front: float, y: float, half: float) -> list[Point]:
    """Return a box with a tapered nose."""
    side = [(back, 0.7), (back + half * 0.6, 1.0), (front - half * 1.8, 1.0), (front, 0.3)]
    return [*((x, y - half * share) for x, share in side), *((x, y + half * share) for x, share in reversed(side))]


def arc(x: float, y: float, radius: float, start: float = 0.0, end: float = 1.0, steps: int = 40) -> list[Point]:
    """`start` and `end` are in turns, clockwise from the bow."""
    angles = (tau * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def disc(x: float, y: float, radius: float, corners: int = 0) -> list[Point]:
    return arc(x, y, radius, steps=corners or (16 if radius < 6 else 40))[:-1]


def turned(points: Sequence[Point], turns: float) -> list[Point]:
    along, across = cos(tau * turns), sin(tau * turns)
    return [(x * along - y * across, x * across + y * along) for x, y in points]


def rounded(points: Sequence[Point], most: float = 7.0) -> list[Point]:
    """Replace each corner with a curve that begins at most `most` from it."""
    curve: list[Point] = []
    for place, corner in enumerate(points):
        start = _towards(corner, points[place - 1], most)
        end = _towards(corner, points[(place + 1) % len(points)], most)
        for t in (0.0, 0.25, 0.5, 0.75, 1.0):
            x, y = ((1 - t) ** 2 * start[i] + 2 * t * (1 - t) * corner[i] + t**2 * end[i] for i in (0, 1))
            curve.append((x, y))
    return curve


def _towards(start: Point, end: Point, most: float) -> Point:
    length = hypot(end[0] - start[0], end[1] - start[1])
    share = min(0.48, most / length) if length else 0.0
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
