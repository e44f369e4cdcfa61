"""Buying, selling and stowing."""

from collections.abc import Iterator
from typing import NamedTuple

from starkeeper.core.names import name_key
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, number
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.equipment_pb import Deal, Gear, Weapon
from starkeeper.gen.onedice.v1.gear_service_pb import BuyGearRequest, SellGearRequest, StowGearRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment, shopping
from starkeeper.systems.onedice.views.people.company import Company
from starkeeper.systems.onedice.views.people.kit_words import gear_help, money, weapon_text

GROUP = "Gear"
MOST_AT_ONCE = 100


class _Shop(NamedTuple):
    key: str
    label: str
    help: str
    in_bulk: bool = False
    confirm: str = ""


_WEAPONS = _Shop("buy-weapon", "Buy a weapon", "A hit does its damage, plus as much as the roll beat Defence by.")
_OUTFITS = _Shop("buy-armour", "Buy armour or clothes", "Only one suit counts at a time. A shield adds to any suit.")
_SUPPLIES = _Shop("buy", "Buy gear", "Tools, medicine, food and ammunition.", in_bulk=True)
_IMPLANTS = _Shop("buy-implant", "Buy an implant", "It is fitted at once.", confirm="It cannot be sold again. Go on?")
_SERVICES = _Shop("pay", "Pay for travel or lodging", "Only the money changes.", in_bulk=True)
_ATTACHMENTS = _Shop("buy-attachment", "Buy an attachment", "It goes on a weapon, and helps only that weapon.")
_SHOPS = (_WEAPONS, _ATTACHMENTS, _OUTFITS, _SUPPLIES, _IMPLANTS, _SERVICES)
_BY_CATEGORY = {"armour": _OUTFITS, "clothing": _OUTFITS, "service": _SERVICES, "attachment": _ATTACHMENTS}


class _Ware(NamedTuple):
    entry: Weapon | Gear
    weapon: str = ""
    """For an attachment, the name of the weapon that it goes on."""

    @property
    def name(self) -> str:
        return f"{self.entry.name} for {self.weapon}" if self.weapon else self.entry.name


def offers(character: Character, company: Company) -> Iterator[Offer]:
    if character.condition == Condition.DEAD:
        return
    yield from _stowing(character)
    if character.credits:
        yield from _buying(character, company.options)
    if goods := list(_goods(character, company.options)):
        yield _selling(character, goods)


def _shop_for(entry: Weapon | Gear) -> _Shop:
    if isinstance(entry, Weapon):
        return _WEAPONS
    return _BY_CATEGORY.get(name_key(entry.category), _IMPLANTS if entry.fitted else _SUPPLIES)


def _wares(character: Character, options: Options | None) -> Iterator[_Ware]:
    """Yield everything that the character has room for, at any price.

    If a weapon and gear share a name, the weapon wins.
    """
    weapons = {weapon.name: weapon for weapon in catalog.weapons(options)}
    gear = (item for item in catalog.gear(options) if item.name not in weapons)
    entries: list[Weapon | Gear] = [*weapons.values(), *gear]
    for entry in entries:
        if isinstance(entry, Gear) and _shop_for(entry) is _ATTACHMENTS:
            fitting = (weapon.name for weapon in character.weapons if shopping.takes(weapon, entry, options))
            yield from (_Ware(entry, name) for name in dict.fromkeys(fitting) if name)
        elif shopping.can_take(character, entry):
            yield _Ware(entry)


def _buying(character: Character, options: Options | None) -> Iterator[Offer]:
    rules = catalog.house_rules(options)
    shelves: dict[_Shop, list[Option]] = {shop: [] for shop in _SHOPS}
    for ware in _wares(character, options):
        entry = ware.entry
        if entry.cost <= character.credits and not shopping.why_not_sold(entry, rules):
            about = weapon_text(entry, character) if isinstance(entry, Weapon) else gear_help(entry)
            shelves[_shop_for(entry)].append(Option(ware.name, f"{ware.name}: {money(entry.cost)}", ware, about))
    yield from (_shop(character, shop, shelf) for shop, shelf in shelves.items() if shelf)


