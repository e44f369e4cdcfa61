"""Who may work each of a ship's stations at a table: whoever controls its officer.

A station that no player holds is worked on the captain's orders, or on those of whoever controls the ship.
"""

from typing import Any

from starkeeper.core.errors import CallError, Status
from starkeeper.core.messages import chosen
from starkeeper.engine.stations import Station
from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1 import trade_service_pb as trade_pb
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.money_service_pb import PayDebtRequest, TransferCreditsRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation
from starkeeper.gen.onedice.v1.ship_service_pb import RefitShipRequest
from starkeeper.gen.onedice.v1.ship_upkeep_service_pb import (
    AutoRepairShipRequest,
    HealCrewRequest,
    RefuelShipRequest,
    RepairShipRequest,
    ResupplyShipRequest,
)
from starkeeper.gen.onedice.v1.ship_voyage_service_pb import JumpShipRequest, ResolveShipCheckRequest, TravelShipRequest
from starkeeper.gen.onedice.v1.voyage_service_pb import FlyVoyageRequest
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.systems.onedice.battle import gunnery
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.ships.stations import STATION_SKILLS, members_aboard, officer_at
from starkeeper.systems.onedice.rules.skills import rank_in

_POSTS: dict[type[Any], ShipStation] = {
    pb.BattleCloseIn: ShipStation.HELM,
    pb.BattleFlee: ShipStation.HELM,
    pb.BattleLockOn: ShipStation.HELM,
    pb.BattleCastOff: ShipStation.HELM,
    pb.BattleRam: ShipStation.HELM,
    pb.BattleTractor: ShipStation.HELM,
    pb.BattleBarrage: ShipStation.TORPEDOES,
    pb.BattleScan: ShipStation.SENSORS,
    pb.BattleHide: ShipStation.SENSORS,
    pb.BattleTeleport: ShipStation.SENSORS,
    pb.BattleHail: ShipStation.COMMUNICATIONS,
    pb.BattleRepair: ShipStation.ENGINEERING,
    pb.BattleBoard: ShipStation.COMMAND,
    pb.BattleLaunch: ShipStation.COMMAND,
    pb.BattleSurrender: ShipStation.COMMAND,
    pb.BattleAbandon: ShipStation.COMMAND,
    TravelShipRequest: ShipStation.HELM,
    JumpShipRequest: ShipStation.NAVIGATION,
    RepairShipRequest: ShipStation.ENGINEERING,
    AutoRepairShipRequest: ShipStation.ENGINEERING,
    RefuelShipRequest: ShipStation.ENGINEERING,
    HealCrewRequest: ShipStation.SICKBAY,
    RefitShipRequest: ShipStation.ENGINEERING,
    ResupplyShipRequest: ShipStation.TORPEDOES,
    TransferCreditsRequest: ShipStation.COMMAND,
    PayDebtRequest: ShipStation.COMMAND,
}
_DEALS = (
    trade_pb.BuyCargoRequest,
    trade_pb.SellCargoRequest,
    trade_pb.TakeShipJobRequest,
    trade_pb.AbandonShipJobRequest,
)
_TITLES = {
    ShipStation.COMMAND: "the captain",
    ShipStation.HELM: "the pilot",
    ShipStation.TORPEDOES: "the torpedo officer",
    ShipStation.GUNS: "the gunner",
    ShipStation.SENSORS: "the sensor officer",
    ShipStation.NAVIGATION: "the navigator",
    ShipStation.COMMUNICATIONS: "the communications officer",
    ShipStation.ENGINEERING: "the engineer",
    ShipStation.SICKBAY: "the medic",
}


def crew_of(ship: Any) -> frozenset[str]:
    return members_aboard(ship) if isinstance(ship, Ship) else frozenset()


def station_for(ship: Any, doing: Any) -> Station:
    if isinstance(doing, RefitShipRequest | ResupplyShipRequest) or getattr(doing, "at_port", False):
        return _station_in_port(ship, doing)
    if not crew_of(ship):
        return Station()
    if isinstance(doing, pb.BattleAction) and doing.hold is not None:
        return Station(frozenset().union(*(_holders(ship, post) for post in STATION_SKILLS)), is_shared=True)
    if isinstance(doing, FlyVoyageRequest):
        return _either(_station(ship, ShipStation.HELM), _station(ship, ShipStation.NAVIGATION))
    if isinstance(doing, _DEALS):
        return _either(_station(ship, ShipStation.COMMAND), _traders(ship))
    if isinstance(doing, trade_pb.HaggleRequest):
        return _haggling(ship, doing)
    if not (needed := [_station(ship, post) for post in posts_for(ship, doing)]):
        return Station()
    holders = frozenset.intersection(*(station.holders for station in needed))
    titles = needed[0].titles if len(needed) == 1 else ()
    return Station(holders, all(station.is_shared for station in needed), titles=titles)


