"""Paying for what a ship is sold."""

from starkeeper.core.errors import within
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.payment_pb import Payment
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.onedice.rules.campaign import purses
from starkeeper.systems.onedice.rules.campaign.aboard import treat_as_one
from starkeeper.systems.onedice.rules.characters import ready


def purse_for(ship: Ship, payment: Payment | None, options: Options | None) -> purses.Purse | None:
    """Return who pays a ship's bills in this call, or None if nobody does."""
    if payment is not None and payment.waived:
        return None
    if payment is not None and payment.payer is not None:
        with within("payment"):
            treat_as_one(ready(payment.payer, "payer", options), ship)
        return payment.payer
    return ship if ship.has_field("credits") else None


def pay(
    purse: purses.Purse | None, amount: int, reason: str, day: int | None, roll: Narrator, *, is_told: bool = False
) -> None:
    """Pay a bill. `reason` goes in the ledger, such as `Fuel at Tarn`.

    The event's summary gives the reason too, unless `is_told` says that the caller has told of the purchase.
    """
    if purse is None or not amount:
        return
    purses.move(purse, None, amount, reason, day, roll)
    paid = f"{subject_of(purse).name} pays {counted(amount, 'credit')}"
    line = f"{paid}, and has {purse.credits:,} left."
    news = f"{paid}." if is_told else f"{paid}: {reason}."
    roll.say(line, about=[purse], plain=lambda reader: news if reader.knows(purse) else "")
