from starkeeper.core.errors import within
from starkeeper.core.play import advance, ended_between_calls
from starkeeper.core.roller import Roller
from starkeeper.gen.onedice.v1.battle_service_pb import AdvanceBattleRequest, BattleResponse, StartBattleRequest
from starkeeper.systems.onedice.ships.battles.arrivals import muster, stated_detections
from starkeeper.systems.onedice.ships.battles.consistency import ready_battle, require_turn_left
from starkeeper.systems.onedice.ships.battles.moves import legal_actions
from starkeeper.systems.onedice.ships.battles.procedure import BattlePlay


def _reply(play: BattlePlay) -> BattleResponse:
    play.scene.write_contacts()
    legal = legal_actions(play.scene, who) if (who := play.current) else []
    return BattleResponse(battle=play.state, turn=play.turn(), legal_actions=legal, events=play.scene.events)


def start_battle(request: StartBattleRequest, roll: Roller) -> BattleResponse:
    play = BattlePlay(muster(request))
    play.begin(stated_detections(play.state), roll)
    return _reply(play)


def advance_battle(request: AdvanceBattleRequest, roll: Roller) -> BattleResponse:
    battle = request.battle
    assert battle is not None
    battle.options = request.options or battle.options
    with within("battle"):
        play = BattlePlay(ready_battle(battle))
        require_turn_left(battle)
    if not ended_between_calls(play, play.resume, roll):
        advance(play, request.actions, request.auto_play, roll)
    return _reply(play)
