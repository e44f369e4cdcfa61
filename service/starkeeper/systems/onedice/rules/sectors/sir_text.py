"""A chart as lines of text: a SIR for each system, under a line for its cluster."""

import re

from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid, StarCluster, StarSector, StarSystem
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, things_in
from starkeeper.systems.onedice.rules.sectors.editions import KNOWLEDGE_WORDS, knowledge_of, set_knowledge
from starkeeper.systems.onedice.rules.sectors.grid import DASHES
from starkeeper.systems.onedice.rules.sectors.reading import Reading, add_note, read_knowledge, read_title, write_title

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
            marked = thing.secrecy or sir.split_mark(line)[1]
            lines += [f"{line} [{KNOWLEDGE_WORDS[knowledge_of(thing)]}]" if marked else line, *_notes(thing)]
    return "\n".join(lines).lstrip("\n") + "\n"


def _notes(about: StarSector | StarCluster | Thing) -> list[str]:
    return [f"  Note: {line}" for line in about.notes.splitlines()]


def read_text(lines: list[str], reading: Reading) -> None:
    """Lines before the first entry that are nothing like a SIR are titles."""
    cluster: StarCluster | None = None
    latest: StarSector | StarCluster | Thing | None = reading.sector
    titles: list[tuple[int, str]] = []
    unread_mark = False
    for number, written in enumerate(lines, 1):
        line = _tidied(written)
        with reading.line(number) as warnings:
            if note := _NOTE.fullmatch(written.rstrip()) or _NOTE.fullmatch(line):
                if latest is None:
                    raise sir.unreadable("This note belongs to a line that could not be read. Mend that one.")
                add_note(latest, note[1])
            elif heading := _HEADING.fullmatch(line):
                latest = None
                unread_mark = bool(sir.split_mark(line)[1])
                latest = _heading(heading, reading)
                unread_mark = False
                cluster = latest if isinstance(latest, StarCluster) else cluster
            elif _ORNAMENT.fullmatch(line):
                continue
            elif reading.things or sir.resembles_sir(line):
                latest = None
                if unread_mark:
                    raise sir.unreadable("The heading above would hide this, but could not be read. Mend that line.")
                thing = _entry(line, warnings)
                home = reading.cluster(thing.cluster) if thing.cluster or cluster is None else cluster
                reading.add(thing, home, warnings)
                latest = thing
            else:
                titles.append((number, line))
    _use_titles(titles, reading)


def _tidied(line: str) -> str:
    line = sir.one_line(line.translate(_UNSEEN))
    # A spreadsheet quotes a line that has a comma.
    if len(line) > 1 and line[0] == line[-1] == '"':
        line = line[1:-1].replace('""', '"').strip()
    return _BULLET.sub("", line)


def _heading(heading: re.Match[str], reading: Reading) -> StarSector | StarCluster:
    word, rest = (heading["word"] or "").lower(), heading["rest"]
    if word == "grid":
        reading.set_grid(rest)
        return reading.sector
    if word == "sector":
        reading.sector.name = read_title(reading.sector, rest)
        return reading.sector
    number = sir.read_cluster(heading["number"] or "0")
    cluster = reading.cluster(number, new=not number)
    cluster.name = read_title(cluster, rest) or cluster.name
    return cluster


def _entry(line: str, warnings: list[str]) -> Thing:
    line, mark = sir.split_mark(line)
    thing = sir.read_line(line, warnings)
    set_knowledge(thing, read_knowledge(mark or "known"))
    return thing


def _use_titles(titles: list[tuple[int, str]], reading: Reading) -> None:
    sector = reading.sector
    # A title that merely starts with the word is no cluster.
    real = [
        cluster
        for cluster in sector.clusters
        if cluster.number or cluster.notes or cluster.secrecy or things_in(cluster)
    ]
    sector.clusters = real or sector.clusters[:1]
    if titles and not reading.things and not reading.problems:
        number, title = titles[0]
        reading.report(number, f"{quoted(title)} is not a SIR, and no other line is. One looks like this: {sir.SAMPLE}")
    elif titles and len(titles[0][1]) <= 100:
        name = read_title(sector, titles[0][1])
        sector.name = sector.name or name