def _either(one: Station, other: Station) -> Station:
    titles = tuple(dict.fromkeys(one.titles + other.titles))
    return Station(one.holders | other.holders, one.is_shared or other.is_shared, titles=titles)


def _traders(ship: Ship) -> Station:
    """Return the players of the officers who are up and have the Trade skill, at any station (ruling `who-trades`)."""
    fit = (one for one in people_aboard(ship) if one.condition <= Condition.ACTIVE)
    holders = frozenset(member for one in fit if rank_in(one, "Trade") for member in controllers_of(one))
    return Station(holders, titles=("an officer with the Trade skill",) if holders else ())


def _haggling(ship: Ship, request: trade_pb.HaggleRequest) -> Station:
    """Return who may haggle. Any officer may as the `trader`, but only those who trade may leave `trader` out."""
    if request.trader:
        return Station(crew_of(ship), is_shared=True, titles=("an officer",))
    return _either(_held(ship, ShipStation.COMMAND), _traders(ship))._replace(is_shared=True)


def _station_in_port(ship: Ship, order: Any) -> Station:
    """Return who may order a port's work: the station's officer or the captain.

    Players are refused if the ship is on no map or has no way to pay, since only the Gamekeeper can allow that.
    """
    if ship.position is None:
        message = "This ship is on no map, so only a Gamekeeper can say that it is in port."
    elif not (ship.has_field("credits") or (order.payment and order.payment.payer)):
        message = "This ship has no purse. Pay some credits into it, or name a payer."
    else:
        return _either(_held(ship, _POSTS[type(order)]), _held(ship, ShipStation.COMMAND))._replace(is_shared=True)
    reason = "GAMEKEEPER_ONLY" if hasattr(order, "at_port") else "FORBIDDEN"
    return Station(refusal=CallError(Status.PERMISSION_DENIED, reason, message))


def posts_for(ship: Ship, doing: Any) -> list[ShipStation]:
    """Return the stations that an action or a request needs. A shot that names no weapon may need two."""
    part = chosen(doing) if isinstance(doing, pb.BattleAction) else doing
    if isinstance(part, pb.BattleFire):
        return _gunnery_posts(ship, part.weapon)
    if isinstance(part, ResolveShipCheckRequest):
        return [part.station] if part.station in STATION_SKILLS else []
    return [_POSTS[type(part)]] if type(part) in _POSTS else []


def _gunnery_posts(ship: Ship, name: str) -> list[ShipStation]:
    try:
        weapons = gunnery.weapons_called(ship, name)
    except CallError:
        weapons = []
    # With no such weapon the shot is refused, and the gunner is told why.
    return sorted({gunnery.station_for(weapon) for weapon in weapons}) or [ShipStation.GUNS]


def _station(ship: Ship, post: ShipStation) -> Station:
    if (own := _held(ship, post)).holders:
        return own
    if (command := _held(ship, ShipStation.COMMAND)).holders:
        return command._replace(is_shared=True)
    deputies = _deputies(ship)
    return Station(deputies, is_shared=True, titles=("an officer",) if deputies else ())


def _held(ship: Ship, post: ShipStation) -> Station:
    holders = _holders(ship, post)
    return Station(holders, titles=(_TITLES[post],) if holders else ())


def _deputies(ship: Ship) -> frozenset[str]:
    """Return the players who share the command while the captain is down: those whose officers are still up."""
    in_view = [(one.character, one.stations) for one in ship.officers if one.character and _is_in_view(one.character)]
    if not any(ShipStation.COMMAND in posts and who.condition > Condition.ACTIVE for who, posts in in_view):
        return frozenset()
    return frozenset(
        member for who, _ in in_view if who.condition == Condition.ACTIVE for member in controllers_of(who)
    )


def _holders(ship: Ship, post: ShipStation) -> frozenset[str]:
    """Return the players who work a station. Concealed NPC officers are skipped, so the answer cannot reveal them."""
    officers = [one for one in ship.officers if one.character and _is_in_view(one.character)]
    officer = officer_at(Ship(officers=officers), post)
    return frozenset(controllers_of(officer) if officer else ())


def _is_in_view(character: Any) -> bool:
    return character.secrecy is None or bool(controllers_of(character))
