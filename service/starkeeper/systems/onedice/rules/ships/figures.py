"""A ship's figures: what follows from its size and technology, and what damage makes of them (pp.34-36, 96)."""

from starkeeper.core.errors import Problems, not_allowed, within
from starkeeper.core.messages import enum_words
from starkeeper.core.names import name_key
from starkeeper.core.wording import Term, listing
from starkeeper.engine.ids import record_id, repeated
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCondition,
    ShipCrew,
    ShipFittings,
    ShipSize,
    ShipSystem,
    ShipTechLevel,
    ShipWeapon,
    ShipWeaponKind,
)
from starkeeper.secrecy.audience import addressed
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.ships.catalog import craft_model, from_model, is_set, models, overlay

FULL_TANK_DAYS = 30
TORPEDOES = (ShipWeaponKind.CONVENTIONAL_TORPEDOES, ShipWeaponKind.ENERGY_TORPEDOES)
ARRAYS = (ShipWeaponKind.CONVENTIONAL_ARRAY, ShipWeaponKind.ENERGY_ARRAY)
WEAPON_NAMES = {
    ShipWeaponKind.CONVENTIONAL_TORPEDOES: "Conventional Torpedoes",
    ShipWeaponKind.ENERGY_TORPEDOES: "Energy Torpedoes",
    ShipWeaponKind.CONVENTIONAL_ARRAY: "Conventional Weapon Array",
    ShipWeaponKind.ENERGY_ARRAY: "Energy Weapon Array",
    ShipWeaponKind.CONTACT: "Contact Weapon",
}
_NEEDED = {"strong": "strong", "quick": "quick", "max_health": "maxHealth", "defence": "defence", "size": "size"}


def ready_ship(ship: Ship, options: Options | None = None, field: str = "") -> Ship:
    """Fill in every figure that the caller left out, and refuse a ship that contradicts itself.

    Every RPC does this to each ship that it is given, so rules can read any figure without asking if it is set.
    """
    with within(field):
        if ship.model and not ship.has_field("strong"):
            model = models(options).find(ship.model, "model")
            overlay(ship, overlay(from_model(model), ship))
            ship.model = model.name
        ship.name = ship.name or ship.model or "The ship"
        problems = Problems()
        if missing := [shown for name, shown in _NEEDED.items() if not is_set(ship, name)]:
            problems.add(missing[0], f"{ship.name} lacks {listing(missing)}. Give them, or a model and no strong.")
        if ship.crew and not ship.crew.max_health:
            problems.add("crew.maxHealth", f"Give the size of {ship.name}'s full crew, or leave out the crew.")
        problems.refuse("INVALID_FIELD")
        _derive(ship)
        for place, officer in enumerate(ship.officers):
            assert officer.character is not None
            ready(officer.character, f"officers[{place}].character", options)
        _check_state(ship, problems)
        problems.refuse("INVALID_STATE")
    refresh(ship)
    return ship


def _default(message: Ship | ShipCrew | ShipFittings | ShipWeapon, **values: float) -> None:
    for name, value in values.items():
        if not is_set(message, name):
            setattr(message, name, value)


def tech_level(ship: Ship) -> ShipTechLevel:
    energy = {ShipWeaponKind.ENERGY_TORPEDOES, ShipWeaponKind.ENERGY_ARRAY} & {weapon.kind for weapon in ship.weapons}
    return ship.tech_level or (ShipTechLevel.ADVANCED if energy else ShipTechLevel.BASIC)


def transcendent(ship: Ship) -> bool:
    return ship.tech_level == ShipTechLevel.ADVANCED and ship.eras == [Era.TRANSCENDENCE]


def standard_fittings(ship: Ship) -> ShipFittings:
    """Return what a ship of this size, technology and age has without paying for it (pp.96, 102-103)."""
    advanced = ship.tech_level == ShipTechLevel.ADVANCED
    far_sighted = advanced and (ship.size >= ShipSize.LARGE or transcendent(ship))
    return ShipFittings(
        sensors=ShipTechLevel.ADVANCED if far_sighted else ShipTechLevel.BASIC,
        tractor_beam=advanced and ship.size != ShipSize.SMALL,
        auto_repair=advanced,
        barrage_level=ship.tech_level,
    )


