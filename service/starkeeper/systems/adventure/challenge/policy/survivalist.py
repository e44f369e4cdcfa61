"""The Survivalist's policies."""

from starkeeper.systems.adventure.challenge.games.animal_handling import CARE, AnimalHandling
from starkeeper.systems.adventure.challenge.games.survival import Survival
from starkeeper.systems.adventure.challenge.games.tracking import Tracking
from starkeeper.systems.adventure.challenge.games.travel import Travel
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.challenge.terms import Result
from starkeeper.systems.adventure.rules.characters import spare_stress
from starkeeper.systems.adventure.rules.odds import chance_of

UNHURRIED_PACE = 0.5
"""The hexes that Track results alone give in a round."""


def animal_handling(game: AnimalHandling) -> Choices:
    """Meet the greatest need.

    If the card is hidden, calm a frightened animal, and otherwise feed it twice for each rest.
    """
    seen = game.state.seen
    if seen is not None:
        yield Choice(max(CARE, key=lambda care: sum(getattr(seen, need) for need in CARE[care][1])))
    elif game.state.frightened:
        yield Choice("calm")
    else:
        yield Choice("feed" if game.challenge.round % 3 else "rest")


def survival(game: Survival) -> Choices:
    """Stopping costs nothing, so always stop."""
    yield from _stop()


def tracking(game: Tracking) -> Choices:
    yield from _hurry(game)
    yield from _stop()


def travel(game: Travel) -> Choices:
    """Hurry only if an easy pace would miss the time limit."""
    hexes = game.setup.distance - game.state.position
    rounds = game.setup.round_limit - game.challenge.round
    if game.setup.round_limit and hexes > UNHURRIED_PACE * rounds / 2:
        yield from _hurry(game)
    yield from _use_stores(game)
    yield from _stop()


def _stop() -> Choices:
    yield Choice("procure")
    yield Choice("rest")
    yield Choice("shelter")


def _use_stores(game: Tracking | Travel) -> Choices:
    store = game.camp.food if game.camp.pending == Result.FOOD else game.camp.water
    if store >= len(game.mouths):
        yield Choice("consume")


def _hurry(game: Tracking | Travel) -> Choices:
    """Press on unless that would leave someone with under half their Hit Points.

    Brave a Storm only if getting Lost is unlikely.
    """
    yield from _use_stores(game)
    sheets = [member.sheet for member in game.mouths]
    if all(spare_stress(sheet) or 2 * (sheet.hit_points - 1) >= sheet.max_hit_points for sheet in sheets):
        yield Choice("consume")
        if game.camp.pending != Result.STORM or chance_of(game.pool("Survival"), game.outfit.difficulty) > 0.5:
            yield Choice("push_on")
