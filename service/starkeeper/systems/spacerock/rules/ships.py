"""A ship's figures: what follows from its size and modules, and what must hold between them (Starships)."""

from collections.abc import Iterator
from contextlib import contextmanager

from starkeeper.core.errors import Problems, invalid, within
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module, ModuleCondition, Score, Ship
from starkeeper.secrecy.views import player_view
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules.ids import give_ids

STARTING_SCORE = 10
MOST_ARMOUR = 3
MOST_FATIGUE = 10
WEEKLY_WAGE = 50
SCORE_NAMES = {Score.HULL: "HUL", Score.ENGINES: "ENG", Score.SYSTEMS: "SYS"}
_SCORE_FIELDS = {Score.HULL: "hull", Score.ENGINES: "engines", Score.SYSTEMS: "systems"}
_BASES = {"hull": STARTING_SCORE, "engines": STARTING_SCORE, "systems": STARTING_SCORE, "shields": 0, "energy": 0}
_HIGHEST_FIGURE = 1000
_STATIONS = (Department.PILOTING, Department.WEAPONS, Department.ENGINEERING, Department.SYSTEMS, Department.COMMAND)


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


def holds_used(ship: Ship) -> int:
    return sum(2 if module.bulky else 1 for module in ship.modules) + ship.fuel_rods + ship.trade_goods


def _bonuses(ship: Ship) -> dict[str, int]:
    fried = not ship.systems and ship.has_field("systems")
    working = [] if fried else [module for module in ship.modules if module.condition == ModuleCondition.WORKING]
    bonuses = dict.fromkeys((*_BASES, "armour"), 0)
    for module in working:
        for figure in bonuses:
            bonuses[figure] += getattr(module, figure)
    return bonuses | {"armour": min(MOST_ARMOUR, bonuses["armour"])}


@contextmanager
def refitting(ship: Ship) -> Iterator[None]:
    """Move the ship's figures by the bonus of each module that stops or starts working inside."""
    before = _bonuses(ship)
    yield
    for figure, bonus in _bonuses(ship).items():
        if not (change := bonus - before[figure]):
            continue
        if figure == "armour":
            ship.armour = min(MOST_ARMOUR, max(0, ship.armour + change))
            continue
        least, now = min(1, _BASES[figure]), getattr(ship, figure)
        full = min(_HIGHEST_FIGURE, max(least, getattr(ship, f"max_{figure}") + change))
        setattr(ship, f"max_{figure}", full)
        if now or not least:
            setattr(ship, figure, min(full, max(least, now + change)))


def ready(ship: Ship, options: Options | None, field: str = "") -> Ship:
    """Fill in every figure that the caller left out, and refuse a ship that contradicts itself."""
    with within(field):
        if not ship.size:
            raise invalid("INVALID_FIELD", f"{called(ship)} needs a size, such as Small.", "size")
        problems = Problems()
        look_up(ship, options, problems)
        problems.refuse("UNKNOWN_NAME")
        derive(ship, problems)
        problems.refuse("INVALID_STATE")
    return ship


def ready_to_show(ship: Ship, options: Options | None, field: str) -> Ship:
    """A players' view of a concealed ship stays as it is, since guesses must not stand in for what was taken out."""
    return ship if ship.secrecy is not None and player_view(ship) == ship else ready(ship, options, field)


def look_up(ship: Ship, options: Options | None, problems: Problems) -> None:
    """Take from the catalogue the figures that the size and the modules leave out."""
    given = {field.name for field in ship}
    figures = ("size_class", "holds", "movement", "inertia", "min_crew", "max_crew")
    if missing := [figure for figure in figures if figure not in given]:
        with problems.catching("size"):
            size = catalog.sizes(options).find(ship.size)
            ship.size = size.name
            for figure in missing:
                setattr(ship, figure, getattr(size, figure))
    known = catalog.modules(options)
    for place, module in enumerate(ship.modules):
        if entry := known.get(module.name):
            module.name = entry.name
            for field in entry:
                if field not in module and field.name not in ("id", "condition"):
                    module[field] = entry[field]
        elif not module.has_field("cost") and not catalog.effects(module):
            with problems.catching(f"modules[{place}].name"):
                known.find(module.name)
        module.cost = module.cost or 0
        module.condition = module.condition or ModuleCondition.WORKING


