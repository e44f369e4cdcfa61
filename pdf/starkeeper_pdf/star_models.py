"""What a star map shows, and where its cells lie. A cell is `CELL` units across."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal

from msgspec import Struct

from starkeeper_pdf.shapes import Point

CELL = 100.0
HEX_RADIUS = CELL / sqrt(3)

Spot = tuple[int, int]
"""A column and a row of the map, from 0."""
Body = Literal["empty", "planet", "gas giant", "asteroid belt"]
Mark = Literal["asteroid", "dry world", "wet world", "station", "gas giant", "base", "hazard"]


class Sun(Struct, frozen=True):
    type: str
    """B, A, F, G, K or M; empty if unknown."""
    size: str
    """I to VII; empty if unknown."""


class Site(Struct, frozen=True):
    """A star system, or with `feature` a special location."""

    label: str = ""
    feature: str = ""
    """A name from `star_symbols.FEATURES`."""
    suns: Sequence[Sun] = ()
    detail: str = ""
    """Small print between the picture and the label."""
    codes: str = ""
    port: str = ""
    fuel: bool = False
    marks: Sequence[Mark] = ()
    withheld: str = ""
    """A word or two that says what players do not know of it. It is empty if they know everything."""


class Region(Struct, frozen=True):
    """A cluster: a square block of cells, numbered from 1 along each row."""

    corner: Spot
    sites: dict[int, list[Site]]
    """The sites in each cell, with any star system first."""
    number: str = ""
    name: str = ""


class Lattice(Struct, frozen=True):
    """Squares, or flat-topped hexes with every second column half a cell lower."""

    columns: int
    rows: int
    side: int
    """The cells across a region."""
    hexes: bool = False
    first_low: bool = False

    @property
    def column_step(self) -> float:
        return HEX_RADIUS * 1.5 if self.hexes else CELL

    @property
    def size(self) -> Point:
        if self.hexes:
            return self.columns * self.column_step + HEX_RADIUS / 2, (self.rows + 0.5) * CELL
        return self.columns * CELL, self.rows * CELL

    def spot(self, region: Region, cell: int) -> Spot:
        row, column = divmod(cell - 1, self.side)
        return region.corner[0] + column, region.corner[1] + row

    def centre(self, spot: Spot) -> Point:
        column, row = spot
        if not self.hexes:
            return (column + 0.5) * CELL, (row + 0.5) * CELL
        low = (column + self.first_low) % 2
        return column * self.column_step + HEX_RADIUS, (row + 0.5 + low / 2) * CELL

    def outline(self, spot: Spot, scale: float = 1.0) -> list[Point]:
        """A cell's corners, clockwise from the top left."""
        x, y = self.centre(spot)
        half, far = CELL / 2 * scale, HEX_RADIUS * scale
        if not self.hexes:
            return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        near = far / 2
        top, bottom = [(x - near, y - half), (x + near, y - half)], [(x + near, y + half), (x - near, y + half)]
        return [*top, (x + far, y), *bottom, (x - far, y)]


class Traveller(Struct, frozen=True):
    """A ship. Its spots may lie beyond the map's edge."""

    name: str
    spot: Spot | None
    """None if it is not on the map now."""
    trail: Sequence[tuple[Spot, Spot]] = ()
    """The start and the end of each flight."""


class StarMap(Struct, frozen=True):
    lattice: Lattice
    regions: Sequence[Region]
    title: str = ""
    subtitle: str = ""
    route: Sequence[Spot] = ()
    travellers: Sequence[Traveller] = ()


class Orbits(Struct, frozen=True):
    """A system seen edge on."""

    suns: Sequence[Sun]
    """The one that has the orbits is first."""
    bodies: Sequence[Body]
    main_orbit: int = 0
    main_world: Literal["", "asteroid", "planet", "moon", "station"] = ""
    wet: bool = False
    moons: int = 0
