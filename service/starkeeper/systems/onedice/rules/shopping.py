"""Buying, selling and stowing equipment (pp.38-47)."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import best_named, name_key, suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_options_pb import CharacterOptions
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Deal, Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment
from starkeeper.systems.onedice.rules.amounts import MOST_CREDITS
from starkeeper.systems.onedice.rules.characters import called, growing, person, ready, traits_of
from starkeeper.systems.onedice.rules.telling import tell_figures

SALE_PERCENT = 50
MOST_ATTACHMENTS = 10
MOST_OF_ONE = 1_000_000
Pay = Callable[[int, str], None]
"""Moves the credits of a deal. Its arguments are the amount, and the reason for the ledger."""


def buy(
    character: Character, deals: Sequence[Deal], options: Options | None, roll: Narrator, pay: Pay | None = None
) -> int:
    """Buy things, and return the credits spent. `pay` is left out for a character being built, who has no ledger."""
    total = 0
    before = figures(character)
    bought = set()
    with growing(character):
        for place, deal in enumerate(deals):
            with within(f"[{place}]"):
                entry = _on_sale(deal, options)
                count = deal.quantity or 1
                price = deal.price if deal.has_field("price") else entry.cost
                if isinstance(entry, Weapon):
                    _make_room(len(character.weapons) + count, catalog.MAX_WEAPONS, "weapons")
                    character.weapons += [equipment.new_weapon(entry.name, options) for _ in range(count)]
                elif name_key(entry.category) != "service":
                    _take_gear(character, entry, deal, options)
            total += count * price
            bought.add(entry.name)
            verb = "buys" if price else "gets"
            tell_figures(roll, person(character), f"{verb} {_sum(entry.name, count, price)}", f"{verb} something")
    if total > character.credits:
        message = f"That comes to {total:,} credits, and {called(character)} has {character.credits:,}."
        raise not_allowed("CANNOT_AFFORD", message)
    if pay is not None:
        pay(total, f"Bought {listing(sorted(bought))}")
    else:
        character.credits -= total
    _explain_spares(character, bought, roll)
    _settle(character, before, options, roll)
    return total


def _explain_spares(character: Character, bought: set[str], roll: Narrator) -> None:
    """Say which item counts, when something just bought does not stack with other gear."""
    for best in equipment.counting(character.gear):
        rivals = {item.name for item in character.gear if equipment.slot_of(item) == equipment.slot_of(best)}
        if len(rivals) > 1 and rivals & bought:
            roll.cite("one-suit")
            roll.say(f"{listing(sorted(rivals))} do not stack: {best.name} counts.", about=[character])


def _better_named(name: str, weapon: Weapon | None, item: Gear | None) -> Weapon | Gear | None:
    """Choose between a weapon and a piece of gear that both match a name. An exact name beats an alias."""
    found = [thing for thing in (weapon, item) if thing is not None]
    return next(iter(best_named(name, found, lambda thing: thing.name) or found), None)


def _sum(name: str, count: int, price: int) -> str:
    if not price:
        return f"{name} for nothing" if count == 1 else f"{count:,} × {name} for nothing"
    return f"{name} for {price:,}" if count == 1 else f"{name}: {count:,} × {price:,} = {count * price:,}"


def _on_sale(deal: Deal, options: Options | None) -> Weapon | Gear:
    weapons = catalog.weapons(options)
    gear = catalog.gear(options)
    entry = _better_named(deal.name, weapons.get(deal.name, "name"), gear.get(deal.name, "name"))
    if isinstance(entry, Weapon) and entry.round and not (entry.has_field("cost") or deal.has_field("price")):
        entry = gear.find(entry.round, "name")
    if entry is None:
        hint = suggestion(deal.name, [*(weapon.name for weapon in weapons), *(item.name for item in gear)])
        message = f"There is no weapon or gear called {quoted(deal.name)}.{hint} Your own go in options.homebrew."
        raise invalid("UNKNOWN_NAME", message, "name")
    if deal.weapon and (isinstance(entry, Weapon) or name_key(entry.category) != "attachment"):
        raise invalid("INVALID_FIELD", f"{entry.name} is not an attachment, so it goes on no weapon.", "weapon")
    if not deal.has_field("price") and (reason := why_not_sold(entry, catalog.house_rules(options))):
        raise not_allowed("NOT_FOR_SALE", f"{reason} The Gamekeeper may name a price for it.", "name")
    return entry


def why_not_sold(entry: Weapon | Gear, rules: CharacterOptions) -> str:
    """Return why the shops do not sell this, or nothing if they do."""
    return catalog.unavailable(entry, rules) or ("" if entry.has_field("cost") else f"{entry.name} has no price.")


def can_take(character: Character, entry: Weapon | Gear, count: int = 1) -> bool:
    """Whether the character has room for a catalogue entry, and their body would accept it. Not for attachments."""
    if isinstance(entry, Weapon):
        return len(character.weapons) + count <= catalog.MAX_WEAPONS
    try:
        check_gear(character, entry, count)
    except CallError:
        return name_key(entry.category) == "service"
    return True


def _make_room(wanted: int, most: int, what: str) -> None:
    if wanted > most:
        raise not_allowed("TOO_MUCH_GEAR", f"There is room for {most:,} {what}, not {wanted:,}.", "quantity")


def _take_gear(character: Character, entry: Gear, deal: Deal, options: Options | None) -> None:
    item = equipment.fill_gear(Gear(name=entry.name, notes=entry.notes), catalog.gear(options))
    item.quantity = deal.quantity or 1
    if name_key(entry.category) == "attachment":
        _attach(character, item, deal.weapon, options)
        return
    check_gear(character, item, item.quantity)
    if pile := _pile_for(character, item):
        pile.quantity += item.quantity
    else:
        character.gear.append(item)


def _pile_for(character: Character, item: Gear) -> Gear | None:
    """Return the gear that the character already has with this item's name, effects and price."""
    owned = next((owned for owned in character.gear if owned.name == item.name), None)
    return owned if owned and (owned.effects, owned.cost) == (item.effects, item.cost) else None


