from starkeeper.core.errors import invalid
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import advance, start
from starkeeper.gen.adventure.v1.challenge_service_pb import (
    AdvanceChallengeRequest,
    AdvanceChallengeResponse,
    StartChallengeRequest,
    StartChallengeResponse,
)
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import NOBODY, subject_of
from starkeeper.systems.adventure.challenge.members import piece_name
from starkeeper.systems.adventure.challenge.setup import CHALLENGES


def start_challenge(request: StartChallengeRequest, roll: Narrator) -> StartChallengeResponse:
    played = start(CHALLENGES, request, roll)
    return played.reply(StartChallengeResponse, sparks=played.rules.game.sparks)


def _refuse_probing(request: AdvanceChallengeRequest) -> None:
    """Refuse several actions on a stored challenge.

    A refused call changes nothing, so a player could learn the first action's result from whether the second is
    refused.
    """
    if record_id(request.challenge) and len(request.actions) > 1 and not request.auto_play:
        error = invalid("INVALID_FIELD", "A stored challenge takes one action a call. Send them in turn.", "actions")
        raise addressed(error, about=())


def advance_challenge(request: AdvanceChallengeRequest, roll: Narrator) -> AdvanceChallengeResponse:
    _refuse_probing(request)
    played = advance(CHALLENGES, request, roll)
    game = played.rules.game
    reply = played.reply(AdvanceChallengeResponse, sparks=game.sparks)
    is_logged = request.options is not None and request.table is not None
    only_looks = not (request.actions or request.auto_play or game.over or is_logged)
    if only_looks and (tokens := game.glimpse()):
        faces = ", ".join(f"{piece_name(one.id)} is {one.shown}" for one in tokens)
        roll.say(f"Memorise these. {faces}.", about=[game.challenge])
        if NOBODY.knows(subject_of(game.challenge)):
            assert reply.turn is not None
            reply.glimpse = tokens
            reply.turn.summary = f"Memorise the tokens: {', '.join(f'{one.id} is {one.shown}' for one in tokens)}."
    return reply
