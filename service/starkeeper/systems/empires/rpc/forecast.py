from starkeeper.core.messages import copy_of
from starkeeper.engine.forecast import Contest, forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import ended_between_calls
from starkeeper.engine.tally import Ending, Fate
from starkeeper.gen.empires.v1.battle_pb import ShipStatus
from starkeeper.gen.empires.v1.forecast_service_pb import ForecastBattleRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.battle.turns import FleetBattle


def _resume(checked: FleetBattle, roll: Narrator) -> FleetBattle:
    play = FleetBattle(copy_of(checked.state), checked)
    ended_between_calls(play, play.move_on, roll)
    return play


def _fate(who: Warship) -> Fate:
    status = who.state.status
    fallen = not who.can_act and status != ShipStatus.WITHDRAWN
    return Fate(who.id, who.ship.external_id, who.name, who.side.name, fallen, status == ShipStatus.DESTROYED)


def _ending(play: FleetBattle) -> Ending:
    return Ending(play.turn().winners, play.state.stalemate, [_fate(who) for who in play.ships.values()])


_BATTLES = Contest("battle", FleetBattle, _resume, _ending, lambda ships: ships)


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return forecast(_BATTLES, request, roll)
