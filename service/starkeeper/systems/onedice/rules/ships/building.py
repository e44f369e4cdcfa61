"""Building a ship from a model, with improvements at their prices and within their limits (pp.95-104)."""

from collections import Counter
from fractions import Fraction

from starkeeper.core.errors import Problems, invalid, within
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.names import Catalog
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCraft,
    ShipCraftKind,
    ShipImprovement,
    ShipModel,
    ShipSize,
    ShipTechLevel,
    ShipWeapon,
    ShipWeaponKind,
)
from starkeeper.gen.onedice.v1.ship_service_pb import BuildShipRequest, ShipImprovementModel
from starkeeper.systems.onedice.rules.ships import catalog
from starkeeper.systems.onedice.rules.ships.figures import ARRAYS, WEAPON_NAMES, fittings_of, ready_ship, tech_level
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming

TUBE_PRICE = 100_000
MOST_CREDITS = 2_000_000_000
Wanted = tuple[ShipImprovementModel, int, str]
ENERGY = {
    ShipWeaponKind.CONVENTIONAL_TORPEDOES: ShipWeaponKind.ENERGY_TORPEDOES,
    ShipWeaponKind.CONVENTIONAL_ARRAY: ShipWeaponKind.ENERGY_ARRAY,
}


def build(request: BuildShipRequest, roll: Narrator) -> tuple[Ship, list[str]]:
    known = catalog.models(request.options)
    model = _model(request, known)
    with within("figures"):
        price = catalog.standard_price(model, known)
    ship, problems = catalog.from_model(model), Problems()
    ship.name, ship.external_id, ship.npc = request.name, request.external_id, request.npc
    ship.eras = [request.era] if request.era else ship.eras
    set_tech_level(ship, request.tech_level, problems, roll)
    ready_ship(ship, field="figures")
    if model.name == "Advanced Medium Military Spaceship":
        roll.cite("medium-military")
    if price is None or not model.has_field("cost"):
        roll.cite("ship-prices")
    kind = f"{enum_words(ship.size)} {enum_words(ship.tech_level)} ship".lower()
    roll.say(
        f"{ship.name} is a {kind}, with {'no price' if price is None else f'a price of {price:,} credits'}.",
        about=[ship],
        plain=naming("{} is built.", Vessel(ship)),
    )

    warnings: list[str] = []
    wanted = tally(request.improvements, "improvements", problems)
    prices = [price, *improve(ship, model, price, wanted, problems, warnings, roll)]
    for place, craft in enumerate(request.craft):
        with problems.catching(f"craft[{place}]"):
            prices.append(take_aboard(ship, craft, known, roll))
    _total(ship, prices, request, problems, warnings)
    problems.refuse("ILLEGAL_BUILD")
    if ship.has_field("cost") and len(prices) > 1:
        roll.say(f"In all it costs {ship.cost:,} credits.", about=[ship])
    ship.officers, ship.notes = request.officers, request.notes
    return ready_ship(ship, request.options), warnings


def _model(request: BuildShipRequest, known: Catalog[ShipModel]) -> ShipModel:
    if not request.model and request.figures is None:
        raise invalid("INVALID_FIELD", "Give a model from the catalogue, or the ship's own figures.", "model")
    model = copy_of(known.find(request.model, "model")) if request.model else ShipModel()
    catalog.overlay(model, request.figures or ShipModel())
    if missing := [
        name for name in ("strong", "quick", "health", "defence", "size") if not catalog.is_set(model, name)
    ]:
        raise invalid("INVALID_FIELD", f"The ship's figures need {listing(missing)}.", f"figures.{missing[0]}")
    return model


