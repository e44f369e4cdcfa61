"""The view of a fight, a battle or a challenge.

Its pieces and board come from the viewer's copy, so they cannot leak. Its turn, orders and commands need the whole
state, so each says whom it is about, as the narrator's lines do.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Generic, NamedTuple

import msgspec

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import catch_up, checked_state
from starkeeper.engine.rules import R, SceneKind
from starkeeper.engine.views.automatic import FINISH, automatic_play
from starkeeper.engine.views.endings import toll
from starkeeper.engine.views.menu import Menu
from starkeeper.engine.views.offers import Offer
from starkeeper.engine.views.pieces import give_initials
from starkeeper.engine.views.reveals import Reveal, RevealingCall, offer_to_reveal, participants_in
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.command_pb import Command
from starkeeper.gen.v1.play_pb import AutoPlay, Turn
from starkeeper.gen.v1.view_pb import Order, Piece, Scene
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import Reader, Subject, Words
from starkeeper.secrecy.views import is_over


class GivenOrder(NamedTuple):
    """An order that has been given. Those on its actor's side can read it, if they know the actor's figures."""

    actor: Subject
    words: Words
    group: str = ""
    is_open: bool = False
    """It was declared aloud, so everyone who sees the actor reads it."""


def _nothing(*_: Any) -> Iterable[Any]:
    return ()


@dataclass(frozen=True)
class SceneView(Generic[R]):
    kind: SceneKind[R]
    advance: Callable[..., Any]
    """The game's advance request."""
    picture: Callable[[Any], Scene]
    """The goal, help, pieces and board of a viewer's copy, and a title for a scene that has no name."""
    facts: Callable[[Any, str], Iterable[Section]]
    """The sheet of the piece with an id, in a viewer's copy."""
    moment: Callable[[Any, Turn], object]
    """Returns plain values that change when the turn passes, and only then. They need not include the round."""
    offers: Callable[[R, Any], Iterable[Offer]]
    """What is worth offering while play waits for an actor. Each builds an action."""
    gamekeepers_offers: Callable[[R], Iterable[Offer]] = _nothing
    """The Gamekeeper's own offers, other than automatic play."""
    offers_out_of_turn: Callable[[R, str], Iterable[Offer]] = _nothing
    """What the piece with an id can do while play is not waiting for it."""
    orders: Callable[[R], Iterable[GivenOrder]] = _nothing
    is_played: Callable[[Piece], bool] = lambda _: True
    """False for a piece that only the rules move, so that nobody controls it."""
    awaits_gamekeeper: Callable[[R], bool] = lambda _: False
    """Whether those who are awaited can do nothing until the Gamekeeper has decided something."""
    add_glimpse: Callable[[R, Scene], object] = _nothing
    """Adds what a viewer may see now but not look up later. Brief views lack it, since the log keeps those."""
    cast: Callable[[Any], Mapping[str, Any]] = participants_in
    """The characters, ships and vehicles in a state that the Gamekeeper can reveal, by their pieces' ids."""
    to_find: Callable[[R, str], Iterable[Any]] = _nothing
    """The actions that bring the piece with an id into view, if more than its `secrecy` hides it."""


def _short_hash(*parts: object) -> str:
    """Hash plain values. An enum's member counts as its value, which is what it becomes once it is stored or sent."""
    return sha256(msgspec.msgpack.encode(parts)).hexdigest()[:12]


def moment_after_undos(moment: str, undos: int) -> str:
    """Return a moment that differs after each undo, so that a button from before the undo is stale."""
    return _short_hash(moment, undos) if undos else moment


