"""Finished PDFs bound into one."""

import io
from collections.abc import Mapping

from pypdf import PdfWriter
from pypdf.generic import NameObject

from starkeeper_pdf.models import Printed
from starkeeper_pdf.text import one_line


def bind(parts: Mapping[str, Printed], title: str) -> Printed:
    """Each part gets a bookmark, with its own beneath it, and keeps its links and page numbers."""
    writer = PdfWriter()
    for name, part in parts.items():
        writer.append(io.BytesIO(part.data), outline_item=name)
    writer.add_metadata({"/Title": one_line(title), "/Creator": "Starkeeper"})
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.page_mode = "/UseOutlines"
    bound = io.BytesIO()
    writer.write(bound)
    return Printed(bound.getvalue(), list(dict.fromkeys(line for part in parts.values() for line in part.warnings)))
