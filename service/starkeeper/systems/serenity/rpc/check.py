from dataclasses import replace

from starkeeper.core.errors import invalid, within
from starkeeper.core.names import suggestion
from starkeeper.core.wording import camel_case, quoted
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.check_service_pb import (
    CalculateOddsRequest,
    CalculateOddsResponse,
    Challenger,
    ContestantResult,
    DifficultyOdds,
    Opponent,
    ResolveCheckRequest,
    ResolveCheckResponse,
    ResolveComplexActionRequest,
    ResolveComplexActionResponse,
    ResolveOpposedCheckRequest,
    ResolveOpposedCheckResponse,
    RiskOdds,
    Winner,
)
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.subjects import Subject
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.serenity.rules.characters import (
    ATTRIBUTES,
    attribute_named,
    has_wound_penalty,
    ready,
    require_active,
)
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances, Contest
from starkeeper.systems.serenity.rules.people import Person, require_different, sentence
from starkeeper.systems.serenity.rules.pools import (
    ANYONE,
    Part,
    Pool,
    add_wound_penalty,
    attribute_part,
    check_spending,
    skill_part,
    terms,
    trait_part,
)
from starkeeper.systems.serenity.rules.rolls import MOST_ROLLS, Progress, Rolled, botched_total, check, oppose, work_at
from starkeeper.systems.serenity.rules.steps import (
    DIFFICULTIES,
    EXTRAORDINARY,
    HIGHEST_RISK,
    NAMES,
    TOP_STEP,
    read_step,
    step_of,
)

_Asked = ResolveCheckRequest | ResolveComplexActionRequest | CalculateOddsRequest | Challenger | Opponent


def _attribute(given: str, character: Character | None, field: str) -> Part:
    if character is None or read_step(given):
        return Part("attribute", step_of(given, field, lowest=1))
    if (attribute := attribute_named(given)) is None:
        message = f"{quoted(given)} is neither an attribute nor a step die.{suggestion(given, ATTRIBUTES.values())}"
        raise invalid("UNKNOWN_NAME", message, field)
    return attribute_part(character, attribute)


def _pool(asked: _Asked, house: House, side: Subject = ANYONE) -> Pool:
    """Build the pool that a request describes. `side` is the roller's name in the trace if there is no character."""
    character = asked.character
    if character is not None:
        ready(character, house, "character")
    first = _attribute(asked.attribute, character, "attribute")
    if asked.second_attribute and asked.skill:
        raise invalid("INVALID_FIELD", "Give skill or secondAttribute, not both.", "secondAttribute")
    if asked.second_attribute:
        second = _attribute(asked.second_attribute, character, "secondAttribute")
    elif character is None or read_step(asked.skill) is not None:
        second = Part("skill", step_of(asked.skill, "skill"))
    else:
        second = skill_part(character, house.skills.find(asked.skill, "skill").name)
    by = Person(character, side.id) if character else side
    pool = Pool(house, first, second, bool(asked.second_attribute), character, by=by)
    if character is not None and has_wound_penalty(character):
        add_wound_penalty(pool)
    pool.attribute_steps += terms(asked.attribute_modifiers)
    pool.skill_steps += terms(asked.modifiers)
    for place, trait in enumerate(asked.traits):
        if character is not None and not trait.die:
            pool.traits.append(trait_part(character, trait.name, f"traits[{place}].name", penalty=trait.penalty))
        else:
            step = step_of(trait.die, f"traits[{place}].die", lowest=1)
            pool.traits.append(Part(trait.name or "trait", step, -1 if trait.penalty else 1))
    check_spending(character, asked.risk, asked.plot_points, asked.plot_points_after)
    pool.risk = asked.risk
    pool.points = asked.plot_points
    pool.points_after = asked.plot_points_after
    return pool


def _pool_to_roll(asked: _Asked, house: House, side: Subject = ANYONE) -> Pool:
    with refusals_about():  # An error that shows a character's figures sets its own audience.
        pool = _pool(asked, house, side)
    # Someone who is down can still be asked for Endurance.
    if pool.character is not None and {pool.attribute.label, pool.second.label} != {"Vitality", "Willpower"}:
        require_active(pool.character, "character")
    return pool


def resolve_check(request: ResolveCheckRequest, roll: Narrator) -> ResolveCheckResponse:
    pool = _pool_to_roll(request, House(request.options))
    difficulty = DIFFICULTIES.get(request.difficulty_name, request.difficulty)
    chances = Chances(pool)
    attempt = sentence("{0} makes a check", pool.by)
    rolled = check(
        pool, difficulty, "the check", roll, attempt=attempt, for_extraordinary=request.spend_for_extraordinary
    )
    return ResolveCheckResponse(
        success=rolled.success,
        total=rolled.total,
        margin=rolled.margin,
        botch=rolled.botch,
        extraordinary=rolled.extraordinary,
        chance=chances.of_success(difficulty),
        botch_chance=chances.botch,
        difficulty=difficulty,
        plot_points_spent=rolled.spent,
        character=pool.character,
        external_id=pool.character.external_id if pool.character else "",
    )


