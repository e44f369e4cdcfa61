"""A market's prices and limits for one ship. It rolls no dice, and keeps its state on the ship."""

from collections.abc import Iterable

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.market_pb import MarketPrice
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.trade_options_pb import Goods
from starkeeper.gen.onedice.v1.trade_pb import MarketDealing, MarketVisit, MarketWeek
from starkeeper.systems.onedice.rules.campaign import clock, ports
from starkeeper.systems.onedice.rules.campaign.trade import worlds
from starkeeper.systems.onedice.rules.campaign.trade.hold import PLAIN_GOODS, goods_called, is_among, lot_name
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import trade_rules
from starkeeper.systems.onedice.rules.sectors.chart import position_of, ready_system
from starkeeper.systems.onedice.rules.ships.voyages import CARGO_PRICES

DAYS_A_WEEK = 7
_BUY_BACK_PERCENT = 50
"""Low enough that buying and selling on one world loses money, even after the best haggle of 30%."""
_MOST_REMEMBERED = 200


class Marketplace:
    """One world's market. With no `world`, it has the book's plain prices (ruling `plain-prices`)."""

    def __init__(
        self, world: StarSystem | None, ship: Ship, campaign: Campaign | None, options: Options | None
    ) -> None:
        self.world = world
        self.ship = ship
        self.options = options
        self.rules = trade_rules(options)
        self.day = clock.today(campaign)
        self.week = ((self.day or 1) - 1) // DAYS_A_WEEK + 1
        self.id = worlds.id_of(world) if world else ""
        self.name = worlds.name_of(world) if world else "the market"
        self.exports = worlds.exports_of(world, self.rules) if world else PLAIN_GOODS
        self.duty_percent = worlds.code(world, "security") * self.rules.duty_percent if world else 0

    @property
    def visit(self) -> MarketVisit:
        visit = self.ship.visit
        return visit if visit and visit.market_id == self.id else MarketVisit(market_id=self.id)

    @property
    def used(self) -> MarketWeek:
        used = self.ship.market_week
        return used if used and used.week == self.week else MarketWeek(week=self.week)

    def asks(self, goods: Goods) -> MarketPrice:
        """Return what the ship would pay for one of the exports."""
        shares = [*self._local(goods), ("haggling", 100 - self.visit.haggle_percent)]
        return self._limited(_priced(goods, CARGO_PRICES[goods.grade][0], shares), self._dealing(goods).bought)

    def pays(self, goods: Goods) -> MarketPrice:
        """Return what the ship would be paid for any goods."""
        world = self.world
        buying, book = CARGO_PRICES[goods.grade]
        shares = []
        needed = banned = False
        if is_among(goods, self._sold_here()):
            book = buying
            shares.append(("sold here", _BUY_BACK_PERCENT))
        elif world:
            needed = worlds.needs(world, goods.kind)
            banned = self.bans(goods)
            shares.append(("not needed", 100 if needed else self.rules.unneeded_percent))
            shares.append(("black market", self.rules.black_market_percent if banned else 100))
        price = _priced(goods, book, [*shares, *self._local(goods), ("haggling", 100 + self.visit.haggle_percent)])
        price.needed = needed
        price.banned = banned
        price.duty = 0 if banned else price.price * self.duty_percent // 100
        return self._limited(price, self._dealing(goods).sold)

    def bans(self, goods: Goods) -> bool:
        if self.world is None or not goods.has_field("banned_from") or is_among(goods, self.exports):
            return False
        return worlds.code(self.world, "security") >= goods.banned_from

    def record(self, goods: Goods, *, bought: int = 0, sold: int = 0) -> None:
        """Count a deal against the week's stock or demand."""
        if self.world is None:
            return
        dealing = self._dealing(goods)
        used = self.used
        others = [one for one in used.dealings if one is not dealing]
        dealing.bought += bought
        dealing.sold += sold
        used.dealings = [*others, dealing][-_MOST_REMEMBERED:]
        self.ship.market_week = used

    def record_job(self, job_id: str) -> None:
        used = self.used
        used.jobs = [*used.jobs, job_id][-_MOST_REMEMBERED:]
        self.ship.market_week = used

    def _sold_here(self) -> list[Goods]:
        just_bought = [goods_called(lot_name(lot), self.rules) for lot in self.ship.cargo if lot.just_bought]
        return self.exports if self.world else just_bought

    def _local(self, goods: Goods) -> list[tuple[str, int]]:
        return [("local rate", worlds.local_percent(self.world, goods))] if self.world else []

    def _dealing(self, goods: Goods) -> MarketDealing:
        here = (one for one in self.used.dealings if one.market_id == self.id)
        found = next((one for one in here if name_key(one.goods) == name_key(goods.name)), None)
        return found or MarketDealing(market_id=self.id, goods=goods.name)

    def _limited(self, price: MarketPrice, used: int) -> MarketPrice:
        if self.world and price.goods:
            price.weekly_units = worlds.weekly_units(self.world, price.goods, self.rules)
            price.units_left = max(0, price.weekly_units - used)
        return price


def _priced(goods: Goods, book: int, shares: Iterable[tuple[str, int]]) -> MarketPrice:
    """Take each percentage of the book's price, and round down once."""
    scaled = book
    scale = 1
    working = f"{book:,}"
    for label, percent in shares:
        if percent != 100:
            scaled *= percent
            scale *= 100
            working += f" × {percent}% ({label})"
    price = scaled // scale
    return MarketPrice(goods=goods, price=price, working=working if scale == 1 else f"{working} = {price:,}")


def within_limit(price: MarketPrice, units: int) -> int:
    return min(units, price.units_left) if price.has_field("units_left") else units


def trading_post(ship: Ship) -> StarSystem | None:
    """Return the world where a ship can trade, if any.

    A deep space station is returned as a system. A concealed place has no market.
    """
    if ship.position is None or ship.position.in_space or ship.position.secrecy is not None:
        return None
    if (world := ports.world_at(ship)) and world.secrecy is None:
        return world
    for place in ship.position.special_locations:
        if place.kind == LocationKind.DEEP_SPACE_STATION and place.secrecy is None:
            name = place.name or f"Deep Space Station {position_of(place)}"
            station = MainWorldKind.SPACE_STATION
            return StarSystem(id=place.id, name=name, cluster=place.cluster, cell=place.cell, main_world=station)
    return None


def market_at(ship: Ship, campaign: Campaign | None, options: Options | None) -> Marketplace | None:
    """Return None where a ship on a map has nobody to trade with."""
    world = trading_post(ship)
    return None if ship.position and world is None else Marketplace(world, ship, campaign, options)


def require_market(
    ship: Ship, system: StarSystem | None, campaign: Campaign | None, options: Options | None
) -> Marketplace:
    """Return the market of a request. `system` is where a ship on no map is said to be."""
    if system is None:
        if (market := market_at(ship, campaign, options)) is None:
            raise not_allowed("NO_MARKET", f"There is no market where {ship.name} is. Fly to a world or a station.")
        return market
    if ship.position:
        raise invalid("INVALID_FIELD", f"{ship.name} is on a map, and trades where it is. Leave out system.", "system")
    if system.secrecy is not None:
        raise not_allowed("CONCEALED", "The ship's sheet would give this system away. Reveal it first.", "system")
    with within("system"):
        ready_system(system)
    return Marketplace(system, ship, campaign, options)