def set_tech_level(ship: Ship, level: ShipTechLevel, problems: Problems, roll: Narrator) -> None:
    """An older design can be built with a warp drive and energy weapons (p.69)."""
    if level == ShipTechLevel.BASIC and tech_level(ship) == ShipTechLevel.ADVANCED:
        problems.add("techLevel", "This is an advanced design. Choose a basic model, or leave out techLevel.")
    elif level == ShipTechLevel.ADVANCED and ship.tech_level == ShipTechLevel.BASIC:
        roll.cite("ship-refit")
        ship.tech_level, ship.early_jump = level, False
        for weapon in ship.weapons:
            kind = ENERGY.get(weapon.kind, weapon.kind)
            if weapon.name == WEAPON_NAMES[weapon.kind]:
                weapon.name = WEAPON_NAMES[kind]
            weapon.kind = kind
            weapon.clear_field("remaining")
    elif level:
        ship.tech_level = level


def tally(improvements: list[ShipImprovement], path: str, problems: Problems) -> list[Wanted]:
    """Return each improvement once, with how many were asked for in all and where it was first named."""
    counts: Counter[str] = Counter()
    found: dict[str, tuple[ShipImprovementModel, str]] = {}
    groups: dict[str, str] = {}
    for place, wanted in enumerate(improvements):
        field = f"{path}[{place}]"
        with problems.catching(field):
            entry = catalog.IMPROVEMENTS.find(wanted.name, "name")
            if entry.group and groups.setdefault(entry.group, entry.name) != entry.name:
                choice = f"{groups[entry.group]} or {entry.name}"
                problems.add(field, f"A ship has one kind of {entry.group}. Choose {choice}.")
                continue
            counts[entry.name] += wanted.count or 1
            found.setdefault(entry.name, (entry, field))
    return [(entry, counts[name], field) for name, (entry, field) in found.items()]


def improve(
    ship: Ship,
    model: ShipModel,
    price: int | None,
    wanted: list[Wanted],
    problems: Problems,
    warnings: list[str],
    roll: Narrator,
) -> list[int | None]:
    """Fit each improvement that the ship can take, and return their prices. `price` is the ship's standard one."""
    prices = []
    for entry, count, field in wanted:
        if _has_already(ship, entry):
            warnings.append(f"{ship.name} has {entry.name} as standard, so there is no charge.")
        elif reason := _bar(ship, model, entry, count):
            problems.add(field, reason)
        else:
            prices.append(_fit(ship, entry, count, price, roll))
    return prices


def _weapon(ship: Ship, kind: ShipWeaponKind) -> ShipWeapon | None:
    return next((weapon for weapon in ship.weapons if weapon.kind == kind), None)


def _has_already(ship: Ship, entry: ShipImprovementModel) -> bool:
    if entry.fittings and not entry.fittings.max_barrages:
        return catalog.overlay(copy_of(fittings_of(ship)), entry.fittings) == ship.fittings
    return entry.weapon in ARRAYS and _weapon(ship, entry.weapon) is not None


def _bar(ship: Ship, model: ShipModel, entry: ShipImprovementModel, count: int) -> str:
    """Return why the ship cannot take this improvement, or nothing."""
    most = entry.most_by_size[ship.size - 1] - ship.barrages if entry.most_by_size else entry.most or 1
    if entry.weapon and (weapon := _weapon(ship, entry.weapon)):
        most -= weapon.count
    if entry.only_for and entry.only_for != model.name:
        return f"Only the {entry.only_for} can take {entry.name}."
    if model.unadaptable and not entry.only_for:
        return f"{ship.name} is not built to be adapted, so it cannot take {entry.name}."
    if entry.tech_level > ship.tech_level:
        return f"{entry.name} needs an advanced ship. Choose one, or set techLevel to SHIP_TECH_LEVEL_ADVANCED."
    if entry.era and ship.eras != [entry.era]:
        return f"{entry.name} needs a ship built in its own age. Set era to ERA_{entry.era.name}."
    if count > most:
        size = enum_words(ship.size).lower()
        return f"This {size} ship can take {f'at most {most}' if most > 0 else 'none'} of {entry.name}, not {count}."
    if entry.move and ship.move + entry.move * count < 1:
        return f"{entry.name} would leave {ship.name} with no Move. It has {ship.move}, and must keep 1."
    if ship.quick + entry.quick * count > 100 or ship.defence + entry.defence * count > 1000:
        return f"{entry.name} would take {ship.name} past Quick 100 or Defence 1000."
    return ""


