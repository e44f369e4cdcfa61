"""Building a ship from a model, with improvements at their prices and within their limits (pp.95-104)."""

from collections import Counter
from collections.abc import Callable

from starkeeper.core.errors import Problems, invalid, within
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.names import Catalog
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCraft,
    ShipCraftKind,
    ShipImprovement,
    ShipModel,
    ShipSize,
    ShipTechLevel,
)
from starkeeper.gen.onedice.v1.ship_service_pb import BuildShipRequest, ShipImprovementModel
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.ships import catalog, designs
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.ships.standards import tech_level
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming

COLONIST_SHIP = "Basic Huge Colonist Ship"
Wanted = tuple[ShipImprovementModel, int, str]


def build(request: BuildShipRequest, roll: Narrator) -> tuple[Ship, list[str]]:
    known = catalog.models(request.options)
    model = _model(request, known)
    with within("figures"):
        price = catalog.standard_price(model, known)
    problems = Problems()
    ship = designs.design(_basis(request, model, problems, roll), [], price)
    ship.name = request.name
    ship.external_id = request.external_id
    ship.npc = request.npc
    ready_ship(ship, field="figures")
    if model.name == COLONIST_SHIP:
        roll.cite("colonist-ship")
    if model.name == "Advanced Medium Military Spaceship":
        roll.cite("medium-military")
    if price is None or not model.has_field("cost"):
        roll.cite("ship-prices")
    kind = f"{enum_words(ship.size)} {enum_words(ship.tech_level)} ship".lower()
    if ship.creature:
        roll.cite("huge-creatures")
        kind = "Huge Creature"
    roll.say(
        f"{ship.name} is a {kind}, with {'no price' if price is None else f'a price of {price:,} credits'}.",
        about=[ship],
        plain=naming("{} is built.", Vessel(ship)),
    )

    warnings: list[str] = []
    wanted = tally(request.improvements, "improvements", problems)
    prices = [price, *improve(ship, model, request.era, price, wanted, problems, warnings, roll)]
    for place, craft in enumerate(request.craft):
        with problems.catching(f"craft[{place}]"):
            prices.append(take_aboard(ship, craft, known, roll))
    _total(ship, prices, request, problems, warnings)
    problems.refuse("ILLEGAL_BUILD")
    if ship.has_field("cost") and len(prices) > 1:
        roll.say(f"In all it costs {ship.cost:,} credits.", about=[ship])
    ship.officers = request.officers
    ship.notes = request.notes
    return ready_ship(ship, request.options), warnings


def _model(request: BuildShipRequest, known: Catalog[ShipModel]) -> ShipModel:
    if not request.model and request.figures is None:
        raise invalid("INVALID_FIELD", "Give a model from the catalogue, or the ship's own figures.", "model")
    listed = known.find(request.model, "model") if request.model else ShipModel()
    model = catalog.amended(listed, request.figures or ShipModel())
    if model.creature:
        model.size = model.size or ShipSize.HUGE
    if missing := [
        name for name in ("strong", "quick", "health", "defence", "size") if not catalog.is_set(model, name)
    ]:
        raise invalid("INVALID_FIELD", f"The ship's figures need {listing(missing)}.", f"figures.{missing[0]}")
    return model


def _basis(request: BuildShipRequest, model: ShipModel, problems: Problems, roll: Narrator) -> ShipModel:
    """Return the model as it is in the age and the technology that were asked for."""
    basis = copy_of(model)
    if request.era:
        basis.eras = [request.era]
        designs.date_sensors(basis)
    set_tech_level(basis, request.tech_level, problems, roll)
    return basis


def set_tech_level(ship: Ship | ShipModel, level: ShipTechLevel, problems: Problems, roll: Narrator) -> None:
    if level == ShipTechLevel.BASIC and tech_level(ship) == ShipTechLevel.ADVANCED:
        problems.add("techLevel", "This is an advanced design, and cannot be made basic. Choose a basic model.")
    elif level == ShipTechLevel.ADVANCED and ship.tech_level == ShipTechLevel.BASIC:
        roll.cite("ship-refit")
        designs.modernise(ship)
    elif level:
        ship.tech_level = level


