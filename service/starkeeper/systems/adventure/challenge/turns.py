"""The engine's `Rules` for any of the seventeen challenges."""

from collections.abc import Iterable

from starkeeper.engine.ids import record_id
from starkeeper.engine.rules import Candidate, Ending, Move, Rules
from starkeeper.gen.adventure.v1.challenge_pb import Action, Outcome
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge import actions, policy
from starkeeper.systems.adventure.challenge.game import AnyGame
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.offers import Offers
from starkeeper.systems.adventure.rules.characters import conscious
from starkeeper.systems.adventure.rules.figures import cap_counters

_ENDINGS = {
    Outcome.WON: Ending(["players"]),
    Outcome.LOST: Ending(["opposition"]),
    Outcome.STALEMATE: Ending([], stalemate=True),
}


class ChallengeRules(Rules[Member, Action]):
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.state = game.challenge
        self._offers: Offers | None = None

    @property
    def offers(self) -> Offers:
        """What may be done now. The list is kept until the state next changes."""
        self._offers = self._offers or Offers(self.game)
        return self._offers

    def waiting(self) -> list[Member]:
        return self.offers.actors

    def candidates(self, actor: Member) -> Iterable[Candidate]:
        """Return everyone's candidates with the first actor, and none with the others, to keep the game's own order."""
        return map(self.offers.candidate, self.offers.all) if actor is self.offers.actors[0] else ()

    def check(self, action: Action) -> Move:
        return actions.check(self.offers, action)

    def policy(self, actor: Member) -> Move:
        return policy.choose(self.offers)

    def own_move(self, actor: Member) -> Move | None:
        """Make no move for a participant who is not stored, if a player controls the challenge and so plays them."""
        if controllers_of(self.state) and not record_id(actor.sheet):
            return None
        return policy.choose_for(self.offers, actor)

    def settle(self) -> None:
        """End the challenge if a stored character or vehicle has been put out of action between calls."""
        game = self.game
        self._offers = None
        if game.over:
            return
        if not conscious(game.lead.sheet):
            game.falls(game.lead)
        elif self.state.vehicle is not None and not self.state.vehicle.hull:
            game.lose("The vehicle is wrecked.")
        else:
            game.settle()

    def ending(self) -> Ending | None:
        return _ENDINGS.get(self.state.outcome)

    def is_due(self, order: Action) -> bool:
        if order.override is not None or all(one.id != order.actor for one in self.game.party):
            return True  # An unknown id is refused at once, not left to wait for ever.
        return bool(self.offers.matching(order, self.game.member(order.actor)))

    def call_stalemate(self) -> None:
        self.game.end(Outcome.STALEMATE, "Automatic play has reached no result, and stops.")

    def summary(self, reader: Reader) -> str:
        if self.game.over:
            return self.game.challenge.ending or "It is over."
        return self.game.status(reader) + (" The Gamekeeper decides." if self.awaits_gamekeeper() else "")

    def awaits_gamekeeper(self) -> bool:
        return all(map(self.offers.is_gamekeepers, self.offers.all))

    def write_back(self) -> None:
        self._offers = None
        cap_counters(self.state)
        for participant, member in zip(self.state.participants, self.game.party, strict=True):
            participant.down = not conscious(member.sheet)