def check_gear(character: Character, item: Gear, count: int) -> None:
    if item.fitted and (count > 1 or any(owned.name == item.name for owned in character.gear)):
        raise not_allowed("DOES_NOT_FIT", f"{called(character)} can be fitted with only one {item.name}.")
    if pile := _pile_for(character, item):
        _make_room(pile.quantity + count, MOST_OF_ONE, "of one thing")
    else:
        _make_room(len(character.gear) + 1, catalog.MAX_GEAR, "kinds of gear")
    if item.fitted and item.effects and item.effects.strong:
        _check_strong_cap(character, item)


def _check_strong_cap(character: Character, implant: Gear) -> None:
    """Refuse an implant that would take Strong past the species' limit, which nothing can do (p.58)."""
    cap = traits_of(character).strong_cap
    strong = character.strong + sum(effects.strong for _, effects in equipment.in_use([*character.gear, implant]))
    if cap and strong > cap:
        message = f"{called(character)}'s Strong stops at {cap}, and {implant.name} would make it {strong}."
        raise not_allowed("DOES_NOT_FIT", message, "name")


def takes(weapon: Weapon, attachment: Gear, options: Options | None) -> bool:
    entry = catalog.weapons(options).get(weapon.name)
    # The book says only where its own attachments go on its own weapons.
    book = catalog.GEAR.get(attachment.name)
    listed = entry is None or book is None or any(catalog.GEAR.get(taken) is book for taken in entry.takes)
    room = len(weapon.attachments) < MOST_ATTACHMENTS
    return listed and room and all(name_key(other.name) != name_key(attachment.name) for other in weapon.attachments)


def _attach(character: Character, item: Gear, name: str, options: Options | None) -> None:
    weapons = character.weapons
    if name:
        named = equipment.find_weapon(character, name, "weapon").name
        weapons = [weapon for weapon in weapons if weapon.name == named]
    fitting = [weapon for weapon in weapons if takes(weapon, item, options)]
    if not fitting:
        where = name or f"any weapon of {called(character)}'s"
        raise not_allowed("DOES_NOT_FIT", f"{item.name} does not fit {where}, or is on it already.", "weapon")
    if len(names := sorted({weapon.name for weapon in fitting})) > 1 or item.quantity > 1:
        raise invalid("INVALID_FIELD", f"Buy one {item.name} at a time, for {listing(names, 'or')}.", "weapon")
    fitting[0].attachments.append(item)


def sell(character: Character, deals: Sequence[Deal], options: Options | None, roll: Narrator, pay: Pay) -> int:
    """Return the credits received."""
    total = 0
    sold = set()
    before = figures(character)
    percent = _sale_percent(options)
    with growing(character):
        for place, deal in enumerate(deals):
            count = deal.quantity or 1
            with within(f"[{place}]"):
                name, worth = _give_up(character, deal, count)
            if deal.has_field("price"):
                gained = deal.price * count
                working = _sum(name, count, deal.price)
            else:
                roll.cite("sale-price")
                gained = worth * percent // 100
                working = f"{name}{f' × {count:,}' if count > 1 else ''} for {percent}% of {worth:,} = {gained:,}"
            total += gained
            sold.add(name)
            tell_figures(roll, person(character), f"sells {working}", "sells something")
    if character.credits + total > MOST_CREDITS:
        raise not_allowed("TOO_MANY_CREDITS", f"Nobody can hold more than {MOST_CREDITS:,} credits.")
    pay(total, f"Sold {listing(sorted(sold))}")
    _settle(character, before, options, roll)
    return total


def _sale_percent(options: Options | None) -> int:
    rules = catalog.house_rules(options)
    return rules.sale_percent if rules.has_field("sale_percent") else SALE_PERCENT


def offer_for(character: Character, deal: Deal, options: Options | None) -> int:
    """Return what selling one would bring, or refuse it as `sell` would. Nothing changes."""
    _, worth = _give_up(copy_of(Character(weapons=character.weapons, gear=character.gear)), deal, 1)
    return worth * _sale_percent(options) // 100


