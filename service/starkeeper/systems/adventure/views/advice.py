"""Works out what automatic play would do for a participant, using only what that participant knows."""

from collections.abc import Iterator

from starkeeper.core.messages import copy_of
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.adventure.challenge.game import AnyGame, Offer
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.offers import Offers
from starkeeper.systems.adventure.challenge.policy import preferred
from starkeeper.systems.adventure.rules.characters import conscious, ready, ready_vehicle


def advice(offers: Offers, actor: Member) -> Iterator[tuple[Offer, str]]:
    """Yield offers, best first, each with its target.

    The scanner gets no advice, because its policy remembers the tokens.
    """
    if offers.game.key != "scanner":
        yield from preferred(offers, _as_known_to(actor, offers.game))


def _as_known_to(actor: Member, game: AnyGame) -> AnyGame:
    """Return the game with stock figures in place of those that are kept from the actor."""
    knows_vehicle = game.challenge.vehicle is None or actor.knows(subject_of(game.vehicle))
    if knows_vehicle and all(map(actor.knows, game.party)):
        return game
    challenge = copy_of(game.challenge)
    for participant, member in zip(challenge.participants, game.party, strict=True):
        if not actor.knows(member):
            stock = Character(secrecy=member.sheet.secrecy, stun_points=None if conscious(member.sheet) else 0)
            participant.character = ready(stock, game.skills, "")
    if not knows_vehicle:
        challenge.vehicle = ready_vehicle(None, "")
    if challenge.helm is not None and not (knows_vehicle and all(map(actor.knows, _have_acted(game)))):
        challenge.helm.clear_field("dodge_dice")
        challenge.helm.clear_field("routed_dice")
    known = type(game)(challenge, game.roll)
    known.complete_setup()
    return known


def _have_acted(game: AnyGame) -> list[Member]:
    return [member for member in game.party if member.id in game.state.acted]
