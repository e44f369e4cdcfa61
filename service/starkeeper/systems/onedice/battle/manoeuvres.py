"""Changing the range: chases (pp.31-32), tractor beams (pp.29, 103), ramming (p.33) and docking (p.30)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleCourse, BattleRange
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.systems.onedice.battle import fates, sensors
from starkeeper.systems.onedice.battle.scene import (
    Act,
    Scene,
    about,
    can_fight,
    name_of,
    owned,
    privately,
    range_words,
    ship_of,
)
from starkeeper.systems.onedice.rules.checks import Rolled
from starkeeper.systems.onedice.rules.ships import locations, stations
from starkeeper.systems.onedice.rules.ships.figures import fittings_of
from starkeeper.systems.onedice.rules.ships.rolls import Result, meet, oppose

NEARER, FURTHER = -1, 1
_STEPS = {BattleCourse.CLOSING: NEARER, BattleCourse.FLEEING: FURTHER}


def _change_range(scene: Scene, one: BattleCombatant, other: BattleCombatant, step: int, roll: Narrator) -> BattleRange:
    distance = BattleRange(max(BattleRange.DOCKING, scene.range(one, other) + step))
    if distance == BattleRange.EXTREME and scene.options.ships and scene.options.ships.no_extreme_range:
        roll.cite("ship-ranges")
        distance = BattleRange.OUT_OF_RANGE if step == FURTHER else BattleRange.LONG
    scene.contacts.set_range(one.id, other.id, distance)
    scene.shifted = scene.shifted or distance == BattleRange.OUT_OF_RANGE
    return distance


def shift(scene: Scene, one: BattleCombatant, other: BattleCombatant, step: int, roll: Narrator) -> None:
    distance, state = _change_range(scene, one, other, step, roll), "are now" if step else "stay"
    if roll.explains:
        roll.say(f"{name_of(one)} and {name_of(other)} {state} {range_words(distance)}.", about=about(one, other))


def drift(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    """Ships that have not found each other at extreme range come nearer."""
    strangers = [foe for foe in scene.unknown_foes(who) if not scene.detects(foe, who)]
    lost = [foe for foe in strangers if scene.range(who, foe) == BattleRange.EXTREME]
    for foe in lost:
        roll.cite("ship-detection")
        scene.contacts.set_range(who.id, foe.id, BattleRange.LONG)
    scene.note_each(Kind.CHASE, roll, who, lost, lambda whom, where: f"{name_of(who)} and {whom} are now {where}.")


def _cannot_dodge(scene: Scene, who: BattleCombatant, foe: BattleCombatant) -> bool:
    return not can_fight(who) or not scene.detects(who, foe) or who.locked_to not in ("", foe.id)


def underway_bar(act: Act) -> CallError | None:
    if act.me.locked_to:
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} is docked with another ship. Cast off first.")
    return None


def _weathers(act: Act, roll: Narrator) -> bool:
    """Fly through any meteoroids or storm (p.118), and return whether the ship is still able to go on."""
    scene, me = act.scene, act.me
    if locations.is_hazardous(scene.where):
        roll.cite("ship-locations")
        increases = locations.turbulence(scene.where, me.black_hole_pull, roll)
        flying = owned(stations.piloting(act.ship, "a piloting check"), me)
        result = meet(flying, locations.CHALLENGING, increases, about(me), roll)
        damage = 0 if result.success else locations.impact(act.ship, scene.where, about(me), roll)
        scene.note(Kind.HAZARD, roll, me, None, result)
        if damage:
            fates.hit(scene, me, damage, roll)
    return can_fight(me)


def _chase(act: Act, course: BattleCourse, foes: list[BattleCombatant], roll: Narrator) -> None:
    scene, me, step = act.scene, act.me, _STEPS[course]
    me.course = course
    scene.shifted = scene.shifted or course == BattleCourse.FLEEING
    if not foes:
        roll.say(f"{act.ship.name} is {course.name.lower()}, but has had its chase for this round.", about=act.about)
        act.note(Kind.CHASE, roll)
    if not foes or not _weathers(act, roll):
        return
    flying = act.mine(stations.piloting(act.ship, "to close" if step == NEARER else "to flee"))
    rolled: Rolled | None = None
    for foe in foes:
        result, moved = None, step
        if _cannot_dodge(scene, foe, me) or foe.course == course:
            roll.say(f"{act.ship.name} is {course.name.lower()}, unopposed by {name_of(foe)}.", about=about(me, foe))
        else:
            rolled = rolled or flying.roll(roll)
            answer = owned(stations.piloting(ship_of(foe), _answering(foe)), foe)
            with privately(roll, foe):
                result = oppose(flying, answer, about(me, foe), roll, rolled=rolled)
            moved = step if result.success else _STEPS.get(foe.course, 0) if result.total < result.against else 0
        roll.cite("ship-chase")
        if not me.has_surprise:
            scene.contacts.set_chased(me.id, foe.id)
        shift(scene, me, foe, moved, roll)
        scene.note(Kind.CHASE, roll, me, foe, result, success=moved == step)
        sensors.notice_alongside(scene, me, foe, roll)


def _answering(who: BattleCombatant) -> str:
    return {BattleCourse.CLOSING: "to close", BattleCourse.FLEEING: "to flee"}.get(who.course, "to hold the range")


def close_in_aim(act: Act) -> CallError | None:
    if act.range == BattleRange.DOCKING:
        return not_allowed("OUT_OF_RANGE", f"{name_of(act.foe)} is at docking range, and none is nearer.", "target")
    return None


def close_in(act: Act, roll: Narrator) -> None:
    _chase(act, BattleCourse.CLOSING, [] if act.scene.has_chased(act.me, act.foe) else [act.foe], roll)


def flee(act: Act, roll: Narrator) -> None:
    scene, me = act.scene, act.me
    foes = [foe for foe in scene.foes(me) if not scene.has_chased(me, foe)]
    _chase(act, BattleCourse.FLEEING, [foe for foe in foes if not (me.has_surprise and scene.detects(foe, me))], roll)


def _outfly(act: Act, what: str, roll: Narrator) -> Result | None:
    """Roll Quick and Pilot against the foe's, unless it cannot dodge."""
    if _cannot_dodge(act.scene, act.foe, act.me):
        return None
    answer = owned(stations.piloting(ship_of(act.foe), "to prevent it"), act.foe)
    return oppose(act.mine(stations.piloting(act.ship, what)), answer, act.about, roll)