def _shop(character: Character, shop: _Shop, shelf: list[Option]) -> Offer:
    def request(answers: Answers) -> BuyGearRequest:
        entry, weapon = answers["item"]
        count = min(answers.get("quantity", 1), character.credits // entry.cost if entry.cost else MOST_AT_ONCE)
        count = count if shopping.can_take(character, entry, count) else 1
        return BuyGearRequest(character=character, items=[Deal(name=entry.name, weapon=weapon, quantity=count)])

    how_many = number("quantity", "How many, as far as the money goes", 1, MOST_AT_ONCE, 1)
    return Offer(
        shop.key,
        shop.label,
        request,
        help=f"{shop.help} This is what {money(character.credits)} can buy.",
        group=GROUP,
        questions=[choice("item", "What", shelf, checked=False), *([how_many] if shop.in_bulk else [])],
        confirm=shop.confirm,
    )


def gift(character: Character, options: Options | None, group: str) -> Offer:
    """Offer the Gamekeeper anything from any era, at their own price."""

    def is_a_thing(entry: Weapon | Gear) -> bool:
        return not (entry.natural or entry.round) if isinstance(entry, Weapon) else _shop_for(entry) is not _SERVICES

    def request(answers: Answers) -> BuyGearRequest:
        entry, weapon = answers["item"]
        deal = Deal(name=entry.name, weapon=weapon, price=answers.get("price", 0))
        return BuyGearRequest(character=character, items=[deal])

    wares = [Option(ware.name, ware.name, ware) for ware in _wares(character, options) if is_a_thing(ware.entry)]
    price = number("price", "Credits that they pay", 0, min(character.credits, 1_000_000_000), 0)
    return Offer(
        "give",
        "Give a weapon or gear",
        request,
        help="Loot, a gift or a bargain, from any era.",
        group=group,
        questions=[choice("item", "What", wares, checked=False), *([price] if character.credits else [])],
        gamekeeper_only=True,
    )


def _goods(character: Character, options: Options | None) -> Iterator[Option]:
    for good in shopping.goods(character, options):
        label = f"{good.name} from {good.weapon}" if good.weapon else good.name
        about = f"Each, of {good.held:,}." if good.held > 1 else ""
        yield Option(label, f"{label}: {money(good.price)}", good, about)


def _selling(character: Character, goods: list[Option]) -> Offer:
    def request(answers: Answers) -> SellGearRequest:
        name, weapon, held, _ = answers["item"]
        deal = Deal(name=name, weapon=weapon, quantity=min(answers.get("quantity", 1), held))
        return SellGearRequest(character=character, items=[deal])

    most = max(good.means.held for good in goods)
    how_many = number("quantity", "How many, as far as they have them", 1, most, 1)
    return Offer(
        "sell",
        "Sell something",
        request,
        help="A shop pays the price shown. A weapon's attachments go with it.",
        group=GROUP,
        questions=[choice("item", "What", goods, checked=False), *([how_many] if most > 1 else [])],
        confirm="Buying it back would cost the full price. Sell it?",
    )


def _stowing(character: Character) -> Iterator[Offer]:
    in_use = {item.name: item for item in equipment.counting(character.gear)}
    idle = {item.name: item for item in character.gear if item.name not in in_use and (item.stowed or item.effects)}

    def which(gear: dict[str, Gear]) -> list[Question]:
        return [choice("item", "What", (Option(name, name, name, gear_help(item)) for name, item in gear.items()))]

    yield Offer(
        "use",
        "Put on or take out",
        lambda answers: StowGearRequest(character=character, use=[answers["item"]]),
        help="Its effects count from now on. Anything that it replaces, such as another suit, is packed away.",
        group=GROUP,
        questions=which(idle),
    )
    yield Offer(
        "stow",
        "Take off or pack away",
        lambda answers: StowGearRequest(character=character, stow=[answers["item"]]),
        help="They keep it, but its effects stop.",
        group=GROUP,
        questions=which({name: item for name, item in in_use.items() if not item.fitted}),
    )
