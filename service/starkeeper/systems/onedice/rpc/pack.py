"""Prints a pack from OneDice Space's own request.

The engine makes the bundles and the run-book, and binds the pages.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import structs

from starkeeper.core.errors import invalid
from starkeeper.core.printing import page_setup
from starkeeper.engine.packs.assembly import bound, rules_parts
from starkeeper.engine.packs.bundles import KnownParty, bundle, known_copy, ship_parts
from starkeeper.engine.packs.handouts import Handouts
from starkeeper.engine.packs.pack import OPEN, SECRET, Pack, deck_part, report_part
from starkeeper.engine.packs.run_book import run_book
from starkeeper.engine.prints import Person
from starkeeper.gen.onedice.v1.atlas_service_pb import PrintSirsRequest
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.pack_service_pb import PrintPackRequest
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition
from starkeeper.gen.onedice.v1.sheet_service_pb import PrintOpponentCardsRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.ship_print_service_pb import PrintShipCardsRequest
from starkeeper.gen.v1.documents_pb import Document, Page
from starkeeper.gen.v1.pack_service_pb import PackEdition, PackPart
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import player_view, walk
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.prints.glimpses import glimpse_card
from starkeeper.systems.onedice.prints.opponent_cards import CREDIT
from starkeeper.systems.onedice.prints.sheets import blank_sheet, sheet_for
from starkeeper.systems.onedice.rpc.atlas import atlas_report
from starkeeper.systems.onedice.rpc.sheet import opponent_deck, ready_known
from starkeeper.systems.onedice.rpc.ship_print import laid_out_ships
from starkeeper.systems.onedice.rules.characters import called, ready
from starkeeper.systems.onedice.rules.misspellings import misspellings
from starkeeper.systems.onedice.rules.sectors.editions import as_sector, has_secrets, is_wholly_hidden
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper_pdf.binder import Chapter, Part
from starkeeper_pdf.cards import Card, Deck
from starkeeper_pdf.sheet import sheet_pages

_NO_MAP = "The map is left out. Players do not know of this map, so reveal it first."
Piece = TypeVar("Piece", Character, Ship)


def print_pack(request: PrintPackRequest) -> Document:
    if not (request.characters or request.ships or _has_opponents(request) or _has_more(request)):
        message = "Give characters, ships, opponents, a sector, a cluster or quickReference to print."
        raise invalid("INVALID_FIELD", message, "characters")
    if request.edition == ChartEdition.PLAYER:
        warnings = misspellings((one for _, one in _known(request.characters, "characters")), request.options)
        glimpses = _keep_players_view(request)
        if is_wholly_hidden(as_sector(request.sector, request.cluster)[0]):
            request.sector = request.cluster = None
            warnings.append(_NO_MAP)
    else:
        warnings = misspellings([*request.characters, *request.opponents], request.options)
        characters = ready_known(request.characters, "characters", request.options)
        glimpses = [glimpse_card(one) for one in characters if is_known_in_part(one)]
        request.characters = [one for one in characters if not is_known_in_part(one)]
    pack = _pack_of(request)
    pack.warnings += warnings
    has_run_book = request.edition == ChartEdition.GAMEKEEPER
    bundles = list(_bundles(request, pack))
    chapters = [
        Chapter("Run-book", list(run_book(pack, Handouts(pack), ())) if has_run_book else []),
        *bundles,
        Chapter("Characters", list(_other_sheets(request, pack))),
        Chapter("Ships", list(_ships(request, pack))),
        *(Chapter(part.title, [part]) for part in _cards_and_atlas(request, pack, glimpses)),
        Chapter("Rules", list(rules_parts(pack, OPEN, pack.loose_page)) if request.quick_reference else []),
    ]
    return bound(pack, chapters, [chapter.title for chapter in bundles])


def _pack_of(request: PrintPackRequest) -> Pack:
    things: dict[str, Any] = {f"characters[{place}]": one for place, one in enumerate(request.characters)}
    things |= {f"ships[{place}]": one for place, one in enumerate(request.ships)}
    edition = PackEdition.PLAYER if request.edition == ChartEdition.PLAYER else PackEdition.KIT
    pack = Pack(
        request.title.strip() or "Game pack", "onedice", request.options, page_setup(request.page), edition, things
    )
    pack.one_sided = request.one_sided
    pack.left_out = [PackPart.COVER] if request.no_cover else []
    return pack


def _has_opponents(pack: PrintPackRequest) -> bool:
    return bool(pack.opponents or pack.npcs or pack.mooks)


def _has_more(pack: PrintPackRequest) -> bool:
    return bool(pack.sector or pack.cluster or pack.blanks or pack.quick_reference)


def _is_secret(part: Any) -> bool:
    """Whether a part still holds concealed fields. A player's copy keeps its `secrecy`, but has lost those fields."""
    return getattr(part, "secrecy", None) is not None and not withheld_fields(part)


