"""Sets a ship's position and its trail of stops, and puts them into words."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeeper.core.messages import copy_of, enum_words
from starkeeper.gen.onedice.v1.position_pb import ShipPosition, TrailStop
from starkeeper.gen.onedice.v1.sector_pb import OrbitContent, SpecialLocation, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of
from starkeeper.systems.onedice.rules.sectors.grid import position

_LONGEST_TRAIL = 50


class Berth(NamedTuple):
    """Where in its cell a ship lies."""

    docked: bool = False
    """At the main world, or at a deep space station."""
    orbit: int = 0


OPEN_SPACE = Berth()
DOCKED = Berth(docked=True)


def berth_of(place: ShipPosition) -> Berth:
    return Berth(orbit=place.orbit) if place.in_space else DOCKED


def set_berth(place: ShipPosition, berth: Berth) -> None:
    place.in_space = not berth.docked
    place.clear_field("orbit")
    if berth.orbit:
        place.orbit = berth.orbit


def system_among(contents: Sequence[Thing]) -> StarSystem | None:
    return next((thing for thing in contents if isinstance(thing, StarSystem)), None)


def contents_of(place: ShipPosition) -> list[Thing]:
    return [*([place.system] if place.system else []), *place.special_locations]


def is_at_gas_giant(place: ShipPosition) -> bool:
    if place.system is None or not (place.in_space and place.orbit):
        return False
    return OrbitContent.GAS_GIANT in place.system.orbits[place.orbit - 1 : place.orbit]


def position_at(map_id: str, cluster: int, cell: int, contents: Sequence[Thing], berth: Berth) -> ShipPosition:
    copies = [copy_of(thing) for thing in contents]
    for thing in copies:
        thing.clear_field("notes")
        thing.secrecy = None
    place = ShipPosition(map_id=map_id, cluster=cluster, cell=cell, system=system_among(copies))
    place.special_locations = [thing for thing in copies if isinstance(thing, SpecialLocation)]
    set_berth(place, berth)
    return place


def move_to(ship: Ship, place: ShipPosition, day: int | None, *, is_secret: bool, placed: bool = False) -> None:
    """Give a ship a new position. Its trail goes with it, and gains a stop if this is another cell."""
    before = ship.position
    is_same_map = before is not None and before.map_id in ("", place.map_id)
    trail = list(before.trail) if before and is_same_map else []
    stop = TrailStop(cluster=place.cluster, cell=place.cell, day=day, placed=placed)
    if trail and (trail[-1].cluster, trail[-1].cell) == (place.cluster, place.cell):
        earlier = trail.pop()
        stop = TrailStop(cluster=place.cluster, cell=place.cell, day=earlier.day or day, placed=earlier.placed)
    if contents := contents_of(place):
        stop.name = label_of(contents[0])
    if is_secret:
        hide(stop)
        hide(place)
    place.trail = [*trail, stop][-_LONGEST_TRAIL:]
    ship.position = place


def cell_name(cluster: int, cell: int, contents: Sequence[Thing]) -> str:
    """Return `Tarn (07-024)`, or `cell 07-024`."""
    label = position(cluster, cell)
    return f"{label_of(contents[0])} ({label})" if contents else f"cell {label}"


def orbit_name(system: StarSystem, orbit: int) -> str:
    body = "".join(enum_words(content).lower() for content in system.orbits[orbit - 1 : orbit])
    return f"the {body} in orbit {orbit}" if body else f"orbit {orbit}"


def place_name(place: ShipPosition) -> str:
    """Return the words that complete "The ship is at …"."""
    name = cell_name(place.cluster, place.cell, contents_of(place))
    if place.system is None or not place.in_space:
        return name
    return f"{orbit_name(place.system, place.orbit)} of {name}" if place.orbit else f"the edge of {name}"
