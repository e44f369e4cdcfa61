"""What a night's recap says of a Space Rock ship's crew and holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.engine.recaps import Change, SheetRecap, gained_and_lost
from starkeeper.gen.spacerock.v1.ship_pb import Ship


def _changes(copies: Sequence[Ship]) -> Iterator[Change]:
    first = copies[0]
    last = copies[-1]
    earlier = {member.id: member.fate for member in first.crew}
    met_their_fate = [member for member in last.crew if member.fate and member.fate != earlier.get(member.id)]
    if met_their_fate:
        yield Change("its crew:", tuple(f"{one.name} ({enum_words(one.fate).lower()})" for one in met_their_fate))
    if first.crew:  # A fighter is given its pilot by its first battle.
        before, after = (Counter(member.name for member in ship.crew) for ship in (first, last))
        yield from gained_and_lost(before, after, "signed on", "lost")
    yield from gained_and_lost(_aboard(first), _aboard(last))


def _aboard(ship: Ship) -> Counter[str]:
    things = Counter(module.name for module in ship.modules)
    things.update(f"{enum_words(score)} repair kit" for score in ship.repair_kits)
    things.update({"Fuel rod": ship.fuel_rods, "Trade goods": ship.trade_goods})
    return things


RECAPS: dict[type, SheetRecap[Any]] = {Ship: SheetRecap(_changes)}
