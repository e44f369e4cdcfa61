"""Loans, bills on credit, wages and incomes, which fall due by the clock (p.64)."""

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.ids import unused
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.money_pb import Debt
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.campaign import purses
from starkeeper.systems.onedice.rules.campaign.purses import Purse

MOST_DEBTS = 20
USUAL_DAYS = 30
SOON_DAYS = 14
_LONGEST_NAME = 190
"""Short enough that a number can be added to a name that is already in use."""


def ready_debts(purse: Purse, day: int | None = None) -> None:
    """Fill in each debt's defaults, and refuse one that contradicts itself. A due day is set only if `day` is given."""
    for place, debt in enumerate(purse.debts):
        _ready_debt(debt, day, f"debts[{place}]")


def _ready_debt(debt: Debt, day: int | None, field: str) -> None:
    if not (debt.owed or debt.instalment):
        raise invalid("INVALID_FIELD", f"{quoted(debt.name)} needs a sum owed, an instalment or both.", field)
    if 0 < debt.owed < debt.arrears:
        message = f"{quoted(debt.name)} has more arrears than is owed. The sum owed includes them."
        raise invalid("INVALID_FIELD", message, field)
    debt.instalment = debt.instalment or debt.owed
    debt.every_days = debt.every_days or USUAL_DAYS
    if day and not debt.due_day:
        debt.due_day = day + debt.every_days


def take_on(purse: Purse, debt: Debt, day: int | None, roll: Narrator) -> None:
    """Add a debt to a purse. With no clock, today is day 1."""
    name = subject_of(purse).name
    if len(purse.debts) >= MOST_DEBTS:
        message = f"{name} has {MOST_DEBTS} debts and regular payments. Pay one off or forgive it first."
        raise not_allowed("TOO_MANY_DEBTS", message)
    debt.name = unused(debt.name[:_LONGEST_NAME], {one.name for one in purse.debts}, " ")
    _ready_debt(debt, day or 1, "debt")
    purse.debts.append(debt)
    purse.credits = purse.credits  # This sets the field, so a ship that had no purse now has an empty one.
    roll.cite("debts")
    if debt.income:
        deed = "gains an income"
    elif debt.owed:
        deed = "takes on a debt"
    else:
        deed = "takes on a regular payment"
    purses.tell(roll, purse, f"{name} {deed}, {quoted(debt.name)}: {terms_words(debt)}.")


def find(purse: Purse, name: str) -> Debt:
    alike = [debt for debt in purse.debts if name_key(debt.name) == name_key(name)]
    if not alike:
        hint = suggestion(name, (debt.name for debt in purse.debts))
        raise invalid("UNKNOWN_NAME", f"{subject_of(purse).name} has no debt called {quoted(name)}.{hint}", "name")
    return next((debt for debt in alike if debt.name == name), alike[0])


def outstanding(debt: Debt) -> int:
    """Return what could be paid today: all of a loan, or the arrears of a payment with no end."""
    return debt.owed or debt.arrears


def pay_off(purse: Purse, debt: Debt, most: int | None, day: int | None, roll: Narrator) -> int:
    """Return the credits paid."""
    if debt.income or not outstanding(debt):
        raise not_allowed("NOTHING_OWED", f"{subject_of(purse).name} owes nothing on {quoted(debt.name)}.", "name")
    amount = min(outstanding(debt), most or MOST_CREDITS)
    purses.move(purse, None, amount, debt.name, day, roll)
    _reduce(purse, debt, amount)
    _tell_payment(purse, debt, amount, roll)
    return amount


def forgive(purse: Purse, debt: Debt, most: int | None, roll: Narrator) -> None:
    """Strike up to `most` credits off a debt. If `most` is None, end the debt."""
    name = subject_of(purse).name
    if most is None or 0 < debt.owed <= most:
        _strike_out(purse, debt)
        purses.tell(roll, purse, f"{quoted(debt.name)} is at an end, and comes off {name}'s books.")
        return
    if not outstanding(debt):
        raise not_allowed("NOTHING_OWED", f"Nothing is owed on {quoted(debt.name)}. Leave out the amount to end it.")
    amount = min(outstanding(debt), most)
    _reduce(purse, debt, amount)
    left = f"{outstanding(debt):,} still to pay"
    purses.tell(roll, purse, f"{name} has {amount:,} struck off {quoted(debt.name)}, with {left}.")