def _gets_a_bundle(character: Character) -> bool:
    return not (character.npc or _is_secret(character))


def _keep_players_view(pack: PrintPackRequest) -> list[Card]:
    """Remove from the request all that players do not know in full. Return a card for each thing known in part."""
    pieces: list[Character | Ship] = [*pack.characters, *pack.ships]
    views = [player_view(piece) for piece in pieces if piece.secrecy is not None]
    pack.opponents = []
    pack.npcs = []
    pack.mooks = []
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


def _bundles(request: PrintPackRequest, pack: Pack) -> Iterator[Chapter]:
    ships = (known_copy(pack, f"ships[{place}]", EVERYONE) for place in range(len(request.ships)))
    fleet = KnownParty(pack, [ship for ship in ships if ship is not None] if request.characters else [])
    for character in filter(_gets_a_bundle, request.characters):
        person = Person(called(character), character)
        yield bundle(pack, person, fleet.cards_of(person))


def _other_sheets(request: PrintPackRequest, pack: Pack) -> Iterator[Part]:
    for character in request.characters:
        if not _gets_a_bundle(character):
            pages = sheet_pages([sheet_for(character)], pack.loose_page)
            yield Part(called(character), pages, SECRET if _is_secret(character) else OPEN, alone=True)
    if request.blanks:
        yield Part("Blank sheets", sheet_pages([blank_sheet()] * request.blanks, pack.loose_page), OPEN, cut_out=True)


def _ships(request: PrintPackRequest, pack: Pack) -> Iterator[Part]:
    """Yield the ships' pages. Ships with secrets are printed apart from the others, so that no sheet mixes them."""
    for place, ship in enumerate(request.ships):
        if not is_known_in_part(ship) and not any(is_known_in_part(one.character) for one in ship.officers):
            ready_ship(ship, request.options, f"ships[{place}]")
    for label in (OPEN, SECRET):
        if ships := [ship for ship in request.ships if _holds_a_secret(ship) == label.is_secret]:
            asked = PrintShipCardsRequest(ships=ships, layout=request.ship_layout, options=request.options)
            yield from ship_parts(pack, laid_out_ships(asked), label)


def _holds_a_secret(ship: Ship) -> bool:
    return any(map(_is_secret, walk(ship)))


def _cards_and_atlas(request: PrintPackRequest, pack: Pack, glimpses: list[Card]) -> Iterator[Part]:
    page = pack.loose_page
    options = request.options
    if glimpses:
        yield deck_part("Known in part", Deck("Known in part", glimpses, "small", CREDIT), OPEN, page)
    if _has_opponents(request):
        cards = PrintOpponentCardsRequest(npcs=request.npcs, mooks=request.mooks, options=options)
        cards.characters = ready_known(request.opponents, "opponents", options)
        cards.large = request.large_cards
        yield deck_part("Opponents", opponent_deck(cards), SECRET, page)
    if request.sector or request.cluster:
        is_secret = request.edition != ChartEdition.PLAYER and has_secrets(
            as_sector(request.sector, request.cluster)[0]
        )
        asked = PrintSirsRequest(sector=request.sector, cluster=request.cluster, edition=request.edition)
        asked.clusters = request.clusters
        asked.form = request.form
        asked.page = request.page and Page(paper=request.page.paper, ink_saver=request.page.ink_saver)
        atlas = atlas_report(asked)
        part = report_part("Atlas", atlas, SECRET if is_secret else OPEN, page)
        yield structs.replace(part, listed=0 if len(atlas.sections) > 1 else None)
