from starkeeper.core.printing import document
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import sir_service_pb as pb
from starkeeper.gen.onedice.v1.sector_pb import SpecialLocation, StarSystem
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules.file_kinds import source_of, why_no_chart
from starkeeper.systems.onedice.rules.sectors.chart import only_clusters, things_in, title_of
from starkeeper.systems.onedice.rules.sectors.csv_writing import write_csv
from starkeeper.systems.onedice.rules.sectors.editions import chart_of, default_knowledge
from starkeeper.systems.onedice.rules.sectors.explain import explain
from starkeeper.systems.onedice.rules.sectors.files import read_chart, write_json
from starkeeper.systems.onedice.rules.sectors.reading import Reading
from starkeeper.systems.onedice.rules.sectors.sir_text import write_text
from starkeeper_pdf.models import Printed


def _read(request: pb.ParseSirsRequest | pb.ImportSectorRequest, *, one_to_a_cell: bool) -> Reading:
    source = source_of(request.text, request.workbook)
    reading = read_chart(source.text, request.grid, one_to_a_cell=one_to_a_cell)
    if reading.problems and not reading.things:
        reading.problems = why_no_chart(source.text) or reading.problems
    source.locate(reading.problems)
    return reading


def parse_sirs(request: pb.ParseSirsRequest) -> pb.ParseSirsResponse:
    reading = _read(request, one_to_a_cell=False)
    # The reply has no cluster or sector to carry a mark, so each place in a hidden one is marked itself.
    for cluster in reading.sector.clusters:
        for thing in things_in(cluster) if cluster.secrecy or reading.sector.secrecy else ():
            hide(thing)
    systems = [thing for thing in reading.things if isinstance(thing, StarSystem)]
    return pb.ParseSirsResponse(
        systems=systems,
        special_locations=[thing for thing in reading.things if isinstance(thing, SpecialLocation)],
        problems=reading.problems,
        explanations=[explain(system) for system in systems],
        grid=reading.sector.grid,
    )


def import_sector(request: pb.ImportSectorRequest, roll: Narrator) -> pb.ImportSectorResponse:
    reading = _read(request, one_to_a_cell=True)
    has_errors = not all(problem.warning for problem in reading.problems)
    if reading.is_unsafe or (has_errors and not reading.things):
        roll.tell(lambda _: "A map could not be imported.")
        return pb.ImportSectorResponse(problems=reading.problems)
    default_knowledge(reading.sector, request.knowledge)
    roll.tell(lambda _: "A map is imported.")
    return pb.ImportSectorResponse(sector=reading.sector, problems=reading.problems)


def export_sector(request: pb.ExportSectorRequest) -> Document:
    sector = chart_of(request)
    sector.clusters = only_clusters(sector, request.clusters)
    match request.format:
        case pb.SectorFileFormat.CSV:
            # Without the byte-order mark, Excel misreads every letter beyond ASCII.
            data = write_csv(sector).encode("utf-8-sig")
            extension = "csv"
        case pb.SectorFileFormat.JSON:
            data = write_json(sector, request).encode()
            extension = "json"
        case _:
            data = write_text(sector).encode()
            extension = "txt"
    return document(Printed(data, []), title_of(sector), extension)
