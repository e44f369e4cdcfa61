"""The actions that are offered to a ship, and the words for them."""

from collections.abc import Iterable, Iterator, Sequence

from starkeeper.core.errors import CallError
from starkeeper.core.wording import counted, listing
from starkeeper.engine.old_play import gamekeepers_alone
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, CancelOrders, EndTurn, LegalAction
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
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.systems.spacerock.battle.actions import Plan, Task, weapon_of
from starkeeper.systems.spacerock.battle.battlespace import towards
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.scene import Craft

_ORDER_FIELDS = [field.local_name for field in Order.desc().fields]
_LONGEST_OFFERED = 12
_MANOEUVRES = {Manoeuvre.BOOST: "boost", Manoeuvre.EVADE: "evade", Manoeuvre.RAM: "ram", Manoeuvre.JUMP: "jump"}


def as_order(action: Action) -> Order:
    return Order(**{name: value for name in _ORDER_FIELDS if (value := getattr(action, name))})


def as_action(craft: Craft, order: Order) -> Action:
    return Action(actor=craft.id, **{name: value for name in _ORDER_FIELDS if (value := getattr(order, name))})


def allowed(plan: Plan, order: Order) -> Task | None:
    try:
        return plan.check(order)
    except CallError:
        return None


def label(task: Task) -> str:
    module = task.module.name if task.module else ""
    use = f"{'fire' if task.module and task.module.damage else 'activate'} the {module}"
    use += f", aiming at the {task.aimed.name}" if task.aimed else ""
    match task.what:
        case Fly() as fly:
            words = _flight(task, fly, use)
        case Boost(kind=kind):
            words = f"boost {f'the {module}' if module else kind.name.lower()}"
            words += "" if task.craft.ship.energy else ", at a cost of 1 ENG"
        case Astrogate():
            words = "plot a jump"
        case Attack() if weapon_of(task.craft, task.member) not in (None, task.module):
            words = f"change weapons (DEX save) and {use}"
        case SwitchWeapon():
            words = f"move to the {module}"
        case SwitchDepartment(department=department):
            words = f"move to {ships.department_name(department)}"
        case Encourage() if task.target and task.encouraged:
            words = (
                f"encourage {task.encouraged.name if task.target is task.craft else task.target.who(task.encouraged)}"
            )
        case Repair(score=score):
            words = f"repair {ships.SCORE_NAMES[score]}"
        case _:
            words = use
    return f"{task.member.name}, {words}"


def _flight(task: Task, fly: Fly, use: str) -> str:
    assert task.course is not None
    steps = []
    for leg, (_, band) in zip(fly.legs, task.course.stops, strict=True):
        steps += ["flip"] * leg.flip + [f"fly {counted(leg.bands, 'band')} to band {band}"] * bool(leg.bands)
    if fly.manoeuvre:
        steps.insert(0 if fly.manoeuvre == Manoeuvre.BOOST else len(steps), _MANOEUVRES.get(fly.manoeuvre, use))
    return listing(steps or ["hold position"]) + (" (it will hit a structure)" if task.course.crash else "")


def plain_courses(reach: int, inertia: int) -> Iterator[list[Leg]]:
    """Yield the courses with one flip at most, at the start or the end."""
    reach = min(reach, _LONGEST_OFFERED)
    yield []
    for bands in range(1, reach + 1):
        yield [Leg(bands=bands)]
    for bands in range(reach - inertia + 1):
        yield [Leg(flip=True, bands=bands)]
        if bands:
            yield [Leg(bands=bands), Leg(flip=True)]


def legal_actions(plan: Plan) -> list[LegalAction]:
    """Offer the plain orders for each crew member. Of hired hands or modules that are alike, one stands for all."""
    craft, offers = plan.craft, []
    enemies = plan.space.enemies(craft)
    seen: set[object] = set()
    for member in plan.ship.crew:
        likeness: object = member.id
        if member.hired or not member.department:
            held = weapon_of(craft, member)
            busy = not plan.is_free(member) and member.id
            likeness = member.department, held and held.name, tuple(member.repair_skills), busy
        if likeness in seen and not ships.is_fighter(plan.ship):
            continue
        seen.add(likeness)
        for order, targets in _candidates(plan, member, enemies):
            order.crew = member.id
            if not targets:
                offers += _offer(plan, order, [])
            for hidden in (False, True):
                if group := [target for target in targets if target.hidden == hidden]:
                    offers += _offer(plan, order, group)
    whole = [("End the turn", Action(actor=craft.id, end_turn=EndTurn()))]
    if craft.place.orders:
        whole.append(("Cancel this turn's orders", Action(actor=craft.id, cancel_orders=CancelOrders())))
    secret = gamekeepers_alone(craft.ship)
    return offers + [LegalAction(actor=craft.id, label=words, action=action, secret=secret) for words, action in whole]


