"""A ship as a piece, alone or in a battle. Each function takes a viewer's copy, which lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.views.pieces import bar, piece_of
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleCourse, BattleStatus
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition, ShipTechLevel
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.gen.v1.view_pb import Bar, Condition, Piece
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.rules.ships.damage import LASTING_EFFECTS
from starkeeper.systems.onedice.rules.ships.figures import crew_penalty, full_crew
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS
from starkeeper.systems.onedice.rules.ships.upkeep import racks_of

_CONDITIONS = {
    ShipCondition.CRIPPLED: ("Crippled", "It has half its Health or less, so its rolls are at -2."),
    ShipCondition.HULK: ("Hulk", "It cannot fly or fire until it is repaired above 0 Health."),
    ShipCondition.EXPLODED: ("Destroyed", "It is past repair."),
}
_STATUSES = {
    BattleStatus.ESCAPED: "It has got away.",
    BattleStatus.SURRENDERED: "It has given up, and is out of the battle.",
    BattleStatus.CAPTURED: "Its crew lost a boarding fight, and it is out of the battle.",
    BattleStatus.ABANDONED: "Its crew have left it, and it is out of the battle.",
    BattleStatus.ADRIFT: "It has no air, or nobody to run it, and is out of the battle.",
    BattleStatus.DESTROYED: "It is past repair.",
    BattleStatus.LANDED: "It is back in its carrier's hangar.",
}
_COURSES = {
    BattleCourse.CLOSING: "It lets a foe close in, and gains on one that fails to flee.",
    BattleCourse.FLEEING: "It lets a foe flee, and draws away from one that fails to close in.",
}


def seen_ship(who: BattleCombatant) -> Ship:
    """Return a combatant's ship, or a blank concealed one if the viewer's copy has the combatant without its ship."""
    return who.ship or Ship(secrecy=Secrecy())


def is_whole(ship: Ship) -> bool:
    return not withheld_fields(ship)


def on_its_sheet(ship: Ship) -> Piece:
    piece = _piece(ship, None)
    if ship.has_field("fuel_days") and burns_fuel(ship):
        piece.bars.append(bar("fuel", "Days of fuel", int(ship.fuel_days), FULL_TANK_DAYS))
        if not ship.fuel_days:
            piece.conditions.append(Condition(key="no_fuel", label="Out of fuel", help="It cannot fly or jump."))
    return piece


def burns_fuel(ship: Ship) -> bool:
    return ship.fittings is not None and not ship.fittings.warp_reactor and not ship.creature


def in_battle(who: BattleCombatant) -> Piece:
    ship = seen_ship(who)
    piece = _piece(ship, who)
    if who.status in _STATUSES:
        piece.down = True
        piece.conditions = [_status(who.status, ship)]
        return piece
    if who.down and not ship.condition:
        piece.down = True
        piece.conditions.insert(0, _condition(ShipCondition.HULK))
    piece.conditions += _in_plain_view(who)
    if is_whole(ship):
        piece.conditions += _known_aboard(who)
    return piece


def _piece(ship: Ship, who: BattleCombatant | None) -> Piece:
    piece = piece_of(ship, who)
    piece.subtitle = _kind(ship)
    piece.bars = list(_bars(ship))
    piece.conditions = list(_harms(ship))
    piece.down = ship.condition in (ShipCondition.HULK, ShipCondition.EXPLODED)
    return piece


def _kind(ship: Ship) -> str:
    if ship.creature:
        return "Huge Creature"
    if ship.model and ship.model != ship.name:
        return ship.model
    return f"{enum_words(ship.size)} ship" if ship.size else ""


def _bars(ship: Ship) -> Iterator[Bar]:
    fittings = ship.fittings
    if ship.has_field("health") and ship.max_health:
        yield bar("health", "Health", ship.health, ship.max_health)
    if ship.has_field("shields") and fittings and fittings.max_shields:
        yield bar("shields", "Shields", ship.shields, fittings.max_shields)
    if crew := ship.crew:
        yield bar("crew", "Crew", crew.health, full_crew(crew))
    if racks := racks_of(ship):
        yield bar("torpedoes", "Torpedoes", sum(rack.remaining for rack in racks), sum(rack.count for rack in racks))


def _condition(condition: ShipCondition) -> Condition:
    label, effect = _CONDITIONS[condition]
    return Condition(key=label.lower(), label=label, help=effect)


def _harms(ship: Ship) -> Iterator[Condition]:
    if ship.condition == ShipCondition.EXPLODED:
        yield _status(BattleStatus.DESTROYED, ship)
        return
    if ship.condition in _CONDITIONS:
        yield _condition(ship.condition)
    if crew_penalty(ship):
        yield Condition(key="half_crew", label="Short-handed", help="Half its crew are out, so its rolls are at -2.")
    for system in dict.fromkeys(fault.system for fault in ship.faults):
        effect = f"Until it is repaired: {LASTING_EFFECTS[system]}." if system in LASTING_EFFECTS else "It was hit."
        yield Condition(key=f"{system.name.lower()}_hit", label=f"{enum_words(system)} hit", help=effect)


def _status(status: BattleStatus, ship: Ship) -> Condition:
    if ship.creature and status == BattleStatus.DESTROYED:
        return Condition(key="destroyed", label="Dead", help="It has been killed.")
    return Condition(key=status.name.lower(), label=enum_words(status), help=_STATUSES[status])


def _in_plain_view(who: BattleCombatant) -> Iterator[Condition]:
    if who.course in _COURSES:
        yield Condition(key=who.course.name.lower(), label=enum_words(who.course), help=_COURSES[who.course])
    if who.has_surprise:
        yield Condition(key="surprise", label="Has surprise", help="It gets a free attack or move.")
    if who.locked_to:
        yield Condition(key="docked", label="Docked", help="It cannot manoeuvre, and the crews can fight.")
    if who.boarded:
        yield Condition(key="boarded", label="Boarded", help="The ships cannot part. It is taken if its crew falls.")
    if who.barrage_rounds:
        yield Condition(key="barrage", label="Counter barrage", help=barrage_effect(seen_ship(who)))
    if who.fire_rounds:
        yield Condition(key="fire", label="On fire", help="A quarter of its crew are busy fighting the fire.")
    if pull := who.black_hole_pull:
        yield Condition(key="dragged", label="Dragged in", help=f"The black hole makes its rolls {pull} harder still.")


def barrage_effect(ship: Ship) -> str:
    if ship.fittings is None:
        return "Torpedoes may find it harder to hit."
    if ship.fittings.barrage_level == ShipTechLevel.ADVANCED:
        return "+4 Defence against all torpedoes."
    return "+2 Defence against conventional torpedoes."


def _known_aboard(who: BattleCombatant) -> Iterator[Condition]:
    if who.air_rounds:
        left = counted(who.air_rounds, "more turn")
        yield Condition(key="losing_air", label="Losing air", help=f"Unless it is repaired, it lasts {left}.")
    if who.evading:
        yield Condition(key="evading", label="Evading", help="Foes must roll to detect it, until it attacks.")
    if who.unwary:
        yield Condition(key="unwary", label="Unwary", help="It notices only ships that come alongside or fire.")
    if tubes := len(who.recharging):
        empty = counted(tubes, "torpedo tube is", "torpedo tubes are")
        yield Condition(key="recharging", label="Recharging", help=f"{empty} empty for now.")
    if who.pending_hits:
        yield Condition(key="hit", label="Hit", help="It acts at the same moment, so the damage lands after its turn.")
