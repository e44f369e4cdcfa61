"""Reads and writes the marks that say, in a map's file, what players know."""

from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.files import marks
from starkeeper.gen.onedice.v1.sector_pb import ChartKnowledge, StarCluster, StarSector
from starkeeper.systems.onedice.rules.sectors.chart import Thing
from starkeeper.systems.onedice.rules.sectors.editions import KNOWLEDGE_WORDS, knowledge_of
from starkeeper.systems.onedice.rules.sectors.sir import split_comment

_KNOWLEDGE = {name_key(word): knowledge for knowledge, word in KNOWLEDGE_WORDS.items()}
_KNOWLEDGE |= {name_key(word): ChartKnowledge.HIDDEN for word in marks.HIDDEN_WORDS}


def read_knowledge(text: str) -> ChartKnowledge:
    if (knowledge := _KNOWLEDGE.get(name_key(text))) is None:
        choices = listing(KNOWLEDGE_WORDS.values(), "or")
        raise marks.unclear(f"{quoted(text)} is not what players know. Write {choices}.")
    return knowledge


def knowledge_words(thing: Thing) -> str:
    """Return a thing's mark. One that is known in part but not by its cell has no mark, so it is hidden."""
    is_placed = thing.secrecy is None or "cell" in thing.secrecy.revealed_fields
    return KNOWLEDGE_WORDS[knowledge_of(thing) if is_placed else ChartKnowledge.HIDDEN]


def with_mark(text: str, thing: Thing) -> str:
    return f"{text} [{knowledge_words(thing)}]"


def has_marking_note(about: StarSector | StarCluster | Thing) -> bool:
    """Whether a line of the notes would be read back as a secrecy mark."""
    return any(map(marks.is_mark, about.notes.splitlines()))


def write_title(whole: StarSector | StarCluster) -> str:
    if whole.secrecy is not None:
        return f"{whole.name}{marks.HIDDEN}".strip()
    has_comment = split_comment(whole.name)[0] != whole.name
    if marks.has_mark(whole.name) or has_comment or has_marking_note(whole):
        return f"{whole.name}{marks.KNOWN}".strip()
    return whole.name
