"""Reads and writes a chart as text: a heading for each cluster, and a SIR for each system."""

import re

from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid, StarCluster, StarSector, StarSystem
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, things_in
from starkeeper.systems.onedice.rules.sectors.editions import set_knowledge
from starkeeper.systems.onedice.rules.sectors.file_marks import has_marking_note, read_knowledge, with_mark, write_title
from starkeeper.systems.onedice.rules.sectors.grid import DASHES
from starkeeper.systems.onedice.rules.sectors.reading import Reading, add_note

_NOTE = re.compile(rf"\s*(?:[{DASHES}*•·>]\s?)?notes?\s?:\s?(.*)", re.IGNORECASE)
_HEADING = re.compile(
    rf"[#=* ]*(?:(?P<word>sector|grid) ?:|cluster(?: ?(?P<number>[0-9]+)\b|\b) ?[:{DASHES}]?) ?(?P<rest>.*)",
    re.IGNORECASE,
)
_ORNAMENT = re.compile(r"(#|//).*|[^\w?]*|_+")
_BULLET = re.compile(rf"^[{DASHES}*•·>] ?(?=[0-9])|^[0-9]{{1,3}}[.)] (?=0[0-9]{{2}}\b)")
_UNSEEN = dict.fromkeys([0xFEFF, 0x200B])


def write_text(sector: StarSector) -> str:
    lines = [f"Sector: {title}"] if (title := write_title(sector)) else []
    if sector.grid == ClusterGrid.HEX:
        lines.append("Grid: hex")
    lines += _notes(sector)
    for cluster in sector.clusters:
        title = write_title(cluster)
        if cluster.number or title or cluster.notes:
            heading = f"Cluster {cluster.number:02}" if cluster.number else "Cluster"
            lines += ["", f"{heading}: {title}" if title else heading, *_notes(cluster)]
        for thing in things_in(cluster):
            line = thing.sir if isinstance(thing, StarSystem) else sir.write_location(thing)
            is_marked = thing.secrecy or marks.has_mark(line) or has_marking_note(thing)
            lines += [with_mark(line, thing) if is_marked else line, *_notes(thing)]
    return "\n".join(lines).lstrip("\n") + "\n"


def _notes(about: StarSector | StarCluster | Thing) -> list[str]:
    return [f"  Note: {line}" for line in about.notes.splitlines()]


class _Reader:
    """Reads one line at a time. Before the first entry, a line that does not resemble a SIR is a title."""

    def __init__(self, reading: Reading, first_cluster: int) -> None:
        self.reading = reading
        self.first_cluster = first_cluster
        self.cluster: StarCluster | None = None
        self.latest: StarSector | StarCluster | Thing | None = reading.sector
        """The sector, cluster or thing that a `Note:` line would belong to. It is None after an unread line."""
        self.is_latest_marked = False
        self.has_unread_mark = False
        self.entry_line = -1
        """The number of the latest entry's line."""
        self.titles: list[tuple[int, str]] = []

    def read_line(self, number: int, written: str, warnings: list[str]) -> None:
        line = _tidied(written)
        if note := _NOTE.fullmatch(written.rstrip()) or _NOTE.fullmatch(line):
            self._read_note(note[1], warnings)
        elif heading := _HEADING.fullmatch(line):
            self._read_heading(heading, warnings)
        elif line and not sir.resembles_sir(line.lstrip("#/ ")) and marks.is_banner(line):
            self._read_banner(number, line)
        elif _ORNAMENT.fullmatch(line):
            return
        elif self.entry_line > 0 or sir.resembles_sir(line):
            self._read_entry(number, line, warnings)
        else:
            self.titles.append((number, line))

    def _read_note(self, note: str, warnings: list[str]) -> None:
        if self.latest is None:
            raise sir.unreadable("This note belongs to a line that could not be read. Mend that one.")
        if marks.is_mark(note) and not self.is_latest_marked:
            hide(self.latest)
            warnings.append(f"{quoted(note)} may mark a secret, so what it is a note on is hidden.")
        add_note(self.latest, note)

    def _read_heading(self, heading: re.Match[str], warnings: list[str]) -> None:
        word = (heading["word"] or "").lower()
        rest = heading["rest"]
        marked = marks.read_mark(rest)
        self.latest = None
        self.has_unread_mark = marked.withholds
        whole: StarSector | StarCluster = self.reading.sector
        if not word:
            number = sir.read_cluster(heading["number"] or "0")
            whole = self.cluster = self.reading.cluster(number, new=not number)
        if word == "grid":
            self.reading.set_grid(rest)
        else:
            self.reading.read_title(whole, rest, warnings)
        self.latest = whole
        self.is_latest_marked = bool(marked.mark)
        self.has_unread_mark = False

    def _read_banner(self, number: int, line: str) -> None:
        """Read a line such as `GM ONLY`.

        A title with a mark hides the sector. Any other such line hides all that follows. It also hides the entry just
        above, because the mark may have wrapped from that line.
        """
        marked = marks.read_mark(line)
        if self.latest is not None and number - 1 == self.entry_line and not _ORNAMENT.fullmatch(line):
            hide(self.latest)
        if self.entry_line < 0 and marked.mark and marked.rest and not _ORNAMENT.fullmatch(line):
            hide(self.reading.sector)
            self.titles.append((number, line))
        else:
            self.reading.cover(number, line)

    def _read_entry(self, number: int, line: str, warnings: list[str]) -> None:
        self.latest = None
        if self.has_unread_mark:
            raise marks.unclear("The heading above would hide this, but could not be read. Mend that line.")
        marked = marks.read_mark(line)
        knowledge = read_knowledge(marked.mark or ("hidden" if marked.doubt else "known"))
        thing = sir.read_line(marked.rest, warnings)
        set_knowledge(thing, knowledge)
        warnings += marked.warnings
        home = self.cluster
        if thing.cluster or home is None:
            home = self.reading.cluster(thing.cluster or self.first_cluster)
        self.reading.add(thing, home, warnings)
        self.latest = thing
        self.is_latest_marked = bool(marked.mark)
        self.entry_line = number


def read_text(lines: list[str], reading: Reading, cluster: int = 0) -> None:
    """`cluster` is the number for the entries that come before any cluster's line."""
    reader = _Reader(reading, cluster)
    for number, written in enumerate(lines, 1):
        with reading.line(number, written) as warnings:
            reader.read_line(number, written, warnings)
    _use_titles(reader.titles, reading)


def _tidied(line: str) -> str:
    line = sir.one_line(line.translate(_UNSEEN))
    # A spreadsheet quotes a line that has a comma.
    if len(line) > 1 and line[0] == line[-1] == '"':
        line = line[1:-1].replace('""', '"').strip()
    return _BULLET.sub("", line)


def _use_titles(titles: list[tuple[int, str]], reading: Reading) -> None:
    sector = reading.sector
    # A title such as `Cluster of Doom` was read as a heading. Drop the empty cluster that it made.
    real = [
        cluster
        for cluster in sector.clusters
        if cluster.number or cluster.notes or cluster.secrecy or things_in(cluster)
    ]
    sector.clusters = real or sector.clusters[:1]
    if titles and not reading.things and not reading.problems:
        number, title = titles[0]
        message = f"{quoted(title)} is not a SIR, and no other line is. One looks like this: {sir.SAMPLE}"
        reading.fail(number, sir.unreadable(message))
    elif titles and len(titles[0][1]) <= 100 and titles[0][1].upper() != "SIR":
        number, title = titles[0]
        with reading.line(number, title) as warnings:
            reading.read_title(sector, title, warnings)
