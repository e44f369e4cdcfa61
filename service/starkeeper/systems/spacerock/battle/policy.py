"""What a crew with no orders does. The policy is stated in docs/spacerock.md, and rolls no dice."""

from collections.abc import Iterator
from contextlib import suppress

from starkeeper.core.errors import CallError
from starkeeper.gen.spacerock.v1.battle_pb import HazardKind
from starkeeper.gen.spacerock.v1.order_pb import (
    Activate,
    Astrogate,
    Attack,
    Boost,
    BoostKind,
    Encourage,
    Fly,
    Leg,
    Manoeuvre,
    Order,
    Repair,
    SwitchDepartment,
    SwitchWeapon,
)
from starkeeper.gen.spacerock.v1.ship_pb import Activation, Department, Harm, Module
from starkeeper.systems.spacerock.battle.actions import Plan, Task, weapon_of
from starkeeper.systems.spacerock.battle.battlespace import Course, towards
from starkeeper.systems.spacerock.battle.courses import plot
from starkeeper.systems.spacerock.battle.offers import plain_courses
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import by_size, shrugs_off
from starkeeper.systems.spacerock.rules.scene import Craft

_FATAL = 100


def choose(plan: Plan) -> Task | None:
    """Return the next order, checked; or None to end the turn."""
    for order in _wishes(plan):
        if task := _allowed(plan, order):
            return task
    return None


def _allowed(plan: Plan, order: Order) -> Task | None:
    try:
        return plan.check(order)
    except CallError:
        return None


def _wishes(plan: Plan) -> Iterator[Order]:
    """Yield orders, most wanted first. A lone fighter pilot gets only the first that is legal."""
    ship, given = plan.ship, {task.department for task in plan.tasks}
    failing = 3 * ship.hull <= ship.max_hull
    target = plan.quarry = plan.quarry or _target(plan)
    flying = Department.PILOTING not in given
    if failing and ship.fuel_rods and flying:
        yield from _escape(plan)
    if flying and _danger(plan, plan.course):
        yield from _flight(plan, target)
    yield from _gunnery(plan, target)
    if flying:
        yield from _flight(plan, target)
    energy = ship.energy and Department.ENGINEERING not in given
    if energy and ship.max_shields - ship.shields >= 2:
        yield Order(boost=Boost(kind=BoostKind.SHIELDS))
    if shooter := next((task for task in plan.tasks if task.module and task.target), None):
        if energy:
            yield Order(boost=Boost(kind=BoostKind.WEAPONS))
        if not plan.command_taken():
            yield Order(encourage=Encourage(crew=shooter.member.id))
    if Department.SYSTEMS not in given:
        for module in ship.modules:
            screen = module.activation == Activation.IMPAIR_NEXT_ATTACK and not plan.craft.place.screened
            jam = module.activation == Activation.JAM_WEAPONS and failing and not plan.space.state.jammed_turns
            if screen or jam:
                yield Order(activate=Activate(module=module.id))
    yield from _spare_hands(plan)


def _target(plan: Plan) -> Craft:
    def order(enemy: Craft) -> tuple[bool, bool, int, int]:
        ignored = shrugs_off(enemy.ship, plan.ship, plan.space.options)
        return ignored, not plan.craft.sees(enemy), abs(enemy.place.band - plan.craft.place.band), enemy.ship.hull

    return min(plan.space.enemies(plan.craft), key=order)


def _can_hurt(plan: Plan, weapon: Module, target: Craft) -> bool:
    ship, options = target.ship, plan.space.options
    if shrugs_off(ship, plan.ship, options):
        return False
    if weapon.harm == Harm.SHIELDS_ONLY:
        return ship.shields > 0
    if ship.shields:
        shielded = weapon.harm == Harm.HULL_ONLY and not options.hull_only_skips_shields
        return not shielded or by_size(plan.ship, ship, options).overwhelming
    return {Harm.ENGINES: ship.engines, Harm.SYSTEMS: ship.systems}.get(weapon.harm, 1) > 0


def _gunnery(plan: Plan, target: Craft) -> Iterator[Order]:
    gunners = [member for member in plan.ship.crew if member.department == Department.WEAPONS]
    gunners = list(filter(plan.is_free, gunners or (plan.ship.crew[-1:] if ships.is_fighter(plan.ship) else [])))
    useful = [gun for gun in plan.free_guns() if _can_hurt(plan, gun, target)] if gunners else []
    for member in gunners:
        if (held := weapon_of(plan.craft, member)) in useful:
            yield Order(crew=member.id, target=target.id, attack=Attack())
    for member in gunners if useful else ():
        if (held := weapon_of(plan.craft, member)) is None:
            yield Order(crew=member.id, target=target.id, attack=Attack(module=useful[0].id))
        elif held not in useful:
            yield Order(crew=member.id, switch_weapon=SwitchWeapon(module=useful[0].id))


