from typing import Any

from starkeeper.core.errors import invalid
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_play import advance, take_up
from starkeeper.gen.adventure.v1.challenge_service_pb import (
    AdvanceChallengeRequest,
    AdvanceChallengeResponse,
    StartChallengeRequest,
    StartChallengeResponse,
)
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.adventure.challenge.setup import Play, resume, start
from starkeeper.systems.adventure.rules.figures import cap_counters


def _reply(play: Play) -> dict[str, Any]:
    cap_counters(play.state)
    legal = play.legal_actions()
    told = {"events": play.game.events, "sparks": play.game.sparks}
    return {"challenge": play.state, "turn": play.turn(legal), "legal_actions": legal, **told}


def start_challenge(request: StartChallengeRequest, roll: Narrator) -> StartChallengeResponse:
    return StartChallengeResponse(**_reply(start(request, roll)))


def _refuse_probing(request: AdvanceChallengeRequest) -> None:
    """A refused call costs nothing, so whether a second action is legal would give away the result of the first."""
    if record_id(request.challenge) and len(request.actions) > 1 and not request.auto_play:
        raise invalid("INVALID_FIELD", "A stored challenge takes one action a call. Send them in turn.", "actions")


def advance_challenge(request: AdvanceChallengeRequest, roll: Narrator) -> AdvanceChallengeResponse:
    _refuse_probing(request)
    play = take_up(request, "challenge", resume)
    advance(play, request.actions, request.auto_play, roll)
    reply = AdvanceChallengeResponse(**_reply(play))
    only_looks = not (request.actions or request.auto_play) and request.options is None
    if only_looks and not concealed(play.state) and (tokens := play.game.glimpse()):
        assert reply.turn is not None
        reply.glimpse = tokens
        reply.turn.summary = f"Memorise the tokens: {', '.join(f'{one.id} is {one.shown}' for one in tokens)}."
    return reply
