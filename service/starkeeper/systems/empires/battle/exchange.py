"""Carries out a round's orders, in the sequence that the ruling `rounds` gives."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from starkeeper.core.wording import Term, arithmetic, sum_of
from starkeeper.gen.empires.v1.battle_pb import EventKind, Order, OrderKind, ShipStatus
from starkeeper.secrecy.subjects import Reader, Words
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.battle.harm import deal, set_status, suffer_critical
from starkeeper.systems.empires.battle.log import Log
from starkeeper.systems.empires.catalog import Chart, Range
from starkeeper.systems.empires.rules.firepower import Gun
from starkeeper.systems.empires.rules.gunnery import Conditions, at_or_under, shoot
from starkeeper.systems.empires.rules.surrender import surrender_throw
from starkeeper.systems.empires.rules.throws import applying

_AFTER_SHOOTING = {
    OrderKind.RAM: "ram",
    OrderKind.CAPTURE: "board",
    OrderKind.TOW: "tow",
    OrderKind.DEMAND_SURRENDER: "demand the surrender of",
}
"""The orders that follow the shooting, in sequence, each with the verb for an attempt at it."""


class _Aimed(Struct, frozen=True):
    """Some of a ship's guns, trained on one target."""

    firer: Warship
    guns: Sequence[Gun]
    target: Warship
    conditions: Conditions


def carry_out(ships: Mapping[str, Warship], at: Range, chart: Chart, log: Log) -> None:
    orders = [(ship, ship.state.order) for ship in ships.values() if ship.state.order and ship.can_act]
    for ship, order in orders:
        if order.kind == OrderKind.SURRENDER:
            set_status(ship, ShipStatus.SURRENDERED, log)
        elif order.raise_shield != ship.state.shield_raised and order.has_field("raise_shield"):
            _set_shield(ship, order.raise_shield, log)
    # Fire is simultaneous, so every shot is aimed before any lands.
    shots = [shot for ship, order in orders if order.kind == OrderKind.FIRE for shot in _aim(ship, order, ships, at)]
    burning = []
    for ship in ships.values():
        state = ship.state
        state.order = None
        if state.burning:
            burning.append(ship)
        if state.burning or state.fire_control_out:
            state.burning = max(0, state.burning - 1)
            state.fire_control_out = max(0, state.fire_control_out - 1)
    for aimed in shots:
        _fire(aimed, log)
    for ship in burning:
        if ship.is_active:
            suffer_critical(ship, log, cause=", from the fire aboard")
    later = [(ship, order) for ship, order in orders if order.kind in _AFTER_SHOOTING]
    for kind in _AFTER_SHOOTING:
        for ship, order in later:
            if order.kind == kind and ship.can_act and ships[order.target].is_active:
                _close_action(kind, ship, ships[order.target], chart, log)


def _set_shield(ship: Warship, raised: bool, log: Log) -> None:
    raised = raised and ship.shield_left > 0
    if raised != ship.state.shield_raised:
        ship.state.shield_raised = raised
        log.roll.cite("shields")
        verb = "raises" if raised else "lowers"
        log.tell(EventKind.SHIELD, lambda reader: f"{reader.does(ship, verb)} its shield.", ship, success=raised)


def _aim(firer: Warship, order: Order, ships: Mapping[str, Warship], at: Range) -> list[_Aimed]:
    guns = firer.reaching(at)
    if not order.aims:
        return [_aimed_at(firer, guns, ships[order.target])]
    aims = {aim.fitting: aim.target for aim in order.aims}
    groups = groupby(guns, lambda gun: aims.get(gun.id, order.target))
    return [_aimed_at(firer, list(group), ships[target]) for target, group in groups]


def conditions_for(firer: Warship, target: Warship) -> Conditions:
    return Conditions(
        firer.ship.electronics - target.ship.electronics,
        firer.damage.scanners_lost,
        target.damage.ecm_lost,
        target.damage.em_shield_lost or target.state.shield_raised,
    )


def _aimed_at(firer: Warship, guns: Sequence[Gun], target: Warship) -> _Aimed:
    return _Aimed(firer, guns, target, conditions_for(firer, target))


