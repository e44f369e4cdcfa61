"""What a hit does (Armor; Called Shots; Exceptional Success; Lasting Injury)."""

from typing import NamedTuple

from starkeeper.core.wording import counted
from starkeeper.gen.serenity.v1.character_pb import BodyPart, Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Damage
from starkeeper.gen.serenity.v1.gear_pb import DamageType, Weapon
from starkeeper.systems.serenity.fight.scene import Scene, drop_weapon, in_hand, name, sheet
from starkeeper.systems.serenity.rules import harm
from starkeeper.systems.serenity.rules.characters import ARMS, LEGS, LOST_SENSES, injuries_of
from starkeeper.systems.serenity.rules.gear import rating
from starkeeper.systems.serenity.rules.people import report
from starkeeper.systems.serenity.rules.plot_points import FOR_EXCEPTIONAL_HIT, award
from starkeeper.systems.serenity.rules.pools import endurance
from starkeeper.systems.serenity.rules.rolls import check, roll_step
from starkeeper.systems.serenity.rules.steps import AVERAGE, EXTRAORDINARY, HARD, NAMES, TOP_STEP, step_of


class Area(NamedTuple):
    defence: int
    damage_steps: int


MODERATE = Area(4, 2)
SMALL = Area(8, 4)
MINUSCULE = Area(12, 8)
AREAS = {
    BodyPart.UNSPECIFIED: Area(0, 0),
    **dict.fromkeys((BodyPart.TORSO, BodyPart.LEG), MODERATE),
    **dict.fromkeys((BodyPart.HEAD, BodyPart.ARM, BodyPart.HAND, BodyPart.STOMACH), SMALL),
    **dict.fromkeys((BodyPart.HEART, BodyPart.KNEECAP, BodyPart.EYE, BodyPart.EAR), MINUSCULE),
}
VITALS = {BodyPart.HEAD, BodyPart.STOMACH, BodyPart.HEART, BodyPart.EYE}
UNDER_HELMET = {BodyPart.HEAD, BodyPart.EYE, BodyPart.EAR}
MESH_WOUNDS = 8
MOST_TAKEN = 100_000
MOST_AWAKE_ROLLS = 100


class Hit(NamedTuple):
    weapon: Weapon | None
    margin: int
    exceptional: bool = False
    total: int = 0
    called_shot: BodyPart = BodyPart.UNSPECIFIED
    spare: bool = False


def is_exceptional(scene: Scene, target: Combatant, margin: int) -> bool:
    if margin < EXTRAORDINARY:
        return False
    if armour := rating(sheet(target)) + rating(sheet(target), helmet=True):
        scene.roll.cite("exceptional-armour")
    return margin >= EXTRAORDINARY + armour


def land(scene: Scene, attacker: Combatant, target: Combatant, hit: Hit) -> None:
    victim = sheet(target)
    before = sheet(target).condition
    kind, stun, wounds = _roll_damage(scene, attacker, target, hit)
    stun, wounds = _through_armour(scene, target, hit, stun, wounds)
    stun, wounds = _bought_off(scene, target, stun, wounds)
    damage = harm.suffer(scene.person(target), stun, wounds, scene.house, scene.roll)
    _record_damage(scene, attacker, target, damage)
    if wounds and 2 * (stun + wounds) > victim.life_points:
        _lasting_injury(scene, target, hit, stun + wounds)
    if hit.called_shot and stun + wounds:
        _called_shot(scene, attacker, target, hit, damage)
    if hit.exceptional:
        _exceptional(scene, target, kind, damage)
    check_consciousness(scene, target, before)
    if hit.exceptional:
        scene.earn_extra_action(attacker)


def stun_only(scene: Scene, source: Combatant, target: Combatant, stun: int) -> None:
    before = sheet(target).condition
    _record_damage(scene, source, target, harm.suffer(scene.person(target), stun, 0, scene.house, scene.roll))
    check_consciousness(scene, target, before)


def bleed(scene: Scene, target: Combatant) -> None:
    _record_damage(scene, None, target, harm.bleed(scene.person(target), scene.house, scene.roll))


