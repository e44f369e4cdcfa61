"""A ship's sheet, and a battle's board and commands."""

from typing import Any

from starkeeper.engine.views.scenes import SceneView
from starkeeper.engine.views.sheets import SheetView
from starkeeper.gen.onedice.v1.battle_pb import Battle
from starkeeper.gen.onedice.v1.battle_service_pb import AdvanceBattleRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.battle.setup import BATTLES
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.views.ships import (
    battle_board,
    battle_commands,
    gamekeeper_commands,
    ship_commands,
    ship_facts,
    ship_piece,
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
        cast=gamekeeper_commands.revealable,
        to_find=gamekeeper_commands.to_find,
    ),
    Ship: SheetView(ready_ship, ship_piece.on_its_sheet, ship_facts.facts, ship_commands.offers),
}
