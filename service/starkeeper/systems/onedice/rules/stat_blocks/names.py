"""Picks a block's name out of the prose that was pasted with it."""

import re

from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.systems.onedice.catalog import NPCS, SPECIES
from starkeeper.systems.onedice.rules.ships.catalog import MODELS
from starkeeper.systems.onedice.rules.stat_blocks.footnotes import LONGEST_NAME
from starkeeper.systems.onedice.rules.stat_blocks.spelling import (
    HEADING_WORDS,
    LABEL_WORDS,
    NPC_NAMES,
    without_ligatures,
)
from starkeeper.systems.onedice.rules.stat_blocks.vehicles import VEHICLE_NAMES

_WHOLE_NAMES = NPC_NAMES | without_ligatures(
    [*(model.name for model in MODELS), *(species.name for species in SPECIES if species.droid)]
)
_BOOK_NAMES = _WHOLE_NAMES | VEHICLE_NAMES
_WORDS = without_ligatures(
    word for entry in (*NPCS, *MODELS, *SPECIES) for word in re.findall(r"[^\W\d_]{5,}", entry.name)
)
_CAPITALISED = re.compile(r"(?:^|(?<= ))(?:[A-Z(][^\s.!?]{0,40} ){0,5}[A-Z(][^\s.!?]{0,40}$")
_LABEL = re.compile(rf"(?:.*[.!?] )?(?:for )?(?:{LABEL_WORDS}|e\.g)", re.IGNORECASE)
_HEADING = re.compile(rf"(?i:.*\b(?:{HEADING_WORDS})[:.]? |example: )(?=[A-Z])")
_SENTENCE = re.compile(r".*(?:\b[a-z]{2,}|\d|\))[.:;!?][\"')]? (?=[A-Z])")
_PROSE = re.compile(r"(?:\b[a-z]+\b.*){3}")
_LINKS = re.compile(r"\b(?:of|the|and|de|del|la|van|von|der|den|al|bin|in|on|from|with|a)\b")


def name_in_prose(text: str) -> int:
    """Return the offset at which a name starts, given prose that ends with the name."""
    tail = max(0, len(text) - 2 * LONGEST_NAME)
    words = [tail + word.start() for word in re.finditer(r"\S+", text[tail:])]
    known = next((start for start in words if name_key(text[start:]) in _BOOK_NAMES), None)
    if known is not None:
        return known
    guess = _CAPITALISED.search(text, tail)
    return guess.start() if guess else len(text)


def name_alone(typed: str) -> tuple[str, list[str]]:
    """Return a name without any sentence or heading before it, and the warnings about it.

    One of the book's names also gets back the ligatures that copying from the PDF has lost.
    """
    if _LABEL.fullmatch(typed):
        return "", [f"{quoted(typed)} is not taken for its name. Write one before its figures."]
    name = typed
    doubts = []
    if name_key(name) not in _BOOK_NAMES:
        lead = _HEADING.match(name) or _SENTENCE.match(name)
        start = lead.end() if lead else 0
        if _PROSE.search(_LINKS.sub("", name[start:])) and (picked := name_in_prose(name)) < len(name):
            start = picked
        if start:
            name = typed[start:]
            doubts.append(f"{quoted(typed[:start].strip())} is left out of its name.")
    if whole := _WHOLE_NAMES.get(name_key(name)):
        return whole if name_key(whole) != name_key(name) else name, doubts
    mended = re.sub(r"[^\W\d_]+", _with_ligatures, name)
    if mended != name:
        doubts.append(f"The name may have lost letters when it was copied. Did you mean {quoted(mended)}?")
    return name, doubts


def _with_ligatures(word: re.Match[str]) -> str:
    whole = _WORDS.get(name_key(word[0]), word[0])
    return whole if len(whole) > len(word[0]) > 3 else word[0]
