"""The Gamekeeper's changes to a chart. Each touches one thing and leaves the rest."""

import re
from typing import Any, cast

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.names import suggestion
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.sector_pb import (
    ChartKnowledge,
    MainWorldKind,
    SpecialLocation,
    StarCluster,
    StarSector,
    StarSystem,
)
from starkeeper.gen.onedice.v1.sector_service_pb import SectorEdit
from starkeeper.systems.onedice.rules.sectors import sir
from starkeeper.systems.onedice.rules.sectors.chart import (
    Finder,
    Thing,
    label_of,
    only_clusters,
    put,
    ready_system,
    seed_of,
    things,
    values_of,
)
from starkeeper.systems.onedice.rules.sectors.editions import set_knowledge
from starkeeper.systems.onedice.rules.sectors.grid import position
from starkeeper.systems.onedice.rules.sectors.names import blind_id
from starkeeper.systems.onedice.rules.sectors.stars import roll_location
from starkeeper.systems.onedice.rules.sectors.systems import Fixed, SystemMaker
from starkeeper.systems.onedice.rules.sectors.tables import CODES
from starkeeper.systems.onedice.rules.sectors.worlds import ASTEROID, EXOTIC

_CLUSTER = re.compile(r"cluster *([0-9]{1,2})", re.IGNORECASE)
_OUTLASTS_A_REROLL = ("id", "external_id", "secrecy", "name", "remarks", "notes")
_NEVER_EMPTY = ("id", "cluster", "cell", "sir")
_MOST_LOCATIONS = 98


def apply_edit(
    sector: StarSector, whole: StarSector | StarCluster, edit: SectorEdit, maker: SystemMaker, label: str
) -> str:
    """Make a change and say what it was. `whole` is what the caller sent, and `label` names the sub-seed."""
    finder = Finder(sector)
    if edit.add + edit.remove + edit.reroll > 1:
        raise invalid("INVALID_FIELD", "An edit may add, remove or reroll, but only one of them.")
    if edit.add:
        if record_id(whole):
            edit.knowledge = edit.knowledge or ChartKnowledge.HIDDEN
        return _add(sector, finder, edit, maker, label)
    if not edit.id:
        return _relabel(whole, edit)
    if (cluster := _CLUSTER.fullmatch(edit.id.strip())) and finder.get(edit.id, "id") is None:
        return _relabel(only_clusters(sector, [int(cluster[1])], "id")[0], edit)
    thing = finder.thing(edit.id, "id")
    _take(sector, thing)
    if edit.remove:
        return f"{label_of(thing)} is taken off the map."
    changed = _changed(thing, edit, maker, f"{label}/{thing.id}" if edit.reroll else "")
    if edit.move_to:
        changed.cluster, changed.cell = finder.position(edit.move_to, "moveTo")
    return _settle(sector, changed, "moveTo" if edit.move_to else "system.cell")


def _add(sector: StarSector, finder: Finder, edit: SectorEdit, maker: SystemMaker, label: str) -> str:
    cluster, cell = finder.position(edit.id, "id")
    place = position(cluster, cell)
    ids = {thing.id for thing in things(sector)}
    new_id = blind_id(place, maker.dice.unseen(f"{seed_of(sector)}/{label}/{place}/id"), ids)
    thing: Thing = SpecialLocation() if edit.kind else StarSystem()
    thing.id = new_id
    thing.cluster = cluster
    thing.cell = cell
    return _settle(sector, _changed(thing, edit, maker, f"{label}/{place}"), "id")


def _relabel(target: StarSector | StarCluster, edit: SectorEdit) -> str:
    if extra := [field.json_name for field in edit if field.name not in ("id", "name", "notes")]:
        message = f"A cluster or sector takes only a name and notes, not {extra[0]}. Give the id of something in it."
        raise invalid("INVALID_TARGET", message, extra[0])
    _name_and_note(target, edit)
    return f"{target.name or 'The chart'} is relabelled."


def _name_and_note(target: StarSector | StarCluster | Thing, edit: SectorEdit) -> None:
    if edit.has_field("name"):
        target.name = sir.one_line(edit.name)
    if edit.notes:
        target.notes = edit.notes
    elif edit.has_field("notes"):
        target.clear_field("notes")


