from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, Stunt
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.psionics_service_pb import (
    ListPowersRequest,
    ListPowersResponse,
    RechargePsycoradicatorRequest,
    RechargePsycoradicatorResponse,
    UsePowerRequest,
    UsePowerResponse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice.fight import consistency, reactions
from starkeeper.systems.onedice.fight.actions import plan_turn
from starkeeper.systems.onedice.fight.arrivals import taking_part
from starkeeper.systems.onedice.fight.powers import POWERS
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import afflictions
from starkeeper.systems.onedice.rules.characters import called, person, ready, require_active
from starkeeper.systems.onedice.rules.equipment import carried_gear
from starkeeper.systems.onedice.rules.telling import sentence


def use_power(request: UsePowerRequest, roll: Narrator) -> UsePowerResponse:
    user = request.user
    options = request.options
    assert user is not None
    cast = [taking_part("user", user, "user", options, prevent_backlash=request.prevent_backlash)]
    paths = ["user"]
    require_active(user, "user")
    action = FightAction(power=request.power, modifiers=request.modifiers)
    action.stunt = Stunt.SUCCEED if request.automatic_success else Stunt.UNSPECIFIED
    if request.target is not None:
        cast.append(taking_part("target", request.target, "target", options))
        paths.append("target")
        action.target = "target"
        cast[-1].position = request.distance
    for place, bystander in enumerate(request.bystanders):
        paths.append(f"bystanders[{place}]")
        cast.append(taking_part(f"bystander-{place + 1}", bystander, paths[-1], options))
    consistency.check_combatants(cast, paths)
    scene = Scene(cast, options, roll)
    scene.other_detectors = request.detectors
    with refusals_about(user):
        play = plan_turn(scene, scene.field.order[0], action)
    play()
    reactions.run(scene)
    event = next(event for event in roll.events if event.kind == FightEventKind.POWER)
    reply = UsePowerResponse(success=event.success, chance=event.chance, user=user, target=request.target)
    reply.events = roll.events
    if event.has_field("total"):
        reply.total = event.total
        reply.margin = event.margin
    return reply


def recharge_psycoradicator(request: RechargePsycoradicatorRequest, roll: Narrator) -> RechargePsycoradicatorResponse:
    assert request.character is not None
    character = ready(request.character, "character", request.options)
    if carried_gear(character, "Psycoradicator") is None:
        raise not_allowed("NOT_CARRIED", f"{called(character)} carries no Psycoradicator.", "character.gear")
    afflictions.afflictions_of(character).psycoradicator_uses = 0
    afflictions.tidy(character)
    line = f"{called(character)}'s Psycoradicator has {afflictions.PSYCORADICATOR_USES} uses."
    roll.say(line, about=[character], plain=lambda reader: sentence(reader, person(character), "recharges a battery"))
    return RechargePsycoradicatorResponse(character=character)


def list_powers(request: ListPowersRequest) -> ListPowersResponse:
    return ListPowersResponse(powers=[copy_of(power) for power in POWERS.search(request.query)])
