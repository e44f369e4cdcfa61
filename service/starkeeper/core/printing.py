"""Between the print calls' messages and the print package's models."""

import re

from starkeeper.gen.v1.documents_pb import Document, Page, Paper
from starkeeper_pdf.models import PageSetup, Printed

_TYPES = {
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "csv": "text/csv; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "json": "application/json",
}


def page_setup(page: Page | None) -> PageSetup:
    page = page or Page()
    return PageSetup(paper="Letter" if page.paper == Paper.LETTER else "A4", ink_saver=page.ink_saver)


def document(printed: Printed, title: str, extension: str = "pdf") -> Document:
    """Wrap a printed file. Its name is the title's letters and digits, which is safe on any file system."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60].strip("-") or "document"
    return Document(
        data=printed.data, content_type=_TYPES[extension], file_name=f"{stem}.{extension}", warnings=printed.warnings
    )
