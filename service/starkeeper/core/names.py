"""Names as people type them: matched without regard to case, spacing or punctuation."""

import difflib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from starkeeper.core.errors import invalid
from starkeeper.core.wording import listing, quoted


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what is left of a name to compare: `Zero-G`, `zero g` and `ZEROG` are all `zerog`."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LNM") or folded.strip()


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


class Catalog(Generic[T]):
    """Entries of one kind, found by name or alias. Entries are shared: copy one before changing it."""

    def __init__(self, kind: str, entries: Iterable[T], aliases: Mapping[str, str] | None = None) -> None:
        self.kind = kind
        self._aliases = aliases or {}
        self._entries = {name_key(entry.name): entry for entry in entries}
        self._index = {name_key(alias): self._entries[name_key(name)] for alias, name in self._aliases.items()}
        self._index.update(self._entries)

    def __iter__(self) -> Iterator[T]:
        return iter(self._entries.values())

    def get(self, name: str) -> T | None:
        return self._index.get(name_key(name))

    def find(self, name: str, field: str = "") -> T:
        """Return the entry, or refuse the name as `UNKNOWN_NAME`."""
        if (entry := self.get(name)) is None:
            hint = suggestion(name, (entry.name for entry in self))
            raise invalid("UNKNOWN_NAME", f"There is no {self.kind} called {quoted(name)}.{hint}", field)
        return entry

    def plus(self, homebrew: Iterable[T]) -> "Catalog[T]":
        """Return a catalogue with these entries too. One that shares a name with the book's replaces it."""
        extra = list(homebrew)
        return Catalog(self.kind, [*self, *extra], self._aliases) if extra else self

    def search(self, query: str) -> list[T]:
        """Return the entries whose name, or an alias, holds every word of the query."""
        words = [name_key(word) for word in query.split()]
        found = {id(entry) for key, entry in self._index.items() if all(word in key for word in words)}
        return [entry for entry in self if id(entry) in found]
