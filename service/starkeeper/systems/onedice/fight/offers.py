"""The actions that can be played now, each ready to send."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.combatant_pb import FightTask
from starkeeper.gen.onedice.v1.fight_action_pb import (
    Attack,
    FightAction,
    FightBoarding,
    FightExtinguish,
    FightFlee,
    FightLegalAction,
    FightMove,
    FightReaction,
    FightSurrender,
    FightTreatment,
    FightWait,
    PlotChange,
    Reaction,
    Stunt,
)
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.gen.onedice.v1.power_pb import PowerUse
from starkeeper.systems.onedice.fight import aid, arms, movement, powers, reactions
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.policy import allowed
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.equipment import carried_gear
from starkeeper.systems.onedice.rules.healing import REMEDIES
from starkeeper.systems.onedice.rules.skills import rank_in

_MENDINGS = {Mending.HALF_DIE: "half a die", Mending.ONE_DIE: "one die", Mending.DOUBLE_DIE: "a die doubled"}
_BARE_ATTACKS = {"Combat": "Attack", "Unarmed": "Attack unarmed"}
_Option = tuple[str, FightAction, list[Fighter] | None]
"""A label, an action, and those it may be aimed at, nearest first; None if it takes no target."""


def _entry(actor: Fighter, label: str, action: FightAction, targets: Iterable[Fighter] = ()) -> FightLegalAction:
    ids = [target.id for target in targets]
    action.actor, action.target = actor.id, ids[0] if ids else ""
    return FightLegalAction(actor=actor.id, label=label, targets=ids, action=action, secret=actor.gamekeepers_secret)


def answers(offer: reactions.Offer) -> list[FightLegalAction]:
    return [
        _entry(offer.reactor, (words := reactions.words_for(choice))[0].upper() + words[1:], _reacting(choice))
        for choice in [*offer.choices, Reaction.DECLINE]
    ]


def _reacting(choice: Reaction) -> FightAction:
    return FightAction(react=FightReaction(choice=choice))


def turns(scene: Scene, actor: Fighter) -> list[FightLegalAction]:
    """List attacks on foes, help for friends and trained powers. Other targets and details are legal but not listed."""
    seen = [other for other in scene.field.order if not other.hidden or other is actor or actor.gamekeepers_secret]
    seen.sort(key=lambda other: (other.vehicle is not None, scene.field.distance(actor, other)))
    foes = [other for other in seen if other.up and other.state.side != actor.state.side]
    friends = [other for other in seen if other.state.side == actor.state.side]
    found = list(_attacks(scene, actor, foes))
    options = [*_powers(actor, foes, friends), *_moves(scene, actor, foes, friends), *_chores(scene, actor, friends)]
    for label, action, candidates in options:
        targets = [other for other in candidates or () if allowed(scene, actor, _aimed(action, other))]
        if targets or (candidates is None and allowed(scene, actor, action)):
            found.append(_entry(actor, label, action, targets))
            if actor.stunt_points and _can_be_bought(action):
                sure = copy_of(action)
                sure.stunt = Stunt.SUCCEED
                found.append(_entry(actor, f"{label}, with no roll (1 Stunt Point)", sure, targets))
    for major in (False, True):
        with suppress(CallError):
            cost, words = stunts.plot_change(major, scene.options)
            if actor.stunt_points >= cost:
                label = f"{words.capitalize()} ({stunts.points(cost)})"
                found.append(_entry(actor, label, FightAction(plot_change=PlotChange(major=major))))
    return found


def _aimed(action: FightAction, target: Fighter) -> FightAction:
    action.target = target.id
    return action


def _can_be_bought(action: FightAction) -> bool:
    if action.power is not None:
        return action.power.name not in powers.HARMFUL
    return action.task is not None or (action.treat is not None and bool(action.treat.mending))


def _attacks(scene: Scene, actor: Fighter, foes: list[Fighter]) -> Iterator[FightLegalAction]:
    reached: dict[tuple[str, bool], set[str]] = {}
    bruising = set()
    for arm in arms.arms_of(scene, actor):
        ids = {foe.id for foe in foes if not arms.obstacle(scene, actor, arm, foe, scene.field.distance(actor, foe))}
        reached.setdefault((arm.weapon.name, arm.ram), set()).update(ids)
        if arm.weapon.skill == "Bruiser" and not arm.thrown and not arm.weapon.thrown_range:
            bruising.add(arm.weapon.name)
    for (name, ram), ids in reached.items():
        if targets := [foe for foe in foes if foe.id in ids]:
            label = "Ram" if ram else _BARE_ATTACKS.get(name, f"Attack with {name}")
            yield _entry(actor, label, FightAction(attack=Attack(ram=True) if ram else Attack(weapon=name)), targets)
            if name in bruising:
                knock_out = FightAction(attack=Attack(weapon=name, non_lethal=True))
                yield _entry(actor, f"{label}, to knock out", knock_out, targets)
    armed = set().union(*(ids for (_, ram), ids in reached.items() if not ram))
    if targets := [foe for foe in foes if foe.id in armed]:
        for stunt, (cost, words) in stunts.STUNTS.items():
            if stunt != Stunt.SUCCEED and actor.stunt_points >= cost:
                label = f"{words[0].upper()}{words[1:]} ({stunts.points(cost)})"
                yield _entry(actor, label, FightAction(attack=Attack(), stunt=stunt), targets)


def _powers(actor: Fighter, foes: list[Fighter], friends: list[Fighter]) -> Iterator[_Option]:
    if (character := actor.character) is None:
        return
    for power in powers.POWERS if character.psi else ():
        if rank_in(character, power.name):
            aimed = friends if power.name == "Restore" else foes if power.name in powers.MAY_HAVE_A_TARGET else None
            label = "Teleport out of the fight" if power.name == "Teleportation" else f"Use {power.name}"
            yield label, FightAction(power=PowerUse(name=power.name)), aimed
    if carried_gear(character, "Psycoradicator"):
        yield "Use the Psycoradicator", FightAction(power=PowerUse(name="Suggestion", psycoradicator=True)), foes


def _moves(scene: Scene, actor: Fighter, foes: list[Fighter], friends: list[Fighter]) -> Iterator[_Option]:
    elsewhere = [other for other in [*foes, *friends] if other.state.position != actor.state.position]
    yield "Move towards", FightAction(move=FightMove()), elsewhere
    yield "Move away", FightAction(move=FightMove(to=movement.away(scene, actor))), None
    yield "Keep running" if actor.state.chased_by else "Flee", FightAction(flee=FightFlee()), None
    rides = [other for other in [*friends, *foes] if other.vehicle and other.id != actor.state.aboard]
    yield "Get into", FightAction(board=FightBoarding()), rides
    if ride := scene.field.ride_of(actor):
        yield "Take the controls of", FightAction(board=FightBoarding()), [] if ride.hidden else [ride]
        yield "Get out", FightAction(board=FightBoarding()), None


def _chores(scene: Scene, actor: Fighter, friends: list[Fighter]) -> Iterator[_Option]:
    beside = [friend for friend in friends if friend.state.position == actor.state.position]
    if character := actor.character:
        for mending, words in _MENDINGS.items() if rank_in(character, "Medicine") else ():
            yield f"Heal {words} with Medicine", FightAction(treat=FightTreatment(mending=mending)), beside
        for remedy, name in REMEDIES.items():
            needy = [friend for friend in beside if friend.character and aid.seems_to_need(friend.character, remedy)]
            yield f"Use a {name}", FightAction(treat=FightTreatment(remedy=remedy)), needy
    burning = [friend for friend in beside if friend.state.burning]
    yield "Put out the fire", FightAction(extinguish=FightExtinguish()), burning
    if task := actor.state.task:
        yield f"Go on with: {task.name or task.skill_name}", FightAction(task=FightTask()), None
    yield "Keep up the chase" if scene.field.quarry_of(actor) else "Wait", FightAction(wait=FightWait()), None
    yield "Surrender", FightAction(surrender=FightSurrender()), None
