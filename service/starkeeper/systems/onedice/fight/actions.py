"""The kinds of action in a fight, and the checks and effects that they share (pp.24-25, 37-38)."""

from collections.abc import Callable

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightStage, PlotChange, Stunt
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.systems.onedice.fight import aid, attacks, effects, movement, seats
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import stunts


def _plan_wait(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    def play() -> None:
        if runner := scene.field.quarry_of(actor):
            scene.tell_between(actor, "keeps after", runner)
        else:
            scene.tell(actor, "waits")
        scene.note(FightEventKind.WAITED, actor)

    return play


def _plan_surrender(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    return lambda: movement.leave(scene, actor, FightExit.SURRENDERED)


TURNS: dict[str, Callable[[Scene, Fighter, FightAction], Play]] = {
    "attack": attacks.plan_attack,
    "power": effects.plan_power,
    "move": movement.plan_move,
    "flee": movement.plan_flight,
    "treat": aid.plan_treatment,
    "task": aid.plan_task,
    "extinguish": aid.plan_extinguishing,
    "board": seats.plan_boarding,
    "wait": _plan_wait,
    "surrender": _plan_surrender,
}
GAMEKEEPERS = ("override", "hazard", "join", "end")
ANY_TIME = ("plot_change", "standing", *GAMEKEEPERS)
_KINDS = (*TURNS, "react", "quick_action", *ANY_TIME)
_LOWER_DEFENCE = ("move", "flee", "treat", "task", "extinguish", "board")
_ROLLS = ("attack", "power", "treat", "task")


def kind_of(action: FightAction) -> str:
    return "attack" if action.attack else next(kind for kind in _KINDS if getattr(action, kind) is not None)


def check_extras(action: FightAction, kind: str) -> None:
    """Refuse a stunt or modifiers that this kind of action would ignore."""
    if kind not in _ROLLS and (action.stunt or action.modifiers):
        field = "stunt" if action.stunt else "modifiers"
        raise invalid("INVALID_FIELD", f"`{field}` goes only with an attack, a power, treatment or a task.", field)
    if action.stunt == Stunt.SUCCEED and kind == "attack":
        raise not_allowed("ILLEGAL_ACTION", "An attack cannot simply succeed. Use STUNT_IGNORE_DEFENCE.", "stunt")
    if action.stunt not in (Stunt.UNSPECIFIED, Stunt.SUCCEED) and kind != "attack":
        raise not_allowed("ILLEGAL_ACTION", "That stunt is only for an attack with a weapon or unarmed.", "stunt")


def plan_turn(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    """Check an action that takes the actor's turn, and return the function that plays it. This changes nothing."""
    kind = kind_of(action)
    check_extras(action, kind)
    if not actor.alert and not (actor.state.last_blow and kind in ("attack", "wait")):
        raise actor.unable("do that", "actor")
    if action.stunt:
        stunts.require_points(actor.character, stunts.STUNTS[action.stunt][0], "stunt")
    deed = TURNS[kind](scene, actor, action)
    target = scene.field.by_id.get(action.target)

    def play() -> None:
        if scene.round:
            _take_turn(scene, actor, kind)
        if action.stunt and kind != "task":  # A task pays in its last round, if it comes to a roll.
            scene.pay(actor, action.stunt)
        if action.stunt and target and _is_hostile(actor, target, kind) and _may_be_cancelled(scene, target, action):
            held = copy_of(action)
            held.actor = ""  # Otherwise a table would let only the attacker's player send the fight back.
            scene.push(FightStage.STUNT, actor, target, action=held)
        else:
            deed()

    return play


def allowed(scene: Scene, actor: Fighter, action: FightAction) -> bool:
    try:
        plan_turn(scene, actor, action)
    except CallError:
        return False
    return True


def _may_be_cancelled(scene: Scene, target: Fighter, action: FightAction) -> bool:
    """Whether anyone who could cancel this stunt might have a Stunt Point. `reactions` decides who is asked."""
    return bool(target.stunt_points or scene.field.bosses or (action.attack and action.attack.further_targets))


def _is_hostile(actor: Fighter, target: Fighter, kind: str) -> bool:
    return kind == "attack" or (kind == "power" and target.state.side != actor.state.side)


def _take_turn(scene: Scene, actor: Fighter, kind: str) -> None:
    state = actor.state
    state.acted = True
    state.exposed = state.exposed or kind in _LOWER_DEFENCE
    if kind not in ("task", "wait"):
        state.task = None
    if kind not in ("move", "flee"):
        movement.stop_running(scene, actor)
    if kind != "wait":
        movement.stop_chasing(scene, actor)


def plan_quick_action(scene: Scene, actor: Fighter, name: str) -> Play:
    if actor.state.quick_action_used:
        raise not_allowed("ILLEGAL_ACTION", f"{actor.does('has')} had this turn's quick action.", "quickAction")

    def play() -> None:
        actor.state.quick_action_used = True
        scene.tell(actor, f"takes a quick action: {name}" if name else "takes a quick action")
        scene.note(FightEventKind.QUICK_ACTION, actor, noticed=["name"], name=name)

    return play


def plan_plot_change(scene: Scene, actor: Fighter, change: PlotChange) -> Play:
    if actor.character and actor.character.condition == Condition.DEAD:
        raise actor.unable("act", "actor")
    cost, purpose = stunts.plot_change(change.major, scene.options, "plotChange")
    stunts.require_points(actor.character, cost, "plotChange")

    def play() -> None:
        stunts.spend(actor.character, cost, purpose, scene.roll, by=actor, description=change.description)
        scene.note(FightEventKind.PLOT_CHANGE, actor, name=change.description, amount=cost)

    return play
