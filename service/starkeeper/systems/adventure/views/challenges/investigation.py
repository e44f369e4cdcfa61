"""Shows an investigation as its Clues and its Heat."""

from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.investigation_pb import InvestigationState
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.investigation import Investigation
from starkeeper.systems.adventure.challenge.terms import Result, Step
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, danger, goal, mark, stock, tracks
from starkeeper.systems.adventure.views.wording import (
    Wording,
    encounter_verdict,
    hits,
    passes,
    skill_check,
    skill_option,
)

_HELP = (
    "Investigate to roll the challenge die, which brings Search Points towards a Clue, or something in your way. "
    "Each roll adds Heat, and too much brings an Encounter, so lay low in time. "
    "With a Clue in hand, you may put a theory to the Gamekeeper."
)


def picture(state: InvestigationState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    if state.obstacle:
        mark(party.lead, "blocked", f"Blocked: {state.obstacle}", "The search cannot go on until it is passed.")
    board = tracks(
        goal("clues", "Clues", state.clues, setup.clues_needed, "When it is full, you win."),
        goal("search", "Search Points", state.search_points, setup.clue_threshold, "When it is full, you find a Clue."),
        danger("heat", "Heat", state.heat, state.max_heat, "Past the top, an Encounter comes."),
        danger("round", "Round", party.round, setup.round_limit, "After the last, the trail goes cold."),
        stock("hints", "Hints", state.hints, "Ask the Gamekeeper where to look, or trade one for Motivation."),
    )
    clues = counted(setup.clues_needed, "Clue")
    rounds = counted(setup.round_limit, "round")
    return Picture(f"Find {clues}, or have a theory confirmed, within {rounds}.", _HELP, board)


def wording(game: Investigation, offer: Offer) -> Wording:
    match offer.field:
        case "investigate":
            points = counted(game.pool("Searching"), "Search Point")
            return Wording(f"Gain 1 Heat, and roll the challenge die. A Search gives you {points}.")
        case "lay_low":
            return Wording("Spend the round losing 2 Heat.")
        case "propose_theory":
            result = "Say your theory aloud. On a success the Gamekeeper says if it is right, which wins."
            return skill_check(game, "Deduction", game.mystery, result)
        case "sacrifice_hint":
            return Wording("Give up a Hint, and gain 1 Motivation. It takes no time.")
        case "deduce":
            return skill_check(game, "Deduction", game.mystery, "A success earns a Hint, and a failure costs nothing.")
        case "ignore":
            return Wording("Go on to the next round with no Hint.")
        case "bypass":
            skill = str(offer.value)
            needed = game.setup.obstacle_difficulty
            stays = ", and it stays in your way" if game.state.obstacle else ""
            return Wording(
                f"It takes {hits(needed)}. A failure adds 1 Heat{stays}.",
                label=f"Get quietly past the {game.state.obstacle or 'Busybody'}",
                question="By",
                option=skill_option(game, skill),
                chance=passes(game.pool(skill), needed),
            )
        case "force":
            return Wording("It always works, with no roll.")
        case _:
            return _judgement(game.state.pending, is_yes=bool(offer.value))


def _judgement(pending: str, *, is_yes: bool) -> Wording:
    if pending == Result.ENCOUNTER:
        return encounter_verdict(came_through=is_yes)
    if pending == Step.THEORY and is_yes:
        return Wording("The players have solved it, and win.", confirm="End the investigation as solved?")
    if pending == Step.THEORY:
        return Wording("The investigation goes on.", key="theory-wrong")
    if is_yes:
        return Wording("It was played out as a challenge of its own, and won. It adds no Heat.")
    return Wording("It was played out as a challenge of its own, and lost. It adds 1 Heat.", key="not-overcome")


VIEW = ChallengeView(picture, wording, lambda state: (state.pending, state.hints, state.heat))
