"""A character's rolls: a check, a contest, a long task and an attack outside a fight."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, featuring, flag, number, rare
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.serenity.v1 import check_service_pb as pb
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition, Stakes, Trait
from starkeeper.gen.serenity.v1.fight_service_pb import ResolveAttackRequest
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.serenity.fight.chances import chance_of
from starkeeper.systems.serenity.fight.lone_attack import stage
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, STORIED_PAST
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances, Contest
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.pools import Pool, pool_of, skill_part, stake
from starkeeper.systems.serenity.rules.rolls import COMPLEX_FACTOR, MOST_ROLLS
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES
from starkeeper.systems.serenity.views import fight_attacks
from starkeeper.systems.serenity.views.questions import difficulty, stakes_in, stakes_questions

_GROUP = "Rolls"
_USUAL_ATTRIBUTES = {
    Attribute.AGILITY: (
        "Athletics",
        "Covert",
        "Guns",
        "Heavy Weapons",
        "Pilot",
        "Planetary Vehicles",
        "Ranged Weapons",
    ),
    Attribute.STRENGTH: ("Melee Weapon Combat", "Unarmed Combat"),
    Attribute.ALERTNESS: ("Medical Expertise", "Perception", "Survival"),
    Attribute.WILLPOWER: ("Animal Handling", "Discipline", "Influence", "Performance"),
}
"""The rules pair no skill with an attribute, so these are only defaults. Any other skill has Intelligence."""


class _Roll(NamedTuple):
    attribute: Attribute
    second: str | Attribute

    def fields(self) -> dict[str, Any]:
        """Return the roll as the fields of a request."""
        if isinstance(self.second, str):
            return {"attribute": ATTRIBUTES[self.attribute], "skill": self.second}
        return {"attribute": ATTRIBUTES[self.attribute], "second_attribute": ATTRIBUTES[self.second]}


_ENDURANCE = _Roll(Attribute.VITALITY, Attribute.WILLPOWER)
_ATTRIBUTE = rare(
    choice(
        "attribute",
        "With which attribute",
        [Option("usual", "The usual one"), *(Option(name.lower(), name, one) for one, name in ATTRIBUTES.items())],
        checked=False,
    )
)
_STEPS = rare(number("steps", "Die sizes up or down for circumstances", -6, 6, 0))


def _rolls(house: House) -> dict[str, _Roll]:
    usual = {skill: attribute for attribute, skills in _USUAL_ATTRIBUTES.items() for skill in skills}
    return {
        **{skill.name: _Roll(usual.get(skill.name, Attribute.INTELLIGENCE), skill.name) for skill in house.skills},
        "Endurance roll": _ENDURANCE,
        "Initiative roll": _Roll(Attribute.AGILITY, Attribute.ALERTNESS),
        "An attribute alone": _Roll(Attribute.STRENGTH, ""),
    }


class _Roller:
    """Asks a character what they roll, and reads the answers."""

    def __init__(self, character: Character, house: House) -> None:
        self._person = Person(character)
        self._house = house
        self._is_able = character.condition == Condition.ACTIVE
        rolls = _rolls(house) if self._is_able else {"Endurance roll": _ENDURANCE}
        best_first = sorted(rolls, key=lambda name: -skill_part(character, name).step)
        asked = choice("skill", "What to roll", [self._option(name, rolls[name]) for name in best_first], checked=False)
        self.questions = [asked, _ATTRIBUTE] if self._is_able else [asked]
        trained = (name for name in rolls if skill_part(character, name).step)
        self.everyday = [featuring(asked, [*trained, "Endurance roll"]), *self.questions[1:]]
        self.stakes = [_STEPS, *stakes_questions(character)]

    def _option(self, name: str, roll: _Roll) -> Option:
        label = f"{name}: {pool_of(self._person, *roll, self._house)}"
        return Option(name, label, roll, f"Usually with {ATTRIBUTES[roll.attribute]}.")

    def roll(self, answers: Answers) -> _Roll:
        usual = answers["skill"]
        return _Roll(answers.get("attribute") or usual.attribute, usual.second)

    def fields(self, answers: Answers) -> dict[str, Any]:
        """Return what a check, a challenger and a complex action have in common."""
        stakes = stakes_in(answers) or Stakes()
        traits = [Trait(name=name) for name in stakes.traits]
        if stakes.storied_past_hinders:
            traits.append(Trait(name=STORIED_PAST, penalty=True))
        return {
            **self.roll(answers).fields(),
            "character": self._person.sheet,
            "traits": traits,
            "modifiers": [Modifier(label="circumstances", value=answers["steps"])] if answers["steps"] else [],
            "risk": stakes.risk,
            "plot_points": stakes.plot_points,
            "plot_points_after": stakes.plot_points_after,
        }

    def pool(self, answers: Answers) -> Pool:
        pool = pool_of(self._person, *self.roll(answers), self._house)
        pool.skill_steps.append(("circumstances", answers["steps"]))
        return stake(pool, stakes_in(answers))


def offers(character: Character, others: list[Option], house: House, at: Viewpoint) -> Iterator[Offer]:
    roller = _Roller(character, house)
    yield Offer(
        "check",
        "Roll a check",
        lambda answers: pb.ResolveCheckRequest(difficulty_name=answers["difficulty"], **roller.fields(answers)),
        help="Add an attribute's die to a skill's, and reach the difficulty. 7 over is extraordinary.",
        group=_GROUP,
        is_check=True,
        questions=[*roller.everyday, difficulty(), *roller.stakes],
        chance=lambda answers: Chances(roller.pool(answers)).of_success(DIFFICULTIES[answers["difficulty"]]),
    )
    if character.condition != Condition.ACTIVE:
        return
    opposed_first = sorted(others, key=lambda other: other.means.person.sheet.npc == character.npc)
    yield _contest(roller, [other for other in opposed_first if other.means.is_able], house)
    yield Offer(
        "long-task",
        "Work at a long task",
        lambda answers: pb.ResolveComplexActionRequest(
            difficulty_name=answers["difficulty"], max_rolls=answers["rolls"], **roller.fields(answers)
        ),
        help=f"Rolls add up to {COMPLEX_FACTOR} times the difficulty. A botch makes it harder.",
        group=_GROUP,
        is_check=True,
        questions=[
            *roller.questions,
            difficulty(),
            number("rolls", "The most rolls that there is time for", 1, MOST_ROLLS, 10),
            *roller.stakes,
        ],
    )
    yield _attack(
        character, [one for one in opposed_first if one.means.person.sheet.condition != Condition.DEAD], house, at
    )


def _contest(roller: _Roller, opponents: list[Option], house: House) -> Offer:
    resisting = [Option("same", "The same as you"), *(Option(name, name, roll) for name, roll in _rolls(house).items())]

    def theirs(answers: Answers) -> _Roll:
        return answers["against"] or roller.roll(answers)

    def chance(answers: Answers) -> float:
        return Contest(roller.pool(answers), pool_of(answers.target.person, *theirs(answers), house)).first_wins()

    return Offer(
        "contest",
        "Roll against someone",
        lambda answers: pb.ResolveOpposedCheckRequest(
            challenger=pb.Challenger(**roller.fields(answers)),
            opponent=pb.Opponent(character=answers.target.given, **theirs(answers).fields()),
        ),
        help="You both roll, and the higher wins. You win a tie.",
        group=_GROUP,
        is_check=True,
        targets=opponents,
        questions=[*roller.questions, choice("against", "What they roll", resisting, checked=False), *roller.stakes],
        chance=chance,
    )


def _attack(attacker: Character, targets: list[Option], house: House, at: Viewpoint) -> Offer:
    weapons = [
        option._replace(help="")
        for option in fight_attacks.weapon_options(attacker, attacker.weapons, next(iter(attacker.weapons), None))
    ]
    questions: list[Question] = [choice("weapon", "With what", weapons), *fight_attacks.CALLED_SHOT]
    if at.is_gamekeeper:
        questions.append(flag("surprised", "They do not see it coming"))

    def build(answers: Answers) -> ResolveAttackRequest:
        return ResolveAttackRequest(
            attacker=attacker,
            target=answers.target.given,
            attack=fight_attacks.attack_in(answers),
            stakes=stakes_in(answers),
            surprised=answers.get("surprised", False),
        )

    return Offer(
        "attack",
        "Attack, outside a fight",
        build,
        help="One blow, or one shot at the weapon's usual range. They dodge, and do not strike back.",
        group=_GROUP,
        targets=targets,
        questions=[*questions, *stakes_questions(attacker)],
        confirm="This can wound or kill them. Attack?",
        chance=lambda answers: chance_of(*stage(copy_of(build(answers)), house, Narrator.for_trial())),
    )
