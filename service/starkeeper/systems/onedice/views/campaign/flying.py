"""The commands that move a ship on a map."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.wording import listing
from starkeeper.engine.ids import record_id
from starkeeper.engine.stations import station_for
from starkeeper.engine.views.offers import Answers, Offer, Option, flag
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import StarCluster, StarSector
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.voyage_service_pb import FlyVoyageRequest
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.rules.campaign import known_space
from starkeeper.systems.onedice.rules.campaign.passages import are_of_a_kind, lie_together
from starkeeper.systems.onedice.rules.campaign.whereabouts import (
    cell_name,
)
from starkeeper.systems.onedice.rules.sectors.chart import things
from starkeeper.systems.onedice.rules.sectors.grid import position
from starkeeper.systems.onedice.views.campaign import party
from starkeeper.systems.onedice.views.campaign.clock import campaign_at
from starkeeper.systems.onedice.views.campaign.destinations import Destinations, Goal, destinations_of
from starkeeper.systems.onedice.views.known_officers import is_withheld, without
from starkeeper.systems.onedice.views.maps import Map, as_chart

_GROUP = "Voyages"
_NEAREST = 12
_MOST_ESCORTS = 9
_ONLY_ASKING = flag("quote", "Only ask what it would take")
_STRANDING = "If there is no fuel there, the ship may be stranded. Go ahead?"


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if ship.position is None and not at.is_gamekeeper:
        return
    maps = list(_maps(ship, at))
    commands = _Commands(ship, at)
    own = next((one for one in maps if _holds(one.means[0], ship)), None)
    if own is not None:
        whole, sector = own.means
        chart = known_space.players_map(sector) if known_space.is_players_ship(ship) else sector
        if to := destinations_of(ship, chart, whole, options):
            yield from commands.flights(to)
            escorts = [destinations_of(one, chart, whole, options) for one in _alongside(ship, at)]
            yield from commands.convoy(to, [one for one in escorts if one])
    if at.is_gamekeeper and (places := _places(ship, maps)):
        yield commands.placing(places)


def _alongside(ship: Ship, at: Viewpoint) -> list[Ship]:
    """Return the party's other ships that lie here, and that the viewer may fly."""
    others = [one.means for one in party.ships(at) if not withheld_fields(one.means)]
    near = [one for one in others if are_of_a_kind(ship, one) and lie_together(ship, one)]
    return [without(one, is_withheld) for one in near if _may_fly(one, at)][:_MOST_ESCORTS]


def _may_fly(ship: Ship, at: Viewpoint) -> bool:
    return at.is_gamekeeper or at.member_id in {*controllers_of(ship), *station_for(ship, FlyVoyageRequest()).holders}


def _maps(ship: Ship, at: Viewpoint) -> Iterator[Option]:
    """Yield an option for each map.

    Its `means` is the stored map, and a sector of the clusters that the ship may enter.
    """
    for kind in (StarCluster, StarSector):
        for one in at.others(kind):
            if (sector := as_chart(one.means)) is None:
                continue
            if known_space.is_players_ship(ship):
                sector = StarSector(grid=sector.grid, clusters=known_space.open_clusters(sector))
            yield one._replace(means=(one.means, sector))


def _holds(whole: Map, ship: Ship) -> bool:
    return ship.position is not None and (not record_id(whole) or ship.position.map_id in ("", record_id(whole)))


def _places(ship: Ship, maps: Sequence[Option]) -> list[Option]:
    """Return where the Gamekeeper can put the ship: its own cell first, and then the worlds with the best ports."""
    here = ship.position and (ship.position.cluster, ship.position.cell)
    ranked = []
    for one in maps:
        whole, sector = one.means
        seen = set()
        for thing in things(sector):
            if thing.cell and (cell := (thing.cluster, thing.cell)) not in seen:
                seen.add(cell)
                label = cell_name(*cell, [thing]) + (f", on {one.label}" if len(maps) > 1 else "")
                rank = (not (cell == here and _holds(whole, ship)), -getattr(thing, "port", -1))
                ranked.append((rank, Option(f"{one.value}/{position(*cell)}", label, Goal(whole, *cell))))
    return [option for _, option in sorted(ranked, key=lambda pair: pair[0])]


