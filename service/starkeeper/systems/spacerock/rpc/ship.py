from starkeeper.core.ids import by_path, require_distinct
from starkeeper.core.roller import Roller
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_service_pb import (
    BuildShipRequest,
    BuildShipResponse,
    RepairShipRequest,
    RepairShipResponse,
    RestShipsRequest,
    RestShipsResponse,
)
from starkeeper.systems.spacerock import building, upkeep
from starkeeper.systems.spacerock.scene import Craft, Scene
from starkeeper.systems.spacerock.ships import ready


def build_ship(request: BuildShipRequest, roll: Roller) -> BuildShipResponse:
    ship = building.build(request, Scene(roll, request.options or Options()))
    return BuildShipResponse(ship=ship, warnings=building.warnings(ship))


def repair_ship(request: RepairShipRequest, roll: Roller) -> RepairShipResponse:
    assert request.ship is not None
    scene = Scene(roll, request.options or Options())
    craft = Craft.alone(ready(request.ship, request.options, "ship"), "ship")
    hours, cost = upkeep.repair(scene, craft, request.scores, request.modules, request.replace)
    return RepairShipResponse(ship=craft.ship, hours=hours, cost=cost, events=scene.events)


def rest_ships(request: RestShipsRequest, roll: Roller) -> RestShipsResponse:
    require_distinct(by_path("ships", request.ships))
    scene = Scene(roll, request.options or Options())
    for place, ship in enumerate(request.ships):
        field = f"ships[{place}]"
        upkeep.pass_days(scene, Craft.alone(ready(ship, request.options, field), field), request.days or 1)
    return RestShipsResponse(ships=request.ships, events=scene.events)
