"""The pictures on star maps, each about its own origin. All differ in shape or lightness, and not in colour alone."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from math import cos, pi, sin

from msgspec import Struct

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import BLACK, WHITE, Circle, Ellipse, Group, Line, Point, Polygon, Rect, Shape, Text, rgb
from starkeeper_pdf.star_models import Mark, Sun
from starkeeper_pdf.transforms import greyed


class Sky(Struct, frozen=True, kw_only=True):
    """The colours of a map."""

    dark: bool
    grey: bool = False
    """Nothing is in colour."""
    ground: str
    lines: str
    border: str
    faint: str
    text: str
    bright: str
    accent: str
    warning: str
    secret: str


NIGHT = Sky(
    dark=True,
    ground="#0b1226",
    lines="#283658",
    border="#4f8fa8",
    faint="#7c8bb0",
    text="#b9c6e2",
    bright=WHITE,
    accent="#8fdce8",
    warning="#ffb347",
    secret="#ff8fb3",
)
PAPER = Sky(
    dark=False,
    ground=WHITE,
    lines="#b3c4d4",
    border="#14213a",
    faint="#5d6c83",
    text="#33415a",
    bright="#14213a",
    accent="#0b7285",
    warning="#b43c0b",
    secret="#a8185a",
)
GREY = Sky(
    dark=False,
    grey=True,
    ground=WHITE,
    lines="#b8b8b8",
    border=BLACK,
    faint="#6a6a6a",
    text="#303030",
    bright=BLACK,
    accent="#404040",
    warning=BLACK,
    secret=BLACK,
)

STAR_COLOURS = {"B": "#6f9bff", "A": "#a9c8ff", "F": "#eef3ff", "G": "#ffe680", "K": "#ffa347", "M": "#f4553f"}
_STAR_GREYS = {"B": WHITE, "A": "#dddddd", "F": "#b5b5b5", "G": "#8a8a8a", "K": "#585858", "M": "#1c1c1c"}
"""The cooler a star, the darker."""
STAR_RADII = {"I": 17.0, "II": 14.5, "III": 12.0, "IV": 9.8, "V": 7.8, "VI": 5.4, "VII": 3.2}
BADGE_TYPE = 8.0
WATER, DUST, GAS = "#4aa3f0", "#c2a27c", "#e0a96d"


def sky_for(page: PageSetup) -> Sky:
    return GREY if page.ink_saver else PAPER


def inked(shapes: Sequence[Shape], sky: Sky) -> Sequence[Shape]:
    """Return shapes that have colours of their own, in grey if the sky is."""
    return greyed(shapes) if sky.grey else shapes


@cache
def blend(colour: str, other: str, share: float) -> str:
    """`share` of the way from one colour to the other."""
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(rgb(colour), rgb(other), strict=True)).hex()


def arc(radius_x: float, radius_y: float, start: float, end: float, steps: int = 12) -> list[Point]:
    angles = [start + (end - start) * step / steps for step in range(steps + 1)]
    return [(radius_x * cos(angle), radius_y * sin(angle)) for angle in angles]


def _spiked(points: int, *radii: float) -> list[Point]:
    count = points * len(radii)
    turns = [(radii[step % len(radii)], 2 * pi * step / count) for step in range(count)]
    return [(radius * sin(angle), -radius * cos(angle)) for radius, angle in turns]


def star_radius(sun: Sun) -> float:
    return STAR_RADII.get(sun.size, STAR_RADII["V"])


def glow(sun: Sun, x: float, y: float, radius: float, sky: Sky) -> list[Shape]:
    if sky.grey:
        return []
    colour = STAR_COLOURS.get(sun.type, sky.faint)
    rings = ((1.0, 0.06), (0.66, 0.1), (0.33, 0.2)) if sky.dark else ((0.6, 0.3),)
    return [Circle(x, y, radius + (4 + radius / 4) * out, fill=colour, opacity=share) for out, share in rings]


def disc(sun: Sun, x: float, y: float, radius: float, sky: Sky) -> list[Shape]:
    colour = (_STAR_GREYS if sky.grey else STAR_COLOURS).get(sun.type, sky.faint)
    if not sky.dark:
        return [Circle(x, y, radius, fill=colour, stroke=sky.bright, stroke_width=0.7)]
    return [Circle(x, y, radius, fill=colour), Circle(x, y, radius * 0.72, fill=blend(colour, WHITE, 0.3))]


@cache
def suns(stars: tuple[Sun, ...], sky: Sky, width: float = 54.0) -> Sequence[Shape]:
    """Stars in a row, which overlap if they need more than `width`. With none, it is an unsurveyed system."""
    if not stars:
        return [Circle(0, 0, 7, stroke=sky.text, stroke_width=1.2), Circle(0, 0, 1.8, fill=sky.text)]
    radii = [star_radius(sun) for sun in stars]
    spans = [near + far + 3 for near, far in pairwise(radii)]
    squeeze = min(1.0, (width - radii[0] - radii[-1]) / sum(spans)) if spans else 1.0
    left = (radii[0] - radii[-1] - sum(spans) * squeeze) / 2
    row = [(sun, left + sum(spans[:place]) * squeeze, radii[place]) for place, sun in enumerate(stars)]
    shapes = [ring for sun, x, radius in row for ring in glow(sun, x, 0, radius, sky)]
    for sun, x, radius in sorted(row, key=lambda placed: -placed[2]):
        if squeeze < 1:
            shapes.append(Circle(x, 0, radius + 1, fill=sky.ground))
        shapes += disc(sun, x, 0, radius, sky)
    return shapes


@cache
def mark(kind: Mark, sky: Sky) -> Sequence[Shape]:
    """Draw a small mark, about 10 units across."""
    return inked(_mark(kind, sky), sky)


def _mark(kind: Mark, sky: Sky) -> list[Shape]:
    match kind:
        case "wet world":
            return [Circle(0, 0, 4, fill=WATER)]
        case "dry world":
            return [Circle(0, 0, 3.4, stroke=DUST if sky.dark else sky.text, stroke_width=1.2)]
        case "asteroid":
            rocks = ((-2.6, 1.6, 1.7), (1.9, 2.4, 1.2), (0.2, -2.2, 1.5), (3.6, -1, 0.9))
            return [Circle(x, y, radius, fill=sky.text) for x, y, radius in rocks]
        case "station":
            spokes = [Line(ends, stroke=sky.text, stroke_width=0.9) for ends in (((-5, 0), (5, 0)), ((0, -5), (0, 5)))]
            return [*spokes, Circle(0, 0, 3.2, stroke=sky.text, stroke_width=1)]
        case "gas giant":
            ring = Ellipse(0, 0, 5.8, 1.7, stroke=sky.text, stroke_width=0.7)
            return [Group([Circle(0, 0, 3.1, fill=GAS), ring], angle=-22)]
        case "base":
            return [Polygon(_spiked(5, 4.8, 2), fill=sky.accent)]
        case "hazard":
            sign = Polygon(((0, -5), (5.4, 4.4), (-5.4, 4.4)), fill=sky.warning)
            return [sign, Rect(-0.6, -1.8, 1.2, 3.2, fill=sky.ground), Rect(-0.6, 2.2, 1.2, 1.2, fill=sky.ground)]


@cache
def port_badge(code: str, fuel: bool, sky: Sky) -> Sequence[Shape]:
    """Draw a port's code in a box that is 10 units tall. The box is filled if the port has fuel."""
    box = Rect(
        -4.6, -5, 9.2, 10, fill=sky.accent if fuel else None, stroke=sky.accent if fuel else sky.faint, stroke_width=0.6
    )
    return [box, Text(0, 2.8, code, BADGE_TYPE, "bold", sky.ground if fuel else sky.text, "centre")]


