"""Star maps. `least` is the smallest type allowed, in the map's units: `least_type` gives it for a scale."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from random import Random
from typing import NamedTuple

from starkeeper_pdf import star_symbols as symbols
from starkeeper_pdf.shapes import Circle, Drawing, Group, Line, Point, Polygon, Rect, Shape, Text
from starkeeper_pdf.star_cells import PICTURE_Y, draw_cell, number_label, picture, withheld_word
from starkeeper_pdf.star_legend import LEGEND_WIDTH, legend
from starkeeper_pdf.star_models import CELL, Lattice, Region, Site, Spot, StarMap
from starkeeper_pdf.star_symbols import Sky
from starkeeper_pdf.star_travellers import cell_markers, overview_markers, trails
from starkeeper_pdf.text import SMALLEST, abridge, fit, measure

TITLE_SIZE = 46.0
"""The size of a region's name in an overview."""
_SPECKS_IN_A_CELL = 5


class Margins(NamedTuple):
    side: float = 0.0
    top: float = 0.0
    bottom: float = 0.0


def whole_margins(lattice: Lattice) -> Margins:
    """Return margins of whole cells, so that a virtual tabletop's grid fits when laid from the picture's corner.

    Hexes need an even number of columns for that.
    """
    cells = 1 if max(lattice.columns, lattice.rows) <= 2 * lattice.side else 2
    return Margins(lattice.column_step * (2 if lattice.hexes else cells), CELL * cells, CELL * (3 * cells - 1))


def canvas_size(lattice: Lattice, margins: Margins) -> Point:
    width, height = lattice.size
    return width + 2 * margins.side, height + margins.top + margins.bottom


def least_type(scale: float) -> float:
    return SMALLEST / min(scale, 1.0)


def draw_map(
    chart: StarMap, sky: Sky, margins: Margins, least: float, *, grid: bool = True, overview: bool = False
) -> Drawing:
    """An `overview` is for cells too small to read: it has larger pictures, and names only its regions and ships."""
    lattice = chart.lattice
    shapes: list[Shape] = []
    for region in chart.regions:
        if sky.dark and not overview:
            shapes += _specks(region, lattice, sky)
        if grid:
            shapes += _cells(region, lattice, sky, overview)
    for region in chart.regions if grid else ():
        shapes.append(Polygon(_border(region, lattice), stroke=sky.border, stroke_width=6 if overview else 1.6))

    def centre(spot: Spot) -> Point:
        x, y = lattice.centre(spot)
        return x, y if overview else y + PICTURE_Y

    course = [*_course([centre(spot) for spot in chart.route], sky, overview), *trails(chart, centre, sky, overview)]
    contents = [shape for region in chart.regions for shape in _withheld(region, lattice, sky, overview)]
    if overview:
        regions = chart.regions if len(chart.regions) > 1 else ()
        titles = [title for region in regions if (title := _region_label(region, lattice, sky, least))]
        contents += [*titles, *_pictures(chart, sky)]
        markers = overview_markers(chart, centre, sky, least, titles, lattice.size)
    else:
        contents += [*(_numbers(chart, sky, least) if grid else ()), *_contents(chart, sky, least)]
        markers = cell_markers(chart, sky, least)
    if course:
        shapes += [*course, *_backings(contents, sky)]
    whole = Group([*shapes, *contents, *markers], margins.side, margins.top)
    return Drawing(*canvas_size(lattice, margins), [whole], sky.ground, chart.title)


def withholds(chart: StarMap) -> bool:
    return any(withheld_word(sites) for region in chart.regions for sites in region.sites.values())


def with_title_and_legend(drawing: Drawing, chart: StarMap, sky: Sky, margins: Margins, least: float) -> Drawing:
    """Add the title, subtitle and key. The last two are left out if the margins are too small for them."""
    room, unit = drawing.width - 2 * margins.side, margins.top / CELL
    size, _ = fit(chart.title, room, 34 * unit, max(12 * unit, least), "bold")
    title = Text(
        margins.side, max(57 * unit, size * 1.1), abridge(chart.title, room, size, "bold"), size, "bold", sky.bright
    )
    shapes = [*drawing.shapes, title]
    if (size := max(12 * unit, least)) <= 20 * unit:
        subtitle = abridge(chart.subtitle, room, size, "display")
        shapes.append(Text(margins.side, 84 * unit, subtitle, size, "display", sky.accent))
    width = room + margins.side
    tallest = margins.bottom * 0.8 / legend(sky, LEGEND_WIDTH).height
    scale = max(least / SMALLEST, min(width / LEGEND_WIDTH, tallest))
    key = legend(sky, min(width / scale, LEGEND_WIDTH), withheld=withholds(chart))
    if (spare := margins.bottom - key.height * scale) >= 0:
        top = drawing.height - margins.bottom + spare / 2
        shapes.append(Group(key.shapes, (drawing.width - key.width * scale) / 2, top, scale))
    return Drawing(drawing.width, drawing.height, shapes, drawing.background, drawing.title)


def _specks(region: Region, lattice: Lattice, sky: Sky) -> list[Shape]:
    """Draw background stars, which depend only on the region's number. They keep clear of the labels."""
    scatter = Random(region.number).random
    shapes: list[Shape] = []
    for cell in range(1, lattice.side**2 + 1):
        x, y = lattice.centre(lattice.spot(region, cell))
        for _ in range(_SPECKS_IN_A_CELL):
            u, v, light = scatter() * 92 - 46, scatter() * 92 - 46, round(scatter() ** 2, 1)
            if abs(u) + abs(v) * 0.6 < 56 and v > -32 and (v < 4 or cell not in region.sites):
                shapes.append(
                    Circle(x + u, y + v, 0.4 + light / 2, fill=symbols.blend(sky.lines, sky.text, 0.15 + light / 2))
                )
    return shapes