def check_consciousness(scene: Scene, target: Combatant, before: Condition) -> None:
    """Make the round's roll to stay conscious, if one is due, and report any change of condition."""
    victim = sheet(target)
    if not harm.overwhelmed(victim, scene.house):
        target.awake_rolls = 0
    elif victim.condition in harm.AWAKE and target.awake_round < scene.fight.round:
        harm.stay_awake(scene.person(target), target.awake_rolls, scene.house, scene.roll)
        target.awake_rolls = min(MOST_AWAKE_ROLLS, target.awake_rolls + 1)
        target.awake_round = scene.fight.round
    scene.note_condition(target, before)


def _record_damage(scene: Scene, source: Combatant | None, target: Combatant, damage: Damage) -> None:
    scene.note_damage(source, target, damage)
    target.damage_taken = min(MOST_TAKEN, target.damage_taken + damage.stun + damage.wounds)
    if target.damage_taken > sheet(target).life_points:
        injuries_of(sheet(target)).battered = True
        scene.roll.cite("lasting-injury")


def _split(kind: DamageType, points: int) -> tuple[int, int]:
    if kind == DamageType.BASIC:
        return harm.split_basic(points)
    return (points, 0) if kind == DamageType.STUN else (0, points)


def _roll_damage(scene: Scene, attacker: Combatant, target: Combatant, hit: Hit) -> tuple[DamageType, int, int]:
    roll = scene.roll
    weapon = hit.weapon
    for_margin = kind = DamageType.BASIC
    step = AREAS[hit.called_shot].damage_steps
    if weapon is not None:
        kind = weapon.damage_type
        step += step_of(weapon.damage)
        if hit.exceptional:
            step += 1
    elif scene.house.unarmed_all_stun:
        for_margin = kind = DamageType.STUN
        roll.cite("unarmed-stun")
    die_kind = kind
    if hit.called_shot:
        die_kind = DamageType.BASIC if hit.spare else DamageType.WOUND
    dice = [(min(TOP_STEP, step), die_kind)]
    if weapon is None and hit.exceptional:
        dice.append((step_of("d4"), die_kind))
    stun, wounds = _split(for_margin, hit.margin)
    parts = [(hit.margin, for_margin, "the margin")]
    for step, die_kind in dice:
        if points := sum(roll_step(step, "damage", roll, scene.person(attacker))):
            more_stun, more_wounds = _split(die_kind, points)
            stun += more_stun
            wounds += more_wounds
            parts.append((points, die_kind, NAMES[step]))
    if roll.explains:
        shown = " + ".join(f"{points} {kind.name.lower()} ({source})" for points, kind, source in parts)
        scene.say(f"Damage is {shown} = {stun} stun and {counted(wounds, 'wound')}.", attacker, target)
    return die_kind, stun, wounds


def _reduced(points: int, stun: int, wounds: int) -> tuple[int, int]:
    """Take points off wounds first, then stun."""
    return max(0, stun - max(0, points - wounds)), max(0, wounds - points)


def _through_armour(scene: Scene, target: Combatant, hit: Hit, stun: int, wounds: int) -> tuple[int, int]:
    victim = sheet(target)
    on_head = hit.called_shot in UNDER_HELMET
    if not victim.armour:
        return stun, wounds
    scene.roll.cite("armour")
    stops = rating(victim, helmet=on_head)
    stun, wounds = _reduced(stops, stun, wounds)
    mesh = any(armour.mesh and armour.helmet == on_head for armour in victim.armour)
    softened = min(MESH_WOUNDS, wounds) if mesh else 0
    turned = f", and mesh turns {counted(softened, 'wound')} to stun" if softened else ""
    scene.say(f"Armour stops up to {stops}{turned}.", target)
    return stun + softened, wounds - softened


def _bought_off(scene: Scene, target: Combatant, stun: int, wounds: int) -> tuple[int, int]:
    victim = sheet(target)
    reaction = target.reaction
    if reaction is None or not stun + wounds:
        return stun, wounds
    points = min(reaction.plot_points_against_damage, victim.plot_points)
    reaction.plot_points_against_damage = 0
    if not points:
        return stun, wounds
    victim.plot_points -= points
    saved = max(points, sum(roll_step(points, "reducing damage", scene.roll, scene.person(target))))
    scene.say(f"{name(target)} spends {counted(points, 'plot point')} to take off {saved} ({NAMES[points]}).", target)
    return _reduced(saved, stun, wounds)


