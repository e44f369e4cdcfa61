"""A fighter's ways to attack: which there are, what each can reach, and which is best (pp.24, 27-28, 92)."""

from collections.abc import Iterator
from contextlib import suppress

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.names import one_named
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, Stunt
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import prospects
from starkeeper.systems.onedice.fight.fighters import Arm, Blow, Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import afflictions, equipment
from starkeeper.systems.onedice.rules import gravity as gravities
from starkeeper.systems.onedice.rules.characters import weapon_range
from starkeeper.systems.onedice.rules.checks import Attempt, weapon_attempt
from starkeeper.systems.onedice.rules.skills import best_skill
from starkeeper.systems.onedice.rules.telling import refusal
from starkeeper.systems.onedice.rules.vehicles import collision_damage

_OBSTACLES = {
    "range": ("OUT_OF_RANGE", "{target_is} {distance:,} m away, and {weapon} reaches {reach}. Move closer."),
    "inside": ("INVALID_TARGET", "{target_is} inside a vehicle. Attack the vehicle."),
    "shut in": ("ILLEGAL_ACTION", "{actor_is} shut inside a vehicle, and can use only its weapons."),
    "own ride": ("INVALID_TARGET", "{actor_is} aboard {target}."),
    "rider": ("INVALID_TARGET", "{target_is} aboard a vehicle. Ram the vehicle."),
    "too light": ("INVALID_TARGET", "{weapon} cannot harm a vehicle. Use something heavier, or aim at the crew."),
    "friend": ("INVALID_TARGET", "The Smart Link on {weapon} will not fire at {target}, on the same side."),
}


def arms_of(scene: Scene, fighter: Fighter) -> list[Arm]:
    if fighter.arms is None:
        ride = scene.field.ride_of(fighter)
        arms = list(_personal(scene, fighter))
        if ride is not None and ride.vehicle is not None:
            arms += _mounted(scene, fighter, ride.vehicle)
        fighter.arms = arms
    return fighter.arms


def _arm(
    weapon: Weapon, attempt: Attempt, reach: int, *, thrown: bool = False, mounted: bool = False, ram: bool = False
) -> Arm:
    blow = Blow(attempt.bonus, weapon.damage, weapon.poison, reach, thrown, ram, equipment.is_energy(weapon))
    return Arm(weapon, attempt, blow, reach, thrown, mounted, ram)


def _combat(fighter: Fighter) -> Attempt:
    assert fighter.mooks is not None
    return Attempt(fighter.name, "Combat", [("Combat", fighter.mooks.combat)], npc=True)


