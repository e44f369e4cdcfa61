"""What a combatant with no orders does. The manual states it; the first of these that applies is chosen.

1. Put out their own fire, or go on with a chase or a task.
2. Tend a dying friend, if they have the means and can get there.
3. Make the attack that promises most, or close in for it. `tactics` has this step.
4. Patch up whoever of their side is in touch.
5. Wait.
"""

from collections.abc import Iterator

from starkeeper.gen.onedice.v1.combatant_pb import FightTask
from starkeeper.gen.onedice.v1.fight_action_pb import (
    FightAction,
    FightExtinguish,
    FightFlee,
    FightMove,
    FightTreatment,
    FightWait,
    Stunt,
)
from starkeeper.gen.onedice.v1.healing_service_pb import Mending, Remedy
from starkeeper.gen.onedice.v1.power_pb import PowerUse
from starkeeper.systems.onedice.fight import aid, movement, tactics
from starkeeper.systems.onedice.fight.actions import allowed
from starkeeper.systems.onedice.fight.effects import chance_of
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.powers import is_futile, prepare
from starkeeper.systems.onedice.fight.prospects import must_guess
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import healing
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.skills import rank_in

_MOST_PATIENTS = 3
_GOOD_ODDS = 0.8
"""Below this chance, a Stunt Point is spent to be sure of saving a life."""


def choose(scene: Scene, actor: Fighter) -> FightAction:
    if not actor.up:  # A fallen fighter is asked only when it has a last blow to strike.
        return tactics.fight(scene, actor) or FightAction(wait=FightWait())
    return (
        _continue(scene, actor)
        or rescue(scene, actor)
        or tactics.fight(scene, actor)
        or _patch_up(scene, actor)
        or FightAction(wait=FightWait())
    )


def _continue(scene: Scene, actor: Fighter) -> FightAction | None:
    state = actor.state
    if state.burning:
        return FightAction(extinguish=FightExtinguish())
    if state.chased_by and state.fleeing and movement.pace(scene, actor):
        return FightAction(flee=FightFlee())
    if scene.field.quarry_of(actor):
        return FightAction(wait=FightWait())
    if state.task and allowed(scene, actor, work := FightAction(task=FightTask())):
        return work
    return None


def _has_means(actor: Fighter) -> bool:
    character = actor.character
    return character is not None and bool(character.gear or character.psi or rank_in(character, "Medicine"))


def first_aid(scene: Scene, actor: Fighter) -> Iterator[FightAction]:
    """Yield the actor's best help for each dying friend, ignoring distance. The friend who has least time is first."""
    if actor.character is None:
        return
    friends = [other for other in scene.field.dying.values() if other.state.side == actor.state.side]
    if not _has_means(actor):
        friends = [friend for friend in friends if friend.character and friend.character.gear]
    friends.sort(key=lambda friend: (friend.state.dies_after_round, scene.field.distance(actor, friend), friend.rank))
    for friend in friends[:_MOST_PATIENTS]:
        if action := _best_help(scene, actor, friend):
            yield action


def _best_help(scene: Scene, actor: Fighter, friend: Fighter) -> FightAction | None:
    assert actor.character is not None
    assert friend.character is not None
    ways = [
        FightAction(treat=FightTreatment(remedy=Remedy.MEDI_PACK)),
        FightAction(treat=FightTreatment(mending=Mending.HALF_DIE)),
    ]
    if friend.dying:
        ways.append(FightAction(treat=FightTreatment(remedy=Remedy.MEDI_FREEZE)))
    if friend.dying and rank_in(actor.character, "Restore") and not is_futile(scene, "Restore", friend):
        ways.append(FightAction(power=PowerUse(name="Restore")))
    for way in ways:
        way.target = friend.id
        way.distance = 0
        if (way.treat and healing.objection(friend.character, way.treat.remedy)) or not allowed(scene, actor, way):
            continue
        chance = _chance(scene, actor, friend, way)
        if friend.dying and actor.stunt_points and chance < _GOOD_ODDS:
            way.stunt = Stunt.SUCCEED
            if way.treat:
                way.treat.mending = Mending.DOUBLE_DIE
        if chance or way.stunt:
            way.clear_field("distance")
            return way
    return None


def _chance(scene: Scene, actor: Fighter, friend: Fighter, way: FightAction) -> float:
    if way.treat is None:
        return chance_of(scene, prepare(scene, actor, way))
    if way.treat.remedy:
        return 1
    return check_chance(aid.medicine_roll(scene, actor, friend, way.treat), healing.MENDING_TARGETS[way.treat.mending])


def rescue(scene: Scene, actor: Fighter) -> FightAction | None:
    """Return first aid for a dying friend, or else a move towards one whom the actor can reach in time."""
    for action in first_aid(scene, actor) if scene.field.dying else ():
        friend = scene.field.by_id[action.target]
        distance = scene.field.distance(actor, friend)
        if not distance:
            return action
        in_time = distance <= movement.pace(scene, actor) * (friend.state.dies_after_round - scene.round)
        if in_time and not scene.field.hand_to_hand(actor):
            return FightAction(target=friend.id, move=FightMove())
    return None


def _patch_up(scene: Scene, actor: Fighter) -> FightAction | None:
    if not _has_means(actor):
        return None
    side = (one for one in scene.field.order if one.state.side == actor.state.side and one.character)
    beside = [one for one in side if not scene.field.distance(actor, one) and not must_guess(actor, one)]
    beside.sort(key=lambda one: one.health)
    return next(filter(None, (_best_help(scene, actor, one) for one in beside[:_MOST_PATIENTS])), None)
