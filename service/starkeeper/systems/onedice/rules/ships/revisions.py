"""Brings an edited ship's figures up to date.

The ship is designed twice, from its inputs before the edit and after it. If a figure matched the old design and the
edit left it alone, it takes its value from the new design. `engine.edits.follow` does this for a message's own fields,
but a ship also has figures in its crew, fittings and weapons.
"""

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

from protobuf import Message

from starkeeper.core.errors import CallError, Problems
from starkeeper.core.messages import copy_of
from starkeeper.core.names import Catalog, name_key, nearest
from starkeeper.engine.edits import Edit
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraft, ShipFittings, ShipModel, ShipWeapon, ShipWeaponKind
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS, hold_to_bounds
from starkeeper.systems.onedice.rules.ships import building, catalog, designs
from starkeeper.systems.onedice.rules.ships.catalog import standard_price
from starkeeper.systems.onedice.rules.ships.figures import complete_ship, ready_ship
from starkeeper.systems.onedice.rules.ships.small_crews import berths
from starkeeper.systems.onedice.rules.ships.standards import TORPEDOES, WEAPON_NAMES, fittings_of

_BASIS = ("strong", "size", "tech_level", "eras", "creature")
"""The figures that come from the model, and that other figures depend on."""
_FIGURES = ("quick", "clever", "max_health", "defence", "move", "jump", "early_jump", "cargo_capacity", "skill")
_CREW_FIGURES = ("strong", "quick", "clever", "defence", "fewest", "population")
_FITTINGS = [field.name for field in ShipFittings.desc().fields]
_UNSET_IS_A_CHOICE = frozenset({"early_jump", "eras", "fuel_extractor", "warp_reactor", "sickbay"})


class _Versions(NamedTuple):
    """Four versions of a ship, or of one part of it: as edited, as it was, and as each design has it."""

    value: Any
    before: Any
    old_design: Any
    new_design: Any

    def part(self, name: str) -> "_Versions":
        return _Versions(*(getattr(version, name) for version in self))


class _Follower:
    def __init__(self, before: Ship, *, refills: bool) -> None:
        self._remembered = before.set_by_hand
        self._refills = refills
        """Whether a figure that the edit leaves out is filled in again. That needs a model in the catalogue."""
        self.set_by_hand: list[str] = []

    def follow(self, versions: _Versions, names: Iterable[str], path: str = "") -> None:
        value, before, old, new = versions
        fields = {field.name: field for field in value.desc().fields}
        for name in names:
            field = fields[name]
            label = path + field.json_name
            if field in before and field not in value and name not in _UNSET_IS_A_CHOICE:
                follows = self._refills
            elif value[field] != before[field]:
                follows = False
            else:
                follows = before[field] == old[field] and label not in self._remembered
                if not follows and value[field] == new[field]:
                    self.set_by_hand.append(label)
            if follows and (value[field] != new[field] or field not in value):
                _take(value, new, name)


def _take(value: Message[Any], source: Message[Any], name: str) -> None:
    if source.has_field(name):
        setattr(value, name, copy(getattr(source, name)))
    else:
        value.clear_field(name)


def revise_figures(edit: Edit[Ship]) -> None:
    ship = edit.value
    before = _completed(edit)
    if before is None or not (ship.has_field("strong") or ship.has_field("max_health")):
        complete_ship(ship, edit.options)
    else:
        _follow(edit._replace(before=before))
    _check_improvements(ship, before, catalog.models(edit.options))
    ready_ship(ship, edit.options)
    hold_to_bounds(ship)


def _completed(edit: Edit[Ship]) -> Ship | None:
    """Return a completed copy of the ship before the edit, or None if it had no figures that could be stale."""
    if edit.before is None or not (edit.before.has_field("strong") or edit.value.has_field("strong")):
        return None
    before = copy_of(edit.before)
    try:
        complete_ship(before, edit.options_before)
    except CallError:
        return None
    return before


