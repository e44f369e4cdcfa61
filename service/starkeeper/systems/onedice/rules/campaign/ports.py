"""What the port that a ship is at can do (p.132)."""

from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship

STATION_PORT = 3
"""The rating of a space station's port, for which the book has no roll."""


def world_at(ship: Ship) -> StarSystem | None:
    """Return the system at whose main world a ship lies."""
    return None if ship.position is None or ship.position.in_space else ship.position.system


def port_of(world: StarSystem) -> int:
    is_station = world.main_world == MainWorldKind.SPACE_STATION
    return STATION_PORT if is_station and not world.has_field("port") else world.port


def port_at(ship: Ship) -> int | None:
    """Return the rating of the port that a ship is at: 0 if there is none, and None if the ship is on no map."""
    if ship.position is None:
        return None
    if ship.position.in_space:
        return 0
    has_station = any(one.kind == LocationKind.DEEP_SPACE_STATION for one in ship.position.special_locations)
    world = world_at(ship)
    return max(port_of(world) if world else 0, STATION_PORT if has_station else 0)
