"""Finding typed words in prose, whatever their case and accents."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
"""Letters whose accent Unicode does not take apart."""
_STROKED_LETTER = re.compile(f"[{''.join(_STROKED)}]")
_SNIPPET = 200
_LEAD = 60
_MOST_REPEATS = 3
"""A word counts no more often than this, so that a long text does not win by its length."""


def plain_letters(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _STROKED_LETTER.sub(lambda found: _STROKED[found[0]], bare)


class Query:
    """The words to find.

    Each must match the start of a word in the text, or any part of one in a script other than Latin.
    """

    def __init__(self, typed: str) -> None:
        plain = plain_letters(typed)
        self.words: list[str] = list(dict.fromkeys(re.findall(r"\w+", plain) or plain.split()))
        # To look behind only once the word has been found is ten times as fast.
        self._patterns = [re.compile(f"{word}(?<![a-z0-9]{word})([a-z0-9]?)") for word in map(re.escape, self.words)]

    def score(self, weighted: Sequence[tuple[str, int]]) -> int:
        """Return how well some texts fit, each with its weight; 0 if a word is in none. A whole word counts double."""
        texts = [(plain_letters(text), weight) for text, weight in weighted if text]
        total = 0
        for pattern in self._patterns:
            if not (points := sum(weight * _points(pattern.findall(text)) for text, weight in texts)):
                return 0
            total += points
        return total

    def first_in(self, text: str) -> int | None:
        """Return where the first of the words is in a text."""
        plain = plain_letters(text)
        if not (starts := [found.start() for pattern in self._patterns if (found := pattern.search(plain))]):
            return None
        # A letter may have become several, or none.
        return bisect_right(range(len(text)), min(starts), key=lambda place: len(plain_letters(text[:place]))) - 1


def _points(next_letters: list[str]) -> int:
    whole = min(next_letters.count(""), _MOST_REPEATS)
    return whole + min(len(next_letters), _MOST_REPEATS)


def snippet(text: str, place: int = 0) -> str:
    """Return one line of whole words from around a place in a text."""
    start = 0 if place <= _LEAD or len(text) <= _SNIPPET else place - _LEAD
    if start and (space := text.find(" ", start, place)) >= 0:
        start = space
    end = start + _SNIPPET
    if end < len(text) and (space := text.rfind(" ", max(place, end - _LEAD), end)) >= 0:
        end = space
    return ("…" if start else "") + " ".join(text[start:end].split()) + ("…" if end < len(text) else "")
