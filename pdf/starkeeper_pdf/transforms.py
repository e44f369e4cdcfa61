"""One drawing made from another: at another size, or in grey."""

from collections.abc import Sequence
from functools import cache

from msgspec import structs

from starkeeper_pdf.shapes import Drawing, Group, Painted, Rect, Shape, Text, rgb
from starkeeper_pdf.text import SMALLEST


def with_background(drawing: Drawing) -> list[Shape]:
    ground = [Rect(0, 0, drawing.width, drawing.height, fill=drawing.background)] if drawing.background else []
    return [*ground, *drawing.shapes]


def scaled(drawing: Drawing, scale: float) -> Drawing:
    shapes = [Group(drawing.shapes, scale=scale)]
    return Drawing(drawing.width * scale, drawing.height * scale, shapes, drawing.background, drawing.title)


def fitted(drawing: Drawing, width: float, height: float) -> Drawing:
    """Scale a drawing to be as large as fits. Its type shrinks no further than `SMALLEST`."""
    scale = min(width / drawing.width, height / drawing.height)
    return scaled(structs.replace(drawing, shapes=_type_at_least(drawing.shapes, SMALLEST / scale)), scale)


def _type_at_least(shapes: Sequence[Shape], size: float) -> list[Shape]:
    found: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Group):
            found.append(structs.replace(shape, shapes=_type_at_least(shape.shapes, size / shape.scale)))
        elif isinstance(shape, Text) and shape.size < size:
            found.append(structs.replace(shape, size=size))
        else:
            found.append(shape)
    return found


@cache
def grey(colour: str) -> str:
    """Return the grey that is as light as a colour, by the weights of ITU-R BT.601."""
    red, green, blue = rgb(colour)
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


def greyed(shapes: Sequence[Shape]) -> list[Shape]:
    """Return the shapes with every fill, stroke and letter in grey."""
    found: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Group):
            found.append(structs.replace(shape, shapes=greyed(shape.shapes)))
        elif isinstance(shape, Text):
            found.append(structs.replace(shape, colour=grey(shape.colour), halo=shape.halo and grey(shape.halo)))
        elif isinstance(shape, Painted):
            fill = shape.fill and grey(shape.fill)
            found.append(structs.replace(shape, fill=fill, stroke=shape.stroke and grey(shape.stroke)))
        else:
            found.append(shape)
    return found
