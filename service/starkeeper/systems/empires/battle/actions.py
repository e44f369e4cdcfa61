"""Which orders a ship may give. The check of an action and the list of legal ones both come from here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import concealed
from starkeeper.engine.play import gamekeepers_alone
from starkeeper.gen.empires.v1.battle_pb import (
    Action,
    Capture,
    Course,
    DemandSurrender,
    Fire,
    Hold,
    LegalAction,
    Manoeuvre,
    OrderKind,
    Ram,
    Surrender,
    Tow,
)
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.catalog import EXTREME, POINT_BLANK, Range


class Rule(NamedTuple):
    field: str
    message: type[Fire | Hold | Ram | DemandSurrender | Surrender | Capture | Tow]
    label: str
    suits: Callable[[Warship], bool] | None = None
    """Which ships it may be aimed at; None if it takes no target."""
    wanted: str = ""


RULES = {
    OrderKind.FIRE: Rule("fire", Fire, "Fire", lambda _: True, "an enemy"),
    OrderKind.HOLD: Rule("hold", Hold, "Hold fire"),
    OrderKind.RAM: Rule("ram", Ram, "Ram", lambda _: True, "an enemy"),
    OrderKind.DEMAND_SURRENDER: Rule(
        "demand_surrender",
        DemandSurrender,
        "Demand surrender",
        lambda ship: ship.beaten,
        "a crewed enemy that has lost half its boxes, its weapons or its drive, and has not yet refused",
    ),
    OrderKind.CAPTURE: Rule("capture", Capture, "Board", lambda ship: not ship.crewed, "a crewless enemy"),
    OrderKind.TOW: Rule("tow", Tow, "Tow", lambda ship: ship.needs_tow, "a friend that cannot jump and has no tow"),
    OrderKind.SURRENDER: Rule("surrender", Surrender, "Surrender"),
}
KINDS: dict[type, OrderKind] = {rule.message: kind for kind, rule in RULES.items()}
_FIRE, _TOW = OrderKind.FIRE, OrderKind.TOW


def objection(kind: OrderKind, ship: Warship, at: Range) -> CallError | None:
    """Return why a ship cannot give this kind of order now, if it cannot."""
    if kind == _FIRE:
        if ship.reaching(at):
            return None
        if ship.state.fire_control_out or not ship.guns:
            return not_allowed("CANNOT_ACT", "The ship has no weapon or fire control to fire with. Give another order.")
        return not_allowed("OUT_OF_RANGE", f"None of the ship's weapons reaches {at.name} range. Hold, or close.")
    if kind in (OrderKind.RAM, OrderKind.CAPTURE):
        if at != POINT_BLANK:
            return not_allowed("OUT_OF_RANGE", "Ramming and boarding need Point Blank range. Close first.")
        if not ship.figures.speed:
            return not_allowed("CANNOT_ACT", "A ship that cannot move can neither ram nor board.")
    if kind == _TOW and (not ship.can_tow or any(each.state.towed_by == ship.id for each in ship.side.ships)):
        return not_allowed("CANNOT_ACT", "Towing needs a free tractor beam on a ship that can jump.")
    if kind == OrderKind.SURRENDER and ship.side.government.never_surrenders:
        return not_allowed("ILLEGAL_ACTION", f"A {ship.side.government.name} never surrenders.")
    return None


def may_target(kind: OrderKind, ship: Warship, target: Warship) -> bool:
    """A refusal would give a concealed ship's state away, so any order may be tried on one, and may come to nothing."""
    suits, side = RULES[kind].suits, ship.side if kind == _TOW else ship.side.enemy
    if suits is None or target.side is not side or target is ship or not target.present:
        return False
    return suits(target) or concealed(target.ship)


def legal_manoeuvres(flagship: Warship, at: Range) -> Iterator[LegalAction]:
    opening = "Withdraw" if at == EXTREME else "Open the range"
    for course, label in ((Course.CLOSE, "Close the range"), (Course.HOLD, "Hold the range"), (Course.OPEN, opening)):
        action = Action(actor=flagship.id, manoeuvre=Manoeuvre(course=course))
        yield LegalAction(actor=flagship.id, label=label, action=action, secret=gamekeepers_alone(flagship.ship))


def legal_orders(ship: Warship, at: Range) -> Iterator[LegalAction]:
    for kind, rule in RULES.items():
        if objection(kind, ship, at):
            continue
        if rule.suits is None:
            yield from _offers(kind, ship, [], secret=False)
            continue
        targets = [each for each in (*ship.side.ships, *ship.side.enemy.ships) if may_target(kind, ship, each)]
        for secret in (False, True):
            if ids := [each.id for each in targets if secret == each.hidden]:
                yield from _offers(kind, ship, ids, secret=secret)


def _offers(kind: OrderKind, ship: Warship, targets: list[str], *, secret: bool) -> Iterator[LegalAction]:
    rule, raised = RULES[kind], ship.state.shield_raised
    can_switch = ship.shield_left > 0 and kind in (OrderKind.FIRE, OrderKind.HOLD)
    for switch in (False, True) if can_switch else (False,):
        action = Action(actor=ship.id, target=targets[0] if targets else "")
        setattr(action, rule.field, rule.message())
        if switch:
            action.raise_shield = not raised
        label = rule.label + (f" and {'lower' if raised else 'raise'} the shield" if switch else "")
        yield LegalAction(
            actor=ship.id,
            label=label,
            targets=list(targets),
            action=action,
            secret=secret or gamekeepers_alone(ship.ship),
        )
