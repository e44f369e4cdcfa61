"""The upright boxes that shapes lie in."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from starkeeper_pdf import shapes as s
from starkeeper_pdf.text import measure


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def corners(self) -> list[s.Point]:
        return [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]


def box_round(points: Iterable[s.Point], margin: float = 0.0) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def text_box(text: s.Text) -> Box:
    """Return the box round a line of text, with room for accents, tails and a halo."""
    width, spare = measure(text.text, text.size, text.font), text.size * 0.15
    left = text.x - width * s.ALIGN_SHARE[text.align]
    return Box(left - spare, text.y - text.size * 1.1, left + width + spare, text.y + text.size * 0.35)


def box_of(shape: s.Shape) -> Box | None:
    """Return None for a shape that draws nothing of its own."""
    match shape:
        case s.Text():
            return text_box(shape)
        case s.Rect():
            return box_round([(shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)], shape.stroke_width)
        case s.Image():
            return Box(shape.x, shape.y, shape.x + shape.width, shape.y + shape.height)
        case s.Circle():
            return box_round([(shape.x, shape.y)], shape.radius + shape.stroke_width)
        case s.Ellipse():
            return box_round([(shape.x, shape.y)], max(shape.radius_x, shape.radius_y) + shape.stroke_width)
        case s.Polygon() | s.Line():
            return box_round(shape.points, shape.stroke_width) if shape.points else None
        case s.Group():
            return group_box(shape, filter(None, map(box_of, shape.shapes)))
        case _:
            return None


def group_box(group: s.Group, boxes: Iterable[Box]) -> Box | None:
    """Return the box round some boxes in a group. They are in its coordinates, and the result is in its parent's."""
    inside = [corner for box in boxes for corner in (box[:2], box[2:])]
    if not inside:
        return None
    along, across = (group.scale * part(radians(group.angle)) for part in (cos, sin))
    corners = box_round(inside).corners()
    return box_round((group.x + x * along - y * across, group.y + x * across + y * along) for x, y in corners)
