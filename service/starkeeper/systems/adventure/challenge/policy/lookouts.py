"""Policies for those who look for things: the Guard, the Investigator and the Sensor Operator."""

from math import ceil

from starkeeper.systems.adventure.challenge.game import OBSTACLES
from starkeeper.systems.adventure.challenge.games.guard import CLUES_FOUND, STRESS, Guard
from starkeeper.systems.adventure.challenge.games.investigation import Investigation
from starkeeper.systems.adventure.challenge.games.scanner import READINGS, Scanner
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.challenge.terms import Result, Stance
from starkeeper.systems.adventure.rules.characters import spare_stress
from starkeeper.systems.adventure.rules.odds import chance_of


def guard(game: Guard) -> Choices:
    """Take the stance that needs the fewest Notices for the least Stress, unless its Stress would do damage."""
    spare = spare_stress(game.lead.sheet)
    yield Choice("give_in")
    if spare and chance_of(game.pool("Alertness"), game.tokens) < 0.5:
        yield Choice("concentrate")
    yield Choice("investigate")
    missing = game.setup.clue_threshold - len(game.state.clues)
    stances = [stance for stance in (Stance.OBSERVE, Stance.PATROL, Stance.SEARCH) if STRESS[stance] <= spare]
    yield Choice(min(stances, key=lambda stance: ceil(missing / CLUES_FOUND[stance])).lower())


def investigation(game: Investigation) -> Choices:
    """Lie low to avoid an Encounter while there is time, and force an Obstacle that a skill is unlikely to pass."""
    state = game.state
    setup = game.setup
    clues_missing = setup.clues_needed - state.clues
    searches = clues_missing * ceil(setup.clue_threshold / max(game.pool("Searching"), 1))
    # The die gives one Search every two rolls, on average.
    has_time = setup.round_limit - game.challenge.round > 2 * searches
    if state.heat >= state.max_heat and has_time:
        yield Choice("lay_low")
    if state.pending == Result.OBSTACLE:
        # Forcing costs one round of lying low. A failed roll costs one round, and half a round more for its Heat.
        pool = max(map(game.pool, OBSTACLES[state.obstacle]))
        if chance_of(pool, setup.obstacle_difficulty) < 0.6:
            yield Choice("force")


def scanner(game: Scanner) -> Choices:
    """Remember one reading for each die of the Scanners pool, and every token that was flipped.

    Guess among the others.
    """
    state = game.state
    memorised = READINGS[: game.pool("Scanners")]
    known = [token for token in state.tokens if token.flipped or token.shown or token.face in memorised]
    for token in known:
        if token.face == state.seeking:
            yield Choice("flip", target=token.id)
    for token in state.tokens:
        if token not in known:
            yield Choice("flip", target=token.id)
