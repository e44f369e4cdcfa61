"""Between the print calls' messages and the print package's models."""

import re
from typing import TypeVar

from starkeeper.gen.v1.documents_pb import Document, Page, PagePicture, Paper, Preview
from starkeeper_pdf.models import PageSetup, Printed

Reply = TypeVar("Reply")
PREVIEW_TYPE = "application/vnd.starkeeper.preview+json"
"""It is not plain JSON's, so that clients take a print's reply as a file either way."""
_PREVIEWED_PAGES = 4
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


def document(printed: Printed, title: str, extension: str = "pdf") -> Document:
    """Wrap a printed file. Its name is the title's letters and digits, which is safe on any file system."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60].strip("-") or "document"
    return Document(
        data=printed.data, content_type=_TYPES[extension], file_name=f"{stem}.{extension}", warnings=printed.warnings
    )


def previewed(reply: Reply, request: object) -> Reply:
    """Turn a PDF into pictures of its pages, if the request asked for a preview. Any other reply stays as it is."""
    if not isinstance(reply, Document) or reply.content_type != _TYPES["pdf"]:
        return reply
    page: Page | None = getattr(request, "page", None)
    if page is None or not page.preview_from:
        return reply
    from starkeeper_pdf.previews import page_pictures  # only a process that prints loads the print kit

    page_count, pictures = page_pictures(reply.data, page.preview_from, _PREVIEWED_PAGES)
    pages = [
        PagePicture(number=number, image=picture.webp, width=picture.width, height=picture.height)
        for number, picture in enumerate(pictures, page.preview_from)
    ]
    reply.data = Preview(page_count=page_count, pages=pages).to_json().encode()
    reply.content_type = PREVIEW_TYPE
    reply.file_name = f"{reply.file_name.removesuffix('.pdf')}.json"
    return reply
