"""Checks which orders a ship may give, and against which targets."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.messages import chosen
from starkeeper.core.names import suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.empires.v1.battle_pb import (
    Action,
    Capture,
    DemandSurrender,
    Fire,
    Hold,
    Order,
    OrderKind,
    Ram,
    Surrender,
    Tow,
)
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.catalog import POINT_BLANK, Range


class OrderRule(NamedTuple):
    field: str
    """The field of an action that gives the order."""
    message: type[Fire | Hold | Ram | DemandSurrender | Surrender | Capture | Tow]
    label: str
    suits: Callable[[Warship], bool] | None = None
    """Whether the order may be aimed at a given ship; None if it takes no target."""
    wanted: str = ""
    """The targets that suit it, in words, for a refusal."""


ORDER_RULES = {
    OrderKind.FIRE: OrderRule("fire", Fire, "Fire", lambda _: True, "an enemy"),
    OrderKind.HOLD: OrderRule("hold", Hold, "Hold fire"),
    OrderKind.RAM: OrderRule("ram", Ram, "Ram", lambda _: True, "an enemy"),
    OrderKind.DEMAND_SURRENDER: OrderRule(
        "demand_surrender",
        DemandSurrender,
        "Demand surrender",
        lambda ship: ship.beaten,
        "a crewed enemy that has lost half its boxes, its weapons or its drive, and has not yet refused",
    ),
    OrderKind.CAPTURE: OrderRule("capture", Capture, "Board", lambda ship: not ship.crewed, "a crewless enemy"),
    OrderKind.TOW: OrderRule(
        "tow", Tow, "Tow", lambda ship: ship.needs_tow, "a friend that cannot jump and has no tow"
    ),
    OrderKind.SURRENDER: OrderRule("surrender", Surrender, "Surrender"),
}
_KINDS: dict[type, OrderKind] = {rule.message: kind for kind, rule in ORDER_RULES.items()}


def action_of(kind: OrderKind) -> Action:
    """Return an action that gives this kind of order, with no actor or target yet."""
    action = Action()
    setattr(action, ORDER_RULES[kind].field, ORDER_RULES[kind].message())
    return action


def objection(kind: OrderKind, ship: Warship, at: Range) -> CallError | None:
    """Return why a ship cannot give this kind of order now, if it cannot."""
    if kind == OrderKind.FIRE:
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
    if kind == OrderKind.TOW and (not ship.can_tow or any(each.state.towed_by == ship.id for each in ship.side.ships)):
        return not_allowed("CANNOT_ACT", "Towing needs a free tractor beam on a ship that can jump.")
    if kind == OrderKind.SURRENDER and ship.side.government.never_surrenders:
        return not_allowed("ILLEGAL_ACTION", f"A {ship.side.government.name} never surrenders.")
    return None


def may_target(kind: OrderKind, ship: Warship, target: Warship) -> bool:
    """Return whether the order suits the target. Any concealed ship suits, since a refusal would show its state."""
    suits = ORDER_RULES[kind].suits
    side = ship.side if kind == OrderKind.TOW else ship.side.enemy
    if suits is None or target.side is not side or target is ship or not target.is_active:
        return False
    return suits(target) or not ship.knows(target)


def find_ship(ships: Mapping[str, Warship], ship_id: str, field: str) -> Warship:
    if ship_id not in ships:
        message = f"No ship in the battle has the id {quoted(ship_id)}.{suggestion(ship_id, ships)}"
        raise invalid("UNKNOWN_ID", message, field)
    return ships[ship_id]


def checked_order(ship: Warship, action: Action, ships: Mapping[str, Warship], at: Range) -> Order:
    """Return the order that an action gives, or refuse it. No refusal shows a figure of another ship."""
    kind = _KINDS[type(chosen(action))]
    rule = ORDER_RULES[kind]
    if error := objection(kind, ship, at):
        raise error
    order = Order(kind=kind, target=action.target if rule.suits else "")
    targets = {"target": action.target} if rule.suits else {}
    for place, aim in enumerate(action.fire.aims if action.fire else ()):
        if aim.fitting not in (ready := list(dict.fromkeys(gun.id for gun in ship.reaching(at)))):
            message = f"{quoted(aim.fitting)} is not a weapon that can fire now. Aim {listing(ready, 'or')}."
            raise not_allowed("ILLEGAL_ACTION", message, f"fire.aims[{place}].fitting")
        targets[f"fire.aims[{place}].target"] = aim.target
        order.aims.append(aim)
    for field, target in targets.items():
        if not target or not may_target(kind, ship, find_ship(ships, target, field)):
            raise not_allowed("INVALID_TARGET", f"Choose a target in the battle: {rule.wanted}.", field)
    if action.has_field("raise_shield"):
        if action.raise_shield and not ship.shield_left:
            raise not_allowed("ILLEGAL_ACTION", "The ship has no working shield to raise.", "raiseShield")
        order.raise_shield = action.raise_shield
    return order
