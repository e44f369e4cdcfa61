"""Brings a character, a ship or a fight up to date after an edit."""

from typing import Any, TypeVar

from starkeeper.core.errors import CallError, within
from starkeeper.core.names import Catalog, spelt_as
from starkeeper.engine.edits import Edit, check_scene, follow
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Fight
from starkeeper.gen.serenity.v1.gear_pb import Armour, Weapon
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.serenity.fight.scene import sheet
from starkeeper.systems.serenity.fight.setup import FIGHTS
from starkeeper.systems.serenity.rules.characters import fill_figures, ready, ready_ship, spell_attributes
from starkeeper.systems.serenity.rules.gear import ARMOUR_FIGURES, WEAPON_FIGURES, fill_armour, fill_weapon
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.steps import read_step
from starkeeper.systems.serenity.rules.travel import require_room_for_pods

Owner = TypeVar("Owner", Character, Ship)
Gear = TypeVar("Gear", Weapon, Armour)


def revise(edit: Edit[Any]) -> None:
    match edit.value:
        case Character():
            _revise_character(edit)
        case Ship():
            _revise_ship(edit)
        case Fight():
            _revise_fight(edit)


def _follow_figures(edit: Edit[Owner], figures: list[str]) -> None:
    """Work the figures out again. If the edit repairs an unreadable die, do not take them to have been set by hand."""
    follow(edit, figures, lambda one, _: fill_figures(one))
    before = edit.before
    if before is not None and not (read_step(before.vitality) and read_step(before.willpower)):
        edit.value.set_by_hand = list(before.set_by_hand)


def _revise_ship(edit: Edit[Ship]) -> None:
    ship = edit.value
    before = edit.before
    with refusals_about(ship):
        spell_attributes(ship)
        _follow_figures(edit, ["life_points"])
        ready_ship(ship, "")
        if before is None or _hold_of(ship) != _hold_of(before):
            require_room_for_pods(ship)


def _hold_of(ship: Ship) -> tuple[int | None, int]:
    return ship.cargo_tons if ship.has_field("cargo_tons") else None, ship.fuel_pods


def _revise_character(edit: Edit[Character]) -> None:
    character = edit.value
    with refusals_about(character):
        spell_attributes(character)
        for place, weapon in enumerate(edit.parts("weapons")):
            with within(f"weapons[{place}]"):
                _revise_weapon(weapon)
        for place, armour in enumerate(edit.parts("armour")):
            with within(f"armour[{place}]"):
                _revise_armour(armour)
    _follow_figures(edit, ["life_points", "starting_plot_points"])
    if _is_no_longer_mortal(edit):
        character.condition = Condition.UNSPECIFIED
    ready(character, House(edit.options))


def _is_no_longer_mortal(edit: Edit[Character]) -> bool:
    """Return whether they were down because their wounds reached their Life Points, and no longer do after the edit."""
    character = edit.value
    before = edit.before
    if before is None or not character.condition == before.condition == House(edit.options_before).mortally_wounded:
        return False
    return before.wounds >= before.life_points and character.wounds < character.life_points


def _is_listed(gear: Gear | None, catalog: Catalog[Gear]) -> bool:
    try:
        return gear is not None and catalog.get(gear.name) is not None
    except CallError:
        return False  # The name is ambiguous, so no entry can have given the gear its figures.


def _revise_weapon(edit: Edit[Weapon]) -> None:
    """Update a weapon from the catalogue, unless it is unlisted before or after the edit. Shots fired stay fired."""
    weapon = edit.value
    before = edit.before
    house = House(edit.options)
    fired = 0
    if (
        before is not None
        and weapon.has_field("loaded")
        and before.has_field("loaded")
        and weapon.loaded == before.loaded
    ):
        fired = max(0, before.magazine - before.loaded)
        weapon.clear_field("loaded")
    listed = _is_listed(weapon, house.weapons)
    if listed == _is_listed(before, House(edit.options_before).weapons):
        follow(edit, WEAPON_FIGURES if listed else ["skill"], lambda one, options: fill_weapon(one, House(options)))
    fill_weapon(weapon, house)
    if fired and weapon.magazine:
        weapon.loaded = max(0, weapon.magazine - fired)


def _revise_armour(edit: Edit[Armour]) -> None:
    house = House(edit.options)
    if _is_listed(edit.value, house.armour) and _is_listed(edit.before, House(edit.options_before).armour):
        follow(edit, ARMOUR_FIGURES, lambda one, options: fill_armour(one, House(options)))
    fill_armour(edit.value, house)


def _revise_fight(edit: Edit[Fight]) -> None:
    before = edit.before
    sides = [one.side for one in before.combatants] if before else []
    for place, part in enumerate(edit.parts("combatants", known_by="id")):
        with within(f"combatants[{place}].character"):
            _revise_combatant(part)
        if part.value.side not in sides:
            part.value.side = spelt_as(part.value.side, sides)
            sides.append(part.value.side)
    check_scene(FIGHTS, edit)


def _revise_combatant(edit: Edit[Combatant]) -> None:
    """Revise the combatant's character. A weapon that is renamed stays in hand, or on the ground."""
    combatant = edit.value
    character = edit.part(sheet(combatant), edit.before.character if edit.before else None)
    _revise_character(character)
    renamed = {one.before.name: one.value.name for one in character.parts("weapons") if one.before is not None}
    combatant.wielding = renamed.get(combatant.wielding, combatant.wielding)
    combatant.dropped = [renamed.get(name, name) for name in combatant.dropped]
    if combatant.has_field("down"):
        combatant.down = sheet(combatant).condition != Condition.ACTIVE
