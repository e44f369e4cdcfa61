"""The actions that are aimed at someone: attack, grapple, push, disarm and feint."""

from starkeeper.core.names import name_key
from starkeeper.core.wording import Term
from starkeeper.gen.serenity.v1.character_pb import Attribute, Stakes
from starkeeper.gen.serenity.v1.fight_action_pb import Attack, Deed, Disarm, Feint, Grapple, Push
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind, Opening
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.fight.blows import Blow, fighting_pool
from starkeeper.systems.serenity.fight.exchanges import exchange, in_range
from starkeeper.systems.serenity.fight.hits import AREAS, SMALL, Hit, is_exceptional, land, stun_only
from starkeeper.systems.serenity.fight.scene import (
    REACH,
    RUN,
    Scene,
    drop_weapon,
    in_hand,
    place,
    present,
    sheet,
    standing,
)
from starkeeper.systems.serenity.rules.gear import UNARMED, UNARMED_COMBAT, weapon_named
from starkeeper.systems.serenity.rules.pools import Pool, stake, terms
from starkeeper.systems.serenity.rules.rolls import check, oppose, throw
from starkeeper.systems.serenity.rules.steps import AVERAGE

ALL_OUT_SHOTS = 3
MOST_WEAPONS = 30


def weapon_for(actor: Combatant, wanted: str) -> Weapon | None:
    return weapon_named(sheet(actor), wanted or actor.wielding, "weapon")


