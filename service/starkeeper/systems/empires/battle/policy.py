"""The policy of automatic play. It rolls no dice, and never looks at what the enemy has chosen."""

from collections.abc import Sequence

from starkeeper.gen.empires.v1.battle_pb import Course, Order, OrderKind, Targeting
from starkeeper.systems.empires.battle.fleets import Side, Warship
from starkeeper.systems.empires.catalog import BANDS, POINT_BLANK, RANGES, Chart, Range
from starkeeper.systems.empires.rules.gunnery import at_or_under, damage_of, table_number


def course_for(side: Side, at: Range, chart: Chart) -> Course:
    wanted = _wanted_range(side, chart)
    if wanted is None or wanted.steps > at.steps:
        return Course.OPEN
    return Course.HOLD if wanted == at else Course.CLOSE


def _wanted_range(side: Side, chart: Chart) -> Range | None:
    """Return None to withdraw."""
    orders = side.orders
    if side.may_withdraw:
        whole = sum(ship.figures.max_boxes for ship in side.ships)
        left = sum(ship.figures.boxes for ship in side.fighting)
        if (whole - left) * 100 >= orders.withdraw_at * whole:
            return None
    ours = _firepower(side, chart)
    if not any(ours):
        return POINT_BLANK if orders.ram else None
    if orders.range:
        return RANGES.find(orders.range)
    theirs = _firepower(side.enemy, chart)
    return max((at for at in BANDS if ours[at.steps]), key=lambda at: ours[at.steps] - theirs[at.steps])


def _firepower(side: Side, chart: Chart) -> list[int]:
    """The damage expected of a round's fire at each range, in 36ths, by the table's bare numbers."""
    if side.firepower is not None:
        return side.firepower
    boxes: dict[tuple[str, int, bool], int] = {}
    for ship in side.fighting:
        for gun in ship.guns:
            assert gun.weapon is not None
            key = gun.weapon.name, gun.fitting.level, gun.axial
            boxes[key] = boxes.get(key, 0) + gun.boxes
    power = [0] * len(BANDS)
    for key, count in boxes.items():
        if key not in chart.firepower:
            chart.firepower[key] = _expected(*key, chart)
        power = [total + count * each for total, each in zip(power, chart.firepower[key], strict=True)]
    side.firepower = power
    return power


def _expected(name: str, level: int, axial: bool, chart: Chart) -> list[int]:
    weapon = chart.weapons.find(name)
    damage = damage_of(weapon, level, axial, chart)
    return [damage * round(36 * at_or_under(table_number(weapon, level, at) or 0)) for at in BANDS]


def orders_for(side: Side, at: Range) -> dict[str, Order]:
    """Plan the round for every ship of a side at once, so that the work is in line with their number."""
    orders, enemies = side.orders, side.enemy.fighting
    beaten = (
        [ship for ship in enemies if ship.beaten] if side.demands and not side.enemy.government.never_surrenders else []
    )
    targets = _targets([ship for ship in enemies if not (beaten and ship.beaten)] or enemies, orders.targeting)
    hulks = [ship for ship in side.enemy.ships if ship.present and not ship.crewed] if at == POINT_BLANK else []
    plan = {}
    for place, ship in enumerate(side.fighting):
        order = plan[ship.id] = Order()
        if ship.shield_left:
            order.raise_shield = not orders.shields_down
        target = targets[place % len(targets)].id
        if beaten:
            order.kind, order.target = OrderKind.DEMAND_SURRENDER, beaten.pop().id
        elif ship.reaching(at):
            order.kind, order.target = OrderKind.FIRE, target
        elif orders.ram and at == POINT_BLANK and ship.figures.speed and not ship.guns:
            order.kind, order.target = OrderKind.RAM, target
        elif hulks and ship.figures.speed:
            order.kind, order.target = OrderKind.CAPTURE, hulks.pop().id
        else:
            order.kind = OrderKind.HOLD
    return plan


def _targets(enemies: Sequence[Warship], targeting: Targeting) -> Sequence[Warship]:
    if targeting in (Targeting.WEAKEST, Targeting.STRONGEST):
        pick = min if targeting == Targeting.WEAKEST else max
        return [pick(enemies, key=lambda ship: ship.figures.boxes)]
    return enemies