def _fire(aimed: _Aimed, log: Log) -> None:
    firer = aimed.firer
    target = aimed.target
    roll = log.roll
    if target.is_active:
        aimed.conditions.cite(roll)
    for gun in aimed.guns:
        if not target.is_active:
            return
        if gun.axial:
            roll.cite("axial")
        shot = shoot(gun.weapon, gun.number, aimed.conditions.terms(gun.weapon), roll, by=firer)
        if roll.explains:
            text = f"{firer.name} fires {gun.label} at {target.name}; {shot.working}."
            facts = {"success": shot.hit, "total": shot.total, "against": shot.needed, "chance": shot.chance}
            plain = _shot_words(firer, gun, target, "hits" if shot.hit else "misses")
            log.say(EventKind.SHOT, text, firer, target, plain, weapon=gun.weapon.name, **facts)
        doubled = shot.critical and suffer_critical(target, log, firer)
        if shot.hit and target.is_active:
            deal(gun.damage * (2 if doubled else 1), target, log, firer)


def _shot_words(firer: Warship, gun: Gun, target: Warship, result: str) -> Words:
    def words(reader: Reader) -> str:
        does = f"fires {gun.label} at" if reader.knows(firer) else "fires at"
        return _attack_words(firer, does, target, result)(reader)

    return words


def _attack_words(ship: Warship, does: str, target: Warship, result: str) -> Words:
    return lambda reader: f"{reader.name(ship)} {does} {reader.name(target)} and {result}."


def _close_action(kind: OrderKind, ship: Warship, target: Warship, chart: Chart, log: Log) -> None:
    """Play an order that comes after the shooting, if the shooting has left it possible."""
    if kind == OrderKind.RAM and ship.figures.speed:
        _ram(ship, target, chart, log)
    elif kind == OrderKind.CAPTURE and ship.figures.speed and not target.crewed:
        log.roll.cite("capture")
        set_status(target, ShipStatus.CAPTURED, log, ship)
    elif kind == OrderKind.TOW and ship.can_tow and target.needs_tow:
        take_in_tow(ship, target, log)
    elif kind == OrderKind.DEMAND_SURRENDER and target.beaten:
        _demand_surrender(ship, target, log)
    elif not ship.knows(target):  # The order was allowed only because the target is concealed.
        deed = _AFTER_SHOOTING[kind]
        with log.roll.if_seen(ship):
            log.roll.tell(
                lambda reader: f"{reader.whose(ship)} attempt to {deed} {reader.name(target)} comes to nothing."
            )


def take_in_tow(tug: Warship, ship: Warship, log: Log) -> None:
    ship.state.towed_by = tug.id
    log.roll.cite("towing")
    log.tell(EventKind.TOW, lambda reader: f"{reader.name(tug)} takes {reader.name(ship)} in tow.", tug, ship)


def ram_number(ship: Warship, target: Warship, chart: Chart) -> tuple[int, list[Term]]:
    """Return the highest 2d6 roll on which a ram strikes, and the modifiers in that number."""
    lead = ship.figures.speed - target.figures.speed
    terms = applying(("faster", 1, lead > 0), ("slower", -1, lead < 0))
    return chart.ram_number + sum_of(terms), terms


def _ram(ship: Warship, target: Warship, chart: Chart, log: Log) -> None:
    log.roll.cite("ram")
    needed, terms = ram_number(ship, target, chart)
    total = sum(log.roll.dice(2, 6, "the ram", by=ship))
    struck = total <= needed
    number = arithmetic(chart.ram_number, terms, needed) if terms else needed
    result = "it strikes" if struck else "it misses"
    text = f"{ship.name} tries to ram {target.name}; needs {number} or less, rolls {total}: {result}."
    plain = _attack_words(ship, "tries to ram", target, "strikes" if struck else "misses")
    facts = {"success": struck, "total": total, "against": needed, "chance": at_or_under(needed)}
    log.say(EventKind.RAM, text, ship, target, plain, **facts)
    if struck:
        deal(min(ship.figures.boxes, target.figures.boxes), target, log, ship)
        set_status(ship, ShipStatus.DESTROYED, log)


def _demand_surrender(ship: Warship, target: Warship, log: Log) -> None:
    log.roll.cite("surrender")
    demand = f"{ship.name} calls on {target.name} to surrender"
    facts: dict[str, Any] = {"chance": 0.0}
    yields = False
    text = f"{demand}, but its kind never do."
    if not target.side.government.never_surrenders:
        log.roll.cite("one-die-tables")
        throw = surrender_throw(ship.side.government)
        total, yields, working = throw.roll(log.roll, "the surrender", by=ship)
        text = f"{demand}; needs 5 or more, rolls {working}: it {'agrees' if yields else 'refuses'}."
        facts = {"total": total, "chance": throw.chance(bool)}
    plain = _attack_words(ship, "demands the surrender of", target, "gets it" if yields else "is refused")
    log.say(EventKind.DEMAND, text, ship, target, plain, success=yields, **facts)
    if yields:
        set_status(target, ShipStatus.SURRENDERED, log, ship)
    else:
        target.state.refused_surrender = True
