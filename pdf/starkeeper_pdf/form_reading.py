"""The fields of a PDF form, as a PDF program has saved them."""

import io
import logging
import re
from typing import Any

from msgspec import Struct
from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError
from pypdf.generic import DictionaryObject, StreamObject

from starkeeper_pdf.text import clean

MOST_PAGES = 100
MOST_FIELDS_ON_A_PAGE = 1000
_LONGEST_ANSWER = 20_000
_REPEAT = re.compile(r" \(\d+\)$")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # Otherwise it logs pieces of each damaged file.


class UnreadableFormError(ValueError):
    """A PDF cannot be read as a form. The message is written for the user."""


class Answer(Struct, frozen=True):
    label: str
    """The field's name, without the number that tells repeated names apart."""
    value: str | bool
    left: int
    top: int
    """Points above the foot of the page."""


def read_answers(pdf: bytes) -> list[list[Answer]]:
    """Return the fields of each page, row by row from the top left."""
    if b"%PDF-" not in pdf[:1024]:
        raise UnreadableFormError("This file is not a PDF.")
    try:
        reader = PdfReader(io.BytesIO(pdf))
        if len(reader.pages) > MOST_PAGES:
            raise UnreadableFormError(f"This PDF has over {MOST_PAGES} pages. Split it, and read a part at a time.")
        return [_answers(page.annotations or []) for page in reader.pages]
    except UnreadableFormError:
        raise
    except (FileNotDecryptedError, DependencyError):
        raise UnreadableFormError("This PDF is locked. Save a copy with no password, and read that.") from None
    except Exception:  # pypdf raises errors of many kinds at a damaged file.
        raise UnreadableFormError("This PDF is damaged or cut short. Save it again, and read that.") from None


def _answers(annotations: list[Any]) -> list[Answer]:
    if len(annotations) > MOST_FIELDS_ON_A_PAGE:
        raise UnreadableFormError(f"A page of this PDF has over {MOST_FIELDS_ON_A_PAGE:,} fields, so it is no sheet.")
    notes = (annotation.get_object() for annotation in annotations)
    widgets = [note for note in notes if isinstance(note, DictionaryObject) and note.get("/Subtype") == "/Widget"]
    return sorted(map(_answer, widgets), key=lambda answer: (-answer.top, answer.left))


def _answer(widget: Any) -> Answer:
    # A program that joins forms may rename their fields, but leaves each one's tooltip.
    label = _REPEAT.sub("", _text(widget.get_inherited("/TU") or widget.get_inherited("/T")))
    left, bottom, right, top = map(float, widget["/Rect"])
    text = _text(widget.get_inherited("/V"))
    is_tick_box = widget.get_inherited("/FT") == "/Btn"
    value = text.lstrip("/") not in ("", "Off") if is_tick_box else text
    return Answer(label, value, round(min(left, right)), round(max(bottom, top)))


def _text(value: Any) -> str:
    value = value.get_object() if value is not None else ""
    if isinstance(value, StreamObject):
        raise UnreadableFormError("A field of this PDF holds a whole document's worth of text. Shorten it.")
    if isinstance(value, str) and len(value) > _LONGEST_ANSWER:
        raise UnreadableFormError(f"A field of this PDF holds over {_LONGEST_ANSWER:,} characters. Shorten it.")
    return clean(str(value)) if isinstance(value, str) else ""
