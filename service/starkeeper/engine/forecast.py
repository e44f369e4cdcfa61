"""Plays a fight or battle out many times by its real `Rules`, and counts how it ends.

Run n, counting from 1, is the same as an advance to the end on the seed `SEED/n`. In a forecast of a start request,
each run also starts the scene on that seed.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import count
from string import digits
from typing import Any

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.dice import SeededDice
from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import MAX_ROUNDS, catch_up, play_on, take_up
from starkeeper.engine.rules import Fate, R, Rules, SceneKind
from starkeeper.engine.tally import Tally, sentences
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.gen.v1.play_pb import AutoPlay
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.secrecy.subjects import OPAQUE, Thing, Words, concealed
from starkeeper.secrecy.views import walk
from starkeeper.secrecy.withheld import withheld_fields

USUAL_PRECISION = 0.05
"""With no `runs`, a forecast stops once each side's chance is known to within this. That takes under 400 runs."""
MOST_WORK = 200_000
"""No run starts once this much work is done. Work is counted and not timed, so a seed always gives one result."""
_PARTS_PER_WORK = 8
"""A round costs at least one unit of work for this many parts of the state, since gear takes time too."""
_ROUNDS_TO_START = 2
"""Setting a run up from a start request costs as much as this many rounds. From a state, it costs one."""
_NOT_FIGURES = frozenset({"name", "notes", "gamekeeper_notes", "portrait", "set_by_hand"})
_work_limit: ContextVar[int] = ContextVar("work_limit")


@contextmanager
def work_limited_to(work: int) -> Iterator[None]:
    """Give each forecast inside this much in place of `MOST_WORK`."""
    token = _work_limit.set(work)
    try:
        yield
    finally:
        _work_limit.reset(token)


class Rehearsal(Narrator):
    """The narrator of one run. It writes no lines or events, and keeps only the rulings."""

    explains = False

    def __init__(self, seed: str, trace: Trace) -> None:
        super().__init__(SeededDice(seed), trace, list_rolls=False)
        self._ids = count(1)

    def opaque_id(self, series: str) -> str:
        """Every run gives out the same ids, so that its fates can be added up."""
        return f"{OPAQUE}{next(self._ids):04x}"

    def say(self, line: str, *, about: Iterable[Thing], plain: Words | None = None) -> None:
        pass

    def tell(self, words: Words) -> None:
        pass

    def note(self, event: Any, *, about: Iterable[Thing], noticed: object = None) -> Any:
        return event


def forecast(
    kind: SceneKind[R],
    request: Any,
    roll: Narrator,
    *,
    rerun: Callable[[R, Any, Narrator], R],
    round_cost: Callable[[int], int],
) -> Forecast:
    """Answer a forecast request.

    `rerun` makes rules for a copy of a state that has already been checked. `round_cost` takes the number of
    combatants, and returns the work of one round.
    """
    _require_seed(request.dice)
    from_start = request.start is not None
    if from_start:
        request.start.options = request.options or request.start.options
        set_up: Callable[[Narrator], R] = partial(_begin, kind, request.start)
        model = set_up(Rehearsal(roll.trace.seed, Trace()))
        entrants = sorted(model.fates(), key=_listing_order)
    else:
        model = _scene_in_play(kind, request, roll)
        set_up = partial(_take_up_copy, rerun, model)
        entrants = list(model.fates())
    parts = list(walk(model.state))
    round_work = max(round_cost(len(entrants)), len(parts) // _PARTS_PER_WORK)
    first_round = 1 if from_start else model.state.round
    tally = Tally(entrants)
    work = 0
    while not _is_enough(tally, request.runs) and work < _work_limit.get(MOST_WORK):
        dice = Rehearsal(f"{roll.trace.seed}/{tally.runs + 1}", roll.trace)
        rules = set_up(dice)
        _play_out(rules, kind.noun, dice)
        ending = rules.ending()
        assert ending is not None
        rounds = min(rules.state.round - first_round + 1, MAX_ROUNDS)
        tally.add(ending, rules.fates(), rounds)
        work += (rounds + (_ROUNDS_TO_START if from_start else 1)) * round_work
    reply = tally.forecast(capped=not _is_enough(tally, request.runs))
    reply.from_start = from_start
    with roll.if_known(*parts):
        for line in sentences(reply, kind.noun):
            roll.say(line, about=())
    return reply


def _begin(kind: SceneKind[R], start: Any, roll: Narrator) -> R:
    with within("start"):
        rules = kind.begin(copy_of(start), roll)
    rules.settle()
    return rules


def _take_up_copy(rerun: Callable[[R, Any, Narrator], R], model: R, roll: Narrator) -> R:
    return rerun(model, copy_of(model.state), roll)


def _scene_in_play(kind: SceneKind[R], request: Any, roll: Narrator) -> R:
    rules = take_up(kind, request, roll)
    with within(kind.noun):
        if rules.ending():
            raise not_allowed("ALREADY_OVER", f"This {kind.noun} is over, so there is nothing to forecast.")
        if len({entrant.side for entrant in rules.fates()}) < 2:
            raise invalid("INVALID_STATE", f"A forecast needs two sides, and only one is known in this {kind.noun}.")
    return rules


def _listing_order(who: Fate) -> tuple[object, ...]:
    """Return a sort key that initiative does not change. Pirate 2 comes before Pirate 10."""
    return who.side.casefold(), who.name.rstrip(digits).casefold(), len(who.name), who.name, who.id


def _is_enough(tally: Tally, runs: int) -> bool:
    return tally.runs >= runs if runs else tally.is_within(USUAL_PRECISION)


def _play_out(rules: Rules[Any, Any], noun: str, roll: Narrator) -> None:
    stop_if_unwanted()
    try:
        catch_up(rules, roll)
        play_on(rules, (), AutoPlay.TO_END, roll)
    except CallError as error:
        if error.reason != "TOO_MANY_DICE":
            raise
        message = f"This {noun} is too big to play to its end even once. Forecast a part of it."
        raise invalid(error.reason, message, noun) from None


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
        if concealed(part) and withheld_fields(part) - _NOT_FIGURES:
            who = getattr(part, "name", "") or "something here"
            message = f"A forecast needs all the figures of {who}, and the Gamekeeper has kept some back. Ask them."
            raise not_allowed("CONCEALED", message)