def _puffs(puffs: Sequence[tuple[float, float, float, str]], share: float) -> list[Shape]:
    return [
        Circle(x, y, radius * part, fill=colour, opacity=share) for part in (1, 0.7) for x, y, radius, colour in puffs
    ]


def _nebula(sky: Sky) -> list[Shape]:
    rose, violet, teal = "#ee5fb4", "#8a63f0", "#3fb8d8"
    puffs = [(-13, 4, 12, violet), (-3, -5, 14, rose), (10, 3, 14, violet), (19, -6, 8, teal), (-21, -3, 7, teal)]
    sparks = ((-6, -4, 4.5), (9, 5, 3.2), (15, -8, 2.4), (-15, 6, 2.2))
    newborn = [Group([Polygon(_spiked(4, size, size / 4), fill=sky.bright)], x, y) for x, y, size in sparks]
    return [*_puffs([*puffs, (1, 8, 9, rose)], 0.2), *newborn]


def _cloud(sky: Sky, colour: str = "#a99a86") -> list[Shape]:
    puffs = [(-15, 4, 9), (-5, -3, 13), (8, 0, 12), (18, 5, 8), (1, 7, 9)]
    return _puffs([(*puff, colour) for puff in puffs], 0.2)


def _dust(sky: Sky) -> list[Shape]:
    grains = [
        Circle((3 + step) * cos(step * 2.4), (3 + step) * sin(step * 2.4) / 2 + 2, 0.7, fill=sky.text)
        for step in range(19)
    ]
    return [*_cloud(sky), *grains]


def _storm(sky: Sky) -> list[Shape]:
    bolt = ((5, -16), (-8, 3), (-1, 3), (-5, 17), (9, -3), (1.5, -3))
    return [
        *_cloud(sky, "#6f7cff"),
        Polygon(bolt, fill="#ffe680", stroke=None if sky.dark else BLACK, stroke_width=0.7),
    ]


