from msgspec import structs

from starkeeper.core.errors import Problems, within
from starkeeper.core.printing import document, page_setup
from starkeeper.engine.about import about
from starkeeper.gen.spacerock.v1.print_service_pb import (
    Edition,
    PictureFormat,
    PrintMatRequest,
    PrintShipCardsRequest,
    RenderBattleRequest,
)
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.reports import known_battle
from starkeeper.systems.spacerock.battle.consistency import ready_hazards
from starkeeper.systems.spacerock.battle.setup import STARTING_BANDS
from starkeeper.systems.spacerock.prints.cards import blank_card, card_for
from starkeeper.systems.spacerock.prints.mat import mat
from starkeeper.systems.spacerock.prints.pictures import picture_of
from starkeeper.systems.spacerock.rules.figures import ready_to_show
from starkeeper_pdf.bandline import battle_report, draw_battle
from starkeeper_pdf.cards import Deck, render_cards
from starkeeper_pdf.drawing import render_png, render_svg
from starkeeper_pdf.report import render_report


def print_ship_cards(request: PrintShipCardsRequest) -> Document:
    ships = [ready_to_show(ship, request.options, f"ships[{place}]") for place, ship in enumerate(request.ships)]
    cards = [card_for(ship) for ship in ships]
    cards += [blank_card()] * (request.blanks or (0 if cards else 2))
    title = cards[0].title if len(cards) == 1 else "Ship cards"
    return document(
        render_cards(Deck(title, cards, "large", footer=about("spacerock").notice), page_setup(request.page)), title
    )


def print_mat(request: PrintMatRequest) -> Document:
    problems = Problems()
    bands = request.bands or STARTING_BANDS
    ready_hazards(request.hazards, problems, [])
    for place, hazard in enumerate(request.hazards):
        if hazard.band < 1 or hazard.last_band > bands:
            problems.add(f"hazards[{place}]", f"The mat has bands 1 to {bands}. Move the hazard, or ask for more.")
    problems.refuse("INVALID_FIELD")
    title = request.title or "Battlespace"
    page = structs.replace(page_setup(request.page), booklet=False)  # A mat lies flat.
    return document(render_report(mat(title, bands, request.hazards, page), page), title)


def render_battle(request: RenderBattleRequest) -> Document:
    battle = request.battle
    page = page_setup(request.page)
    problems = Problems()
    assert battle is not None
    with within("battle"):
        ready_hazards(battle.hazards, problems, [])
        problems.refuse("INVALID_STATE")
        for number, combatant in enumerate(battle.combatants):
            assert combatant.ship is not None
            ready_to_show(combatant.ship, request.options or battle.options, f"combatants[{number}].ship")
    if request.edition != Edition.GAMEKEEPER:
        battle = known_battle(battle)
    picture = picture_of(battle)
    if request.format == PictureFormat.PDF:
        return document(render_report(battle_report(picture, page), page), picture.title)
    drawing = draw_battle(picture, page)
    if request.format == PictureFormat.PNG:
        return document(render_png(drawing, 2), picture.title, "png")
    return document(render_svg(drawing), picture.title, "svg")
