"""Gathering the dice for a roll: attribute, skill, traits, and the die bought with plot points and risk."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import Term, counted, quoted, sum_of
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Stakes, Trait
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.subjects import Subject, Thing
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, STORIED_PAST, die_of, has_wound_penalty
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.steps import NAMES, TOP_STEP, step_of

WOUND_PENALTY = -2
ANYONE = Subject("", "The character")
"""The roller of plain dice, when a request has no character."""


class Part(NamedTuple):
    label: str
    step: int
    sign: int = 1


@dataclass(slots=True)
class Pool:
    house: House
    attribute: Part
    second: Part
    paired: bool = False
    """The second part is another attribute, not a skill."""
    character: Character | None = None
    ship: Ship | None = None
    by: Subject = ANYONE
    attribute_steps: list[Term] = field(default_factory=list)
    skill_steps: list[Term] = field(default_factory=list)
    both_steps: int = 0
    """The wound penalty on a roll of two attributes, which lowers each."""
    traits: list[Part] = field(default_factory=list)
    risk: int = 0
    points: int = 0
    points_after: int = 0
    paid: bool = False
    """The points were spent on an earlier roll of this pool, and are not spent again."""
    least_botch: int = 0
    """The roll botches as at this level of risk, if that is higher than its own."""

    @property
    def bought(self) -> int:
        return self.risk + self.points

    @property
    def botch_level(self) -> int:
        return max(self.risk, self.least_botch)

    @property
    def about(self) -> tuple[Thing, ...]:
        """Those whose figures its dice show."""
        return self.by, self.ship

    def parts(self) -> list[Part]:
        """Every part but the bought die, after its steps, in the order rolled."""
        first = self.attribute
        second = self.second
        if self.both_steps:
            first = _shifted(first, self.both_steps, 1)
            second = _shifted(second, self.both_steps, 1)
        if self.attribute_steps or self.skill_steps:
            on_attribute = sum_of(self.attribute_steps)
            on_skill = sum_of(self.skill_steps)
            if not self.paired:
                first = _shifted(first, on_attribute, 1)
                second = _shifted(second, on_skill, 0)
            elif first.step <= second.step:
                first = _shifted(first, on_attribute + on_skill, 1)
            else:
                second = _shifted(second, on_attribute + on_skill, 1)
        return [first, second, *self.traits] if second.step else [first, *self.traits]

    @property
    def off_the_ladder(self) -> bool:
        """Whether its steps would take a die past either end."""
        attribute = self.attribute.step + sum_of(self.attribute_steps)
        skill = self.second.step + sum_of(self.skill_steps)
        return not self.paired and not (1 <= attribute <= TOP_STEP and 0 <= skill <= TOP_STEP)

    def __str__(self) -> str:
        parts = [*self.parts(), Part("", self.bought)]
        return " ".join(f"{'+' if part.sign > 0 else '-'} {NAMES[part.step]}" for part in parts if part.step)[2:]


@lru_cache(maxsize=1024)
def _shifted(part: Part, steps: int, lowest: int) -> Part:
    step = min(TOP_STEP, max(lowest, part.step + steps))
    return part if step == part.step else Part(part.label, step)


@lru_cache(maxsize=1024)
def _part(label: str, die: str) -> Part:
    return Part(label, step_of(die))


def attribute_part(character: Character, attribute: Attribute) -> Part:
    part = _part(ATTRIBUTES[attribute], die_of(character, attribute))
    if character.armour and attribute in (Attribute.AGILITY, Attribute.ALERTNESS):
        agility = attribute == Attribute.AGILITY
        if steps := sum(armour.agility_steps if agility else armour.alertness_steps for armour in character.armour):
            return _shifted(Part(f"{part.label} in armour", part.step), steps, 1)
    return part


def skill_part(character: Character, skill: str) -> Part:
    return _part(skill, character.skills.get(skill, ""))


def second_part(character: Character, second: str | Attribute) -> Part:
    """Return the second die of a roll: a skill by name, another attribute, or no die for ""."""
    return skill_part(character, second) if isinstance(second, str) else attribute_part(character, second)


def pool_of(person: Person, attribute: Attribute, second: str | Attribute, house: House) -> Pool:
    """Build a character's roll of an attribute and a `second_part`, with any wound penalty."""
    character = person.sheet
    other = second_part(character, second)
    pool = Pool(house, attribute_part(character, attribute), other, not isinstance(second, str), character, by=person)
    if has_wound_penalty(character):
        add_wound_penalty(pool)
    return pool


