"""Automatic play: it takes the first step of the best plan. It never stakes anything, and never holds its action."""

from starkeeper.core.messages import copy_of
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.systems.serenity.fight.actions import can_run, is_hostile, obstacle
from starkeeper.systems.serenity.fight.policy.damage import Manner
from starkeeper.systems.serenity.fight.policy.plans import Approach
from starkeeper.systems.serenity.fight.policy.targets import Choice, best_choice, known_enemies
from starkeeper.systems.serenity.fight.scene import REACH, WALK, Scene, adjacent, distance, in_hand, standing


def choose(scene: Scene, actor: Combatant, *, simple: bool) -> do.Deed:
    if actor.grappling:
        return do.Deed(wrestle=do.Wrestle())
    return choose_against(scene, actor, known_enemies(scene, actor), simple=simple)


def choose_against(scene: Scene, actor: Combatant, enemies: list[Combatant], *, simple: bool) -> do.Deed:
    """Choose a deed against these enemies, who must all be standing, and be listed nearest first."""
    choice = best_choice(scene, actor, enemies, simple=simple)
    if choice is None:
        return _without_a_plan(scene, actor, enemies, simple=simple)
    if choice.arm.range and choice.plan.approach != Approach.CLOSE_IN and _should_dive(actor, enemies):
        return do.Deed(take_cover=do.TakeCover())
    return _first_step(actor, choice, simple=simple)


def _should_dive(actor: Combatant, enemies: list[Combatant]) -> bool:
    """Return whether a shooter in the open should spend a round to reach medium cover or better."""
    if actor.cover_nearby < do.Cover.MEDIUM or actor.cover >= do.Cover.LIGHT:
        return False
    weapons = filter(None, map(in_hand, enemies))
    return not adjacent(actor, enemies[0]) and any(weapon.range for weapon in weapons)


def _first_step(actor: Combatant, choice: Choice, *, simple: bool) -> do.Deed:
    plan, weapon, arm, enemy = choice
    target = enemy.id
    if not arm.in_hand and (arm.delay or plan.approach == Approach.AIM):
        return do.Deed(draw=do.Draw(weapon=weapon))
    if arm.empty:
        return do.Deed(reload=do.Reload())
    if plan.approach == Approach.AIM:
        return do.Deed(target=target, aim=do.Aim())
    if plan.approach == Approach.CLOSE_IN and plan.manner != Manner.CHARGE:
        return _close_in(actor, enemy, plan.feet_to_go, simple=simple)
    if plan.manner == Manner.GRAPPLE:
        return do.Deed(target=target, grapple=do.Grapple())
    attack = do.Attack(
        weapon="" if weapon == actor.wielding else weapon,
        all_out=plan.manner == Manner.ALL_OUT,
        snapshot=plan.manner == Manner.SNAPSHOT,
        charge=plan.manner == Manner.CHARGE,
    )
    if plan.manner == Manner.QUICK:
        attack.times = arm.dice.shots
    return do.Deed(target=target, attack=attack)


def _close_in(actor: Combatant, enemy: Combatant, feet_to_go: int, *, simple: bool) -> do.Deed:
    """Move towards the enemy. Walk if that is far enough, because running gives up the dodge."""
    if actor.prone:
        return do.Deed(stand_up=do.StandUp())
    run = not simple and can_run(actor) and feet_to_go > WALK
    return do.Deed(target=enemy.id, move=do.Move(run=run))


def _without_a_plan(scene: Scene, actor: Combatant, enemies: list[Combatant], *, simple: bool) -> do.Deed:
    """Choose when no attack would do damage: close in on the nearest enemy and grapple, or else keep safe."""
    if enemies and not simple:
        if not adjacent(actor, enemies[0]):
            return _close_in(actor, enemies[0], distance(actor, enemies[0]) - REACH, simple=False)
        if not enemies[0].grappling:
            return do.Deed(target=enemies[0].id, grapple=do.Grapple())
    dive = do.Deed(take_cover=do.TakeCover())
    if not obstacle(scene, actor, dive):
        return dive
    return do.Deed(other=do.Other()) if simple else do.Deed(defend=do.Defend(total=True))


def is_wasted(scene: Scene, actor: Combatant, deed: do.Deed) -> bool:
    """Whether a deed against an enemy has lost its point since it was declared."""
    target = scene.by_id.get(deed.target)
    if target is None or target.side == actor.side:
        return False
    if (move := deed.move) is not None:
        return not move.away and move.to is None and (not standing(target) or adjacent(actor, target))
    if deed.aim is None and not is_hostile(deed):
        return False
    return not standing(target) or bool(obstacle(scene, actor, deed))


def retargeted(scene: Scene, actor: Combatant, deed: do.Deed) -> do.Deed | None:
    """Aim a wasted deed at another enemy: the most promising, or else the nearest. Return None if none will do."""
    turned = copy_of(deed)
    enemies = known_enemies(scene, actor)
    if deed.move is not None and enemies and adjacent(actor, enemies[0]):
        return None
    open_to_it = []
    for enemy in enemies:
        turned.target = enemy.id
        if not is_wasted(scene, actor, turned):
            open_to_it.append(enemy)
    if not open_to_it:
        return None
    choice = best_choice(scene, actor, open_to_it) if len(open_to_it) > 1 else None
    turned.target = choice.enemy.id if choice else open_to_it[0].id
    return turned
