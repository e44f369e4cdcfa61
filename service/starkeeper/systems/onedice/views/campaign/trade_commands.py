"""What a ship can do at a market, and what the Gamekeeper can do to its hold."""

from collections.abc import Callable, Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, number, rare, text
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1 import trade_service_pb as pb
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.market_pb import MarketPrice
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.campaign.trade import deals, hold, jobs, surveys, traders
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import trade_rules
from starkeeper.systems.onedice.rules.campaign.trade.markets import Marketplace, market_at, within_limit
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.checks import Attempt, check_chance
from starkeeper.systems.onedice.views.campaign.clock import campaign_at

_TRADE = "Trade"
_HIGHEST_PRICE = 10_000_000
_NO_STUNT = Option("none", "No stunt", False)


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    """Yield the trade commands. `ship` must have only the officers whose figures the viewer knows."""
    trade = _Trade(ship, options, at)
    if market := market_at(ship, trade.campaign, options):
        yield from trade.at_market(market)
    if jobs.aboard(ship):
        yield trade.abandon()
    if at.is_gamekeeper and hold.free_units(ship):
        yield trade.put_aboard()
    if at.is_gamekeeper and ship.cargo:
        yield trade.take_out()


class _Trade:
    def __init__(self, ship: Ship, options: Options | None, at: Viewpoint) -> None:
        self.ship = ship
        self.rules = trade_rules(options)
        self.campaign = campaign_at(at)

    def at_market(self, market: Marketplace) -> Iterator[Offer]:
        ship = self.ship
        if ship.cargo_capacity:
            yield self._compare(market)
            if (ship.credits or ship.cargo) and not traders.has_haggled(market):
                yield self._haggle(market)
            yield from self._buy(market)
            yield from self._sell(market)
        yield from self._take_job(market)

    def _compare(self, market: Marketplace) -> Offer:
        return Offer(
            "compare-runs",
            "Compare trade runs" if market.world else "Look up cargo prices",
            lambda _: pb.DescribeMarketRequest(ship=self.ship, campaign=self.campaign),
            help="See what can be bought here, and what it would make elsewhere. Nothing is bought.",
            group=_TRADE,
        )

    def _who(self, skill: str, stunt: str) -> list[Question]:
        """Ask which officer rolls, listing the best first, and whether they spend a Stunt Point."""
        people = [(self._attempt(one, skill).bonus, place, one) for place, one in enumerate(people_aboard(self.ship))]
        people.sort(key=lambda entry: -entry[0])
        officers = [Option(f"officer-{place}", f"{called(one)} (a die {bonus:+})", one) for bonus, place, one in people]
        if not officers:
            return []
        questions = [choice("trader", "Who tries", [*officers, Option("best", "Whoever aboard is best at it")])]
        if any(one.stunt_points for _, _, one in people):
            stunts = [_NO_STUNT, Option("succeed", f"{stunt} (1 Stunt Point)", True)]
            questions.append(choice("stunt", "Stunt", stunts, depends_on="trader"))
        return questions

    def _attempt(self, trader: Character | None, skill: str) -> Attempt:
        return traders.attempt_by(trader, self.ship, skill)

    def _chance(self, skill: str, chance_of: Callable[[Attempt], float]) -> Callable[[Answers], float]:
        return lambda answers: 1.0 if answers.get("stunt") else chance_of(self._attempt(answers.get("trader"), skill))

    def _haggle(self, market: Marketplace) -> Offer:
        step = self.rules.haggle_percent
        return Offer(
            "haggle",
            "Haggle over prices",
            lambda answers: pb.HaggleRequest(
                ship=self.ship, trader=answers.get("trader"), stunt=answers.get("stunt", False), campaign=self.campaign
            ),
            help=f"One try a visit, against a die {traders.merchant(market).bonus:+}. Each point that you win or lose "
            f"by moves every price by {step}%, up to {step * traders.WIDEST_MARGIN}%. Do it before you buy or sell.",
            group=_TRADE,
            questions=self._who(traders.HAGGLING, f"Win {step * traders.STUNT_MARGIN}% with no roll"),
            chance=self._chance(traders.HAGGLING, lambda attempt: traders.haggle_chance(attempt, market)),
        )

    def _buy(self, market: Marketplace) -> Iterator[Offer]:
        choices = []
        for goods in market.exports:
            price = market.asks(goods)
            if most := deals.most_to_buy(price, self.ship, self.ship):
                label = f"{goods.name} at {price.price:,}: up to {counted(most, 'unit')} for {most * price.price:,}"
                choices.append(Option(goods.name, label, (goods, most), f"A unit is {price.working}."))

        def request(answers: Answers) -> pb.BuyCargoRequest:
            goods = answers["goods"][0]
            units = _units(answers)
            return pb.BuyCargoRequest(ship=self.ship, goods=goods.name, units=units, campaign=self.campaign)

        if choices:
            words = f"It is paid for from the ship's purse of {self.ship.credits:,}."
            yield Offer("buy-cargo", "Buy cargo", request, help=words, group=_TRADE, questions=_what(choices))

    def _sell(self, market: Marketplace) -> Iterator[Offer]:
        prices = [(one, market.pays(one.goods)) for one in hold.holdings(self.ship, self.rules)]
        wanted = [(one, price) for one, price in prices if within_limit(price, one.units)]
        if legal := [_sale(one, price) for one, price in wanted if not price.banned]:
            words = "Prices are after import duty. The money goes into the ship's purse."
            yield Offer("sell-cargo", "Sell cargo", self._selling, help=words, group=_TRADE, questions=_what(legal))
        if banned := [_sale(one, price) for one, price in wanted if price.banned]:
            target = traders.smuggling_target(market)
            yield Offer(
                "smuggle-cargo",
                "Sell banned cargo on the black market",
                lambda answers: self._selling(answers, smuggle=True),
                help=f"It takes a Dodgy roll of {target} to get past the law. If that fails, the goods are seized.",
                group=_TRADE,
                questions=[*_what(banned), *self._who(traders.SMUGGLING, "Succeed with no roll")],
                confirm="If the roll fails, the goods are seized and nothing is paid. Go ahead?",
                chance=self._chance(traders.SMUGGLING, lambda attempt: check_chance(attempt, target)),
            )

    def _selling(self, answers: Answers, *, smuggle: bool = False) -> pb.SellCargoRequest:
        goods = answers["goods"][0]
        request = pb.SellCargoRequest(ship=self.ship, goods=goods.name, grade=goods.grade, units=_units(answers))
        request.campaign = self.campaign
        request.smuggle = smuggle
        request.trader = answers.get("trader")
        request.stunt = answers.get("stunt", False)
        if (price := answers.get("price")) is not None:
            request.price = price
        return request

    def _take_job(self, market: Marketplace) -> Iterator[Offer]:
        found = jobs.on_offer(market, market.visit.neighbours)
        if choices := [Option(one.job.id, surveys.job_words(one), one.job.id) for one in found if one.job]:
            yield Offer(
                "take-job",
                "Take on freight or passengers",
                lambda answers: pb.TakeShipJobRequest(ship=self.ship, job=answers["job"], campaign=self.campaign),
                help="The ship is paid when it gets there. There are new jobs each week.",
                group=_TRADE,
                questions=[choice("job", "Job", choices)],
            )

    def abandon(self) -> Offer:
        labels = {job.id: f"{jobs.load_words(load)} for {job.destination}" for job, load in jobs.aboard(self.ship)}
        return Offer(
            "abandon-job",
            "Give up a job",
            lambda answers: pb.AbandonShipJobRequest(ship=self.ship, job=answers["job"]),
            help="The freight or the passengers are left here.",
            group=_TRADE,
            questions=[choice("job", "Job", [Option(one, label, one) for one, label in labels.items()])],
            confirm="The ship will not be paid for it. Go ahead?",
        )

    def put_aboard(self) -> Offer:
        ship = self.ship
        free = hold.free_units(self.ship)
        every = [*hold.PLAIN_GOODS, *(hold.goods_called(one.name, self.rules) for one in self.rules.goods)]
        choices = {one.name: Option(one.name, one.name, one, f"{enum_words(one.grade)} grade.") for one in every}
        questions = [
            choice("goods", "Goods", choices.values(), checked=False),
            rare(text("name", "Another name for them", longest=100)),
            number("units", "Units", 1, free, 1),
        ]
        if ship.credits:
            questions.append(number("price", "Price of a unit", 0, min(ship.credits, _HIGHEST_PRICE), 0))

        def request(answers: Answers) -> pb.BuyCargoRequest:
            goods = answers["goods"]
            price = answers.get("price", 0)
            units = min(answers["units"], deals.most_to_buy(MarketPrice(price=price), ship, ship))
            name = answers["name"].strip() or goods.name
            return pb.BuyCargoRequest(
                ship=ship, goods=name, grade=goods.grade, units=units, price=price, campaign=self.campaign
            )

        words = "Salvage, a gift, or a private deal at your own price, for as many units as the purse can pay for."
        return Offer(
            "add-cargo",
            "Put cargo aboard",
            request,
            help=words,
            group=_TRADE,
            questions=questions,
            gamekeeper_only=True,
        )

    def take_out(self) -> Offer:
        held = hold.holdings(self.ship, self.rules, with_freight=True)
        choices = [_held(one, f"{one.goods.name}: {counted(one.units, 'unit')}", one.units) for one in held]
        highest = min(_HIGHEST_PRICE, (MOST_CREDITS - self.ship.credits) // max(one.units for one in held))
        return Offer(
            "remove-cargo",
            "Take cargo out",
            self._selling,
            help="Theft, jettison, or a private deal at your own price, with no duty.",
            group=_TRADE,
            questions=[*_what(choices), number("price", "Price of a unit", 0, highest, 0)],
            gamekeeper_only=True,
        )


def _sale(holding: hold.Holding, price: MarketPrice) -> Option:
    units = within_limit(price, holding.units)
    each = surveys.net(price)
    result = deals.result_words(units * each, holding.cost(units))
    label = f"{holding.goods.name} at {each:,}: up to {counted(units, 'unit')} for {units * each:,}{result}"
    return _held(holding, label, units, f"Before duty, a unit is {price.working}.")


def _held(holding: hold.Holding, label: str, most: int, words: str = "") -> Option:
    goods = holding.goods
    return Option(f"{goods.grade.name.lower()}:{goods.name}", label, (goods, most), words)


def _what(choices: list[Option]) -> list[Question]:
    """Ask which goods, and how many units. Each choice's `means` is the goods and the most units that are possible."""
    most = max(one.means[1] for one in choices)
    return [choice("goods", "Goods", choices), number("units", "Units, if fewer than all", 1, most, None)]


def _units(answers: Answers) -> int:
    most: int = answers["goods"][1]
    return min(answers["units"] or most, most)
