"""Checks that an action is possible, and says whether it is simple or complex (Sample Complex Actions)."""

from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.messages import chosen
from starkeeper.core.wording import counted
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.gear_pb import Weapon, WeaponSize
from starkeeper.systems.serenity.fight.attacks import ALL_OUT_SHOTS, needs_drawing, pushing_weapon, weapon_for
from starkeeper.systems.serenity.fight.blows import require_style
from starkeeper.systems.serenity.fight.exchanges import in_range
from starkeeper.systems.serenity.fight.scene import Scene, adjacent, distance, in_hand, name, present, sheet, standing
from starkeeper.systems.serenity.rules import medicine
from starkeeper.systems.serenity.rules.characters import ARMS, LEGS, cannot_use

Intent = do.Deed | do.Action
"""An action, either as it was declared earlier (a `Deed`) or as the caller has just sent it."""
_AIMED = (do.Attack, do.Aim, do.Grapple, do.Push, do.Disarm, do.Feint)


def is_complex(actor: Combatant, deed: Intent) -> bool:
    match chosen(deed):
        case do.Attack() as how:
            hurried = how.all_out or how.charge or how.snapshot or how.times > 1
            return hurried or needs_drawing(actor, weapon_for(actor, how.weapon))
        case do.Disarm() as how:
            return needs_drawing(actor, weapon_for(actor, how.weapon))
        case do.Move(run=flag) | do.Defend(total=flag) | do.Other(complex=flag):
            return flag
        case other:
            return isinstance(other, do.Aim | do.Grapple | do.Wrestle | do.Feint | do.Reload | do.FirstAid)


def is_hostile(deed: Intent) -> bool:
    return any((deed.attack, deed.grapple, deed.push, deed.disarm, deed.feint))


def can_run(actor: Combatant) -> bool:
    return not actor.prone and not cannot_use(sheet(actor), LEGS)


def can_handle(actor: Combatant, weapon: Weapon) -> bool:
    """A gun or a bow that is not small takes both arms."""
    return not weapon.range or weapon.size == WeaponSize.SMALL or not cannot_use(sheet(actor), ARMS)


def obstacle(scene: Scene, actor: Combatant, deed: Intent) -> str:
    """Return why the deed cannot be done, or nothing if it can."""
    try:
        require_possible(scene, actor, deed)
    except CallError as error:
        return error.message
    return ""


def require_possible(scene: Scene, actor: Combatant, deed: Intent) -> None:
    how = chosen(deed)
    if actor.grappling and not isinstance(how, do.Wrestle):
        raise not_allowed("ILLEGAL_ACTION", f"{name(actor)} is in a grapple, and can only wrestle.")
    if isinstance(how, _AIMED):
        _check_aimed(scene, actor, _target(scene, actor, deed), how)
    elif isinstance(how, do.Move):
        if how.to is None:
            _target(scene, actor, deed)
        _forbid(how.run and not can_run(actor), f"{name(actor)} cannot run while prone or with a useless leg.")
    elif isinstance(how, do.FirstAid):
        patient = scene.find(deed.target or actor.id, "target")
        medicine.require_need(scene.person(actor), scene.person(patient), how.treatment, "target")
        _require_reach(actor, patient)
    else:
        _check_alone(scene, actor, how)


def is_futile(target: Combatant, how: object) -> bool:
    """Return whether the target's condition rules the deed out. A concealed condition shows only on trying it."""
    return isinstance(how, _AIMED) and not (standing if isinstance(how, do.Feint) else present)(target)


def _forbid(wrong: object, message: str) -> None:
    if wrong:
        raise not_allowed("ILLEGAL_ACTION", message)


def _target(scene: Scene, actor: Combatant, deed: Intent) -> Combatant:
    if not deed.target:
        raise invalid("INVALID_TARGET", "This action needs a target. Give a combatant's id.", "target")
    target = scene.find(deed.target, "target")
    if target is actor:
        raise not_allowed("INVALID_TARGET", f"{name(actor)} cannot be their own target.", "target")
    if target.withdrawn or (not present(target) and scene.knows(actor, target)):
        raise not_allowed("INVALID_TARGET", "The target is dead or gone.", "target")
    return target


def _require_reach(actor: Combatant, target: Combatant) -> None:
    if not adjacent(actor, target):
        message = f"The target is {distance(actor, target)} feet away. Move next to them first."
        raise not_allowed("OUT_OF_RANGE", message, "target")


def _require_arms(actor: Combatant, weapon: Weapon) -> None:
    if not can_handle(actor, weapon):
        message = f"{name(actor)} has a useless arm or hand, and the {weapon.name} takes two. Use a small weapon."
        raise not_allowed("ILLEGAL_ACTION", message)


