"""Reading a PDF as a person would, through PDFium, which shares no code with what wrote it."""

import ctypes
import io
from collections import defaultdict
from math import hypot
from typing import NamedTuple

import pypdf
import pypdfium2
from PIL import ImageStat
from pypdfium2 import raw

PRINTABLE_MARGIN = 14.0
SMALLEST_TYPE = 6.5
_GLANCE = 300
"""Pixels along a page, which is enough to show a hairline's colour."""
_TOUCH = 0.25
_CELL = 40


class Piece(NamedTuple):
    """The ink of a run of text, in points from the page's bottom left."""

    text: str
    left: float
    bottom: float
    right: float
    top: float
    size: float
    """Of the type, as finally scaled."""


def pages(data):
    """The text of each page, with every run of white space as one space."""
    with pypdfium2.PdfDocument(data) as document:
        # PDFium reports a hyphen that ends a line as U+FFFE.
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in document]


def text(data):
    return " ".join(pages(data))


def page_sizes(data):
    with pypdfium2.PdfDocument(data) as document:
        return [tuple(round(length) for length in page.get_size()) for page in document]


def bookmarks(data):
    """(level, title, page number) of each bookmark."""
    with pypdfium2.PdfDocument(data) as document:
        return [(mark.level, mark.get_title(), mark.get_dest().get_index() + 1) for mark in document.get_toc()]


def fields(data):
    """The value of each form field, by name."""
    return {name: field.get("/V") for name, field in (pypdf.PdfReader(io.BytesIO(data)).get_fields() or {}).items()}


def image(data, page=0, scale=1.0):
    """A page as a Pillow image, form fields included."""
    with pypdfium2.PdfDocument(data) as document:
        document.init_forms()
        return document[page].render(scale=scale).to_pil().convert("RGB")


def language(data):
    return pypdf.PdfReader(io.BytesIO(data)).root_object.get("/Lang")


def flattened(data):
    """The same PDF, with what its form fields show as part of their pages."""
    with pypdfium2.PdfDocument(data) as document:
        document.init_forms()
        if not document.formenv:
            return data
        for page in document:
            page.flatten()
        flat = io.BytesIO()
        document.save(flat)
        return flat.getvalue()


def pieces(data):
    """The runs of text on each page."""
    with pypdfium2.PdfDocument(data) as document:
        return [_pieces(page) for page in document]


def _pieces(page):
    letters = page.get_textpage()
    found = []
    for item in page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT]):
        box, matrix, form = _clipped(item.get_bounds(), item), item.get_matrix(), item.container
        if box[2] <= box[0] or box[3] <= box[1]:
            continue
        while form:
            box, matrix, form = form.get_matrix().on_rect(*box), matrix.multiply(form.get_matrix()), form.container
        buffer = (ctypes.c_ushort * 2048)()
        length = raw.FPDFTextObj_GetText(item, letters, buffer, ctypes.sizeof(buffer))
        words = bytes(buffer)[: max(0, length - 2)].decode("utf-16-le", "replace").strip()
        found.append(Piece(words, *box, item.get_font_size() * hypot(matrix.c, matrix.d)))
    return found


def _clipped(box, item):
    """What shows of a box, inside the bounds of each path that clips the item."""
    left, bottom, right, top = box
    clip = raw.FPDFPageObj_GetClipPath(item)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        steps = range(raw.FPDFClipPath_CountPathSegments(clip, path))
        xs, ys = zip(*(_point(raw.FPDFClipPath_GetPathSegment(clip, path, step)) for step in steps), strict=True)
        left, bottom, right, top = max(left, min(xs)), max(bottom, min(ys)), min(right, max(xs)), min(top, max(ys))
    return left, bottom, right, top


def _point(segment):
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def assert_legible(data, margin=PRINTABLE_MARGIN):
    """Fail if any text is under 6.5 points on the paper, overlaps other text, or is within `margin` of the edge."""
    for number, ((width, height), found) in enumerate(zip(page_sizes(data), pieces(data), strict=True), 1):
        bands = defaultdict(list)
        for piece in found:
            assert piece.size >= SMALLEST_TYPE - 0.01, f"page {number}: {piece} is too small"
            inside = min(piece.left, piece.bottom, width - piece.right, height - piece.top) >= margin - 0.5
            assert inside, f"page {number}: {piece} leaves the page"
            for band in range(int(piece.bottom // _CELL), int(piece.top // _CELL) + 1):
                bands[band].append(piece)
        for band in bands.values():
            band.sort(key=lambda piece: piece.left)
            for place, one in enumerate(band, 1):
                for other in band[place:]:
                    if other.left >= one.right:
                        break
                    assert not _overlap(one, other), f"page {number}: {one} overlaps {other}"


def assert_light(data, *, grey=False):
    """Fail if a page is a third as dark as solid black, or with `grey` if it has any colour."""
    with pypdfium2.PdfDocument(data) as document:
        for number, page in enumerate(document, 1):
            picture = page.render(scale=_GLANCE / max(page.get_size())).to_pil().convert("RGB")
            lightness = picture.convert("L")
            assert ImageStat.Stat(lightness).mean[0] > 255 * 2 / 3, f"page {number} is dark"
            has_colour = grey and picture.tobytes() != lightness.convert("RGB").tobytes()
            assert not has_colour, f"page {number} has colour"


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.top, other.top) - max(one.bottom, other.bottom)
    # Where a line changes font, a letter may overhang its neighbour a little.
    return across > max(_TOUCH, down * 0.15) and down > _TOUCH
