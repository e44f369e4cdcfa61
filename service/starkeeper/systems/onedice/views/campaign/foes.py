"""The catalogue's people and ships, as choices of whom to bring into a scene."""

from collections.abc import Iterable, Iterator
from functools import partial

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import Answers, Option, Question, choice, number
from starkeeper.gen.onedice.v1.battle_pb import BattleRange
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargo, ShipModel
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.campaign.trade import hold
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import trade_rules
from starkeeper.systems.onedice.rules.ships.figures import ready_ship

MOST_NEWCOMERS = 20
_MOOKS_RANGE = 25
_MOST_UNITS = 100_000
_MOST_CREDITS = 100_000_000
RANGES = [
    Option(one.name.lower(), f"{enum_words(one)} range", one)
    for one in (BattleRange.LONG, BattleRange.EXTREME, BattleRange.CLOSE, BattleRange.DOCKING)
]
"""The ranges at which a ship can appear, with the usual one first."""


def people(options: Options | None) -> Iterator[Option]:
    """Yield mooks and the catalogue's NPCs. Each option's `means` takes a count, and returns a combatant."""
    group = "Nameless extras who fight as one group, and drop at a hit."
    yield Option("mooks", "Mooks", lambda count: Combatant(mooks=Mooks(count=count)), group)
    yield Option(
        "armed mooks",
        "Mooks with guns",
        lambda count: Combatant(mooks=Mooks(count=count, range=_MOOKS_RANGE)),
        f"{group} They shoot up to {_MOOKS_RANGE} m.",
    )
    for npc in sorted(catalog.npcs(options), key=lambda one: one.name):
        figures = [f"Health {npc.max_health}"] if npc.max_health else []
        figures += [weapon.name for weapon in npc.weapons]
        yield Option(f"npc {npc.name}", npc.name, partial(_npcs, npc.name), ", ".join(figures))


def _npcs(name: str, count: int) -> Combatant:
    return Combatant(npc_name=name, count=count)


def ships(models: Iterable[ShipModel]) -> list[Option]:
    """Return an option for each model, whose `means` is the model's name."""
    return [
        Option(one.name, one.name, one.name, f"Strong {one.strong}, Health {one.health}, Defence {one.defence}")
        for one in models
    ]


def load_questions(options: Options | None) -> list[Question]:
    """Ask what a ship from the catalogue carries, for the party to take if they beat it."""
    rules = trade_rules(options)
    every = [*hold.PLAIN_GOODS, *(hold.goods_called(one.name, rules) for one in rules.goods)]
    goods = {one.name: Option(one.name, one.name, one) for one in every}
    return [
        choice(
            "goods",
            "Its cargo, if from the catalogue",
            [Option("empty hold", "Nothing"), *goods.values()],
            checked=False,
        ),
        number("units", "Units of that, if fewer than fit", 1, _MOST_UNITS, None),
        number("credits", "Its credits, if from the catalogue", 0, _MOST_CREDITS, 0),
    ]


def new_ship(model: str, answers: Answers, options: Options | None) -> Ship:
    ship = Ship(name=answers["name"], model=model, npc=True, credits=answers["credits"] or None)
    if goods := answers["goods"]:
        room = ready_ship(Ship(model=model), options).cargo_capacity
        if units := min(answers["units"] or room, room):
            ship.cargo = [ShipCargo(name=goods.name, grade=goods.grade, units=units)]
    return ship
