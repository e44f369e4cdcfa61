from typing import Any

from starkeeper.core.errors import within
from starkeeper.core.play import advance
from starkeeper.core.roller import Roller
from starkeeper.gen.adventure.v1.challenge_service_pb import (
    AdvanceChallengeRequest,
    AdvanceChallengeResponse,
    StartChallengeRequest,
    StartChallengeResponse,
)
from starkeeper.systems.adventure.figures import cap_counters
from starkeeper.systems.adventure.play import Play, resume, start


def _reply(play: Play) -> dict[str, Any]:
    cap_counters(play.state)
    legal = play.legal_actions()
    told = {"events": play.game.events, "sparks": play.game.sparks}
    return {"challenge": play.state, "turn": play.turn(legal), "legal_actions": legal, **told}


def start_challenge(request: StartChallengeRequest, roll: Roller) -> StartChallengeResponse:
    return StartChallengeResponse(**_reply(start(request, roll)))


def advance_challenge(request: AdvanceChallengeRequest, roll: Roller) -> AdvanceChallengeResponse:
    assert request.challenge is not None
    if request.options is not None:
        request.challenge.options = request.options
    with within("challenge"):
        play = resume(request.challenge)
    advance(play, request.actions, request.auto_play, roll)
    return AdvanceChallengeResponse(**_reply(play))
