"""Rolls one attack against one defence, for any kind of attack (Automatic Dodge to Firing into a Crowd)."""

from dataclasses import replace
from typing import NamedTuple

from starkeeper.core.wording import Term, arithmetic, sum_of
from starkeeper.gen.serenity.v1.fight_action_pb import Cover
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind, Fight
from starkeeper.gen.serenity.v1.gear_pb import Weapon, WeaponSize
from starkeeper.systems.serenity.fight.blows import Blow, fighting_pool
from starkeeper.systems.serenity.fight.darkness import (
    locate,
)
from starkeeper.systems.serenity.fight.defences import Guard, guard_against, use_up_guard
from starkeeper.systems.serenity.fight.hits import Hit, is_exceptional, land
from starkeeper.systems.serenity.fight.scene import (
    Scene,
    adjacent,
    distance,
    in_hand,
    name,
    present,
    standing,
)
from starkeeper.systems.serenity.rules.odds import Chances, Contest
from starkeeper.systems.serenity.rules.pools import Pool, stake, terms
from starkeeper.systems.serenity.rules.rolls import Rolled, bid, botched_total, judge, spend_to_reach, throw

COVER = {Cover.LIGHT: 4, Cover.MEDIUM: 8, Cover.HEAVY: 12, Cover.TOTAL: 16}
ONES_AND_TWOS = 3
"""A shot into a crowd botches on all 1s and 2s, which is the same as this level of risk."""


class Clash(NamedTuple):
    """An attack and its defence, ready to roll."""

    pool: Pool
    guard: Guard
    harder: list[Term]
    crowded: bool = False

    @property
    def bonus(self) -> int:
        return sum_of(self.harder)

    def chance(self) -> float:
        if self.guard.pool is None:
            return Chances(self.pool).of_success(self.guard.fixed + self.bonus)
        return Contest(self.pool, self.guard.pool).first_beats(self.bonus, botched_total(self.guard.pool))


def has_aim(fight: Fight, shooter: Combatant) -> bool:
    return bool(shooter.aiming_at) and fight.round <= shooter.aimed_round + 1


def is_aiming(scene: Scene, shooter: Combatant, target: Combatant) -> bool:
    return shooter.aiming_at == target.id and has_aim(scene.fight, shooter)


def in_range(scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon | None) -> bool:
    if weapon is None or not weapon.range:
        return adjacent(attacker, target)
    aimed = is_aiming(scene, attacker, target) and weapon.name == attacker.wielding
    return scene.house.ranges.carries(weapon.range, distance(attacker, target), aimed=aimed)


def clash_of(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, partner: Combatant | None) -> Clash:
    """Build the attack and its defence, without changing anything. `partner` is anyone else fighting the target."""
    pool = _attack_pool(scene, attacker, target, blow)
    harder = list(blow.harder)
    crowded = partner is not None or (blow.ranged and target.in_crowd)
    if crowded:
        pool.least_botch = ONES_AND_TWOS
        scene.roll.cite("crowds")
    if blow.ranged and (cover := cover_of(scene, attacker, target, crowded=crowded)):
        harder.append(("cover", cover))
    guard = guard_against(scene, attacker, target, blow)
    if blow.weapon is not None and blow.ranged and guard.pool is not None and guard.parries:
        gun = blow.weapon.size
        other = guard.weapon.size if guard.weapon else WeaponSize.SMALL
        if gun != other:
            quicker = pool if gun < other else guard.pool
            quicker.skill_steps.append(("the smaller weapon", 1))
    return Clash(pool, guard, harder, crowded)


