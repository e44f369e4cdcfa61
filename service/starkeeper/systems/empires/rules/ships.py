"""A ship as the rules use it: its fittings looked up in the chart, its boxes counted, and its damage."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starkeeper.core.errors import invalid, within
from starkeeper.core.names import suggestion
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import new_id
from starkeeper.gen.empires.v1.catalog_pb import Drive, Hull, Role, Technology, Weapon
from starkeeper.gen.empires.v1.ship_pb import Commander, Damage, Fitting, Ship, ShipFigures
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.gunnery import damage_of

GENERATOR = "generator"
MOST_FITTINGS = 40
FIELD_REPAIRS = {
    "drive_damaged": "drive",
    "em_shield_lost": "EM shield",
    "scanners_lost": "scanners",
    "ecm_lost": "countermeasures",
    "generator_damaged": "quantum generator",
}
"""The lasting critical hits that a Repair Module clears: all but 11 and 12."""


class Part(NamedTuple):
    fitting: Fitting
    technology: Technology
    weapon: Weapon | None

    @property
    def boxes(self) -> int:
        return self.technology.boxes - self.fitting.lost

    @property
    def working(self) -> int:
        """How many of this fitting work: one for each box left. A fitting with no boxes always works."""
        return (self.technology.boxes or 1) - self.fitting.lost

    @property
    def axial(self) -> bool:
        return self.technology.role == Role.AXIAL

    @property
    def label(self) -> str:
        return f"Axial {self.fitting.weapon}" if self.axial else self.technology.name


def part_for(fitting: Fitting, chart: Chart) -> Part:
    """Look a fitting up, and spell its names as the chart does."""
    technology = chart.technologies.find(fitting.name, "name")
    fitting.name = technology.name
    if technology.role == Role.KNOWLEDGE:
        message = f"{technology.name} is not a fitting. Leave it out: drive and electronics have fields of their own."
        raise invalid("INVALID_FIELD", message, "name")
    if technology.role == Role.AXIAL:
        if not fitting.weapon:
            raise invalid("INVALID_FIELD", "Name the weapon that the axial mount holds.", "weapon")
        weapon = chart.weapons.find(fitting.weapon, "weapon")
        fitting.weapon = weapon.name
        return Part(fitting, technology, weapon)
    if fitting.weapon:
        raise invalid("INVALID_FIELD", f"Only an axial mount holds a weapon, and this is {technology.name}.", "weapon")
    return Part(fitting, technology, chart.weapons.find(technology.weapon, "name") if technology.weapon else None)


def slots_of(hull: Hull, is_base: bool) -> int:
    return hull.slots + 1 if is_base else hull.slots


def engines_for(drive: Drive | None, chart: Chart) -> Technology | None:
    """Return the engines that a drive needs fitted, if it needs any."""
    technology = chart.technologies.find(drive.technology, "drive") if drive else None
    return technology if technology and technology.role == Role.ENGINES else None


def fit_engines(drive: Drive | None, parts: list[Part], chart: Chart) -> list[Part]:
    """Set the drive's engines to its level, and return them. If `parts` has none, insert them at its start."""
    technology = engines_for(drive, chart)
    if drive is None or technology is None:
        return []
    if not any(part.technology is technology for part in parts):
        if len(parts) >= MOST_FITTINGS:
            message = f"A ship has at most {MOST_FITTINGS} fittings, and its {technology.name} is one. Remove another."
            raise invalid("INVALID_FIELD", message, "fittings")
        parts.insert(0, part_for(Fitting(name=technology.name), chart))
    engines = [part for part in parts if part.technology is technology]
    for part in engines:
        part.fitting.level = drive.level
    return engines


def fire_words(part: Part, chart: Chart) -> str:
    """Return what a weapon fitting fires in a round, such as `2 shots of 3 damage`."""
    assert part.weapon is not None
    damage = f"{damage_of(part.weapon, part.fitting.level, part.axial, chart)} damage"
    return f"{part.working} shots of {damage}" if part.working > 1 else damage


