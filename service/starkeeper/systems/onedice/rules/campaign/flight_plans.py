"""Plans a voyage with enough fuel for the worst dice (rulings `jump-time`, `voyage-legs` and `voyage-fuel`)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import OrbitContent, StarSector, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipTechLevel
from starkeeper.gen.onedice.v1.voyage_options_pb import VoyageOptions
from starkeeper.systems.onedice.rules.campaign import port_work
from starkeeper.systems.onedice.rules.campaign.whereabouts import (
    DOCKED,
    OPEN_SPACE,
    Berth,
    berth_of,
    cell_name,
    system_among,
)
from starkeeper.systems.onedice.rules.sectors.grid import Grid, Spot
from starkeeper.systems.onedice.rules.sectors.systems import house_rules
from starkeeper.systems.onedice.rules.sectors.travel import Space, Voyage, sells_fuel
from starkeeper.systems.onedice.rules.ships import voyages
from starkeeper.systems.onedice.rules.ships.figures import move_now
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of

_SLACK = 1e-4
"""Fuel is rounded to six decimal places, so comparisons allow this much error."""

Route = list[list[Spot]]
"""The cells that each jump enters."""


class Legs(NamedTuple):
    """A flight within a cell."""

    legs: int
    berth: Berth


class Jump(NamedTuple):
    path: list[Spot]


class Refuelling(NamedTuple):
    at_port: bool


Stage = Legs | Jump | Refuelling


class Estimate(NamedTuple):
    hours: float
    fuel_left: float
    cost: int


def has_warp_drive(ship: Ship, options: Options) -> bool:
    return ship.tech_level == ShipTechLevel.ADVANCED or bool(options.voyages and options.voyages.all_warp)


def hours_a_cell(ship: Ship, options: Options) -> float:
    rules = options.voyages or VoyageOptions()
    warp_hours = rules.warp_drive_hours if rules.has_field("warp_drive_hours") else 12
    jump_days = rules.jump_drive_days if rules.has_field("jump_drive_days") else 30
    return voyages.light_years(1, options) * (warp_hours if has_warp_drive(ship, options) else jump_days * 24)


def time_words(hours: float) -> str:
    amount, unit = _in_units(hours, hours)
    return f"{amount} {unit}{'' if amount == '1' else 's'}"


def span_words(least: float, most: float) -> str:
    """Return `31.3 to 38 days`, given hours."""
    first = _in_units(least, most)[0]
    last = _in_units(most, most)[0]
    return time_words(most) if first == last else f"{first} to {time_words(most)}"


def _in_units(hours: float, longest: float) -> tuple[str, str]:
    if longest >= 48:
        amount, unit = hours / 24, "day"
    elif longest >= 1:
        amount, unit = hours, "hour"
    else:
        amount, unit = hours * 60, "minute"
    return f"{amount:,.1f}".removesuffix(".0"), unit


def name_of(spot: Spot, space: Space) -> str:
    return cell_name(*space.cells[spot], space.contents.get(spot, ()))


class Navigator:
    """Plans voyages for one ship in its present state. It reads only `chart`, so it cannot leak anything else."""

    def __init__(
        self, ship: Ship, chart: StarSector, options: Options, *, avoid_hazards: bool = False, gather_fuel: bool = False
    ) -> None:
        assert ship.position is not None
        fittings = fittings_of(ship)
        self.ship = ship
        self.burns_fuel = not fittings.warp_reactor
        self.cell_hours = hours_a_cell(ship, options)
        self._chart = chart
        self._options = options
        self._prefers_gathering = gather_fuel
        self._berth = berth_of(ship.position)
        self._lies_in = ship.position.system
        grid = Grid(chart.grid, house_rules(options).diagonal_jumps)
        way = Voyage(avoid_hazards, self.burns_fuel, fittings.fuel_extractor, deep_space=not self.burns_fuel)
        self.space = Space(chart, grid, way)
        self.origin = grid.spot(ship.position.cluster, ship.position.cell)
        self._require_able_to_leave()
        self._hours_a_pip = float(2 * voyages.HOURS_IN[voyages.time_unit(ship)] / move_now(ship))
        self._leg_fuel = float(voyages.reserve_days(ship) / 2)
        self._cell_fuel = float(voyages.jump_fuel(ship, 1)) if ship.jump else 0.0
        self._calls: dict[Spot, list[Stage]] = {}

    def _require_able_to_leave(self) -> None:
        ship = self.ship
        assert ship.position is not None
        is_charted = any(cluster.number == ship.position.cluster for cluster in self._chart.clusters)
        if not is_charted or ship.position.cell not in self.space.grid.cells:
            message = f"{ship.name} is in no cell that is charted. The Gamekeeper can put it back on the map."
            raise not_allowed("NOT_ON_MAP", message, "ship.position")
        voyages.require_manned(ship)
        voyages.require_move(ship)
        if self._is_dry() and not self.has_fuel_at(self.origin, self._berth):
            raise not_allowed("NO_FUEL", f"{ship.name}'s tank is empty, and there is no fuel where it lies.")

    def _is_dry(self) -> bool:
        return self.burns_fuel and not self.ship.fuel_days

    def _system_at(self, spot: Spot) -> StarSystem | None:
        charted = system_among(self.space.contents.get(spot, ()))
        return charted or (self._lies_in if spot == self.origin else None)

    def _legs(self, spot: Spot, start: Berth, end: Berth) -> int:
        if start == end or (system := self._system_at(spot)) is None:
            return 0
        inner, outer = sorted(system.main_orbit if berth.docked else berth.orbit for berth in (start, end))
        if not inner:
            return 1
        return 1 + sum(content != OrbitContent.EMPTY for content in system.orbits[inner : outer - 1])

    def _flight(self, spot: Spot, start: Berth, end: Berth) -> list[Stage]:
        return [] if start == end else [Legs(self._legs(spot, start, end), end)]

    def fuel_source(self, spot: Spot, start: Berth) -> Berth | None:
        """Return where in a cell the ship would fill its tank, if anywhere."""
        contents = self.space.contents.get(spot, ())
        system = system_among(contents)
        orbits = enumerate(system.orbits, 1) if system and self.space.voyage.fuel_extractor else ()
        giants = [Berth(orbit=orbit) for orbit, content in orbits if content == OrbitContent.GAS_GIANT]
        nearest = min(giants, key=lambda giant: self._legs(spot, start, giant), default=None)
        if nearest is not None and (self._prefers_gathering or nearest == start):
            return nearest
        return DOCKED if any(map(sells_fuel, contents)) else nearest

    def _refuelling(self, spot: Spot, start: Berth, end: Berth) -> list[Stage]:
        source = self.fuel_source(spot, start)
        assert source is not None
        return [*self._flight(spot, start, source), Refuelling(source.docked), *self._flight(spot, source, end)]

    def _call_at(self, spot: Spot) -> list[Stage]:
        """Return what the ship does between two jumps."""
        if spot not in self._calls:
            self._calls[spot] = self._refuelling(spot, OPEN_SPACE, OPEN_SPACE) if self.burns_fuel else []
        return self._calls[spot]

    def _fuel_to_jump(self, cells: int) -> float:
        legs = self._legs(self.origin, self._berth, OPEN_SPACE) + 1
        return legs * self._leg_fuel + cells * self._cell_fuel

    def _has_fuel_to_jump(self, cells: int) -> bool:
        return not self.burns_fuel or self._fuel_to_jump(cells) <= self.ship.fuel_days + _SLACK

    def routes(self) -> Iterator[tuple[Spot, Route]]:
        """Yield the best route to each other cell in reach, the shortest first."""
        rating = reach = self.ship.jump
        if self.fuel_source(self.origin, self._berth) is None:
            reach = sum(map(self._has_fuel_to_jump, range(1, rating + 1)))
        for step in self.space.explore(self.origin, rating, len(self.space.positions), spent=rating - reach):
            if step.spot != self.origin:
                yield step.spot, self.space.paths_to(step)

    def has_fuel_at(self, spot: Spot, berth: Berth) -> bool:
        source = self.fuel_source(spot, berth)
        return source is not None and not self._legs(spot, berth, source)

    def _fills_up_before(self, berth: Berth) -> bool:
        """Whether to refuel before a flight within the cell.

        The ship does if it has fuel at hand, and could otherwise arrive with an empty tank where there is none.
        """
        if self._is_dry():
            return True
        longest = self._legs(self.origin, self._berth, berth) * self._leg_fuel
        is_short = self.burns_fuel and self.ship.fuel_days < min(longest, FULL_TANK_DAYS) - _SLACK
        return is_short and self.has_fuel_at(self.origin, self._berth) and not self.has_fuel_at(self.origin, berth)

    def may_run_dry(self, stages: Sequence[Stage]) -> bool:
        """Whether the dice could leave the tank empty at the end, where it cannot be filled."""
        jumps = [stage.path[-1] for stage in stages if isinstance(stage, Jump)]
        last = stages[-1] if stages else None
        berth = last.berth if isinstance(last, Legs) else OPEN_SPACE
        is_empty = self.burns_fuel and self.estimate(stages, 6).fuel_left <= _SLACK
        return is_empty and not self.has_fuel_at(jumps[-1] if jumps else self.origin, berth)

    def stages(self, route: Route, berth: Berth) -> list[Stage]:
        """Return how to fly a route to a berth. With no route, the berth is in the ship's own cell."""
        needs_fuel = not self._has_fuel_to_jump(len(route[0])) if route else self._fills_up_before(berth)
        leave = self._refuelling if needs_fuel else self._flight
        stages = leave(self.origin, self._berth, OPEN_SPACE if route else berth)
        for path in route:
            stages.append(Jump(path))
            stages += self._flight(path[-1], OPEN_SPACE, berth) if path is route[-1] else self._call_at(path[-1])
        return stages

    def plan(self, spot: Spot, berth: Berth) -> list[Stage]:
        if spot == self.origin:
            if berth == self._berth:
                raise not_allowed("ILLEGAL_ACTION", f"{self.ship.name} is there already.", "destination")
            return self.stages([], berth)
        voyages.require_jump_drive(self.ship)
        if route := next((route for reached, route in self.routes() if reached == spot), None):
            return self.stages(route, berth)
        raise self._why_not(spot)

    def _why_not(self, spot: Spot) -> CallError:
        ship = self.ship
        space = self.space
        if stops := space.route(self.origin, spot, ship.jump):
            cells = len(stops[1].path)
            needed = f"A jump of {counted(cells, 'cell')} and its legs can take {self._fuel_to_jump(cells):.3g} days"
            held = f"{ship.name} has {ship.fuel_days:.3g}. There is none to be had at {name_of(self.origin, space)}"
            return not_allowed("NO_FUEL", f"{needed} of fuel, and {held}.", "destination")
        message = f"{ship.name} has no route to {name_of(spot, space)} with Jump {ship.jump}."
        if self._with(avoid_hazards=False).route(self.origin, spot, ship.jump):
            return not_allowed("OUT_OF_RANGE", f"{message} Every way is through a hazard.", "avoidHazards")
        stops = self._with(needs_fuel=False).route(self.origin, spot, ship.jump)
        if dry := next((stop for stop in stops[1:-1] if not stop.fuel), None):
            message += f" Its fuel would run out at {dry.name or dry.position}, where none is known."
            if not space.voyage.fuel_extractor and self._with(fuel_extractor=True).route(self.origin, spot, ship.jump):
                message += " A Fuel Extractor would get it there."
        rating = space.rating_needed(self.origin, spot, ship.jump)
        message += f" Jump {rating} would be enough." if rating else " No rating would be enough."
        return not_allowed("NO_FUEL" if dry else "OUT_OF_RANGE", message, "destination")

    def _with(self, **changes: bool) -> Space:
        return Space(self._chart, self.space.grid, self.space.voyage._replace(**changes))

    def estimate(self, stages: Sequence[Stage], face: int) -> Estimate:
        """Return what a plan takes if every die shows this face, and no hazard stops it."""
        hours = 0.0
        fuel = self.ship.fuel_days
        cost = 0
        for stage in stages:
            if isinstance(stage, Legs):
                taken = stage.legs * face * self._hours_a_pip
                hours += taken
                fuel = max(0.0, fuel - taken / 24)
            elif isinstance(stage, Jump):
                hours += len(stage.path) * self.cell_hours
                fuel = max(0.0, fuel - len(stage.path) * self._cell_fuel)
            else:
                hours += 0 if stage.at_port else face * 24
                cost += port_work.fuel_price(self.ship, fuel, self._options)[0] if stage.at_port else 0
                fuel = FULL_TANK_DAYS
        return Estimate(hours, fuel if self.burns_fuel else self.ship.fuel_days, cost)
