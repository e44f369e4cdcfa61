"""Automatic play: the first wise offer, or else the first of all."""

from starkeeper.engine.rules import Move
from starkeeper.systems.adventure.challenge.actions import move_for
from starkeeper.systems.adventure.challenge.offers import Offers


def choose(offers: Offers) -> Move:
    offer = next((offer for offer in offers.all if offer.wise), offers.all[0])
    return move_for(offers, offer, offer.aim, str(offer.value) if offer.prompt else "")
