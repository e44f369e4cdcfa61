"""The parsers of files that are not text. A fuzzer cannot mend a checksum, so some also get one part alone."""

import gzip
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL import Image

from proof.parsing import Parser, accepted, text_in
from starkeeper.core.errors import CallError
from starkeeper.engine.files.workbooks.sheets import read_sheets
from starkeeper.engine.files.workbooks.text import source_of
from starkeeper.systems.onedice.prints.forms.characters import read_characters
from starkeeper_pdf.form_reading import Answer, read_answers
from starkeeper_pdf.sheet_reading import WrittenSheet
from support import pictures
from support.calls import call_message
from support.workbooks import FORMATS, Sheet, encoded, ods, parts_of, xlsx, zipped

_ROWS = [["Name", "Strong", "Clever", "Quick"], ["Ada", 2.5, True, "=1+1"], [None, 1, 2, 3]]
_SHEET = Sheet("Crew", _ROWS, hidden_rows=(2,), hidden_columns=(3,), merges={(1, 0): 2})
_FORM = gzip.decompress((Path(__file__).parents[1] / "systems/onedice/forms/mupdf.pdf.gz").read_bytes())


def any_file(data):
    return bool(accepted("files:read", {"data": encoded(data)}))


def _part_of(workbook, name):
    """Read in this process, so that a file which gets past the limits and ends it is a fault."""
    parts = parts_of(workbook)

    def read(data):
        try:
            sheets = read_sheets(zipped(parts | {name: data}))
        except MemoryError:
            raise
        except BaseException:  # The caller is told that the file is damaged. A panic in calamine is no Exception.
            return False
        with suppress(CallError):
            source = source_of(sheets)
            assert len(source.places) >= source.text.count("\n")
            return True
        return False

    return Parser(read, [parts[name]])


def portrait(data):
    reply = accepted("portraits:prepare", {"image": encoded(data)})
    if reply:
        assert accepted("portraits:prepare", {"image": reply["image"]}), "a portrait is a picture"
    return bool(reply)


def form(data):
    return bool((accepted("onedice/sheets:read", {"pdf": encoded(data)}) or {}).get("characters"))


@cache
def _fields():
    return read_answers(_FORM)[0]


def form_answers(data):
    """Each line is what one field of the sheet holds."""
    sheet = WrittenSheet(1)
    answers = []
    for field, text in zip(_fields(), text_in(data).split("\n"), strict=False):
        value = bool(text) if isinstance(field.value, bool) else text
        answers.append(Answer(field.label, value, field.left, field.top))
    sheet.add_page(answers)
    characters = read_characters([sheet], False, None).characters
    call_message("onedice/statBlocks:format", {"characters": [json.loads(one.to_json()) for one in characters]})
    return bool(characters)


_PICTURE = Image.radial_gradient("L").resize((6, 8)).convert("RGB")

FILE_PARSERS = {
    "other-tools": Parser(any_file, ['{"sector": {}, "system": {"a": {"parent": 1}}}', "<b>Hex\tName\tC552100"]),
    "workbooks": Parser(any_file, [save(_SHEET) for save in FORMATS]),
    "xlsx-sheet": _part_of(xlsx(_SHEET), "xl/worksheets/sheet1.xml"),
    "ods-content": _part_of(ods(_SHEET), "content.xml"),
    "portraits": Parser(portrait, [pictures.saved(_PICTURE, kind) for kind in ("PNG", "JPEG", "WEBP", "GIF", "AVIF")]),
    "forms": Parser(form, [_FORM]),
    "form-answers": Parser(form_answers, ["\n".join(str(one.value or "") for one in _fields())]),
}
