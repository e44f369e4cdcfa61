"""The catalogues from the game's chart, and `Chart`, which adds a caller's house rules and homebrew."""

from functools import lru_cache
from typing import Any, NamedTuple

from starkeeper.core.names import Catalog
from starkeeper.engine.data import load_catalog
from starkeeper.gen.empires.v1.catalog_pb import Drive, Government, Hull, Population, Role, Technology, Unit, Weapon
from starkeeper.gen.empires.v1.catalog_service_pb import StockShip
from starkeeper.gen.empires.v1.options_pb import Homebrew, Options

HULLS = load_catalog("empires", "hulls", "hull", Hull)
TECHNOLOGIES = load_catalog("empires", "technologies", "technology", Technology)
WEAPONS = load_catalog("empires", "weapons", "weapon", Weapon)
DRIVES = load_catalog("empires", "drives", "drive", Drive)
UNITS = load_catalog("empires", "units", "ground unit", Unit)
POPULATIONS = load_catalog("empires", "populations", "population", Population)
GOVERNMENTS = load_catalog("empires", "governments", "government", Government)
SHIPS = load_catalog("empires", "ships", "ship", StockShip)
PURPOSES = {
    Role.SHIELD: "When raised, it takes a point of damage for each level",
    Role.BATTERY: "Bombards worlds, and supports troops from orbit",
    Role.ENGINES: "The ship cannot move without it",
    Role.REPAIR: "Mends most critical hits after a battle",
    Role.TRACTOR: "Tows one ship",
}


class Range(NamedTuple):
    name: str
    steps: int
    """The number of bands from Point Blank."""


BANDS = [Range(name, steps) for steps, name in enumerate(["Point Blank", "Short", "Medium", "Long", "Extreme"])]
POINT_BLANK = BANDS[0]
EXTREME = BANDS[-1]
RANGES = Catalog("range", BANDS, {"PB": "Point Blank"})


class Chart:
    def __init__(self, options: Options | None) -> None:
        options = options or Options()
        homebrew = options.homebrew or Homebrew()
        self.hulls = HULLS.plus(homebrew.hulls)
        self.technologies = TECHNOLOGIES.plus(homebrew.technologies)
        self.weapons = WEAPONS.plus(homebrew.weapons)
        self.drives = DRIVES.plus(homebrew.drives)
        self.units = UNITS.plus(homebrew.units)
        self.axial_factor = options.axial_factor or 2
        self.ram_number = options.ram_number or 6
        self.cap_ground_losses = options.cap_ground_losses
        self.marginal_multipliers = options.marginal_multipliers
        self.armaments: dict[object, Any] = {}
        """A cache of the `Armament` of each set of guns."""


def shared_chart(options: Options | None) -> Chart:
    """Return the same chart for equal options, so that the runs of a forecast share its cache."""
    return _chart_of(options.to_binary() if options else b"")


@lru_cache(maxsize=16)
def _chart_of(options: bytes) -> Chart:
    return Chart(Options.from_binary(options))


def government(name: str, field: str = "government") -> Government:
    """Return the government of this name, or for an empty name one that changes nothing."""
    return GOVERNMENTS.find(name, field) if name else Government()
