"""The race and reconnaissance boards, drawn large enough for counters, and the scanner's tokens."""

from collections.abc import Sequence
from math import ceil, cos, radians, sin

from starkeeper.systems.adventure.challenge.games.recon_board import CIRCLES, GOAL, PLACES, band_of
from starkeeper_pdf.shapes import WHITE, Circle, Drawing, Line, Point, Rect, Shape, Text
from starkeeper_pdf.theme import Theme

_COLUMNS = 5
_ROWS = 6
_PITCH = 104.0
_CENTRE = 300.0
_INNERMOST = 58.0
_BAND_WIDTH = 48.0
_SPOT = 21.0


def _space(number: int) -> Point:
    """Return the centre of a space. The track snakes up the page from the bottom left."""
    row, along = divmod(number, _COLUMNS)
    column = _COLUMNS - 1 - along if row % 2 else along
    return (column + 0.5) * _PITCH, (_ROWS - row - 0.5) * _PITCH


def race_board(theme: Theme) -> Drawing:
    spaces = [_space(number) for number in range(_COLUMNS * _ROWS)]
    shapes: list[Shape] = [Line(spaces, stroke=theme.rule, stroke_width=9)]
    for number, (x, y) in enumerate(spaces):
        marked = number % 5 == 0
        fill = theme.tint if marked and theme.tint else WHITE
        shapes.append(Circle(x, y, 42, fill=fill, stroke=theme.accent, stroke_width=3 if marked else 1.2))
        shapes.append(Text(x, y + 9, str(number), 26, "display", theme.ink, "centre"))
    shapes.append(Text(spaces[0][0], spaces[0][1] + 25, "START", 9, "bold", theme.muted, "centre"))
    return Drawing(_COLUMNS * _PITCH, _ROWS * _PITCH, shapes, title="Race board")


def _radius(band: int) -> float:
    return _INNERMOST + (GOAL - band) * _BAND_WIDTH


def _spot(band: int, place: int) -> Point:
    """Return the centre of a circle. Place 1 is at the top, and the rest follow clockwise."""
    angle = radians(360 / PLACES * (place - 1))
    return _CENTRE + _radius(band) * sin(angle), _CENTRE + _SPOT + 4 - _radius(band) * cos(angle)


def reconnaissance_board(theme: Theme) -> Drawing:
    middle = _CENTRE + _SPOT + 4
    shapes: list[Shape] = []
    for band in range(GOAL + 1):
        fill = theme.tint if band % 2 else WHITE
        dash = None if band else (5.0, 4.0)
        shapes.append(
            Circle(_CENTRE, middle, _radius(band), fill=fill, stroke=theme.muted, stroke_width=1.5, dash=dash)
        )
    shapes += [Line([_spot(0, n), _spot(GOAL, n)], stroke=theme.muted, stroke_width=1.5) for n in range(1, PLACES + 1)]
    for circle in CIRCLES:
        band = band_of(circle)
        x, y = _spot(band, int(circle[-1]))
        shapes.append(Circle(x, y, _SPOT, fill=WHITE, stroke=theme.accent, stroke_width=3 if band == GOAL else 1.5))
        shapes.append(Text(x, y + (4 if band else 1), circle, 12, "bold", theme.ink, "centre"))
        if not band:
            shapes.append(Text(x, y + 11, "START", 7, "bold", theme.muted, "centre"))
    shapes.append(Text(_CENTRE, middle + 6, "GOAL", 17, "display", theme.ink, "centre"))
    return Drawing(2 * _CENTRE, 2 * middle, shapes, title="Reconnaissance board")


def token_sheet(faces: Sequence[str], theme: Theme) -> Drawing:
    """Draw tokens that are large enough to read across a table, with shared edges to cut along."""
    width = 130.0
    height = 66.0
    across = 4
    shapes: list[Shape] = []
    for place, face in enumerate(faces):
        x = 1 + place % across * width
        y = 1 + place // across * height
        shapes.append(Rect(x, y, width, height, stroke=theme.muted, stroke_width=0.8, dash=(4.0, 3.0)))
        shapes.append(Text(x + width / 2, y + height / 2 + 6, face, 18, "display", theme.ink, "centre"))
    return Drawing(across * width + 2, ceil(len(faces) / across) * height + 2, shapes, title="Question Tokens")
