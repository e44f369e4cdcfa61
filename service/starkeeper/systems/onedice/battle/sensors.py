"""Finding ships, hiding from them, surprising them and hailing them (pp.29-31, 102-103)."""

from collections.abc import Callable, Container, Sequence

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_pb import BattleRange
from starkeeper.gen.onedice.v1.ship_pb import ShipSize, ShipStation, ShipSystem, ShipTechLevel
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.onedice.battle import sight
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship, range_words
from starkeeper.systems.onedice.rules.checks import Attempt, tie_winner
from starkeeper.systems.onedice.rules.ships import locations, stations
from starkeeper.systems.onedice.rules.ships.figures import faults_in
from starkeeper.systems.onedice.rules.ships.rolls import Result, meet, oppose, opposed_chance, owned
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import naming

SENSOR_BONUSES = {
    ShipTechLevel.BASIC: {BattleRange.DOCKING: 2, BattleRange.CLOSE: 0, BattleRange.LONG: 0},
    ShipTechLevel.ADVANCED: {BattleRange.DOCKING: 2, BattleRange.CLOSE: 2, BattleRange.LONG: 1, BattleRange.EXTREME: 0},
}
"""The bonus of each kind of sensors at each range. Sensors detect nothing at a range that is not listed."""


def _cloak(who: Warship) -> int:
    return fittings_of(who.ship).cloaking if who.state.evading else 0


def _in_plain_sight(scene: Scene, who: Warship, other: Warship) -> bool:
    return scene.range(who, other) == BattleRange.DOCKING and not _cloak(other)


def _finder(scene: Scene, who: Warship) -> Callable[[Warship], bool | None]:
    """Return a function that says whether this ship detects another. It returns None if that takes a roll."""
    ship = who.ship
    blind = who.state.unwary or faults_in(ship, ShipSystem.SENSORS)
    reach = {} if blind else SENSOR_BONUSES[fittings_of(ship).sensors]
    noisy = bool(locations.interference(scene.where, who.state.black_hole_pull))

    def finds(other: Warship) -> bool | None:
        if _in_plain_sight(scene, who, other):
            return True
        if (distance := scene.range(who, other)) not in reach:
            return False
        return None if other.state.evading or noisy or distance == BattleRange.EXTREME else True

    return finds


def _search(
    scene: Scene,
    who: Warship,
    other: Warship,
    roll: Narrator,
    mine: list[Modifier] | None = None,
    theirs: list[Modifier] | None = None,
) -> Result:
    noise = locations.interference(scene.where, who.state.black_hole_pull)
    roll.cite("ship-detection")
    sweep = _sweep_for(scene, who, other, mine or [])
    if noise:
        roll.cite("ship-locations")
    if not other.state.evading:
        return meet(sweep, locations.CHALLENGING, noise, [who], roll)
    evasion = _evasion(other).modify(theirs or [])
    return oppose(sweep, evasion, roll, tie=tie_winner(sweep, evasion, no_draw=True))


def _sweep_for(scene: Scene, who: Warship, other: Warship, modifiers: list[Modifier]) -> Attempt:
    sensors = fittings_of(who.ship).sensors
    distance = scene.range(who, other)
    sweep = owned(stations.cleverness(who.ship, "a sensor sweep", ShipStation.SENSORS), who).modify(modifiers)
    if bonus := SENSOR_BONUSES[sensors][distance]:
        sweep.terms.append((f"{sensors.name.lower()} sensors {range_words(distance)}", bonus))
    if other.state.evading:
        noise = locations.interference(scene.where, who.state.black_hole_pull)
        sweep.terms += [(label, -value) for label, value in [("cloaking device", _cloak(other)), *noise] if value]
    return sweep


def _evasion(who: Warship) -> Attempt:
    return owned(stations.cleverness(who.ship, "evasion", ShipStation.SENSORS), who)


