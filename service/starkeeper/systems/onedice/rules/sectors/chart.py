"""Checks charts, and finds things in them.

A chart is a map as the rules use it: a `StarSector`, even if a lone cluster or loose systems were sent. A thing is a
star system or a special location.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from starkeeper.core.dice import SeededDice
from starkeeper.core.errors import CallError, Problems, invalid, join_path, within
from starkeeper.core.names import best_named, name_key, suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.files.marks import read_mark
from starkeeper.gen.onedice.v1.sector_pb import (
    ClusterGrid,
    MainWorldKind,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.dice import Draw
from starkeeper.systems.onedice.rules.sectors.grid import CLUSTERS, Grid, position, read_position
from starkeeper.systems.onedice.rules.sectors.names import blind_id

Thing = StarSystem | SpecialLocation
_SQUARES = 36
_ROLLED_REMARKS = 4
_IN_A_SIR = ("exotic_atmosphere", "government_nature", "facilities", "trade", "remarks")


def things(sector: StarSector) -> Iterator[Thing]:
    for cluster in sector.clusters:
        yield from things_in(cluster)


def things_in(cluster: StarCluster) -> list[Thing]:
    """Return a cluster's things in order of cell. In a shared cell, the system comes first."""
    both: list[Thing] = [*cluster.systems, *cluster.special_locations]
    return sorted(both, key=lambda thing: thing.cell)


def position_of(thing: Thing) -> str:
    return position(thing.cluster, thing.cell) if thing.cell else sir.write_cell(0)


def label_of(thing: Thing) -> str:
    return thing.name or (sir.kind_words(thing) if isinstance(thing, SpecialLocation) else "Unsurveyed system")


def cluster_title(cluster: StarCluster) -> str:
    return cluster.name or (f"Cluster {cluster.number:02}" if cluster.number else "Star cluster")


def title_of(sector: StarSector) -> str:
    if len(sector.clusters) == 1 and (sector.clusters[0].name or not sector.name):
        return cluster_title(sector.clusters[0])
    if len(sector.clusters) == 1 or "sector" in sector.name.lower():
        return sector.name
    return f"{sector.name or 'Star'} Sector"


def seed_of(sector: StarSector) -> str:
    return sector.seed or next((cluster.seed for cluster in sector.clusters if cluster.seed), "")


def gather(found: Iterable[Thing]) -> list[StarCluster]:
    """Put things into the clusters that they name."""
    clusters: dict[int, StarCluster] = {}
    for thing in found:
        if thing.cluster not in clusters:
            clusters[thing.cluster] = StarCluster(number=thing.cluster)
        put(thing, clusters[thing.cluster])
    return list(clusters.values())


def put(thing: Thing, cluster: StarCluster) -> None:
    if isinstance(thing, StarSystem):
        cluster.systems.append(thing)
    else:
        cluster.special_locations.append(thing)


def crowded(cluster: StarCluster) -> bool:
    """Whether two systems share a cell, which only loose systems may do."""
    cells = [system.cell for system in cluster.systems if system.cell]
    return len(set(cells)) < len(cells)


def values_of(system: StarSystem, earlier_sir: str = "") -> dict[str, Any]:
    """Return a system's fields that are set, by name. If it has no stars, its `sir` supplies the other fields.

    A secrecy mark in the `sir` is refused, because it would hide nothing. It is allowed if `earlier_sir` had it too,
    since it is then part of a name or a remark.
    """
    given = {field.local_name: system[field] for field in system if field.name != "sir"}
    if system.stars or not system.sir.strip() or system.sir == sir.write_sir(system):
        return given
    with within("sir"):
        marked = read_mark(system.sir)
        words = marked.mark or marked.doubt
        was_there = read_mark(earlier_sir)[1:] == marked[1:] and system.sir.count(words) == earlier_sir.count(words)
        if marked.withholds and system.secrecy is None and not was_there:
            advice = "Set secrecy, or end it with [known]."
            raise sir.unreadable(f"Here {quoted(words)} would hide nothing. {advice}")
        read = sir.read_line(sir.one_line(system.sir if marked.withholds else marked.rest), [])
        if not isinstance(read, StarSystem):
            raise sir.unreadable(f"{quoted(system.sir)} is a special location. Give it in specialLocations.")
    written = {field.local_name: read[field] for field in read if field.name != "sir"}
    return {**({field: getattr(read, field) for field in _IN_A_SIR} if read.stars else {}), **written, **given}


