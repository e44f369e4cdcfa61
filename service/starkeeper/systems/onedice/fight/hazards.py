"""Hazards and poison: a check to avoid them, and dice of damage for failing it (pp.92-93)."""

from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.character_pb import Ability
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightStage
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.hazard_pb import Hazard, HazardLevel
from starkeeper.systems.onedice.fight import harm, places
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.checks import Attempt, check_chance
from starkeeper.systems.onedice.rules.healing import half_die
from starkeeper.systems.onedice.rules.telling import refusal

LEVELS = {
    HazardLevel.MINOR: (3, 0),
    HazardLevel.MODERATE: (6, 1),
    HazardLevel.MAJOR: (10, 2),
    HazardLevel.DEADLY: (12, 3),
}
"""Each level's target number, and the multiplier for its die of damage. A multiplier of 0 means half a die."""


def _attempt(scene: Scene, victim: Fighter, hazard: Hazard) -> Attempt:
    if victim.vehicle:
        quick = Attempt("", "Quick", [("Quick", victim.vehicle.quick)], rulings=["hazard-ability"])
        return victim.own(quick).modify(hazard.modifiers)
    ability = hazard.ability_name
    if usual := not ability and not hazard.skill_name:
        ability = Ability.STRONG if hazard.poison else Ability.QUICK
    with within("hazard"):
        attempt = victim.attempt(hazard.skill_name, ability, scene.gravity, Situation(poison=hazard.poison))
    if usual:
        attempt.rulings = [*attempt.rulings, "hazard-ability"]
    return attempt.modify(hazard.modifiers)


def _number(hazard: Hazard) -> int:
    return hazard.target if hazard.has_field("target") else LEVELS[hazard.level][0]


def chance_to_avoid(scene: Scene, victim: Fighter, hazard: Hazard) -> float:
    return check_chance(_attempt(scene, victim, hazard), _number(hazard))


def is_blast(hazard: Hazard) -> bool:
    return hazard.has_field("radius") or hazard.place is not None


def plan_blast(scene: Scene, hazard: Hazard, target_id: str) -> Play:
    if not hazard.has_field("radius"):
        raise invalid("INVALID_FIELD", "A hazard at a `place` is a blast, and needs a `radius`.", "hazard.radius")
    if (hazard.place is not None) == bool(target_id):
        raise invalid("INVALID_FIELD", "A blast needs one middle: a `target` or a `place`.", "hazard.place")
    target = None
    if hazard.place is None:
        target = scene.field.find(target_id, "target")
        middle = target.spot
    else:
        middle = places.checked(hazard.place, "hazard.place")
    own = copy_of(hazard)
    own.clear_field("radius")
    own.clear_field("place")
    caught = [one for one in scene.field.order if _is_caught(scene, one, hazard, middle)]
    for victim in caught:
        _attempt(scene, victim, own)

    def play() -> None:
        scene.roll.cite("blasts")
        line = f"A blast reaches {hazard.radius:,} m from {places.in_words(middle)}."
        with scene.roll.if_seen(target):
            scene.roll.tell(lambda _: line)
        _queue_checks(scene, caught, own)

    return play


def _is_caught(scene: Scene, fighter: Fighter, hazard: Hazard, middle: places.Spot) -> bool:
    ride = scene.field.ride_of(fighter)
    if (ride and ride.vehicle and ride.vehicle.enclosed) or (fighter.vehicle and hazard.poison):
        return False
    return fighter.up and places.metres_between(middle, fighter.spot) <= hazard.radius


def plan_hazard(scene: Scene, victim: Fighter, hazard: Hazard) -> Play:
    if not victim.up:
        raise refusal(
            "INVALID_TARGET", lambda reader: f"{victim.plight(reader)}, and cannot try to avoid it.", "target"
        )
    _attempt(scene, victim, hazard)
    return lambda: _queue_checks(scene, [victim], hazard)


def _queue_checks(scene: Scene, victims: list[Fighter], hazard: Hazard) -> None:
    kind = f"a {hazard.level.name.lower()} {'poison' if hazard.poison else 'hazard'}"
    for victim in victims:
        scene.tell(victim, f"faces {kind}: {hazard.name}" if hazard.name else f"faces {kind}")
    for victim in reversed(victims):
        scene.push(FightStage.HAZARD, None, victim, action=FightAction(hazard=copy_of(hazard)))


def face(scene: Scene, victim: Fighter, hazard: Hazard, *, avoided: bool) -> None:
    """Roll the victim's check, and deal the damage if it fails. `avoided` means that a Stunt Point was paid instead."""
    if not victim.up:
        return
    event = scene.note(FightEventKind.HAZARD, victim, noticed=["name"], name=hazard.name or hazard.level.name.title())
    if avoided:
        event.success = True
        event.chance = 1.0
        return
    if scene.check(_attempt(scene, victim, hazard), _number(hazard), event).success:
        return
    multiplier = hazard.multiplier or LEVELS[hazard.level][1]
    die = scene.roll.die(6, "the hazard's damage", by=victim, secret=victim.rolls_in_secret)
    event.damage = die * multiplier if multiplier else half_die(die, scene.options, scene.roll)
    working = ""
    if not multiplier:
        working = f"{die} ÷ 2 = "
    elif multiplier > 1:
        working = f"{die} × {multiplier} = "
    scene.say(f"The die for its damage gives {working}{event.damage}.", victim)
    if event.damage:
        harm.wound(scene, victim, event.damage)
