"""One drawing as PDF, SVG or PNG."""

import io
import threading
from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from starkeeper_pdf import shapes as s
from starkeeper_pdf.models import PageSetup, Printed
from starkeeper_pdf.outlines import HALO_WIDTH, Contour, placed_glyphs
from starkeeper_pdf.pages import MARGIN
from starkeeper_pdf.progress import step
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.text import one_line, shape
from starkeeper_pdf.text_warnings import Warnings
from starkeeper_pdf.transforms import fitted, with_background
from starkeeper_pdf.writer import write_pdf

__all__ = ["MOST_PIXELS", "Drawing", "pixel_size", "render_pdf", "render_png", "render_sprites", "render_svg"]

MOST_PIXELS = 64_000_000
_STRIP_PIXELS = 4_000_000
"""A PNG is drawn in strips, since Pillow copies whatever PDFium has drawn."""
LONGEST_PAGE = 14_400
# PDFium is not safe to call from two threads.
PDFIUM_LOCK = threading.Lock()


class _StoppableFile(io.BytesIO):
    """Lets the caller stop a print while Pillow is writing a large PNG."""

    def write(self, data: Any, /) -> int:
        step("")
        return super().write(data)


def pixel_size(drawing: Drawing, scale: float = 1.0) -> tuple[int, int]:
    """The size of the SVG and the PNG, at `scale` pixels to a unit."""
    return max(1, round(drawing.width * scale)), max(1, round(drawing.height * scale))


def render_pdf(drawing: Drawing, page: PageSetup | None = None) -> Printed:
    """Fit a drawing to the paper, which is turned if the drawing is wide.

    With no `page`, the PDF has the drawing's own size, up to the largest that a PDF allows.
    """
    if page is None:
        if max(drawing.width, drawing.height) <= LONGEST_PAGE:
            return write_pdf([drawing], drawing.title)
        printed = write_pdf([fitted(drawing, LONGEST_PAGE, LONGEST_PAGE)], drawing.title)
        shrunk = f"A PDF's page is at most {LONGEST_PAGE:,} points (200 inches) long, so this was scaled down to fit."
        return Printed(printed.data, [*printed.warnings, shrunk])
    width, height = page.size(landscape=drawing.width > drawing.height)
    picture = fitted(drawing, width - 2 * MARGIN, height - 2 * MARGIN)
    centred = s.Group(with_background(picture), (width - picture.width) / 2, (height - picture.height) / 2)
    return write_pdf([Drawing(width, height, [centred])], drawing.title)


def render_png(drawing: Drawing, scale: float = 1.0) -> Printed:
    """Draw a PNG of exactly `pixel_size`. It is transparent if the drawing has no background."""
    import pypdfium2  # slow to import, and seldom needed
    from PIL import Image

    width, height = pixel_size(drawing, scale)
    if width * height > MOST_PIXELS:
        raise ValueError(
            f"{width} by {height} is over the limit of {MOST_PIXELS:,} pixels. Use a smaller scale, or SVG."
        )
    pdf = write_pdf([Drawing(width, height, [s.Group(drawing.shapes, scale=scale)])], drawing.title)
    ground = (*s.rgb(drawing.background), 255) if drawing.background else (255, 255, 255, 0)
    mode, rows = "RGB" if drawing.background else "RGBA", max(1, _STRIP_PIXELS // width)
    whole, png = Image.new(mode, (width, height)), _StoppableFile()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf.data) as document:
        page = document[0]
        for top in range(0, height, rows):
            step("")
            bitmap = page.render(crop=(0, max(0, height - top - rows), 0, top), fill_color=ground, rev_byteorder=True)
            whole.paste(bitmap.to_pil(), (0, top))
            bitmap.close()
    whole.save(png, "PNG", compress_level=3)
    return Printed(png.getvalue(), pdf.warnings)


def render_svg(drawing: Drawing, scale: float = 1.0) -> Printed:
    """Draw an SVG. Its letters are outlines, so it needs no font. Invisible text over them can be searched."""
    width, height = pixel_size(drawing, scale)
    view = Drawing(width / scale, height / scale, drawing.shapes, drawing.background)
    svg = _Svg()
    body = svg.elements(with_background(view))
    glyphs = "".join(f'<path id="g{number}" d="{_glyph_path(outline)}"/>' for outline, number in svg.glyphs.items())
    document = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {_n(view.width)} {_n(view.height)}" stroke-linejoin="round">\n'
        f"<title>{_characters(drawing.title)}</title>\n<defs>{glyphs}</defs>\n{body}\n</svg>\n"
    )
    return Printed(document.encode("utf-8"), svg.warnings.sentences())


