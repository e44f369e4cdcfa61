"""Paying into and out of a character's purse (ruling `purses`)."""

import re
from fractions import Fraction

from starkeeper.core.errors import not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.gear_pb import Price
from starkeeper.systems.serenity.rules.money import cents, written
from starkeeper.systems.serenity.rules.people import Person

_FULLEST_PURSE = 10**11 - 1
"""In cents."""
_MOST_GEAR = 100
_NOT_CARRIED = ("Fuel", "Charges", "Drink")
"""The categories and items of the price list that do not go into a buyer's gear."""


def pay(person: Person, gain: int, field: str, roll: Narrator) -> None:
    """Add cents to a purse, or take them from it."""
    held = cents(Fraction(person.sheet.credits or 0))
    if held + gain < 0:
        message = f"{person.name} has {written(held)} credits, and cannot pay {written(-gain)}."
        raise not_allowed("CANNOT_AFFORD", message, field)
    if held + gain > _FULLEST_PURSE:
        raise not_allowed("INVALID_STATE", f"A purse holds {written(_FULLEST_PURSE)} credits at most.", field)
    person.sheet.credits = written(held + gain)
    deed = f"pays {written(-gain)}" if gain < 0 else f"receives {written(gain)}"
    roll.say(f"{person.name} {deed} credits, and has {person.sheet.credits}.", about=[person])
    roll.cite("purses")


def shares(total: int, people: int) -> list[int]:
    each, odd = divmod(abs(total), people)
    sizes = [each + 1] * odd + [each] * (people - odd)
    return [-size for size in sizes] if total < 0 else sizes


def carry(character: Character, price: Price, quantity: int, field: str) -> None:
    """Add a purchase to the gear as a line such as `Bullets × 3`, or add to the count of such a line."""
    if not quantity or price.category in _NOT_CARRIED or price.name in _NOT_CARRIED:
        return
    for place, line in enumerate(character.gear):
        if held := re.fullmatch(rf"{re.escape(price.name)}(?: × ([0-9]{{1,12}}))?", line):
            character.gear[place] = f"{price.name} × {int(held[1] or 1) + quantity}"
            return
    if len(character.gear) == _MOST_GEAR:
        raise not_allowed("OVERLOADED", f"A sheet lists {_MOST_GEAR} things at most. Drop something first.", field)
    character.gear.append(price.name if quantity == 1 else f"{price.name} × {quantity}")
