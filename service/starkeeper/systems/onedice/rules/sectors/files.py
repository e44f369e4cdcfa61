"""Reads a chart from text of any kind, and writes one as JSON."""

import json
import re
from typing import Any

from starkeeper.core.errors import invalid
from starkeeper.core.wording import quoted
from starkeeper.engine.files import marks
from starkeeper.engine.files.formats import is_json, text_format
from starkeeper.engine.files.workbooks.text import Section, sections_of
from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid, StarCluster, StarSector
from starkeeper.gen.onedice.v1.sir_service_pb import ExportSectorRequest
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import ready, things
from starkeeper.systems.onedice.rules.sectors.editions import chart_of
from starkeeper.systems.onedice.rules.sectors.reading import MOST_LINES, Reading
from starkeeper.systems.onedice.rules.sectors.sir_csv import find_header, read_csv
from starkeeper.systems.onedice.rules.sectors.sir_text import read_text
from starkeeper.wire.json_input import decode_json, read_message
from starkeeper.wire.validation import validate

_CLUSTER_SHEET = re.compile(r"cluster ?(3[0-6]|[12][0-9]|0?[1-9])\b.*", re.IGNORECASE)
_PARTS = ("sector", "cluster", "systems", "specialLocations", "special_locations", "grid")


def read_chart(text: str, grid: ClusterGrid, *, one_to_a_cell: bool) -> Reading:
    reading = Reading(grid, one_to_a_cell=one_to_a_cell)
    text = text.lstrip("\ufeff")
    if is_json(text) and (error := text_format(text)):
        reading.fail(1, error)
    elif is_json(text):
        _read_json(text, reading)
    elif len(lines := re.split(r"\r\n|[\r\n]", text, maxsplit=MOST_LINES)) > MOST_LINES:
        raise invalid("INVALID_FIELD", f"The text has over {MOST_LINES:,} lines. Send one sector at a time.", "text")
    else:
        sections = sections_of(lines)
        for section in sections:
            _read_section(section, reading, is_alone=len(sections) == 1)
        if not reading.things and len(sections) > 1 and all(problem.warning for problem in reading.problems):
            reading.fail(0, sir.unreadable("No sheet has a place under a heading such as Cell, Name, Stars."))
    reading.finish()
    ready(reading.sector, "sector" if one_to_a_cell else "", reading.grid)
    return reading


def _read_section(section: Section, reading: Reading, *, is_alone: bool) -> None:
    """Read a text, or one sheet of a workbook. A sheet that is called `Cluster 7` holds that cluster."""
    reading.start = section.start
    reading.is_covered = False
    header = find_header(section.lines)
    if not (header or is_alone or any(map(sir.resembles_sir, section.lines))):
        reading.warn(int(not section.start), f"The sheet {quoted(section.title)} has no places, and is passed over.")
        return
    if marks.is_banner(section.title):
        reading.cover(0, section.title)
    named = _CLUSTER_SHEET.fullmatch(section.title)
    if header:
        read_csv(section.lines, header, reading, named[1] if named else "")
    else:
        read_text(section.lines, reading, int(named[1]) if named else 0)


def _read_json(text: str, reading: Reading) -> None:
    """Read a call's reply, or the sector, cluster, system or list of systems from one."""
    value = _as_request(decode_json(text.encode()))
    sector = _from_json(value, reading.grid)
    if value.keys().isdisjoint(_PARTS):
        reading.fail(1, sir.unreadable('This JSON holds no map. It needs a "sector", a "cluster" or "systems".'))
        return
    reading.sector = sector
    reading.things = list(things(sector))


def _as_request(value: Any) -> Any:
    """Wrap a bare sector, cluster, system or list of systems in the field that a request has for it."""
    if isinstance(value, list):
        return {"systems": value}
    if "clusters" in value and "sector" not in value:
        return {"sector": value}
    if "system" in value:
        return {**value, "systems": [value["system"]]}
    if "sir" in value or "stars" in value:
        return {"systems": [value]}
    if value.keys() & {"number", "name", "secrecy"} and not value.keys() & {"sector", "cluster"}:
        return {"cluster": value}
    return value


def _from_json(value: Any, grid: ClusterGrid) -> StarSector:
    for field in value.keys() - _PARTS:
        if marks.is_about_secrecy(field):
            advice = 'Give "secrecy": {"hidden": true} to the sector, a cluster or a system.'
            raise invalid("INVALID_FIELD", f"The field {quoted(field)} would hide nothing. {advice}", "text")
    parts = {part: value[part] for part in _PARTS if part in value}
    request = read_message(ExportSectorRequest, parts)
    validate(request)
    request.grid = request.grid or grid
    sector = chart_of(request, required=False)
    sector.record = None
    for cluster in sector.clusters:
        cluster.record = None
    return sector


def write_json(sector: StarSector, request: ExportSectorRequest) -> str:
    """Write a chart under the field that it was sent in, so that the file can be used as a request."""
    if request.sector:
        whole = ExportSectorRequest(sector=sector)
    elif request.cluster:
        whole = ExportSectorRequest(cluster=sector.clusters[0] if sector.clusters else StarCluster())
    else:
        whole = ExportSectorRequest(grid=sector.grid)
        whole.systems = [system for cluster in sector.clusters for system in cluster.systems]
        whole.special_locations = [location for cluster in sector.clusters for location in cluster.special_locations]
    return json.dumps(json.loads(whole.to_json()), ensure_ascii=False, indent=1) + "\n"
