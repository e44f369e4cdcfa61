from collections.abc import Iterator

from starkeeper.core.errors import invalid
from starkeeper.core.printing import document
from starkeeper.gen.onedice.v1.atlas_service_pb import PrintSirsRequest
from starkeeper.gen.onedice.v1.pack_service_pb import PrintPackRequest
from starkeeper.gen.onedice.v1.sheet_service_pb import PrintOpponentCardsRequest, PrintSheetsRequest
from starkeeper.gen.onedice.v1.ship_print_service_pb import PrintQuickReferenceRequest, PrintShipCardsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.onedice.characters import ready_all
from starkeeper.systems.onedice.rpc.atlas import print_sirs
from starkeeper.systems.onedice.rpc.sheet import print_opponent_cards, print_sheets
from starkeeper.systems.onedice.rpc.ship_print import print_quick_reference, print_ship_cards
from starkeeper_pdf.binder import bind
from starkeeper_pdf.models import Printed


def print_pack(request: PrintPackRequest) -> Document:
    parts = {name: Printed(part.data, part.warnings) for name, part in _parts(request)}
    if not parts:
        message = "Give characters, ships, opponents, a sector, a cluster or quickReference to print."
        raise invalid("INVALID_FIELD", message, "characters")
    title = request.title.strip() or "Game pack"
    return document(bind(parts, title), title)


def _parts(pack: PrintPackRequest) -> Iterator[tuple[str, Document]]:
    """Each part is what its own call prints."""
    page, options = pack.page, pack.options
    if pack.characters or pack.blanks:
        sheets = PrintSheetsRequest(characters=pack.characters, blanks=pack.blanks, page=page, options=options)
        yield "Characters", print_sheets(sheets)
    if pack.ships:
        ships = PrintShipCardsRequest(ships=pack.ships, layout=pack.ship_layout, page=page, options=options)
        yield "Ships", print_ship_cards(ships)
    if pack.opponents or pack.npcs or pack.mooks:
        cards = PrintOpponentCardsRequest(npcs=pack.npcs, mooks=pack.mooks, page=page, options=options)
        cards.characters, cards.large = ready_all(pack.opponents, "opponents", options), pack.large_cards
        yield "Opponents", print_opponent_cards(cards)
    if pack.sector or pack.cluster:
        atlas = PrintSirsRequest(sector=pack.sector, cluster=pack.cluster, page=page, options=options)
        atlas.edition, atlas.clusters, atlas.form = pack.edition, pack.clusters, pack.form
        yield "Atlas", print_sirs(atlas)
    if pack.quick_reference:
        yield "Rules", print_quick_reference(PrintQuickReferenceRequest(page=page, options=options))
