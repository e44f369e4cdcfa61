from starkeeper.core.errors import invalid
from starkeeper.core.wording import arithmetic
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Attribute
from starkeeper.gen.adventure.v1.check_service_pb import (
    CalculateOddsRequest,
    CalculateOddsResponse,
    ResolveCheckRequest,
    ResolveCheckResponse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules.characters import pool_for, ready, require_conscious
from starkeeper.systems.adventure.rules.checks import Check, resolve
from starkeeper.systems.adventure.rules.dice import MAX_POOL


def _pool(request: ResolveCheckRequest | CalculateOddsRequest) -> tuple[int, int | str, str]:
    """Return the red dice before any modifier, how they add up, and what they are rolled for."""
    if request.character is None:
        if not request.has_field("pool"):
            raise invalid("INVALID_FIELD", "Give the red dice as pool, or a character and a skillName.", "pool")
        if request.skill_name or request.attribute:
            raise invalid("INVALID_FIELD", "A skillName or an attribute needs a character. Give one.", "character")
        return request.pool, request.pool, "the check"
    if request.has_field("pool"):
        raise invalid("INVALID_FIELD", "Give pool or character, not both.", "pool")
    if not request.skill_name:
        raise invalid("INVALID_FIELD", "Name the skill that the character rolls.", "skillName")
    skills = skills_for(request.options)
    character = ready(request.character, skills, "character")
    require_conscious(character, "character")
    skill = skills.find(request.skill_name, "skillName")
    return *pool_for(character, skill, request.attribute), skill.name


def _check(request: ResolveCheckRequest | CalculateOddsRequest) -> Check:
    pool, first, purpose = _pool(request)
    if not (request.has_field("difficulty") or request.has_field("defence")):
        message = "Give the Hits needed as difficulty, or the opposing green dice as defence."
        raise invalid("INVALID_FIELD", message, "difficulty")
    total = max(pool + sum(modifier.value for modifier in request.modifiers), 0)
    if total > MAX_POOL:
        message = f"The modifiers make a pool of {total} dice. Keep it to {MAX_POOL}."
        raise invalid("INVALID_FIELD", message, "modifiers")
    difficulty = request.difficulty if request.has_field("difficulty") else 1
    check = Check(
        total, difficulty, request.defence, request.focus, request.target_lock, request.defence_focus, purpose
    )
    if request.modifiers or request.character is not None:
        terms = [(modifier.label, modifier.value) for modifier in request.modifiers]
        check.terms = arithmetic(first, terms, 0).removesuffix(" = 0")
    return check


@refusals_about()
def resolve_check(request: ResolveCheckRequest, roll: Narrator) -> ResolveCheckResponse:
    check = _check(request)
    who = request.character
    score, evades = resolve(check, roll, who)
    return ResolveCheckResponse(
        success=check.succeeds(score.hits),
        hits=score.hits,
        criticals=score.criticals,
        evades=evades,
        margin=score.hits - (check.difficulty or 0),
        chance=check.chance(),
        character=who,
        external_id=who.external_id if who is not None else "",
    )


def calculate_odds(request: CalculateOddsRequest) -> CalculateOddsResponse:
    if request.character is not None:
        require_revealed(request.character, "skills", *(one.name.lower() for one in Attribute if one))
    check = _check(request)
    odds = check.odds()
    total = sum(odds.ways.values())
    return CalculateOddsResponse(
        chance=odds.chance(check.succeeds),
        mean_hits=sum(hits * ways for hits, ways in odds.ways.items()) / total,
        hit_chances=[ways / total for ways in odds.ways.values()],
    )
