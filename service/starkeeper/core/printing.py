"""Converts between the print calls' messages and the print package's models."""

import re
import textwrap
from typing import TypeVar

from starkeeper.gen.v1.documents_pb import Document, Page, PagePicture, Paper, Preview
from starkeeper_pdf.models import PageSetup, Printed

Reply = TypeVar("Reply")
PREVIEW_TYPE = "application/vnd.starkeeper.preview+json"
"""A preview's media type. It differs from plain JSON's, so that clients always treat a print's reply as a file."""
_PREVIEWED_PAGES = 4
_LONGEST_STEM = 60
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
    return PageSetup("Letter" if page.paper == Paper.LETTER else "A4", page.ink_saver, page.booklet)


def document(printed: Printed, title: str, extension: str = "pdf", *, ending: str = "") -> Document:
    """Wrap a printed file. Its name is the title's letters and digits, which is safe on any file system.

    A long title loses its last words, and is still followed by `ending`.
    """
    words, last = (" ".join(re.findall(r"\w+", text.lower())) for text in (title, ending))
    first = textwrap.wrap(words, _LONGEST_STEM - len(last) - bool(last))[:1]
    stem = " ".join([*first, last]).strip().replace(" ", "-") or "document"
    return Document(
        data=printed.data, content_type=_TYPES[extension], file_name=f"{stem}.{extension}", warnings=printed.warnings
    )


def finished(reply: Reply, request: object) -> Reply:
    """Fold a PDF into a booklet, and preview it, as far as the request asks. Any other reply stays as it is."""
    page: Page | None = getattr(request, "page", None)
    if page is None or not isinstance(reply, Document) or reply.content_type != _TYPES["pdf"]:
        return reply
    if page.booklet:
        from starkeeper_pdf.booklet import fold  # Only a process that prints loads the print kit.

        reply.data = fold(reply.data, page_setup(page))
    if page.preview_from:
        _preview(reply, page.preview_from)
    return reply


def _preview(reply: Document, first: int) -> None:
    from starkeeper_pdf.previews import page_pictures

    page_count, pictures = page_pictures(reply.data, first, _PREVIEWED_PAGES)
    pages = [
        PagePicture(number=number, image=picture.webp, width=picture.width, height=picture.height)
        for number, picture in enumerate(pictures, first)
    ]
    reply.data = Preview(page_count=page_count, pages=pages).to_json().encode()
    reply.content_type = PREVIEW_TYPE
    reply.file_name = f"{reply.file_name.removesuffix('.pdf')}.json"
