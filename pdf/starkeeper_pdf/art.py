"""Portraits and silhouettes: in a square, and in a frame on a sheet or a card."""

import io
from functools import lru_cache
from typing import NamedTuple

import PIL.Image

from starkeeper_pdf import blocks as b
from starkeeper_pdf.flow import Item, Stretch
from starkeeper_pdf.shapes import WHITE, Drawing, Group, Image, Line, Point, Polygon, Rect, Shape, Text
from starkeeper_pdf.ship_parts import block, disc
from starkeeper_pdf.ship_plans import ShipPlan
from starkeeper_pdf.silhouettes import SIDE, inks_of, silhouette
from starkeeper_pdf.text import measure
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.widgets import Space, chamfered

_CUT_FROM_TOP = 0.2
"""The share of a tall picture's spare height that is cut from its top, where faces are."""
_MOST_CROPPED = 1.3
"""A frame may be this many times as wide as its picture. A wider one is narrowed, so that less is cropped."""
_GRID = 12.0


class _Photo(NamedTuple):
    jpeg: bytes
    width: int
    height: int


@lru_cache(maxsize=16)  # A sheet is laid out several times, to find its size of type.
def _photo(jpeg: bytes, is_grey: bool) -> _Photo:
    with PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
        if not is_grey:
            return _Photo(jpeg, *picture.size)
        grey = io.BytesIO()
        picture.convert("L").save(grey, "JPEG", quality=85)
        return _Photo(grey.getvalue(), *picture.size)


def _covering(jpeg: bytes, box: Rect, outline: list[Point], theme: Theme) -> Image:
    """Scale a picture to cover a box, and crop it to an outline."""
    photo = _photo(jpeg, theme.solid is None)
    scale = max(box.width / photo.width, box.height / photo.height)
    width, height = photo.width * scale, photo.height * scale
    left, top = box.x - (width - box.width) / 2, box.y - (height - box.height) * _CUT_FROM_TOP
    return Image(left, top, width, height, photo.jpeg, outline)


def square_portrait(jpeg: bytes, theme: Theme, *, is_round: bool = False) -> Drawing:
    half = SIDE / 2
    outline = disc(half, half, half, 120) if is_round else block(0, SIDE, half, half)
    return Drawing(SIDE, SIDE, [_covering(jpeg, Rect(0, 0, SIDE, SIDE), outline, theme)])


def art(framed: b.Art, space: Space) -> list[Item]:
    least = min(framed.height * space.size, space.tallest)
    return [Stretch(least, max(least, framed.most * space.size), lambda height: _framed(framed, height, space))]


def _framed(framed: b.Art, height: float, space: Space) -> list[Shape]:
    width = space.width
    if framed.portrait and framed.plan and width > 1.5 * height:
        photo = _photo(framed.portrait, False)
        left = min(height * max(photo.width / photo.height, 0.8), width * 0.55)
        beside = left + space.size * 0.5
        plan = _plan(framed.plan, width - beside, height, space.theme)
        return [*_portrait(framed.portrait, left, height, space.theme), Group(plan, beside)]
    if framed.portrait:
        photo = _photo(framed.portrait, False)
        shown = min(width, height * max(photo.width / photo.height, 1) * _MOST_CROPPED)
        return [Group(_portrait(framed.portrait, shown, height, space.theme), (width - shown) / 2)]
    if framed.plan:
        return _plan(framed.plan, width, height, space.theme)
    return _to_draw_in(framed.label, height, space)


def _outline(width: float, height: float) -> list[Point]:
    return chamfered(0, 0, width, height, min(7.0, width / 8, height / 8))


def _portrait(jpeg: bytes, width: float, height: float, theme: Theme) -> list[Shape]:
    outline = _outline(width, height)
    picture = _covering(jpeg, Rect(0, 0, width, height), outline, theme)
    return [picture, Polygon(outline, stroke=theme.ink, stroke_width=0.8)]


def _plan(plan: ShipPlan, width: float, height: float, theme: Theme) -> list[Shape]:
    """Draw a ship on squared paper. It points upwards if the frame is tall."""
    drawn, outline = silhouette(plan, inks_of(theme)), _outline(width, height)
    along, across = max(width, height), min(width, height)
    scale = min(along * 0.9 / drawn.width, across * 0.88 / drawn.height)
    ends = [((x, 0.0), (x, height)) for x in _steps(width)] + [((0.0, y), (width, y)) for y in _steps(height)]
    return [
        Polygon(outline, fill=theme.tint),
        *(Line(points, stroke=WHITE, stroke_width=0.5) for points in ends if theme.tint),
        Polygon(outline, stroke=theme.muted, stroke_width=0.6),
        Group(drawn.shapes, width / 2, height / 2, scale, -90 if height > width else 0),
    ]


def _steps(length: float) -> list[float]:
    each_way = int(length / 2 / _GRID)
    return [length / 2 + step * _GRID for step in range(-each_way, each_way + 1)]


def _to_draw_in(label: str, height: float, space: Space) -> list[Shape]:
    pad = space.size * 0.55
    shapes: list[Shape] = [Polygon(_outline(space.width, height), stroke=space.theme.muted, stroke_width=0.6)]
    if measure(label, space.small, "display") <= space.width - 2 * pad:
        shapes.append(Text(pad, pad * 0.4 + space.small, label, space.small, "display", space.theme.accent))
    return shapes