def add_wound_penalty(pool: Pool) -> None:
    """Lower every attribute in the pool for wounds (Called Shots)."""
    if pool.paired:
        pool.both_steps = WOUND_PENALTY
    else:
        pool.attribute_steps.append(("wounds", WOUND_PENALTY))


def ship_pool(ship: Ship, attribute: Attribute, person: Person, skill: str, house: House) -> Pool:
    """Build a roll of the ship's attribute and a character's skill. Only the ship's wounds count (Crew Rules)."""
    part = Part(f"ship's {ATTRIBUTES[attribute]}", step_of(die_of(ship, attribute)))
    pool = Pool(house, part, skill_part(person.sheet, skill), character=person.sheet, ship=ship, by=person)
    if has_wound_penalty(ship):
        pool.attribute_steps.append(("the ship's wounds", WOUND_PENALTY))
    return pool


def endurance(person: Person, house: House) -> Pool:
    return pool_of(person, Attribute.VITALITY, Attribute.WILLPOWER, house)


def terms(modifiers: Iterable[Modifier]) -> list[Term]:
    return [(modifier.label or "modifier", modifier.value) for modifier in modifiers]


def traits_of(character: Character) -> dict[str, Trait]:
    past = [Trait(name=STORIED_PAST, die=character.storied_past)] if character.storied_past else []
    return {name_key(trait.name): trait for trait in [*past, *character.traits]}


def trait_part(character: Character, name: str, field: str, *, penalty: bool = False) -> Part:
    traits = traits_of(character)
    if (trait := traits.get(name_key(name))) is None:
        hint = suggestion(name, (trait.name for trait in traits.values()))
        error = invalid("UNKNOWN_NAME", f"The character has no trait called {quoted(name)}.{hint}", field)
        raise addressed(error, about=[character])
    return _trait_part(trait, penalty=penalty)


def _trait_part(trait: Trait, *, penalty: bool) -> Part:
    return Part(trait.name, step_of(trait.die), -1 if penalty or trait.penalty else 1)


def check_spending(character: Character | None, risk: int, before: int, after: int) -> None:
    if risk + before > TOP_STEP:
        message = f"Risk and plot points buy at most {TOP_STEP} steps (d12+d12), not {risk + before}. Spend fewer."
        raise invalid("INVALID_FIELD", message, "plotPoints")
    if character is not None and before + after > character.plot_points:
        held = counted(character.plot_points, "plot point")
        message = f"{Person(character).name} has {held}, and cannot stake {before + after}."
        error = not_allowed("NO_PLOT_POINTS", message, "plotPoints" if before else "plotPointsAfter")
        raise addressed(error, about=[character])


def check_stakes(character: Character, stakes: Stakes | None) -> None:
    if stakes is None:
        return
    with within("stakes"), refusals_about(character):
        check_spending(character, stakes.risk, stakes.plot_points, stakes.plot_points_after)
        for place, name in enumerate(stakes.traits):
            trait_part(character, name, f"traits[{place}]")
        if stakes.storied_past_hinders:
            trait_part(character, STORIED_PAST, "storiedPastHinders")


def stake(pool: Pool, stakes: Stakes | None) -> Pool:
    """Add stakes that `check_stakes` passed earlier, cut down to the plot points and traits that are still held."""
    character = pool.character
    if stakes is None or character is None:
        return pool
    pool.risk = stakes.risk
    pool.points = min(stakes.plot_points, character.plot_points, TOP_STEP - stakes.risk)
    pool.points_after = min(stakes.plot_points_after, character.plot_points - pool.points)
    hinders = dict.fromkeys(map(name_key, stakes.traits), False)
    if stakes.storied_past_hinders:
        hinders[name_key(STORIED_PAST)] = True
    held = traits_of(character)
    pool.traits = [_trait_part(held[key], penalty=penalty) for key, penalty in hinders.items() if key in held]
    return pool
