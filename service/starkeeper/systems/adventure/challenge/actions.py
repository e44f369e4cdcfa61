"""Checks an action against what the challenge offers now, and plays the offer that it matches."""

from functools import partial

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import camel_case, listing, quoted
from starkeeper.engine.rules import Move
from starkeeper.gen.adventure.v1.challenge_pb import Action, EventKind
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.members import Member, piece_name
from starkeeper.systems.adventure.challenge.offers import Offers
from starkeeper.systems.adventure.challenge.overrides import check_override


def check(offers: Offers, action: Action) -> Move:
    game = offers.game
    game.require_members([action.actor], "actor")
    actor = game.member(action.actor)
    if action.override is not None:
        return check_override(game, actor, action.target, action.override)
    matching = offers.matching(action, actor)
    for offer in matching:
        if action.target in offer.targets or (not action.target and len(offer.targets) <= 1):
            text = getattr(getattr(action, game.key), offer.field) if offer.prompt else ""
            return move_for(offers, offer, action.target, text, save_tokens=action.save_tokens)
    error = _wrong_target(matching) if matching else _not_offered(offers, action, actor)
    about = [actor, game.challenge]
    raise addressed(error, about=about, plain=lambda _: "That cannot be done now. Choose from legalActions.")


def _wrong_target(matching: list[Offer]) -> CallError:
    targets = listing(dict.fromkeys(target for offer in matching for target in offer.targets), "or")
    message = f"Aim this action at {targets}." if targets else "This action takes no target. Leave it out."
    return not_allowed("INVALID_TARGET", message, "target")


def _not_offered(offers: Offers, action: Action, actor: Member) -> CallError:
    """Return the refusal of an action that is not on offer.

    It leaves out what a concealed participant could do, because that would give away their figures.
    """
    known = [other for other in offers.actors if actor.knows(other)]
    if any(offers.matching(action, other) for other in known):
        return not_allowed("NOT_YOUR_TURN", f"That is not for {quoted(actor.id)} to do now.", "actor")
    labels = [one.label for one in offers.all if offers.actor_of(one) in known and not offers.is_gamekeepers(one)]
    open_now = listing(map(quoted, dict.fromkeys(labels)), "or") or "another participant or the Gamekeeper"
    return not_allowed("ILLEGAL_ACTION", f"That cannot be done now. Play is waiting for {open_now}.")


def move_for(offers: Offers, offer: Offer, target: str, text: str, *, save_tokens: bool = False) -> Move:
    """Return the move that plays an offer. If no target is given, the move takes the offer's first target."""
    target = target or next(iter(offer.targets), "")
    return Move(offers.actor_of(offer), partial(_play, offers, offer, target, text, save_tokens))


def _play(offers: Offers, offer: Offer, target: str, text: str, save_tokens: bool) -> None:
    game = offers.game
    game.actor = offers.actor_of(offer)
    game.target = target
    game.text = text
    game.save_tokens = save_tokens

    def announcement(reader: Reader) -> str:
        speaker = "The Gamekeeper" if offers.is_gamekeepers(offer) else game.name_for(reader, game.actor)
        target_name = next((reader.name(ally) for ally in game.allies if ally.id == target), piece_name(target))
        aimed_at = f" ({target_name})" if target_name else ""
        return f"{speaker}: {offer.label}{aimed_at}."

    game.tell(announcement)
    game.note(EventKind.ACTION, camel_case(offer.field), about=())
    offer.play()
