"""The Engineer finishes the device first, and then mends flaws as long as that does not risk the win."""

from starkeeper.systems.adventure.challenge.games.engineering import Engineering
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.rules.odds import chance_of, mean_hits


def engineering(game: Engineering) -> Choices:
    state = game.state
    if not game.complete:
        yield Choice("work")
        yield from _build(game)
        yield from _mend(game)
        yield Choice("replenish")
        yield Choice("wait")
        return
    mendable = list(_mend(game))
    yield from mendable
    # Another roll may demand raw Power, without which the device is unfinished again. So roll only with enough in hand.
    if mendable and state.power >= game.setup.power_demand:
        yield Choice("work")
    yield Choice("finish")


def _build(game: Engineering) -> Choices:
    state = game.state
    setup = game.setup
    needed = state.progress_needed - state.progress
    yield Choice("supply_power")
    if setup.portable:
        # Rechargers cannot be refilled, so keep enough for a call for raw Power unless this finishes the job.
        spendable = state.power if state.power >= needed else state.power - setup.power_demand
        yield Choice("fabricate", min(spendable, game.pace, needed))
        return
    is_short = state.shortfalls or state.power < min(game.pace, needed)
    if is_short and mean_hits(game.pool("Mechanics")) > state.power:
        yield Choice("replenish")
    yield Choice("fabricate")
    yield Choice("replenish")


def _mend(game: Engineering) -> Choices:
    """Yield the repairs that are possible and have a better than even chance."""
    state = game.state
    setup = game.setup
    difficulty = int(setup.rarity)
    if state.missing_parts and state.parts:
        yield Choice("fit_parts")
    has_power = game.complete and state.power >= setup.stabilising_power
    if state.instabilities and has_power and chance_of(game.pool("Repair"), difficulty) > 0.5:
        yield Choice("repair")
    survives = 2 * state.raw_power < game.lead.sheet.hit_points
    if state.faulty_wiring and survives and chance_of(game.pool("Mechanics"), difficulty) > 0.5:
        yield Choice("rewire")
