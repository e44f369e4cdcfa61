"""The actions that a ship may take on its turn. `RULES` gives the function that plays each, and those that check it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.messages import chosen
from starkeeper.core.names import suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_pb import BattleRange, BattleStatus
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.systems.onedice.battle import (
    arrivals,
    boarding,
    fates,
    gunnery,
    manoeuvres,
    repairs,
    sensors,
    teleporters,
)
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship
from starkeeper.systems.onedice.rules.ships.vessels import naming, refusal

Refusal = Callable[[Act], CallError | None]
"""A function that returns the error that forbids an action, or None if the action is allowed."""


class Slot(Enum):
    FREE = auto()
    MANOEUVRE = auto()
    MAIN = auto()


class Rule(NamedTuple):
    slot: Slot
    play: Callable[[Act, Narrator], None]
    refusal: Refusal | None = None
    target_refusal: Refusal | None = None
    """The check of the target. It is None if the action takes no target."""
    by_surprise: bool = False
    """Whether a ship that has surprise may use this as its free action."""
    as_hulk: bool = False
    """Whether a ship at 0 Health may still do this."""
    is_felt: bool = False
    """Whether the target notices the action even when the ship that takes it is hidden."""

    def ends_turn(self, act: Act) -> bool:
        return self.slot == Slot.MAIN or (act.action.repair is not None and repairs.repair_takes_turn(act))


def _hold(act: Act, roll: Narrator) -> None:
    roll.tell(naming("{} ends its turn.", act.me))
    act.note(Kind.HOLD, roll)


def _surrender(act: Act, roll: Narrator) -> None:
    fates.leave(act.scene, act.me, BattleStatus.SURRENDERED, roll)


def _abandon_refusal(act: Act) -> CallError | None:
    return None if act.ship.crew else not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has no crew to leave it.")


def _abandon(act: Act, roll: Narrator) -> None:
    fates.leave(act.scene, act.me, BattleStatus.ABANDONED, roll)


_UNDERWAY = manoeuvres.underway_refusal
RULES: dict[type[Any], Rule] = {
    pb.BattleCloseIn: Rule(
        Slot.MANOEUVRE, manoeuvres.close_in, _UNDERWAY, manoeuvres.close_in_target_refusal, by_surprise=True
    ),
    pb.BattleFlee: Rule(Slot.MANOEUVRE, manoeuvres.flee, _UNDERWAY, by_surprise=True),
    pb.BattleLockOn: Rule(
        Slot.MANOEUVRE, manoeuvres.lock_on, _UNDERWAY, manoeuvres.lock_on_target_refusal, by_surprise=True, is_felt=True
    ),
    pb.BattleCastOff: Rule(Slot.MANOEUVRE, manoeuvres.cast_off, None, manoeuvres.cast_off_target_refusal, is_felt=True),
    pb.BattleFire: Rule(
        Slot.MAIN, gunnery.fire, gunnery.fire_refusal, gunnery.fire_target_refusal, by_surprise=True, is_felt=True
    ),
    pb.BattleRam: Rule(
        Slot.MAIN, manoeuvres.ram, _UNDERWAY, manoeuvres.alongside_target_refusal, by_surprise=True, is_felt=True
    ),
    pb.BattleTractor: Rule(
        Slot.MAIN,
        manoeuvres.tractor,
        manoeuvres.tractor_refusal,
        manoeuvres.tractor_target_refusal,
        by_surprise=True,
        is_felt=True,
    ),
    pb.BattleBoard: Rule(
        Slot.MAIN, boarding.board, boarding.board_refusal, boarding.board_target_refusal, as_hulk=True, is_felt=True
    ),
    pb.BattleLaunch: Rule(Slot.MAIN, arrivals.launch, arrivals.launch_refusal),
    pb.BattleTeleport: Rule(
        Slot.MAIN, teleporters.teleport, teleporters.teleport_refusal, teleporters.teleport_target_refusal, is_felt=True
    ),
    pb.BattleScan: Rule(Slot.MAIN, sensors.scan, sensors.scan_refusal),
    pb.BattleHide: Rule(Slot.MAIN, sensors.hide, sensors.hide_refusal),
    pb.BattleRepair: Rule(Slot.FREE, repairs.repair, repairs.repair_refusal, as_hulk=True),
    pb.BattleHold: Rule(Slot.MAIN, _hold, by_surprise=True, as_hulk=True),
    pb.BattleSurrender: Rule(Slot.MAIN, _surrender, as_hulk=True),
    pb.BattleAbandon: Rule(Slot.MAIN, _abandon, _abandon_refusal, as_hulk=True),
    pb.BattleBarrage: Rule(Slot.FREE, gunnery.barrage, gunnery.barrage_refusal),
    pb.BattleHail: Rule(Slot.FREE, sensors.hail, sensors.hail_refusal, sensors.hail_target_refusal, as_hulk=True),
}


def rule_of(action: BattleAction) -> Rule:
    return RULES[type(chosen(action))]


def _refusal(act: Act, rule: Rule) -> CallError | None:
    name = act.ship.name
    if act.ship.health <= 0 and not rule.as_hulk:
        return not_allowed("CANNOT_ACT", f"{name} is a hulk. It can repair, surrender, be abandoned or hold.")
    if act.me.state.has_surprise and not rule.by_surprise:
        return not_allowed("ILLEGAL_ACTION", f"Surprise gives {name} one attack or one move. Hold to pass it up.")
    if rule.slot == Slot.MANOEUVRE and act.me.state.manoeuvred:
        return not_allowed("ILLEGAL_ACTION", f"{name} has manoeuvred this turn. Take a main action, or hold.")
    return rule.refusal(act) if rule.refusal else None


def _target_refusal(act: Act, target_refusal: Refusal) -> CallError | None:
    scene = act.scene
    me = act.me
    foe = act.foe
    if foe.side == me.side:
        return refusal("INVALID_TARGET", "{} is on {}'s own side.", foe, me, field="target")
    if not scene.detects(me, foe):
        return not_allowed("INVALID_TARGET", f"{me.name} has not detected {quoted(foe.id)}.", "target")
    if not foe.is_active:
        return refusal("INVALID_TARGET", "{} is out of the battle.", foe, field="target")
    if act.range == BattleRange.OUT_OF_RANGE:
        return refusal("OUT_OF_RANGE", "{} is out of range for good.", foe, field="target")
    if me.state.has_surprise and scene.detects(foe, me):
        return refusal("INVALID_TARGET", "{} has seen {}, and is not surprised.", foe, me, field="target")
    return target_refusal(act)


def allowed(scene: Scene, me: Warship, action: BattleAction, foe: Warship | None = None) -> bool:
    act = Act(scene, me, action, foe or me)
    rule = rule_of(action)
    return not _refusal(act, rule) and not (foe and rule.target_refusal and _target_refusal(act, rule.target_refusal))


def targets_for(scene: Scene, me: Warship, action: BattleAction) -> list[Warship]:
    """Return the foes at which an action that is `allowed` can be aimed."""
    if (target_refusal := rule_of(action).target_refusal) is None:
        return []
    return [foe for foe in scene.known_foes(me) if not _target_refusal(Act(scene, me, action, foe), target_refusal)]


def find(scene: Scene, wanted: str, field: str) -> Warship:
    if (who := scene.by_id.get(wanted)) is None:
        hint = suggestion(wanted, [other.id for other in scene.ships if not other.is_hidden()])
        raise invalid("UNKNOWN_ID", f"No ship in this battle has the id {quoted(wanted)}.{hint}", field)
    return who


def prepare(scene: Scene, me: Warship, action: BattleAction) -> Act:
    """Return the action with its target looked up, or raise the error that forbids it."""
    act = Act(scene, me, action, me)
    rule = rule_of(action)
    if error := _refusal(act, rule):
        raise error
    if rule.target_refusal is None:
        return act
    if action.target:
        act.foe = find(scene, action.target, "target")
    else:
        foes = targets_for(scene, me, action) or scene.known_foes(me)[:1]
        if len(foes) != 1:
            choice = f"Choose {listing((foe.id for foe in foes[:20]), 'or')}." if foes else "It has detected no foe."
            raise not_allowed("INVALID_TARGET", f"{act.ship.name} needs a target. {choice}", "target")
        act.foe = foes[0]
    if error := _target_refusal(act, rule.target_refusal):
        raise error
    return act
