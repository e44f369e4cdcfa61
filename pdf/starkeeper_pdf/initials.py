"""The letters on a token, on paper and on screen. Views use this too, so it must not load the rest of the print kit."""

import re
import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase

UNKNOWN = "?"
"""The initials of someone whose name is concealed."""
_ARTICLES = ("the", "a", "an")
_NUMERAL = re.compile(r"\d{1,3}|[IVX]{1,3}")
_SUFFIX = re.compile(r"[IVX]{1,4}|[JS]n?r")

_Words = tuple[str, ...]


class Initials:
    """Gives each name its own letters. The first name gets the shortest, so later names never change earlier ones.

    Two letters seldom clash, so a name nearly always gets the same ones, whoever else is lettered with it.
    """

    def __init__(self, earlier: "Initials | None" = None) -> None:
        self._given: dict[_Words, str] = dict(earlier._given) if earlier else {}
        self._taken: set[str] = set(earlier._taken) if earlier else set()

    def of(self, name: str, number: int | None = None) -> str:
        """Return `GA` for Grey Asher, `GAb` for Gil Abbot after her, `Wr` for Wren and `PG3` for Palace Guard 3."""
        words, numeral = _parsed(name)
        if words not in self._given:
            free = (one for one in _choices(words) if one.casefold() not in self._taken)
            self._given[words] = letters = next(free, None) or next(_choices(words))
            self._taken.add(letters.casefold())
        return f"{self._given[words]}{number or numeral}"


def _parsed(name: str) -> tuple[_Words, str]:
    """Return the words that count, and any numeral that follows them."""
    words: list[str] = re.findall(r"[^\W_][\w'’]*", unicodedata.normalize("NFC", name)) or [UNKNOWN]
    if len(words) > 1 and words[0].lower() in _ARTICLES:
        del words[0]
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        del words[-1]
    numeral = words.pop() if len(words) > 1 and _NUMERAL.fullmatch(words[-1]) else ""
    return tuple(words), numeral


def _choices(words: _Words) -> Iterator[str]:
    first = words[0]
    if len(words) > 1:
        usual = (first[0] + words[-1][0]).upper()
        later = words[-1][1:] + first[1:]
    else:
        rest = "".join(filter(str.isalnum, first[1:]))
        usual = first[0].upper() + rest[:1]
        later = rest[1:]
    yield usual
    yield from (usual + letter for letter in later + ascii_lowercase if letter.isalpha())