def chance_to_find(scene: Scene, who: Warship, evader: Warship) -> float:
    if (found := _finder(scene, who)(evader)) is not None:
        return float(found)
    sweep = _sweep_for(scene, who, evader, [])
    evasion = _evasion(evader)
    return opposed_chance(sweep, evasion, tie_winner(sweep, evasion, no_draw=True))


def _look_for(
    scene: Scene,
    who: Warship,
    others: list[Warship],
    roll: Narrator,
    mine: list[Modifier] | None = None,
) -> None:
    stop_if_unwanted()
    finds = _finder(scene, who)
    plain = [(other, finds(other)) for other in others]
    _detect(scene, who, [other for other, found in plain if found], roll)
    for other in (other for other, found in plain if found is None):
        with roll.if_seen(who, other):
            result = _search(scene, who, other, roll, mine)
            scene.note(Kind.SWEEP, roll, who, other, result)
        if result.success:
            _detect(scene, who, [other], roll)


def _detect(scene: Scene, who: Warship, others: list[Warship], roll: Narrator) -> None:
    for other in others:
        sight.set_detects(scene, who, other, True)
        if who.id in scene.players and sight.awaits_contact(scene, other):
            sight.make_contact(scene, other)
    scene.note_each(Kind.DETECTED, roll, who, others, "{} detects {} {}.")


def report_contacts(scene: Scene, roll: Narrator) -> None:
    """Tell players of each hidden ship that one of theirs detects without a sweep, such as after an override."""
    for who in scene.ships:
        if who.is_active and sight.awaits_contact(scene, who) and (watcher := sight.watcher_of(scene, who)):
            _detect(scene, watcher, [who], roll)


def notice_alongside(scene: Scene, one: Warship, other: Warship, roll: Narrator) -> None:
    for who, seen in ((one, other), (other, one)):
        if not scene.detects(who, seen) and _in_plain_sight(scene, who, seen):
            _detect(scene, who, [seen], roll)


def give_away(scene: Scene, who: Warship, roll: Narrator) -> None:
    """Reveal a ship that attacks to all its foes, and end their unwariness and its own (p.30)."""
    who.state.evading = who.state.unwary = False
    for foe in () if scene.is_known_to_all(who) else scene.foes(who):
        if not scene.detects(foe, who):
            foe.state.unwary = False
            _detect(scene, foe, [who], roll)


def sweep(scene: Scene, roll: Narrator) -> None:
    """Have every ship look for the foes that it has not found (p.30)."""
    ships = [who for who in scene.ships if who.is_active]
    if not all(map(scene.is_known_to_all, ships)):
        _sweep(scene, [(who, scene.unknown_foes(who)) for who in ships], roll)


def first_sweep(scene: Scene, roll: Narrator, stated: Container[tuple[str, str]]) -> None:
    """Sweep at the start of a battle. Skip each pair of ids in `stated`, for which the caller gave the result."""
    _sweep(scene, [(who, list(scene.foes(who))) for who in scene.ships if who.is_active], roll, stated)


def sweep_on_arrival(scene: Scene, who: Warship, roll: Narrator) -> None:
    foes = scene.unknown_foes(who) if who.is_active else []
    scene.count_work(len(foes))
    _sweep(scene, [(who, foes), *((foe, [who]) for foe in foes)], roll)


def _sweep(
    scene: Scene,
    searches: Sequence[tuple[Warship, list[Warship]]],
    roll: Narrator,
    stated: Container[tuple[str, str]] = (),
) -> None:
    """Have each ship look for the foes listed with it. It gains surprise if it finds one that does not find it."""
    for who, strangers in searches:
        if sought := [foe for foe in strangers if not scene.detects(who, foe) and (who.id, foe.id) not in stated]:
            _look_for(scene, who, sought, roll)
    for who, strangers in searches:
        if who.state.has_surprise or scene.is_known_to_all(who) or not who.can_fight:
            continue
        if prey := next((foe for foe in strangers if scene.detects(who, foe) and not scene.detects(foe, who)), None):
            who.state.has_surprise = True
            roll.cite("ship-surprise")
            with roll.if_seen(who, prey):
                roll.tell(naming("{} is unseen, and has a free attack or move.", who))
                scene.note(Kind.SURPRISE, roll, who, prey)


