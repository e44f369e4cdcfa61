"""A chart as the print package's star maps and orbit diagrams."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

from starkeeper.core.messages import enum_words
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.position_pb import ShipPosition, TrailStop
from starkeeper.gen.onedice.v1.sector_pb import (
    ChartEdition,
    MainWorldKind,
    OrbitContent,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.views import player_view
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, things_in
from starkeeper.systems.onedice.rules.sectors.editions import withheld
from starkeeper.systems.onedice.rules.sectors.grid import Grid
from starkeeper.systems.onedice.rules.sectors.stars import main_star
from starkeeper.systems.onedice.rules.sectors.tables import HAZARDS
from starkeeper.systems.onedice.rules.sectors.travel import FUELLING_PORT
from starkeeper_pdf.star_models import Body, Lattice, Mark, Orbits, Region, Site, Spot, StarMap, Sun, Traveller

_BODIES = {content: cast(Body, enum_words(content).lower()) for content in OrbitContent}


def ships_on(ships: Sequence[Ship], whole: StarSector | StarCluster | None, edition: ChartEdition) -> list[Ship]:
    """Return the ships that are on a map, as its readers know them."""
    seen = (player_view(ship) if edition == ChartEdition.PLAYER else ship for ship in ships)
    map_id = record_id(whole) if whole else ""
    return [ship for ship in seen if ship and ship.position and (not map_id or ship.position.map_id in ("", map_id))]


def ship_name(ship: Ship) -> str:
    return ship.name or ship.model or "A ship"


def star_map(
    clusters: Sequence[StarCluster], grid: Grid, title: str = "", subtitle: str = "", ships: Sequence[Ship] = ()
) -> StarMap:
    """Return a map of the smallest rectangle that holds these clusters. Its regions are in the clusters' order."""
    corners = [grid.spot(cluster.number, 1) for cluster in clusters]
    columns, rows = zip(*corners, strict=True)
    left, top = min(columns), min(rows)
    across, down = max(columns) - left + grid.side, max(rows) - top + grid.side
    regions = []
    for cluster, (column, row) in zip(clusters, corners, strict=True):
        sites: dict[int, list[Site]] = {}
        for thing in things_in(cluster):
            if thing.cell:
                sites.setdefault(thing.cell, []).append(_site(thing))
        regions.append(Region((column - left, row - top), sites, f"{cluster.number:02}", cluster.name))
    lattice = Lattice(across, down, grid.side, grid.hexes, grid.hexes and left % 2 == 1)
    travellers = [_traveller(ship, clusters, grid, (left, top)) for ship in ships]
    return StarMap(lattice, regions, title, subtitle, travellers=travellers)


def is_shown(place: ShipPosition | TrailStop, clusters: Sequence[StarCluster], grid: Grid) -> bool:
    return place.cell in grid.cells and any(cluster.number == place.cluster for cluster in clusters)


def _traveller(ship: Ship, clusters: Sequence[StarCluster], grid: Grid, corner: Spot) -> Traveller:
    def spot(place: ShipPosition | TrailStop) -> Spot:
        column, row = grid.spot(place.cluster, place.cell)
        return column - corner[0], row - corner[1]

    assert ship.position is not None
    trail = [(spot(start), spot(end)) for start, end in pairwise(ship.position.trail) if not end.placed]
    return Traveller(ship_name(ship), spot(ship.position) if is_shown(ship.position, clusters, grid) else None, trail)


def _site(thing: Thing) -> Site:
    if isinstance(thing, SpecialLocation):
        kind = sir.kind_words(thing)
        return Site(
            label=label_of(thing) if thing.name or thing.kind else "",
            feature=kind,
            detail=kind if thing.name and thing.kind else "",
            marks=["hazard"] if thing.kind in HAZARDS else [],
            withheld=withheld(thing),
        )
    codes = sir.write_codes(thing)
    return Site(
        label=thing.name,
        suns=[Sun(star.type, star.size) for star in thing.stars],
        detail=" ".join(map(sir.star_code, thing.stars)),
        codes=codes if codes.strip("?-") else "",
        port=str(thing.port) if thing.has_field("port") else "",
        fuel=thing.port >= FUELLING_PORT,
        marks=_marks(thing),
        withheld=withheld(thing),
    )


def _marks(system: StarSystem) -> list[Mark]:
    marks: list[Mark] = []
    if system.main_world == MainWorldKind.SPACE_STATION:
        marks.append("station")
    elif system.main_world == MainWorldKind.ASTEROID:
        marks.append("asteroid")
    elif system.has_field("water"):
        marks.append("wet world" if system.water else "dry world")
    if OrbitContent.GAS_GIANT in system.orbits:
        marks.append("gas giant")
    if system.facilities:
        marks.append("base")
    return marks


def orbits_of(system: StarSystem) -> Orbits:
    stars = sorted(system.stars, key=lambda star: star is not main_star(system.stars))
    kind = "planet" if system.size else ""
    if system.main_world:
        kind = enum_words(system.main_world).split()[-1].lower()
    return Orbits(
        suns=[Sun(star.type, star.size) for star in stars],
        bodies=[_BODIES[content] for content in system.orbits],
        main_orbit=system.main_orbit,
        main_world=cast(Any, kind),
        wet=system.water > 0,
        moons=system.moons,
    )
