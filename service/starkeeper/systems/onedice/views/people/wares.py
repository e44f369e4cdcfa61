"""Everything that a character could buy, as one list for the page's shop."""

from collections.abc import Iterator

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.choice_service_pb import Ware
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import shopping
from starkeeper.systems.onedice.views.people.kit_words import gear_help, weapon_text


def wares(character: Character, options: Options | None) -> Iterator[Ware]:
    """Yield each weapon and item. If a weapon and gear share a name, the weapon wins. Grenades are sold as gear."""
    rules = catalog.house_rules(options)
    weapons = {one.name: one for one in catalog.weapons(options) if not (one.natural or one.round)}
    for weapon in weapons.values():
        ware = _priced(weapon, "Weapon", f"{weapon_text(weapon)}.", shopping.why_not_sold(weapon, rules))
        ware.most = catalog.MAX_WEAPONS - len(character.weapons)
        ware.why_not = ware.why_not or ("" if ware.most else "There is no room for another weapon.")
        yield ware
    for item in catalog.gear(options):
        if item.name in weapons:
            continue
        if name_key(item.category) == "attachment":
            yield from _fittings(character, item, options)
            continue
        why_not = shopping.why_not_sold(item, rules) or _why_not_taken(character, item)
        ware = _priced(item, item.category, gear_help(item), why_not)
        ware.most = 1 if item.fitted else shopping.MOST_OF_ONE
        yield ware


def _priced(entry: Weapon | Gear, category: str, effect: str, why_not: str) -> Ware:
    price = entry.cost if entry.has_field("cost") else None
    return Ware(name=entry.name, category=category, effect=effect, price=price, most=1, why_not=why_not)


def _fittings(character: Character, item: Gear, options: Options | None) -> Iterator[Ware]:
    """Yield an attachment once for each weapon that would take it."""
    not_sold = shopping.why_not_sold(item, catalog.house_rules(options))
    fitting = dict.fromkeys(weapon.name for weapon in character.weapons if shopping.takes(weapon, item, options))
    for weapon in fitting or [""]:
        no_fit = "" if weapon else "They have no weapon that takes it, or it is on already."
        ware = _priced(item, item.category, gear_help(item), not_sold or no_fit)
        ware.weapon = weapon
        yield ware


def _why_not_taken(character: Character, item: Gear) -> str:
    try:
        shopping.check_gear(character, item, 1)
    except CallError as error:
        return "" if name_key(item.category) == "service" else error.message
    return ""
