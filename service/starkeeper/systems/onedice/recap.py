"""What a night's recap says of OneDice's money, Experience, gear, cargo, places and dates."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.recaps import Change, SheetRecap, gained_and_lost
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.fight_event_pb import FightEvent, FightEventKind
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.gen.onedice.v1.money_pb import Ledger, LedgerEntry
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition
from starkeeper.systems.onedice.rules.campaign.clock import today
from starkeeper.systems.onedice.rules.campaign.purses import BY_HAND, Purse
from starkeeper.systems.onedice.rules.campaign.whereabouts import contents_of
from starkeeper.systems.onedice.rules.sectors import grid
from starkeeper.systems.onedice.rules.sectors.chart import label_of

T = TypeVar("T")
Part = Callable[[Sequence[T]], Iterable[Change]]
"""One subject of a recap, such as money. To add one, write its function and list it in `RECAPS`."""
_FATES = {
    FightEventKind.DIED: "dead",
    FightEventKind.DYING: "dying",
    FightEventKind.UNCONSCIOUS: "unconscious",
    FightEventKind.TAKEN_OUT: "taken out",
    FightEventKind.HEALED: "",
}
"""A fight's events that a recap reports. Healing is empty, so that it cancels an earlier fate."""


@dataclass
class _Item:
    """The total of all the payments in one direction that had the same reason."""

    amount: int = 0
    others: list[str] = field(default_factory=list)


def _money(copies: Sequence[Purse]) -> Iterator[Change]:
    """Sum up the night's payments.

    The ledger is compared after each event, because on a busy night its early entries are dropped before the end.
    """
    steps = [_new_entries(before.ledger or Ledger(), after.ledger or Ledger()) for before, after in pairwise(copies)]
    received: dict[str, _Item] = defaultdict(_Item)
    paid: dict[str, _Item] = defaultdict(_Item)
    unexplained = copies[-1].credits - copies[0].credits
    for step in steps:
        # A change by hand may be entered on a later night, so it is left to `unexplained`.
        for entry in (one for one in step if one.reason != BY_HAND):
            reason, other = _reason_and_other(entry, step)
            item = (received if entry.amount > 0 else paid)[reason]
            item.amount += abs(entry.amount)
            item.others.append(other)
            unexplained -= entry.amount
    both = [
        _sum_up("received", received, max(unexplained, 0), "from", "pooled by"),
        _sum_up("paid", paid, max(-unexplained, 0), "to", "shared among"),
    ]
    is_long = any(change.items[1:] for change in both if change)
    return (change._replace(stands_alone=is_long) for change in both if change)


def _reason_and_other(entry: LedgerEntry, step: Sequence[LedgerEntry]) -> tuple[str, str]:
    """Return an entry's reason and its other party.

    Each share of a private payment names its payee at the end of the reason, as in `Wages (Grey)`.
    """
    stem, bracket, other = entry.private_reason.rpartition(" (")
    if bracket and sum(one.private_reason.startswith(stem + bracket) for one in step) > 1:
        return stem.rstrip(". "), other.removesuffix(")")
    return (entry.private_reason or entry.reason).rstrip(". "), entry.other


def _sum_up(verb: str, items: dict[str, _Item], unexplained: int, way: str, among: str) -> Change | None:
    total = unexplained + sum(item.amount for item in items.values())
    largest_first = sorted(items.items(), key=lambda pair: -pair[1].amount)
    purposes = ((_purpose(reason, item.others, way, among), item.amount) for reason, item in largest_first)
    known = [(purpose, amount) for purpose, amount in purposes if purpose and amount]
    listed = tuple(purpose if amount == total else f"{purpose} ({amount:,})" for purpose, amount in known)
    link = ""
    if known:
        link = ":" if sum(amount for _, amount in known) == total else ", including"
    return Change(f"{verb} {counted(total, 'credit')}{link}", listed) if total else None


def _purpose(reason: str, others: Sequence[str], way: str, among: str) -> str:
    """Return `Wages to Grey`, or `Wages shared among 4`. If any payment was with the world, return just the reason."""
    names = set(others)
    if "" in names:
        return reason
    if len(names) > 1:
        return f"{reason} {among} {len(names)}".strip()
    return reason if others[0] in reason else f"{reason} {way} {others[0]}".strip()


def _new_entries(before: Ledger, after: Ledger) -> Sequence[LedgerEntry]:
    folded = before.brought_forward
    for dropped, oldest in enumerate(before.entries):
        kept = before.entries[dropped:]
        if folded == after.brought_forward and after.entries[: len(kept)] == kept:
            return after.entries[len(kept) :]
        folded += oldest.amount
    was_rewritten_by_hand = before.entries and before.brought_forward == after.brought_forward != folded
    return [] if was_rewritten_by_hand else after.entries


def _experience(copies: Sequence[Character]) -> Iterator[Change]:
    first = copies[0]
    last = copies[-1]
    if earned := last.experience - first.experience:
        yield Change(f"{'earned' if earned > 0 else 'lost'} {abs(earned):,} Experience")
    if last.level > max(first.level, 1):
        yield Change(f"reached level {last.level}")


