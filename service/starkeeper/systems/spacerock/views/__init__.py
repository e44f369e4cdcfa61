"""Space Rock's board, sheet and commands."""

from typing import Any

from starkeeper.engine.views.scenes import SceneView
from starkeeper.engine.views.sheets import SheetView
from starkeeper.gen.spacerock.v1.battle_pb import Battle
from starkeeper.gen.spacerock.v1.battle_service_pb import AdvanceBattleRequest
from starkeeper.gen.spacerock.v1.ship_pb import Ship
from starkeeper.systems.spacerock.battle.setup import BATTLES
from starkeeper.systems.spacerock.views import (
    battle_board,
    battle_commands,
    gamekeeper_commands,
    ship_commands,
    ship_sheet,
)

VIEWS: dict[type, Any] = {
    Battle: SceneView(
        BATTLES,
        AdvanceBattleRequest,
        picture=battle_board.picture,
        facts=battle_board.facts,
        moment=battle_board.moment,
        offers=battle_commands.offers,
        gamekeepers_offers=gamekeeper_commands.offers,
        offers_out_of_turn=battle_commands.offers_out_of_turn,
        orders=battle_commands.orders_given,
    ),
    Ship: SheetView(ship_sheet.complete, ship_sheet.piece, ship_sheet.facts, ship_commands.offers),
}
