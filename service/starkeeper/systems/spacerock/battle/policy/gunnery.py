"""What gunners with no orders do."""

from collections.abc import Iterator

from starkeeper.gen.spacerock.v1.order_pb import (
    Attack,
    Order,
    SwitchWeapon,
)
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.systems.spacerock.battle.actions import weapon_of
from starkeeper.systems.spacerock.battle.policy.outlook import Outlook
from starkeeper.systems.spacerock.battle.policy.prospects import Foe, module_to_aim_at
from starkeeper.systems.spacerock.rules import ships

_WORTH_CHANGING = 1.5
"""A gunner changes weapon if the other would do more than this many times the damage of their own."""
_DEX_TO_SWITCH_AND_FIRE = 7
"""With this DEX or more, changing weapons and firing in one turn gains more turns on average than it loses."""


def fire(outlook: Outlook) -> Iterator[Order]:
    plan = outlook.plan
    gunners = outlook.free(Department.WEAPONS) if outlook.guns else []
    for member in gunners:
        taken = set(plan.used_modules())
        taken.update(other.weapon for other in gunners if other.weapon != member.weapon and plan.is_free(other))
        guns = [gun for gun in outlook.guns if gun.id not in taken]
        if guns and (order := _order(outlook, member, guns)):
            yield order


def _order(outlook: Outlook, member: CrewMember, guns: list[Module]) -> Order | None:
    """Choose a gunner's order.

    They prefer an enemy that the ship is not yet firing at, since only one roll on each counts.
    """
    held = weapon_of(outlook.warship, member)
    volleys = {task.target: task.module for task in outlook.plan.shots()}
    foes = sorted(outlook.foes, key=lambda foe: (not foe.is_seen, foe.warship in volleys)) if volleys else outlook.foes
    for foe in foes:
        gun, value = _best_gun(outlook, guns, held, foe)
        other = volleys.get(foe.warship)
        # Hold a much weaker weapon back, since its high roll would count in place of the better weapon's.
        if not value or (other and other.harm != gun.harm and 2 * value < outlook.worth(other, foe)):
            continue
        if (
            held is not None
            and gun is not held
            and (member.dexterity < _DEX_TO_SWITCH_AND_FIRE or not outlook.can_fire())
        ):
            return Order(crew=member.id, switch_weapon=SwitchWeapon(module=gun.id))
        if not outlook.can_fire():
            return None
        aimed = module_to_aim_at(gun, foe, outlook.shot_at(foe))
        return Order(crew=member.id, target=foe.warship.id, attack=Attack(module=gun.id, targeted_module=aimed))
    return None


def _best_gun(outlook: Outlook, guns: list[Module], held: Module | None, foe: Foe) -> tuple[Module, float]:
    def merit(option: tuple[Module, float]) -> tuple[float, bool, int]:
        gun, value = option
        return value * (_WORTH_CHANGING if gun is held else 1), gun is held, ships.sides_of(gun)

    options = [(gun, outlook.worth(gun, foe)) for gun in guns]
    return options[0] if len(options) == 1 else max(options, key=merit)
