from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_play import play_on, take_up
from starkeeper.gen.onedice.v1.battle_pb import Battle
from starkeeper.gen.onedice.v1.battle_service_pb import AdvanceBattleRequest, BattleResponse, StartBattleRequest
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.battle.actions import legal_actions
from starkeeper.systems.onedice.battle.arrivals import muster, stated_detections
from starkeeper.systems.onedice.battle.consistency import ready_battle, require_turn_left
from starkeeper.systems.onedice.battle.turns import BattlePlay


def _reply(play: BattlePlay) -> BattleResponse:
    play.scene.write_contacts()
    legal = legal_actions(play.scene, who) if (who := play.current) else []
    return BattleResponse(battle=play.state, turn=play.turn(), legal_actions=legal, events=play.scene.events)


def start_battle(request: StartBattleRequest, roll: Narrator) -> BattleResponse:
    play = BattlePlay(muster(request))
    with roll.secretly(concealed(request)):
        play.begin(stated_detections(play.state), roll)
    return _reply(play)


def _check(battle: Battle) -> BattlePlay:
    play = BattlePlay(ready_battle(battle))
    require_turn_left(battle)
    return play


def advance_battle(request: AdvanceBattleRequest, roll: Narrator) -> BattleResponse:
    play = take_up(request, "battle", _check)
    play_on(play, play.resume, request, roll)
    return _reply(play)