def derive(ship: Ship, problems: Problems) -> None:
    name, bonuses = called(ship), _bonuses(ship)
    give_ids(ship.modules, lambda module: module.name, "modules", problems)
    _ready_crew(ship, problems)
    given = {field.name for field in ship}
    for figure, base in _BASES.items():
        if f"max_{figure}" not in given:
            setattr(ship, f"max_{figure}", max(base + bonuses[figure], getattr(ship, figure)))
        full = getattr(ship, f"max_{figure}")
        if figure not in given:
            setattr(ship, figure, full)
        now = getattr(ship, figure)
        if now > full:
            problems.add(figure, f"{name} has {figure} {now}, above its max{figure.title()} of {full}.")
    if not ship.has_field("armour"):
        ship.armour = bonuses["armour"]
    if (used := holds_used(ship)) > ship.holds:
        problems.add("modules", f"{name} has {counted(ship.holds, 'hold')}, but its modules and cargo need {used}.")
    ship.free_holds = max(0, ship.holds - used)
    ship.cost = ship.holds * catalog.HOLD_PRICE + sum(module.cost for module in ship.modules)


def _ready_crew(ship: Ship, problems: Problems) -> None:
    give_ids(ship.crew, lambda member: member.name or "crew", "crew", problems)
    if len(ship.crew) > ship.max_crew:
        problems.add("crew", f"{called(ship)} carries a crew of {ship.max_crew} at most, not {len(ship.crew)}.")
    for member in ship.crew:
        member.name = member.name or member.id
        for ability in ("strength", "dexterity", "willpower"):
            if not member.has_field(ability):
                setattr(member, ability, STARTING_SCORE)
    ship.weekly_wages = WEEKLY_WAGE * sum(member.hired for member in ship.crew)


def staff(ship: Ship, hires: int, problems: Problems) -> None:
    """Hire crew mates (Crew Mates), and send whoever has no department to an empty place."""
    mates = [CrewMember(hired=True) for _ in range(hires)]
    ship.crew += mates
    empty = [*_STATIONS, *[Department.WEAPONS] * (len(guns(ship)) - 1)]
    for member in ship.crew:
        if member.department in empty:
            empty.remove(member.department)
    for member in ship.crew:
        if not member.department and empty:
            member.department = empty.pop(0)
    titles = {Department.PILOTING: "Pilot", Department.WEAPONS: "Gunner", Department.ENGINEERING: "Engineer"}
    titles |= {Department.SYSTEMS: "Operator", Department.COMMAND: "Captain", Department.UNSPECIFIED: "Hand"}
    for mate in mates:
        names, title = {member.name for member in ship.crew}, titles[mate.department]
        mate.name = next(name for n in range(1, 200) if (name := title if n == 1 else f"{title} {n}") not in names)
    _ready_crew(ship, problems)
    free = [gun.id for gun in guns(ship) if all(member.weapon != gun.id for member in ship.crew)]
    for member in ship.crew:
        if member.department == Department.WEAPONS and not member.weapon and free:
            member.weapon = free.pop(0)


def troubles(ship: Ship) -> list[str]:
    """Name what is badly wrong with a ship (Starship Score Loss)."""
    fates = {"destroyed": "hull", "junked": "engines", "fried": "systems"}
    at_zero = {field.name for field in ship if not ship[field]}
    states = {word: figure in at_zero for word, figure in fates.items()}
    return [word for word, holds in (states | {"engines failed": ship.engines_failed}).items() if holds]


def department_name(department: Department) -> str:
    return enum_words(department).lower() if department else "no department"
