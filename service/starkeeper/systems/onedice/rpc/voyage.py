from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.engine.ids import by_path, record_id, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition, StarSector
from starkeeper.gen.onedice.v1.voyage_service_pb import FlyVoyageRequest, FlyVoyageResponse, Itinerary
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice.rules.campaign import aboard, bills, clock, itineraries, passages, passing
from starkeeper.systems.onedice.rules.campaign.arrivals import arrive
from starkeeper.systems.onedice.rules.campaign.flight_plans import Estimate, Navigator, time_words
from starkeeper.systems.onedice.rules.campaign.flights import Explorer, Flight
from starkeeper.systems.onedice.rules.campaign.known_space import (
    find_destination,
    is_players_ship,
    open_clusters,
    players_map,
)
from starkeeper.systems.onedice.rules.campaign.passages import Passage
from starkeeper.systems.onedice.rules.campaign.whereabouts import Berth
from starkeeper.systems.onedice.rules.sectors.chart import ready
from starkeeper.systems.onedice.rules.sectors.editions import HIDDEN_MAP, as_sector, withholds
from starkeeper.systems.onedice.rules.sectors.travel import Space
from starkeeper.systems.onedice.rules.ships.figures import whole_ship
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, in_hand, naming


def fly_voyage(request: FlyVoyageRequest, roll: Narrator) -> FlyVoyageResponse:
    assert request.ship is not None
    if request.quote and request.place:
        raise invalid("INVALID_FIELD", "Placing a ship takes nothing, so there is no quote. Give one of them.", "quote")
    ships = {"ship": request.ship, **by_path("escorts", request.escorts)}
    with refusals_about():
        require_distinct(ships)
    if request.quote:
        for ship in ships.values():
            aboard.leave_out_strangers(ship)
    sector = ready(*as_sector(request.sector, request.cluster))
    with in_hand(request.ship, request.options, roll) as vessel:
        escorts = [Vessel(whole_ship(ship, request.options, field)) for field, ship in ships.items() if field != "ship"]
        aboard.unite(list(ships.values()), [])
        return _Voyage(request, [vessel, *escorts], sector, roll).reply()


