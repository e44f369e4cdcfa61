"""Commands for a port's work, each of which pays its bill: fuel, repairs and supplies."""

from collections.abc import Callable, Iterator
from typing import Any

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Answers, Group, Offer, Option, Question, choice, flag, number, rare
from starkeeper.engine.views.pieces import section
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.payment_pb import Payment, PortTerms
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.ship_upkeep_service_pb import RefuelShipRequest, RepairShipRequest, ResupplyShipRequest
from starkeeper.gen.v1.board_pb import Section
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.rules.campaign import clock, port_work, ports
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard
from starkeeper.systems.onedice.rules.campaign.port_work import Work
from starkeeper.systems.onedice.rules.ships import upkeep
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of
from starkeeper.systems.onedice.views.campaign import party

IN_PORT = Group("In port", "port")
_ON_CREDIT = "credit"
_WAIVED = "nobody"
_HIGHEST_PRICE = 100_000_000


class Billing:
    """Asks how a ship's bills are to be paid, and puts the answers on a request."""

    def __init__(self, ship: Ship, at: Viewpoint) -> None:
        self._ship = ship
        self._is_gamekeeper = at.is_gamekeeper
        crew = [one for one in party.adventurers(at) if one.means.credits and is_aboard(one.means, ship)]
        self._payers = [one for one in crew if at.is_gamekeeper or at.member_id in controllers_of(one.means)]

    def can_pay(self, price: int | None) -> bool:
        """Whether the viewer can pay this from the ship's purse. The Gamekeeper always can, by giving credit."""
        return self._is_gamekeeper or (price is not None and price <= self._ship.credits)

    def questions(self, *, purse_only: bool = False) -> list[Question]:
        ship = self._ship
        ways = [Option("ship", f"The ship's purse ({ship.credits:,})")] if ship.has_field("credits") else []
        people = [one._replace(label=f"{one.label} ({one.means.credits:,})") for one in self._payers]
        if not self._is_gamekeeper:
            return [choice("pay", "Who pays", [*ways, *people])] if people and not purse_only else []
        nobody = Option(_WAIVED, "Nobody: there is no charge")
        credit = Option(_ON_CREDIT, "The ship, on credit", help="The bill becomes a debt.")
        ways = [*ways, *people, credit, nobody] if ways else [nobody, *people, credit]
        return [
            choice("pay", "Who pays. If they are short, it goes on credit", ways, checked=False),
            rare(number("price", "Your own price, if any", 0, _HIGHEST_PRICE, None)),
        ]

    def paid(self, request: Any, price: int | None, answers: Answers) -> Any:
        way = answers.given.get("pay")
        payer = way and way.means
        if way and way.value == _WAIVED:
            request.payment = Payment(waived=True)
        elif payer is not None:
            request.payment = Payment(payer=payer)
        if self._is_gamekeeper:
            terms = request.terms = request.terms or PortTerms()
            if answers["price"] is not None or price is None:
                terms.price = price = answers["price"] or 0
            terms.on_credit = answers.given["pay"].value == _ON_CREDIT or price > (payer or self._ship).credits
        return request

    def offer(
        self, key: str, label: str, about: str, work: Work, build: Callable[[Answers], Any], *more: Question
    ) -> Offer:
        return Offer(
            key,
            f"{label} ({counted(work.price, 'credit')})" if work.price else label,
            lambda answers: self.paid(build(answers), work.price, answers),
            help=about,
            group=IN_PORT,
            questions=[*more, *(self.questions() if work.price or self._is_gamekeeper else [])],
        )


def _needs_fuel(ship: Ship) -> bool:
    return not fittings_of(ship).warp_reactor and ship.fuel_days < FULL_TANK_DAYS


def _repair_words(ship: Ship, health: int, work: Work) -> str:
    time = f", in {clock.length_words(60 * work.hours)}" if work.hours else ""
    return f"to {ship.health + health} of {ship.max_health} Health{time}"


def facts(ship: Ship, options: Options | None) -> Iterator[Section]:
    """List the prices of what the ship needs. A player who cannot pay is offered no command, so would not see them."""
    if withheld_fields(ship) or not ports.port_at(ship):
        return
    needs = [(port_work.fuel(ship, options), "")] if _needs_fuel(ship) else []
    if ship.health < ship.max_health:
        health, work = port_work.repairs(ship, options)
        needs.append((work, f", {_repair_words(ship, health, work)}"))
    if any(upkeep.ammunition_spent(ship)):
        needs.append((port_work.supplies(ship), ""))

    def says(work: Work, detail: str) -> str:
        if port_work.can_do(ship, work):
            return f"{counted(work.price or 0, 'credit')}{detail}"
        return f"Not here: that takes {port_work.port_words(work.port)} or better"

    yield section("Port prices", *((work.name, says(work, detail)) for work, detail in needs), key="port-prices")


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    billing = Billing(ship, at)
    if _needs_fuel(ship):
        yield from _refuel(ship, port_work.fuel(ship, options), billing, at)
    if ship.health < ship.max_health:
        health, work = port_work.repairs(ship, options)
        about = f"{work.name} take the ship {_repair_words(ship, health, work)}, with no roll."
        yield billing.offer(
            "port-repair", "Have the port repair it", about, work, lambda _: RepairShipRequest(ship=ship, at_port=True)
        )
    yield from _resupply(ship, billing)


def _refuel(ship: Ship, work: Work, billing: Billing, at: Viewpoint) -> Iterator[Offer]:
    if port_work.can_do(ship, work):
        about = "The tank is filled at once."
        yield billing.offer(
            "refuel", "Refuel at a port", about, work, lambda _: RefuelShipRequest(ship=ship, at_port=True)
        )
    elif at.is_gamekeeper:
        yield billing.offer(
            "refuel",
            "Have fuel brought to it",
            "No port here sells any, so it comes from a passing ship or a lucky find.",
            work,
            lambda _: RefuelShipRequest(ship=ship, at_port=True, terms=PortTerms(anywhere=True)),
        )


def _resupply(ship: Ship, billing: Billing) -> Iterator[Offer]:
    rockets, barrages = upkeep.ammunition_spent(ship)
    hands = upkeep.empty_berths(ship)
    sign_on = f"Sign on {counted(hands, 'new hand')}"
    work = port_work.supplies(ship)

    def request(answers: Answers) -> ResupplyShipRequest:
        return ResupplyShipRequest(ship=ship, replace_crew=answers.get("crew", bool(hands)))

    if rockets or barrages:
        wants = [counted(rockets, "torpedo", "torpedoes")] if rockets else []
        wants += [counted(barrages, "counter barrage")] if barrages else []
        too = [flag("crew", f"{sign_on} too", default=True)] if hands else []
        yield billing.offer("resupply", "Rearm", f"Buy {listing(wants)}.", work, request, *too)
    elif hands:
        yield billing.offer("resupply", sign_on, "They fill the empty berths.", work, request)
