"""Changes a ship's improvements in place, so that everything that a refit does not touch stays as it is."""

from collections import Counter
from typing import NamedTuple

from starkeeper.core.errors import Problems, within
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.names import Catalog
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipImprovement, ShipModel, ShipTechLevel
from starkeeper.gen.onedice.v1.ship_service_pb import RefitShipRequest
from starkeeper.secrecy.subjects import Words
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS, hold_to_bounds
from starkeeper.systems.onedice.rules.ships import building, catalog, designs, postings
from starkeeper.systems.onedice.rules.ships.figures import ready_ship, whole_ship
from starkeeper.systems.onedice.rules.ships.standards import fittings_of, standard_fittings
from starkeeper.systems.onedice.rules.ships.vessels import Vessel


def refit(request: RefitShipRequest, roll: Narrator) -> tuple[Ship, list[str]]:
    ship = whole_ship(request.ship, request.options)
    problems = Problems()
    before = copy_of(ship)
    known = catalog.models(request.options)
    model = known.get(ship.model) or ShipModel(name=ship.model)
    price = _standard_price(ship, model, known)
    # The limit on barrages counts those aboard, so fill the magazine first. `_keep_spent` empties it again.
    ship.barrages = fittings_of(ship).max_barrages
    _modernise(ship, request, problems, roll)

    wanted = _take_out_changed(ship, model, request, problems, roll)
    refunds = [_price_of(old) for old in before.improvements if old not in ship.improvements]
    warnings: list[str] = []
    era = request.era or building.age_of(ship, model)
    prices = building.improve(ship, model, era, price, wanted, problems, warnings, roll)
    for place, craft in enumerate(request.craft):
        with problems.catching(f"craft[{place}]"):
            prices.append(building.take_aboard(ship, craft, known, roll))
    _reprice(ship, [*prices, *(refund and -refund for refund in refunds)], problems, warnings)
    problems.refuse("ILLEGAL_BUILD")

    _keep_spent(ship, before)
    ship.officers = request.officers or ship.officers
    hold_to_bounds(ship)
    if request.posting:
        with within("posting"):
            postings.post(ship, request.posting, request.options, roll)
        if not asks_for_work(request):
            return ready_ship(ship, request.options), warnings
    roll.cite("ship-refit-state")
    worth = f", and is worth {ship.cost:,} credits" if ship.has_field("cost") else ""
    roll.say(f"{ship.name} is refitted{worth}.", about=[ship], plain=_refitted(before, ship))
    return ready_ship(ship, request.options), warnings


def _refitted(before: Ship, ship: Ship) -> Words:
    """Return the news of a refit. Only readers who know the ship's figures are told what changed."""
    had = _equipment(before)
    has = _equipment(ship)
    changes = (("gains", has - had), ("loses", had - has))
    work = [
        f"{verb} {listing(name if count == 1 else f'{name} ×{count}' for name, count in things.items())}"
        for verb, things in changes
        if things
    ]
    if ship.tech_level != before.tech_level:
        work.append(f"now has {enum_words(ship.tech_level).lower()} technology")
    detail = f": it {', and '.join(work)}" if work else ""
    vessel = Vessel(ship)
    return lambda reader: f"{reader.name(vessel)} is refitted{detail if reader.knows(vessel) else ''}."


def _equipment(ship: Ship) -> Counter[str]:
    things = Counter({one.name: _count_of(one) for one in ship.improvements})
    for craft in ship.craft:
        things[craft.model] += craft.count or 1
    return things


class Changes(NamedTuple):
    """What a shipyard would have to do."""

    kinds: list[str]
    """The names of the improvements that go in or come out."""
    bought: int | None
    """The price of the improvements and craft that are added, or None if one of them has no price."""
    taken_out: int
    """The original price of the improvements that are removed."""
    is_advanced: bool
    is_rebuilt: bool


def asks_for_work(request: RefitShipRequest) -> bool:
    """Whether it does more than change the officers."""
    return bool(request.add or request.remove or request.craft or request.tech_level or request.era)


