"""A map's sheet, on which the Gamekeeper sets what players know of it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.engine.ids import record_id
from starkeeper.engine.views.offers import Answers, Offer, Option, choice
from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.engine.views.sheets import SheetView
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import ChartKnowledge, StarCluster, StarSector
from starkeeper.gen.onedice.v1.sector_service_pb import RevealSectorRequest
from starkeeper.gen.v1.board_pb import Section
from starkeeper.systems.onedice.rules.sectors.chart import cluster_title, label_of, position_of, ready, things
from starkeeper.systems.onedice.rules.sectors.editions import KNOWLEDGE_WORDS, knowledge_of

Map = StarSector | StarCluster
_GROUP = "What players know"
_KNOWLEDGE = [
    Option("known", "Everything but your notes", ChartKnowledge.KNOWN),
    Option("position", "Only that something is there", ChartKnowledge.POSITION_ONLY),
    Option("hidden", "Nothing, until their ship finds it", ChartKnowledge.HIDDEN),
]


def as_chart(whole: Map) -> StarSector | None:
    """Return a map as a complete sector, or None if it is invalid.

    A stored map is complete already, and is not copied.
    """
    if record_id(whole):
        return whole if isinstance(whole, StarSector) else StarSector(grid=whole.grid, clusters=[whole])
    copy = copy_of(whole)
    try:
        return ready(copy if isinstance(copy, StarSector) else StarSector(clusters=[copy]), "sector")
    except CallError:
        return None


def _facts(whole: Map, options: Options | None) -> Iterator[Section]:
    if (sector := as_chart(whole)) is not None:
        counts = Counter(map(knowledge_of, things(sector)))
        marks = [(f"Places marked {words}", counts[knowledge] or None) for knowledge, words in KNOWLEDGE_WORDS.items()]
        shown = "Shown" if whole.secrecy is None else "Hidden, with everything on it"
        yield section(_GROUP, ("The map itself", shown), *reversed(marks))


def _request(whole: Map, knowledge: ChartKnowledge, **what: Any) -> RevealSectorRequest:
    what["sector" if isinstance(whole, StarSector) else "cluster"] = whole
    return RevealSectorRequest(knowledge=knowledge, **what)


def _offers(whole: Map, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if (sector := as_chart(whole)) is None:
        return
    trial = _request(type(whole)(record=whole.record), ChartKnowledge.KNOWN, map=True)
    knowledge = choice("knowledge", "They know", _KNOWLEDGE, checked=False)

    def offer(key: str, label: str, build: Any, **details: Any) -> Offer:
        return Offer(key, label, build, group=_GROUP, gamekeeper_only=True, trial=trial, **details)

    if whole.secrecy is not None:
        yield offer(
            "show-map",
            "Show the map to players",
            lambda _: _request(whole, ChartKnowledge.KNOWN, map=True),
            help="They see each place as it is marked, and their ships can then be put on it.",
            confirm="Players will see every place that is not marked hidden. Go ahead?",
        )
    places = [
        Option(thing.id, f"{label_of(thing)} ({position_of(thing)})", thing.id, KNOWLEDGE_WORDS[knowledge_of(thing)])
        for thing in sorted(things(sector), key=knowledge_of)
    ]
    if places:
        yield offer(
            "mark-place",
            "Set what players know of a place",
            lambda answers: _request(whole, answers["knowledge"], ids=answers.targets),
            help="A system or a special location.",
            targets=places,
            most_targets=20,
            questions=[knowledge],
        )
        yield offer(
            "mark-all",
            "Set what players know of every place",
            lambda answers: _request(whole, answers["knowledge"], everything=True),
            help="Do this before you show the map, if they are to explore it.",
            confirm="This replaces what they know of every place, even those that they have visited. Go ahead?",
            questions=[knowledge],
        )
    clusters = sector.clusters if isinstance(whole, StarSector) else []
    if uncharted := [Option(str(one.number), cluster_title(one), one.number) for one in clusters if one.secrecy]:

        def show_cluster(answers: Answers) -> RevealSectorRequest:
            return _request(whole, answers["knowledge"], clusters=[answers.target], map=True)

        yield offer(
            "show-cluster",
            "Show a hidden cluster",
            show_cluster,
            help="Their ships can then fly there.",
            targets=uncharted,
            questions=[choice("knowledge", "Of each place in it they know", _KNOWLEDGE[:2], checked=False)],
        )


_SHEET: SheetView[Any] = SheetView(lambda *_: None, piece_of, _facts, _offers, is_large=True)
VIEWS: dict[type, Any] = {StarSector: _SHEET, StarCluster: _SHEET}
