"""What happens to ships in a battle: damage, critical hits, changes of status and the fates of commanders."""

from starkeeper.core.wording import counted, listing
from starkeeper.engine.data import DieTable
from starkeeper.engine.news import News, Weight
from starkeeper.gen.empires.v1.battle_pb import Critical, EventKind, ShipStatus
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.battle.log import Log
from starkeeper.systems.empires.rules.gunnery import critical_hit
from starkeeper.systems.empires.rules.throws import Throw, applying

_LASTING = {
    Critical.DESTROYED: "destroyed",
    Critical.DRIVE: "drive_damaged",
    Critical.EM_SHIELD: "em_shield_lost",
    Critical.SCANNERS: "scanners_lost",
    Critical.ECM: "ecm_lost",
    Critical.GENERATOR: "generator_damaged",
    Critical.ABSORPTIVE_SHIELD: "shield_damaged",
    Critical.CREW: "crew_lost",
}
FATES = {
    ShipStatus.ACTIVE: "is back in the battle",
    ShipStatus.WITHDRAWN: "withdraws",
    ShipStatus.STRANDED: "is left behind",
    ShipStatus.SURRENDERED: "surrenders",
    ShipStatus.CAPTURED: "is captured",
    ShipStatus.DESTROYED: "is destroyed",
}
_SHIP_DAMAGED = DieTable({"1-4": "unhurt", "5": "wounded", "6": "killed"})
_SHIP_DESTROYED = DieTable({"1": "unhurt", "2-3": "wounded", "4-6": "killed"})


def set_status(ship: Warship, status: ShipStatus, log: Log, by: Warship | None = None) -> None:
    ship.state.status = status
    ship.state.order = None
    ship.state.shield_raised = False
    ship.state.burning = ship.state.fire_control_out = 0
    if log.roll.explains:
        with log.roll.if_seen(ship):
            fate = News(Weight.FALL, lambda reader: f"{reader.name(ship)} {FATES[status]}.")
            log.tell(EventKind.STATUS, fate, by, ship, status=status)
    if status == ShipStatus.DESTROYED:
        ship.damage.destroyed = True
        ship.state.towed_by = ""
    ship.recount()
    if status == ShipStatus.DESTROYED:
        roll_for_commander(ship, log)


def deal(points: int, ship: Warship, log: Log, by: Warship | None = None) -> None:
    """Apply damage, first to a raised shield and then to the ship's own boxes."""
    log.roll.cite("damage-boxes")
    state = ship.state
    before = ship.figures.boxes
    absorbed = 0
    if state.shield_raised:
        absorbed = min(points, ship.shield_left)
        state.shield_lost += absorbed
        state.shield_raised = ship.shield_left > 0
    losses = ship.take(points - absorbed)
    lost = before - ship.figures.boxes
    state.damaged = state.damaged or lost > 0
    if log.roll.explains:
        losses = [f"{absorbed} shield", *losses] if absorbed else losses
        left = counted(ship.figures.boxes, "box", "boxes")
        text = f"{ship.name} takes {points} damage and loses {listing(losses) or 'nothing'}: {left} left."
        log.say_of(EventKind.DAMAGE, text, by, ship, damage=lost, absorbed=absorbed)
    if ship.damage.destroyed:
        set_status(ship, ShipStatus.DESTROYED, log, by)


def suffer_critical(ship: Warship, log: Log, by: Warship | None = None, *, row: int = 0, cause: str = "") -> bool:
    """Apply a critical hit, and return whether it doubles the damage of the shot that caused it."""
    state = ship.state
    with log.roll.if_known(ship):  # The row would show what was broken.
        hit = critical_hit(log.roll, row=row, by=by or ship)
    doubled = hit.kind == Critical.DOUBLE_DAMAGE
    idle = (doubled and by is None) or (hit.kind == Critical.ABSORPTIVE_SHIELD and not ship.figures.shield)
    text = f"Critical {hit.row} on {ship.name}{cause}: {hit.words}{', to no effect' if idle else ''}."
    log.say_of(EventKind.CRITICAL, text, by, ship, total=hit.row, critical=hit.kind, rounds=hit.rounds)
    state.damaged = True
    if hit.kind == Critical.FIRE_CONTROL:
        state.fire_control_out = max(state.fire_control_out, hit.rounds or 0)
    elif hit.kind == Critical.ON_FIRE:
        state.burning = max(state.burning, hit.rounds or 0)
    elif not doubled and not idle:
        setattr(ship.damage, _LASTING[hit.kind], True)
        ship.recount()
        state.shield_raised = state.shield_raised and ship.shield_left > 0
    if ship.damage.destroyed:
        set_status(ship, ShipStatus.DESTROYED, log, by)
    return doubled


def roll_for_commander(ship: Warship, log: Log) -> None:
    commander = ship.ship.commander
    destroyed = ship.damage.destroyed
    if commander is None or commander.killed:
        return
    log.roll.cite("commanders")
    throw = Throw(_SHIP_DESTROYED if destroyed else _SHIP_DAMAGED, 1, applying(("wounded", 1, commander.wounded)))
    with log.roll.if_known(ship):
        total, fate, working = throw.roll(log.roll, "the commander's fate", by=ship)
    commander.wounded = commander.wounded or fate == "wounded"
    commander.killed = fate == "killed"
    commander.escaped = destroyed and not commander.killed
    outcome = f"{'escapes' if commander.escaped else 'is'} {fate}"
    text = f"{commander.name or 'The commander'} of {ship.name} rolls {working} and {outcome}."
    log.say_of(EventKind.COMMANDER, text, None, ship, total=total, success=fate == "unhurt")