def _personal(scene: Scene, fighter: Fighter) -> Iterator[Arm]:
    if mooks := fighter.mooks:
        attack = _combat(fighter)
        if mooks.count > 1:
            attack.terms.append((f"{mooks.count} together", mooks.count // 2))
            attack.rulings.append("mook-sweep")
        attack.terms += gravities.penalty(scene.gravity)
        yield _arm(Weapon(name="Combat", damage=0), attack, mooks.range)
    elif character := fighter.character:
        fists = [] if equipment.carried_weapon(character, "Unarmed") else [equipment.UNARMED]
        for weapon in [*equipment.weapons_to_hand(character, scene.options), *fists]:
            # An edit in mid-fight can add a weapon with no figures. Skip it: an attack that names it gets the error.
            with suppress(CallError):
                yield from _uses(scene, character, weapon)


def _uses(scene: Scene, character: Character, weapon: Weapon) -> Iterator[Arm]:
    attack = weapon_attempt(character, weapon, gravity=scene.gravity)
    reach = weapon_range(character, weapon, scene.gravity)
    if weapon.range or weapon.skill == "Throw" or not reach:
        yield _arm(weapon, attack, reach)
    else:
        yield _arm(weapon, attack, 0)
        yield _arm(weapon, weapon_attempt(character, weapon, thrown=True, gravity=scene.gravity), reach, thrown=True)


def _mounted(scene: Scene, fighter: Fighter, vehicle: Vehicle) -> Iterator[Arm]:
    character = fighter.character
    for weapon in vehicle.weapons:
        with suppress(CallError):
            attack = weapon_attempt(character, weapon) if character else _combat(fighter)
            yield _arm(weapon, attack, weapon.range, mounted=True)
    if fighter.state.driving:
        attack = _combat(fighter) if character is None else _steering(character, vehicle)
        ram = Weapon(name="Ram", skill="Drive", damage=collision_damage(vehicle))
        yield _arm(ram, attack, vehicle.move, mounted=True, ram=True)


def _steering(driver: Character, vehicle: Vehicle) -> Attempt:
    skill, rank = best_skill(driver, "Drive")
    terms = [("vehicle's Quick", vehicle.quick), *([(skill, rank)] if rank else []), *afflictions.penalties(driver)]
    return Attempt(driver.name, "the ram", terms, npc=driver.npc, character=driver, rulings=["vehicle-ram"])


def obstacle(scene: Scene, actor: Fighter, arm: Arm, target: Fighter, distance: int) -> str:
    """Return the key in `_OBSTACLES` of the reason that this attack is impossible, or "" if it is possible."""
    if target.state.aboard or actor.state.aboard:
        if target.id == actor.state.aboard:
            return "own ride"
        if scene.field.shut_off(target, actor):
            return "inside"
        if arm.ram and target.state.aboard:
            return "rider"
        if not arm.mounted and scene.field.shut_off(actor, target):
            return "shut in"
    if target.vehicle and not arm.mounted and not actor.state.huge:
        bare = (arm.weapon.natural and not arm.reach) or arm.weapon.poison
        if bare or (scene.rules.vehicles_need_heavy_weapons and arm.weapon.skill != "Artillery"):
            return "too light"
    if arm.weapon.attachments and target.state.side == actor.state.side and equipment.spares_friends(arm.weapon):
        return "friend"
    return "range" if distance > arm.reach or (arm.thrown and not distance) else ""


def at_range(arm: Arm, distance: int) -> bool:
    return distance > 0 and not arm.ram


def can_knock_out(arm: Arm) -> bool:
    return arm.weapon.skill == "Bruiser" and not arm.thrown


def _named(scene: Scene, actor: Fighter, attack: Attack) -> list[Arm]:
    """Return the arms that the attack asks for: a ram, the named weapon, or else anything but a grenade."""
    arms = [arm for arm in arms_of(scene, actor) if arm.ram == attack.ram]
    if attack.ram and not arms:
        raise not_allowed("ILLEGAL_ACTION", f"{actor.does('is')} not driving, and cannot ram.", "attack.ram")
    if attack.ram and attack.weapon:
        raise not_allowed("ILLEGAL_ACTION", "A ram uses no weapon. Leave one or the other out.", "attack.weapon")
    if not attack.weapon:
        return [arm for arm in arms if not arm.weapon.round] or arms  # A grenade must be named.
    if exact := [arm for arm in arms if arm.weapon.name == attack.weapon]:
        return exact
    if named := one_named(attack.weapon, [arm.weapon for arm in arms], "attack.weapon"):
        return [arm for arm in arms if arm.weapon.name == named.name]
    if actor.character is None:
        raise not_allowed("NOT_CARRIED", "Mooks attack with Combat alone. Leave out the weapon.", "attack.weapon")
    weapon = equipment.find_weapon(actor.character, attack.weapon, "attack.weapon", scene.options)
    weapon_attempt(actor.character, weapon)
    return [arm for arm in arms if arm.weapon == weapon]


def aim(
    scene: Scene, actor: Fighter, attack: Attack, target: Fighter, distance: int, stunt: Stunt = Stunt.UNSPECIFIED
) -> Arm:
    """Return the best arm that fits the attack and reaches the target. Refuse the attack if there is none."""
    if target is actor:
        raise not_allowed("INVALID_TARGET", f"{actor.name} cannot be their own target.", "target")
    # In a fight everyone sees who falls. Outside one, a refusal would reveal a concealed target's condition.
    if not target.up and (scene.round or actor.knows(target)):
        raise target.no_target()
    arms = _named(scene, actor, attack)
    if attack.non_lethal:
        arms = list(filter(can_knock_out, arms))
        if not arms:
            message = "Only an attack with Bruiser can be non-lethal. Use Unarmed."
            raise not_allowed("ILLEGAL_ACTION", message, "attack.nonLethal")
    if usable := [arm for arm in arms if not obstacle(scene, actor, arm, target, distance)]:
        if len(usable) == 1:
            return usable[0]
        return _best(scene, usable, prospects.guard_of(actor, target, scene.round), distance, stunt)
    raise _obstructed(scene, actor, max(arms, key=lambda arm: (arm.mounted, arm.reach)), target, distance)


def promise(scene: Scene, arm: Arm, guard: prospects.Guard, distance: int, stunt: Stunt = Stunt.UNSPECIFIED) -> float:
    """Return the share of the target's Health that an attack with this arm is expected to take."""
    if stunt == Stunt.IGNORE_DEFENCE:
        return prospects.bought(arm.blow, guard)
    return prospects.rolled(arm.blow, guard, distance, scene.rules.tie_hits, scene.rules.lucky_hits)


def _best(scene: Scene, arms: list[Arm], guard: prospects.Guard, distance: int, stunt: Stunt) -> Arm:
    return max(arms, key=lambda arm: (promise(scene, arm, guard, distance, stunt), arm.weapon.damage))


def _obstructed(scene: Scene, actor: Fighter, arm: Arm, target: Fighter, distance: int) -> CallError:
    reason, text = _OBSTACLES[obstacle(scene, actor, arm, target, distance) or "range"]
    owner = (arm.mounted and scene.field.ride_of(actor)) or actor
    reach = f"{arm.reach:,} m" if arm.reach else "only hand to hand"

    def words(reader: Reader) -> str:
        return text.format(
            actor_is=reader.does(actor, "is"),
            target_is=reader.does(target, "is"),
            target=reader.name(target),
            distance=distance,
            weapon=arm.weapon.name if reader.knows(owner) else "that weapon",
            reach=reach if reader.knows(owner) else "less far",
        )

    return refusal(reason, words, "target")
