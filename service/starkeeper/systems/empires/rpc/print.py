from starkeeper.core.errors import invalid
from starkeeper.core.printing import document, page_setup
from starkeeper.gen.empires.v1.print_service_pb import (
    Edition,
    PrintBattleReportRequest,
    PrintRosterRequest,
    PrintShipCardsRequest,
)
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.prints.battle_report import battle_report, players_edition
from starkeeper.systems.empires.prints.rosters import roster
from starkeeper.systems.empires.prints.ship_cards import deck
from starkeeper_pdf.cards import render_cards
from starkeeper_pdf.report import render_report


def print_ship_cards(request: PrintShipCardsRequest) -> Document:
    chart = Chart(request.options)
    cards = deck(request.ships, request.blanks or (0 if request.ships else 4), chart)
    title = cards.cards[0].title if len(cards.cards) == 1 else cards.title
    return document(render_cards(cards, page_setup(request.page)), title)


def print_roster(request: PrintRosterRequest) -> Document:
    chart = Chart(request.options)
    report = roster(request.title or "Fleet roster", request.ships, chart)
    return document(render_report(report, page_setup(request.page)), report.title)


def print_battle_report(request: PrintBattleReportRequest) -> Document:
    if (battle := request.replies[-1].battle) is None:
        message = "The last reply needs its battle. Send it as it was returned."
        raise invalid("INVALID_FIELD", message, f"replies[{len(request.replies) - 1}].battle")
    events = [event for reply in request.replies for event in reply.events]
    if request.edition != Edition.GAMEKEEPER:
        battle, events = players_edition(battle, events)
    report, warnings = battle_report(battle, events, request.brief)
    printed = document(render_report(report, page_setup(request.page)), report.title)
    printed.warnings = [*printed.warnings, *warnings]
    return printed
