"""What a ship may do on its turn. One table serves to play an action, to refuse it and to list the legal ones."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.messages import chosen, copy_of
from starkeeper.core.names import suggestion
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleRange
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction, BattleLegalAction
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.battle import arrivals, crews, gunnery, manoeuvres, sensors
from starkeeper.systems.onedice.battle.scene import Act, Scene, about, is_active, is_hidden, name_of, ship_of
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships.figures import TORPEDOES

Bar = Callable[[Act], CallError | None]
"""Returns why an action is not allowed, if it is not."""


class Slot(Enum):
    FREE = auto()
    MANOEUVRE = auto()
    MAIN = auto()


class Move(NamedTuple):
    slot: Slot
    play: Callable[[Act, Narrator], None]
    bar: Bar | None = None
    aim: Bar | None = None
    """Present if the action takes a target."""
    by_surprise: bool = False
    as_hulk: bool = False


_UNDERWAY = manoeuvres.underway_bar
MOVES: dict[type[Any], Move] = {
    pb.BattleCloseIn: Move(Slot.MANOEUVRE, manoeuvres.close_in, _UNDERWAY, manoeuvres.close_in_aim, by_surprise=True),
    pb.BattleFlee: Move(Slot.MANOEUVRE, manoeuvres.flee, _UNDERWAY, by_surprise=True),
    pb.BattleLockOn: Move(Slot.MANOEUVRE, manoeuvres.lock_on, _UNDERWAY, manoeuvres.lock_on_aim, by_surprise=True),
    pb.BattleCastOff: Move(Slot.MANOEUVRE, manoeuvres.cast_off, None, manoeuvres.cast_off_aim),
    pb.BattleFire: Move(Slot.MAIN, gunnery.fire, gunnery.fire_bar, gunnery.fire_aim, by_surprise=True),
    pb.BattleRam: Move(Slot.MAIN, manoeuvres.ram, _UNDERWAY, manoeuvres.alongside_aim, by_surprise=True),
    pb.BattleTractor: Move(
        Slot.MAIN, manoeuvres.tractor, manoeuvres.tractor_bar, manoeuvres.tractor_aim, by_surprise=True
    ),
    pb.BattleBoard: Move(Slot.MAIN, crews.board, crews.board_bar, crews.board_aim, as_hulk=True),
    pb.BattleLaunch: Move(Slot.MAIN, arrivals.launch, arrivals.launch_bar),
    pb.BattleScan: Move(Slot.MAIN, sensors.scan, sensors.scan_bar),
    pb.BattleHide: Move(Slot.MAIN, sensors.hide, sensors.hide_bar),
    pb.BattleRepair: Move(Slot.FREE, crews.repair, crews.repair_bar, as_hulk=True),
    pb.BattleHold: Move(Slot.MAIN, crews.hold, by_surprise=True, as_hulk=True),
    pb.BattleSurrender: Move(Slot.MAIN, crews.surrender, as_hulk=True),
    pb.BattleAbandon: Move(Slot.MAIN, crews.abandon, crews.abandon_bar, as_hulk=True),
    pb.BattleBarrage: Move(Slot.FREE, gunnery.barrage, gunnery.barrage_bar),
    pb.BattleHail: Move(Slot.FREE, sensors.hail, sensors.hail_bar, sensors.hail_aim, as_hulk=True),
}
_MENDINGS = {Mending.HALF_DIE: "half a die", Mending.ONE_DIE: "a die", Mending.DOUBLE_DIE: "a doubled die"}


def move_of(action: BattleAction) -> Move:
    return MOVES[type(chosen(action))]


def _bar(act: Act, move: Move) -> CallError | None:
    name = act.ship.name
    if act.ship.health <= 0 and not move.as_hulk:
        return not_allowed("CANNOT_ACT", f"{name} is a hulk. It can repair, surrender, be abandoned or hold.")
    if act.me.has_surprise and not move.by_surprise:
        return not_allowed("ILLEGAL_ACTION", f"Surprise gives {name} one attack or one move. Hold to pass it up.")
    if move.slot == Slot.MANOEUVRE and act.me.manoeuvred:
        return not_allowed("ILLEGAL_ACTION", f"{name} has manoeuvred this turn. Take a main action, or hold.")
    return move.bar(act) if move.bar else None


def _aim(act: Act, aim: Bar) -> CallError | None:
    scene, me, foe = act.scene, act.me, act.foe
    if foe.side == me.side:
        return not_allowed("INVALID_TARGET", f"{name_of(foe)} is on {act.ship.name}'s own side.", "target")
    if not scene.detects(me, foe):
        return not_allowed("INVALID_TARGET", f"{act.ship.name} has not detected {quoted(foe.id)}.", "target")
    if not is_active(foe):
        return not_allowed("INVALID_TARGET", f"{name_of(foe)} is out of the battle.", "target")
    if act.range == BattleRange.OUT_OF_RANGE:
        return not_allowed("OUT_OF_RANGE", f"{name_of(foe)} is out of range for good.", "target")
    if me.has_surprise and scene.detects(foe, me):
        return not_allowed(
            "INVALID_TARGET", f"{name_of(foe)} has seen {act.ship.name}, and is not surprised.", "target"
        )
    return aim(act)


def allowed(scene: Scene, me: BattleCombatant, action: BattleAction, foe: BattleCombatant | None = None) -> bool:
    act, move = Act(scene, me, action, foe or me), move_of(action)
    return not _bar(act, move) and not (foe and move.aim and _aim(act, move.aim))


def find(scene: Scene, wanted: str, field: str) -> BattleCombatant:
    if (who := scene.by_id.get(wanted)) is None:
        hint = suggestion(wanted, [other.id for other in scene.state.combatants if not is_hidden(other)])
        raise invalid("UNKNOWN_ID", f"No ship in this battle has the id {quoted(wanted)}.{hint}", field)
    return who


def prepare(scene: Scene, me: BattleCombatant, action: BattleAction) -> tuple[Act, Move]:
    """Return the action with its target found, or raise why it cannot be played."""
    act, move = Act(scene, me, action, me), move_of(action)
    if bar := _bar(act, move):
        raise bar
    if move.aim is None:
        return act, move
    if action.target:
        act.foe = find(scene, action.target, "target")
    else:
        known = scene.known_foes(me)
        foes = [foe for foe in known if not _aim(replace(act, foe=foe), move.aim)] or known[:1]
        if len(foes) != 1:
            choice = f"Choose {listing((foe.id for foe in foes[:20]), 'or')}." if foes else "It has detected no foe."
            raise not_allowed("INVALID_TARGET", f"{act.ship.name} needs a target. {choice}", "target")
        act.foe = foes[0]
    if bar := _aim(act, move.aim):
        raise bar
    return act, move


def _choices(me: BattleCombatant) -> Iterator[tuple[str, BattleAction]]:
    ship = ship_of(me)
    for weapon in ship.weapons:
        stock = f" ({gunnery.shots_ready(me, weapon)} ready)" if weapon.kind in TORPEDOES else ""
        yield f"Fire {weapon.name}{stock}", BattleAction(fire=pb.BattleFire(weapon=weapon.name))
    yield "Attack its crew", BattleAction(board=pb.BattleBoard())
    yield "Close in", BattleAction(close_in=pb.BattleCloseIn())
    yield "Flee", BattleAction(flee=pb.BattleFlee())
    yield "Lock on", BattleAction(lock_on=pb.BattleLockOn())
    yield "Cast off", BattleAction(cast_off=pb.BattleCastOff())
    yield "Ram", BattleAction(ram=pb.BattleRam())
    yield "Draw in with the tractor beam", BattleAction(tractor=pb.BattleTractor())
    yield "Repel with the tractor beam", BattleAction(tractor=pb.BattleTractor(repel=True))
    yield f"Launch fighters ({arrivals.fighters_aboard(ship)} aboard)", BattleAction(launch=pb.BattleLaunch())
    yield f"Counter barrage ({ship.barrages} left)", BattleAction(barrage=pb.BattleBarrage())
    yield "Sweep the sensors", BattleAction(scan=pb.BattleScan())
    yield "Hide", BattleAction(hide=pb.BattleHide())
    for mending, amount in _MENDINGS.items():
        label = f"Repair {amount} (target {MENDING_TARGETS[mending]})"
        yield f"{label} with all hands", BattleAction(repair=pb.BattleRepair(mending=mending))
        if crews.spare_strong(me) > (enough := MENDING_TARGETS[mending] - 1):
            party = pb.BattleRepair(mending=mending, crew_strong=enough)
            yield f"{label} with {counted(enough, 'point')} of Strong, and go on", BattleAction(repair=party)
    yield "Hail", BattleAction(hail=pb.BattleHail())
    yield "Hold", BattleAction(hold=pb.BattleHold())
    yield "Surrender", BattleAction(surrender=pb.BattleSurrender())
    yield "Abandon ship", BattleAction(abandon=pb.BattleAbandon())


def legal_actions(scene: Scene, me: BattleCombatant) -> list[BattleLegalAction]:
    legal, foes = [], scene.known_foes(me)
    for label, action in _choices(me):
        if not allowed(scene, me, action):
            continue
        aimed = move_of(action).aim is not None
        targets = [foe for foe in foes if allowed(scene, me, action, foe)] if aimed else []
        # A target that the Gamekeeper keeps hidden is offered apart, so that the players keep the rest.
        groups = [[foe for foe in targets if is_hidden(foe) == hidden] for hidden in (False, True)]
        for group in filter(None, groups) if aimed else [[]]:
            ready = copy_of(action)
            ready.actor, ready.target = me.id, group[0].id if group else ""
            secret = concealed(*about(me)) or any(map(is_hidden, group))
            ids = [foe.id for foe in group]
            legal.append(BattleLegalAction(actor=me.id, label=label, targets=ids, action=ready, secret=secret))
    return legal
