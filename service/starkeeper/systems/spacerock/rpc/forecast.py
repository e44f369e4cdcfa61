from starkeeper.engine.forecast import forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.forecast_service_pb import ForecastBattleRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.spacerock.battle.setup import BATTLES, rerun


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return forecast(BATTLES, request, roll, rerun=rerun, round_cost=lambda ships: 3 * ships)
