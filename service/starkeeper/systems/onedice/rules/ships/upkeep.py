"""Mending a ship and its crew (pp.34, 36), and filling its tank and magazines (pp.101-103)."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import Term, counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.healing_service_pb import Mending, Sickbay
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation, ShipWeapon, ShipWeaponKind
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.checks import Attempt, attempt, check_chance
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS, SICKBAY_BONUSES, roll_mending
from starkeeper.systems.onedice.rules.ships import stations
from starkeeper.systems.onedice.rules.ships.damage import mend
from starkeeper.systems.onedice.rules.ships.figures import headcount
from starkeeper.systems.onedice.rules.ships.rolls import Result, meet
from starkeeper.systems.onedice.rules.ships.small_crews import berths
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming
from starkeeper.systems.onedice.rules.skills import rank_in

REPAIR_WAIT_HOURS = 12
ROCKET_PRICE = 100_000
BARRAGE_PRICE = 1000
_MEAN_REPAIR = {Mending.HALF_DIE: 1.5, Mending.ONE_DIE: 3.5, Mending.DOUBLE_DIE: 7.0}


class Triage(NamedTuple):
    recovered: int
    saved: int
    dead: int
    success: bool | None
    """Whether the medic's roll succeeded, or None if there was no roll."""


def repair_refusal(ship: Ship, strong: int, spare: int) -> CallError | None:
    """Return why the crew cannot put this much Strong to repairs, if they cannot."""
    if ship.health == ship.max_health:
        return not_allowed("SHIP_UNDAMAGED", f"{ship.name} is at full Health.")
    if not (ship.crew and ship.crew.health) and not stations.officer_at(ship, ShipStation.ENGINEERING):
        return not_allowed("CANNOT_ACT", f"{ship.name} has no crew or engineer to repair it.")
    if strong > spare:
        return not_allowed("ILLEGAL_ACTION", f"{ship.name}'s crew have {spare} Strong to spare, not {strong}.")
    return None


def repair_attempt(ship: Ship, strong: int) -> Attempt:
    repair = stations.crew_roll(ship, "a repair", ("crew's Strong", strong), ShipStation.ENGINEERING)
    repair.rulings.append("ship-repairs")
    return repair


def repair_worth(ship: Ship, effort: Attempt, mending: Mending, increase: int = 0) -> float:
    """Return about how much Health a try can be expected to give back."""
    mended = min(ship.max_health - ship.health, _MEAN_REPAIR[mending])
    return mended * check_chance(effort, MENDING_TARGETS[mending] + increase)


def can_mend(ship: Ship, strong: int, increase: int = 0) -> bool:
    """Whether a try with this much Strong could succeed."""
    return check_chance(repair_attempt(ship, strong), MENDING_TARGETS[Mending.HALF_DIE] + increase) > 0


def strong_for_certain(ship: Ship, mending: Mending, increase: int = 0) -> int:
    """Return the Strong with which a repair cannot fail."""
    return MENDING_TARGETS[mending] + increase - 1 - repair_attempt(ship, 0).bonus


def repair(
    vessel: Vessel, effort: Attempt, mending: Mending, increases: Sequence[Term], options: Options, roll: Narrator
) -> tuple[Result, int]:
    """Roll a repair, and return how it went and the Health regained."""
    result = meet(effort, MENDING_TARGETS[mending], increases, [vessel], roll)
    if not result.success:
        roll.tell(naming("{}'s repair fails.", vessel))
        return result, 0
    return result, make_good(vessel, mending, options, roll)


def make_good(vessel: Vessel, mending: Mending, options: Options, roll: Narrator) -> int:
    """Roll the Health that a successful repair gives back."""
    with vessel.screened(roll):
        amount = roll_mending(mending, "the repair", options, roll)
    return mend(vessel, amount, roll)


def auto_repair(vessel: Vessel, roll: Narrator) -> tuple[int, int]:
    """Return the hours taken and the Health regained."""
    ship = vessel.ship
    lost = ship.max_health - ship.health
    if not fittings_of(ship).auto_repair:
        raise not_allowed("NOT_FITTED", f"{ship.name} has no auto-repair. Have its crew repair it.")
    if not lost:
        raise not_allowed("SHIP_UNDAMAGED", f"{ship.name} is at full Health.")
    if lost * 4 > ship.max_health:
        least = ship.max_health - ship.max_health // 4
        raise not_allowed(
            "TOO_DAMAGED", f"Auto-repair needs Health {least} or more. Repair {ship.name} that far first."
        )
    hours = roll.die(6, "the hours of auto-repair")
    roll.say(f"Auto-repair takes {counted(hours, 'hour')}.", about=[ship])
    return hours, mend(vessel, lost, roll)


