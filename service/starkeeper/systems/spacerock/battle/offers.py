"""The actions that are offered to a ship, and the words for them."""

from collections.abc import Iterable, Iterator
from functools import partial

from starkeeper.core.wording import counted, listing
from starkeeper.engine.rules import Candidate
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, CancelOrders, EndTurn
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
    Repair,
    SwitchDepartment,
    SwitchWeapon,
)
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.secrecy.subjects import NOBODY, Reader
from starkeeper.systems.spacerock.battle.actions import Plan, Task, as_order, weapon_of
from starkeeper.systems.spacerock.battle.battlespace import towards
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.scene import Warship

LONGEST_OFFERED = 12
_MANOEUVRES = {Manoeuvre.BOOST: "boost", Manoeuvre.EVADE: "evade", Manoeuvre.RAM: "ram", Manoeuvre.JUMP: "jump"}


def label(task: Task, reader: Reader) -> str:
    """Describe an order.

    A reader who does not know the target gets the module or name as it was typed, right or not.
    """
    module = task.module.name if task.module else ""
    use = f"{'fire' if task.module and task.module.damage else 'activate'} the {module}"
    if task.aimed and (shot := task.order.attack or task.order.fly):
        use += f", aiming at the {task.aimed.name if reader.knows(task.target) else shot.targeted_module}"
    match task.what:
        case Fly() as fly:
            words = _flight(task, fly, use)
        case Boost(kind=kind):
            words = f"boost {f'the {module}' if module else kind.name.lower()}"
            words += "" if task.warship.ship.energy else ", at a cost of 1 ENG"
        case Astrogate():
            words = "plot a jump"
        case Attack() if weapon_of(task.warship, task.member) not in (None, task.module):
            words = f"change weapons (DEX save) and {use}"
        case SwitchWeapon():
            words = f"move to the {module}"
        case SwitchDepartment(department=department):
            words = f"move to {ships.department_name(department)}"
        case Encourage(crew=guess) if task.encouraged:
            words = f"encourage {task.encouraged.name if reader.knows(task.target) else guess}"
            words += "" if task.target is task.warship else f" ({reader.name(task.target)})"
        case Repair(score=score):
            words = f"repair {ships.SCORE_NAMES[score]}"
        case _:
            words = use
    return f"{task.member.name}, {words}"


def _flight(task: Task, fly: Fly, use: str) -> str:
    assert task.course is not None
    steps = []
    for leg, (_, band) in zip(fly.legs, task.course.stops, strict=True):
        if leg.flip:
            steps.append("flip")
        if leg.bands:
            steps.append(f"fly {counted(leg.bands, 'band')} to band {band}")
    if fly.manoeuvre:
        steps.insert(0 if fly.manoeuvre == Manoeuvre.BOOST else len(steps), _MANOEUVRES.get(fly.manoeuvre, use))
    return listing(steps or ["hold position"]) + (" (it will hit a structure)" if task.course.crash else "")


def plain_courses(reach: int, inertia: int) -> Iterator[list[Leg]]:
    """Yield the courses with one flip at most, at the start or the end."""
    reach = min(reach, LONGEST_OFFERED)
    yield []
    for bands in range(1, reach + 1):
        yield [Leg(bands=bands)]
    for bands in range(reach - inertia + 1):
        yield [Leg(flip=True, bands=bands)]
        if bands:
            yield [Leg(bands=bands), Leg(flip=True)]


def distinct_crew(plan: Plan) -> list[CrewMember]:
    """Return the crew who are worth offering orders to. Of identical idle hired hands, only the first is included."""
    first: dict[object, CrewMember] = {}
    for member in plan.ship.crew:
        likeness: object = member.id
        if (member.hired or not member.department) and plan.is_free(member) and not ships.is_fighter(plan.ship):
            held = weapon_of(plan.warship, member)
            likeness = member.department, held and held.name, tuple(member.repair_skills), tuple(member.controllers)
        first.setdefault(likeness, member)
    return list(first.values())


def candidates(plan: Plan) -> Iterator[Candidate]:
    """Offer the common orders for each crew member. Of identical modules, only the first is offered."""
    warship = plan.warship
    enemies = plan.space.enemies(warship)
    for member in distinct_crew(plan):
        for action, targets in _orders(plan, member, enemies):
            action.crew = member.id
            names_part_of_target = action.encourage or (action.attack and action.attack.targeted_module)
            words = partial(_offer_label, plan, action, len(targets))
            ids = [target.id for target in targets] or None
            yield Candidate(warship, words, action, ids, about=targets if names_part_of_target else ())
    yield Candidate(warship, "End the turn", Action(end_turn=EndTurn()))
    if warship.state.orders:
        yield Candidate(warship, "Cancel this turn's orders", Action(cancel_orders=CancelOrders()))


