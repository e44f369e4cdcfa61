"""Changing the range: chases (pp.31-32), tractor beams (pp.29, 103), ramming (p.33) and docking (p.30)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleCourse, BattleRange
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.systems.onedice.battle import fates, sensors
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship, range_words
from starkeeper.systems.onedice.rules.checks import Attempt, Rolled
from starkeeper.systems.onedice.rules.ships import locations, stations
from starkeeper.systems.onedice.rules.ships.rolls import Result, meet, oppose, owned
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import naming, refusal

NEARER = -1
FURTHER = 1
_STEPS = {BattleCourse.CLOSING: NEARER, BattleCourse.FLEEING: FURTHER}


_PURPOSES = {BattleCourse.CLOSING: "to close", BattleCourse.FLEEING: "to flee"}


def _change_range(scene: Scene, one: Warship, other: Warship, step: int, roll: Narrator) -> BattleRange:
    distance = BattleRange(max(BattleRange.DOCKING, scene.range(one, other) + step))
    if distance == BattleRange.EXTREME and scene.has_no_extreme_range:
        roll.cite("ship-ranges")
        distance = BattleRange.OUT_OF_RANGE if step == FURTHER else BattleRange.LONG
    scene.contacts.set_range(one.id, other.id, distance)
    scene.needs_settling = scene.needs_settling or distance == BattleRange.OUT_OF_RANGE
    return distance


def shift(scene: Scene, one: Warship, other: Warship, step: int, roll: Narrator) -> None:
    distance = _change_range(scene, one, other, step, roll)
    if roll.explains:
        roll.tell(naming("{} and {} {} {}.", one, other, "are now" if step else "stay", range_words(distance)))


def drift(scene: Scene, who: Warship, roll: Narrator) -> None:
    """Bring a ship from extreme to long range of each foe, if neither has detected the other."""
    strangers = [foe for foe in scene.unknown_foes(who) if not scene.detects(foe, who)]
    lost = [foe for foe in strangers if scene.range(who, foe) == BattleRange.EXTREME]
    for foe in lost:
        roll.cite("ship-detection")
        scene.contacts.set_range(who.id, foe.id, BattleRange.LONG)
    scene.note_each(Kind.CHASE, roll, who, lost, "{} and {} are now {}.")


def cannot_dodge(scene: Scene, who: Warship, foe: Warship) -> bool:
    return not who.can_fight or not scene.detects(who, foe) or who.state.locked_to not in ("", foe.id)


def contests(scene: Scene, who: Warship, mover: Warship, course: BattleCourse) -> bool:
    """Whether a ship rolls against another's chase. It does not if it is on the same course, or cannot dodge."""
    return not cannot_dodge(scene, who, mover) and who.state.course != course


def underway_refusal(act: Act) -> CallError | None:
    if act.me.state.locked_to:
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} is docked with another ship. Cast off first.")
    return None


def _survives_surroundings(act: Act, roll: Narrator) -> bool:
    """Fly through any meteoroids or storm (p.118), and return whether the ship is still able to go on."""
    scene = act.scene
    me = act.me
    if not locations.is_hazardous(scene.where):
        return me.can_fight
    roll.cite("ship-locations")
    with roll.if_seen(me):
        increases = locations.turbulence(scene.where, me.state.black_hole_pull, roll)
        flying = owned(stations.piloting(act.ship, "a piloting check"), me)
        result = meet(flying, locations.CHALLENGING, increases, [me], roll)
        damage = 0 if result.success else locations.impact(me, scene.where, roll)
        scene.note(Kind.HAZARD, roll, me, None, result)
    if damage:
        fates.hit(scene, me, damage, roll)
    return me.can_fight


