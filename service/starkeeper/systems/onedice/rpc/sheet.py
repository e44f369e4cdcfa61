from starkeeper.core.errors import invalid
from starkeeper.core.printing import document, page_setup
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sheet_service_pb import (
    PrintOpponentCardsRequest,
    PrintSheetsRequest,
    ReadSheetsRequest,
    ReadSheetsResponse,
)
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.systems.onedice.prints.glimpses import glimpse_card
from starkeeper.systems.onedice.prints.opponent_cards import CREDIT, mook_card, opponent_card
from starkeeper.systems.onedice.prints.sheets import blank_sheet, sheet_for
from starkeeper.systems.onedice.rules.characters import new_npc, ready, ready_all
from starkeeper.systems.onedice.rules.misspellings import misspellings
from starkeeper_pdf.cards import Deck, render_cards
from starkeeper_pdf.sheet import render_sheets


def ready_known(characters: list[Character], field: str, options: Options | None) -> list[Character]:
    """Ready each character who is known in full. Those known in part lack figures, and are returned as they are."""
    return [
        one if is_known_in_part(one) else ready(one, f"{field}[{place}]", options)
        for place, one in enumerate(characters)
    ]


def print_sheets(request: PrintSheetsRequest) -> Document:
    if request.fillable and request.page and request.page.booklet:
        raise invalid("INVALID_FIELD", "A form is filled in on screen, so it cannot be a booklet.", "page.booklet")
    doubts = misspellings(request.characters, request.options)
    sheets = [sheet_for(character) for character in ready_all(request.characters, "characters", request.options)]
    sheets += [blank_sheet()] * (request.blanks or int(not sheets))
    title = sheets[0].name if len(sheets) == 1 and sheets[0].name else "character sheets"
    file = document(render_sheets(sheets, page_setup(request.page), fillable=request.fillable), title)
    file.warnings += doubts
    return file


def read_sheets(request: ReadSheetsRequest) -> ReadSheetsResponse:
    # These load pypdf, which would add a third to the time of a process's first sheet.
    from starkeeper.systems.onedice.prints.forms.characters import read_characters
    from starkeeper_pdf import sheet_reading
    from starkeeper_pdf.form_reading import UnreadableFormError

    try:
        sheets = sheet_reading.read_sheets(request.pdf)
    except UnreadableFormError as error:
        raise invalid("UNREADABLE_FORM", str(error), "pdf") from None
    reading = read_characters(sheets, request.npc, request.options)
    return ReadSheetsResponse(characters=reading.characters, problems=reading.problems)


def opponent_deck(request: PrintOpponentCardsRequest) -> Deck:
    characters = ready_known(request.characters, "characters", request.options)
    cards = [glimpse_card(one) if is_known_in_part(one) else opponent_card(one) for one in characters]
    cards += [
        opponent_card(new_npc(name, request.options, f"npcs[{place}]")) for place, name in enumerate(request.npcs)
    ]
    cards += [glimpse_card(one) if is_known_in_part(one) else mook_card(one) for one in request.mooks]
    if not cards:
        raise invalid("INVALID_FIELD", "Give characters, npcs or mooks to print.", "characters")
    return Deck("Opponent cards", cards, "medium" if request.large else "small", CREDIT)


def print_opponent_cards(request: PrintOpponentCardsRequest) -> Document:
    doubts = misspellings(request.characters, request.options)
    file = document(render_cards(opponent_deck(request), page_setup(request.page)), "opponent cards")
    file.warnings += doubts
    return file
