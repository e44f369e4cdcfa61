"""Reads the marks, such as `[hidden]`, by which people flag a secret in a file. A doubtful mark hides.

Only the last mark in a text counts. So if `has_mark` is true of a name, an export writes its own mark after it.
"""

import difflib
import re
from itertools import islice
from typing import NamedTuple

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted

HIDDEN = " [hidden]"
KNOWN = " [known]"
UNCLEAR = "UNCLEAR_SECRECY"
HIDDEN_WORDS = (
    *("hidden", "hide", "secret", "top secret", "private", "concealed", "undiscovered", "unrevealed", "spoiler"),
    *("GM", "GK", "DM", "Gamekeeper", "GM only", "GK only", "DM only", "Gamekeeper only", "referee only"),
    *("GM secret", "not for players"),
)
_WITHHELD = {name_key(words) for words in (*HIDDEN_WORDS, "position only")}
_BRACKETS = re.compile(r" ?[\[({<]([^\[\](){}<>]{1,60})[\])}>]")
_BARE_MARK = re.compile(
    r"(?:(?:^|[ ,;])((?:TOP )?(?:HIDDEN|SECRET)|[GD][MK] ONLY)"
    r"|(?:^|(?<=[,#]) ?|(?<=-[0-9A]{4}) |(?<=Station) )([Hh]idden|[Ss]ecret))"
    r"\.?(?=$|[,;]| #| //)"
)
_KEEPER = r"(?:g[mk]|dm|gamekeeper|game ?master|referee)"
_SECRET = r"(?:hidden|secrets?|undiscovered|unrevealed|classified|confidential|spoilers?)"
_NOT = r"(?:not|never|\w{2,6}n['’]?t|cannot)"
_SECRET_WORD = re.compile(rf"\b(?:{_SECRET}|{_KEEPER}|players?|pcs|hide|concealed|invisible|unknown)\b", re.IGNORECASE)
_PHRASE = re.compile(
    rf"\b(?:{_KEEPER}(?:['’]?s)?[ -](?:eyes[ -])?only|only for (?:the )?{_KEEPER}|position only|top secret"
    rf"|(?:from|(?:not|unknown|invisible)(?: \w+){{0,2}} (?:for|to)) (?:the )?(?:players|pcs)"
    rf"|{_NOT} (?:show|tell|reveal|share)|(?:players|pcs|party) (?:\w+ )?{_NOT}(?: \w+)? (?:see|know|found|discovered)"
    rf"|(?:players|pcs|party) (?:\w+ )?unaware|not (?:yet |been ){{0,2}}(?:revealed|discovered|visible|public)"
    rf"|keep (?:\w+ )?{_SECRET})\b"
    rf"|(?:^|(?<=[^\w\s'’]) ?)(?:{_SECRET}|{_KEEPER})(?= ?(?:$|[^\w\s'’-]|- ))"
    r"|(?-i:\b(?:hidden|secret|HIDDEN|SECRET)(?=[.!?*]*$|,| [-#|]))",
    re.IGNORECASE,
)
_BANNER = re.compile(
    rf"(?:(?:{_SECRET}|{_KEEPER}|private|hide|only|the|all|these|are|is|this|rest|from|here|on|below|everything|and"
    r"|stuff|things|info|data|list|section|sheet|map|sector|clusters?|systems?|worlds?|places?|locations?|bases?"
    r"|npcs?|characters?|people|cast|crew|villains?|enemies|foes|ships?|roster|\d+) )+",
    re.IGNORECASE,
)
_SAYS_SECRET = re.compile(rf"\b(?:{_SECRET}|{_KEEPER}|private|hide)\b", re.IGNORECASE)
_ABOUT_SECRECY = re.compile(
    rf"hid(?:e|den)|visib|reveal|conceal|classified|confidential|spoiler|players?(?:know|see|cansee)|secrecy"
    rf"|^(?:is)?(?:secret|public|private|shown?|seen|known|discovered|{_KEEPER}(?:only)?)(?:(?:to|from|by).*)?$|public$"
)
_HINT = re.compile(rf"{_SECRET}|{_KEEPER}|player|pcs|party|hide|private|conceal|\bnot\b|n['’]?t\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.;!?\n]| [-–—] ")
_LATER = re.compile(r"\b(?:until|till|before|unless)\b.*", re.IGNORECASE)
_FILLER = re.compile(
    r"the|this|that|it|its|s|is|are|was|be|been|has|do|of|about|to|by|from|for|yet|still|now|so|far|at|all|one|here"
    r"|there|even|exists?|existence|please|keep|him|her|them|he|she|they|players?|pcs|party|place|system|world|planet"
    r"|station|base|location|character|npc|ship",
    re.IGNORECASE,
)
"""Words that add no fact to a mark, as in `the players do not know about this place yet`."""
_LONGEST_SENTENCE = 120
_LONGEST_BANNER = 300
_LONGEST_MARK = 40
_MOST_BRACKETS = 4000
"""No real name or note has more brackets. A text that does is hidden without being searched."""