def _chase(act: Act, course: BattleCourse, foes: list[Warship], roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    step = _STEPS[course]
    doing = course.name.lower()
    me.state.course = course
    scene.needs_settling = scene.needs_settling or course == BattleCourse.FLEEING
    # Players read the same line whether the ship has no foes to race, or only hidden ones.
    if not foes or (roll.explains and all(foe.is_hidden() for foe in foes)):
        chased = any(scene.has_chased(me, foe) and not foe.is_hidden() for foe in scene.foes(me))
        template = "{} is {}, but has already raced its foes this round, so the range stays." if chased else "{} is {}."
        roll.tell(naming(template, me, doing))
        scene.note(Kind.CHASE, roll, me, None if foes or act.foe is me else act.foe)
    if not foes or not _survives_surroundings(act, roll):
        return
    flying = act.own(stations.piloting(act.ship, _PURPOSES[course]))
    rivals = [foe for foe in foes if contests(scene, foe, me, course)]
    rolled: Rolled | None = None
    for foe in foes:
        if foe in rivals and rolled is None:
            with roll.if_seen(min(rivals, key=Warship.is_hidden)):  # An open die would tell of an unseen rival.
                rolled = flying.roll(roll)
        with roll.if_seen(foe):
            result = None
            moved = step
            if foe in rivals:
                answer = owned(stations.piloting(foe.ship, _PURPOSES.get(foe.state.course, "to hold the range")), foe)
                result = oppose(flying, answer, roll, rolled=rolled)
                if not result.success:
                    moved = _STEPS.get(foe.state.course, 0) if result.total < result.against else 0
                roll.tell(naming("{} is {}, opposed by {}.", me, doing, foe))
            else:
                roll.tell(naming("{} is {}, unopposed by {}.", me, doing, foe))
            roll.cite("ship-chase")
            if not me.state.has_surprise:
                scene.contacts.set_chased(me.id, foe.id)
            shift(scene, me, foe, moved, roll)
            scene.note(Kind.CHASE, roll, me, foe, result, success=moved == step)
        sensors.notice_alongside(scene, me, foe, roll)


def close_in_target_refusal(act: Act) -> CallError | None:
    if act.range == BattleRange.DOCKING:
        return refusal("OUT_OF_RANGE", "{} is at docking range, and none is nearer.", act.foe, field="target")
    return None


def close_in(act: Act, roll: Narrator) -> None:
    _chase(act, BattleCourse.CLOSING, [] if act.scene.has_chased(act.me, act.foe) else [act.foe], roll)


def fled_from(scene: Scene, me: Warship) -> list[Warship]:
    """Return the foes that the ship could draw away from by fleeing now."""
    foes = [foe for foe in scene.foes(me) if not scene.has_chased(me, foe)]
    return [foe for foe in foes if not (me.state.has_surprise and scene.detects(foe, me))]


def flee(act: Act, roll: Narrator) -> None:
    _chase(act, BattleCourse.FLEEING, fled_from(act.scene, act.me), roll)


def _outfly(act: Act, what: str, roll: Narrator) -> Result | None:
    """Roll Quick and Pilot against the foe's. Return None, with no roll, if the foe cannot dodge."""
    if cannot_dodge(act.scene, act.foe, act.me):
        return None
    answer = owned(stations.piloting(act.foe.ship, "to prevent it"), act.foe)
    result = oppose(act.own(stations.piloting(act.ship, what)), answer, roll)
    if not result.success:
        roll.tell(naming("{} tries {}, and {} prevents it.", act.me, what, act.foe))
    return result


def alongside_target_refusal(act: Act) -> CallError | None:
    if act.range != BattleRange.DOCKING:
        message = "That needs docking range, and {} is {}. Close in first."
        return refusal("OUT_OF_RANGE", message, act.foe, range_words(act.range), field="target")
    return None


def ram(act: Act, roll: Narrator) -> None:
    if not _survives_surroundings(act, roll):
        return
    target = act.foe.ship
    unready = cannot_dodge(act.scene, act.foe, act.me)
    sensors.give_away(act.scene, act.me, roll)
    result = None if unready else _outfly(act, "to ram", roll)
    if result and not result.success:
        act.note(Kind.RAM, roll, result)
        return
    dealt = act.ship.strong // 3
    taken = target.strong // 3 // 2
    roll.cite("half-die")
    working = f"{act.ship.strong} ÷ 3 = {dealt}, and takes {target.strong} ÷ 3 ÷ 2 = {taken}"
    roll.say(
        f"{act.ship.name} rams {target.name} for {working}.",
        about=act.about,
        plain=naming("{} rams {}.", act.me, act.foe),
    )
    act.note(Kind.RAM, roll, result, success=True)
    for who, by, amount in ((act.foe, act.me, dealt), (act.me, act.foe, taken)):
        if amount:
            fates.hit(act.scene, who, amount, roll, by)


def tractor_refusal(act: Act) -> CallError | None:
    if not fittings_of(act.ship).tractor_beam:
        return not_allowed("NOT_FITTED", f"{act.ship.name} has no tractor beam.")
    return underway_refusal(act)


def _tractor_step(act: Act) -> int:
    return FURTHER if act.action.tractor and act.action.tractor.repel else NEARER


def tractor_target_refusal(act: Act) -> CallError | None:
    if act.range > BattleRange.CLOSE:
        message = "A tractor beam reaches to close range, and {} is {}."
        return refusal("OUT_OF_RANGE", message, act.foe, range_words(act.range), field="target")
    return close_in_target_refusal(act) if _tractor_step(act) == NEARER else None


def tug_of_war(act: Act) -> tuple[Attempt, Attempt]:
    """Return a tractor beam's roll, and its target's."""
    beam = act.own(stations.strength(act.ship, "its tractor beam"))
    if bonus := fittings_of(act.ship).tractor_bonus:
        beam.terms.append(("improved beam", bonus))
    return beam, owned(stations.strength(act.foe.ship, "to resist"), act.foe)


def tractor(act: Act, roll: Narrator) -> None:
    sensors.give_away(act.scene, act.me, roll)
    roll.cite("tractor-beam")
    result = oppose(*tug_of_war(act), roll)
    roll.tell(naming("{}'s tractor beam {} {}.", act.me, "grips" if result.success else "cannot hold", act.foe))
    shift(act.scene, act.me, act.foe, _tractor_step(act) if result.success else 0, roll)
    act.note(Kind.TRACTOR, roll, result)


def lock_on_target_refusal(act: Act) -> CallError | None:
    if act.foe.state.locked_to:
        return refusal("INVALID_TARGET", "{} is already docked with a ship.", act.foe, field="target")
    return alongside_target_refusal(act)


def lock_on(act: Act, roll: Narrator) -> None:
    me = act.me
    foe = act.foe
    me.state.course = BattleCourse.CLOSING
    if not _survives_surroundings(act, roll):
        return
    roll.cite("ship-docking")
    unready = cannot_dodge(act.scene, foe, me)
    sensors.give_away(act.scene, me, roll)
    result = None if unready else _outfly(act, "to lock on", roll)
    if locked := result is None or result.success:
        me.state.locked_to = foe.id
        foe.state.locked_to = me.id
        me.state.course = foe.state.course = BattleCourse.HOLDING
        roll.tell(naming("{} locks on to {}.", me, foe))
    act.note(Kind.LOCK_ON, roll, result, success=locked)


def docked_target_refusal(act: Act) -> CallError | None:
    if act.me.state.locked_to != act.foe.id:
        return refusal("INVALID_TARGET", "{} is not docked with {}.", act.me, act.foe, field="target")
    return None


def cast_off_target_refusal(act: Act) -> CallError | None:
    if act.me.state.boarded or act.foe.state.boarded:
        return not_allowed("ILLEGAL_ACTION", "The ships cannot part while boarders are aboard.")
    return docked_target_refusal(act)


def breaks_free(act: Act) -> bool:
    """Whether the ship is the larger of the two, and so casts off with no roll."""
    return act.ship.size > act.foe.ship.size


def cast_off(act: Act, roll: Narrator) -> None:
    roll.cite("ship-docking")
    result = None if breaks_free(act) else _outfly(act, "to cast off", roll)
    if free := result is None or result.success:
        fates.unlock(act.scene, act.me)
        roll.tell(naming("{} casts off from {}.", act.me, act.foe))
    act.note(Kind.CAST_OFF, roll, result, success=free)
