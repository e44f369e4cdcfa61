"""Name cards that stand at each player's place. One face is for the table, and the other for the player."""

from collections.abc import Sequence

from msgspec import Struct

from starkeeper_pdf.blocks import Figure, Figures
from starkeeper_pdf.cutouts import WIDTH, Batch, Cutout, centred, fold, squeezed, upside_down
from starkeeper_pdf.flow import take
from starkeeper_pdf.layout import lay_out
from starkeeper_pdf.shapes import Drawing, Group, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import abridge, fit, one_line
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.widgets import LEADING, Space, chamfered, rule, stacked

_FACE = 114.0
_PAD = 20.0
_ART = 84.0


class Tent(Struct, frozen=True):
    name: str = ""
    """If this is empty, the tent has a line to write a name on."""
    subtitle: str = ""
    figures: Sequence[Figure] = ()
    """One row, which only its player sees."""
    art: Drawing | None = None


def _for_the_table(tent: Tent, theme: Theme) -> list[Shape]:
    frame = chamfered(8, 8, WIDTH - 16, _FACE - 16, 12)
    shapes: list[Shape] = [Polygon(frame, fill=theme.tint, stroke=theme.ink, stroke_width=1.2)]
    left = _PAD + (_ART + 12 if tent.art else 0)
    room, middle = WIDTH - _PAD - left, (left + WIDTH - _PAD) / 2
    if tent.art:
        shapes.append(centred(tent.art, _PAD + _ART / 2, _FACE / 2, _ART))
    if not tent.name:
        return [*shapes, rule(left + 20, WIDTH - _PAD - 20, 80, theme.muted)]
    size, lines = fit(one_line(tent.name), room, 46, 24, "bold")
    if len(lines) > 1:
        size, lines = squeezed(tent.name, room, 24, 2)
    height = size * LEADING * len(lines)
    top = (_FACE - height - (20 if tent.subtitle else 0)) / 2 - 2
    shapes += stacked(lines, middle, top, size, "bold", theme.ink, "centre")
    size, lines = squeezed(tent.subtitle, room, 14, 1, "display")
    return shapes + stacked(lines, middle, top + height, size, "display", theme.accent, "centre")


def _for_the_player(tent: Tent, theme: Theme) -> list[Shape]:
    if not tent.figures:
        return _for_the_table(tent, theme)
    room = WIDTH - 2 * _PAD
    row = take(lay_out([Figures(tent.figures)], Space(room, _FACE, theme, 10)), _FACE).shapes
    name = abridge(tent.name, room - 170, 14, "bold")
    return [
        Text(_PAD, 29, name, 14, "bold", theme.ink),
        Text(WIDTH - _PAD - 120, 29, "Player", 8, "display", theme.accent, "right"),
        rule(WIDTH - _PAD - 115, WIDTH - _PAD, 30, theme.muted),
        Group(row, _PAD, 42),
    ]


def tent_cutout(tent: Tent, theme: Theme) -> Cutout:
    shapes: list[Shape] = [
        Rect(0, 0, WIDTH, 2 * _FACE, stroke=theme.ink, stroke_width=0.4),
        fold(WIDTH, _FACE, theme),
        upside_down(_for_the_player(tent, theme), WIDTH, _FACE),
        Group(_for_the_table(tent, theme), 0, _FACE),
    ]
    return Cutout(WIDTH, 2 * _FACE, shapes)


def tent_batch(tents: Sequence[Tent], theme: Theme) -> Batch:
    note = "Cut along the solid lines, and fold along the broken ones. The large name faces the table."
    return Batch("Name tents", note, [[tent_cutout(tent, theme) for tent in tents]])
