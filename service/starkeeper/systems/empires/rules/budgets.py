"""The chart's tables of multipliers on spending: MLS for upkeep, and one for research."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, inf

from starkeeper.gen.empires.v1.budget_service_pb import Account, BudgetItem
from starkeeper.systems.empires.rules.ships import Vessel

Bands = Sequence[tuple[float, float]]
"""The top of each band, with its multiplier."""

MLS: Bands = ((300, 1), (500, 2), (1000, 3), (2000, 4), (inf, 5))
RESEARCH: Bands = ((1000, 1), (1500, 1.5), (inf, 2))
FLAT: Bands = ((inf, 1),)


def item(name: str, count: int, each: int) -> BudgetItem:
    return BudgetItem(name=name, count=count, each=each, cost=count * each)


def upkeep_items(fleet: Iterable[Vessel]) -> list[BudgetItem]:
    classes = Counter((vessel.hull.name, vessel.hull.upkeep) for vessel in fleet if not vessel.damage.destroyed)
    return [item(name, count, upkeep) for (name, upkeep), count in classes.items()]


def account_for(items: list[BudgetItem], bands: Bands, marginal: bool) -> tuple[Account, str]:
    """Return an account, and its arithmetic in words (rulings `cost-multipliers` and `accounts`)."""
    basic = sum(each.cost for each in items)
    multiplier = next(factor for top, factor in bands if basic <= top)
    shares = [(basic, multiplier)]
    if marginal and basic:
        floors = [0, *(int(top) for top, _ in bands[:-1])]
        spans = zip(floors, bands, strict=True)
        shares = [(int(min(basic, top)) - floor, factor) for floor, (top, factor) in spans if basic > floor]
    total = ceil(sum(share * factor for share, factor in shares))
    working = " + ".join(f"{share} × {factor:g}" for share, factor in shares)
    return Account(items=items, basic=basic, multiplier=float(multiplier), total=total), f"{working} = {total}"
