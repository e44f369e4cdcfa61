"""One order at a port: checking it, quoting it, paying for it and waiting for it."""

from typing import Protocol

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.money_pb import Debt
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.payment_pb import Payment, PortTerms
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import concealed, subject_of
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.campaign import bills, clock, debts, passing, port_work, ports, purses
from starkeeper.systems.onedice.rules.campaign.aboard import leave_out_strangers
from starkeeper.systems.onedice.rules.campaign.port_work import Work


class Order(Protocol):
    """A request for a port's work."""

    ship: Ship | None
    payment: Payment | None
    terms: PortTerms | None
    quote: bool
    campaign: Campaign | None
    options: Options | None


def keep_to_what_is_known(order: Order) -> None:
    if order.quote and order.ship is not None:
        leave_out_strangers(order.ship)


def place(order: Order, ship: Ship, work: Work, roll: Narrator) -> None:
    """Place an order: apply the Gamekeeper's terms, and then quote the work or pay for it.

    The caller then does the work, and calls `wait_for`.
    """
    terms = order.terms or PortTerms()
    if not terms.anywhere:
        port_work.require_port(ship, work)
    if terms.has_field("price"):
        work.price = terms.price
        work.working = ""
    if terms.has_field("days"):
        work.hours = 24 * terms.days
    is_waived = order.payment is not None and order.payment.waived
    purse = bills.purse_for(ship, order.payment, order.options)
    if purse is None and terms.on_credit and not is_waived:
        purse = ship
    if work.price is None and purse is not None:
        raise not_allowed("NOT_FOR_SALE", "Part of this work has no price. The Gamekeeper may name one.", "terms.price")
    if abs(work.price or 0) > MOST_CREDITS:
        raise not_allowed("TOO_MANY_CREDITS", f"No bill can be over {MOST_CREDITS:,} credits. Order less.")
    if order.quote or purse is not None or ship.position is not None or (work.hours and order.campaign):
        roll.cite(work.ruling)
    if order.quote:
        _quote(ship, work, None if terms.on_credit else purse, roll)
    elif purse is not None and work.price:
        _settle(order, ship, work, purse, roll)


def wait_for(order: Order, ship: Ship, work: Work, roll: Narrator) -> None:
    if passing.keeps_time(ship, order.campaign):
        passing.spend_hours(ship, order.campaign, work.hours, order.options or Options(), roll)


def refuse_without_port(order: Order) -> None:
    """Refuse `quote` and `terms` on work that a ship does for itself, since it has no bill."""
    if order.quote or order.terms:
        message = "Only a port's work has a quote or terms. Set atPort, or leave them out."
        raise invalid("INVALID_FIELD", message, "quote" if order.quote else "terms")


def _price_words(work: Work) -> str:
    if work.price is None:
        return "no price is given"
    working = f"{work.working} = " if work.working else ""
    return f"{working}{counted(abs(work.price), 'credit')}{' back' if work.price < 0 else ''}"


def _quote(ship: Ship, work: Work, purse: purses.Purse | None, roll: Narrator) -> None:
    time = f" It would take {clock.length_words(60 * work.hours)}." if work.hours else ""
    roll.say(f"{work.name} for {ship.name}: {_price_words(work)}.{time}", about=[ship])
    if purse is not None and (work.price or 0) > purse.credits:
        roll.say(f"{subject_of(purse).name} has only {counted(purse.credits, 'credit')}.", about=[purse])


def _settle(order: Order, ship: Ship, work: Work, purse: purses.Purse, roll: Narrator) -> None:
    assert work.price is not None
    day = clock.today(order.campaign)
    world = None if concealed(ship.position) else ports.world_at(ship)
    reason = f"{work.name} at {world.name}" if world and world.name else work.name
    if work.working:
        roll.say(f"{work.name}: {_price_words(work)}.", about=[ship])
    if work.price < 0:
        purse = ship if ship.has_field("credits") else purse  # A refund is the ship's, whoever pays its bills.
        purses.move(None, purse, -work.price, reason, day, roll)
        back = f"{subject_of(purse).name} gets {counted(-work.price, 'credit')} back."
        purses.tell(roll, purse, back, f"That makes {purse.credits:,} in hand.")
    elif order.terms and order.terms.on_credit:
        days = port_work.house_rule(order.options, "credit_days")
        debts.take_on(purse, Debt(name=reason, owed=work.price, every_days=days), day, roll)
    else:
        bills.pay(purse, work.price, reason, day, roll)
