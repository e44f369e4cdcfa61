"""What a crew with no orders does. The policy is stated in docs/spacerock.md, and rolls no dice."""

from collections.abc import Iterator
from contextlib import suppress

from starkeeper.core.errors import CallError
from starkeeper.gen.spacerock.v1.battle_pb import HazardKind
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, EndTurn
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
from starkeeper.systems.spacerock import ships
from starkeeper.systems.spacerock.attacks import by_size
from starkeeper.systems.spacerock.battlespace import towards
from starkeeper.systems.spacerock.choices import allowed, as_action, plain_courses
from starkeeper.systems.spacerock.courses import Course, plot
from starkeeper.systems.spacerock.orders import Plan, weapon_of
from starkeeper.systems.spacerock.scene import Craft

_FATAL = 100


def choose(plan: Plan) -> Action:
    for order in _wishes(plan):
        if allowed(plan, order):
            return as_action(plan.craft, order)
    return Action(actor=plan.craft.id, end_turn=EndTurn())


def _wishes(plan: Plan) -> Iterator[Order]:
    """Yield orders, most wanted first. A lone fighter pilot gets only the first that is legal."""
    ship, given = plan.ship, {task.department for task in plan.tasks}
    failing = 3 * ship.hull <= ship.max_hull
    target = _target(plan)
    flying = Department.PILOTING not in given
    if failing and ship.fuel_rods and flying:
        yield from _escape(plan)
    if flying and _danger(plan, plan.course):
        yield from _flight(plan, target)
    yield from _gunnery(plan, target)
    if flying:
        yield from _flight(plan, target)
    if ship.energy and ship.max_shields - ship.shields >= 2:
        yield Order(boost=Boost(kind=BoostKind.SHIELDS))
    if shooter := next((task for task in plan.tasks if task.module and task.target), None):
        if ship.energy:
            yield Order(boost=Boost(kind=BoostKind.WEAPONS))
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
        ignored = by_size(plan.ship, enemy.ship, plan.space.options).ignored
        return ignored, enemy.hidden, abs(enemy.place.band - plan.craft.place.band), enemy.ship.hull

    return min(plan.space.enemies(plan.craft), key=order)


def _can_hurt(plan: Plan, weapon: Module, target: Craft) -> bool:
    ship, options = target.ship, plan.space.options
    sizes = by_size(plan.ship, ship, options)
    useless = {
        Harm.SHIELDS_ONLY: not ship.shields,
        Harm.HULL_ONLY: bool(ship.shields) and not (sizes.overwhelming or options.hull_only_skips_shields),
        Harm.ENGINES: not (ship.shields or ship.engines),
        Harm.SYSTEMS: not (ship.shields or ship.systems),
    }
    return not sizes.ignored and not useless.get(weapon.harm, False)


def _gunnery(plan: Plan, target: Craft) -> Iterator[Order]:
    fighter = ships.is_fighter(plan.ship)
    gunners = [member for member in plan.ship.crew if member.department == Department.WEAPONS]
    gunners = [member for member in gunners or (plan.ship.crew[-1:] if fighter else []) if plan.is_free(member)]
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
        return 3 * bool(course.crash)
    danger = sum(field.level for field in (*course.fields, *space.at(HazardKind.ASTEROID_FIELD, course.band)))
    danger += 3 * (len(course.atmospheres) + bool(course.crash))
    for hole in space.hazards(HazardKind.BLACK_HOLE):
        danger += _FATAL * (abs(hole.band - course.band) <= plan.ship.inertia)
    return danger


def _courses(plan: Plan, manoeuvre: Manoeuvre) -> list[tuple[list[Leg], Course]]:
    reach = plan.ship.movement * (2 if manoeuvre == Manoeuvre.BOOST else 1)
    fly, found = Fly(manoeuvre=manoeuvre), []
    if allowed(plan, Order(fly=fly)):  # Somebody can fly the ship, so only the course itself can be refused.
        for legs in plain_courses(reach, plan.ship.inertia):
            fly.legs = legs
            with suppress(CallError):
                found.append((legs, plot(plan.space, plan.craft, fly, plan.course)))
    return found


def _escape(plan: Plan) -> Iterator[Order]:
    for legs, course in _courses(plan, Manoeuvre.UNSPECIFIED):
        if not course.crash and plan.space.clear_to_jump(plan.craft, course.band, course.heading):
            yield Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.JUMP))
            if len(plan.ship.crew) > 1:
                operator = plan.ship.crew[-1].id if ships.is_fighter(plan.ship) else ""
                yield Order(crew=operator, astrogate=Astrogate())
            return


def _flight(plan: Plan, target: Craft) -> Iterator[Order]:
    def merit(option: tuple[list[Leg], Course]) -> tuple[int, bool, bool, int, int]:
        course, there = option[1], target.place.band
        bearing = towards(course.band, there)
        distance = abs(abs(there - course.band) - 1)
        return _danger(plan, course), bearing != target.heading, bearing == -course.heading, distance, course.spent

    options = _courses(plan, Manoeuvre.UNSPECIFIED)
    legs, course = min(options, key=merit, default=([], plan.course))
    if options and _danger(plan, course) >= _FATAL:
        yield Order(fly=Fly(legs=min(_courses(plan, Manoeuvre.BOOST), key=merit)[0], manoeuvre=Manoeuvre.BOOST))
    evade = Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.EVADE))
    evasion = allowed(plan, evade)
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
    hurt = [score for score in ships.SCORE_NAMES if 0 < ships.score_of(ship, score) < ships.full_score(ship, score)]
    hurt = [score for score in hurt if all(task.order.repair != Repair(score=score) for task in plan.tasks)]
    coming = {task.order.switch_department.department for task in plan.tasks if task.order.switch_department}
    staffed = coming | {member.department for member in ship.crew}
    wanted = [Department.PILOTING, *([Department.WEAPONS] if ships.guns(ship) else [])]
    empty = [] if ships.is_fighter(ship) else [department for department in wanted if department not in staffed]
    for member in reversed(ship.crew) if hurt or empty else ():
        if plan.is_free(member):
            if empty and member.department not in wanted:
                yield Order(crew=member.id, switch_department=SwitchDepartment(department=empty[0]))
            able = (*ship.repair_kits, *member.repair_skills)
            yield from (Order(crew=member.id, repair=Repair(score=score)) for score in hurt if score in able)
