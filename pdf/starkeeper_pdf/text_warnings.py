"""The warnings about text that could not be drawn as it was typed."""

import unicodedata

from starkeeper_pdf.fonts import MISSING_MARK
from starkeeper_pdf.text import Shaped

_MOST_GLYPHS_NAMED = 12


class Warnings:
    """Gathers the faults of each line in one document."""

    def __init__(self) -> None:
        self._missing: set[str] = set()
        self._unshaped = False

    def note(self, line: Shaped) -> None:
        self._missing.update(line.missing)
        self._unshaped |= line.unshaped

    def sentences(self) -> list[str]:
        """Return the warnings for the user. They are in ASCII, since they travel in an HTTP header."""
        found = []
        if self._missing:
            missing = sorted(self._missing)
            names = [f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in missing[:_MOST_GLYPHS_NAMED]]
            more = f" and {len(missing) - len(names)} more" if len(missing) > len(names) else ""
            found.append(
                f"No font has {', '.join(names)}{more}, so an empty box (U+{ord(MISSING_MARK):04X}) is printed "
                "instead. Put a TrueType font that has the glyph in the font folder."
            )
        if self._unshaped:
            found.append(
                "Some text is in a script whose letters combine or change places, such as Devanagari. "
                "It is printed letter by letter: check it before you hand it out."
            )
        return found
