"""Starts and advances any scene: given actions first, then the game's policy. It offers only what would be accepted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any, Generic, TypeVar

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import filler
from starkeeper.engine.rules import Candidate, Move, R, Rules, SceneKind
from starkeeper.engine.stations import crew_of
from starkeeper.gen.v1.play_pb import AutoPlay, Turn
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.concealment import hidden_participants
from starkeeper.secrecy.subjects import EVERYONE, NOBODY, Subject, Words, concealed

MAX_ROUNDS = 100
MAX_ACTIONS = 100_000
"""The most actions in one call. It stops a policy that never ends its round."""
LAST_STEP = 2_000_000_000

AnyRules = Rules[Any, Any]
Reply = TypeVar("Reply")


class Played(Generic[R]):
    """A scene as a call leaves it."""

    def __init__(self, kind: SceneKind[R], rules: R, roll: Narrator, unplayed: Sequence[Any] = ()) -> None:
        self.rules = rules
        self.unplayed = list(unplayed)
        """The orders that were still to come when a round stopped for a player's choice."""
        self._kind = kind
        self._roll = roll

    def reply(self, message: Callable[..., Reply], **more: Any) -> Reply:
        rules, roll = self.rules, self._roll
        rules.write_back()
        with roll.if_known(rules.state):
            turn, offers = self._turn(), list(self._offers())
        return message(**{self._kind.noun: rules.state}, turn=turn, legal_actions=offers, events=roll.events, **more)

    def _turn(self) -> Turn:
        turn = Turn(round=self.rules.state.round)
        if ending := self.rules.ending():
            turn.over = True
            turn.stalemate = ending.stalemate
            turn.winners = list(ending.winners)
        else:
            turn.actors = [actor.id for actor in self.rules.waiting()]
        self._roll.word(turn, "summary", self.rules.summary)
        if (edit := self._roll.told.edit_of(turn, EVERYONE)) and edit.texts["summary"] != turn.summary:
            turn.plain_summary = edit.texts["summary"]
        if turn.actors and self.rules.is_wait_secret():
            self._roll.told.keep_back(turn, "actors", about=self.rules.waiting())
        return turn

    def _offers(self) -> Iterator[Any]:
        """Yield the legal actions.

        Hidden targets get a separate, secret offer, because off a table a client shows players every offer that is not
        `secret`.
        """
        hidden = hidden_participants(self.rules.state)
        for actor in () if self.rules.ending() else list(self.rules.waiting()):
            for candidate in self.rules.candidates(actor):
                candidate.action.actor = candidate.actor.id
                aims = [""] if candidate.targets is None else candidate.targets
                passed = [target for target in aims if _passes(self.rules, candidate.action, target)]
                unseen = [] if concealed(candidate.actor) else [target for target in passed if target in hidden]
                if seen := [target for target in passed if target not in unseen]:
                    yield self._offer(candidate, seen)
                if unseen:
                    about = [*candidate.about, *(hidden[target] for target in unseen)]
                    yield self._offer(candidate._replace(action=copy_of(candidate.action), about=about), unseen)

    def _offer(self, candidate: Candidate, targets: list[str]) -> Any:
        action, label = candidate.action, candidate.label
        action.target = targets[0]
        offer = self._kind.legal_action(actor=action.actor, action=action, targets=list(filter(None, targets)))
        words: Words = (lambda _: label) if isinstance(label, str) else label
        with self._roll.secretly() if candidate.gamekeeper_only else nullcontext():
            self._roll.word(offer, "label", words, about=[candidate.actor, *candidate.about])
        return offer


def _passes(rules: AnyRules, action: Any, target: str) -> bool:
    stop_if_unwanted()
    action.target = target
    try:
        rules.check(action)
    except CallError:
        return False
    return True


def start(kind: SceneKind[R], request: Any, roll: Narrator) -> Played[R]:
    """Start a scene. If the scene is concealed, so is everything that happens in it."""
    with roll.if_known(request):
        rules = kind.begin(request, roll)
        rules.settle()
    return Played(kind, rules, roll)


def take_up(kind: SceneKind[R], request: Any, roll: Narrator) -> R:
    """Check the state that a request holds, under the request's options if it has any."""
    state = getattr(request, kind.noun)
    state.options = request.options or state.options
    with within(kind.noun):
        return checked_state(kind, state, roll)


def checked_state(kind: SceneKind[R], state: Any, roll: Narrator) -> R:
    if state.step >= LAST_STEP:  # The next would be out of bounds, and so not valid input.
        raise invalid("INVALID_STATE", "This has had as many steps as it can. Set `step` back to 0.", "step")
    rules = kind.resume(state, roll)
    if getattr(state, "stalemate", False) and not rules.ending():
        message = f"This {kind.noun} is not over, so it is no stalemate. Unset that."
        raise invalid("INVALID_STATE", message, "stalemate")
    return rules


