"""A battlespace that is one line of numbered bands: a picture of a battle, or an empty mat to play on."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import WHITE, Circle, Drawing, Ellipse, Group, Line, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import abridge, measure, wrap
from starkeeper_pdf.theme import Theme, theme_for

FeatureKind = Literal["rocks", "dust", "structure", "planet", "hole"]
Span = tuple[int, int]

_BAND, _MARGIN, _HEAD, _LABEL, _ROW = 92.0, 20.0, 20.0, 13.0, 52.0
_MOST_PLAIN_BANDS = 16
_MOST_PIXELS_WIDE = 3000.0
_ROSTER_WIDTH = 240.0
_MAT_HEIGHT = 240.0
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


class BandLine(Struct, frozen=True):
    first: int
    last: int
    features: Sequence[Feature] = ()
    tokens: Sequence[Token] = ()
    title: str = ""
    subtitle: str = ""
    footer: str = ""


def draw_mat(first: int, last: int, room: int, features: Sequence[Feature], page: PageSetup) -> Drawing:
    """Bands are as wide as if there were `room` of them, so that pages match when laid end to end."""
    spans = [(band, band) for band in range(first, last + 1)]
    labels = _label_rows(spans, features)
    height = max(_MAT_HEIGHT, _HEAD + labels + 80)
    return Drawing(room * _BAND + 2, height + 2, [Group(_bands(spans, features, height, theme_for(page)), 1, 1)])


def draw_battle(line: BandLine, page: PageSetup) -> Drawing:
    theme, spans = theme_for(page), _spans(line)
    width = max(8, len(spans)) * _BAND
    titles = wrap(line.title, width * 0.6, 18, "bold")
    shapes: list[Shape] = [Text(0, 16 + 22 * row, text, 18, "bold", theme.ink) for row, text in enumerate(titles)]
    shapes.append(Text(width, 16, abridge(line.subtitle, width * 0.38, 11), 11, "regular", theme.muted, "right"))
    top = 22.0 * len(titles) + 6
    crowd = Counter(token.band for token in line.tokens if token.band is not None)
    height = _HEAD + max(3, max(crowd.values(), default=0)) * _ROW + 12 + _label_rows(spans, line.features)
    field, placed = _bands(spans, line.features, height, theme), Counter[int]()
    spare = height - _HEAD - _label_rows(spans, line.features)
    for number, token in enumerate(line.tokens, 1):
        if token.band is not None:
            x = (spans.index((token.band, token.band)) + 0.5) * _BAND
            y = _HEAD + (spare - crowd[token.band] * _ROW) / 2 + placed[token.band] * _ROW + 20
            placed[token.band] += 1
            name = f"{number}  {token.name}"
            size = 9.0 if measure(name, 9, "bold") <= _BAND - 8 else 7.0
            name = abridge(name, _BAND - 8, size, "bold")
            field += [_ship(token, x, y, theme), Text(x, y + 28, name, size, "bold", theme.ink, "centre", WHITE)]
    shapes.append(Group(field, (width - len(spans) * _BAND) / 2, top))
    top += height + 14
    across = int(width // _ROSTER_WIDTH)
    for start in range(0, len(line.tokens), across):
        row = line.tokens[start : start + across]
        entries = [_entry(token, start + i + 1, width / across - 16, theme) for i, token in enumerate(row)]
        shapes += [Group(entry, i * width / across, top) for i, (entry, _) in enumerate(entries)]
        top += max(tall for _, tall in entries) + 10
    shapes.append(Text(0, top + 6, line.footer, 7, "regular", theme.muted))
    scale = min(1.0, _MOST_PIXELS_WIDE / max(width, top))
    whole = Group(shapes, _MARGIN, _MARGIN, scale)
    return Drawing(width * scale + 2 * _MARGIN, (top + 6) * scale + 2 * _MARGIN, [whole], WHITE, line.title)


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
    """Each feature in view, with its columns and a row for its label that no other takes there."""
    lanes: list[tuple[Feature, range, int]] = []
    for feature in features:
        if inside := [i for i, (low, high) in enumerate(spans) if low <= feature.last and high >= feature.first]:
            taken = {row for _, columns, row in lanes if columns.start <= inside[-1] and columns.stop > inside[0]}
            lanes.append((feature, range(inside[0], inside[-1] + 1), min(set(range(len(taken) + 1)) - taken)))
    return lanes


def _label_rows(spans: Sequence[Span], features: Sequence[Feature]) -> float:
    return _LABEL * max((row + 1 for _, _, row in _lanes(spans, features)), default=0)


def _bands(spans: Sequence[Span], features: Sequence[Feature], height: float, theme: Theme) -> list[Shape]:
    shapes: list[Shape] = []
    for i, (low, high) in enumerate(spans):
        dash = None if low == high else (3.0, 3.0)
        shapes.append(
            Rect(i * _BAND, 0, _BAND, height, fill=theme.tint if i % 2 else None, stroke=theme.rule, dash=dash)
        )
        shapes.append(Rect(i * _BAND, 0, _BAND, _HEAD, fill=theme.solid, stroke=theme.rule))
        number, size = (str(low), 11.0) if low == high else (f"{low} to {high}", 8)
        shapes.append(Text((i + 0.5) * _BAND, 14, number, size, "display", theme.on_solid, "centre"))
    floor, lanes = height - _label_rows(spans, features), _lanes(spans, features)
    drawn = {(feature.kind, feature.density, feature.ringed, i) for feature, columns, _ in lanes for i in columns}
    for kind, density, ringed, i in sorted(drawn):
        shapes.append(Group(_scenery(kind, density, ringed, spans[i][0], floor - _HEAD, theme), i * _BAND, _HEAD))
    for feature, columns, row in lanes:
        x, y, room = columns.start * _BAND, height - (row + 1) * _LABEL, len(columns) * _BAND
        size = max(6.0, min(8.0, 8 * (room - 8) / max(1.0, measure(feature.label, 8, "bold"))))
        label = abridge(feature.label, room - 6, size, "bold")
        shapes.append(Rect(x, y, room, _LABEL, fill=WHITE, stroke=theme.muted, stroke_width=0.6))
        shapes.append(Text(x + room / 2, y + 9.3, label, size, "bold", theme.ink, "centre"))
    return [*shapes, Rect(0, 0, len(spans) * _BAND, height, stroke=theme.ink)]


def _scatter(count: int, band: int, height: float, inset: float) -> list[tuple[float, float, float]]:
    """Evenly strewn points that are the same each time, each with a number from 0 to 1 to vary it by."""
    steps = range(band * 31, band * 31 + count)
    across, down = _BAND - 2 * inset, height - 2 * inset
    return [(inset + n * 0.754878 % 1 * across, inset + n * 0.56984 % 1 * down, n * 0.618034 % 1) for n in steps]


def _scenery(kind: FeatureKind, density: int, ringed: bool, band: int, height: float, theme: Theme) -> list[Shape]:
    x, y, fill = _BAND / 2, height / 2, theme.rule if theme.solid else None
    if kind == "rocks":
        rocks: list[Shape] = []
        for left, top, share in _scatter(3 + 5 * density, band, height, 11):
            reaches = [(3 + 6 * share) * (0.7 + (share * 7 + corner * 0.37) % 0.4) for corner in range(7)]
            corners = [(left + r * math.cos(i * 0.9), top + r * math.sin(i * 0.9)) for i, r in enumerate(reaches)]
            rocks.append(Polygon(corners, fill=fill, stroke=theme.muted, stroke_width=0.5, opacity=0.7))
        return rocks
    if kind == "dust":
        motes = _scatter(150, band, height, 3)
        return [Circle(left, top, 0.5 + share, fill=theme.muted, opacity=0.45) for left, top, share in motes]
    if kind == "structure":
        panels = [
            Rect(x + left, y + top, 26, 34, fill=fill, stroke=theme.muted) for left in (-32, 6) for top in (-56, 22)
        ]
        hub = Ellipse(x, y, 30, 11, fill=WHITE, stroke=theme.muted, stroke_width=2)
        return [Line([(x, y - 62), (x, y + 62)], stroke=theme.muted, stroke_width=3), *panels, hub]
    if kind == "planet":
        air = [Circle(x, y, 42, stroke=theme.accent, dash=(3, 3))] if ringed else []
        return [*air, Circle(x, y, 35, fill=fill, stroke=theme.muted), Ellipse(x, y, 35, 9, stroke=theme.muted)]
    rings = [Ellipse(x, y, radius, radius * 0.45, stroke=theme.alert, stroke_width=0.8) for radius in (27, 34, 41)]
    return [*rings, Circle(x, y, 19, fill=theme.solid or WHITE, stroke=theme.ink, stroke_width=2)]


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
        shapes.append(Text(26, (y := y + 12) - 1, text, 10, "bold", theme.ink))
    for text in wrap(token.note, width - 26, 8):
        shapes.append(Text(26, y := y + 10.5, text, 8, "regular", theme.muted))
    room = (width - 26) / 4
    for i, gauge in enumerate(token.gauges):
        x, share = 26 + i * room, min(1.0, gauge.current / max(1, gauge.maximum))
        words = f"{gauge.label} {gauge.current}/{gauge.maximum}"
        size = min(8.0, 8 * (room - 3) / measure(words, 8, "bold"))
        shapes.append(Text(x, y + 12, words, size, "bold", theme.ink))
        shapes.append(Rect(x, y + 15, (room - 6) * share, 4, fill=theme.accent if share > 1 / 3 else theme.alert))
        shapes.append(Rect(x, y + 15, room - 6, 4, stroke=theme.muted, stroke_width=0.4))
    return shapes, y + (20 if token.gauges else 0)
