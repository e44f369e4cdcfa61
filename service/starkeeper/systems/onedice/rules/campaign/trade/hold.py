"""Goods, and the lots of them in a ship's hold (ruling `trade-goods`)."""

from collections.abc import Iterable
from typing import NamedTuple

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargo, ShipCargoGrade
from starkeeper.gen.onedice.v1.trade_options_pb import Goods, GoodsKind
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import TradeRules
from starkeeper.systems.onedice.rules.ships.figures import hold_used

MOST_LOTS = 50


def grade_name(grade: ShipCargoGrade) -> str:
    return f"{enum_words(grade)} cargo"


PLAIN_GOODS = [Goods(name=grade_name(grade), grade=grade) for grade in ShipCargoGrade if grade]
"""Cargo that is known only by its grade. No world needs it."""


def goods_called(name: str, rules: TradeRules, grade: ShipCargoGrade = ShipCargoGrade.UNSPECIFIED) -> Goods:
    """Return the goods of this name. An unknown name is a standard novelty. `grade` replaces the goods' own."""
    plain = next((one for one in PLAIN_GOODS if name_key(one.name) == name_key(name)), None)
    goods = copy_of(plain or rules.goods.get(name) or Goods(name=name))
    goods.grade = grade or goods.grade or ShipCargoGrade.STANDARD
    if plain is None:
        goods.kind = goods.kind or GoodsKind.NOVELTY
    return goods


def is_among(goods: Goods, others: Iterable[Goods]) -> bool:
    return any(name_key(goods.name) == name_key(other.name) for other in others)


def lot_name(lot: ShipCargo) -> str:
    return lot.name or ("Freight" if lot.job else grade_name(lot.grade))


class Holding(NamedTuple):
    """All the lots of one name and grade, oldest first."""

    goods: Goods
    lots: list[ShipCargo]

    @property
    def units(self) -> int:
        return sum(lot.units for lot in self.lots)

    def cost(self, units: int) -> int:
        """Return what was paid for the oldest units."""
        return sum(taken * lot.paid for lot, taken in self._oldest(units))

    def unload(self, ship: Ship, units: int) -> None:
        for lot, taken in self._oldest(units):
            lot.units -= taken
        ship.cargo = [lot for lot in ship.cargo if lot.units]

    def _oldest(self, units: int) -> list[tuple[ShipCargo, int]]:
        shares = []
        for lot in self.lots:
            taken = min(units, lot.units)
            shares.append((lot, taken))
            units -= taken
        return shares


def holdings(ship: Ship, rules: TradeRules, *, with_freight: bool = False) -> list[Holding]:
    found: dict[tuple[str, int], Holding] = {}
    for lot in ship.cargo:
        if with_freight or lot.job is None:
            goods = goods_called(lot_name(lot), rules, lot.grade)
            found.setdefault((name_key(goods.name), goods.grade), Holding(goods, [])).lots.append(lot)
    return list(found.values())


def free_units(ship: Ship) -> int:
    return ship.cargo_capacity - hold_used(ship)


def load(ship: Ship, lot: ShipCargo) -> None:
    """Add a lot to the hold. It is merged with any lot that differs only in its units."""
    for held in ship.cargo:
        alike = copy_of(held)
        alike.units = lot.units
        if alike == lot:
            held.units += lot.units
            return
    if len(ship.cargo) >= MOST_LOTS:
        raise not_allowed("HOLD_FULL", f"{ship.name} carries {MOST_LOTS} different lots already. Sell one first.")
    ship.cargo.append(lot)
