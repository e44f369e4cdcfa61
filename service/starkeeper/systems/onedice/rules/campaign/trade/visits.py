"""Coming to a market, and leaving it."""

from itertools import islice

from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import StarSector, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.trade_pb import MarketNeighbour, MarketVisit
from starkeeper.systems.onedice.rules.campaign.known_space import players_map
from starkeeper.systems.onedice.rules.campaign.trade import jobs, worlds
from starkeeper.systems.onedice.rules.campaign.trade.markets import Marketplace, market_at
from starkeeper.systems.onedice.rules.sectors.grid import Grid
from starkeeper.systems.onedice.rules.sectors.systems import house_rules
from starkeeper.systems.onedice.rules.sectors.travel import Space, Voyage
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import Vessel

NEARBY_JUMPS = 3
NOTED_NEIGHBOURS = 12


def arrive(ship: Ship, chart: StarSector, campaign: Campaign | None, options: Options | None, roll: Narrator) -> None:
    """End the old visit, deliver what is bound here, and note the systems nearby.

    `chart` is the players' view of the map, and the ship's position is already the new place.
    """
    _end_visit(ship)
    market = market_at(ship, campaign, options)
    if market is None or market.world is None:
        return
    jobs.deliver(Vessel(ship), market, roll)
    nearby = neighbours(market, chart, NEARBY_JUMPS, NOTED_NEIGHBOURS)
    ship.visit = MarketVisit(market_id=market.id, neighbours=nearby)


def forget_secret_neighbours(ship: Ship, sector: StarSector) -> None:
    """Take the systems that have been hidden or deleted since the ship arrived out of its runs and jobs.

    `sector` is the Gamekeeper's map.
    """
    if ship.visit is None:
        return
    systems = (system for cluster in players_map(sector).clusters for system in cluster.systems)
    known = {system.id for system in systems if is_known(system)}
    ship.visit.neighbours = [one for one in ship.visit.neighbours if one.system and one.system.id in known]


def move_on(ship: Ship) -> None:
    """After a flight by a ship on no map, start afresh as if at a new market (ruling `plain-prices`)."""
    if ship.position is None:
        _end_visit(ship)
        ship.market_week = None


def _end_visit(ship: Ship) -> None:
    ship.visit = None
    for lot in ship.cargo:
        lot.clear_field("just_bought")


def neighbours(market: Marketplace, chart: StarSector, jumps: int, most: int) -> list[MarketNeighbour]:
    """Return the nearest known systems that the market's ship can reach, refuelling at each stop on the way."""
    world = market.world
    ship = market.ship
    if world is None or not world.cell or not ship.jump:
        return []
    fittings = fittings_of(ship)
    needs_fuel = not fittings.warp_reactor
    grid = Grid(chart.grid, house_rules(market.options).diagonal_jumps)
    voyage = Voyage(
        avoid_hazards=False, needs_fuel=needs_fuel, fuel_extractor=fittings.fuel_extractor, deep_space=False
    )
    space = Space(chart, grid, voyage)
    found = (
        MarketNeighbour(
            system=worlds.trade_notes(thing, market.rules),
            jumps=step.jumps,
            distance=step.distance,
            no_fuel=needs_fuel and not any(map(space.has_fuel, space.contents[step.spot])),
        )
        for step in space.explore(grid.spot(world.cluster, world.cell), ship.jump, jumps)
        for thing in space.contents.get(step.spot, ())
        if step.used and isinstance(thing, StarSystem) and is_known(thing)
    )
    return list(islice(found, most))


def is_known(system: StarSystem) -> bool:
    """Whether players know more of a system than its position. In their view it then has a name or stars."""
    return system.secrecy is None and bool(system.name or system.stars)
