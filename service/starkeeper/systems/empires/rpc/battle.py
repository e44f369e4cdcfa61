from starkeeper.core.errors import not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import advance, start
from starkeeper.gen.empires.v1.battle_pb import Critical
from starkeeper.gen.empires.v1.battle_service_pb import (
    AdvanceBattleRequest,
    AdvanceBattleResponse,
    ResolveShotRequest,
    ResolveShotResponse,
    StartBattleRequest,
    StartBattleResponse,
)
from starkeeper.systems.empires.battle.setup import BATTLES
from starkeeper.systems.empires.catalog import RANGES, Chart
from starkeeper.systems.empires.rules import gunnery


def resolve_shot(request: ResolveShotRequest, roll: Narrator) -> ResolveShotResponse:
    chart = Chart(request.options)
    level = request.level or 1
    weapon = chart.weapons.find(request.weapon, "weapon")
    at = RANGES.find(request.range, "range")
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
    roll.tell(lambda _: f"{weapon.name} {level} at {at.name} range {shot.working}.")
    reply = ResolveShotResponse(hit=shot.hit, chance=shot.chance, total=shot.total, against=shot.needed)
    reply.critical_chance = gunnery.chance_to_hit(weapon, needed=0)
    if shot.critical:
        critical = gunnery.critical_hit(roll)
        roll.tell(lambda _: f"Critical {critical.row}: {critical.words}.")
        reply.critical = critical.kind
        if critical.rounds:
            reply.rounds = critical.rounds
    if shot.hit:
        reply.damage = gunnery.damage_of(weapon, level, request.axial, chart)
        if reply.critical == Critical.DOUBLE_DAMAGE:
            reply.damage *= 2
        roll.tell(lambda _: f"It does {reply.damage} damage{' from an axial mount' if request.axial else ''}.")
        if request.axial:
            roll.cite("axial")
    return reply


def start_battle(request: StartBattleRequest, roll: Narrator) -> StartBattleResponse:
    return start(BATTLES, request, roll).reply(StartBattleResponse)


def advance_battle(request: AdvanceBattleRequest, roll: Narrator) -> AdvanceBattleResponse:
    return advance(BATTLES, request, roll).reply(AdvanceBattleResponse)
