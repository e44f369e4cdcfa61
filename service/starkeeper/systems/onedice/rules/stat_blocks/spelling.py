"""Cleans text copied from the book's PDF, whose font loses or garbles its ligatures: `Shoong`, `ShooƟng`."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from starkeeper.core.names import name_key
from starkeeper.engine.files.marks import has_mark
from starkeeper.systems.onedice.catalog import NPCS, SKILLS, SPECIES
from starkeeper.systems.onedice.rules.skills import book_skill, proper_name

_LIGATURES = re.compile("ffi|tti|ff|fi|fl|ft|tf|ti|tt")
_STAND_INS = {
    "Ɵ": "ti",
    "Ʃ": "tt",
    "ƫ": "tti",
    "Ō": "ft",
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    "\u2044": "/",
}
_STAND_IN = re.compile(r"(?<=[A-Za-z])[ƟƩƫ]|(?<=[a-z])Ō|[\u2010-\u2014\u2212\u2018\u2019\u201c\u201d\u2044]")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffd\ue000-\uf8ff]")
_LINE_END = re.compile(r"\r\n?")
_PLAIN_NAME = re.compile(r"[^\W\d_][^\d\"*.:;!?]{0,77}[^\W\d_]|[^\W\d_]")
HEADING_WORDS = "characters|npcs|opponents|ships|spaceships|starships|animals|creatures"
LABEL_WORDS = "example|sample|stats|statistics"
_NEEDS_QUOTES = re.compile(rf"(?i:\b(?:{HEADING_WORDS}) |^(?:for )?(?:{LABEL_WORDS})$)|(?:\b[a-z]+\b.*){{3}}")
_SPACES = re.compile(r"[^\S\n]+")


def tidy(text: str) -> str:
    """Return the text with plain spaces, dashes, quotes and letters. Every line keeps its number."""
    text = re.sub(r"(?<=\d)(?=[¼½¾])", "+", _LINE_END.sub("\n", text))
    text = _STAND_IN.sub(lambda match: _STAND_INS[match[0]], unicodedata.normalize("NFKC", _UNSEEN.sub("", text)))
    return "\n".join(line.strip() for line in _SPACES.sub(" ", text).split("\n"))


def one_line(text: str) -> str:
    """Join wrapped lines, and any word that was hyphenated across them."""
    return " ".join(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).split())


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def name_text(name: str) -> str:
    """Return a name for the start of a block. It is quoted if it could be read as figures, a list or prose."""
    name = " ".join(name.split())
    is_plain = _PLAIN_NAME.fullmatch(name.removesuffix(")")) and not _NEEDS_QUOTES.search(name) and not has_mark(name)
    return name if not name or is_plain else in_quotes(name)


def without_ligatures(names: Iterable[str]) -> dict[str, str]:
    """Index names by their keys, both whole and as the PDF leaves them."""
    return {name_key(spelt): name for name in names for spelt in (_LIGATURES.sub("", name), name)}


_SKILLS = without_ligatures([*(skill.name for skill in SKILLS), "Navigation", "Linguistics"])
OWN_SKILLS = {
    key: ability
    for own in (*(npc.skill_abilities for npc in NPCS), *(species.skill_abilities for species in SPECIES))
    for name, ability in own.items()
    for key in without_ligatures([name.lower()])
}
"""The ability for each skill that only the book's creatures have, such as Bite."""
NPC_NAMES = without_ligatures(npc.name for npc in NPCS)


def skill_named(typed: str, own: Collection[str] = ()) -> str:
    """Return the book's spelling of a skill, or the name as typed if it is not the book's."""
    plain, bracket, speciality = typed.partition("(")
    if not book_skill(typed) and (name := _SKILLS.get(name_key(plain))):
        return proper_name(name + bracket + speciality)
    return proper_name(typed, own)
