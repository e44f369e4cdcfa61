"""What automatic play does. It stakes nothing, and never aborts or holds."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.messages import copy_of
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.systems.serenity.fight.actions import is_complex, obstacle
from starkeeper.systems.serenity.fight.scene import REACH, RUN, WALK, Scene, distance, in_hand, sheet, standing


def nearest_enemy(scene: Scene, actor: Combatant) -> Combatant | None:
    enemies = [other for other in scene.fight.combatants if other.side != actor.side and standing(other)]
    return min(enemies, key=partial(distance, actor), default=None)


def choose(scene: Scene, actor: Combatant, *, simple: bool) -> do.Deed:
    """The first possible deed, in order of preference."""
    for deed in _preferences(scene, actor):
        if not obstacle(scene, actor, deed) and not (simple and is_complex(actor, deed)):
            return deed
    return do.Deed(other=do.Other())


def retargeted(scene: Scene, actor: Combatant) -> do.Deed:
    """Return what they declared. An attack on someone who has fallen turns on the nearest enemy, if it can."""
    deed = actor.declared
    assert deed is not None
    target = scene.by_id.get(deed.target)
    if deed.attack is None or target is None or standing(target) or (other := nearest_enemy(scene, actor)) is None:
        return deed
    turned = copy_of(deed)
    turned.target = other.id
    return deed if obstacle(scene, actor, turned) else turned


def _preferences(scene: Scene, actor: Combatant) -> Iterator[do.Deed]:
    if actor.grappling:
        yield do.Deed(wrestle=do.Wrestle())
    if (enemy := nearest_enemy(scene, actor)) is None:
        return
    held = in_hand(actor)
    feet = distance(actor, enemy)
    shooting = held is not None and held.range > 0
    if held is None and sheet(actor).weapons:
        yield do.Deed(draw=do.Draw(weapon=sheet(actor).weapons[0].name))
    if held is not None and held.magazine and not held.loaded:
        yield do.Deed(reload=do.Reload())
    if actor.prone and not shooting:
        yield do.Deed(stand_up=do.StandUp())
    if not (scene.fight.darkness or actor.blind) or feet <= 2 * REACH:
        yield do.Deed(target=enemy.id, attack=do.Attack(snapshot=shooting and actor.cover >= do.Cover.HEAVY))
    if not shooting and feet <= RUN + REACH:
        yield do.Deed(target=enemy.id, attack=do.Attack(charge=True))
    if feet > WALK + REACH:
        yield do.Deed(target=enemy.id, move=do.Move(run=True))
    if feet > REACH:
        yield do.Deed(target=enemy.id, move=do.Move())
    if actor.prone:
        yield do.Deed(stand_up=do.StandUp())
    yield do.Deed(target=enemy.id, attack=do.Attack(weapon="Unarmed"))