def fall_due(purse: Purse, day: int, roll: Narrator) -> None:
    """Pay all that has fallen due by today, however long ago. What cannot be paid becomes arrears."""
    for debt in sorted(purse.debts, key=lambda one: not one.income):
        if debt.due_day > day:
            continue
        roll.cite("debts")
        _accrue(debt, day)
        amount = min(debt.arrears, MOST_CREDITS - purse.credits if debt.income else purse.credits)
        payer, payee = (None, purse) if debt.income else (purse, None)
        purses.move(payer, payee, amount, debt.name, day, roll)
        _reduce(purse, debt, amount)
        _tell_payment(purse, debt, amount, roll)


def _accrue(debt: Debt, day: int) -> None:
    """Add the payments that are due to the arrears. Any that would pass the limit on credits stay due."""
    times = (day - debt.due_day) // debt.every_days + 1
    if debt.owed:
        debt.arrears = min(debt.owed, debt.arrears + times * debt.instalment)
    else:
        times = min(times, (MOST_CREDITS - debt.arrears) // debt.instalment)
        debt.arrears += times * debt.instalment
    debt.due_day += times * debt.every_days


def _reduce(purse: Purse, debt: Debt, amount: int) -> None:
    debt.arrears = max(0, debt.arrears - amount)
    if debt.owed:
        debt.owed -= amount
        if not debt.owed:
            _strike_out(purse, debt)


def _strike_out(purse: Purse, debt: Debt) -> None:
    purse.debts = [other for other in purse.debts if other is not debt]


def _tell_payment(purse: Purse, debt: Debt, amount: int, roll: Narrator) -> None:
    name = subject_of(purse).name
    if not amount:
        deed = f"{name} {'has no room for' if debt.income else 'cannot pay'} {quoted(debt.name)}"
    elif debt.income:
        deed = f"{name} receives {counted(amount, 'credit')} from {quoted(debt.name)}"
    else:
        deed = f"{name} pays {counted(amount, 'credit')} for {quoted(debt.name)}"
    if debt.arrears:
        deed += f", and {debt.arrears:,} is overdue"
    elif debt.has_field("owed"):
        deed += f", with {debt.owed:,} still to pay" if debt.owed else ", which is now paid off"
    purses.tell(roll, purse, f"{deed}.", f"That leaves {purse.credits:,} in hand." if amount else "")


def next_payment(debt: Debt) -> int:
    """Return what is added on the next due day; 0 if all that is owed is overdue already."""
    instalment = debt.instalment or debt.owed
    return min(instalment, debt.owed - debt.arrears) if debt.owed else instalment


def terms_words(debt: Debt) -> str:
    """Return `90,000 credits to pay, at 10,000 every 30 days, next on day 61`."""
    days = debt.every_days or USUAL_DAYS
    often = "a day" if days == 1 else f"every {days:,} days"
    when = f"on day {debt.due_day:,}" if debt.due_day else f"in {counted(days, 'day')}"
    whole = f"{counted(debt.owed, 'credit')} to {'come' if debt.income else 'pay'}"
    if not debt.owed:
        words = f"{counted(debt.instalment, 'credit')} {often}, next {when}"
    elif not next_payment(debt):
        return f"{whole}, all overdue"
    elif next_payment(debt) < debt.owed - debt.arrears:
        words = f"{whole}, at {debt.instalment:,} {often}, next {when}"
    else:
        words = f"{whole}, due {when}"
    return f"{words}; {debt.arrears:,} is overdue" if debt.arrears else words


def due_words(purse: Purse, day: int, within_days: int = SOON_DAYS) -> list[str]:
    """Return a sentence for each sum that is overdue, and then for each that falls due soon.

    The sentences show the purse's figures, so give the purse as `about` when saying them.
    """
    name = subject_of(purse).name
    owing = sorted((debt for debt in purse.debts if not debt.income), key=lambda debt: debt.due_day)
    words = [
        f"{name} is {counted(one.arrears, 'credit')} behind with {quoted(one.name)}." for one in owing if one.arrears
    ]
    for debt in owing:
        if next_payment(debt) and 0 < debt.due_day <= day + within_days:
            when = f"on day {debt.due_day:,}, in {counted(debt.due_day - day, 'day')}" if debt.due_day > day else "now"
            words.append(f"{name} must pay {counted(next_payment(debt), 'credit')} for {quoted(debt.name)} {when}.")
    return words
