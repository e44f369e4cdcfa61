"""What a world's public codes say of its trade (rulings `market-prices`, `market-limits` and `import-duty`)."""

import math
from typing import Literal, get_args

from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import ShipCargoGrade
from starkeeper.gen.onedice.v1.trade_options_pb import Goods, GoodsKind
from starkeeper.systems.onedice.rules.campaign.trade.hold import goods_called, is_among
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import TradeRules
from starkeeper.systems.onedice.rules.sectors.chart import position_of

Code = Literal["water", "port", "population", "civilization", "security"]
_USUAL_CODE = 3
_NEEDED_AT: dict[GoodsKind, tuple[Code, range]] = {
    GoodsKind.NATURAL: ("civilization", range(4, 9)),
    GoodsKind.PROCESSED: ("population", range(6, 11)),
    GoodsKind.MANUFACTURED: ("civilization", range(3)),
    GoodsKind.AGRICULTURAL: ("water", range(2)),
    GoodsKind.INFORMATION: ("civilization", range(5, 9)),
    GoodsKind.NOVELTY: ("port", range(5, 7)),
}
_VOLUMES = {
    ShipCargoGrade.CHEAP: 4,
    ShipCargoGrade.STANDARD: 2,
    ShipCargoGrade.EXPENSIVE: 1,
    ShipCargoGrade.SPECIALIST: 0.25,
}
_MOST_EXPORTS = 10


def id_of(world: StarSystem) -> str:
    return world.id or (position_of(world) if world.cell else name_of(world))


def name_of(world: StarSystem) -> str:
    return world.name or (f"System {position_of(world)}" if world.cell else "Unnamed world")


def code(world: StarSystem, field: Code) -> int:
    if world.has_field(field):
        return int(getattr(world, field))
    return 0 if field == "water" and world.main_world == MainWorldKind.SPACE_STATION else _USUAL_CODE


def exports_of(world: StarSystem, rules: TradeRules) -> list[Goods]:
    """Return a world's exports. Homebrew goods are looked for in its remarks too, which is where a SIR puts them."""
    exports: list[Goods] = []
    for name in (*world.trade, *filter(rules.goods.get, world.remarks)):
        goods = goods_called(name, rules)
        if name and not is_among(goods, exports):
            exports.append(goods)
    return exports[:_MOST_EXPORTS]


def needs(world: StarSystem, kind: GoodsKind) -> bool:
    if not kind:
        return False
    field, span = _NEEDED_AT[kind]
    return code(world, field) in span


def local_percent(world: StarSystem, goods: Goods) -> int:
    letters = sum(char.isalnum() for char in name_key(world.name) + name_key(goods.name))
    return 90 + 5 * (letters % 5)


def weekly_units(world: StarSystem, goods: Goods, rules: TradeRules) -> int:
    units: float = 2 ** code(world, "population") * _VOLUMES[goods.grade]
    return math.ceil(units * rules.volume_percent / 100)


def trade_notes(world: StarSystem, rules: TradeRules) -> StarSystem:
    """Return a copy with only what bears on trade."""
    notes = StarSystem(id=id_of(world), name=world.name, cluster=world.cluster, cell=world.cell)
    notes.main_world = world.main_world
    notes.trade = [goods.name[:80] for goods in exports_of(world, rules)]
    for field in filter(world.has_field, get_args(Code)):
        setattr(notes, field, getattr(world, field))
    return notes
