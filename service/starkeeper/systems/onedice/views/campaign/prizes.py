"""The Gamekeeper's commands for the ships that the party has beaten, on the sheet of the ship that beat them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.core.wording import counted, listing
from starkeeper.engine.ids import record_id
from starkeeper.engine.views.offers import Answers, Group, Offer, Option, choice, number, text
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.prize_service_pb import KeepPrizeRequest, PlunderPrizeRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.battle.fates import winners
from starkeeper.systems.onedice.battle.scene import ship_of
from starkeeper.systems.onedice.rules.campaign import prizes
from starkeeper.systems.onedice.rules.campaign.aboard import is_same
from starkeeper.systems.onedice.rules.campaign.trade import hold
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.views.campaign.clock import campaign_at

_GROUP = Group("Prizes", "prizes")
_LATEST_BATTLES = 3
_MOST_PRIZES = 12


class _Prize(NamedTuple):
    key: str
    figures: Ship
    held: Ship | None = None
    """The ship to put in a request, if the prize has a sheet of its own."""
    battle: Battle | None = None
    id: str = ""
    """The prize's id in `battle`, if it has no sheet of its own."""

    @property
    def contents(self) -> str:
        purse = [counted(self.figures.credits, "credit")] if self.figures.credits else []
        return listing([*prizes.cargo_words(self.figures.cargo), *purse]) or "no cargo or credits"


class _Haul(NamedTuple):
    prize: _Prize
    most_units: int
    goods: str = ""
    is_credits: bool = False


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if not at.is_gamekeeper or ship.npc or ship.creature:
        return
    if not (found := _prizes(ship, options, at)):
        return
    if hauls := [haul for prize in found for haul in _hauls(prize, hold.free_units(ship))]:
        yield _plunder(ship, hauls, at)
    yield _keep(ship, found)


def _plunder(ship: Ship, hauls: list[Option], at: Viewpoint) -> Offer:
    def request(answers: Answers) -> PlunderPrizeRequest:
        prize, most_units, goods, is_credits = answers["what"]
        call = PlunderPrizeRequest(ship=ship, prize=prize.held, battle=prize.battle, prize_id=prize.id)
        call.goods = goods
        call.take_credits = is_credits
        call.campaign = campaign_at(at)
        if units := min(answers.get("units") or 0, most_units):
            call.units = units
        return call

    most = max(one.means.most_units for one in hauls)
    how_many = [number("units", "Units, if fewer than all that fit", 1, most, None)] if most else []
    return Offer(
        "plunder",
        "Take cargo and credits from a beaten ship",
        request,
        help=f"The hold has room for {counted(hold.free_units(ship), 'unit')}. The rest stays where it is.",
        group=_GROUP,
        questions=[choice("what", "What", hauls, checked=False), *how_many],
    )


def _hauls(prize: _Prize, free: int) -> Iterator[Option]:
    """Yield what can be taken from a prize: first everything at once, and then each kind of cargo and the credits."""
    name = prize.figures.name
    credits = prize.figures.credits
    lots = prize.figures.cargo if free else []
    if lots or credits:
        everything = _Haul(prize, min(free, sum(lot.units for lot in lots)))
        yield Option(prize.key, f"{name}: everything that fits", everything, f"It has {prize.contents}.")
    for key, goods in {name_key(hold.lot_name(lot)): hold.lot_name(lot) for lot in lots}.items():
        units = sum(lot.units for lot in lots if name_key(hold.lot_name(lot)) == key)
        label = f"{name}: {counted(units, 'unit')} of {goods}"
        yield Option(f"{prize.key}/cargo/{key}", label, _Haul(prize, min(free, units), goods))
    if lots and credits:
        yield Option(f"{prize.key}/purse", f"{name}: {counted(credits, 'credit')}", _Haul(prize, 0, is_credits=True))


def _keep(ship: Ship, found: list[_Prize]) -> Offer:
    def request(answers: Answers) -> KeepPrizeRequest:
        prize = answers.target
        return KeepPrizeRequest(
            ship=ship, prize=prize.held, battle=prize.battle, prize_id=prize.id, name=answers["name"]
        )

    def as_target(prize: _Prize) -> Option:
        figures = prize.figures
        about = f"Health {figures.health} of {figures.max_health}, with {prize.contents}"
        return Option(prize.key, figures.name, prize, about)

    return Offer(
        "keep-prize",
        "Keep a beaten ship",
        request,
        help="It becomes the party's, with its damage, cargo and credits. Post officers to it from its own sheet.",
        group=_GROUP,
        targets=[as_target(prize) for prize in found],
        questions=[text("name", "A new name for it", longest=100)],
        confirm="This shows the players its sheet, past and present. Its officers and passengers leave. Go ahead?",
    )


def _prizes(ship: Ship, options: Options | None, at: Viewpoint) -> list[_Prize]:
    """Return the ships that this one beat in the latest battles. For a stored ship, only its last battle counts."""
    found: list[_Prize] = []
    judged: set[str] = set()
    for battle in at.newest(Battle, _LATEST_BATTLES):
        side = _winning_side(ship, battle.means)
        for state in battle.means.combatants:
            stored_id = record_id(state.ship)
            is_left = side and state.side != side and prizes.is_beaten(state) and stored_id not in judged
            if is_left and len(found) < _MOST_PRIZES:
                found += _as_it_is_now(state, battle, options, at)
            if stored_id:
                judged.add(stored_id)
    return list({prize.key: prize for prize in found}.values())


def _winning_side(ship: Ship, battle: Battle) -> str:
    """Return the ship's side, if it won this battle and has not left the cell where it did."""
    own = next((state for state in battle.combatants if state.ship and is_same(ship, state.ship)), None)
    if own is None or own.side not in winners(battle):
        return ""
    return own.side if _cell_of(ship_of(own)) in (None, _cell_of(ship)) else ""


def _cell_of(ship: Ship) -> tuple[int, int] | None:
    return None if ship.position is None else (ship.position.cluster, ship.position.cell)


def _as_it_is_now(state: BattleCombatant, battle: Option, options: Options | None, at: Viewpoint) -> Iterator[_Prize]:
    """Yield the beaten ship, if it can still be taken.

    A ship's own sheet is used if it has one. The battle's copy may be out of date, and plundering it would duplicate
    cargo.
    """
    fought = ship_of(state)
    sheet = next((one for one in at.others(Ship) if is_same(fought, one.means)), None)
    is_gone_or_theirs = not sheet.means.npc if sheet else bool(record_id(fought))
    if is_gone_or_theirs:
        return
    with suppress(CallError):
        figures = ready_ship(copy_of(sheet.means if sheet else fought), options)
        if not prizes.can_be_taken(figures):
            return
        if sheet:
            yield _Prize(sheet.value, figures, held=sheet.means)
        else:
            yield _Prize(f"{battle.value}/{state.id}", figures, battle=battle.means, id=state.id)
