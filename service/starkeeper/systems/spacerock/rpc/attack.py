from starkeeper.core.errors import not_allowed
from starkeeper.engine.ids import record_id, repeated
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.attack_service_pb import ResolveAttackRequest, ResolveAttackResponse
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import Module, Ship
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.spacerock.rules.attacks import (
    Conditions,
    Shot,
    aim_at,
    attack,
    by_size,
    require_weapon,
    usable_module,
)
from starkeeper.systems.spacerock.rules.building import roll_shields
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper.systems.spacerock.rules.scene import Scene, Warship
from starkeeper.systems.spacerock.rules.ships import called, sides_of, works


def _weapons(ship: Ship, names: list[str]) -> list[Module]:
    weapons: list[Module] = []
    for place, name in enumerate(names):
        field = f"weapons[{place}]"
        weapons.append(require_weapon(usable_module(ship, name, field, [weapon.id for weapon in weapons]), field))
    working = [module for module in ship.modules if module.damage and works(ship, module)]
    if not working:
        raise not_allowed("MODULE_UNAVAILABLE", f"{called(ship)} has no working weapon. Fit or repair one.", "attacker")
    return weapons or [max(working, key=sides_of)]


def _check(request: ResolveAttackRequest, attacker: Warship, target: Warship, conditions: Conditions) -> list[Shot]:
    if not attacker.ship.hull:
        raise not_allowed("CANNOT_ACT", f"{attacker.name} is destroyed, so it cannot attack.", "attacker")
    if not target.ship.hull or repeated([record_id(attacker.ship), record_id(target.ship)]):
        raise not_allowed("INVALID_TARGET", "The target must be another ship, and not a destroyed one.", "target")
    shots = [Shot(weapon) for weapon in _weapons(attacker.ship, request.weapons)]
    for shot in shots:
        shot.aimed = aim_at(attacker, target, request.targeted_module, conditions, "targetedModule")
    shots[0].boosted = request.boosted
    return shots


def _warship(ship: Ship | None, options: Options, field: str) -> Warship:
    assert ship is not None
    with refusals_about(ship):
        return Warship.alone(ready(ship, options, field), field)


def resolve_attack(request: ResolveAttackRequest, roll: Narrator) -> ResolveAttackResponse:
    scene = Scene(roll, request.options or Options())
    attacker = _warship(request.attacker, scene.options, "attacker")
    target = _warship(request.target, scene.options, "target")
    conditions = by_size(attacker.ship, target.ship, scene.options)
    if request.impaired:
        conditions.impaired.append("circumstance")
    if request.enhanced:
        conditions.enhanced.append("circumstance")
    conditions.from_behind = request.from_behind
    conditions.cover = request.cover
    with refusals_about(attacker):
        shots = _check(request, attacker, target, conditions)
    roll_shields(scene, target)
    hit = attack(scene, attacker, target, shots, conditions)
    reply = ResolveAttackResponse(attacker=attacker.ship, target=target.ship, events=roll.events, ignored=hit is None)
    if hit:
        reply.weapon = hit.shot.weapon.id
        reply.die = f"d{hit.shot.sides}"
        reply.total = hit.shot.face
        reply.damage = hit.damage
        reply.shields_lost = hit.shields_lost
        reply.score_lost = hit.score_lost
        reply.critical = hit.critical
    return reply