def ready_system(system: StarSystem) -> None:
    """Tidy a system's text, refuse its contradictions and write its SIR."""
    if not system.stars:
        for field, value in values_of(system).items():
            setattr(system, field, value)
    system.name = sir.one_line(system.name)
    for field in _IN_A_SIR:
        if held := getattr(system, field):
            tidied = _remark(held) if isinstance(held, str) else [*filter(None, map(_remark, held))]
            setattr(system, field, tidied)
    codes = sir.known_codes(system)
    if system.main_world == MainWorldKind.SPACE_STATION and any(code is not None for code in codes):
        message = f"{label_of(system)} is a space station, which has no codes. Remove them, or change mainWorld."
        raise invalid("INVALID_STATE", message, "mainWorld")
    if system.orbits and system.main_orbit > len(system.orbits):
        message = f"{label_of(system)} has no orbit {system.main_orbit}. Choose one from 1 to {len(system.orbits)}."
        raise invalid("INVALID_STATE", message, "mainOrbit")
    if system.remarks or len(system.facilities) + len(system.trade) > _ROLLED_REMARKS:
        _refuse_too_many_remarks(system)
    system.sir = sir.write_sir(system)


def _refuse_too_many_remarks(system: StarSystem) -> None:
    """Refuse a system whose SIR could not be read back. Homebrew facilities and exports count as remarks."""
    try:
        sir.read_remarks(StarSystem(), sir.write_remarks(system))
    except CallError:
        message = (
            f"{label_of(system)} has over {sir.MOST_REMARKS} remarks, counting the facilities and exports that are not "
            "the book's. Move some to its notes."
        )
        raise invalid("INVALID_STATE", message, "remarks") from None


def _remark(text: str) -> str:
    """Tidy a remark. Its commas become semicolons, because in a SIR a comma starts the next remark."""
    return sir.one_line(text.replace(",", ";"))


def ready(sector: StarSector, path: str, grid: ClusterGrid = ClusterGrid.UNSPECIFIED) -> StarSector:
    """Check a chart, put it in order, and fill in its grid, numbers, ids and SIRs.

    `path` is the field that it came in: `sector`, `cluster`, or empty for loose systems, which may share cells and ids.
    """
    problems = Problems()
    _number_clusters(sector, path, problems)
    for place, cluster in enumerate(sector.clusters):
        where = path if path.endswith("cluster") or not path else f"{path}.clusters[{place}]"
        for index, system in enumerate(cluster.systems):
            with within(join_path(where, f"systems[{index}]") if path else "systems"):
                ready_system(system)
        for thing in things_in(cluster):
            thing.cluster, thing.name = cluster.number, sir.one_line(thing.name)
        cluster.name = sir.one_line(cluster.name)
        if path and crowded(cluster):
            cells = [system.cell for system in cluster.systems if system.cell]
            shared = position(cluster.number, max(cells, key=cells.count))
            problems.add(f"{where}.systems", f"Two systems are in cell {shared}. Move one of them.")
        cluster.systems.sort(key=lambda system: system.cell)
        cluster.special_locations.sort(key=lambda location: location.cell)
    sector.name = sir.one_line(sector.name)
    sector.clusters.sort(key=lambda cluster: cluster.number)
    _settle_grid(sector, grid, path, problems)
    _settle_ids(sector, path, problems)
    problems.refuse("INVALID_STATE")
    return sector


def _number_clusters(sector: StarSector, path: str, problems: Problems) -> None:
    """Give each cluster of a sector a number of its own. A lone cluster needs none."""
    numbers = [cluster.number for cluster in sector.clusters if cluster.number]
    if len(set(numbers)) < len(numbers):
        twice = max(numbers, key=numbers.count)
        problems.add(f"{path}.clusters", f"Two clusters have the number {twice}. Give each its own.")
    if len(sector.clusters) > CLUSTERS:
        problems.add("systems", "Every cluster is in use, and some systems name none. Give each its cluster.")
    elif len(sector.clusters) > 1:
        free = (number for number in range(1, CLUSTERS + 1) if number not in numbers)
        for cluster in sector.clusters:
            cluster.number = cluster.number or next(free)


