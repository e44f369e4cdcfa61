"""Completes and checks a ship's figures, and works out how damage changes them (pp.34-36)."""

from starkeeper.core.errors import Problems, not_allowed, within
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.names import name_key
from starkeeper.core.wording import Term, listing
from starkeeper.engine.ids import record_id, repeated
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCondition,
    ShipCrew,
    ShipSystem,
)
from starkeeper.secrecy.audience import addressed
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.ships.catalog import is_set, models, overlay, standard_price
from starkeeper.systems.onedice.rules.ships.designs import basis_of, design
from starkeeper.systems.onedice.rules.ships.small_crews import take_count
from starkeeper.systems.onedice.rules.ships.standards import fill_standards, fittings_of

_NEEDED = {"strong": "strong", "quick": "quick", "max_health": "maxHealth", "defence": "defence", "size": "size"}


def complete_ship(ship: Ship, options: Options | None) -> None:
    """Fill in every figure that a ship lacks. One with no Strong takes them from its model and its improvements."""
    if ship.model and not ship.has_field("strong"):
        model = models(options).find(ship.model, "model")
        designed = design(basis_of(ship, model), ship.improvements, standard_price(model, models(options)))
        ship.model = model.name
        ship.improvements = designed.improvements
        given = copy_of(ship)
        overlay(overlay(ship, _as_new(designed)), given)
    ship.name = ship.name or ship.model or "The ship"
    fill_standards(ship)
    problems = Problems()
    if missing := [shown for name, shown in _NEEDED.items() if not is_set(ship, name)]:
        problems.add(missing[0], f"{ship.name} lacks {listing(missing)}. Give them, or a model and no strong.")
    if ship.crew and not ship.crew.max_health:
        problems.add("crew.maxHealth", f"Give the size of {ship.name}'s full crew, or leave out the crew.")
    problems.refuse("INVALID_FIELD")


def _as_new(designed: Ship) -> Ship:
    """Clear Health and the other current values, so that each is filled from the maximum that the caller gave."""
    for name in ("health", "shields", "barrages"):
        designed.clear_field(name)
    if designed.crew:
        designed.crew.clear_field("health")
        designed.crew.clear_field("casualties")
    return designed


def ready_ship(ship: Ship, options: Options | None = None, field: str = "") -> Ship:
    """Complete a ship, and refuse one that contradicts itself.

    Every RPC does this to each ship that it is given, so rules can read any figure without asking if it is set.
    """
    with within(field):
        complete_ship(ship, options)
        problems = Problems()
        for place, officer in enumerate(ship.officers):
            assert officer.character is not None
            ready(officer.character, f"officers[{place}].character", options)
        _check_state(ship, problems)
        problems.refuse("INVALID_STATE")
    refresh(ship)
    take_count(ship, options)
    return ship


def _check_state(ship: Ship, problems: Problems) -> None:
    fittings = fittings_of(ship)
    limits = [
        ("health", ship.health, "Health", ship.max_health),
        ("shields", ship.shields, "points of shields", fittings.max_shields),
        ("barrages", ship.barrages, "counter barrages", fittings.max_barrages),
        *((f"weapons[{n}].remaining", arm.remaining, "torpedoes", arm.count) for n, arm in enumerate(ship.weapons)),
    ]
    if crew := ship.crew:
        limits.append(("crew.health", crew.health, "crew", crew.max_health))
        limits.append(("crew.fewest", crew.fewest, "crew", crew.max_health))
    for field, value, what, limit in limits:
        if value > limit:
            problems.add(field, f"{ship.name} can have {limit:,} {what} at most, not {value:,}.")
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
    if ship.creature:
        ship.condition = ShipCondition.SOUND if ship.health > 0 else ShipCondition.EXPLODED
    elif ship.health <= 0:
        ship.condition = ShipCondition.EXPLODED if ship.health <= -ship.max_health else ShipCondition.HULK
    else:
        ship.condition = ShipCondition.CRIPPLED if ship.health * 2 <= ship.max_health else ShipCondition.SOUND
    if ship.faults:
        ship.faults = [fault for fault in ship.faults if max(1, fault.quarters) <= quarters_lost(ship)]


def quarters_lost(ship: Ship) -> int:
    return min(4, 4 * (ship.max_health - ship.health) // ship.max_health)


def faults_in(ship: Ship, system: ShipSystem) -> int:
    return sum(fault.system == system for fault in ship.faults) if ship.faults else 0


def defence_now(ship: Ship) -> int:
    return max(0, ship.defence - 2 * faults_in(ship, ShipSystem.HULL))


def move_now(ship: Ship) -> int:
    return max(min(1, ship.move), ship.move - faults_in(ship, ShipSystem.ENGINES))


def hold_used(ship: Ship) -> int:
    return sum(lot.units for lot in ship.cargo)


def experience_value(ship: Ship) -> int:
    """Return the Experience for capturing the ship (ruling `ship-experience`)."""
    return ship.experience_value if ship.has_field("experience_value") else ship.strong * ship.max_health


def crew_strong(ship: Ship) -> int:
    """Return the crew's Strong, which falls by 1 for every 10 who are out of action (p.34)."""
    crew = ship.crew
    return max(0, crew.strong - (crew.max_health - crew.health) // 10) if crew and crew.health else 0


def optimum(crew: ShipCrew) -> int:
    """Return the size of a full crew. For a range such as `4-10`, it is the number who set out (ruling `crew-line`)."""
    return max(crew.fewest, crew.health + crew.casualties + crew.officers_down) if crew.fewest else crew.max_health


def full_crew(crew: ShipCrew) -> int:
    """Return the second number in `7 of 10`. For a small crew, it is the number who set out."""
    return optimum(crew) if crew.officers else crew.max_health


def headcount(crew: ShipCrew) -> str:
    return f"{crew.health:,} of {full_crew(crew):,}"


def crew_penalty(ship: Ship) -> list[Term]:
    return [("half crew", -2)] if (crew := ship.crew) and crew.health * 2 <= optimum(crew) else []


def penalties(ship: Ship) -> list[Term]:
    if ship.health * 2 <= ship.max_health and not ship.creature:
        return [("half Health", -2), *crew_penalty(ship)]
    return crew_penalty(ship)


def whole_ship(ship: Ship | None, options: Options | None, field: str = "ship") -> Ship:
    """Ready a request's ship, and refuse one that has exploded."""
    assert ship is not None
    if ready_ship(ship, options, field).condition == ShipCondition.EXPLODED:
        fate = "is dead" if ship.creature else "has exploded"
        error = not_allowed("SHIP_EXPLODED", f"{ship.name} {fate}, and nothing can be done with it.", field)
        raise addressed(error, about=[ship])
    return ship
