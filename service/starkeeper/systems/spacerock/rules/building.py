"""Making a ship (Holds, Modules, Crew Requirements, Ship Size)."""

from starkeeper.core.errors import Problems
from starkeeper.core.wording import arithmetic, counted, listing
from starkeeper.gen.spacerock.v1.ship_pb import Module, ModuleCondition, Ship
from starkeeper.gen.spacerock.v1.ship_service_pb import BuildShipRequest
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules.crew import staff
from starkeeper.systems.spacerock.rules.figures import contradictions, fill_module, short_of_systems, work_out
from starkeeper.systems.spacerock.rules.scene import Scene, Warship
from starkeeper.systems.spacerock.rules.ships import MOST_ARMOUR, called, holds_used, refitting

MOST_MODULES = 40


def build(plan: BuildShipRequest, scene: Scene) -> Ship:
    problems = Problems()
    ship = Ship(
        name=plan.name,
        external_id=plan.external_id,
        secrecy=plan.secrecy,
        npc=plan.npc,
        size=plan.size,
        modules=_modules(plan, problems),
        fuel_rods=plan.fuel_rods,
        trade_goods=plan.trade_goods,
        repair_kits=sorted(set(plan.repair_kits)),
        vac_suits=plan.vac_suits,
        pod_seats=plan.pod_seats,
        crew=plan.crew,
        notes=plan.notes,
    )
    ship.size = ship.size or _smallest_size(ship, plan)
    problems += work_out(ship, plan.options)
    if ship.has_field("holds"):
        staff(ship, _hires(ship, plan))
        problems += contradictions(ship) + short_of_systems(ship)
    problems.refuse("ILLEGAL_BUILD")

    warship = Warship.alone(ship, "")
    scene.roll.cite("monolith-figures")
    line = f"{warship.name} is {ship.size}: Movement {ship.movement}, Inertia {ship.inertia}."
    scene.say(line, warship, warship.sentence("is built"))
    scene.say(f"Its modules and cargo fill {holds_used(ship)} of {counted(ship.holds, 'hold')}.", warship)
    prices = [(module.name, module.cost) for module in ship.modules if module.cost]
    scene.say(f"It costs {arithmetic(f'{ship.holds} × {catalog.HOLD_PRICE} (hull)', prices, ship.cost)}.", warship)
    roll_shields(scene, warship)
    return ship


def _modules(plan: BuildShipRequest, problems: Problems) -> list[Module]:
    known = catalog.modules(plan.options)
    standard = [known.find(name) for name in catalog.STANDARD_MODULES]
    for place, name in enumerate(plan.without):
        if (entry := known.get(name)) in standard:
            standard.remove(entry)
        else:
            problems.add(f"without[{place}]", f"Only {listing(catalog.STANDARD_MODULES)} can be left out, once each.")
    chosen = list(standard)
    for place, name in enumerate(plan.modules):
        with problems.catching(f"modules[{place}]"):
            chosen.append(known.find(name))
    fitted = [Module(name=entry.name) for entry in chosen]
    for module in fitted:
        fill_module(module, known)
    for place, module in enumerate(plan.custom_modules):
        with problems.catching(f"customModules[{place}].name"):
            fill_module(module, known)
            fitted.append(module)
    if len(fitted) > MOST_MODULES:
        problems.add("modules", f"No ship can have more than {MOST_MODULES} modules.")
    return fitted


def _smallest_size(ship: Ship, plan: BuildShipRequest) -> str:
    sizes = sorted(catalog.sizes(plan.options), key=lambda size: size.holds)
    aboard = len(plan.crew) + plan.hired_crew
    return next((size for size in sizes if size.holds >= holds_used(ship) and size.max_crew >= aboard), sizes[-1]).name


def _hires(ship: Ship, plan: BuildShipRequest) -> int:
    return plan.hired_crew if plan.has_field("hired_crew") or ship.crew else min(ship.min_crew, ship.max_crew)


def roll_shields(scene: Scene, warship: Warship) -> None:
    """Roll for each shield generator that has not been rolled for."""
    for module in warship.ship.modules:
        if module.shield_die and not module.has_field("shields") and module.condition == ModuleCondition.WORKING:
            with refitting(warship.ship):
                module.shields = scene.die(module.shield_die, f"{warship.name}'s {module.name}", warship)
            scene.roll.cite("shield-generator")
            scene.say(f"{warship.name}'s {module.name} gives {module.shields} SHI, on a d{module.shield_die}.", warship)


def warnings(ship: Ship) -> list[str]:
    found = []
    if len(ship.crew) < ship.min_crew:
        short = f"{called(ship)} needs a crew of {ship.min_crew} and has {len(ship.crew)}"
        found.append(f"{short}, so it will take critical damage each day.")
    if (armour := sum(module.armour for module in ship.modules)) > MOST_ARMOUR:
        found.append(f"Its modules add up to armour {armour}, but only {MOST_ARMOUR} counts.")
    return found
