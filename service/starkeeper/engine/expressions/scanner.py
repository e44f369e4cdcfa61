"""A place in an expression's text, and what to tell someone whose text cannot be read from there."""

import re
import unicodedata

from starkeeper.core.errors import CallError
from starkeeper.core.wording import quoted
from starkeeper.engine.expressions.tree import bad_expression

_LOOK_ALIKES = {**dict.fromkeys("−‐‑‒–—", "-"), **dict.fromkeys("×·", "*"), "÷": "/", "\u200b": " ", "\ufeff": " "}
_UNSUPPORTED = {
    r"/(gm?r|gmroll|br|blindroll|sr|selfroll)\b": "Leave that out. To keep a roll private, use table.visibility.",
    r"\[\[": "Inline rolls are not supported. Use round brackets.",
    r"\[": "A label follows dice or a number, and ends with ], as in 2d6[fire].",
    r"[@?&%]\{|@": "Attributes, queries and macros are not supported. Write the number itself.",
    r"[{},]": "Groups of rolls, such as {1d8, 1d6}kh1, are not supported, and a number has no commas.",
    r"\*\*|\^": "Powers are not supported.",
    r"[<>=≤≥]|!=": "Comparing totals is not supported. To count dice, put the target straight after them: 5d10>=8.",
    r"x\s*[\d(]": "To multiply, write *.",
    r"dc": "Coins are not supported. Roll a d2.",
    r"d?\(": "A computed number of dice or sides is not supported. To multiply, write *.",
    r"\)": "That bracket closes nothing, or has nothing before it.",
    r"\d*d[\d%f]|\d": "Join dice and numbers with +, -, * or /. A computed number of dice is not supported.",
    r"(ra|sf|ms|s[ad]?|p|[hl])(?![a-z])": "That modifier is not supported.",
    r"[a-z]+\(": "That function is not supported. There are floor, ceil, round and abs.",
    r"(k[hl]?|d[hl]?|r[ro]?|cs)(?![a-z])|!": "A modifier goes straight after dice, as in 4d6dl1.",
    r"[^\W\d]": "That notation is not supported. Words go in a label or a comment, as in 2d6[fire] # damage.",
}
_ADVICE = "Write dice and numbers joined by +, -, * and /, such as 2d6+1 or 4d6kh3."


def _plain(character: str) -> str:
    """Return a character's plain form. It is always one character, so positions match those in what was typed."""
    plain = unicodedata.normalize("NFKC", character).lower()
    if len(plain) > 1 or unicodedata.category(character) == "No":  # d6² is not a d62.
        return character
    return _LOOK_ALIKES.get(plain, plain)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII | re.VERBOSE | re.DOTALL)


class Scanner:
    """Matches patterns against the text in lower case and plain characters."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._text = "".join(map(_plain, typed))
        self.place = 0

    def sees(self, wanted: re.Pattern[str]) -> bool:
        return wanted.match(self._text, self.place) is not None

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self._text, self.place):
            self.place = found.end()
        return found

    def as_typed(self, found: re.Match[str], group: str) -> str:
        return self._typed[found.start(group) : found.end(group)].strip() if found[group] else ""

    def quote_from(self, start: int) -> str:
        return quoted(self._typed[start : self.place].strip())

    def unreadable(self) -> CallError:
        rest = self._text[self.place :].strip()
        if not rest or rest.startswith("#"):
            return bad_expression(f"The expression ends where dice or a number should come. {_ADVICE}")
        advice = next((words for start, words in _UNSUPPORTED.items() if re.match(start, rest)), _ADVICE)
        return bad_expression(
            f"The expression cannot be read from {quoted(self._typed[self.place :].strip())}. {advice}"
        )
