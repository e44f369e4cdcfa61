from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_service_pb import (
    AssignCrewRequest,
    AssignCrewResponse,
    BuildShipRequest,
    BuildShipResponse,
    GenerateShipRequest,
    GenerateShipResponse,
    ListShipChoicesRequest,
    ListShipChoicesResponse,
    RepairShipRequest,
    RepairShipResponse,
    RestShipRequest,
    RestShipResponse,
)
from starkeeper.systems.spacerock.rules import building, choices, crew, generating, upkeep
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper.systems.spacerock.rules.scene import Scene, Warship


def build_ship(request: BuildShipRequest, roll: Narrator) -> BuildShipResponse:
    ship = building.build(request, Scene(roll, request.options or Options()))
    return BuildShipResponse(ship=ship, warnings=building.warnings(ship))


def generate_ship(request: GenerateShipRequest, roll: Narrator) -> GenerateShipResponse:
    plan = generating.roll_plan(request, roll)
    return GenerateShipResponse(ship=building.build(plan, Scene(roll, request.options or Options())))


def list_ship_choices(request: ListShipChoicesRequest) -> ListShipChoicesResponse:
    assert request.ship is not None
    return choices.survey(request.ship, request.options)


def repair_ship(request: RepairShipRequest, roll: Narrator) -> RepairShipResponse:
    assert request.ship is not None
    scene = Scene(roll, request.options or Options())
    warship = Warship.alone(ready(request.ship, request.options, "ship"), "ship")
    hours, cost = upkeep.repair(scene, warship, request.scores, request.modules, request.replace)
    return RepairShipResponse(ship=warship.ship, hours=hours, cost=cost, events=roll.events)


def rest_ship(request: RestShipRequest, roll: Narrator) -> RestShipResponse:
    assert request.ship is not None
    scene = Scene(roll, request.options or Options())
    warship = Warship.alone(ready(request.ship, request.options, "ship"), "ship")
    upkeep.pass_days(scene, warship, request.days or 1)
    return RestShipResponse(ship=warship.ship, events=roll.events)


def assign_crew(request: AssignCrewRequest, roll: Narrator) -> AssignCrewResponse:
    assert request.ship is not None
    scene = Scene(roll, request.options or Options())
    warship = Warship.alone(ready(request.ship, request.options, "ship"), "ship")
    crew.assign(scene, warship, request.department, request.crew, request.controllers)
    return AssignCrewResponse(ship=warship.ship)
