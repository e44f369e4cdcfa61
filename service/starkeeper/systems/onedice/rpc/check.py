from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.check_service_pb import (
    CalculateOddsRequest,
    CalculateOddsResponse,
    Contestant,
    ContestantResult,
    Difficulty,
    DifficultyOdds,
    ResolveCheckRequest,
    ResolveCheckResponse,
    ResolveOpposedCheckRequest,
    ResolveOpposedCheckResponse,
    Situation,
    Winner,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import Subject, concealed
from starkeeper.systems.onedice.rules.characters import (
    called,
    learn_homebrew_skill,
    person,
    psi_defences,
    ready,
    require_active,
)
from starkeeper.systems.onedice.rules.checks import (
    TARGETS,
    Attempt,
    attempt,
    check,
    check_chance,
    contest,
    contest_chance,
    in_homebrew_terms,
    plain_attempt,
    tie_winner,
)
from starkeeper.systems.onedice.rules.gravity import plain_terms
from starkeeper.systems.onedice.rules.skills import homebrew_skills, own_skills, proper_name

Side = ResolveCheckRequest | CalculateOddsRequest | Contestant
Request = ResolveCheckRequest | ResolveOpposedCheckRequest | CalculateOddsRequest


def _attempt(side: Side, request: Request, who: str = "") -> Attempt:
    rank = side.skill if side.skill or side.has_field("skill") else None
    situation = in_homebrew_terms(side.skill_name, side.situation, homebrew_skills(request.options))
    if side.character is not None:
        character = ready(side.character, "character", request.options)
        require_active(character, "character")
        learn_homebrew_skill(character, side.skill_name, request.options)
        trying = attempt(
            character, side.skill_name, side.ability_name, rank, gravity=request.gravity, situation=situation
        )
        if trying.psionic and character.afflictions and character.afflictions.psi_stun_hours:
            raise not_allowed(
                "PSI_STUNNED", f"{trying.who} has psi stun, and cannot use Psi until it wears off.", "character"
            )
        return trying.modify(side.modifiers)
    if side.ability_name:
        raise invalid("INVALID_FIELD", "abilityName picks an ability of a character, and there is none.", "abilityName")
    trying = plain_attempt(side.ability, rank, side.skill_name, who, own_skills(request.options))
    if request.gravity:
        trying.terms += plain_terms(side.skill_name, request.gravity, situation or Situation())
    return trying.modify(side.modifiers)


def _contestant(side: Contestant | None, request: Request, field: str) -> Attempt:
    assert side is not None
    with within(field), refusals_about(side.character):
        ready_to_roll = _attempt(side, request, side.name or f"The {field}")
    ready_to_roll.npc = ready_to_roll.npc or side.npc
    return ready_to_roll


def _opponent(request: ResolveOpposedCheckRequest) -> Attempt:
    """Return the opponent's attempt.

    A concealed opponent who cannot make the roll adds nothing to the die, since a refusal would show what they lack.
    """
    assert request.opponent is not None
    character = request.opponent.character
    try:
        opponent = _contestant(request.opponent, request, "opponent")
    except CallError as error:
        if not (character and concealed(character) and error.reason in ("UNTRAINED", "CANNOT_ACT", "PSI_STUNNED")):
            raise
        skill = proper_name(request.opponent.skill_name) or request.opponent.ability_name.name.title()
        opponent = Attempt(called(character), skill, [("unable", 0)], npc=character.npc, character=character)
        opponent.rulings = ["unable-opponent"]
    opponent.by = person(character, "opponent") if character else Subject("opponent", opponent.who)
    return opponent


def _resist_psi(challenger: Attempt, opponent: Attempt) -> None:
    if challenger.psionic and opponent.character:
        challenger.terms += psi_defences(opponent.character)
        challenger.others = [opponent.character]


def _external_id(side: Attempt) -> str:
    return side.character.external_id if side.character else ""


def resolve_check(request: ResolveCheckRequest, roll: Narrator) -> ResolveCheckResponse:
    trying = _attempt(request, request)
    if request.difficulty == Difficulty.ROUTINE:
        roll.tell(lambda _: "The task is routine, so it succeeds with no roll.")
        return ResolveCheckResponse(success=True, chance=1.0, external_id=_external_id(trying))
    target = TARGETS.get(request.difficulty, request.target)
    trying.by = person(trying.character) if trying.character else None
    outcome = check(trying, target, roll)
    # Checks are the commonest call, and setting the fields is faster than passing them to the constructor.
    reply = ResolveCheckResponse()
    reply.success = outcome.success
    reply.total = outcome.total
    reply.margin = outcome.total - target
    reply.chance = check_chance(trying, target)
    reply.target = target
    reply.external_id = _external_id(trying)
    return reply


def resolve_opposed_check(request: ResolveOpposedCheckRequest, roll: Narrator) -> ResolveOpposedCheckResponse:
    challenger = _contestant(request.challenger, request, "challenger")
    challenger.by = challenger.roller
    opponent = _opponent(request)
    _resist_psi(challenger, opponent)
    tie = tie_winner(challenger, opponent, request.no_draw)
    winner, first, second = contest(challenger, opponent, tie, roll)

    def result(side: Attempt, total: int, wins: Winner) -> ContestantResult:
        chance = contest_chance(challenger, opponent, tie, wins)
        return ContestantResult(total=total, chance=chance, external_id=_external_id(side))

    return ResolveOpposedCheckResponse(
        winner=winner,
        margin=first.total - second.total,
        challenger=result(challenger, first.total, Winner.CHALLENGER),
        opponent=result(opponent, second.total, Winner.OPPONENT),
        draw_chance=contest_chance(challenger, opponent, tie, Winner.DRAW),
    )


def calculate_odds(request: CalculateOddsRequest) -> CalculateOddsResponse:
    trying = _attempt(request, request)
    opponent = _contestant(request.opponent, request, "opponent") if request.opponent is not None else None
    if opponent:
        _resist_psi(trying, opponent)
    ladder = [
        DifficultyOdds(difficulty=difficulty, target=target, chance=check_chance(trying, target))
        for difficulty, target in TARGETS.items()
    ]
    odds = CalculateOddsResponse(bonus=trying.bonus, difficulties=ladder)
    if opponent:
        tie = tie_winner(trying, opponent, request.no_draw)
        odds.chance = contest_chance(trying, opponent, tie, Winner.CHALLENGER)
        odds.draw_chance = contest_chance(trying, opponent, tie, Winner.DRAW)
    elif request.difficulty == Difficulty.ROUTINE:
        odds.chance = 1.0
    elif request.difficulty or request.has_field("target"):
        odds.chance = check_chance(trying, TARGETS.get(request.difficulty, request.target))
    return odds
