"""Reads the figures of a viewer's copy of a sheet, which lacks those that are concealed."""

from collections.abc import Iterator

from starkeeper.engine.views.pieces import bar
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.gen.v1.view_pb import Bar
from starkeeper.secrecy.withheld import withheld_fields


class Figures:
    def __init__(self, thing: Character | Vehicle) -> None:
        self._thing = thing
        self._withheld = withheld_fields(thing)

    def __getitem__(self, name: str) -> int | None:
        return None if name in self._withheld else int(getattr(self._thing, name))

    def out_of(self, name: str, limit: str) -> str | None:
        value = self[name]
        most = self[limit]
        if value is None:
            return None if most is None else f"At most {most}"
        return str(value) if most is None else f"{value} of {most}"

    def bar(self, name: str, limit: str, label: str) -> Iterator[Bar]:
        value = self[name]
        most = self[limit]
        if value is not None and most is not None:
            yield bar(name, label, value, most)

    def stress_bar(self) -> Iterator[Bar]:
        stress = self["stress"]
        most = self["stress_limit"]
        if stress is not None and most:
            yield bar("stress", "Stress to spare", most - stress, most)
