"""What has been read from a file so far, and what was wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.onedice.v1.sector_pb import ChartKnowledge, ClusterGrid, StarCluster, StarSector, StarSystem
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, put
from starkeeper.systems.onedice.rules.sectors.editions import KNOWLEDGE_WORDS, set_knowledge
from starkeeper.systems.onedice.rules.sectors.grid import CLUSTERS
from starkeeper.systems.onedice.rules.sectors.sir import HIDDEN_WORDS, LONGEST_NOTES, read_name, split_mark, unreadable

MOST_LINES = 50_000
_MOST_PROBLEMS = 200
_GRIDS = {"square": ClusterGrid.SQUARE, "squares": ClusterGrid.SQUARE, "hex": ClusterGrid.HEX, "hexes": ClusterGrid.HEX}
_KNOWLEDGE = {name_key(word): knowledge for knowledge, word in KNOWLEDGE_WORDS.items()}
_KNOWLEDGE |= {name_key(word): ChartKnowledge.HIDDEN for word in HIDDEN_WORDS}


def read_knowledge(text: str) -> ChartKnowledge:
    if (knowledge := _KNOWLEDGE.get(name_key(text))) is None:
        raise unreadable(f"{quoted(text)} is not what players know. Write {listing(KNOWLEDGE_WORDS.values(), 'or')}.")
    return knowledge


def read_title(whole: StarSector | StarCluster, text: str) -> str:
    """Return the name in a sector's or a cluster's title. Any mark but `[known]` hides all of it."""
    name, mark = split_mark(text)
    if mark and name_key(mark) != "known":
        set_knowledge(whole, ChartKnowledge.HIDDEN)
    return read_name(name)


def write_title(whole: StarSector | StarCluster) -> str:
    if whole.secrecy is not None:
        return f"{whole.name} [hidden]".strip()
    return f"{whole.name} [known]" if split_mark(whole.name)[1] else whole.name


def add_note(target: StarSector | StarCluster | Thing, text: str) -> None:
    notes = f"{target.notes}\n{text}" if target.notes else text
    if len(notes) > LONGEST_NOTES:
        raise unreadable(f"These notes are too long. Keep them to {LONGEST_NOTES:,} characters.")
    if notes:
        target.notes = notes


class Reading:
    """With `one_to_a_cell`, a second system in a cell is left out. Otherwise it is read, with a warning."""

    def __init__(self, grid: ClusterGrid, *, one_to_a_cell: bool) -> None:
        self.sector = StarSector()
        self.things: list[Thing] = []
        """In the order written."""
        self.problems: list[Problem] = []
        self.grid = grid
        self._one_to_a_cell = one_to_a_cell
        self._ids: set[str] = set()
        self._systems = 0
        self._line = 0
        self._first_without_a_cluster = 0

    @contextmanager
    def line(self, number: int) -> Iterator[list[str]]:
        """Yield a list for warnings. An error inside becomes a problem of this line, and reading goes on."""
        self._line = number
        warnings: list[str] = []
        try:
            yield warnings
        except CallError as error:
            self.report(number, error.message)
        else:
            for warning in warnings:
                self.report(number, warning, warning=True)

    def report(self, line: int, message: str, *, warning: bool = False) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(Problem(line=line, message=message, warning=warning))
        elif len(self.problems) == _MOST_PROBLEMS or (self.problems[-1].warning and not warning):
            more = "There are more problems from here on. Mend those above, and read the text again."
            self.problems[_MOST_PROBLEMS:] = [Problem(line=line, message=more, warning=warning)]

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
        system = isinstance(thing, StarSystem)
        held, room = (len(cluster.systems), 49) if system else (len(cluster.special_locations), 98)
        if not self._one_to_a_cell:
            held, room = self._systems if system else len(self.things) - self._systems, room * CLUSTERS
        if held == room:
            raise unreadable(f"There is room for only {room:,} of these. Put the rest in another cluster or file.")
        if system and thing.cell and (there := next((old for old in cluster.systems if old.cell == thing.cell), None)):
            message = f"{label_of(there)} is already in cell {thing.cell:03}. Move one, or name the cluster of each."
            if self._one_to_a_cell:
                raise unreadable(message)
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
        if self._first_without_a_cluster and len(self.sector.clusters) > 1:
            message = "This line names no cluster, though others do. It is put in the first free one."
            self.report(self._first_without_a_cluster, message, warning=True)
        self.problems.sort(key=lambda problem: problem.line)
