from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_forecast import Contest, Ending, forecast
from starkeeper.engine.old_play import ended_between_calls
from starkeeper.engine.rules import Fate
from starkeeper.gen.serenity.v1.character_pb import Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.forecast_service_pb import ForecastFightRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.serenity.fight.offers import turn_of
from starkeeper.systems.serenity.fight.scene import name, sheet
from starkeeper.systems.serenity.fight.turns import Gunfight


def _resume(checked: Gunfight, roll: Narrator) -> Gunfight:
    play = Gunfight(copy_of(checked.state), checked.scene.house)
    ended_between_calls(play, play.settle, roll)
    return play


def _fate(who: Combatant) -> Fate:
    character = sheet(who)
    fallen = character.condition != Condition.ACTIVE or bool(who.pinned_by)
    dead = character.condition in (Condition.DYING, Condition.DEAD)
    return Fate(who.id, character.external_id, name(who), who.side, fallen, dead)


def _ending(play: Gunfight) -> Ending:
    return Ending(turn_of(play).winners, play.state.stalemate, [_fate(who) for who in play.state.combatants])


_FIGHTS = Contest("fight", Gunfight, _resume, _ending, lambda heads: heads + heads * heads // 32)


def forecast_fight(request: ForecastFightRequest, roll: Narrator) -> Forecast:
    return forecast(_FIGHTS, request, roll)
