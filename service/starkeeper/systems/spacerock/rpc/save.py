from starkeeper.core.errors import invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.save_service_pb import ResolveSaveRequest, ResolveSaveResponse
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.spacerock.rules.scene import passes, save_chance, verdict
from starkeeper.systems.spacerock.rules.ships import SCORE_NAMES, called, ready, score_of


def resolve_save(request: ResolveSaveRequest, roll: Narrator) -> ResolveSaveResponse:
    ship = request.ship
    if ship and request.ship_score and not request.has_field("score"):
        score = score_of(ready(ship, request.options, "ship"), request.ship_score)
        purpose = f"{called(ship)}'s {SCORE_NAMES[request.ship_score]} save"
    elif request.has_field("score") and not ship and not request.ship_score:
        score, purpose = request.score, "the save"
    else:
        raise invalid("INVALID_FIELD", "Give either score, or ship and shipScore.", "score")
    with roll.secretly(concealed(ship)):
        face = roll.die(20, purpose)
        roll.say(f"The d20 for {purpose}: {verdict(face, score)}.")
        if request.encouraged and not passes(face, score):
            again = roll.die(20, f"{purpose}, again")
            roll.say(f"Encouraged, it is rolled again: {verdict(again, score)}.")
            roll.cite("encourage")
            face = min(face, again)
    chance = save_chance(score, encouraged=request.encouraged)
    return ResolveSaveResponse(success=passes(face, score), total=face, chance=chance)
