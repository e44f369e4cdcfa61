from starkeeper.engine.forecast import forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.forecast_service_pb import ForecastBattleRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.empires.battle.setup import BATTLES, rerun


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return forecast(BATTLES, request, roll, rerun=rerun, round_cost=lambda ships: ships)
