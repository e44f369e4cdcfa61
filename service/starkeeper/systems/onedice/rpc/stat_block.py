from starkeeper.core.errors import within
from starkeeper.core.printing import document
from starkeeper.engine.files.workbooks.text import Source
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.stat_block_service_pb import (
    ExportRosterRequest,
    FormatStatBlocksRequest,
    FormatStatBlocksResponse,
    ParseRosterRequest,
    ParseRosterResponse,
    ParseStatBlocksRequest,
    ParseStatBlocksResponse,
)
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.onedice.rules.characters import ready_all
from starkeeper.systems.onedice.rules.file_kinds import source_of, why_no_sheets
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.stat_blocks.block_marks import with_mark
from starkeeper.systems.onedice.rules.stat_blocks.entries import Reading
from starkeeper.systems.onedice.rules.stat_blocks.reading import read_stat_blocks
from starkeeper.systems.onedice.rules.stat_blocks.roster_files import write_roster
from starkeeper.systems.onedice.rules.stat_blocks.rosters import is_roster, read_roster
from starkeeper.systems.onedice.rules.stat_blocks.ship_writing import format_ship
from starkeeper.systems.onedice.rules.stat_blocks.vehicles import format_vehicle
from starkeeper.systems.onedice.rules.stat_blocks.writing import stat_block
from starkeeper.systems.onedice.rules.vehicles import ready_vehicle
from starkeeper_pdf.models import Printed

_LONGEST_TEXT = 1_000_000


def _explain(reading: Reading, source: Source) -> None:
    if not (reading.characters or reading.ships or reading.vehicles):
        reading.problems = why_no_sheets(source.text) or reading.problems
    source.locate(reading.problems)


def parse_stat_blocks(request: ParseStatBlocksRequest) -> ParseStatBlocksResponse:
    source = source_of(request.text, request.workbook, _LONGEST_TEXT)
    if is_roster(source.text):
        reading = read_roster(source.text, request.npc, request.options)
    else:
        reading = read_stat_blocks(source.text, request.npc or not request.has_field("npc"), request.options)
    _explain(reading, source)
    return ParseStatBlocksResponse(
        characters=reading.characters, ships=reading.ships, vehicles=reading.vehicles, problems=reading.problems
    )


def format_stat_blocks(request: FormatStatBlocksRequest) -> FormatStatBlocksResponse:
    characters = ready_all(request.characters, "characters", request.options)
    blocks = [stat_block(character, request.options) for character in characters]
    for place, ship in enumerate(request.ships):
        blocks.append(format_ship(ready_ship(ship, request.options, f"ships[{place}]")))
    for place, vehicle in enumerate(request.vehicles):
        with within(f"vehicles[{place}]"):
            blocks.append(format_vehicle(ready_vehicle(vehicle, request.options or Options())))
    things = [*characters, *request.ships, *request.vehicles]
    return FormatStatBlocksResponse(text="\n".join(map(with_mark, blocks, things)))


def parse_roster(request: ParseRosterRequest) -> ParseRosterResponse:
    source = source_of(request.text, request.workbook, _LONGEST_TEXT)
    reading = read_roster(source.text, request.npc, request.options)
    _explain(reading, source)
    return ParseRosterResponse(characters=reading.characters, problems=reading.problems)


def export_roster(request: ExportRosterRequest) -> Document:
    text, warnings = write_roster(ready_all(request.characters, "characters", request.options), request.options)
    # Excel reads UTF-8 only after a byte-order mark.
    return document(Printed(text.encode("utf-8-sig"), warnings), "roster", "csv")
