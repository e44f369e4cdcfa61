"""The exact chance that each action works. A function returns None if the action has no roll or no simple chance."""

from math import prod

from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.battle_pb import BattleCourse
from starkeeper.gen.onedice.v1.ship_pb import ShipStation, ShipSystem
from starkeeper.systems.onedice.battle import boarding, gunnery, manoeuvres, repairs, sensors
from starkeeper.systems.onedice.battle.scene import Act, Warship
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships import locations, stations, upkeep
from starkeeper.systems.onedice.rules.ships.figures import faults_in
from starkeeper.systems.onedice.rules.ships.rolls import attack_chance, opposed_chance, raised
from starkeeper.systems.onedice.rules.ships.standards import TORPEDOES
from starkeeper.systems.onedice.rules.stunts import ATTACKS, SURE_HITS


def fire(act: Act) -> float:
    """Return the chance of at least one hit."""
    assert act.action.fire is not None
    weapon = gunnery.best_weapon(act)
    stunt = act.action.fire.stunt
    if stunt in SURE_HITS:
        return 1.0
    shots = ATTACKS.get(stunt, 1)
    if weapon.kind in TORPEDOES:
        shots = min(shots, gunnery.shots_ready(act.me, weapon))
    defence = gunnery.defence_against(act, weapon)
    return 1 - (1 - attack_chance(gunnery.shot(act.ship, weapon), defence, gunnery.tie_hits(act.scene))) ** shots


def _outflying(act: Act, rivals: list[Warship]) -> float:
    """Return the chance that the ship's one piloting roll beats the roll of every rival."""
    mine = stations.piloting(act.ship, "").bonus
    theirs = [stations.piloting(rival.ship, "") for rival in rivals]
    return sum(prod(1 - check_chance(one, face + mine) for one in theirs) for face in range(1, 7)) / 6


def _under_way(act: Act, rivals: list[Warship]) -> float | None:
    """The same as `_outflying`, but None among meteoroids or in a storm, which may cripple the ship before it rolls."""
    return None if locations.is_hazardous(act.scene.where) else _outflying(act, rivals)


def close_in(act: Act) -> float | None:
    if act.scene.has_chased(act.me, act.foe):
        return 0.0
    return _under_way(act, [act.foe] if manoeuvres.contests(act.scene, act.foe, act.me, BattleCourse.CLOSING) else [])


def flee(act: Act) -> float | None:
    """Return the chance of gaining on every detected foe that the ship has not yet raced this round."""
    scene = act.scene
    me = act.me
    if not (foes := [foe for foe in manoeuvres.fled_from(scene, me) if scene.detects(me, foe)]):
        return None
    return _under_way(act, [foe for foe in foes if manoeuvres.contests(scene, foe, me, BattleCourse.FLEEING)])


def _dodgers(act: Act) -> list[Warship]:
    return [] if manoeuvres.cannot_dodge(act.scene, act.foe, act.me) else [act.foe]


def come_alongside(act: Act) -> float | None:
    """Return the chance of locking on or of ramming."""
    return _under_way(act, _dodgers(act))


def cast_off(act: Act) -> float:
    return 1.0 if manoeuvres.breaks_free(act) else _outflying(act, _dodgers(act))


def tractor(act: Act) -> float:
    return opposed_chance(*manoeuvres.tug_of_war(act))


def board(act: Act) -> float:
    target = act.foe.ship
    if target.creature:
        defence = target.defence
    elif target.crew and target.crew.health:
        defence = target.crew.defence
    else:
        return 1.0
    return attack_chance(boarding.crew_attack(act.me), defence, gunnery.tie_hits(act.scene))


def hide(act: Act) -> float:
    """Return the chance of shaking off every detected foe that the ship could hide from."""
    evader = Warship(copy_of(act.me.state))
    evader.state.evading = True
    watchers = [foe for foe in sensors.could_lose(act) if act.scene.detects(act.me, foe)]
    return prod(1 - sensors.chance_to_find(act.scene, foe, evader) for foe in watchers)


def repair(act: Act) -> float:
    assert act.action.repair is not None
    target = MENDING_TARGETS[act.action.repair.mending] + repairs.repair_increase(act.scene, act.me)
    return check_chance(upkeep.repair_attempt(act.ship, repairs.repair_strong(act)), target)


def _through_interference(act: Act, station: ShipStation) -> float | None:
    if not (noise := locations.interference(act.scene.where, act.me.state.black_hole_pull)):
        return None
    return check_chance(stations.cleverness(act.ship, "", station), raised(locations.CHALLENGING, noise)[0])


def hail(act: Act) -> float | None:
    if faults_in(act.foe.ship, ShipSystem.COMMUNICATIONS):
        return 0.0
    return _through_interference(act, ShipStation.COMMUNICATIONS)


def teleport(act: Act) -> float | None:
    return _through_interference(act, ShipStation.SENSORS)
