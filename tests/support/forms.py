"""Filling in a PDF form through PDFium, as Chrome and Edge do: a click on each field, and then its keys."""

import ctypes
import io

import pypdf
import pypdfium2
from pypdfium2 import raw


def typed_in(data, answers):
    """`answers` has the text for each field by its name, or True to click a box."""
    places = {
        widget["/T"]: (number, widget["/Rect"])
        for number, page in enumerate(pypdf.PdfReader(io.BytesIO(data)).pages)
        for widget in (annotation.get_object() for annotation in page.annotations)
    }
    saved = io.BytesIO()
    with pypdfium2.PdfDocument(data) as document:
        document.init_forms()
        pages = list(document)
        for name, answer in answers.items():
            number, (left, bottom, right, top) = places[name]
            on_page = document.formenv, pages[number]
            for move in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
                move(*on_page, 0, (left + right) / 2, (bottom + top) / 2)
            if answer is not True:
                letters = ctypes.create_string_buffer(f"{answer}\0".encode("utf-16-le"))
                raw.FORM_SelectAllText(*on_page)
                raw.FORM_ReplaceSelection(*on_page, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            raw.FORM_ForceToKillFocus(document.formenv)
        document.save(saved)
    return saved.getvalue()
