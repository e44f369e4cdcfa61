"""Reading a PDF as a person would, through PDFium, which shares no code with what wrote it."""

import ctypes
import io
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import pypdf
import pypdfium2
from pypdfium2 import raw

PRINTABLE_MARGIN = 14.0
_TOUCH = 0.25
_CELL = 40


class Piece(NamedTuple):
    """The ink of a run of text, in points from the page's bottom left."""

    text: str
    left: float
    bottom: float
    right: float
    top: float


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


def pieces(data):
    """The runs of text on each page."""
    with pypdfium2.PdfDocument(data) as document:
        return [_pieces(page) for page in document]


def _pieces(page):
    letters = page.get_textpage()
    found = []
    for item in page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT]):
        buffer = (ctypes.c_ushort * 2048)()
        size = raw.FPDFTextObj_GetText(item, letters, buffer, ctypes.sizeof(buffer))
        piece = Piece(bytes(buffer)[: max(0, size - 2)].decode("utf-16-le", "replace").strip(), *item.get_bounds())
        if piece.right > piece.left and piece.top > piece.bottom:
            found.append(piece)
    return found


def assert_legible(data, margin=PRINTABLE_MARGIN):
    """Fail if any text overlaps other text, or comes within `margin` points of the paper's edge."""
    for number, ((width, height), found) in enumerate(zip(page_sizes(data), pieces(data), strict=True), 1):
        bands = defaultdict(list)
        for piece in found:
            inside = min(piece.left, piece.bottom, width - piece.right, height - piece.top) >= margin - 0.5
            assert inside, f"page {number}: {piece} leaves the page"
            for band in range(int(piece.bottom // _CELL), int(piece.top // _CELL) + 1):
                bands[band].append(piece)
        for band in bands.values():
            for one, other in combinations(band, 2):
                assert not _overlap(one, other), f"page {number}: {one} overlaps {other}"


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.top, other.top) - max(one.bottom, other.bottom)
    # Where a line changes font, a letter may overhang its neighbour a little.
    return across > max(_TOUCH, down * 0.15) and down > _TOUCH
