"""Checks a character or a ship, and fills in the figures that follow from its attributes."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from starkeeper.core.errors import Problems, invalid, not_allowed, within
from starkeeper.core.messages import enum_words
from starkeeper.core.names import name_key
from starkeeper.gen.serenity.v1.character_pb import Attribute, BodyPart, Character, Condition, Injuries
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.serenity.rules.gear import fill_armour, fill_weapon
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, sentence
from starkeeper.systems.serenity.rules.steps import NAMES, size_of, step_of

ATTRIBUTES = {attribute: enum_words(attribute) for attribute in Attribute if attribute}
_FIELDS = {attribute: name.lower() for attribute, name in ATTRIBUTES.items()}
_BY_NAME = {name_key(name): attribute for attribute, name in ATTRIBUTES.items()}
STORIED_PAST = "Storied Past"
STARTING_PLOT_POINTS = 6
MOST_PLOT_POINTS = 12
STANDARD_TANK_TONS = 56
ARMS = frozenset({BodyPart.ARM, BodyPart.HAND})
LEGS = frozenset({BodyPart.LEG, BodyPart.KNEECAP})
EYES = frozenset({BodyPart.EYE})
EARS = frozenset({BodyPart.EAR})
LOST_SENSES = {BodyPart.EYE: "blind", BodyPart.EAR: "deaf"}


class _Named(Protocol):
    name: str


def attribute_named(name: str) -> Attribute | None:
    return _BY_NAME.get(name_key(name))


def die_of(owner: Character | Ship, attribute: Attribute) -> str:
    die: str = getattr(owner, _FIELDS[attribute])
    return die


def injuries_of(character: Character) -> Injuries:
    if character.injuries is None:
        character.injuries = Injuries()
    return character.injuries


def cannot_use(character: Character, parts: frozenset[BodyPart]) -> bool:
    """Whether any of these parts is useless."""
    hurt = character.injuries
    return hurt is not None and not parts.isdisjoint(hurt.disabled)


def has_wound_penalty(owner: Character | Ship) -> bool:
    if isinstance(owner, Character) and (hurt := owner.injuries) and (hurt.lingering_penalty or hurt.battered):
        return True
    return 2 * owner.wounds >= owner.life_points


def require_active(character: Character, field: str = "") -> None:
    if character.condition != Condition.ACTIVE:
        person = Person(character)
        error = not_allowed("CANNOT_ACT", f"{person.name} is {character.condition.name.lower()} and cannot act.", field)
        raise addressed(error, about=[person], plain=sentence("{0} is down and cannot act.", person))


def ready(character: Character | None, house: House, field: str = "") -> Character:
    """Check a character, fill in what the caller left out, and give every name and die its standard spelling."""
    assert character is not None
    with within(field), refusals_about(character):
        spell_attributes(character)
        character.skills = _spelled_skills(character.skills, house)
        _spell_traits(character)
        for place, weapon in enumerate(character.weapons):
            with within(f"weapons[{place}]"):
                fill_weapon(weapon, house)
        for place, armour in enumerate(character.armour):
            with within(f"armour[{place}]"):
                fill_armour(armour, house)
        problems = Problems()
        for kind in ("weapons", "traits", "styles"):
            _check_names(getattr(character, kind), kind, problems)
        problems.refuse("INVALID_STATE")
    fill_figures(character)
    if not character.has_field("plot_points"):
        character.plot_points = character.starting_plot_points
    settle_condition(character, house)
    return character


def ready_ship(ship: Ship | None, field: str = "ship") -> Ship:
    assert ship is not None
    with within(field), refusals_about(ship):
        spell_attributes(ship)
    fill_figures(ship)
    return ship


def fill_figures(owner: Character | Ship) -> None:
    """Work out each figure that is absent."""
    if not owner.life_points:
        owner.life_points = size_of(owner.vitality) + size_of(owner.willpower)
    if isinstance(owner, Ship):
        owner.tank_tons = owner.tank_tons or STANDARD_TANK_TONS
        return
    owner.npc = owner.npc or owner.minion
    if not owner.has_field("starting_plot_points"):
        owner.starting_plot_points = 0 if owner.npc else STARTING_PLOT_POINTS


def settle_condition(character: Character, house: House) -> None:
    """Make the condition and the injuries agree with the damage, which a client may have changed directly."""
    mortal = character.wounds >= character.life_points
    if mortal and character.condition in (Condition.UNSPECIFIED, Condition.ACTIVE, Condition.INCAPACITATED):
        character.condition = house.mortally_wounded
    character.condition = character.condition or Condition.ACTIVE
    if (hurt := character.injuries) is None:
        return
    hurt.slow_wounds = min(hurt.slow_wounds, character.wounds)
    hurt.slow_stun = min(hurt.slow_stun, character.stun)
    if not character.wounds:
        hurt.lasting_injury = hurt.lingering_penalty = hurt.head_wound = hurt.on_the_mend = False
        hurt.battered = hurt.battered and character.stun + character.shock > 0
        hurt.disabled = []
        hurt.half_days = 0
    if character.condition != Condition.DYING:
        hurt.dying_rolls = 0


def spell_attributes(owner: Character | Ship) -> None:
    for attribute, name in ATTRIBUTES.items():
        if not die_of(owner, attribute):
            require_revealed(owner, name.lower())
            raise invalid("INVALID_FIELD", f"{name} is missing. Give its die, such as d6.", name.lower())
        setattr(owner, name.lower(), NAMES[step_of(die_of(owner, attribute), name.lower(), lowest=1)])


def _spelled_skills(skills: Mapping[str, str], house: House) -> dict[str, str]:
    spelled = {}
    for typed, die in sorted(skills.items()):
        field = f'skills["{typed}"]'
        name = house.skills.find(typed, field).name
        if name in spelled:
            raise invalid("INVALID_STATE", f"{name} is there twice. Keep one of them.", field)
        spelled[name] = NAMES[step_of(die, field)]
    return dict(sorted(spelled.items()))


def _spell_traits(character: Character) -> None:
    if character.storied_past:
        character.storied_past = NAMES[step_of(character.storied_past, "storiedPast", lowest=1)]
    for place, trait in enumerate(character.traits):
        trait.die = NAMES[step_of(trait.die, f"traits[{place}].die", lowest=1)]
    for place, style in enumerate(character.styles):
        style.die = NAMES[step_of(style.die, f"styles[{place}].die", lowest=1)]


def _check_names(entries: Iterable[_Named], kind: str, problems: Problems) -> None:
    seen = set()
    for place, entry in enumerate(entries):
        if (key := name_key(entry.name)) in seen:
            problems.add(f"{kind}[{place}].name", f"Two {kind} are called {entry.name}. Rename one.")
        seen.add(key)