def _meteoroids(sky: Sky) -> list[Shape]:
    shapes: list[Shape] = []
    for x, y, size in ((-15, 5, 2.4), (-3, 11, 3.6), (-5, -3, 1.9), (11, 10, 2.1), (8, -1, 1.5), (-17, -6, 1.3)):
        tail = (
            (x - size * 0.6, y - size * 0.8),
            (x + 8 + size * 3, y - 6 - size * 2.4),
            (x + size * 0.6, y + size * 0.8),
        )
        shapes += [
            Polygon(tail, fill="#ff9a4d", opacity=0.55),
            Circle(x, y, size, fill="#f3e0c8" if sky.dark else sky.text),
        ]
    return shapes


def _station(sky: Sky) -> list[Shape]:
    spokes = [Line(((0, 0), end), stroke=sky.text, stroke_width=1.3) for end in _spiked(6, 12)]
    pods = [Circle(x, y, 2.3, fill=sky.accent) for x, y in _spiked(6, 12.5)]
    return [*spokes, Circle(0, 0, 12.5, stroke=sky.text, stroke_width=2.2), *pods, Circle(0, 0, 3.8, fill=sky.bright)]


def _beacon(sky: Sky) -> list[Shape]:
    waves = [
        Line(
            arc(radius, radius, turn - 0.65, turn + 0.65), stroke=blend(sky.accent, sky.ground, fade), stroke_width=1.5
        )
        for radius, fade in ((10, 0.0), (15, 0.3), (20, 0.6))
        for turn in (0, pi)
    ]
    return [*waves, Polygon(((0, -11), (4.5, 0), (0, 11), (-4.5, 0)), fill=sky.bright)]


def _artefact(sky: Sky) -> list[Shape]:
    green = "#6ff0b0" if sky.dark else "#12784a"
    slab = Polygon(((0, -16), (5, -10), (4, 14), (-4, 14), (-5, -10)), fill=sky.ground, stroke=green, stroke_width=1.3)
    runes = [Circle(0, y, 1, fill=green) for y in (-8, -3.5, 1)]
    ring = Group([Line(arc(15, 4.2, -1.2, pi + 1.2, 20), stroke=green, stroke_width=0.9)], 0, 2)
    return [*_puffs([(0, 0, 17, green)], 0.1), slab, *runes, ring]


def _pulsar(sky: Sky) -> list[Shape]:
    beams = [Polygon(((0, 0), (-3.5, 19 * way), (3.5, 19 * way)), fill="#7fd6ff", opacity=0.6) for way in (1, -1)]
    fields = [Ellipse(7 * way, 0, 7, 4.5, stroke=sky.accent, stroke_width=0.7) for way in (1, -1)]
    return [Group([*beams, *fields, Circle(0, 0, 3.4, fill=sky.bright)], angle=35)]


def _nova(sky: Sky) -> list[Shape]:
    burst = Polygon(_spiked(6, 19, 5.5, 12, 5.5), fill="#ffd45e", stroke=None if sky.dark else BLACK, stroke_width=0.6)
    return [*_puffs([(0, 0, 17, "#ff6a3d")], 0.2), burst, Circle(0, 0, 4, fill=WHITE)]


def _black_hole(sky: Sky) -> list[Shape]:
    fire = "#ffb45e" if sky.dark else "#d9700f"
    turns = [step * 0.2 for step in range(11)]
    outer = [((9.5 + turn * 4.2) * cos(turn), (9.5 + turn * 4.2) * sin(turn)) for turn in turns]
    inner = [((6.5 + turn * 5.7) * cos(turn), (6.5 + turn * 5.7) * sin(turn)) for turn in reversed(turns)]
    arms = [Group([Polygon([*outer, *inner], fill=fire)], angle=arm * 72) for arm in range(5)]
    return [*_puffs([(0, 0, 18, "#ff7a2f")], 0.12), *arms, Circle(0, 0, 7.5, fill=BLACK, stroke=fire, stroke_width=1.2)]


def _unknown(sky: Sky) -> list[Shape]:
    diamond = Polygon(_spiked(4, 11), stroke=sky.text, stroke_width=1.1)
    return [diamond, Polygon(_spiked(4, 3), fill=sky.text)]


FEATURES: dict[str, Callable[[Sky], list[Shape]]] = {
    "Deep Space Station": _station,
    "Navigation Beacon": _beacon,
    "Nebula": _nebula,
    "Alien Artefact": _artefact,
    "Special Star": _pulsar,
    "Nova": _nova,
    "Meteoroid Shower": _meteoroids,
    "Space Cloud": _dust,
    "Space Storm": _storm,
    "Black Hole": _black_hole,
    "Unknown Location": _unknown,
}


@cache
def feature(name: str, sky: Sky) -> Sequence[Shape]:
    """Draw a special location, up to 56 units wide and 38 tall."""
    return inked(FEATURES[name](sky), sky)
