"""What follows from an edit of a stored sector or cluster."""

from typing import Any, cast

from starkeeper.core.errors import CallError, Violation, within
from starkeeper.engine.edits import Edit
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.sector_pb import StarCluster, StarSector, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.rules.campaign.known_space import berth_at, open_clusters, things_at
from starkeeper.systems.onedice.rules.campaign.trade import visits
from starkeeper.systems.onedice.rules.campaign.whereabouts import (
    OPEN_SPACE,
    berth_of,
    contents_of,
    position_at,
    set_berth,
)
from starkeeper.systems.onedice.rules.sectors import chart, sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing


def revise_map(edit: Edit[Any]) -> None:
    sector = _as_sector(edit.value)
    path = "cluster" if isinstance(edit.value, StarCluster) else "sector"
    try:
        if edit.before is not None:
            _follow_earlier(sector, _as_sector(edit.before), path)
        chart.ready(sector, path)
    except CallError as error:
        # The map is the edit's whole value, not a field of it.
        error.violations = [Violation(field.removeprefix(path).lstrip("."), text) for field, text in error.violations]
        raise


def _as_sector(whole: StarSector | StarCluster) -> StarSector:
    return StarSector(clusters=[whole]) if isinstance(whole, StarCluster) else whole


def _follow_earlier(sector: StarSector, before: StarSector, path: str) -> None:
    earlier = {thing.id: thing for thing in chart.things(before) if thing.id}
    homes = {thing.id: cluster.number for cluster in before.clusters for thing in chart.things_in(cluster)}
    for place, cluster in enumerate(sector.clusters):
        for index, system in enumerate(cluster.systems):
            with within(f"{path}.systems[{index}]" if path == "cluster" else f"clusters[{place}].systems[{index}]"):
                was = earlier.get(system.id)
                if isinstance(was, StarSystem):
                    _follow_sir(system, was)
                chart.ready_system(system)
    _keep_ids(sector, earlier, homes)
    for cluster in sector.clusters:
        for thing in chart.things_in(cluster):
            if thing.id in earlier and homes[thing.id] != cluster.number:
                _keep_secrets(thing, earlier[thing.id])


def _follow_sir(system: StarSystem, before: StarSystem) -> None:
    """If the `sir` was edited, copy the parts that changed to the system's fields. The `sir` is then written again."""
    if before.sir != sir.write_sir(before) or not system.sir.strip():
        return
    if system.sir not in (before.sir, sir.write_sir(system)):
        old = chart.values_of(StarSystem(sir=before.sir, secrecy=before.secrecy), before.sir)
        new = chart.values_of(StarSystem(sir=system.sir, secrecy=system.secrecy or before.secrecy), before.sir)
        for field in sorted((old.keys() | new.keys()) - {"secrecy"}):
            if field not in new:
                system.clear_field(cast(Any, field))
            elif new[field] != old.get(field):
                setattr(system, field, new[field])
    system.sir = ""


def _keep_ids(sector: StarSector, earlier: dict[str, Thing], homes: dict[str, int]) -> None:
    """Give a thing whose id was left out its old id. With another thing's id, it would get that thing's secrecy."""
    placed = [(cluster.number, thing) for cluster in sector.clusters for thing in chart.things_in(cluster)]
    taken = {thing.id for _, thing in placed}
    for way in range(3):
        free: dict[object, list[str]] = {}
        for id_, was in earlier.items():
            if id_ not in taken:
                free.setdefault(_marks(was, homes[id_])[way], []).append(id_)
        for number, thing in placed:
            mark = _marks(thing, number)[way]
            if not thing.id and mark and free.get(mark):
                thing.id = free[mark].pop(0)
                taken.add(thing.id)


def _marks(thing: Thing, cluster: int) -> tuple[object, object, object]:
    """Return three keys for matching a thing with its earlier self, the most reliable first."""
    kind = None if isinstance(thing, StarSystem) else thing.kind
    return thing.external_id, thing.name and (kind, thing.name), (kind, cluster, thing.cell)


def _keep_secrets(thing: Thing, before: Thing) -> None:
    """Give a thing that has moved to another cluster its old secrecy and notes, if the edit left them out."""
    thing.secrecy = thing.secrecy or before.secrecy
    if before.notes and not thing.has_field("notes"):
        thing.notes = before.notes


def refresh_position(ship: Ship, whole: StarSector | StarCluster) -> None:
    """Update a ship's copy of its cell after this map has changed. Places that are secret are not copied."""
    place = ship.position
    if place is None or place.map_id != record_id(whole):
        return
    sector = _as_sector(whole)
    visits.forget_secret_neighbours(ship, sector)
    contents = things_at(sector, place.cluster, place.cell)
    if not is_hidden(place):
        if all(cluster.number != place.cluster for cluster in open_clusters(sector)):
            return
        learned = {thing.id: thing for thing in contents_of(place)}
        known = (thing if thing.secrecy is None else learned.get(thing.id) for thing in contents)
        contents = [thing for thing in known if thing is not None]
    fresh = position_at(place.map_id, place.cluster, place.cell, contents, berth_of(place))
    place.system = fresh.system
    place.special_locations = fresh.special_locations
    if not any(berth_at(thing).docked for thing in contents):
        set_berth(place, OPEN_SPACE)
