"""What a night's recap says of Serenity's money and gear."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from starkeeper.engine.recaps import Change, SheetRecap, gained_and_lost
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.ship_pb import Ship


def _changes(copies: Sequence[Character]) -> Iterator[Change]:
    first = copies[0]
    last = copies[-1]
    if gain := Decimal(last.credits or 0) - Decimal(first.credits or 0):
        yield Change(f"{'received' if gain > 0 else 'paid'} {abs(gain):,} {'credit' if abs(gain) == 1 else 'credits'}")
    yield from gained_and_lost(_carried(first), _carried(last))


def _carried(character: Character) -> Counter[str]:
    weapons = (weapon.name for weapon in character.weapons)
    armour = (armour.name for armour in character.armour)
    return Counter([*weapons, *armour, *character.gear])


RECAPS: dict[type, SheetRecap[Any]] = {
    Character: SheetRecap(_changes, facts=("Attributes", "Skills", "Traits", "Wounds", "Stun", "Credits")),
    Ship: SheetRecap(is_partys=True),
}
