"""Lays a chart out as an atlas: each cluster's map, SIR table and entries, and a sector's cover, contents and index."""

from collections.abc import Sequence

from starkeeper.core.collation import sort_key
from starkeeper.core.wording import counted
from starkeeper.engine.about import about
from starkeeper.gen.onedice.v1.atlas_service_pb import AtlasForm
from starkeeper.gen.onedice.v1.sector_pb import SpecialLocation, StarCluster, StarSector, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.prints.maps import orbits_of, star_map
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import (
    Thing,
    cluster_title,
    crowded,
    label_of,
    position_of,
    things,
    things_in,
)
from starkeeper.systems.onedice.rules.sectors.editions import withheld
from starkeeper.systems.onedice.rules.sectors.explain import describe, location_words
from starkeeper.systems.onedice.rules.sectors.grid import Grid
from starkeeper.systems.onedice.rules.sectors.tables import CODES, HAZARDS, WORDS
from starkeeper.systems.onedice.rules.sectors.travel import FUELLING_PORT
from starkeeper_pdf import blocks as b
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section
from starkeeper_pdf.star_models import StarMap
from starkeeper_pdf.star_orbits import orbits_block
from starkeeper_pdf.star_pages import has_room_for_key, key_block, map_block, map_blocks

_SIR_TITLES = ("Cell", "Name", "Stars", "Codes", "Remarks")
_SIR_WEIGHTS = (6.5, 18, 19, 13.5, 43)
_BOOKLET_SIR_WEIGHTS = (8, 21, 10.5, 21, 39.5)
_CODE_ORDER = "size, atmosphere, water, moons - port - population, civilization, government, security"


class Atlas:
    def __init__(
        self, sector: StarSector, title: str, edition: str, form: AtlasForm, page: PageSetup, ships: Sequence[Ship]
    ) -> None:
        self.ships = ships
        self.sector = sector
        self.title = title
        self.edition = edition
        self.page = page
        self.form = form or AtlasForm.FULL
        self.grid = Grid(sector.grid)
        self.whole = len(sector.clusters) > 1
        self._anchors = {id(thing): f"entry {place}" for place, thing in enumerate(things(sector))}

    def report(self, *, maps: bool = True) -> Report:
        clusters = self.sector.clusters
        if self.form == AtlasForm.BLANK or not clusters:
            sections = [section for cluster in clusters or [StarCluster()] for section in self._blank(cluster)]
        elif self.form == AtlasForm.LISTING:
            sections = [self._listing()]
        else:
            sections = [self._cluster(cluster, maps) for cluster in clusters]
            if self.whole:
                sections = [self._cover(), self._contents(), *sections, *self._index()]
        return Report(self.title, sections, about("onedice").notice)

    def _subtitle(self, clusters: Sequence[StarCluster], *before: str) -> str:
        systems = counted(sum(len(cluster.systems) for cluster in clusters), "star system")
        locations = counted(sum(len(cluster.special_locations) for cluster in clusters), "special location")
        return "  ·  ".join(filter(None, [*before, systems, locations, self.edition]))

    def _chart(self, clusters: Sequence[StarCluster]) -> StarMap:
        return star_map(clusters, self.grid, ships=self.ships)

    def _cover(self) -> Section:
        overview = map_block(self._chart(self.sector.clusters), self.page)
        return Section(self.title, [overview], "  ·  ".join(filter(None, ["An atlas for OneDice Space", self.edition])))

    def _contents(self) -> Section:
        clusters = self.sector.clusters
        systems = [system for cluster in clusters for system in cluster.systems]
        locations = [location for cluster in clusters for location in cluster.special_locations]
        figures = {
            "Clusters": len(clusters),
            "Star systems": len(systems),
            "Ports with fuel": sum(system.port >= FUELLING_PORT for system in systems),
            "Special locations": len(locations),
            "Hazards": sum(location.kind in HAZARDS for location in locations),
        }
        entries = [b.Reference(_heading(cluster), f"cluster {cluster.number}") for cluster in clusters]
        entries += [b.Reference("Index of names", "index")] if self._index_entries() else []
        blocks: list[b.Block] = [
            b.Figures([b.Figure(label, f"{count:,}") for label, count in figures.items()]),
            b.References(entries, columns=3),
            *_private(self.sector),
            *_key(),
        ]
        if not has_room_for_key(self.page):
            blocks += [b.Heading("Reading a map"), key_block(self._chart(clusters), self.page)]
        return Section("Contents", blocks, one_page=True)

    def _neighbours(self, cluster: StarCluster) -> str:
        column, row = self.grid.spot(cluster.number, 1)
        side = self.grid.side
        ways = {(0, -side): "Above", (-side, 0): "Left", (side, 0): "Right", (0, side): "Below"}
        beside = []
        for other in self.sector.clusters:
            x, y = self.grid.spot(other.number, 1)
            if way := ways.get((x - column, y - row)):
                beside.append(f"{way}: {_heading(other)}")
        return "   ·   ".join(beside)

    def _index_entries(self) -> list[b.Reference]:
        named = sorted(filter(lambda thing: thing.name, things(self.sector)), key=lambda thing: sort_key(thing.name))
        return [b.Reference(f"{thing.name}  {position_of(thing)}", self._anchor(thing)) for thing in named]

    def _anchor(self, thing: Thing) -> str:
        has_entry = (
            self.form == AtlasForm.FULL and isinstance(thing, StarSystem) and bool(describe(thing) or thing.notes)
        )
        return self._anchors[id(thing)] if has_entry else f"cluster {thing.cluster}"

    def _index(self) -> list[Section]:
        entries = self._index_entries()
        return [Section("Index of names", [b.References(entries, columns=3)], anchor="index")] if entries else []

    def _cluster(self, cluster: StarCluster, maps: bool) -> Section:
        blocks: list[b.Block] = []
        contents = things_in(cluster)
        mappable = not crowded(cluster) and (not contents or any(thing.cell for thing in contents))
        if self.form == AtlasForm.MAPS or (maps and mappable):
            chart = self._chart([cluster])
            if self.whole:
                blocks.append(map_block(chart, self.page, self._neighbours(cluster)))
            else:
                blocks += map_blocks(chart, self.page)
        if self.form == AtlasForm.FULL:
            blocks += [*self._tables(cluster), *_private(cluster), *([] if self.whole else _private(self.sector))]
            entries = [entry for system in cluster.systems if (entry := self._entry(system))]
            blocks += [b.Heading("Systems"), *entries] if entries else []
        number = f"Cluster {cluster.number:02}" if cluster.number and cluster.name else ""
        title = _heading(cluster) if self.whole else self.title
        return Section(
            title, blocks, self._subtitle([cluster], "" if self.whole else number), f"cluster {cluster.number}"
        )

    def _sir_columns(self) -> list[b.Column]:
        weights = _BOOKLET_SIR_WEIGHTS if self.page.booklet else _SIR_WEIGHTS
        return [
            b.Column(title, bold=title in ("Name", "Codes"), weight=weight)
            for title, weight in zip(_SIR_TITLES, weights, strict=True)
        ]

    def _sir_table(self, listed: Sequence[Thing], *, notes: bool) -> b.Table:
        rows = [_row(thing, notes=notes) for thing in listed]
        if self.page.booklet:
            rows = [[cell, name, stars.replace(" / ", "\n"), *rest] for cell, name, stars, *rest in rows]
        return b.Table(self._sir_columns(), rows)

    def _tables(self, cluster: StarCluster) -> list[b.Block]:
        blocks: list[b.Block] = []
        if cluster.systems:
            blocks.append(b.Heading("Space Index Reference", note=_CODE_ORDER))
            blocks.append(self._sir_table(cluster.systems, notes=False))
        if cluster.special_locations:
            rows = [_row(location, notes=True) for location in cluster.special_locations]
            rows = [[cell, f"{name} ({kind})" if kind else name, effect] for cell, name, kind, _, effect in rows]
            first = self._sir_columns()[0].weight
            columns = [b.Column("", weight=first), b.Column("", bold=True, weight=22), b.Column("", weight=78 - first)]
            blocks += [b.Heading("Special locations"), b.Table(columns, rows)]
        return blocks

    def _entry(self, system: StarSystem) -> b.Block | None:
        topics = dict(describe(system))
        if not topics and not system.notes:
            return None
        note = "  ·  ".join(filter(None, [withheld(system), position_of(system), sir.write_codes(system)]))
        text: list[b.Block] = [b.Heading(label_of(system), 2, note, self._anchors[id(system)])]
        text.append(b.Paragraph(" ".join(topics.values()), "small"))
        text += [b.Paragraph(system.notes, "small", lead="Notes")] if system.notes else []
        return b.Columns([[orbits_block(orbits_of(system), self.page)], [b.Together(text)]], (1, 1.75))

    def _listing(self) -> Section:
        blocks: list[b.Block] = _private(self.sector)
        for cluster in self.sector.clusters:
            heading = b.Heading(_heading(cluster) if self.whole else "Space Index Reference", note=_CODE_ORDER)
            blocks += [heading, self._sir_table(things_in(cluster), notes=True)]
            blocks += _private(cluster)
        return Section(self.title, blocks, self._subtitle(self.sector.clusters))

    def _blank(self, cluster: StarCluster) -> list[Section]:
        grid = map_blocks(star_map([StarCluster(number=cluster.number)], self.grid), self.page)
        heading = b.Heading("Space Index Reference", note=_CODE_ORDER)
        blocks: list[b.Block] = [*grid, heading, b.Table(self._sir_columns(), [], spare_rows=12, fill=True)]
        return [Section(_heading(cluster) if self.whole else self.title, blocks)]


