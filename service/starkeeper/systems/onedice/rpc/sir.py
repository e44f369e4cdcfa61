from starkeeper.core.printing import document
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import sir_service_pb as pb
from starkeeper.gen.onedice.v1.sector_pb import SpecialLocation, StarSystem
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.onedice.rules.sectors.chart import only_clusters, title_of
from starkeeper.systems.onedice.rules.sectors.editions import chart_of, default_knowledge
from starkeeper.systems.onedice.rules.sectors.explain import explain
from starkeeper.systems.onedice.rules.sectors.files import read_chart, write_json
from starkeeper.systems.onedice.rules.sectors.sir_csv import write_csv
from starkeeper.systems.onedice.rules.sectors.sir_text import write_text
from starkeeper_pdf.models import Printed


def parse_sirs(request: pb.ParseSirsRequest) -> pb.ParseSirsResponse:
    reading = read_chart(request.text, request.grid, one_to_a_cell=False)
    systems = [thing for thing in reading.things if isinstance(thing, StarSystem)]
    return pb.ParseSirsResponse(
        systems=systems,
        special_locations=[thing for thing in reading.things if isinstance(thing, SpecialLocation)],
        problems=reading.problems,
        explanations=[explain(system) for system in systems],
        grid=reading.sector.grid,
    )


def import_sector(request: pb.ImportSectorRequest, roll: Narrator) -> pb.ImportSectorResponse:
    reading = read_chart(request.text, request.grid, one_to_a_cell=True)
    default_knowledge(reading.sector, request.knowledge)
    roll.tell(lambda _: "A map is imported.")
    return pb.ImportSectorResponse(sector=reading.sector, problems=reading.problems)


def export_sector(request: pb.ExportSectorRequest) -> Document:
    sector = chart_of(request)
    sector.clusters = only_clusters(sector, request.clusters)
    match request.format:
        case pb.SectorFileFormat.CSV:
            # Without the byte-order mark, Excel misreads every letter beyond ASCII.
            data, extension = write_csv(sector).encode("utf-8-sig"), "csv"
        case pb.SectorFileFormat.JSON:
            data, extension = write_json(sector, request).encode(), "json"
        case _:
            data, extension = write_text(sector).encode(), "txt"
    return document(Printed(data, []), title_of(sector), extension)
