"""Policies for the three talking challenges. None of them makes a judgement that belongs to the people at the table."""

from statistics import mean

from starkeeper.systems.adventure.challenge.games.comms import BLANK_FACE, OFFENDED, Comms
from starkeeper.systems.adventure.challenge.games.negotiation import ARGUMENTS, Negotiation, worth
from starkeeper.systems.adventure.challenge.games.speech import Speech
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.challenge.terms import PROGRESS, Result
from starkeeper.systems.adventure.rules.odds import chance_of


def comms(game: Comms) -> Choices:
    """Read each face, answer it where Etiquette is likelier to mend than to offend, and use every exchange."""
    state = game.state
    if state.expression:
        reading = game.reading()
        if reading is None or not reading.certain:
            yield Choice("interpret")
            yield Choice("insight")
        offended = _chance_of_offence(game)
        tact = chance_of(game.pool("Etiquette"), game.setup.etiquette_difficulty)
        if tact * offended > 1 - tact:
            yield Choice("respond")
        if offended > 0.6 and game.setup.exchanges >= game.setup.patience:
            yield Choice("smooth_over")
    yield Choice("speak")
    yield Choice("conclude")


def _chance_of_offence(game: Comms) -> float:
    """Return the chance that the alien is offended.

    A wrong reading names any other mood, and two of the four are offended.
    """
    reading = game.reading()
    if reading is None:
        return 0.5
    if reading.certain:
        right = 1.0
    elif reading.expression == BLANK_FACE:
        right = chance_of(game.pool("Insight"), game.setup.etiquette_difficulty)
    else:
        right = mean(chance_of(game.pool("Languages"), difficulty) for difficulty in (1, 2, 3, 4))
    return right + (1 - right) / 3 if reading.mood in OFFENDED else (1 - right) * 2 / 3


def speech(game: Speech) -> Choices:
    """Speak to the end. Topics and votes are for the people at the table."""
    yield Choice("skip")
    yield Choice("speak")
    yield Choice("wrap_up")


def negotiation(game: Negotiation) -> Choices:
    """Argue by the best skill. Refute a Rival who is about to win, and concede a subtopic that is likely to be lost."""
    state = game.state
    setup = game.setup
    pool = max(map(game.pool, ARGUMENTS))
    points = worth(pool, state.pending) if state.pending in PROGRESS else setup.subtopic_points
    wins_now = state.progress + points >= setup.threshold
    if pool < 2 * setup.rival_pool:
        yield Choice("concede")
    if not wins_now and state.rival_progress + worth(setup.rival_pool, Result.PROGRESS) >= setup.threshold:
        yield Choice("refute")
    yield Choice("argue")
