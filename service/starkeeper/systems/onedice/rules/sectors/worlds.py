"""The codes of a main world, its facilities and its exports (pp.125-135)."""

from starkeeper.core.wording import Term
from starkeeper.systems.onedice.rules.sectors.dice import MOST_REROLLS, Die, endless
from starkeeper.systems.onedice.rules.sectors.tables import TABLES

ASTEROID = 0
EXOTIC = 6
_AGRICULTURAL = 4
_GOVERNMENT_TERMS = {1: [("anarchy", -5)], 5: [("dictatorship", 3)], 6: [("oligarchy", 1)]}


def moon_terms(size: int) -> list[Term]:
    """Return the modifier to the roll for moons (p.127)."""
    return [{6: ("giant", -1), 5: ("large", -2)}.get(size, ("small or medium", -3))]


def population_terms(size: int) -> list[Term]:
    """Return the modifiers to the roll for Population (p.127)."""
    return [("", -2), ("size", size)]


def civilization_terms(size: int, atmosphere: int, water: int, population: int) -> list[Term]:
    """Return the modifiers to the roll for Civilization (p.128)."""
    terms = []
    if size == ASTEROID or atmosphere == EXOTIC:
        terms.append(("asteroid" if size == ASTEROID else "exotic air", 1))
    if water == 0:
        terms.append(("no water", 1))
    if population <= 1:
        terms.append(("few people", -2))
    return terms


def security_terms(government: int) -> list[Term]:
    """Return the modifier to the roll for Security (p.130)."""
    return _GOVERNMENT_TERMS.get(government, [])


def port_terms(population: int, civilization: int) -> list[Term]:
    """Return the modifiers to the roll for the Spaceport (p.131)."""
    terms = []
    if population <= 1:
        terms.append(("few people", -3))
    if population >= 6:
        terms.append(("many people", 1))
    if civilization >= 6:
        terms.append(("high civilization", 1))
    return terms


def can_be_tainted(atmosphere: int, exotic: str) -> bool:
    """Whether air of this kind is rolled for a taint (p.126)."""
    return atmosphere != 0 and exotic not in ("Corrosive", "Insidious")


def _facility_other_than_two(die: Die) -> str:
    for _ in range(MOST_REROLLS):
        if (face := die("one of two facilities")) < 6:
            return TABLES.facility[face - 1]
    raise endless("a facility")


def roll_facilities(die: Die) -> list[str]:
    """Roll up to two additional facilities (p.132)."""
    if die("whether there are additional facilities") < 5:
        return []
    if (face := die("an additional facility")) < 6:
        return [TABLES.facility[face - 1]]
    return _both(_facility_other_than_two(die), _facility_other_than_two(die))


def roll_asteroid_trade(die: Die) -> list[str]:
    """Roll an asteroid's two different exports. One may be the processed form of the other (p.133)."""
    first = TABLES.asteroid_goods[die("an asteroid's export") - 1]
    for _ in range(MOST_REROLLS):
        if (second := TABLES.asteroid_goods[die("an asteroid's other export") - 1]) != first:
            raw = second if first == "Processed" else first
            return [raw, f"Processed {raw}"] if "Processed" in (first, second) else [first, second]
    raise endless("an asteroid's other export")


def _export(water: int, die: Die) -> str:
    for _ in range(MOST_REROLLS):
        kind = die("a kind of export (Trade Index)")
        if kind != _AGRICULTURAL or water > 2:
            return TABLES.goods[kind - 1][die("an export of that kind") - 1]
    raise endless("a kind of export")


def roll_trade(water: int, die: Die) -> list[str]:
    """Roll a world's two exports, which count once if they are the same (p.133)."""
    return _both(_export(water, die), _export(water, die))


def _both(first: str, second: str) -> list[str]:
    return [first] if first == second else [first, second]
