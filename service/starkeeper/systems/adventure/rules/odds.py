"""Exact odds of red dice against green, counted in whole numbers."""

from functools import lru_cache
from math import comb

from starkeeper.core.odds import Odds
from starkeeper.systems.adventure.rules.dice import CRITICAL, EVADE, FOCUS, GREEN, HIT, MAX_POOL, RED


def _binomial(count: int, good: int, bad: int) -> list[int]:
    """Return the ways for exactly 0, 1, ... `count` dice to come up good."""
    return [comb(count, some) * good**some * bad ** (count - some) for some in range(count + 1)]


def hit_odds(
    red: int, green: int = 0, *, focus: bool = False, target_lock: bool = False, defence_focus: bool = False
) -> Odds:
    """Return the odds of the Hits left after Evades, with each Critical counted as two."""
    hit = RED.count(HIT) + (RED.count(FOCUS) if focus else 0)
    critical = RED.count(CRITICAL)
    miss = len(RED) - hit - critical
    if target_lock:
        # A miss is rolled again, so count the ways for a pair of rolls.
        hit = hit * (len(RED) + miss)
        critical = critical * (len(RED) + miss)
        miss = miss * miss
    evade = GREEN.count(EVADE) + (GREEN.count(FOCUS) if defence_focus else 0)
    evading = _binomial(green, evade, len(GREEN) - evade)
    ways = [0] * (2 * red + 1)
    for criticals in range(red + 1):
        critical_ways = comb(red, criticals) * critical**criticals
        for plain, plain_ways in enumerate(_binomial(red - criticals, hit, miss)):
            red_ways = critical_ways * plain_ways
            left = plain + 2 * criticals
            # Each further Evade takes off a Hit while there is one, and then a Critical.
            for evades, green_ways in enumerate(evading):
                ways[left] += red_ways * green_ways
                if left:
                    left -= 1 if evades < plain else 2
    return Odds(dict(enumerate(ways)))


@lru_cache(maxsize=1024)
def pool_odds(
    red: int, green: int = 0, *, focus: bool = False, target_lock: bool = False, defence_focus: bool = False
) -> Odds:
    """Return `hit_odds` for pools of any size, by first limiting each to the dice that would really be thrown."""
    red = min(max(red, 0), MAX_POOL)
    green = min(max(green, 0), MAX_POOL)
    return hit_odds(red, green, focus=focus, target_lock=target_lock, defence_focus=defence_focus)


def evade_odds(green: int) -> Odds:
    """Return the odds of the Evades on some green dice, with no token spent."""
    evade = GREEN.count(EVADE)
    return Odds(dict(enumerate(_binomial(min(green, MAX_POOL), evade, len(GREEN) - evade))))


def chance_of(red: int, difficulty: int = 1, *, green: int = 0) -> float:
    """Return the chance of enough Hits, with no token spent."""
    return chance_of_reaching(pool_odds(red, green), difficulty)


def chance_of_reaching(odds: Odds, difficulty: int) -> float:
    return odds.chance(lambda hits: hits >= difficulty)


def mean_hits(red: int, green: int = 0) -> float:
    return mean_of(pool_odds(red, green))


def mean_of(odds: Odds) -> float:
    return sum(hits * ways for hits, ways in odds.ways.items()) / sum(odds.ways.values())
