from typing import NamedTuple

from msgspec import structs

from starkeeper.core.errors import invalid
from starkeeper.core.printing import document, page_setup
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1 import atlas_service_pb as pb
from starkeeper.gen.onedice.v1.position_pb import ShipPosition, TrailStop
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition, StarCluster, StarSector, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.onedice.prints.atlas import Atlas
from starkeeper.systems.onedice.prints.maps import is_shown, ship_name, ships_on, star_map
from starkeeper.systems.onedice.rules.sectors.chart import (
    Finder,
    Thing,
    label_of,
    only_clusters,
    things,
    title_of,
)
from starkeeper.systems.onedice.rules.sectors.editions import chart_of, has_secrets
from starkeeper.systems.onedice.rules.sectors.grid import Grid, position
from starkeeper_pdf import drawing
from starkeeper_pdf.report import Report, render_report
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.star_map import Margins, canvas_size, draw_map, least_type, whole_margins, with_title_and_legend
from starkeeper_pdf.star_models import CELL, StarMap
from starkeeper_pdf.star_symbols import GREY, NIGHT, PAPER, Sky
from starkeeper_pdf.tiles import render_tiles, tiling
from starkeeper_pdf.transforms import scaled

MapRequest = pb.RenderStarMapRequest | pb.LayOutStarMapRequest
_SMALLEST_READABLE_CELL = 48
_MOST_SHEETS = 100
_TILED_SIDE_MARGIN = 10.0


def print_sirs(request: pb.PrintSirsRequest) -> Document:
    report = atlas_report(request)
    return document(render_report(report, page_setup(request.page)), _file_title(report.title, request.edition))


def atlas_report(request: pb.PrintSirsRequest) -> Report:
    sector = chart_of(request, required=False)
    if not sector.clusters and (request.form == pb.AtlasForm.BLANK or not request.sector):
        sector.clusters = [StarCluster(number=number) for number in sorted(set(request.clusters)) or [0]]
        request.form = pb.AtlasForm.BLANK
    sector.clusters = only_clusters(sector, request.clusters)
    # One loose system needs no map.
    found = list(things(sector))
    lone = found[0] if not (request.sector or request.cluster) and len(found) == len(sector.clusters) == 1 else None
    title = request.title.strip() or (label_of(lone) if lone else title_of(sector))
    page = page_setup(request.page)
    ships = ships_on(request.ships, request.sector or request.cluster, request.edition)
    return Atlas(sector, title, _edition(request.edition, sector), request.form, page, ships).report(maps=not lone)


def _edition(edition: ChartEdition, sector: StarSector) -> str:
    if edition == ChartEdition.PLAYER:
        return "Players' edition"
    return "Gamekeeper's edition" if has_secrets(sector) else ""


def _file_title(title: str, edition: ChartEdition) -> str:
    return f"{title[:50]} players" if edition == ChartEdition.PLAYER else title


class _Plan(NamedTuple):
    """The layout of a map. `maps:render` and `maps:layout` both use it, so they cannot disagree."""

    sector: StarSector
    chart: StarMap
    margins: Margins
    cell_size: int
    ships: list[Ship]

    @property
    def scale(self) -> float:
        return self.cell_size / CELL

    @property
    def pixels(self) -> tuple[int, int]:
        return drawing.pixel_size(Drawing(*canvas_size(self.chart.lattice, self.margins), ()), self.scale)


def _plan(request: MapRequest) -> _Plan:
    sector = chart_of(request)
    grid = Grid(sector.grid)
    finder = Finder(sector)
    course = [grid.spot(*finder.place(text, f"route[{index}]")) for index, text in enumerate(request.route)]
    clusters = sector.clusters = only_clusters(sector, request.clusters) or [StarCluster()]
    number = (
        f"Cluster {clusters[0].number:02}" if len(clusters) == 1 and clusters[0].number and clusters[0].name else ""
    )
    subtitle = "  ·  ".join(filter(None, ["OneDice Space", number, _edition(request.edition, sector)]))
    ships = ships_on(request.ships, request.sector or request.cluster, request.edition)
    chart = star_map(clusters, grid, title_of(sector), subtitle, ships)
    (column, row) = grid.spot(clusters[0].number, 1)
    (left, top) = chart.regions[0].corner
    chart = structs.replace(chart, route=[(x - column + left, y - row + top) for x, y in course])
    cell_size = request.cell_size or (140 if len(clusters) == 1 else 80)
    plan = _Plan(sector, chart, _margins(request, chart), cell_size, ships)
    _refuse_if_too_large(plan, request)
    return plan


def _margins(request: MapRequest, chart: StarMap) -> Margins:
    if request.has_field("margins") and not request.margins:
        return Margins()
    margins = whole_margins(chart.lattice)
    # Margins are whole cells only for a virtual tabletop's grid. On paper they would waste sheets.
    return margins._replace(side=_TILED_SIDE_MARGIN) if request.format == pb.StarMapFormat.TILED_PDF else margins


