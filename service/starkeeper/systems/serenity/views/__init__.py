"""Serenity's board, sheets and commands."""

from typing import Any

from starkeeper.engine.views.scenes import SceneView
from starkeeper.engine.views.sheets import SheetView
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.fight_pb import Fight
from starkeeper.gen.serenity.v1.fight_service_pb import AdvanceFightRequest
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.systems.serenity.fight.setup import FIGHTS
from starkeeper.systems.serenity.rules.creation import breaches
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.views import (
    character_commands,
    character_sheet,
    fight_board,
    fight_commands,
    gamekeeper_commands,
    ship_commands,
    ship_sheet,
)

VIEWS: dict[type, Any] = {
    Fight: SceneView(
        FIGHTS,
        AdvanceFightRequest,
        picture=fight_board.picture,
        facts=fight_board.facts,
        moment=fight_board.moment,
        offers=fight_commands.offers,
        gamekeepers_offers=gamekeeper_commands.offers,
        offers_out_of_turn=fight_commands.offers_out_of_turn,
        orders=fight_commands.orders_given,
    ),
    Character: SheetView(
        character_sheet.complete,
        character_sheet.piece,
        character_sheet.facts,
        character_commands.offers,
        breaches=lambda character, options: breaches(character, House(options)),
    ),
    Ship: SheetView(ship_sheet.complete, ship_sheet.piece, ship_sheet.facts, ship_commands.offers),
}
