from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import advance, start
from starkeeper.gen.spacerock.v1.battle_service_pb import (
    AdvanceBattleRequest,
    AdvanceBattleResponse,
    StartBattleRequest,
    StartBattleResponse,
)
from starkeeper.systems.spacerock.battle.setup import BATTLES


def start_battle(request: StartBattleRequest, roll: Narrator) -> StartBattleResponse:
    return start(BATTLES, request, roll).reply(StartBattleResponse)


def advance_battle(request: AdvanceBattleRequest, roll: Narrator) -> AdvanceBattleResponse:
    return advance(BATTLES, request, roll).reply(AdvanceBattleResponse)
