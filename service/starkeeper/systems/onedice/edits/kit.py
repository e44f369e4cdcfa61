"""What follows from an edit of a weapon or a piece of gear, or of the homebrew that it came from."""

from collections.abc import Callable, Sequence
from typing import Any

from starkeeper.core.errors import within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import Catalog
from starkeeper.engine.edits import Edit, WorkOut, follow
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment


def revise_weapons(edit: Edit[Any]) -> None:
    """Revise the weapons of a character or a vehicle."""
    for place, weapon in enumerate(edit.parts("weapons")):
        with within(f"weapons[{place}]"):
            revise_gear(weapon, "attachments")
            _follow_entry(weapon, catalog.weapons, equipment.WEAPON_FIGURES, _fill_weapon)


def revise_gear(edit: Edit[Any], field: str) -> None:
    for place, item in enumerate(edit.parts(field)):
        with within(f"{field}[{place}]"):
            _follow_entry(_with_effects_filled(item), catalog.gear, equipment.GEAR_FIGURES, _fill_gear)


def _fill_weapon(weapon: Weapon, options: Options | None) -> None:
    equipment.fill_weapon(weapon, catalog.weapons(options), catalog.gear(options))


def _fill_gear(item: Gear, options: Options | None) -> None:
    equipment.fill_gear(item, catalog.gear(options))


def _with_effects_filled(edit: Edit[Gear]) -> Edit[Gear]:
    """Fill in the stored item's effects before comparing them.

    Effects are compared as a whole, so a shield stored without `energy_only` would otherwise look set by hand.
    """
    if edit.before is None or edit.before.effects is None:
        return edit
    before = copy_of(edit.before)
    _fill_gear(before, edit.options_before)
    if edit.value.effects == edit.before.effects and before.effects is not None:
        edit.value.effects = copy_of(before.effects)
    return edit.part(edit.value, before)


def _follow_entry(
    edit: Edit[Any], known: Callable[[Options | None], Catalog[Any]], figures: Sequence[str], fill: WorkOut[Any]
) -> None:
    """Update an item's figures from the catalogue entry of its name. A custom name or figure is left alone."""
    value = edit.value
    before = edit.before
    entry = known(edit.options).get(value.name, "name")
    was = known(edit.options_before).get(before.name, "name") if before else None
    if entry is not None and was is None and before is not None and value.name != before.name:
        was = _entry_behind(before, known(edit.options_before), figures)
        edit = edit.part(value, _named(before, was.name) if was else before)
    if entry is None or was is None or (entry == was and value == before):
        fill(value, edit.options)
        return
    if value.notes == was.notes:
        value.notes = entry.notes
    follow(edit, figures, fill)


def _entry_behind(item: Any, entries: Catalog[Any], figures: Sequence[str]) -> Any:
    """Return the catalogue entry that has exactly the figures of a renamed item, if there is one."""
    return next((one for one in entries if all(getattr(one, name) == getattr(item, name) for name in figures)), None)


def _named(item: Any, name: str) -> Any:
    named = copy_of(item)
    named.name = name
    return named
