"""Picks a weapon and an enemy for automatic play, using only what the combatant could know."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from starkeeper.gen.serenity.v1.character_pb import Attribute
from starkeeper.gen.serenity.v1.fight_action_pb import Cover
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.systems.serenity.fight.actions import can_handle, can_run
from starkeeper.systems.serenity.fight.blows import fighting_pool
from starkeeper.systems.serenity.fight.exchanges import cover_of, is_aiming, partner_of
from starkeeper.systems.serenity.fight.policy.damage import MOST_SHOTS, Dice, Obstacles
from starkeeper.systems.serenity.fight.policy.plans import Armament, Hearing, Plan, Stance, Target, best_plan
from starkeeper.systems.serenity.fight.scene import Scene, adjacent, distance, sheet, standing
from starkeeper.systems.serenity.rules.characters import EARS, cannot_use
from starkeeper.systems.serenity.rules.gear import UNARMED, rating
from starkeeper.systems.serenity.rules.pools import Pool
from starkeeper.systems.serenity.rules.steps import AVERAGE, EASY, step_of

_WORTH_A_WEAPON = 1
"""A combatant does not cross the floor to use their fists while a weapon averages this much damage a round."""


class Choice(NamedTuple):
    plan: Plan
    weapon: str
    arm: Armament
    enemy: Combatant


def known_enemies(scene: Scene, actor: Combatant) -> list[Combatant]:
    """Return the enemies who are standing, nearest first. A hidden enemy counts only once they have attacked."""
    enemies = [
        other
        for other in scene.fight.combatants
        if other.side != actor.side and standing(other) and (other.has_attacked or scene.sees(actor, other))
    ]
    return sorted(enemies, key=partial(distance, actor))


def best_choice(scene: Scene, actor: Combatant, enemies: list[Combatant], *, simple: bool = False) -> Choice | None:
    """Return the best plan, or None if none would do damage. Give `enemies` nearest first: the nearest wins a tie."""
    stance = _stance(scene, actor, simple=simple)
    targets = _targets(scene, actor, enemies)
    best = None
    for weapon, arm in _weapons(scene, actor, simple=simple):
        best = _better(best, stance, weapon, arm, targets)
    if best is None or best.plan.worth < _WORTH_A_WEAPON or adjacent(actor, enemies[0]):
        fists = Armament(Dice(*_steps(fighting_pool(scene, actor, None)), 0, MOST_SHOTS), bare=True)
        best = _better(best, stance, UNARMED, fists, targets)
    return best


def _better(
    best: Choice | None, stance: Stance, weapon: str, arm: Armament, targets: dict[Target, tuple[Combatant, int]]
) -> Choice | None:
    for target, (enemy, feet) in targets.items():
        plan = best_plan(stance, arm, target, feet)
        if plan.worth > (best.plan.worth if best else 0):
            best = Choice(plan, weapon, arm, enemy)
    return best


def _steps(pool: Pool) -> tuple[int, int]:
    attribute, *skill = pool.parts()
    return attribute.step, skill[0].step if skill else 0


def _stance(scene: Scene, actor: Combatant, *, simple: bool) -> Stance:
    hearing = None
    if scene.in_the_dark(actor):
        dice = scene.pool(actor, Attribute.ALERTNESS, "Perception")
        hearing = Hearing(*_steps(dice), deaf=cannot_use(sheet(actor), EARS))
    in_cover = actor.cover >= Cover.LIGHT
    can_snapshot = actor.cover >= Cover.HEAVY
    return Stance(scene.house.ranges, simple, actor.prone, can_run(actor), in_cover, can_snapshot, hearing)


def _weapons(scene: Scene, actor: Combatant, *, simple: bool) -> Iterator[tuple[str, Armament]]:
    for weapon in sheet(actor).weapons:
        in_hand = weapon.name == actor.wielding
        empty = weapon.magazine > 0 and not weapon.loaded
        if not can_handle(actor, weapon) or (empty and (simple or not weapon.range)):
            continue
        must_take_up = not in_hand and (empty or simple or weapon.name in actor.dropped)
        shots = min(MOST_SHOTS, weapon.loaded or weapon.magazine or MOST_SHOTS)
        dice = Dice(*_steps(fighting_pool(scene, actor, weapon)), step_of(weapon.damage), shots)
        yield weapon.name, Armament(dice, weapon.range, in_hand=in_hand, empty=empty, delay=must_take_up + empty)


def _targets(scene: Scene, actor: Combatant, enemies: list[Combatant]) -> dict[Target, tuple[Combatant, int]]:
    """Group enemies who look alike to the attacker, and return the nearest of each group with their distance.

    Armour counts only if it is not concealed.
    """
    targets: dict[Target, tuple[Combatant, int]] = {}
    met = set()
    for enemy in enemies:
        crowded = enemy.in_crowd or partner_of(scene, actor, enemy) is not None
        cover = cover_of(scene, actor, enemy, crowded=crowded)
        armour = rating(sheet(enemy)) if sheet(enemy).armour and scene.knows(actor, enemy) else 0
        dodges = not enemy.exposed and not enemy.cannot_dodge
        held = bool(enemy.grappling)
        aimed = is_aiming(scene, actor, enemy)
        near = adjacent(actor, enemy)
        if (looks := (cover, armour, dodges, held, aimed, near, enemy.surprised)) not in met:
            met.add(looks)
            if_alert = AVERAGE if held else 0
            to_shots = Obstacles(EASY if enemy.surprised else if_alert, dodges, cover, armour)
            to_blows = Obstacles(EASY if enemy.surprised or held else 0, dodges, 0, armour)
            targets.setdefault(Target(near, aimed, held, to_shots, to_blows), (enemy, distance(actor, enemy)))
    return targets
