"""Where cells lie, and how far apart (rulings `sir-location` and `jump-distance`)."""

import re
from functools import cache
from typing import NamedTuple

from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid

CLUSTERS_ACROSS = 6
CLUSTERS = 36
DASHES = "-‐‑‒–—―−﹘﹣－"

Spot = tuple[int, int]
"""A column and a row of the whole sector, from 0."""

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_POSITION = re.compile(rf"(?:([0-9]{{1,2}}) ?[{DASHES} .:/] ?)?([0-9]{{1,3}})")


@cache
def position(cluster: int, cell: int) -> str:
    return f"{cluster:02}-{cell:03}" if cluster else f"{cell:03}"


def read_position(text: str) -> tuple[int | None, int] | None:
    """Return the cluster, if one is given, and the cell."""
    found = _POSITION.fullmatch(text.strip())
    return (int(found[1]) if found[1] else None, int(found[2])) if found else None


class Grid(NamedTuple):
    kind: ClusterGrid
    diagonals: bool = True

    @property
    def hexes(self) -> bool:
        return self.kind == ClusterGrid.HEX

    @property
    def side(self) -> int:
        return 7 if self.hexes else 6

    @property
    def cells(self) -> range:
        return range(1, self.side**2 + 1)

    def spot(self, cluster: int, cell: int) -> Spot:
        """Return a cell's column and row in the sector. A cluster with no number lies where cluster 1 does."""
        side = self.side
        down, across = divmod(max(cluster - 1, 0), CLUSTERS_ACROSS)
        row, column = divmod(cell - 1, side)
        return across * side + column, down * side + row

    def steps(self, column: int) -> tuple[Spot, ...]:
        """Return the offsets to the neighbours of a cell in this column."""
        if self.hexes:
            lean = 1 if column % 2 else -1
            return (*_STRAIGHT, (1, lean), (-1, lean))
        return _STRAIGHT + _DIAGONAL if self.diagonals else _STRAIGHT

    def distance(self, one: Spot, other: Spot) -> int:
        across, down = other[0] - one[0], other[1] - one[1]
        if self.hexes:
            slant = down - (other[0] // 2 - one[0] // 2)
            return max(abs(across), abs(slant), abs(across + slant))
        return max(abs(across), abs(down)) if self.diagonals else abs(across) + abs(down)
