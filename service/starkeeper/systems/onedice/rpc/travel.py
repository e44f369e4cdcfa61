from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import travel_service_pb as pb
from starkeeper.gen.onedice.v1.sector_pb import StarSystem
from starkeeper.systems.onedice.rules.sectors.chart import Finder
from starkeeper.systems.onedice.rules.sectors.editions import chart_of, withholds
from starkeeper.systems.onedice.rules.sectors.grid import Grid
from starkeeper.systems.onedice.rules.sectors.systems import house_rules
from starkeeper.systems.onedice.rules.sectors.travel import Space, Voyage


def plan_route(request: pb.PlanRouteRequest, roll: Narrator) -> pb.PlanRouteResponse:
    with _setting_out(request, roll) as (space, finder):
        origin = space.grid.spot(*finder.place(request.origin, "origin"))
        destination = space.grid.spot(*finder.place(request.destination, "destination"))
        if not (stops := space.route(origin, destination, request.jump)):
            reply = pb.PlanRouteResponse()
            if needed := space.rating_needed(origin, destination, request.jump):
                reply.jump_needed = needed
            advice = f"It would take a rating of {needed}." if needed else "No rating would be enough."
            roll.say(f"There is no such route with a jump rating of {request.jump}. {advice}", about=())
            return reply
        for stop in stops[1:]:
            kinds = [enum_words(hazard.kind) if hazard.kind else "something unsurveyed" for hazard in stop.hazards]
            danger = f", through {listing(kinds[:10])}" if kinds else ""
            roll.say(f"Jump {stop.jumps}: {counted(len(stop.path), 'cell')} to {_named(stop)}{danger}.", about=())
        last = stops[-1]
        length = f"{counted(last.jumps, 'jump')} and {counted(last.distance, 'cell')}"
        roll.say(f"From {_named(stops[0])} to {_named(last)} is {length}.", about=())
    return pb.PlanRouteResponse(success=True, stops=stops, jumps=last.jumps, distance=last.distance)


def reach_systems(request: pb.ReachSystemsRequest, roll: Narrator) -> pb.ReachSystemsResponse:
    with _setting_out(request, roll) as (space, finder):
        origin = space.grid.spot(*finder.place(request.origin, "origin"))
        jumps = request.jumps or 1
        systems = [
            space.stop(step)
            for step in space.explore(origin, request.jump, jumps)
            if step.used and any(isinstance(thing, StarSystem) for thing in space.contents.get(step.spot, ()))
        ]
        systems.sort(key=lambda stop: (stop.jumps, stop.distance, stop.position))
        reach = f"{counted(jumps, 'jump')} of {counted(request.jump, 'cell')}"
        roll.say(f"Within {reach} of {space.positions[origin]}: {counted(len(systems), 'system')}.", about=())
    return pb.ReachSystemsResponse(systems=systems)


@contextmanager
def _setting_out(
    request: pb.PlanRouteRequest | pb.ReachSystemsRequest, roll: Narrator
) -> Iterator[tuple[Space, Finder]]:
    """Yield the chart to search. Lines in the `with` block are secret if the chart has anything hidden."""
    sector = chart_of(request)
    grid = Grid(sector.grid, house_rules(request.options).diagonal_jumps)
    voyage = Voyage(request.avoid_hazards, request.needs_fuel, request.fuel_extractor, request.deep_space)
    for ruling in ("jump-distance", "jump-hazards", "jump-fuel"):
        roll.cite(ruling)
    with roll.secretly() if withholds(sector) else nullcontext():
        yield Space(sector, grid, voyage), Finder(sector)


def _named(stop: pb.RouteStop) -> str:
    return f"{stop.name} ({stop.position})" if stop.name else stop.position