def scan_refusal(act: Act) -> CallError | None:
    if faults_in(act.ship, ShipSystem.SENSORS):
        return not_allowed("SYSTEM_DAMAGED", f"{act.ship.name}'s sensors are out of action.")
    return None


def scan(act: Act, roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    me.state.unwary = False
    roll.tell(naming("{} sweeps its sensors.", me))
    act.note(Kind.SWEEP, roll)
    _look_for(scene, me, scene.unknown_foes(me), roll, act.action.modifiers)


def could_lose(act: Act) -> list[Warship]:
    """Return the foes that have this ship on their sensors, and that it might shake off."""
    watchers = [foe for foe in act.scene.foes(act.me) if act.scene.detects(foe, act.me)]
    if fittings_of(act.ship).cloaking:
        return watchers
    larger = [foe for foe in watchers if act.ship.size < foe.ship.size and act.ship.size <= ShipSize.MEDIUM]
    return [foe for foe in larger if act.scene.range(act.me, foe) != BattleRange.DOCKING]


def hide_refusal(act: Act) -> CallError | None:
    if act.me.state.locked_to or not any(act.scene.detects(act.me, foe) for foe in could_lose(act)):
        needs = "a cloaking device, or a small or medium ship and a larger foe beyond docking range"
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has nobody that it can hide from. It takes {needs}.")
    return None


def hide(act: Act, roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    lost = []
    me.state.evading = True
    for foe in could_lose(act):
        with roll.if_seen(me, foe):
            if _shakes_off(act, foe, roll):
                lost.append(foe)
    for foe in lost:
        sight.set_detects(scene, foe, me, False)


def _shakes_off(act: Act, foe: Warship, roll: Narrator) -> bool:
    result = None
    if (held := _finder(act.scene, foe)(act.me)) is None:
        found = _search(act.scene, foe, act.me, roll, theirs=act.action.modifiers)
        held = found.success
        result = Result(not held, found.against, found.total, 1 - found.chance, found.officers)
    roll.tell(naming("{} {} {}'s sensors.", act.me, "cannot shake off" if held else "vanishes from", foe))
    act.scene.note(Kind.HIDE, roll, act.me, foe, result, success=not held)
    return not held


def hail_refusal(act: Act) -> CallError | None:
    if faults_in(act.ship, ShipSystem.COMMUNICATIONS):
        return not_allowed("SYSTEM_DAMAGED", f"{act.ship.name}'s communications are out of action.")
    return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has hailed this turn.") if act.me.state.hailed else None


def hail_target_refusal(act: Act) -> CallError | None:
    if act.range not in SENSOR_BONUSES[fittings_of(act.ship).sensors]:
        return not_allowed("OUT_OF_RANGE", "Only a ship with advanced sensors can hail at extreme range.", "target")
    return None


def hail(act: Act, roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    foe = act.foe
    me.state.hailed = True
    result = None
    with roll.if_seen(foe):
        if noise := locations.interference(scene.where, me.state.black_hole_pull):
            call = act.own(stations.cleverness(act.ship, "a hail", ShipStation.COMMUNICATIONS))
            result = meet(call, locations.CHALLENGING, noise, [me], roll)
        heard = (result is None or result.success) and not faults_in(foe.ship, ShipSystem.COMMUNICATIONS)
        roll.tell(naming("{} hails {}, and is {}.", me, foe, "heard" if heard else "not heard"))
        act.note(Kind.HAIL, roll, result, success=heard)
    if heard and not scene.detects(foe, me):
        _detect(scene, foe, [me], roll)
