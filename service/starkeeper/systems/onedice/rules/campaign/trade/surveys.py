"""A whole market laid out, so that a captain can choose a run."""

from collections.abc import Iterator, Sequence

from starkeeper.core.wording import counted, listing
from starkeeper.gen.onedice.v1.market_pb import Market, MarketHolding, MarketJob, MarketPrice, MarketRun
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.trade_options_pb import Goods
from starkeeper.gen.onedice.v1.trade_pb import MarketNeighbour
from starkeeper.systems.onedice.rules.campaign.trade import hold, jobs, traders, worlds
from starkeeper.systems.onedice.rules.campaign.trade.deals import most_to_buy
from starkeeper.systems.onedice.rules.campaign.trade.markets import DAYS_A_WEEK, Marketplace, within_limit

_BUYERS_FOR_EACH = 3
_RUNS_IN_WORDS = 8


def survey(
    market: Marketplace, neighbours: Sequence[MarketNeighbour], jobs_to: Sequence[MarketNeighbour], *, has_ship: bool
) -> Market:
    """Describe a market. Runs go to the `neighbours`, and jobs to `jobs_to`.

    Unless `has_ship`, the market's ship is an empty stand-in, and the figures about it are left out.
    """
    ship = market.ship
    held = hold.holdings(ship, market.rules)
    found = Market(id=market.id, name=market.name if market.world else "", duty_percent=market.duty_percent)
    found.sells = [market.asks(goods) for goods in market.exports]
    found.buys = [market.pays(goods) for goods in _every_goods(market, held)]
    found.jobs = jobs.on_offer(market, jobs_to)
    if market.world and market.day:
        found.renewal_day = market.week * DAYS_A_WEEK + 1
    if has_ship:
        _add_ships_figures(found, market, held)
    found.runs = sorted(_runs(market, found.sells, held, neighbours), key=_merit, reverse=True)
    return found


def _every_goods(market: Marketplace, held: list[hold.Holding]) -> list[Goods]:
    """Return all the goods to list a price for. Those in the hold come first, at the grade that they have there."""
    every = [one.goods for one in held]
    known = [hold.goods_called(one.name, market.rules) for one in market.rules.goods] if market.world else []
    listed = {(goods.name, goods.grade): goods for goods in (*every, *market.exports, *known)}
    return list(listed.values())


def _add_ships_figures(found: Market, market: Marketplace, held: list[hold.Holding]) -> None:
    ship = market.ship
    found.free_units = hold.free_units(ship)
    found.free_berths = jobs.free_berths(ship, market.rules)
    if traders.has_haggled(market):
        found.haggle_percent = market.visit.haggle_percent
    else:
        found.haggle_chance = traders.haggle_chance(traders.attempt_by(None, ship, traders.HAGGLING), market)
    for price in found.sells:
        price.most_units = most_to_buy(price, ship, ship)
    for price in found.buys:
        price.most_units = 0
    for holding, price in zip(held, found.buys, strict=False):
        price.most_units = within_limit(price, holding.units)
        cost = holding.cost(holding.units)
        worth = holding.units * net(price)
        found.hold.append(MarketHolding(goods=holding.goods, units=holding.units, cost=float(cost), worth=float(worth)))
    for offer in found.jobs:
        offer.obstacle = jobs.obstacle(offer, market)


def net(price: MarketPrice) -> int:
    return price.price - price.duty


def _runs(
    market: Marketplace, sells: list[MarketPrice], held: list[hold.Holding], neighbours: Sequence[MarketNeighbour]
) -> Iterator[MarketRun]:
    """Yield the best legal buyers of each cargo, and the best of the black markets."""
    buyers = [(to, Marketplace(to.system, Ship(), None, market.options)) for to in neighbours]
    cargoes = [(one.goods, one.cost(one.units) // one.units, one.units, True) for one in held]
    for price in sells:
        assert price.goods is not None
        units = price.most_units if price.has_field("most_units") else price.units_left
        cargoes.append((price.goods, price.price, units, False))
    for goods, cost, units, is_aboard in cargoes:
        runs = [_run(to, buyer.pays(goods), cost, units, is_aboard) for to, buyer in buyers]
        runs.sort(key=_merit, reverse=True)
        yield from [run for run in runs if run.sale and not run.sale.banned][:_BUYERS_FOR_EACH]
        yield from [run for run in runs if run.sale and run.sale.banned][:1]


def _run(to: MarketNeighbour, sale: MarketPrice, cost: int, units: int, is_aboard: bool) -> MarketRun:
    run = MarketRun(to=to, sale=sale, aboard=is_aboard, unit_cost=cost, unit_profit=net(sale) - cost)
    run.units = within_limit(sale, units)
    run.profit = float(run.units * run.unit_profit)
    return run


def _merit(run: MarketRun) -> tuple[float, int]:
    assert run.to is not None
    return run.profit / run.to.jumps, run.unit_profit


def lines(market: Marketplace, found: Market) -> Iterator[str]:
    """Put a survey into words."""
    if market.world is None:
        for price in found.sells:
            assert price.goods is not None
            fetches = Marketplace(None, Ship(), None, market.options).pays(price.goods).price
            yield f"{price.goods.name} costs {price.price:,} a unit, and fetches {fetches:,} after a voyage."
        return
    sells = (
        f"{one.goods.name} at {one.price:,} ({one.units_left:,} left this week)" for one in found.sells if one.goods
    )
    yield f"{market.name} sells {listing(sells) or 'nothing'}. Its import duty is {market.duty_percent}%."
    runs = [run for run in found.runs if run.aboard or (run.units and run.unit_profit > 0)]
    yield from map(_run_words, runs[:_RUNS_IN_WORDS])
    if not runs:
        yield "No run from here to a known system nearby would make a profit now."
    for offer in found.jobs:
        yield f"Job: {job_words(offer)}. {offer.obstacle}".strip()


def _run_words(run: MarketRun) -> str:
    assert run.to is not None
    assert run.sale is not None
    assert run.sale.goods is not None
    what = f"{counted(run.units, 'unit')} of {run.sale.goods.name}{' from the hold' if run.aboard else ''}"
    result = f"{'make' if run.unit_profit >= 0 else 'lose'} {abs(run.profit):,.0f}, or {abs(run.unit_profit):,} a unit"
    risk = ", if smuggled past the law" if run.sale.banned else ""
    return f"To {_way_words(run.to)}: {what} would {result}{risk}."


def job_words(offer: MarketJob) -> str:
    assert offer.to is not None
    return f"{jobs.load_words(jobs.load_for(offer))} to {_way_words(offer.to)}, for {offer.pay:,}"


def _way_words(to: MarketNeighbour) -> str:
    assert to.system is not None
    return f"{worlds.name_of(to.system)} ({counted(to.jumps, 'jump')}{', no fuel there' if to.no_fuel else ''})"
