"""Finds the best plan for one weapon against one enemy.

A plan's worth is its average damage, divided by the rounds that it takes. Plans depend only on a few plain figures, so
that they can be cached between the runs of a forecast.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from starkeeper.core.wording import sum_of
from starkeeper.systems.serenity.fight.policy.damage import Dice, Manner, Obstacles, best_manner, chance_to_hear
from starkeeper.systems.serenity.fight.scene import REACH, RUN, WALK
from starkeeper.systems.serenity.rules.ranges import Ranges, hearing_penalty
from starkeeper.systems.serenity.rules.steps import AVERAGE

_LEAVING_COVER = 0.5
"""The worth of a plan that gives up cover is multiplied by this."""
_USUAL = (Manner.PLAIN, Manner.QUICK, Manner.ALL_OUT)


class Approach(Enum):
    ATTACK = auto()
    AIM = auto()
    CLOSE_IN = auto()


class Hearing(NamedTuple):
    alertness: int
    perception: int
    deaf: bool


class Stance(NamedTuple):
    """How the attacker is placed."""

    ranges: Ranges
    simple: bool
    """The plan must begin with a simple action."""
    prone: bool
    can_run: bool
    in_cover: bool
    can_snapshot: bool
    hearing: Hearing | None
    """The attacker's dice for finding enemies by ear; None if they can see."""


class Armament(NamedTuple):
    """A weapon, or bare hands."""

    dice: Dice
    range: int = 0
    bare: bool = False
    in_hand: bool = True
    empty: bool = False
    delay: int = 0
    """The rounds that it takes to pick up and to load."""


class Target(NamedTuple):
    """An enemy, as the attacker sees them."""

    adjacent: bool
    aimed: bool
    held: bool
    to_shots: Obstacles
    to_blows: Obstacles


class Plan(NamedTuple):
    worth: float
    manner: Manner
    approach: Approach
    feet_to_go: int = 0


@lru_cache(maxsize=16384)
def best_plan(stance: Stance, arm: Armament, target: Target, feet: int) -> Plan:
    plans = _Planner(stance, arm, target, feet).plans()
    return max(plans, key=lambda plan: plan.worth, default=Plan(0, Manner.PLAIN, Approach.CLOSE_IN))


class _Planner(NamedTuple):
    stance: Stance
    arm: Armament
    target: Target
    feet: int

    def plans(self) -> Iterator[Plan]:
        return self._shots() if self.arm.range else self._blows()

    def _shots(self) -> Iterator[Plan]:
        stance, arm, target, feet = self
        manners = (*_USUAL, Manner.SNAPSHOT) if stance.can_snapshot else _USUAL
        single = tuple(manner for manner in manners if manner != Manner.QUICK)
        aimed = target.aimed and arm.in_hand
        dark = stance.hearing is not None
        if stance.ranges.carries(arm.range, feet, aimed=False):
            yield self._at_once(manners, aimed=False)
        if stance.ranges.carries(arm.range, feet, aimed=True):
            if aimed:
                yield self._at_once(single, aimed=True)
            elif not dark and not stance.simple:
                worth, manner = self._attack(feet, single, aimed=True)
                yield Plan(worth / (2 + max(arm.delay, not arm.in_hand)), manner, Approach.AIM)
        wanted = min(REACH, arm.range) if dark else arm.range
        if feet > wanted and not target.adjacent:
            yield self._closing(wanted, _USUAL)

    def _blows(self) -> Iterator[Plan]:
        manners = (*_USUAL, Manner.GRAPPLE) if self.arm.bare and not self.target.held else _USUAL
        yield self._at_once(manners, aimed=False) if self.target.adjacent else self._closing(REACH, manners)

    def _at_once(self, manners: tuple[Manner, ...], *, aimed: bool) -> Plan:
        if self.stance.simple and not self.arm.delay:
            manners = (Manner.PLAIN,)
        worth, manner = self._attack(self.feet, manners, aimed=aimed)
        return Plan(worth / (1 + self.arm.delay), manner, Approach.ATTACK)

    def _closing(self, to_feet: int, manners: tuple[Manner, ...]) -> Plan:
        """Plan to move to a distance of `to_feet`, and attack from there. A charge adds a blow on the way."""
        stance = self.stance
        worth, manner = self._attack(to_feet, manners)
        feet_to_go = self.feet - to_feet
        rounds = max(1, ceil(feet_to_go / (RUN if stance.can_run else WALK))) + stance.prone
        if not self.arm.range and stance.can_run and not stance.simple and rounds == 1:
            on_the_way, _ = self._attack(to_feet, (Manner.CHARGE,))
            worth += on_the_way
            manner = Manner.CHARGE if on_the_way else manner
        if stance.in_cover:
            worth *= _LEAVING_COVER
        return Plan(worth / (1 + rounds + self.arm.delay), manner, Approach.CLOSE_IN, feet_to_go)

    def _attack(self, feet: int, manners: tuple[Manner, ...], *, aimed: bool = False) -> tuple[float, Manner]:
        stance, arm, target, _ = self
        hearing = stance.hearing
        steps = sum_of(stance.ranges.skill_steps(arm.range, feet, dark=bool(hearing), aimed=aimed))
        if target.held:
            steps -= 2
        if not arm.in_hand and not arm.delay:
            steps -= 1
        worth, manner = best_manner(arm.dice, steps, target.to_shots if arm.range else target.to_blows, manners)
        if hearing is None:
            return worth, manner
        if hearing.deaf and feet > REACH and not target.adjacent:
            return 0, manner
        return worth * chance_to_hear(hearing.alertness, hearing.perception, AVERAGE + hearing_penalty(feet)), manner
