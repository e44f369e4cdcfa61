"""Automatic play, as docs/games/empires.md describes it.

It rolls no dice, and never looks at the enemy's orders or at a concealed ship's figures.
"""

from collections.abc import Sequence
from itertools import groupby

from starkeeper.gen.empires.v1.battle_pb import Aim, Course, Order, OrderKind, Targeting
from starkeeper.systems.empires.battle.fleets import Side, Warship
from starkeeper.systems.empires.catalog import BANDS, POINT_BLANK, RANGES, Range
from starkeeper.systems.empires.rules.firepower import Firepower, combined

_PATIENCE = 30
"""Each round is counted as costing a fleet its boxes divided by this, so that it does not snipe for ever."""
_SURRENDER_CHANCE = 1 / 3


class _Unknown:
    """An enemy whose figures are concealed. It is assumed to be like the flagship that faces it."""

    beaten = False

    def __init__(self, ship: Warship, flagship: Warship) -> None:
        self.id = ship.id
        self.figures = flagship.figures
        self.firepower = flagship.firepower


_Enemy = Warship | _Unknown


def _enemies(side: Side) -> Sequence[_Enemy]:
    """Return the enemies as the side knows them. Hidden ships are included only when no other is left."""
    flagship = side.flagship
    ships = side.enemy.fighting
    if not side.enemy.has_secrets:
        return ships
    seen = [ship for ship in ships if flagship.sees(ship)]
    return [ship if flagship.knows(ship) else _Unknown(ship, flagship) for ship in seen or ships]


def _enemy_firepower(side: Side) -> Firepower:
    if not side.enemy.has_secrets:
        return side.enemy.firepower
    return combined(*[enemy.firepower for enemy in _enemies(side)])


def box_worth(enemy: _Enemy, at: Range) -> float:
    """Return the firepower that the enemy loses for each box of damage."""
    return enemy.firepower.threat[at.steps] / enemy.figures.boxes


def course_for(side: Side, at: Range) -> Course:
    if _has_lost_enough(side):
        return Course.OPEN
    ours = side.firepower.damage
    if not any(ours) and not side.orders.ram:
        return Course.OPEN
    theirs = _enemy_firepower(side).damage
    wanted = _wanted_range(side, ours, theirs)
    if wanted.steps >= at.steps:
        return Course.HOLD if wanted == at else Course.OPEN
    is_a_vain_chase = side.enemy.fleet.opening and side.enemy.steers and not ours[at.steps] and not theirs[at.steps]
    return Course.HOLD if is_a_vain_chase else Course.CLOSE


def _has_lost_enough(side: Side) -> bool:
    if not side.may_withdraw:
        return False
    whole = sum(ship.figures.max_boxes for ship in side.ships)
    left = sum(ship.figures.boxes for ship in side.fighting)
    return (whole - left) * 100 >= side.orders.withdraw_at * whole


def _wanted_range(side: Side, ours: Sequence[float], theirs: Sequence[float]) -> Range:
    if not any(ours):
        return POINT_BLANK  # To ram.
    if side.orders.range:
        return RANGES.find(side.orders.range)
    waiting = sum([ship.figures.boxes for ship in side.fighting]) / _PATIENCE
    returns = [dealt / (taken + waiting) for dealt, taken in zip(ours, theirs, strict=True)]
    return BANDS[returns.index(max(returns))]


def orders_for(side: Side, at: Range) -> dict[str, Order]:
    """Plan the orders of all a side's ships at once, so that the work grows only with their number."""
    enemies = _enemies(side)
    plan = _demands(side, enemies, at)
    if called_on := {order.target for order in plan.values()}:
        enemies = [enemy for enemy in enemies if enemy.id not in called_on] or enemies
    targets = _Targets(enemies, side.orders.targeting, at)
    hulks = _hulks(side) if at == POINT_BLANK else []
    for ship in side.fighting:
        if ship.id in plan:
            continue
        order = plan[ship.id] = Order()
        if ship.reaching(at):
            order.kind = OrderKind.FIRE
            targets.aim(order, ship, at)
        elif side.orders.ram and at == POINT_BLANK and ship.figures.speed and not ship.guns:
            order.kind = OrderKind.RAM
            order.target = targets.take(ship.figures.boxes)
        elif hulks and ship.figures.speed:
            order.kind = OrderKind.CAPTURE
            order.target = hulks.pop().id
        else:
            order.kind = OrderKind.HOLD
    _set_shields(plan, side, at)
    return plan


