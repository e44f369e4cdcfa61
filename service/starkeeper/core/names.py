"""Names as people type them. An exact name wins. Failing that, case, spacing and punctuation do not matter."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from starkeeper.core.errors import invalid
from starkeeper.core.wording import listing, quoted

_DASHES = re.compile("[\u2010-\u2015\u2212]")
_MEANINGFUL = re.compile(
    r"""(
        \+                          # a plus, anywhere
        | (?<![^\W_])-(?=\d)        # a minus before a number, but not the hyphen of Fusion-1
        | (?<=[^\W_])-$             # a minus at the end, as in Grade A-
        | (?<=\d)[\W_]+?(?=\d)      # whatever parts two digits
    )""",
    re.VERBOSE,
)
Thing = TypeVar("Thing")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what is left of a name to compare: `Zero-G`, `zero g` and `ZEROG` are all `zerog`.

    Signs stay, and so does whatever parts two digits: `Shield -1` is not `Shield +1`, and `Tarn 1-1` is not `Tarn 11`.
    """
    folded = _folded(name)
    parts = _MEANINGFUL.split(folded)
    parts[0::2] = map(_letters_and_digits, parts[0::2])
    parts[1::2] = (mark.replace(" ", "") or " " for mark in parts[1::2])
    return "".join(parts) or folded


def _folded(name: str) -> str:
    plain = _DASHES.sub("-", unicodedata.normalize("NFKC", name))
    return " ".join(plain.casefold().split())


def _letters_and_digits(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char)[0] in "LNM")


def _spelling(name: str) -> tuple[str, str]:
    """Two names have one spelling if they differ only in case, spaces and hyphens."""
    return name_key(name), _folded(name).replace(" ", "").replace("-", "")


def best_named(name: str, things: Iterable[Thing], name_of: Callable[[Thing], str]) -> list[Thing]:
    """Return the things that fit a name best: exactly, or else in another case or spacing, or else loosely."""
    key = name_key(name)
    loose = [thing for thing in things if name_key(name_of(thing)) == key]
    if len(loose) < 2:
        return loose
    exact = [thing for thing in loose if name_of(thing) == name]
    return exact or [thing for thing in loose if _spelling(name_of(thing)) == _spelling(name)] or loose


def spelt_as(name: str, known: Iterable[str]) -> str:
    """Return the first of `known` that is this name in another spelling, or else the name itself."""
    key = name_key(name)
    return next((other for other in known if name_key(other) == key), name)


def nearest(name: str, names: Iterable[str]) -> str | None:
    by_key = {name_key(known): known for known in names}
    match = difflib.get_close_matches(name_key(name[:200]), by_key, n=1, cutoff=0.65)
    return by_key[match[0]] if match else None


def suggestion(name: str, names: Iterable[str]) -> str:
    """Return a sentence that offers the nearest name, or all of them if they are few; it starts with a space."""
    names = list(names)
    if near := nearest(name, names):
        return f" Did you mean {quoted(near)}?"
    return f" Choose from {listing(names, 'or')}." if 0 < len(names) <= 40 else ""


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


def one_named(name: str, things: Iterable[T], field: str = "") -> T | None:
    """Return the thing that fits a name best, or None.

    Refuse a name that fits two differently named things equally well.
    """
    found = best_named(name, things, lambda thing: thing.name)
    if len(names := list(dict.fromkeys(thing.name for thing in found))) > 1:
        message = f"{quoted(name)} could be {listing(map(quoted, names[:10]), 'or')}. Give the whole name exactly."
        raise invalid("UNKNOWN_NAME", message, field)
    return found[0] if found else None


class Catalog(Generic[T]):
    """Entries of one kind, found by name or alias. Entries are shared: copy one before changing it."""

    def __init__(self, kind: str, entries: Iterable[T], aliases: Mapping[str, str] | None = None) -> None:
        self.kind = kind
        self._aliases = aliases or {}
        self._entries = {_spelling(entry.name): entry for entry in entries}
        self._index: dict[str, list[T]] = {}
        for entry in self:
            self._index.setdefault(name_key(entry.name), []).append(entry)
        for alias, name in self._aliases.items():
            self._index.setdefault(name_key(alias), [self._entries[_spelling(name)]])

    def __iter__(self) -> Iterator[T]:
        return iter(self._entries.values())

    def get(self, name: str, field: str = "") -> T | None:
        found = self._index.get(name_key(name))
        if found is None:
            return None
        return found[0] if len(found) == 1 else one_named(name, found, field)

    def find(self, name: str, field: str = "") -> T:
        """Return the entry, or refuse the name as `UNKNOWN_NAME`."""
        if (entry := self.get(name, field)) is None:
            hint = suggestion(name, (entry.name for entry in self))
            raise invalid("UNKNOWN_NAME", f"There is no {self.kind} called {quoted(name)}.{hint}", field)
        return entry

    def plus(self, homebrew: Iterable[T]) -> "Catalog[T]":
        """Return a catalogue with these entries too. One that is spelt like one of the book's replaces it."""
        extra = list(homebrew)
        return Catalog(self.kind, [*self, *extra], self._aliases) if extra else self

    def search(self, query: str) -> list[T]:
        """Return the entries whose name, or an alias, holds every word of the query."""
        words = [name_key(word) for word in query.split()]
        keys = (key for key in self._index if all(word in key for word in words))
        found = {id(entry) for key in keys for entry in self._index[key]}
        return [entry for entry in self if id(entry) in found]
