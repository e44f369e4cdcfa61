"""What follows from an edit of a character, some mooks or a vehicle."""

import re
from contextlib import suppress
from typing import Any, Literal

from starkeeper.core.errors import CallError, Problems, invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.engine.edits import Edit, follow
from starkeeper.gen.onedice.v1.character_pb import Character, EffectiveFigures
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.edits.kit import revise_gear, revise_weapons
from starkeeper.systems.onedice.edits.levels import follow_points, take_due_levels
from starkeeper.systems.onedice.edits.money import revise_purse
from starkeeper.systems.onedice.edits.species import follow_skill_abilities, follow_species
from starkeeper.systems.onedice.rules import equipment, vehicles
from starkeeper.systems.onedice.rules.characters import (
    PRINTED_FIGURES,
    called,
    keep_as_printed,
    ready,
    traits_of,
    work_out,
)
from starkeeper.systems.onedice.rules.checks import weapon_attempt
from starkeeper.systems.onedice.rules.mooks import ready_mooks
from starkeeper.systems.onedice.rules.species import species_of

_FIGURES = (*PRINTED_FIGURES, "level", "max_stunt_points")
_COPY_NUMBER = re.compile(r" \d+$")


def revise_character(edit: Edit[Character]) -> None:
    character = edit.value
    revise_purse(character, edit.before)
    weapons = list(character.weapons)
    excused: set[str] = set()
    if edit.before is None:
        if character.effective:
            _keep_props_as_gear(character, edit.options)
        ready(character, options=edit.options)
    else:
        revise_weapons(edit)
        revise_gear(edit, "gear")
        before = _as_played(edit.before, edit.options_before)
        # A stored weapon that cannot be rolled must not stand in the way of other edits.
        excused = {weapon.name for weapon in before.weapons if _cannot_roll(before, weapon)}
        _follow(edit.part(character, before))
    for place, weapon in enumerate(weapons):
        if weapon.name not in excused and any(weapon is kept for kept in character.weapons):
            with within(f"weapons[{place}]"):
                weapon_attempt(character, weapon)


def _keep_props_as_gear(character: Character, options: Options | None) -> None:
    """Move each weapon that is only a name, and so cannot attack, to the gear. Rosters do the same."""
    equipment.fill_in(character, options)
    props = [
        weapon for weapon in character.weapons if all(field.name == "name" or not weapon[field] for field in weapon)
    ]
    character.weapons = [weapon for weapon in character.weapons if weapon not in props]
    character.gear += [Gear(name=weapon.name) for weapon in props]


def _as_played(stored: Character, options: Options | None) -> Character:
    """Return a copy of a stored character with its figures filled in, even if a call would refuse it."""
    character = copy_of(stored)
    with suppress(CallError):
        ready(character, options=options)
    # One of the catalogue's characters keeps its printed figures, however it came to be stored.
    name = _COPY_NUMBER.sub("", character.name)
    printed = catalog.NPCS.get(name) if character.npc else None
    if printed and printed.experience_value == character.experience_value:
        same = [figure for figure in PRINTED_FIGURES if getattr(printed, figure) == getattr(character, figure)]
        keep_as_printed(character, same, options)
    return character


def _cannot_roll(character: Character, weapon: Weapon) -> bool:
    try:
        weapon_attempt(character, weapon)
    except CallError:
        return True
    return False


def _follow(edit: Edit[Character]) -> None:
    character = edit.value
    before = edit.before
    assert before is not None
    condition = character.condition
    level_is_given = character.level not in (0, before.level)
    follow_species(edit)
    follow_skill_abilities(edit)
    take_due_levels(edit)
    _follow_figures(edit)
    if not level_is_given:
        follow_points(edit)
    character.effective = character.effective or before.effective or EffectiveFigures()
    ready(character, options=edit.options)
    if condition and condition not in (before.condition, character.condition):
        message = f"{called(character)} cannot be {condition.name.lower()} with Health {character.health}. Change both."
        raise invalid("INVALID_STATE", message, "condition")
    _check_species_limits(character, before)


