"""Pieces of the sentences in traces and errors."""

import re
from collections.abc import Iterable

Term = tuple[str, int]
"""A labelled part of a sum, such as `("Clever", 3)`."""
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go", "carries": "carry"}


def arithmetic(first: int | str, terms: Iterable[Term], total: int) -> str:
    """Return a sum such as `6 + 3 (Clever) - 2 (darkness) = 7`."""
    text = str(first)
    for label, value in terms:
        text += f" - {-value}" if value < 0 else f" + {value}"
        if label:
            text += f" ({label})"
    return f"{text} = {total}"


def sum_of(terms: Iterable[Term]) -> int:
    return sum([value for _, value in terms])


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def clause(subject: str, verb: str, *, plural: bool) -> str:
    """Return `Grey catches` or `Guards catch`, given the verb in the singular."""
    if plural:
        verb = _IRREGULAR.get(verb) or verb.removesuffix("es" if verb.endswith(("ches", "shes", "sses")) else "s")
    return f"{subject} {verb}"


def possessive(name: str, *, plural: bool) -> str:
    return f"{name}'" if plural and name.endswith("s") else f"{name}'s"


def capitalised(text: str) -> str:
    """Make the first letter a capital. Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def camel_case(text: str) -> str:
    """Spell proto field names as JSON does."""
    return re.sub(r"_([a-z0-9])", lambda match: match[1].upper(), text)


def quoted(text: str) -> str:
    """Quote a user's text, cut short if it would swamp a message."""
    return f'"{text[:80]}…"' if len(text) > 80 else f'"{text}"'
