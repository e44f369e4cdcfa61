"""Finds the catalogue's name behind a misspelling. A slip is a misspelling of just one letter."""

import difflib
import re
from collections.abc import Iterable

from starkeeper.core.names import name_key

_SHORTEST = 5
_SHORTEST_WITH_A_WRONG_LETTER = 6
"""In a shorter word, changing one letter often makes another real word, as with Dodge and Dodgy."""
_ALIKE = 0.75
_MODEL = re.compile(r"[^\W\d_]|[ivx]{1,4}")


def _is_slip(typed: str, known: str) -> bool:
    """Whether one letter, not the first, is missing, extra, wrong or swapped with the next."""
    if abs(len(typed) - len(known)) > 1 or typed[:1] != known[:1] or max(len(typed), len(known)) < _SHORTEST:
        return False
    same = 0
    while same < len(typed) and typed[same] == known[same : same + 1]:
        same += 1
    rest = typed[same:]
    other = known[same:]
    swapped = rest[:2] == other[:2][::-1] and rest[2:] == other[2:]
    wrong = rest[1:] == other[1:] and len(known) >= _SHORTEST_WITH_A_WRONG_LETTER
    return rest[1:] == other or rest == other[1:] or swapped or wrong


def _grade(name: str) -> tuple[str, list[str]]:
    """Return what tells one grade or model of a thing from another: digits, signs, and words such as `B` or `II`."""
    marks = "".join(char for char in name_key(name) if char.isdigit() or (char.isascii() and not char.isalpha()))
    return marks, [word for word in name.casefold().split() if _MODEL.fullmatch(word)]


def meant(typed: str, names: Iterable[str]) -> str | None:
    """Return the name of which `typed` is a slip, if there is exactly one. It is safe to use in place of `typed`."""
    key = name_key(typed)
    found = {name for name in names if _is_slip(key, name_key(name)) and _grade(name) == _grade(typed)}
    return found.pop() if len(found) == 1 else None


def lookalike(typed: str, names: Iterable[str]) -> str | None:
    """Return a name that resembles `typed`. It is only a guess, so offer it as a suggestion."""
    by_key = {name_key(name): name for name in names}
    found = difflib.get_close_matches(name_key(typed[:200]), by_key, n=1, cutoff=_ALIKE)
    return by_key[found[0]] if found else None
