"""Sending people from ship to ship (p.104)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_pb import BattleRange
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation
from starkeeper.systems.onedice.battle import sensors
from starkeeper.systems.onedice.battle.scene import Act, range_words
from starkeeper.systems.onedice.rules.ships import locations, stations
from starkeeper.systems.onedice.rules.ships.catalog import IMPROVEMENTS
from starkeeper.systems.onedice.rules.ships.rolls import meet
from starkeeper.systems.onedice.rules.ships.vessels import naming, refusal

_MOST_TRAVELLERS = 1000
_SLOT = "Teleportation Slot"
_REACH = {
    _SLOT: BattleRange.CLOSE,
    "Teleportation Device": BattleRange.LONG,
    "Improved Teleportation Device": BattleRange.EXTREME,
}


def _teleporters(ship: Ship) -> list[str]:
    """List the names of the ship's teleporters. A ship with three slots has that name three times."""
    fitted = ((IMPROVEMENTS.get(one.name), one.count or 1) for one in ship.improvements)
    return [entry.name for entry, count in fitted if entry and entry.name in _REACH for _ in range(count)]


def reach_of(ship: Ship) -> BattleRange:
    """Return the range of the ship's best teleporter, or UNSPECIFIED if it has none."""
    return max((_REACH[name] for name in _teleporters(ship)), default=BattleRange.UNSPECIFIED)


def _travellers(act: Act) -> int:
    return (act.action.teleport and act.action.teleport.travellers) or 1


def most_travellers(ship: Ship) -> int:
    fitted = _teleporters(ship)
    return min(len(fitted), _MOST_TRAVELLERS) if set(fitted) <= {_SLOT} else _MOST_TRAVELLERS


def teleport_refusal(act: Act) -> CallError | None:
    if not (fitted := _teleporters(act.ship)):
        return not_allowed("NOT_FITTED", f"{act.ship.name} has no teleporter.")
    if _travellers(act) > most_travellers(act.ship):
        message = f"{act.ship.name} has {counted(len(fitted), 'teleportation slot')}, and each sends one person."
        return not_allowed("ILLEGAL_ACTION", message, "teleport.travellers")
    return None


def teleport_target_refusal(act: Act) -> CallError | None:
    reach = reach_of(act.ship)
    if act.range > reach:
        message = "{} is {}, and the teleporter reaches to {} range."
        return refusal("OUT_OF_RANGE", message, act.foe, range_words(act.range), reach.name.lower(), field="target")
    return None


def teleport(act: Act, roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    sensors.give_away(scene, me, roll)
    roll.cite("teleporters")
    result = None
    if noise := locations.interference(scene.where, me.state.black_hole_pull):
        beam = act.own(stations.cleverness(act.ship, "a teleport", ShipStation.SENSORS))
        result = meet(beam, locations.CHALLENGING, noise, [me], roll)
    arrived = result is None or result.success
    party = counted(_travellers(act), "person", "people")
    roll.tell(naming("{} {} {} to {}.", me, "teleports" if arrived else "fails to teleport", party, act.foe))
    act.note(Kind.TELEPORT, roll, result, success=arrived, amount=_travellers(act))
