from starkeeper.core.errors import invalid
from starkeeper.core.printing import document, page_setup
from starkeeper.engine.about import about
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.ship_print_service_pb import (
    PrintBattleReportRequest,
    PrintQuickReferenceRequest,
    PrintShipCardsRequest,
    ShipLayout,
)
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.battle.fates import ending
from starkeeper.systems.onedice.prints.battle_report import report
from starkeeper.systems.onedice.prints.reference import quick_reference
from starkeeper.systems.onedice.prints.ship_cards import card, sheet
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper_pdf.cards import Deck, overflows, render_cards
from starkeeper_pdf.report import Report, render_report

_GAME = about("onedice")


def _deck(ships: list[Ship], *, large: bool) -> Deck:
    return Deck("Ship cards", [card(ship, large) for ship in ships], "large" if large else "medium", _GAME.notice)


def print_ship_cards(request: PrintShipCardsRequest) -> Document:
    ships = [ready_ship(ship, request.options, f"ships[{place}]") for place, ship in enumerate(request.ships)]
    page = page_setup(request.page)
    if request.layout == ShipLayout.SHEETS:
        printed = render_report(Report(_GAME.name, list(map(sheet, ships)), _GAME.notice), page)
    else:
        deck = _deck(ships, large=request.layout == ShipLayout.LARGE_CARDS)
        if not request.layout and overflows(deck, page):
            deck = _deck(ships, large=True)
        printed = render_cards(deck, page)
    kind = "sheets" if request.layout == ShipLayout.SHEETS else "cards"
    return document(printed, ships[0].name if len(ships) == 1 else f"ship {kind}")


def print_quick_reference(request: PrintQuickReferenceRequest) -> Document:
    pages = Report(_GAME.name, [quick_reference(request.options or Options())], _GAME.notice)
    return document(render_report(pages, page_setup(request.page)), "quick reference")


def print_battle_report(request: PrintBattleReportRequest) -> Document:
    battle = request.replies[-1].battle
    if battle is None:
        field = f"replies[{len(request.replies) - 1}].battle"
        raise invalid("INVALID_FIELD", "The last reply needs its battle. Send it as it was returned.", field)
    for place, who in enumerate(battle.combatants):
        if who.ship and not concealed(who, who.ship):
            field = f"replies[{len(request.replies) - 1}].battle.combatants[{place}].ship"
            ready_ship(who.ship, request.options or battle.options, field)
    events = [event for reply in request.replies for event in reply.events]
    outcome = ending(battle) if battle.over else "The battle is still being fought."
    section, warnings = report(battle, events, outcome)
    printed = document(
        render_report(Report(_GAME.name, [section], _GAME.notice), page_setup(request.page)), section.title
    )
    printed.warnings += warnings
    return printed
