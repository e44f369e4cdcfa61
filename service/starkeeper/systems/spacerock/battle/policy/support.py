"""What systems, engineering, command and spare hands do with no orders."""

from collections.abc import Iterator

from starkeeper.gen.spacerock.v1.order_pb import (
    Activate,
    Boost,
    BoostKind,
    Encourage,
    Manoeuvre,
    Order,
    Repair,
    SwitchDepartment,
)
from starkeeper.gen.spacerock.v1.ship_pb import Activation, Department, Score
from starkeeper.systems.spacerock.battle.actions import Plan, Task
from starkeeper.systems.spacerock.battle.policy.outlook import Outlook
from starkeeper.systems.spacerock.rules import ships

_ROLLED = (Manoeuvre.EVADE, Manoeuvre.RAM)


def defend(outlook: Outlook) -> Iterator[Order]:
    """Activate a screen or jammers. A fighter does so only if it has no gun, because it would give up its shot."""
    if not outlook.defences or (outlook.is_fighter and outlook.guns) or outlook.plan.is_at_work(Department.SYSTEMS):
        return
    operators = [member for member in outlook.free(Department.SYSTEMS) if member is not outlook.warship.pilot]
    if not operators or outlook.is_leaving():
        return
    for module in outlook.defences:
        jams = module.activation == Activation.JAM_WEAPONS
        if _wants_to_jam(outlook) if jams else outlook.gains_by_impairing() and not outlook.warship.state.screened:
            yield Order(crew=operators[0].id, activate=Activate(module=module.id))
            outlook.is_jamming |= jams
            return


def _wants_to_jam(outlook: Outlook) -> bool:
    """Whether the ship is failing and could use time to repair or jump.

    It never jams a shot that its fleet has ordered.
    """
    if not (outlook.is_failing and outlook.is_under_fire()):
        return False
    can_mend = any(ships.means_to_mend(outlook.ship, member, Score.HULL) for member in outlook.ship.crew)
    is_firing = any(order.attack or (order.fly and order.fly.module) for order in outlook.plan.fleet_orders())
    return (can_mend or outlook.wants_out()) and not is_firing


def _shots(plan: Plan) -> list[Task]:
    """Return the ship's attacks, the gunners' first."""
    return sorted(plan.shots(), key=lambda task: task.order.attack is None)


def boost(outlook: Outlook) -> Iterator[Order]:
    ship = outlook.ship
    plan = outlook.plan
    may_strain = ship.hull < ship.max_hull and 2 * (ship.engines - 1) >= ship.max_engines and not outlook.is_leaving()
    if ship.engines_failed or not (ship.energy or may_strain) or plan.is_at_work(Department.ENGINEERING):
        return
    for member in outlook.free(Department.ENGINEERING)[:1]:
        if not ship.energy and Score.HULL in member.repair_skills:
            return  # They do more good mending the hull.
        if ship.max_shields - ship.shields >= 2 and not outlook.is_leaving():
            yield Order(crew=member.id, boost=Boost(kind=BoostKind.SHIELDS))
        elif (shots := _shots(plan)) and shots[0].module:
            yield Order(crew=member.id, boost=Boost(kind=BoostKind.WEAPONS, module=shots[0].module.id))


def encourage(outlook: Outlook) -> Iterator[Order]:
    plan = outlook.plan
    warship = outlook.warship
    captains = [member for member in outlook.free(Department.COMMAND) if member.fatigue < ships.MOST_FATIGUE]
    if not captains or plan.command_taken():
        return
    rollers = [task.member for task in _shots(plan)]
    rollers += [task.member for task in plan.tasks if task.order.fly and task.order.fly.manoeuvre in _ROLLED]
    if outlook.space.in_black_hole(warship) and warship.pilot and warship.ship.engines:
        rollers = [warship.pilot]
    if rollers:
        yield Order(crew=captains[0].id, encourage=Encourage(crew=rollers[0].id))


def needed_seats(outlook: Outlook) -> list[Department]:
    """Return a department for each seat that has work to do, with the most needed first."""
    ship = outlook.ship
    seats = [Department.PILOTING] if ship.engines or outlook.pilots_guns else []
    if outlook.guns:
        seats.append(Department.WEAPONS)
    if ship.systems and (outlook.defences or ship.fuel_rods):
        seats.append(Department.SYSTEMS)
    if ship.energy and ship.engines and not ship.engines_failed:
        seats.append(Department.ENGINEERING)
    return seats + [Department.WEAPONS] * (len(outlook.guns) - 1)


def fill_seats(outlook: Outlook) -> Iterator[Order]:
    """Move idle crew to the empty seats that have work to do. Nobody leaves a seat that is needed more."""
    if outlook.is_fighter:
        return
    plan = outlook.plan
    seats = needed_seats(outlook)
    coming = {task.member.id: move.department for task in plan.tasks if (move := task.order.switch_department)}
    unseated = list(outlook.ship.crew)
    for place, seat in enumerate(seats):
        sitter = next((member for member in unseated if coming.get(member.id, member.department) == seat), None)
        if sitter is None:
            later = seats[place + 1 :]
            free = [member for member in unseated if plan.is_free(member)]
            sitter = min(free, key=lambda one: (one.department in later, bool(one.department)), default=None)
            if sitter is None:
                continue
            yield Order(crew=sitter.id, switch_department=SwitchDepartment(department=seat))
        unseated = [member for member in unseated if member is not sitter]


def repair(outlook: Outlook) -> Iterator[Order]:
    ship = outlook.ship
    plan = outlook.plan
    if not ship.repair_kits and not any(member.repair_skills for member in ship.crew):
        return
    for score in ships.SCORE_NAMES:
        is_hurt = 0 < ships.score_of(ship, score) < ships.full_score(ship, score)
        if not is_hurt or any(task.order.repair and task.order.repair.score == score for task in plan.tasks):
            continue
        able = [member for member in ship.crew if plan.is_free(member) and ships.means_to_mend(ship, member, score)]
        if able:
            best = max(able, key=lambda member: (ships.means_to_mend(ship, member, score), member.willpower))
            yield Order(crew=best.id, repair=Repair(score=score))