def _derive(ship: Ship) -> None:
    ship.tech_level = tech_level(ship)
    fittings = ship.fittings = overlay(standard_fittings(ship), ship.fittings or ShipFittings())
    _default(ship, health=ship.max_health, move=1, fuel_days=float(FULL_TANK_DAYS))
    _default(ship, shields=fittings.max_shields, barrages=fittings.max_barrages)
    if crew := ship.crew:
        _default(crew, health=crew.max_health, strong=crew.max_health // 10, quick=2, clever=2, defence=6)
        missing = max(0, crew.max_health - crew.health)
        crew.casualties = min(crew.casualties, missing) if crew.has_field("casualties") else missing
    for weapon in ship.weapons:
        weapon.name = weapon.name or WEAPON_NAMES[weapon.kind]
        if weapon.kind in TORPEDOES:
            _default(weapon, count=1)
        if weapon.kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES:
            _default(weapon, remaining=weapon.count)
    for craft in ship.craft:
        craft.model = craft_model(craft, ship.tech_level)


def _check_state(ship: Ship, problems: Problems) -> None:
    fittings = fittings_of(ship)
    limits = [
        ("health", ship.health, "maxHealth", ship.max_health),
        ("shields", ship.shields, "fittings.maxShields", fittings.max_shields),
        ("barrages", ship.barrages, "fittings.maxBarrages", fittings.max_barrages),
        *((f"weapons[{n}].remaining", arm.remaining, "count", arm.count) for n, arm in enumerate(ship.weapons)),
    ]
    if crew := ship.crew:
        limits.append(("crew.health", crew.health, "crew.maxHealth", crew.max_health))
        limits.append(("crew.fewest", crew.fewest, "crew.maxHealth", crew.max_health))
    for field, value, limit_field, limit in limits:
        if value > limit:
            problems.add(field, f"{ship.name} has {field} {value}, above its {limit_field} of {limit}.")
    if ship.cargo and hold_used(ship) > ship.cargo_capacity:
        problems.add("cargo", f"{ship.name} holds {ship.cargo_capacity:,} cargo units, not {hold_used(ship):,}.")
    if twice := repeated(name_key(weapon.name) for weapon in ship.weapons):
        problems.add("weapons", f"{ship.name} has two weapons called {twice}. Give each its own name.")
    if twice := repeated(enum_words(station) for officer in ship.officers for station in officer.stations):
        problems.add("officers", f"Two of {ship.name}'s officers hold the {twice} station. Leave it to one.")
    if twice := repeated(record_ids(ship)):
        problems.add("officers", f"The record {twice} is aboard twice. List an officer once, with all their stations.")


def record_ids(ship: Ship) -> list[str]:
    return [record_id(ship), *(record_id(officer.character) for officer in ship.officers)]


def refresh(ship: Ship) -> None:
    """Bring the condition and the system damage into line with Health."""
    if ship.health <= 0:
        ship.condition = ShipCondition.EXPLODED if ship.health <= -ship.max_health else ShipCondition.HULK
    else:
        ship.condition = ShipCondition.CRIPPLED if ship.health * 2 <= ship.max_health else ShipCondition.SOUND
    if ship.faults:
        ship.faults = [fault for fault in ship.faults if max(1, fault.quarters) <= quarters_lost(ship)]


def quarters_lost(ship: Ship) -> int:
    return min(4, 4 * (ship.max_health - ship.health) // ship.max_health)


def fittings_of(ship: Ship) -> ShipFittings:
    assert ship.fittings is not None, "ready_ship gives every ship its fittings"
    return ship.fittings


def faults_in(ship: Ship, system: ShipSystem) -> int:
    return sum(fault.system == system for fault in ship.faults) if ship.faults else 0


def defence_now(ship: Ship) -> int:
    return max(0, ship.defence - 2 * faults_in(ship, ShipSystem.HULL))


def move_now(ship: Ship) -> int:
    return max(min(1, ship.move), ship.move - faults_in(ship, ShipSystem.ENGINES))


def hold_used(ship: Ship) -> int:
    return sum(lot.units for lot in ship.cargo)


def crew_strong(ship: Ship) -> int:
    """Strong falls by 1 for every 10 of the crew who are out of action (p.34)."""
    crew = ship.crew
    return max(0, crew.strong - (crew.max_health - crew.health) // 10) if crew and crew.health else 0


def crew_penalty(ship: Ship) -> list[Term]:
    return [("half crew", -2)] if ship.crew and ship.crew.health * 2 <= ship.crew.max_health else []


def penalties(ship: Ship) -> list[Term]:
    return [*([("half Health", -2)] if ship.health * 2 <= ship.max_health else []), *crew_penalty(ship)]


def whole_ship(ship: Ship | None, options: Options | None) -> Ship:
    """Ready a request's `ship`, and refuse one that is past all use."""
    assert ship is not None
    if ready_ship(ship, options, "ship").condition == ShipCondition.EXPLODED:
        error = not_allowed("SHIP_EXPLODED", f"{ship.name} has exploded, and nothing can be done with it.", "ship")
        raise addressed(error, about=[ship])
    return ship
