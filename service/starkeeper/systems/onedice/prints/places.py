"""A map in a pack: its atlas, and a handout for each world, station and special location."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from starkeeper.core.messages import copy_of
from starkeeper.engine.prints import Place
from starkeeper.gen.onedice.v1.atlas_service_pb import AtlasForm, PrintSirsRequest
from starkeeper.gen.onedice.v1.sector_pb import (
    ChartEdition,
    MainWorldKind,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.views import is_hidden, player_view
from starkeeper.systems.onedice.prints.atlas import Atlas
from starkeeper.systems.onedice.prints.maps import orbits_of, ships_on
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import Thing, label_of, position_of, things, things_in, title_of
from starkeeper.systems.onedice.rules.sectors.editions import as_sector, chart_of, is_wholly_hidden
from starkeeper.systems.onedice.rules.sectors.explain import describe, explain, location_words
from starkeeper_pdf import blocks as b
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section
from starkeeper_pdf.star_orbits import orbits_block
from starkeeper_pdf.theme import theme_for
from starkeeper_pdf.world_picture import World, draw_world

StarChart = StarSector | StarCluster
_MOST_IN_FULL = 4
"""If a sector has more clusters than this, a pack has only those with a ship or a noted place."""
_RATINGS = ("port", "population", "civilization", "government", "security")


def _request(star_map: StarChart, edition: ChartEdition) -> PrintSirsRequest:
    copy = copy_of(star_map)
    if isinstance(copy, StarSector):
        return PrintSirsRequest(sector=copy, edition=edition)
    return PrintSirsRequest(cluster=copy, edition=edition)


def _ships(cast: Sequence[Any], star_map: StarChart, edition: ChartEdition) -> list[Ship]:
    return ships_on([one for one in cast if isinstance(one, Ship)], star_map, edition)


def places(star_map: StarChart, party: Sequence[Any]) -> list[Place]:
    sector = chart_of(_request(star_map, ChartEdition.GAMEKEEPER))
    positions = [ship.position for ship in _ships(party, star_map, ChartEdition.PLAYER)]
    visited = {(position.cluster, position.cell) for position in positions if position}
    found = []
    for cluster in sector.clusters:
        is_charted = sector.secrecy is None and cluster.secrecy is None
        for thing in things_in(cluster):
            place = Place(
                id=thing.id,
                name=label_of(thing),
                is_open=is_charted and thing.secrecy is None,
                is_on_players_map=is_charted and not is_hidden(thing),
                has_the_party=(thing.cluster, thing.cell) in visited,
                notes=thing.notes,
                handout=partial(_handout, thing, cluster.name if is_charted else ""),
            )
            found.append(place)
    return found


def atlas(
    star_map: StarChart, cast: Sequence[Any], noted: Sequence[Place], is_gamekeepers: bool, page: PageSetup
) -> Report | None:
    """Return None if players do not know of the map."""
    edition = ChartEdition.GAMEKEEPER if is_gamekeepers else ChartEdition.PLAYER
    request = _request(star_map, edition)
    if not is_gamekeepers and is_wholly_hidden(as_sector(request.sector, request.cluster)[0]):
        return None
    sector = chart_of(request)
    if not sector.clusters:
        return None
    ships = _ships(cast, star_map, edition)
    form = AtlasForm.FULL
    if len(sector.clusters) > _MOST_IN_FULL:
        ids = {place.id for place in noted}
        used = {thing.cluster for thing in things(sector) if thing.id in ids}
        used |= {ship.position.cluster for ship in ships if ship.position}
        if wanted := [cluster for cluster in sector.clusters if cluster.number in used]:
            sector.clusters = wanted
        else:
            form = AtlasForm.MAPS
    words = "Gamekeeper's edition" if is_gamekeepers else "Players' edition"
    return Atlas(sector, title_of(sector), words, form, page, ships).report()


def _handout(thing: Thing, cluster_name: str, page: PageSetup) -> Section:
    """Return a place's handout, which shows it as players will know it once it is revealed."""
    revealed = copy_of(thing)
    revealed.secrecy = None
    seen = player_view(revealed)
    assert seen is not None
    if isinstance(seen, SpecialLocation):
        kind = sir.kind_words(seen)
        blocks: list[b.Block] = [b.Paragraph(location_words(seen))]
    else:
        kind = "Space station" if seen.main_world == MainWorldKind.SPACE_STATION else "Star system"
        blocks = _system(seen, page)
    where = f"{cluster_name} {position_of(seen)}".strip()
    blocks += [b.Heading("What we learn here"), b.WriteIn(2, fill=True)]
    return Section(label_of(seen), blocks, " · ".join(filter(None, [kind, where])), one_page=True, size=11)


def _system(system: StarSystem, page: PageSetup) -> list[b.Block]:
    facts = b.KeyValues(describe(system) or [("Survey", "Nothing is known of this system.")])
    world = _world(system)
    blocks: list[b.Block] = [facts]
    if world is not None:
        blocks = [b.Columns([[b.Picture(draw_world(world, theme_for(page)))], [facts]], (1, 1.5))]
    meanings = {code.field: code for code in explain(system).codes if code.code != "?"}
    ratings = [meanings[field] for field in _RATINGS if field in meanings]
    blocks.append(b.Figures([b.Figure(rating.field.title(), rating.code) for rating in ratings]))
    if system.stars:
        blocks += [b.Heading("The system"), orbits_block(orbits_of(system), page)]
    return [*blocks, b.Paragraph(system.sir, "small", lead="Space Index Reference")]


def _world(system: StarSystem) -> World | None:
    if system.main_world == MainWorldKind.SPACE_STATION:
        return World(system.name, "station")
    if not system.has_field("size"):
        return None
    if not system.size:
        return World(system.name, "asteroid")
    return World(system.name, "planet", system.water, system.atmosphere > 0, system.moons)
