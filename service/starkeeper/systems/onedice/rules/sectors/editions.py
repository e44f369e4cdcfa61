"""What players know of each place, and the edition of a chart that a request asks for."""

from typing import Protocol

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.gen.onedice.v1.sector_pb import (
    ChartEdition,
    ChartKnowledge,
    ClusterGrid,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.views import is_hidden, player_view
from starkeeper.systems.onedice.rules.sectors.chart import Thing, gather, ready, things

_POSITION = ["cluster", "cell"]
HIDDEN_MAP = (
    "Players do not know of this map. To show it, call sectors:reveal with map true and knowledge known, "
    "or take [hidden] off its heading in a file."
)
KNOWLEDGE_WORDS = {
    ChartKnowledge.HIDDEN: "hidden",
    ChartKnowledge.POSITION_ONLY: "position only",
    ChartKnowledge.KNOWN: "known",
}


class ChartRequest(Protocol):
    sector: StarSector | None
    cluster: StarCluster | None
    systems: list[StarSystem]
    special_locations: list[SpecialLocation]
    grid: ClusterGrid
    edition: ChartEdition


def knowledge_of(thing: Thing) -> ChartKnowledge:
    """Return what players know of a thing. Any `secrecy` that is not hidden counts as position only."""
    if thing.secrecy is None:
        return ChartKnowledge.KNOWN
    return ChartKnowledge.HIDDEN if thing.secrecy.hidden else ChartKnowledge.POSITION_ONLY


def set_knowledge(thing: Thing | StarCluster | StarSector, knowledge: ChartKnowledge) -> None:
    match knowledge:
        case ChartKnowledge.HIDDEN:
            thing.secrecy = Secrecy(hidden=True)
        case ChartKnowledge.POSITION_ONLY:
            thing.secrecy = Secrecy(revealed_fields=list(_POSITION))
        case ChartKnowledge.KNOWN:
            thing.secrecy = None


def default_knowledge(sector: StarSector, knowledge: ChartKnowledge) -> None:
    for thing in things(sector) if knowledge else ():
        if thing.secrecy is None:
            set_knowledge(thing, knowledge)


def withheld(thing: Thing) -> str:
    """Return what the Gamekeeper's edition says of a thing that players do not fully know, or nothing."""
    if thing.secrecy is None:
        return ""
    if thing.secrecy.hidden:
        return "hidden"
    if set(thing.secrecy.revealed_fields) - set(_POSITION):
        return "partly known"
    # A player's own copy keeps the `secrecy` but lacks the concealed fields, and needs no label.
    return "position only" if thing.name or (thing.stars if isinstance(thing, StarSystem) else thing.kind) else ""


def has_secrets(sector: StarSector) -> bool:
    whole = bool(sector.seed or sector.notes) or any(cluster.seed or cluster.notes for cluster in sector.clusters)
    return whole or withholds(sector) or any(thing.notes for thing in things(sector))


def withholds(sector: StarSector) -> bool:
    """Whether any of a chart is kept from players."""
    wholes = (sector.secrecy, *(cluster.secrecy for cluster in sector.clusters))
    return any(secrecy is not None for secrecy in wholes) or any(map(withheld, things(sector)))


def is_wholly_hidden(sector: StarSector) -> bool:
    return is_hidden(sector) or (bool(sector.clusters) and all(map(is_hidden, sector.clusters)))


def as_sector(sector: StarSector | None, cluster: StarCluster | None) -> tuple[StarSector, str]:
    """Return the sector, or a new one that holds the cluster, and the name of the request's field."""
    return (StarSector(clusters=[cluster]), "cluster") if cluster else (sector or StarSector(), "sector")


def chart_of(request: ChartRequest, *, required: bool = True) -> StarSector:
    """Return the request's chart, checked.

    For the players' edition, secrets are removed first, so that not even an error can depend on them.
    """
    loose: list[Thing] = [*request.systems, *request.special_locations]
    whole = request.sector or request.cluster
    if loose and whole:
        raise invalid("INVALID_FIELD", "Give one of sector, cluster and systems, not two.", "systems")
    if required and not loose and not whole:
        raise invalid("INVALID_FIELD", "Give a sector, a cluster or systems.", "sector")
    players = request.edition == ChartEdition.PLAYER
    if whole:
        sector, path = as_sector(request.sector, request.cluster)
        if players and is_wholly_hidden(sector):
            raise not_allowed("CONCEALED", HIDDEN_MAP, path)
        if players:
            sector = player_view(sector) or StarSector()
    else:
        seen = [view for thing in loose if (view := player_view(thing)) is not None] if players else loose
        sector = StarSector(clusters=gather(seen))
        path = ""
    if players:
        sector.secrecy = None
        for cluster in sector.clusters:
            cluster.secrecy = None
        for thing in things(sector):
            thing.secrecy = None
    return ready(sector, path, request.grid)
