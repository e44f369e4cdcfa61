"""What a ship does when it has no orders. It takes the first of these that it can:

1. Docked, it attacks the other crew if it can hurt them, and otherwise casts off.
2. It flees if it is already fleeing, is at half Health, or can hurt no foe that it knows of.
3. It closes with the nearest foe that it can hurt, if no ready weapon reaches one.
4. It puts up a barrage that would hinder a foe's torpedoes, and launches its fighters.
5. It fires on the nearest foe that it can hurt; of two as near, on the one with less Health.
6. It repairs, or sweeps for foes if it knows of none, or holds.
"""

from collections.abc import Iterator

from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1.battle_pb import BattleCourse, BattleRange
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.gen.onedice.v1.ship_pb import ShipCondition, ShipWeaponKind
from starkeeper.systems.onedice.battle import arrivals, crews, gunnery
from starkeeper.systems.onedice.battle.actions import allowed
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships import locations, upkeep
from starkeeper.systems.onedice.rules.ships.figures import defence_now

Idea = tuple[BattleAction, Warship | None]
_MEAN_REPAIR = {Mending.HALF_DIE: 1.5, Mending.ONE_DIE: 3.5, Mending.DOUBLE_DIE: 7.0}


def choose(scene: Scene, me: Warship) -> Act:
    action, foe = next(idea for idea in _ideas(scene, me) if allowed(scene, me, *idea))
    return Act(scene, me, action, foe or me)


def _ideas(scene: Scene, me: Warship) -> Iterator[Idea]:
    ship = me.ship
    if partner := scene.partner(me):
        crew = partner.ship.crew
        if crew and (not crew.health or crews.crew_attack(me).bonus + 6 > crew.defence):
            yield BattleAction(board=pb.BattleBoard()), partner
        yield BattleAction(cast_off=pb.BattleCastOff()), partner
    ranges = scene.contacts.ranges[me.id]
    foes = [foe for foe in scene.known_foes(me) if foe.ship.health > 0]
    foes.sort(key=lambda foe: (ranges[foe.id], foe.ship.health))
    ready, strongest = _best_rolls(scene, me)
    prey = [foe for foe in foes if strongest > defence_now(foe.ship)]

    def in_reach(foe: Warship) -> bool:
        defence, distance = defence_now(foe.ship), ranges[foe.id]
        return any(best > defence and distance in reach for reach, best in ready)

    def too_far(foe: Warship) -> bool:
        return any(best > defence_now(foe.ship) and ranges[foe.id] > max(reach) for reach, best in ready)

    target = next(filter(in_reach, prey), None)
    harmless = not prey and not arrivals.fighters_aboard(ship)
    if me.state.course == BattleCourse.FLEEING or (foes and (harmless or ship.condition != ShipCondition.SOUND)):
        yield BattleAction(flee=pb.BattleFlee()), None
    elif target is None:
        yield from ((BattleAction(close_in=pb.BattleCloseIn()), foe) for foe in prey if too_far(foe))
    if ship.barrages and any(_threatens(scene, foe, me) for foe in foes):
        yield BattleAction(barrage=pb.BattleBarrage()), None
    if foes and me.state.course != BattleCourse.FLEEING and arrivals.fighters_aboard(ship):
        yield BattleAction(launch=pb.BattleLaunch()), None
    if target:
        yield from ((BattleAction(fire=pb.BattleFire()), foe) for foe in prey if foe is target or in_reach(foe))
    if ship.health < ship.max_health and (mending := _best_repair(scene, me)):
        yield BattleAction(repair=pb.BattleRepair(mending=mending)), None
    if not foes and not me.state.unwary:
        yield BattleAction(scan=pb.BattleScan()), None
    yield BattleAction(hold=pb.BattleHold()), None


def _gravity(scene: Scene, me: Warship) -> int:
    return sum(value for _, value in locations.gravity(scene.where, me.state.black_hole_pull))


def _best_rolls(scene: Scene, me: Warship) -> tuple[list[tuple[tuple[BattleRange, ...], int]], int]:
    """Return the ranges and best roll of each ready weapon, and the best of all, counting those that are recharging."""
    ship = me.ship
    best_face = 6 - _gravity(scene, me)
    ready, rolls = [], []
    for weapon in ship.weapons:
        now = gunnery.is_ready(me, weapon)
        if now or (weapon.kind == ShipWeaponKind.ENERGY_TORPEDOES and gunnery.works(ship, weapon)):
            rolls.append(best_face + gunnery.shot(ship, weapon).bonus)
        if now:
            ready.append((gunnery.RANGES[weapon.kind], rolls[-1]))
    return ready, max(rolls, default=0)


def _threatens(scene: Scene, foe: Warship, me: Warship) -> bool:
    near = [weapon for weapon in foe.ship.weapons if scene.range(me, foe) in gunnery.RANGES[weapon.kind]]
    return any(gunnery.barrage_against(me.ship, weapon) and gunnery.is_ready(foe, weapon) for weapon in near)


def _best_repair(scene: Scene, me: Warship) -> Mending | None:
    effort = upkeep.repair_attempt(me.ship, crews.spare_strong(me))

    def worth(mending: Mending) -> float:
        return _MEAN_REPAIR[mending] * check_chance(effort, MENDING_TARGETS[mending] + _gravity(scene, me))

    best = max(_MEAN_REPAIR, key=worth)
    return best if worth(best) else None
