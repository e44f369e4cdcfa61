from starkeeper.core.roller import Roller
from starkeeper.gen.onedice.v1.ship_service_pb import (
    BuildShipRequest,
    BuildShipResponse,
    ListShipImprovementsRequest,
    ListShipImprovementsResponse,
    ListShipsRequest,
    ListShipsResponse,
)
from starkeeper.systems.onedice.ships.building import build
from starkeeper.systems.onedice.ships.catalog import IMPROVEMENTS, MODELS


def list_ships(request: ListShipsRequest) -> ListShipsResponse:
    return ListShipsResponse(ships=MODELS.search(request.query))


def list_ship_improvements(request: ListShipImprovementsRequest) -> ListShipImprovementsResponse:
    return ListShipImprovementsResponse(ship_improvements=IMPROVEMENTS.search(request.query))


def build_ship(request: BuildShipRequest, roll: Roller) -> BuildShipResponse:
    ship, warnings = build(request, roll)
    return BuildShipResponse(ship=ship, warnings=warnings)