class Marked(NamedTuple):
    rest: str
    """The text without its mark."""
    mark: str = ""
    """Its words, such as `GM only` or `known`. A misspelt one counts, so that it can be refused."""
    doubt: str = ""
    """In a text with no mark, words that may be meant as one. They stay in the text."""

    @property
    def withholds(self) -> bool:
        return bool(self.doubt) or name_key(self.mark) not in ("", "known")

    @property
    def warnings(self) -> list[str]:
        """The warnings to give if the thing is hidden on a guess."""
        guessed = self.doubt or (self.mark if self.withholds and name_key(self.mark) not in _WITHHELD else "")
        advice = f"If players may see it, write{KNOWN} after that."
        return [f"{quoted(guessed)} may mark a secret, so it is hidden. {advice}"] if guessed else []


def unclear(message: str) -> CallError:
    """Return the error for an unreadable mark. After it, nothing from the file may be kept."""
    return invalid(UNCLEAR, message)


def read_mark(text: str, *, prose: bool = False) -> Marked:
    """Find the mark in a text. Unless it is `prose`, anything in square brackets may be a mark, in any language."""
    bracketed = [*islice(_BRACKETS.finditer(text), _MOST_BRACKETS + 1)]
    if len(bracketed) > _MOST_BRACKETS:
        return Marked(text, doubt=bracketed[-1][0].strip())
    for found in reversed(bracketed):
        key, is_square = name_key(found[1]), "[" in found[0]
        if key in _WITHHELD or (is_square and (key == "known" or _is_near_a_mark(found[1]))):
            return Marked(_without(text, found), found[1])
    if bare := _BARE_MARK.search(text):
        return Marked(_without(text, bare), bare[1] or bare[2])
    for found in bracketed:
        if _SAYS_SECRET.search(found[1]) or _is_misspelt_mark(found[1]) or (not prose and found[0].lstrip()[0] in "[{"):
            return Marked(text, doubt=found[0].strip())
    phrase = _PHRASE.search(text)
    return Marked(text, doubt=phrase[0].strip() if phrase else "")


def _without(text: str, mark: re.Match[str]) -> str:
    return (text[: mark.start()] + text[mark.end() :]).strip()


def _is_near_a_mark(words: str) -> bool:
    return bool(_SECRET_WORD.search(words) or _is_misspelt_mark(words) or name_key(words).startswith("position"))


def _is_misspelt_mark(words: str) -> bool:
    key = name_key(words)
    is_alike = 5 <= len(key) <= 8 and (len(set(key) - set("hiden")) < 2 or len(set(key) - set("secrt")) < 2)
    return is_alike and bool(difflib.get_close_matches(key, ("hidden", "secret"), cutoff=0.8))


def has_mark(text: str, *, prose: bool = False) -> bool:
    marked = read_mark(text, prose=prose)
    return bool(marked.mark or marked.doubt)


def is_mark(text: str) -> bool:
    """Whether a private note says that its subject is hidden, and is not just a secret about it.

    `Pirates. The players do not know of it yet` is a mark. `The players do not know that the mayor is a robot` is not.
    """
    if len(text) <= _LONGEST_MARK and (others := _words_beside_mark(text.strip())) is not None and len(others) <= 2:
        return True
    if not _HINT.search(text) or KNOWN.strip() in text:
        return False
    if any(name_key(found[1]) in _WITHHELD for found in _BRACKETS.finditer(text) if "[" in found[0]):
        return True
    sentences = {_LATER.sub("", sentence).strip() for sentence in _SENTENCE_END.split(text)}
    return any(map(_says_only_hidden, sentences))


def _says_only_hidden(sentence: str) -> bool:
    if len(sentence) > _LONGEST_SENTENCE or not _HINT.search(sentence):
        return False
    others = _words_beside_mark(sentence)
    return others is not None and all(map(_FILLER.fullmatch, others))


def _words_beside_mark(text: str) -> list[str] | None:
    """Return the words of a text other than its mark, or None if it has no mark that hides."""
    if name_key(text) in _WITHHELD:
        return []
    marked = read_mark(text, prose=True)
    return re.findall(r"\w+", marked.rest.replace(marked.doubt, "", 1)) if marked.withholds else None


def is_banner(line: str) -> bool:
    """Whether a title, a comment or a sheet's name may say that what is under it is secret."""
    line = " ".join(line[:_LONGEST_BANNER].split())
    words = "".join(f"{word} " for word in re.findall(r"[^\W_]+", line))
    return read_mark(line, prose=True).withholds or bool(_SAYS_SECRET.search(words) and _BANNER.fullmatch(words))


def banner_warning(line: str) -> str:
    return f"{quoted(line.strip())} marks a secret, or may do, so everything under it is hidden."


def is_about_secrecy(heading: str) -> bool:
    """Whether the heading of an unknown column or field may be about who sees what."""
    key = name_key(heading)
    return bool(_ABOUT_SECRECY.search(key)) and not key.endswith(("note", "notes"))
