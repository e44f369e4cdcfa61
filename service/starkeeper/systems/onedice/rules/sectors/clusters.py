"""Rolls clusters and sectors (pp.115-117)."""

from collections.abc import Iterable

from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid, SpecialLocation, StarCluster, StarSector
from starkeeper.systems.onedice.rules.sectors.chart import things
from starkeeper.systems.onedice.rules.sectors.grid import Grid, position
from starkeeper.systems.onedice.rules.sectors.names import CLUSTER_FORMS, PLAIN, blind_id
from starkeeper.systems.onedice.rules.sectors.stars import roll_location, roll_locations
from starkeeper.systems.onedice.rules.sectors.systems import Fixed, SystemMaker
from starkeeper.systems.onedice.rules.sectors.tables import TABLES

_CELLS = {cell: position(0, cell) for cell in Grid(ClusterGrid.HEX).cells}
_PURPOSES = {cell: f"what is in cell {cell} (Table 1A)" for cell in _CELLS}


def fill_sector(sector: StarSector, numbers: Iterable[int], fixed: dict[str, Fixed], maker: SystemMaker) -> None:
    """Roll the clusters with these numbers, and complete those that the sector has already.

    `fixed` holds the values to keep for each of the sector's systems, by id.
    """
    clusters = {number: StarCluster(number=number, grid=sector.grid) for number in numbers}
    clusters.update({cluster.number: cluster for cluster in sector.clusters})
    ids = {thing.id for thing in things(sector)}
    sector.clusters = [clusters[number] for number in sorted(clusters)]
    for cluster in sector.clusters:
        _fill_cluster(cluster, fixed, maker, ids)
    name = maker.names.new(maker.dice.unseen("name"), PLAIN)
    sector.name = sector.name or name


def _fill_cluster(cluster: StarCluster, fixed: dict[str, Fixed], maker: SystemMaker, ids: set[str]) -> None:
    number = cluster.number
    dice = maker.dice
    label = f"{number:02}"
    given = {system.cell: fixed[system.id] for system in cluster.systems}
    held = {*given, *(location.cell for location in cluster.special_locations)}
    die = dice.part(f"{label}/cells")
    special = []
    for cell in Grid(cluster.grid).cells:
        if cell in held:
            if not dice.physical:
                die(f"cell {cell}, which is fixed")
        elif (content := TABLES.cell[die(_PURPOSES[cell]) - 1]) == "System":
            given[cell] = {}
        elif content == "Special":
            special.append(cell)

    for location in cluster.special_locations:
        location.kind = location.kind or roll_location(dice.part(f"{label}/{_CELLS[location.cell]}/location"))
    found = [(cell, kind) for cell in special for kind in roll_locations(dice.part(f"{label}/{_CELLS[cell]}/location"))]

    cluster.systems = [maker.make(f"{label}/{_CELLS[cell]}", number, cell, given[cell]) for cell in sorted(given)]
    for system in cluster.systems:
        if not system.id:
            place = position(number, system.cell)
            system.id = place if place not in ids else blind_id(place, dice.unseen(f"{place}/id"), ids)

    for cell, kind in found:
        new_id = blind_id(position(number, cell), dice.unseen(f"{label}/{_CELLS[cell]}/id"), ids)
        cluster.special_locations.append(SpecialLocation(id=new_id, cluster=number, cell=cell, kind=kind))
    cluster.special_locations.sort(key=lambda location: location.cell)
    name = maker.names.new(dice.unseen(f"{label}/name"), CLUSTER_FORMS)
    cluster.name = cluster.name or name
