"""Hazards and poison: a check to avoid them, and dice of damage for failing it (pp.92-93)."""

from starkeeper.core.errors import within
from starkeeper.gen.onedice.v1.character_pb import Ability
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightStage
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.hazard_pb import Hazard, HazardLevel
from starkeeper.systems.onedice.fight import harm
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.healing import half_die
from starkeeper.systems.onedice.rules.telling import refusal

LEVELS = {
    HazardLevel.MINOR: (3, 0),
    HazardLevel.MODERATE: (6, 1),
    HazardLevel.MAJOR: (10, 2),
    HazardLevel.DEADLY: (12, 3),
}
"""The target number, and what the die of damage is multiplied by; 0 stands for a half."""


def _attempt(scene: Scene, victim: Fighter, hazard: Hazard) -> Attempt:
    ability = hazard.ability_name
    if usual := not ability and not hazard.skill_name:
        ability = Ability.STRONG if hazard.poison else Ability.QUICK
    with within("hazard"):
        attempt = victim.attempt(hazard.skill_name, ability, scene.gravity, Situation(poison=hazard.poison))
    if usual:
        attempt.rulings = [*attempt.rulings, "hazard-ability"]
    return attempt.modify(hazard.modifiers)


def plan_hazard(scene: Scene, victim: Fighter, hazard: Hazard) -> Play:
    if not victim.up:
        raise refusal(
            "INVALID_TARGET", lambda reader: f"{victim.plight(reader)}, and cannot try to avoid it.", "target"
        )
    if victim.vehicle is None:
        _attempt(scene, victim, hazard)

    def play() -> None:
        kind = f"a {hazard.level.name.lower()} {'poison' if hazard.poison else 'hazard'}"
        scene.tell(victim, f"faces {kind}: {hazard.name}" if hazard.name else f"faces {kind}")
        scene.push(FightStage.HAZARD, None, victim, action=FightAction(hazard=hazard))

    return play


def face(scene: Scene, victim: Fighter, hazard: Hazard, *, avoided: bool) -> None:
    if not victim.up:
        return
    event = scene.note(FightEventKind.HAZARD, victim, noticed=["name"], name=hazard.name or hazard.level.name.title())
    if avoided:
        event.success = True
        event.chance = 1.0
        return
    target, multiplier = LEVELS[hazard.level]
    if victim.vehicle:
        scene.roll.cite("hazard-ability")
        attempt = victim.own(Attempt("", "Quick", [("Quick", victim.vehicle.quick)])).modify(hazard.modifiers)
    else:
        attempt = _attempt(scene, victim, hazard)
    if scene.check(attempt, hazard.target if hazard.has_field("target") else target, event).success:
        return
    multiplier = hazard.multiplier or multiplier
    die = scene.roll.die(6, "the hazard's damage", by=victim, secret=victim.rolls_in_secret)
    event.damage = die * multiplier if multiplier else half_die(die, scene.options, scene.roll)
    working = f"{die} ÷ 2 = " if not multiplier else f"{die} × {multiplier} = " if multiplier > 1 else ""
    scene.say(f"The die for its damage gives {working}{event.damage}.", victim)
    if event.damage:
        harm.wound(scene, victim, event.damage)