def render_sprites(pictures: Mapping[str, Iterable[s.Shape]]) -> bytes:
    """Return an SVG document that only defines pictures, by their ids. They may have no text."""
    groups = "".join(f'<g id="{name}">{_Svg().elements(shapes)}</g>' for name, shapes in pictures.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>{groups}</defs></svg>'.encode()


def _n(number: float, places: int = 2) -> str:
    return f"{number:.{places}f}".rstrip("0").rstrip(".")


def _colour(colour: str | None) -> str:
    return "#" + bytes(s.rgb(colour)).hex() if colour else "none"


def _characters(text: str) -> str:
    """XML has no way to write U+FFFE or U+FFFF."""
    return escape(one_line(text)).translate({0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD})


def _glyph_path(contours: tuple[Contour, ...]) -> str:
    def point(at: s.Point) -> str:
        return f"{_n(at[0], 1)} {_n(at[1], 1)}"

    return "".join(
        f"M{point(start)}"
        + "".join(f"L{point(end)}" if control == end else f"Q{point(control)} {point(end)}" for control, end in curves)
        + "Z"
        for (_, start), *curves in contours
    )


def _geometry(item: s.Rect | s.Circle | s.Ellipse | s.Polygon | s.Line) -> str:
    if isinstance(item, s.Polygon | s.Line):
        points = " ".join(f"{_n(x)},{_n(y)}" for x, y in item.points)
        return f'{"polygon" if isinstance(item, s.Polygon) else "polyline"} points="{points}"'
    if isinstance(item, s.Rect):
        x, y = min(item.x, item.x + item.width), min(item.y, item.y + item.height)
        return f'rect x="{_n(x)}" y="{_n(y)}" width="{_n(abs(item.width))}" height="{_n(abs(item.height))}"'
    centre = f'cx="{_n(item.x)}" cy="{_n(item.y)}"'
    if isinstance(item, s.Circle):
        return f'circle {centre} r="{_n(item.radius)}"'
    return f'ellipse {centre} rx="{_n(item.radius_x)}" ry="{_n(item.radius_y)}"'


def _paint(item: s.Painted) -> str:
    paint = f'fill="{_colour(None if isinstance(item, s.Line) else item.fill)}"'
    if item.stroke:
        paint += f' stroke="{_colour(item.stroke)}" stroke-width="{_n(item.stroke_width)}"'
    if item.dash:
        paint += f' stroke-dasharray="{_n(item.dash[0])} {_n(item.dash[1])}"'
    if item.opacity < 1:
        paint += f' fill-opacity="{_n(item.opacity)}" stroke-opacity="{_n(item.opacity)}"'
    return paint


class _Svg:
    def __init__(self) -> None:
        self.glyphs: dict[tuple[Contour, ...], int] = {}
        self.warnings = Warnings()
        self._clips = 0

    def elements(self, items: Iterable[s.Shape]) -> str:
        elements = []
        for item in items:
            if isinstance(item, s.Text):
                elements.append(self._text(item))
            elif isinstance(item, s.Image):
                elements.append(self._image(item))
            elif isinstance(item, s.Group):
                place = f"translate({_n(item.x)} {_n(item.y)}) rotate({_n(item.angle)}) scale({_n(item.scale, 5)})"
                elements.append(f'<g transform="{place}">\n{self.elements(item.shapes)}\n</g>')
            elif not isinstance(item, s.Anchor | s.PageNumber | s.Field):
                elements.append(f"<{_geometry(item)} {_paint(item)}/>")
        return "\n".join(elements)

    def _image(self, item: s.Image) -> str:
        box = f'x="{_n(item.x)}" y="{_n(item.y)}" width="{_n(item.width)}" height="{_n(item.height)}"'
        source = f"data:image/jpeg;base64,{b64encode(item.jpeg).decode()}"
        image = f'<image {box} preserveAspectRatio="none" xlink:href="{source}"/>'
        if not item.outline:
            return image
        self._clips += 1
        clip = f'<clipPath id="c{self._clips}"><{_geometry(s.Polygon(item.outline))}/></clipPath>'
        return f'{clip}<g clip-path="url(#c{self._clips})">{image}</g>'

    def _text(self, item: s.Text) -> str:
        line = shape(item.text, item.font)
        self.warnings.note(line)
        uses = "".join(
            f'<use xlink:href="#g{self.glyphs.setdefault(glyph.contours, len(self.glyphs))}" x="{_n(glyph.x * 1000)}"/>'
            for glyph in placed_glyphs(line)
        )
        halo = f'<g stroke="{_colour(item.halo)}" stroke-width="{HALO_WIDTH * 1000:g}">{uses}</g>' if item.halo else ""
        x = item.x - line.width * item.size * s.ALIGN_SHARE[item.align]
        return (
            f'<g transform="translate({_n(x)} {_n(item.y)}) scale({_n(item.size / 1000, 6)})" '
            f'fill="{_colour(item.colour)}">{halo}{uses}<text font-size="1000" textLength="{_n(line.width * 1000)}" '
            f'fill-opacity="0">{_characters(item.text)}</text></g>'
        )
