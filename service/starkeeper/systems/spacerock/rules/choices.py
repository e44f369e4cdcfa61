"""What a builder shows: the holds and price so far, and what could be added (Holds, Modules, Crew Mates)."""

from starkeeper.core.errors import within
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module, Ship
from starkeeper.gen.spacerock.v1.ship_service_pb import ListShipChoicesResponse, ModuleChoice
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules.building import MOST_MODULES, warnings
from starkeeper.systems.spacerock.rules.crew import staff
from starkeeper.systems.spacerock.rules.figures import work_out
from starkeeper.systems.spacerock.rules.ships import STARTING_SCORE, holds_for, holds_used

_DEPARTMENTS = [Department.WEAPONS, Department.PILOTING, Department.ENGINEERING, Department.SYSTEMS]
"""In the order in which their modules are listed."""


def survey(ship: Ship, options: Options | None) -> ListShipChoicesResponse:
    with within("ship"):
        work_out(ship, options).refuse("UNKNOWN_NAME")
    listed = sorted(catalog.modules(options), key=lambda module: _DEPARTMENTS.index(_department(module)))
    return ListShipChoicesResponse(
        holds=ship.holds,
        holds_used=holds_used(ship),
        cost=ship.cost,
        min_crew=ship.min_crew,
        max_crew=ship.max_crew,
        weekly_wages=ship.weekly_wages,
        fitted=[_choice(module) for module in ship.modules],
        modules=[_choice(module, why_not(ship, module)) for module in listed],
        hires=_hires(ship),
        warnings=warnings(ship),
    )


def why_not(ship: Ship, module: Module) -> str:
    """Say why a ship cannot take one more of this module, or return "" if it can."""
    if len(ship.modules) >= MOST_MODULES:
        return f"No ship can have more than {MOST_MODULES} modules."
    if holds_used(ship) + holds_for(module) > ship.holds:
        return f"It needs {counted(holds_for(module), 'empty hold')}."
    systems = max(ship.max_systems, STARTING_SCORE + sum(one.systems for one in ship.modules)) + module.systems
    if module.needs_systems > systems:
        return f"It needs SYS {module.needs_systems}. Fit a systems module first."
    return ""


def _department(module: Module) -> Department:
    if module.pilot_operated:
        return Department.PILOTING
    if module.damage:
        return Department.WEAPONS
    return Department.SYSTEMS if module.activation or module.systems else Department.ENGINEERING


def _choice(module: Module, refusal: str = "") -> ModuleChoice:
    return ModuleChoice(
        name=module.name,
        department=_department(module),
        effect=catalog.describe(module),
        cost=module.cost,
        holds=holds_for(module),
        standard=module.name in catalog.STANDARD_MODULES,
        why_not=refusal,
    )


def _hires(ship: Ship) -> list[CrewMember]:
    aboard = len(ship.crew)
    staffed = copy_of(ship)
    staff(staffed, min(max(1, ship.min_crew - aboard), ship.max_crew - aboard))
    return [CrewMember(name=mate.name, department=mate.department, hired=True) for mate in staffed.crew[aboard:]]