def alongside_aim(act: Act) -> CallError | None:
    if act.range != BattleRange.DOCKING:
        message = f"That needs docking range, and {name_of(act.foe)} is {range_words(act.range)}. Close in first."
        return not_allowed("OUT_OF_RANGE", message, "target")
    return None


def ram(act: Act, roll: Narrator) -> None:
    if not _weathers(act, roll):
        return
    target, unready = ship_of(act.foe), _cannot_dodge(act.scene, act.foe, act.me)
    sensors.give_away(act.scene, act.me, roll)
    result = None if unready else _outfly(act, "to ram", roll)
    if result and not result.success:
        act.note(Kind.RAM, roll, result)
        return
    dealt, taken = act.ship.strong // 3, target.strong // 3 // 2
    roll.cite("half-die")
    working = f"{act.ship.strong} ÷ 3 = {dealt}, and takes {target.strong} ÷ 3 ÷ 2 = {taken}"
    roll.say(f"{act.ship.name} rams {target.name} for {working}.", about=act.about)
    act.note(Kind.RAM, roll, result, success=True)
    for who, by, amount in ((act.foe, act.me, dealt), (act.me, act.foe, taken)):
        if amount:
            fates.hit(act.scene, who, amount, roll, by)


def tractor_bar(act: Act) -> CallError | None:
    if not fittings_of(act.ship).tractor_beam:
        return not_allowed("NOT_FITTED", f"{act.ship.name} has no tractor beam.")
    return underway_bar(act)


def _tractor_step(act: Act) -> int:
    return FURTHER if act.action.tractor and act.action.tractor.repel else NEARER


def tractor_aim(act: Act) -> CallError | None:
    if act.range > BattleRange.CLOSE:
        message = f"A tractor beam reaches to close range, and {name_of(act.foe)} is {range_words(act.range)}."
        return not_allowed("OUT_OF_RANGE", message, "target")
    return close_in_aim(act) if _tractor_step(act) == NEARER else None


def tractor(act: Act, roll: Narrator) -> None:
    sensors.give_away(act.scene, act.me, roll)
    roll.cite("tractor-beam")
    beam = act.mine(stations.strength(act.ship, "its tractor beam"))
    if bonus := fittings_of(act.ship).tractor_bonus:
        beam.terms.append(("improved beam", bonus))
    result = oppose(beam, owned(stations.strength(ship_of(act.foe), "to resist"), act.foe), act.about, roll)
    shift(act.scene, act.me, act.foe, _tractor_step(act) if result.success else 0, roll)
    act.note(Kind.TRACTOR, roll, result)


def lock_on_aim(act: Act) -> CallError | None:
    if act.foe.locked_to:
        return not_allowed("INVALID_TARGET", f"{name_of(act.foe)} is already docked with a ship.", "target")
    return alongside_aim(act)


def lock_on(act: Act, roll: Narrator) -> None:
    me, foe = act.me, act.foe
    me.course = BattleCourse.CLOSING
    if not _weathers(act, roll):
        return
    roll.cite("ship-docking")
    unready = _cannot_dodge(act.scene, foe, me)
    sensors.give_away(act.scene, me, roll)
    result = None if unready else _outfly(act, "to lock on", roll)
    if locked := result is None or result.success:
        me.locked_to, foe.locked_to = foe.id, me.id
        me.course = foe.course = BattleCourse.HOLDING
        roll.say(f"{act.ship.name} locks on to {name_of(foe)}.", about=act.about)
    act.note(Kind.LOCK_ON, roll, result, success=locked)


def docked_aim(act: Act) -> CallError | None:
    if act.me.locked_to != act.foe.id:
        return not_allowed("INVALID_TARGET", f"{act.ship.name} is not docked with {name_of(act.foe)}.", "target")
    return None


def cast_off_aim(act: Act) -> CallError | None:
    if act.me.boarded or act.foe.boarded:
        return not_allowed("ILLEGAL_ACTION", "The ships cannot part while boarders are aboard.")
    return docked_aim(act)


def cast_off(act: Act, roll: Narrator) -> None:
    roll.cite("ship-docking")
    result = None if act.ship.size > ship_of(act.foe).size else _outfly(act, "to cast off", roll)
    if free := result is None or result.success:
        fates.unlock(act.scene, act.me)
        roll.say(f"{act.ship.name} casts off from {name_of(act.foe)}.", about=act.about)
    act.note(Kind.CAST_OFF, roll, result, success=free)
