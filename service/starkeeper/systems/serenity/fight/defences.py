"""Chooses the defence that a target has against a blow: a dodge, a parry, innate defence or a fixed total."""

from typing import NamedTuple

from starkeeper.gen.serenity.v1.character_pb import Attribute
from starkeeper.gen.serenity.v1.fight_action_pb import Defence
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.fight.blows import Blow, fighting_pool
from starkeeper.systems.serenity.fight.scene import (
    Scene,
    adjacent,
    in_hand,
    standing,
)
from starkeeper.systems.serenity.rules.pools import Pool, stake
from starkeeper.systems.serenity.rules.steps import AVERAGE, EASY

MOST_DEFENCES = 1000


class Guard(NamedTuple):
    """A defence: a pool to roll, or else a fixed total."""

    label: str
    pool: Pool | None = None
    fixed: int = 0
    weapon: Weapon | None = None
    parries: bool = False
    strikes: bool = False
    tires: bool = False
    """Whether it makes the round's next defence a step worse."""


def use_up_guard(attacker: Combatant, target: Combatant, guard: Guard) -> None:
    if _is_on_guard(target) and target.opening and target.opening.attacker == attacker.id:
        target.opening = None
    if guard.tires:
        target.defences = min(MOST_DEFENCES, target.defences + 1)
    if guard.strikes:
        target.acted = True
    if guard.pool is not None and target.reaction is not None:
        target.reaction.stakes = None


def _is_on_guard(target: Combatant) -> bool:
    return not target.surprised and standing(target) and not target.grappling


def guard_against(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Guard:
    if target.surprised or not standing(target):
        return Guard("unaware" if standing(target) else "helpless", fixed=EASY)
    if target.grappling:
        return Guard("grappling", fixed=AVERAGE if blow.ranged else EASY)
    opening = target.opening if target.opening and target.opening.attacker == attacker.id else None
    if opening and opening.easy:
        return Guard("fooled by the feint", fixed=EASY)
    reaction = target.reaction
    if opening or target.exposed or target.cannot_dodge:
        guard = Guard("innate defence", scene.pool(target, Attribute.AGILITY, ""))
    else:
        wanted = reaction.defence if reaction else Defence.DODGE
        at_gun = blow.ranged and wanted == Defence.STRIKE_BACK and adjacent(attacker, target) and not blow.stray
        parries = at_gun or (not blow.ranged and wanted in (Defence.BLOCK, Defence.STRIKE_BACK))
        guard = _parry(scene, target, blow, wanted) if parries else _dodge(scene, target)
        assert guard.pool is not None
        guard.pool.skill_steps.append(("earlier attacks", -target.defences))
    if reaction is not None and guard.pool is not None:
        stake(guard.pool, reaction.stakes)
    return guard


def _dodge(scene: Scene, target: Combatant) -> Guard:
    pool = scene.pool(target, Attribute.AGILITY, "Athletics")
    if target.declared is not None and target.declared.defend is not None and target.declared.defend.total:
        pool.skill_steps.append(("total defence", 2))
    if target.prone:
        pool.skill_steps.append(("lying prone", -1))
    return Guard("dodge", pool, tires=True)


def _parry(scene: Scene, target: Combatant, blow: Blow, wanted: Defence) -> Guard:
    held = in_hand(target)
    weapon = held if held is not None and not held.range else None
    pool = fighting_pool(scene, target, weapon, blow.style)
    scene.roll.cite("close-defence")
    grappled = blow.deed.grapple is not None
    if grappled and weapon is not None:
        pool.skill_steps.append(("a weapon against a grapple", 1))
    if weapon is None and blow.weapon is not None and not blow.ranged:
        pool.skill_steps.append(("bare hands against a weapon", -1))
    may_strike = (blow.ranged or not target.acted) and (weapon is not None or not grappled) and not blow.stray
    strikes = wanted == Defence.STRIKE_BACK and may_strike
    label = "counter-attack" if strikes else "block"
    if grappled:
        label = "resistance"
    return Guard(label, pool, weapon=weapon, parries=True, strikes=strikes, tires=True)
