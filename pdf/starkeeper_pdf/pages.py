"""What surrounds the blocks on a full page: the banner, the running head and the footer."""

from collections.abc import Sequence
from math import cos, pi, sin

from starkeeper_pdf.flow import Item, Strip, paginate
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import WHITE, Circle, Drawing, Ellipse, Group, Line, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import abridge, fit, wrap
from starkeeper_pdf.theme import Theme, theme_for
from starkeeper_pdf.widgets import LEADING, Space, chamfered, entry, prose, rule, solid, stacked

MARGIN = 34.0
_RUNNING_HEAD = 26.0
_FOOTER_SIZE = 6.5
_MOST_FOOTER_LINES = 4
_EMBLEM_WIDTH = 92.0


class Folio(Text, frozen=True):
    """A page's own number. It is never inside a group, so that a pack can find it and put its running number there."""


class Frame:
    """The margins, running head and footer of a run of pages."""

    def __init__(self, page: PageSetup, footer: str, landscape: bool = False) -> None:
        self.paper = page.size(landscape)
        self.theme = theme_for(page)
        self.width = self.paper[0] - 2 * MARGIN
        lines = wrap(footer, self.width - 70, _FOOTER_SIZE)
        self._footer, self._endnote = (lines, "") if len(lines) <= _MOST_FOOTER_LINES else ([""], footer)
        self.room = self.paper[1] - 2 * MARGIN - len(self._footer) * _FOOTER_SIZE * LEADING - 4

    def space(self, size: float = 9.0, *, below: float = 0.0, fillable: bool = False, bookmarks: bool = False) -> Space:
        """Return the space for a page's blocks. `below` is the height of the banner above them."""
        tallest = self.room - max(_RUNNING_HEAD, min(below, self.room / 3))
        return Space(self.width, tallest, self.theme, size, fillable, bookmarks)

    def flow(self, items: Sequence[Item], title: str) -> list[list[Shape]]:
        """Deal items onto pages, and repeat the title on each later one.

        A footer that is too long follows the items.
        """
        if self._endnote:
            items = [*items, Strip(8), *prose(self._endnote, self.space(), _FOOTER_SIZE, "regular", self.theme.muted)]
        first, *later = paginate(items, self.room, self.room - _RUNNING_HEAD)
        return [first, *([*self._running_head(title), Group(page, 0, _RUNNING_HEAD)] for page in later)]

    def _running_head(self, title: str) -> list[Shape]:
        return [
            Text(0, 10, abridge(title, self.width - 70, 11, "bold"), 11, "bold", self.theme.ink),
            Text(self.width, 10, "continued", 8, "display", self.theme.accent, "right"),
            rule(0, self.width, 16, self.theme.ink, 1.2),
        ]

    def page(self, body: Sequence[Shape], folio: str) -> Drawing:
        top, muted = self.room + 10, self.theme.muted
        shapes = [*body, rule(0, self.width, top - 2, self.theme.rule)] if any(self._footer) else [*body]
        shapes += stacked(self._footer, 0, top + 1, _FOOTER_SIZE, "regular", muted)
        number = Folio(MARGIN + self.width, MARGIN + top + 7.5, folio, 7.5, "display", muted, "right")
        return Drawing(*self.paper, [Group(shapes, MARGIN, MARGIN), number])


def banner(title: str, kicker: str, subtitle: str, space: Space, *, write_in: bool = False) -> list[Item]:
    """Draw a title on a dark plate, or with `write_in` in a white slot on it. A very long title is plain text."""
    theme, pad = space.theme, 16.0
    room = space.width - pad - _EMBLEM_WIDTH - (12 if write_in else 0)
    size, lines = fit(title, room, 24, 16, "bold")
    if len(lines) > 1:
        size, lines = fit(title, room, 16, 10, "bold", 2)
    kickers = wrap(kicker, room, 8, "display") if kicker else []
    subtitles = wrap(subtitle, room, 9.5) if subtitle else []
    if len(kickers) + len(lines) + len(subtitles) > 7:
        return plain_title(title, kicker, subtitle, space)
    top = 8 + len(kickers) * 8 * LEADING + (3 if write_in else 0)
    slot = max(30.0, size * LEADING * len(lines) + 2)
    height = top + slot + len(subtitles) * 9.5 * LEADING + 9
    shapes: list[Shape] = [solid(chamfered(0, 0, space.width, height, 11), theme)]
    shapes += _emblem(space.width - _EMBLEM_WIDTH / 2 - 2, height / 2, theme)
    shapes += stacked(kickers, pad, 7, 8, "display", theme.glow)
    y = top + (slot - size * LEADING * len(lines)) / 2
    if write_in:
        shapes.append(Polygon(chamfered(pad, top, room + 12, slot, 4), fill=WHITE, stroke=theme.rule, stroke_width=0.5))
        texts = stacked(lines, pad + 6, y, size, "bold", theme.ink)
        shapes += entry(space, "Name", title, Rect(pad + 4, top, room + 4, slot), texts)
    else:
        shapes += stacked(lines, pad, y, size, "bold", theme.on_solid)
    shapes += stacked(subtitles, pad, top + slot, 9.5, "regular", theme.on_solid)
    return [Strip(height, shapes), Strip(space.gap)]


def plain_title(title: str, kicker: str, subtitle: str, space: Space) -> list[Item]:
    theme = space.theme
    return [
        *(prose(kicker, space, space.small, "display", theme.accent) if kicker else []),
        *prose(title, space, space.size * 1.2, "bold", theme.ink),
        *(prose(subtitle, space, space.size, "regular", theme.muted) if subtitle else []),
        Strip(space.gap * 1.5, [rule(0, space.width, space.gap / 2, theme.ink, 1.2)]),
    ]


def _emblem(x: float, y: float, theme: Theme) -> list[Shape]:
    """A ringed planet among stars."""
    ground, glow = theme.solid or WHITE, theme.glow
    near_side = [(27 * cos(step * pi / 16), 6.5 * sin(step * pi / 16)) for step in range(17)]
    planet: list[Shape] = [
        Ellipse(0, 0, 27, 6.5, stroke=glow, stroke_width=1),
        Circle(0, 0, 13.5, fill=theme.accent if theme.solid else WHITE, stroke=glow, stroke_width=1),
        Line(near_side[4:13], stroke=ground, stroke_width=3.4),
        Line(near_side, stroke=glow, stroke_width=1),
    ]
    stars = ((-31, -14, 0.8), (-20, -19, 0.5), (32, 9, 0.9), (21, 17, 0.5), (-36, 2, 0.5), (34, -17, 0.6))
    return [Group(planet, x, y, angle=-20), *(Circle(x + u, y + v, radius, fill=glow) for u, v, radius in stars)]
