from starkeeper.core.printing import document, page_setup
from starkeeper.engine.about import about
from starkeeper.gen.serenity.v1.sheet_service_pb import PrintSheetsRequest, PrintShipCardsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.serenity.prints.glimpses import character_glimpse, is_glimpse, ship_glimpse
from starkeeper.systems.serenity.prints.sheets import character_sheet, ship_card
from starkeeper.systems.serenity.rules.characters import ready, ready_ship
from starkeeper.systems.serenity.rules.house import House
from starkeeper_pdf.cards import Deck, render_cards
from starkeeper_pdf.report import Report, render_report


def print_sheets(request: PrintSheetsRequest) -> Document:
    house = House(request.options)
    sheets = [
        character_glimpse(one) if is_glimpse(one) else character_sheet(ready(one, house, f"characters[{i}]"), house)
        for i, one in enumerate(request.characters)
    ]
    sheets += [character_sheet(None, house)] * (request.blanks or int(not sheets))
    printed = render_report(Report("Serenity house rules", sheets, about("serenity").notice), page_setup(request.page))
    return document(printed, sheets[0].title if len(sheets) == 1 else "character sheets")


def print_ship_cards(request: PrintShipCardsRequest) -> Document:
    cards = [
        ship_glimpse(ship) if is_glimpse(ship) else ship_card(ready_ship(ship, f"ships[{place}]"))
        for place, ship in enumerate(request.ships)
    ]
    cards += [ship_card(None)] * (request.blanks or int(not cards))
    printed = render_cards(Deck("Ships", cards, "large", about("serenity").notice), page_setup(request.page))
    return document(printed, cards[0].title if len(cards) == 1 else "ship cards")
