"""Brings a ship, a battle or an empire up to date after an edit.

`Vessel` works out every figure of a ship, and none can be set by hand. This module clears away what an edit leaves
behind, such as damage to armour that was removed. It refuses values that the edit itself makes impossible.
"""

from typing import Any

from starkeeper.core.errors import CallError, invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.engine.edits import Edit, check_scene
from starkeeper.gen.empires.v1.battle_pb import Battle
from starkeeper.gen.empires.v1.catalog_pb import Role, Technology
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.gen.empires.v1.ship_pb import Damage, Fitting, Ship
from starkeeper.systems.empires.battle.setup import BATTLES
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.empires import check_empire
from starkeeper.systems.empires.rules.ships import Vessel, boxes_lost, engines_for


def revise(edit: Edit[Any]) -> None:
    match edit.value:
        case Ship():
            _revise_ship(edit.value, edit.before, Chart(edit.options), Chart(edit.options_before))
        case Battle():
            _revise_battle(edit)
        case Empire():
            check_empire(edit.value, Chart(edit.options))


def _revise_battle(edit: Edit[Battle]) -> None:
    battle = edit.value
    before = edit.before or Battle()
    chart = Chart(edit.options)
    chart_before = Chart(edit.options_before)
    earlier = {one.id: one.ship for fleet in before.fleets for one in fleet.combatants}
    for number, fleet in enumerate(battle.fleets):
        for place, combatant in enumerate(fleet.combatants):
            assert combatant.ship is not None
            with within(f"fleets[{number}].combatants[{place}].ship"):
                _revise_ship(combatant.ship, earlier.get(combatant.id), chart, chart_before)
    check_scene(BATTLES, edit)


def _revise_ship(ship: Ship, before: Ship | None, chart: Chart, chart_before: Chart) -> None:
    _tidy_allegiance(ship)
    if before is None:
        Vessel(ship, chart)
        return
    damage = ship.damage = ship.damage or Damage()
    was_destroyed = before.damage is not None and before.damage.destroyed
    if was_destroyed and _ran_out_of_boxes(before) and _has_a_box_back(ship, before):
        damage.destroyed = False
    is_afloat = not damage.destroyed
    _remove_old_engines(ship, before, chart, chart_before)
    _trim_to_the_fittings(ship, before, chart)
    if ship.name == before.name == before.hull:
        ship.name = ""  # It had its hull's name by default, so let the name follow the new hull.
    _prune_damage_order(ship, before, chart)
    Vessel(ship, chart)
    if is_afloat and damage.destroyed and boxes_lost(ship) <= boxes_lost(before):
        message = "This leaves the ship no boxes. Give it one back, or mark it as destroyed."
        raise invalid("INVALID_STATE", message, "damage.destroyed")


def _tidy_allegiance(ship: Ship) -> None:
    """Strip the names of the empire and the fleet. Ships are grouped by them, so a stray space would split a fleet."""
    for field in ("empire", "fleet"):
        if name := getattr(ship, field).strip():
            setattr(ship, field, name)
        elif ship.has_field(field):
            ship.clear_field(field)


def _ran_out_of_boxes(ship: Ship) -> bool:
    return ship.figures is not None and boxes_lost(ship) == ship.figures.max_boxes


def _has_a_box_back(ship: Ship, before: Ship) -> bool:
    now = ship.damage or Damage()
    then = before.damage or Damage()
    if now.armour_lost < then.armour_lost or now.generator_lost < then.generator_lost:
        return True
    return any(fitting.lost < earlier.lost for fitting, earlier in _kept_fittings(ship, before))


def _kept_fittings(ship: Ship, before: Ship) -> list[tuple[Fitting, Fitting]]:
    earlier = {fitting.id: fitting for fitting in before.fittings if fitting.id}
    return [(fitting, earlier[fitting.id]) for fitting in ship.fittings if fitting.id in earlier]


def _remove_old_engines(ship: Ship, before: Ship, chart: Chart, chart_before: Chart) -> None:
    """Remove the engines of the previous drive, if the new drive does not use them."""
    old = _engines_of(before, chart_before)
    new = _engines_of(ship, chart)
    if old and old != new and (engines := chart.technologies.get(old)):
        ship.fittings = [fitting for fitting in ship.fittings if chart.technologies.get(fitting.name) is not engines]


def _engines_of(ship: Ship, chart: Chart) -> str:
    """Return the name of the engines that the ship's drive needs. An unknown drive needs none, so it can be fixed."""
    try:
        engines = None if ship.orbital_base else engines_for(chart.drives.find(ship.drive), chart)
    except CallError:
        return ""
    return engines.name if engines else ""


def _trim_to_the_fittings(ship: Ship, before: Ship, chart: Chart) -> None:
    """Cut old damage down to the boxes that remain, and clear the weapon of a mount that is no longer axial."""

    def technology_of(fitting: Fitting) -> Technology:
        with within(f"fittings[{ship.fittings.index(fitting)}]"):
            return chart.technologies.find(fitting.name, "name")

    armour = sum(technology_of(fitting).armour for fitting in ship.fittings)
    if ship.damage and before.damage and ship.damage.armour_lost == before.damage.armour_lost:
        ship.damage.armour_lost = min(ship.damage.armour_lost, armour)
    for fitting, earlier in _kept_fittings(ship, before):
        technology = technology_of(fitting)
        if fitting.lost == earlier.lost:
            fitting.lost = min(fitting.lost, technology.boxes)
        if fitting.weapon == earlier.weapon and technology.role != Role.AXIAL:
            fitting.weapon = ""


def _prune_damage_order(ship: Ship, before: Ship, chart: Chart) -> None:
    unordered = copy_of(ship)
    unordered.damage_order = []
    ids = {part.fitting.id for part in Vessel(unordered, chart).parts}
    gone = {fitting.id for fitting in before.fittings} - ids
    ship.damage_order = [each for each in ship.damage_order if each not in gone]
