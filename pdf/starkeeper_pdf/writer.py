"""Shapes to PDF bytes."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from starkeeper_pdf import shapes as s
from starkeeper_pdf.forms import Form
from starkeeper_pdf.models import Printed
from starkeeper_pdf.outlines import HALO_WIDTH, outline_operators, placed_glyphs
from starkeeper_pdf.progress import step
from starkeeper_pdf.reportlab_internals import EMBEDDING_LOCK
from starkeeper_pdf.text import abridge, one_line, shape
from starkeeper_pdf.text_warnings import Warnings

rl_config.useA85 = 0  # Otherwise each compressed page is written in ASCII, which is a quarter larger.
_ARC = 0.5523
_ASTRAL_CODE = re.compile("(?<=<)[0-9A-F]{5,6}(?=>)")


def write_pdf(pages: Sequence[s.Drawing], title: str) -> Printed:
    return _Writer(pages).write(title)


def _with_astral_letters_mended(data: bytes) -> bytes:
    """reportlab maps a character above U+FFFF to five hex digits, which copies as rubbish. PDF wants UTF-16."""
    from pypdf import PdfWriter  # slow to import, and seldom needed

    writer, mended = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    resources: Any = writer.pages[0]["/Resources"]  # All pages share their fonts.
    for font in resources["/Font"].values():
        if "/ToUnicode" in font.get_object():
            codes = font["/ToUnicode"]
            table = _ASTRAL_CODE.sub(
                lambda code: chr(int(code[0], 16)).encode("utf-16-be").hex(), codes.get_data().decode()
            )
            codes.set_data(table.encode())
    writer.write(mended)
    return mended.getvalue()


@lru_cache(maxsize=256)
def _colour(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in s.rgb(colour))


@lru_cache(maxsize=1024)  # Without it, an atlas takes 7% longer.
def _paint(fill: str | None, stroke: str | None, width: float, dash: tuple[float, float] | None) -> tuple[str, str]:
    """The operators before and after a path."""
    before = f"{_colour(fill)} rg " if fill else ""
    if stroke:
        dashes = f"{dash[0]:.2f} {dash[1]:.2f}" if dash else ""
        before += f"{_colour(stroke)} RG {width:.2f} w [{dashes}] 0 d "
        return before, "B" if fill else "S"
    return before, "f" if fill else "n"


def _path(item: s.Rect | s.Circle | s.Ellipse | s.Polygon | s.Line) -> str:
    if isinstance(item, s.Rect):
        return f"{item.x:.2f} {item.y:.2f} {item.width:.2f} {item.height:.2f} re"
    if isinstance(item, s.Polygon | s.Line):
        steps = [f"{x:.2f} {y:.2f} {'l' if i else 'm'}" for i, (x, y) in enumerate(item.points)]
        return " ".join(steps) + (" h" if steps and isinstance(item, s.Polygon) else "")
    a, b = (item.radius, item.radius) if isinstance(item, s.Circle) else (item.radius_x, item.radius_y)
    path = f"{item.x + a:.2f} {item.y:.2f} m"
    for u, v in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        controls = ((u - v * _ARC, v + u * _ARC), (u * _ARC - v, v * _ARC + u), (-v, u))
        path += "".join(f" {item.x + a * x:.2f} {item.y + b * y:.2f}" for x, y in controls) + " c"
    return path + " h"


def _anchors(items: Iterable[s.Shape]) -> Iterable[str]:
    for item in items:
        if isinstance(item, s.Group):
            yield from _anchors(item.shapes)
        elif isinstance(item, s.Anchor) and item.name:
            yield item.name


class _Writer:
    """Writes one PDF. Paths go to the canvas as literal operators, since canvas calls would double an atlas's time."""

    def __init__(self, pages: Sequence[s.Drawing]) -> None:
        self.pages = pages
        self.canvas: Any = Canvas(io.BytesIO(), invariant=1, pageCompression=1, lang="en-GB")
        self.warnings = Warnings()
        self.form = Form(self.canvas)
        self.height = 0.0
        self.opacity = 1.0
        self.lettered: dict[tuple[str, s.Font, float], tuple[float, str]] = {}
        """The lines set so far. Setting each afresh makes an atlas take 9% longer."""
        self.fonts: set[str] = set()
        self.anchor_pages: dict[str, int] | None = None
        self.anchored: set[str] = set()
        self.bookmarks = 0
        self.depth = -1
        self.has_astral_letters = False

    def write(self, title: str) -> Printed:
        canvas = self.canvas
        canvas.setTitle(one_line(title))
        canvas.setCreator("Starkeeper")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")
        for number, page in enumerate(self.pages, 1):
            step(f"Writing page {number:,} of {len(self.pages):,}")
            self.height = page.height
            canvas.addLiteral(f"1 0 0 -1 0 {page.height:.2f} cm 1 j")
            if page.background:
                self.draw([s.Rect(0, 0, page.width, page.height, fill=page.background)], 0, 0)
            self.draw(page.shapes, 0, 0)
            canvas.setPageSize((page.width, page.height))
            canvas.showPage()
            self.form.finish_page()
        with EMBEDDING_LOCK:
            data = canvas.getpdfdata()
        if self.has_astral_letters:
            data = _with_astral_letters_mended(data)
        return Printed(data, self.warnings.sentences())

    def draw(self, items: Iterable[s.Shape], left: float, top: float) -> None:
        """Draw shapes.

        `left` and `top` are their origin on the page, which links and fields need as they ignore groups.
        """
        add = self.canvas.addLiteral
        for item in items:
            if isinstance(item, s.Text):
                add(self.text(item))
            elif isinstance(item, s.Painted):
                self.paint(item)
            elif isinstance(item, s.Group):
                add(f"q {_matrix(item)} {item.x:.2f} {item.y:.2f} cm")
                if item.window:
                    add(f"{_path(s.Rect(*item.window))} W n")
                self.draw(item.shapes, left + item.x, top + item.y)
                add("Q")
            elif isinstance(item, s.Image):
                self.image(item)
            elif isinstance(item, s.Anchor):
                self.anchor(item, top)
            elif isinstance(item, s.PageNumber):
                self.page_number(item, left, top)
            elif isinstance(item, s.Field):
                self.form.add(item, left, self.height - top, "\n".join(map(self.text, item.shapes)))

    def paint(self, item: s.Rect | s.Circle | s.Ellipse | s.Polygon | s.Line) -> None:
        if path := _path(item):
            fill = None if isinstance(item, s.Line) else item.fill
            before, after = _paint(fill, item.stroke, item.stroke_width, item.dash)
            self.set_opacity(item.opacity)
            self.canvas.addLiteral(f"{before}{path} {after}")
            self.set_opacity(1)

    def image(self, item: s.Image) -> None:
        """Draw a picture. reportlab stores it once, however often it is drawn."""
        clip = f"{_path(s.Polygon(item.outline))} W n" if item.outline else ""
        self.canvas.addLiteral(f"q {clip} 1 0 0 -1 {item.x:.2f} {item.y + item.height:.2f} cm")
        self.canvas.drawImage(ImageReader(io.BytesIO(item.jpeg)), 0, 0, item.width, item.height)
        self.canvas.addLiteral("Q")

    def set_opacity(self, opacity: float) -> None:
        if opacity != self.opacity:
            self.opacity = opacity
            self.canvas.setFillAlpha(opacity)
            self.canvas.setStrokeAlpha(opacity)

    def lettering(self, text: str, font: s.Font, size: float) -> tuple[float, str]:
        """Return a line's width at size 1, and the operators that draw it at the origin."""
        line = shape(text, font)
        self.warnings.note(line)
        letters = self.canvas.beginText()
        for place, run in enumerate(line.runs, 1):
            self.has_astral_letters |= max(run.text) > "\uffff"
            if run.font.fontName not in self.fonts:
                self.fonts.add(run.font.fontName)
                registerFont(run.font)
            letters.setFont(run.font.fontName, round(size, 2))
            if place < len(line.runs):
                letters.textOut(run.text)
            else:  # `textOut` measures the run to move past it. Sparing the last run that saves 8% of a sheet's time.
                letters.textLine(run.text)
        return line.width, letters.getCode()

    def text(self, item: s.Text) -> str:
        key = item.text, item.font, item.size
        if key not in self.lettered:
            self.lettered[key] = self.lettering(*key)
        width, operators = self.lettered[key]
        x = item.x - width * item.size * s.ALIGN_SHARE[item.align]
        letters = f"q {_colour(item.colour)} rg 1 0 0 -1 {x:.2f} {item.y:.2f} cm {operators} Q"
        if item.halo is None:
            return letters
        return f"{self.halo(item, x, item.halo)} {letters}"

    def halo(self, item: s.Text, x: float, colour: str) -> str:
        """Return a halo as a path. If it were stroked text, a search would find the words twice."""
        path = " ".join(
            outline_operators(glyph.contours, x + glyph.x * item.size, item.y, item.size / 1000)
            for glyph in placed_glyphs(shape(item.text, item.font))
        ).strip()
        return f"{_paint(None, colour, item.size * HALO_WIDTH, None)[0]}{path} S" if path else ""

    def anchor(self, item: s.Anchor, top: float) -> None:
        if item.name and item.name not in self.anchored:
            self.anchored.add(item.name)
            self.canvas.bookmarkPage(f"anchor {item.name}", fit="XYZ", top=self.height - top)
        if title := abridge(item.title, 80, 1).strip():
            self.bookmarks += 1
            self.depth = min(item.level, self.depth + 1)
            self.canvas.bookmarkPage(f"bookmark {self.bookmarks}", fit="XYZ", top=self.height - top)
            self.canvas.addOutlineEntry(title, f"bookmark {self.bookmarks}", self.depth, closed=True)

    def page_number(self, item: s.PageNumber, left: float, top: float) -> None:
        if self.anchor_pages is None:
            numbered = reversed(list(enumerate(self.pages, 1)))
            self.anchor_pages = {name: number for number, page in numbered for name in _anchors(page.shapes)}
        if item.anchor not in self.anchor_pages:
            raise ValueError(f"A reference points to {item.anchor!r}, but no section or heading has that anchor.")
        number = str(self.anchor_pages[item.anchor])
        self.canvas.addLiteral(self.text(s.Text(item.x, item.y, number, item.size, "bold", item.colour, "right")))
        base = self.height - top - item.y
        box = (left, base - item.size * 0.3, left + item.x, base + item.size)
        self.canvas.linkAbsolute("", f"anchor {item.anchor}", box, Border="[0 0 0]")


def _matrix(group: s.Group) -> str:
    if group.scale == 1 and not group.angle:
        return "1 0 0 1"
    cos, sin = (group.scale * part(math.radians(group.angle)) for part in (math.cos, math.sin))
    return f"{cos:.5f} {sin:.5f} {-sin:.5f} {cos:.5f}"
