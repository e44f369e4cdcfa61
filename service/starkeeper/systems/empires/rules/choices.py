"""Lists the limits that a ship's design breaks, and the fittings that could be added to it."""

import re
from collections.abc import Iterator, Mapping

from starkeeper.core.errors import Problems, within
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted
from starkeeper.gen.empires.v1.catalog_pb import Role
from starkeeper.gen.empires.v1.ship_pb import Fitting, Ship
from starkeeper.gen.empires.v1.ship_service_pb import (
    BuildShipRequest,
    DesignFault,
    FittingChoice,
    ListDesignChoicesResponse,
)
from starkeeper.systems.empires.catalog import BANDS, PURPOSES, Chart
from starkeeper.systems.empires.rules.gunnery import chance_to_hit, table_number
from starkeeper.systems.empires.rules.ships import Part, Vessel, fire_words, part_for
from starkeeper.systems.empires.rules.shipyard import design_ship

_GROUPS = ("Weapons", "Axial mounts", "Defences", "Support")


def design_choices(ship: Ship, levels: Mapping[str, int], chart: Chart) -> ListDesignChoicesResponse:
    def faults_with(*more: Fitting) -> Problems:
        design = BuildShipRequest(
            hull=ship.hull,
            orbital_base=ship.orbital_base,
            drive=ship.drive,
            electronics=ship.electronics,
            fittings=[*map(copy_of, ship.fittings), *more],
            technology=dict(levels),
        )
        problems = Problems()
        design_ship(design, chart, problems)
        return problems

    with within("ship"):
        vessel = Vessel(ship, chart)
    faults = faults_with()
    choices = []
    for fitting in _on_offer(vessel, chart):
        problems = faults_with(fitting)  # This also sets the fitting's level to the builder's.
        part = part_for(fitting, chart)
        why_not = next((one.description for one in problems if one not in faults), "")
        if part.technology.slots > max(0, vessel.figures.slots - vessel.figures.slots_used):
            why_not = f"It needs {counted(part.technology.slots, 'empty slot')}."
        choices.append(_choice(part, why_not, chart))
    return ListDesignChoicesResponse(
        faults=[DesignFault(field=re.sub(r"\W.*", "", one.field), description=one.description) for one in faults],
        choices=sorted(choices, key=lambda choice: _GROUPS.index(choice.group)),
    )


def _on_offer(vessel: Vessel, chart: Chart) -> Iterator[Fitting]:
    takes_axial = vessel.hull.axial or vessel.fitted(Role.AXIAL)
    for technology in chart.technologies:
        is_usable = not technology.weapon or chart.weapons.get(technology.weapon) is not None
        if technology.role == Role.AXIAL:
            yield from (Fitting(name=technology.name, weapon=weapon.name) for weapon in chart.weapons if takes_axial)
        elif is_usable and technology.role not in (Role.KNOWLEDGE, Role.ENGINES):
            yield Fitting(name=technology.name)


def _choice(part: Part, why_not: str, chart: Chart) -> FittingChoice:
    technology = part.technology
    effects = [
        _gunnery(part, chart),
        PURPOSES.get(technology.role),
        technology.armour and f"{technology.armour} armour",
    ]
    return FittingChoice(
        fitting=part.fitting,
        label=part.label,
        group=_group(part),
        effect=" ".join(f"{effect}." for effect in effects if effect),
        slots=technology.slots,
        cost=technology.cost,
        has_levels=part.weapon is not None or technology.role == Role.SHIELD,
        why_not=why_not,
    )


def _group(part: Part) -> str:
    if part.weapon:
        return "Axial mounts" if part.axial else "Weapons"
    return "Defences" if part.technology.armour or part.technology.role == Role.SHIELD else "Support"


def _gunnery(part: Part, chart: Chart) -> str:
    if (weapon := part.weapon) is None:
        return ""
    level = part.fitting.level
    shots = fire_words(part, chart)
    numbers = ((at, table_number(weapon, level, at)) for at in BANDS)
    chances = [f"{chance_to_hit(weapon, needed):.0%} at {at.name}" for at, needed in numbers if needed is not None]
    ends = dict.fromkeys(chances[:1] + chances[-1:])
    return f"{shots}, hitting {' and '.join(ends)}" if ends else shots