def _heading(cluster: StarCluster) -> str:
    return f"{cluster.number:02}  {cluster.name}" if cluster.name else cluster_title(cluster)


def _private(part: StarSector | StarCluster) -> list[b.Block]:
    return [b.Paragraph(text, lead=lead) for lead, text in (("Notes", part.notes), ("Seed", part.seed)) if text]


def _row(thing: Thing, *, notes: bool) -> list[str]:
    if isinstance(thing, SpecialLocation):
        kind = sir.kind_words(thing) if thing.name else ""
        facts = [kind, ""]
        remarks = location_words(thing)
    else:
        facts = [sir.write_stars(thing), sir.write_codes(thing)]
        remarks = sir.write_remarks(thing)
    more = [f"[{withheld(thing)}]"] if withheld(thing) else []
    more += [f"Notes: {thing.notes}"] if notes and thing.notes else []
    return [sir.write_cell(thing.cell), label_of(thing), *facts, " ".join([remarks, *more]).strip()]


def _key() -> list[b.Block]:
    def table(fields: Sequence[str]) -> b.Table:
        rows = []
        for code in range(max(len(WORDS.codes[field]) for field in fields)):
            meanings = ["".join(WORDS.codes[field][code : code + 1]) for field in fields]
            rows.append([sir.SYMBOLS["population"][code], *meanings])
        return b.Table([b.Column("Code", bold=True), *(b.Column(field.title()) for field in fields)], rows)

    return [
        b.Heading("Reading a SIR", note=sir.SAMPLE),
        b.Paragraph(f"After the cell, name and stars come the codes: {_CODE_ORDER}. One to five moons are A to E."),
        table([field for field in CODES[:5] if field != "moons"]),
        table(CODES[5:]),
    ]
