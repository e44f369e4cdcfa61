from collections.abc import Iterable, Sequence

from starkeeper.core.errors import invalid, within
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import sector_service_pb as pb
from starkeeper.gen.onedice.v1.sector_pb import ChartKnowledge, StarCluster, StarSector, StarSystem
from starkeeper.systems.onedice.edits.maps import refresh_position
from starkeeper.systems.onedice.rules.sectors.chart import (
    Finder,
    Thing,
    label_of,
    only_clusters,
    ready,
    things,
    things_in,
    values_of,
)
from starkeeper.systems.onedice.rules.sectors.clusters import fill_sector
from starkeeper.systems.onedice.rules.sectors.dice import ChartDice
from starkeeper.systems.onedice.rules.sectors.editing import apply_edit, roll_around
from starkeeper.systems.onedice.rules.sectors.editions import (
    KNOWLEDGE_WORDS,
    as_sector,
    default_knowledge,
    knowledge_of,
    set_knowledge,
)
from starkeeper.systems.onedice.rules.sectors.explain import explain
from starkeeper.systems.onedice.rules.sectors.grid import CLUSTERS, Grid, position
from starkeeper.systems.onedice.rules.sectors.names import Names
from starkeeper.systems.onedice.rules.sectors.news import some_of, telling_changes
from starkeeper.systems.onedice.rules.sectors.systems import SystemMaker, house_rules

_RULINGS = ("sir-format", "sir-location", "table-2b", "main-world-body", "optional-tables")


def generate_star_system(request: pb.GenerateStarSystemRequest, roll: Narrator) -> pb.GenerateStarSystemResponse:
    maker = SystemMaker(ChartDice(roll, listed=True), house_rules(request.options), Names(), explain=roll)
    with within("fixed"):
        system = roll_around(values_of(request.fixed or StarSystem()), "system", StarSystem(cell=1), maker)
    system.id = system.id or position(system.cluster, system.cell)
    return pb.GenerateStarSystemResponse(system=system, explanation=explain(system))


def generate_cluster(request: pb.GenerateClusterRequest, roll: Narrator) -> pb.GenerateClusterResponse:
    cluster = request.fixed or StarCluster()
    _generate(request, StarSector(clusters=[cluster]), (), roll)
    if roll.trace.seed:
        cluster.seed = roll.trace.seed
    return pb.GenerateClusterResponse(cluster=cluster)


def generate_sector(request: pb.GenerateSectorRequest, roll: Narrator) -> pb.GenerateSectorResponse:
    sector = request.fixed or StarSector()
    if len(sector.clusters) == 1:
        sector.clusters[0].number = sector.clusters[0].number or 1
    _generate(request, sector, request.clusters or range(1, CLUSTERS + 1), roll)
    if roll.trace.seed:
        sector.seed = roll.trace.seed
    return pb.GenerateSectorResponse(sector=sector)


def _generate(
    request: pb.GenerateClusterRequest | pb.GenerateSectorRequest,
    sector: StarSector,
    numbers: Iterable[int],
    roll: Narrator,
) -> None:
    # Checking a system reads its `sir` into its fields, so first note which of them the caller fixed.
    with within("fixed"):
        held = [(system, values_of(system)) for cluster in sector.clusters for system in cluster.systems]
    ready(sector, "fixed" if numbers else "fixed.cluster", request.grid)
    if unplaced := next((thing for thing in things(sector) if not thing.cell), None):
        raise invalid("INVALID_FIELD", f"{label_of(unplaced)} has no cell. Say which cell it is fixed in.", "fixed")
    fixed = {system.id: {field: getattr(system, field) for field in (*values, "id")} for system, values in held}
    dice = ChartDice(roll, listed=request.dice is not None and request.dice.list_rolls)
    fill_sector(sector, numbers, fixed, SystemMaker(dice, house_rules(request.options), _names_in(sector)))
    default_knowledge(sector, request.knowledge)
    for cluster in sector.clusters:
        systems = counted(len(cluster.systems), "star system")
        with roll.secretly():
            roll.say(
                f"{cluster.name}: {systems}, {counted(len(cluster.special_locations), 'special location')}.", about=()
            )
    for ruling in _RULINGS:
        roll.cite(ruling)


