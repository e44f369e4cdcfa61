"""A ship's hold, its passengers and the market that it is at, in words. Each function takes a viewer's copy."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.pieces import section
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargo
from starkeeper.gen.onedice.v1.trade_options_pb import GoodsKind
from starkeeper.gen.v1.board_pb import Section
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.systems.onedice.rules.campaign.trade import hold, jobs, surveys, traders, worlds
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import trade_rules
from starkeeper.systems.onedice.rules.campaign.trade.markets import Marketplace, market_at

Line = tuple[str, object]
_KINDS = {
    GoodsKind.NATURAL: "natural resources",
    GoodsKind.PROCESSED: "processed resources",
    GoodsKind.MANUFACTURED: "manufactured goods",
    GoodsKind.AGRICULTURAL: "farm goods",
    GoodsKind.INFORMATION: "information",
    GoodsKind.NOVELTY: "novelties",
}


def facts(ship: Ship, options: Options | None) -> Iterator[Section]:
    market = None if is_known_in_part(ship) else market_at(ship, None, options)
    yield section("Cargo", *((hold.lot_name(lot), _lot(lot, market)) for lot in ship.cargo), key="cargo")
    yield section("Passengers", *_passengers(ship, options), key="passengers")
    if market and market.world and ship.cargo_capacity:
        yield section(f"Market at {market.name}", *_market(market))


def _lot(lot: ShipCargo, market: Marketplace | None) -> str:
    units = counted(lot.units, "unit")
    if lot.job:
        return f"{units} of freight for {lot.job.destination}; pays {jobs.pay_for(lot):,} on delivery"
    parts = [f"{units}, {enum_words(lot.grade).lower()}"]
    if lot.has_field("paid"):
        cost = f"cost {lot.paid:,} a unit" if lot.paid else "cost nothing"
        parts.append(f"{cost} at {lot.origin}" if lot.origin else cost)
    if market:
        price = market.pays(hold.goods_called(hold.lot_name(lot), market.rules, lot.grade))
        where = "here" if market.world else "at the book's price"
        if price.banned:
            where = "on the black market here"
        parts.append(f"worth {surveys.net(price):,} a unit {where}")
    return "; ".join(parts)


def _passengers(ship: Ship, options: Options | None) -> Iterator[Line]:
    for party in ship.passengers:
        bound = f" for {party.job.destination}; pay {jobs.pay_for(party):,} on arrival" if party.job else ""
        yield party.name or "Passengers", f"{party.count:,}{bound}"
    if ship.passengers and ship.size:
        yield "Free berths", jobs.free_berths(ship, trade_rules(options))


def _market(market: Marketplace) -> Iterator[Line]:
    """Yield the market's lasting facts.

    Facts do not know the date, so this week's stock and jobs are in the commands.
    """
    assert market.world is not None
    for goods in market.exports:
        price = market.asks(goods)
        yield f"Sells {goods.name}", f"{price.price:,} a unit, up to {counted(price.weekly_units, 'unit')} a week"
    yield "Pays well for", listing(words for kind, words in _KINDS.items() if worlds.needs(market.world, kind))
    yield "Bans", listing(goods.name for goods in market.rules.goods if market.bans(goods))
    yield "Import duty", f"{market.duty_percent}%" if market.duty_percent else "Nothing"
    if traders.has_haggled(market):
        yield "Haggling", traders.haggle_words(market.visit.haggle_percent).capitalize()
