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
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleCourse
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.gen.onedice.v1.ship_pb import ShipCondition, ShipWeapon, ShipWeaponKind
from starkeeper.systems.onedice.checks import check_chance
from starkeeper.systems.onedice.healing import MENDING_TARGETS
from starkeeper.systems.onedice.ships import locations, upkeep
from starkeeper.systems.onedice.ships.battles import arrivals, crews, gunnery
from starkeeper.systems.onedice.ships.battles.moves import allowed
from starkeeper.systems.onedice.ships.battles.scene import Scene, can_fight, ship_of
from starkeeper.systems.onedice.ships.figures import defence_now

Idea = tuple[BattleAction, BattleCombatant | None]
_MEAN_REPAIR = {Mending.HALF_DIE: 1.5, Mending.ONE_DIE: 3.5, Mending.DOUBLE_DIE: 7.0}


def choose(scene: Scene, me: BattleCombatant) -> BattleAction:
    action, foe = next(idea for idea in _ideas(scene, me) if allowed(scene, me, *idea))
    action.actor, action.target = me.id, foe.id if foe else ""
    return action


def _ideas(scene: Scene, me: BattleCombatant) -> Iterator[Idea]:
    ship = ship_of(me)
    if partner := scene.partner(me):
        crew = ship_of(partner).crew
        if crew and (not crew.health or crews.crew_attack(me).bonus + 6 > crew.defence):
            yield BattleAction(board=pb.BattleBoard()), partner
        yield BattleAction(cast_off=pb.BattleCastOff()), partner
    foes = [foe for foe in scene.known_foes(me) if can_fight(foe)]
    foes.sort(key=lambda foe: (scene.range(me, foe), ship_of(foe).health))
    arms = _best_rolls(scene, me)
    strongest = max((best for _, best in arms), default=0)
    prey = [foe for foe in foes if strongest > defence_now(ship_of(foe))]

    ready = [(arm, best) for arm, best in arms if not gunnery.weapon_bar(me, arm)]

    def hurting(foe: BattleCombatant) -> list[ShipWeapon]:
        defence = defence_now(ship_of(foe))
        return [arm for arm, best in ready if best > defence]

    def reaching(foe: BattleCombatant) -> list[ShipWeapon]:
        return [weapon for weapon in hurting(foe) if scene.range(me, foe) in gunnery.RANGES[weapon.kind]]

    def too_far(foe: BattleCombatant) -> bool:
        return any(scene.range(me, foe) > max(gunnery.RANGES[weapon.kind]) for weapon in hurting(foe))

    harmless = not prey and not arrivals.fighters_aboard(ship)
    if me.course == BattleCourse.FLEEING or (foes and (harmless or ship.condition != ShipCondition.SOUND)):
        yield BattleAction(flee=pb.BattleFlee()), None
    elif prey and not any(map(reaching, prey)):
        yield from ((BattleAction(close_in=pb.BattleCloseIn()), foe) for foe in prey if too_far(foe))
    if ship.barrages and any(_threatens(scene, foe, me) for foe in foes):
        yield BattleAction(barrage=pb.BattleBarrage()), None
    if foes and me.course != BattleCourse.FLEEING and arrivals.fighters_aboard(ship):
        yield BattleAction(launch=pb.BattleLaunch()), None
    yield from ((BattleAction(fire=pb.BattleFire()), foe) for foe in prey if reaching(foe))
    if ship.health < ship.max_health and (mending := _best_repair(scene, me)):
        yield BattleAction(repair=pb.BattleRepair(mending=mending)), None
    if not foes and not me.unwary:
        yield BattleAction(scan=pb.BattleScan()), None
    yield BattleAction(hold=pb.BattleHold()), None


def _gravity(scene: Scene, me: BattleCombatant) -> int:
    return sum(value for _, value in locations.gravity(scene.where, me.black_hole_pull))


def _best_rolls(scene: Scene, me: BattleCombatant) -> list[tuple[ShipWeapon, int]]:
    """Return each weapon that works or is only recharging, with the best that it can roll."""
    ship, arms = ship_of(me), []
    for weapon in ship.weapons:
        bar = gunnery.weapon_bar(me, weapon)
        if bar is None or (weapon.kind == ShipWeaponKind.ENERGY_TORPEDOES and bar.reason == "RECHARGING"):
            arms.append((weapon, 6 + gunnery.shot(ship, weapon).bonus - _gravity(scene, me)))
    return arms


def _threatens(scene: Scene, foe: BattleCombatant, me: BattleCombatant) -> bool:
    near = [weapon for weapon in ship_of(foe).weapons if scene.range(me, foe) in gunnery.RANGES[weapon.kind]]
    return any(gunnery.barrage_against(ship_of(me), weapon) and not gunnery.weapon_bar(foe, weapon) for weapon in near)


def _best_repair(scene: Scene, me: BattleCombatant) -> Mending | None:
    effort = upkeep.repair_attempt(ship_of(me), crews.spare_strong(me))

    def worth(mending: Mending) -> float:
        return _MEAN_REPAIR[mending] * check_chance(effort, MENDING_TARGETS[mending] + _gravity(scene, me))

    best = max(_MEAN_REPAIR, key=worth)
    return best if worth(best) else None
