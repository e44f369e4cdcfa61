from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_forecast import Contest, Ending, forecast
from starkeeper.engine.old_play import ended_between_calls
from starkeeper.engine.rules import Fate
from starkeeper.gen.spacerock.v1.battle_pb import ShipStatus
from starkeeper.gen.spacerock.v1.forecast_service_pb import ForecastBattleRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.spacerock.battle.state import check_state
from starkeeper.systems.spacerock.battle.turns import Engagement
from starkeeper.systems.spacerock.rules.scene import Craft


def _resume(checked: Engagement, roll: Narrator) -> Engagement:
    play = Engagement(copy_of(checked.state))
    play.space.best_courses = checked.space.best_courses
    ended_between_calls(play, play.move_on, roll)
    return play


def _fate(craft: Craft) -> Fate:
    place = craft.place
    fallen, destroyed = place.status not in (ShipStatus.ACTIVE, ShipStatus.JUMPED), place.status == ShipStatus.DESTROYED
    return Fate(craft.id, place.external_id or craft.ship.external_id, craft.name, place.side, fallen, destroyed)


def _ending(play: Engagement) -> Ending:
    return Ending(play.turn().winners, play.state.stalemate, [_fate(craft) for craft in play.space.crafts.values()])


_BATTLES = Contest("battle", lambda battle: Engagement(check_state(battle)), _resume, _ending, lambda ships: 3 * ships)


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return forecast(_BATTLES, request, roll)