class _Voyage:
    def __init__(
        self, request: FlyVoyageRequest, vessels: Sequence[Vessel], sector: StarSector, roll: Narrator
    ) -> None:
        self._request = request
        self._ships = [vessel.ship for vessel in vessels]
        self._leader = self._ships[0]
        self._sector = sector
        self._roll = roll
        self._options = request.options or Options()
        self._map_id = record_id(request.sector or request.cluster)
        self._explorers = [Explorer(vessel, sector, self._map_id, roll) for vessel in vessels]
        self._is_players = is_players_ship(self._leader)
        usual = ChartEdition.PLAYER if self._is_players and not request.place else ChartEdition.GAMEKEEPER
        self._uses_secrets = (request.edition or usual) == ChartEdition.GAMEKEEPER
        has_clock = request.campaign is not None or not self._leader.npc
        self._campaign = clock.ready_campaign(request.campaign) if has_clock else None

    def reply(self) -> FlyVoyageResponse:
        request = self._request
        roll = self._roll
        self._require_one_convoy()
        chart = self._chart()
        number, cell, berth = find_destination(chart, request.destination, request.orbit)
        if self._is_players and all(cluster.number != number for cluster in open_clusters(self._sector)):
            message = f"Players have no chart of cluster {number}. Show it to them before their ship goes there."
            raise not_allowed("CONCEALED", message, "destination")
        # A players' ship reveals each place before a line names it, so its flight tells no secrets.
        could_tell_secrets = not self._is_players or (request.quote and self._uses_secrets)
        is_secret = could_tell_secrets and withholds(self._sector)
        with roll.secretly() if is_secret else nullcontext():
            reply = self._place(number, cell, berth) if request.place else self._travel(chart, number, cell, berth)
            if request.quote:
                return reply
            reply.briefing = arrive(self._ships, players_map(self._sector), self._campaign, self._options, roll)
        for explorer in self._explorers if is_secret else ():
            roll.tell(naming("{} is on the move.", explorer.vessel))
        reply.ship = self._leader
        reply.escorts = self._ships[1:]
        reply.campaign = self._campaign
        reply.payer = request.payment.payer if request.payment else None
        if any(explorer.has_revealed for explorer in self._explorers):
            reply.sector = request.sector
            reply.cluster = request.cluster
        return reply

    def _require_one_convoy(self) -> None:
        for field, escort in by_path("escorts", self._ships[1:]).items():
            with refusals_about(self._leader, escort):
                if not passages.are_of_a_kind(self._leader, escort):
                    message = f"Only one of {self._leader.name} and {escort.name} is the party's. Fly each by itself."
                    raise not_allowed("ILLEGAL_ACTION", message, field)
                if not (self._request.place or passages.lie_together(self._leader, escort)):
                    message = f"{escort.name} does not lie where {self._leader.name} does, so it cannot go along."
                    raise not_allowed("ILLEGAL_ACTION", message, field)

    @contextmanager
    def _acting(self, explorer: Explorer) -> Iterator[None]:
        """Make the dice and refusals in the `with` block belong to this ship."""
        self._roll.actor = explorer.vessel
        with refusals_about(explorer.vessel):
            yield
        self._roll.actor = self._explorers[0].vessel

    def _chart(self) -> StarSector:
        """Return the map that the destination is found on, and the route planned on."""
        if (self._is_players or not self._uses_secrets) and not open_clusters(self._sector):
            raise not_allowed("CONCEALED", HIDDEN_MAP, "cluster" if self._request.cluster else "sector")
        return self._sector if self._uses_secrets else players_map(self._sector)

    def _place(self, number: int, cell: int, berth: Berth) -> FlyVoyageResponse:
        for explorer in self._explorers:
            explorer.lie_at((number, cell), berth, clock.today(self._campaign), placed=True)
            passages.announce(explorer.vessel, f"is at {passages.where(explorer.vessel.ship)}.", self._roll)
        return FlyVoyageResponse()

    def _travel(self, chart: StarSector, number: int, cell: int, berth: Berth) -> FlyVoyageResponse:
        self._require_on_this_map()
        passing.require_nobody_dying(self._ships)
        if self._is_players and self._uses_secrets:
            chart = StarSector(grid=chart.grid, clusters=open_clusters(chart))
        planned = [self._plan(explorer, chart, number, cell, berth) for explorer in self._explorers]
        if self._request.quote:
            quotes = [
                itineraries.quote(one.explorer.vessel, one.stages, one.navigator, one.purse, self._roll)
                for one in planned
            ]
            return FlyVoyageResponse(itinerary=quotes[0], escort_quotes=quotes[1:])
        passages.require_funds(planned)
        return FlyVoyageResponse(itinerary=self._fly(planned))

    def _require_on_this_map(self) -> None:
        ship = self._leader
        if ship.position is None:
            message = f"{ship.name} is on no map. The Gamekeeper must first put it somewhere, with place."
            raise not_allowed("NOT_ON_MAP", message, "ship.position")
        if self._map_id and ship.position.map_id not in ("", self._map_id):
            message = f"{ship.name} is on another map. Send that one, or have the Gamekeeper put it on this."
            raise not_allowed("NOT_ON_MAP", message, "ship.position")

    def _plan(self, explorer: Explorer, chart: StarSector, number: int, cell: int, berth: Berth) -> Passage:
        request = self._request
        ship = explorer.vessel.ship
        with self._acting(explorer):
            navigator = Navigator(
                ship, chart, self._options, avoid_hazards=request.avoid_hazards, gather_fuel=request.gather_fuel
            )
            stages = navigator.plan(navigator.space.grid.spot(number, cell), berth)
        return Passage(explorer, navigator, stages, bills.purse_for(ship, request.payment, request.options))

    def _fly(self, planned: Sequence[Passage]) -> Itinerary:
        """Fly every ship, and return the leader's itinerary. The clock moves by the time that the slowest takes."""
        start = passages.where(self._leader)
        flights = [self._fly_one(passage) for passage in planned]
        minutes = max(flight.minutes for flight in flights)
        campaign = None if self._leader.npc else self._campaign
        deeds = [_deed(passage, flight, start) for passage, flight in zip(planned, flights, strict=True)]
        if campaign is not None:
            deeds[-1] += f" It is {clock.date_words(clock.later(campaign, minutes))}."
        for explorer, deed in zip(self._explorers, deeds, strict=True):
            passages.announce(explorer.vessel, deed, self._roll)
        if len(planned) > 1:
            self._roll.cite("convoys")
        with refusals_about(*self._ships, *(one for ship in self._ships for one in aboard.people_aboard(ship))):
            passing.pass_time(campaign, self._ships, [], minutes, self._options, self._roll)
        for ship, flight in zip(self._ships, flights, strict=True):
            if self._request.without_jaydee and flight.minutes == minutes:
                passages.sicken_crew(ship, flight.flown, self._options, self._roll)
        return self._itinerary(planned[0], flights[0], deeds[0])

    def _fly_one(self, passage: Passage) -> Flight:
        flight = Flight(passage.explorer, passage.navigator, passage.purse, self._campaign, self._options, self._roll)
        with self._acting(passage.explorer):
            flight.fly(passage.stages)
        return flight

    def _itinerary(self, passage: Passage, flight: Flight, deed: str) -> Itinerary:
        ship = self._leader
        planned_on = passage.navigator.space
        chart = players_map(self._sector) if self._is_players else self._sector
        taken = Estimate(flight.hours, ship.fuel_days, flight.cost)
        space = Space(chart, planned_on.grid, planned_on.voyage)
        itinerary = itineraries.itinerary_of(flight.flown, space, taken, taken)
        itinerary.stopped_short = flight.flown != passage.stages
        self._roll.word(itinerary, "summary", lambda _: f"{ship.name} {deed}", about=[ship, passage.purse])
        return itinerary


def _deed(passage: Passage, flight: Flight, start: str) -> str:
    deed = f"flies from {start} to {passages.where(passage.explorer.vessel.ship)} in {time_words(flight.hours)}."
    return deed if flight.flown == passage.stages else f"{deed} It stops short there: {flight.mishap}."
