from typing import Any

from starkeeper.core.errors import not_allowed, within
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_play import play_on, take_up
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightLegalAction
from starkeeper.gen.onedice.v1.fight_service_pb import (
    AdvanceFightRequest,
    AdvanceFightResponse,
    Fight,
    StartFightRequest,
    StartFightResponse,
)
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.fight import actions, consistency, offers, setup
from starkeeper.systems.onedice.fight.turns import Fray


def _reply(fray: Fray) -> dict[str, Any]:
    fight, scene = fray.state, fray.scene
    turn = Turn(
        round=fight.round, over=fight.over, stalemate=fight.stalemate, winners=fight.winners, summary=fray.summary()
    )
    choices: list[FightLegalAction] = []
    if not fight.over:
        turn.actors = [fray.awaited.id]
        choices = offers.answers(fray.offer) if fray.offer else offers.turns(scene, fray.awaited)
    if concealed(fight):
        for event in scene.events:
            event.secret = True
        for choice in choices:
            choice.secret = True
    return {"fight": fight, "turn": turn, "legal_actions": choices, "events": scene.events}


def start_fight(request: StartFightRequest, roll: Narrator) -> StartFightResponse:
    with roll.secretly(concealed(request)):
        fray = setup.start(request, roll)
    return StartFightResponse(**_reply(fray), warnings=setup.oversights(fray.state))


def _check_ids(fray: Fray, orders: list[FightAction]) -> None:
    """Refuse at once an id that is nobody's, since an order's moment might never come to show it."""
    field = fray.scene.field
    for place, order in enumerate(orders):
        if order.join is not None:
            return  # Later actions may name the newcomer, whose id is not known yet.
        with within(f"actions[{place}]"):
            if actions.kind_of(order) in actions.GAMEKEEPERS:
                continue
            actor = field.find(order.actor, "actor")
            further = order.attack.further_targets if order.attack else []
            for wanted in filter(None, [order.target, *further]):
                target = field.find(wanted, "target")
                unseen = target.hidden and actor.adventurer and actor.body.secrecy is None
                if unseen and not any(other.override and other.target == wanted for other in orders[:place]):
                    raise field.unknown(wanted, "target")
            if not place and not actor.up and not actor.state.last_blow and actions.kind_of(order) in actions.TURNS:
                raise not_allowed("CANNOT_ACT", f"{actor.does('is')} {actor.plight} and cannot act.", "actor")


def _check(fight: Fight) -> Fray:
    fray = setup.resume(fight)
    consistency.require_turn_left(fight)
    return fray


def advance_fight(request: AdvanceFightRequest, roll: Narrator) -> AdvanceFightResponse:
    fray = take_up(request, "fight", _check)
    step = fray.state.step

    def catch_up(roll: Narrator) -> None:
        fray.settle(roll)
        if not fray.over:
            _check_ids(fray, request.actions)

    unplayed = play_on(fray, catch_up, request, roll, pause=fray.asks_a_player)
    if fray.scene.events:  # A sheet that changed between calls can end a turn, with no action played.
        fray.state.step = step + 1
    return AdvanceFightResponse(**_reply(fray), unplayed_actions=unplayed)
