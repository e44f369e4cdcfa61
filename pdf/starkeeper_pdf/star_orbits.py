"""A star system edge on: its stars at the left, and its orbits as arcs."""

from math import asin, ceil, cos, sin

from starkeeper_pdf import star_symbols as symbols
from starkeeper_pdf.blocks import Diagram
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import Circle, Drawing, Group, Line, Rect, Shape, Text
from starkeeper_pdf.star_models import Body, Orbits
from starkeeper_pdf.star_symbols import Sky, sky_for
from starkeeper_pdf.text import SMALLEST, measure
from starkeeper_pdf.transforms import scaled

WIDTH, HEIGHT = 200.0, 60.0
_SUN_X, _MIDDLE = 24.0, 27.0
_REACH = 20.0
"""How far an arc runs above and below the middle."""
_FIRST, _LAST = 54.0, 189.0


def orbits_block(system: Orbits, page: PageSetup) -> Diagram:
    def draw(width: float, height: float) -> Drawing:
        scale = min(width / WIDTH, height / HEIGHT)
        return scaled(_draw_orbits(system, sky_for(page), SMALLEST / scale), scale)

    return Diagram(draw)


def _draw_orbits(system: Orbits, sky: Sky, least: float) -> Drawing:
    shapes: list[Shape] = [Rect(0, 0, WIDTH, HEIGHT, stroke=sky.lines, stroke_width=0.5), *_stars(system, sky)]
    count = len(system.bodies)
    step = min(26.0, (_LAST - _FIRST) / max(count - 1, 1))
    scale = min(1.0, step / 14 + 0.16)
    size = max(5.4, least)
    numbered = _numbered(count, system.main_orbit, ceil(measure(str(count), size, "bold") * 1.25 / step))
    for number, body in enumerate(system.bodies, 1):
        x, main = _FIRST + (number - 1) * step, number == system.main_orbit
        shapes += _orbit(x, body, main, sky)
        shapes.append(Group(_body(body, number, system if main else None, sky), x, _MIDDLE, scale))
        if number in numbered:
            colour = sky.accent if main else sky.faint
            shapes.append(Text(x - 1, HEIGHT - 3.5, str(number), size, "bold" if main else "regular", colour, "centre"))
    if system.main_world and not (count and system.main_orbit):
        shapes.append(_unplaced(system, sky))
    return Drawing(WIDTH, HEIGHT, shapes)


def _numbered(count: int, main: int, spacing: int) -> set[int]:
    """Return the orbits to number. If a number is wider than one orbit, only the main one and every fifth get one."""
    every = 1 if spacing == 1 else 5 * ceil(spacing / 5)
    return {main, *(number for number in range(every, count + 1, every) if abs(number - main) >= spacing)}


def _stars(system: Orbits, sky: Sky) -> list[Shape]:
    if not system.suns:
        return [Group(symbols.suns((), sky), _SUN_X, _MIDDLE)]
    main, *companions = system.suns
    placed = [(main, _SUN_X + 2 if companions else _SUN_X, _MIDDLE, symbols.star_radius(main) * 0.9)]
    for sun, y in zip(companions, (HEIGHT - 11, 9.5), strict=False):
        placed.append((sun, 10.5, y, 1 + symbols.star_radius(sun) * 0.27))
    shapes: list[Shape] = []
    for sun, x, y, radius in placed:
        shapes += symbols.glow(sun, x, y, radius, sky) + symbols.disc(sun, x, y, radius, sky)
    return shapes


def _orbit(x: float, body: Body, main: bool, sky: Sky) -> list[Shape]:
    radius = x + 10
    sweep = asin(_REACH / radius)
    shapes: list[Shape]
    if body == "asteroid belt":
        rocks = [
            (radius + (step * 7 % 5 - 2) * 0.55, sweep * (step / 7 - 1), 0.45 + step % 3 * 0.2) for step in range(15)
        ]
        shapes = [Circle(out * cos(turn), out * sin(turn), size, fill=sky.text) for out, turn, size in rocks]
    else:
        colour = sky.accent if main else symbols.blend(sky.lines, sky.faint, 0.3)
        dash = (1.0, 1.6) if body == "empty" else None
        shapes = [Line(symbols.arc(radius, radius, -sweep, sweep, 6), stroke=colour, stroke_width=0.45, dash=dash)]
    return [Group(shapes, x - radius, _MIDDLE)]


def _body(body: Body, number: int, main: Orbits | None, sky: Sky) -> list[Shape]:
    shapes: list[Shape] = []
    settled = main is not None and main.main_world not in ("moon", "station")
    if main is not None and settled:
        return _main_world(main, sky)
    if body == "gas giant":
        shapes.append(Group(symbols.mark("gas giant", sky), scale=1.25))
    elif body == "planet":
        shapes.append(Circle(0, 0, 2 + number * 5 % 3 * 0.35, fill=sky.faint))
    if main is not None:
        shapes.append(Group(_main_world(main, sky), -0.4, -12, 0.72))
    return shapes


def _main_world(system: Orbits, sky: Sky) -> list[Shape]:
    """Draw the main world in a ring, with its moons below it."""
    shapes: list[Shape] = [Circle(0, 0, 5.6, fill=sky.ground, stroke=sky.accent, stroke_width=0.8)]
    if system.main_world == "station":
        shapes.append(Group(symbols.mark("station", sky), scale=0.8))
    else:
        radius = 2.0 if system.main_world == "asteroid" else 3.5
        shapes += symbols.inked([Circle(0, 0, radius, fill=symbols.WATER if system.wet else symbols.DUST)], sky)
    moons = range(system.moons if system.main_world != "moon" else 0)
    return [*shapes, *(Circle(2.2, 8 + moon * 2.6, 0.85, fill=sky.bright) for moon in moons)]


def _unplaced(system: Orbits, sky: Sky) -> Shape:
    """A main world that is in no known orbit."""
    if system.bodies:
        return Group(_main_world(system, sky), 38, 8, 0.8)
    return Group(_main_world(system, sky), 110, _MIDDLE, 1.3)
