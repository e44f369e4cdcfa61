"""What a crew can tell of their own ship and of the enemy, as they choose a turn's orders."""

from starkeeper.core.names import name_key
from starkeeper.gen.spacerock.v1.order_pb import (
    Manoeuvre,
)
from starkeeper.gen.spacerock.v1.ship_pb import Activation, CrewMember, Department, Module
from starkeeper.systems.spacerock.battle.actions import Plan
from starkeeper.systems.spacerock.battle.policy.prospects import Foe, size_up, worth
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import Conditions, by_size, shrugs_off

_HULL_PER_ARMOUR = 3
"""When the policy looks for the weakest enemy, a point of armour counts as this much HUL."""


class Outlook:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.space = plan.space
        self.warship = plan.warship
        self.ship = plan.ship
        self.is_fighter = ships.is_fighter(self.ship)
        self.is_failing = 3 * self.ship.hull <= self.ship.max_hull
        self.guns: list[Module] = []
        self.pilots_guns: list[Module] = []
        self.defences: list[Module] = []
        self._sort_modules()
        self.is_jamming = any(
            order.activate and _jams(ally.ship.modules, order.activate.module)
            for ally in self.space.warships.values()
            for order in ally.state.orders
        )
        """Whether the fleet has an order to jam this turn."""
        self._conditions: dict[tuple[Foe, int, bool], Conditions] = {}
        self.foes = [size_up(self.warship, enemy) for enemy in self.space.enemies(self.warship)]
        self.target = self.foes[0]
        if len(self.foes) > 1:
            self.foes.sort(key=_priority)
            weapons = self.guns + self.pilots_guns
            self.target = next((foe for foe in self.foes if self.plain_shot(weapons, foe)), self.foes[0])

    def _sort_modules(self) -> None:
        for module in self.ship.modules:
            if not (module.damage or module.activation) or module.id in self.warship.state.spent_modules:
                continue
            if not ships.works(self.ship, module):
                continue
            if module.damage:
                (self.pilots_guns if module.pilot_operated else self.guns).append(module)
            elif module.activation != Activation.NARRATED and not module.pilot_operated:
                self.defences.append(module)

    def shot_at(self, foe: Foe) -> Conditions:
        """Return the conditions of a shot from where the ship's orders leave it."""
        course = self.plan.course
        key = foe, course.band, course.boosted
        if key not in self._conditions:
            self._conditions[key] = self.space.conditions(
                self.warship, course.band, foe.warship, boosted=course.boosted, taken_for=foe.ship
            )
        return self._conditions[key]

    def worth(self, weapon: Module, foe: Foe) -> float:
        return worth(weapon, foe, self.shot_at(foe), self.space.options)

    def plain_shot(self, weapons: list[Module], foe: Foe) -> float:
        """Return the expected damage of the best of these weapons, ignoring position, evasion and screens."""
        if not weapons:
            return 0
        options = self.space.options
        conditions = by_size(self.ship, foe.ship, options)
        return max([worth(weapon, foe, conditions, options) for weapon in weapons])

    def can_fire(self) -> bool:
        return not (self.space.state.jammed_turns or self.is_jamming)

    def is_under_fire(self) -> bool:
        """Whether an enemy can shoot at the ship before its next turn."""
        state = self.space.state
        return not self.is_jamming and state.jammed_turns < len(state.sides) and any(map(self._threatens, self.foes))

    def _threatens(self, foe: Foe) -> bool:
        return foe.is_armed and not shrugs_off(self.ship, foe.ship, self.space.options)

    def gains_by_impairing(self) -> bool:
        """Whether evading or a screen would weaken any enemy's shot.

        A much smaller ship's shots are impaired anyway.
        """
        near_its_size = (foe for foe in self.foes if self.ship.size_class - foe.ship.size_class < 2)
        return any(foe.is_armed for foe in near_its_size) and self.is_under_fire()

    def wants_out(self) -> bool:
        if not (self.ship.fuel_rods and self.ship.engines):
            return False
        if self.is_failing:
            return sum(foe.ship.hull for foe in self.foes if self._threatens(foe)) > self.ship.hull
        is_harmless = not self.plain_shot(self.guns + self.pilots_guns, self.target)
        return (
            is_harmless and len(self.space.fleet(self.warship.state.side)) == 1 and any(map(self._threatens, self.foes))
        )

    def is_leaving(self) -> bool:
        return self.plan.has_manoeuvre(Manoeuvre.JUMP)

    def free(self, department: Department) -> list[CrewMember]:
        """Return who could work a department now. In a fighter that is anyone, with the pilot last."""
        if self.is_fighter:
            pilot = self.warship.pilot
            return sorted(filter(self.plan.is_free, self.ship.crew), key=lambda member: member is pilot)
        return [member for member in self.ship.crew if member.department == department and self.plan.is_free(member)]


def _priority(foe: Foe) -> tuple[bool, int]:
    ship = foe.ship
    return not foe.is_seen, ship.hull + ship.shields + _HULL_PER_ARMOUR * ship.armour


def _jams(modules: list[Module], wanted: str) -> bool:
    jammers = [module for module in modules if module.activation == Activation.JAM_WEAPONS]
    return any(wanted == module.id or name_key(wanted) == name_key(module.name) for module in jammers)
