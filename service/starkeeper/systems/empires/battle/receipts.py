"""Puts orders into words, and confirms an order to the ship's controllers while it is secret from others."""

from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.battle_pb import Course, Order, OrderKind
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import Reader, Subject, Words
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.catalog import EXTREME, Range

_DEEDS = {
    OrderKind.FIRE: "fire at",
    OrderKind.HOLD: "hold fire",
    OrderKind.RAM: "ram",
    OrderKind.DEMAND_SURRENDER: "demand the surrender of",
    OrderKind.SURRENDER: "surrender",
    OrderKind.CAPTURE: "board",
    OrderKind.TOW: "tow",
}
_COURSES = {Course.CLOSE: "close the range", Course.HOLD: "hold the range", Course.OPEN: "open the range"}


class _SealedOrder(Subject):
    """A subject that only the ship's controllers can see, even if the ship itself is in plain sight."""

    @property
    def secrecy(self) -> Secrecy:
        return Secrecy(hidden=True)

    def is_hidden(self) -> bool:
        return True


def course_words(course: Course, at: Range) -> Words:
    return lambda _: "withdraw" if course == Course.OPEN and at == EXTREME else _COURSES[course]


def order_words(order: Order, ships: dict[str, Warship]) -> Words:
    targets = dict.fromkeys(filter(None, [order.target, *(aim.target for aim in order.aims)]))

    def words(reader: Reader) -> str:
        deed = f"{_DEEDS[order.kind]} {listing(reader.name(ships[each]) for each in targets)}".strip()
        if order.has_field("raise_shield"):
            return f"{'raise' if order.raise_shield else 'lower'} its shield and {deed}"
        return deed

    return words


def tell_order(ship: Warship, deed: Words, roll: Narrator) -> None:
    with roll.if_known(_SealedOrder(ship.id, ship.name, ship.ship)):
        roll.tell(lambda reader: f"{reader.name(ship)} is ordered to {deed(reader)}.")
