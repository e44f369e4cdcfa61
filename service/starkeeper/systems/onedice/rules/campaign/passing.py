"""What passing time does to ships and the people aboard. Only the things that change are told."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from starkeeper.core.dice import PhysicalDice
from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.afflictions_pb import Afflictions
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.healing_service_pb import Care
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.rules import healing
from starkeeper.systems.onedice.rules.campaign import clock, debts, ports
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.campaign.purses import Purse
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.ships import voyages
from starkeeper.systems.onedice.rules.ships.damage import mend
from starkeeper.systems.onedice.rules.ships.small_crews import take_count
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import Vessel

_LONGEST_AUTO_REPAIR = 6
"""In hours."""


def pass_time(
    campaign: Campaign | None,
    ships: Sequence[Ship],
    ashore: Sequence[Character],
    minutes: int,
    options: Options,
    roll: Narrator,
    *,
    care: Care = Care.UNSPECIFIED,
    announce: bool = False,
) -> None:
    """Move the clock. People heal, waits run out and payments fall due. The caller burns the fuel.

    With `announce`, it first tells how long passes and what the date is then.
    """
    people = list(_everyone(ships, ashore))
    if minutes >= 60 and care != Care.RECOVERY_UNIT:
        require_nobody_dying(ships, ashore)
    began = clock.today(campaign)
    hours = clock.advance(clock.ready_campaign(campaign), minutes) if campaign else minutes // 60
    roll.cite("time-passes")
    if campaign and announce:
        news = f"{clock.passing_words(minutes)} It is {clock.date_words(campaign).removesuffix(', 00:00')}."
        roll.tell(News(Weight.ENDING, lambda _: news))
    for character, ship in people if hours else ():
        with roll.if_known(character, ship):
            _recover(character, hours, care, roll)
    for ship in ships:
        if ship.condition != ShipCondition.EXPLODED:
            _tend(ship, minutes, hours, options, roll)
            take_count(ship, options)
    if campaign is None:
        return
    debtors: list[tuple[Purse, Ship | None]] = [(ship, None) for ship in ships]
    debtors += [(character, ship) for character, ship in people if character.condition != Condition.DEAD]
    for purse, ship in debtors:
        debts.ready_debts(purse, began)
        with roll.if_known(ship):
            debts.fall_due(purse, campaign.day, roll)


def spend_hours(ship: Ship, campaign: Campaign | None, hours: Fraction | int, options: Options, roll: Narrator) -> None:
    """Pass the time that one ship's work takes. For an NPC ship, or with no campaign, only the ship changes."""
    if not keeps_time(ship, campaign):
        voyages.pass_hours(ship, hours, options)
    elif minutes := round(hours * 60):
        pass_time(campaign, [ship], [], minutes, options, roll, announce=True)


def keeps_time(ship: Ship, campaign: Campaign | None) -> bool:
    return campaign is not None and not ship.npc


def require_nobody_dying(ships: Sequence[Ship], ashore: Sequence[Character] = ()) -> None:
    """Refuse to pass time while someone is dying. The concealed are skipped, so as not to give them away."""
    for character, ship in _everyone(ships, ashore):
        if character.condition == Condition.DYING and not concealed(character):
            advice = "Treat them, or give them medi-freeze or a recovery unit, before any time passes."
            error = not_allowed("PATIENT_DYING", f"{called(character)} is dying. {advice}")
            raise addressed(error, about=[character, ship])


def lie_idle(ship: Ship, hours: int, midnights: int, at_port: bool, options: Options, roll: Narrator) -> None:
    """Burn a waiting ship's fuel, and deal the damage of any space cloud that it is in."""
    if ship.condition == ShipCondition.EXPLODED:
        return
    if ship.fuel_days and not (at_port or ship.creature or ports.port_at(ship)):
        voyages.burn(ship, Fraction(hours, 24), roll)
        if not ship.fuel_days:
            roll.tell(News(Weight.HARM, lambda reader: f"{ship.name} is out of fuel." if reader.knows(ship) else ""))
    if midnights:
        voyages.gather_dust(Vessel(ship), 24 * midnights, cloud_at(ship), options, roll)


def cloud_at(ship: Ship) -> ShipSurroundings | None:
    where = ship.position
    if where and where.in_space and any(one.kind == LocationKind.SPACE_CLOUD for one in where.special_locations):
        return ShipSurroundings(kinds=[LocationKind.SPACE_CLOUD])
    return None


def _everyone(ships: Sequence[Ship], ashore: Sequence[Character]) -> Iterator[tuple[Character, Ship | None]]:
    """Yield each person once, with their ship."""
    places: list[tuple[Character, Ship | None]] = [(one, None) for one in ashore]
    places += [(one, ship) for ship in ships for one in people_aboard(ship)]
    seen = set()
    for character, ship in places:
        if id(character) not in seen:
            seen.add(id(character))
            yield character, ship


def _recover(character: Character, hours: int, care: Care, roll: Narrator) -> None:
    name = called(character)
    if character.condition == Condition.DYING and care != Care.RECOVERY_UNIT:
        roll.say(f"{name} is dying, and is passed over.", about=[character])
        return
    if character.health == character.max_health and not (character.injuries or character.afflictions):
        return
    before = copy_of(character)
    unheard = Narrator(PhysicalDice(()))
    healing.pass_time(character, hours, care, unheard)
    if changes := list(_changes(before, character)):
        for ruling in unheard.trace.rulings:
            roll.cite(ruling)
        state = "recovers" if character.health == character.max_health else "is on the mend"
        roll.say(f"{name} {listing(changes)}.", about=[character], plain=lambda _: f"{name} {state}.")


def _changes(before: Character, after: Character) -> Iterator[str]:
    was = before.afflictions or Afflictions()
    now = after.afflictions or Afflictions()
    if after.condition != before.condition:
        yield "comes round" if after.condition == Condition.ACTIVE else "is stable"
    if healed := after.health - before.health:
        yield f"regains {healed} Health ({after.health} of {after.max_health})"
    if was.jump_sickness_hours and not now.jump_sickness_hours:
        yield "is over the jump sickness"
    if was.psi_stun_hours and not now.psi_stun_hours:
        yield "can use psi again"
    elif was.psi_day and not now.psi_day:
        yield "has a new day's psi"
    if before.injuries and after.injuries and len(after.injuries.healer_waits) < len(before.injuries.healer_waits):
        yield "can be treated again"


def _tend(ship: Ship, minutes: int, hours: int, options: Options, roll: Narrator) -> None:
    shields = ship.shields
    wait = ship.repair_wait_hours
    voyages.pass_hours(ship, Fraction(minutes, 60), options)
    ship.repair_wait_hours = max(0, wait - hours)
    lost = ship.max_health - ship.health
    if fittings_of(ship).auto_repair and hours >= _LONGEST_AUTO_REPAIR and 0 < lost * 4 <= ship.max_health:
        roll.say(f"{ship.name}'s auto-repair runs.", about=[ship])
        mend(Vessel(ship), lost, roll)
    if ship.shields > shields:
        roll.say(f"{ship.name}'s shields regain {counted(ship.shields - shields, 'point')}.", about=[ship])
    if wait and not ship.repair_wait_hours and ship.health < ship.max_health:
        roll.say(f"{ship.name}'s crew can try repairs again.", about=[ship])
