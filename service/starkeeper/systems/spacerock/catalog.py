"""The sizes and modules, and the words for what they do."""

from starkeeper.core.names import Catalog
from starkeeper.core.wording import capitalised
from starkeeper.engine.data import load_catalog
from starkeeper.gen.spacerock.v1.catalog_service_pb import StockShip
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import Activation, Harm, Module, Size

SIZES = load_catalog("spacerock", "sizes", "size", Size)
MODULES = load_catalog("spacerock", "modules", "module", Module)
SHIPS = load_catalog("spacerock", "ships", "ship", StockShip)
STANDARD_MODULES = ("Flak Cannon", "Shield Generator")
HOLD_PRICE = 500

_HARMS = {
    Harm.ENGINES: "to shields, then ENG",
    Harm.SYSTEMS: "to shields, then SYS",
    Harm.HULL_ONLY: "hull only",
    Harm.SHIELDS_ONLY: "shields only",
}
_ACTIVATIONS = {
    Activation.IMPAIR_NEXT_ATTACK: "impairs the next attack",
    Activation.JAM_WEAPONS: "no weapon fires for d4 rounds",
    Activation.NARRATED: "activated",
}


def sizes(options: Options | None) -> Catalog[Size]:
    return SIZES.plus(options.homebrew.sizes) if options and options.homebrew else SIZES


def modules(options: Options | None) -> Catalog[Module]:
    return MODULES.plus(options.homebrew.modules) if options and options.homebrew else MODULES


def effects(module: Module) -> list[str]:
    """Say what a module does, in phrases such as `d10` and `6+ ignores armour`."""
    adds = {
        "armour": module.armour,
        "HUL": module.hull,
        "ENG": module.engines,
        "SYS": module.systems,
        "SHI": module.shields or (module.shield_die and f"d{module.shield_die}"),
        "energy": module.energy,
    }
    phrases = [
        module.damage,
        _HARMS.get(module.harm),
        module.ignores_armour_from and f"{module.ignores_armour_from}+ ignores armour",
        module.skips_shields_from and f"{module.skips_shields_from}+ skips shields",
        *(f"+{amount} {figure}" for figure, amount in adds.items() if amount),
        _ACTIVATIONS.get(module.activation),
        module.once_per_battle and "once a battle",
        module.pilot_operated and "pilot's manoeuvre",
        module.needs_systems and f"needs SYS {module.needs_systems}",
        module.bulky and "bulky",
        module.notes,
    ]
    return [str(phrase) for phrase in phrases if phrase]


def describe(module: Module) -> str:
    """Say what a module does in one line, such as `Damage d10, 6+ ignores armour`."""
    line = ", ".join(effects(module))
    return f"Damage {line}" if module.damage else capitalised(line)