class _Commands:
    def __init__(self, ship: Ship, at: Viewpoint) -> None:
        self._ship = ship
        self._campaign = campaign_at(at)

    def _request(self, goal: Goal, whole: Map, escorts: Sequence[Ship], **more: bool) -> FlyVoyageRequest:
        # Without the space, the position could be read as the id of a system that has since moved to another cell.
        request = FlyVoyageRequest(ship=self._ship, destination=f"{goal.cluster} {goal.cell}", campaign=self._campaign)
        if isinstance(whole, StarSector):
            request.sector = whole
        else:
            request.cluster = whole
        if goal.orbit:
            request.orbit = goal.orbit
        request.escorts = list(escorts)
        request.quote = more.get("quote", False)
        request.place = more.get("place", False)
        return request

    def _offer(
        self,
        key: str,
        label: str,
        targets: Sequence[Option],
        details: dict[str, Any],
        escorts: Sequence[Ship] = (),
        **more: bool,
    ) -> Offer:
        def build(answers: Answers) -> FlyVoyageRequest:
            asks = {"quote": True} if answers.get("quote") else more
            return self._request(answers.target, answers.target.whole, escorts, **asks)

        first: Goal = targets[0].means
        trial = self._request(first, _only(first.whole, {first.cluster, *first.clusters}), escorts, **more)
        return Offer(key, label, build, group=_GROUP, targets=targets, trial=trial, **details)

    def _nearest(self, places: Sequence[Option], local: Sequence[Option]) -> list[Option]:
        """List the nearest destinations. For a ship in space, the port of its own system comes first."""
        if self._ship.position is not None and not self._ship.position.in_space:
            return [*places[:_NEAREST], *local]
        return [*local[:1], *places[:_NEAREST], *local[1:]]

    def flights(self, to: Destinations) -> Iterator[Offer]:
        places = _affordable(to.places)
        if near := self._nearest(places, _affordable(to.local)):
            words = "The ship finds its route, refuels on the way where it must, and the days pass for all aboard."
            yield self._offer("fly", "Fly somewhere near", near, {"help": words, "verb": "Fly there"})
        if asked := self._nearest(to.places, to.local):
            words = "The route, the days, the fuel and the known hazards. Nothing is rolled or spent."
            if to.places and not places:
                words = f"The ship's purse cannot pay for the fuel to leave: pay credits into it first. {words}"
            yield self._offer("quote-flight", "Ask what a flight would take", asked, {"help": words}, quote=True)
        if far := [*places[_NEAREST:], *_affordable(to.sights)]:
            words = "Every other place that the ship can reach: worlds and stations, then special locations."
            details = {"help": words, "questions": [_ONLY_ASKING], "verb": "Go ahead"}
            yield self._offer("fly-far", "Fly somewhere else", far, details)
        if cells := _affordable(to.cells):
            words = "Jump to a cell where nothing is charted, and find out what is there."
            confirm = _STRANDING if to.may_be_stranded else ""
            yield self._offer("jump-blind", "Jump into the unknown", cells, {"help": words, "confirm": confirm})

    def convoy(self, to: Destinations, escorts: Sequence[Destinations]) -> Iterator[Offer]:
        """Offer to fly with the escorts. An escort that can reach none of this ship's destinations is left out."""
        ways = {one.value: [(to.ship, one)] for one in _all_affordable(to)}
        going = []
        for escort in escorts:
            theirs = {one.value: (escort.ship, one) for one in _all_affordable(escort)}
            if shared := {value: [*those, theirs[value]] for value, those in ways.items() if value in theirs}:
                ways = shared
                going.append(escort.ship)
        if going:
            words = f"With {listing(ship.name for ship in going)}. The days pass once, until the slowest is there."
            details = {"help": words, "questions": [_ONLY_ASKING], "verb": "Go ahead"}
            yield self._offer("fly-together", "Fly together", list(map(_for_all, ways.values())), details, going)

    def placing(self, places: Sequence[Option]) -> Offer:
        words = "With no travel, time or fuel. Players learn of the place if the ship is theirs."
        return self._offer("place", "Put it on the map", places, {"help": words, "gamekeeper_only": True}, place=True)


def _affordable(options: Sequence[Option]) -> list[Option]:
    return [one for one in options if one.means.is_affordable]


def _all_affordable(to: Destinations) -> list[Option]:
    return _affordable([*to.places, *to.local, *to.sights])


def _for_all(ways: Sequence[tuple[Ship, Option]]) -> Option:
    """Merge the ships' options for one destination into one option, which describes the slowest ship's flight."""
    slowest, option = max(ways, key=lambda way: way[1].means.hours)
    words = f"For {slowest.name}, the slowest: {option.help}"
    if at_risk := [ship.name for ship, one in ways if one.means.may_strand and ship is not slowest]:
        words += f" {listing(at_risk)} may be stranded there."
    clusters = frozenset().union(*(one.means.clusters for _, one in ways))
    return option._replace(means=option.means._replace(clusters=clusters), help=words)


def _only(whole: Map, numbers: set[int]) -> Map:
    """Return a map cut down to these clusters, so that trying one flight on it is cheap."""
    if isinstance(whole, StarCluster):
        return whole
    sector = as_chart(whole) or whole
    clusters = [cluster for cluster in sector.clusters if cluster.number in numbers]
    return StarSector(record=whole.record, secrecy=whole.secrecy, grid=sector.grid, clusters=clusters)
