"""Empires' board, sheet and commands."""

from typing import Any

from starkeeper.engine.views.scenes import SceneView
from starkeeper.engine.views.sheets import SheetView
from starkeeper.gen.empires.v1.battle_pb import Battle
from starkeeper.gen.empires.v1.battle_service_pb import AdvanceBattleRequest
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.battle.setup import BATTLES
from starkeeper.systems.empires.views import (
    battle_board,
    battle_commands,
    empire_sheet,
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
        orders=battle_commands.orders_given,
    ),
    Empire: SheetView(empire_sheet.complete, empire_sheet.piece, empire_sheet.facts, lambda *_: ()),
    Ship: SheetView(ship_sheet.complete, ship_sheet.piece, ship_sheet.facts, ship_commands.offers),
}
