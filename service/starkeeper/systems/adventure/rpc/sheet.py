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
    sheets = []
    for place, character in enumerate(request.characters):
        if is_known_in_part(character):
            sheets.append(character_glimpse(character))
        else:
            sheets.append(character_sheet(ready(character, skills, f"characters[{place}]"), skills))
    blanks = request.blanks if sheets else max(request.blanks, 1)
    sheets += [character_sheet(None, skills)] * blanks
    game = about("adventure")
    printed = render_report(Report(game.name, sheets, game.notice), page_setup(request.page))
    return document(printed, sheets[0].title if len(sheets) == 1 else "character sheets")
