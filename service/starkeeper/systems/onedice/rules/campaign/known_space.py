"""The map that a ship is flown by, and the places on it."""

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import listing
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.sector_pb import (
    MainWorldKind,
    OrbitContent,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.views import is_hidden, player_view
from starkeeper.systems.onedice.rules.campaign.whereabouts import DOCKED, OPEN_SPACE, Berth, system_among
from starkeeper.systems.onedice.rules.sectors.chart import Finder, Thing, label_of, put, ready_system, things_in
from starkeeper.systems.onedice.rules.ships.stations import members_aboard


def is_players_ship(ship: Ship) -> bool:
    """Whether a ship is the players'. It is then routed by what they know, and reveals what it finds."""
    has_players = bool(controllers_of(ship) or members_aboard(ship))
    return has_players or not (ship.npc or is_hidden(ship))


def open_clusters(sector: StarSector) -> list[StarCluster]:
    """Return the clusters that players have a chart of."""
    return [cluster for cluster in sector.clusters if sector.secrecy is None and cluster.secrecy is None]


def players_map(sector: StarSector) -> StarSector:
    """Return what players know of a map. Do not change the result: it shares places with the original."""
    known = StarSector(name=sector.name, grid=sector.grid)
    for cluster in open_clusters(sector):
        known.clusters.append(part := StarCluster(number=cluster.number, name=cluster.name, grid=cluster.grid))
        for thing in things_in(cluster):
            if thing.secrecy is None and not thing.notes:
                put(thing, part)
            elif not is_hidden(thing) and (seen := player_view(thing)) and seen.cell:
                seen.cluster = cluster.number
                if isinstance(seen, StarSystem) and seen.sir:
                    ready_system(seen)
                put(seen, part)
    return known


def things_at(sector: StarSector, number: int, cell: int) -> list[Thing]:
    clusters = (cluster for cluster in sector.clusters if cluster.number == number)
    return [thing for cluster in clusters for thing in things_in(cluster) if thing.cell == cell]


def is_station(thing: Thing) -> bool:
    return isinstance(thing, SpecialLocation) and thing.kind == LocationKind.DEEP_SPACE_STATION


def berth_at(thing: Thing) -> Berth:
    return DOCKED if isinstance(thing, StarSystem) or is_station(thing) else OPEN_SPACE


def other_orbits(system: StarSystem) -> list[int]:
    """Return the orbits that hold something besides the main world."""
    fills_its_orbit = system.main_world in (MainWorldKind.PLANET, MainWorldKind.ASTEROID)
    occupied = (orbit for orbit, content in enumerate(system.orbits, 1) if content != OrbitContent.EMPTY)
    return [orbit for orbit in occupied if not (fills_its_orbit and orbit == system.main_orbit)]


def find_destination(chart: StarSector, text: str, orbit: int) -> tuple[int, int, Berth]:
    """Return a destination's cluster, cell and berth. A cell's position means the world or station in it."""
    finder = Finder(chart)
    number, cell = finder.place(text, "destination")
    contents = things_at(chart, number, cell)
    if not orbit:
        named = finder.get(text, "destination")
        return number, cell, max(map(berth_at, [named] if named else contents), default=OPEN_SPACE)
    system = system_among(contents)
    if system is None or not system.orbits:
        raise invalid("INVALID_TARGET", "No orbits are known there. Leave out orbit.", "orbit")
    if orbit in other_orbits(system):
        return number, cell, Berth(orbit=orbit)
    if orbit == system.main_orbit:
        return number, cell, DOCKED
    choice = f"Choose orbit {listing(others, 'or')}." if (others := other_orbits(system)) else "Leave out orbit."
    raise not_allowed("INVALID_TARGET", f"{label_of(system)} has nothing in orbit {orbit}. {choice}", "orbit")
