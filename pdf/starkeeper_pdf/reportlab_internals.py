"""Every use of reportlab that its user guide does not cover, each with its reason. Check these when it is upgraded."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFObjectReference, PDFStream
from reportlab.pdfbase.ttfonts import TTFont

Entries = Mapping[str, object]
"""A PDF dictionary. A string in it is PDF syntax, such as `/Widget`, and a `dict` is another dictionary."""

EMBEDDING_LOCK = threading.Lock()
"""Hold this while a canvas is saved. reportlab reads a font through one cursor, which all documents share."""


def add_to_face_name(font: TTFont, suffix: str) -> None:
    """Make the name inside a font unique. `registerFont` takes two fonts that share that name for the same font."""
    font.face.name += suffix.encode()


def _dictionary(entries: Entries) -> PDFDictionary:
    return PDFDictionary({key: _dictionary(one) if isinstance(one, dict) else one for key, one in entries.items()})


class FormObjects:
    """Writes a form's PDF objects directly.

    The public `acroForm.textfield` takes only Latin-1 and the standard fonts, so it cannot hold a name like Łucja.
    """

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas

    def page_fonts(self) -> object:
        """Return a reference to the dictionary of fonts that all pages share."""
        return PDFObjectReference("BasicFonts")

    def add_dictionary(self, entries: Entries) -> object:
        """Add a dictionary to the file, and return a reference to it."""
        return self._canvas.acroForm.getRef(_dictionary(entries))

    def add_stream(self, entries: Entries, content: str) -> str:
        """Add a stream to the file, and return a reference to it in PDF syntax."""
        return str(self._canvas.acroForm.getRefStr(PDFStream(_dictionary(entries), content, filters=[])))

    def add_fields(self, fields: Iterable[Entries]) -> None:
        """Add fields to the form, and put them on the page that the canvas has just shown."""
        form = self._canvas.acroForm
        page = self._canvas.getCatalogEntry("Pages").pages[-1]
        for entries in fields:
            widget = self.add_dictionary({**entries, "P": form.getRef(page)})
            page.Annots.append(widget)
            form.fields.append(widget)

    def set_defaults(self, appearance: str, resources: Entries) -> None:
        """Set the style and the fonts in which a viewer draws what is typed into the form."""
        self._canvas.acroForm.extras = {"DA": appearance, "DR": _dictionary(resources)}
