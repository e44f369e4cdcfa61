from collections.abc import Iterator
from itertools import product

from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1 import chart_service_pb as pb
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition, SirCodeMeaning, SystemStar
from starkeeper.gen.onedice.v1.sir_service_pb import ExportSectorRequest
from starkeeper.systems.onedice.prints.maps import ship_name, ships_on
from starkeeper.systems.onedice.rules.sectors.editions import chart_of
from starkeeper.systems.onedice.rules.sectors.explain import star_words
from starkeeper.systems.onedice.rules.sectors.sir import star_code
from starkeeper.systems.onedice.rules.sectors.tables import (
    HAZARDS,
    LOCATION_KINDS,
    STAR_SIZES,
    TABLES,
    WORDS,
    all_exports,
)
from starkeeper.systems.onedice.rules.sectors.travel import FUELLING_PORT


def list_map_codes(request: pb.ListMapCodesRequest) -> pb.ListMapCodesResponse:
    codes = [SirCodeMeaning(field=field, code=code, meaning=meaning) for field, code, meaning in _codes()]
    return pb.ListMapCodesResponse(codes=codes, hazards=sorted(HAZARDS), fuelling_port=FUELLING_PORT)


def _codes() -> Iterator[tuple[str, str, str]]:
    for colour, size in product(TABLES.star_type, STAR_SIZES):
        star = SystemStar(type=colour, size=size)
        yield "stars", star_code(star), star_words(star)
    for field, meanings in WORDS.codes.items():
        yield from ((field, str(code), meaning) for code, meaning in enumerate(meanings) if meaning)
    yield from (("exoticAtmosphere", *pair) for pair in WORDS.exotic_atmosphere.items())
    yield from (("governmentNature", *pair) for pair in WORDS.government_nature.items())
    yield from (("facilities", facility, "") for facility in TABLES.facility)
    yield from (("trade", goods, "") for goods in sorted(set(all_exports())))
    for name, meaning in WORDS.locations.items():
        yield "kind", f"LOCATION_KIND_{LOCATION_KINDS[name].name}", meaning


def preview_star_map(request: pb.PreviewStarMapRequest) -> pb.PreviewStarMapResponse:
    ships = ships_on(request.ships, request.sector or request.cluster, ChartEdition.PLAYER)
    sector = chart_of(ExportSectorRequest(sector=request.sector, cluster=request.cluster, edition=ChartEdition.PLAYER))
    # If the copy had its record, a client might store it in place of the Gamekeeper's map.
    sector.record = None
    for cluster in sector.clusters:
        cluster.record = None
    charted = [pb.ChartedShip(id=record_id(ship), name=ship_name(ship), position=ship.position) for ship in ships]
    return pb.PreviewStarMapResponse(sector=sector, ships=charted)
