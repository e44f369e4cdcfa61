"""Finding a target by ear, which an attacker who cannot see must do before each attack."""

from starkeeper.gen.serenity.v1.character_pb import Attribute
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind
from starkeeper.systems.serenity.fight.scene import (
    Scene,
    adjacent,
    distance,
    sheet,
    standing,
)
from starkeeper.systems.serenity.rules.characters import EARS, cannot_use
from starkeeper.systems.serenity.rules.odds import Chances, Contest
from starkeeper.systems.serenity.rules.pools import Pool
from starkeeper.systems.serenity.rules.ranges import hearing_penalty
from starkeeper.systems.serenity.rules.rolls import botched_total, check, throw
from starkeeper.systems.serenity.rules.steps import AVERAGE

_NOT_FOUND = "{0} cannot find {1} in the dark."


def _is_out_of_earshot(attacker: Combatant, target: Combatant) -> bool:
    return cannot_use(sheet(attacker), EARS) and not adjacent(attacker, target)


def _listening(scene: Scene, attacker: Combatant, target: Combatant) -> tuple[Pool, Pool | None]:
    """Return the attacker's roll to find the target in the dark, and the roll of a target who sneaks."""
    quiet = scene.pool(target, Attribute.AGILITY, "Covert") if target.sneaking and standing(target) else None
    return scene.pool(attacker, Attribute.ALERTNESS, "Perception"), quiet


def chance_to_locate(scene: Scene, attacker: Combatant, target: Combatant) -> float:
    if not scene.in_the_dark(attacker):
        return 1
    if _is_out_of_earshot(attacker, target):
        return 0
    pool, quiet = _listening(scene, attacker, target)
    penalty = hearing_penalty(distance(attacker, target))
    if quiet is None:
        return Chances(pool).of_success(AVERAGE + penalty)
    return Contest(pool, quiet).first_beats(penalty, botched_total(quiet))


def locate(scene: Scene, attacker: Combatant, target: Combatant) -> bool:
    scene.roll.cite("darkness")
    if _is_out_of_earshot(attacker, target):
        scene.roll.cite("eyes-and-ears")
        scene.note(EventKind.LOST, attacker, target, _NOT_FOUND)
        return False
    pool, quiet = _listening(scene, attacker, target)
    difficulty = AVERAGE
    if quiet is not None:
        with scene.roll.if_seen(sheet(attacker)):
            difficulty = throw(quiet, "keeping quiet", scene.roll).standing
    difficulty += hearing_penalty(distance(attacker, target))
    if check(pool, difficulty, "hearing", scene.roll, against=sheet(target) if quiet else None).success:
        return True
    scene.note(EventKind.LOST, attacker, target, _NOT_FOUND)
    return False
