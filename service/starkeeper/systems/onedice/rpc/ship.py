from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.ship_service_pb import (
    BuildShipRequest,
    BuildShipResponse,
    ListShipImprovementsRequest,
    ListShipImprovementsResponse,
    ListShipsRequest,
    ListShipsResponse,
    RefitShipRequest,
    RefitShipResponse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice.rules.ships.building import build
from starkeeper.systems.onedice.rules.ships.catalog import IMPROVEMENTS, MODELS
from starkeeper.systems.onedice.rules.ships.refits import refit


def list_ships(request: ListShipsRequest) -> ListShipsResponse:
    return ListShipsResponse(ships=MODELS.search(request.query))


def list_ship_improvements(request: ListShipImprovementsRequest) -> ListShipImprovementsResponse:
    return ListShipImprovementsResponse(ship_improvements=IMPROVEMENTS.search(request.query))


def build_ship(request: BuildShipRequest, roll: Narrator) -> BuildShipResponse:
    ship, warnings = build(request, roll)
    return BuildShipResponse(ship=ship, warnings=warnings)


def refit_ship(request: RefitShipRequest, roll: Narrator) -> RefitShipResponse:
    with refusals_about(request.ship):
        ship, warnings = refit(request, roll)
    return RefitShipResponse(ship=ship, warnings=warnings)