def needs_drawing(actor: Combatant, weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.name != actor.wielding


def running_pool(scene: Scene, runner: Combatant) -> Pool:
    return scene.pool(runner, Attribute.STRENGTH, "Athletics")


def running_distance(scene: Scene, runner: Combatant, stakes: Stakes | None = None) -> int:
    rolled = throw(stake(running_pool(scene, runner), stakes), "running", scene.roll)
    return RUN + (0 if rolled.botch else max(0, rolled.total))


def drawing_steps(actor: Combatant, weapon: Weapon | None) -> list[Term]:
    return [("drawing", -1)] if needs_drawing(actor, weapon) else []


def _take_up(actor: Combatant, wanted: str) -> tuple[Weapon | None, list[Term]]:
    weapon = weapon_for(actor, wanted)
    steps = drawing_steps(actor, weapon)
    if weapon is not None and steps:
        actor.wielding = weapon.name
        actor.aiming_at = ""
    return weapon, steps


def attacking_blow(weapon: Weapon | None, deed: Deed, how: Attack, steps: list[Term], earlier: int = 0) -> Blow:
    """Build the blow for one attack. `earlier` is the number of quick attacks already made in this action."""
    stakes = None if earlier or deed.feint else deed.stakes
    blow = Blow(f"the {weapon.name if weapon else 'unarmed'} attack", weapon, deed, stakes, how.style)
    blow.skill_steps = [*steps]
    if how.all_out:
        blow.skill_steps.append(("all-out attack", 2))
    if how.snapshot:
        blow.skill_steps.append(("snapshot", -2))
    if how.charge:
        blow.skill_steps.append(("charging", -1))
    blow.skill_steps.append(("quick attacks", -earlier))
    if earlier and blow.ranged and deed.attribute == Attribute.STRENGTH:
        blow.attribute_steps.append(("quick shots with Strength", -2 * earlier))
    if how.called_shot:
        blow.harder.append((how.called_shot.name.lower(), AREAS[how.called_shot].defence))
    blow.shots = ALL_OUT_SHOTS if how.all_out else 1
    blow.snapshot = how.snapshot
    return blow


def attack(scene: Scene, actor: Combatant, target: Combatant, deed: Deed, how: Attack, extra: Term = ("", 0)) -> None:
    weapon, steps = _take_up(actor, how.weapon)
    steps.append(extra)
    if how.charge:
        where = scene.shift(actor, place(target), running_distance(scene, actor), stop_short=REACH)
        scene.note(EventKind.MOVED, actor, target, "{0} charges at {1}.").position = where
        if not in_range(scene, actor, target, weapon):
            scene.note(EventKind.LOST, actor, target, "The charge falls short.")
            return
    still_there = standing if standing(target) else present
    for earlier in range(how.times or 1):
        if not standing(actor) or not still_there(target) or needs_drawing(actor, weapon):
            return
        if earlier and not in_range(scene, actor, target, weapon):
            return  # The first shot was in range only because it was aimed.
        if earlier:
            scene.roll.cite("quick-attacks")
        if hit := exchange(scene, actor, target, attacking_blow(weapon, deed, how, steps, earlier)):
            exceptional = is_exceptional(scene, target, hit.margin)
            land(scene, actor, target, Hit(weapon, hit.margin, exceptional, hit.total, how.called_shot, how.spare))


def grappling_blow(deed: Deed, how: Grapple) -> Blow:
    return Blow("a grapple", None, deed, deed.stakes, how.style, verb="grabs at")


def grapple(scene: Scene, actor: Combatant, target: Combatant, deed: Deed, how: Grapple) -> None:
    if not exchange(scene, actor, target, grappling_blow(deed, how)):
        return
    if not standing(target):
        target.pinned_by = actor.id
        scene.note(EventKind.PINNED, actor, target, "{0} pins {1}.")
        return
    actor.grappling = target.id
    target.grappling = actor.id
    scene.note(EventKind.GRAPPLED, actor, target, "{0} seizes {1}.")
    wrestle(scene, actor, Deed(attribute=deed.attribute), how.style)


def _declared_wrestle(grappler: Combatant) -> Deed | None:
    return grappler.declared if grappler.declared is not None and grappler.declared.wrestle is not None else None


def wrestling_pools(scene: Scene, actor: Combatant, deed: Deed, style: str = "") -> tuple[Pool, Pool]:
    other = scene.by_id[actor.grappling]
    pools = []
    for fighter, own in ((actor, deed), (other, _declared_wrestle(other) or Deed())):
        pool = stake(fighting_pool(scene, fighter, None, style, own.attribute), own.stakes)
        pool.skill_steps += terms(own.modifiers)
        pool.attribute_steps += terms(own.attribute_modifiers)
        pools.append(pool)
    return pools[0], pools[1]


def wrestle(scene: Scene, actor: Combatant, deed: Deed, style: str = "") -> None:
    """Play one bout, which uses both grapplers' actions. A grappler who has declared nothing tries to escape."""
    other = scene.by_id[actor.grappling]
    actor.acted = other.acted = True
    scene.roll.cite("grappling")
    mine, theirs = oppose(*wrestling_pools(scene, actor, deed, style), "the grapple", scene.roll)
    if theirs.success:
        winner = other
        loser = actor
        won = theirs
    else:
        winner = actor
        loser = other
        won = mine
    scene.note_roll(EventKind.WRESTLED, winner, loser, won, exceptional=won.extraordinary)
    stun_only(scene, winner, loser, 2)
    if not won.extraordinary:
        stun_only(scene, loser, winner, 1 if won.success else 2)
        return
    actor.grappling = other.grappling = ""
    choice = deed if winner is actor else _declared_wrestle(other)
    if choice is None or (choice.wrestle is not None and choice.wrestle.escape):
        scene.note(EventKind.ESCAPED, winner, loser, "{0} breaks free.")
    else:
        loser.pinned_by = winner.id
        scene.note(EventKind.PINNED, winner, loser, "{0} pins {1}.")
    scene.earn_extra_action(winner)


def pushing_weapon(actor: Combatant) -> Weapon | None:
    held = in_hand(actor)
    return None if held is None or held.range else held


def pushing_blow(actor: Combatant, deed: Deed, how: Push) -> Blow:
    return Blow("a push", pushing_weapon(actor), deed, deed.stakes, how.style, verb="lunges at")


def push(scene: Scene, actor: Combatant, target: Combatant, deed: Deed, how: Push) -> None:
    if not (hit := exchange(scene, actor, target, pushing_blow(actor, deed, how))):
        return
    exceptional = is_exceptional(scene, target, hit.margin)
    feet = 2 * REACH if exceptional and how.far else REACH
    with scene.roll.if_seen(sheet(target)):
        event = scene.note(EventKind.PUSHED, actor, target, "{0} pushes {1} {feet} feet.", feet=feet)
    event.position = scene.shift(target, place(actor), -feet)
    falls = exceptional and not how.far
    if not exceptional and standing(target) and not target.prone:
        footing = scene.pool(target, Attribute.AGILITY, "Athletics")
        falls = not check(
            footing, max(AVERAGE, hit.total), "keeping their feet", scene.roll, against=sheet(actor)
        ).success
    if falls:
        target.prone = True
        scene.tell("{0} falls prone.", target)
    if exceptional:
        scene.earn_extra_action(actor)


def disarming_blow(weapon: Weapon | None, deed: Deed, steps: list[Term]) -> Blow:
    blow = Blow("a disarm", weapon, deed, deed.stakes, skill_steps=steps, harder=[("the weapon", SMALL.defence)])
    blow.verb = "tries to disarm"
    blow.shots = 1
    return blow


def disarm(scene: Scene, actor: Combatant, target: Combatant, deed: Deed, how: Disarm) -> None:
    weapon, steps = _take_up(actor, how.weapon)
    blow = disarming_blow(weapon, deed, steps)
    if not (hit := exchange(scene, actor, target, blow)) or (prize := in_hand(target)) is None:
        return
    scene.roll.cite("disarming")
    carried = sheet(actor).weapons
    if how.keep and len(carried) < MOST_WEAPONS:
        scene.note(EventKind.DISARMED, actor, target, "{0} takes {1}'s {weapon}.", weapon=prize.name)
        sheet(target).weapons.remove(prize)
        taken = {name_key(own.name) for own in carried}
        stem = prize.name[:95]
        names = (prize.name, *(f"{stem} {number}" for number in range(2, MOST_WEAPONS + 2)))
        prize.name = next(free for free in names if name_key(free) not in taken)
        carried.append(prize)
        actor.wielding = prize.name
        target.wielding = UNARMED
        target.aiming_at = ""
    else:
        scene.note(EventKind.DISARMED, actor, target, "{1} drops the {weapon}.", weapon=prize.name)
        drop_weapon(target)
    if is_exceptional(scene, target, hit.margin):
        scene.earn_extra_action(actor)


def feinting_pools(scene: Scene, actor: Combatant, target: Combatant, deed: Deed, how: Feint) -> tuple[Pool, Pool]:
    held = in_hand(actor)
    skill = held.skill if held else UNARMED_COMBAT
    if how.skill:
        skill = scene.house.skills.find(how.skill).name
    pool = stake(scene.pool(actor, Attribute.WILLPOWER, skill), deed.stakes)
    pool.skill_steps += [("making no attack", 2 if how.without_attack else 0), *terms(deed.modifiers)]
    pool.attribute_steps += terms(deed.attribute_modifiers)
    return pool, scene.pool(target, Attribute.ALERTNESS, skill)


def feint(scene: Scene, actor: Combatant, target: Combatant, deed: Deed, how: Feint) -> None:
    scene.roll.cite("feints")
    trick, wits = oppose(*feinting_pools(scene, actor, target, deed, how), "the feint", scene.roll)
    scene.note_roll(EventKind.FEINT, actor, target, trick, exceptional=trick.extraordinary).against = wits.standing
    if trick.success:
        gainer = scene.by_id[how.beneficiary or actor.id]
        target.opening = Opening(attacker=gainer.id, easy=trick.extraordinary, round=scene.fight.round)
        scene.tell("{0} is open to the next attack from {1}.", target, gainer)
    if not how.without_attack:
        attack(scene, actor, target, deed, Attack(), ("feinting", -1))
