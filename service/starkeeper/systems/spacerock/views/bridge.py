"""What every department's commands need: who can take an order, whom the crew can see, and what to ask."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from starkeeper.core.errors import CallError
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Answers, Option, Question, choice
from starkeeper.gen.spacerock.v1.order_pb import BoostKind, Order
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module, ModuleCondition
from starkeeper.secrecy.subjects import EVERYONE, NOBODY, Reader
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.battle.battlespace import Course
from starkeeper.systems.spacerock.battle.offers import distinct_crew
from starkeeper.systems.spacerock.battle.policy.outlook import Outlook
from starkeeper.systems.spacerock.battle.policy.prospects import Foe
from starkeeper.systems.spacerock.battle.turns import BattleRules
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import Conditions, chance_to_harm
from starkeeper.systems.spacerock.rules.scene import Warship

WHO = "who"


class Bridge:
    """One ship, with the orders that it has so far."""

    def __init__(self, rules: BattleRules, warship: Warship) -> None:
        self.rules = rules
        self.warship = warship
        self.ship = warship.ship
        self.space = rules.space
        self.plan = rules.plan(warship)
        self.outlook = Outlook(self.plan)
        self.crew = distinct_crew(self.plan)
        self.free = [member for member in self.crew if self.plan.is_free(member)]
        self.foes = {foe.warship: foe for foe in self.outlook.foes}

    def allows(self, order: Order) -> bool:
        try:
            self.plan.check(order)
        except CallError:
            return False
        return True

    def at(self, department: Department) -> list[CrewMember]:
        """Return who might work a department, those who are in it first. In a fighter that is anyone."""
        if self.outlook.is_fighter:
            return sorted(self.crew, key=lambda member: member.department != department)
        return [member for member in self.crew if member.department == department]

    @cached_property
    def targets(self) -> list[Warship]:
        """The enemy's ships: visible before hidden, then those that can be harmed, then the weakest first."""
        weapons = self.outlook.guns + self.outlook.pilots_guns

        def rank(warship: Warship) -> tuple[bool, bool]:
            return not NOBODY.sees(warship), not self.outlook.plain_shot(weapons, self.foes[warship])

        return sorted(self.foes, key=rank)

    @cached_property
    def in_view(self) -> list[Foe]:
        """The enemies that every reader sees. A command's words must depend on no others, or they would reveal them."""
        return [self.foes[warship] for warship in self.targets if NOBODY.sees(warship)]

    def conditions(self, target: Warship, course: Course) -> Conditions:
        """Return the modifiers of a shot from the end of a course, guessing any figures that are concealed."""
        guess = self.foes[target].ship
        return self.space.conditions(self.warship, course.band, target, boosted=course.boosted, taken_for=guess)

    def target_help(self, target: Warship) -> str:
        conditions = self.conditions(target, self.plan.course)
        bands = abs(target.state.band - self.plan.course.band)
        notes = [
            f"{counted(bands, 'band')} away" if bands else "In your band",
            conditions.ignored and "too large to harm",
            conditions.from_behind and "you are behind it",
            conditions.impaired and f"shots are weakened by {listing(conditions.impaired)}",
            conditions.enhanced and "shots are strengthened, since it is much smaller",
            conditions.cover and f"cover adds {conditions.cover} to its armour",
            any(task.target is target for task in self.plan.shots()) and "only your ship's best roll on it counts",
        ]
        return "; ".join(str(note) for note in notes if note) + "."

    def is_encouraged(self, member: CrewMember) -> bool:
        """Whether the fleet has an order to encourage this crew member. A concealed ally's orders are ignored."""
        fleet = (ally for ally in self.space.fleet(self.warship.state.side) if self.warship.knows(ally))
        plans = (self.rules.plan(ally) for ally in fleet if any(order.encourage for order in ally.state.orders))
        return any(task.encouraged is member for plan in plans for task in plan.tasks)

    def chance_to_harm(
        self, weapon: Module, target: Warship, course: Course, *, aimed: bool, encouraged: bool
    ) -> float:
        boost = self.plan.boosts(BoostKind.WEAPONS)
        is_boosted = boost is not None and (boost.module is weapon or (boost.module is None and not self.plan.shots()))
        conditions = self.space.conditions(self.warship, course.band, target, boosted=course.boosted)
        once = chance_to_harm(weapon, target.ship, conditions, self.space.options, aimed=aimed)
        rolls = 1 + int(is_boosted) + int(encouraged)
        return 1 - (1 - once) ** rolls


def ask_who(crew: Sequence[CrewMember]) -> list[Question]:
    """Ask which of these crew takes the order. If there is only one, there is no question."""
    options = [Option(one.id, one.name, one, f"In {ships.department_name(one.department)}.") for one in crew]
    return [choice(WHO, "Who", options)] if len(crew) > 1 else []


def who(answers: Answers, crew: Sequence[CrewMember]) -> CrewMember:
    member: CrewMember = answers.get(WHO, crew[0])
    return member


def after_who(crew: Sequence[CrewMember]) -> str:
    """Return the `depends_on` for a question that follows `ask_who`."""
    return WHO if len(crew) > 1 else ""


def known_name(warship: Warship) -> str:
    return Reader(EVERYONE).name(warship)


def what_it_does(module: Module) -> str:
    return f"{catalog.describe(module)}."


def modules_to_aim_at(foe: Foe) -> list[str]:
    """Return the names of a foe's modules.

    If those are concealed, return the whole catalogue for the player to guess.
    """
    modules: Iterable[Module] = foe.ship.modules if foe.knows_modules else catalog.MODULES
    return [module.name for module in modules if module.condition != ModuleCondition.DESTROYED]


def aims(foes: Iterable[Foe]) -> list[Option]:
    names = dict.fromkeys(name for foe in foes for name in modules_to_aim_at(foe))
    return [Option("anywhere", "Anywhere", ""), *(Option(f"at {name}", f"Its {name}", name) for name in names)]
