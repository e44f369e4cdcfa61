from typing import NamedTuple

from starkeeper.core.errors import invalid
from starkeeper.core.printing import document, page_setup
from starkeeper.engine.about import about
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipOfficer, ShipStation
from starkeeper.gen.onedice.v1.ship_print_service_pb import (
    Edition,
    PrintBattleReportRequest,
    PrintQuickReferenceRequest,
    PrintShipCardsRequest,
    ShipLayout,
)
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.gaps import is_known_in_part, require_contents
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.prints.battle_report import players_edition, report
from starkeeper.systems.onedice.prints.glimpses import glimpse_card, glimpse_sheet
from starkeeper.systems.onedice.prints.reference import quick_reference
from starkeeper.systems.onedice.prints.ship_cards import card, sheet
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.ships.stations import STATION_SKILLS, officer_at
from starkeeper_pdf.cards import Card, Deck, overflows, render_cards
from starkeeper_pdf.report import Report, Section, render_report

_GAME = about("onedice")


class _Shown(NamedTuple):
    """A ship to print. Its `strangers` are the officers who are known only in part, and who count in no roll."""

    ship: Ship
    strangers: list[ShipOfficer]
    in_full: bool

    def card(self, large: bool) -> Card:
        return card(self.ship, large, self.strangers) if self.in_full else glimpse_card(self.ship)

    def sheet(self) -> Section:
        return sheet(self.ship, self.strangers) if self.in_full else glimpse_sheet(self.ship)


def _shown(ship: Ship, options: Options | None, field: str) -> _Shown:
    if is_known_in_part(ship):
        return _Shown(ship, [], in_full=False)
    strangers = [one for one in ship.officers if is_known_in_part(one.character)]
    ship.officers = [one for one in ship.officers if not is_known_in_part(one.character)]
    ready_ship(ship, options, field)
    if taken := {station for one in strangers for station in one.stations}:
        _keep_off(ship, taken)
    return _Shown(ship, strangers, in_full=True)


def _keep_off(ship: Ship, taken: set[ShipStation]) -> None:
    """Fix each officer's stations, so that nobody fills in at one that a stranger holds."""
    holders = {station: officer_at(ship, station) for station in STATION_SKILLS if station not in taken}
    for officer in ship.officers:
        officer.stations = [station for station, holder in holders.items() if holder is officer.character]
    ship.officers = [officer for officer in ship.officers if officer.stations]


def _deck(ships: list[_Shown], *, large: bool) -> Deck:
    return Deck("Ship cards", [one.card(large) for one in ships], "large" if large else "medium", _GAME.notice)


def laid_out_ships(request: PrintShipCardsRequest) -> Deck | Report:
    ships = [_shown(ship, request.options, f"ships[{place}]") for place, ship in enumerate(request.ships)]
    if request.layout == ShipLayout.SHEETS:
        return Report(_GAME.name, [one.sheet() for one in ships], _GAME.notice)
    deck = _deck(ships, large=request.layout == ShipLayout.LARGE_CARDS)
    if not request.layout and overflows(deck, page_setup(request.page)):
        return _deck(ships, large=True)
    return deck


def print_ship_cards(request: PrintShipCardsRequest) -> Document:
    ships = laid_out_ships(request)
    page = page_setup(request.page)
    printed = render_report(ships, page) if isinstance(ships, Report) else render_cards(ships, page)
    kind = "sheets" if request.layout == ShipLayout.SHEETS else "cards"
    name = request.ships[0].name if len(request.ships) == 1 else ""
    return document(printed, name or f"ship {kind}")


def print_quick_reference(request: PrintQuickReferenceRequest) -> Document:
    page = page_setup(request.page)
    pages = Report(_GAME.name, [quick_reference(request.options or Options(), is_folded=page.booklet)], _GAME.notice)
    return document(render_report(pages, page), "quick reference")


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
    if request.edition != Edition.GAMEKEEPER:
        battle, events = players_edition(battle, events)
        require_contents(battle, "edition")
    section, warnings = report(battle, events)
    printed = document(
        render_report(Report(_GAME.name, [section], _GAME.notice), page_setup(request.page)), section.title
    )
    printed.warnings += warnings
    return printed
