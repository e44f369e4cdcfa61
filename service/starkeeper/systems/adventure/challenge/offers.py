"""Turns a challenge's offers into the engine's candidates."""

from functools import cache

from protobuf import DescMessage

from starkeeper.engine.rules import Candidate
from starkeeper.gen.adventure.v1.challenge_pb import Action
from starkeeper.gen.v1.marks_pb import ext_gamekeeper_only
from starkeeper.secrecy.views import marked
from starkeeper.systems.adventure.challenge.game import AnyGame, Offer
from starkeeper.systems.adventure.challenge.members import Member


@cache
def _gamekeepers_fields(action: DescMessage) -> frozenset[str]:
    return frozenset(field.name for field in action.fields if marked(field, ext_gamekeeper_only))


class Offers:
    """Everything that may be done at one moment.

    It is listed only once, because the engine checks every offer and target.
    """

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.all = [] if game.over else list(game.offers())
        self.actors = list(dict.fromkeys(map(self.actor_of, self.all)))
        self._by_kind: dict[tuple[str, str], list[Offer]] = {}
        for offer in self.all:
            self._by_kind.setdefault((self.actor_of(offer).id, offer.field), []).append(offer)

    def actor_of(self, offer: Offer) -> Member:
        return offer.actor or self.game.lead

    def is_gamekeepers(self, offer: Offer) -> bool:
        return offer.field in _gamekeepers_fields(self.game.action_type.desc())

    def matching(self, action: Action, actor: Member) -> list[Offer]:
        """Return this actor's offers that match the action, ignoring its target."""
        move = getattr(action, self.game.key)
        if move is None:
            return []
        field = next(iter(move))
        return [offer for offer in self._by_kind.get((actor.id, field.name), ()) if offer.accepts(move[field])]

    def action(self, offer: Offer, text: str = "") -> Action:
        """Return the action that matches an offer, with no actor or target. `text` answers the offer's prompt."""
        action = Action()
        setattr(action, self.game.key, self.game.action_type(**{offer.field: text or offer.value}))
        return action

    def candidate(self, offer: Offer) -> Candidate:
        action = self.action(offer)
        action.prompt = offer.prompt
        targets = offer.targets or None
        return Candidate(self.actor_of(offer), offer.label, action, targets, gamekeeper_only=self.is_gamekeepers(offer))
