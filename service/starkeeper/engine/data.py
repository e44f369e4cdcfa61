"""A system's figures, kept as TOML in its `data` folder and checked as they load."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar, cast

import msgspec
import protovalidate
from protobuf import Message

from starkeeper.core.names import Catalog, Named
from starkeeper.wire.json_input import read_message

T = TypeVar("T")
M = TypeVar("M", bound=Message[Any])
N = TypeVar("N", bound=Named)


@cache
def _read_toml(system: str, name: str) -> dict[str, Any]:
    source = files(f"starkeeper.systems.{system}").joinpath("data", f"{name}.toml")
    return tomllib.loads(source.read_text(encoding="utf-8"))


def load_data(system: str, name: str, kind: type[T]) -> T:
    """Read `data/NAME.toml` of a system as a msgspec type."""
    return msgspec.convert(_read_toml(system, name), kind)


def load_messages(system: str, name: str, key: str, kind: type[M]) -> list[M]:
    """Read the array `key` of a data file as messages, so that the book's entries and homebrew have one type."""
    entries = [read_message(kind, entry) for entry in _read_toml(system, name)[key]]
    for entry in entries:
        protovalidate.validate(entry)
    return entries


def load_catalog(system: str, name: str, noun: str, kind: type[N]) -> Catalog[N]:
    """Read a data file that has an array called `name`, and perhaps a table of `aliases`."""
    entries: list[Any] = load_messages(system, name, name, cast(type[Message[Any]], kind))
    return Catalog(noun, entries, _read_toml(system, name).get("aliases"))


class DieTable(Generic[T]):
    """A table that is read by a roll. Its keys are written as in a rulebook: `1`, `2-4`."""

    def __init__(self, rows: Mapping[str, T]) -> None:
        by_roll: dict[int, T] = {}
        for span, result in rows.items():
            low, _, high = span.partition("-")
            for total in range(int(low), int(high or low) + 1):
                if total in by_roll:
                    raise ValueError(f"the table has two rows for {total}")
                by_roll[total] = result
        self.lowest, self.highest = min(by_roll), max(by_roll)
        if gaps := set(range(self.lowest, self.highest)) - by_roll.keys():
            raise ValueError(f"the table has no row for {min(gaps)}")
        self._rows: Sequence[T] = [by_roll[total] for total in sorted(by_roll)]

    def __getitem__(self, total: int) -> T:
        """Return the row for a roll. A roll beyond either end of the table gets the row at that end."""
        return self._rows[min(max(total, self.lowest), self.highest) - self.lowest]