def _refuse_if_too_large(plan: _Plan, request: MapRequest) -> None:
    width, height = plan.pixels
    if request.format == pb.StarMapFormat.PNG and width * height > drawing.MOST_PIXELS:
        most = int(plan.cell_size * (drawing.MOST_PIXELS / (width + 1) / (height + 1)) ** 0.5)
        message = f"A PNG of {width:,} by {height:,} pixels is too large. Use a cellSize up to {most}, or SVG."
        raise invalid("INVALID_FIELD", message, "cellSize")
    if request.format == pb.StarMapFormat.TILED_PDF and (sheets := _sheets(plan, request)) > _MOST_SHEETS:
        smaller = (plan._replace(cell_size=size) for size in range(plan.cell_size, 0, -1))
        most = next(other.cell_size for other in smaller if _sheets(other, request) <= _MOST_SHEETS)
        message = (
            f"That would take {sheets:,} sheets, and the limit is {_MOST_SHEETS}. "
            f"Use a cellSize up to {most} ({int(most / 72 * 25.4)} mm), or fewer clusters."
        )
        raise invalid("INVALID_FIELD", message, "cellSize")


def _sheets(plan: _Plan, request: MapRequest) -> int:
    return tiling(*plan.pixels, page_setup(request.page)).sheets


def _sky(request: pb.RenderStarMapRequest) -> Sky:
    if request.ink_saver or page_setup(request.page).ink_saver:
        return GREY
    return PAPER if request.format in (pb.StarMapFormat.PDF, pb.StarMapFormat.TILED_PDF) else NIGHT


def render_star_map(request: pb.RenderStarMapRequest) -> Document:
    if request.page:
        request.page.booklet = False  # A map is never folded into a booklet.
    plan = _plan(request)
    sky = _sky(request)
    grid_lines = request.grid_lines or not request.has_field("grid_lines")
    overview = plan.cell_size < _SMALLEST_READABLE_CELL
    least = least_type(plan.scale)
    picture = draw_map(plan.chart, sky, plan.margins, least, grid=grid_lines, overview=overview)
    if plan.margins.top:
        picture = with_title_and_legend(picture, plan.chart, sky, plan.margins, least)
    title = _file_title(plan.chart.title, request.edition)
    poster = Drawing(*plan.pixels, scaled(picture, plan.scale).shapes, title=picture.title)
    match request.format:
        case pb.StarMapFormat.PNG:
            return document(drawing.render_png(picture, plan.scale), title, "png")
        case pb.StarMapFormat.PDF:
            return document(drawing.render_pdf(poster), title)
        case pb.StarMapFormat.TILED_PDF:
            return document(render_tiles(poster, page_setup(request.page)), title)
        case _:
            return document(drawing.render_svg(picture, plan.scale), title, "svg")


def lay_out_star_map(request: pb.LayOutStarMapRequest) -> pb.LayOutStarMapResponse:
    plan = _plan(request)
    lattice = plan.chart.lattice
    scale = plan.scale
    reply = pb.LayOutStarMapResponse(grid=plan.sector.grid, cell_size=plan.cell_size)
    reply.width, reply.height = plan.pixels
    reply.columns = lattice.columns
    reply.rows = lattice.rows
    reply.column_step = lattice.column_step * scale
    reply.offset_x = round(plan.margins.side * scale, 3)
    reply.offset_y = round(plan.margins.top * scale, 3)
    if lattice.hexes:
        reply.hex_orientation = pb.HexOrientation.FLAT_TOP
        reply.hex_offset = pb.HexOffset.EVEN_Q if lattice.first_low else pb.HexOffset.ODD_Q
    for thing in filter(lambda thing: thing.cell, things(plan.sector)):
        pin = _pin(plan, thing, thing.name)
        pin.id = thing.id
        pin.external_id = thing.external_id
        (reply.systems if isinstance(thing, StarSystem) else reply.special_locations).append(pin)
    clusters = plan.sector.clusters
    grid = Grid(plan.sector.grid)
    for ship in plan.ships:
        if ship.position and is_shown(ship.position, clusters, grid):
            pin = _pin(plan, ship.position, ship_name(ship))
            pin.id = record_id(ship)
            pin.external_id = ship.external_id
            trail = [_pin(plan, stop, stop.name) for stop in ship.position.trail if is_shown(stop, clusters, grid)]
            reply.ships.append(pb.StarMapShip(pin=pin, trail=trail))
    return reply


def _pin(plan: _Plan, place: Thing | ShipPosition | TrailStop, name: str) -> pb.StarMapPin:
    regions = zip(plan.sector.clusters, plan.chart.regions, strict=True)
    region = next(region for cluster, region in regions if cluster.number == place.cluster)
    pin = pb.StarMapPin(name=name, position=position(place.cluster, place.cell))
    pin.column, pin.row = plan.chart.lattice.spot(region, place.cell)
    x, y = plan.chart.lattice.centre((pin.column, pin.row))
    pin.x = round((plan.margins.side + x) * plan.scale, 3)
    pin.y = round((plan.margins.top + y) * plan.scale, 3)
    return pin