def _result(rolled: Rolled, chance: float) -> ContestantResult:
    character = rolled.pool.character
    return ContestantResult(
        total=rolled.total,
        botch=rolled.botch,
        chance=chance,
        plot_points_spent=rolled.spent,
        character=character,
        external_id=character.external_id if character else "",
    )


def _require_their_own_dice(opponent: Opponent) -> None:
    """Refuse a die given for a stored opponent, so that a challenger cannot hand them a worse one than their own."""
    if not record_id(opponent.character):
        return
    for field in ("attribute", "second_attribute", "skill"):
        if (given := getattr(opponent, field)) and read_step(given) is not None:
            message = f"A stored opponent rolls their own dice. Name an attribute or a skill, not {quoted(given)}."
            raise addressed(invalid("INVALID_FIELD", message, camel_case(field)), about=())


def resolve_opposed_check(request: ResolveOpposedCheckRequest, roll: Narrator) -> ResolveOpposedCheckResponse:
    assert request.challenger is not None
    assert request.opponent is not None
    house = House(request.options)
    with within("challenger"):
        challenger = _pool_to_roll(request.challenger, house, Subject("", "The challenger"))
    with within("opponent"):
        _require_their_own_dice(request.opponent)
        opponent = _pool_to_roll(request.opponent, house, Subject("opponent", "The opponent"))
    with refusals_about():
        require_different({"challenger.character": challenger.character, "opponent.character": opponent.character})
    odds = Contest(challenger, opponent)
    first, second = oppose(challenger, opponent, "the contest", roll)
    winner = Winner.DRAW
    if first.success:
        winner = Winner.CHALLENGER
    elif second.success:
        winner = Winner.OPPONENT
    return ResolveOpposedCheckResponse(
        winner=winner,
        margin=first.standing - second.standing,
        extraordinary=first.extraordinary or second.extraordinary,
        challenger=_result(first, odds.first_wins()),
        opponent=_result(second, odds.second_wins()),
    )


def resolve_complex_action(request: ResolveComplexActionRequest, roll: Narrator) -> ResolveComplexActionResponse:
    pool = _pool_to_roll(request, House(request.options))
    start = Progress(DIFFICULTIES.get(request.difficulty_name, request.difficulty), request.progress)
    progress = work_at(pool, start, request.max_rolls or MOST_ROLLS, "the work", roll)
    return ResolveComplexActionResponse(
        success=progress.done,
        progress=progress.total,
        threshold=progress.threshold,
        difficulty=progress.difficulty,
        rolls=progress.rolls,
        botches=progress.botches,
        plot_points_spent=progress.spent,
        character=pool.character,
    )


def _risk_odds(pool: Pool, difficulty: int | None, opponent: Pool | None) -> RiskOdds:
    odds = RiskOdds(risk=pool.risk, bought_die=NAMES[pool.bought])
    if opponent is not None:
        contest = Contest(pool, opponent)
        odds.botch_chance = contest.botch
        odds.chance = contest.first_wins()
        odds.extraordinary_chance = contest.first_beats(EXTRAORDINARY, botched_total(opponent), with_points=False)
        return odds
    chances = Chances(pool)
    odds.botch_chance = chances.botch
    if difficulty is not None:
        odds.chance = chances.of_success(difficulty)
        odds.extraordinary_chance = chances.of_rolling(difficulty + EXTRAORDINARY)
    return odds


def calculate_odds(request: CalculateOddsRequest) -> CalculateOddsResponse:
    house = House(request.options)
    for field, asked_of in (("character", request), ("opponent.character", request.opponent)):
        if asked_of is not None and asked_of.character is not None and read_step(asked_of.skill) is None:
            with within(field):
                require_revealed(asked_of.character, "skills")
    pool = _pool(request, house)
    opponent = None
    difficulty = None
    if request.opponent is not None:
        with within("opponent"):
            opponent = _pool(request.opponent, house)
    elif request.difficulty_name or request.has_field("difficulty"):
        difficulty = DIFFICULTIES.get(request.difficulty_name, request.difficulty)
    levels = range(min(HIGHEST_RISK, TOP_STEP - pool.points) + 1)
    risks = [_risk_odds(replace(pool, risk=risk), difficulty, opponent) for risk in levels]
    asked = risks[pool.risk]
    chances = Chances(pool)
    ladder = [
        DifficultyOdds(difficulty_name=name, difficulty=number, chance=chances.of_success(number))
        for name, number in DIFFICULTIES.items()
    ]
    reply = CalculateOddsResponse(botch_chance=asked.botch_chance, pool=str(pool), risks=risks, difficulties=ladder)
    if asked.has_field("chance"):
        reply.chance = asked.chance
        reply.extraordinary_chance = asked.extraordinary_chance
        reply.best_risk = max(risks, key=lambda odds: odds.chance).risk
    return reply
