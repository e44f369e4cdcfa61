"""The Scout takes the cheapest way in, clears what blocks it, and Observes once that is likely to work."""

from heapq import heapify, heappop, heappush

from starkeeper.gen.adventure.v1.reconnaissance_pb import Barrier, Sentry
from starkeeper.systems.adventure.challenge.game import OBSTACLES
from starkeeper.systems.adventure.challenge.games.recon_board import GOAL, NEIGHBOURS, band_of, distance, ring
from starkeeper.systems.adventure.challenge.games.reconnaissance import Reconnaissance
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.challenge.terms import Find, Obstacle, Result, Step
from starkeeper.systems.adventure.rules.odds import chance_of

RESERVE = 2
"""The Stealth Tokens to keep for a slip or a search."""
HOPELESS = 0.02
"""A chance below which a roll is not worth trying."""


def reconnaissance(game: Reconnaissance) -> Choices:
    state = game.state
    scout = game.scout
    if state.pending == Step.PLACE or (state.moving and not state.pending):
        return  # This choice is the Gamekeeper's, so the first circle on offer is taken.
    if not scout.circle:
        yield Choice("enter", target=next(iter(_route(game, game.free(ring(0)), GOAL)), ""))
    elif state.pending == Result.SPOTTED:
        yield from _evade(game)
    elif not state.pending:
        yield from _turn(game)


def _evade(game: Reconnaissance) -> Choices:
    """Spend Motivation only to get away from a search that the tokens in hand may not cover."""
    searchers = [guard for guard in game.state.guards if guard.searching or game.alarmed]
    if game.scout.stealth <= RESERVE and _watchers(searchers, game.scout.circle):
        for circle in NEIGHBOURS[game.scout.circle]:
            if not _watchers(searchers, circle):
                yield Choice("sneak", target=circle)
    yield Choice("hide_in_place")


def _turn(game: Reconnaissance) -> Choices:
    state = game.state
    scout = game.scout
    red, green = game.observation_dice()
    chance = chance_of(red, green=green) if game.in_sight() else 0
    way = _route(game, [scout.circle], GOAL)[1:]
    if scout.stealth < RESERVE:
        yield Choice("hide")
    if chance > 0.5 or (chance > HOPELESS and not game.free(way[:1])):
        yield Choice("observe")
    if not way and band_of(scout.circle) < GOAL and (state.intel or state.overheard):
        yield Choice("withdraw")
        way = _route(game, [scout.circle], 0)[1:]
    if way:
        yield from _step(game, way)
    if chance:
        yield Choice("observe")
    # Where Intel is in sight, roll the die, which may add Observation dice. Elsewhere just Hide, which gains tokens and
    # makes the Guards move.
    yield Choice("hide_and_watch" if game.in_sight() else "hide")
    yield Choice("end_turn")


def _step(game: Reconnaissance, way: list[str]) -> Choices:
    state = game.state
    spare = game.scout.stealth - RESERVE
    barrier = next((one for one in state.obstacles if one.circle == way[0]), None)
    guard = next((one for one in state.guards if one.circle == way[0]), None)
    if barrier is not None:
        yield Choice("interact", Find.KEY, barrier.circle)
        if spare >= 1:
            yield Choice("interact", _best_skill(game, barrier), barrier.circle)
    elif guard is not None:
        if spare >= 1 and _ambush_chance(game, guard) >= _lure_chance(game, guard):
            yield Choice("surprise_attack", target=guard.id)
        elif spare >= 1:
            for circle in sorted(game.lures(guard.circle), key=lambda one: one in way):
                yield Choice("distract", target=circle)
    else:
        if spare >= 2 and len(way) > 1:
            yield Choice("dash", target=way[1])
        yield Choice("sneak", target=way[0])


def _watchers(guards: list[Sentry], circle: str) -> int:
    return sum(distance(guard.circle, circle) == 1 for guard in guards)


def _best_skill(game: Reconnaissance, barrier: Barrier) -> str:
    return max(OBSTACLES[barrier.kind], key=lambda skill: game.pool(skill, game.who))


def _ambush_chance(game: Reconnaissance, guard: Sentry) -> float:
    setup = game.setup
    if setup.protected_guards:
        return 0
    return chance_of(game.who.sheet.attack, max(setup.guard_hit_points - guard.damage, 1), green=setup.guard_armour)


def _lure_chance(game: Reconnaissance, guard: Sentry) -> float:
    if not game.lures(guard.circle):
        return 0
    return chance_of(game.pool("Stealth", game.who), green=game.setup.guard_alertness)


def _chances(game: Reconnaissance) -> dict[str, float]:
    """Return, for each occupied circle, the chance of clearing it in one try."""
    state = game.state
    chances = {other.circle: 0.0 for other in state.scouts if other is not game.scout}
    for guard in state.guards:
        chances[guard.circle] = max(_ambush_chance(game, guard), _lure_chance(game, guard))
    for barrier in state.obstacles:
        pool = game.pool(_best_skill(game, barrier), game.who)
        has_key = state.keys and barrier.kind == Obstacle.LOCKED_DOOR
        chances[barrier.circle] = 1 if has_key else chance_of(pool, game.setup.obstacle_difficulty)
    return chances


def _route(game: Reconnaissance, starts: list[str], band: int) -> list[str]:
    """Return the path from a start to a band that takes the fewest actions, or an empty list if there is no path.

    Each try at clearing a blocked circle counts as three actions: one for the try, and a turn of Hiding to regain its
    tokens.
    """
    chances = _chances(game)
    frontier = [(0.0, [start]) for start in starts]
    heapify(frontier)
    reached = set()
    while frontier:
        actions, way = heappop(frontier)
        if band_of(way[-1]) == band:
            return way
        if way[-1] in reached:
            continue
        reached.add(way[-1])
        for circle in NEIGHBOURS[way[-1]]:
            cost = 1 + _watchers(game.state.guards, circle) / 2
            if circle not in chances:
                heappush(frontier, (actions + cost, [*way, circle]))
            elif chances[circle] > HOPELESS:
                heappush(frontier, (actions + cost + 3 / chances[circle], [*way, circle]))
    return []
