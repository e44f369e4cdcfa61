"""Turns spent on something other than fighting: first aid, tasks and putting out fires (pp.19, 25, 27, 42, 111)."""

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.combatant_pb import FightExit, FightTask
from starkeeper.gen.onedice.v1.equipment_pb import Gear
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightTreatment
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.healing_service_pb import Remedy
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import equipment, healing
from starkeeper.systems.onedice.rules.checks import Attempt, check_chance
from starkeeper.systems.onedice.rules.telling import refusal


def within_touch(scene: Scene, actor: Fighter, action: FightAction) -> Fighter:
    """Return the action's target, or the actor if it has none. Refuse a target whom the actor cannot touch."""
    target = scene.field.find(action.target, "target") if action.target else actor
    if target.state.exit == FightExit.ESCAPED:
        raise target.refuse("INVALID_TARGET", "is gone")
    if distance := scene.distance(actor, target, action):
        raise target.refuse("OUT_OF_RANGE", f"is {distance:,} m away. Move to them first")
    if target.id != actor.state.aboard and (scene.field.shut_off(target, actor) or scene.field.shut_off(actor, target)):
        raise refusal(
            "OUT_OF_RANGE",
            lambda reader: f"A vehicle's hull is between {reader.name(actor)} and {reader.name(target)}.",
            "target",
        )
    return target


def note_healing(scene: Scene, healer: Fighter, patient: Fighter, healed: int, was_dying: bool) -> None:
    if healed:
        with scene.roll.if_known(patient):
            scene.note_effect(FightEventKind.HEALED, healer, patient, amount=healed)
    elif was_dying and not patient.dying:
        scene.note(FightEventKind.UNCONSCIOUS, healer, patient)
    scene.field.refresh(patient)


