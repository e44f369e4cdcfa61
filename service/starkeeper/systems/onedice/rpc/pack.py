from collections.abc import Iterator
from typing import TypeVar

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.printing import document, page_setup
from starkeeper.gen.onedice.v1.atlas_service_pb import PrintSirsRequest
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.pack_service_pb import PrintPackRequest
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition
from starkeeper.gen.onedice.v1.sheet_service_pb import PrintOpponentCardsRequest, PrintSheetsRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.ship_print_service_pb import PrintQuickReferenceRequest, PrintShipCardsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.secrecy.views import player_view
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.prints.glimpses import glimpse_card
from starkeeper.systems.onedice.prints.opponent_cards import CREDIT
from starkeeper.systems.onedice.rpc.atlas import print_sirs
from starkeeper.systems.onedice.rpc.sheet import print_opponent_cards, print_sheets, ready_known
from starkeeper.systems.onedice.rpc.ship_print import print_quick_reference, print_ship_cards
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.sectors.editions import HIDDEN_MAP, as_sector, has_secrets, is_wholly_hidden
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper_pdf.binder import bind
from starkeeper_pdf.cards import Card, Deck, render_cards
from starkeeper_pdf.models import Printed

_NO_MAP = f"The map is left out. {HIDDEN_MAP}"
Piece = TypeVar("Piece", Character, Ship)


def print_pack(request: PrintPackRequest) -> Document:
    if not (request.characters or request.ships or _has_opponents(request) or _has_more(request)):
        message = "Give characters, ships, opponents, a sector, a cluster or quickReference to print."
        raise invalid("INVALID_FIELD", message, "characters")
    title = file_title = request.title.strip() or "Game pack"
    glimpses: list[Card] = []
    warnings = []
    if request.edition == ChartEdition.PLAYER:
        glimpses = _keep_players_view(request)
        if is_wholly_hidden(as_sector(request.sector, request.cluster)[0]):
            request.sector = request.cluster = None
            warnings.append(_NO_MAP)
    else:
        if _holds_secrets(request):
            title, file_title = f"{title} (Gamekeeper's edition)", f"{title[:45]} gamekeeper"
        characters = ready_known(request.characters, "characters", request.options)
        glimpses = [glimpse_card(one) for one in characters if is_known_in_part(one)]
        request.characters = [one for one in characters if not is_known_in_part(one)]
    parts = {name: Printed(part.data, part.warnings) for name, part in _parts(request, glimpses)}
    if not parts:
        message = "Players may see none of this. Reveal some of it, or print the Gamekeeper's edition."
        raise not_allowed("CONCEALED", " ".join([message, *warnings]), "edition")
    printed = document(bind(parts, title), file_title)
    printed.warnings += warnings
    return printed


def _has_opponents(pack: PrintPackRequest) -> bool:
    return bool(pack.opponents or pack.npcs or pack.mooks)


def _has_more(pack: PrintPackRequest) -> bool:
    return bool(pack.sector or pack.cluster or pack.blanks or pack.quick_reference)


def _holds_secrets(pack: PrintPackRequest) -> bool:
    pieces = [*pack.characters, *pack.ships, *(officer.character for ship in pack.ships for officer in ship.officers)]
    # A player's view keeps its `secrecy`, but has nothing behind it.
    concealed = any(piece and piece.secrecy is not None and not withheld_fields(piece) for piece in pieces)
    return concealed or _has_opponents(pack) or has_secrets(as_sector(pack.sector, pack.cluster)[0])


def _keep_players_view(pack: PrintPackRequest) -> list[Card]:
    """Leave only the characters and ships that players know in full. Return a card for each that they know in part."""
    pieces: list[Character | Ship] = [*pack.characters, *pack.ships]
    views = [player_view(piece) for piece in pieces if piece.secrecy is not None]
    pack.opponents, pack.npcs, pack.mooks = [], [], []
    for ship in pack.ships:
        # An officer's skills show in the ship's rolls.
        ship.officers = [one for one in ship.officers if one.character and one.character.secrecy is None]
    # Each is checked where it stands in the request, so that an error names the right one.
    pack.characters = [ready(one, path, pack.options) for path, one in _known(pack.characters, "characters")]
    pack.ships = [ready_ship(one, pack.options, path) for path, one in _known(pack.ships, "ships")]
    return [glimpse_card(view) for view in views if view is not None]


def _known(pieces: list[Piece], field: str) -> Iterator[tuple[str, Piece]]:
    for place, piece in enumerate(pieces):
        if piece.secrecy is None and (view := player_view(piece)) is not None:
            yield f"{field}[{place}]", view


def _parts(pack: PrintPackRequest, glimpses: list[Card]) -> Iterator[tuple[str, Document]]:
    """Each part but the glimpses is what its own call prints."""
    page, options = pack.page, pack.options
    if pack.characters or pack.blanks:
        sheets = PrintSheetsRequest(characters=pack.characters, blanks=pack.blanks, page=page, options=options)
        yield "Characters", print_sheets(sheets)
    if pack.ships:
        ships = PrintShipCardsRequest(ships=pack.ships, layout=pack.ship_layout, page=page, options=options)
        yield "Ships", print_ship_cards(ships)
    if glimpses:
        deck = Deck("Known in part", glimpses, "small", CREDIT)
        yield deck.title, document(render_cards(deck, page_setup(page)), deck.title)
    if _has_opponents(pack):
        cards = PrintOpponentCardsRequest(npcs=pack.npcs, mooks=pack.mooks, page=page, options=options)
        cards.characters, cards.large = ready_known(pack.opponents, "opponents", options), pack.large_cards
        yield "Opponents", print_opponent_cards(cards)
    if pack.sector or pack.cluster:
        atlas = PrintSirsRequest(sector=pack.sector, cluster=pack.cluster, page=page, options=options)
        atlas.edition, atlas.clusters, atlas.form = pack.edition, pack.clusters, pack.form
        yield "Atlas", print_sirs(atlas)
    if pack.quick_reference:
        yield "Rules", print_quick_reference(PrintQuickReferenceRequest(page=page, options=options))
