"""The Adventure System's boards, sheets and commands."""

from typing import Any

from starkeeper.engine.views.scenes import SceneView
from starkeeper.engine.views.sheets import SheetView
from starkeeper.gen.adventure.v1.challenge_pb import Challenge
from starkeeper.gen.adventure.v1.challenge_service_pb import AdvanceChallengeRequest
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.systems.adventure.challenge.setup import CHALLENGES
from starkeeper.systems.adventure.views import (
    boards,
    challenge_board,
    challenge_commands,
    character_sheet,
    gamekeeper_commands,
    sheet_commands,
    vehicle_sheet,
)
from starkeeper.systems.adventure.views.challenges import scanner

VIEWS: dict[type, Any] = {
    Challenge: SceneView(
        CHALLENGES,
        AdvanceChallengeRequest,
        picture=challenge_board.picture,
        facts=challenge_board.facts,
        moment=challenge_board.moment,
        offers=challenge_commands.offers,
        gamekeepers_offers=gamekeeper_commands.offers,
        add_glimpse=scanner.turn_up,
        awaits_gamekeeper=lambda rules: rules.awaits_gamekeeper(),
        cast=challenge_board.cast,
        is_played=lambda piece: piece.side == boards.PLAYERS,
    ),
    Character: SheetView(
        character_sheet.complete, character_sheet.piece, character_sheet.facts, sheet_commands.character_offers
    ),
    Vehicle: SheetView(vehicle_sheet.complete, vehicle_sheet.piece, vehicle_sheet.facts, sheet_commands.vehicle_offers),
}
