"""Freight and passengers (p.43; rulings `ship-jobs` and `passenger-berths`)."""

from collections.abc import Sequence
from hashlib import sha256

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.market_pb import MarketJob
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargo, ShipCargoGrade, ShipSize
from starkeeper.gen.onedice.v1.trade_pb import MarketNeighbour, ShipJob, ShipPassengers
from starkeeper.systems.onedice.rules.campaign.trade import hold, worlds
from starkeeper.systems.onedice.rules.campaign.trade.deals import receive
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import TradeRules
from starkeeper.systems.onedice.rules.campaign.trade.markets import Marketplace, trading_post
from starkeeper.systems.onedice.rules.ships.vessels import Vessel
from starkeeper.systems.onedice.rules.ships.voyages import light_years
from starkeeper.systems.onedice.rules.telling import tell_figures

Load = ShipCargo | ShipPassengers
_MOST_JOBS = 4
_MOST_PARTIES = 20
_BERTHS = {ShipSize.MEDIUM: 6, ShipSize.LARGE: 20, ShipSize.HUGE: 100}
_FARE_A_JUMP = 5000
_FARES_A_LIGHT_YEAR = (("Standard class", 50), ("Standard class", 50), ("First class", 100))
_FREIGHT = ("Mail", "Machine parts", "Medical supplies", "Colonists' effects", "Survey equipment", "Sealed crates")


def berths(ship: Ship, rules: TradeRules) -> int:
    return _BERTHS.get(ship.size, 0) if rules.berths is None else rules.berths


def free_berths(ship: Ship, rules: TradeRules) -> int:
    return max(0, berths(ship, rules) - sum(party.count for party in ship.passengers))


def on_offer(market: Marketplace, neighbours: Sequence[MarketNeighbour]) -> list[MarketJob]:
    if market.world is None or not neighbours:
        return []
    jobs = [_job(market, slot, neighbours) for slot in range(min(worlds.code(market.world, "port"), _MOST_JOBS))]
    taken = {*market.used.jobs, *(job.id for job, _ in aboard(market.ship))}
    return [one for one in jobs if one.job and one.job.id not in taken]


def _job(market: Marketplace, slot: int, neighbours: Sequence[MarketNeighbour]) -> MarketJob:
    """Make one of the week's jobs.

    A hash of the world and the week replaces dice, so asking again gives the same job.
    """
    digest = sha256(f"{market.id}/{market.name}/{market.week}/{slot}".encode()).digest()
    where, how_many, which = digest[:3]
    to = neighbours[where % len(neighbours)]
    size = how_many % 6 + 1
    assert to.system is not None
    job = ShipJob(id=digest[3:7].hex(), destination=worlds.name_of(to.system), destination_id=worlds.id_of(to.system))
    job.map_id = market.ship.position.map_id if market.ship.position else ""
    if slot % 2:
        name, rate = _FARES_A_LIGHT_YEAR[which % len(_FARES_A_LIGHT_YEAR)]
        job.fee = _FARE_A_JUMP * to.jumps + round(rate * light_years(to.distance, market.options))
        return MarketJob(job=job, name=name, passengers=size, pay=size * job.fee, to=to)
    job.fee = market.rules.freight_rate * to.jumps
    return MarketJob(job=job, name=_FREIGHT[which % len(_FREIGHT)], units=5 * size, pay=5 * size * job.fee, to=to)


def obstacle(offer: MarketJob, market: Marketplace) -> str:
    """Return why the ship cannot take a job; nothing if it can."""
    ship = market.ship
    if offer.units > (room := hold.free_units(ship)):
        return f"{ship.name} has room for {counted(room, 'more unit')}."
    if offer.passengers > (free := free_berths(ship, market.rules)):
        return f"{ship.name} has {counted(free, 'free berth')}."
    if offer.passengers and len(ship.passengers) >= _MOST_PARTIES:
        return f"{ship.name} carries {_MOST_PARTIES} parties of passengers already."
    return ""


def load_for(offer: MarketJob) -> Load:
    if offer.passengers:
        return ShipPassengers(name=offer.name, count=offer.passengers, job=offer.job)
    return ShipCargo(name=offer.name, grade=ShipCargoGrade.STANDARD, units=offer.units, job=offer.job)


def aboard(ship: Ship) -> list[tuple[ShipJob, Load]]:
    loads: list[Load] = [*ship.cargo, *ship.passengers]
    return [(load.job, load) for load in loads if load.job]


def load_words(load: Load) -> str:
    if isinstance(load, ShipCargo):
        return f"{counted(load.units, 'unit')} of freight" + (f" ({load.name})" if load.name else "")
    return counted(load.count, "passenger") + (f" ({load.name})" if load.name else "")


def pay_for(load: Load) -> int:
    assert load.job is not None
    return load.job.fee * (load.units if isinstance(load, ShipCargo) else load.count)


def take(vessel: Vessel, market: Marketplace, job_id: str, roll: Narrator) -> None:
    ship = vessel.ship
    offer = next((one for one in on_offer(market, market.visit.neighbours) if one.job and one.job.id == job_id), None)
    if offer is None or offer.job is None:
        message = f"The job {quoted(job_id)} is not on offer here this week. Choose from those of markets:describe."
        raise invalid("UNKNOWN_ID", message, "job")
    if why := obstacle(offer, market):
        raise not_allowed("HOLD_FULL" if offer.units else "NO_BERTHS", why, "job")
    roll.cite("ship-jobs")
    load = load_for(offer)
    if isinstance(load, ShipCargo):
        load.origin = market.name
        hold.load(ship, load)
    else:
        roll.cite("passenger-berths")
        ship.passengers.append(load)
    market.record_job(job_id)
    terms = f"for {offer.job.destination}, and will be paid {counted(offer.pay, 'credit')} on delivery"
    tell_figures(roll, vessel, f"takes on {load_words(load)} {terms}", "takes a job")


def abandon(vessel: Vessel, job_id: str, roll: Narrator) -> None:
    ship = vessel.ship
    loads = [(job, load) for job, load in aboard(ship) if job.id == job_id]
    if not loads:
        message = f"{ship.name} has no job {quoted(job_id)}. Give the id of one in its cargo or passengers."
        raise invalid("UNKNOWN_ID", message, "job")
    roll.cite("ship-jobs")
    for job, load in loads:
        if isinstance(load, ShipPassengers) and ship.position and trading_post(ship) is None:
            raise not_allowed("NO_MARKET", "Passengers cannot be put off in space. Fly to a world or a station first.")
        _unload(ship, load)
        deed = f"gives up {load_words(load)} for {job.destination or 'nowhere'}, and is not paid"
        tell_figures(roll, vessel, deed, "gives up a job")


def deliver(vessel: Vessel, market: Marketplace, roll: Narrator) -> None:
    """Unload whatever is bound here, and be paid for it."""
    ship = vessel.ship
    assert ship.position is not None
    for job, load in aboard(ship):
        if job.destination_id == market.id and job.map_id in ("", ship.position.map_id):
            roll.cite("ship-jobs")
            _unload(ship, load)
            what = f"{load_words(load)} to {market.name}"
            pay = pay_for(load)
            tell_figures(roll, vessel, f"delivers {what}, and is paid {counted(pay, 'credit')}", "makes a delivery")
            receive(ship, pay, f"Carried {what}", market.day, roll)


def _unload(ship: Ship, load: Load) -> None:
    ship.cargo = [lot for lot in ship.cargo if lot is not load]
    ship.passengers = [party for party in ship.passengers if party is not load]
