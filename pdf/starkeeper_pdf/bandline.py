"""A battlespace that is one line of numbered bands: a picture of a battle, or an empty mat to play on."""

import math
from collections.abc import Sequence

from msgspec import Struct

from starkeeper_pdf.band_scenery import FeatureKind, scenery
from starkeeper_pdf.blocks import Block, Picture
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.pages import Frame
from starkeeper_pdf.report import Report, Section
from starkeeper_pdf.shapes import WHITE, Drawing, Group, Line, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, abridge, measure, wrap
from starkeeper_pdf.theme import Theme, theme_for

Span = tuple[int, int]

_BAND = 92.0
"""The width of one band."""
_MARGIN = 20.0
_HEAD = 20.0
"""The height of the strip that numbers the bands."""
_LABEL = 13.0
"""The height of a feature's label."""
_ROW = 52.0
"""The height that one ship takes."""
_MOST_PLAIN_BANDS = 16
_MOST_PIXELS_WIDE = 3000.0
_ROSTER_WIDTH = 240.0
_MAT_HEIGHT = 240.0
_SMALLEST_SCALE = 0.68
_FIELD_SHARE = 0.68
"""The share of a page's height that the bands may take. The rest is for the banner."""
_HULL = ((20, 0), (-4, -7), (-15, -14), (-11, -4), (-15, 0), (-11, 4), (-15, 14), (-4, 7))


class Feature(Struct, frozen=True):
    kind: FeatureKind
    first: int
    last: int
    label: str
    density: int = 1
    ringed: bool = False


class Gauge(Struct, frozen=True):
    label: str
    current: int
    maximum: int


class Token(Struct, frozen=True):
    name: str
    band: int | None
    """None for a ship that is listed but is not on the line."""
    faces_left: bool = False
    team: int = 0
    size: int = 2
    out: bool = False
    note: str = ""
    gauges: Sequence[Gauge] = ()


Stack = Sequence[tuple[int, Token]]
"""The ships in one band, with their numbers."""


class BandLine(Struct, frozen=True):
    first: int
    last: int
    features: Sequence[Feature] = ()
    tokens: Sequence[Token] = ()
    title: str = ""
    subtitle: str = ""
    footer: str = ""


def draw_mat(first: int, last: int, room: int, features: Sequence[Feature], page: PageSetup) -> Drawing:
    """Draw empty bands. The drawing is always `room` bands wide, so that every page has the same scale."""
    spans = [(band, band) for band in range(first, last + 1)]
    labels = _label_rows(spans, features)
    height = max(_MAT_HEIGHT, _HEAD + labels + 80)
    bands = _bands(spans, features, height, theme_for(page), SMALLEST)
    return Drawing(room * _BAND + 2, height + 2, [Group(bands, 1, 1)])


def draw_battle(line: BandLine, page: PageSetup) -> Drawing:
    """Draw a battle as one picture, for a screen."""
    theme, spans = theme_for(page), _spans(line)
    width = max(8, len(spans)) * _BAND
    titles = wrap(line.title, width * 0.6, 18, "bold")
    shapes: list[Shape] = [Text(0, 16 + 22 * row, text, 18, "bold", theme.ink) for row, text in enumerate(titles)]
    shapes.append(Text(width, 16, abridge(line.subtitle, width * 0.38, 11), 11, "regular", theme.muted, "right"))
    top = 22.0 * len(titles) + 6
    field = _field(spans, _stacks(line, spans), line.features, theme, SMALLEST)
    shapes.append(Group(field.shapes, (width - field.width) / 2, top))
    top += field.height + 14
    for row in _roster(line, width, theme):
        shapes.append(Group(row.shapes, 0, top))
        top += row.height + 10
    shapes.append(Text(0, top + 6, line.footer, 7, "regular", theme.muted))
    scale = min(1.0, _MOST_PIXELS_WIDE / max(width, top))
    whole = Group(shapes, _MARGIN, _MARGIN, scale)
    return Drawing(width * scale + 2 * _MARGIN, (top + 6) * scale + 2 * _MARGIN, [whole], WHITE, line.title)


