"""Reads a chart from text of any kind, and writes one as JSON."""

import json
import re
from typing import Any

from starkeeper.core.errors import invalid
from starkeeper.gen.onedice.v1.sector_pb import ClusterGrid, StarCluster, StarSector
from starkeeper.gen.onedice.v1.sir_service_pb import ExportSectorRequest
from starkeeper.systems.onedice.rules.sectors.chart import ready, things
from starkeeper.systems.onedice.rules.sectors.editions import chart_of
from starkeeper.systems.onedice.rules.sectors.reading import MOST_LINES, Reading
from starkeeper.systems.onedice.rules.sectors.sir_csv import find_header, read_csv
from starkeeper.systems.onedice.rules.sectors.sir_text import read_text
from starkeeper.wire.json_input import decode_json, read_message
from starkeeper.wire.validation import validate

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_PARTS = ("sector", "cluster", "systems", "specialLocations", "grid")


def read_chart(text: str, grid: ClusterGrid, *, one_to_a_cell: bool) -> Reading:
    reading = Reading(grid, one_to_a_cell=one_to_a_cell)
    text = text.lstrip("\ufeff")
    if _JSON.match(text):
        reading.sector = _from_json(decode_json(text.encode()), grid)
        reading.things = list(things(reading.sector))
    elif len(lines := re.split(r"\r\n|[\r\n]", text, maxsplit=MOST_LINES)) > MOST_LINES:
        raise invalid("INVALID_FIELD", f"The text has over {MOST_LINES:,} lines. Send one sector at a time.", "text")
    elif header := find_header(lines):
        read_csv(lines, header, reading)
    else:
        read_text(lines, reading)
    reading.finish()
    ready(reading.sector, "sector" if one_to_a_cell else "", reading.grid)
    return reading


def _from_json(value: Any, grid: ClusterGrid) -> StarSector:
    """Take a call's reply, or the sector, cluster, system or list of systems from one."""
    if isinstance(value, list):
        value = {"systems": value}
    elif "clusters" in value:
        value = {"sector": value}
    elif "system" in value or "sir" in value or "stars" in value:
        value = {"systems": [value.get("system", value)]}
    elif value.keys() & {"number", "name"} and not value.keys() & {"sector", "cluster"}:
        value = {"cluster": value}
    request = read_message(ExportSectorRequest, {part: value[part] for part in _PARTS if part in value})
    validate(request)
    request.grid = request.grid or grid
    sector = chart_of(request, required=False)
    sector.record = None
    for cluster in sector.clusters:
        cluster.record = None
    return sector


def write_json(sector: StarSector, request: ExportSectorRequest) -> str:
    """In the form that it was sent in, so that the file is also part of a request."""
    if request.sector:
        whole = ExportSectorRequest(sector=sector)
    elif request.cluster:
        whole = ExportSectorRequest(cluster=sector.clusters[0] if sector.clusters else StarCluster())
    else:
        whole = ExportSectorRequest(grid=sector.grid)
        whole.systems = [system for cluster in sector.clusters for system in cluster.systems]
        whole.special_locations = [location for cluster in sector.clusters for location in cluster.special_locations]
    return json.dumps(json.loads(whole.to_json()), ensure_ascii=False, indent=1) + "\n"
