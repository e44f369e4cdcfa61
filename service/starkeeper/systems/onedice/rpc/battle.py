from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import advance, start
from starkeeper.gen.onedice.v1.battle_service_pb import AdvanceBattleRequest, BattleResponse, StartBattleRequest
from starkeeper.systems.onedice.battle.setup import BATTLES


def start_battle(request: StartBattleRequest, roll: Narrator) -> BattleResponse:
    return start(BATTLES, request, roll).reply(BattleResponse)


def advance_battle(request: AdvanceBattleRequest, roll: Narrator) -> BattleResponse:
    return advance(BATTLES, request, roll).reply(BattleResponse)
