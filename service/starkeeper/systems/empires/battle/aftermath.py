"""The end of a battle: who gets away, who is taken, commanders' fates, repairs and tows."""

from collections.abc import Sequence

from starkeeper.core.wording import listing
from starkeeper.gen.empires.v1.battle_pb import Battle, Course, EventKind, ShipStatus
from starkeeper.gen.empires.v1.catalog_pb import Role
from starkeeper.systems.empires.battle.advancement import roll_to_advance
from starkeeper.systems.empires.battle.exchange import take_in_tow
from starkeeper.systems.empires.battle.fleets import Side, Warship
from starkeeper.systems.empires.battle.harm import roll_for_commander, set_status
from starkeeper.systems.empires.battle.log import Log


def outcome(battle: Battle, winner: str = "") -> str:
    """Return the sentence that says how the battle ended. `winner` replaces the winning side's name, if given."""
    if battle.winners:
        return f"{winner or battle.winners[0]} holds the field in round {battle.round}."
    return f"The battle ends {'in stalemate' if battle.stalemate else 'with no winner'} in round {battle.round}."


def withdraw(side: Side, log: Log) -> None:
    log.roll.cite("withdrawal")
    present = [ship for ship in side.ships if ship.is_active]
    _tow([ship for ship in present if not ship.figures.speed], present, log)
    for ship in present:
        if ship.figures.speed or ship.state.towed_by:
            set_status(ship, ShipStatus.WITHDRAWN, log)
        elif ship.crewed:
            set_status(ship, ShipStatus.STRANDED, log)


def clear_the_field(sides: Sequence[Side], winner: Side | None, log: Log) -> None:
    for ship in winner.enemy.ships if winner else ():
        if ship.is_active:
            log.roll.cite("capture")
            set_status(ship, ShipStatus.CAPTURED, log)
    for side in sides:
        side.fleet.course = Course.UNSPECIFIED
        side.fleet.opening = False
        for ship in side.ships:
            state = ship.state
            state.order = None
            state.shield_raised = False
            state.burning = 0
            state.fire_control_out = 0
            if state.damaged and not ship.damage.destroyed:
                roll_for_commander(ship, log)
    for ship in winner.fighting if winner else ():
        roll_to_advance(ship, log)
    for side in sides:
        prizes = _with_status(side.enemy, ShipStatus.SURRENDERED, ShipStatus.CAPTURED)
        for status in (ShipStatus.ACTIVE, ShipStatus.WITHDRAWN, ShipStatus.STRANDED):
            company = _with_status(side, status)
            ships = company + prizes if status == ShipStatus.ACTIVE else company
            _repair(ships, company, log)
            _tow(ships, company, log)


def _with_status(side: Side, *statuses: ShipStatus) -> list[Warship]:
    return [ship for ship in side.ships if ship.state.status in statuses]


def _repair(ships: Sequence[Warship], company: Sequence[Warship], log: Log) -> None:
    tender = next((ship for ship in company if ship.has_working(Role.REPAIR)), None)
    if tender is None:
        return
    for ship in ships:
        if mended := ship.repair_in_the_field():
            log.roll.cite("repair")
            log.say(EventKind.REPAIR, f"{tender.name} repairs the {listing(mended)} of {ship.name}.", tender, ship)
        if ship.figures.can_jump:
            ship.state.towed_by = ""


def _tow(ships: Sequence[Warship], company: Sequence[Warship], log: Log) -> None:
    busy = {ship.state.towed_by for ship in (*ships, *company)}
    tugs = [ship for ship in company if ship.can_tow and ship.id not in busy]
    for tug, ship in zip(tugs, [ship for ship in ships if ship.needs_tow], strict=False):
        take_in_tow(tug, ship, log)
