"""Finds the secrecy marks in a text of stat blocks, and hides the blocks that they apply to."""

import re
from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple

from starkeeper.engine.files import marks
from starkeeper.engine.files.workbooks.text import sections_of
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.rules.stat_blocks.entries import Reading
from starkeeper.systems.onedice.rules.stat_blocks.figures import FIGURE

_NOT_A_MARK = re.compile(r'^"(?:[^"]|""){0,400}"(?=[ ,:]{0,3}[Ss])|\([^()]{1,80}\)(?= ?\d)')
"""A name in quotes, and the speciality in a skill such as `Lore (Secret) 2`."""
_MASK = "\0"


class Span(NamedTuple):
    """The first and last lines of a block, counted from 1."""

    first: int
    last: int
    thing: Any
    """The character, ship or vehicle, or None if the block was not read."""


class BlockMarks:
    """Takes the marks out of a text. `text` is what is left, with every line at its original number."""

    def __init__(self, text: str, reading: Reading) -> None:
        self._reading = reading
        self._marked: dict[int, marks.Marked] = {}
        self._banners: dict[int, tuple[str, int]] = {}
        """Each line that may hide the blocks below it, by its number: its text, and the last line of its sheet."""
        self.spans: list[Span] = []
        lines = text.split("\n")
        for section in sections_of(lines):
            end = section.start + len(section.lines)
            if section.start:
                lines[section.start - 1] = ""
            if marks.is_banner(section.title):
                self._banners[section.start] = section.title, end
            for number, line in enumerate(section.lines, section.start + 1):
                lines[number - 1] = self._take(number, line, end) if line else ""
        self.text = "\n".join(lines)

    def _take(self, number: int, line: str, end: int) -> str:
        kept = iter(_NOT_A_MARK.findall(line))
        marked = marks.read_mark(_NOT_A_MARK.sub(_MASK, line))
        if marked.withholds:
            self._marked[number] = marked
        if not FIGURE.search(line) and marks.is_banner(line):
            self._banners[number] = line, end
        if not marked.mark:
            return line
        return re.sub(_MASK, lambda _: next(kept, ""), marked.rest)

    def is_banner(self, number: int) -> bool:
        return number in self._banners

    def apply(self) -> None:
        """Hide the marked blocks.

        A mark hides the blocks on its line. On a line of its own, it hides the block just above and all those below.
        """
        firsts = [span.first for span in self.spans]
        lasts = [span.last for span in self.spans]
        for number in sorted({*self._marked, *self._banners}):
            first = bisect_left(lasts, number)
            own = self.spans[first : bisect_right(firsts, number)]
            if not own and number in self._marked:
                own = [span for span in self.spans[:first][-1:] if span.last == number - 1]
            elif own:
                self._banners.pop(number, None)
            warnings = self._marked[number].warnings if own and number in self._marked else []
            if number in self._banners:
                banner, end = self._banners[number]
                own += self.spans[first : bisect_right(firsts, end)]
                warnings = [marks.banner_warning(banner)]
            for span in own:
                if span.thing is not None and span.thing.secrecy is None:
                    hide(span.thing)
            self._reading.warn(number, *warnings)


def with_mark(block: str, thing: Any) -> str:
    """End a secret block's first line with `[hidden]`.

    A line whose own words look like a mark gets a real mark too, so that it is read back correctly.
    """
    mark = marks.KNOWN if thing.secrecy is None else marks.HIDDEN
    lines = block.split("\n")
    for place, line in enumerate(lines):
        if (thing.secrecy is not None and not place) or marks.has_mark(_NOT_A_MARK.sub(_MASK, line)):
            lines[place] += mark
    return "\n".join(lines)
