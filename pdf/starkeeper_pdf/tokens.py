"""Round tokens and fold-over standees. A side is told by the pattern of its rim, as well as by its colour."""

from collections.abc import Mapping, Sequence
from math import asin, cos, pi, sin, sqrt

from msgspec import Struct, structs

from starkeeper_pdf.cutouts import WIDTH, Batch, Cutout, centred, cut_short, fold, squeezed, upside_down
from starkeeper_pdf.initials import UNKNOWN, Initials
from starkeeper_pdf.shapes import WHITE, Circle, Drawing, Group, Point, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, abridge, measure, one_line, wrap
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.widgets import LEADING, stacked

RIMS = 6
"""The number of patterns of rim. A later side repeats a pattern, and has its number on the rim too."""
_INNER = 0.84
"""Where the rim begins, as a share of the radius."""
_PICTURE_WIDTH = 72.0


class Token(Struct, frozen=True):
    name: str
    side: int = 0
    number: int | None = None
    art: Drawing | None = None
    """A square that shows nothing outside its circle. With none, the token has initials."""
    is_portrait: bool = False
    """The art fills the token."""
    is_unknown: bool = False
    """The name is a stand-in, so it has a question mark for initials."""
    is_large: bool = False
    is_craft: bool = False
    """It is a ship, a vehicle or a whole fleet."""
    initials: str = ""
    """Letters to show in place of the name's usual initials."""


def told_apart(tokens: Sequence[Token], initials: Initials) -> list[Token]:
    """Give each token initials that no other name has. The party chooses first, and otherwise they go by name."""
    lettered = [token for token in tokens if token.art is None and not token.is_unknown]
    in_order = sorted({(token.side > 0, token.name, token.number or 0) for token in lettered})
    letters = {(name, number): initials.of(name, number) for _, name, number in in_order}
    return [structs.replace(token, initials=letters.get((token.name, token.number or 0), "")) for token in tokens]


def _monogram(token: Token) -> str:
    if token.is_unknown:
        return f"{UNKNOWN}{token.number or ''}"
    return token.initials or Initials().of(token.name, token.number)


def _at(radius: float, turn: float) -> Point:
    return radius * sin(2 * pi * turn), -radius * cos(2 * pi * turn)


def _pattern(side: int, radius: float, theme: Theme) -> list[Shape]:
    colour = (theme.accent, theme.alert, theme.ink)[side % 3]
    inner = radius * _INNER
    middle, width = (radius + inner) / 2, radius - inner

    def dashes(count: int, share: float) -> Circle:
        pitch = 2 * pi * middle / count
        return Circle(0, 0, middle, stroke=colour, stroke_width=width, dash=(pitch * share, pitch * (1 - share)))

    match side % RIMS:
        case 0 if theme.solid is None:
            return [Circle(0, 0, radius - width / 8, stroke=colour, stroke_width=width / 4)]
        case 0:
            return [Circle(0, 0, middle, stroke=colour, stroke_width=width)]
        case 1:
            teeth = [_at(inner if point % 2 else radius, point / 36) for point in range(36)]
            if theme.solid is None:
                return [Polygon(teeth, stroke=colour, stroke_width=width / 8)]
            return [Circle(0, 0, radius, fill=colour), Polygon(teeth, fill=WHITE)]
        case 2:
            return [Circle(0, 0, middle + way * width / 3, stroke=colour, stroke_width=width / 4) for way in (-1, 1)]
        case 3:
            return [dashes(8, 0.55)]
        case 4:
            return [Circle(*_at(middle, dot / 18), width * 0.4, fill=colour) for dot in range(18)]
        case _:
            return [dashes(48, 0.25)]


def _disc(side: int, radius: float, theme: Theme) -> list[Shape]:
    """Draw a token that has only its rim. Its middle is the origin, here and in the functions below."""
    edge = Circle(0, 0, radius, stroke=theme.ink, stroke_width=0.4)
    return [Circle(0, 0, radius, fill=WHITE), *_pattern(side, radius, theme), edge]


def _badge(number: int, x: float, y: float, radius: float, theme: Theme) -> list[Shape]:
    text = str(number)
    size = max(SMALLEST, min(radius * 1.35, radius * 1.6 / measure(text, 1, "bold")))
    return [
        Circle(x, y, radius, fill=WHITE, stroke=theme.ink, stroke_width=radius / 10),
        Text(x, y + size * 0.35, text, size, "bold", theme.ink, "centre"),
    ]


def _emblem(token: Token, radius: float, y: float, room: float, theme: Theme) -> list[Shape]:
    """Draw the rim, the number, and the art or initials.

    Those last fill a circle that is `room` wide, at height `y`.
    """
    shapes = _disc(token.side, radius, theme)
    if token.art is None:
        text = _monogram(token)
        size = max(SMALLEST, min(room * 0.6, room * 0.9 / measure(text, 1, "bold")))
        shapes.append(Text(0, y * 0.8 + size * 0.35, text, size, "bold", theme.ink, "centre"))
    else:
        whole = centred(token.art, 0, 0, 2 * radius * _INNER)
        shapes.append(whole if token.is_portrait else centred(token.art, 0, y, room))
        if token.number:
            shapes += _badge(token.number, radius * 0.5, -radius * 0.5, max(8.0, radius * 0.23), theme)
    if token.side >= RIMS:
        shapes += _badge(token.side + 1, 0, 6.5 - radius, 6.0, theme)
    return shapes