def _gear(copies: Sequence[Character]) -> Iterator[Change]:
    return gained_and_lost(_carried(copies[0]), _carried(copies[-1]))


def _carried(character: Character) -> Counter[str]:
    things = Counter(weapon.name or "Weapon" for weapon in character.weapons)
    for item in character.gear:
        things[item.name] += item.quantity or 1
    return things


def _cargo(copies: Sequence[Ship]) -> Iterator[Change]:
    before = _in_the_hold(copies[0])
    after = _in_the_hold(copies[-1])
    for words, lots in (("took on", after - before), ("parted with", before - after)):
        if lots:
            yield Change(words, tuple(f"{counted(units, 'unit')} of {name}" for name, units in lots.most_common()))


def _in_the_hold(ship: Ship) -> Counter[str]:
    units: Counter[str] = Counter()
    for lot in ship.cargo:
        units[lot.name or f"{enum_words(lot.grade).lower()} cargo"] += lot.units
    return units


def _improvements(copies: Sequence[Ship]) -> Iterator[Change]:
    before, after = (
        Counter(one.name for one in ship.improvements for _ in range(one.count or 1))
        for ship in (copies[0], copies[-1])
    )
    return gained_and_lost(before, after, "fitted", "removed")


def _mended_damage(copies: Sequence[Ship]) -> Iterator[Change]:
    """Report damage that was repaired the same night, which the Health bar would not show."""
    lowest = min((ship.health for ship in copies if ship.has_field("health")), default=copies[0].health)
    if lowest < min(copies[0].health, copies[-1].health):
        yield Change(f"fell to Health {lowest} before repairs")


def _debts(copies: Sequence[Purse]) -> Iterator[Change]:
    before, after = (Counter(debt.name for debt in purse.debts) for purse in (copies[0], copies[-1]))
    new = [debt for debt in copies[-1].debts if debt.name not in before]
    if debts := tuple(f"{debt.name} ({debt.owed:,})" for debt in new if debt.owed and not debt.income):
        yield Change("went into debt for", debts)
    if regular := tuple(debt.name for debt in new if not (debt.owed or debt.income)):
        yield Change("began regular payments for", regular)
    if incomes := tuple(debt.name for debt in new if debt.income):
        yield Change("gained an income from", incomes)
    if ended := tuple(before - after):
        yield Change("saw the end of", ended)
    if overdue := sum(debt.arrears for debt in copies[-1].debts if not debt.income):
        yield Change(f"is {counted(overdue, 'credit')} behind with payments")


def _passengers(copies: Sequence[Ship]) -> Iterator[Change]:
    if aboard := sum(party.count for party in copies[-1].passengers):
        yield Change(f"has {counted(aboard, 'passenger')} aboard")


def _standing(ship: Ship) -> Iterator[str]:
    if ship.condition == ShipCondition.EXPLODED:
        return
    if ship.has_field("credits"):
        yield f"has {counted(ship.credits, 'credit')}"
    if owed := sum(debt.owed or debt.arrears for debt in ship.debts if not debt.income):
        yield f"owes {counted(owed, 'credit')}"
    if ship.has_field("fuel_days") and ship.fittings and not (ship.creature or ship.fittings.warp_reactor):
        days = counted(int(ship.fuel_days), "day") if ship.fuel_days >= 1 else "less than a day"
        yield f"carries fuel for {days}" if ship.fuel_days else "is out of fuel"


def _place(ship: Ship) -> str:
    """Return where a ship is. An unnamed place is given with its cell."""
    if (position := ship.position) is None:
        return ""
    contents = contents_of(position)
    cell = f"cell {grid.position(position.cluster, position.cell)}"
    if position.system is not None:
        return position.system.name or f"the unnamed system in {cell}"
    if name := next((thing.name for thing in contents if thing.name), ""):
        return name
    return f"the {label_of(contents[0]).lower()} in {cell}" if contents else f"the empty {cell}"


def _fates(reply: Any) -> dict[str, str]:
    events = (event for event in getattr(reply, "events", ()) if isinstance(event, FightEvent))
    return {event.target: _FATES[event.kind] for event in events if event.kind in _FATES}


def _all_of(*parts: Part[T]) -> Part[T]:
    return lambda copies: (change for part in parts for change in part(copies))


RECAPS: dict[type, SheetRecap[Any]] = {
    Character: SheetRecap(
        _all_of(_experience, _money, _debts, _gear),
        facts=("Abilities", "In a fight", "Skills", "Psionics", "Money", "Experience"),
    ),
    Ship: SheetRecap(
        _all_of(_money, _debts, _cargo, _passengers, _improvements, _mended_damage),
        standing=_standing,
        place=_place,
        facts=("Figures",),
    ),
    Fight: SheetRecap(fates=_fates),
    Campaign: SheetRecap(date=lambda campaign: f"day {today(campaign):,}"),
}
