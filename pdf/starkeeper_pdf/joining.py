"""Finished PDFs, one after another."""

import io
from collections.abc import Sequence

from pypdf import PdfWriter


def join(pdfs: Sequence[bytes]) -> bytes:
    """The first gives the title and the language, and keeps its form."""
    first, *others = pdfs
    if not others:
        return first
    writer = PdfWriter(clone_from=io.BytesIO(first))
    for other in others:
        writer.append(io.BytesIO(other))
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()
