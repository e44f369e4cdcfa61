"""Plays a fight or battle out many times by its real `Procedure`, and counts how it ends.

Run n, from 1, is the very play that an advance to the end makes of the same state on the seed `SEED/n`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.dice import SeededDice
from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.engine.forecast import Rehearsal
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_play import MAX_ROUNDS, Procedure, advance, take_up
from starkeeper.engine.tally import Tally, sentences
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.gen.v1.play_pb import AutoPlay
from starkeeper.secrecy.subjects import concealed
from starkeeper.secrecy.views import walk
from starkeeper.secrecy.withheld import withheld_fields

USUAL_RUNS = 1000
MOST_WORK = 200_000
"""No run starts once this much is done. It is counted, never timed, so that a seed keeps its result."""
_PARTS_PER_WORK = 8
"""A few who carry a hundred weapons each cost as much as a crowd."""
_NO_BEARING = frozenset({"name", "notes", "gamekeeper_notes"})

P = TypeVar("P", bound=Procedure[Any])


class Ending(NamedTuple):
    winners: Any
    stalemate: bool
    fates: Any


class Request(Protocol):
    @property
    def runs(self) -> int: ...

    @property
    def dice(self) -> Dice | None: ...

    @property
    def options(self) -> object: ...


@dataclass(frozen=True)
class Contest(Generic[P]):
    """What a system tells a forecast about its fights or battles."""

    noun: str
    """The request's field for the state."""
    check: Callable[[Any], P]
    """Refuses a state that contradicts itself, and completes one that does not, in place."""
    resume: Callable[[P, Narrator], P]
    """Takes up a copy of what was checked as an advance does, as far as its first choice."""
    ending: Callable[[P], Ending]
    round_cost: Callable[[int], int]
    """The work in one round among so many. Setting a run up counts as one more."""


def forecast(contest: Contest[P], request: Request, roll: Narrator) -> Forecast:
    _require_seed(request.dice)
    state = getattr(request, contest.noun)
    play = take_up(request, contest.noun, contest.check)
    with within(contest.noun):
        if play.over:
            raise not_allowed("ALREADY_OVER", f"This {contest.noun} is over, so there is nothing to forecast.")
        entrants = contest.ending(play).fates
        if len({entrant.side for entrant in entrants}) < 2:
            raise invalid("INVALID_STATE", f"A forecast needs two sides, and only one is known in this {contest.noun}.")
    tally, wanted, work = Tally(entrants), request.runs or USUAL_RUNS, 0
    parts = list(walk(state))
    round_cost = max(contest.round_cost(len(entrants)), len(parts) // _PARTS_PER_WORK)
    while tally.runs < wanted and work < MOST_WORK:
        dice = Rehearsal(SeededDice(f"{roll.trace.seed}/{tally.runs + 1}"), roll.trace, list_rolls=False)
        played = _play_out(contest, play, dice)
        rounds = min(played.state.round - state.round + 1, MAX_ROUNDS)
        tally.add(ending := contest.ending(played), ending.fates, rounds)
        work += (rounds + 1) * round_cost
    reply = tally.forecast(capped=tally.runs < wanted)
    with roll.secretly(concealed(*parts)):
        for line in sentences(reply, contest.noun):
            roll.say(line)
    return reply


def _play_out(contest: Contest[P], checked: P, roll: Narrator) -> P:
    stop_if_unwanted()
    try:
        play = contest.resume(checked, roll)
        if not play.over:
            advance(play, (), AutoPlay.TO_END, roll)
    except CallError as error:
        if error.reason != "TOO_MANY_DICE":
            raise
        message = f"This {contest.noun} is too big to play to its end even once. Forecast a part of it."
        raise invalid(error.reason, message, contest.noun) from None
    return play


def _require_seed(dice: Dice | None) -> None:
    if dice is not None and not dice.seed:
        message = "A forecast rolls thousands of dice, so it takes no physical ones. Give dice.seed, or leave out dice."
        raise invalid("INVALID_FIELD", message, "dice")
    if dice is not None and dice.list_rolls:
        message = "A forecast lists no dice. To see those of run n, advance to the end on the seed SEED/n."
        raise invalid("INVALID_FIELD", message, "dice.listRolls")


def require_known(state: Any) -> None:
    """Refuse a player's view that has gaps, which the rules would read as figures of 0."""
    for part in walk(state):
        if concealed(part) and withheld_fields(part) - _NO_BEARING:
            who = getattr(part, "name", "") or "something here"
            message = f"A forecast needs all the figures of {who}, and the Gamekeeper has kept some back. Ask them."
            raise not_allowed("CONCEALED", message)
