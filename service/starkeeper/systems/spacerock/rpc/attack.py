from starkeeper.core.errors import not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.attack_service_pb import ResolveAttackRequest, ResolveAttackResponse
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import Module, Ship
from starkeeper.systems.spacerock.rules.attacks import Shot, aim_at, attack, by_size, require_weapon, usable_module
from starkeeper.systems.spacerock.rules.building import roll_shields
from starkeeper.systems.spacerock.rules.scene import Craft, Scene
from starkeeper.systems.spacerock.rules.ships import called, ready, sides_of, works


def _weapons(ship: Ship, names: list[str]) -> list[Module]:
    weapons: list[Module] = []
    for place, name in enumerate(names):
        field = f"weapons[{place}]"
        weapons.append(require_weapon(usable_module(ship, name, field, [weapon.id for weapon in weapons]), field))
    working = [module for module in ship.modules if module.damage and works(ship, module)]
    if not working:
        raise not_allowed("MODULE_UNAVAILABLE", f"{called(ship)} has no working weapon. Fit or repair one.", "attacker")
    return weapons or [max(working, key=sides_of)]


def resolve_attack(request: ResolveAttackRequest, roll: Narrator) -> ResolveAttackResponse:
    assert request.attacker is not None
    assert request.target is not None
    scene = Scene(roll, request.options or Options())
    attacker = Craft.alone(ready(request.attacker, request.options, "attacker"), "attacker")
    target = Craft.alone(ready(request.target, request.options, "target"), "target")
    ours, theirs = attacker.ship.record, target.ship.record
    if not attacker.ship.hull:
        raise not_allowed("CANNOT_ACT", f"{attacker.name} is destroyed, so it cannot attack.", "attacker")
    if not target.ship.hull or (ours and theirs and ours.id and ours.id == theirs.id):
        raise not_allowed("INVALID_TARGET", "The target must be another ship, and not a destroyed one.", "target")

    conditions = by_size(attacker.ship, target.ship, scene.options)
    conditions.impaired += ["circumstance"] * request.impaired
    conditions.enhanced += ["circumstance"] * request.enhanced
    conditions.from_behind, conditions.cover = request.from_behind, request.cover
    shots = [Shot(weapon) for weapon in _weapons(attacker.ship, request.weapons)]
    for shot in shots:
        shot.aimed = aim_at(target.ship, request.targeted_module, conditions, "targetedModule")
    shots[0].boosted = request.boosted
    roll_shields(scene, target)
    hit = attack(scene, attacker, target, shots, conditions)
    reply = ResolveAttackResponse(attacker=attacker.ship, target=target.ship, events=scene.events, ignored=hit is None)
    if hit:
        reply.weapon, reply.die, reply.total = hit.shot.weapon.id, f"d{hit.shot.sides}", hit.shot.face
        reply.damage, reply.shields_lost, reply.score_lost = hit.damage, hit.shields_lost, hit.score_lost
        reply.critical = hit.critical
    return reply
