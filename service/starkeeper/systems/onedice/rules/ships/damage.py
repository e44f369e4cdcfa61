"""Damage to a ship: shields, hull and crew (pp.32-36, 102), and the optional tables of system damage (p.105)."""

from dataclasses import dataclass, field

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight, harm_to
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition, ShipCrew, ShipFault, ShipSize, ShipSystem
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.onedice.rules.ships import small_crews
from starkeeper.systems.onedice.rules.ships.catalog import models, standard_price
from starkeeper.systems.onedice.rules.ships.figures import (
    crew_penalty,
    crew_strong,
    headcount,
    hold_used,
    quarters_lost,
    refresh,
)
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming

CREW_PER_POINT = 2
FIRST_TABLE = (
    ShipSystem.JUMP_DRIVE,
    ShipSystem.FIRE,
    ShipSystem.SENSORS,
    ShipSystem.COMMUNICATIONS,
    ShipSystem.ENGINES,
)
SECOND_TABLE = (
    ShipSystem.TORPEDO_TUBES,
    ShipSystem.HULL,
    ShipSystem.LIFE_SUPPORT,
    ShipSystem.CARGO,
    ShipSystem.HANGAR,
    ShipSystem.CREW,
)
LASTING_EFFECTS = {
    ShipSystem.JUMP_DRIVE: "it cannot jump",
    ShipSystem.SENSORS: "it is blind",
    ShipSystem.COMMUNICATIONS: "it cannot hail",
    ShipSystem.ENGINES: "-1 Move",
    ShipSystem.TORPEDO_TUBES: "it cannot fire torpedoes",
    ShipSystem.WEAPON_ARRAY: "it cannot fire its array",
    ShipSystem.HULL: "-2 Defence",
    ShipSystem.LIFE_SUPPORT: "its air is running out",
}
_CONDITIONS = {  # The ruling, the line, and what anyone would notice.
    ShipCondition.CRIPPLED: ("ship-penalties", "is at half Health or less, so its rolls are at -2", "is crippled"),
    ShipCondition.HULK: ("ship-explodes", "is a hulk", "is a hulk"),
    ShipCondition.EXPLODED: ("ship-explodes", "explodes", "explodes"),
}
_DEATH = ("huge-creatures", "falls", "falls")


@dataclass(slots=True)
class Harm:
    absorbed: int = 0
    damage: int = 0
    crew_lost: int = 0
    systems: list[ShipSystem] = field(default_factory=list)


def strike(vessel: Vessel, amount: int, options: Options, roll: Narrator, *, dust: bool = False) -> Harm:
    """Deal damage to a ship. With `dust`, it ignores the shields and hurts no crew (p.118)."""
    ship = vessel.ship
    harm = Harm(absorbed=0 if dust else min(amount, ship.shields))
    if harm.absorbed:
        ship.shields -= harm.absorbed
        roll.cite("shield-soak")
        roll.say(
            f"{ship.name}'s shields soak up {harm.absorbed}, and have {ship.shields} left.",
            about=[vessel],
            plain=naming("{}'s shields flare.", vessel),
        )
    harm.damage = min(amount - harm.absorbed, ship.health + ship.max_health)
    if harm.damage <= 0:
        return Harm(absorbed=harm.absorbed)
    condition = ship.condition
    quarters = quarters_lost(ship)
    ship.health -= harm.damage
    refresh(ship)
    _say_health(vessel, f"loses {harm.damage} Health", "is hurt" if ship.creature else "is damaged", roll, Weight.HARM)
    if ship.condition != condition:
        ruling, words, noticed = _DEATH if ship.creature else _CONDITIONS[ship.condition]
        roll.cite(ruling)
        roll.say(f"{ship.name} {words}.", about=[vessel], plain=News(Weight.FALL, naming("{} {}.", vessel, noticed)))
    if ship.crew and ship.condition == ShipCondition.EXPLODED:
        harm.crew_lost = _lose_everyone(vessel, ship.crew, roll)
    elif ship.crew and ship.size == ShipSize.SMALL:
        roll.cite("crew-line")
    elif not dust:
        harm.crew_lost = lose_crew(vessel, CREW_PER_POINT * harm.damage, options, roll)
    if options.ships and options.ships.system_damage and ship.condition != ShipCondition.EXPLODED and not ship.creature:
        for quarter in range(quarters + 1, quarters_lost(ship) + 1):
            _damage_system(vessel, quarter, harm, options, roll)
    return harm


def _say_health(vessel: Vessel, change: str, noticed: str, roll: Narrator, weight: Weight = Weight.ROUTINE) -> None:
    if roll.explains:
        roll.say(
            f"{vessel.name} {change}: {vessel.ship.health} of {vessel.ship.max_health}.",
            about=[vessel],
            plain=News(weight, lambda reader: f"{reader.name(vessel)} {change if reader.knows(vessel) else noticed}."),
        )