def _danger(plan: Plan, course: Course) -> int:
    space = plan.space
    if not space.state.hazards:
        return 3 if course.crash else 0
    danger = sum(field.level for field in (*course.fields, *space.at(HazardKind.ASTEROID_FIELD, course.band)))
    danger += 3 * (len(course.atmospheres) + bool(course.crash))
    for hole in space.hazards(HazardKind.BLACK_HOLE):
        if abs(hole.band - course.band) <= plan.ship.inertia:
            danger += _FATAL
    return danger


def _courses(plan: Plan, manoeuvre: Manoeuvre) -> list[tuple[list[Leg], Course]]:
    reach = plan.ship.movement * (2 if manoeuvre == Manoeuvre.BOOST else 1)
    fly, found = Fly(manoeuvre=manoeuvre), []
    for legs in plain_courses(reach, plan.ship.inertia):
        fly.legs = legs
        with suppress(CallError):
            found.append((legs, plot(plan.space, plan.craft, fly, plan.course)))
    return found


def _can_fly(plan: Plan) -> bool:
    """If somebody can, only the course itself can be refused."""
    return _allowed(plan, Order(fly=Fly())) is not None


def _escape(plan: Plan) -> Iterator[Order]:
    for legs, course in _courses(plan, Manoeuvre.UNSPECIFIED) if _can_fly(plan) else ():
        if not course.crash and plan.space.clear_to_jump(course.band, course.heading, plan.space.enemies(plan.craft)):
            yield Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.JUMP))
            if len(plan.ship.crew) > 1:
                operator = plan.ship.crew[-1].id if ships.is_fighter(plan.ship) else ""
                yield Order(crew=operator, astrogate=Astrogate())
            return


def _best_course(plan: Plan, target: Craft, manoeuvre: Manoeuvre) -> tuple[list[Leg], Course]:
    def merit(option: tuple[list[Leg], Course]) -> tuple[int, bool, bool, int, int]:
        course, there = option[1], target.place.band
        bearing = towards(course.band, there)
        distance = abs(abs(there - course.band) - 1)
        return _danger(plan, course), bearing != target.heading, bearing == -course.heading, distance, course.spent

    ship = plan.ship
    start = plan.course
    space = plan.space
    # A ship that is a structure is an obstacle that moves.
    known = {} if any(place.structure for place in space.state.combatants) else space.best_courses
    key = manoeuvre, ship.movement, ship.inertia, start.band, start.heading, target.place.band, target.heading
    if key not in known:
        known[key] = min(_courses(plan, manoeuvre), key=merit)
    return known[key]


def _flight(plan: Plan, target: Craft) -> Iterator[Order]:
    """Only for a ship that has no piloting order yet."""
    able = _can_fly(plan)
    legs, course = _best_course(plan, target, Manoeuvre.UNSPECIFIED) if able else ([], plan.course)
    if able and _danger(plan, course) >= _FATAL:
        yield Order(fly=Fly(legs=_best_course(plan, target, Manoeuvre.BOOST)[0], manoeuvre=Manoeuvre.BOOST))
    evade = Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.EVADE))
    evasion = _allowed(plan, evade)
    can_evade = evasion and evasion.course and _danger(plan, evasion.course) <= _danger(plan, course)
    in_field = course.fields or plan.space.at(HazardKind.ASTEROID_FIELD, plan.course.band)
    if can_evade and (in_field or any(task.order.attack for task in plan.tasks)):
        yield evade
    for module in plan.ship.modules:
        if module.pilot_operated and module.damage and _can_hurt(plan, module, target):
            yield Order(target=target.id, fly=Fly(legs=legs, manoeuvre=Manoeuvre.MODULE, module=module.id))
    if can_evade:
        yield evade
    if legs:
        yield Order(fly=Fly(legs=legs))


def _spare_hands(plan: Plan) -> Iterator[Order]:
    ship = plan.ship
    if not (free := [member for member in reversed(ship.crew) if plan.is_free(member)]):
        return
    hurt = [score for score in ships.SCORE_NAMES if 0 < ships.score_of(ship, score) < ships.full_score(ship, score)]
    hurt = [score for score in hurt if all(task.order.repair != Repair(score=score) for task in plan.tasks)]
    coming = {task.order.switch_department.department for task in plan.tasks if task.order.switch_department}
    staffed = coming | {member.department for member in ship.crew}
    wanted = [Department.PILOTING, *([Department.WEAPONS] if ships.guns(ship) else [])]
    empty = [] if ships.is_fighter(ship) else [department for department in wanted if department not in staffed]
    for member in free:
        if empty and member.department not in wanted:
            yield Order(crew=member.id, switch_department=SwitchDepartment(department=empty[0]))
        able = (*ship.repair_kits, *member.repair_skills)
        yield from (Order(crew=member.id, repair=Repair(score=score)) for score in hurt if score in able)
