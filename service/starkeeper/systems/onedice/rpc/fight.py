from typing import Any

from starkeeper.core import play
from starkeeper.core.errors import not_allowed, within
from starkeeper.core.roller import Roller, concealed
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightLegalAction
from starkeeper.gen.onedice.v1.fight_service_pb import (
    AdvanceFightRequest,
    AdvanceFightResponse,
    StartFightRequest,
    StartFightResponse,
)
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.systems.onedice.fights import actions, consistency, legal, setup
from starkeeper.systems.onedice.fights.procedure import Fray


def _reply(fray: Fray) -> dict[str, Any]:
    fight, scene = fray.state, fray.scene
    turn = Turn(
        round=fight.round, over=fight.over, stalemate=fight.stalemate, winners=fight.winners, summary=fray.summary()
    )
    choices: list[FightLegalAction] = []
    if not fight.over:
        turn.actors = [fray.awaited.id]
        choices = legal.answers(fray.offer) if fray.offer else legal.turns(scene, fray.awaited)
    if concealed(fight):
        for event in scene.events:
            event.secret = True
        for choice in choices:
            choice.secret = True
    return {"fight": fight, "turn": turn, "legal_actions": choices, "events": scene.events}


def start_fight(request: StartFightRequest, roll: Roller) -> StartFightResponse:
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


def advance_fight(request: AdvanceFightRequest, roll: Roller) -> AdvanceFightResponse:
    fight = request.fight
    assert fight is not None
    fight.options = request.options or fight.options
    with within("fight"):
        fray = setup.resume(fight)
        consistency.require_turn_left(fight)
    step, was_over, unplayed = fight.step, fight.over, []
    with roll.secretly(concealed(fight)):
        # A sheet that changed between calls can end a turn, or the fight.
        with roll.part(f"{step}/resume"):
            fray.settle(roll)
        if was_over or request.actions or not fight.over:
            if not fight.over:
                _check_ids(fray, request.actions)
            unplayed = play.advance(fray, request.actions, request.auto_play, roll, pause=fray.asks_a_player)
    if fray.scene.events:
        fight.step = step + 1
    return AdvanceFightResponse(**_reply(fray), unplayed_actions=unplayed)
