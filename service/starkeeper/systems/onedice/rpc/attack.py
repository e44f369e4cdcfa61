from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.attack_service_pb import (
    AttackResult,
    ReactionOffer,
    ReactToAttackRequest,
    ResolveAttackRequest,
)
from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, FightAction, Reaction
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import EVERYONE, Reader
from starkeeper.systems.onedice.fight import arrivals, consistency, reactions
from starkeeper.systems.onedice.fight.actions import plan_turn
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.vehicles import ready_vehicle

_PLACES: Final = ("place", "position", "last_position", "aboard", "driving", "chased_by", "opponent", "last_blow")
"""The fields that belong to the caller's own tracker. They are ignored, and returned as they came."""


def _clear_places(state: Combatant) -> None:
    for name in _PLACES:
        state.clear_field(name)


@contextmanager
def _staged(request: ResolveAttackRequest | ReactToAttackRequest, gravity: Gravity, roll: Narrator) -> Iterator[Scene]:
    """Set the attacker, the target and any vehicle in a scene, in that order."""
    attacker = request.attacker
    target = request.target
    options = request.options or Options()
    assert attacker is not None
    assert target is not None
    cast = [attacker, target]
    paths = ["attacker", "target"]
    kept = [{name: getattr(state, name) for name in _PLACES if state.has_field(name)} for state in cast]
    for state, path in zip(cast, paths, strict=True):
        with within(path):
            arrivals.ready_body(state, options)
        state.id = state.id or path
        state.side = state.side or arrivals.usual_side(state)
        _clear_places(state)
    if request.vehicle is not None:
        with within("vehicle"):
            if not ready_vehicle(request.vehicle, options).health and isinstance(request, ResolveAttackRequest):
                raise not_allowed("CANNOT_ACT", f"{request.vehicle.name} is wrecked.", "health")
        ride = Combatant(id=f"{attacker.id[:50]}'s vehicle", side=attacker.side, vehicle=request.vehicle)
        if request.vehicle.health:
            attacker.aboard = ride.id
            attacker.driving = True
        cast = [*cast, ride]
        paths = [*paths, "vehicle"]
    consistency.check_combatants(cast, paths)
    yield Scene(cast, options, roll, gravity)
    for state, places in zip(cast, kept, strict=False):
        _clear_places(state)
        for field, value in places.items():
            setattr(state, field, value)


def _result(scene: Scene, step: int) -> AttackResult:
    offer = reactions.run(scene)
    attacker, target, *ride = scene.field.order
    result = AttackResult(attacker=attacker.state, target=target.state, events=scene.roll.events)
    result.vehicle = ride[0].vehicle if ride else None
    rolls = (event for event in scene.roll.events if event.kind in (FightEventKind.ATTACK, FightEventKind.POWER))
    if first := next((event for event in rolls if event.actor == attacker.id), None):
        result.success = first.success
        result.chance = first.chance
        if first.has_field("total"):
            result.total = first.total
            result.margin = first.margin
    wounds = (event for event in scene.roll.events if event.kind == FightEventKind.DAMAGE)
    result.damage = sum(event.damage for event in wounds if event.target == target.id)
    if offer is not None:
        result.offer = ReactionOffer(
            actor=offer.reactor.id,
            summary=reactions.describe(scene, offer, Reader(EVERYONE)),
            choices=[*offer.choices, Reaction.DECLINE],
            pending=scene.pending,
            gravity=scene.gravity,
            step=min(step, 1000),
        )
    return result


def resolve_attack(request: ResolveAttackRequest, roll: Narrator) -> AttackResult:
    with _staged(request, request.gravity, roll) as scene:
        attacker, target = scene.field.order[:2]
        action = FightAction(target=target.id, stunt=request.stunt, distance=request.distance, power=request.power)
        action.attack = None if request.power else request.attack or Attack()
        action.modifiers = request.modifiers
        with refusals_about(attacker):
            with within("attacker"):
                arrivals.check_weapons(attacker.state)
            if not attacker.alert:
                raise attacker.unable("attack", "attacker")
            play = plan_turn(scene, attacker, action)
        roll.actor = attacker
        play()
        return _result(scene, 0)


def react_to_attack(request: ReactToAttackRequest, roll: Narrator) -> AttackResult:
    given = request.offer
    assert given is not None
    if not 0 < len(given.pending) <= 10:
        raise invalid("INVALID_STATE", "Nothing is waiting on this offer. Send it back as it came.", "offer.pending")
    with _staged(request, given.gravity, roll) as scene, roll.part(f"reaction/{given.step}"):
        scene.pending = given.pending
        with within("offer"):
            consistency.check_pending(scene)
        reactions.plan_answer(scene, reactions.offer_at(scene, scene.pending[-1]), request.choice, "choice")()
        return _result(scene, given.step + 1)
