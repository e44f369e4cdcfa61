"""Fits a night's recap to half a page, and writes it out for a chat."""

import re
from collections.abc import Iterable

from starkeeper.club.recap import sections
from starkeeper.club.recap.chronicle import Chronicle
from starkeeper.club.recap.sections import short
from starkeeper.gen.v1.recap_pb import Recap, RecapSection

_MESSAGE = 2000
"""The characters in one Discord message."""
_ROOM_FOR_NOTES = 800
"""The most characters by which the other sections shrink to make room for notes. Notes themselves are never cut."""
_MOST_CHECKS = 30
_SECTIONS = (
    ("places", "Where the party went", sections.places),
    ("people", "Whom they met", sections.people),
    ("scenes", "How each scene ended", sections.scenes),
    ("checks", "What they tried", sections.checks),
    ("gains", "Gained and lost", sections.gains),
    ("standing", "How they stand", sections.standings),
    ("sheet", "On your sheet", sections.own_sheets),
)
NOTHING = "Nothing to tell: nobody travelled, fought, gained or lost anything."
_MARKUP = re.compile(r"[\\*_~|`]|(?<=\])\(")
_MENTION = re.compile(r"@(?=\S)|<(?=[#:/]|[at]:)")


def notes_section(notes: Iterable[tuple[str, str, str]]) -> RecapSection:
    """Each note is its author's name, its title and its text, as the reader may see them."""
    lines = []
    for author, title, text in notes:
        heading = f"{short(title, 200)} ({short(author)})" if title and author else short(title or author, 200)
        lines.append(": ".join(filter(None, (heading, " ".join(text.split())))))
    return RecapSection(key="notes", title="Notes", lines=list(filter(None, lines)))


def write_recap(recap: Recap, night: Chronicle, notes: RecapSection) -> None:
    """Give a recap its sections and its text, with the longest lists that there is room for.

    The list of checks shrinks first, until it is as short as the other lists.
    """
    longest = _MESSAGE + max(0, sum(map(len, notes.lines)) - _ROOM_FOR_NOTES)
    for most in (6, 4, 3, 2, 1):
        told = {
            key: RecapSection(key=key, title=title, lines=list(lines(night, most))) for key, title, lines in _SECTIONS
        }
        for room in range(max(most, min(len(night.checks), _MOST_CHECKS)), most - 1, -1):
            told["checks"].lines = list(sections.checks(night, room))
            recap.sections = [section for section in (*told.values(), notes) if section.lines]
            recap.text = _as_text(recap)
            if len(recap.text) <= longest:
                return


def _as_text(recap: Recap) -> str:
    parts = ["\n".join([section.title, *(f"• {line}" for line in section.lines)]) for section in recap.sections]
    return _inert("\n\n".join([recap.title, *(parts or [NOTHING])]))


def _inert(text: str) -> str:
    """Escape whatever a chat would read as markup or a mention. Only names and notes can hold either."""
    return _MENTION.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))
