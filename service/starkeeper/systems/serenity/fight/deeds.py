"""Carries out an action that has passed its checks."""

from starkeeper.core.messages import chosen
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind
from starkeeper.gen.serenity.v1.medicine_pb import Setting
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.serenity.fight import attacks
from starkeeper.systems.serenity.fight.actions import is_futile
from starkeeper.systems.serenity.fight.scene import (
    REACH,
    WALK,
    Scene,
    distance,
    in_hand,
    place,
    reaction_of,
    sheet,
)
from starkeeper.systems.serenity.rules import medicine
from starkeeper.systems.serenity.rules.gear import UNARMED
from starkeeper.systems.serenity.rules.pools import Pool, stake, terms


def perform(scene: Scene, actor: Combatant, deed: do.Deed) -> None:
    target = scene.by_id.get(deed.target, actor)
    match how := chosen(deed):
        case _ if is_futile(target, how):
            scene.note(EventKind.LOST, actor, target, "{0}'s action comes to nothing.")
        case do.Attack():
            attacks.attack(scene, actor, target, deed, how)
        case do.Grapple():
            attacks.grapple(scene, actor, target, deed, how)
        case do.Wrestle():
            attacks.wrestle(scene, actor, deed)
        case do.Push():
            attacks.push(scene, actor, target, deed, how)
        case do.Disarm():
            attacks.disarm(scene, actor, target, deed, how)
        case do.Feint():
            attacks.feint(scene, actor, target, deed, how)
        case do.Move():
            _move(scene, actor, target, deed, how)
        case do.FirstAid():
            _first_aid(scene, actor, target, deed, how)
        case do.Aim():
            actor.aiming_at = target.id
            actor.aimed_round = scene.fight.round
            scene.note(EventKind.ACTED, actor, target, "{0} aims at {1}.")
        case _:
            scene.note(EventKind.ACTED, actor, line="{0} {did}.", did=_act_alone(scene, actor, how))


def pace_of(mover: Combatant) -> int:
    """Return the feet that they cover without running."""
    return REACH if mover.prone else WALK


def _move(scene: Scene, actor: Combatant, target: Combatant, deed: do.Deed, how: do.Move) -> None:
    scene.roll.cite("movement")
    feet = attacks.running_distance(scene, actor, deed.stakes) if how.run else pace_of(actor)
    where = scene.shift(actor, how.to or place(target), -feet if how.away else feet, stop_short=0 if how.to else REACH)
    actor.aiming_at = ""

    def words(reader: Reader) -> str:
        moves = reader.does(scene.person(actor), "runs" if how.run else "moves")
        if how.to or not reader.sees(scene.person(target)):
            return f"{moves} to {where.x}, {where.y}."
        return f"{moves} to {distance(actor, target)} feet from {reader.name(scene.person(target))}."

    with scene.roll.if_seen(sheet(actor)):
        scene.roll.tell(words)
    scene.note(EventKind.MOVED, actor, None if how.to else target).position = where


def first_aid_pool(scene: Scene, actor: Combatant, patient: Combatant, deed: do.Deed, how: do.FirstAid) -> Pool:
    supplies = medicine.supplies_for(how.treatment, how.supplies)
    pool = medicine.first_aid_pool(scene.person(actor), supplies, Setting.HEAVY_DISTRACTION, scene.house, scene.roll)
    pool.skill_steps += terms(deed.modifiers)
    pool.attribute_steps += terms(deed.attribute_modifiers)
    if patient is actor:
        pool.skill_steps.append(medicine.self_treatment(sheet(actor)))
    return stake(pool, deed.stakes)


def _first_aid(scene: Scene, actor: Combatant, patient: Combatant, deed: do.Deed, how: do.FirstAid) -> None:
    roll = scene.roll
    before = sheet(patient).condition
    pool = first_aid_pool(scene, actor, patient, deed, how)
    rolled = medicine.treat(pool, scene.person(patient), how.treatment, roll)
    medicine.bill(medicine.supplies_for(how.treatment, how.supplies), 1, scene.house, roll, about=[sheet(actor)])
    scene.note_roll(EventKind.TREATED, actor, patient, rolled)
    scene.note_condition(patient, before)


def _act_alone(scene: Scene, actor: Combatant, how: object) -> str:
    """Carry out an action that has no target. Return the words that follow the actor's name, such as `reloads`."""
    match how:
        case do.Defend():
            reaction_of(actor).defence = do.Defence.BLOCK if how.block and not how.total else do.Defence.DODGE
            if how.total:
                return "is on total defence"
            return "stands ready to block" if how.block else "keeps dodging"
        case do.DropProne() | do.StandUp():
            actor.prone = not actor.prone
            scene.roll.cite("prone")
            return "drops prone" if actor.prone else "stands up"
        case do.TakeCover():
            actor.cover = actor.cover_nearby or do.Cover.LIGHT
            scene.roll.cite("cover")
            return f"dives into {actor.cover.name.lower()} cover"
        case do.Draw():
            weapon = attacks.weapon_for(actor, how.weapon)
            actor.wielding = weapon.name if weapon else UNARMED
            actor.aiming_at = ""
            actor.dropped = [other for other in actor.dropped if other != actor.wielding]
            return f"takes up the {weapon.name}" if weapon else "frees both hands"
        case do.Reload():
            if (held := in_hand(actor)) is not None and held.magazine:
                held.loaded = held.magazine
            return "reloads"
        case do.SecondWind():
            medicine.second_wind(scene.person(actor), scene.house, scene.roll)
            return "has caught their breath"
        case do.Withdraw():
            actor.withdrawn = True
            return "leaves the fight"
        case do.Other(description=description) if description:
            return f"acts: {description.rstrip('.')}"
        case _:
            return "does nothing"
