from math import ceil

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted, listing
from starkeeper.engine.ids import by_path, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.catalog_pb import Role
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.gen.empires.v1.ship_service_pb import (
    BuildShipRequest,
    BuildShipResponse,
    ListDesignChoicesRequest,
    ListDesignChoicesResponse,
    PlanJourneyRequest,
    PlanJourneyResponse,
    RepairFleetRequest,
    RepairFleetResponse,
)
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.choices import design_choices
from starkeeper.systems.empires.rules.journeys import fleet_drive
from starkeeper.systems.empires.rules.ships import vessels
from starkeeper.systems.empires.rules.shipyard import build


def build_ship(request: BuildShipRequest, roll: Narrator) -> BuildShipResponse:
    ship = build(request, Chart(request.options), roll)
    spare = ship.figures.slots - ship.figures.slots_used if ship.figures else 0
    warnings = [f"{ship.name} leaves {counted(spare, 'slot')} empty."] if spare else []
    return BuildShipResponse(ship=ship, warnings=warnings)


def list_design_choices(request: ListDesignChoicesRequest) -> ListDesignChoicesResponse:
    assert request.ship is not None
    return design_choices(request.ship, request.technology, Chart(request.options))


def repair_fleet(request: RepairFleetRequest, roll: Narrator) -> RepairFleetResponse:
    require_distinct(by_path("ships", request.ships))
    fleet = vessels(request.ships, Chart(request.options))
    if not request.at_port and not any(vessel.has_working(Role.REPAIR) for vessel in fleet):
        message = "No crewed ship here has a working Repair Module. Add one that has, or repair them in port."
        raise not_allowed("NOT_FITTED", message, "ships")
    roll.cite("repair")
    for vessel in fleet:
        if vessel.damage.destroyed:
            outcome = "is destroyed, and past repair"
        elif request.at_port:
            vessel.repair_at_base()
            outcome = "leaves the base whole"
        elif mended := vessel.repair_in_the_field():
            outcome = f"has its {listing(mended)} repaired"
        else:
            outcome = "has nothing that a Repair Module can mend"
        _tell_repair(vessel.ship, outcome, roll)
    return RepairFleetResponse(ships=request.ships)


def _tell_repair(ship: Ship, outcome: str, roll: Narrator) -> None:
    roll.say(f"{ship.name} {outcome}.", about=[ship], plain=lambda reader: f"Crews work on {reader.name(ship)}.")


def plan_journey(request: PlanJourneyRequest, roll: Narrator) -> PlanJourneyResponse:
    chart = Chart(request.options)
    if request.ships:
        drive, towed = fleet_drive(vessels(request.ships, chart, needed=("hull", "drive")))
    else:
        drive = chart.drives.find(request.drive, "drive")
        towed = 0
    jumps = ceil(request.distance / drive.jump_range)
    days = jumps * drive.days_per_jump
    years = ceil(jumps / drive.jumps_per_year)
    roll.cite("journeys")
    roll.say(
        f"{drive.name} jumps {drive.jump_range} at a time, so {request.distance} takes {counted(jumps, 'jump')}: "
        f"{counted(days, 'day')} at {drive.days_per_jump} each, within {counted(years, 'year')} "
        f"at {drive.jumps_per_year} a year.",
        about=request.ships,
    )
    if towed:
        roll.cite("towing")
        roll.say(f"It has {counted(towed, 'ship')} in tow.", about=request.ships)
    return PlanJourneyResponse(
        jumps=jumps,
        days=days,
        years=years,
        jumps_per_year=drive.jumps_per_year,
        jump_range=drive.jump_range,
        towed=towed,
    )
