from starkeeper.engine.forecast import forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.forecast_service_pb import ForecastBattleRequest, ForecastFightRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.onedice.battle import setup as battles
from starkeeper.systems.onedice.fight import setup as fights


def forecast_fight(request: ForecastFightRequest, roll: Narrator) -> Forecast:
    return forecast(fights.FORECAST_FIGHTS, request, roll, rerun=fights.rerun, round_cost=lambda heads: heads)


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return forecast(
        battles.FORECAST_BATTLES, request, roll, rerun=battles.rerun, round_cost=lambda ships: ships + ships**2 // 32
    )
