"""A ship's commands in port: refits at a shipyard, after the port's other work."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import CallError
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCraft,
    ShipCraftKind,
    ShipImprovement,
    ShipTechLevel,
)
from starkeeper.gen.onedice.v1.ship_service_pb import RefitShipRequest
from starkeeper.systems.onedice.rules.campaign import clock, port_work, ports
from starkeeper.systems.onedice.rules.ships import catalog, designs, refits
from starkeeper.systems.onedice.views.campaign import port
from starkeeper.systems.onedice.views.ships.ship_choices import CRAFT_KINDS, bare_hull, replaced_by

_MOST_HANGARS = 12
_MOST_CRAFT = 20
"""In one purchase."""


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    here = ports.port_at(ship)
    if at.is_gamekeeper or here:
        yield from port.offers(ship, options, at)
    has_shipyard = at.is_gamekeeper if here is None else here >= port_work.BASIC_SHIPYARD
    if has_shipyard:
        yield from _Shipyard(ship, options, at).offers()


def _price_words(price: int | None) -> str:
    if price is None:
        return "no price given"
    if price < 0:
        return f"{counted(-price, 'credit')} back"
    return counted(price, "credit") if price else "no charge"


class _Shipyard:
    def __init__(self, ship: Ship, options: Options | None, at: Viewpoint) -> None:
        self._ship = ship
        self._options = options
        self._is_gamekeeper = at.is_gamekeeper
        self._billing = port.Billing(ship, at)
        self._hull = bare_hull(ship)

    def offers(self) -> Iterator[Offer]:
        yield self._fit()
        yield self._take_out()
        if len(self._ship.craft) < _MOST_HANGARS:
            yield from self._buy_craft()
        if self._is_gamekeeper and self._ship.tech_level == ShipTechLevel.BASIC:
            yield from self._modernise()

    def _work(self, order: RefitShipRequest) -> port_work.Work | None:
        """Return None unless the refit is legal, changes something, and can be done here and paid for."""
        order.ship = self._hull
        try:
            changes, _ = refits.try_out(order, self._options)
        except CallError:
            return None
        work = port_work.refit(changes, self._options)
        is_a_change = changes.kinds or changes.is_rebuilt or order.craft
        return (
            work if is_a_change and port_work.can_do(self._ship, work) and self._billing.can_pay(work.price) else None
        )

    def _request(self, order: RefitShipRequest, price: int | None, answers: Answers) -> RefitShipRequest:
        request = RefitShipRequest(ship=self._ship, add=order.add, remove=order.remove, craft=order.craft)
        request.tech_level = order.tech_level
        self._billing.paid(request, price, answers)
        return request

    def _quoted(self, order: RefitShipRequest, name: str, effect: str) -> Iterator[Option]:
        if work := self._work(order):
            time = f", {clock.length_words(60 * work.hours)}" if work.hours else ""
            yield Option(name, f"{name} ({_price_words(work.price)}{time})", (order, work.price), effect)

    def _choosing(self, key: str, label: str, about: str, improvements: list[Option]) -> Offer:
        def request(answers: Answers) -> RefitShipRequest:
            order, price = answers["improvement"]
            return self._request(order, price, answers)

        return Offer(
            key,
            label,
            request,
            help=about,
            group=port.IN_PORT,
            questions=[
                choice("improvement", "Improvement", improvements, checked=False),
                *self._billing.questions(purse_only=True),
            ],
        )

    def _fit(self) -> Offer:
        ship = self._ship
        additions: list[Option] = []
        swaps: list[Option] = []
        for entry in catalog.IMPROVEMENTS:
            if entry.tech_level > ship.tech_level or designs.has_already(ship, entry):
                continue
            rivals = replaced_by(entry, ship)
            order = RefitShipRequest(add=[ShipImprovement(name=entry.name)], remove=rivals)
            replaces = f" It replaces the {listing(one.name for one in rivals)}." if rivals else ""
            found = swaps if rivals or (entry.fittings and entry.fittings.sensors) else additions
            found += self._quoted(order, entry.name, entry.effect + replaces)
        about = "The bill is paid now, and the days pass. The ship keeps its damage, cargo and crew."
        return self._choosing("refit", "Fit an improvement", about, additions + swaps)

    def _take_out(self) -> Offer:
        found: list[Option] = []
        for name in dict.fromkeys(one.name for one in self._ship.improvements):
            if entry := catalog.IMPROVEMENTS.get(name):
                found += self._quoted(RefitShipRequest(remove=[ShipImprovement(name=name)]), name, entry.effect)
        about = f"The shipyard gives back {port_work.house_rule(self._options, 'refund_percent')}% of its price."
        return self._choosing("take-out", "Take out an improvement", about, found)

    def _buy_craft(self) -> Iterator[Offer]:
        def order(kind: ShipCraftKind, count: int) -> RefitShipRequest:
            return RefitShipRequest(craft=[ShipCraft(kind=kind, count=count)])

        def request(answers: Answers) -> RefitShipRequest:
            kind, each = answers["craft"]
            counts = range(answers["count"], 0, -1)
            count = next(count for count in counts if self._billing.can_pay(each and each * count))
            return self._request(order(kind, count), each and each * count, answers)

        kinds = []
        for kind in CRAFT_KINDS:
            if work := self._work(order(kind, 1)):
                name = catalog.craft_model(ShipCraft(kind=kind), self._ship.tech_level)
                kinds.append(Option(name, f"{name} ({_price_words(work.price)})", (kind, work.price)))
        how_many = "How many" if self._is_gamekeeper else "How many, as far as the money goes"
        yield Offer(
            "buy-craft",
            "Buy small craft",
            request,
            help="They go in the hangar. The price is for each.",
            group=port.IN_PORT,
            questions=[
                choice("craft", "Craft", kinds, checked=False),
                number("count", how_many, 1, _MOST_CRAFT, 1),
                *self._billing.questions(purse_only=True),
            ],
        )

    def _modernise(self) -> Iterator[Offer]:
        order = RefitShipRequest(tech_level=ShipTechLevel.ADVANCED)
        if work := self._work(order):
            time = f" It takes {clock.length_words(60 * work.hours)}." if work.hours else ""
            yield Offer(
                "modernise",
                "Rebuild it with advanced technology",
                partial(self._request, order, work.price),
                help=f"It gains a warp drive and energy weapons, and takes advanced improvements. Set a price.{time}",
                group=port.IN_PORT,
                questions=self._billing.questions(),
                confirm="It cannot be made basic again. Go ahead?",
            )
