"""The initiative tracker: a row of rounds, and a ladder of places or of a round's fixed steps."""

from collections.abc import Sequence

from msgspec import Struct

from starkeeper_pdf.cutouts import HEIGHT, WIDTH, Batch, Cutout, squeezed
from starkeeper_pdf.shapes import Circle, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, wrap
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.tokens import Token, medallion
from starkeeper_pdf.widgets import LEADING, chamfered, rule, stacked

PLACES = 12
_ROUNDS = 10
_GAP = 4.0
_ROW = 48.0
_HALF = (WIDTH - _GAP) / 2
_TITLE = "Initiative tracker"


class Tracker(Struct, frozen=True):
    rule: str
    """How the order is settled, in a sentence or two."""
    steps: Sequence[tuple[str, str]] = ()
    """For a game in which nobody rolls for their place: each step of a round, and what happens in it."""


class Entrant(Struct, frozen=True):
    token: Token
    roll: str = ""
    """Their initiative, such as `d6+2`."""


def _rounds(theme: Theme) -> Cutout:
    shapes: list[Shape] = [Text(0, 27, "Round", 11, "display", theme.accent)]
    for number in range(1, _ROUNDS + 1):
        x = WIDTH - 22 - 49 * (_ROUNDS - number)
        shapes.append(Circle(x, 23, 21, fill=theme.tint, stroke=theme.ink, stroke_width=0.8))
        shapes.append(Text(x, 28.6, str(number), 16, "bold", theme.ink, "centre"))
    return Cutout(WIDTH, 52, shapes)


def _rung(number: int, width: float, height: float, theme: Theme) -> list[Shape]:
    return [
        Polygon(chamfered(0, 0, width, height, 8), fill=theme.tint, stroke=theme.muted, stroke_width=0.6),
        Text(24, height / 2 + 7, str(number), 20, "bold", theme.accent, "centre"),
    ]


def _step(number: int, words: tuple[str, str], height: float, theme: Theme) -> Cutout:
    label, detail = words
    lines = wrap(detail, WIDTH - 240, 9)
    shapes = _rung(number, WIDTH, height, theme)
    shapes.append(Text(48, height / 2 + 4.5, label, 13, "bold", theme.ink))
    shapes += stacked(lines, 175, (height - 9 * LEADING * len(lines)) / 2, 9, "regular", theme.ink)
    shapes.append(Circle(WIDTH - 32, height / 2, 19, stroke=theme.muted, stroke_width=0.6, dash=(2, 2)))
    return Cutout(WIDTH, height, shapes)


def _strip(entrant: Entrant | None, theme: Theme) -> Cutout:
    """Draw a name strip. It is narrower than a place on the ladder, so that the place's number still shows."""
    left, box = 44.0, _HALF - 44
    shapes: list[Shape] = [
        Rect(left, 0, _HALF - left, _ROW, stroke=theme.ink, stroke_width=0.4),
        Polygon(chamfered(box, 6, 38, 36, 4), stroke=theme.muted, stroke_width=0.6),
        Text(box + 19, 15, "Rolled", SMALLEST, "display", theme.accent, "centre"),
    ]
    if entrant is None:
        return Cutout(_HALF, _ROW, [*shapes, rule(left + 10, box - 8, 36, theme.rule)])
    token, x = entrant.token, left + 50
    size, lines = squeezed(f"{token.name} {token.number or ''}".strip(), box - x - 5, 11, 2)
    height = size * LEADING * len(lines)
    top = (_ROW - height - (10 if entrant.roll else 0)) / 2
    shapes.append(medallion(token, left + 24, _ROW / 2, 21, theme))
    shapes += stacked(lines, x, top, size, "bold", theme.ink)
    shapes += stacked([entrant.roll], x, top + height, 8, "regular", theme.muted)
    return Cutout(_HALF, _ROW, shapes)


def tracker_batch(tracker: Tracker, entrants: Sequence[Entrant], theme: Theme) -> Batch:
    rounds = _rounds(theme)
    if steps := tracker.steps:
        height = min(64.0, (HEIGHT - rounds.height) / len(steps) - _GAP)
        rungs = [_step(number, words, height, theme) for number, words in enumerate(steps, 1)]
        return Batch(_TITLE, f"{tracker.rule} Move a coin down the steps.", [[rounds], rungs], _GAP)
    strips = [_strip(entrant, theme) for entrant in entrants]
    strips += [_strip(None, theme)] * (PLACES - len(strips))
    rows = [[Cutout(_HALF, _ROW, _rung(place + 1, _HALF, _ROW, theme)), strips[place]] for place in range(PLACES)]
    note = f"{tracker.rule} Cut out the name strips, and lay them on the places in order."
    return Batch(_TITLE, note, [[rounds], *rows, strips[PLACES:]], _GAP)


def strip_batch(title: str, entrants: Sequence[Entrant], theme: Theme) -> Batch:
    """More name strips, with no ladder."""
    note = "Cut these out, and add each to the tracker when it joins the fight."
    return Batch(title, note, [[_strip(entrant, theme) for entrant in entrants]], _GAP)
