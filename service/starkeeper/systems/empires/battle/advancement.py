"""What a victory does for rated commanders (ruling `commander-ratings`)."""

from starkeeper.engine.data import DieTable
from starkeeper.gen.empires.v1.battle_pb import EventKind
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.battle.log import Log
from starkeeper.systems.empires.rules.throws import Throw, applying

BEST_RATING = 10
_ADVANCES = DieTable({"1-4": False, "5-6": True})


def roll_to_advance(ship: Warship, log: Log) -> None:
    commander = ship.rated_commander
    rulers = ship.side.government
    if commander is None or commander.rating == BEST_RATING:
        return
    log.roll.cite("commander-ratings")
    adjustment = rulers.commander_advancement
    throw = Throw(_ADVANCES, 1, applying((rulers.name, adjustment, adjustment != 0)))
    with log.roll.if_known(ship):
        total, advances, working = throw.roll(log.roll, "the commander's advancement", by=ship)
    if advances:
        commander.rating += 1
    outcome = f"{'rises to' if advances else 'stays at'} rating {commander.rating}"
    text = f"{commander.name or 'The commander'} of {ship.name} needs 5 or more, rolls {working} and {outcome}."
    log.say_of(EventKind.ADVANCEMENT, text, None, ship, total=total, success=advances)
