"""What follows from a ship's size and modules, and what must hold between its figures (Starships)."""

from starkeeper.core.errors import Problems, invalid, within
from starkeeper.core.names import Catalog, best_named
from starkeeper.core.wording import counted
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, Module, ModuleCondition, Ship
from starkeeper.secrecy.views import player_view
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules.ids import check_ids, give_ids
from starkeeper.systems.spacerock.rules.ships import BASES, STARTING_SCORE, called, holds_used, module_bonuses

WEEKLY_WAGE = 50
SIZE_FIGURES = ("size_class", "holds", "movement", "inertia", "min_crew", "max_crew")
MODULE_FIGURES = tuple(
    field.name for field in Module.desc().fields if field.name not in ("name", "id", "condition", "set_by_hand")
)


def ready(ship: Ship, options: Options | None, field: str = "") -> Ship:
    """Fill in every figure that the caller left out, and refuse a ship that contradicts itself."""
    with within(field):
        if not ship.size:
            raise invalid("INVALID_FIELD", f"{called(ship)} needs a size, such as Small.", "size")
        work_out(ship, options).refuse("UNKNOWN_NAME")
        contradictions(ship).refuse("INVALID_STATE")
    return ship


def ready_to_show(ship: Ship, options: Options | None, field: str) -> Ship:
    """Work out a ship for display. A player's view of a concealed ship is left alone, so no default fills its gaps."""
    return ship if ship.secrecy is not None and player_view(ship) == ship else ready(ship, options, field)


def given_fields(ship: Ship) -> set[str]:
    return {field.name for field in ship}


def work_out(ship: Ship, options: Options | None) -> Problems:
    """Fill in each figure that a ship lacks, and return the names that no catalogue has."""
    unknown = Problems()
    given = given_fields(ship)
    if missing := [figure for figure in SIZE_FIGURES if figure not in given]:
        with unknown.catching("size"):
            size = catalog.sizes(options).find(ship.size)
            ship.size = size.name
            for figure in missing:
                setattr(ship, figure, getattr(size, figure))
    known = catalog.modules(options)
    for place, module in enumerate(ship.modules):
        with unknown.catching(f"modules[{place}].name"):
            fill_module(module, known)
    give_ids(ship.modules, lambda module: module.name)
    _fill_scores(ship, given)
    fill_crew(ship)
    ship.free_holds = max(0, ship.holds - holds_used(ship))
    ship.cost = ship.holds * catalog.HOLD_PRICE + sum(module.cost for module in ship.modules)
    return unknown


def fill_module(module: Module, known: Catalog[Module]) -> None:
    """Fill in a module's missing figures from the catalogue. An unlisted module must have a price or an effect."""
    if entry := known.get(module.name):
        module.name = entry.name
        for field in entry:
            if field.name in MODULE_FIGURES and field not in module:
                module[field] = entry[field]
    elif not module.has_field("cost") and not catalog.effects(module):
        known.find(module.name)
    module.cost = module.cost or 0
    module.condition = module.condition or ModuleCondition.WORKING


def _fill_scores(ship: Ship, given: set[str]) -> None:
    bonuses = module_bonuses(ship)
    for figure, base in BASES.items():
        if f"max_{figure}" not in given:
            setattr(ship, f"max_{figure}", max(base + bonuses[figure], getattr(ship, figure)))
        if figure not in given:
            setattr(ship, figure, getattr(ship, f"max_{figure}"))
    if not ship.has_field("armour"):
        ship.armour = bonuses["armour"]


def fill_crew(ship: Ship) -> None:
    give_ids(ship.crew, lambda member: member.name or "crew")
    for member in ship.crew:
        member.name = member.name or member.id
        for ability in ("strength", "dexterity", "willpower"):
            if not member.has_field(ability):
                setattr(member, ability, STARTING_SCORE)
        if member.weapon:
            member.weapon = _weapon_id(ship, member.weapon)
        if member.fate and ship.hull:
            member.fate = CrewFate.UNSPECIFIED
    ship.weekly_wages = WEEKLY_WAGE * sum(member.hired for member in ship.crew)


def _weapon_id(ship: Ship, wanted: str) -> str:
    """Return the id of the weapon that has this id or name, or "" if the ship has no such weapon."""
    weapons = [module for module in ship.modules if module.damage]
    if any(weapon.id == wanted for weapon in weapons):
        return wanted
    named = best_named(wanted, weapons, lambda weapon: weapon.name)
    taken = {member.weapon for member in ship.crew}
    return min(named, key=lambda weapon: weapon.id in taken).id if named else ""


def contradictions(ship: Ship) -> Problems:
    """Return what is impossible about a ship that has been worked out."""
    problems = Problems()
    name = called(ship)
    check_ids(ship.modules, "modules", problems)
    check_ids(ship.crew, "crew", problems)
    if len(ship.crew) > ship.max_crew:
        problems.add("crew", f"{name} carries a crew of {ship.max_crew} at most, not {len(ship.crew)}.")
    for figure in BASES:
        now = getattr(ship, figure)
        full = getattr(ship, f"max_{figure}")
        if now > full:
            problems.add(figure, f"{name} has {figure} {now}, but only {full} when full.")
    if (used := holds_used(ship)) > ship.holds:
        problems.add("modules", f"{name} has {counted(ship.holds, 'hold')}, but its modules and cargo need {used}.")
    return problems


def short_of_systems(ship: Ship) -> Problems:
    """Return a problem for each module that needs more SYS than the ship would have when fully repaired."""
    problems = Problems()
    idle = sum(module.systems for module in ship.modules) - module_bonuses(ship)["systems"]
    most = ship.max_systems + idle
    for module in ship.modules:
        if module.needs_systems > most:
            needs = f"The {module.name} needs SYS {module.needs_systems}"
            problems.add("modules", f"{needs}, and this ship has {most}. Add a systems module.")
    return problems
