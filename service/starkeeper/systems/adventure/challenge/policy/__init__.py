"""Automatic play. Each challenge has a policy that lists its choices, and the first choice that is on offer is played.

If none is on offer, the first offer is played. A policy rolls no dice, and reads no field that is marked `secret`
unless play has revealed it.
"""

from collections.abc import Callable, Iterator
from typing import Any

from starkeeper.engine.play import is_gamekeepers
from starkeeper.engine.rules import Move
from starkeeper.systems.adventure.challenge.actions import move_for
from starkeeper.systems.adventure.challenge.game import AnyGame, Offer
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.offers import Offers
from starkeeper.systems.adventure.challenge.policy import (
    engineer,
    helm,
    lookouts,
    medic,
    race,
    scout,
    survivalist,
    talk,
    technician,
)
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices

_POLICIES: dict[str, Callable[[Any], Choices]] = {
    "race": race.race,
    "comms": talk.comms,
    "speech": talk.speech,
    "negotiation": talk.negotiation,
    "engineering": engineer.engineering,
    "guard": lookouts.guard,
    "helm": helm.helm,
    "investigation": lookouts.investigation,
    "diagnosis": medic.diagnosis,
    "stabilization": medic.stabilization,
    "scanner": lookouts.scanner,
    "reconnaissance": scout.reconnaissance,
    "animal_handling": survivalist.animal_handling,
    "survival": survivalist.survival,
    "tracking": survivalist.tracking,
    "travel": survivalist.travel,
    "slicing": technician.slicing,
}


_CLOSING = ("end_turn", "wrap_up")
"""The lead's actions that end everyone else's chance to act."""


def preferred(offers: Offers, game: AnyGame) -> Iterator[tuple[Offer, str]]:
    """Yield the offers that the policy would take, best first, each with its target if the policy has chosen one.

    The policy reads `game`. This is either the game that made the offers, or a copy with concealed figures removed.
    """
    for choice in _POLICIES[game.key](game):
        for offer in offers.all:
            if _fits(choice, offer, offers):
                yield offer, choice.target


def choose(offers: Offers) -> Move:
    return _move(offers, *next(preferred(offers, offers.game), (offers.all[0], "")))


def choose_for(offers: Offers, actor: Member) -> Move | None:
    """Return a move for this actor, or None if they should wait for the others."""
    if offers.actors == [actor]:
        return choose(offers)
    players_wait = not all(map(is_gamekeepers, offers.actors))
    for offer, target in preferred(offers, offers.game):
        chooser = offers.actor_of(offer)
        if chooser is actor:
            return None if players_wait and offer.field in _CLOSING else _move(offers, offer, target)
        if is_gamekeepers(chooser) and offer.field not in _CLOSING:
            return None  # Another of the Gamekeeper's characters goes first.
    return None


def _fits(choice: Choice, offer: Offer, offers: Offers) -> bool:
    return (
        choice.field == offer.field
        and choice.value in (None, offer.value)
        and (choice.actor is None or choice.actor.id == offers.actor_of(offer).id)
        and choice.target in ("", *offer.targets)
    )


def _move(offers: Offers, offer: Offer, target: str) -> Move:
    return move_for(offers, offer, target, str(offer.value) if offer.prompt else "")
