from starkeeper.core.printing import document, page_setup
from starkeeper.engine.about import about
from starkeeper.gen.adventure.v1.sheet_service_pb import PrintSheetsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.prints.sheets import character_glimpse, character_sheet
from starkeeper.systems.adventure.rules.characters import ready
from starkeeper_pdf.report import Report, render_report


def print_sheets(request: PrintSheetsRequest) -> Document:
    skills = skills_for(request.options)
    sheets = [
        character_glimpse(one)
        if is_known_in_part(one)
        else character_sheet(ready(one, skills, f"characters[{i}]"), skills)
        for i, one in enumerate(request.characters)
    ]
    sheets += [character_sheet(None, skills)] * (request.blanks or int(not sheets))
    game = about("adventure")
    printed = render_report(Report(game.name, sheets, game.notice), page_setup(request.page))
    return document(printed, sheets[0].title if len(sheets) == 1 else "character sheets")
