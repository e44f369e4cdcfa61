from starkeeper.engine.forecast import forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.forecast_service_pb import ForecastFightRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.serenity.fight.setup import FIGHTS, rerun


def forecast_fight(request: ForecastFightRequest, roll: Narrator) -> Forecast:
    return forecast(FIGHTS, request, roll, rerun=rerun, round_cost=lambda heads: heads + heads * heads // 32)