def in_the_way(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Combatant | None:
    """Return the target's partner in close combat, if a botch of this blow would hit them."""
    return partner_of(scene, attacker, target) if blow.ranged or target.grappling else None


def exchange(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Rolled | None:
    """Roll a blow, with any stray hit or counter-attack. Return the attacker's roll if it hit, or else None."""
    if scene.in_the_dark(attacker) and not locate(scene, attacker, target):
        return None
    bystander = in_the_way(scene, attacker, target, blow)
    clash = clash_of(scene, attacker, target, blow, bystander)
    guard = clash.guard
    _break_cover_and_fire(attacker, blow)
    if not blow.ranged:
        attacker.engaged_with = target.id
        target.engaged_with = attacker.id
    attack, defence = _roll_off(scene, attacker, target, clash, blow)
    if attack.botch and clash.crowded:
        _stray(scene, attacker, bystander or _nearest_to(scene, attacker, target), blow, clash.pool)
    if guard.strikes and defence and not defence.botch and not attack.success and defence.total > attack.standing:
        margin = defence.total - attack.standing
        line = f"{name(target)} wins the exchange by {margin} and strikes back."
        scene.say(line, target, attacker, plain="{0} strikes back at {1} and hits.")
        land(scene, target, attacker, Hit(guard.weapon, margin, is_exceptional(scene, attacker, margin)))
    return attack if attack.success else None


def _break_cover_and_fire(attacker: Combatant, blow: Blow) -> None:
    attacker.has_attacked = True
    attacker.aiming_at = ""
    if blow.weapon is not None and blow.weapon.magazine:
        blow.weapon.loaded = max(0, blow.weapon.loaded - blow.shots)
    if attacker.cover >= Cover.HEAVY and not blow.snapshot:
        attacker.cover_nearby = max(attacker.cover_nearby, attacker.cover)
        attacker.cover = Cover.LIGHT


def _roll_off(
    scene: Scene, attacker: Combatant, target: Combatant, clash: Clash, blow: Blow
) -> tuple[Rolled, Rolled | None]:
    roll = scene.roll
    pool, guard, harder, _ = clash
    bonus = clash.bonus
    use_up_guard(attacker, target, guard)
    if scene.chances is not None:
        scene.chances.append(clash.chance())
    attack = throw(pool, blow.purpose, roll)
    defence = None
    base = guard.fixed
    if guard.pool is None:
        spend_to_reach(attack, base + bonus, roll)
    else:
        defence = throw(guard.pool, guard.label, roll)
        bid(attack, defence, bonus, roll)
        base = defence.standing
        if defence.botch:
            roll.cite("botched-defence")
    judge(attack, base + bonus)
    exceptional = attack.success and not blow.stray and is_exceptional(scene, target, attack.margin)
    if not roll.explains:
        return attack, defence
    scene.note_roll(EventKind.ATTACK, attacker, target, attack, exceptional=exceptional).against = base + bonus
    needed = arithmetic(f"{base} ({guard.label})", harder, base + bonus) if harder else f"{base} ({guard.label})"
    verdict = f"{'an exceptional' if exceptional else 'a'} hit by {attack.margin}" if attack.success else "a miss"
    verb = blow.verb or ("fires at" if blow.ranged else "attacks")
    plain = "" if blow.stray else f"{{0}} {verb} {{1}} and {'hits' if attack.success else 'misses'}."
    scene.say(f"{attack.total} against {name(target)}'s {needed}: {verdict}.", attacker, target, plain=plain)
    return attack, defence


def _attack_pool(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Pool:
    dark = scene.in_the_dark(attacker)
    pool = stake(fighting_pool(scene, attacker, blow.weapon, blow.style, blow.deed.attribute), blow.stakes)
    pool.skill_steps += blow.skill_steps + terms(blow.deed.modifiers)
    pool.attribute_steps += blow.attribute_steps + terms(blow.deed.attribute_modifiers)
    feet = distance(attacker, target)
    if blow.style:
        scene.roll.cite("martial-arts")
    if target.grappling:
        pool.skill_steps.append(("a grappling target", -2))
    increment = blow.weapon.range if blow.weapon else 0
    aimed = is_aiming(scene, attacker, target) and blow.weapon is in_hand(attacker)
    pool.skill_steps += scene.house.ranges.skill_steps(increment, feet, dark=dark, aimed=aimed)
    if blow.ranged and feet <= scene.house.ranges.point_blank:
        scene.roll.cite("point-blank")
    elif blow.ranged and not dark:
        scene.roll.cite("range-steps")
    return pool


def partner_of(scene: Scene, attacker: Combatant, target: Combatant) -> Combatant | None:
    """Return the person, other than the attacker, whom the target is fighting hand to hand."""
    other = scene.by_id.get(target.grappling or target.pinned_by or target.engaged_with)
    if other is None or other.id == attacker.id or not adjacent(other, target):
        return None
    return other if standing(other) or other.pinned_by == target.id else None


def _nearest_to(scene: Scene, attacker: Combatant, target: Combatant) -> Combatant | None:
    others = (one for one in scene.fight.combatants if one is not attacker and one is not target and present(one))
    return min((one for one in others if adjacent(one, target)), key=lambda one: distance(one, target), default=None)


def cover_of(scene: Scene, attacker: Combatant, target: Combatant, *, crowded: bool) -> int:
    lying_low = target.prone and distance(attacker, target) > scene.house.ranges.point_blank
    return max(COVER.get(target.cover, 0), COVER[Cover.LIGHT] if lying_low or (crowded and not target.grappling) else 0)


def _stray(scene: Scene, attacker: Combatant, victim: Combatant | None, blow: Blow, pool: Pool) -> None:
    """Roll the same dice against the unintended target. If they miss, the victim is still hit, by a margin of 0."""
    scene.note(EventKind.STRAY, attacker, victim, "The botch hits {1}." if victim else "The botch hits a bystander.")
    if victim is not None:
        again = replace(pool, paid=True, points_after=0, least_botch=0)
        stray = replace(blow, purpose="the stray attack", stray=True)
        guard = guard_against(scene, attacker, victim, stray)
        attack, _ = _roll_off(scene, attacker, victim, Clash(again, guard, []), stray)
        land(scene, attacker, victim, Hit(blow.weapon, attack.margin if attack.success else 0))