def _chord(radius: float, y: float) -> float:
    return 2 * sqrt((radius * _INNER) ** 2 - y**2) - 1


def _name_lines(token: Token, radius: float, size: float) -> list[tuple[str, float]]:
    """Return the name as one or two lines, each with its baseline. A portrait gets one, since two would cover it."""
    name = one_line(token.name)
    alone, lower = radius * 0.54, radius * 0.6
    if token.is_portrait or measure(name, size, "bold") <= _chord(radius, alone):
        return [(cut_short(name, _chord(radius, alone), size), alone)]
    upper = lower - size * 1.12
    first, *rest = wrap(name, _chord(radius, upper), size, "bold")
    if not rest:
        return [(first, upper)]
    return [(first, upper), (cut_short(" ".join(rest), _chord(radius, lower), size), lower)]


def _face(token: Token, radius: float, theme: Theme) -> list[Shape]:
    size, inner = max(SMALLEST, radius * 0.18), radius * _INNER
    lines = _name_lines(token, radius, size)
    top = lines[0][1] - size
    shapes = _emblem(token, radius, (top - inner) / 2, top + inner, theme)
    if token.is_portrait:
        start = asin(top / inner)
        angles = (start + (pi - 2 * start) * point / 24 for point in range(25))
        shapes.append(Polygon([(inner * cos(angle), inner * sin(angle)) for angle in angles], fill=WHITE))
    return shapes + [Text(0, y, line, size, "bold", theme.ink, "centre") for line, y in lines]


def round_token(token: Token, width: float, theme: Theme) -> Cutout:
    """Draw a round token. Its back says "Down", or for a craft "Out of action"."""
    radius = width if token.is_large else width / 2
    size = max(SMALLEST, radius * 0.18)
    back = _disc(token.side, radius, theme)
    fate, share = ("Out of action", 0.23) if token.is_craft else ("Down", 0.42)
    back.append(Text(0, 0, fate, max(SMALLEST, radius * share), "bold", theme.alert, "centre"))
    if token.number:
        back.append(Text(0, -radius * 0.42, str(token.number), size * 1.2, "bold", theme.ink, "centre"))
    back += [Text(0, y, line, size, "bold", theme.ink, "centre") for line, y in _name_lines(token, radius, size)]
    front = Group(_face(token, radius, theme), radius, radius)
    return Cutout(2 * radius, 2 * radius, [front], [Group(back, radius, radius)])


def medallion(token: Token, x: float, y: float, radius: float, theme: Theme) -> Group:
    """A token with no name on it, for where that is printed beside it."""
    return Group(_emblem(token, radius, 0, 1.5 * radius, theme), x, y)


def _from_behind(token: Token) -> Token:
    """Turn a silhouette about, so that both faces of a folded standee point the same way along the table."""
    art = token.art
    if art is None or token.is_portrait:
        return token
    return structs.replace(token, art=structs.replace(art, shapes=[upside_down(art.shapes, art.width, art.height)]))


def standee(token: Token, width: float, theme: Theme) -> Cutout:
    """Two faces that meet at a fold, with a flap beyond each to make the base."""
    across = 2 * width if token.is_large else width
    flap, tall = width / 2, width * 1.5
    size, lines = squeezed(token.name, across - 6, width * 0.12, 3)
    top = width * 1.22 - size * LEADING * len(lines) / 2
    name = stacked(lines, across / 2, top, size, "bold", theme.ink, "centre")
    front, back = (medallion(one, across / 2, width / 2, width * 0.45, theme) for one in (token, _from_behind(token)))
    peak = flap + tall
    shapes: list[Shape] = [
        Rect(0, 0, across, 2 * peak, stroke=theme.ink, stroke_width=0.4),
        *(fold(across, y, theme) for y in (flap, peak, peak + tall)),
        upside_down([back, *name], across, peak),
        Group([front, *name], 0, peak),
    ]
    return Cutout(across, 2 * peak, shapes)


def token_picture(token: Token, theme: Theme) -> Drawing:
    """Draw a token in a square with no background."""
    middle = _PICTURE_WIDTH / 2
    face = Group(_face(token, middle - 0.5, theme), middle, middle)
    return Drawing(_PICTURE_WIDTH, _PICTURE_WIDTH, [face], title=token.name)


def _key(side: int, name: str, theme: Theme) -> Cutout:
    width = WIDTH / 4 - 5
    label = abridge(name if side < RIMS else f"{side + 1}: {name}", width - 28, 8)
    rim = Group(_disc(side, 11, theme), 11, 11)
    return Cutout(width, 26, [rim, Text(26, 13.8, label, 8, colour=theme.ink)])


def token_batch(
    title: str, tokens: Sequence[Token], sides: Mapping[int, str], width: float, theme: Theme, *, standees: bool
) -> Batch:
    """Return tokens to cut out, after a key to their sides. `width` is in points."""
    key = [_key(side, sides[side], theme) for side in sorted({token.side for token in tokens})]
    in_order = sorted(tokens, key=lambda token: token.is_large)
    if standees:
        note = "Cut along the solid lines. Fold back at each broken one, and stick the two flaps together as a base."
        return Batch(title, note, [key, [standee(token, width, theme) for token in in_order]])
    note = "Cut round each one, and stick it to card or a coin. The rim shows its side."
    return Batch(title, note, [key, [round_token(token, width, theme) for token in in_order]], gap=5)
