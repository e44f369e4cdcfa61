from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation
from starkeeper.gen.onedice.v1.ship_upkeep_service_pb import (
    AutoRepairShipRequest,
    AutoRepairShipResponse,
    HealCrewRequest,
    HealCrewResponse,
    RefuelShipRequest,
    RefuelShipResponse,
    RepairShipRequest,
    RepairShipResponse,
    ResupplyShipRequest,
    ResupplyShipResponse,
)
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.campaign import passing, port_bills, port_work
from starkeeper.systems.onedice.rules.campaign.whereabouts import is_at_gas_giant
from starkeeper.systems.onedice.rules.characters import ready, require_active
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships import officer_stunts, upkeep
from starkeeper.systems.onedice.rules.ships.damage import mend
from starkeeper.systems.onedice.rules.ships.figures import crew_strong, headcount
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, in_hand, naming


def heal_crew(request: HealCrewRequest, roll: Narrator) -> HealCrewResponse:
    medicine = None
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        if request.healer:
            with within("healer"), refusals_about(request.healer):
                require_active(ready(request.healer, options=request.options))
                medicine = upkeep.medic_attempt(ship, request.healer)
        elif officer := upkeep.ships_medic(ship):
            medicine = upkeep.medic_attempt(ship, officer)
        if request.stunt and request.healer:
            stunts.require_points(request.healer, 1, "stunt")
        elif request.stunt and not (medicine and officer_stunts.payer(vessel, ShipStation.SICKBAY, Stunt.SUCCEED)):
            raise officer_stunts.cannot_pay(vessel, ShipStation.SICKBAY, Stunt.SUCCEED, "stunt")
        if medicine:
            medicine.modify(request.modifiers)
        mending = request.mending or Mending.HALF_DIE
        options = request.options or Options()
        recovered, saved, dead, success = upkeep.heal_crew(
            vessel, medicine, mending, request.beyond_help, options, roll, stunt=request.stunt
        )
        reply = HealCrewResponse(ship=ship, recovered=recovered, saved=saved, dead=dead)
        if success is not None:
            reply.success = success
        if request.stunt and request.healer:
            reply.healer = request.healer
        return reply


def repair_ship(request: RepairShipRequest, roll: Narrator) -> RepairShipResponse:
    options = request.options or Options()
    port_bills.keep_to_what_is_known(request)
    if not (request.mending or request.at_port):
        message = "Say how much the crew try to mend, or set atPort to have a port do it."
        raise addressed(invalid("INVALID_FIELD", message, "mending"), about=[])
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        if request.at_port:
            return _repair_at_port(request, vessel, roll)
        port_bills.refuse_without_port(request)
        if request.hours:
            _require_time(ship, request.campaign)
        strong = request.crew_strong if request.has_field("crew_strong") else crew_strong(ship)
        if error := upkeep.repair_refusal(ship, strong, crew_strong(ship)):
            raise error
        if ship.repair_wait_hours > request.hours:
            wait = counted(ship.repair_wait_hours, "more hour")
            raise not_allowed("MUST_WAIT", f"{ship.name}'s crew must wait {wait}. Let the time pass first.")
        effort = upkeep.repair_attempt(ship, strong).modify(request.modifiers)
        reply = RepairShipResponse(ship=ship, repaired=0, chance=check_chance(effort, MENDING_TARGETS[request.mending]))
        while ship.health < ship.max_health and reply.hours + ship.repair_wait_hours <= request.hours:
            reply.hours += ship.repair_wait_hours
            if request.stunt and not reply.tries:
                officer_stunts.pay(vessel, ShipStation.ENGINEERING, Stunt.SUCCEED, roll)
                reply.success = True
                mended = upkeep.make_good(vessel, request.mending, options, roll)
            else:
                result, mended = upkeep.repair(vessel, effort, request.mending, [], options, roll)
                reply.success = reply.success or result.success
            reply.repaired += mended
            reply.tries += 1
            ship.repair_wait_hours = upkeep.REPAIR_WAIT_HOURS
        since_last_try = request.hours - reply.hours if ship.health < ship.max_health else 0
        reply.hours += since_last_try
        ship.repair_wait_hours = 0
        passing.spend_hours(ship, request.campaign, reply.hours, options, roll)
        ship.repair_wait_hours = upkeep.REPAIR_WAIT_HOURS - since_last_try
        reply.campaign = request.campaign
        return reply


