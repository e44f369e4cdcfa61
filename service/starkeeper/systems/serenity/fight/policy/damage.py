"""The average damage that automatic play expects of an attack, from exact odds.

An enemy's real dice may be concealed, so every enemy is assumed to dodge with d8 + d6.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from starkeeper.systems.serenity.fight.attacks import ALL_OUT_SHOTS
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances, Contest
from starkeeper.systems.serenity.rules.pools import Part, Pool
from starkeeper.systems.serenity.rules.rolls import botched_total
from starkeeper.systems.serenity.rules.steps import SIDES, step_of

MOST_SHOTS = 3
_AGILITY = Part("", step_of("d8"))
_ATHLETICS = step_of("d6")
_WITHOUT_DODGE = 0.6
"""A complex action's damage is multiplied by this, because the attacker gives up their dodge."""
_KEEPING_COVER = 2
"""A snapshot's damage is multiplied by this, because the attacker keeps heavy cover."""
_GRAPPLE_DAMAGE = 0.5
"""The damage that a hold is counted as. It is low, so that only those whose blows do almost nothing wrestle."""
_PLAIN_RULES = House(None)


class Manner(Enum):
    PLAIN = auto()
    QUICK = auto()
    ALL_OUT = auto()
    SNAPSHOT = auto()
    CHARGE = auto()
    GRAPPLE = auto()


class Dice(NamedTuple):
    """An attacker's steps with one weapon, and how many quick attacks its ammunition allows."""

    attribute: int
    skill: int
    damage: int
    shots: int


class Obstacles(NamedTuple):
    """What the attacker can see of a target's defences."""

    fixed: int
    """The total to reach, if the target rolls no defence."""
    dodges: bool
    cover: int
    armour: int


@lru_cache(maxsize=8192)
def best_manner(dice: Dice, steps: int, obstacles: Obstacles, manners: tuple[Manner, ...]) -> tuple[float, Manner]:
    """Return the most that an attack with so many skill steps is worth, and the manner that gives it."""
    return max(((_worth(dice, steps, obstacles, manner), manner) for manner in manners), key=lambda pair: pair[0])


@lru_cache(maxsize=1024)
def chance_to_hear(alertness: int, perception: int, difficulty: int) -> float:
    return Chances(Pool(_PLAIN_RULES, Part("", alertness), Part("", perception))).of_success(difficulty)


def _worth(dice: Dice, steps: int, obstacles: Obstacles, manner: Manner) -> float:
    match manner:
        case Manner.PLAIN:
            return _damage(dice, steps, obstacles)
        case Manner.QUICK:
            return _WITHOUT_DODGE * sum(_damage(dice, steps - n, obstacles, n) for n in range(dice.shots))
        case Manner.ALL_OUT:
            return _WITHOUT_DODGE * _damage(dice, steps + 2, obstacles) if dice.shots >= ALL_OUT_SHOTS else 0
        case Manner.SNAPSHOT:
            return _KEEPING_COVER * _damage(dice, steps - 2, obstacles)
        case Manner.CHARGE:
            return _WITHOUT_DODGE * _damage(dice, steps - 1, obstacles)
        case Manner.GRAPPLE:
            return _GRAPPLE_DAMAGE * sum(_margins(dice.attribute, dice.skill + steps, obstacles, 0)[:1])


def _damage(dice: Dice, steps: int, obstacles: Obstacles, earlier_attacks: int = 0) -> float:
    die = sum((sides + 1) / 2 for sides in SIDES[dice.damage])
    reached = _margins(dice.attribute, dice.skill + steps, obstacles, earlier_attacks)
    exactly = (chance - beyond for chance, beyond in zip(reached, [*reached[1:], 0], strict=False))
    return sum(chance * max(0, margin + die - obstacles.armour) for margin, chance in enumerate(exactly))


@lru_cache(maxsize=8192)
def _margins(attribute: int, skill: int, obstacles: Obstacles, earlier_attacks: int) -> tuple[float, ...]:
    """Return the chance to hit by 0 or more, by 1 or more, and so on while there is one."""
    attack = Pool(_PLAIN_RULES, Part("", attribute), Part("", 0), skill_steps=[("", skill)])
    defence = Pool(_PLAIN_RULES, _AGILITY, Part("", _ATHLETICS - earlier_attacks if obstacles.dodges else 0))
    margins = range(obstacles.cover, sum(2 * part.step for part in attack.parts()))
    if obstacles.fixed:
        alone = Chances(attack)
        return tuple(alone.of_success(obstacles.fixed + margin) for margin in margins)
    contest = Contest(attack, defence)
    botched = botched_total(defence)
    return tuple(contest.first_beats(margin, botched) for margin in margins)