def _follow_figures(edit: Edit[Character]) -> None:
    """Work the figures out again, keeping the damage taken and the Stunt Points spent."""
    character = edit.value
    before = edit.before
    assert before is not None
    keeps_damage = _is_untouched(edit, "health")
    keeps_spending = _is_untouched(edit, "stunt_points")
    # `work_out` raises the maximum to fit the Stunt Points left, so leave those out while it runs.
    unspent = copy_of(before)
    unspent.clear_field("stunt_points")
    left = character.stunt_points if character.has_field("stunt_points") else None
    if keeps_spending or character.has_field("max_stunt_points"):
        character.clear_field("stunt_points")
    lost_its_species = character.species == before.species and species_of(character, edit.options) is None
    follow(edit.part(character, unspent), _FIGURES if lost_its_species else (*_FIGURES, "traits"), work_out)
    if keeps_damage:
        character.health = _health_after(before, character.max_health)
    if keeps_spending:
        character.stunt_points = max(0, before.stunt_points + character.max_stunt_points - before.max_stunt_points)
    elif left is not None:
        character.stunt_points = left


def _is_untouched(edit: Edit[Any], field: Literal["health", "stunt_points"]) -> bool:
    return bool(edit.value.has_field(field) and getattr(edit.value, field) == getattr(edit.before, field))


def _health_after(before: Character | Vehicle, max_health: int) -> int:
    """Return Health with the same damage under a new maximum. This never takes anyone to 0, or up from it."""
    if not before.health or max_health == before.max_health:
        return before.health
    return min(max(before.health + max_health - before.max_health, 1), max_health)


def _check_species_limits(character: Character, before: Character) -> None:
    """Refuse to take an Adventurer past their species' limits. One who was built past them stays as they are."""
    if character.npc:
        return
    traits = traits_of(character)
    caps = {"strong": traits.strong_cap or None, "quick": traits.quick_cap or None, "psi": 0 if traits.no_psi else None}
    problems = Problems()
    for ability, cap in caps.items():
        score = getattr(character, ability)
        is_new = score > getattr(before, ability) or character.species != before.species
        if cap is not None and score > cap and is_new:
            limit = f"{ability.title()} stops at {cap} for {character.species or called(character)}"
            problems.add(ability, f"{limit}, so it cannot be {score}. To waive that, change their traits too.")
    problems.refuse("ILLEGAL_BUILD")


def revise_mooks(edit: Edit[Mooks]) -> None:
    ready_mooks(edit.value)


def revise_vehicle(edit: Edit[Vehicle]) -> None:
    vehicle = edit.value
    excused = {weapon.name for weapon in edit.before.weapons if not weapon.skill} if edit.before else set()
    if edit.before is not None:
        revise_weapons(edit)
        before = copy_of(edit.before)
        with suppress(CallError):
            vehicles.ready_vehicle(before, edit.options_before)
        _follow_model(edit.part(vehicle, before))
    vehicles.ready_vehicle(vehicle, edit.options)
    for place, weapon in enumerate(vehicle.weapons):
        if weapon.name not in excused:
            with within(f"weapons[{place}]"):
                equipment.skill_of(weapon)


def _follow_model(edit: Edit[Vehicle]) -> None:
    """Update a vehicle's figures from the model that it is named after. Both names must be in the catalogue."""
    vehicle = edit.value
    before = edit.before
    assert before is not None
    keeps_damage = _is_untouched(edit, "health")
    model = vehicles.VEHICLES.get(vehicle.name)
    was = vehicles.VEHICLES.get(before.name)
    if model and was and (model is not was or vehicle.set_by_hand or not vehicle.has_field("max_health")):
        follow(edit, (*vehicles.FIGURES, "weapons"), vehicles.take_model)
    if keeps_damage and vehicle.max_health:
        vehicle.health = _health_after(before, vehicle.max_health)
