from fractions import Fraction

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import ShipStation
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.gen.onedice.v1.ship_voyage_service_pb import (
    JumpShipRequest,
    JumpShipResponse,
    PriceCargoRequest,
    PriceCargoResponse,
    ResolveShipCheckRequest,
    ResolveShipCheckResponse,
    RestShipRequest,
    RestShipResponse,
    ShipTimeUnit,
    TravelShipRequest,
    TravelShipResponse,
)
from starkeeper.systems.onedice.rules.campaign import passing, ports
from starkeeper.systems.onedice.rules.campaign.trade.visits import move_on
from starkeeper.systems.onedice.rules.ships import locations, officer_stunts, station_checks, voyages
from starkeeper.systems.onedice.rules.ships.damage import strike
from starkeeper.systems.onedice.rules.ships.figures import hold_used, whole_ship
from starkeeper.systems.onedice.rules.ships.rolls import meet, raised
from starkeeper.systems.onedice.rules.ships.vessels import in_hand, naming


def resolve_ship_check(request: ResolveShipCheckRequest, roll: Narrator) -> ResolveShipCheckResponse:
    where = request.surroundings or ShipSurroundings()
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        attempt = station_checks.attempt_at(ship, request.station, where)
        storm = locations.storm_strength(where, roll) if request.station == ShipStation.HELM else 0
        increases = station_checks.increases_at(request.station, where, storm)
        target = request.target if request.has_field("target") else locations.CHALLENGING
        reply = ResolveShipCheckResponse(ship=ship, surroundings=where, damage=0)
        if request.stunt:
            officer_stunts.pay(vessel, request.station, Stunt.SUCCEED, roll)
            reply.success = True
            reply.target = raised(target, increases)[0]
            reply.chance = 1.0
        else:
            result = meet(attempt.modify(request.modifiers), target, increases, [ship], roll)
            reply.success = result.success
            reply.target = result.against
            reply.chance = result.chance
            reply.total = result.total
            reply.margin = result.total - result.against
        if ship.crew and ship.crew.fewest and ship.crew.health < ship.crew.max_health:
            roll.cite("crew-line")
        roll.tell(naming("{} {} {}.", vessel, "passes" if reply.success else "fails", attempt.what))
        if request.station == ShipStation.HELM and not reply.success:
            blow = locations.impact(vessel, where, roll)
            reply.damage = strike(vessel, blow, request.options or Options(), roll).damage
        if locations.is_dragged(vessel, where, roll):
            where.black_hole_pull = min(locations.MOST_PULL, where.black_hole_pull + 1)
        return reply


def travel_ship(request: TravelShipRequest, roll: Narrator) -> TravelShipResponse:
    options = request.options or Options()
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        voyages.require_off_the_map(ship)
        voyages.require_spaceworthy(ship)
        if passing.keeps_time(ship, request.campaign) and voyages.time_unit(ship) == ShipTimeUnit.DAYS:
            passing.require_nobody_dying([ship])
        legs = [voyages.fly_leg(ship, roll) for _ in range(request.legs or 1)]
        unit = voyages.time_unit(ship)
        duration = sum(legs, Fraction())
        hours = duration * voyages.HOURS_IN[unit]
        roll.say(
            f"{ship.name} arrives after {float(duration):.4g} {unit.name.lower()}.",
            about=[ship],
            plain=naming("{} flies {}.", vessel, counted(len(legs), "leg")),
        )
        passing.spend_hours(ship, request.campaign, hours, options, roll)
        voyages.burn(ship, hours / 24, roll)
        move_on(ship)
        damage = voyages.gather_dust(vessel, hours, request.surroundings, options, roll)
        return TravelShipResponse(
            ship=ship,
            duration=float(duration),
            unit=unit,
            legs=list(map(float, legs)),
            hours=float(hours),
            damage=damage,
            campaign=request.campaign,
        )


def jump_ship(request: JumpShipRequest, roll: Narrator) -> JumpShipResponse:
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        voyages.jump(vessel, request.distance, roll)
        move_on(ship)
        return JumpShipResponse(ship=ship)


def rest_ship(request: RestShipRequest, roll: Narrator) -> RestShipResponse:
    options = request.options or Options()
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        roll.tell(naming("{} waits for {}.", vessel, counted(request.hours, "hour")))
        passing.spend_hours(ship, request.campaign, request.hours, options, roll)
        if not (request.at_port or ports.port_at(ship)):
            voyages.burn(ship, Fraction(request.hours, 24), roll)
        damage = voyages.gather_dust(
            vessel, request.hours, request.surroundings or passing.cloud_at(ship), options, roll
        )
        return RestShipResponse(ship=ship, damage=damage, campaign=request.campaign)


def price_cargo(request: PriceCargoRequest, roll: Narrator) -> PriceCargoResponse:
    units = request.units
    if request.ship:
        ship = whole_ship(request.ship, request.options)
        units = ship.cargo_capacity - hold_used(ship)
    buy, sell = voyages.CARGO_PRICES[request.grade]
    buy = request.buy_price if request.has_field("buy_price") else buy
    sell = request.sell_price if request.has_field("sell_price") else sell
    duty = units * sell * request.duty_percent // 100
    profit = units * (sell - buy) - duty
    roll.cite("cargo-prices")
    working = f"{units:,} × ({sell:,} to sell - {buy:,} to buy) - {duty:,} (duty) = {profit:,}"
    roll.say(f"{enum_words(request.grade)} cargo makes {working} credits.", about=[request.ship])
    return PriceCargoResponse(
        units=units, buy=float(units * buy), sell=float(units * sell), duty=float(duty), profit=float(profit)
    )