def medic_attempt(ship: Ship, medic: Character) -> Attempt:
    medicine = attempt(medic, "Medicine")
    medicine.by = subject_of(medic)
    if sickbay := fittings_of(ship).sickbay:
        medicine.terms.append(SICKBAY_BONUSES[Sickbay[sickbay.name]])
    return medicine


def ships_medic(ship: Ship) -> Character | None:
    officer = stations.officer_at(ship, ShipStation.SICKBAY)
    return officer if officer and rank_in(officer, "Medicine") else None


def heal_crew(
    vessel: Vessel,
    medicine: Attempt | None,
    mending: Mending,
    beyond_help: bool,
    options: Options,
    roll: Narrator,
    *,
    stunt: bool = False,
) -> Triage:
    ship = vessel.ship
    if not (crew := ship.crew) or not crew.casualties:
        advice = "Treat its officers as patients." if crew and crew.officers else "The dead can only be replaced."
        raise not_allowed("NO_CASUALTIES", f"{ship.name} has no casualties waiting. {advice}")
    recovered = 0 if beyond_help else _minor_injuries(ship, crew.casualties, roll)
    serious = crew.casualties - recovered
    saved = 0
    success = None
    if serious and medicine and not beyond_help:
        with vessel.screened(roll):
            if stunt:
                roll.cite("ship-stunts")
                stunts.spend(medicine.character, *stunts.STUNTS[Stunt.SUCCEED], roll, "stunt")
            success = stunt or meet(medicine, MENDING_TARGETS[mending], [], [vessel], roll).success
            saved = min(serious, roll_mending(mending, "the crew saved", options, roll)) if success else 0
    crew.health += recovered + saved
    crew.casualties = 0
    outcome = f"{recovered:,} back at work, {saved:,} saved by a medic and {serious - saved:,} dead"
    roll.say(
        f"{ship.name} has {outcome}. Its crew is {headcount(crew)}.",
        about=[vessel],
        plain=naming("{} tends its casualties.", vessel),
    )
    return Triage(recovered, saved, serious - saved, success)


def _minor_injuries(ship: Ship, casualties: int, roll: Narrator) -> int:
    groups = [min(10, casualties - counted_off) for counted_off in range(0, casualties, 10)]
    if casualties % 10:
        roll.cite("crew-casualties")
    faces = [roll.die(6, f"a group of {counted(group, 'casualty', 'casualties')}", about=[ship]) for group in groups]
    shown = listing(faces) if len(faces) <= 50 else counted(len(faces), "die", "dice")
    hurt = counted(casualties, "casualty", "casualties")
    rule = "On a 1 to 3, that group has only minor injuries."
    roll.say(f"{ship.name} has {hurt}, and rolls a die for each group of up to ten: {shown}. {rule}", about=[ship])
    return sum(group for group, face in zip(groups, faces, strict=True) if face <= 3)


def refuelling_days(ship: Ship, at_port: bool, roll: Narrator) -> int:
    fittings = fittings_of(ship)
    if fittings.warp_reactor or ship.fuel_days == FULL_TANK_DAYS:
        reason = "runs on a warp reactor" if fittings.warp_reactor else "has a full tank"
        raise not_allowed("TANK_FULL", f"{ship.name} {reason}, and needs no fuel.")
    if at_port:
        roll.cite("ship-fuel")
        return 0
    if not fittings.fuel_extractor:
        raise not_allowed("NOT_FITTED", f"{ship.name} has no Fuel Extractor. Fill it at a port, with atPort.")
    return roll.die(6, "the days of gathering fuel")


def rearm(ship: Ship) -> None:
    for rack in racks_of(ship):
        rack.remaining = rack.count
    ship.barrages = fittings_of(ship).max_barrages


def ammunition_spent(ship: Ship) -> tuple[int, int]:
    """Return the rockets and the barrages that it lacks."""
    rockets = sum(rack.count - rack.remaining for rack in racks_of(ship))
    return rockets, fittings_of(ship).max_barrages - ship.barrages


def racks_of(ship: Ship) -> list[ShipWeapon]:
    """Return its weapons that use up rockets."""
    return [weapon for weapon in ship.weapons if weapon.kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES]


def ammunition_price(rockets: int, barrages: int) -> int:
    return rockets * ROCKET_PRICE + barrages * BARRAGE_PRICE


def empty_berths(ship: Ship) -> int:
    """Return how many of its crew are dead or gone."""
    crew = ship.crew
    return max(0, berths(crew) - crew.health - crew.casualties - crew.officers_down) if crew else 0