def _settle_grid(sector: StarSector, asked: ClusterGrid, path: str, problems: Problems) -> None:
    stated = {sector.grid, *(cluster.grid for cluster in sector.clusters)} - {ClusterGrid.UNSPECIFIED}
    highest = max((thing.cell for thing in things(sector)), default=0)
    if len(stated) > 1:
        problems.add(
            join_path(path, "grid"), "Squares and hexes cannot share a sector. Give all its clusters one grid."
        )
    sector.grid = max(stated, default=asked) or (ClusterGrid.HEX if highest > _SQUARES else ClusterGrid.SQUARE)
    if sector.grid == ClusterGrid.SQUARE and highest > _SQUARES:
        problems.add(join_path(path, "grid"), f"A square cluster has no cell {highest}. Move it, or use the hex grid.")
    for cluster in sector.clusters:
        cluster.grid = sector.grid


def _settle_ids(sector: StarSector, path: str, problems: Problems) -> None:
    taken: set[str] = set()
    dice: dict[str, Draw] = {}
    everything = list(things(sector))
    for thing in everything:
        if thing.id in taken and path:
            problems.add(path, f"Two things have the id {quoted(thing.id)}. Give each its own, or leave ids out.")
        elif thing.id:
            taken.add(thing.id)
    # An id must not give a secret away. So in a shared cell, the things that players know get their ids first.
    nameless = [thing for thing in everything if not thing.id]
    seed = seed_of(sector)
    for thing in sorted(nameless, key=lambda thing: (is_hidden(thing), thing.secrecy is not None)):
        place = position(thing.cluster, thing.cell)
        plain = isinstance(thing, StarSystem) and thing.cell and place not in taken
        if not plain and place not in dice:
            dice[place] = SeededDice(f"{seed}/{place}/id").draw
        thing.id = place if plain else blind_id(place, dice[place], taken)
        taken.add(thing.id)


def only_clusters(sector: StarSector, numbers: Sequence[int], field: str = "clusters") -> list[StarCluster]:
    """Return the clusters with these numbers, or all if none is given."""
    have = [cluster.number for cluster in sector.clusters]
    if missing := sorted(set(numbers) - set(have)):
        choice = f" Choose from {listing(have, 'or')}." if have else ""
        raise invalid("UNKNOWN_ID", f"There is no cluster {missing[0]} here.{choice}", field)
    return [cluster for cluster in sector.clusters if not numbers or cluster.number in numbers]


class Finder:
    """Looks up things by id or name, and cells by position too. It does not see later changes to the chart."""

    def __init__(self, sector: StarSector) -> None:
        self._sector = sector
        self._ids: dict[str, Thing] = {}
        self._names: dict[str, list[Thing]] = defaultdict(list)
        for thing in things(sector):
            self._ids[thing.id] = thing
            if thing.name:
                self._names[name_key(thing.name)].append(thing)

    def get(self, text: str, field: str) -> Thing | None:
        if text in self._ids:
            return self._ids[text]
        named = best_named(text, self._names.get(name_key(text), []), lambda thing: thing.name)
        if len(named) > 1:
            ids = listing([thing.id for thing in named[:10]], "or")
            raise invalid("UNKNOWN_NAME", f"Several things are called {quoted(text)}. Use an id: {ids}.", field)
        return named[0] if named else None

    def thing(self, text: str, field: str) -> Thing:
        if (found := self.get(text, field)) is None:
            hint = suggestion(text, [named[0].name for named in self._names.values()])
            raise invalid("UNKNOWN_ID", f"Nothing here has the id or name {quoted(text)}.{hint}", field)
        return found

    def place(self, text: str, field: str) -> tuple[int, int]:
        """Return a cluster and a cell."""
        if self.get(text, field) is None and read_position(text):
            return self.position(text, field)
        if not (thing := self.thing(text, field)).cell:
            raise invalid("INVALID_TARGET", f"{label_of(thing)} is on no map. Give it a cell.", field)
        return thing.cluster, thing.cell

    def position(self, text: str, field: str) -> tuple[int, int]:
        numbers = [cluster.number for cluster in self._sector.clusters]
        cells = Grid(self._sector.grid).cells
        cluster, cell = read_position(text) or (None, 0)
        if cluster is None and len(numbers) == 1:
            cluster = numbers[0]
        if cluster is None or cluster not in numbers or cell not in cells:
            span = f" from {position(numbers[0], 1)} to {position(numbers[-1], cells[-1])}" if numbers else ""
            raise invalid("UNKNOWN_ID", f"{quoted(text)} is not a position on this chart. Give one{span}.", field)
        return cluster, cell