def battle_report(line: BandLine, page: PageSetup) -> Report:
    """Lay a battle out for paper. A line that is too long or too crowded continues below, or on the next page."""
    theme, spans, frame = theme_for(page), _spans(line), Frame(page, line.footer, landscape=True)
    runs = math.ceil(len(spans) / int(frame.width / (_BAND * _SMALLEST_SCALE)))
    across = math.ceil(len(spans) / runs)
    scale = min(1.0, frame.width / (across * _BAND))
    blocks: list[Block] = []
    for start in range(0, len(spans), across):
        run = spans[start : start + across]
        stacks = _stacks(line, run)
        room = frame.room * _FIELD_SHARE / scale - _HEAD - _label_rows(run, line.features)
        deep = max(1, int(room / _ROW))
        for first in range(0, max(1, *map(len, stacks)), deep):
            part = [stack[first : first + deep] for stack in stacks]
            field = _field(run, part, line.features, theme, SMALLEST / scale)
            blocks.append(Picture(field, field.height * scale))
    blocks += map(Picture, _roster(line, frame.width, theme))
    return Report(line.title, [Section(line.title, blocks, line.subtitle)], line.footer, landscape=True)


def _stacks(line: BandLine, spans: Sequence[Span]) -> list[Stack]:
    numbered = list(enumerate(line.tokens, 1))
    return [[(number, token) for number, token in numbered if (token.band, token.band) == span] for span in spans]


def _field(
    spans: Sequence[Span], stacks: Sequence[Stack], features: Sequence[Feature], theme: Theme, least: float
) -> Drawing:
    """The bands and the ships in them. `least` is the smallest type allowed."""
    spare = max(3, *map(len, stacks)) * _ROW + 12
    height = _HEAD + spare + _label_rows(spans, features)
    shapes = _bands(spans, features, height, theme, least)
    for column, stack in enumerate(stacks):
        for row, (number, token) in enumerate(stack):
            x = (column + 0.5) * _BAND
            y = _HEAD + (spare - len(stack) * _ROW) / 2 + row * _ROW + 20
            name = f"{number}  {token.name}"
            size = max(least, 9.0 if measure(name, 9, "bold") <= _BAND - 8 else 7.0)
            name = abridge(name, _BAND - 8, size, "bold")
            shapes += [_ship(token, x, y, theme), Text(x, y + 28, name, size, "bold", theme.ink, "centre", WHITE)]
    return Drawing(len(spans) * _BAND, height, shapes)