class Good(NamedTuple):
    name: str
    weapon: str
    """For an attachment, the name of the weapon that it is on."""
    held: int
    price: int
    """What a shop would pay for one."""


def goods(character: Character, options: Options | None) -> Iterator[Good]:
    """Yield what they own that a shop would buy, by name."""
    held = {(item.name, ""): item.quantity for item in reversed(character.gear) if not item.fitted}
    for weapon in character.weapons:
        held[weapon.name, ""] = sum(other.name == weapon.name and not other.natural for other in character.weapons)
        held |= {(item.name, weapon.name): 1 for item in weapon.attachments}
    for (name, weapon_name), count in sorted(held.items()):
        with suppress(CallError):
            yield Good(name, weapon_name, count, offer_for(character, Deal(name=name, weapon=weapon_name), options))


def _give_up(character: Character, deal: Deal, count: int) -> tuple[str, int]:
    """Take things from the character, and return their name and what they all cost new."""
    weapon = _better_named(
        deal.name, equipment.carried_weapon(character, deal.name), equipment.carried_gear(character, deal.name)
    )
    if not deal.weapon and isinstance(weapon, Weapon):
        alike = [other for other in character.weapons if other.name == weapon.name and not other.natural]
        _check_sale(character, weapon, count, len(alike), not alike, deal)
        sold = sorted(alike, key=lambda other: len(other.attachments))[:count]
        character.weapons = [kept for kept in character.weapons if all(kept is not other for other in sold)]
        return weapon.name, sum(other.cost + sum(item.cost for item in other.attachments) for other in sold)
    holder = equipment.find_weapon(character, deal.weapon, "weapon").attachments if deal.weapon else character.gear
    item = _carried(character, holder, deal.name, "name")
    _check_sale(character, item, count, item.quantity, item.fitted, deal)
    item.quantity -= count
    holder[:] = [kept for kept in holder if kept.quantity]
    return item.name, item.cost * count


def _check_sale(character: Character, thing: Weapon | Gear, count: int, owned: int, fixed: bool, deal: Deal) -> None:
    if fixed:
        raise not_allowed("NOT_FOR_SALE", f"{thing.name} is part of {called(character)}.", "name")
    if count > owned:
        raise not_allowed(
            "NOT_CARRIED", f"{called(character)} has {owned:,} of {thing.name}, not {count:,}.", "quantity"
        )
    if not thing.has_field("cost") and not deal.has_field("price"):
        raise not_allowed("NOT_FOR_SALE", f"{thing.name} has no price. The Gamekeeper may name one.", "name")


def _carried(character: Character, gear: list[Gear], name: str, field: str) -> Gear:
    if item := equipment.gear_named(gear, name):
        return item
    hint = suggestion(name, (item.name for item in gear))
    raise not_allowed("NOT_CARRIED", f"{called(character)} carries no {quoted(name)}.{hint}", field)


def stow(
    character: Character, stowing: Sequence[str], using: Sequence[str], options: Options | None, roll: Narrator
) -> None:
    before = figures(character)
    lost = character.max_health - character.health
    with growing(character):
        for place, name in enumerate(stowing):
            item = _carried(character, character.gear, name, f"stow[{place}]")
            for other in character.gear:
                other.stowed = other.stowed or other.name == item.name
            tell_figures(roll, person(character), f"stows {item.name}", "stows something")
        for place, name in enumerate(using):
            item = _carried(character, character.gear, name, f"use[{place}]")
            if item.effects and (slot := name_key(item.effects.slot)):
                for other in character.gear:
                    other.stowed = other.stowed or (other.effects is not None and name_key(other.effects.slot) == slot)
            item.stowed = False
            tell_figures(roll, person(character), f"uses {item.name}", "takes something out")
    require_able_to_spare(character, lost)
    _settle(character, before, options, roll, money=False)


def require_able_to_spare(character: Character, lost: int) -> None:
    """Refuse to remove gear that gives more Health than the character has left.

    `lost` is how much Health was missing before the gear was removed.
    """
    if character.health and character.max_health - character.health < lost:
        # Health would stop at 1, and taking the gear out again would then heal the difference.
        raise not_allowed(
            "ILLEGAL_ACTION", f"{called(character)} is too badly hurt to do without that. Heal them first."
        )


def figures(character: Character) -> dict[str, int]:
    now = character.effective
    assert now is not None
    return {"Strong": now.strong, "Health": character.max_health, "Defence": now.defence, "Move": now.move}


def changed_figures(character: Character, before: dict[str, int], options: Options | None) -> str:
    """Work the figures out again, and return the changes in words, such as `Defence from 9 to 10`."""
    after = figures(ready(character, options=options))
    return listing(f"{name} from {was} to {after[name]}" for name, was in before.items() if was != after[name])


def _settle(
    character: Character, before: dict[str, int], options: Options | None, roll: Narrator, money: bool = True
) -> None:
    if changes := changed_figures(character, before, options):
        roll.cite("gear-effects")
        roll.say(f"That takes {changes}.", about=[character])
    if money:
        roll.say(f"{called(character)} now has {character.credits:,} credits.", about=[character])