def try_out(request: RefitShipRequest, options: Options | None) -> tuple[Changes, list[str]]:
    """Try a refit on a copy of its ship, which must be complete. Return its changes and warnings, or refuse it."""
    assert request.ship is not None
    before = request.ship
    asked = RefitShipRequest(ship=before, add=request.add, remove=request.remove, craft=request.craft)
    trial = copy_of(asked)
    assert trial.ship is not None
    trial.options = options
    trial.tech_level = request.tech_level
    trial.era = request.era
    trial.ship.officers = []
    after, warnings = refit(trial, Narrator.for_trial())
    had = {one.name: one for one in before.improvements}
    has = {one.name: one for one in after.improvements}
    changed = [name for name in {**had, **has} if _count_of(had.get(name)) != _count_of(has.get(name))]
    added = [name for name in changed if _count_of(has.get(name)) > _count_of(had.get(name))]
    rises = {name: (has[name].cost if name in has else 0) - (had[name].cost if name in had else 0) for name in changed}
    prices = [max(0, rises[name]) if has[name].has_field("cost") else None for name in added]
    known = catalog.models(options)
    for craft in trial.craft:
        each = catalog.standard_price(known.find(craft.model), known)
        prices.append(each and each * craft.count)
    changes = Changes(
        kinds=changed,
        bought=None if None in prices else sum(filter(None, prices)),
        taken_out=sum(max(0, -rises[name]) for name in changed if name not in added),
        is_advanced=any(catalog.IMPROVEMENTS.find(name).tech_level == ShipTechLevel.ADVANCED for name in added),
        is_rebuilt=(after.tech_level, after.eras) != (before.tech_level, before.eras),
    )
    return changes, warnings


def _count_of(improvement: ShipImprovement | None) -> int:
    return 0 if improvement is None else improvement.count or 1


def _price_of(improvement: ShipImprovement) -> int | None:
    return improvement.cost if improvement.has_field("cost") else None


def _standard_price(ship: Ship, model: ShipModel, known: Catalog[ShipModel]) -> int | None:
    price = catalog.standard_price(model, known)
    if price is None and ship.has_field("cost"):
        return max(0, ship.cost - sum(improvement.cost for improvement in ship.improvements))
    return price


def _modernise(ship: Ship, request: RefitShipRequest, problems: Problems, roll: Narrator) -> None:
    """Change the ship's technology or era, and update the fittings that it had only as standard."""
    fittings = fittings_of(ship)
    was = standard_fittings(ship)
    ship.eras = [request.era] if request.era else ship.eras
    building.set_tech_level(ship, request.tech_level, problems, roll)
    now = standard_fittings(ship)
    if request.era == Era.EXPLOITATION:
        now.sensors = ShipTechLevel.BASIC
    for field in now:
        bought = field.name == "barrage_level" and fittings.max_barrages
        if fittings[field] == was[field] and not bought:
            fittings[field] = now[field]


def _take_out_changed(
    ship: Ship, model: ShipModel, request: RefitShipRequest, problems: Problems, roll: Narrator
) -> list[building.Wanted]:
    """Remove every improvement whose number changes, and return how many of each to fit again."""
    changes = [(entry, -count, field) for entry, count, field in building.tally(request.remove, "remove", problems)]
    changes += building.tally(request.add, "add", problems)
    totals: dict[str, building.Wanted] = {}
    for entry, change, field in changes:
        had = totals[entry.name][1] if entry.name in totals else designs.take_out(ship, model, entry)
        if had + change < 0:
            problems.add(field, f"{ship.name} was fitted with {had or 'none'} of {entry.name}, not {-change}.")
        elif change < 0:
            roll.say(f"{-change} × {entry.name} is taken out.", about=[ship])
        totals[entry.name] = (entry, max(0, had + change), field)
    wanted = [(entry, count, field) for entry, count, field in totals.values() if count]
    kept = [old for fitted in ship.improvements if (old := catalog.IMPROVEMENTS.get(fitted.name))]
    kept += [entry for entry, _, _ in wanted]
    for entry, _, field in wanted:
        if rival := next((old for old in kept if entry.group and old.group == entry.group and old is not entry), None):
            problems.add(field, f"A ship has one kind of {entry.group}. Remove {rival.name} to fit {entry.name}.")
    return wanted


def _reprice(ship: Ship, changes: list[int | None], problems: Problems, warnings: list[str]) -> None:
    total = max(0, ship.cost + sum(change or 0 for change in changes))
    if total > MOST_CREDITS:
        problems.add("add", f"The ship would cost {total:,} credits, and the limit is {MOST_CREDITS:,}.")
    elif ship.has_field("cost") and None not in changes:
        ship.cost = total
    elif ship.has_field("cost"):
        warnings.append(f"Part of this refit has no price, so {ship.name} keeps the price that it had.")


def _keep_spent(ship: Ship, before: Ship) -> None:
    """Leave as many shield points, barrages and rockets missing as before the refit. New capacity comes full."""
    was = fittings_of(before)
    now = fittings_of(ship)
    ship.shields = max(0, now.max_shields - (was.max_shields - before.shields))
    ship.barrages = max(0, now.max_barrages - (was.max_barrages - before.barrages))
    fired = {weapon.name: weapon.count - weapon.remaining for weapon in before.weapons if weapon.has_field("remaining")}
    for weapon in ship.weapons:
        if weapon.has_field("remaining"):
            weapon.remaining = max(0, weapon.count - fired.get(weapon.name, 0))