def _names_in(sector: StarSector) -> Names:
    return Names([sector.name, *(part.name for part in sector.clusters), *(thing.name for thing in things(sector))])


def edit_sector(request: pb.EditSectorRequest, roll: Narrator) -> pb.EditSectorResponse:
    sector, path = as_sector(request.sector, request.cluster)
    ready(sector, path)
    names = _names_in(sector)
    maker = SystemMaker(ChartDice(roll, listed=True), house_rules(request.options), names, explain=roll)
    with telling_changes(sector, roll), roll.secretly():
        for index, edit in enumerate(request.edits):
            with within(f"edits[{index}]"):
                roll.say(apply_edit(sector, request.cluster or sector, edit, maker, f"edit {index}"), about=())
        ready(sector, path)
    for ship in request.ships:
        refresh_position(ship, request.cluster or sector)
    return pb.EditSectorResponse(sector=request.sector, cluster=request.cluster, ships=request.ships)


def reveal_sector(request: pb.RevealSectorRequest, roll: Narrator) -> pb.RevealSectorResponse:
    sector = ready(*as_sector(request.sector, request.cluster))
    with telling_changes(sector, roll), roll.secretly():
        changed = _reveal(request, sector)
        places = some_of(list(map(label_of, changed))) or "no place"
        if request.map and not changed:
            places = "the map"
        roll.say(f"The Gamekeeper marks {places} as {KNOWLEDGE_WORDS[request.knowledge]}.", about=())
    ids = [thing.id for thing in changed]
    return pb.RevealSectorResponse(sector=request.sector, cluster=request.cluster, changed_ids=ids)


def _reveal(request: pb.RevealSectorRequest, sector: StarSector) -> list[Thing]:
    """Set what players know, and return the places that change."""
    changed = []
    for thing in _chosen(request, sector):
        before = thing.secrecy
        better = knowledge_of(thing) > request.knowledge or (
            knowledge_of(thing) == request.knowledge == ChartKnowledge.POSITION_ONLY
            and bool(before and before.revealed_fields)
        )
        if not (request.keep_known and better):
            set_knowledge(thing, request.knowledge)
        if thing.secrecy != before:
            changed.append(thing)
    for whole in _chosen_maps(request, sector):
        if request.knowledge != ChartKnowledge.HIDDEN:
            set_knowledge(whole, ChartKnowledge.KNOWN)
        elif not request.keep_known:
            set_knowledge(whole, ChartKnowledge.HIDDEN)
    return changed


def _chosen_maps(request: pb.RevealSectorRequest, sector: StarSector) -> Sequence[StarSector | StarCluster]:
    if not request.map:
        return []
    if request.everything:
        return [sector, *sector.clusters]
    return only_clusters(sector, request.clusters) if request.clusters else [request.cluster or sector]


def _chosen(request: pb.RevealSectorRequest, sector: StarSector) -> list[Thing]:
    if not (request.ids or request.clusters or request.around or request.everything or request.map):
        raise invalid("INVALID_FIELD", "Say what to change: give ids, clusters, around, everything or map.", "ids")
    finder = Finder(sector)
    chosen = [finder.thing(text, f"ids[{index}]") for index, text in enumerate(request.ids)]
    if request.clusters or request.everything:
        clusters = only_clusters(sector, () if request.everything else request.clusters)
        chosen += [thing for cluster in clusters for thing in things_in(cluster)]
    if request.around:
        grid = Grid(sector.grid, house_rules(request.options).diagonal_jumps)
        centre = grid.spot(*finder.place(request.around, "around"))
        reach = request.distance if request.has_field("distance") else 1
        placed = (thing for thing in things(sector) if thing.cell)
        chosen += [thing for thing in placed if grid.distance(centre, grid.spot(thing.cluster, thing.cell)) <= reach]
    return chosen
