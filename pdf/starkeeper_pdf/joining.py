"""Finished PDFs, one after another."""

import io
from collections.abc import Sequence

from pypdf import PdfWriter


def join(pdfs: Sequence[bytes]) -> bytes:
    """Join PDFs into one. The title, the language and any form come from the first."""
    first, *others = pdfs
    if not others:
        return first
    writer = PdfWriter(clone_from=io.BytesIO(first))
    for other in others:
        writer.append(io.BytesIO(other))
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()
