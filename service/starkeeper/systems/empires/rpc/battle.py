from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator, concealed
from starkeeper.engine.play import play_on, take_up
from starkeeper.gen.empires.v1.battle_pb import Battle, Critical, Phase
from starkeeper.gen.empires.v1.battle_service_pb import (
    AdvanceBattleRequest,
    AdvanceBattleResponse,
    ResolveShotRequest,
    ResolveShotResponse,
    StartBattleRequest,
    StartBattleResponse,
)
from starkeeper.systems.empires.battle.fleets import mustered
from starkeeper.systems.empires.battle.turns import FleetBattle
from starkeeper.systems.empires.catalog import EXTREME, RANGES, Chart
from starkeeper.systems.empires.rules import gunnery


def resolve_shot(request: ResolveShotRequest, roll: Narrator) -> ResolveShotResponse:
    chart, level = Chart(request.options), request.level or 1
    weapon, at = chart.weapons.find(request.weapon, "weapon"), RANGES.find(request.range, "range")
    if (number := gunnery.table_number(weapon, level, at)) is None:
        limit = f" below level {gunnery.LONG_REACH_LEVEL}" if at.steps < len(weapon.to_hit) else ""
        raise not_allowed("OUT_OF_RANGE", f"{weapon.name} cannot fire at {at.name} range{limit}. Close in.", "range")
    conditions = gunnery.Conditions(
        request.electronics - request.target_electronics,
        request.scanners_lost,
        request.target_ecm_lost,
        request.target_em_shield_lost or request.target_shield_raised,
    )
    conditions.cite(roll)
    shot = gunnery.shoot(weapon, number, conditions.terms(weapon, request.modifiers), roll)
    roll.say(f"{weapon.name} {level} at {at.name} range {shot.working}.")
    reply = ResolveShotResponse(hit=shot.hit, chance=shot.chance, total=shot.total, against=shot.needed)
    reply.critical_chance = gunnery.at_or_under(weapon.critical_on or 2)
    if shot.critical:
        critical = gunnery.critical_hit(roll)
        roll.say(f"Critical {critical.row}: {critical.words}.")
        reply.critical = critical.kind
        if critical.rounds:
            reply.rounds = critical.rounds
    if shot.hit:
        reply.damage = gunnery.damage_of(weapon, level, request.axial, chart)
        reply.damage *= 2 if reply.critical == Critical.DOUBLE_DAMAGE else 1
        roll.say(f"It does {reply.damage} damage{' from an axial mount' if request.axial else ''}.")
        if request.axial:
            roll.cite("axial")
    return reply


def start_battle(request: StartBattleRequest, roll: Narrator) -> StartBattleResponse:
    state = Battle(
        name=request.name,
        external_id=request.external_id,
        secrecy=request.secrecy,
        round=1,
        phase=Phase.MANOEUVRE,
        range=request.range or EXTREME.name,
        fleets=mustered(request.fleets, Chart(request.options)),
        options=request.options,
    )
    battle = FleetBattle(state)
    with roll.secretly(concealed(state)):
        roll.cite("battle-range")
        roll.say(f"{listing(side.name for side in battle.sides)} meet at {state.range} range.")
        battle.move_on(roll)
    return StartBattleResponse(
        battle=state, turn=battle.turn(), legal_actions=battle.legal_actions(), events=battle.events
    )


def advance_battle(request: AdvanceBattleRequest, roll: Narrator) -> AdvanceBattleResponse:
    battle = take_up(request, "battle", FleetBattle)
    play_on(battle, battle.move_on, request, roll)
    state, turn = battle.state, battle.turn()
    if not battle.events:
        roll.say(turn.summary, about=[state])
    return AdvanceBattleResponse(battle=state, turn=turn, legal_actions=battle.legal_actions(), events=battle.events)
