"""Spending a new Adventurer's money (p.38, and ruling `party-kit`)."""

from collections.abc import Sequence

from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Deal, Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import shopping
from starkeeper.systems.onedice.rules.parties.tables import KIT

SUIT = "Standard Space Suit"
GRENADES = 3
_KEPT = 10
"""A new Adventurer keeps one credit in this many unspent."""


class _Basket:
    def __init__(self, character: Character, options: Options | None) -> None:
        self.deals: list[Deal] = []
        self.guns = [weapon for weapon in character.weapons if weapon.skill == "Shooting"]
        self.money = character.credits - character.credits // _KEPT
        self._options = options

    def add(self, names: Sequence[str], most: int | None = None, count: int = 1) -> bool:
        """Add the first of these that is on sale and affordable, for up to `most` credits.

        Return whether one was added.
        """
        for name in names:
            entry: Weapon | Gear = catalog.weapons(self._options).get(name) or catalog.gear(self._options).find(name)
            price = entry.cost * count
            is_sold = not shopping.why_not_sold(entry, catalog.house_rules(self._options))
            if is_sold and price <= self.money and (most is None or price <= most):
                self.money -= price
                self.deals.append(Deal(name=name, quantity=count))
                if isinstance(entry, Weapon):
                    self.guns.append(entry)
                return True
        return False

    def add_tools(self, skills: Sequence[str]) -> None:
        for skill in skills:
            for names in KIT.tools.get(skill, ()):
                if not any(deal.name in names for deal in self.deals):
                    self.add(names)


def outfit(character: Character, trade: Sequence[str], options: Options | None, roll: Narrator) -> None:
    """Buy the most needed things first. `trade` is their main skills, the best first."""
    basket = _Basket(character, options)
    can_shoot = "Shooting" in character.skills
    if can_shoot and not basket.guns and not basket.add(KIT.sidearms, most=basket.money // 5):
        basket.add(KIT.sidearms[-1:])
    basket.add_tools(trade)
    basket.add(["Communicator"])
    if not basket.add([SUIT]):
        basket.deals.append(Deal(name=SUIT, price=0))
    if "Shooting" in trade:
        _add_better_gun(basket, [*KIT.long_arms, *KIT.sidearms], basket.money * 2 // 3)
    basket.add_tools([skill for skill in character.skills if skill not in trade])
    if can_shoot:
        _add_better_gun(basket, KIT.sidearms, basket.money // 3)
    _add_ammunition(basket)
    for name in KIT.extras:
        basket.add([name], most=basket.money // 2)
    roll.cite("party-kit")
    shopping.buy(character, basket.deals, options, roll)
    character.weapons.sort(key=lambda one: (one.natural, -character.skills.get(one.skill, 0), -one.damage))


def _add_better_gun(basket: _Basket, names: Sequence[str], most: int) -> None:
    best = max((gun.damage for gun in basket.guns), default=0)
    basket.add([name for name in names if catalog.WEAPONS.find(name).damage > best], most=most)


def _add_ammunition(basket: _Basket) -> None:
    for name in dict.fromkeys(KIT.ammunition[gun.name] for gun in basket.guns if gun.name in KIT.ammunition):
        basket.add([name])
    if any("Rifle" in gun.name for gun in basket.guns):
        basket.add(["Standard Rifle Grenade"], count=GRENADES)
