"""Star maps as a report's blocks, drawn to the size of its pages."""

from functools import partial

from starkeeper_pdf.blocks import Block, Diagram
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import Drawing, Group, Point, Shape, Text
from starkeeper_pdf.star_legend import legend
from starkeeper_pdf.star_map import TITLE_SIZE, Margins, canvas_size, draw_map, least_type, region_title, withholds
from starkeeper_pdf.star_models import CELL, Spot, StarMap
from starkeeper_pdf.star_symbols import Sky, sky_for
from starkeeper_pdf.star_travellers import overview_markers, trails
from starkeeper_pdf.text import SMALLEST
from starkeeper_pdf.transforms import scaled

_NARROWEST_PAGE_WITH_A_KEY = 500.0
_FRAME = Margins(2, 2, 2)
_LARGEST_TITLE = 12.0


def has_room_for_key(page: PageSetup) -> bool:
    """Whether a map can share a page with its key. On a booklet's page it needs all the room."""
    return page.size()[0] >= _NARROWEST_PAGE_WITH_A_KEY


def map_blocks(chart: StarMap, page: PageSetup, caption: str = "") -> list[Block]:
    """Return a map and its key, which follows it on a page that is too small for both."""
    return [map_block(chart, page, caption), *([] if has_room_for_key(page) else [key_block(chart, page)])]


def map_block(chart: StarMap, page: PageSetup, caption: str = "") -> Diagram:
    """Return a map, over its key if `has_room_for_key`. Several regions are an overview."""
    return Diagram(partial(_over_key if has_room_for_key(page) else _map, chart, sky_for(page)), caption)


def key_block(chart: StarMap, page: PageSetup) -> Diagram:
    return Diagram(lambda width, _: legend(sky_for(page), width, withheld=withholds(chart)))


def _over_key(chart: StarMap, sky: Sky, width: float, height: float) -> Drawing:
    key = legend(sky, width, withheld=withholds(chart))
    drawing = _map(chart, sky, width, height - key.height)
    shapes = [Group(drawing.shapes, (width - drawing.width) / 2), Group(key.shapes, 0, drawing.height)]
    return Drawing(width, drawing.height + key.height, shapes)


def _map(chart: StarMap, sky: Sky, width: float, height: float) -> Drawing:
    if len(chart.regions) > 1:
        return _spread_out(chart, sky, width, height)
    across, down = canvas_size(chart.lattice, _FRAME)
    scale = min(width / across, height / down)
    return scaled(draw_map(chart, sky, _FRAME, least_type(scale)), scale)


def _spread_out(chart: StarMap, sky: Sky, width: float, height: float) -> Drawing:
    """An overview with its regions moved apart, so that each has room for its name above it."""
    lattice, edge = chart.lattice, 4.0
    columns, rows = lattice.columns // lattice.side, lattice.rows // lattice.side
    across, down = (50.0, CELL / 2) if lattice.hexes else (24.0, 0.0)
    whole_width = lattice.size[0] + (columns - 1) * across + 2 * edge
    maps_height = lattice.size[1] + (rows - 1) * down + edge
    title_points = max(SMALLEST, min(_LARGEST_TITLE, TITLE_SIZE * width / whole_width))
    scale = min(width / whole_width, (height - rows * title_points * 1.9) / maps_height)
    size = title_points / scale
    band = size * 1.9

    def shift(spot: Spot) -> Point:
        column, row = (part // lattice.side for part in spot)
        return edge + column * across, band + row * (down + band)

    def centre(spot: Spot) -> Point:
        (x, y), (right, lower) = lattice.centre(spot), shift(spot)
        return x + right, y + lower

    shapes: list[Shape] = []
    titles = []
    for region in chart.regions:
        alone = draw_map(StarMap(lattice, [region]), sky, Margins(), size, overview=True)
        right, lower = shift(region.corner)
        x, y = region.corner[0] * lattice.column_step + right, region.corner[1] * CELL + lower
        shapes.append(Group(alone.shapes, right, lower))
        titles.append(Text(x, y - size * 0.4, region_title(region, lattice, size), size, "bold", sky.bright))
    canvas = (whole_width, maps_height + rows * band)
    shapes += [*trails(chart, centre, sky, overview=True), *titles]
    shapes += overview_markers(chart, centre, sky, least_type(scale), titles, canvas)
    return scaled(Drawing(*canvas, shapes), scale)