def fates_of(commander: Commander) -> list[str]:
    """Return what has happened to a commander, such as `["escaped", "wounded"]`."""
    if commander.killed:
        return ["killed"]
    return [fate for fate in ("escaped", "wounded") if getattr(commander, fate)]


def boxes_lost(ship: Ship) -> int:
    damage = ship.damage or Damage()
    return damage.armour_lost + damage.generator_lost + sum([fitting.lost for fitting in ship.fittings])


class Vessel:
    """Checks a ship, fills in what it leaves out, and keeps its figures true as it changes.

    Nothing else works a ship's figures out: building, editing, budgets, battles and prints all come here.
    """

    hull: Hull
    drive: Drive | None
    parts: list[Part]
    _engines: list[int]
    """The indices in `parts` of the engines that the drive needs."""
    _damage_places: list[int | None]
    damage: Damage
    figures: ShipFigures

    def __init__(self, ship: Ship, chart: Chart, twin: "Vessel | None" = None) -> None:
        """In a forecast, `ship` is a copy of the ship of `twin`, whose checks and look-ups need not be repeated."""
        self.ship = ship
        if twin is None:
            self._check(chart)
        else:
            assert ship.damage is not None
            assert ship.figures is not None
            self.hull = twin.hull
            self.drive = twin.drive
            self.damage = ship.damage
            self.figures = ship.figures
            self.parts = [Part(own, *part[1:]) for own, part in zip(ship.fittings, twin.parts, strict=True)]
            self._engines = twin._engines
            self._damage_places = twin._damage_places
        self.damage_order = [None if place is None else self.parts[place] for place in self._damage_places]
        """The order in which parts lose boxes once the armour is gone. None stands for the generator."""
        self._weapons = [part for part in self.parts if part.weapon]
        self.recount()

    def _check(self, chart: Chart) -> None:
        ship = self.ship
        self.hull = chart.hulls.find(ship.hull, "hull")
        self.drive = chart.drives.find(ship.drive, "drive") if ship.drive else None
        ship.hull = self.hull.name
        ship.drive = self.drive.name if self.drive else ""
        ship.name = ship.name.strip() or self.hull.name
        self.damage = ship.damage = ship.damage or Damage()
        self.parts = self._parts(chart)
        engines = fit_engines(None if ship.orbital_base else self.drive, self.parts, chart)
        self._engines = [place for place, part in enumerate(self.parts) if part in engines]
        ship.fittings = [part.fitting for part in self.parts]
        self._complete_fittings()
        self._damage_places = self._ordered()
        armour = sum(part.technology.armour for part in self.parts)
        if self.damage.armour_lost > armour:
            message = f"The ship has {armour} armour, so it cannot have lost {self.damage.armour_lost}."
            raise invalid("INVALID_STATE", message, "damage.armourLost")
        self.figures = ship.figures = ShipFigures(
            cost=sum(part.technology.cost for part in self.parts),
            build_years=self.hull.build_years,
            upkeep=self.hull.upkeep,
            slots=slots_of(self.hull, ship.orbital_base),
            slots_used=sum(part.technology.slots for part in self.parts),
            max_boxes=armour + sum(part.technology.boxes for part in self.parts) + 1,
            armour=armour,
            shield=max((part.fitting.level for part in self.fitted(Role.SHIELD)), default=0),
        )

    def _parts(self, chart: Chart) -> list[Part]:
        taken = {GENERATOR}
        parts = []
        for place, fitting in enumerate(self.ship.fittings):
            with within(f"fittings[{place}]"):
                parts.append(part := part_for(fitting, chart))
                if part.boxes < 0:
                    message = f"{fitting.name} cannot lose {fitting.lost} boxes: it has {part.technology.boxes}."
                    raise invalid("INVALID_STATE", message, "lost")
                if fitting.id in taken:
                    raise invalid("INVALID_STATE", f"The id {quoted(fitting.id)} is taken. Choose another.", "id")
            if fitting.id:
                taken.add(fitting.id)
        return parts

    def _complete_fittings(self) -> None:
        taken = {GENERATOR, *(part.fitting.id for part in self.parts)}
        for part in self.parts:
            part.fitting.id = part.fitting.id or new_id(part.label, taken, "fitting")
            part.fitting.level = part.fitting.level or 1

    def _ordered(self) -> list[int | None]:
        places: dict[str, int | None] = {part.fitting.id: place for place, part in reversed([*enumerate(self.parts)])}
        places[GENERATOR] = None
        for place, each in enumerate(self.ship.damage_order):
            if each not in places:
                message = f"The ship has no fitting with the id {quoted(each)}.{suggestion(each, places)}"
                raise invalid("UNKNOWN_ID", message, f"damageOrder[{place}]")
        return [places[each] for each in dict.fromkeys([*self.ship.damage_order, *places])]

    def fitted(self, role: Role) -> list[Part]:
        return [part for part in self.parts if part.technology.role == role]

    def has_working(self, role: Role) -> bool:
        return self.crewed and any(part.working for part in self.fitted(role))

    def recount(self) -> None:
        """Work out all that follows from the damage. Call it after every change."""
        damage = self.damage
        figures = self.figures
        lost = boxes_lost(self.ship)
        damage.destroyed = damage.destroyed or lost == figures.max_boxes
        figures.boxes = 0 if damage.destroyed else figures.max_boxes - lost
        self.crewed = not damage.destroyed and not damage.crew_lost
        has_engines = not self._engines or any(self.parts[place].working for place in self._engines)
        self.drive_works = has_engines and not damage.drive_damaged
        # A damaged drive silences axial mounts (critical 3).
        self.guns = [part for part in self._weapons if part.working and not (damage.drive_damaged and part.axial)]
        moves = self.crewed and self.drive_works and not self.ship.orbital_base
        figures.speed = self.drive.jumps_per_year if self.drive and moves else 0
        figures.can_jump = figures.speed > 0 and not damage.generator_lost and not damage.generator_damaged

    def take(self, points: int) -> list[str]:
        """Cross off boxes, armour first (ruling `damage-boxes`), and return what was lost."""
        armour = min(points, self.figures.armour - self.damage.armour_lost)
        self.damage.armour_lost += armour
        points -= armour
        losses = [f"{armour} armour"] if armour else []
        if not points and armour < self.figures.boxes:  # Only armour was lost, so no other figure changes.
            self.figures.boxes -= armour
            return losses
        for part in self.damage_order:
            if not points:
                break
            if part is None and not self.damage.generator_lost:
                self.damage.generator_lost = True
                points -= 1
                losses.append("the quantum generator")
            elif part is not None and (boxes := min(points, part.boxes)):
                part.fitting.lost += boxes
                points -= boxes
                losses.append(part.label)
        self.recount()
        return losses

    def repair_in_the_field(self) -> list[str]:
        """Clear what a Repair Module can, and return what was mended."""
        mended = [words for flag, words in FIELD_REPAIRS.items() if getattr(self.damage, flag)]
        for flag in FIELD_REPAIRS:
            setattr(self.damage, flag, False)
        self.recount()
        return mended

    def repair_at_base(self) -> None:
        self.damage = self.ship.damage = Damage()
        for part in self.parts:
            part.fitting.lost = 0
        self.recount()


def vessels(ships: Iterable[Ship], chart: Chart, field: str = "ships", needed: Sequence[str] = ()) -> list[Vessel]:
    """Check each ship. Refuse a player's copy of one if any of the `needed` fields is concealed."""
    found = []
    for place, ship in enumerate(ships):
        with within(f"{field}[{place}]"):
            require_revealed(ship, *needed)
            found.append(Vessel(ship, chart))
    return found
