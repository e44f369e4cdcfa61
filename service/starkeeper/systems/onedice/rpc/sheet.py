from starkeeper.core.printing import document, page_setup
from starkeeper.gen.onedice.v1.sheet_service_pb import PrintSheetsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.onedice.characters import ready
from starkeeper.systems.onedice.sheets import blank_sheet, sheet_for
from starkeeper_pdf.sheet import render_sheets


def print_sheets(request: PrintSheetsRequest) -> Document:
    sheets = [sheet_for(ready(character, f"characters[{place}]")) for place, character in enumerate(request.characters)]
    sheets += [blank_sheet()] * (request.blanks or int(not sheets))
    title = sheets[0].name if len(sheets) == 1 and sheets[0].name else "character sheets"
    return document(render_sheets(sheets, page_setup(request.page), fillable=request.fillable), title)
