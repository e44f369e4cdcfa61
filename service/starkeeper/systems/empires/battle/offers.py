"""Lists the courses and orders for `legalActions`."""

from collections.abc import Iterator

from starkeeper.engine.rules import Candidate
from starkeeper.gen.empires.v1.battle_pb import Action, Course, Manoeuvre, OrderKind
from starkeeper.systems.empires.battle.actions import ORDER_RULES, action_of, may_target, objection
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.catalog import EXTREME, Range


def courses(flagship: Warship, at: Range) -> Iterator[Candidate]:
    opening = "Withdraw" if at == EXTREME else "Open the range"
    for course, label in ((Course.CLOSE, "Close the range"), (Course.HOLD, "Hold the range"), (Course.OPEN, opening)):
        yield Candidate(flagship, label, Action(manoeuvre=Manoeuvre(course=course)))


def orders(ship: Warship, at: Range) -> Iterator[Candidate]:
    everyone = [*ship.side.ships, *ship.side.enemy.ships]
    for kind, rule in ORDER_RULES.items():
        if objection(kind, ship, at):
            continue
        targets = [each.id for each in everyone if may_target(kind, ship, each)] if rule.suits else None
        yield Candidate(ship, rule.label, action_of(kind), targets)
        if ship.shield_left and kind in (OrderKind.FIRE, OrderKind.HOLD):
            switching = action_of(kind)
            switching.raise_shield = not ship.state.shield_raised
            label = f"{rule.label} and {'raise' if switching.raise_shield else 'lower'} the shield"
            yield Candidate(ship, label, switching, targets)
