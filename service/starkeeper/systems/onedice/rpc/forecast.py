from typing import Any

from starkeeper.engine.forecast import forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.forecast_service_pb import ForecastBattleRequest, ForecastFightRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.secrecy.views import walk
from starkeeper.systems.onedice.battle import setup as battles
from starkeeper.systems.onedice.fight import setup as fights


def _drop_accounts(request: Any) -> None:
    """Remove ledgers and debts, which no scene uses. Every run copies the scene, so they would waste its budget."""
    for purse in [part for part in walk(request) if isinstance(part, Character | Ship)]:
        purse.ledger = None
        purse.debts = []


def forecast_fight(request: ForecastFightRequest, roll: Narrator) -> Forecast:
    _drop_accounts(request)
    return forecast(fights.FORECAST_FIGHTS, request, roll, rerun=fights.rerun, round_cost=lambda heads: heads)


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    _drop_accounts(request)
    return forecast(
        battles.FORECAST_BATTLES, request, roll, rerun=battles.rerun, round_cost=lambda ships: ships + ships**2 // 32
    )
