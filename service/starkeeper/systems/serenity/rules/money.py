"""Credits, reckoned as exact fractions and rounded once, to the cent."""

from fractions import Fraction
from math import floor

from starkeeper.systems.serenity.rules.house import House


def exact(number: float) -> Fraction:
    """Return the decimal that the caller wrote, and not the double nearest to it."""
    return Fraction(repr(number))


def price(name: str, house: House) -> Fraction:
    return Fraction(house.prices.find(name).credits)


def cents(credits: Fraction) -> int:
    return floor(credits * 100 + Fraction(1, 2))


def written(amount: int) -> str:
    """Return cents as credits, such as `-201.60`."""
    return f"{'-' if amount < 0 else ''}{abs(amount) // 100}.{abs(amount) % 100:02}"


def figure(number: Fraction | float) -> str:
    """Format a quantity for a sentence, to at most three decimal places."""
    return f"{float(number):,.3f}".rstrip("0").removesuffix(".")
