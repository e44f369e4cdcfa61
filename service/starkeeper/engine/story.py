"""Sums a call up for each reader, from the sentences that show no figures."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.secrecy.audience import Versions, version_for, versions_of
from starkeeper.secrecy.subjects import Reader, Subject, Words

_MOST_SENTENCES = 6


class _Sentence(NamedTuple):
    weight: Weight
    text: str
    fate_of: Subject | None


class SummingNarrator(Narrator):
    @cached_property
    def _story(self) -> list[tuple[_Sentence, Versions[str | None]]]:
        return []

    def _add_to_story(self, words: Words) -> None:
        news = words if isinstance(words, News) else News(Weight.ROUTINE, words)
        gist = news.gist or news.words
        whole = _Sentence(news.weight, Reader().read(gist), news.fate_of)
        self._story.append((whole, versions_of(None, (), gist, self._limit)))

    def summary_for(self, member_id: str | None = None) -> str:
        """Return a summary of what a member noticed, or else their first line. None stands for the Gamekeeper."""
        lines: Iterable[str | None]
        if member_id is None:
            lines = self.trace.lines
            noticed = [whole for whole, _ in self._story if whole.text]
        else:
            lines = (self.line_for(member_id, place) for place in range(len(self.trace.lines)))
            told = ((whole, version_for(versions, member_id)) for whole, versions in self._story)
            noticed = [whole._replace(text=text) for whole, text in told if text]
        news = [sentence for sentence in noticed if sentence.weight != Weight.FILLER]
        return _abridged(news or noticed) or next(filter(None, lines), "")


def _abridged(story: Sequence[_Sentence]) -> str:
    """Keep the weightiest sentences, then the first and the last, then those that lead up to weighty ones.

    An ellipsis marks each gap, except at the start.
    """
    # A sentence that is repeated has its weight only once, and so has the fall of someone who keeps falling.
    topics = [sentence.fate_of or sentence.text for sentence in story]
    latest = {topic: place for place, topic in enumerate(topics)}
    weights = [story[place].weight if latest[topic] == place else Weight.ROUTINE for place, topic in enumerate(topics)]
    last = len(story) - 1

    def claim(place: int) -> tuple[Weight, bool, Weight]:
        return weights[place], place in (0, last), weights[min(place + 1, last)]

    kept = set(nlargest(_MOST_SENTENCES, range(len(story)), key=claim))
    runs = groupby(range(min(kept, default=0), len(story)), key=kept.__contains__)
    return " ".join(" ".join(story[place].text for place in run) if is_kept else "…" for is_kept, run in runs)
