"""Detects a fight in which more rounds of automatic play would change nothing (ruling `deadlock`)."""

from starkeeper.systems.onedice.fight import policy, tactics
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene


def holds(scene: Scene) -> bool:
    field = scene.field
    if field.dying or field.last_blows or field.runners:
        return False
    return all(_is_stuck(scene, fighter) for side in field.standing.values() for fighter in side)


def _is_stuck(scene: Scene, fighter: Fighter) -> bool:
    """Whether the fighter can hurt no foe, and will only wait or attack in vain.

    Any other action lowers Defence or changes a seat, which could give someone a chance to hit.
    """
    if not fighter.alert or fighter.state.fleeing:
        return False
    if any(tactics.could_hurt(scene, fighter, foe) for foe in scene.field.foes(fighter)):
        return False
    action = policy.choose(scene, fighter)
    return action.wait is not None or action.attack is not None or action.power is not None
