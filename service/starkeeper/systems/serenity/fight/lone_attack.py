"""One attack outside a fight, set up as a fight of two."""

from starkeeper.core.errors import within
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.fight_action_pb import Attack, Cover, Deed, Position
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Fight
from starkeeper.gen.serenity.v1.fight_service_pb import ResolveAttackRequest
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.serenity.fight.actions import require_possible
from starkeeper.systems.serenity.fight.attacks import weapon_for
from starkeeper.systems.serenity.fight.scene import REACH, Scene, sheet
from starkeeper.systems.serenity.rules.characters import ready, require_active
from starkeeper.systems.serenity.rules.gear import UNARMED
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import require_different
from starkeeper.systems.serenity.rules.pools import check_stakes


def stage(request: ResolveAttackRequest, house: House, roll: Narrator) -> tuple[Scene, Combatant, Deed]:
    """Check the request, and return the scene, the attacker and their deed."""
    how = request.attack or Attack()
    with refusals_about(request.attacker):
        attacker, target = _face_off(request, how, house)
    scene = Scene(Fight(combatants=[attacker, target], round=1, darkness=request.darkness), house, roll)
    deed = Deed(target=target.id, attack=how, attribute=request.attribute, stakes=request.stakes)
    deed.modifiers = request.modifiers
    deed.attribute_modifiers = request.attribute_modifiers
    with refusals_about(request.attacker):
        require_possible(scene, attacker, deed)
    return scene, attacker, deed


def _face_off(request: ResolveAttackRequest, how: Attack, house: House) -> tuple[Combatant, Combatant]:
    attacker = Combatant(id="attacker", character=ready(request.attacker, house, "attacker"), position=Position())
    target = Combatant(id="target", character=ready(request.target, house, "target"), reaction=request.reaction)
    require_active(sheet(attacker), "attacker")
    require_different({"attacker": attacker.character, "target": target.character})
    check_stakes(sheet(attacker), request.stakes)
    if request.reaction is not None:
        with within("reaction"):
            check_stakes(sheet(target), request.reaction.stakes)
    for combatant in (attacker, target):
        combatant.wielding = next((weapon.name for weapon in sheet(combatant).weapons), UNARMED)
    with within("attack"):
        weapon = weapon_for(attacker, how.weapon)
    attacker.wielding = weapon.name if weapon else UNARMED
    attacker.cover = Cover.HEAVY if how.snapshot else Cover.NONE
    attacker.aiming_at = target.id if request.aimed else ""
    attacker.aimed_round = 1
    usual = weapon.range if weapon and weapon.range else REACH
    target.position = Position(x=request.distance if request.has_field("distance") else usual)
    target.cover = request.cover
    target.in_crowd = request.in_crowd
    target.surprised = request.surprised
    target.exposed = request.exposed
    target.defences = request.defences
    return attacker, target
