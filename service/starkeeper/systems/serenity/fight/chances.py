"""The exact chance that a deed's first roll succeeds, if it were carried out as things stand."""

from starkeeper.core.messages import chosen
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.systems.serenity.fight import attacks
from starkeeper.systems.serenity.fight.blows import Blow
from starkeeper.systems.serenity.fight.darkness import chance_to_locate
from starkeeper.systems.serenity.fight.deeds import first_aid_pool
from starkeeper.systems.serenity.fight.exchanges import clash_of, in_range, in_the_way
from starkeeper.systems.serenity.fight.scene import REACH, RUN, Scene, adjacent, place
from starkeeper.systems.serenity.rules.medicine import difficulty_of
from starkeeper.systems.serenity.rules.odds import Chances, Contest


def chance_of(scene: Scene, actor: Combatant, deed: do.Deed) -> float | None:
    """Return the chance of a deed that has passed `require_possible`, or None if it needs no roll."""
    target = scene.by_id.get(deed.target, actor)
    match how := chosen(deed):
        case do.Attack():
            weapon = attacks.weapon_for(actor, how.weapon)
            blow = attacks.attacking_blow(weapon, deed, how, attacks.drawing_steps(actor, weapon))
            return (_of_charge if how.charge else _of_blow)(scene, actor, target, blow)
        case do.Disarm():
            weapon = attacks.weapon_for(actor, how.weapon)
            blow = attacks.disarming_blow(weapon, deed, attacks.drawing_steps(actor, weapon))
            return _of_blow(scene, actor, target, blow)
        case do.Grapple():
            return _of_blow(scene, actor, target, attacks.grappling_blow(deed, how))
        case do.Push():
            return _of_blow(scene, actor, target, attacks.pushing_blow(actor, deed, how))
        case do.Feint():
            return Contest(*attacks.feinting_pools(scene, actor, target, deed, how)).first_wins()
        case do.Wrestle():
            return Contest(*attacks.wrestling_pools(scene, actor, deed)).first_wins()
        case do.FirstAid():
            return Chances(first_aid_pool(scene, actor, target, deed, how)).of_success(difficulty_of(how.treatment))
        case _:
            return None


def _of_blow(scene: Scene, actor: Combatant, target: Combatant, blow: Blow) -> float:
    """Return the chance of a hit. A bystander whom the actor cannot see is left out, so as not to give them away."""
    partner = in_the_way(scene, actor, target, blow)
    seen = partner if partner is not None and scene.sees(actor, partner) else None
    return chance_to_locate(scene, actor, target) * clash_of(scene, actor, target, blow, seen).chance()


def _of_charge(scene: Scene, actor: Combatant, target: Combatant, blow: Blow) -> float:
    """Add up the chance of a hit from each place where the run may end."""
    reaching = Chances(attacks.running_pool(scene, actor)).of_rolling
    total = 0.0
    further = 1.0
    extra = 0
    while further:
        runner = Combatant(
            id=actor.id, character=actor.character, position=actor.position, wielding=actor.wielding, blind=actor.blind
        )
        scene.shift(runner, place(target), RUN + extra, stop_short=REACH)
        extra += 1
        beyond = 0 if adjacent(runner, target) else reaching(extra)
        if further > beyond and in_range(scene, runner, target, blow.weapon):
            total += (further - beyond) * _of_blow(scene, runner, target, blow)
        further = beyond
    return total
