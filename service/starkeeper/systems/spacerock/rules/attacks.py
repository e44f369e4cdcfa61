"""One ship's weapons against one target (Attack Modifiers, Weapons Action)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.odds import Odds
from starkeeper.core.wording import listing
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Harm, Module, ModuleCondition, Score, Ship
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.spacerock.rules.damage import critical_damage, lose, withstands
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Scene, Warship
from starkeeper.systems.spacerock.rules.ships import MOST_ARMOUR, called, score_of, sides_of, works

IMPAIRED = 4
ENHANCED = 12
_SCORES = {Harm.ENGINES: Score.ENGINES, Harm.SYSTEMS: Score.SYSTEMS}


@dataclass(slots=True)
class Conditions:
    """The modifiers of an attack. `impaired` and `enhanced` list the reasons for each, in words."""

    impaired: list[str] = field(default_factory=list)
    enhanced: list[str] = field(default_factory=list)
    from_behind: bool = False
    cover: int = 0
    ignored: bool = False
    overwhelming: bool = False


@dataclass(slots=True)
class Shot:
    weapon: Module
    gunner: CrewMember | None = None
    aimed: Module | None = None
    boosted: bool = False
    sides: int = 0
    face: int = 0


@dataclass(slots=True)
class Hit:
    shot: Shot
    damage: int
    shields_lost: int
    score_lost: int
    critical: bool


def shrugs_off(target: Ship, attacker: Ship, options: Options) -> bool:
    return target.size_class - attacker.size_class >= 3 and not options.huge_targets_impaired


def by_size(attacker: Ship, target: Ship, options: Options) -> Conditions:
    larger = target.size_class - attacker.size_class
    return Conditions(
        impaired=["a much larger target"] if larger >= 2 else [],
        enhanced=["a much smaller target"] if larger <= -2 else [],
        ignored=shrugs_off(target, attacker, options),
        overwhelming=larger <= -3,
    )


def damage_die(own: int, *, impaired: bool, enhanced: bool, from_behind: bool = False) -> int:
    if impaired and not enhanced:
        return IMPAIRED
    sides = ENHANCED if enhanced and not impaired else own
    return min(ENHANCED, sides + 2) if from_behind else sides


def _armour(target: Ship, cover: int) -> int:
    return min(MOST_ARMOUR, target.armour + cover)


def _ignores_armour(weapon: Module, face: int) -> bool:
    return 0 < weapon.ignores_armour_from <= face


def _skips_shields(weapon: Module, face: int, overwhelming: bool, options: Options) -> bool:
    if weapon.harm == Harm.SHIELDS_ONLY:
        return False
    by_house_rule = weapon.harm == Harm.HULL_ONLY and options.hull_only_skips_shields
    return 0 < weapon.skips_shields_from <= face or overwhelming or by_house_rule


def chance_to_harm(weapon: Module, target: Ship, conditions: Conditions, options: Options, *, aimed: bool) -> float:
    """Return the chance that one roll of a weapon takes something off the target's shields or scores."""

    def harms(face: int) -> bool:
        if conditions.ignored or (face <= _armour(target, conditions.cover) and not _ignores_armour(weapon, face)):
            return False
        if target.shields and not _skips_shields(weapon, face, conditions.overwhelming, options):
            return weapon.harm != Harm.HULL_ONLY
        return weapon.harm != Harm.SHIELDS_ONLY and score_of(target, _SCORES.get(weapon.harm, Score.HULL)) > 0

    sides = damage_die(
        sides_of(weapon),
        impaired=aimed or bool(conditions.impaired),
        enhanced=bool(conditions.enhanced),
        from_behind=conditions.from_behind,
    )
    return Odds.die(sides).chance(harms)


def usable_module(ship: Ship, wanted: str, field: str, busy: Sequence[str] = ()) -> Module:
    """Find a module that works. Of several with one name, it is the first that works and is not `busy`."""
    named = find_parts(ship.modules, wanted, "module", field)
    for module in named:
        if works(ship, module) and module.id not in busy:
            return module
    module = named[0]
    if module.condition != ModuleCondition.WORKING:
        why = f"is {enum_words(module.condition).lower()}"
    elif not works(ship, module):
        why = f"needs SYS {max(1, module.needs_systems)}, and the ship has {ship.systems}"
    else:
        why = "cannot be used again yet"
    raise not_allowed("MODULE_UNAVAILABLE", f"{called(ship)}'s {module.name} {why}. Choose another.", field)


