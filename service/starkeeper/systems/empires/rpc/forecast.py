from starkeeper.core.forecast import Contest, forecast
from starkeeper.core.messages import copy_of
from starkeeper.core.play import ended_between_calls
from starkeeper.core.roller import Roller
from starkeeper.core.tally import Ending, Fate
from starkeeper.gen.empires.v1.battle_pb import ShipStatus
from starkeeper.gen.empires.v1.forecast_service_pb import ForecastBattleRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.empires.battles import FleetBattle
from starkeeper.systems.empires.fleets import Warship


def _resume(checked: FleetBattle, roll: Roller) -> FleetBattle:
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


def forecast_battle(request: ForecastBattleRequest, roll: Roller) -> Forecast:
    return forecast(_BATTLES, request, roll)
