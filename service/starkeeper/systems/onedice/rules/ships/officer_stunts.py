"""Stunt Points that an officer spends on a ship's roll (pp.37-38)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.ship_pb import ShipStation
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.ships.stations import members_aboard, officer_at
from starkeeper.systems.onedice.rules.ships.vessels import Vessel


def payer(vessel: Vessel, station: ShipStation, stunt: Stunt) -> Character | None:
    """Return the station's officer, if they can pay. A player's ship cannot draw on a concealed officer."""
    officer = officer_at(vessel.ship, station)
    if officer is None or (officer.secrecy is not None and (vessel.controllers or members_aboard(vessel.ship))):
        return None
    return officer if officer.stunt_points >= stunts.STUNTS[stunt][0] else None


def cannot_pay(vessel: Vessel, station: ShipStation, stunt: Stunt, field: str) -> CallError:
    cost = stunts.points(stunts.STUNTS[stunt][0])
    post = enum_words(station).lower()
    return not_allowed("NO_STUNT_POINTS", f"{vessel.name} has no {post} officer with {cost} to spend.", field)


def pay(vessel: Vessel, station: ShipStation, stunt: Stunt, roll: Narrator) -> None:
    if (officer := payer(vessel, station, stunt)) is None:
        raise cannot_pay(vessel, station, stunt, "stunt")
    roll.cite("ship-stunts")
    with vessel.screened(roll):
        stunts.spend(officer, *stunts.STUNTS[stunt], roll)
