"""The actions that are worth offering. The engine offers those that pass their check."""

from collections.abc import Iterator

from starkeeper.core.messages import copy_of
from starkeeper.core.wording import capitalised
from starkeeper.engine.rules import Candidate
from starkeeper.gen.onedice.v1.combatant_pb import FightTask
from starkeeper.gen.onedice.v1.fight_action_pb import (
    Attack,
    FightAction,
    FightBoarding,
    FightExtinguish,
    FightFlee,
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
from starkeeper.systems.onedice.fight import aid, arms, movement, places, powers, reactions
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.equipment import carried_gear
from starkeeper.systems.onedice.rules.healing import REMEDIES
from starkeeper.systems.onedice.rules.skills import rank_in

_MENDINGS = {Mending.HALF_DIE: "half a die", Mending.ONE_DIE: "one die", Mending.DOUBLE_DIE: "a die doubled"}
_BARE_ATTACKS = {"Combat": "Attack", "Unarmed": "Attack unarmed"}
_Option = tuple[str, FightAction, list[Fighter] | None]
"""A label, an action, and its possible targets with the nearest first. The targets are None if it takes none."""


def _candidate(actor: Fighter, label: str, action: FightAction, targets: list[Fighter] | None = None) -> Candidate:
    return Candidate(actor, label, action, None if targets is None else [target.id for target in targets])


def answers(offer: reactions.Offer) -> Iterator[Candidate]:
    for choice in [*offer.choices, Reaction.DECLINE]:
        action = FightAction(react=FightReaction(choice=choice))
        yield _candidate(offer.reactor, capitalised(reactions.words_for(choice)), action)


def turns(scene: Scene, actor: Fighter) -> Iterator[Candidate]:
    """List attacks on foes, help for friends and trained powers. Other targets and details are legal but not listed."""
    seen = [other for other in scene.field.order if actor.sees(other)]
    seen.sort(key=lambda other: (other.vehicle is not None, scene.field.distance(actor, other)))
    foes = [other for other in seen if other.up and other.state.side != actor.state.side]
    friends = [other for other in seen if other.state.side == actor.state.side]
    yield from _attacks(scene, actor, foes)
    others = [*_powers(actor, foes, friends), *_moves(scene, actor, foes, friends), *_chores(scene, actor, friends)]
    for label, action, targets in others:
        yield _candidate(actor, label, action, targets)
        if actor.stunt_points and _can_be_bought(action):
            sure = copy_of(action)
            sure.stunt = Stunt.SUCCEED
            yield _candidate(actor, f"{label}, with no roll (1 Stunt Point)", sure, targets)
    for major, (cost, words) in stunts.PLOT_CHANGES.items():
        label = f"{capitalised(words)} ({stunts.points(cost)})"
        yield _candidate(actor, label, FightAction(plot_change=PlotChange(major=major)))


def _can_be_bought(action: FightAction) -> bool:
    if action.power is not None:
        return action.power.name not in powers.HARMFUL
    return action.task is not None or (action.treat is not None and bool(action.treat.mending))


def _attacks(scene: Scene, actor: Fighter, foes: list[Fighter]) -> Iterator[Candidate]:
    reached: dict[tuple[str, bool], set[str]] = {}
    bruising = set()
    ride = scene.field.ride_of(actor)
    for arm in arms.arms_of(scene, actor):
        if arm.mounted and ride and not actor.sees(ride):
            continue
        ids = {foe.id for foe in foes if not arms.obstacle(scene, actor, arm, foe, scene.field.distance(actor, foe))}
        reached.setdefault((arm.weapon.name, arm.ram), set()).update(ids)
        if arm.weapon.skill == "Bruiser" and not arm.thrown and not arm.weapon.thrown_range:
            bruising.add(arm.weapon.name)
    for (name, ram), ids in reached.items():
        if targets := [foe for foe in foes if foe.id in ids]:
            label = "Ram" if ram else _BARE_ATTACKS.get(name, f"Attack with {name}")
            yield _candidate(
                actor, label, FightAction(attack=Attack(ram=True) if ram else Attack(weapon=name)), targets
            )
            if name in bruising:
                knock_out = FightAction(attack=Attack(weapon=name, non_lethal=True))
                yield _candidate(actor, f"{label}, to knock out", knock_out, targets)
    armed = set().union(*(ids for (_, ram), ids in reached.items() if not ram))
    if targets := [foe for foe in foes if foe.id in armed]:
        for stunt, (cost, words) in stunts.STUNTS.items():
            if stunt != Stunt.SUCCEED and actor.stunt_points >= cost:
                label = f"{capitalised(words)} ({stunts.points(cost)})"
                yield _candidate(actor, label, FightAction(attack=Attack(), stunt=stunt), targets)


def _powers(actor: Fighter, foes: list[Fighter], friends: list[Fighter]) -> Iterator[_Option]:
    if (character := actor.character) is None:
        return
    for power in powers.POWERS if character.psi else ():
        if rank_in(character, power.name):
            aimed = None
            if power.name in powers.MAY_HAVE_A_TARGET:
                aimed = friends if power.name == "Restore" else foes
            label = "Teleport out of the fight" if power.name == "Teleportation" else f"Use {power.name}"
            yield label, FightAction(power=PowerUse(name=power.name)), aimed
    if carried_gear(character, "Psycoradicator"):
        yield "Use the Psycoradicator", FightAction(power=PowerUse(name="Suggestion", psycoradicator=True)), foes


def _moves(scene: Scene, actor: Fighter, foes: list[Fighter], friends: list[Fighter]) -> Iterator[_Option]:
    elsewhere = [other for other in [*foes, *friends] if places.metres_between(actor.spot, other.spot)]
    yield "Move towards", FightAction(move=FightMove()), elsewhere
    yield "Move away", FightAction(move=places.move_to(movement.away(scene, actor))), None
    yield "Keep running" if actor.state.chased_by else "Flee", FightAction(flee=FightFlee()), None
    rides = [other for other in [*friends, *foes] if other.vehicle and other.id != actor.state.aboard]
    yield "Get into", FightAction(board=FightBoarding()), rides
    if ride := scene.field.ride_of(actor):
        yield "Take the controls of", FightAction(board=FightBoarding()), [ride] if actor.sees(ride) else []
        yield "Get out", FightAction(board=FightBoarding()), None


def _chores(scene: Scene, actor: Fighter, friends: list[Fighter]) -> Iterator[_Option]:
    beside = [friend for friend in friends if not places.metres_between(actor.spot, friend.spot)]
    if character := actor.character:
        for mending, words in _MENDINGS.items() if rank_in(character, "Medicine") else ():
            yield f"Heal {words} with Medicine", FightAction(treat=FightTreatment(mending=mending)), beside
        for remedy, name in REMEDIES.items():
            needy = [friend for friend in beside if aid.seems_to_need(actor, friend, remedy)]
            yield f"Use a {name}", FightAction(treat=FightTreatment(remedy=remedy)), needy
    burning = [friend for friend in beside if friend.state.burning]
    yield "Put out the fire", FightAction(extinguish=FightExtinguish()), burning
    if task := actor.state.task:
        yield f"Go on with: {task.name or task.skill_name}", FightAction(task=FightTask()), None
    yield "Keep up the chase" if scene.field.quarry_of(actor) else "Wait", FightAction(wait=FightWait()), None
    yield "Surrender", FightAction(surrender=FightSurrender()), None
