"""Rolling to hit, and what a hit does (pp.24-28, 37-38, 47)."""

from contextlib import suppress

from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.wording import arithmetic, clause, quoted
from starkeeper.gen.onedice.v1.character_pb import Ability
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.equipment_pb import Poison, Weapon
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, FightAction, FightPending, FightStage, Stunt
from starkeeper.gen.onedice.v1.fight_event_pb import FightEvent, FightEventKind
from starkeeper.secrecy.subjects import Reader, Words
from starkeeper.systems.onedice.fight import harm
from starkeeper.systems.onedice.fight.arms import aim, at_range
from starkeeper.systems.onedice.fight.fighters import Arm, Fighter, Play
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.equipment import attachment_terms, carried_gear, spend_round
from starkeeper.systems.onedice.rules.skills import book_skill, proper_name, rank_in
from starkeeper.systems.onedice.rules.stunts import ATTACKS, SURE_HITS
from starkeeper.systems.onedice.rules.vehicles import collision_damage

_STUNT_ACTIONS = (Stunt.ACTION, Stunt.ADVANCED_ACTION)
_LARGEST_FIGURE = 100_000


def plan_attack(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    attack = action.attack
    assert attack is not None
    target = scene.field.find(action.target, "target")
    distance = scene.distance(actor, target, action)
    arm = aim(scene, actor, attack, target, distance, action.stunt)
    further = _further_targets(scene, actor, action, attack)
    attempt = None
    if action.stunt in _STUNT_ACTIONS:
        attempt = _stunt_attempt(scene, actor, arm, attack.stunt_skill, action.stunt)
    elif attack.stunt_skill:
        raise invalid("INVALID_FIELD", "stuntSkill is only for a stunt action.", "attack.stuntSkill")

    def play() -> None:
        if not target.up:
            scene.roll.tell(lambda reader: f"{reader.whose(actor)} attack comes to nothing.")
            return
        for shot, other in reversed(list(enumerate(further, 2))):
            weapon = attack.weapon if _has_rounds(actor, arm, shot) else ""
            again = Attack(weapon=weapon, non_lethal=attack.non_lethal, ram=attack.ram)
            later = FightAction(attack=again, target=other.id, modifiers=list(action.modifiers))
            if other is target and action.has_field("distance"):
                later.distance = distance
            scene.push(FightStage.ATTACK, actor, other, action=later)
        _strike(scene, actor, target, arm, attempt, action, distance)

    return play


def _has_rounds(actor: Fighter, arm: Arm, shots: int) -> bool:
    rounds = carried_gear(actor.character, arm.weapon.round) if arm.weapon.round and actor.character else None
    return rounds is None or rounds.quantity >= shots


def chance_to_hit(scene: Scene, actor: Fighter, action: FightAction) -> float:
    """Return the chance that a legal attack hits, before any reaction. With several attacks, this is for the first."""
    assert action.attack is not None
    if action.stunt in SURE_HITS:
        return 1.0
    target = scene.field.by_id[action.target]
    distance = scene.distance(actor, target, action)
    arm = aim(scene, actor, action.attack, target, distance, action.stunt)
    attempt = arm.attempt
    if action.stunt in _STUNT_ACTIONS:
        attempt = _stunt_attempt(scene, actor, arm, action.attack.stunt_skill, action.stunt)
    if action.modifiers:
        attempt = actor.own(attempt).modify(action.modifiers)
    return _chance(scene, arm, attempt, target.defence(at_range(arm, distance), arm.blow.energy))


def _chance(scene: Scene, arm: Arm, attempt: Attempt, defence: int) -> float:
    faces = 7 - (defence + _least_margin(scene) - attempt.bonus)
    return min(6, max(int(_can_be_lucky(scene, arm)), faces)) / 6


def _can_be_lucky(scene: Scene, arm: Arm) -> bool:
    return scene.rules.lucky_hits and arm.weapon.damage > 0


def _further_targets(scene: Scene, actor: Fighter, action: FightAction, attack: Attack) -> list[Fighter]:
    count = ATTACKS.get(action.stunt, 1) - 1
    if not count and not attack.further_targets:
        return []
    if len(attack.further_targets) > count:
        message = "There are more targets than attacks. Buy two or three attacks with `stunt`."
        raise invalid("INVALID_FIELD", message, "attack.furtherTargets")
    further = []
    for place, wanted in enumerate(attack.further_targets):
        with within(f"attack.furtherTargets[{place}]"):
            other = scene.field.find(wanted, "")
        same = wanted == action.target
        distance = scene.distance(actor, other, action) if same else scene.field.distance(actor, other)
        aim(scene, actor, attack, other, distance)
        further.append(other)
    return further + [scene.field.by_id[action.target]] * (count - len(further))


def _stunt_attempt(scene: Scene, actor: Fighter, arm: Arm, skill: str, stunt: Stunt) -> Attempt:
    """Build the roll for a stunt action: Strong, Quick and one skill, and Clever too if it is advanced (p.37)."""
    character = actor.character
    assert character is not None
    own = "Throw" if arm.thrown else arm.weapon.skill
    if not skill:
        skill = max((own, "Acrobatics", "Climb"), key=lambda name: rank_in(character, name))
    entry = book_skill(skill, character.skill_abilities)
    is_athletic = entry is not None and entry.ability != Ability.PSI and (entry.physical or entry.combat)
    if proper_name(skill, character.skill_abilities) != own and not is_athletic:
        message = f"{quoted(skill)} is no help in a stunt. Choose a fighting or physical skill, such as Acrobatics."
        raise not_allowed("ILLEGAL_ACTION", message, "attack.stuntSkill")
    attempt = actor.attempt(skill, Ability.STRONG, scene.gravity, Situation(physical=True))
    extra = [("Quick", character.quick), *([("Clever", character.clever)] if stunt == Stunt.ADVANCED_ACTION else [])]
    attempt.terms[1:1] = extra
    attempt.terms += attachment_terms(arm.weapon, skill, character.skill_abilities)
    attempt.what = "a stunt"
    attempt.rulings = [*(ruling for ruling in attempt.rulings if ruling != "skill-ability"), "stunt-skill"]
    return attempt


def attack_again(scene: Scene, actor: Fighter, action: FightAction) -> None:
    """Make a free attack, or a stunt's second or third. If its target has fallen, it goes to the nearest foe."""
    if not (actor.up or actor.state.last_blow):
        return
    if not scene.field.by_id[action.target].up and (foe := scene.field.nearest_known_foe(actor)) and scene.round:
        scene.roll.cite("further-attacks")
        action.target = foe.id
        action.clear_field("distance")
    play = None
    with suppress(CallError):
        play = plan_attack(scene, actor, action)
    if play is None:
        scene.tell(actor, "has nobody left to attack")
    else:
        play()


def _strike(
    scene: Scene, actor: Fighter, target: Fighter, arm: Arm, stunt: Attempt | None, action: FightAction, distance: int
) -> None:
    assert action.attack is not None
    hit = FightPending()
    hit.stage = FightStage.HIT
    hit.source = actor.id
    hit.target = target.id
    hit.collision = arm.ram
    hit.non_lethal = action.attack.non_lethal
    ride = scene.field.ride_of(actor) if arm.mounted else None
    event = scene.note(FightEventKind.ATTACK, actor, target, about=[actor, target, ride], name=arm.weapon.name)
    _announce(scene, actor, target, arm, distance, ride)
    plain = _as_noticed(actor, target, arm, distance, ride, event) if scene.roll.explains else None
    if action.stunt in SURE_HITS:
        event.success = True
        event.chance = 1.0
        line = _hit_without_a_roll(scene, actor, arm, action.stunt, hit)
        scene.roll.say(line, about=[actor, target, ride], plain=plain)
    else:
        attempt = (stunt or actor.own(arm.attempt)).modify(action.modifiers)
        line = _roll_to_hit(scene, target, arm, attempt, at_range(arm, distance), hit, event)
        scene.roll.say(line, about=[actor, target, ride], plain=plain)
        if arm.weapon.poison and event.margin >= _least_margin(scene):
            scene.say(_poison(scene, actor, arm.weapon.poison, hit), actor, target, ride)
    if arm.weapon.round and actor.character and not arm.mounted and spend_round(actor.character, arm.weapon):
        scene.roll.cite("rifle-grenades")
        actor.review()
    if event.success:
        event.damage = hit.damage = min(hit.damage, _LARGEST_FIGURE)
        if target.stunt_points or (target.character and target.character.psi):
            scene.pending.append(hit)  # They may have a reaction to it.
        else:
            land(scene, hit, actor, target)


def _as_noticed(
    actor: Fighter, target: Fighter, arm: Arm, distance: int, ride: Fighter | None, event: FightEvent
) -> Words:
    """Return the words for who attacked whom, and whether it hit.

    They name the weapon if the reader knows its owner.
    """

    def words(reader: Reader) -> str:
        shoots = at_range(arm, distance) and not arm.thrown and arm.weapon.skill != "Throw"
        if shoots:
            attacks = f"{reader.does(actor, 'fires')} at"
        else:
            attacks = reader.does(actor, "rams" if arm.ram else "attacks")
        how = _how(actor, arm) if not arm.ram and reader.knows(actor) and reader.knows(ride or actor) else ""
        verb = "hits" if event.success else "misses"
        is_named = reader.knows(actor) or not actor.is_nameless()  # "Someone unseen" is singular.
        result = clause("and", verb, plural=actor.plural and is_named)
        return f"{attacks} {reader.name(target)}{how} {result}."

    return words


def _how(actor: Fighter, arm: Arm) -> str:
    if actor.mooks and not arm.mounted:
        return ""
    if arm.weapon.name == "Unarmed":
        return " unarmed"
    return f" with a thrown {arm.weapon.name}" if arm.thrown else f" with {arm.weapon.name}"


def _announce(scene: Scene, actor: Fighter, target: Fighter, arm: Arm, distance: int, ride: Fighter | None) -> None:
    if target.vehicle and not arm.mounted:
        scene.roll.cite("attacking-vehicles")
    if not distance and not arm.ram:
        actor.state.opponent = target.id
    if arm.ram and ride:
        scene.field.place(ride, target.spot)
        scene.say(f"{actor.does('drives')} {ride.name} at {target.name}.", actor, ride, target)
    elif scene.roll.explains:
        where = f" at {distance:,} m" if distance else ""
        scene.say(f"{actor.does('attacks')} {target.name}{_how(actor, arm)}{where}.", actor, ride, target)


def _hit_without_a_roll(scene: Scene, actor: Fighter, arm: Arm, stunt: Stunt, hit: FightPending) -> str:
    """Put the damage in the hit, and return the line that works it out."""
    if arm.weapon.poison and stunt == Stunt.IGNORE_DEFENCE:
        return _poison(scene, actor, arm.weapon.poison, hit)
    face = scene.roll.die(
        6, f"{actor.whose} damage" if scene.roll.explains else "", by=actor, secret=actor.rolls_in_secret
    )
    trebled = stunt == Stunt.TREBLE_DAMAGE
    hit.damage = face * 3 if trebled else face + arm.weapon.damage
    if not scene.roll.explains:
        return ""
    working = (
        f"{face} × 3 = {hit.damage}"
        if trebled
        else arithmetic(face, [(arm.weapon.name, arm.weapon.damage)], hit.damage)
    )
    return f"It hits with no roll, for {working} damage."


def _poison(scene: Scene, actor: Fighter, poison: Poison, hit: FightPending) -> str:
    scene.roll.cite("blowpipe")
    face = scene.roll.die(6, f"{actor.whose} poison", by=actor, secret=actor.rolls_in_secret)
    if poison == Poison.LETHAL:
        hit.damage = face
    else:
        hit.stunned_rounds = face
    return f"The die for the {poison.name.lower()} poison gives {face}."


def _least_margin(scene: Scene) -> int:
    return 0 if scene.rules.tie_hits else 1


def _roll_to_hit(
    scene: Scene, target: Fighter, arm: Arm, attempt: Attempt, ranged: bool, hit: FightPending, event: FightEvent
) -> str:
    """Put the result in the hit and the event, and return the line that works it out."""
    weapon = arm.weapon
    defence = target.defence(ranged, arm.blow.energy)
    terms = target.defence_terms(ranged, arm.blow.energy)
    rolled = attempt.roll(scene.roll)
    margin = rolled.total - defence
    least = _least_margin(scene)
    event.total = rolled.total
    event.against = defence
    event.margin = margin
    event.chance = _chance(scene, arm, attempt, defence)
    event.success = margin >= least or (rolled.face == 6 and _can_be_lucky(scene, arm))
    hit.total = max(-_LARGEST_FIGURE, min(rolled.total, _LARGEST_FIGURE))
    if margin == 0:
        scene.roll.cite("attack-tie")
    if target.energy_shield:
        scene.roll.cite("energy-shield")
    for _, value in target.defence_terms(ranged, energy=False) if terms else ():
        scene.roll.cite("cover" if value > 0 else "lowered-defence")
    lucky = margin < least
    if event.success and (lucky or not weapon.poison):
        hit.damage = weapon.damage if lucky else margin + weapon.damage
    if not scene.roll.explains:
        return ""
    against = arithmetic(target.own_defence, terms, defence) if terms else defence
    return f"{rolled.sum} against Defence {against}: {_verdict(weapon, event, lucky)}."


def _verdict(weapon: Weapon, event: FightEvent, lucky: bool) -> str:
    margin = event.margin
    if not event.success:
        return "a miss"
    if lucky:
        return f"a lucky hit, for the weapon's {weapon.damage} damage"
    if weapon.poison:
        return "a hit"
    working = arithmetic(margin, [(weapon.name, weapon.damage)], margin + weapon.damage) if weapon.damage else margin
    return f"a hit, for {working} damage"


def land(scene: Scene, hit: FightPending, source: Fighter | None, target: Fighter) -> None:
    """Apply the damage and other effects of a hit that no reaction stopped."""
    if not target.up:
        return
    if hit.stunned_rounds and not target.mooks:
        harm.stun(scene, target, hit.stunned_rounds)
        return
    harm.wound(scene, target, hit.damage, source, hit.non_lethal)
    if hit.ignites and target.up and not target.mooks:
        harm.ignite(scene, target, source)
    ride = scene.field.ride_of(source) if source and hit.collision else None
    if ride is not None and ride.up and target.vehicle and (damage := collision_damage(target.vehicle)):
        scene.roll.tell(lambda reader: f"The collision damages {reader.name(ride)} too.")
        harm.wound(scene, ride, damage, target)
