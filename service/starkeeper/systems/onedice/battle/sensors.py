"""Finding ships, hiding from them, surprising them and hailing them (pp.29-31, 102-103)."""

from collections.abc import Callable, Container, Sequence

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleRange
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import ShipSize, ShipStation, ShipSystem, ShipTechLevel
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.onedice.battle.scene import (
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
from starkeeper.systems.onedice.rules.checks import tie_winner
from starkeeper.systems.onedice.rules.ships import locations, stations
from starkeeper.systems.onedice.rules.ships.figures import faults_in, fittings_of
from starkeeper.systems.onedice.rules.ships.rolls import Result, meet, oppose

SENSOR_BONUSES = {
    ShipTechLevel.BASIC: {BattleRange.DOCKING: 2, BattleRange.CLOSE: 0, BattleRange.LONG: 0},
    ShipTechLevel.ADVANCED: {BattleRange.DOCKING: 2, BattleRange.CLOSE: 2, BattleRange.LONG: 1, BattleRange.EXTREME: 0},
}
"""Sensors are blind at a range that is not listed."""


def _cloak(who: BattleCombatant) -> int:
    return fittings_of(ship_of(who)).cloaking if who.evading else 0


def _in_plain_sight(scene: Scene, who: BattleCombatant, other: BattleCombatant) -> bool:
    return scene.range(who, other) == BattleRange.DOCKING and not _cloak(other)


def _sight(scene: Scene, who: BattleCombatant) -> Callable[[BattleCombatant], bool | None]:
    """Return a test of whether this ship finds another with no roll, which gives None if it takes one."""
    ship = ship_of(who)
    blind = who.unwary or faults_in(ship, ShipSystem.SENSORS)
    reach = {} if blind else SENSOR_BONUSES[fittings_of(ship).sensors]
    noisy = bool(locations.interference(scene.where, who.black_hole_pull))

    def finds(other: BattleCombatant) -> bool | None:
        if _in_plain_sight(scene, who, other):
            return True
        if (distance := scene.range(who, other)) not in reach:
            return False
        return None if other.evading or noisy or distance == BattleRange.EXTREME else True

    return finds


def _search(
    scene: Scene,
    who: BattleCombatant,
    other: BattleCombatant,
    roll: Narrator,
    mine: list[Modifier] | None = None,
    theirs: list[Modifier] | None = None,
) -> Result:
    ship, distance = ship_of(who), scene.range(who, other)
    sensors, noise = fittings_of(ship).sensors, locations.interference(scene.where, who.black_hole_pull)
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


def _look_for(
    scene: Scene,
    who: BattleCombatant,
    others: list[BattleCombatant],
    roll: Narrator,
    mine: list[Modifier] | None = None,
) -> None:
    finds = _sight(scene, who)
    plain = [(other, finds(other)) for other in others]
    _detect(scene, who, [other for other, found in plain if found], roll)
    for other in (other for other, found in plain if found is None):
        with privately(roll, who, other):
            result = _search(scene, who, other, roll, mine)
        scene.note(Kind.SWEEP, roll, who, other, result)
        if result.success:
            _detect(scene, who, [other], roll)


def _detect(scene: Scene, who: BattleCombatant, others: list[BattleCombatant], roll: Narrator) -> None:
    for other in others:
        scene.set_detects(who, other, True)
    scene.note_each(Kind.DETECTED, roll, who, others, lambda whom, where: f"{name_of(who)} detects {whom} {where}.")


def notice_alongside(scene: Scene, one: BattleCombatant, other: BattleCombatant, roll: Narrator) -> None:
    for who, seen in ((one, other), (other, one)):
        if not scene.detects(who, seen) and _in_plain_sight(scene, who, seen):
            _detect(scene, who, [seen], roll)


def give_away(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    """An attack reveals a hiding ship (p.30), and puts everyone on watch."""
    who.evading = who.unwary = False
    for foe in () if scene.is_known_to_all(who) else scene.foes(who):
        if not scene.detects(foe, who):
            foe.unwary = False
            _detect(scene, foe, [who], roll)


def sweep(scene: Scene, roll: Narrator) -> None:
    """Have every ship look for the foes that it has not found (p.30)."""
    ships = [who for who in scene.state.combatants if is_active(who)]
    if not all(map(scene.is_known_to_all, ships)):
        _sweep(scene, [(who, scene.unknown_foes(who)) for who in ships], roll)


def first_sweep(scene: Scene, roll: Narrator, stated: Container[tuple[str, str]]) -> None:
    """Sweep as the battle starts. Where the caller has `stated` whether one id detects another, that stands."""
    _sweep(scene, [(who, list(scene.foes(who))) for who in scene.state.combatants if is_active(who)], roll, stated)


def sweep_on_arrival(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    foes = scene.unknown_foes(who) if is_active(who) else []
    scene.spend(len(foes))
    _sweep(scene, [(who, foes), *((foe, [who]) for foe in foes)], roll)


def _sweep(
    scene: Scene,
    searches: Sequence[tuple[BattleCombatant, list[BattleCombatant]]],
    roll: Narrator,
    stated: Container[tuple[str, str]] = (),
) -> None:
    """Have each ship look for its strangers. It surprises any that it finds, and that do not find it."""
    for who, strangers in searches:
        if sought := [foe for foe in strangers if not scene.detects(who, foe) and (who.id, foe.id) not in stated]:
            _look_for(scene, who, sought, roll)
    for who, strangers in searches:
        if who.has_surprise or scene.is_known_to_all(who) or not can_fight(who):
            continue
        if prey := next((foe for foe in strangers if scene.detects(who, foe) and not scene.detects(foe, who)), None):
            who.has_surprise = True
            roll.cite("ship-surprise")
            roll.say(f"{name_of(who)} is unseen, and has a free attack or move.", about=about(who, prey))
            scene.note(Kind.SURPRISE, roll, who, prey)


def scan_bar(act: Act) -> CallError | None:
    if faults_in(act.ship, ShipSystem.SENSORS):
        return not_allowed("SYSTEM_DAMAGED", f"{act.ship.name}'s sensors are out of action.")
    return None


def scan(act: Act, roll: Narrator) -> None:
    scene, me = act.scene, act.me
    me.unwary = False
    roll.say(f"{act.ship.name} sweeps its sensors.", about=act.about)
    act.note(Kind.SWEEP, roll)
    _look_for(scene, me, scene.unknown_foes(me), roll, act.action.modifiers)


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


def hide(act: Act, roll: Narrator) -> None:
    scene, me, lost = act.scene, act.me, []
    me.evading = True
    for foe in _could_lose(act):
        held, result = _sight(scene, foe)(me), None
        if held is None:
            with privately(roll, me, foe):
                found = _search(scene, foe, me, roll, theirs=act.action.modifiers)
            held, result = found.success, Result(not found.success, found.against, found.total, 1 - found.chance)
        verdict = "cannot shake off" if held else "vanishes from"
        roll.say(f"{act.ship.name} {verdict} {name_of(foe)}'s sensors.", about=about(me, foe))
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


def hail(act: Act, roll: Narrator) -> None:
    scene, result = act.scene, None
    act.me.hailed = True
    if noise := locations.interference(scene.where, act.me.black_hole_pull):
        call = act.mine(stations.cleverness(act.ship, "a hail", ShipStation.COMMUNICATIONS))
        result = meet(call, locations.CHALLENGING, noise, act.about, roll)
    heard = (result is None or result.success) and not faults_in(ship_of(act.foe), ShipSystem.COMMUNICATIONS)
    roll.say(f"{act.ship.name} hails {name_of(act.foe)}, and is {'heard' if heard else 'not heard'}.", about=act.about)
    act.note(Kind.HAIL, roll, result and result._replace(success=heard), success=heard)
    if heard and not scene.detects(act.foe, act.me):
        _detect(scene, act.foe, [act.me], roll)
