from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import advance, start
from starkeeper.gen.onedice.v1.fight_service_pb import (
    AdvanceFightRequest,
    AdvanceFightResponse,
    StartFightRequest,
    StartFightResponse,
)
from starkeeper.systems.onedice.fight.setup import FIGHTS, oversights


def start_fight(request: StartFightRequest, roll: Narrator) -> StartFightResponse:
    played = start(FIGHTS, request, roll)
    return played.reply(StartFightResponse, warnings=oversights(played.rules.state))


def advance_fight(request: AdvanceFightRequest, roll: Narrator) -> AdvanceFightResponse:
    played = advance(FIGHTS, request, roll)
    return played.reply(AdvanceFightResponse, unplayed_actions=played.unplayed)
