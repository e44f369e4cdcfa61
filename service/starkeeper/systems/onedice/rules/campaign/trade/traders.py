"""The rolls of trade: haggling (p.22; ruling `haggling`) and getting past the law (ruling `smuggling`)."""

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.check_service_pb import Winner
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Subject, subject_of
from starkeeper.systems.onedice.rules import checks, stunts
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard, people_aboard, treat_as_one
from starkeeper.systems.onedice.rules.campaign.trade import worlds
from starkeeper.systems.onedice.rules.campaign.trade.markets import Marketplace
from starkeeper.systems.onedice.rules.characters import called, ready, require_active
from starkeeper.systems.onedice.rules.checks import Attempt

HAGGLING = "Trade"
SMUGGLING = "Dodgy"
WIDEST_MARGIN = 5
STUNT_MARGIN = 3
_MERCHANTS_CLEVER = 2
_BOOKS_TRADE = 3
_LAWLESS_TARGET = 4


def ready_trader(trader: Character | None, ship: Ship, options: Options | None) -> None:
    """Check a request's `trader`, who must be one of the ship's officers."""
    if trader is None:
        return
    require_active(ready(trader, "trader", options), "trader")
    if not is_aboard(trader, ship):
        message = f"{called(trader)} is not aboard {ship.name}. Make them an officer, or leave out trader."
        raise addressed(not_allowed("INVALID_TARGET", message, "trader"), about=[trader, ship])
    treat_as_one(trader, ship)


def attempt_by(trader: Character | None, ship: Ship, skill: str) -> Attempt:
    """Return a trade roll. With no `trader`, the best officer who is not concealed rolls, or else one of the crew."""
    fit = [one for one in people_aboard(ship) if one.condition == Condition.ACTIVE and one.secrecy is None]
    attempts = [checks.attempt(one, skill) for one in ([trader] if trader else fit)]
    if not attempts:
        clever = max(ship.clever, ship.crew.clever if ship.crew and ship.crew.health else 0)
        return Attempt(ship.name, skill, [("Clever", clever)], npc=ship.npc, by=subject_of(ship))
    best = max(attempts, key=lambda attempt: attempt.bonus)
    best.others = [ship]
    return best


def spend_stunt(trader: Character | None, roll: Narrator, *, quote: bool) -> None:
    cost, purpose = stunts.STUNTS[Stunt.SUCCEED]
    if trader is None:
        raise invalid("INVALID_FIELD", "Say whose Stunt Point is spent: give trader.", "trader")
    stunts.require_points(trader, cost, "stunt")
    if not quote:
        stunts.spend(trader, cost, purpose, roll)


def merchant(market: Marketplace) -> Attempt:
    trade = (worlds.code(market.world, "port") + 1) // 2 if market.world else _BOOKS_TRADE
    terms = [("Clever", _MERCHANTS_CLEVER), (HAGGLING, trade)]
    return Attempt(
        "The merchant", HAGGLING, terms, npc=True, by=Subject("opponent", "The merchant"), others=[market.ship]
    )


def haggle_chance(attempt: Attempt, market: Marketplace, winner: Winner = Winner.CHALLENGER) -> float:
    return checks.contest_chance(attempt, merchant(market), Winner.DRAW, winner)


def has_haggled(market: Marketplace) -> bool:
    return market.visit.has_field("haggle_percent")


def settle_haggle(market: Marketplace, margin: int) -> int:
    """Keep the result for the rest of the visit, and return how far prices move."""
    visit = market.visit
    visit.haggle_percent = max(-WIDEST_MARGIN, min(margin, WIDEST_MARGIN)) * market.rules.haggle_percent
    market.ship.visit = visit
    return visit.haggle_percent


def haggle_words(percent: int) -> str:
    if not percent:
        return "prices stay as they are"
    return f"prices are {abs(percent)}% {'better' if percent > 0 else 'worse'} for this visit"


def smuggling_target(market: Marketplace) -> int:
    assert market.world is not None
    return _LAWLESS_TARGET + worlds.code(market.world, "security")