def _follow(edit: Edit[Ship]) -> None:
    ship = edit.value
    before = edit.before
    assert before is not None
    was_known = catalog.models(edit.options_before)
    known = catalog.models(edit.options)
    listed = known.get(ship.model, "model")
    if ship.model != before.model and was_known.get(before.model) and _is_misspelt(ship.model, known):
        listed = known.find(ship.model, "model")
    old_model = was_known.get(before.model) or (ship.model == before.model and listed) or designs.own_model(before)
    new_model = listed or old_model
    ship.model = listed.name if listed else ship.model
    if ship.name == before.name == before.model and listed:
        ship.name = listed.name
    follower = _Follower(before, refills=listed is not None)

    plain = _Versions(ship, before, designs.design(old_model, [], None), designs.design(new_model, [], None))
    follower.follow(plain, _BASIS)
    if all(plain.part("crew")):
        follower.follow(plain.part("crew"), ["max_health"], "crew.")

    old = designs.design(designs.basis_of(before, old_model), before.improvements, standard_price(old_model, was_known))
    new = designs.design(designs.basis_of(ship, new_model), ship.improvements, standard_price(new_model, known))
    versions = _Versions(ship, before, old, new)
    ship.fittings = ship.fittings or copy_of(fittings_of(new))
    follower.follow(versions, _FIGURES)
    follower.follow(versions.part("fittings"), _FITTINGS, "fittings.")
    _follow_crew(versions, follower)
    _follow_weapons(edit, versions, follower)
    bought = _follow_craft(versions)
    _follow_price(versions, _craft_price(bought.value, known) - _craft_price(bought.before, was_known))
    if ship.improvements != before.improvements or new.improvements != old.improvements:
        ship.improvements = new.improvements
    ship.set_by_hand = follower.set_by_hand
    _keep_damage(ship, before)


def _is_misspelt(name: str, known: Catalog[ShipModel]) -> bool:
    """Whether a name is a misspelt model, such as `Frigat`. `Heavy Frigate` is a name of the Gamekeeper's own."""
    meant = nearest(name, (model.name for model in known))
    return meant is not None and name_key(meant) not in name_key(name)


def _follow_crew(versions: _Versions, follower: _Follower) -> None:
    crews = versions.part("crew")
    if all(crews):
        follower.follow(crews, _CREW_FIGURES, "crew.")
    elif crews.value == crews.before and _crew_figures(crews.before) == _crew_figures(crews.old_design):
        versions.value.crew = crews.new_design


def _crew_figures(crew: Any) -> list[int]:
    return [getattr(crew, name) for name in ("max_health", *_CREW_FIGURES)] if crew else []


def _follow_weapons(edit: Edit[Ship], versions: _Versions, follower: _Follower) -> None:
    """Update the weapons, matching them by name. One that was added or altered by hand stays as it is."""
    old, new = ({weapon.name: weapon for weapon in ship.weapons} for ship in versions[2:])
    kept = []
    for weapon, before, *_ in edit.parts("weapons"):
        name = weapon.name = weapon.name or WEAPON_NAMES[weapon.kind]
        if before and before.name == name and weapon.kind != before.kind:
            _change_kind(weapon, before)
        elif before and name in old and name in new:
            arms = _Versions(weapon, before, old[name], new[name])
            follower.follow(arms, ["kind", "count", "damage"], f"weapons.{name}.")
        elif name in old and _arm_figures(weapon) == _arm_figures(old[name]) and name not in new:
            continue
        if weapon.kind != ShipWeaponKind.CONVENTIONAL_TORPEDOES:
            weapon.clear_field("remaining")
        elif before and before.has_field("remaining") and weapon.remaining == before.remaining:
            weapon.remaining = max(0, (weapon.count or 1) - (before.count - before.remaining))
        kept.append(weapon)
    taken = {*old, *(weapon.name for weapon in kept)}
    kept += [weapon for name, weapon in new.items() if name not in taken]
    if list(old) != list(new):
        kept.sort(key=lambda weapon: list(new).index(weapon.name) if weapon.name in new else len(new))
    edit.value.weapons = kept


def _arm_figures(weapon: ShipWeapon) -> tuple[int, int, int]:
    return weapon.kind, weapon.count, weapon.damage


def _change_kind(weapon: ShipWeapon, before: ShipWeapon) -> None:
    if weapon.name == WEAPON_NAMES[before.kind]:
        weapon.name = WEAPON_NAMES[weapon.kind]
    if weapon.kind not in TORPEDOES:
        weapon.clear_field("count")


