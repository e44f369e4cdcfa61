from typing import Any

from starkeeper.core.errors import invalid
from starkeeper.core.roller import Roller
from starkeeper.core.wording import arithmetic
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.check_service_pb import (
    CalculateOddsRequest,
    CalculateOddsResponse,
    ResolveCheckRequest,
    ResolveCheckResponse,
    ResolveSkillCheckRequest,
    ResolveSkillCheckResponse,
)
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.characters import pool_for, ready, require_conscious
from starkeeper.systems.adventure.checks import Check, resolve
from starkeeper.systems.adventure.dice import MAX_POOL


def _check(request: ResolveCheckRequest | ResolveSkillCheckRequest | CalculateOddsRequest, pool: int) -> Check:
    if not (request.has_field("difficulty") or request.has_field("defence")):
        message = "Give the Hits needed as difficulty, or the opposing green dice as defence."
        raise invalid("INVALID_FIELD", message, "difficulty")
    total = max(pool + sum(modifier.value for modifier in request.modifiers), 0)
    if total > MAX_POOL:
        message = f"The modifiers make a pool of {total} dice. Keep it to {MAX_POOL}."
        raise invalid("INVALID_FIELD", message, "modifiers")
    difficulty = request.difficulty if request.has_field("difficulty") else 1
    return Check(total, difficulty, request.defence, request.focus, request.target_lock, request.defence_focus)


def _with_modifiers(first: int | str, request: ResolveCheckRequest | ResolveSkillCheckRequest) -> str:
    terms = [(modifier.label, modifier.value) for modifier in request.modifiers]
    return arithmetic(first, terms, 0).removesuffix(" = 0")


def _results(check: Check, roll: Roller, who: Character | None = None) -> dict[str, Any]:
    score, evades = resolve(check, roll, who)
    return {
        "success": check.succeeds(score.hits),
        "hits": score.hits,
        "criticals": score.criticals,
        "evades": evades,
        "margin": score.hits - (check.difficulty or 0),
        "chance": check.chance(),
    }


def resolve_check(request: ResolveCheckRequest, roll: Roller) -> ResolveCheckResponse:
    check = _check(request, request.pool)
    if request.modifiers:
        check.terms = _with_modifiers(request.pool, request)
    return ResolveCheckResponse(**_results(check, roll))


def resolve_skill_check(request: ResolveSkillCheckRequest, roll: Roller) -> ResolveSkillCheckResponse:
    skills = skills_for(request.options)
    character = ready(request.character, skills, "character")
    require_conscious(character, "character")
    skill = skills.find(request.skill_name, "skillName")
    pool, terms = pool_for(character, skill, request.attribute)
    check = _check(request, pool)
    check.purpose, check.terms = skill.name, _with_modifiers(terms, request)
    return ResolveSkillCheckResponse(character=character, **_results(check, roll, character))


def calculate_odds(request: CalculateOddsRequest) -> CalculateOddsResponse:
    check = _check(request, request.pool)
    odds = check.odds()
    total = sum(odds.ways.values())
    return CalculateOddsResponse(
        chance=odds.chance(check.succeeds),
        mean_hits=sum(hits * ways for hits, ways in odds.ways.items()) / total,
        hit_chances=[ways / total for ways in odds.ways.values()],
    )
