"""Reads and writes numbers and prices in the book's form, and checks the bounds of what was read."""

import re
from fractions import Fraction
from typing import Any

import protovalidate
from protobuf import Message

from starkeeper.core.errors import CallError, invalid

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,10})(?!\d)"
_SCALE = r"\s?(?:thousand|[mb]illion)|(?:k|m|bn)\b| ?(?:k|m|mn|mil|mcr|bn)(?![\w'’-])"
PRICE = rf"{NUMBER}(?:(?:\.\d{{1,6}})?(?:{_SCALE}))?\+?"
MOST_CREDITS = 2_000_000_000
"""The most that a purse can hold, or that anything can cost."""
BLANKS = ("", "-", "–", "—", "n/a", "none")
"""What people write in a cell or a field that has no value."""
_MORE_DIGITS = re.compile(r"[.']\d{3}(?!\d)| \d{3}(?=[+.,]?$)", re.MULTILINE)
_SCALES = {"": 1, "k": 10**3, "t": 10**3, "m": 10**6, "b": 10**9}
_LARGEST = 2**31 - 1
"""The most that an int32 field holds. Every field's own bound is lower, so a capped figure is still refused."""


def unreadable(message: str) -> CallError:
    return invalid("INVALID_FIELD", message)


def refuse_cut_number(text: str, end: int) -> None:
    """Refuse a number such as `1.250`, `1 250` or `1'250`, of which only the digits up to `end` were read."""
    if text[end - 1 : end].isdecimal() and _MORE_DIGITS.match(text, end):
        number = re.search(r"[\d,]*$", text[max(end - 20, 0) : end])
        raise ambiguous_number(f"{number[0] if number else ''}{text[end : end + 4]}")


def ambiguous_number(typed: str) -> CallError:
    return unreadable(f"It is not clear whether {typed} is in thousands. Write it with digits alone.")


def read_number(text: str) -> int:
    return min(int(text.replace(",", "")), _LARGEST)


def read_price(text: str) -> int:
    scale = _SCALES["".join(filter(str.isalpha, text.casefold()))[:1]]
    return min(round(Fraction(re.sub(r"[^\d.]", "", text)) * scale), _LARGEST)


def price_text(credits: int) -> str:
    return f"{credits // 10**6} Million" if credits and credits % 10**6 == 0 else f"{credits:,}"


def hold_to_bounds(read: Message[Any]) -> None:
    """Refuse a message that breaks its proto's bounds, with an error in plain words."""
    if violations := protovalidate.collect_violations(read):
        fault = violations[0].proto
        words = " ".join(step.field_name for step in fault.field.elements) if fault.field else "a figure"
        text = re.sub(r"greater than or equal to (\S+) and less than or equal to", r"from \1 to", fault.message)
        raise unreadable(f"{words.replace('_', ' ').capitalize()} {text.removeprefix('value ')}.")
