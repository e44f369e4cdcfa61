"""A PDF's pages as pictures, for a screen that cannot show a PDF."""

import io
from typing import NamedTuple

from starkeeper_pdf.drawing import PDFIUM_LOCK

_LONGEST_SIDE = 1400


class Picture(NamedTuple):
    webp: bytes
    width: int
    height: int


def page_pictures(pdf: bytes, first: int, most: int) -> tuple[int, list[Picture]]:
    """Return how many pages there are, and pictures of up to `most` of them. The first page is 1."""
    import pypdfium2  # slow to import, and seldom needed

    pictures = []
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        for place in range(first - 1, min(first - 1 + most, len(document))):
            page, webp = document[place], io.BytesIO()
            bitmap = page.render(scale=_LONGEST_SIDE / max(page.get_size()), rev_byteorder=True)
            bitmap.to_pil().save(webp, "WEBP", quality=75, method=0)
            pictures.append(Picture(webp.getvalue(), bitmap.width, bitmap.height))
            bitmap.close()
        return len(document), pictures