def _fit(ship: Ship, entry: ShipImprovementModel, count: int, standard: int | None, roll: Narrator) -> int | None:
    """Add the improvement to the ship's figures, and return its price if that can be known."""
    each = entry.credits + entry.credits_per_strong * ship.strong
    each += entry.credits_by_size[ship.size - 1] if entry.credits_by_size else 0
    price = count * (each + round(Fraction(str(entry.share)) * (standard or 0)))
    ship.quick += entry.quick * count
    ship.defence += entry.defence * count
    ship.move += entry.move * count
    if entry.jump:
        ship.jump = entry.jump
    if entry.clever > ship.clever:
        ship.clever = entry.clever
    if entry.fittings:
        fittings = catalog.overlay(fittings_of(ship), entry.fittings)
        if entry.fittings.max_barrages:
            ship.barrages = fittings.max_barrages = ship.barrages + count
        ship.shields = fittings.max_shields
    if entry.weapon:
        price += _arm(ship, entry.weapon, count)
    fitted = ShipImprovement(name=entry.name, count=count)
    known = standard is not None or not entry.share
    if known:
        fitted.cost = price
    ship.improvements.append(fitted)
    roll.say(
        f"{count} × {entry.name}, {f'{price:,} credits' if known else 'price unknown'}. {entry.effect}", about=[ship]
    )
    return price if known else None


def _arm(ship: Ship, kind: ShipWeaponKind, count: int) -> int:
    """Add a weapon or more torpedoes, and return the price of any tube that rockets need."""
    weapon = _weapon(ship, kind)
    tube = TUBE_PRICE if weapon is None and kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES else 0
    if weapon is None:
        ship.weapons.append(weapon := ShipWeapon(kind=kind, name=WEAPON_NAMES[kind]))
    if kind not in ARRAYS:
        weapon.count += count
    if kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES:
        weapon.remaining = weapon.count
    return tube


def take_aboard(ship: Ship, craft: ShipCraft, known: Catalog[ShipModel], roll: Narrator) -> int | None:
    model = known.find(catalog.craft_model(craft, ship.tech_level), "model")
    least = ShipSize.MEDIUM if craft.kind == ShipCraftKind.ESCAPE_POD else ShipSize.LARGE
    if ship.size < least or model.size != ShipSize.SMALL:
        message = f"{ship.name} cannot carry the {model.name}: it takes a {enum_words(least).lower()} ship or bigger"
        raise invalid("ILLEGAL_BUILD", f"{message}, and the craft must be small.")
    craft.model, craft.count = model.name, craft.count or 1
    ship.craft.append(craft)
    each = catalog.standard_price(model, known)
    roll.cite("ship-craft")
    price = "price unknown" if each is None else counted(each * craft.count, "credit")
    roll.say(f"{craft.count} × {model.name}, {price}.", about=[ship])
    return None if each is None else each * craft.count


def _total(
    ship: Ship, prices: list[int | None], request: BuildShipRequest, problems: Problems, warnings: list[str]
) -> None:
    total = sum(price or 0 for price in prices)
    if total > MOST_CREDITS:
        problems.add("improvements", f"The ship would cost {total:,} credits, and the limit is {MOST_CREDITS:,}.")
    elif None in prices:
        ship.clear_field("cost")
        message = f"{ship.name} cannot be priced, since it or a craft of its has no price. Give one as figures.cost."
        if request.has_field("budget"):
            problems.add("budget", message)
        elif len(prices) > 1:
            warnings.append(message)
    else:
        ship.cost = total
        if request.has_field("budget") and total > request.budget:
            problems.add("budget", f"{ship.name} costs {total:,} credits: {total - request.budget:,} over the budget.")
