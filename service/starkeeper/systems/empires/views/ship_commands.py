"""What a ship can do between battles."""

from collections.abc import Iterator

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import listing
from starkeeper.engine.views.offers import Answers, Offer, Option, number
from starkeeper.engine.views.pieces import own_id
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.empires.v1.catalog_pb import Role
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.gen.empires.v1.ship_pb import Damage, Ship
from starkeeper.gen.empires.v1.ship_service_pb import PlanJourneyRequest, RepairFleetRequest
from starkeeper.systems.empires.catalog import Chart, shared_chart
from starkeeper.systems.empires.rules.ships import FIELD_REPAIRS, Vessel, boxes_lost
from starkeeper.systems.empires.views import ground_commands

_Neighbour = tuple[Option, Vessel]
"""Another ship as an option, and with its figures worked out."""


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    chart = shared_chart(options)
    vessel = Vessel(ship, chart)
    if vessel.damage.destroyed:
        return
    others = list(_neighbours(at, chart))
    if not ship.orbital_base:
        yield _journey(vessel, others)
    yield from _repairs(vessel, others)
    if vessel.has_working(Role.BATTERY):
        yield from ground_commands.offers(ship, chart)


def _neighbours(at: Viewpoint, chart: Chart) -> Iterator[_Neighbour]:
    for other in at.others(Ship):
        try:
            yield other, Vessel(copy_of(other.means), chart)
        except CallError:
            continue


def _journey(vessel: Vessel, others: list[_Neighbour]) -> Offer:
    tugs = [one for one, other in others if other.figures.can_jump and other.has_working(Role.TRACTOR)]
    can_jump = vessel.figures.can_jump
    return Offer(
        "journey",
        "Plan a journey" if can_jump else "Plan a journey in tow",
        lambda answers: PlanJourneyRequest(ships=[vessel.ship, *answers.targets], distance=answers["distance"]),
        help="How many jumps, days and years it would take. Nothing changes.",
        group="Travel",
        targets=None if can_jump else tugs,
        questions=[number("distance", "How far", 1, 1000, 10)],
    )


def _field_repairs(vessel: Vessel) -> str:
    """Return the names of the damaged systems that a Repair Module would mend."""
    faults = (words for flag, words in FIELD_REPAIRS.items() if getattr(vessel.damage, flag))
    return "" if vessel.damage.destroyed else listing(faults)


def _repairs(vessel: Vessel, others: list[_Neighbour]) -> Iterator[Offer]:
    ship = vessel.ship

    def together(answers: Answers) -> RepairFleetRequest:
        return RepairFleetRequest(ships=[ship, *(other for other in answers.targets if other is not ship)])

    has_module = vessel.has_working(Role.REPAIR)
    if faults := _field_repairs(vessel):
        itself = [Option(own_id(ship), "Its own Repair Module", ship)] if has_module else []
        yield Offer(
            "field-repair",
            "Repair in the field",
            together,
            help=f"A Repair Module mends its {faults}, but no lost boxes. Choose whose.",
            group="Repairs",
            targets=[*itself, *(one for one, other in others if other.has_working(Role.REPAIR))],
            gamekeeper_only=True,
        )
    if has_module:
        yield Offer(
            "repair-another",
            "Repair another ship",
            together,
            help="Its Repair Module mends most critical hits, its own among them, but no lost boxes.",
            group="Repairs",
            targets=[
                one._replace(help=f"Mends its {faults}") for one, other in others if (faults := _field_repairs(other))
            ],
            most_targets=100,
            gamekeeper_only=True,
        )
    if boxes_lost(ship) or vessel.damage != Damage():
        yield Offer(
            "repair-at-base",
            "Repair at a base",
            lambda _: RepairFleetRequest(ships=[ship], at_port=True),
            help="A base mends everything, and finds a new crew.",
            group="Repairs",
            gamekeeper_only=True,
        )
