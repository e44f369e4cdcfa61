"""Sums of dice and numbers, such as `4d6kh3 + 2`."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.wording import quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.dice_service_pb import DiceTerm

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))
_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*
    (?: (?P<count>\d+)?\s*d\s*(?P<sides>\d+|%) (?:\s*(?P<end>kh|kl|k)\s*(?P<keep>\d+)?)? | (?P<number>\d+) )\s*""",
    re.ASCII | re.VERBOSE,
)


class Term(NamedTuple):
    """`size` dice of `sides`, or the plain number `size` if `sides` is 0."""

    sign: int
    spelling: str
    size: int
    sides: int = 0
    keep: int = 0
    lowest: bool = False


def _refuse(cause: str) -> CallError:
    return invalid("BAD_EXPRESSION", cause)


def _read_term(match: re.Match[str]) -> Term:
    sign = -1 if match["sign"] == "-" else 1
    if match["number"]:
        if int(match["number"]) > MAX_NUMBER:
            raise _refuse(f"A number can be at most {MAX_NUMBER:,}.")
        return Term(sign, str(int(match["number"])), int(match["number"]))
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = int(match["keep"] or 1) if match["end"] else count
    if not 1 <= sides <= MAX_SIDES:
        raise _refuse(f"A die has from 1 to {MAX_SIDES:,} sides, so {quoted(match[0].strip())} cannot be rolled.")
    if not 1 <= keep <= count:
        raise _refuse(f"{quoted(match[0].strip())} must keep at least one die, and no more than it rolls.")
    lowest = match["end"] == "kl"
    kept = f"k{'l' if lowest else 'h'}{keep}" if keep < count else ""
    return Term(sign, f"{count}d{sides}{kept}", count, sides, keep, lowest)


@lru_cache(maxsize=1024)
def parse(expression: str) -> tuple[Term, ...]:
    text = unicodedata.normalize("NFKC", expression).translate(_DASHES).lower()
    terms: list[Term] = []
    place = 0
    while place < len(text) or not terms:
        match = _TERM.match(text, place)
        if match is None or (terms and not match["sign"]):
            raise _refuse(
                f"The expression cannot be read from {quoted(text[place:].strip())}. "
                "Write dice and numbers joined by + and -, such as 2d6+1 or 4d6kh3."
            )
        terms.append(_read_term(match))
        place = match.end()
    if sum(term.size for term in terms if term.sides) > MAX_DICE:
        raise _refuse(f"One expression can roll at most {MAX_DICE:,} dice.")
    return tuple(terms)


def _drop(faces: list[int], term: Term) -> tuple[list[int], list[int]]:
    """Return the kept and the dropped, each in the order rolled. Of equal faces, the earlier is kept."""
    places = sorted(range(term.size), key=faces.__getitem__, reverse=not term.lowest)
    return [faces[at] for at in sorted(places[: term.keep])], [faces[at] for at in sorted(places[term.keep :])]


def roll_expression(expression: str, roll: Narrator, label: str = "") -> tuple[int, list[DiceTerm]]:
    """Return the total and the terms, and put the sum in the trace."""
    terms, line, total = [], "", 0
    for term in parse(expression):
        sign, spelling, size, sides, keep, _ = term
        rolled, value = DiceTerm(), size
        line += f" + {spelling}" if sign > 0 else f" - {spelling}"
        if sides:
            kept = [roll.die(sides, label or spelling)] if size == 1 else roll.dice(size, sides, label or spelling)
            if keep < size:
                kept, rolled.dropped = _drop(kept, term)
                line += f" ({str(kept)[1:-1]}; dropped {str(rolled.dropped)[1:-1]})"
            else:
                line += f" ({str(kept)[1:-1]})"
            rolled.kept, value = kept, sum(kept)
        rolled.expression, rolled.value = spelling if sign > 0 else f"-{spelling}", sign * value
        terms.append(rolled)
        total += sign * value
    roll.say(f"{label or 'Rolled'}{':' if label else ''}{line.removeprefix(' +')} = {total}.", about=())
    return total, terms
