"""Half-size pages, two to a side, in the order that folds into a booklet."""

import io
from math import ceil
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.progress import step


def fold_order(count: int) -> list[tuple[int, int]]:
    """Return the indexes of the left and right pages on each side of the paper. An index past the end is a blank."""
    last = 4 * ceil(count / 4) - 1
    return [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]


def fold(pdf: bytes, page: PageSetup) -> bytes:
    """Arrange half-size pages as a booklet, with any full-size pages after it. A PDF with no halves is unchanged."""
    reader = PdfReader(io.BytesIO(pdf))
    halves = [place for place, one in enumerate(reader.pages) if _is_half(one, page)]
    if not halves:
        return pdf
    source, writer = PdfWriter(clone_from=reader), PdfWriter()
    for pair in fold_order(len(halves)):
        step("Folding the booklet")
        _add_side(writer, [source.pages[halves[place]] if place < len(halves) else None for place in pair], page)
    for one in source.pages:
        if not _is_half(one, page):
            writer.add_page(one, excluded_keys=["/Annots"])
    writer.metadata = reader.metadata
    writer.root_object[NameObject("/Lang")] = reader.root_object["/Lang"]
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    preferences[NameObject("/Duplex")] = NameObject("/DuplexFlipShortEdge")
    folded = io.BytesIO()
    writer.write(folded)
    return folded.getvalue()


def _is_half(one: PageObject, page: PageSetup) -> bool:
    return float(max(one.mediabox.width, one.mediabox.height)) < page.size()[1] + 1


def _add_side(writer: PdfWriter, pair: list[PageObject | None], page: PageSetup) -> None:
    width, height = page.size()
    side = writer.add_blank_page(2 * width, height)
    pictures, operators = DictionaryObject(), []
    for place, half in enumerate(pair):
        if half is None or half.get_contents() is None:
            continue
        turned = Transformation().rotate(90).translate(width, 0)
        upright = turned if half.mediabox.width > half.mediabox.height else Transformation()
        matrix = " ".join(f"{number:.2f}" for number in upright.translate(place * width, 0).ctm)
        pictures[NameObject(f"/P{place}")] = _as_picture(half).clone(writer)
        operators.append(f"q {matrix} cm /P{place} Do Q")
    side[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): pictures})
    contents = ContentStream(None, writer)
    contents.set_data("\n".join(operators).encode())
    side.replace_contents(contents)


def _as_picture(half: PageObject) -> Any:
    """Return a page as a form XObject. pypdf's own merging parses every operator, which is many times slower."""
    half.compress_content_streams()
    stream: Any = half["/Contents"]
    stream[NameObject("/Type")] = NameObject("/XObject")
    stream[NameObject("/Subtype")] = NameObject("/Form")
    stream[NameObject("/BBox")] = half.mediabox
    stream[NameObject("/Resources")] = half.raw_get("/Resources")
    return half.raw_get("/Contents")
