"""What a Bombardment Battery does (ruling `bombardment`)."""

from collections.abc import Sequence

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.catalog_pb import Population, Role
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.ships import vessels
from starkeeper.systems.empires.rules.troops import Army


def _battery_ship(ships: Sequence[Ship], chart: Chart, field: str) -> Ship | None:
    fleet = vessels(ships, chart, field, needed=("hull", "fittings", "damage"))
    return next((vessel.ship for vessel in fleet if vessel.has_working(Role.BATTERY)), None)


def gives_support(ships: Sequence[Ship], force: str, chart: Chart, field: str, roll: Narrator) -> bool:
    if not ships:
        return False
    roll.cite("bombardment")
    ship = _battery_ship(ships, chart, field)
    if ship is None:
        roll.say(f"{force} has no crewed ship with a working Bombardment Battery.", about=ships)
    else:
        roll.say(f"{force} has orbital support from {ship.name}.", about=[ship])
    return ship is not None


def bombard(army: Army, world: Population, ships: Sequence[Ship], chart: Chart, roll: Narrator) -> Army:
    """Bombard a world, and return the units that find shelter and survive."""
    ship = _battery_ship(ships, chart, "ships")
    if ship is None:
        raise not_allowed("NOT_FITTED", "No crewed ship here has a working Bombardment Battery. Add one.", "ships")
    roll.cite("bombardment")
    survivors = army.fitting_into(world.shelter)
    losses = f"{army.size - survivors.size} of {counted(army.size, 'troop')}"
    roll.tell(lambda reader: f"{reader.does(ship, 'bombards')} the world.")
    roll.tell(lambda _: f"The bombardment destroys {losses}.")
    return survivors