def _repair_at_port(request: RepairShipRequest, vessel: Vessel, roll: Narrator) -> RepairShipResponse:
    ship = vessel.ship
    if request.mending or request.stunt or request.modifiers or request.hours or request.crew_strong:
        message = "A port mends with no roll. Leave out mending, crewStrong, hours, modifiers and stunt."
        raise invalid("INVALID_FIELD", message, "atPort")
    if ship.health == ship.max_health:
        raise not_allowed("SHIP_UNDAMAGED", f"{ship.name} is at full Health.")
    health, work = port_work.repairs(ship, request.options, anywhere=bool(request.terms and request.terms.anywhere))
    port_bills.place(request, ship, work, roll)
    if not request.quote:
        mend(vessel, health, roll)
        port_bills.wait_for(request, ship, work, roll)
    reply = RepairShipResponse(ship=ship, success=True, repaired=health, chance=1.0, hours=work.hours, cost=work.price)
    reply.payer = _payer(request)
    reply.campaign = request.campaign
    return reply


def auto_repair_ship(request: AutoRepairShipRequest, roll: Narrator) -> AutoRepairShipResponse:
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        _require_time(ship, request.campaign)
        hours, repaired = upkeep.auto_repair(vessel, roll)
        passing.spend_hours(ship, request.campaign, hours, request.options or Options(), roll)
        return AutoRepairShipResponse(ship=ship, hours=hours, repaired=repaired, campaign=request.campaign)


def refuel_ship(request: RefuelShipRequest, roll: Narrator) -> RefuelShipResponse:
    port_bills.keep_to_what_is_known(request)
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        reply = RefuelShipResponse(ship=ship, payer=_payer(request), campaign=request.campaign)
        if not request.at_port:
            port_bills.refuse_without_port(request)
            _require_gas_giant(ship, roll)
            _require_time(ship, request.campaign)
        reply.days = upkeep.refuelling_days(ship, request.at_port, roll)
        how = "at the port" if request.at_port else f"in {counted(reply.days, 'day')}"
        if request.at_port:
            work = port_work.fuel(ship, request.options)
            port_bills.place(request, ship, work, roll)
            reply.days = work.hours // 24
            reply.cost = work.price or 0
        if not request.quote:
            ship.fuel_days = float(FULL_TANK_DAYS)
            roll.tell(naming("{} fills its tank {}.", vessel, how))
            passing.spend_hours(ship, request.campaign, reply.days * 24, request.options or Options(), roll)
        return reply


def resupply_ship(request: ResupplyShipRequest, roll: Narrator) -> ResupplyShipResponse:
    port_bills.keep_to_what_is_known(request)
    with in_hand(request.ship, request.options, roll) as vessel:
        ship = vessel.ship
        rockets, barrages = upkeep.ammunition_spent(ship)
        hands = upkeep.empty_berths(ship) if request.replace_crew else 0
        work = port_work.supplies(ship)
        if not request.quote:
            line = f"{ship.name} rearms for {work.working} = {work.price:,} credits."
            roll.say(line, about=[ship], plain=naming("{} takes on supplies.", vessel))
            work.working = ""
        port_bills.place(request, ship, work, roll)
        if not request.quote:
            upkeep.rearm(ship)
            if request.replace_crew and (crew := ship.crew):
                crew.health += hands
                roll.say(f"It signs on {counted(hands, 'hand')}: {headcount(crew)}.", about=[ship])
            port_bills.wait_for(request, ship, work, roll)
        reply = ResupplyShipResponse(ship=ship, torpedoes=rockets, barrages=barrages, crew=hands, cost=work.price)
        reply.payer = _payer(request)
        reply.campaign = request.campaign
        return reply


def _payer(order: port_bills.Order) -> Character | None:
    return order.payment.payer if order.payment else None


def _require_gas_giant(ship: Ship, roll: Narrator) -> None:
    """Refuse to gather fuel away from a gas giant. A ship on no map may gather it anywhere."""
    if ship.position is None or not fittings_of(ship).fuel_extractor:
        return
    roll.cite("gathering-fuel")
    if not is_at_gas_giant(ship.position):
        raise not_allowed("NO_FUEL", f"{ship.name} is not at a gas giant, so there is no fuel to gather.")


def _require_time(ship: Ship, campaign: Campaign | None) -> None:
    """Refuse work that takes time while someone aboard is dying. Call it before any die is rolled."""
    if passing.keeps_time(ship, campaign):
        passing.require_nobody_dying([ship])
