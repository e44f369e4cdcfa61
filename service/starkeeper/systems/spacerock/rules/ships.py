"""A ship's scores and modules, as play reads and changes them (Starships)."""

from collections.abc import Iterator
from contextlib import contextmanager

from starkeeper.core.messages import enum_words
from starkeeper.gen.spacerock.v1.save_service_pb import Ability
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module, ModuleCondition, Score, Ship

STARTING_SCORE = 10
MOST_ARMOUR = 3
MOST_FATIGUE = 10
SCORE_NAMES = {Score.HULL: "HUL", Score.ENGINES: "ENG", Score.SYSTEMS: "SYS"}
ABILITY_NAMES = {Ability.STRENGTH: "STR", Ability.DEXTERITY: "DEX", Ability.WILLPOWER: "WIL"}
_SCORE_FIELDS = {Score.HULL: "hull", Score.ENGINES: "engines", Score.SYSTEMS: "systems"}
BASES = {"hull": STARTING_SCORE, "engines": STARTING_SCORE, "systems": STARTING_SCORE, "shields": 0, "energy": 0}
_HIGHEST_FIGURE = 1000


def called(ship: Ship) -> str:
    return ship.name or "The ship"


def score_of(ship: Ship, score: Score) -> int:
    return int(getattr(ship, _SCORE_FIELDS[score]))


def full_score(ship: Ship, score: Score) -> int:
    return int(getattr(ship, f"max_{_SCORE_FIELDS[score]}"))


def set_score(ship: Ship, score: Score, value: int) -> None:
    if score == Score.SYSTEMS:  # At 0, no module works.
        with refitting(ship):
            ship.systems = value
    else:
        setattr(ship, _SCORE_FIELDS[score], value)


def ability_of(member: CrewMember, ability: Ability) -> int:
    return int(getattr(member, ability.name.lower()))


def means_to_mend(ship: Ship, member: CrewMember, score: Score) -> int:
    """Return 2 with both the kit and the training, 1 with either, and 0 with neither (Repairing Damage)."""
    return (score in ship.repair_kits) + (score in member.repair_skills)


def is_fighter(ship: Ship) -> bool:
    return ship.size_class == 1


def works(ship: Ship, module: Module) -> bool:
    return module.condition == ModuleCondition.WORKING and ship.systems >= (module.needs_systems or 1)


def sides_of(weapon: Module) -> int:
    return int(weapon.damage[1:])


def guns(ship: Ship) -> list[Module]:
    """Return the working weapons that gunners can use, largest die first."""
    found = [module for module in ship.modules if module.damage and not module.pilot_operated and works(ship, module)]
    return sorted(found, key=sides_of, reverse=True)


def holds_for(module: Module) -> int:
    return 2 if module.bulky else 1


def holds_used(ship: Ship) -> int:
    return sum(map(holds_for, ship.modules)) + ship.fuel_rods + ship.trade_goods


def gives_a_bonus(module: Module) -> bool:
    return bool(module.hull or module.engines or module.systems or module.shields or module.energy or module.armour)


def module_bonuses(ship: Ship) -> dict[str, int]:
    fried = not ship.systems and ship.has_field("systems")
    working = [] if fried else [module for module in ship.modules if module.condition == ModuleCondition.WORKING]
    bonuses = dict.fromkeys((*BASES, "armour"), 0)
    for module in working:
        if gives_a_bonus(module):
            for figure in bonuses:
                bonuses[figure] += getattr(module, figure)
    return bonuses | {"armour": min(MOST_ARMOUR, bonuses["armour"])}


@contextmanager
def refitting(ship: Ship) -> Iterator[None]:
    """Adjust the ship's figures for each module that stops or starts working inside the `with` block."""
    before = module_bonuses(ship)
    yield
    for figure, bonus in module_bonuses(ship).items():
        if not (change := bonus - before[figure]):
            continue
        if figure == "armour":
            ship.armour = min(MOST_ARMOUR, max(0, ship.armour + change))
            continue
        least = min(1, BASES[figure])
        now = getattr(ship, figure)
        full = min(_HIGHEST_FIGURE, max(least, getattr(ship, f"max_{figure}") + change))
        setattr(ship, f"max_{figure}", full)
        if now or not least:
            setattr(ship, figure, min(full, max(least, now + change)))


def troubles(ship: Ship) -> list[str]:
    """Name what is badly wrong with a ship (Starship Score Loss)."""
    fates = {"destroyed": "hull", "junked": "engines", "fried": "systems"}
    at_zero = {field.name for field in ship if not ship[field]}
    states = {word: figure in at_zero for word, figure in fates.items()}
    return [word for word, holds in (states | {"engines failed": ship.engines_failed}).items() if holds]


def department_name(department: Department) -> str:
    return enum_words(department).lower() if department else "no department"
