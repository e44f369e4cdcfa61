from starkeeper.core.messages import copy_of
from starkeeper.engine.forecast import forecast as run_forecast
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_forecast import Contest, Ending, forecast
from starkeeper.engine.rules import Fate
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.gen.onedice.v1.forecast_service_pb import ForecastBattleRequest, ForecastFightRequest
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.systems.onedice.battle import setup as battles
from starkeeper.systems.onedice.fight import setup
from starkeeper.systems.onedice.fight.arms import arms_of
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.turns import Fray


def _check_fight(fight: Fight) -> Fray:
    if not any(state.has_field("initiative") for state in fight.combatants):
        # A player's view may lack the numbers, but it lists everyone in the order of their turns.
        for place, state in enumerate(fight.combatants):
            state.initiative = -place
    return setup.resume(fight)


def _resume_fight(checked: Fray, roll: Narrator) -> Fray:
    fray = Fray(copy_of(checked.state))
    for fighter, model in zip(fray.scene.field.order, checked.scene.field.order, strict=True):
        fighter.arms = arms_of(checked.scene, model)  # Worked out once for all the runs.
    with roll.part(f"{fray.state.step}/resume"):
        fray.settle(roll)
    return fray


def _fighters_fate(who: Fighter) -> Fate:
    dead = who.character.condition in (Condition.DYING, Condition.DEAD) if who.character else not who.health
    fallen = not who.up and who.state.exit != FightExit.ESCAPED
    return Fate(who.id, who.body.external_id, who.name, who.state.side, fallen, dead)


def _fight_ending(fray: Fray) -> Ending:
    return Ending(fray.state.winners, fray.state.stalemate, [_fighters_fate(who) for who in fray.scene.field.order])


_FIGHTS = Contest("fight", _check_fight, _resume_fight, _fight_ending, lambda heads: heads)


def forecast_fight(request: ForecastFightRequest, roll: Narrator) -> Forecast:
    return forecast(_FIGHTS, request, roll)


def forecast_battle(request: ForecastBattleRequest, roll: Narrator) -> Forecast:
    return run_forecast(
        battles.BATTLE_VIEWS, request, roll, rerun=battles.rerun, round_cost=lambda ships: ships + ships * ships // 32
    )
