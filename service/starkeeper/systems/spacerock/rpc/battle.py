from typing import Any

from starkeeper.core.errors import invalid, within
from starkeeper.core.play import advance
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

_LAST_STEP = 2_000_000_000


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
    if state.step == _LAST_STEP:
        raise invalid("INVALID_STATE", "This battle has had every step that it can. Start a new one.", "battle.step")
    state.options = request.options or state.options
    with within("battle"):
        play = Engagement(check_state(state))
    if not play.over:
        # A stored ship may have been destroyed or mended since the last call.
        with roll.part(f"{state.step}/resume"):
            play.move_on(roll)
        if play.over:
            state.step += 1
            return AdvanceBattleResponse(**_reply(play))
    advance(play, request.actions, request.auto_play, roll)
    return AdvanceBattleResponse(**_reply(play))