def tally(
    improvements: list[ShipImprovement], path: str, problems: Problems, skipped: Callable[[str], bool] | None = None
) -> list[Wanted]:
    """Return each improvement once, with the total number asked for and the field that first names it."""
    counts: Counter[str] = Counter()
    found: dict[str, tuple[ShipImprovementModel, str]] = {}
    groups: dict[str, str] = {}
    for place, wanted in enumerate(improvements):
        if skipped and skipped(wanted.name):
            continue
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
    era: Era,
    price: int | None,
    wanted: list[Wanted],
    problems: Problems,
    warnings: list[str],
    roll: Narrator,
) -> list[int | None]:
    """Fit each improvement that the ship can take, and return their prices. `price` is the ship's standard one."""
    prices = []
    for entry, count, field in wanted:
        if designs.has_already(ship, entry):
            warnings.append(f"{ship.name} has {entry.name} as standard, so there is no charge.")
        elif reason := fitting_bar(ship, model, era, entry, count):
            problems.add(field, reason)
        else:
            prices.append(_fit(ship, entry, count, price, roll))
    return prices


def room_for(ship: Ship, entry: ShipImprovementModel) -> int:
    """Return how many of an improvement fit in a ship that has none of it."""
    most = entry.most_by_size[ship.size - 1] - ship.barrages if entry.most_by_size else entry.most or 1
    if entry.weapon and (weapon := designs.weapon_of(ship, entry.weapon)):
        most -= weapon.count
    return most


def fitting_bar(ship: Ship, model: ShipModel, era: Era, entry: ShipImprovementModel, count: int) -> str:
    """Return why the ship cannot take this improvement, or nothing."""
    most = room_for(ship, entry)
    if entry.only_for and entry.only_for != model.name:
        return f"Only the {entry.only_for} can take {entry.name}."
    if model.unadaptable and not entry.only_for:
        return f"{ship.name} is not built to be adapted, so it cannot take {entry.name}."
    if entry.tech_level > ship.tech_level:
        return f"{entry.name} needs a ship with advanced technology."
    if entry.era and ship.eras != [entry.era]:
        return f"{entry.name} needs a ship built in the Age of {enum_words(entry.era)}."
    if entry.fittings and entry.fittings.sensors == ShipTechLevel.ADVANCED and (reason := _sensor_bar(ship, era)):
        return reason
    if count > most:
        size = enum_words(ship.size).lower()
        return f"This {size} ship can take {f'at most {most}' if most > 0 else 'none'} of {entry.name}, not {count}."
    if entry.move and ship.move + entry.move * count < 1:
        return f"{entry.name} would leave {ship.name} with no Move. It has {ship.move}, and must keep 1."
    if ship.quick + entry.quick * count > 100 or ship.defence + entry.defence * count > 1000:
        return f"{entry.name} would take {ship.name} past Quick 100 or Defence 1000."
    return ""


def _sensor_bar(ship: Ship, era: Era) -> str:
    if era == Era.EXPLOITATION:
        return "No ship of the Age of Exploitation has Advanced Sensors. Choose a later era, or leave them out."
    if era == Era.FEDERATION and ship.size < ShipSize.LARGE:
        return "In the Age of Federation only a large or huge ship has Advanced Sensors. Choose a later era."
    return ""


def age_of(ship: Ship, model: ShipModel) -> Era:
    """Return the era that was chosen for a ship. It is unspecified if the ship just has its model's eras."""
    return ship.eras[0] if len(ship.eras) == 1 and ship.eras != model.eras else Era.UNSPECIFIED


def _fit(ship: Ship, entry: ShipImprovementModel, count: int, standard: int | None, roll: Narrator) -> int | None:
    fitted = designs.fit(ship, entry, count, standard)
    known = fitted.has_field("cost")
    price = f"{fitted.cost:,} credits" if known else "price unknown"
    roll.say(f"{count} × {entry.name}, {price}. {entry.effect}", about=[ship])
    return fitted.cost if known else None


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
        message = f"{ship.name} cannot be priced, since it or a craft of its has no price."
        if request.has_field("budget"):
            problems.add("budget", message)
        elif len(prices) > 1:
            warnings.append(message)
    else:
        ship.cost = total
        if request.has_field("budget") and total > request.budget:
            problems.add("budget", f"{ship.name} costs {total:,} credits: {total - request.budget:,} over the budget.")
