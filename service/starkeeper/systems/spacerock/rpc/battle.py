from typing import Any

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_play import play_on, take_up
from starkeeper.gen.spacerock.v1.battle_service_pb import (
    AdvanceBattleRequest,
    AdvanceBattleResponse,
    StartBattleRequest,
    StartBattleResponse,
)
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.spacerock.battle.offers import legal_actions
from starkeeper.systems.spacerock.battle.state import check_state, new_battle
from starkeeper.systems.spacerock.battle.turns import Engagement


def _reply(play: Engagement) -> dict[str, Any]:
    legal = [action for craft in play.waiting() for action in legal_actions(play.plan(craft))]
    return {"battle": play.state, "turn": play.turn(), "legal_actions": legal, "events": play.events}


def start_battle(request: StartBattleRequest, roll: Narrator) -> StartBattleResponse:
    play = Engagement(new_battle(request))
    with roll.secretly(concealed(request)):
        play.begin(roll)
    return StartBattleResponse(**_reply(play))


def advance_battle(request: AdvanceBattleRequest, roll: Narrator) -> AdvanceBattleResponse:
    play = take_up(request, "battle", lambda battle: Engagement(check_state(battle)))
    play_on(play, play.move_on, request, roll)
    return AdvanceBattleResponse(**_reply(play))
