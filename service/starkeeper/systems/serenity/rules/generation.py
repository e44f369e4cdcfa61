"""Rolling up a character (ruling `callings`)."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec

from starkeeper.core.messages import enum_words
from starkeeper.engine.data import load_data
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.catalog_service_pb import Calling
from starkeeper.gen.serenity.v1.character_pb import Character, Level
from starkeeper.gen.serenity.v1.character_service_pb import GenerateCharacterRequest, GenerateCharacterResponse
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.catalog import CALLINGS
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, ready
from starkeeper.systems.serenity.rules.creation import POINTS
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, sentence
from starkeeper.systems.serenity.rules.steps import NAMES

T = TypeVar("T")
_D4 = 2
_D6 = 3
_D8 = 4
_D12 = 6
"""These dice as steps. Each step costs 2 points."""
_PASTIMES = 4
_PASTS = ("d2", "d4", "d6")


class _Names(msgspec.Struct):
    given: list[str]
    family: list[str]


_NAMES = load_data("serenity", "names", _Names)


def generate(request: GenerateCharacterRequest, house: House, roll: Narrator) -> GenerateCharacterResponse:
    level = request.level or Level.GREENHORN
    attribute_points, skill_points = POINTS[level]
    with roll.part("name"):
        name = request.name or f"{_pick(_NAMES.given, 'a name', roll)} {_pick(_NAMES.family, 'a family name', roll)}"
    calling = CALLINGS.find(request.calling, "calling") if request.calling else _pick(list(CALLINGS), "a calling", roll)
    character = Character(name=name, external_id=request.external_id, level=level, npc=request.npc)
    character.notes = f"Calling: {calling.name}."
    character.weapons = [Weapon(name=weapon) for weapon in calling.weapons]
    needed = [ATTRIBUTES[attribute] for attribute in calling.attributes]
    attributes = dict.fromkeys(ATTRIBUTES.values(), _D4) | {"Vitality": _D6} | dict.fromkeys(needed, _D8)
    for attribute, die in _spend(attributes, attribute_points, "an attribute", roll).items():
        setattr(character, attribute.lower(), die)
    character.skills = _spend(_first_skills(calling, house, roll), skill_points, "a skill", roll)
    if not request.npc:
        character.storied_past = _pick(_PASTS, "a Storied Past", roll)
    ready(character, house)
    roll.cite("callings")
    person = Person(character)
    line = f"{person.name} is rolled up as a {enum_words(level)} {calling.name}."
    roll.say(line, about=[person], plain=sentence("{0} is rolled up.", person))
    return GenerateCharacterResponse(character=character, calling=calling.name)


def _pick(options: Sequence[T], purpose: str, roll: Narrator) -> T:
    return options[roll.die(len(options), purpose) - 1] if len(options) > 1 else options[0]


def _first_skills(calling: Calling, house: House, roll: Narrator) -> dict[str, int]:
    """Return the steps to start from: Athletics, the skills of the calling and its weapons, and a few pastimes."""
    steps = dict.fromkeys(["Athletics", *(house.weapons.find(name).skill or "Guns" for name in calling.weapons)], _D4)
    steps |= dict.fromkeys(calling.skills, _D6)
    steps[calling.skills[0]] = _D8
    steps = {house.skills.find(name).name: step for name, step in steps.items()}
    for _ in range(_PASTIMES):
        steps[_pick([skill.name for skill in house.skills if skill.name not in steps], "a pastime", roll)] = 1
    return steps


def _spend(steps: dict[str, int], points: int, purpose: str, roll: Narrator) -> dict[str, str]:
    """Raise dice at random until the points are gone, and return their names."""
    while 2 * sum(steps.values()) < points:
        steps[_pick([name for name, step in steps.items() if step < _D12], purpose, roll)] += 1
    return {name: NAMES[step] for name, step in steps.items()}