def _hulks(side: Side) -> list[Warship]:
    return [ship for ship in side.enemy.ships if ship.is_active and not ship.crewed and side.flagship.sees(ship)]


def _demands(side: Side, enemies: Sequence[_Enemy], at: Range) -> dict[str, Order]:
    """Order the ships that would lose the least fire to demand the surrender of the most dangerous beaten enemies.

    A fleet with no weapons makes no demands.
    """
    if not side.may_demand or side.enemy.government.never_surrenders or not any(side.firepower.damage):
        return {}
    beaten = [enemy for enemy in enemies if enemy.beaten]
    if not beaten:
        return {}

    def fire_of(ship: Warship) -> float:
        return 0 if ship.state.fire_control_out else ship.firepower.damage[at.steps]

    def threat_of(enemy: _Enemy) -> float:
        return enemy.firepower.threat[at.steps]

    beaten.sort(key=threat_of, reverse=True)
    best_worth = max([box_worth(enemy, at) for enemy in enemies])
    return {
        ship.id: Order(kind=OrderKind.DEMAND_SURRENDER, target=enemy.id)
        for ship, enemy in zip(sorted(side.fighting, key=fire_of), beaten, strict=False)
        if side.always_demands or _SURRENDER_CHANCE * threat_of(enemy) > fire_of(ship) * best_worth
    }


class _Targets:
    """Shares a side's fire out among the enemy."""

    def __init__(self, enemies: Sequence[_Enemy], targeting: Targeting, at: Range) -> None:
        if targeting == Targeting.WEAKEST:
            enemies = [min(enemies, key=lambda enemy: enemy.figures.boxes)]
        elif targeting == Targeting.STRONGEST:
            enemies = [max(enemies, key=lambda enemy: enemy.figures.boxes)]
        elif targeting != Targeting.SPREAD and len(enemies) > 1:
            enemies = sorted(enemies, key=lambda enemy: box_worth(enemy, at), reverse=True)
        self._enemies = enemies
        self._pairs_off = targeting == Targeting.SPREAD
        self._place = 0
        self._expected = 0.0
        """The expected damage that has been aimed at the current target so far."""

    def take(self, damage: float) -> str:
        """Return the target for this much damage. Move on to the next enemy once this one has enough aimed at it."""
        enemy = self._enemies[self._place]
        self._expected += damage
        if self._pairs_off or self._expected >= enemy.figures.boxes:
            self._place = (self._place + 1) % len(self._enemies)
            self._expected = 0
        return enemy.id

    def aim(self, order: Order, ship: Warship, at: Range) -> None:
        """Aim a ship's guns. Split them between targets only if the current target does not need them all."""
        damage = ship.firepower.damage[at.steps]
        is_all_needed = self._expected + damage <= self._enemies[self._place].figures.boxes
        if is_all_needed or self._pairs_off or len(self._enemies) == 1 or len(ship.guns) == 1:
            order.target = self.take(damage)
            return
        for fitting, guns in groupby(ship.reaching(at), lambda gun: gun.id):
            target = self.take(sum([gun.chance() * gun.damage for gun in guns]))
            order.target = order.target or target
            if target != order.target:
                order.aims.append(Aim(fitting=fitting, target=target))


def _set_shields(plan: dict[str, Order], side: Side, at: Range) -> None:
    """Raise each shield that should stop more damage than it attracts, given an even share of the enemy's fire."""
    shielded = [ship for ship in side.fighting if ship.shield_left]
    if not shielded:
        return
    ships = len(side.fighting)
    fire = _enemy_firepower(side)
    if_lowered = fire.damage[at.steps] / ships
    if_raised = fire.damage_if_exposed[at.steps] / ships
    hits = fire.hits_if_exposed[at.steps] / ships
    for ship in shielded:
        stopped = min(ship.shield_left * min(hits, 1), if_raised)
        drawn = 0 if ship.damage.em_shield_lost else if_raised - if_lowered
        if side.orders.shields_down:
            plan[ship.id].raise_shield = False
        elif if_raised:
            plan[ship.id].raise_shield = stopped > drawn