def _start_bleeding(scene: Scene, target: Combatant) -> None:
    hurt = injuries_of(sheet(target))
    if not hurt.bleeding or hurt.pressure:
        hurt.bleeding = True
        hurt.pressure = False
        report(scene.person(target), "is bleeding", "", scene.roll)


def _lasting_injury(scene: Scene, target: Combatant, hit: Hit, points: int) -> None:
    """Record a lasting injury. It costs a limb, unless the hit was a called shot, which has its own effect."""
    injuries_of(sheet(target)).lasting_injury = True
    scene.say(f"{name(target)} has a lasting injury.", target)
    scene.roll.cite("lasting-injury")
    if not hit.called_shot:
        scene.roll.cite("crippling")
        _disable(scene, target, BodyPart.ARM if points % 2 else BodyPart.LEG)


def _disable(scene: Scene, target: Combatant, part: BodyPart) -> None:
    hurt = injuries_of(sheet(target))
    hurt.disabled = sorted({*hurt.disabled, part})
    if part in LOST_SENSES:
        scene.roll.cite("eyes-and-ears")
        report(scene.person(target), f"is {LOST_SENSES[part]} until the wounds heal", "", scene.roll)
        return
    report(scene.person(target), f"has a useless {part.name.lower()}", "", scene.roll)
    if part not in ARMS:
        return
    scene.roll.cite("useless-arm")
    if in_hand(target):
        scene.tell("{0} drops their weapon.", target)
        drop_weapon(target)


def _called_shot(scene: Scene, attacker: Combatant, target: Combatant, hit: Hit, damage: Damage) -> None:
    victim = sheet(target)
    part = hit.called_shot
    hurt = injuries_of(sheet(target))
    scene.roll.cite("called-shots")
    hurt.slow_wounds = min(victim.wounds, hurt.slow_wounds + damage.wounds)
    hurt.slow_stun = min(victim.stun, hurt.slow_stun + damage.stun)
    if damage.wounds and part in ARMS | LEGS:
        _disable(scene, target, part)
    elif damage.wounds:
        hurt.lingering_penalty = True
        hurt.head_wound = hurt.head_wound or part in UNDER_HELMET
        scene.say(f"{name(target)} has the wound penalty until the wounds heal.", target)
        if part in LOST_SENSES:
            _disable(scene, target, part)
    if damage.wounds and not hit.spare:
        _start_bleeding(scene, target)
    if part in VITALS and victim.condition < Condition.DYING:
        pool = endurance(scene.person(target), scene.house)
        purpose = f"a hit to the {part.name.lower()}"
        if not check(pool, max(HARD, hit.total), purpose, scene.roll, against=sheet(attacker)).success:
            mortal = damage.wounds and not hit.spare
            harm.worsen(scene.person(target), Condition.DYING if mortal else Condition.UNCONSCIOUS, scene.roll)


def _exceptional(scene: Scene, target: Combatant, kind: DamageType, damage: Damage) -> None:
    victim = sheet(target)
    roll = scene.roll
    if victim.condition == Condition.DEAD:
        return
    roll.cite("exceptional-hit")
    if not check(endurance(scene.person(target), scene.house), AVERAGE, "an exceptional hit", roll).success:
        if kind == DamageType.STUN:
            harm.worsen(scene.person(target), Condition.UNCONSCIOUS, roll)
            victim.shock = min(harm.MOST_DAMAGE, victim.shock + damage.stun)
            damage.shock += damage.stun
            scene.say(f"{name(target)} takes {damage.stun} shock.", target)
        elif kind == DamageType.BASIC:
            harm.worsen(scene.person(target), Condition.INCAPACITATED, roll)
        elif victim.minion:
            harm.worsen(scene.person(target), Condition.DEAD, roll)
        else:
            _start_bleeding(scene, target)
    if not victim.npc:
        award(scene.person(target), FOR_EXCEPTIONAL_HIT[kind], "an exceptional hit", roll)
