"""The order in which people expect names: Éloi, Tarn 2, Tarn 10, Zenith.

It is the Unicode Collation Algorithm's order for no one language, so it is the same on every server.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

Value = TypeVar("Value")
_NUMBER = re.compile("0*([0-9]+)")
_PLAIN_WORDS = re.compile("[A-Za-z ]*")


@lru_cache(maxsize=4096)
def sort_key(text: str) -> tuple[int, ...]:
    """Return a key for `sorted`. Numbers go by their value, and accents and case only break ties."""
    key: tuple[int, ...] = _collator().sort_key(_NUMBER.sub(_after_its_length, text))
    return key


def sorted_items(named: Mapping[str, Value]) -> list[tuple[str, Value]]:
    """Return a mapping's items in the order of their names."""
    # Loading the collation table would double the time of a process's first sheet, and most skills are plain words.
    if all(map(_PLAIN_WORDS.fullmatch, named)):
        return sorted(named.items(), key=lambda item: (item[0].lower(), item[0].swapcase()))
    return sorted(named.items(), key=lambda item: sort_key(item[0]))


def _after_its_length(number: re.Match[str]) -> str:
    """Put a number's length before it, so that a longer number sorts later: 2 becomes 0012, and 10 becomes 00210."""
    return f"{len(number[1]):03}{number[1]}"


@cache
def _collator() -> Any:
    from pyuca import Collator  # Its table takes 13 MB, which a process that sorts no names is spared.

    return Collator()
