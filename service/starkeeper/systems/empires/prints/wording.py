"""Words for ships, weapons and commanders, which the prints share."""

from starkeeper.gen.empires.v1.catalog_pb import Weapon
from starkeeper.gen.empires.v1.ship_pb import Commander, Damage, Ship
from starkeeper.secrecy.withheld import UNKNOWN
from starkeeper.systems.empires.rules.ships import FIELD_REPAIRS, fates_of

_CRITICALS = {**FIELD_REPAIRS, "shield_damaged": "absorptive shield", "crew_lost": "crew"}


def class_of(ship: Ship) -> str:
    return f"{ship.hull or 'Orbital'} base" if ship.orbital_base else ship.hull or UNKNOWN


def condition_of(ship: Ship) -> str:
    damage = ship.damage or Damage()
    lost = [words for flag, words in _CRITICALS.items() if getattr(damage, flag)]
    return f"Critical damage: {', '.join(lost)}" if lost and not damage.destroyed else ""


def critical_rolls(weapon: Weapon) -> str:
    """Return the rolls on which a weapon makes a critical hit, such as `2-3`."""
    return f"2-{weapon.critical_on}" if weapon.critical_on > 2 else "2"


def commander_of(commander: Commander | None) -> str:
    if commander is None:
        return ""
    facts = [f"rating {commander.rating}"] if commander.has_field("rating") else []
    facts += fates_of(commander)
    name = commander.name or "Commander"
    return f"{name} ({', '.join(facts)})" if facts else name
