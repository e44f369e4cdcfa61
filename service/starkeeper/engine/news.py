"""Marks the sentences that a summary keeps when it has no room for all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from starkeeper.secrecy.subjects import Reader, Subject, Thing, Words


class Weight(IntEnum):
    FILLER = -1
    """A summary uses this only for a reader who has been told nothing else."""
    ROUTINE = 0
    HARM = 1
    FALL = 2
    """Someone is down, or out of the scene in any other way."""
    ENDING = 3


@dataclass(slots=True)
class News:
    """A sentence and its weight. It can be used wherever `Words` can, and plain `Words` count as routine."""

    weight: Weight
    words: Words
    gist: Words | None = None
    """Simpler words for a summary. They must show each reader no more than `words` do."""
    fate_of: Subject | None = None
    """The one whose fall this reports. A summary prefers the last such news about each of them."""

    def __call__(self, reader: Reader) -> str:
        return self.words(reader)


def news_of(who: Subject, weight: Weight, words: Words) -> News:
    return News(weight, words, fate_of=who if weight == Weight.FALL else None)


def filler(words: Words, actors: Sequence[Subject]) -> News:
    """Return a line that stands for secret orders. Only readers who see one of those who gave them can read it."""
    return News(Weight.FILLER, lambda reader: words(reader) if any(map(reader.sees, actors)) else "")


def harm_to(victim: Thing, line: str, gist: str = "") -> News:
    """Return a line about harm, which only those who know the victim's figures can read."""

    def if_known(text: str) -> Words:
        return lambda reader: text if reader.knows(victim) else ""

    return News(Weight.HARM, if_known(line), if_known(gist or line))
