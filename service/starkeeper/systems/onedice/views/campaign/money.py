"""A purse on its sheet: its debts and its ledger, and the commands that move money."""

from collections.abc import Iterator, Sequence
from math import ceil

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number, text
from starkeeper.engine.views.pieces import KeyedLine, piece_of, section
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1 import money_service_pb as pb
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.money_pb import Debt, LedgerEntry
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.v1.board_pb import Section
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.campaign import debts
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard
from starkeeper.systems.onedice.rules.campaign.purses import Purse
from starkeeper.systems.onedice.views.campaign import party
from starkeeper.systems.onedice.views.campaign.clock import campaign_at, dated

GROUP = "Money"
_SHOWN = 12
"""How many of the latest payments a sheet lists."""
_MOST_TARGETS = 12
_MOST_SHARERS = 50
_LARGEST = 100_000_000
"""The most that a command asks for at once."""
_REASON = text("reason", "What for")
_EVERY = number("every", "Days between payments", 1, 365, debts.USUAL_DAYS)


def facts(purse: Purse) -> Iterator[Section]:
    """Yield the sections on money, from a viewer's copy. A character's credits are listed with their gear instead."""
    has_purse = isinstance(purse, Ship) and purse.has_field("credits")
    owing = [(debt.name, debts.terms_words(debt)) for debt in purse.debts]
    held = KeyedLine("Purse", counted(purse.credits, "credit") if has_purse else None, "purse")
    yield section(GROUP, held, *owing, key="money")
    if purse.ledger and (entries := purse.ledger.entries):
        earlier = purse.ledger.brought_forward + sum(entry.amount for entry in entries[:-_SHOWN])
        latest = map(_entry_line, reversed(entries[-_SHOWN:]))
        yield section("Ledger", *latest, ("Before that", f"{counted(earlier, 'credit')} in hand"))


def _entry_line(entry: LedgerEntry) -> tuple[str, str]:
    why = entry.reason or (entry.private_reason and f"In private: {entry.private_reason}")
    who = entry.other and f"{'from' if entry.amount > 0 else 'to'} {entry.other}"
    detail = ", ".join(filter(None, (why, who)))
    return f"Day {entry.day:,}" if entry.day else "Undated", f"{entry.amount:+,} {detail}".rstrip()


def account(purse: Purse) -> pb.Account:
    return pb.Account(ship=purse) if isinstance(purse, Ship) else pb.Account(character=purse)


def offers(purse: Purse, at: Viewpoint) -> Iterator[Offer]:
    return dated(_offers(purse, at), at)


def _offers(purse: Purse, at: Viewpoint) -> Iterator[Offer]:
    if purse.credits:
        yield _hand_over(purse, at)
        if isinstance(purse, Ship) and (crew := [one for one in party.adventurers(at) if is_aboard(one.means, purse)]):
            yield share_out(purse, crew)
        yield _repay(purse)
    if at.is_gamekeeper and not (isinstance(purse, Character) and purse.condition == Condition.DEAD):
        yield _pay_in(purse)
        if isinstance(purse, Character) and not purse.npc:
            yield from _first_reward(purse, at)
        if not purse.npc and len(purse.debts) < debts.MOST_DEBTS:
            yield _add_debt(purse)
        yield _forgive(purse)


def _room(purses: Sequence[Purse]) -> int:
    return MOST_CREDITS - max((purse.credits for purse in purses), default=0)


def _hand_over(purse: Purse, at: Viewpoint) -> Offer:
    strangers = [one for one in at.others(Character) if one.means.npc and not is_hidden(one.means)]
    known = [*party.ships(at), *party.adventurers(at), *reversed(strangers)]
    payees = [one for one in known if purse.credits <= _room([one.means])][:_MOST_TARGETS]
    world = Option("world", "Someone else", None, "A trader, an official or anyone with no sheet here.")
    return Offer(
        "transfer",
        "Hand over money",
        lambda answers: pb.TransferCreditsRequest(
            payer=account(purse),
            payees=[] if answers.target is None else [account(answers.target)],
            amount=answers["amount"],
            reason=answers["reason"],
        ),
        help=f"Out of {counted(purse.credits, 'credit')}. The ledger keeps what it was for.",
        group=GROUP,
        targets=[*payees, world],
        questions=[number("amount", "Credits", 1, purse.credits, min(purse.credits, 100)), _REASON],
    )