def _follow_craft(versions: _Versions) -> _Versions:
    """Update the craft that come with the model, keeping any losses. Return the others, which were bought."""
    value, before, old, new = versions.part("craft")
    own = len(old)
    if not _kinds(value[:own]) == _kinds(before[:own]) == _kinds(old):
        return _Versions([], [], [], [])
    if old != new:
        lost = {full.kind: full.count - left.count for full, left in zip(old, value, strict=False)}
        for craft in new:
            craft.count = min(1000, max(0, craft.count - lost.pop(craft.kind, 0)))
        versions.value.craft = [*new, *value[own:]]
    return _Versions(value[own:], before[own:], [], [])


def _kinds(hangar: list[ShipCraft]) -> list[tuple[int, str]]:
    return [(craft.kind, craft.model) for craft in hangar]


def _craft_price(hangar: list[ShipCraft], known: Catalog[ShipModel]) -> int:
    return sum(
        craft.count * (standard_price(model, known) or 0) for craft in hangar if (model := known.get(craft.model))
    )


def _follow_price(versions: _Versions, craft: int) -> None:
    """Change the price by as much as the design's price changed, so that any other part of it stays."""
    ship, before, old, new = versions
    if not ship.has_field("cost") or (ship.cost == before.cost == old.cost and not new.has_field("cost")):
        _take(ship, new, "cost")
    elif ship.cost == before.cost and old.has_field("cost") and new.has_field("cost"):
        ship.cost = min(MOST_CREDITS, max(0, ship.cost + new.cost - old.cost + craft))


def _keep_damage(ship: Ship, before: Ship) -> None:
    """Keep the same amount missing when a maximum changes. An edit never explodes a ship, or undoes an explosion."""
    if ship.has_field("health") and ship.health == before.health and ship.max_health != before.max_health:
        left = max(1 - ship.max_health, ship.max_health - (before.max_health - before.health))
        ship.health = -ship.max_health if before.health <= -before.max_health else left
    now = fittings_of(ship)
    was = fittings_of(before)
    _keep_missing(ship, before, "shields", now.max_shields - was.max_shields)
    _keep_missing(ship, before, "barrages", now.max_barrages - was.max_barrages)
    if ship.crew and before.crew and ship.crew.max_health:
        _keep_missing(ship.crew, before.crew, "health", berths(ship.crew) - berths(before.crew))


def _keep_missing(value: Message[Any], before: Message[Any], name: str, change: int) -> None:
    if value.has_field(name) and getattr(value, name) == getattr(before, name):
        setattr(value, name, max(0, getattr(value, name) + change))


def _check_improvements(ship: Ship, before: Ship | None, known: Catalog[ShipModel]) -> None:
    """Refuse improvements that a build would refuse.

    A fault that the ship had before the edit is excused, so that it does not block other edits.
    """
    problems = Problems()
    faults = _faults(ship, known)
    excused = {text for _, text in _faults(before, known, ship.name)} if before and faults else set()
    problems.extend(fault for fault in faults if fault.description not in excused)
    problems.refuse("ILLEGAL_BUILD")


def _faults(ship: Ship, known: Catalog[ShipModel], name: str = "") -> Problems:
    problems = Problems()
    if not ship.improvements:
        return problems
    if ship.fittings is None or not ship.size:
        return problems  # `ready_ship` refuses a ship that lacks figures.
    bare = designs.own_model(ship)
    listed = known.get(ship.model)
    model = designs.basis_of(ship, listed or bare)
    model.move = max(model.move, bare.move) if ship.move else model.move
    probe = designs.design(model, [], None)
    probe.name = name or ship.name
    era = building.age_of(ship, listed or bare)
    for entry, count, field in building.tally(ship.improvements, "improvements", problems, _is_own):
        if designs.has_already(probe, entry):
            continue
        if reason := building.fitting_bar(probe, model, era, entry, count):
            problems.add(field, reason)
        else:
            designs.fit(probe, entry, count, None)
    return problems


def _is_own(name: str) -> bool:
    """Whether a name is the Gamekeeper's own improvement, and not one of the book's or a misspelling of one."""
    return not catalog.IMPROVEMENTS.get(name) and not nearest(name, (entry.name for entry in catalog.IMPROVEMENTS))