def _roster(line: BandLine, width: float, theme: Theme) -> list[Drawing]:
    """Rows of entries, one for each ship."""
    across, rows = int(width // _ROSTER_WIDTH), []
    for start in range(0, len(line.tokens), across):
        tokens = line.tokens[start : start + across]
        entries = [_entry(token, start + i + 1, width / across - 16, theme) for i, token in enumerate(tokens)]
        shapes = [Group(entry, i * width / across) for i, (entry, _) in enumerate(entries)]
        rows.append(Drawing(width, max(tall for _, tall in entries), shapes))
    return rows


def _spans(line: BandLine) -> list[Span]:
    """The bands of each column. On a long line, each stretch in which nothing changes is folded into one."""
    marked = {line.first, line.last, *(token.band for token in line.tokens if token.band is not None)}
    marked |= {band for feature in line.features for band in (feature.first, feature.last)}
    if max(marked) - min(marked) < _MOST_PLAIN_BANDS:
        marked = set(range(min(marked), max(marked) + 1))
    spans: list[Span] = []
    for band in sorted(marked):
        if spans and spans[-1][1] + 1 < band:
            spans.append((spans[-1][1] + 1, band - 1))
        spans.append((band, band))
    return spans


def _lanes(spans: Sequence[Span], features: Sequence[Feature]) -> list[tuple[Feature, range, int]]:
    """Return each feature in view, with its columns and a row for its label that no other label takes."""
    lanes: list[tuple[Feature, range, int]] = []
    for feature in features:
        if inside := [i for i, (low, high) in enumerate(spans) if low <= feature.last and high >= feature.first]:
            taken = {row for _, columns, row in lanes if columns.start <= inside[-1] and columns.stop > inside[0]}
            lanes.append((feature, range(inside[0], inside[-1] + 1), min(set(range(len(taken) + 1)) - taken)))
    return lanes


def _label_rows(spans: Sequence[Span], features: Sequence[Feature]) -> float:
    return _LABEL * max((row + 1 for _, _, row in _lanes(spans, features)), default=0)


def _bands(
    spans: Sequence[Span], features: Sequence[Feature], height: float, theme: Theme, least: float
) -> list[Shape]:
    shapes: list[Shape] = []
    for i, (low, high) in enumerate(spans):
        dash = None if low == high else (3.0, 3.0)
        shapes.append(
            Rect(i * _BAND, 0, _BAND, height, fill=theme.tint if i % 2 else None, stroke=theme.rule, dash=dash)
        )
        shapes.append(Rect(i * _BAND, 0, _BAND, _HEAD, fill=theme.solid, stroke=theme.rule))
        number, size = (str(low), 11.0) if low == high else (f"{low} to {high}", max(least, 8))
        shapes.append(Text((i + 0.5) * _BAND, 14, number, size, "display", theme.on_solid, "centre"))
    floor, lanes = height - _label_rows(spans, features), _lanes(spans, features)
    drawn = {(feature.kind, feature.density, feature.ringed, i) for feature, columns, _ in lanes for i in columns}
    for kind, density, ringed, i in sorted(drawn):
        shapes.append(Group(scenery(kind, density, ringed, spans[i][0], _BAND, floor - _HEAD, theme), i * _BAND, _HEAD))
    for feature, columns, row in lanes:
        x, y, room = columns.start * _BAND, height - (row + 1) * _LABEL, len(columns) * _BAND
        size = max(least, min(8.0, 8 * (room - 8) / max(1.0, measure(feature.label, 8, "bold"))))
        label = abridge(feature.label, room - 6, size, "bold")
        shapes.append(Rect(x, y, room, _LABEL, fill=WHITE, stroke=theme.muted, stroke_width=0.6))
        shapes.append(Text(x + room / 2, y + 9.3, label, size, "bold", theme.ink, "centre"))
    return [*shapes, Rect(0, 0, len(spans) * _BAND, height, stroke=theme.ink)]


def _ship(token: Token, x: float, y: float, theme: Theme, scale: float | None = None) -> Shape:
    """The first team's ships are solid and the others' hollow, so that they differ in black and white too."""
    colour = theme.muted if token.out else (theme.accent, theme.alert, theme.ink)[min(token.team, 2)]
    solid = not token.team and not token.out
    shapes: list[Shape] = [Polygon(_HULL, fill=colour if solid else WHITE, stroke=colour, stroke_width=2)]
    if token.out:
        shapes += [Line([(-12, end), (12, -end)], stroke=theme.ink, stroke_width=2) for end in (-12, 12)]
    return Group(shapes, x, y, scale or 0.55 + 0.14 * min(5, token.size), 180 if token.faces_left else 0)


def _entry(token: Token, number: int, width: float, theme: Theme) -> tuple[list[Shape], float]:
    shapes, y = [_ship(token, 10, 7, theme, 0.45)], 0.0
    for text in wrap(f"{number}  {token.name}", width - 26, 10, "bold"):
        y += 12
        shapes.append(Text(26, y - 1, text, 10, "bold", theme.ink))
    for text in wrap(token.note, width - 26, 8):
        y += 10.5
        shapes.append(Text(26, y, text, 8, "regular", theme.muted))
    labels = [f"{gauge.label} {gauge.current}/{gauge.maximum}" for gauge in token.gauges]
    widest = max((measure(label, 1, "bold") for label in labels), default=1.0)
    across = max(1, min(4, int((width - 26) / (widest * SMALLEST + 3))))
    room = (width - 26) / across
    for i, (gauge, label) in enumerate(zip(token.gauges, labels, strict=True)):
        x, top = 26 + i % across * room, y + i // across * 20
        share = min(1.0, gauge.current / max(1, gauge.maximum))
        shapes.append(Text(x, top + 12, label, min(8.0, (room - 3) / widest), "bold", theme.ink))
        shapes.append(Rect(x, top + 15, (room - 6) * share, 4, fill=theme.accent if share > 1 / 3 else theme.alert))
        shapes.append(Rect(x, top + 15, room - 6, 4, stroke=theme.muted, stroke_width=0.4))
    return shapes, y + 20 * math.ceil(len(labels) / across)
