"""Rolling up a ship (ruling `generated-ships`)."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.ship_pb import Module, Ship
from starkeeper.gen.spacerock.v1.ship_service_pb import BuildShipRequest, GenerateShipRequest
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules.choices import why_not
from starkeeper.systems.spacerock.rules.ships import MOST_ARMOUR, holds_used

T = TypeVar("T")
_HOLDS_PER_GUN = 6
_DEPARTMENTS = 5
_SIZES = ("Fighter", "Small", "Small", "Medium", "Medium", "Large")
_FIRST_NAMES = ("Ashen", "Bright", "Distant", "Errant", "Iron", "Last", "Lucky", "Pale", "Quiet", "Restless")
_LAST_NAMES = ("Comet", "Ember", "Heron", "Jackal", "Lantern", "Meridian", "Pilgrim", "Promise", "Tern", "Wager")


def roll_plan(request: GenerateShipRequest, roll: Narrator) -> BuildShipRequest:
    def pick(among: Sequence[T], purpose: str) -> T:
        return among[roll.die(len(among), purpose, by=NOBODY) - 1] if len(among) > 1 else among[0]

    size = catalog.sizes(request.options).find(request.size or pick(_SIZES, "the ship's size"), "size")
    known = catalog.modules(request.options)
    standard = [known.find(name) for name in catalog.STANDARD_MODULES]
    ship = Ship(holds=size.holds, modules=list(standard))
    ship.fuel_rods = 1 if holds_used(ship) < size.holds else 0
    guns = [module for module in known if module.damage and not module.pilot_operated]
    for number in range(ceil(size.holds / _HOLDS_PER_GUN)):
        # The first gun must do ordinary damage, so that it can win a battle by itself.
        if suitable := [gun for gun in guns if _suits(ship, gun) and (number or not gun.harm)]:
            ship.modules.append(pick(suitable, "a gun"))
    others = [module for module in known if not module.damage]
    while holds_used(ship) < size.holds - size.holds // 4:
        if not (suitable := [module for module in others if _suits(ship, module)]):
            break
        ship.modules.append(pick(suitable, "a module"))
    roll.cite("generated-ships")
    return BuildShipRequest(
        name=request.name or f"{pick(_FIRST_NAMES, 'its name')} {pick(_LAST_NAMES, 'its name')}",
        size=size.name,
        npc=request.npc,
        modules=[module.name for module in ship.modules[len(standard) :]],
        fuel_rods=ship.fuel_rods,
        hired_crew=min(max(size.min_crew, _DEPARTMENTS), size.max_crew),
        options=request.options,
    )


def _suits(ship: Ship, module: Module) -> bool:
    is_new = all(fitted.name != module.name for fitted in ship.modules)
    armour = module.armour + sum(fitted.armour for fitted in ship.modules)
    return is_new and armour <= MOST_ARMOUR and not why_not(ship, module)
