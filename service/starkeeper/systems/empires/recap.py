"""What a night's recap says of an Empires ship's commander and fittings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.engine.recaps import Change, SheetRecap, gained_and_lost
from starkeeper.gen.empires.v1.ship_pb import Commander, Ship


def _changes(copies: Sequence[Ship]) -> Iterator[Change]:
    first = copies[0]
    last = copies[-1]
    was = first.commander or Commander()
    now = last.commander or Commander()
    if fate := next((one for one in ("killed", "wounded") if getattr(now, one) and not getattr(was, one)), None):
        yield Change(f"{now.name or 'its commander'} was {fate}")
    if not (last.damage and last.damage.destroyed):
        yield from gained_and_lost(_working(first), _working(last), "gained", "lost")


def _working(ship: Ship) -> Counter[str]:
    return Counter(fitting.name for fitting in ship.fittings if not fitting.lost)


RECAPS: dict[type, SheetRecap[Any]] = {Ship: SheetRecap(_changes)}