def share_out(payer: Ship | None, sharers: Sequence[Option]) -> Offer:
    """Offer to share money evenly. If there is no payer, the money is a reward that the Gamekeeper gives."""
    sharers = sharers[:_MOST_SHARERS]
    payees = [one.means for one in sharers]
    most = min(payer.credits if payer else _LARGEST, _room(payees))
    return Offer(
        "share",
        "Share out money from the purse" if payer else "Share out a reward",
        lambda answers: pb.TransferCreditsRequest(
            payer=account(payer) if payer else None,
            payees=list(map(account, payees)),
            amount=answers["amount"],
            reason=answers["reason"],
        ),
        help=f"Evenly, among {listing(one.label for one in sharers)}. Any odd credits go to the first.",
        group=GROUP,
        questions=[number("amount", "Credits in all", 1, most, min(most, 1000)), text("reason", "What for", "Shares")],
        gamekeeper_only=payer is None,
    )


def _first_reward(adventurer: Character, at: Viewpoint) -> Iterator[Offer]:
    """Offer a shared reward on an Adventurer's sheet. Once there is a campaign, its sheet offers this instead."""
    if campaign_at(at) is None and (others := party.adventurers(at)):
        yield share_out(None, [Option("self", piece_of(adventurer).name, adventurer), *others])


def _pay_in(purse: Purse) -> Offer:
    most = min(_LARGEST, _room([purse]))
    opens = isinstance(purse, Ship) and not purse.has_field("credits")
    reason = text("reason", "What for", "Starting money") if opens else _REASON
    return Offer(
        "pay-in",
        "Give it a purse" if opens else "Pay money in",
        lambda answers: pb.TransferCreditsRequest(
            payees=[account(purse)], amount=answers["amount"], reason=answers["reason"]
        ),
        help="A ship with a purse pays its own bills." if opens else "A fee, a reward or a find, from nobody's sheet.",
        group=GROUP,
        questions=[number("amount", "Credits", 1, most, min(most, 1000)), reason],
        gamekeeper_only=True,
    )


def _add_debt(purse: Purse) -> Offer:
    kinds = [
        Option("debt", "A debt", "Debt", "For something that they have already, such as the ship."),
        Option("loan", "A loan, paid out now", "Loan", "The whole sum goes into the purse today."),
        Option("payment", "Wages or fees, with no end", "Wages", "The sum is paid out each time."),
        Option("income", "An income, with no end", "Income", "The sum is paid in each time."),
    ]

    def request(answers: Answers) -> pb.AddDebtRequest:
        kind = answers["kind"]
        amount = answers["amount"]
        debt = Debt(name=answers["name"] or kind, every_days=answers["every"], income=kind == "Income")
        if kind in ("Debt", "Loan"):
            debt.owed = amount
            debt.instalment = ceil(amount / answers["instalments"])
        else:
            debt.instalment = amount
        return pb.AddDebtRequest(account=account(purse), debt=debt, lent=amount if kind == "Loan" else 0)

    most = min(_LARGEST, _room([purse]))
    return Offer(
        "add-debt",
        "Add a debt, wages or an income",
        request,
        help="It is paid by itself as time passes. What the purse cannot pay becomes overdue.",
        group=GROUP,
        questions=[
            choice("kind", "What it is", kinds, checked=False),
            text("name", "What to call it"),
            number("amount", "The sum, in credits", 1, most, min(most, 1000)),
            number("instalments", "For a debt or a loan, how many instalments", 1, 1000, 12),
            _EVERY,
        ],
        gamekeeper_only=True,
    )


def _debt_options(purse: Purse) -> list[Option]:
    """Return the purse's debts as options, with the overdue ones first."""
    ranked = sorted(enumerate(purse.debts), key=lambda placed: not placed[1].arrears)
    return [Option(f"debt-{place}", one.name, one.name, debts.terms_words(one)) for place, one in ranked]


def _repay(purse: Purse) -> Offer:
    owing = [debt for debt in purse.debts if not debt.income]
    owed = [*(debt.arrears for debt in owing), *(debt.instalment for debt in owing)]
    usual = min(purse.credits, next(filter(None, owed), 1))
    return Offer(
        "repay",
        "Pay off a debt",
        lambda answers: pb.PayDebtRequest(account=account(purse), name=answers.target, amount=answers["amount"]),
        help="Anything overdue is paid first, and no more is taken than is owed.",
        group=GROUP,
        targets=_debt_options(purse),
        questions=[number("amount", "Credits, at most", 1, purse.credits, usual)],
    )


def _forgive(purse: Purse) -> Offer:
    return Offer(
        "forgive",
        "End a debt, wages or an income",
        lambda answers: pb.ForgiveDebtRequest(account=account(purse), name=answers.target),
        help="No more is paid, and anything overdue is forgiven.",
        group=GROUP,
        targets=_debt_options(purse),
        confirm="Whatever is still owed will be struck out. Go ahead?",
        gamekeeper_only=True,
    )
