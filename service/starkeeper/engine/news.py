"""Marks the sentences that a summary keeps when it has no room for all of them."""

from dataclasses import dataclass
from enum import IntEnum

from starkeeper.secrecy.subjects import Reader, Thing, Words


class Weight(IntEnum):
    ROUTINE = 0
    HARM = 1
    FALL = 2
    """Someone is down, or out of the scene in any other way."""
    ENDING = 3


@dataclass(slots=True)
class News:
    """A sentence and its weight. It serves wherever `Words` do, and unmarked words are routine."""

    weight: Weight
    words: Words

    def __call__(self, reader: Reader) -> str:
        return self.words(reader)


def harm_to(victim: Thing, line: str) -> News:
    """Return a line of harm, for those alone who know the victim's figures."""
    return News(Weight.HARM, lambda reader: line if reader.knows(victim) else "")
