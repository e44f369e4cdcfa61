"""A character's figures: what follows from the abilities (p.9), and what must hold between them."""

from starkeeper.core.errors import Problems, not_allowed, within
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.character_pb import Ability, Character, Condition
from starkeeper.systems.onedice.skills import ability_for, book_skill, proper_name

STUNT_POINTS = 6


def called(character: Character) -> str:
    return character.name or "The character"


def score(character: Character, ability: Ability) -> int:
    return (0, character.strong, character.clever, character.quick, character.psi)[ability]


def ready(character: Character, field: str = "") -> Character:
    """Fill in every figure that the caller left out, and refuse a character who contradicts themselves.

    Every RPC does this to each character that it is given, so rules can read any figure without asking if it is set.
    """
    _derive(character)
    problems = Problems()
    _spell_skills(character, problems)
    _check_state(character, problems)
    if problems:
        with within(field):
            problems.refuse("INVALID_STATE")
    return character


def _derive(character: Character) -> None:
    if not character.max_health:
        character.max_health = max(1, 3 * character.strong)
    if not character.health and not character.has_field("health"):
        character.health = 0 if character.condition in (Condition.DYING, Condition.DEAD) else character.max_health
    if not character.defence and not character.has_field("defence"):
        character.defence = 3 * max(character.strong, character.quick)
    if not character.move and not character.has_field("move"):
        character.move = 10 * character.quick
    if not character.max_stunt_points and not character.has_field("max_stunt_points"):
        character.max_stunt_points = max(0 if character.npc else STUNT_POINTS, character.stunt_points)
    if not character.stunt_points and not character.has_field("stunt_points"):
        character.stunt_points = character.max_stunt_points
    character.level = character.level or 1
    if not character.condition:
        fallen = Condition.DEAD if character.npc else Condition.DYING
        character.condition = Condition.ACTIVE if character.health else fallen
    for item in character.gear:
        item.quantity = item.quantity or 1


def _spell_skills(character: Character, problems: Problems) -> None:
    skills: dict[str, tuple[str, int]] = {}
    for typed, rank in character.skills.items():
        name, field = proper_name(typed), f'skills["{typed}"]'
        if name_key(name) in skills:
            problems.add(field, f"{called(character)} has {name} twice. Keep one of them.")
        if (skill := book_skill(name)) is None:
            with problems.catching(field):
                ability_for(name, character.skill_abilities)
        elif skill.cap and rank > skill.cap:
            problems.add(field, f"{name} stops at {skill.cap}, so {called(character)} cannot have {rank}.")
        skills[name_key(name)] = name, rank
    character.skills = dict(sorted(skills.values()))


def _check_state(character: Character, problems: Problems) -> None:
    name, health, condition = called(character), character.health, character.condition
    if health > character.max_health:
        problems.add("health", f"{name} has Health {health}, above their maxHealth of {character.max_health}.")
    if character.stunt_points > character.max_stunt_points:
        problems.add("stuntPoints", f"{name} has more Stunt Points than maxStuntPoints, {character.max_stunt_points}.")
    if condition == Condition.ACTIVE and not health:
        # A tabletop that tracks only Health sends back the condition that it was last given.
        character.condition = Condition.DEAD if character.npc else Condition.DYING
    if condition in (Condition.DYING, Condition.DEAD) and health:
        problems.add("condition", f"{name} cannot be {condition.name.lower()} with Health {health}. Change either.")
    if injuries := character.injuries:
        injuries.non_lethal = max(0, min(injuries.non_lethal, character.max_health - health))


def require_active(character: Character, field: str = "") -> None:
    if character.condition != Condition.ACTIVE:
        message = f"{called(character)} is {character.condition.name.lower()} and cannot act."
        raise not_allowed("CANNOT_ACT", message, field)
