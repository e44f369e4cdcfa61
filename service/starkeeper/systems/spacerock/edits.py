"""Works out a ship's figures again after an edit of the ship, or of a battle that holds it."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.errors import Problems, within
from starkeeper.core.messages import copy_of
from starkeeper.engine.edits import Edit, check_scene, follow
from starkeeper.engine.ids import record_id
from starkeeper.gen.spacerock.v1.battle_pb import Battle
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import Module, ModuleCondition, Ship
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.battle.setup import BATTLES
from starkeeper.systems.spacerock.rules.crew import seat_gunners
from starkeeper.systems.spacerock.rules.figures import (
    MODULE_FIGURES,
    SIZE_FIGURES,
    fill_module,
    given_fields,
    ready,
    short_of_systems,
    work_out,
)
from starkeeper.systems.spacerock.rules.ids import give_ids
from starkeeper.systems.spacerock.rules.ships import BASES, guns, refitting

_FROM_MODULES = (*(f"max_{figure}" for figure in BASES), "armour")


def revise(edit: Edit[Any]) -> None:
    match edit.value:
        case Ship():
            _revise_ship(edit)
        case Battle():
            _revise_battle(edit)


def _revise_battle(edit: Edit[Battle]) -> None:
    battle = edit.value
    before = edit.before or Battle()
    earlier = {
        (combatant.id, record_id(combatant.ship)): combatant.ship for combatant in before.combatants if combatant.id
    }
    for number, combatant in enumerate(battle.combatants):
        assert combatant.ship is not None
        with within(f"combatants[{number}].ship"):
            _revise_ship(edit.part(combatant.ship, earlier.get((combatant.id, record_id(combatant.ship)))))
    check_scene(BATTLES, edit)


def _revise_ship(edit: Edit[Ship]) -> None:
    ship = edit.value
    if edit.before is None:
        short_of_systems(ready(ship, edit.options)).refuse("ILLEGAL_BUILD")
        return
    before = copy_of(edit.before)
    work_out(before, edit.options_before)
    _take_unstated_maxima(ship, edit.before, before)
    modules = list(_module_edits(edit, before))
    _play_out_conditions(ship, before, modules)
    _revise_modules(ship, modules)
    _revise_figures(edit.part(ship, before))
    ready(ship, edit.options)
    if {gun.id for gun in guns(ship)} != {gun.id for gun in guns(before)}:
        seat_gunners(ship)
    if not short_of_systems(before):
        short_of_systems(ship).refuse("ILLEGAL_BUILD")


def _is_untouched(value: Any, before: Any, figure: str) -> bool:
    is_in_both = value.has_field(figure) and before.has_field(figure)
    return bool(is_in_both and getattr(value, figure) == getattr(before, figure))


def _take_unstated_maxima(ship: Ship, stored: Ship, worked_out: Ship) -> None:
    """Keep the maxima that a stored ship implied.

    One stored with `hull` 30 and no `maxHull` keeps a `maxHull` of 30.
    """
    for figure in BASES:
        full = f"max_{figure}"
        if _is_untouched(ship, stored, figure) and full not in given_fields(ship) | given_fields(stored):
            setattr(ship, full, getattr(worked_out, full))


def _module_edits(edit: Edit[Ship], before: Ship) -> Iterator[Edit[Module]]:
    """Pair each module with its earlier version: by id, or by name if it has no id. A module with no match is new."""
    ids = {module.id for module in edit.value.modules}
    by_id = {module.id: module for module in before.modules}
    unclaimed = [module for module in before.modules if module.id not in ids]
    for module in edit.value.modules:
        earlier = by_id.get(module.id)
        if not module.id and (earlier := next((one for one in unclaimed if one.name == module.name), None)):
            unclaimed.remove(earlier)
            module.id = earlier.id
        yield edit.part(module, earlier)


def _play_out_conditions(ship: Ship, before: Ship, modules: Sequence[Edit[Module]]) -> None:
    """Change the ship's figures as play would when a module is damaged or mended, or the ship is fried.

    This changes even the figures that were set by hand.
    """
    untouched = [figure for figure in (*BASES, *_FROM_MODULES) if _is_untouched(ship, before, figure)]
    is_fried = ship.has_field("systems") and not ship.systems
    with refitting(before):
        before.systems = 0 if is_fried else before.systems or 1
        for module in modules:
            if module.before is not None:
                module.before.condition = module.value.condition or ModuleCondition.WORKING
    for figure in untouched:
        setattr(ship, figure, getattr(before, figure))


def _revise_modules(ship: Ship, modules: Sequence[Edit[Module]]) -> None:
    """Work out each module again.

    One that is swapped for another in the catalogue gets a new id, and keeps its gunner.
    """
    swapped = {}
    for place, edit in enumerate(modules):
        module = edit.value
        before = edit.before
        with within(f"modules[{place}].name"):
            if before is None or catalog.modules(edit.options).get(module.name) is None:
                continue
            _revise_module(edit, before)
        if module.name != before.name:
            swapped[module.id] = module
            module.id = ""
    give_ids(ship.modules, lambda module: module.name)
    for member in ship.crew:
        if member.weapon in swapped:
            member.weapon = swapped[member.weapon].id


def _revise_module(edit: Edit[Module], before: Module) -> None:
    module = edit.value
    if module.name != before.name and not _is_listed(before, edit.options_before):
        _forget(module, before, MODULE_FIGURES)
    follow(edit, MODULE_FIGURES, _fill_module)
    if before.shield_die and module.shield_die != before.shield_die:  # Its shields were a roll of the other die.
        _forget(module, before, ["shields"])
        _fill_module(module, edit.options)


def _is_listed(module: Module, options: Options | None) -> bool:
    return any(entry.name == module.name for entry in catalog.modules(options))


def _fill_module(module: Module, options: Options | None) -> None:
    fill_module(module, catalog.modules(options))


def _forget(value: Any, before: Any, figures: Sequence[str]) -> None:
    """Clear each of these figures that the edit did not change, so that the rules work it out again."""
    for field in value.desc().fields:
        if field.name in figures and _is_untouched(value, before, field.name):
            del value[field]
            value.set_by_hand = [name for name in value.set_by_hand if name != field.json_name]


def _revise_figures(edit: Edit[Ship]) -> None:
    """Work out the ship's maxima again, keeping its damage. This never takes a score to 0, or raises one from 0."""
    ship = edit.value
    before = edit.before
    assert before is not None
    given = given_fields(ship)
    sent = {figure: getattr(ship, figure) for figure in BASES if figure in given}
    unbounded = [figure for figure in sent if f"max_{figure}" not in given]
    follow(edit, [*_size_figures(edit, before), *_FROM_MODULES], _work_out_unharmed)
    for figure, now in sent.items():
        full = getattr(ship, f"max_{figure}")
        least = min(1, BASES[figure])
        if now != getattr(before, figure):
            if figure in unbounded:
                setattr(ship, f"max_{figure}", max(full, now))
            setattr(ship, figure, now)
        elif now or not least:
            damage = max(0, getattr(before, f"max_{figure}") - now)
            setattr(ship, figure, max(least, full - damage))


def _size_figures(edit: Edit[Ship], before: Ship) -> Sequence[str]:
    """Return the names of the figures that follow from the size. None do if the size is not in the catalogue."""
    ship = edit.value
    with within("size"):
        is_listed = catalog.sizes(edit.options).get(ship.size) is not None
    was_listed = any(size.name == before.size for size in catalog.sizes(edit.options_before))
    if not is_listed and (ship.size == before.size or not was_listed):
        return ()
    if ship.size != before.size and not was_listed:
        _forget(ship, before, SIZE_FIGURES)
    return SIZE_FIGURES


def _work_out_unharmed(ship: Ship, options: Options | None) -> Problems:
    """Work out a ship as if it were undamaged, so that its current scores cannot raise its maxima.

    A score of 0 is kept.
    """
    for field in ship.desc().fields:
        if field.name in BASES and (ship[field] or not BASES[field.name]):
            del ship[field]
    return work_out(ship, options)
