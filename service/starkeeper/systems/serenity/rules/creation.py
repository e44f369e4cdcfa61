"""Making a character (Character Generation): no specialities, no ceiling on skills, and a Storied Past."""

from collections.abc import Iterator

from starkeeper.core.errors import Problems
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Character, Level
from starkeeper.gen.serenity.v1.character_service_pb import BuildCharacterRequest, BuildCharacterResponse, Points
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, STARTING_PLOT_POINTS, ready
from starkeeper.systems.serenity.rules.gear import MELEE_COMBAT, UNARMED_COMBAT, fill_armour, fill_weapon
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, sentence
from starkeeper.systems.serenity.rules.steps import size_of, step_of

POINTS = {Level.GREENHORN: (42, 62), Level.VETERAN: (48, 68), Level.BIG_DAMN_HERO: (54, 74)}


def build(choices: BuildCharacterRequest, house: House, roll: Narrator) -> BuildCharacterResponse:
    problems = Problems()
    dice = {name.lower(): getattr(choices, name.lower()) for name in ATTRIBUTES.values()}
    attributes, skills = count(choices, house, problems)
    _check_the_rest(choices, house, problems)
    level = enum_words(choices.level)
    if attributes.fault:
        problems.add("", attributes.fault)
    if skills.fault:
        problems.add("skills", skills.fault)
    problems.refuse("ILLEGAL_BUILD")

    character = Character(
        name=choices.name,
        external_id=choices.external_id,
        level=choices.level,
        skills=choices.skills,
        storied_past=choices.storied_past or "d2",
        traits=choices.traits,
        styles=choices.styles,
        weapons=choices.weapons,
        armour=choices.armour,
        gear=choices.gear,
        notes=choices.notes,
        **dice,
    )
    ready(character, house)
    roll.cite("creation")
    line = costs_in_words(attributes, skills)
    roll.say(line, about=[character], plain=sentence("{0} is built as a {level}.", Person(character), level=level))
    line = f"Life Points are Vitality {character.vitality} + Willpower {character.willpower} = {character.life_points}."
    roll.say(line, about=[character])
    left = {"attribute": attributes.allowed - attributes.spent, "skill": skills.allowed - skills.spent}
    return BuildCharacterResponse(
        character=character,
        attribute_points_left=left["attribute"],
        skill_points_left=left["skill"],
        warnings=[
            f"This leaves {counted(points, f'{kind} point')} unspent." for kind, points in left.items() if points
        ],
    )


def count(who: BuildCharacterRequest | Character, house: House, problems: Problems) -> tuple[Points, Points]:
    """Return the points for attributes, and those for skills."""
    level = who.level or Level.GREENHORN
    for_attributes, for_skills = POINTS[level]
    fields = (name.lower() for name in ATTRIBUTES.values())
    attributes = Points(allowed=for_attributes, spent=sum(_cost(getattr(who, one), one, problems) for one in fields))
    skills = Points(allowed=for_skills, spent=_cost_of_skills(who, house, problems))
    for kind, points in (("attribute", attributes), ("skill", skills)):
        if points.spent > points.allowed:
            has = f"A {enum_words(level)} has {points.allowed} {kind} points"
            points.fault = f"{has}, and these dice cost {points.spent}."
    return attributes, skills


def breaches(character: Character, house: House) -> Iterator[str]:
    """Yield a sentence for each way in which the sheet exceeds what a new character may have."""
    yield from (points.fault for points in count(character, house, Problems()) if points.fault)
    life_points = size_of(character.vitality) + size_of(character.willpower)
    if character.life_points > life_points:
        yield f"Vitality and Willpower give {life_points} Life Points, and this sheet has {character.life_points}."
    plot_points = max(character.plot_points, character.starting_plot_points)
    if plot_points > STARTING_PLOT_POINTS:
        yield f"A new character has {STARTING_PLOT_POINTS} plot points, and this sheet has {plot_points}."


def costs_in_words(attributes: Points, skills: Points) -> str:
    on_attributes = f"{attributes.spent} of {attributes.allowed} points"
    return f"Attributes cost {on_attributes}, and skills {skills.spent} of {skills.allowed}."


def _cost(die: str, field: str, problems: Problems, lowest: int = 1) -> int:
    with problems.catching():
        return 2 * step_of(die, field, lowest=lowest)
    return 0


def _cost_of_skills(choices: BuildCharacterRequest | Character, house: House, problems: Problems) -> int:
    costs: dict[str, int] = {}
    for typed, die in sorted(choices.skills.items()):
        name = typed
        field = f'skills["{typed}"]'
        with problems.catching(field):
            name = house.skills.find(typed).name
        if name in costs:
            problems.add(field, f"{name} is there twice. Keep one of them.")
        costs[name] = _cost(die, field, problems, lowest=0)
    styles = 0
    for place, style in enumerate(choices.styles):
        base = costs.get(MELEE_COMBAT if style.armed else UNARMED_COMBAT, 0)
        styles += max(0, _cost(style.die, f"styles[{place}].die", problems) - base)
    return sum(costs.values()) + styles


def _check_the_rest(choices: BuildCharacterRequest, house: House, problems: Problems) -> None:
    _cost(choices.storied_past or "d2", "storiedPast", problems)
    for place, trait in enumerate(choices.traits):
        _cost(trait.die, f"traits[{place}].die", problems)
    for place, weapon in enumerate(choices.weapons):
        with problems.catching(f"weapons[{place}]"):
            fill_weapon(weapon, house)
    for place, armour in enumerate(choices.armour):
        with problems.catching(f"armour[{place}]"):
            fill_armour(armour, house)
