"""Starts a challenge, and checks the state that a caller sends back."""

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.engine.ids import by_path, participant_id, require_distinct, slug
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.adventure.v1.challenge_pb import Challenge, LegalAction, Participant
from starkeeper.gen.adventure.v1.challenge_service_pb import StartChallengeRequest
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import NOBODY, subject_of
from starkeeper.systems.adventure.catalog import GUIDES, STOCK_RANK, role_for, skills_for
from starkeeper.systems.adventure.challenge.game import AnyGame
from starkeeper.systems.adventure.challenge.games import GAMES
from starkeeper.systems.adventure.challenge.turns import ChallengeRules
from starkeeper.systems.adventure.rules.characters import ready, ready_vehicle, require_conscious


def game_of(holder: Challenge | StartChallengeRequest) -> type[AnyGame]:
    return next(game for game in GAMES if getattr(holder, game.key) is not None)


def begin(request: StartChallengeRequest, roll: Narrator) -> ChallengeRules:
    kind = game_of(request)
    skills = skills_for(request.options)
    guide = GUIDES.find(kind.key)
    setup = getattr(request, kind.key)
    role = role_for(guide)
    specialist = request.character or Character(skills=dict.fromkeys(role.skills, STOCK_RANK))
    lead = ready(specialist, skills, "character")
    require_conscious(lead, "character")
    given = request.allies or kind.stock_allies(setup)
    allies = [ready(ally, skills, f"allies[{place}]") for place, ally in enumerate(given)]
    require_distinct({"character": lead, **by_path("allies", allies)})
    if request.vehicle is not None and kind.key not in ("race", "helm"):
        raise invalid("INVALID_FIELD", "Only the helm and a race use a vehicle. Leave it out.", "vehicle")
    challenge = Challenge(
        name=request.name or guide.title,
        external_id=request.external_id,
        secrecy=request.secrecy,
        options=request.options,
        round=1,
        participants=[Participant(id=slug(role.name), character=lead), *_allies(allies, roll, kind.key)],
        vehicle=request.vehicle and ready_vehicle(request.vehicle, "vehicle"),
    )
    if challenge.vehicle is not None and not challenge.vehicle.hull:
        raise not_allowed("CANNOT_ACT", "A vehicle with no Hull Points cannot move. Repair it first.", "vehicle.hull")
    setattr(challenge, kind.key, kind.state_type(setup=setup))
    game = kind(challenge, roll)
    # The caller cannot know the ids yet, so in a set-up `ally-2` is the second in `allies`.
    ids = {f"ally-{place}": ally.id for place, ally in enumerate(game.allies, 1)}
    for listed in game.ids_in_setup():
        listed[:] = [ids.get(one, one) for one in listed]
    with within(guide.name):
        kind.work_out(setup)
        game.complete_setup()
    for counter, allowance in kind.allowances(setup).items():
        setattr(game.state, counter, allowance)
    game.tell(f"{challenge.name} begins.")
    game.begin()
    return ChallengeRules(game)


def _allies(allies: list[Character], roll: Narrator, key: str) -> list[Participant]:
    """Give the allies their ids.

    Only allies in view are numbered, so that no gap in the numbers gives a hidden one away. A hidden patient does leave
    a gap, because everyone knows that there is a patient.
    """
    participants = []
    taken: set[str] = set()
    has_hidden_patient = key == "stabilization" and not NOBODY.sees(subject_of(allies[0]))
    in_view = 1 if has_hidden_patient else 0
    for ally in allies:
        if NOBODY.sees(subject_of(ally)):
            in_view += 1
            participants.append(Participant(id=f"ally-{in_view}", character=ally))
        else:
            participants.append(Participant(id=participant_id(ally, taken, "ally", roll), character=ally))
    return participants


def resume(challenge: Challenge, roll: Narrator) -> ChallengeRules:
    """Check a state that a caller has sent, and return its rules. Field paths in errors start from the state."""
    kind = game_of(challenge)
    skills = skills_for(challenge.options)
    people = challenge.participants
    characters = [ready(one.character, skills, f"participants[{place}].character") for place, one in enumerate(people)]
    if challenge.vehicle is not None:
        ready_vehicle(challenge.vehicle, "vehicle")
    game = kind(challenge, roll)
    name = GUIDES.find(kind.key).name
    with refusals_about(challenge, challenge.vehicle, *game.party):
        require_distinct(by_path("participants", characters, "character"))
        game.require_unique((one.id for one in people), "participants")
        with within(f"{name}.setup"):
            kind.work_out(game.setup)
            game.complete_setup()
        if not game.over:
            with within(name):
                game.verify()
                game.require(
                    next(game.offers(), None), "", "Nothing can be done in this state, but the challenge is not over."
                )
    return ChallengeRules(game)


CHALLENGES = SceneKind("challenge", begin, resume, LegalAction)
