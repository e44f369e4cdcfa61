from starkeeper.core.names import Catalog
from starkeeper.core.printing import document, page_setup
from starkeeper.engine.about import about
from starkeeper.gen.adventure.v1.aid_service_pb import PrintAidsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.adventure.catalog import GUIDES
from starkeeper.systems.adventure.prints.aids import BOARD_FOR, aid, board
from starkeeper_pdf.report import Report, render_report
from starkeeper_pdf.theme import theme_for

_BOARDS = Catalog("board", [GUIDES.find(name) for name in BOARD_FOR.values()], {"recon": "reconnaissance"})


def print_aids(request: PrintAidsRequest) -> Document:
    guides = [GUIDES.find(name, f"challenges[{place}]") for place, name in enumerate(request.challenges)]
    boards = [_BOARDS.find(name, f"boards[{place}]").name for place, name in enumerate(request.boards)]
    if not guides and not boards:
        guides = list(GUIDES)
    boards += [BOARD_FOR[guide.name] for guide in guides if guide.name in BOARD_FOR]
    page = page_setup(request.page)
    theme = theme_for(page)
    sections = [*(aid(guide, theme) for guide in guides), *(board(name, theme) for name in dict.fromkeys(boards))]
    report = Report("Challenge aids", sections, about("adventure").notice)
    return document(render_report(report, page), f"{guides[0].title} aid" if len(guides) == 1 else report.title)
