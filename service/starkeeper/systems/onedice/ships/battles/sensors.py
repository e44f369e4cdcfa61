"""Finding ships, hiding from them, surprising them and hailing them (pp.29-31, 102-103)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.roller import Roller
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleContact, BattleRange
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import ShipSize, ShipStation, ShipSystem, ShipTechLevel
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.onedice.checks import tie_winner
from starkeeper.systems.onedice.ships import locations, stations
from starkeeper.systems.onedice.ships.battles.scene import (
    Act,
    Scene,
    about,
    can_fight,
    is_active,
    name_of,
    owned,
    privately,
    range_words,
    ship_of,
)
from starkeeper.systems.onedice.ships.figures import faults_in, fittings_of
from starkeeper.systems.onedice.ships.rolls import Result, meet, oppose

SENSOR_BONUSES = {
    ShipTechLevel.BASIC: {BattleRange.DOCKING: 2, BattleRange.CLOSE: 0, BattleRange.LONG: 0},
    ShipTechLevel.ADVANCED: {BattleRange.DOCKING: 2, BattleRange.CLOSE: 2, BattleRange.LONG: 1, BattleRange.EXTREME: 0},
}
"""Sensors are blind at a range that is not listed."""


def _cloak(who: BattleCombatant) -> int:
    return fittings_of(ship_of(who)).cloaking if who.evading else 0


def _in_plain_sight(scene: Scene, who: BattleCombatant, other: BattleCombatant) -> bool:
    return scene.range(who, other) == BattleRange.DOCKING and not _cloak(other)


def _is_blind(scene: Scene, who: BattleCombatant, other: BattleCombatant) -> bool:
    ship = ship_of(who)
    if who.unwary or faults_in(ship, ShipSystem.SENSORS):
        return not _in_plain_sight(scene, who, other)
    return scene.range(who, other) not in SENSOR_BONUSES[fittings_of(ship).sensors]


def _search(
    scene: Scene,
    who: BattleCombatant,
    other: BattleCombatant,
    roll: Roller,
    mine: list[Modifier] | None = None,
    theirs: list[Modifier] | None = None,
) -> Result | bool:
    """Look for one ship. The answer is plain true or false if it took no roll."""
    ship, distance = ship_of(who), scene.range(who, other)
    if _in_plain_sight(scene, who, other):
        return True
    sensors = fittings_of(ship).sensors
    if _is_blind(scene, who, other):
        return False
    noise = locations.interference(scene.where, who.black_hole_pull)
    if not (other.evading or noise or distance == BattleRange.EXTREME):
        return True
    roll.cite("ship-detection")
    sweep = owned(stations.cleverness(ship, "a sensor sweep", ShipStation.SENSORS), who).modify(mine or [])
    if bonus := SENSOR_BONUSES[sensors][distance]:
        sweep.terms.append((f"{sensors.name.lower()} sensors {range_words(distance)}", bonus))
    if noise:
        roll.cite("ship-locations")
    if not other.evading:
        return meet(sweep, locations.CHALLENGING, noise, about(who, other), roll)
    sweep.terms += [(label, -value) for label, value in [("cloaking device", _cloak(other)), *noise] if value]
    evasion = owned(stations.cleverness(ship_of(other), "evasion", ShipStation.SENSORS), other).modify(theirs or [])
    return oppose(sweep, evasion, about(who, other), roll, tie=tie_winner(sweep, evasion, no_draw=True))


def look_for(
    scene: Scene, who: BattleCombatant, other: BattleCombatant, roll: Roller, mine: list[Modifier] | None = None
) -> None:
    if _is_blind(scene, who, other):
        return
    with privately(roll, who, other):
        found = _search(scene, who, other, roll, mine)
    if isinstance(found, Result):
        scene.note(Kind.SWEEP, roll, who, other, found)
    if found.success if isinstance(found, Result) else found:
        _detect(scene, who, other, roll)


def _detect(scene: Scene, who: BattleCombatant, other: BattleCombatant, roll: Roller) -> None:
    scene.set_detects(who, other, True)
    where = range_words(scene.range(who, other))
    roll.say(f"{name_of(who)} detects {name_of(other)} {where}.", about=about(who, other))
    scene.note(Kind.DETECTED, roll, who, other)


def notice_alongside(scene: Scene, one: BattleCombatant, other: BattleCombatant, roll: Roller) -> None:
    for who, seen in ((one, other), (other, one)):
        if not scene.detects(who, seen) and _in_plain_sight(scene, who, seen):
            _detect(scene, who, seen, roll)


def give_away(scene: Scene, who: BattleCombatant, roll: Roller) -> None:
    """An attack reveals a hiding ship (p.30), and puts everyone on watch."""
    who.evading = who.unwary = False
    for foe in scene.foes(who):
        if not scene.detects(foe, who):
            foe.unwary = False
            _detect(scene, foe, who, roll)


def sweep(scene: Scene, contacts: list[BattleContact], roll: Roller, *, opening: bool = False) -> None:
    """Have every ship look for the foes that it has not found, and award surprise (p.30).

    In a pair's opening sweep, a detection that the caller has stated stands as it is.
    """
    for contact in contacts:
        one, other = scene.by_id[contact.first], scene.by_id[contact.second]
        if opening:
            looking = [not contact.has_field("first_detects"), not contact.has_field("second_detects")]
            contact.first_detects, contact.second_detects = contact.first_detects, contact.second_detects
        else:
            looking = [not contact.first_detects, not contact.second_detects]
        if not (is_active(one) and is_active(other)) or contact.range == BattleRange.OUT_OF_RANGE:
            continue
        strangers = opening or all(looking)
        for looks, who, sought in zip(looking, (one, other), (other, one), strict=True):
            if looks:
                look_for(scene, who, sought, roll)
        hunter = one if contact.first_detects else other
        if (
            strangers
            and contact.first_detects != contact.second_detects
            and can_fight(hunter)
            and not hunter.has_surprise
        ):
            hunter.has_surprise = True
            roll.cite("ship-surprise")
            roll.say(f"{name_of(hunter)} is unseen, and has a free attack or move.", about=about(one, other))
            scene.note(Kind.SURPRISE, roll, hunter, other if hunter is one else one)


def scan_bar(act: Act) -> CallError | None:
    if faults_in(act.ship, ShipSystem.SENSORS):
        return not_allowed("SYSTEM_DAMAGED", f"{act.ship.name}'s sensors are out of action.")
    return None


def scan(act: Act, roll: Roller) -> None:
    scene, me = act.scene, act.me
    me.unwary = False
    roll.say(f"{act.ship.name} sweeps its sensors.", about=act.about)
    act.note(Kind.SWEEP, roll)
    for foe in scene.foes(me):
        if not scene.detects(me, foe):
            look_for(scene, me, foe, roll, act.action.modifiers)


def _could_lose(act: Act) -> list[BattleCombatant]:
    """Return the foes that have this ship on their sensors, and that it might shake off."""
    watchers = [foe for foe in act.scene.foes(act.me) if act.scene.detects(foe, act.me)]
    if fittings_of(act.ship).cloaking:
        return watchers
    larger = [foe for foe in watchers if act.ship.size < ship_of(foe).size and act.ship.size <= ShipSize.MEDIUM]
    return [foe for foe in larger if act.scene.range(act.me, foe) != BattleRange.DOCKING]


def hide_bar(act: Act) -> CallError | None:
    if act.me.locked_to or not any(act.scene.detects(act.me, foe) for foe in _could_lose(act)):
        needs = "a cloaking device, or a small or medium ship and a larger foe beyond docking range"
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has nobody that it can hide from. It takes {needs}.")
    return None


def hide(act: Act, roll: Roller) -> None:
    scene, me, lost = act.scene, act.me, []
    me.evading = True
    for foe in _could_lose(act):
        with privately(roll, me, foe):
            found = _search(scene, foe, me, roll, theirs=act.action.modifiers)
        held = found.success if isinstance(found, Result) else found
        verdict = "cannot shake off" if held else "vanishes from"
        roll.say(f"{act.ship.name} {verdict} {name_of(foe)}'s sensors.", about=about(me, foe))
        result = Result(not held, found.against, found.total, 1 - found.chance) if isinstance(found, Result) else None
        scene.note(Kind.HIDE, roll, me, foe, result, success=not held)
        if not held:
            lost.append(foe)
    for foe in lost:
        scene.set_detects(foe, me, False)


def hail_bar(act: Act) -> CallError | None:
    if faults_in(act.ship, ShipSystem.COMMUNICATIONS):
        return not_allowed("SYSTEM_DAMAGED", f"{act.ship.name}'s communications are out of action.")
    return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has hailed this turn.") if act.me.hailed else None


def hail_aim(act: Act) -> CallError | None:
    if act.range not in SENSOR_BONUSES[fittings_of(act.ship).sensors]:
        return not_allowed("OUT_OF_RANGE", "Only a ship with advanced sensors can hail at extreme range.", "target")
    return None


def hail(act: Act, roll: Roller) -> None:
    scene, result = act.scene, None
    act.me.hailed = True
    if noise := locations.interference(scene.where, act.me.black_hole_pull):
        call = act.mine(stations.cleverness(act.ship, "a hail", ShipStation.COMMUNICATIONS))
        result = meet(call, locations.CHALLENGING, noise, act.about, roll)
    heard = (result is None or result.success) and not faults_in(ship_of(act.foe), ShipSystem.COMMUNICATIONS)
    roll.say(f"{act.ship.name} hails {name_of(act.foe)}, and is {'heard' if heard else 'not heard'}.", about=act.about)
    act.note(Kind.HAIL, roll, result and result._replace(success=heard), success=heard)
    if heard and not scene.detects(act.foe, act.me):
        _detect(scene, act.foe, act.me, roll)
