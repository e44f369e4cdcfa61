"""Which orders a ship's crew may be given (Rounds & Departments, and each department's action)."""

from collections.abc import Iterator
from dataclasses import dataclass

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.messages import chosen
from starkeeper.gen.spacerock.v1.battle_pb import Hazard
from starkeeper.gen.spacerock.v1.battle_service_pb import Action
from starkeeper.gen.spacerock.v1.order_pb import (
    Activate,
    Astrogate,
    Attack,
    Boost,
    BoostKind,
    Encourage,
    Fly,
    Manoeuvre,
    Order,
    Repair,
    SwitchDepartment,
    SwitchWeapon,
)
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.systems.spacerock.battle.battlespace import Battlespace, Course
from starkeeper.systems.spacerock.battle.courses import at_rest, plot, structures_at
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import aim_at, require_weapon, usable_module
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Warship

DEPARTMENTS: dict[type, Department] = {
    Fly: Department.PILOTING,
    Boost: Department.ENGINEERING,
    Astrogate: Department.SYSTEMS,
    Activate: Department.SYSTEMS,
    Attack: Department.WEAPONS,
    SwitchWeapon: Department.WEAPONS,
    Encourage: Department.COMMAND,
}
_ORDER_FIELDS = [field.local_name for field in Order.desc().fields]


@dataclass(slots=True)
class Task:
    """A legal order, with everything that it names looked up."""

    order: Order
    what: object
    warship: Warship
    member: CrewMember
    department: Department | None
    module: Module | None = None
    target: Warship | None = None
    aimed: Module | None = None
    course: Course | None = None
    rammed: Warship | Hazard | None = None
    encouraged: CrewMember | None = None


def as_order(action: Action) -> Order:
    return Order(**{name: value for name in _ORDER_FIELDS if (value := getattr(action, name))})


def _illegal(message: str, field: str = "") -> CallError:
    return not_allowed("ILLEGAL_ACTION", message, field)