def _offer_label(plan: Plan, action: Action, targets: int, reader: Reader) -> str:
    task = plan.check(as_order(action))
    if task.encouraged and targets > 1:
        return f"{task.member.name}, encourage {task.encouraged.name} of another ship"
    return label(task, reader)


def one_of_each(modules: Iterable[Module]) -> list[Module]:
    first: dict[tuple[str, str, int], Module] = {}
    for module in modules:
        first.setdefault((module.name, module.damage, module.condition), module)
    return list(first.values())


def _encouragements(plan: Plan) -> Iterator[tuple[Action, list[Warship]]]:
    """Yield the orders to encourage. Crew with one id and name on several ships, such as pilots, share one offer."""
    alike: dict[tuple[str, str, bool, object], list[Warship]] = {}
    for ally in plan.space.fleet(plan.warship.state.side):
        # An offer is shown only to those who know every ship in it.
        known_to = "all" if NOBODY.knows(ally) else frozenset(ally.controllers)
        for member in ally.ship.crew:
            if member.department not in (Department.UNSPECIFIED, Department.COMMAND):
                likeness = member.id, member.name, ally is plan.warship, known_to
                alike.setdefault(likeness, []).append(ally)
    for (crew, *_), allies in alike.items():
        yield Action(encourage=Encourage(crew=crew)), allies


def _orders(plan: Plan, member: CrewMember, enemies: list[Warship]) -> Iterator[tuple[Action, list[Warship]]]:
    """Yield the orders that may be legal for a crew member, each with its possible targets."""
    ship = plan.ship
    fighter = ships.is_fighter(plan.ship)
    if fighter or member.department == Department.PILOTING:
        yield from _flights(plan, enemies)
    if fighter or member.department == Department.ENGINEERING:
        yield from ((Action(boost=Boost(kind=kind)), []) for kind in BoostKind if kind)
    if fighter or member.department == Department.SYSTEMS:
        yield Action(astrogate=Astrogate()), []
        yield from ((Action(activate=Activate(module=each.id)), []) for each in ship.modules if each.activation)
    if fighter or member.department == Department.WEAPONS:
        held = weapon_of(plan.warship, member)
        for gun in one_of_each(sorted(plan.free_guns(), key=lambda gun: gun is not held)):
            yield Action(attack=Attack(module=gun.id)), enemies
            yield Action(switch_weapon=SwitchWeapon(module=gun.id)), []
        nearest = min(enemies, key=lambda enemy: (not NOBODY.sees(enemy), abs(enemy.state.band - plan.course.band)))
        for module in one_of_each(nearest.ship.modules):
            yield Action(attack=Attack(targeted_module=module.id)), [nearest]
    if fighter or member.department == Department.COMMAND:
        yield from _encouragements(plan)
    hurt = (score for score in ships.SCORE_NAMES if ships.score_of(ship, score) < ships.full_score(ship, score))
    yield from ((Action(repair=Repair(score=score)), []) for score in hurt)
    if not fighter:
        yield from ((Action(switch_department=SwitchDepartment(department=each)), []) for each in Department if each)


def _flights(plan: Plan, enemies: list[Warship]) -> Iterator[tuple[Action, list[Warship]]]:
    ship = plan.ship
    start = plan.course
    movement = ship.movement * (2 if start.boosted else 1)
    for legs in plain_courses(movement, ship.inertia):
        if legs:
            yield Action(fly=Fly(legs=legs)), []
        yield Action(fly=Fly(legs=legs, manoeuvre=Manoeuvre.EVADE)), []
        yield Action(fly=Fly(legs=legs, manoeuvre=Manoeuvre.JUMP)), []
        for module in ship.modules:
            if module.pilot_operated:
                fly = Fly(legs=legs, manoeuvre=Manoeuvre.MODULE, module=module.id)
                yield Action(fly=fly), enemies if module.damage else []
    for legs in plain_courses(2 * ship.movement, ship.inertia):
        if sum(leg.bands + leg.flip * ship.inertia for leg in legs) > movement:
            yield Action(fly=Fly(legs=legs, manoeuvre=Manoeuvre.BOOST)), []
    for band in sorted({enemy.state.band for enemy in enemies if abs(enemy.state.band - start.band) <= movement}):
        legs = [Leg(flip=towards(start.band, band) == -start.heading, bands=abs(band - start.band))]
        yield Action(fly=Fly(legs=legs, manoeuvre=Manoeuvre.RAM)), [each for each in enemies if each.state.band == band]