def _cells(region: Region, lattice: Lattice, sky: Sky, overview: bool) -> list[Shape]:
    side, weight = lattice.side, 2.0 if overview else 0.7
    if lattice.hexes:
        outlines = (lattice.outline(lattice.spot(region, cell)) for cell in range(1, side**2 + 1))
        return [Polygon(outline, stroke=sky.lines, stroke_width=weight) for outline in outlines]
    left, top = region.corner[0] * CELL, region.corner[1] * CELL
    cuts = [step * CELL for step in range(1, side)]
    ends = [((left + cut, top), (left + cut, top + side * CELL)) for cut in cuts]
    ends += [((left, top + cut), (left + side * CELL, top + cut)) for cut in cuts]
    return [Line(line, stroke=sky.lines, stroke_width=weight) for line in ends]


def _border(region: Region, lattice: Lattice) -> list[Point]:
    """Return a region's outline, made of the edges that belong to only one of its cells."""
    edges: list[tuple[Point, Point]] = []
    for cell in range(1, lattice.side**2 + 1):
        corners = [(round(x, 2), round(y, 2)) for x, y in lattice.outline(lattice.spot(region, cell))]
        edges += zip(corners, [*corners[1:], corners[0]], strict=True)
    uses = Counter(map(frozenset, edges))
    following = {start: end for start, end in edges if uses[frozenset((start, end))] == 1}
    points = [min(following)]
    for _ in range(len(following) - 1):
        points.append(following[points[-1]])
    return points


def _course(points: Sequence[Point], sky: Sky, overview: bool) -> list[Shape]:
    shapes: list[Shape] = []
    weight = 4.0 if overview else 1.0
    for (x, y), (to_x, to_y) in pairwise(points):
        if hypot(to_x - x, to_y - y):
            ends = ((x, y), (to_x, to_y))
            shapes.append(Line(ends, stroke=sky.accent, stroke_width=6 * weight, opacity=0.14))
            shapes.append(
                Line(ends, stroke=sky.accent, stroke_width=1.4 * weight, dash=(5 * weight, 4 * weight), opacity=0.7)
            )
    return shapes


def _backings(shapes: Sequence[Shape], sky: Sky) -> list[Shape]:
    """A patch of sky behind each centred label, to keep a course from running through it."""
    patches: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Group):
            patches.append(Group(_backings(shape.shapes, sky), shape.x, shape.y, shape.scale))
        elif isinstance(shape, Text):
            width, size = measure(shape.text, shape.size, shape.font), shape.size
            patches.append(Rect(shape.x - width / 2, shape.y - size * 0.85, width, size * 1.1, fill=sky.ground))
    return patches


def _withheld(region: Region, lattice: Lattice, sky: Sky, overview: bool) -> list[Shape]:
    weight, dash = (3.5, (10, 8)) if overview else (0.8, (3, 3))
    spots = [lattice.spot(region, cell) for cell, sites in region.sites.items() if withheld_word(sites)]
    return [Polygon(lattice.outline(spot, 0.95), stroke=sky.secret, stroke_width=weight, dash=dash) for spot in spots]


def _numbers(chart: StarMap, sky: Sky, least: float) -> list[Shape]:
    """Number the cells. A cell with a ship in it has the ship's name there instead."""
    lattice, ships = chart.lattice, {one.spot for one in chart.travellers}
    shapes: list[Shape] = []
    for region in chart.regions:
        before = f"{region.number}-" if len(chart.regions) > 1 else ""
        for cell in range(1, lattice.side**2 + 1):
            if (spot := lattice.spot(region, cell)) not in ships:
                shapes.append(number_label(f"{before}{cell:03}", lattice.centre(spot), sky, least))
    return shapes


def _filled_cells(chart: StarMap) -> list[tuple[Point, list[Site]]]:
    lattice = chart.lattice
    return [
        (lattice.centre(lattice.spot(region, cell)), sites)
        for region in chart.regions
        for cell, sites in region.sites.items()
    ]


def _contents(chart: StarMap, sky: Sky, least: float) -> list[Shape]:
    return [Group(draw_cell(sites, chart.lattice, sky, least), x, y) for (x, y), sites in _filled_cells(chart)]


def _pictures(chart: StarMap, sky: Sky) -> list[Shape]:
    return [Group(picture(sites, sky), x, y, 1.55) for (x, y), sites in _filled_cells(chart)]


def region_title(region: Region, lattice: Lattice, size: float) -> str:
    room = lattice.side * lattice.column_step - 20
    return abridge(f"{region.number}  {region.name}".strip(), room, size, "bold")


def _region_label(region: Region, lattice: Lattice, sky: Sky, least: float) -> Text | None:
    """Place a region's name as high as is clear of pictures. A crowded region gets only its number, or nothing."""
    size = max(TITLE_SIZE, least)
    pictures = [lattice.centre(lattice.spot(region, cell)) for cell in region.sites]
    middle = lattice.centre(region.corner)[0] + (lattice.side - 1) * lattice.column_step / 2
    for text in (region_title(region, lattice, size), region.number):
        reach = measure(text, size, "bold") / 2 + CELL * 0.4
        slack = max(0, int(lattice.side / 2 - reach / lattice.column_step + 0.4))
        for half_rows in range(2, 2 * lattice.side):
            y = (region.corner[1] + half_rows / 2) * CELL
            for shift in sorted(range(-slack, slack + 1), key=abs):
                x = middle + shift * lattice.column_step
                if all(abs(v - y) > CELL * 0.49 or abs(u - x) > reach for u, v in pictures):
                    return Text(x, y + size * 0.35, text, size, "bold", sky.accent, "centre", sky.ground)
    return None