def require_weapon(module: Module, field: str) -> Module:
    if not module.damage:
        raise not_allowed("ILLEGAL_ACTION", f"The {module.name} is not a weapon. Choose one that is.", field)
    return module


def aim_at(attacker: Warship, target: Warship, wanted: str, conditions: Conditions, field: str) -> Module | None:
    """Find the module for a targeted attack, if one is wanted."""
    if not wanted:
        return None
    if conditions.impaired and attacker.knows(target):  # Its size may be the cause, and may be concealed.
        message = f"An attack that is already impaired (by {listing(conditions.impaired)}) cannot target a module."
        raise not_allowed("ILLEGAL_ACTION", f"{message} Leave out targetedModule.", field)
    try:
        return _intact_module(target.ship, wanted, field)
    except CallError:
        if attacker.knows(target):
            raise
        # To refuse a wrong guess would tell the players what a concealed ship carries.
        return Module(name=wanted, condition=ModuleCondition.DESTROYED)


def _intact_module(target: Ship, wanted: str, field: str) -> Module:
    for module in find_parts(target.modules, wanted, "module", field):
        if module.condition != ModuleCondition.DESTROYED:
            return module
    raise not_allowed("INVALID_TARGET", "That module is already destroyed. Aim at another.", field)


def attack(
    scene: Scene, attacker: Warship, target: Warship, shots: Sequence[Shot], conditions: Conditions
) -> Hit | None:
    """Roll every weapon and apply the highest (Multiple Weapons). None means that the attack was ignored."""
    if conditions.ignored or conditions.overwhelming:
        scene.roll.cite("size-gap")
    if conditions.ignored:
        _shrug_off(scene, attacker, target)
        return None
    for shot in shots:
        _fire(scene, attacker, target, shot, conditions)
    best = max(shots, key=lambda shot: shot.face)
    if len(shots) > 1:
        scene.roll.cite("highest-result")
        scene.say(f"Only the highest counts: the {best.weapon.name}'s {best.face}.", attacker)
    return _land(scene, attacker, target, best, conditions)


def _shrug_off(scene: Scene, attacker: Warship, target: Warship) -> None:
    scene.roll.say(
        f"{target.name} is three or more sizes larger than {attacker.name}, and ignores its attack.",
        about=[attacker, target],
        plain=lambda reader: f"{reader.name(attacker)} fires at {reader.name(target)}, to no effect.",
    )
    scene.note(EventKind.ORDER_LAPSED, attacker, target, noticed=())


def _fire(scene: Scene, attacker: Warship, target: Warship, shot: Shot, conditions: Conditions) -> None:
    if shot.aimed and conditions.impaired:
        scene.roll.cite("declaring")
        line = f"The {shot.weapon.name}'s attack is already impaired, so it cannot target a module."
        scene.roll.say(line, about=[attacker, target])
        shot.aimed = None
    if shot.aimed and not attacker.knows(target):
        scene.roll.cite("aiming-blind")
    impaired = ["aiming at a module"] if shot.aimed else conditions.impaired
    enhanced = conditions.enhanced
    behind = conditions.from_behind
    shot.sides = damage_die(sides_of(shot.weapon), impaired=bool(impaired), enhanced=bool(enhanced), from_behind=behind)
    if impaired and (enhanced or behind):
        scene.roll.cite("impaired-and-enhanced")
    if behind := behind and bool(enhanced or not impaired):
        scene.roll.cite("from-behind")
    purpose = f"{attacker.name}'s {shot.weapon.name}"
    faces = [scene.effect_die(shot.sides, purpose, attacker, shot.gunner)]
    if shot.boosted:
        faces.append(scene.die(shot.sides, f"{purpose}, boosted", attacker))
    shot.face = max(faces)
    if not scene.roll.explains:
        return
    notes = [f"{word} by {listing(why)}" for word, why in (("impaired", impaired), ("enhanced", enhanced)) if why]
    if behind:
        notes.append("from behind")
    if shot.boosted:
        notes.append(f"boosted, the better of {listing(faces)}")
    _tell_of_shot(scene, attacker, target, shot, f" ({'; '.join(notes)})" if notes else "")