def plan_treatment(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    treatment = action.treat
    target = within_touch(scene, actor, action)
    assert treatment is not None
    if actor.character is None:
        raise not_allowed("UNTRAINED", "Mooks give no first aid.", "treat")
    if target.character is None:
        raise target.refuse("INVALID_TARGET", "has no wounds that medicine can mend")
    if treatment.remedy:
        if action.stunt:
            raise not_allowed("ILLEGAL_ACTION", "A remedy needs no roll, so it needs no Stunt Point.", "stunt")
        return _plan_remedy(scene, actor, target, treatment.remedy)
    return _plan_medicine(scene, actor, target, treatment, action)


def _may_try_again(scene: Scene, patient: Fighter) -> bool:
    return scene.rules.retry_on_dying and patient.dying


def medicine_roll(scene: Scene, actor: Fighter, target: Fighter, treatment: FightTreatment) -> Attempt:
    """Work out the healer's roll, or refuse a treatment that they may not try."""
    patient = target.character
    assert actor.character is not None
    assert patient is not None
    if _may_try_again(scene, target):
        patient = copy_of(patient)
        healing.injuries_of(patient).healer_waits = {}
    medicine = actor.own(healing.medicine_attempt(actor.character, patient, treatment.sickbay, treatment.biology))
    medicine.others = [target.character]
    return medicine


def _mend(scene: Scene, actor: Fighter, target: Fighter, treatment: FightTreatment) -> int:
    """Heal and stabilise the patient after a successful treatment, and return the Health that they regain."""
    assert target.character is not None
    amount = healing.roll_mending(treatment.mending, "the healing", scene.options, scene.roll, actor)
    healed = healing.restore(target.character, amount, scene.roll, who=target)
    healing.stabilise(target.character, scene.roll, target)
    return healed


def _plan_medicine(
    scene: Scene, actor: Fighter, target: Fighter, treatment: FightTreatment, action: FightAction
) -> Play:
    patient = target.character
    assert patient is not None
    medicine = medicine_roll(scene, actor, target, treatment)
    number = healing.MENDING_TARGETS[treatment.mending]

    def play() -> None:
        was_dying = target.dying
        if target is actor:
            scene.tell(actor, "treats their own wounds")
        else:
            scene.tell_between(actor, "treats", target)
        event = scene.note(FightEventKind.TREATMENT, actor, target, name="Medicine")
        medicine.modify(action.modifiers)
        if action.stunt:
            event.success = True
            event.chance = 1.0
            healed = _mend(scene, actor, target, treatment)
        elif _may_try_again(scene, target):
            scene.roll.cite("dying-retry")
            healed = _mend(scene, actor, target, treatment) if scene.check(medicine, number, event).success else 0
        else:
            outcome, healed = healing.treat(medicine, patient, treatment.mending, scene.options, scene.roll, target)
            event.success = outcome.success
            event.total = outcome.total
            event.against = number
            event.margin = outcome.total - number
            event.chance = check_chance(medicine, number)
        note_healing(scene, actor, target, healed, was_dying)

    return play


def seems_to_need(actor: Fighter, friend: Fighter, remedy: Remedy) -> bool:
    """Whether to offer a remedy for a friend.

    It is always offered for a concealed friend, because leaving it out would show players what is wrong with them.
    """
    if (patient := friend.character) is None:
        return False
    if not actor.knows(friend):
        return True
    if remedy == Remedy.MEDI_FREEZE:
        return patient.condition == Condition.DYING
    return healing.objection(patient, remedy) is None


def at_hand(healer: Character, patient: Character, remedy: Remedy) -> tuple[Character, Gear] | None:
    """Return who has the remedy, and the item. The healer uses their own, or else that of a patient who is down."""
    owners = [healer] if patient.condition == Condition.ACTIVE else [healer, patient]
    return next(
        ((owner, item) for owner in owners if (item := equipment.carried_gear(owner, healing.REMEDIES[remedy]))), None
    )


def _plan_remedy(scene: Scene, actor: Fighter, target: Fighter, remedy: Remedy) -> Play:
    healer = actor.character
    patient = target.character
    name = healing.REMEDIES[remedy]
    assert healer is not None
    assert patient is not None
    if (found := at_hand(healer, patient, remedy)) is None:
        raise not_allowed("NOT_CARRIED", f"{actor.does('carries')} no {name}.", "treat.remedy")
    owner, item = found
    healing.require_need(patient, remedy)

    def play() -> None:
        was_dying = target.dying
        item.quantity -= 1
        owner.gear = [kept for kept in owner.gear if kept.quantity]
        if target is actor:
            scene.tell(actor, f"uses a {name} on themselves")
        else:
            scene.tell_between(actor, f"uses a {name} on", target)
        scene.note(FightEventKind.TREATMENT, actor, target, noticed=["name"], name=name, success=True)
        note_healing(scene, actor, target, healing.dose(patient, remedy, scene.roll, target), was_dying)

    return play


def check_task(scene: Scene, actor: Fighter, task: FightTask) -> None:
    with within("task"):
        if task.has_field("target") and not task.skill_name:
            raise invalid("INVALID_FIELD", "A task with a target number needs a skill or an ability.", "skillName")
        if task.skill_name:
            actor.attempt(task.skill_name)


def plan_task(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    given = action.task
    held = actor.state.task
    assert given is not None
    going_on = held is not None and given.name in ("", held.name)
    task = copy_of(held if held is not None and going_on else given)
    if not going_on and not task.name and not task.skill_name:
        raise invalid("INVALID_FIELD", f"{actor.does('has')} no task in hand. Give a new one a name.", "task.name")
    check_task(scene, actor, task)

    def play() -> None:
        name = task.name or task.skill_name
        task.rounds = (task.rounds or 1) - 1
        actor.state.task = task if task.rounds else None
        scene.roll.cite("tasks")
        scene.tell(actor, f"works at it: {name}")
        event = scene.note(FightEventKind.TASK, actor, noticed=["name"], name=name)
        if task.rounds:
            with scene.roll.secretly():
                scene.say(f"It will take {counted(task.rounds, 'more round')}.")
            return
        event.success = True
        if not task.has_field("target"):
            scene.roll.tell(
                lambda reader: (
                    f"{reader.does(actor, 'finishes')}. No check was set, so the outcome is for the Gamekeeper."
                )
            )
            return
        if action.stunt:
            scene.pay(actor, action.stunt)
        else:
            attempt = actor.attempt(task.skill_name, gravity=scene.gravity)
            scene.check(attempt.modify(action.modifiers), task.target, event, noticed=False)
        scene.tell(actor, "succeeds" if event.success else "fails")

    return play


def plan_extinguishing(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    target = within_touch(scene, actor, action)
    if target.state.burning is None:
        raise target.refuse("INVALID_TARGET", "is not on fire")

    def play() -> None:
        target.state.burning = None
        scene.field.disturbed.add(target.id)
        scene.roll.cite("psi-fire")
        if target is actor:
            scene.tell(actor, "puts out the fire")
        else:
            scene.tell_between(actor, "puts out the fire on", target)
        scene.note(FightEventKind.EXTINGUISHED, actor, target)

    return play
