"""A ship's whole sheet in words. Each function takes a viewer's copy, which lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation, ShipTechLevel, ShipWeapon
from starkeeper.gen.v1.board_pb import Section
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.battle import gunnery
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships import stations, upkeep
from starkeeper.systems.onedice.rules.ships.catalog import IMPROVEMENTS, is_set
from starkeeper.systems.onedice.rules.ships.figures import (
    crew_strong,
    defence_now,
    experience_value,
    headcount,
    hold_used,
    move_now,
)
from starkeeper.systems.onedice.rules.ships.small_crews import hands, officers_up
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, TORPEDOES
from starkeeper.systems.onedice.views.campaign import money, port, trade_facts, whereabouts
from starkeeper.systems.onedice.views.known_officers import is_withheld, strangers_at, without
from starkeeper.systems.onedice.views.ships.ship_piece import barrage_effect, burns_fuel, is_whole

Line = tuple[str, object]
DUTIES = {
    ShipStation.COMMAND: "Leads boarders, launches fighters, and gives the orders at any station that no player holds",
    ShipStation.HELM: "Flies the ship: voyages, chases, docking, ramming and the tractor beam",
    ShipStation.GUNS: "Fires the lasers and other guns",
    ShipStation.TORPEDOES: "Fires torpedoes and counter barrages",
    ShipStation.SENSORS: "Finds ships, hides from them, and works the teleporter",
    ShipStation.ENGINEERING: "Repairs and refuels the ship",
    ShipStation.NAVIGATION: "Finds the way, and makes jumps and voyages",
    ShipStation.COMMUNICATIONS: "Hails other ships",
    ShipStation.SICKBAY: "Saves casualties after a battle",
}


def facts(ship: Ship, options: Options | None) -> Iterator[Section]:
    yield section("Figures", *_figures(ship))
    yield from whereabouts.facts(ship, options)
    yield section("Weapons", *((weapon.name, _weapon(ship, weapon)) for weapon in ship.weapons), key="weapons")
    yield section("Officers", *_officers(ship), key="officers")
    if is_whole(ship):
        yield section("Rolls", *_rolls(ship), key="rolls")
    yield section("Crew", *_crew(ship), key="crew")
    if not ship.creature:
        yield section("Systems", *_systems(ship), key="systems")
        yield section("Stores", *_stores(ship), key="stores")
        yield from trade_facts.facts(ship, options)
        yield from port.facts(ship, options)
        yield from money.facts(ship)
    yield section("Improvements", *_improvements(ship))
    yield section("About", *_about(ship))


def _figure(ship: Ship, name: str) -> int | None:
    return getattr(ship, name) if is_set(ship, name) else None


def _figures(ship: Ship) -> Iterator[Line]:
    if ship.has_field("health"):
        yield "Health", f"{ship.health} of {ship.max_health}" if ship.max_health else ship.health
    else:
        yield "Health when whole", _figure(ship, "max_health")
    yield "Strong", _figure(ship, "strong")
    yield "Quick", _figure(ship, "quick")
    yield "Clever" if ship.creature else "Computer's Clever", _figure(ship, "clever")
    undamaged = " when undamaged" if "faults" in withheld_fields(ship) else ""
    if ship.has_field("defence"):
        yield f"Defence{undamaged}", defence_now(ship)
    if ship.has_field("move"):
        yield f"Move{undamaged}", move_now(ship)
    if ship.jump:
        yield "Jump", f"{ship.jump}, where the jump drive is known" if ship.early_jump else ship.jump
    yield "Skill" if ship.creature else "Skill at a station with no officer", ship.skill or None


def reach_words(weapon: ShipWeapon) -> str:
    return f"{listing((step.name.lower() for step in sorted(gunnery.RANGES[weapon.kind])), 'or')} range"


def _weapon(ship: Ship, weapon: ShipWeapon) -> str:
    parts = [f"At {reach_words(weapon)}"]
    if is_whole(ship) and not strangers_at(ship, gunnery.station_for(weapon), is_withheld):
        parts.append(f"a die {gunnery.shot(without(ship, is_withheld), weapon).bonus:+} to hit")
    if weapon.damage:
        parts.append(f"+{weapon.damage} damage")
    if weapon.kind == gunnery.ROCKETS:
        parts.append(f"{weapon.remaining} of {weapon.count} left")
    elif weapon.kind in TORPEDOES:
        parts.append(f"{counted(weapon.count, 'tube')}, each recharging in 1 to 6 minutes")
    return "; ".join(parts)


def _officers(ship: Ship) -> Iterator[Line]:
    known = without(ship, is_withheld)
    holders = {station: stations.officer_at(known, station) for station in DUTIES}
    for officer in known.officers:
        posts = [enum_words(station) for station, holder in holders.items() if holder is officer.character]
        idle = "Unfit for duty" if officer.stations else "At no station"
        yield piece_of(officer.character).name, listing(posts) or idle
    for officer in filter(is_withheld, ship.officers):
        name = (officer.character and officer.character.name) or "Someone"
        yield name, listing(map(enum_words, officer.stations)) or "Aboard"


def _rolls(ship: Ship) -> Iterator[Line]:
    known = without(ship, is_withheld)

    def line(label: str, attempt: Attempt, *posts: ShipStation) -> Line:
        is_known = not any(strangers_at(ship, post, is_withheld) for post in posts)
        return label, f"A die {attempt.bonus:+}" if is_known else None

    yield line("Initiative", stations.initiative(known), ShipStation.COMMAND, ShipStation.HELM)
    yield line("Chasing, docking and ramming", stations.piloting(known, ""), ShipStation.HELM)
    if ship.creature:
        return
    for post in (ShipStation.SENSORS, ShipStation.NAVIGATION, ShipStation.COMMUNICATIONS):
        yield line(enum_words(post), stations.cleverness(known, "", post), post)
    if ship.crew or ship.officers:
        yield line("Repairs, with all hands", upkeep.repair_attempt(known, crew_strong(ship)), ShipStation.ENGINEERING)


def _crew(ship: Ship) -> Iterator[Line]:
    if crew := ship.crew:
        yield "Fit for duty", headcount(crew)
        if crew.officers:
            yield "Who they are", f"{counted(officers_up(crew), 'officer')} and {counted(hands(crew), 'hand')}"
            yield "Officers who are down", crew.officers_down or None
        yield "Casualties to see to", f"{crew.casualties:,}" if crew.casualties else None
        yield "In a boarding fight", f"Strong {crew_strong(ship)}, Quick {crew.quick}, Defence {crew.defence}"
        yield "Others aboard", f"{crew.population:,}" if crew.population else None
    if hours := ship.repair_wait_hours:
        yield "Next repair", f"In {counted(hours, 'hour')}"


def _systems(ship: Ship) -> Iterator[Line]:
    if (fittings := ship.fittings) is None:
        return
    far = fittings.sensors == ShipTechLevel.ADVANCED
    yield "Sensors", "Advanced: they reach to extreme range" if far else "Basic: they reach to long range"
    if most := fittings.max_shields:
        yield "Shields", f"They soak up {most} damage when full, and regain 1 a round"
    if fittings.cloaking:
        yield "Cloaking device", f"Rolls to detect the ship are at -{fittings.cloaking}"
    if fittings.tractor_beam:
        yield "Tractor beam", "Improved" if fittings.tractor_bonus else "Fitted"
    if fittings.max_barrages:
        yield "Counter barrage", barrage_effect(ship).removesuffix(".")
    yield "Auto-repair", "It mends up to a quarter of Health" if fittings.auto_repair else None
    yield "Fuel extractor", "It gathers its own fuel" if fittings.fuel_extractor else None
    yield "Warp reactor", "It needs no fuel" if fittings.warp_reactor else None
    yield "Sickbay", enum_words(fittings.sickbay) if fittings.sickbay else None


def _stores(ship: Ship) -> Iterator[Line]:
    if ship.has_field("fuel_days") and burns_fuel(ship):
        yield "Fuel", f"{ship.fuel_days:.3g} of {FULL_TANK_DAYS} days"
    if ship.has_field("barrages") and ship.fittings and ship.fittings.max_barrages:
        yield "Counter barrages", f"{ship.barrages} of {ship.fittings.max_barrages}"
    yield "Hangar", listing(f"{craft.count} × {craft.model}" for craft in ship.craft if craft.count)
    if ship.cargo_capacity:
        free = "" if "cargo" in withheld_fields(ship) else f", of which {ship.cargo_capacity - hold_used(ship):,} free"
        yield "Hold", f"{counted(ship.cargo_capacity, 'unit')}{free}"


def _improvements(ship: Ship) -> Iterator[Line]:
    for fitted in ship.improvements:
        entry = IMPROVEMENTS.get(fitted.name)
        yield (
            f"{fitted.count} × {fitted.name}" if fitted.count > 1 else fitted.name,
            entry.effect if entry else "Fitted.",
        )


def _about(ship: Ship) -> Iterator[Line]:
    yield "Model", ship.model
    yield "Size", enum_words(ship.size) if ship.size else None
    yield "Technology", enum_words(ship.tech_level) if ship.tech_level and not ship.creature else None
    yield "Built in", listing((f"the Age of {enum_words(era)}" for era in ship.eras), "or")
    yield "Worth", counted(ship.cost, "credit") if ship.has_field("cost") else None
    if ship.npc and is_whole(ship):
        yield "Defeating it earns", f"Up to {experience_value(ship):,} Experience"
    yield "Notes", ship.notes
    yield "Gamekeeper's notes", ship.gamekeeper_notes
