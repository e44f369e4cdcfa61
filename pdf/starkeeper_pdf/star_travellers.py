"""Ships on a star map: a ring and a name where each is, and a line where it has been."""

from collections.abc import Callable, Iterator, Sequence
from math import hypot

from starkeeper_pdf.bounds import Box, text_box
from starkeeper_pdf.shapes import Circle, Drawing, Group, Line, Point, Polygon, Rect, Shape, Text
from starkeeper_pdf.star_cells import PICTURE_Y
from starkeeper_pdf.star_models import CELL, Lattice, Spot, StarMap
from starkeeper_pdf.star_symbols import Sky
from starkeeper_pdf.text import abridge, measure

Centres = Callable[[Spot], Point]
"""Where a cell's picture is drawn."""
_RING = 18.5
_OVERVIEW_RING = 46.0
_TEXT_SIZE = 7.5
_OVERVIEW_TEXT_SIZE = 34.0
_HULL = ((0.33, -0.43), (1.33, 0.0), (0.33, 0.43), (0.59, 0.0))
"""The little ship on a name tag, in ems."""


def trails(chart: StarMap, centre: Centres, sky: Sky, overview: bool) -> list[Shape]:
    shapes: list[Shape] = []
    weight, gap = (4.0, _OVERVIEW_RING) if overview else (1.0, _RING)
    for start, end in dict.fromkeys(flight for one in chart.travellers for flight in one.trail):
        (x, y), (to_x, to_y) = centre(start), centre(end)
        if not (length := hypot(to_x - x, to_y - y)):
            continue
        first, last = _share_on_the_map(start, end, chart.lattice)
        first, last = max(first * length, gap), min(last * length, length - gap)
        if first >= last:
            continue
        across, down = (to_x - x) / length, (to_y - y) / length
        tail, tip = ((x + across * far, y + down * far) for far in (first, last))
        back, side = 6 * weight, 2.6 * weight
        barbs = [(tip[0] - across * back + down * way, tip[1] - down * back - across * way) for way in (side, -side)]
        shapes.append(Line((tail, tip), stroke=sky.warning, stroke_width=1.3 * weight, opacity=0.75))
        shapes.append(Polygon([tip, *barbs], fill=sky.warning))
    return shapes


def _share_on_the_map(start: Spot, end: Spot, lattice: Lattice) -> tuple[float, float]:
    """Return how far along a flight it comes on to the map and leaves it, from 0 to 1."""
    first, last = 0.0, 1.0
    for origin, goal, cells in zip(start, end, (lattice.columns, lattice.rows), strict=True):
        if origin != goal:
            comes, goes = sorted((edge - origin) / (goal - origin) for edge in (-0.35, cells - 0.65))
            first, last = max(first, comes), min(last, goes)
        elif not 0 <= origin < cells:
            return 0.0, 0.0
    return first, last


def _names(chart: StarMap) -> dict[Spot, list[str]]:
    """Return the names of the ships in each cell. They share one marker."""
    names: dict[Spot, list[str]] = {}
    for one in chart.travellers:
        if one.spot is not None:
            names.setdefault(one.spot, []).append(one.name)
    return names


def cell_markers(chart: StarMap, sky: Sky, least: float) -> list[Shape]:
    """Draw a ring round each ship's position, and its name tag along the top of the cell."""
    shapes: list[Shape] = []
    size = max(_TEXT_SIZE, least)
    for spot, names in _names(chart).items():
        x, y = chart.lattice.centre(spot)
        tag = _tag(names, size, CELL * (0.72 if chart.lattice.hexes else 0.94), sky)
        shapes.append(Circle(x, y + PICTURE_Y, _RING, stroke=sky.warning, stroke_width=1.3))
        shapes.append(Group(tag.shapes, x - tag.width / 2, y - CELL / 2 + 2))
    return shapes


def overview_markers(
    chart: StarMap, centre: Centres, sky: Sky, least: float, titles: Sequence[Text], canvas: Point
) -> list[Shape]:
    """Draw a ring for each ship, with its tag clear of `titles` and other tags. With no room, there is no tag."""
    size = max(_OVERVIEW_TEXT_SIZE, least)
    taken = [text_box(title) for title in titles]
    rings: list[Shape] = []
    tags: list[Shape] = []
    for spot, names in _names(chart).items():
        x, y = centre(spot)
        rings.append(Circle(x, y, _OVERVIEW_RING, stroke=sky.warning, stroke_width=6))
        tag = _tag(names, size, size * 10, sky)
        places = (box for box in _places_beside(x, y, tag, canvas) if not any(map(box.meets, taken)))
        if box := next(places, None):
            taken.append(box)
            tags.append(Group(tag.shapes, box.left, box.top))
    return [*rings, *tags]


def _places_beside(x: float, y: float, tag: Drawing, canvas: Point) -> Iterator[Box]:
    """Yield the places above, below, right and left of a ring that are on the canvas."""
    gap, (width, height) = _OVERVIEW_RING + 3, canvas
    middle, level = max(0.0, min(x - tag.width / 2, width - tag.width)), y - tag.height / 2
    for left, top in (
        (middle, y - gap - tag.height),
        (middle, y + gap),
        (x + gap, level),
        (x - gap - tag.width, level),
    ):
        if 0 <= left <= width - tag.width and 0 <= top <= height - tag.height:
            yield Box(left, top, left + tag.width, top + tag.height)


def _tag(names: list[str], size: float, room: float, sky: Sky) -> Drawing:
    """Draw a name tag no wider than `room`. Its little ship is left out if the name is long."""
    more = f" +{len(names) - 1}" if len(names) > 1 else ""
    pad, height = size * 0.25, size * 1.3
    text = abridge(names[0], room - 2 * pad - measure(more, size, "bold"), size, "bold") + more
    width = measure(text, size, "bold") + 2 * pad
    indent = size * 1.3 if width + size * 1.3 <= room else 0.0
    shapes: list[Shape] = [Rect(0, 0, width + indent, height, fill=sky.warning)]
    if indent:
        shapes.append(Polygon([(size * u, height / 2 + size * v) for u, v in _HULL], fill=sky.ground))
    shapes.append(Text(indent + pad, height / 2 + size * 0.35, text, size, "bold", sky.ground))
    return Drawing(width + indent, height, shapes)
