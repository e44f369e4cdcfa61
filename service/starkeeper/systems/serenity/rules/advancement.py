"""Spending what is left of a level's points (ruling `advancement`)."""

from starkeeper.core.errors import Problems, invalid, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.character_service_pb import TrainCharacterRequest
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, attribute_named, ready
from starkeeper.systems.serenity.rules.creation import costs_in_words, count
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, sentence
from starkeeper.systems.serenity.rules.steps import NAMES, size_of, step_of

_MOST_LIFE_POINTS = 200


def advance(request: TrainCharacterRequest, house: House, roll: Narrator) -> Character:
    character = ready(request.character, house, "character")
    person = Person(character)
    with refusals_about(person):
        if character.condition == Condition.DEAD:
            raise not_allowed("CANNOT_ACT", f"{person.name} is dead.", "character")
        roll.tell(sentence("{0} advances.", person))
        if request.level and request.level != character.level:
            character.level = request.level
            roll.say(f"{person.name} is now a {enum_words(request.level)}.", about=[person])
        _raise_attributes(request, person, roll)
        for typed, die in sorted(request.skills.items()):
            field = f'skills["{typed}"]'
            name = house.skills.find(typed, field).name
            character.skills[name] = _raised(person, name, character.skills.get(name, NAMES[0]), die, field, roll)
        problems = Problems()
        attributes, skills = count(character, house, problems)
        # Check only the kind being raised, since the Gamekeeper may have allowed too much of the other.
        if request.attributes and attributes.fault:
            problems.add("attributes", attributes.fault)
        if request.skills and skills.fault:
            problems.add("skills", skills.fault)
        problems.refuse("ILLEGAL_BUILD")
    roll.cite("advancement")
    roll.say(costs_in_words(attributes, skills), about=[person])
    return character


def _raise_attributes(request: TrainCharacterRequest, person: Person, roll: Narrator) -> None:
    character = person.sheet
    before = size_of(character.vitality) + size_of(character.willpower)
    for typed, die in sorted(request.attributes.items()):
        field = f'attributes["{typed}"]'
        attribute = attribute_named(typed)
        if attribute is None:
            raise invalid("UNKNOWN_NAME", f"The attributes are {listing(ATTRIBUTES.values())}.", field)
        name = ATTRIBUTES[attribute]
        setattr(character, name.lower(), _raised(person, name, getattr(character, name.lower()), die, field, roll))
    if gain := size_of(character.vitality) + size_of(character.willpower) - before:
        character.life_points = min(character.life_points + gain, _MOST_LIFE_POINTS)
        roll.say(f"Life Points rise to {character.life_points}.", about=[person])


def _raised(person: Person, name: str, old: str, typed: str, field: str, roll: Narrator) -> str:
    step = step_of(typed, field)
    if step <= step_of(old):
        raise invalid("INVALID_FIELD", f"{name} is {old} already. Give a bigger die.", field)
    roll.say(f"{name} rises from {old} to {NAMES[step]}.", about=[person])
    return NAMES[step]
