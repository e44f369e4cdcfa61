"""A ship as a piece and as a sheet. Each function takes a viewer's copy, which lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import capitalised, counted, listing
from starkeeper.engine.views.pieces import bar, piece_of, section
from starkeeper.gen.empires.v1.battle_pb import Combatant
from starkeeper.gen.empires.v1.catalog_pb import Role
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.gen.empires.v1.ship_pb import Commander, Fitting, Ship
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Condition, Piece
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.empires.catalog import BANDS, PURPOSES, Chart, shared_chart
from starkeeper.systems.empires.rules.gunnery import chance_to_hit, table_number
from starkeeper.systems.empires.rules.ships import Part, Vessel, fates_of, fire_words, part_for

DESTROYED = Condition(key="destroyed", label="Destroyed", help="Nothing is left of it.")
_HARMS = {
    "crew_lost": ("No crew", "It cannot act, and can be boarded. A base finds it a new crew."),
    "drive_damaged": ("Drive damaged", "It cannot move, jump or fire an axial mount."),
    "generator_lost": ("Generator lost", "It cannot jump without a tow."),
    "generator_damaged": ("Generator damaged", "It cannot jump without a tow."),
    "em_shield_lost": ("EM shield lost", "Every weapon except a laser hits it more easily."),
    "scanners_lost": ("Scanners lost", "Its electronics do not help its fire."),
    "ecm_lost": ("Countermeasures lost", "Its electronics do not hinder the enemy's fire."),
    "shield_damaged": ("Shield damaged", "Its absorptive shield cannot be raised until a base repairs it."),
}
_BEHIND_THE_BOXES = {"hull", "orbital_base", "drive", "fittings", "damage_order", "damage"}


def complete(ship: Ship, options: Options | None) -> None:
    Vessel(ship, shared_chart(options))


def piece(ship: Ship, combatant: Combatant | None = None) -> Piece:
    shown = piece_of(ship, combatant)
    shown.subtitle = f"{ship.hull or 'Orbital'} base" if ship.orbital_base else ship.hull
    if combatant is None:
        shown.side = ship.empire
        shown.subtitle = ", ".join(filter(None, [shown.subtitle, ship.fleet]))
    damage = ship.damage
    if figures := ship.figures:
        shown.bars.append(bar("boxes", "Damage boxes", figures.boxes, figures.max_boxes))
        if damage and figures.armour and not damage.destroyed:
            shown.bars.append(bar("armour", "Armour", figures.armour - damage.armour_lost, figures.armour))
    if damage:
        shown.down = damage.destroyed or damage.crew_lost
        shown.conditions = [DESTROYED] if damage.destroyed else list(_conditions(ship))
    return shown


def _conditions(ship: Ship) -> Iterator[Condition]:
    damage = ship.damage
    assert damage is not None
    for key, (label, help) in _HARMS.items():
        if getattr(damage, key):
            yield Condition(key=key, label=label, help=help)
    should_move = ship.drive and not (ship.orbital_base or damage.drive_damaged or damage.crew_lost)
    if should_move and ship.figures and not ship.figures.speed and "orbital_base" not in withheld_fields(ship):
        yield Condition(
            key="engines_lost", label="Engines lost", help="It cannot move or jump until a base repairs it."
        )


def facts(ship: Ship, options: Options | None) -> Iterator[Section]:
    chart = shared_chart(options)
    withheld = withheld_fields(ship)
    drive = chart.drives.get(ship.drive) if ship.drive else None
    electronics = f"Level {ship.electronics}. The better of two ships hits more often, and is hit less."
    drive_words = ship.drive
    if drive:
        drive_words += f": jumps {drive.jump_range} at a time, in {drive.days_per_jump} days"
    yield section(
        "Ship",
        ("Empire", ship.empire),
        ("Fleet", ship.fleet),
        ("Hull", ship.hull),
        ("Drive", "It has none, as it is an orbital base" if ship.orbital_base else drive_words),
        ("Speed", f"{counted(ship.figures.speed, 'jump')} a year" if ship.figures else None),
        ("Electronics", None if "electronics" in withheld else electronics),
        ("Commander", _commander_words(ship.commander) if ship.commander else None),
    )
    parts = [(fitting, _part(fitting, chart)) for fitting in ship.fittings]
    weapons = (_weapon(part, chart) for _, part in parts if part and part.weapon)
    yield section("Weapons, and the most that two dice may show to hit", *weapons)
    others = (_fitting(fitting, part) for fitting, part in parts if not (part and part.weapon))
    yield section("Other fittings", *others)
    if withheld.isdisjoint(_BEHIND_THE_BOXES):
        yield section("Damage", ("Boxes go in this order", _damage_order(ship, chart)))
    if figures := ship.figures:
        yield section(
            "Building and upkeep",
            ("Slots", f"{figures.slots_used} of {figures.slots} filled"),
            ("Cost", f"{figures.cost:,}"),
            ("Time to build", counted(figures.build_years, "year")),
            ("Upkeep", f"{figures.upkeep:,} a year"),
        )
    yield section("Notes", ("Notes", ship.notes))


def _commander_words(commander: Commander) -> str:
    parts = [commander.name or "Unnamed"]
    if commander.has_field("rating"):
        parts.append(f"rated {commander.rating}")
    return ", ".join([*parts, *fates_of(commander)])


def _part(fitting: Fitting, chart: Chart) -> Part | None:
    """Look a fitting up. Return None if it is homebrew that the viewer has not been shown."""
    try:
        return part_for(copy_of(fitting), chart)
    except CallError:
        return None


def _state(part: Part) -> list[str]:
    if not part.working:
        return ["Lost"]
    return [f"{counted(part.fitting.lost, 'box', 'boxes')} lost"] if part.fitting.lost else []


def _weapon(part: Part, chart: Chart) -> tuple[str, str]:
    weapon = part.weapon
    assert weapon is not None
    level = part.fitting.level
    needs = ", ".join(
        f"{at.name} {needed} ({chance_to_hit(weapon, needed):.0%})"
        for at in BANDS
        if (needed := table_number(weapon, level, at)) is not None
    )
    return f"{part.label}, level {level}", ". ".join([*_state(part), fire_words(part, chart), needs])


def _fitting(fitting: Fitting, part: Part | None) -> tuple[str, str]:
    if part is None:
        return fitting.name, f"Level {fitting.level}"
    technology = part.technology
    purpose = PURPOSES.get(technology.role, f"{technology.armour} armour" if technology.armour else "Fitted")
    name = f"{part.label}, level {fitting.level}" if fitting.level > 1 or technology.role == Role.SHIELD else part.label
    return name, ". ".join([*_state(part), purpose])


def _damage_order(ship: Ship, chart: Chart) -> str:
    try:
        vessel = Vessel(copy_of(ship), chart)
    except CallError:
        return ""
    if vessel.damage.destroyed:
        return ""
    left = ["armour"] if vessel.figures.armour > vessel.damage.armour_lost else []
    for part in vessel.damage_order:
        if part is None and not vessel.damage.generator_lost:
            left.append("the quantum generator")
        elif part is not None and part.boxes:
            left.append(part.label)
    return capitalised(listing(left, "and last"))
