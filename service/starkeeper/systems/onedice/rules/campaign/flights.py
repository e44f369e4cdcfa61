"""Flies a plan across the true map, secrets included, and shows players what their ship finds."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import SpecialLocation, StarSector
from starkeeper.gen.onedice.v1.ship_pb import ShipSystem
from starkeeper.systems.onedice.rules.campaign import bills, flight_hazards, port_work
from starkeeper.systems.onedice.rules.campaign.clock import MINUTES_A_DAY
from starkeeper.systems.onedice.rules.campaign.flight_plans import (
    Jump,
    Legs,
    Navigator,
    Refuelling,
    Stage,
    has_warp_drive,
    time_words,
)
from starkeeper.systems.onedice.rules.campaign.known_space import is_players_ship, open_clusters, things_at
from starkeeper.systems.onedice.rules.campaign.purses import Purse
from starkeeper.systems.onedice.rules.campaign.whereabouts import (
    OPEN_SPACE,
    Berth,
    berth_of,
    cell_name,
    contents_of,
    move_to,
    place_name,
    position_at,
    set_berth,
)
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, position_of
from starkeeper.systems.onedice.rules.sectors.sir import kind_words
from starkeeper.systems.onedice.rules.sectors.tables import HAZARDS
from starkeeper.systems.onedice.rules.ships import upkeep, voyages
from starkeeper.systems.onedice.rules.ships.figures import faults_in
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of
from starkeeper.systems.onedice.rules.ships.stations import is_manned
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming

Cell = tuple[int, int]
"""The number of a cluster, and of a cell in it."""


class Explorer:
    """Moves one ship about the true map."""

    def __init__(self, vessel: Vessel, sector: StarSector, map_id: str, roll: Narrator) -> None:
        self.vessel = vessel
        self.sector = sector
        self.has_revealed = False
        self._map_id = map_id
        self._roll = roll

    def reveal(self, things: Sequence[Thing]) -> None:
        found = [thing for thing in things if thing.secrecy is not None]
        if not found or not is_players_ship(self.vessel.ship):
            return
        for thing in found:
            thing.secrecy = None
        self.has_revealed = True
        names = listing(f"{label_of(thing)} ({position_of(thing)})" for thing in found)
        self._roll.tell(News(Weight.HARM, naming("{} charts {}.", self.vessel, names)))

    def lie_at(self, cell: Cell, berth: Berth, day: int | None, *, placed: bool = False) -> None:
        contents = things_at(self.sector, *cell)
        self.reveal(contents)
        is_charted = any(cluster.number == cell[0] for cluster in open_clusters(self.sector))
        is_secret = not is_charted or any(thing.secrecy is not None for thing in contents)
        place = position_at(self._map_id, *cell, contents, berth)
        move_to(self.vessel.ship, place, day, is_secret=is_secret, placed=placed)

    def hazards_in(self, cell: Cell) -> list[SpecialLocation]:
        contents = things_at(self.sector, *cell)
        return [thing for thing in contents if isinstance(thing, SpecialLocation) and thing.kind in HAZARDS]


class Flight:
    """One ship's voyage. It counts the hours but does not move the clock: the caller does that once, at the end."""

    def __init__(
        self,
        explorer: Explorer,
        navigator: Navigator,
        purse: Purse | None,
        campaign: Campaign | None,
        options: Options,
        roll: Narrator,
    ) -> None:
        self.flown: list[Stage] = []
        self.hours = 0.0
        self.cost = 0
        self.mishap = ""
        """Why it has stopped short, if it has."""
        self._explorer = explorer
        self._vessel = explorer.vessel
        self._ship = explorer.vessel.ship
        self._navigator = navigator
        self._purse = purse
        self._campaign = campaign
        self._options = options
        self._roll = roll
        self._cell = navigator.space.cells[navigator.origin]

    @property
    def minutes(self) -> int:
        return ceil(round(self.hours * 60, 3))

    def fly(self, stages: Sequence[Stage]) -> None:
        for stage in stages:
            self.mishap = self.mishap or self._what_bars(stage)
            if self.mishap:
                self._roll.cite("voyage-hazards")
                break
            match stage:
                case Legs():
                    self._fly_legs(stage)
                case Jump():
                    self._jump(stage)
                case Refuelling():
                    self._refuel(stage)
        self._come_to_rest()

    def _come_to_rest(self) -> None:
        """End the voyage. Its last stop in the trail gets the day of arrival, and not the day of the last jump."""
        place = self._ship.position
        assert place is not None
        if (day := self._day()) and any(isinstance(stage, Jump) for stage in self.flown):
            place.trail[-1].day = day
        self._explorer.lie_at(self._cell, berth_of(place), day)

    def _what_bars(self, stage: Stage) -> str:
        ship = self._ship
        if ship.health <= 0 or not is_manned(ship):
            return "it is a hulk" if ship.health <= 0 else "nobody is left to run it"
        if isinstance(stage, Jump) and faults_in(ship, ShipSystem.JUMP_DRIVE):
            return "its jump drive is out of action"
        is_buying = isinstance(stage, Refuelling) and stage.at_port
        if is_buying and self._purse is not None and self._price_of_filling() > self._purse.credits:
            return "it cannot pay for fuel"  # Damaged engines have burnt more than was planned.
        return ""

    def _day(self) -> int | None:
        if (campaign := self._campaign) is None:
            return None
        return campaign.day + (0 if self._ship.npc else (campaign.minute + self.minutes) // MINUTES_A_DAY)

    def _linger(self, hours: float) -> None:
        """Spend time within the cell."""
        self.hours += hours
        if days := int(hours // 24):
            clouds = [one for one in self._explorer.hazards_in(self._cell) if one.kind == LocationKind.SPACE_CLOUD]
            self._explorer.reveal(clouds)
            flight_hazards.gather_dust(self._vessel, clouds, days, self._options, self._roll)

    def _fly_legs(self, stage: Legs) -> None:
        ship = self._ship
        roll = self._roll
        if stage.legs:
            roll.cite("voyage-legs")
        time = sum((voyages.fly_leg(ship, roll) for _ in range(stage.legs)), Fraction())
        hours = time * voyages.HOURS_IN[voyages.time_unit(ship)]
        voyages.burn(ship, hours / 24, roll)
        self._linger(float(hours))
        assert ship.position is not None
        set_berth(ship.position, stage.berth)
        self.flown.append(stage)

    def _jump(self, stage: Jump) -> None:
        ship = self._ship
        roll = self._roll
        roll.cite("jump-time")
        entered = []
        for spot in stage.path:
            entered.append(spot)
            self.hours += self._navigator.cell_hours
            self._enter(self._navigator.space.cells[spot])
            if len(entered) < len(stage.path):
                self.mishap = self.mishap or self._what_bars(stage)
            if self.mishap:
                break
        drive = "warp drive" if has_warp_drive(ship, self._options) else "jump drive"
        end = cell_name(*self._cell, things_at(self._explorer.sector, *self._cell))
        time = time_words(len(entered) * self._navigator.cell_hours)
        roll.say(f"{ship.name} jumps {counted(len(entered), 'cell')} to {end}: {time} by {drive}.", about=[ship])
        if self._navigator.burns_fuel:
            roll.cite("jump-reserve")
            roll.say("A jump's fuel follows from its length in cells, and not from its time.", about=[ship])
        voyages.burn(ship, voyages.jump_fuel(ship, len(entered)), roll)
        self._explorer.lie_at(self._cell, OPEN_SPACE, self._day())
        self.flown.append(Jump(entered))

    def _enter(self, cell: Cell) -> None:
        self._cell = cell
        if not (hazards := self._explorer.hazards_in(cell)):
            return
        self._ship.shields = fittings_of(self._ship).max_shields  # They have had the crossing in which to recharge.
        kinds = listing(f"a {kind_words(hazard).lower()}" for hazard in hazards)
        self._roll.tell(naming("{} runs into {} in {}.", self._vessel, kinds, cell_name(*cell, ())))
        if flight_hazards.cross(self._vessel, hazards, self._options, self._roll):
            self.mishap = "the black hole has dragged it out of its jump"
        self._explorer.reveal(hazards)

    def _refuel(self, stage: Refuelling) -> None:
        ship = self._ship
        roll = self._roll
        assert ship.position is not None
        roll.cite("voyage-fuel")
        where = place_name(ship.position)
        if stage.at_port:
            roll.say(
                f"{ship.name} takes on {FULL_TANK_DAYS - ship.fuel_days:.4g} days of fuel at {where}.", about=[ship]
            )
            self._pay_for_fuel(next(map(label_of, contents_of(ship.position)), where))
        else:
            days = upkeep.refuelling_days(ship, False, roll)
            roll.say(f"{ship.name} gathers fuel for {counted(days, 'day')} at {where}.", about=[ship])
            self._linger(days * 24)
        ship.fuel_days = float(FULL_TANK_DAYS)
        self.flown.append(stage)

    def _price_of_filling(self) -> int:
        return port_work.fuel_price(self._ship, self._ship.fuel_days, self._options)[0]

    def _pay_for_fuel(self, where: str) -> None:
        price = 0 if self._purse is None else self._price_of_filling()
        bills.pay(self._purse, price, f"Fuel at {where}", self._day(), self._roll)
        self.cost += price
