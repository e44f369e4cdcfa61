"""Ground units: their size, strength, costs and losses. A stack is some units of one kind."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.gen.empires.v1.catalog_pb import Unit
from starkeeper.gen.empires.v1.ground_service_pb import Troops
from starkeeper.systems.empires.catalog import Chart


class Stack(NamedTuple):
    unit: Unit
    number: int
    lost: int

    @property
    def strength(self) -> int:
        return self.unit.strength * self.number - self.lost


class Army(list[Stack]):
    @classmethod
    def of(cls, troops: Iterable[Troops], chart: Chart, field: str = "units") -> "Army":
        army = cls()
        for place, each in enumerate(troops):
            with within(f"{field}[{place}]"):
                unit = chart.units.find(each.name, "name")
                if each.lost >= unit.strength:
                    message = f"A {unit.name} has strength {unit.strength}. Lower the count for each one wholly lost."
                    raise invalid("INVALID_STATE", message, "lost")
            army.append(Stack(unit, each.count or 1, each.lost))
        return army

    @property
    def size(self) -> int:
        return sum(stack.unit.size * stack.number for stack in self)

    @property
    def strength(self) -> int:
        return sum(stack.strength for stack in self)

    @property
    def upkeep(self) -> int:
        return sum(stack.unit.upkeep * stack.number for stack in self)

    def require_movable(self, field: str = "units") -> None:
        for place, stack in enumerate(self):
            if not stack.unit.has_field("transport"):
                message = f"{stack.unit.name} cannot be transported. Leave it at home."
                raise not_allowed("CANNOT_ACT", message, f"{field}[{place}]")

    def troops(self) -> list[Troops]:
        return [Troops(name=stack.unit.name, count=stack.number, lost=stack.lost) for stack in self]

    def fitting_into(self, room: int) -> "Army":
        """Return the whole units that fit in `room`, taking the last listed first. Weakened units are dropped first."""
        kept = Army()
        for stack in reversed(self):
            number = min(stack.number, room // stack.unit.size)
            room -= number * stack.unit.size
            if number:
                kept.insert(0, Stack(stack.unit, number, stack.lost if number == stack.number else 0))
        return kept

    def after(self, losses: int) -> list[Troops]:
        """Return the survivors. Losses fall on the stacks in order (ruling `survivors`)."""
        survivors = []
        for stack in self:
            taken = min(losses, stack.strength)
            losses -= taken
            gone, lost = divmod(stack.lost + taken, stack.unit.strength)
            if gone < stack.number:
                survivors.append(Troops(name=stack.unit.name, count=stack.number - gone, lost=lost))
        return survivors


def priced(stacks: Sequence[Stack], prices: Sequence[int]) -> tuple[int, str]:
    """Return a total, and its sum written out."""
    total = sum(stack.number * price for stack, price in zip(stacks, prices, strict=True))
    terms = (f"{stack.number} × {price} ({stack.unit.name})" for stack, price in zip(stacks, prices, strict=True))
    return total, f"{' + '.join(terms)} = {total}"
