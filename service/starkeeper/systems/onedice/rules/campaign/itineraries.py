"""Builds the `Itinerary` of a reply, for a voyage that was flown or for a quote."""

from collections.abc import Iterator, Sequence

from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.voyage_service_pb import Itinerary, VoyageCell, VoyageJump, VoyageRange
from starkeeper.systems.onedice.rules.campaign.flight_plans import (
    Estimate,
    Jump,
    Legs,
    Navigator,
    Refuelling,
    Stage,
    name_of,
    span_words,
)
from starkeeper.systems.onedice.rules.campaign.purses import Purse
from starkeeper.systems.onedice.rules.campaign.whereabouts import OPEN_SPACE
from starkeeper.systems.onedice.rules.sectors.grid import Spot
from starkeeper.systems.onedice.rules.sectors.sir import kind_words
from starkeeper.systems.onedice.rules.sectors.travel import Space
from starkeeper.systems.onedice.rules.ships.vessels import Vessel


def itinerary_of(stages: Sequence[Stage], space: Space, best: Estimate, worst: Estimate) -> Itinerary:
    itinerary = Itinerary(
        days=_range(best.hours / 24, worst.hours / 24),
        fuel_left=_range(worst.fuel_left, best.fuel_left),
        cost=_range(best.cost, worst.cost),
    )
    for stage in stages:
        if isinstance(stage, Jump):
            path = [_cell(spot, space) for spot in stage.path]
            itinerary.jumps.append(VoyageJump(path=path, name=name_of(stage.path[-1], space)))
        elif isinstance(stage, Refuelling) and itinerary.jumps:
            itinerary.jumps[-1].refuels = True
        elif isinstance(stage, Refuelling):
            itinerary.refuels_first = True
    return itinerary


def _range(least: float, most: float) -> VoyageRange:
    return VoyageRange(least=round(float(least), 4), most=round(float(most), 4))


def _cell(spot: Spot, space: Space) -> VoyageCell:
    cluster, cell = space.cells[spot]
    hazards = [hazard.kind for hazard in space.hazards.get(spot, ())]
    return VoyageCell(cluster=cluster, cell=cell, label=space.positions[spot], hazards=hazards)


def hazards_on(path: Sequence[Spot], space: Space) -> list[str]:
    return [
        f"{kind_words(hazard) if hazard.kind else 'something unsurveyed'} ({space.positions[spot]})"
        for spot in path
        for hazard in space.hazards.get(spot, ())
    ]


def _between(least: float, most: float) -> str:
    first, last = (f"{amount:,.1f}".removesuffix(".0") for amount in (least, most))
    return last if first == last else f"{first} to {last}"


def quote(
    vessel: Vessel, stages: Sequence[Stage], navigator: Navigator, purse: Purse | None, roll: Narrator
) -> Itinerary:
    best = navigator.estimate(stages, 1)
    worst = navigator.estimate(stages, 6)
    if purse is None:
        best = best._replace(cost=0)
        worst = worst._replace(cost=0)
    itinerary = itinerary_of(stages, navigator.space, best, worst)
    summary = f"The voyage would take {vessel.name} {span_words(best.hours, worst.hours)}"
    if navigator.burns_fuel:
        summary += f", and leave it {_between(worst.fuel_left, best.fuel_left)} days of fuel"
    summary += f". Fuel would cost {_between(best.cost, worst.cost)} credits." if worst.cost else "."
    end = next((stage.path[-1] for stage in reversed(stages) if isinstance(stage, Jump)), navigator.origin)
    if navigator.burns_fuel and itinerary.jumps and navigator.fuel_source(end, OPEN_SPACE) is None:
        place = name_of(end, navigator.space)
        itinerary.warnings.append(f"No fuel is known at {place}, so the ship may be stranded there.")
    elif navigator.may_run_dry(stages):
        itinerary.warnings.append("The ship may arrive with an empty tank where there is no fuel, and be stranded.")
    if purse is not None and worst.cost > purse.credits:
        itinerary.warnings.append(f"{purse.name} has {purse.credits:,} credits, and needs {worst.cost:,} to set out.")
    for line in (summary, *_stage_lines(stages, navigator), *itinerary.warnings):
        roll.say(line, about=[vessel, purse])
    roll.word(itinerary, "summary", lambda _: summary, about=[vessel, purse])
    return itinerary


def _stage_lines(stages: Sequence[Stage], navigator: Navigator) -> Iterator[str]:
    here = navigator.origin
    for stage in stages:
        if isinstance(stage, Jump):
            here = stage.path[-1]
            hazards = hazards_on(stage.path, navigator.space)
            danger = f", through {listing(hazards)}" if hazards else ""
            yield f"Jump {counted(len(stage.path), 'cell')} to {name_of(here, navigator.space)}{danger}."
        elif isinstance(stage, Refuelling):
            yield f"{'Buy' if stage.at_port else 'Gather'} fuel at {name_of(here, navigator.space)}."
    if legs := sum(stage.legs for stage in stages if isinstance(stage, Legs)):
        yield f"The dice set the length of {counted(legs, 'leg')} within star systems."
