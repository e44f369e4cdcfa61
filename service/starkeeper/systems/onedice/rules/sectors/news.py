"""Tells players how their map has changed. It reads only their view of the map, so it cannot leak a secret."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.sector_pb import StarSector
from starkeeper.secrecy.views import player_view
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, position_of, things

_MOST_NAMED = 4


def some_of(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listing(names) if names else ""
    return listing([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"])


@contextmanager
def telling_changes(sector: StarSector, roll: Narrator) -> Iterator[None]:
    """Tell everyone how the players' map has changed during the `with` block."""
    before = player_view(sector) or StarSector()
    yield
    if news := " ".join(_news(before, player_view(sector) or StarSector())):
        roll.tell(lambda _: news)


def _news(before: StarSector, after: StarSector) -> Iterator[str]:
    old = {thing.id: thing for thing in things(before)}
    new = {thing.id: thing for thing in things(after)}
    changed = [thing for thing in new.values() if thing.id in old and thing != old[thing.id]]
    surveyed = {thing.id for thing in changed if thing.secrecy is None and old[thing.id].secrecy is not None}
    groups = {
        "now on the map": [thing for thing in new.values() if thing.id not in old],
        "now surveyed": [thing for thing in changed if thing.id in surveyed],
        "charted anew": [thing for thing in changed if thing.id not in surveyed],
        "taken off the map": [thing for thing in old.values() if thing.id not in new],
    }
    for what, places in groups.items():
        if places:
            yield f"{some_of(list(map(_called, places)))} {'is' if len(places) == 1 else 'are'} {what}."
    if not any(groups.values()) and before != after:
        yield "The map is redrawn."


def _called(thing: Thing) -> str:
    return thing.name or f"{label_of(thing)} {position_of(thing)}"
