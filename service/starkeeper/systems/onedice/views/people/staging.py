"""Puts a sheet's people in a scene, so that the fight rules can list their weapons and work out their chances."""

from collections.abc import Sequence

from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.views.people.sheet import Thing

TARGET_ID = "target"


def as_combatant(thing: Thing) -> Combatant:
    if isinstance(thing, Character):
        return Combatant(character=thing)
    return Combatant(mooks=thing) if isinstance(thing, Mooks) else Combatant(vehicle=thing)


def stage(
    things: Sequence[Thing], options: Options | None, gravity: Gravity = Gravity.UNSPECIFIED
) -> tuple[Scene, Fighter]:
    """Return a scene and its actor. Do not play anything in it, because it holds the originals and not copies.

    `things` are the actor, then any target, then any vehicle that the actor drives. Each must have all its figures.
    """
    cast = [as_combatant(thing) for thing in things]
    for state, part in zip(cast, ("actor", TARGET_ID, "ride"), strict=False):
        state.id = state.side = part
    if len(cast) == 3:
        cast[0].aboard = "ride"
        cast[0].driving = True
    scene = Scene(cast, options, Narrator.for_trial(), gravity)
    return scene, scene.field.by_id["actor"]