class OpenScene:
    """One scene, ready to be viewed by anyone. `undos` is how often a change to it has been undone."""

    def __init__(self, view: SceneView[Any], value: Any, options: Any, undos: int = 0) -> None:
        self._view = view
        self._given = value
        self._undos = undos
        self._rules: Any = None
        self._problem = ""
        self._state = copy_of(value)
        self._state.options = options or self._state.options
        roll = Narrator.for_trial()
        try:
            rules = checked_state(view.kind, self._state, roll)
            if not rules.ending():
                catch_up(rules, roll)
            rules.write_back()
        except CallError as error:
            self._problem = error.message
        else:
            self._rules = rules

    @cached_property
    def _waiting(self) -> list[Subject]:
        return [] if self._rules is None or self._rules.ending() else list(self._rules.waiting())

    @cached_property
    def _orders(self) -> list[GivenOrder]:
        return list(self._view.orders(self._rules)) if self._waiting else []

    def _is_open_to(self, at: Viewpoint) -> bool:
        return self._rules is not None and Reader(at.member_id).knows(self._state)

    def brief(self, at: Viewpoint) -> Scene | None:
        seen = at.see(self._state)
        return None if seen is None else self._brief(at, seen)

    def _brief(self, at: Viewpoint, seen: Any) -> Scene:
        if not self._is_open_to(at):
            return Scene(title=seen.name or f"A {self._view.kind.noun}", turn=self._closed_turn(at, seen))
        scene = self._view.picture(seen)
        scene.title = seen.name or scene.title
        for piece in scene.pieces:
            if not piece.record_id and self._view.is_played(piece):
                piece.controllers = sorted({*piece.controllers, *controllers_of(seen)})
        give_initials(scene.pieces)
        scene.turn = turn = self._turn(at, scene.pieces)
        moment = _short_hash(turn.round, turn.over, self._view.moment(seen, turn))
        scene.moment = moment_after_undos(moment, self._undos)
        scene.orders = self.orders_for(at, scene.pieces)
        return scene

    def _closed_turn(self, at: Viewpoint, seen: Any) -> Turn:
        if not self._problem:
            return Turn(summary="The Gamekeeper is keeping the rest of this back.")
        cause = f" {self._problem}" if at.is_gamekeeper else ""
        return Turn(over=is_over(seen), summary=f"The Gamekeeper must edit this before it can be played.{cause}")

    def _turn(self, at: Viewpoint, pieces: Sequence[Piece]) -> Turn:
        turn = Turn(round=self._state.round, summary=Reader(at.member_id).read(self._rules.summary))
        seen = {piece.id for piece in pieces}
        awaited = [actor for actor in self._waiting if actor.id in seen]
        if awaited and self._rules.is_wait_secret():
            awaited = list(filter(Reader(at.member_id).knows, awaited))
        turn.actors = [actor.id for actor in awaited]
        if self._waiting and self._view.awaits_gamekeeper(self._rules):
            turn.awaits_gamekeeper = True
        if is_over(self._given) and (ending := self._rules.ending()):
            sides = {piece.side for piece in pieces}
            turn.over = True
            turn.stalemate = ending.stalemate
            turn.winners = [side for side in ending.winners if side in sides or at.is_gamekeeper]
            turn.summary += toll(pieces)
        return turn

    def orders_for(self, at: Viewpoint, pieces: Sequence[Piece]) -> list[Order]:
        reader = Reader(at.member_id)
        places = {piece.id: place for place, piece in enumerate(pieces)}
        own_sides = {piece.side for piece in pieces if at.is_gamekeeper or at.member_id in piece.controllers}
        orders = [
            Order(actor=order.actor.id, label=Reader(at.member_id).read(order.words), group=order.group)
            for order in self._orders
            if order.actor.id in places
            and (order.is_open or (pieces[places[order.actor.id]].side in own_sides and reader.knows(order.actor)))
        ]
        return sorted(orders, key=lambda order: places[order.actor])

    def whole(self, at: Viewpoint, focus: str = "", *, focus_only: bool = False) -> Scene | None:
        if (seen := at.see(self._state)) is None:
            return None
        scene = self._brief(at, seen)
        pieces = {piece.id: piece for piece in scene.pieces}
        scene.focus = focus if focus in pieces else ""
        if at.may_act() and pieces and not is_over(self._given):
            self._add_commands(scene, at)
            self._view.add_glimpse(self._rules, scene)
        if scene.focus in pieces:
            pieces[scene.focus].facts = [part for part in self._view.facts(seen, scene.focus) if part.facts]
        if focus_only:
            scene.pieces = [piece for piece in scene.pieces if piece.id == scene.focus]
            scene.orders = [order for order in scene.orders if order.actor == scene.focus]
        return scene

    def _add_commands(self, scene: Scene, at: Viewpoint) -> None:
        menu = self.menu(at)

        def commands(offers: Iterable[Offer]) -> list[Command]:
            return [command for offer in offers if (command := menu.command(offer))]

        if scene.focus:
            scene.commands = commands(self._offers_to(scene.focus))
        else:
            for actor in self._own_first(at, scene.pieces):
                if found := commands(self._view.offers(self._rules, actor)):
                    scene.focus = found[0].actor
                    scene.commands = found
                    break
        scene.commands += commands(self._gamekeepers_offers(at, scene.pieces))

    def _own_first(self, at: Viewpoint, pieces: Sequence[Piece]) -> list[Subject]:
        """Return the awaited actors that the viewer may play, with their own first.

        A Gamekeeper may play all of them, and their own are those whom no player controls.
        """
        if at.is_gamekeeper:
            own = {piece.id for piece in pieces if not piece.controllers}
        else:
            own = {piece.id for piece in pieces if at.member_id in piece.controllers}
        first = [actor for actor in self._waiting if actor.id in own]
        others = [actor for actor in self._waiting if actor.id not in own]
        return first + others if at.is_gamekeeper else first

    def _offers_to(self, piece_id: str) -> Iterable[Offer]:
        actor = next((actor for actor in self._waiting if actor.id == piece_id), None)
        if actor is not None:
            return self._view.offers(self._rules, actor)
        return self._view.offers_out_of_turn(self._rules, piece_id) if self._waiting else ()

    def _gamekeepers_offers(self, at: Viewpoint, pieces: Sequence[Piece]) -> Iterator[Offer]:
        if at.is_gamekeeper or at.is_alone:
            yield automatic_play(self._waiting, at.is_alone) if self._waiting else FINISH
        if at.is_gamekeeper and self._waiting:
            yield offer_to_reveal(pieces, self._view.cast(self._state))
            yield from self._view.gamekeepers_offers(self._rules)

    def offers(self, at: Viewpoint, command_id: str) -> Iterator[Offer]:
        """Yield every offer to anyone in view. Those that `command_id` probably names come early, to save work."""
        scene = self.brief(at)
        if scene is None or not scene.pieces:
            return
        if is_over(self._given):
            raise not_allowed("ALREADY_OVER", "This is already over. Start a new one.")
        yield from self._gamekeepers_offers(at, scene.pieces)
        for piece in sorted(scene.pieces, key=lambda piece: not command_id.endswith(f":{piece.id}")):
            yield from self._offers_to(piece.id)

    def menu(self, at: Viewpoint) -> Menu:
        def accepts(offer: Offer, action: Any) -> bool:
            if isinstance(action, AutoPlay):
                controllers = {*controllers_of(self._state), *(offer.actor.controllers if offer.actor else ())}
                return at.is_gamekeeper or at.is_alone or at.member_id in controllers
            if isinstance(action, Reveal):
                return at.is_gamekeeper
            _give_actor(offer, action)
            if not at.may_play(self._state, action):
                return False
            try:
                self._rules.check(action)
            except CallError:
                return False
            return True

        return Menu(at.member_id, accepts)

    def request_for(self, offer: Offer, built: Any) -> Any:
        """Return the advance that plays what an offer built, on the scene as it was given.

        For `reveal`, the advance comes inside a `RevealingCall`.
        """
        request = self._view.advance(**{self._view.kind.noun: self._given})
        if isinstance(built, Reveal):
            request.actions = list(self._view.to_find(self._rules, built.piece_id))
            return RevealingCall(request, built, self._view.kind.noun, self._view.cast)
        if isinstance(built, AutoPlay):
            request.auto_play = built
        else:
            _give_actor(offer, built)
            request.actions = [built]
        return request


def _give_actor(offer: Offer, action: Any) -> None:
    if offer.actor is not None and not action.actor:
        action.actor = offer.actor.id
