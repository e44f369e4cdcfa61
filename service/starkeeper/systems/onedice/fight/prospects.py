"""Rates each possible attack by its worth: the share of the target's Health that it is expected to take.

The functions take plain numbers, so that their results are cached across all the runs of a forecast.
"""

from functools import lru_cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from starkeeper.gen.onedice.v1.equipment_pb import Poison
from starkeeper.systems.onedice.fight.fighters import EDGE, Blow, Fighter

THRIFT = 3
"""The policy buys a sure hit only if it is worth this many ordinary attacks, since the point could save its life."""
_STUN = 0.01
"""The worth of a stun, as a fraction of the worth of 1 damage."""
_FACES = range(1, 7)
_GUESSED_DEFENCE = 5
_GUESSED_HEALTH = 9


class Guard(Struct, frozen=True):
    """A target's figures, as far as an attacker knows them."""

    defence: int
    energy_shield: int
    health: int
    """Its Health, or the number of mooks."""
    mooks: bool
    advantage: bool
    cover: bool
    exposed: bool
    stunned: bool


class Means(Struct, frozen=True, cache_hash=True):
    """An attacker's weapons, Move and Stunt Points, and the house rules for hitting."""

    blows: tuple[Blow, ...]
    pace: int
    can_pay: bool
    tie_hits: bool
    lucky_hits: bool


class Prospect(Struct, frozen=True):
    worth: float
    blow: int = 0
    """The index of the attack in `Means.blows`."""
    paid: bool = False
    """Whether it takes a Stunt Point to ignore Defence."""
    close_to: int | None = None
    """The distance to move to first, if any."""


NOTHING = Prospect(0)


def is_players(actor: Fighter) -> bool:
    return actor.adventurer or bool(actor.controllers)


def must_guess(actor: Fighter, target: Fighter) -> bool:
    """Whether the actor has to guess the target's figures. The Gamekeeper's combatants never have to."""
    return target.body.secrecy is not None and is_players(actor)


def guard_of(actor: Fighter, target: Fighter, round_: int) -> Guard:
    return guessed_guard(target, round_) if must_guess(actor, target) else true_guard(target)


def guessed_guard(target: Fighter, round_: int) -> Guard:
    """Return a guess at a concealed target's figures. The guess at its Defence rises by 1 for each round it lasts."""
    return replace(true_guard(target), defence=_GUESSED_DEFENCE + round_, energy_shield=0, health=_GUESSED_HEALTH)


def true_guard(target: Fighter) -> Guard:
    state = target.state
    exposed = state.exposed or state.task is not None
    mooks = target.mooks is not None
    stunned = state.stunned_rounds > 0
    return Guard(
        target.own_defence, target.energy_shield, target.health, mooks, state.advantage, state.cover, exposed, stunned
    )


def share(guard: Guard, damage: int) -> float:
    lost = max(1, (damage + 1) // 2) if guard.mooks else damage
    return min(lost / max(guard.health, 1), 1)


def _by_poison(poison: Poison, guard: Guard) -> float:
    if poison == Poison.LETHAL:
        return sum(share(guard, face) for face in _FACES) / 6
    if guard.mooks:
        return share(guard, 0)
    return 0 if guard.stunned else _STUN * share(guard, 1)


def rolled(blow: Blow, guard: Guard, distance: int, tie_hits: bool, lucky_hits: bool) -> float:
    """Return the worth of one ordinary attack."""
    defence = guard.defence
    if blow.energy:
        defence += guard.energy_shield
    if guard.advantage or (guard.cover and distance and not blow.ram):
        defence += EDGE
    if guard.exposed:
        defence -= EDGE
    total = 0.0
    for face in _FACES:
        margin = face + blow.bonus - defence
        if margin > 0 or (margin == 0 and tie_hits):
            total += _by_poison(blow.poison, guard) if blow.poison else share(guard, margin + blow.damage)
        elif face == 6 and lucky_hits and blow.damage:
            total += share(guard, blow.damage)
    return total / 6


def bought(blow: Blow, guard: Guard) -> float:
    """Return the worth of a sure hit that is bought with a Stunt Point."""
    if blow.poison:
        return _by_poison(blow.poison, guard)
    return sum(share(guard, face + blow.damage) for face in _FACES) / 6


def _at(means: Means, number: int, guard: Guard, distance: int) -> Prospect:
    blow = means.blows[number]
    if distance > blow.reach or (blow.thrown and not distance):
        return NOTHING
    free = rolled(blow, guard, distance, means.tie_hits, means.lucky_hits)
    only_stuns = blow.poison == Poison.STUNNING and not guard.mooks
    paid = bought(blow, guard) / THRIFT if means.can_pay and not only_stuns else 0
    return Prospect(max(free, paid), number, paid > free)


@lru_cache(maxsize=8192)
def best_prospect(means: Means, guard: Guard, distance: int) -> Prospect:
    """Return the best attack, from here or after a move. Its worth is divided by the number of turns that it takes."""
    later = replace(guard, exposed=False)
    prospects = [NOTHING, *(_at(means, number, guard, distance) for number in range(len(means.blows)))]
    for number, blow in enumerate(means.blows if means.pace else ()):
        for stop in (blow.reach, 0):
            if stop < distance:
                turns = ceil((distance - stop) / means.pace) + 1
                prospects.append(Prospect(_at(means, number, later, stop).worth / turns, number, close_to=stop))
    return max(prospects, key=lambda prospect: prospect.worth)
