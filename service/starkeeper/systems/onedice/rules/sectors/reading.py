"""What has been read from a file so far, and what was wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid, StarCluster, StarSector, StarSystem
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, put
from starkeeper.systems.onedice.rules.sectors.grid import CLUSTERS
from starkeeper.systems.onedice.rules.sectors.sir import LONGEST_NOTES, read_name, split_comment, unreadable

MOST_LINES = 50_000
_MOST_PROBLEMS = 200
_GRIDS = {"square": ClusterGrid.SQUARE, "squares": ClusterGrid.SQUARE, "hex": ClusterGrid.HEX, "hexes": ClusterGrid.HEX}


def add_note(target: StarSector | StarCluster | Thing, text: str) -> None:
    notes = f"{target.notes}\n{text}" if target.notes else text
    if len(notes) > LONGEST_NOTES:
        raise unreadable(f"These notes are too long. Keep them to {LONGEST_NOTES:,} characters.")
    if notes:
        target.notes = notes


def _gravity(problem: Problem) -> tuple[bool, bool]:
    return problem.about_secrecy, not problem.warning


class Reading:
    """Collects the places that are read from a file.

    With `one_to_a_cell`, a second system in a cell is left out. Otherwise it is read, with a warning.
    """

    def __init__(self, grid: ClusterGrid, *, one_to_a_cell: bool) -> None:
        self.sector = StarSector()
        self.things: list[Thing] = []
        """In the order written."""
        self.problems: list[Problem] = []
        self.grid = grid
        self.start = 0
        """How many lines come before the sheet that is being read."""
        self.is_covered = False
        """Whether the sheet's name, or a line such as `GM ONLY`, hides all the places that follow."""
        self._open: list[StarSector | StarCluster] = []
        """The sector and the clusters that a line with no such cover has mentioned."""
        self._covered_names: list[tuple[StarSector | StarCluster, str]] = []
        self._one_to_a_cell = one_to_a_cell
        self._ids: set[str] = set()
        self._systems = 0
        self._line = 0
        self._first_without_a_cluster = 0

    @property
    def is_unsafe(self) -> bool:
        return any(problem.about_secrecy for problem in self.problems)

    @contextmanager
    def line(self, number: int, text: str) -> Iterator[list[str]]:
        """Yield a list for the line's warnings. An error in the `with` block becomes a problem, and reading goes on."""
        self._line = self.start + number
        warnings: list[str] = []
        try:
            yield warnings
        except CallError as error:
            # A mark on an unread line may have been meant for other lines too, so the problem is about secrecy.
            self.fail(number, error, has_mark=marks.read_mark(text).withholds)
        else:
            for warning in warnings:
                self.warn(number, warning)

    def fail(self, line: int, error: CallError, *, has_mark: bool = False) -> None:
        about_secrecy = has_mark or error.reason == marks.UNCLEAR
        self._report(Problem(line=self.start + line, message=error.message, about_secrecy=about_secrecy))

    def warn(self, line: int, message: str) -> None:
        self._report(Problem(line=self.start + line, message=message, warning=True))

    def _report(self, problem: Problem) -> None:
        """Add a problem.

        Past the limit, one last problem stands for the rest, and is as serious as the worst of them.
        """
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(problem)
        elif len(self.problems) == _MOST_PROBLEMS or _gravity(problem) > _gravity(self.problems[-1]):
            problem.message = "There are more problems from here on. Mend those above, and read the text again."
            self.problems[_MOST_PROBLEMS:] = [problem]

    def cover(self, line: int, banner: str) -> None:
        """Hide everything from here to the end of the sheet, and warn of that once."""
        if not self.is_covered:
            self.warn(line, marks.banner_warning(banner))
        self.is_covered = True

    def read_title(self, whole: StarSector | StarCluster, text: str, warnings: list[str]) -> None:
        """Name a sector or a cluster, unless it has a name. Any mark but `[known]` hides the whole of it."""
        marked = marks.read_mark(text)
        if marked.withholds and whole.secrecy is None:
            hide(whole)
            warnings += marked.warnings
        name, comment = (marked.rest, "") if marked.mark else split_comment(text)
        if comment not in whole.notes:
            add_note(whole, comment)
        if not self.is_covered:
            self._mention(whole)
            whole.name = whole.name or read_name(name)
        elif name and not any(whole is named for named, _ in self._covered_names):
            self._covered_names.append((whole, read_name(name)))

    def _mention(self, whole: StarSector | StarCluster) -> None:
        if not any(whole is other for other in self._open):
            self._open.append(whole)

    def set_grid(self, text: str) -> None:
        if (grid := _GRIDS.get(name_key(text))) is None:
            raise unreadable(f"{quoted(text)} is not a grid. Write square or hex.")
        clash = grid == ClusterGrid.SQUARE and not self.sector.grid and any(thing.cell > 36 for thing in self.things)
        if clash or self.sector.grid not in (grid, ClusterGrid.UNSPECIFIED):
            raise unreadable("The lines above are on the other kind of grid. Give the whole sector one grid.")
        self.grid = self.sector.grid = grid

    def cluster(self, number: int, *, new: bool = False) -> StarCluster:
        for cluster in () if new else self.sector.clusters:
            if cluster.number == number:
                return cluster
        if len(self.sector.clusters) == CLUSTERS:
            raise unreadable(
                f"A sector has {CLUSTERS} clusters, and this is one more. Check the numbers of the others."
            )
        self.sector.clusters.append(StarCluster(number=number))
        return self.sector.clusters[-1]

    def add(self, thing: Thing, cluster: StarCluster, warnings: list[str]) -> None:
        if self.grid == ClusterGrid.SQUARE and thing.cell > 36:
            raise unreadable(f"A square cluster has no cell {thing.cell:03}. Move it, or use the hex grid.")
        if self.is_covered:
            hide(thing)
        else:
            self._mention(cluster)
            self._mention(self.sector)
        system = isinstance(thing, StarSystem)
        held, room = (len(cluster.systems), 49) if system else (len(cluster.special_locations), 98)
        if not self._one_to_a_cell:
            held = self._systems if system else len(self.things) - self._systems
            room = room * CLUSTERS
        if held == room:
            raise unreadable(f"There is room for only {room:,} of these. Put the rest in another cluster or file.")
        if system and thing.cell and (there := next((old for old in cluster.systems if old.cell == thing.cell), None)):
            message = f"{label_of(there)} is already in cell {thing.cell:03}. Move one, or name the cluster of each."
            if self._one_to_a_cell:
                is_the_same = name_key(there.name) == name_key(thing.name) and there.secrecy != thing.secrecy
                raise marks.unclear(message) if is_the_same else unreadable(message)
            warnings.append(message)
        if thing.id in self._ids:
            warnings.append(f"The id {quoted(thing.id)} is already in use, so this one is given another.")
            thing.id = ""
        elif thing.id:
            self._ids.add(thing.id)
        self._systems += system
        self.things.append(thing)
        put(thing, cluster)
        if not (cluster.number or cluster.name or self._first_without_a_cluster):
            self._first_without_a_cluster = self._line

    def finish(self) -> None:
        """Settle what could not be decided until every sheet was read.

        A sector or cluster that only hidden sheets mention is hidden. If an open sheet mentions it too, it stays known,
        and a name that only a hidden sheet gives is dropped.
        """
        self.start = 0
        for whole, name in self._covered_names:
            if not any(whole is other for other in self._open):
                whole.name = name
                hide(whole)
        if self._first_without_a_cluster and len(self.sector.clusters) > 1:
            message = "This line names no cluster, though others do. It is put in the first free one."
            self.warn(self._first_without_a_cluster, message)
        self.problems.sort(key=lambda problem: problem.line)
