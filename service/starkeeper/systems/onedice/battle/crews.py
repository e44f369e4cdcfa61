"""What a crew does in battle: boarding (pp.32-35), repairs under fire (p.36) and giving up."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipSize, ShipStation
from starkeeper.systems.onedice.battle import fates
from starkeeper.systems.onedice.battle.gunnery import tie_hits
from starkeeper.systems.onedice.battle.manoeuvres import docked_aim
from starkeeper.systems.onedice.battle.scene import Act, about, name_of, owned, ship_of
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships import locations, stations, upkeep
from starkeeper.systems.onedice.rules.ships.damage import lose_crew
from starkeeper.systems.onedice.rules.ships.figures import crew_strong
from starkeeper.systems.onedice.rules.ships.rolls import beat


def spare_strong(who: BattleCombatant) -> int:
    """Return the crew's Strong, less those who are fighting a fire or making repairs."""
    strong = crew_strong(ship_of(who))
    return max(0, strong - (strong // 4 if who.fire_rounds else 0) - who.repair_strong)


def crew_attack(who: BattleCombatant, what: str = "") -> Attempt:
    return stations.crew_roll(ship_of(who), what, ("crew's Strong", spare_strong(who)), ShipStation.COMMAND)


def _has_a_crew(ship: Ship) -> bool:
    return ship.crew is not None and ship.size != ShipSize.SMALL


def board_bar(act: Act) -> CallError | None:
    ship = act.ship
    if not _has_a_crew(ship) or not (ship.crew and ship.crew.health):
        return not_allowed("ILLEGAL_ACTION", f"{ship.name} has no crew that can board. Play it as an ordinary fight.")
    if not act.me.locked_to:
        return not_allowed("ILLEGAL_ACTION", f"{ship.name} must lock on to a ship at docking range before boarding.")
    return None


def board_aim(act: Act) -> CallError | None:
    target = ship_of(act.foe)
    if not _has_a_crew(target):
        return not_allowed("INVALID_TARGET", f"{target.name} has no crew to fight. Play it as an ordinary fight.")
    if act.ship.size < ShipSize.LARGE <= target.size and not act.me.boarded:
        message = f"A medium ship's crew cannot board {target.name}, which is {target.size.name.lower()}."
        return not_allowed("INVALID_TARGET", f"{message} Play any infiltration as an ordinary fight.", "target")
    return docked_aim(act)


def board(act: Act, roll: Narrator) -> None:
    me, foe, target = act.me, act.foe, ship_of(act.foe)
    assert target.crew is not None
    roll.cite("ship-boarding")
    crossing, result, lost = not (me.boarded or foe.boarded), None, 0
    if target.crew.health:
        attack = act.mine(crew_attack(me, f"to board {target.name}" if crossing else f"against {target.name}'s crew"))
        result = beat(attack, target.crew.defence, [], tie_hits(act.scene), act.about, roll)
        lost = lose_crew(target, max(0, result.total - result.against), act.about, roll)
    if crossing and (lost or result is None):
        foe.boarded = True
        roll.say(f"{act.ship.name}'s crew are aboard {target.name}.", about=act.about)
    if not target.crew.health:
        posts = [officer.character for officer in target.officers if officer.character]
        if standing := [one for one in posts if one.condition == Condition.ACTIVE]:
            names = listing(map(called, standing))
            roll.say(f"If {names} will not yield, play that as an ordinary fight.", about=[*act.about, *standing])
    act.note(Kind.BOARD, roll, result, success=result is None, crew_lost=lost)
    if not target.crew.health:
        fates.leave(act.scene, foe, BattleStatus.CAPTURED, roll)
    elif crossing and lost:
        _crew_initiative(act, roll)


def _crew_initiative(act: Act, roll: Narrator) -> None:
    ships, ranks = act.scene.state.combatants, {}
    for who in (act.me, act.foe):
        ship = ship_of(who)
        assert ship.crew is not None
        quickness = stations.crew_roll(ship, "crew initiative", ("crew's Quick", ship.crew.quick), ShipStation.COMMAND)
        rolled = owned(quickness, who).roll(roll)
        roll.say(f"{rolled.sum}.", about=[*about(who), quickness.character])
        act.scene.note(Kind.INITIATIVE, roll, who, total=rolled.total)
        ranks[who.id] = -rolled.total, ship.npc
    places = [place for place, who in enumerate(ships) if who.id in ranks]
    for place, who in zip(places, sorted((act.me, act.foe), key=lambda who: ranks[who.id]), strict=True):
        ships[place] = who


def _repair_strong(act: Act) -> int:
    repair = act.action.repair
    return repair.crew_strong if repair and repair.has_field("crew_strong") else spare_strong(act.me)


def repair_bar(act: Act) -> CallError | None:
    if act.me.has_field("repair_strong"):
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has tried a repair this round.")
    return upkeep.repair_bar(act.ship, _repair_strong(act), spare_strong(act.me))


def repair_takes_turn(act: Act) -> bool:
    return _repair_strong(act) == spare_strong(act.me)


def repair(act: Act, roll: Narrator) -> None:
    assert act.action.repair is not None
    scene, me = act.scene, act.me
    me.repair_strong = _repair_strong(act)
    effort = act.mine(upkeep.repair_attempt(act.ship, me.repair_strong))
    increases = locations.gravity(scene.where, me.black_hole_pull)
    mending = act.action.repair.mending
    result, mended = upkeep.repair(act.ship, effort, mending, increases, scene.options, act.about, roll)
    act.note(Kind.REPAIR, roll, result, amount=mended)
    scene.shifted = True
    fates.review(scene, me, roll)


def hold(act: Act, roll: Narrator) -> None:
    roll.say(f"{name_of(act.me)} holds.", about=act.about)
    act.note(Kind.HOLD, roll)


def surrender(act: Act, roll: Narrator) -> None:
    fates.leave(act.scene, act.me, BattleStatus.SURRENDERED, roll)


def abandon_bar(act: Act) -> CallError | None:
    return None if act.ship.crew else not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has no crew to leave it.")


def abandon(act: Act, roll: Narrator) -> None:
    fates.leave(act.scene, act.me, BattleStatus.ABANDONED, roll)
