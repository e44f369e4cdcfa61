from starkeeper.core.errors import invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.save_service_pb import ResolveSaveRequest, ResolveSaveResponse
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.saves import passes, save_chance, verdict
from starkeeper.systems.spacerock.rules.scene import Warship
from starkeeper.systems.spacerock.rules.ships import ABILITY_NAMES, SCORE_NAMES, ability_of, score_of


def _what_saves(request: ResolveSaveRequest) -> tuple[int, str, CrewMember | None]:
    """Return the score to roll against, its name, and which of the crew has it."""
    given = {field.name for field in request} & {"score", "ship", "ship_score", "crew", "ability"}
    if given == {"score"}:
        return request.score, "", None
    if request.ship is None or given not in ({"ship", "ship_score"}, {"ship", "crew", "ability"}):
        raise invalid("INVALID_FIELD", "Give either score, or ship and shipScore, or ship, crew and ability.", "score")
    ship = ready(request.ship, request.options, "ship")
    if request.ship_score:
        return score_of(ship, request.ship_score), SCORE_NAMES[request.ship_score], None
    member = find_parts(ship.crew, request.crew, "crew member", "crew")[0]
    return ability_of(member, request.ability), ABILITY_NAMES[request.ability], member


def resolve_save(request: ResolveSaveRequest, roll: Narrator) -> ResolveSaveResponse:
    ship = request.ship
    warship = Warship.alone(ship, "") if ship else None
    score, name, member = _what_saves(request)
    purpose = f"{warship.who(member) if member else warship.name}'s {name} save" if warship else "the save"
    face = roll.die(20, purpose, by=warship, about=[warship])
    line = f"The d20 for {purpose}: {verdict(face, score)}."
    if request.encouraged and not passes(face, score):
        roll.say(line, about=[warship])
        again = roll.die(20, f"{purpose}, again", by=warship, about=[warship])
        line = f"Encouraged, it is rolled again: {verdict(again, score)}."
        roll.cite("encourage")
        face = min(face, again)

    def plain(reader: Reader) -> str:
        if warship is None:
            save = "The save"
        elif member and reader.knows(warship):
            save = purpose
        else:
            save = f"A {name} save aboard {reader.name(warship)}" if member else f"{reader.whose(warship)} {name} save"
        figures = f": {face} against {score}" if warship is None or reader.knows(warship) else ""
        return f"{save} {'passes' if passes(face, score) else 'fails'}{figures}."

    roll.say(line, about=[warship], plain=plain)
    chance = save_chance(score, encouraged=request.encouraged)
    return ResolveSaveResponse(success=passes(face, score), total=face, chance=chance)