def _offer(plan: Plan, order: Order, targets: Sequence[Craft]) -> list[LegalAction]:
    order.target = targets[0].id if targets else ""
    if (task := allowed(plan, order)) is None:
        return []
    others = [target for target in targets if target is not plan.craft]
    secret = gamekeepers_alone(plan.craft.ship) or any(target.hidden for target in others)
    secret = secret or bool((task.aimed or task.encouraged) and others and others[0].ship.secrecy is not None)
    ids, action = [target.id for target in targets], as_action(plan.craft, order)
    words = label(task)
    if task.encouraged and len(targets) > 1:
        words = f"{task.member.name}, encourage {task.encouraged.name} of another ship"
    return [LegalAction(actor=plan.craft.id, label=words, targets=ids, action=action, secret=secret)]


def _one_of_each(modules: Iterable[Module]) -> list[Module]:
    first: dict[tuple[str, str, int], Module] = {}
    for module in modules:
        first.setdefault((module.name, module.damage, module.condition), module)
    return list(first.values())


def _encouragements(plan: Plan) -> Iterator[tuple[Order, list[Craft]]]:
    """The pilots of a squadron, say, share an id and a name, and so one offer."""
    alike: dict[tuple[str, str, bool, bool], list[Craft]] = {}
    for ally in plan.space.fleet(plan.craft.place.side):
        for member in ally.ship.crew:
            if member.department not in (Department.UNSPECIFIED, Department.COMMAND):
                likeness = member.id, member.name, ally is plan.craft, ally.ship.secrecy is None
                alike.setdefault(likeness, []).append(ally)
    for (crew, *_), allies in alike.items():
        yield Order(encourage=Encourage(crew=crew)), allies


def _candidates(plan: Plan, member: CrewMember, enemies: list[Craft]) -> Iterator[tuple[Order, list[Craft]]]:
    """Yield orders that may be legal, each with the ships that it could equally be aimed at."""
    ship, fighter = plan.ship, ships.is_fighter(plan.ship)
    if fighter or member.department == Department.PILOTING:
        yield from _flights(plan, enemies)
    if fighter or member.department == Department.ENGINEERING:
        yield from ((Order(boost=Boost(kind=kind)), []) for kind in BoostKind if kind)
    if fighter or member.department == Department.SYSTEMS:
        yield Order(astrogate=Astrogate()), []
        yield from ((Order(activate=Activate(module=each.id)), []) for each in ship.modules if each.activation)
    if fighter or member.department == Department.WEAPONS:
        held = weapon_of(plan.craft, member)
        for gun in _one_of_each(sorted(plan.free_guns(), key=lambda gun: gun is not held)):
            yield Order(attack=Attack(module=gun.id)), enemies
            yield Order(switch_weapon=SwitchWeapon(module=gun.id)), []
        nearest = min(enemies, key=lambda enemy: (enemy.hidden, abs(enemy.place.band - plan.course.band)))
        for module in _one_of_each(nearest.ship.modules):
            yield Order(attack=Attack(targeted_module=module.id)), [nearest]
    if fighter or member.department == Department.COMMAND:
        yield from _encouragements(plan)
    hurt = (score for score in ships.SCORE_NAMES if ships.score_of(ship, score) < ships.full_score(ship, score))
    yield from ((Order(repair=Repair(score=score)), []) for score in hurt)
    if not fighter:
        yield from ((Order(switch_department=SwitchDepartment(department=each)), []) for each in Department if each)


def _flights(plan: Plan, enemies: list[Craft]) -> Iterator[tuple[Order, list[Craft]]]:
    ship, start = plan.ship, plan.course
    movement = ship.movement * (2 if start.boosted else 1)
    for legs in plain_courses(movement, ship.inertia):
        if legs:
            yield Order(fly=Fly(legs=legs)), []
        yield Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.EVADE)), []
        yield Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.JUMP)), []
        for module in ship.modules:
            if module.pilot_operated:
                fly = Fly(legs=legs, manoeuvre=Manoeuvre.MODULE, module=module.id)
                yield Order(fly=fly), enemies if module.damage else []
    for legs in plain_courses(2 * ship.movement, ship.inertia):
        if sum(leg.bands + leg.flip * ship.inertia for leg in legs) > movement:
            yield Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.BOOST)), []
    for band in sorted({enemy.place.band for enemy in enemies if abs(enemy.place.band - start.band) <= movement}):
        legs = [Leg(flip=towards(start.band, band) == -start.heading, bands=abs(band - start.band))]
        yield Order(fly=Fly(legs=legs, manoeuvre=Manoeuvre.RAM)), [each for each in enemies if each.place.band == band]