class Plan:
    """One ship's orders for a turn. Each new order is checked against the earlier ones."""

    def __init__(self, space: Battlespace, warship: Warship) -> None:
        """Check the ship's stored orders again. Any that is no longer legal goes into `lapsed`, with the reason."""
        self.space = space
        self.warship = warship
        self.ship = warship.ship
        self.tasks: list[Task] = []
        self._busy: set[str] = set()
        self._operators: dict[Department | None, CrewMember] = {}
        self.course = at_rest(warship)
        self.lapsed: list[tuple[Order, str]] = []
        for order in warship.state.orders:
            try:
                self.add(self.check(order))
            except CallError as error:
                self.lapsed.append((order, error.message))

    def add(self, task: Task) -> None:
        self.tasks.append(task)
        self._busy.add(task.member.id)
        self._operators.setdefault(task.department, task.member)
        self.course = task.course or self.course

    def boosts(self, kind: BoostKind) -> Task | None:
        for task in self.tasks:
            if task.order.boost and task.order.boost.kind == kind:
                return task
        return None

    def free_systems_actions(self) -> int:
        """Return how many systems actions the ship can take this turn without a WIL save."""
        return 2 if self.boosts(BoostKind.SYSTEMS) else 1

    def is_at_work(self, department: Department) -> bool:
        return department in self._operators

    def is_free(self, member: CrewMember) -> bool:
        return member.id not in self._busy and member.id not in self.warship.state.lost_turns

    def check(self, order: Order) -> Task:
        """Return the order as a task, or refuse it. Nothing is changed."""
        what = chosen(order)
        department = DEPARTMENTS.get(type(what))
        task = Task(order, what, self.warship, self._who(order.crew, department), department)
        self._check_free(task)
        match what:
            case Fly():
                self._check_flight(task, what)
            case Boost():
                self._check_boost(task, what)
            case Astrogate() | Activate():
                self._check_systems(task)
            case Attack() | SwitchWeapon():
                self._check_weapon(task, what)
            case Encourage():
                self._check_encouragement(task, what)
            case Repair():
                self._check_repair(task, what)
            case SwitchDepartment() if what.department == task.member.department:
                raise _illegal(f"{task.member.name} is already there. Choose another department.", "switchDepartment")
        return task

    def _who(self, wanted: str, department: Department | None) -> CrewMember:
        """Return the crew member who is named, or else the one who would usually take this department's order."""
        if wanted:
            return find_parts(self.ship.crew, wanted, "crew member", "crew")[0]
        if department is None:
            if len(self.ship.crew) != 1:
                raise invalid("INVALID_FIELD", "Say who does this, in crew.", "crew")
            return self.ship.crew[0]
        if department != Department.WEAPONS and department in self._operators:
            return self._operators[department]
        able = [member for member in self.ship.crew if member.department == department]
        if not able and ships.is_fighter(self.ship):
            able = self.ship.crew
        if not able:
            message = f"Nobody aboard {self.warship.name} is in {ships.department_name(department)}."
            raise not_allowed("CANNOT_ACT", f"{message} Have someone switch department.", "crew")
        return next(filter(self.is_free, able), able[0])

    def _check_free(self, task: Task) -> None:
        member = task.member
        department = task.department
        theirs = [other for other in self.tasks if other.member is member] if member.id in self._busy else []
        message = ""
        if member.id in self.warship.state.lost_turns:
            message = f"{member.name} fumbled a change of weapon and loses this turn."
        elif self.space.in_black_hole(self.warship) and (
            member is self.warship.pilot or department == Department.PILOTING
        ):
            message = "The pilot's action is the STR save against the black hole, which is rolled when the turn ends."
        elif theirs and (
            theirs[0].department != department or department not in (Department.PILOTING, Department.SYSTEMS)
        ):
            message = f"{member.name} already has an order this turn. Cancel it first."
        elif department and department != member.department and not ships.is_fighter(self.ship):
            where = f"{ships.department_name(member.department)}, not {ships.department_name(department)}"
            message = f"{member.name} is in {where}. Switching department takes a turn."
        elif department not in (None, Department.WEAPONS) and self._operators.get(department, member) is not member:
            message = "Someone else is operating that department this turn. Cancel their order first."
        if message:
            raise not_allowed("CANNOT_ACT", message, "crew")

    def _module(self, wanted: str, field: str) -> Module:
        return usable_module(self.ship, wanted, field, self.used_modules())

    def used_modules(self) -> list[str]:
        """Return the ids of the modules that have an order this turn, or that are spent for this battle."""
        busy = [task.module.id for task in self.tasks if task.module and not task.order.boost]
        return [*busy, *self.warship.state.spent_modules]

    def shots(self) -> list[Task]:
        return [task for task in self.tasks if task.module and task.target]

    def has_manoeuvre(self, manoeuvre: Manoeuvre) -> bool:
        return any(task.order.fly and task.order.fly.manoeuvre == manoeuvre for task in self.tasks)

    def is_jump_plotted(self) -> bool:
        return any(order.astrogate is not None for order in self.fleet_orders())

    def fleet_orders(self) -> Iterator[Order]:
        for task in self.tasks:
            yield task.order
        for warship in self.space.warships.values():
            combatant = warship.state
            if (
                combatant.orders
                and combatant.side == self.warship.state.side
                and warship is not self.warship
                and warship.is_active
            ):
                yield from combatant.orders

    def command_taken(self) -> bool:
        return any(order.encourage for order in self.fleet_orders())

    def _check_flight(self, task: Task, fly: Fly) -> None:
        flights = [other.order.fly for other in self.tasks if other.order.fly]
        if len(flights) >= (2 if self.boosts(BoostKind.PILOTING) else 1):
            message = "The pilot has one action, or two once the engineer has been ordered to boost piloting."
            raise not_allowed("CANNOT_ACT", message, "fly")
        if self.has_manoeuvre(Manoeuvre.JUMP):
            raise _illegal(f"{self.warship.name} is jumping away, so its pilot can do no more.", "fly")
        if not self.ship.engines and (fly.legs or fly.manoeuvre != Manoeuvre.MODULE):
            raise not_allowed("CANNOT_ACT", f"{self.warship.name} is junked, so it cannot move or manoeuvre.", "fly")
        if (fly.module or fly.targeted_module) and fly.manoeuvre != Manoeuvre.MODULE:
            raise invalid("INVALID_FIELD", "To use a module, set manoeuvre to MANOEUVRE_MODULE.", "fly.manoeuvre")
        course = task.course = plot(self.space, self.warship, fly, self.course)
        if fly.manoeuvre == Manoeuvre.RAM:
            task.rammed = self._rammed(task.order.target, course)
        elif fly.manoeuvre == Manoeuvre.JUMP:
            self._check_jump(course)
        elif fly.manoeuvre == Manoeuvre.MODULE:
            own = [module for module in self.ship.modules if module.pilot_operated]
            own.sort(key=lambda module: not ships.works(self.ship, module))
            module = self._module(fly.module or own[0].name, "fly.module") if fly.module or own else None
            task.module = module
            if module is None or not module.pilot_operated or not (module.damage or module.activation):
                raise _illegal("A pilot can use only a module that is theirs, such as a Flak Cannon.", "fly.module")
            if module.damage:
                self._aim(task, fly.targeted_module, course, "fly.targetedModule")

    def _rammed(self, target: str, course: Course) -> Warship | Hazard:
        if self.course.stopped or course.crash:
            raise _illegal(f"{self.warship.name} has already collided this turn. Choose another manoeuvre.", "fly")
        for structure in structures_at(self.space, self.warship, course.band):
            if isinstance(structure, Hazard) and structure.id == target:
                return structure
        if any(hazard.id == target for hazard in self.space.state.hazards):
            raise not_allowed("INVALID_TARGET", "Only a ship or a structure in the same band can be rammed.", "target")
        enemy = self.space.find_enemy(self.warship, target)
        if enemy.state.band != course.band:
            message = f"The course ends in band {course.band}. To ram, end it in the target's band."
            raise not_allowed("OUT_OF_RANGE", message, "target")
        return enemy

    def _check_jump(self, course: Course) -> None:
        if not self.is_jump_plotted():
            message = "A jump needs astrogation this turn. First order it, on any ship of the fleet."
        elif not self.ship.fuel_rods:
            message = f"A jump spends a fuel rod, and {self.warship.name} has none."
        elif not self.space.clear_to_jump(
            course.band, course.heading, filter(self.warship.sees, self.space.obstacles(self.warship))
        ):
            obstacle = "A hazard, a structure or a ship of another fleet"
            message = f"{obstacle} is in band {course.band} or ahead. Fly past it, or flip."
        else:
            return
        raise not_allowed("CANNOT_JUMP", message, "fly.manoeuvre")

    def _check_boost(self, task: Task, boost: Boost) -> None:
        if self.ship.engines_failed or not self.ship.engines:
            message = (
                f"{self.warship.name}'s engines have failed, so it has no engineering actions until it is repaired."
            )
            raise not_allowed("CANNOT_ACT", message, "boost")
        if boost.module:
            if boost.kind != BoostKind.WEAPONS:
                raise invalid("INVALID_FIELD", "Only a boost to weapons names a module.", "boost.module")
            task.module = require_weapon(usable_module(self.ship, boost.module, "boost.module"), "boost.module")

    def _check_systems(self, task: Task) -> None:
        if not self.ship.systems:
            raise not_allowed("CANNOT_ACT", f"{self.warship.name} is fried, so it has no systems actions.")
        if activate := task.order.activate:
            task.module = self._module(activate.module, "activate.module")
            if not task.module.activation or task.module.pilot_operated:
                raise _illegal(
                    f"The {task.module.name} is not a systems module. Choose one that is.", "activate.module"
                )
        elif any(other.order.astrogate is not None for other in self.tasks):
            raise _illegal("A jump is already being plotted on this ship.", "astrogate")

    def _check_weapon(self, task: Task, what: Attack | SwitchWeapon) -> None:
        attacking = isinstance(what, Attack)
        field = "attack.module" if attacking else "switchWeapon.module"
        held = weapon_of(self.warship, task.member)
        wanted = what.module
        if held and (not wanted or (attacking and held in find_parts(self.ship.modules, wanted, "module", field))):
            wanted = held.id
        wanted = wanted or next((gun.id for gun in self.free_guns()), "")
        if not wanted:
            raise not_allowed(
                "MODULE_UNAVAILABLE", f"{self.warship.name} has no working weapon free for a gunner.", field
            )
        weapon = task.module = require_weapon(self._module(wanted, field), field)
        if weapon.pilot_operated:
            raise _illegal(f"The pilot fires the {weapon.name}: use fly with MANOEUVRE_MODULE.", field)
        if isinstance(what, Attack):
            self._aim(task, what.targeted_module, self.course, "attack.targetedModule")
        elif weapon is held:
            raise _illegal(f"{task.member.name} is already at the {weapon.name}. Choose another.", field)

    def free_guns(self) -> list[Module]:
        """Return the guns that have no order yet, largest die first. Guns that a gunner is sitting at come last."""
        taken = set(self.used_modules())
        manned = {member.weapon for member in self.ship.crew if member.department == Department.WEAPONS}
        return sorted((gun for gun in ships.guns(self.ship) if gun.id not in taken), key=lambda gun: gun.id in manned)

    def _aim(self, task: Task, module: str, course: Course, field: str) -> None:
        if self.space.state.jammed_turns or self.space.state.hidden_jammed_turns:
            raise not_allowed("CANNOT_ACT", "Every weapon is jammed for now. Choose another action.")
        target = task.target = self.space.find_enemy(self.warship, task.order.target)
        if module:
            conditions = self.space.conditions(self.warship, course.band, target, boosted=course.boosted)
            task.aimed = aim_at(self.warship, target, module, conditions, field)

    def _check_encouragement(self, task: Task, encourage: Encourage) -> None:
        if self.command_taken():
            raise not_allowed("CANNOT_ACT", "A fleet has one command action a turn, and it is taken.", "encourage")
        if task.member.fatigue >= ships.MOST_FATIGUE:
            raise not_allowed("CANNOT_ACT", f"{task.member.name} is too fatigued to encourage until they rest.", "crew")
        target = task.target = self.space.find(task.order.target or self.warship.id, "target")
        if target.state.side != self.warship.state.side or not target.is_active:
            raise not_allowed("INVALID_TARGET", "Encourage someone aboard a ship of this fleet.", "target")
        try:
            task.encouraged = find_parts(target.ship.crew, encourage.crew, "crew member", "encourage.crew")[0]
            if task.encouraged is task.member or task.encouraged.department == Department.COMMAND:
                raise not_allowed("INVALID_TARGET", "Encourage someone in another department.", "encourage.crew")
        except CallError:
            if self.warship.knows(target):
                raise
            # To refuse a wrong guess would tell the players who is aboard a concealed ship.
            task.encouraged = CrewMember(name=encourage.crew)

    def _check_repair(self, task: Task, repair: Repair) -> None:
        name = ships.SCORE_NAMES[repair.score]
        now = ships.score_of(self.ship, repair.score)
        if not now:
            raise not_allowed("BEYOND_REPAIR", f"{name} at 0 cannot be repaired, only replaced.", "repair.score")
        if now == ships.full_score(self.ship, repair.score):
            raise _illegal(f"{self.warship.name}'s {name} needs no repair.", "repair.score")
        if not ships.means_to_mend(self.ship, task.member, repair.score):
            message = f"To repair {name}, the ship needs the kit or {task.member.name} needs the training."
            raise not_allowed("CANNOT_ACT", message, "repair.score")


def weapon_of(warship: Warship, member: CrewMember) -> Module | None:
    for module in warship.ship.modules:
        if module.id == member.weapon:
            return module
    return None
