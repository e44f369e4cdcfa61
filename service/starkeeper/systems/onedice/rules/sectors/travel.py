"""Jumps from cell to cell (pp.95-96, 103; rulings `jump-distance`, `jump-hazards` and `jump-fuel`)."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, OrbitContent, SpecialLocation, StarSector, StarSystem
from starkeeper.gen.onedice.v1.travel_service_pb import RouteHazard, RouteStop
from starkeeper.systems.onedice.rules.sectors.chart import Thing, things
from starkeeper.systems.onedice.rules.sectors.grid import Grid, Spot, position
from starkeeper.systems.onedice.rules.sectors.tables import HAZARDS

FUELLING_PORT = 3
HIGHEST_RATING = 100


class Voyage(NamedTuple):
    """The limits on a ship's route, apart from its jump rating."""

    avoid_hazards: bool
    needs_fuel: bool
    fuel_extractor: bool
    deep_space: bool


class Step(NamedTuple):
    """The best way found into a cell. Steps compare by their cost, which is the first four fields."""

    jumps: int
    distance: int
    hazards: int
    diagonals: int
    """Counted so that the straightest of several equal routes is taken."""
    used: int
    """How many cells the current jump has covered."""
    spot: Spot
    before: int
    """The index of the previous step in the search's list of steps, or -1 at the origin."""


def sells_fuel(thing: Thing) -> bool:
    if isinstance(thing, SpecialLocation):
        return thing.kind == LocationKind.DEEP_SPACE_STATION
    return thing.port >= FUELLING_PORT or thing.main_world == MainWorldKind.SPACE_STATION


class Space:
    """A chart as one ship sees it."""

    def __init__(self, sector: StarSector, grid: Grid, voyage: Voyage) -> None:
        self.grid = grid
        self.voyage = voyage
        self.cells = {
            grid.spot(cluster.number, cell): (cluster.number, cell)
            for cluster in sector.clusters
            for cell in grid.cells
        }
        self.positions = {spot: position(*cell) for spot, cell in self.cells.items()}
        self.contents: dict[Spot, list[Thing]] = defaultdict(list)
        self.hazards: dict[Spot, list[SpecialLocation]] = {}
        for thing in things(sector):
            if thing.cell:
                spot = grid.spot(thing.cluster, thing.cell)
                self.contents[spot].append(thing)
                if isinstance(thing, SpecialLocation) and (thing.kind in HAZARDS or not thing.kind):
                    self.hazards.setdefault(spot, []).append(thing)
        self._stops = {spot for spot in self.positions if self._may_stop(spot)}
        self._ways = (grid.steps(0), grid.steps(1))
        self._taken: list[Step] = []

    def has_fuel(self, thing: Thing) -> bool:
        has_giant = isinstance(thing, StarSystem) and OrbitContent.GAS_GIANT in thing.orbits
        return sells_fuel(thing) or (self.voyage.fuel_extractor and has_giant)

    def _may_stop(self, spot: Spot) -> bool:
        here = self.contents.get(spot, ())
        if any(map(self.has_fuel, here)):
            return True
        settled = any(isinstance(thing, StarSystem) for thing in here)
        return not self.voyage.needs_fuel and (settled or self.voyage.deep_space)

    def explore(self, origin: Spot, rating: int, most_jumps: int, *, spent: int = 0) -> Iterator[Step]:
        """Yield the best way to each cell in reach, cheapest first.

        A route that avoids hazards may still end in one. A cell is entered again only with more of the jump left, so
        the search ends. The first jump is `spent` cells shorter than the others.
        """
        taken = self._taken = []
        least_used: dict[Spot, int] = {}
        waiting = [Step(1, 0, 0, 0, spent, origin, -1)]
        while waiting:
            step = heappop(waiting)
            jumps, distance, hazards, diagonals, used, spot, _ = step
            if used >= least_used.get(spot, rating + 1):
                continue
            if spot not in least_used:
                yield step
            least_used[spot] = used
            index = len(taken)
            taken.append(step)
            if self.voyage.avoid_hazards and spot in self.hazards and spot != origin:
                continue
            if used and spot in self._stops and jumps < most_jumps:
                heappush(waiting, Step(jumps + 1, distance, hazards, diagonals, 0, spot, index))
            for across, down in self._ways[spot[0] % 2] if used < rating else ():
                ahead = (spot[0] + across, spot[1] + down)
                if ahead in self.positions and used + 1 < least_used.get(ahead, rating + 1):
                    danger = hazards + (ahead in self.hazards)
                    slant = diagonals + bool(across and down)
                    heappush(waiting, Step(jumps, distance + 1, danger, slant, used + 1, ahead, index))

    def route(self, origin: Spot, destination: Spot, rating: int) -> list[RouteStop]:
        """Return the origin and the end of each jump, or nothing if there is no way."""
        steps = self.explore(origin, rating, len(self.positions))
        if (step := next((step for step in steps if step.spot == destination), None)) is None:
            return []
        stops = []
        while step.before >= 0:
            if step.used:
                stops.append(self.stop(step))
            step = self._taken[max(self._start_of(step).before, 0)]
        return [self.stop(step), *reversed(stops)]

    def paths_to(self, step: Step) -> list[list[Spot]]:
        """Return the cells that each jump enters on the way to a step of the latest search."""
        paths: list[list[Spot]] = [[] for _ in range(step.jumps)]
        while step.before >= 0:
            if step.used:
                paths[step.jumps - 1].insert(0, step.spot)
            step = self._taken[step.before]
        return paths

    def rating_needed(self, origin: Spot, destination: Spot, above: int) -> int | None:
        """Return the lowest jump rating over `above` that has a route, or None if there is none."""
        low, high = above + 1, HIGHEST_RATING + 1
        while low < high:
            middle = min((low + high) // 2, 2 * low)
            if self.route(origin, destination, middle):
                high = middle
            else:
                low = middle + 1
        return low if low <= HIGHEST_RATING else None

    def _start_of(self, step: Step) -> Step:
        while step.used:
            step = self._taken[step.before]
        return step

    def stop(self, step: Step) -> RouteStop:
        """Describe where a step of the latest search ends, and the jump that led there."""
        here = self.contents.get(step.spot, [])
        stop = RouteStop(position=self.positions[step.spot], fuel=any(map(self.has_fuel, here)))
        stop.jumps = step.jumps if step.used else 0
        stop.distance = step.distance
        if here:
            main = here[0] if isinstance(here[0], StarSystem) else max(here, key=self.has_fuel)
            stop.id = main.id
            stop.external_id = main.external_id
            stop.name = main.name
        path: list[Spot] = []
        while step.used:
            path.insert(0, step.spot)
            step = self._taken[step.before]
        stop.path = [self.positions[spot] for spot in path]
        stop.hazards = [
            RouteHazard(id=hazard.id, position=self.positions[spot], kind=hazard.kind)
            for spot in path
            for hazard in self.hazards.get(spot, ())
        ]
        return stop
