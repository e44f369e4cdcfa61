from typing import Any

from starkeeper.core.errors import within
from starkeeper.core.play import advance, ended_between_calls, require_step_left
from starkeeper.core.roller import Roller
from starkeeper.gen.spacerock.v1.battle_service_pb import (
    AdvanceBattleRequest,
    AdvanceBattleResponse,
    StartBattleRequest,
    StartBattleResponse,
)
from starkeeper.systems.spacerock.battles import Engagement
from starkeeper.systems.spacerock.choices import legal_actions
from starkeeper.systems.spacerock.setup import check_state, new_battle


def _reply(play: Engagement) -> dict[str, Any]:
    legal = [action for craft in play.waiting() for action in legal_actions(play.plan(craft))]
    return {"battle": play.state, "turn": play.turn(), "legal_actions": legal, "events": play.events}


def start_battle(request: StartBattleRequest, roll: Roller) -> StartBattleResponse:
    play = Engagement(new_battle(request))
    play.begin(roll)
    return StartBattleResponse(**_reply(play))


def advance_battle(request: AdvanceBattleRequest, roll: Roller) -> AdvanceBattleResponse:
    state = request.battle
    assert state is not None
    state.options = request.options or state.options
    with within("battle"):
        require_step_left(state)
        play = Engagement(check_state(state))
    if not ended_between_calls(play, play.move_on, roll):
        advance(play, request.actions, request.auto_play, roll)
    return AdvanceBattleResponse(**_reply(play))