def lose_crew(vessel: Vessel, casualties: int, options: Options, roll: Narrator) -> int:
    """Put some of a ship's crew out of action, and return how many."""
    ship = vessel.ship
    if not (crew := ship.crew) or not (casualties and crew.health):
        return 0
    short_handed = crew_penalty(ship)
    before = crew.health
    if crew.officers:
        _hurt_small_crew(vessel, crew, casualties, options, roll)
    else:
        crew.health -= min(casualties, before)
        crew.casualties += before - crew.health
    if (heads := before - crew.health) <= 0:
        return 0
    line = f"{ship.name} loses {heads:,} crew: {headcount(crew)}, with Strong {crew_strong(ship)}."
    if crew.health and crew_penalty(ship) and not short_handed:
        roll.cite("ship-penalties")
        line += " At half crew or less, its rolls are at -2."
    left = f"has {crew.health:,} left" if crew.health else "has none left"
    roll.tell(harm_to(vessel, line, f"{ship.name} loses {heads:,} crew, and {left}."))
    return heads


def _hurt_small_crew(vessel: Vessel, crew: ShipCrew, casualties: int, options: Options, roll: Narrator) -> None:
    hands, wounds = small_crews.share_out(vessel.ship, casualties, options)
    roll.cite("small-crews")
    roll.cite("officer-casualties")
    shares = f": {hands:,} among the hands, and the rest on its officers" if hands else ", all on its officers"
    roll.say(f"{vessel.name} takes {counted(casualties, 'casualty', 'casualties')}{shares}.", about=[vessel])
    crew.health -= hands
    crew.casualties += hands
    for officer, damage in wounds:
        with vessel.screening(officer, roll):
            small_crews.wound(officer, damage, roll)
    small_crews.recount(vessel.ship)


def _lose_everyone(vessel: Vessel, crew: ShipCrew, roll: Narrator) -> int:
    lost = crew.health
    crew.health = crew.casualties = 0
    if crew.officers:
        roll.cite("officer-casualties")
        for officer in small_crews.counted_officers(vessel.ship):
            with vessel.screening(officer, roll):
                small_crews.blow_up(officer, roll)
        small_crews.recount(vessel.ship)
    return lost


def _tenth(amount: int) -> int:
    return -(-amount // 10)


def _damage_system(vessel: Vessel, quarter: int, harm: Harm, options: Options, roll: Narrator) -> None:
    ship = vessel.ship
    roll.cite("system-damage")
    faces = [roll.die(6, f"{ship.name}'s system damage", by=NOBODY, about=[vessel])]
    if faces[0] < 6:
        system = FIRST_TABLE[faces[0] - 1]
    else:
        faces.append(roll.die(6, "the second table of system damage", by=NOBODY, about=[vessel]))
        system = SECOND_TABLE[faces[1] - 1]
    if system == ShipSystem.TORPEDO_TUBES:
        faces.append(roll.die(6, "which weapon is damaged", by=NOBODY, about=[vessel]))
        system = system if faces[2] <= 3 else ShipSystem.WEAPON_ARRAY
    harm.systems.append(system)
    effect = f": {LASTING_EFFECTS[system]}" if system in LASTING_EFFECTS else ""
    shown = ", then ".join(map(str, faces))
    roll.say(f"System damage to {ship.name} rolls {shown}. {enum_words(system)}{effect}.", about=[vessel])
    if system in LASTING_EFFECTS:
        ship.faults.append(ShipFault(system=system, quarters=quarter))
        ship.faults = ship.faults[-8:]
    elif system == ShipSystem.CREW and ship.crew:
        harm.crew_lost += lose_crew(vessel, _tenth(ship.crew.health), options, roll)
    elif system == ShipSystem.CARGO:
        roll.say(f"{ship.name} loses {counted(_lose_cargo(ship), 'unit')} of cargo.", about=[vessel])
    elif system == ShipSystem.HANGAR:
        roll.say(f"{ship.name} loses {_lose_craft(ship, options)}.", about=[vessel])


def _lose_cargo(ship: Ship) -> int:
    """Destroy a tenth of the cargo, spread over the lots, and return the units lost."""
    lost = passed = 0
    for lot in ship.cargo if hold_used(ship) else []:
        passed += lot.units
        lot.units -= _tenth(passed) - lost
        lost = _tenth(passed)
    ship.cargo = [lot for lot in ship.cargo if lot.units]
    return lost


def _lose_craft(ship: Ship, options: Options) -> str:
    known = models(options)

    def price(name: str) -> int:
        return (standard_price(model, known) or 0) if (model := known.get(name)) else 0

    aboard = [craft for craft in ship.craft if craft.count]
    if not aboard:
        return "nothing, since its hangar is empty"
    dearest = max(aboard, key=lambda craft: price(craft.model))
    dearest.count -= 1
    return f"one {dearest.model}"


def mend(vessel: Vessel, amount: int, roll: Narrator) -> int:
    """Give back Health, and return how much the ship could take."""
    ship = vessel.ship
    amount = min(amount, ship.max_health - ship.health)
    faults = list(ship.faults)
    ship.health += amount
    refresh(ship)
    _say_health(vessel, f"regains {amount} Health", "makes repairs", roll)
    for fault in faults:
        if fault not in ship.faults:
            roll.say(f"The damage to {ship.name}'s {enum_words(fault.system).lower()} is mended.", about=[vessel])
    return amount
