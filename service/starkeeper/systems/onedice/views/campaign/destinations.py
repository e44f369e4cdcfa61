"""The places that a ship can fly to. One search plans all the routes, so that no flight has to be tried out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from starkeeper.core.errors import CallError
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Option
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import OrbitContent, StarSector
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.campaign import known_space, ports
from starkeeper.systems.onedice.rules.campaign.flight_plans import Navigator, Route, name_of, span_words
from starkeeper.systems.onedice.rules.campaign.itineraries import hazards_on
from starkeeper.systems.onedice.rules.campaign.passing import require_nobody_dying
from starkeeper.systems.onedice.rules.campaign.whereabouts import (
    DOCKED,
    OPEN_SPACE,
    Berth,
    berth_of,
    orbit_name,
    system_among,
)
from starkeeper.systems.onedice.rules.sectors.chart import Thing
from starkeeper.systems.onedice.rules.sectors.explain import as_sentence
from starkeeper.systems.onedice.rules.sectors.grid import Spot
from starkeeper.systems.onedice.rules.sectors.tables import WORDS
from starkeeper.systems.onedice.rules.ships import voyages
from starkeeper.systems.onedice.views.maps import Map

_MOST_BLIND_CELLS = 48


class Goal(NamedTuple):
    """The destination that a command's target stands for."""

    whole: Map
    cluster: int
    cell: int
    orbit: int = 0
    clusters: frozenset[int] = frozenset()
    """The numbers of the clusters that the route crosses."""
    is_affordable: bool = True
    hours: float = 0.0
    """The longest time that the flight can take."""
    may_strand: bool = False


class Destinations:
    """The places that one ship can fly to, as options. Each list has the nearest first."""

    def __init__(self, navigator: Navigator, whole: Map) -> None:
        self.ship = navigator.ship
        self._navigator = navigator
        self._space = navigator.space
        self._whole = whole
        self.may_be_stranded = navigator.burns_fuel
        self.local = list(self._in_its_own_cell())
        self.places: list[Option] = []
        """Systems and deep space stations."""
        self.sights: list[Option] = []
        """The other special locations."""
        self.cells: list[Option] = []
        """The cells one jump away where nothing is charted."""
        with suppress(CallError):  # It cannot jump.
            voyages.require_jump_drive(navigator.ship)
            for spot, route in navigator.routes():
                self._add(spot, route)

    def _in_its_own_cell(self) -> Iterator[Option]:
        spot = self._navigator.origin
        place = self._navigator.ship.position
        assert place is not None
        contents = self._space.contents.get(spot, [])
        if place.in_space and DOCKED in map(known_space.berth_at, contents):
            yield self._option(spot, [], DOCKED, name_of(spot, self._space))
        if system := system_among(contents):
            orbits = known_space.other_orbits(system)
            for orbit in sorted(orbits, key=lambda orbit: system.orbits[orbit - 1] != OrbitContent.GAS_GIANT):
                if Berth(orbit=orbit) != berth_of(place):
                    label = as_sentence(orbit_name(system, orbit)).removesuffix(".")
                    yield self._option(spot, [], Berth(orbit=orbit), label)

    def _add(self, spot: Spot, route: Route) -> None:
        contents = self._space.contents.get(spot, [])
        berth = max(map(known_space.berth_at, contents), default=OPEN_SPACE)
        if contents or (len(route) == 1 and len(self.cells) < _MOST_BLIND_CELLS):
            label = name_of(spot, self._space) if contents else f"Cell {self._space.positions[spot]}"
            option = self._option(spot, route, berth, label)
            if berth.docked:
                self.places.append(option)
            elif contents:
                self.sights.append(option)
            else:
                self.cells.append(option)

    def _option(self, spot: Spot, route: Route, berth: Berth, label: str) -> Option:
        navigator = self._navigator
        ship = self._navigator.ship
        stages = navigator.stages(route, berth)
        worst = navigator.estimate(stages, 6)
        is_affordable = not ship.has_field("credits") or worst.cost <= ship.credits
        path = [cell for jump in route for cell in jump]
        parts = [span_words(navigator.estimate(stages, 1).hours, worst.hours)]
        if route:
            parts.insert(0, f"{counted(len(path), 'cell')} in {counted(len(route), 'jump')}")
        if berth.docked:
            parts.append(_port_words(self._space.contents[spot]))
        has_no_fuel = bool(route) and navigator.burns_fuel and navigator.fuel_source(spot, OPEN_SPACE) is None
        may_strand = has_no_fuel or navigator.may_run_dry(stages)
        if may_strand:
            parts.append("no fuel is known there" if has_no_fuel else "it may run dry and be stranded there")
        if worst.cost and ship.has_field("credits"):
            parts.append(f"fuel costs up to {worst.cost:,}")
        if not is_affordable:
            parts.append(f"the ship's purse has only {ship.credits:,}")
        if hazards := hazards_on(path, self._space):
            parts.append(f"through {hazards[0] if len(hazards) == 1 else f'{len(hazards)} hazards'}")
        clusters = frozenset(self._space.cells[cell][0] for cell in (navigator.origin, *path))
        goal = Goal(
            self._whole, *self._space.cells[spot], berth.orbit, clusters, is_affordable, worst.hours, may_strand
        )
        value = self._space.positions[spot] + (f"/{berth.orbit}" if berth.orbit else "")
        return Option(value, label, goal, as_sentence(*parts))


def _port_words(contents: Sequence[Thing]) -> str:
    if any(map(known_space.is_station, contents)):
        return "a station with fuel"
    system = system_among(contents)
    assert system is not None
    if not (system.has_field("port") or ports.port_of(system)):
        return "nothing is known of its port"
    return WORDS.codes["port"][ports.port_of(system)].partition(":")[0]


def destinations_of(ship: Ship, chart: StarSector, whole: Map, options: Options | None) -> Destinations | None:
    """Return the ship's destinations, or None if it cannot leave."""
    with suppress(CallError):
        require_nobody_dying([ship])
        return Destinations(Navigator(ship, chart, options or Options()), whole)
    return None