def _require_shot(
    scene: Scene, actor: Combatant, target: Combatant, weapon: Weapon | None, shots: int = 1, *, closing: bool = False
) -> None:
    if weapon is not None:
        _forbid(weapon.name in actor.dropped, f"The {weapon.name} is on the ground. Pick it up with draw.")
        _require_arms(actor, weapon)
        if weapon.magazine and weapon.loaded < shots:
            message = f"The {weapon.name} has {counted(weapon.loaded, 'shot')} left, and this takes {shots}. Reload."
            raise not_allowed("ILLEGAL_ACTION", message)
    if closing:
        return
    if weapon is None or not weapon.range:
        _require_reach(actor, target)
    elif not in_range(scene, actor, target, weapon):
        message = f"The target is {distance(actor, target)} feet away, too far for the {weapon.name}. Aim or close in."
        raise not_allowed("OUT_OF_RANGE", message, "target")


def _check_attack(scene: Scene, actor: Combatant, target: Combatant, how: do.Attack) -> None:
    weapon = in_hand(actor)
    if how.weapon or how.style:
        with within("attack"):
            weapon = weapon_for(actor, how.weapon)
            require_style(actor, how.style, weapon)
    manners = [how.all_out, how.charge, how.snapshot, how.times > 1]
    _forbid(manners.count(True) > 1, "Choose only one of allOut, charge, snapshot and several times.")
    _forbid(how.spare and not how.called_shot, "Only a called shot can spare its target.")
    if how.charge:
        _forbid(not can_run(actor), f"{name(actor)} cannot charge while prone or with a useless leg.")
    if how.snapshot:
        _forbid(actor.cover < do.Cover.HEAVY or not (weapon and weapon.range), "A snapshot is fired from heavy cover.")
    _require_shot(scene, actor, target, weapon, ALL_OUT_SHOTS if how.all_out else how.times or 1, closing=how.charge)


def _check_aimed(scene: Scene, actor: Combatant, target: Combatant, how: object) -> None:
    match how:
        case do.Attack():
            _check_attack(scene, actor, target, how)
        case do.Aim():
            held = in_hand(actor)
            if held is None or not held.range:
                raise not_allowed("ILLEGAL_ACTION", f"{name(actor)} needs a ranged weapon in hand to aim.")
            _require_arms(actor, held)
            _forbid(scene.in_the_dark(actor), f"{name(actor)} cannot see to aim.")
        case do.Grapple() | do.Push():
            _require_reach(actor, target)
            require_style(actor, how.style, pushing_weapon(actor) if isinstance(how, do.Push) else None)
            if target.grappling or target.pinned_by:
                raise not_allowed("INVALID_TARGET", "The target is already being held.", "target")
        case do.Disarm():
            with within("disarm"):
                weapon = weapon_for(actor, how.weapon)
            _forbid(how.keep and weapon is not None, "Only an unarmed attacker can keep the weapon.")
            _require_shot(scene, actor, target, weapon)
            if in_hand(target) is None:
                raise not_allowed("INVALID_TARGET", "The target has no weapon in hand.", "target")
        case do.Feint():
            scene.find(how.beneficiary or actor.id, "feint.beneficiary")
            if how.skill:
                scene.house.skills.find(how.skill, "feint.skill")
            if target.pinned_by or (not standing(target) and scene.knows(actor, target)):
                raise not_allowed("INVALID_TARGET", "The target is helpless already.", "target")
            if not how.without_attack:
                _require_shot(scene, actor, target, in_hand(actor))


def _check_alone(scene: Scene, actor: Combatant, how: object) -> None:
    match how:
        case do.Wrestle():
            _forbid(not actor.grappling, f"{name(actor)} is not in a grapple.")
        case do.DropProne():
            _forbid(actor.prone, f"{name(actor)} is prone already.")
        case do.StandUp():
            _forbid(not actor.prone, f"{name(actor)} is not prone.")
        case do.TakeCover():
            nearby = actor.cover_nearby or do.Cover.LIGHT
            _forbid(nearby <= max(actor.cover, do.Cover.NONE), f"{name(actor)} has no better cover within reach.")
        case do.Draw():
            with within("draw"):
                weapon = weapon_for(actor, how.weapon)
            _forbid(weapon is in_hand(actor), f"{name(actor)} has that in hand already.")
        case do.Reload():
            held = in_hand(actor)
            _forbid(held is None or not held.range, f"{name(actor)} has nothing in hand to reload.")
            _forbid(held and held.magazine and held.loaded == held.magazine, "The weapon is full.")
        case do.SecondWind():
            medicine.check_second_wind(sheet(actor), scene.house)
