"""A chart as the print package's star maps and orbit diagrams."""

from collections.abc import Sequence
from typing import Any, cast

from starkeeper.core.messages import enum_words
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, OrbitContent, SpecialLocation, StarCluster, StarSystem
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, things_in
from starkeeper.systems.onedice.rules.sectors.editions import withheld
from starkeeper.systems.onedice.rules.sectors.grid import Grid
from starkeeper.systems.onedice.rules.sectors.stars import main_star
from starkeeper.systems.onedice.rules.sectors.tables import HAZARDS
from starkeeper.systems.onedice.rules.sectors.travel import FUELLING_PORT
from starkeeper_pdf.star_models import Body, Lattice, Mark, Orbits, Region, Site, StarMap, Sun

_BODIES = {content: cast(Body, enum_words(content).lower()) for content in OrbitContent}


def star_map(clusters: Sequence[StarCluster], grid: Grid, title: str = "", subtitle: str = "") -> StarMap:
    """The smallest block of the sector that holds these clusters, with a region for each, in the same order."""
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
    return StarMap(Lattice(across, down, grid.side, grid.hexes, grid.hexes and left % 2 == 1), regions, title, subtitle)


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
    kind = enum_words(system.main_world).split()[-1].lower() if system.main_world else "planet" if system.size else ""
    return Orbits(
        suns=[Sun(star.type, star.size) for star in stars],
        bodies=[_BODIES[content] for content in system.orbits],
        main_orbit=system.main_orbit,
        main_world=cast(Any, kind),
        wet=system.water > 0,
        moons=system.moons,
    )