def _tell_of_shot(scene: Scene, attacker: Warship, target: Warship, shot: Shot, why: str) -> None:
    """Tell of a shot, which always hits.

    Players who do not know the target are not told whether it did damage, since that and the roll would reveal its
    armour.
    """
    rolled = f"{shot.face} on a d{shot.sides}"

    def plain(reader: Reader) -> str:
        weapon = f" with its {shot.weapon.name}: {rolled}" if reader.knows(attacker) else ""
        return f"{reader.name(attacker)} hits {reader.name(target)}{weapon}."

    line = f"{attacker.name} fires its {shot.weapon.name} at {target.name}: {rolled}{why}."
    scene.roll.say(line, about=[attacker, target], plain=plain)
    details = {"crew": shot.gunner and shot.gunner.id, "module": shot.weapon.id, "amount": shot.face}
    scene.note(EventKind.ATTACK, attacker, target, details if target.knows(attacker) else (), **details)


def _say_of_weapon(scene: Scene, attacker: Warship, target: Warship, line: str, felt: str) -> None:
    """Tell of a weapon's special rule. A reader who knows the target but not the attacker gets `felt` instead."""
    with scene.roll.if_known(target):
        scene.roll.say(line, about=[attacker], plain=lambda _: felt)


def _after_armour(scene: Scene, attacker: Warship, target: Warship, shot: Shot, cover: int) -> int:
    if not (armour := _armour(target.ship, cover)):
        return shot.face
    if _ignores_armour(shot.weapon, shot.face):
        line = f"A roll of {shot.weapon.ignores_armour_from} or more ignores armour."
        _say_of_weapon(scene, attacker, target, line, "The shot ignores armour.")
        return shot.face
    if cover:
        scene.roll.cite("fields")
    damage = max(0, shot.face - armour)
    line = f"Armour {armour}{', counting cover,' if cover else ''} takes {shot.face} down to {damage}."
    stopped = f"{target.name}'s armour stops it."
    scene.say(line, target, None if damage else lambda reader: stopped if reader.knows(target) else "")
    return damage


def _through_shields(
    scene: Scene, attacker: Warship, target: Warship, shot: Shot, damage: int, overwhelming: bool
) -> tuple[int, int]:
    """Return what the shields lose, and what gets past them."""
    ship = target.ship
    harm = shot.weapon.harm
    if not ship.shields or not damage:
        return 0, damage
    if harm == Harm.HULL_ONLY:
        scene.roll.cite("hull-only")
    if _skips_shields(shot.weapon, shot.face, overwhelming, scene.options):
        scene.say(f"The attack passes {target.name}'s shields.", target)
        return 0, damage
    if harm == Harm.HULL_ONLY:
        line = f"The {shot.weapon.name} does nothing while {target.name}'s shields are up."
        _say_of_weapon(scene, attacker, target, line, "The shot does no harm.")
        return 0, 0
    lost = min(damage, ship.shields)
    line = f"{target.name}'s shields take {lost}: {ship.shields} - {lost} = {ship.shields - lost}."
    ship.shields -= lost
    gist = f"{target.name}'s shields take {lost}, and {f'have {ship.shields} left' if ship.shields else 'are down'}."
    scene.record_harm(EventKind.SHIELDS_LOST, line, gist, target, amount=lost)
    return lost, damage - lost


def _land(scene: Scene, attacker: Warship, target: Warship, shot: Shot, conditions: Conditions) -> Hit:
    damage = _after_armour(scene, attacker, target, shot, conditions.cover)
    shields_lost, through = _through_shields(scene, attacker, target, shot, damage, conditions.overwhelming)
    if through and shot.weapon.harm == Harm.SHIELDS_ONLY:
        line = f"The {shot.weapon.name} can harm only shields."
        _say_of_weapon(scene, attacker, target, line, "The shot does no harm to the hull.")
        through = 0
    score = _SCORES.get(shot.weapon.harm, Score.HULL)
    lost = lose(scene, target, score, through)
    critical = target.ship.hull > 0 and (conditions.overwhelming or (lost > 0 and not withstands(scene, target, score)))
    if critical:
        critical_damage(scene, target, shot.aimed)
    return Hit(shot, damage, shields_lost, lost, critical)
