from starkeeper.core.errors import invalid
from starkeeper.core.wording import arithmetic
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Attribute, Character
from starkeeper.gen.adventure.v1.check_service_pb import (
    CalculateOddsRequest,
    CalculateOddsResponse,
    Reprogramming,
    ResolveCheckRequest,
    ResolveCheckResponse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules.characters import pool_for, ready, require_conscious
from starkeeper.systems.adventure.rules.checks import Check, named, resolve, search_passively
from starkeeper.systems.adventure.rules.dice import MAX_POOL
from starkeeper.systems.adventure.rules.difficulties import DISPOSITION, reprogramming_difficulty
from starkeeper.systems.adventure.rules.figures import fill
from starkeeper.systems.adventure.rules.odds import mean_of


def _pool(request: ResolveCheckRequest | CalculateOddsRequest) -> tuple[int, int | str, str]:
    """Return the number of red dice before modifiers, the sum that gives it, and the purpose of the roll."""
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


def _use_skill(request: ResolveCheckRequest, skill: str, field: str, *unwanted: str) -> None:
    """Set the skill of a check that allows only one skill, and refuse the `unwanted` fields."""
    if request.character is None:
        raise invalid("INVALID_FIELD", f"With {field}, give the character who uses {skill}.", "character")
    skills = skills_for(request.options)
    if request.skill_name and skills.find(request.skill_name, "skillName") is not skills.find(skill):
        raise invalid("INVALID_FIELD", f"With {field} the skill is {skill}. Leave skillName out.", "skillName")
    request.skill_name = skill
    if extra := next((given.json_name for given in request if given.name in unwanted), None):
        raise invalid("INVALID_FIELD", f"{extra} does not go with {field}. Leave it out.", extra)


def _set_droids_difficulty(request: ResolveCheckRequest, job: Reprogramming, roll: Narrator) -> Character:
    """Set the request's difficulty from the droid that is to be reprogrammed, and return the droid."""
    droid = ready(job.droid, skills_for(request.options), "reprogram.droid")
    fill(job, disposition=DISPOSITION)
    total = droid.confidence + job.disposition + job.mood
    request.difficulty = reprogramming_difficulty(droid, job.disposition, job.mood)
    terms = [term for term in (("Disposition", job.disposition), ("Mood", job.mood)) if term[1]]
    working = arithmetic(f"Confidence {droid.confidence}", terms, total)
    least = ", which counts as 1" if total < 1 else ""
    roll.say(f"The difficulty of reprogramming is {working}{least}.", about=[named(droid, "The droid")])
    roll.cite("reprogramming")
    return droid


@refusals_about()
def resolve_check(request: ResolveCheckRequest, roll: Narrator) -> ResolveCheckResponse:
    against = []
    if request.passive_search:
        _use_skill(request, "Searching", "passiveSearch", "reprogram", "defence", "focus", "target_lock")
    elif request.reprogram is not None:
        _use_skill(request, "Computers", "reprogram", "difficulty")
        against.append(_set_droids_difficulty(request, request.reprogram, roll))
    check = _check(request)
    who = request.character
    if request.passive_search and who is not None:
        score = search_passively(check, roll, who)
        evades = 0
        chance = float(check.succeeds(score.hits))
    else:
        score, evades = resolve(check, roll, who, against)
        chance = check.chance()
    return ResolveCheckResponse(
        success=check.succeeds(score.hits),
        hits=score.hits,
        criticals=score.criticals,
        evades=evades,
        margin=score.hits - (check.difficulty or 0),
        chance=chance,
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
        mean_hits=mean_of(odds),
        hit_chances=[ways / total for ways in odds.ways.values()],
    )
