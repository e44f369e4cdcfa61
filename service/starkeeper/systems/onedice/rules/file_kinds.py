"""Tells a map from a roster, so that a text that was sent to the wrong importer gets one clear message."""

import re
from collections.abc import Iterator

from starkeeper.core.errors import within
from starkeeper.engine.files.formats import is_json, other_format, text_format
from starkeeper.engine.files.workbooks.layouts import MOST_LETTERS, too_large
from starkeeper.engine.files.workbooks.text import Source, read_workbook, sections_of
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.systems.onedice.rules.sectors import sir, sir_csv
from starkeeper.systems.onedice.rules.stat_blocks.rosters import is_roster

_FIGURES = re.compile(r"\bS ?[0-9]+[, ]+[CQ] ?[0-9]")
_FIRST_LINES = 50


def source_of(text: str, workbook: bytes, longest: int = MOST_LETTERS) -> Source:
    """Return the text to import. A workbook is turned into text, which may have up to `longest` characters."""
    if not workbook:
        return Source(text)
    with within("workbook"):
        source = read_workbook(workbook)
        if len(source.text) > longest:
            raise too_large(f"holds over {longest:,} characters")
    return source


def _starts(text: str) -> Iterator[list[str]]:
    return (section.lines[:_FIRST_LINES] for section in sections_of(text.lstrip("\ufeff").splitlines()))


def is_chart(text: str) -> bool:
    if is_roster(text) or _FIGURES.search(text):
        return False
    return any(sir_csv.find_header(lines) or any(map(sir.resembles_sir, lines)) for lines in _starts(text))


def why_no_chart(text: str) -> list[Problem]:
    """Explain why no place was read from a text, if the reason is that it is not a map."""
    error = text_format(text)
    if not error and (is_roster(text) or _FIGURES.search(text)):
        error = other_format("a list of characters or ships, not a map", "Import it into the cast.")
    return [Problem(line=1, message=error.message)] if error else []


def why_no_sheets(text: str) -> list[Problem]:
    """Explain why no character, ship or vehicle was read from a text, if it is another kind of file."""
    error = text_format(text)
    if not error and is_json(text):
        error = other_format("JSON, not stat blocks or a roster", "starkeeper print and the API take it as it is.")
    if not error and is_chart(text):
        error = other_format("a map, not a list of characters or ships", "Import it as a map.")
    return [Problem(line=1, message=error.message)] if error else []
