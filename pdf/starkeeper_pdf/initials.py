"""The letters on a token that has no picture."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from starkeeper_pdf.text import one_line

_ARTICLES = ("the", "a", "an")
_NUMERAL = re.compile(r"\d{1,3}|[IVX]{1,3}")
_SUFFIX = re.compile(r"[IVX]{1,4}|[JS]n?r")


class _Family(NamedTuple):
    """The names that differ only in a number, such as Guard 1 and Guard 2."""

    words: tuple[str, ...]
    is_numbered: bool


class Initials:
    """Gives each name its own letters. The first name gets the shortest, so later names never change earlier ones."""

    def __init__(self, earlier: "Initials | None" = None) -> None:
        self._given: dict[_Family, str] = dict(earlier._given) if earlier else {}
        self._taken: set[tuple[str, bool]] = set(earlier._taken) if earlier else set()

    def of(self, name: str, number: int | None = None) -> str:
        """Return `GA` for Grey Asher, `GAb` for Gil Abbot after her, and `P3` for the third of the Palace Guards."""
        words, numeral = _parsed(name)
        numeral = str(number or numeral)
        family = _Family(words, bool(numeral))
        if family not in self._given:
            free = (one for one in _choices(family) if (one.casefold(), family.is_numbered) not in self._taken)
            self._given[family] = letters = next(free, None) or next(_choices(family))
            self._taken.add((letters.casefold(), family.is_numbered))
        return self._given[family] + numeral


def _parsed(name: str) -> tuple[tuple[str, ...], str]:
    """Return the words that count, and any numeral that follows them."""
    words: list[str] = re.findall(r"[^\W_][\w'’]*", one_line(name)) or ["?"]
    if len(words) > 1 and words[0].lower() in _ARTICLES:
        del words[0]
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        del words[-1]
    numeral = words.pop() if len(words) > 1 and _NUMERAL.fullmatch(words[-1]) else ""
    return tuple(words), numeral


def _choices(family: _Family) -> Iterator[str]:
    first, last = family.words[0], family.words[-1]
    has_two = len(family.words) > 1 and not family.is_numbered
    usual = (first[0] + last[0] if has_two else first[0]).upper()
    yield usual
    later = last[1:] + first[1:] if has_two else "".join(family.words)[1:]
    yield from (usual + letter for letter in later + ascii_lowercase if letter.isalpha())
