"""Buying and selling cargo."""

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.market_pb import CargoDeal, MarketPrice
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargo
from starkeeper.gen.onedice.v1.trade_service_pb import BuyCargoRequest, SellCargoRequest
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice.rules import checks
from starkeeper.systems.onedice.rules.campaign import bills, clock, purses
from starkeeper.systems.onedice.rules.campaign.trade import hold, traders, worlds
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import trade_rules
from starkeeper.systems.onedice.rules.campaign.trade.markets import (
    DAYS_A_WEEK,
    Marketplace,
    require_market,
    trading_post,
    within_limit,
)
from starkeeper.systems.onedice.rules.ships.vessels import Vessel
from starkeeper.systems.onedice.rules.telling import tell_figures

Request = BuyCargoRequest | SellCargoRequest


def most_to_buy(price: MarketPrice, ship: Ship, purse: purses.Purse | None) -> int:
    units = within_limit(price, hold.free_units(ship))
    return min(units, purse.credits // price.price) if purse is not None and price.price else units


def buy(vessel: Vessel, request: BuyCargoRequest, roll: Narrator) -> CargoDeal:
    ship = vessel.ship
    purse = _purse(vessel.ship, request)
    market = _market(ship, request, roll)
    price = _asking_price(market, request)
    assert price.goods is not None
    units = request.units or max(1, most_to_buy(price, ship, purse))
    if units > (free := hold.free_units(ship)):
        raise not_allowed("HOLD_FULL", f"{ship.name} has room for {counted(free, 'more unit')}.", "units")
    if market and units > within_limit(price, units):
        raise _over_the_limit(market, price, "sell")
    total = units * price.price
    if purse is not None:
        purses.require_credits(purse, total)

    what = _what(units, price)
    place = _place(ship, market)
    _show_working(price, ship, roll)
    if market is None and not total:
        deed = f"{_verb('take', request)} aboard {what}"
    else:
        deed = f"{_verb('buy', request)} {what}{_at(place)} for {counted(total, 'credit')}, at {price.price:,} a unit"
    _tell(vessel, deed, "takes on cargo", request, roll)
    if not request.quote:
        lot = ShipCargo(name=price.goods.name, grade=price.goods.grade, units=units, paid=price.price)
        if place:
            lot.origin = place
        if market and ship.position is None:
            lot.just_bought = True
        hold.load(ship, lot)
        if market:
            market.record(price.goods, bought=units)
        bills.pay(purse, total, f"Bought {what}{_at(place)}", clock.today(request.campaign), roll, is_told=True)
    return CargoDeal(goods=price.goods, units=units, price=price.price, total=float(total))


def sell(vessel: Vessel, request: SellCargoRequest, roll: Narrator) -> CargoDeal:
    ship = vessel.ship
    purse = _purse(vessel.ship, request)
    traders.ready_trader(request.trader, ship, request.options)
    market = _market(ship, request, roll)
    holding = _holding(ship, request)
    price = market.pays(holding.goods) if market else MarketPrice(goods=holding.goods, price=request.price)
    units = request.units or max(1, within_limit(price, holding.units))
    if units > holding.units:
        raise not_allowed("NOT_ENOUGH", f"{ship.name} has only {_what(holding.units, price)}.", "units")
    if market and units > within_limit(price, units):
        raise _over_the_limit(market, price, "buy")

    what = _what(units, price)
    place = _place(ship, market)
    cost = holding.cost(units)
    deal = CargoDeal(goods=holding.goods, units=units, price=price.price, cost=float(cost))
    _show_working(price, ship, roll)
    if market and price.banned:
        _smuggle(market, request, deal, roll)
    duty = units * price.duty
    total = 0 if deal.seized else units * price.price - duty
    deal.duty = float(duty)
    deal.total = float(total)
    deal.profit = float(total - cost)
    if market and duty:
        roll.cite("import-duty")
        working = f"{units:,} × ({price.price:,} - {price.duty:,} duty at {market.duty_percent}%) = {total:,}"
        roll.say(f"After import duty: {working}.", about=[ship])
    if deal.seized:
        deed = f"has {what} seized by the law{_at(place)}"
    elif market is None and not total:
        deed = f"{_verb('part', request)} with {what}"
    else:
        deed = f"{_verb('sell', request)} {what}{_at(place)} for {counted(total, 'credit')}"
    _tell(vessel, deed + result_words(total, cost), "unloads cargo", request, roll)
    if not request.quote:
        holding.unload(ship, units)
        if market and not deal.seized:
            market.record(holding.goods, sold=units)
        receive(purse, total, f"Sold {what}{_at(place)}", clock.today(request.campaign), roll)
    return deal


def receive(purse: purses.Purse | None, amount: int, reason: str, day: int | None, roll: Narrator) -> None:
    if purse is not None and amount:
        purses.move(None, purse, amount, reason, day, roll)
        roll.say(f"{purse.name} now has {counted(purse.credits, 'credit')}.", about=[purse])


def _purse(ship: Ship, request: Request) -> purses.Purse | None:
    """Return who pays or is paid, or None if that is waived.

    A ship with no purse counts as having an empty one. Otherwise it could take goods for nothing and sell them.
    """
    if request.payment and request.payment.waived:
        return None
    return bills.purse_for(ship, request.payment, request.options) or ship


def _market(ship: Ship, request: Request, roll: Narrator) -> Marketplace | None:
    """Return the market, or None for a private deal at the Gamekeeper's price."""
    if request.has_field("price"):
        return None
    market = require_market(ship, request.system, request.campaign, request.options)
    cite_prices(market, roll)
    return market


def cite_prices(market: Marketplace, roll: Narrator) -> None:
    for ruling in ("trade-goods", "market-prices", "market-limits") if market.world else ("plain-prices",):
        roll.cite(ruling)


def _asking_price(market: Marketplace | None, request: BuyCargoRequest) -> MarketPrice:
    goods = hold.goods_called(request.goods, trade_rules(request.options), request.grade)
    if market is None:
        return MarketPrice(goods=goods, price=request.price)
    if market.world is None:
        return market.asks(goods)
    for export in market.exports:
        if hold.is_among(goods, [export]):
            return market.asks(export)
    exports = listing(one.name for one in market.exports) or "nothing"
    raise not_allowed(
        "NOT_FOR_SALE", f"{market.name} does not sell {quoted(request.goods)}. It exports {exports}.", "goods"
    )


def _holding(ship: Ship, request: SellCargoRequest) -> hold.Holding:
    rules = trade_rules(request.options)
    wanted = hold.goods_called(request.goods, rules)
    held = hold.holdings(ship, rules, with_freight=request.has_field("price"))
    for one in held:
        if hold.is_among(one.goods, [wanted]) and request.grade in (0, one.goods.grade):
            return one
    if any(lot.job and name_key(hold.lot_name(lot)) == name_key(request.goods) for lot in ship.cargo):
        raise not_allowed("NOT_FOR_SALE", "Freight is someone else's. Deliver it, or abandon the job.", "goods")
    hint = suggestion(request.goods, [one.goods.name for one in held]) if held else ""
    graded = " of that grade" if request.grade else ""
    raise invalid("UNKNOWN_NAME", f"{ship.name} has no {quoted(request.goods)}{graded} in its hold.{hint}", "goods")


def _over_the_limit(market: Marketplace, price: MarketPrice, verb: str) -> CallError:
    assert price.goods is not None
    amount = f"only {_what(price.units_left, price)}" if price.units_left else f"no more {price.goods.name}"
    message = f"{market.name} will {verb} {amount} this week. The next begins on day {market.week * DAYS_A_WEEK + 1:,}."
    return not_allowed("MARKET_LIMIT", message, "units")


def _smuggle(market: Marketplace, request: SellCargoRequest, deal: CargoDeal, roll: Narrator) -> None:
    attempt = traders.attempt_by(request.trader, market.ship, traders.SMUGGLING)
    target = traders.smuggling_target(market)
    roll.cite("smuggling")
    if not (request.smuggle or request.quote):
        message = f"{market.name} bans {request.goods}. Sell elsewhere, or set smuggle and risk a seizure."
        raise not_allowed("GOODS_BANNED", message, "smuggle")
    deal.chance = 1.0 if request.stunt else checks.check_chance(attempt, target)
    if request.stunt:
        with refusals_about(request.trader):
            traders.spend_stunt(request.trader, roll, quote=request.quote)
    if request.quote:
        roll.say(f"They are banned here. The chance of getting past the law is {deal.chance:.0%}.", about=attempt.about)
    elif not request.stunt:
        deal.seized = not checks.check(attempt, target, roll, noticed=False).success


def _what(units: int, price: MarketPrice) -> str:
    assert price.goods is not None
    return f"{counted(units, 'unit')} of {price.goods.name}"


def _place(ship: Ship, market: Marketplace | None) -> str:
    world = market.world if market else trading_post(ship)
    return worlds.name_of(world) if world else ""


def _at(place: str) -> str:
    return f" at {place}" if place else ""


def _verb(verb: str, request: Request) -> str:
    return f"would {verb}" if request.quote else f"{verb}s"


def result_words(total: int, cost: int) -> str:
    if total == cost:
        return ", and breaks even" if cost else ""
    return f", a {'profit' if total > cost else 'loss'} of {abs(total - cost):,}"


def _show_working(price: MarketPrice, ship: Ship, roll: Narrator) -> None:
    if price.goods and price.working:
        roll.say(f"A unit of {price.goods.name} is {price.working}.", about=[ship])


def _tell(vessel: Vessel, deed: str, noticed: str, request: Request, roll: Narrator) -> None:
    if request.quote:
        roll.say(f"{vessel.name} {deed}.", about=[vessel])
    else:
        tell_figures(roll, vessel, deed, noticed)
