"""The Athlete dashes, takes the gambles that are likely to pay, and spends Motivation until safely ahead."""

from statistics import mean

from starkeeper.gen.adventure.v1.race_pb import Competitor, RaceMode
from starkeeper.systems.adventure.challenge.games.race import HEAD_START, Race
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.challenge.terms import Result
from starkeeper.systems.adventure.rules.characters import spare_stress
from starkeeper.systems.adventure.rules.odds import chance_of

WORST_FALL = 4
"""A failed Risk does d4 damage."""


def race(game: Race) -> Choices:
    match game.state.pending:
        case "":
            yield from _turn(game)
        case Result.OBSTACLE:
            yield from _obstacle(game)
        case Result.RISK:
            # A success gains 2 spaces on the other competitors, and a failure loses 2. Going around loses 1.
            skill = game.ways(Result.RISK)[0]
            chance = chance_of(game.pool(skill), game.hits_needed(game.setup.risk_difficulty))
            least = 0.25 if _health(game) > WORST_FALL else 0.75
            yield Choice("attempt" if chance > least else "go_around")
        case Result.SHORTCUT:
            # A success gains 3 spaces, and a failure loses 1. Going around gains 1.
            pool = game.wits(game.ways(Result.SHORTCUT)[0])
            chance = mean(chance_of(pool, difficulty) for difficulty in (1, 2, 3, 4))
            yield Choice("attempt" if chance > 0.5 and _to_win(game) > 1 else "go_around")
        case Result.INTERFERENCE if _health(game) <= 2:
            yield Choice("defend_actively")


def _health(game: Race) -> int:
    return game.vehicle.hull if game.setup.by_vehicle else game.lead.sheet.hit_points


def _rival(game: Race) -> Competitor:
    """Return the competitor who matters most: the quarry in a chase, and otherwise the one in front."""
    field = game.state.competitors
    return field[0] if game.setup.mode == RaceMode.CHASE else max(field, key=lambda rival: rival.position)


def _to_win(game: Race) -> int:
    finish = _rival(game).position if game.setup.mode == RaceMode.CHASE else game.setup.goal
    return finish - game.state.position


def _to_lose(game: Race) -> int:
    finish = game.state.position if game.setup.mode == RaceMode.FLEE else game.setup.goal
    return finish - _rival(game).position


def _turn(game: Race) -> Choices:
    state = game.state
    sheet = game.lead.sheet
    on_foot = not game.setup.by_vehicle
    is_safe = state.position - _rival(game).position > HEAD_START
    if on_foot and is_safe and sheet.hit_points <= min(WORST_FALL, sheet.max_hit_points - 2):
        yield Choice("heal")
    yield Choice("dash")
    if _to_lose(game) == 1 and _to_win(game) > 1:
        yield from _interfere(game)
    if not is_safe and (on_foot or spare_stress(game.vehicle) or game.vehicle.hull > WORST_FALL):
        yield Choice("double_dash")
    yield Choice("end_turn")


def _interfere(game: Race) -> Choices:
    rival = _rival(game)
    attack = game.interference_dice(obstruct=False)
    obstruction = game.interference_dice(obstruct=True)
    if chance_of(max(attack, obstruction), green=rival.defence) > 0.5:
        yield Choice("interfere" if attack >= obstruction else "obstruct", target=rival.id)


def _obstacle(game: Race) -> Choices:
    skill = "Piloting" if game.setup.by_vehicle else game.ways(Result.OBSTACLE)[0]
    toll = int(game.setup.by_vehicle and not spare_stress(game.vehicle))
    can_clear = chance_of(game.pool(skill), game.hits_needed(1)) > 0
    yield Choice("attempt" if can_clear and _health(game) - toll > 1 else "go_around")
