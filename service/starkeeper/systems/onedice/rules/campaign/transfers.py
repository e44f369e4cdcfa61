"""Handing money over, and sharing it out."""

from collections.abc import Sequence

from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import Reader, subject_of
from starkeeper.systems.onedice.rules.campaign import purses
from starkeeper.systems.onedice.rules.campaign.purses import Purse


def transfer(
    payer: Purse | None, payees: Sequence[Purse], amount: int, reason: str, day: int | None, roll: Narrator
) -> list[int]:
    """Return each payee's share. With no payer the world pays, and with no payees it is paid."""
    if payer is not None:
        purses.require_credits(payer, amount)
    each, odd = divmod(amount, len(payees) or 1)
    shares = [each + (place < odd) for place in range(len(payees))]
    roll.tell(lambda reader: _deed(reader, payer, payees, amount, reason))
    if len(payees) > 1:
        over = f", and 1 more for {counted(odd, 'share')}" if odd else ""
        roll.say(f"Each share is {amount:,} ÷ {len(payees)} = {each:,}{over}.", about=[payer, *payees])
    if odd:
        roll.cite("odd-credits")
    for payee, share in zip(payees, shares, strict=True):
        purses.move(payer, payee, share, reason, day, roll)
        roll.say(f"{subject_of(payee).name} now has {counted(payee.credits, 'credit')}.", about=[payee])
    if payer is not None:
        if not payees:
            purses.move(payer, None, amount, reason, day, roll)
        roll.say(f"{subject_of(payer).name} has {counted(payer.credits, 'credit')} left.", about=[payer])
    return shares


def _deed(reader: Reader, payer: Purse | None, payees: Sequence[Purse], amount: int, reason: str) -> str:
    """Word a payment. A reader who knows either purse is told the sum and the reason, which its ledger shows anyway."""
    is_known = any(map(reader.knows, [*payees] if payer is None else [payer, *payees]))
    money = counted(amount, "credit") if is_known else "some money"
    why = f": {reason.rstrip('.')}." if reason and is_known else "."
    names = listing(map(reader.name, payees))
    if payer is None:
        return f"{names} {'share' if len(payees) > 1 else 'receives'} {money}{why}"
    if len(payees) > 1:
        return f"{reader.name(payer)} shares {money} among {names}{why}"
    return f"{reader.name(payer)} pays {money}{f' to {names}' if payees else ''}{why}"
