"""Boarding, and fights between one ship's crew and another's or a Huge Creature (pp.32-35)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_pb import BattleStatus
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipSize, ShipStation, ShipWeaponKind
from starkeeper.systems.onedice.battle import fates
from starkeeper.systems.onedice.battle.arrivals import roll_for_order
from starkeeper.systems.onedice.battle.gunnery import tie_hits
from starkeeper.systems.onedice.battle.manoeuvres import docked_target_refusal
from starkeeper.systems.onedice.battle.repairs import spare_strong
from starkeeper.systems.onedice.battle.scene import Act, Warship
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships import stations
from starkeeper.systems.onedice.rules.ships.damage import lose_crew
from starkeeper.systems.onedice.rules.ships.rolls import Attack, beat
from starkeeper.systems.onedice.rules.ships.vessels import naming, refusal


def crew_attack(who: Warship, what: str = "") -> Attempt:
    if who.ship.creature:
        return stations.strength(who.ship, what, ShipStation.GUNS)
    return stations.crew_roll(who.ship, what, ("crew's Strong", spare_strong(who)), ShipStation.COMMAND)


def blow(ship: Ship) -> int:
    """Return the damage that a creature's jaws or claws add to its attack on a crew."""
    if not ship.creature:
        return 0
    return max((weapon.damage for weapon in ship.weapons if weapon.kind == ShipWeaponKind.CONTACT), default=0)


def could_board(ship: Ship, target: Ship) -> bool:
    """Whether the ship could start a crew fight with the target, if the two were docked."""
    if ship.creature:
        return _has_a_crew(target)
    too_small = ship.size < ShipSize.LARGE <= target.size
    return _has_a_crew(ship) and (target.creature or (_has_a_crew(target) and not too_small))


def _has_a_crew(ship: Ship) -> bool:
    return ship.crew is not None and ship.size != ShipSize.SMALL


def board_refusal(act: Act) -> CallError | None:
    ship = act.ship
    if not (ship.creature or (_has_a_crew(ship) and ship.crew and ship.crew.health)):
        return not_allowed("ILLEGAL_ACTION", f"{ship.name} has no crew that can board. Play it as an ordinary fight.")
    if not act.me.state.locked_to:
        return not_allowed("ILLEGAL_ACTION", f"{ship.name} must lock on to a ship at docking range before boarding.")
    return None


def board_target_refusal(act: Act) -> CallError | None:
    target = act.foe.ship
    if target.creature and not act.ship.creature:
        return docked_target_refusal(act)
    if not _has_a_crew(target):
        return refusal("INVALID_TARGET", "{} has no crew to fight. Play it as an ordinary fight.", act.foe)
    if act.ship.size < ShipSize.LARGE <= target.size and not (act.me.state.boarded or act.ship.creature):
        message = "A medium ship's crew cannot board {}, which is bigger. Play any infiltration as an ordinary fight."
        return refusal("INVALID_TARGET", message, act.foe, field="target")
    return docked_target_refusal(act)


def board(act: Act, roll: Narrator) -> None:
    if act.foe.ship.creature:
        _fight_creature(act, roll)
    else:
        _fight_crew(act, roll)


def _fight_creature(act: Act, roll: Narrator) -> None:
    """A crew fights a Huge Creature as it would another crew (p.35)."""
    me = act.me
    foe = act.foe
    roll.cite("huge-creatures")
    attack = Attack(act.own(crew_attack(me, "crew attack")), me, foe, f"against {foe.name}", "{}'s crew attacks {}")
    result = beat(attack, foe.ship.defence, [], tie_hits(act.scene), roll)
    act.note(Kind.BOARD, roll, result)
    if result.total > result.against:
        fates.hit(act.scene, foe, result.total - result.against, roll, me)


def _fight_crew(act: Act, roll: Narrator) -> None:
    me = act.me
    foe = act.foe
    target = act.foe.ship
    assert target.crew is not None
    roll.cite("huge-creatures" if act.ship.creature else "ship-boarding")
    crossing = not (me.state.boarded or foe.state.boarded or act.ship.creature)
    result = None
    casualties = lost = 0
    if target.crew.health:
        label = f"to board {foe.name}" if crossing else f"against {foe.name}'s crew"
        attack = Attack(act.own(crew_attack(me, "boarding attack")), me, foe, label, "{} attacks {}'s crew")
        result = beat(attack, target.crew.defence, [], tie_hits(act.scene), roll)
        casualties = result.total - result.against + blow(act.ship) if result.success else 0
        lost = lose_crew(foe, casualties, act.scene.options, roll)
        foe.note_harm()
    if crossing and (casualties or result is None):
        foe.state.boarded = True
        roll.tell(naming("{}'s crew are aboard {}.", me, foe))
    if not target.crew.health:
        posts = [officer.character for officer in target.officers if officer.character]
        if standing := [one for one in posts if one.condition == Condition.ACTIVE]:
            names = listing(map(called, standing))
            roll.say(f"If {names} will not yield, play that as an ordinary fight.", about=[foe, *standing])
    act.note(Kind.BOARD, roll, result, success=result is None or result.success, crew_lost=lost)
    if not target.crew.health:
        fates.leave(act.scene, foe, BattleStatus.CAPTURED, roll)
    elif crossing and casualties:
        _crew_initiative(act, roll)


def _crew_initiative(act: Act, roll: Narrator) -> None:
    ships = act.scene.ships
    ranks = {}
    for who in (act.me, act.foe):
        ship = who.ship
        assert ship.crew is not None
        quickness = stations.crew_roll(ship, "crew initiative", ("crew's Quick", ship.crew.quick), ShipStation.COMMAND)
        ranks[who.id] = -roll_for_order(act.scene, who, quickness, roll), ship.npc
    places = [place for place, who in enumerate(ships) if who.id in ranks]
    for place, who in zip(places, sorted((act.me, act.foe), key=lambda who: ranks[who.id]), strict=True):
        ships[place] = who
