"""A character sheet's time over that of a one-line reportlab page: `python tests/bench/sheets.py`.

The sheet is the print call's example, from JSON to PDF, with a new name each time. The line has one word in each font
that the sheet embeds, and both have their fonts loaded already.
"""

import io
import itertools
import re

import pymupdf_fonts
from pairs import by_turns, method_at, over_json, show
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FONTS = [
    TTFont(f"plain {name}", io.BytesIO(pymupdf_fonts.myfont(name))) for name in ("figo", "figbo", "figit", "spacembo")
]


def embedded(pdf):
    return set(re.findall(rb"/BaseFont /[A-Z]{6}\+([\w-]+?)(?:-[0-9a-f]{8})?\s", pdf))


def one_line(fonts):
    canvas = Canvas(io.BytesIO(), pageCompression=1)
    for place, font in enumerate(fonts):
        canvas.setFont(font.fontName, 12)
        canvas.drawString(72 + 60 * place, 720, "Asher")
    return canvas.getpdfdata()


def compare(route):
    example, numbers = method_at(route).example(), itertools.count()

    def sheet():
        character = {**example["characters"][0], "name": f"Grey Asher {next(numbers)}"}
        return over_json(route, {**example, "characters": [character]})()

    used = embedded(sheet())
    fonts = [font for font in FONTS if font.face.name in used]
    assert embedded(one_line(fonts)) == used != set()
    show(f"{route} over one line in {len(fonts)} fonts", by_turns(sheet, lambda: one_line(fonts)), at_most=3)


if __name__ == "__main__":
    for font in FONTS:
        pdfmetrics.registerFont(font)
    for system in ("onedice", "serenity"):
        compare(f"{system}/sheets:print")
