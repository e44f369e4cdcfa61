"""Every change to anyone's credits is made here, and written in their ledger."""

from itertools import accumulate

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.money_pb import Ledger, LedgerEntry
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import EVERYONE, Reader, subject_of
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS

Purse = Character | Ship
BY_HAND = "Changed by hand"
_MOST_ENTRIES = {Ship: 100, Character: 30}
"""A character's ledger is short because it is sent in every reply of a fight. A table's log has every payment."""
_LONGEST_REASON = 300


def move(payer: Purse | None, payee: Purse | None, amount: int, reason: str, day: int | None, roll: Narrator) -> None:
    """Move credits between purses, or refuse. None stands for the world, which has no purse. The caller tells of it."""
    if not amount:
        return
    if payer is not None:
        require_credits(payer, amount)
        _enter(payer, _entry(-amount, reason, payee, day, roll))
    if payee is not None:
        if payee.credits + amount > MOST_CREDITS:
            message = f"Nobody can hold more than {MOST_CREDITS:,} credits."
            raise addressed(not_allowed("TOO_MANY_CREDITS", message), about=[payee])
        _enter(payee, _entry(amount, reason, payer, day, roll))


def require_credits(payer: Purse, amount: int) -> None:
    if amount > payer.credits:
        message = f"That comes to {amount:,} credits, and {subject_of(payer).name} has {payer.credits:,}."
        raise addressed(not_allowed("CANNOT_AFFORD", message), about=[payer])


def reconcile(purse: Purse, day: int | None = None) -> None:
    """Enter any change that was made to the credits by hand."""
    if purse.ledger is None:
        return
    balances = list(accumulate((one.amount for one in purse.ledger.entries), initial=purse.ledger.brought_forward))
    if min(balances) < 0 or max(balances) > MOST_CREDITS:
        message = f"{subject_of(purse).name}'s ledger runs below 0 or past {MOST_CREDITS:,}. Mend it, or leave it out."
        raise addressed(invalid("INVALID_STATE", message, "ledger"), about=[purse])
    if difference := purse.credits - balances[-1]:
        _append(purse, purse.ledger, LedgerEntry(day=day, amount=difference, reason=BY_HAND))


def tell(roll: Narrator, purse: Purse, news: str, detail: str = "") -> None:
    """Tell the readers who know a purse what happened to it. Summaries leave `detail` out."""
    roll.say(f"{news} {detail}".rstrip(), about=[purse], plain=lambda reader: news if reader.knows(purse) else "")


def _entry(amount: int, reason: str, other: Purse | None, day: int | None, roll: Narrator) -> LedgerEntry:
    entry = LedgerEntry(day=day, amount=amount)
    reason = reason[:_LONGEST_REASON]
    if roll.is_whispered or roll.is_private:
        entry.private_reason = reason if other is None else f"{reason} ({subject_of(other).name})"
    else:
        entry.reason = reason
        entry.other = "" if other is None else Reader(EVERYONE).name(other)
    return entry


def _enter(purse: Purse, entry: LedgerEntry) -> None:
    reconcile(purse, entry.day or None)
    purse.ledger = purse.ledger or Ledger(brought_forward=purse.credits)
    _append(purse, purse.ledger, entry)
    purse.credits += entry.amount


def _append(purse: Purse, ledger: Ledger, entry: LedgerEntry) -> None:
    ledger.entries.append(entry)
    while len(ledger.entries) > _MOST_ENTRIES[type(purse)]:
        ledger.brought_forward += ledger.entries.pop(0).amount
