"""What a crew can expect of a shot or a ram, from what they know of the enemy."""

from dataclasses import dataclass
from functools import cache

from starkeeper.core.names import name_key
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import Harm, Module, Ship
from starkeeper.systems.spacerock.battle.hazards import collision_die
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import IMPAIRED, Conditions, damage_die
from starkeeper.systems.spacerock.rules.scene import Warship

_USUAL_SHIELDS = 3
_HALF = 0.5


@dataclass(slots=True, eq=False)
class Foe:
    """An enemy as a crew sees it."""

    warship: Warship
    ship: Ship
    """The enemy's real ship, or a guess at it if its figures are concealed."""
    is_seen: bool = True
    knows_shields: bool = True
    knows_modules: bool = True

    @property
    def is_armed(self) -> bool:
        for module in self.ship.modules:
            if module.damage and ships.works(self.ship, module):
                return True
        return not self.knows_modules


def size_up(warship: Warship, enemy: Warship) -> Foe:
    """Return an enemy as this crew sees it.

    Concealed figures are guessed as for a new, armed ship of their own size.
    """
    if warship.knows(enemy):
        return Foe(enemy, enemy.ship)
    secrecy = enemy.secrecy
    assert secrecy is not None
    revealed = set() if secrecy.hidden else set(map(name_key, secrecy.revealed_fields))
    guesses = {**ships.BASES, "shields": _USUAL_SHIELDS, "armour": 0, "size_class": warship.ship.size_class}
    guess = Ship(modules=enemy.ship.modules if "modules" in revealed else [])
    for figure, usual in guesses.items():
        setattr(guess, figure, getattr(enemy.ship, figure) if name_key(figure) in revealed else usual)
    if "size" in revealed:
        guess.size_class = enemy.ship.size_class
    return Foe(
        enemy, guess, warship.sees(enemy), knows_shields="shields" in revealed, knows_modules="modules" in revealed
    )


def worth(weapon: Module, foe: Foe, conditions: Conditions, options: Options) -> float:
    """Return the damage to expect of a shot, counting only what brings the enemy's defeat nearer."""
    if conditions.ignored:
        return 0
    sides = damage_die(
        ships.sides_of(weapon),
        impaired=bool(conditions.impaired),
        enhanced=bool(conditions.enhanced),
        from_behind=conditions.from_behind,
    )
    armour = min(ships.MOST_ARMOUR, foe.ship.armour + conditions.cover)
    damage = _mean_damage(sides, armour, weapon.ignores_armour_from)
    shields = foe.ship.shields
    on_shields = 0 if conditions.overwhelming else min(damage, shields)
    match weapon.harm:
        case Harm.SHIELDS_ONLY:
            return min(damage, shields) * (1 if foe.knows_shields else _HALF)
        case Harm.HULL_ONLY if on_shields and not options.hull_only_skips_shields:
            return 0 if foe.knows_shields else damage * _HALF
        case Harm.ENGINES:
            return on_shields + (damage - on_shields) * (_HALF if foe.ship.engines else 0)
        case Harm.SYSTEMS if not foe.ship.systems:
            return on_shields
    return damage


@cache
def _mean_damage(sides: int, armour: int, ignores_armour_from: int) -> float:
    faces = range(1, sides + 1)
    return sum(face if 0 < ignores_armour_from <= face else max(0, face - armour) for face in faces) / sides


def module_to_aim_at(weapon: Module, foe: Foe, conditions: Conditions) -> str:
    """Return the id of the enemy's best gun, if aiming costs nothing or the hit is sure to be critical."""
    if conditions.impaired or foe.ship is not foe.warship.ship:
        return ""
    is_free = ships.sides_of(weapon) == IMPAIRED and not (conditions.from_behind or conditions.enhanced)
    guns = ships.guns(foe.ship) if is_free or conditions.overwhelming else []
    return guns[0].id if guns else ""


def is_worth_ramming(ship: Ship, foe: Foe) -> bool:
    """Whether the ship can stand as many collisions as the enemy can."""
    taken = collision_die(ship.size_class, foe.ship.size_class, evading=False)
    dealt = collision_die(foe.ship.size_class, ship.size_class, evading=foe.warship.state.evading)
    return ship.hull * (dealt + 1) >= foe.ship.hull * (taken + 1)
