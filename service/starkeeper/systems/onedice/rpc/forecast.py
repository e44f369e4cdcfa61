from starkeeper.core.messages import copy_of
from starkeeper.engine.forecast import forecast as forecast_scene
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_forecast import Contest, Ending, forecast
from starkeeper.engine.old_play import ended_between_calls
from starkeeper.engine.rules import Fate
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleStatus
from starkeeper.gen.onedice.v1.forecast_service_pb import ForecastBattleRequest, ForecastFightRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.onedice.battle import fates
from starkeeper.systems.onedice.battle.consistency import ready_battle
from starkeeper.systems.onedice.battle.scene import ship_of
from starkeeper.systems.onedice.battle.turns import BattlePlay
from starkeeper.systems.onedice.fight import setup

_STILL_FREE = (BattleStatus.ACTIVE, BattleStatus.ESCAPED, BattleStatus.LANDED)


def _resume_battle(checked: BattlePlay, roll: Narrator) -> BattlePlay:
    play = BattlePlay(copy_of(checked.state))
    ended_between_calls(play, play.resume, roll)
    return play


def _ships_fate(who: BattleCombatant) -> Fate:
    ship = ship_of(who)
    fallen, destroyed = who.status not in _STILL_FREE or ship.health <= 0, who.status == BattleStatus.DESTROYED
    return Fate(who.id, who.external_id or ship.external_id, ship.name, who.side, fallen, destroyed)


def _battle_ending(play: BattlePlay) -> Ending:
    state = play.state
    return Ending(fates.winners(state), state.stalemate, [_ships_fate(who) for who in state.combatants])


_BATTLES = Contest(
    "battle",
    lambda battle: BattlePlay(ready_battle(battle)),
    _resume_battle,
    _battle_ending,
    lambda ships: ships + ships * ships // 32,
)


def forecast_fight(request: ForecastFightRequest, roll: Narrator) -> Forecast:
    return forecast_scene(setup.FORECAST_FIGHTS, request, roll, rerun=setup.rerun, round_cost=lambda heads: heads)


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return forecast(_BATTLES, request, roll)
