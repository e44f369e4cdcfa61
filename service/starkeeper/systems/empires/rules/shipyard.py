"""Building a ship: the hull table's limits and the builder's technology."""

from collections import Counter
from collections.abc import Mapping

from starkeeper.core.errors import Problems
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.catalog_pb import Drive, Hull, Role, Technology
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.gen.empires.v1.ship_service_pb import BuildShipRequest
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.ships import Part, Vessel, engines_for, fit_engines, part_for, slots_of


class _Knowledge:
    """The builder's levels of technology. If none are given, anything may be fitted (ruling `tech-levels`)."""

    def __init__(self, levels: Mapping[str, int], chart: Chart, problems: Problems) -> None:
        self._chart = chart
        self._problems = problems
        self._stated = bool(levels)
        self._levels: dict[str, int] = {}
        for name, level in sorted(levels.items()):
            with problems.catching("technology"):
                known = self._researched(name).name
                if self._levels.setdefault(known, level) != level:
                    problems.add("technology", f"{known} is given two levels, under two names. Keep one.")

    def _researched(self, name: str) -> Technology:
        technology = self._chart.technologies.find(name)
        return self._chart.technologies.find(technology.developed_as) if technology.developed_as else technology

    def level(self, name: str) -> int:
        return self._levels.get(self._researched(name).name, 0)

    def require(self, name: str, level: int, field: str) -> None:
        technology = self._researched(name)
        known = self.level(name)
        if self._stated and technology.development and level > known:
            self._problems.add(field, f"This needs {technology.name} at level {level}, and the builder has {known}.")


def design_ship(design: BuildShipRequest, chart: Chart, problems: Problems) -> Ship:
    """Return the ship that a design describes, and add each limit that it breaks to `problems`."""
    hull = chart.hulls.find(design.hull, "hull")
    knowledge = _Knowledge(design.technology, chart, problems)
    parts = []
    for place, fitting in enumerate(design.fittings):
        with problems.catching(field := f"fittings[{place}]"):
            parts.append(part := part_for(fitting, chart))
            _set_level(part, knowledge, chart, field)
    drive = None
    with problems.catching():
        drive = _fit_drive(design, parts, chart, problems)
        if drive:
            knowledge.require(drive.technology, drive.level, "drive")
    electronics = design.electronics if design.has_field("electronics") else knowledge.level("Electronics")
    knowledge.require("Electronics", electronics, "electronics")
    _check_hull(hull, design.orbital_base, parts, chart, problems)
    return Ship(
        name=design.name,
        external_id=design.external_id,
        hull=hull.name,
        orbital_base=design.orbital_base,
        drive=drive.name if drive else "",
        electronics=electronics,
        fittings=[part.fitting for part in parts],
        damage_order=design.damage_order,
        commander=design.commander,
        notes=design.notes,
    )


def build(design: BuildShipRequest, chart: Chart, roll: Narrator) -> Ship:
    problems = Problems()
    ship = design_ship(design, chart, problems)
    problems.refuse("ILLEGAL_BUILD")
    _explain(Vessel(ship, chart), roll)
    if design.technology:
        roll.cite("tech-levels")
    return ship


def _set_level(part: Part, knowledge: _Knowledge, chart: Chart, field: str) -> None:
    name = part.technology.name
    if part.axial:
        knowledge.require(name, 1, field)
        name = next((each.name for each in chart.technologies if chart.weapons.get(each.weapon) is part.weapon), name)
    part.fitting.level = part.fitting.level or knowledge.level(name) or 1
    knowledge.require(name, part.fitting.level, f"{field}.level")


def _fit_drive(design: BuildShipRequest, parts: list[Part], chart: Chart, problems: Problems) -> Drive | None:
    engines = [part for part in parts if part.technology.role == Role.ENGINES]
    if design.orbital_base:
        if design.drive or engines:
            problems.add("drive", "An orbital base has no drive. Leave it out.")
        return None
    drive = chart.drives.find(design.drive or "Fusion-1", "drive")
    unsuited = [part for part in engines if part.technology is not engines_for(drive, chart)]
    for part in unsuited:
        problems.add("drive", f"{part.label} does not suit a {drive.name} drive. Name a drive of its kind.")
    if not unsuited:
        fit_engines(drive, parts, chart)
    return drive


def _check_hull(hull: Hull, base: bool, parts: list[Part], chart: Chart, problems: Problems) -> None:
    def fault(text: str) -> None:
        problems.add("fittings", f"The {hull.name} hull {text}.")

    slots = slots_of(hull, base)
    used = sum(part.technology.slots for part in parts)
    if used > slots:
        takers = listing(f"{part.label} {part.technology.slots}" for part in parts if part.technology.slots)
        fault(f"has {counted(slots, 'slot')}, and these take {used}: {takers}")
    if not hull.axial and any(part.axial for part in parts):
        fault("cannot carry an axial mount")
    carried = Counter(part.weapon.name for part in parts if part.weapon for _ in range(part.technology.boxes or 1))
    with problems.catching("hull"):
        allowed = [chart.weapons.find(name).name for name in hull.only_weapons]
        if allowed and (others := [name for name in carried if name not in allowed]):
            fault(f"carries only {listing(allowed, 'or')}, not {listing(others, 'or')}")
        for limit in hull.weapon_limits:
            if carried[name := chart.weapons.find(limit.weapon).name] > limit.most:
                fault(f"carries at most {limit.most} {name}" if limit.most else f"carries no {name}")
    for role, words in ((Role.SHIELD, "absorptive shield"), (Role.TRACTOR, "tractor beam"), (Role.ENGINES, "drive")):
        if sum(part.technology.role == role for part in parts) > 1:
            fault(f"carries at most one {words}")


def _explain(vessel: Vessel, roll: Narrator) -> None:
    figures = vessel.figures
    costs = " + ".join(f"{part.technology.cost} ({part.label})" for part in vessel.parts) or "nothing fitted"
    systems = figures.max_boxes - figures.armour - 1
    roll.say(
        f"{vessel.ship.name} fills {figures.slots_used} of {counted(figures.slots, 'slot')}.",
        about=(),
        plain=lambda reader: f"{reader.name(vessel.ship)} is built.",
    )
    roll.say(f"Cost: {costs} = {figures.cost}.", about=())
    roll.say(f"Boxes: {figures.armour} (armour) + {systems} (systems) + 1 (generator) = {figures.max_boxes}.", about=())
    roll.say(
        f"It takes {counted(figures.build_years, 'year')} to build, and its basic upkeep is {figures.upkeep}.", about=()
    )
    roll.cite("ship-cost")
    roll.cite("damage-boxes")
