"""A pack's cover: its title under a ringed planet, on white."""

from collections.abc import Sequence
from math import asin, cos, pi, sin

from msgspec import Struct

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.pages import MARGIN
from starkeeper_pdf.shapes import WHITE, Circle, Drawing, Ellipse, Group, Line, Point, Polygon, Shape, Text
from starkeeper_pdf.text import abridge, fit, measure, wrap
from starkeeper_pdf.theme import Theme, theme_for
from starkeeper_pdf.widgets import LEADING, chamfered, rule, solid, stacked

_SKY = (500.0, 380.0)
"""The size of the picture, before it is scaled."""
_PLANET = 104.0
_BANDS = ((-0.78, -0.62), (-0.42, -0.34), (-0.12, 0.14), (0.4, 0.5), (0.7, 0.8))
"""The top and bottom of each belt of cloud, as shares of the planet's radius."""
_STARS = (
    *((-222, -150, 7), (-150, -168, 3), (-196, -74, 3.5), (-84, -150, 4.5), (38, -172, 3), (226, -166, 4)),
    *((232, 44, 3), (196, 128, 8), (118, 160, 3.5), (-38, 168, 4), (-226, 160, 3), (228, 170, 2.5)),
)
_MOST_NAMES = 12


class Cover(Struct, frozen=True):
    title: str
    game: str
    edition: str
    """Such as "Players' pack"."""
    names: Sequence[str] = ()
    """The people in the pack. The cover may show only some, since the contents list them all."""
    advice: str = ""
    credit: str = ""


def cover_page(cover: Cover, page: PageSetup) -> Drawing:
    theme = theme_for(page)
    paper_width, paper_height = page.size()
    width = paper_width - 2 * MARGIN
    height = paper_height - 2 * MARGIN
    room = width * 0.86
    words, words_height = _words(cover, room, theme)
    small_print = wrap(f"{cover.advice}\n{cover.credit}", room, 7.5)
    foot = height - len(small_print) * 7.5 * LEADING - 18
    scale = min(room / _SKY[0], (foot - words_height - 50) / _SKY[1])
    spare = foot - words_height - _SKY[1] * scale
    shapes: list[Shape] = [
        Polygon(chamfered(0, 0, width, height, 26), stroke=theme.ink, stroke_width=1.6),
        Polygon(chamfered(5, 5, width - 10, height - 10, 23), stroke=theme.accent, stroke_width=0.5),
        Group(_sky(theme), width / 2, spare * 0.4 + _SKY[1] * scale / 2, scale),
        Group(words, width / 2, spare * 0.6 + _SKY[1] * scale),
        *stacked(small_print, width / 2, foot, 7.5, "regular", theme.muted, "centre"),
    ]
    return Drawing(paper_width, paper_height, [Group(shapes, MARGIN, MARGIN)])


def _words(cover: Cover, room: float, theme: Theme) -> tuple[list[Shape], float]:
    """Return the title and what goes with it, centred on x = 0, and their height."""
    shapes: list[Shape] = [Text(0, 12, cover.game.upper(), 12, "display", theme.accent, "centre")]
    size, lines = fit(cover.title, room, room / 10, 14, "bold", 3)
    shapes += stacked(lines, 0, 20, size, "bold", theme.ink, "centre")
    y = 20 + len(lines) * size * LEADING + 12
    plate = measure(cover.edition, 12, "display") + 40
    shapes += [
        rule(-room / 2, -plate / 2 - 8, y + 13, theme.rule, 0.8),
        rule(plate / 2 + 8, room / 2, y + 13, theme.rule, 0.8),
        solid(chamfered(-plate / 2, y, plate, 26, 7), theme),
        Text(0, y + 17, cover.edition, 12, "display", theme.on_solid, "centre"),
    ]
    names, names_height = _names(cover.names, room, theme)
    return [*shapes, Group(names, 0, y + 42)], y + 42 + names_height


def _names(names: Sequence[str], room: float, theme: Theme) -> tuple[list[Shape], float]:
    shown = list(names)
    if len(shown) > _MOST_NAMES:
        shown[_MOST_NAMES - 1 :] = [f"and {len(shown) - _MOST_NAMES + 1:,} more"]
    across = 2 if len(shown) == 4 else 3
    rows = [shown[start : start + across] for start in range(0, len(shown), across)]
    step = room / 3
    shapes: list[Shape] = []
    for down, row in enumerate(rows):
        for place, name in enumerate(row):
            x = (place - (len(row) - 1) / 2) * step
            shapes.append(Text(x, 11 + down * 18, abridge(name, step - 10, 11), 11, "regular", theme.ink, "centre"))
    return shapes, len(rows) * 18


def _sky(theme: Theme) -> list[Shape]:
    """Draw the planet and its stars, centred on the origin."""
    orbits: list[Shape] = []
    for reach, turn, radius in ((212, 3.75, 9), (252, 5.75, 14)):
        orbits.append(Ellipse(0, 0, reach, reach * 0.56, stroke=theme.rule, stroke_width=0.8, dash=(2, 4)))
        x, y = _on_ellipse(reach, reach * 0.56, turn)
        orbits.append(Circle(x, y, radius, fill=theme.tint or WHITE, stroke=theme.ink, stroke_width=1.2))
    tilted = [*orbits, *_rings(pi, theme), *_planet(theme), *_rings(0, theme)]
    return [*(_star(x, y, reach, theme) for x, y, reach in _STARS), Group(tilted, angle=-18)]


def _on_ellipse(across: float, down: float, turn: float) -> Point:
    return across * cos(turn), down * sin(turn)


def _star(x: float, y: float, reach: float, theme: Theme) -> Shape:
    lengths = (reach, reach / 4) * 4
    points = [(x + out * cos(step * pi / 4), y + out * sin(step * pi / 4)) for step, out in enumerate(lengths)]
    return Polygon(points, fill=theme.accent)


def _planet(theme: Theme) -> list[Shape]:
    shapes: list[Shape] = [Circle(0, 0, _PLANET, fill=theme.tint or WHITE)]
    for place, (top, bottom) in enumerate(_BANDS):
        turns = [asin(top) + (asin(bottom) - asin(top)) * step / 6 for step in range(7)]
        right = [_on_ellipse(_PLANET, _PLANET, turn) for turn in turns]
        belt = [*right, *((-x, y) for x, y in reversed(right))]
        colour = theme.glow if place % 2 else theme.accent
        shapes.append(Polygon(belt, fill=colour if theme.solid else None, stroke=colour, stroke_width=0.5))
    return [*shapes, Circle(0, 0, _PLANET, stroke=theme.ink, stroke_width=2)]


def _rings(start: float, theme: Theme) -> list[Shape]:
    """Half of the rings: the near half starts at 0, and the far half at pi."""

    def arc(reach: float) -> list[Point]:
        return [_on_ellipse(reach, reach * 0.24, start + step * pi / 48) for step in range(49)]

    return [
        Polygon([*arc(136), *reversed(arc(184))], fill=WHITE),
        Line(arc(136), stroke=theme.ink, stroke_width=1),
        Line(arc(152), stroke=theme.accent, stroke_width=0.7),
        Line(arc(168), stroke=theme.accent, stroke_width=2.2),
        Line(arc(184), stroke=theme.ink, stroke_width=1.6),
    ]
