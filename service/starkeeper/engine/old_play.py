"""Drives any fight, battle or challenge: given actions first, then the system's policy.

A procedure waits for one action at a time. Where a game has everyone declare and then resolves at once, each
declaration is an action, and the last one sets off the resolution.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.play_pb import AutoPlay
from starkeeper.secrecy.subjects import concealed

MAX_ROUNDS = 100
MAX_ACTIONS = 100_000
"""In one call. It stops a policy that never ends its round."""
LAST_STEP = 2_000_000_000


class Acting(Protocol):
    @property
    def actor(self) -> str: ...


class Stepped(Protocol):
    step: int
    round: int


A = TypeVar("A", bound=Acting)


class Procedure(Protocol[A]):
    """The rules of play, over a state message that they change in place."""

    @property
    def state(self) -> Stepped: ...

    @property
    def over(self) -> bool: ...

    def apply(self, action: A, roll: Narrator) -> None:
        """Play an action, or raise if it is illegal; then move on to the next moment that needs a choice."""

    def ready_for(self, order: A) -> bool:
        """Whether this order's moment has come."""

    def policy(self) -> A:
        """Choose for whoever play is waiting for, by the stated policy and without dice."""

    def call_stalemate(self, roll: Narrator) -> None:
        """End play with no winner."""


P = TypeVar("P", bound=Procedure[Any])


def gamekeepers_alone(actor: Any) -> bool:
    """Whether the legal actions of this character or ship are secret.

    A table shows an action only to those who play its actor, and they are not kept from their own.
    """
    return concealed(actor) and not (actor.record and actor.record.controllers)


def take_up(request: Any, noun: str, check: Callable[[Any], P]) -> P:
    """Check the state that a request holds as `noun`, under the request's options if it has any."""
    state = getattr(request, noun)
    state.options = request.options or state.options
    with within(noun):
        if state.step >= LAST_STEP:  # The next would be out of bounds, and so not valid input.
            raise invalid("INVALID_STATE", "This has had as many steps as it can. Set `step` back to 0.", "step")
        play = check(state)
        if getattr(state, "stalemate", False) and not play.over:
            raise invalid("INVALID_STATE", f"This {noun} is not over, so it is no stalemate. Unset that.", "stalemate")
    return play


def ended_between_calls(play: Procedure[A], catch_up: Callable[[Narrator], None], roll: Narrator) -> bool:
    """Catch up with stored sheets that have changed since the last call. If that ends play, it counts as a step."""
    if play.over:
        return False
    with roll.part(f"{play.state.step}/resume"):
        catch_up(roll)
    play.state.step += play.over
    return play.over


def play_on(
    play: Procedure[A],
    catch_up: Callable[[Narrator], None],
    request: Any,
    roll: Narrator,
    *,
    pause: Callable[[], bool] | None = None,
) -> list[A]:
    """Answer an advance request. What happens in a concealed fight is as secret as the fight."""
    with roll.secretly(concealed(play.state)):
        if ended_between_calls(play, catch_up, roll):
            return []
        return advance(play, request.actions, request.auto_play, roll, pause=pause)


def advance(
    play: Procedure[A], actions: Sequence[A], auto: AutoPlay, roll: Narrator, *, pause: Callable[[], bool] | None = None
) -> list[A]:
    """Play one advance call. It rolls on the seed `SEED/STEP`, so one seed serves a whole fight.

    A round stops early if, after its first action, no order is due and `pause` says that the choice is not the
    policy's to make. The orders still to be played are then returned.
    """
    if not actions and not auto:
        return []
    if play.over:
        raise not_allowed("ALREADY_OVER", "This is already over. Start a new one.")
    unplayed: list[A] = []
    with roll.part(str(play.state.step)):
        if auto in (AutoPlay.ROUND, AutoPlay.TO_END):
            unplayed = _play_rounds(play, dict(enumerate(actions)), roll, pause, one_round=auto == AutoPlay.ROUND)
        else:
            for place, action in enumerate(actions):
                with within(f"actions[{place}]"):
                    _play(play, action, roll)
            if auto == AutoPlay.ACTION and not play.over:
                _play(play, play.policy(), roll)
    play.state.step += 1
    return unplayed


def _play(play: Procedure[A], action: A, roll: Narrator) -> None:
    if play.over:
        raise not_allowed("ALREADY_OVER", "Play ended before this action. Send the call again without it.")
    roll.actor = action.actor
    play.apply(action, roll)
    roll.actor = ""


def _play_rounds(
    play: Procedure[A], orders: dict[int, A], roll: Narrator, pause: Callable[[], bool] | None, *, one_round: bool
) -> list[A]:
    first_round = play.state.round
    for played in range(MAX_ACTIONS):
        if play.over or play.state.round >= first_round + (1 if one_round else MAX_ROUNDS):
            break
        stop_if_unwanted()
        place = next((place for place, order in orders.items() if play.ready_for(order)), None) if orders else None
        if place is None:
            if one_round and played and pause is not None and pause():
                return list(orders.values())
            _play(play, play.policy(), roll)
        else:
            with within(f"actions[{place}]"):
                _play(play, orders.pop(place), roll)
    if not play.over and not (one_round and play.state.round > first_round):
        play.call_stalemate(roll)
    for place, order in orders.items():
        # An order may name someone hidden, or an ambush that was never sprung.
        roll.say(f"The order for {order.actor} (actions[{place}]) was not played: its moment never came.", secret=True)
    return []