def _changed(thing: Thing, edit: SectorEdit, maker: SystemMaker, label: str) -> Thing:
    """Return the thing with the edit applied. If `label` is given, the thing is rolled again on that sub-seed."""
    is_system = isinstance(thing, StarSystem)
    if (is_system and edit.kind) or (not is_system and edit.system):
        field, noun = ("kind", "a star system") if edit.kind and not edit.add else ("system", "a special location")
        raise invalid("INVALID_TARGET", f"{label_of(thing)} is {noun}, so leave out {field}.", field)
    emptied = _clear(thing, edit)
    _name_and_note(thing, edit)
    set_knowledge(thing, edit.knowledge)
    if isinstance(thing, SpecialLocation):
        thing.kind = edit.kind or (roll_location(maker.dice.part(f"{label}/location")) if label else thing.kind)
        return thing
    with within("system"):
        values = values_of(edit.system) if edit.system else {}
        if label:
            kept = {field.local_name: thing[field] for field in thing if field.name in _OUTLASTS_A_REROLL}
            thing = roll_around({**kept, **values}, label, thing, maker)
            for field in emptied - {"name", *values}:
                thing.clear_field(cast(Any, field))
        else:
            _overwrite(thing, values)
        thing.sir = ""
        ready_system(thing)
    return thing


def roll_around(values: Fixed, label: str, place: StarSystem, maker: SystemMaker) -> StarSystem:
    """Check the given values, and roll the rest of a system. It takes the cell of `place`, unless they give one."""
    held = StarSystem(**values)
    ready_system(held)
    tidied = {field: getattr(held, field) for field in values if field != "name" or held.name}
    return maker.make(label, held.cluster or place.cluster, held.cell or place.cell, tidied)


def _clear(thing: Thing, edit: SectorEdit) -> set[str]:
    fields = {field.json_name: field for field in thing.desc().fields if field.name not in _NEVER_EMPTY}
    for index, name in enumerate(edit.clear):
        if name not in fields:
            message = f"{label_of(thing)} has no field {quoted(name)} that can be emptied.{suggestion(name, fields)}"
            raise invalid("INVALID_FIELD", message, f"clear[{index}]")
        del thing[fields[name]]
    return {fields[name].local_name for name in edit.clear}


def _overwrite(system: StarSystem, values: Fixed) -> None:
    """Set the values, and clear any old ones that would contradict them."""
    stale: list[str] = []
    if values.get("main_world") == MainWorldKind.SPACE_STATION:
        stale += [*CODES, "exotic_atmosphere", "tainted", "government_nature"]
    elif system.main_world == MainWorldKind.SPACE_STATION and values.keys() & set(CODES):
        stale.append("main_world")
    elif "size" in values and (values["size"] == ASTEROID) != (system.main_world == MainWorldKind.ASTEROID):
        system.main_world = MainWorldKind.ASTEROID if values["size"] == ASTEROID else MainWorldKind.PLANET
        stale.append("main_orbit")
    if values.get("atmosphere", EXOTIC) != EXOTIC:
        stale.append("exotic_atmosphere")
    if "orbits" in values and system.main_orbit > len(values["orbits"]):
        stale.append("main_orbit")
    for field in stale:
        system.clear_field(cast(Any, field))
    for field, value in values.items():
        setattr(system, field, value)


def _take(sector: StarSector, thing: Thing) -> None:
    """Take a thing off the map."""
    for cluster in sector.clusters:
        if cluster.number == thing.cluster:
            cluster.systems = [system for system in cluster.systems if system is not thing]
            cluster.special_locations = [location for location in cluster.special_locations if location is not thing]


def _settle(sector: StarSector, thing: Thing, field: str) -> str:
    """Put a thing in its cell if there is room, and return a line for the trace."""
    cluster = only_clusters(sector, [thing.cluster], field)[0]
    if isinstance(thing, SpecialLocation):
        if len(cluster.special_locations) == _MOST_LOCATIONS:
            raise not_allowed(
                "ILLEGAL_ACTION", f"A cluster holds {_MOST_LOCATIONS} special locations. Remove one.", field
            )
    elif there := next((other for other in cluster.systems if thing.cell and other.cell == thing.cell), None):
        message = f"{label_of(there)} is already in cell {position(thing.cluster, thing.cell)}. Choose another."
        raise not_allowed("ILLEGAL_ACTION", message, field)
    elif len(cluster.systems) == 49:
        raise not_allowed("ILLEGAL_ACTION", "A cluster holds 49 systems. Remove one.", field)
    put(thing, cluster)
    return f"Now: {sir.write_sir(thing) if isinstance(thing, StarSystem) else sir.write_location(thing)}"