def advance(kind: SceneKind[R], request: Any, roll: Narrator) -> Played[R]:
    """Play one advance call. It rolls on the seed `SEED/STEP`, so one seed serves a whole scene."""
    rules = take_up(kind, request, roll)
    asked = bool(request.actions or request.auto_play)
    if rules.ending():
        if asked:
            raise addressed(not_allowed("ALREADY_OVER", "This is already over. Start a new one."), about=())
        return Played(kind, rules, roll)
    unplayed = []
    with roll.if_known(rules.state):
        catch_up(rules, roll)
        if asked and not rules.ending():
            rules.check_orders(request.actions)
            awaited = list(rules.waiting())
            unplayed = play_on(rules, request.actions, request.auto_play, roll)
            if not roll.trace.lines:
                _tell_whose_turn(rules, awaited, roll)
    if asked or roll.events or rules.ending():
        rules.state.step += 1
    return Played(kind, rules, roll, unplayed)


def _tell_whose_turn(rules: AnyRules, were_awaited: list[Subject], roll: Narrator) -> None:
    """Give a line to a call that wrote none, as when it only gave secret orders."""
    still_awaited = set(rules.waiting())
    actors = [actor for actor in were_awaited if actor not in still_awaited]
    roll.tell(filler(rules.summary, actors or [NOBODY]))


def catch_up(rules: AnyRules, roll: Narrator) -> None:
    """Follow up whatever has been done to the stored sheets since the last call."""
    with roll.part(f"{rules.state.step}/resume"):
        rules.settle()


def play_on(rules: AnyRules, actions: Sequence[Any], auto: AutoPlay, roll: Narrator) -> list[Any]:
    """Return the orders that are still to be played, if a round stops early for a player's choice."""
    with roll.part(str(rules.state.step)):
        if auto in (AutoPlay.ROUND, AutoPlay.TO_END):
            return _play_rounds(rules, dict(enumerate(actions)), roll, one_round=auto == AutoPlay.ROUND)
        for place, action in enumerate(actions):
            _play_given(rules, action, place, roll)
        if auto == AutoPlay.ACTION and not rules.ending():
            _play(rules, _policy(rules), roll)
        elif auto == AutoPlay.GAMEKEEPERS:
            _play_gamekeepers(rules, roll)
    return []


def is_gamekeepers(actor: Subject) -> bool:
    """Whether no player controls it or holds a station on it, and nothing marks it as a player's."""
    is_crewed = any(crew_of(thing) for thing in actor.things if hasattr(thing, "record"))
    return not (actor.controllers or is_crewed) and all(getattr(thing, "npc", True) for thing in actor.things)


def _play_gamekeepers(rules: AnyRules, roll: Narrator) -> None:
    last_round = rules.state.round + 1
    for _ in range(MAX_ACTIONS):
        if rules.ending() or rules.state.round > last_round:
            return
        moves = (rules.own_move(actor) for actor in rules.waiting() if is_gamekeepers(actor))
        if (move := next(filter(None, moves), None)) is None:
            return
        _play(rules, move, roll)


def _policy(rules: AnyRules) -> Move:
    return rules.policy(next(iter(rules.waiting())))


def _play_given(rules: AnyRules, action: Any, place: int, roll: Narrator) -> None:
    with within(f"actions[{place}]"):
        if rules.ending():
            error = not_allowed("ALREADY_OVER", "Play ended before this action. Send the call again without it.")
            raise addressed(error, about=())
        _play(rules, rules.check(action), roll)


def _play(rules: AnyRules, move: Move, roll: Narrator) -> None:
    stop_if_unwanted()
    roll.actor = move.actor
    move.play()
    rules.settle()
    roll.actor = None


def _play_rounds(rules: AnyRules, orders: dict[int, Any], roll: Narrator, *, one_round: bool) -> list[Any]:
    state = rules.state
    first_round = state.round
    end_round = first_round + (1 if one_round else MAX_ROUNDS)
    for played in range(MAX_ACTIONS):
        if rules.ending() or state.round >= end_round:
            break
        place = next((place for place, order in orders.items() if rules.is_due(order)), None) if orders else None
        if place is not None:
            _play_given(rules, orders.pop(place), place, roll)
        elif one_round and played and rules.is_a_players_choice():
            return list(orders.values())
        elif not (one_round or orders) and rules.is_deadlocked():
            break
        else:
            _play(rules, _policy(rules), roll)
    if not rules.ending() and not (one_round and state.round > first_round):
        rules.call_stalemate()
    with roll.secretly():  # An order may name someone hidden, or an ambush that was never sprung.
        for place, order in orders.items():
            roll.say(f"The order for {order.actor} (actions[{place}]) was not played: its moment never came.", about=())
    return []
