"""What damage does to a ship's part in a battle, and how a battle ends (pp.31, 35-36)."""

from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleCourse, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition, ShipCraftKind, ShipSystem
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.onedice.battle.scene import Scene, about, can_fight, is_active, name_of, privately, ship_of
from starkeeper.systems.onedice.rules.ships.damage import strike
from starkeeper.systems.onedice.rules.ships.figures import faults_in
from starkeeper.systems.onedice.rules.ships.stations import is_manned

_LEAVING = {
    BattleStatus.ESCAPED: "escapes",
    BattleStatus.SURRENDERED: "surrenders",
    BattleStatus.CAPTURED: "is captured",
    BattleStatus.ABANDONED: "is abandoned",
    BattleStatus.ADRIFT: "is adrift, and out of the battle",
    BattleStatus.DESTROYED: "is destroyed",
    BattleStatus.LANDED: "lands on its carrier",
}


def hit(scene: Scene, who: BattleCombatant, amount: int, roll: Narrator, by: BattleCombatant | None = None) -> None:
    ship = ship_of(who)
    with privately(roll, who):
        harm = strike(ship, amount, scene.options, about(who), roll)
        if ShipSystem.FIRE in harm.systems and ship.crew:
            rounds = 2 * roll.die(6, "the rounds to put out the fire, to be doubled", by=NOBODY)
            who.fire_rounds = max(who.fire_rounds, rounds)
            roll.say(f"A quarter of the crew will be fighting the fire for {rounds} rounds.", about=about(who))
        _check_air(who, roll)
    losses = {"damage": harm.damage, "absorbed": harm.absorbed, "crew_lost": harm.crew_lost}
    scene.note(Kind.DAMAGE, roll, by, who, None, systems=list(dict.fromkeys(harm.systems)), **losses)
    review(scene, who, roll)


def land_pending(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    hits, who.pending_hits = who.pending_hits, []
    for amount in hits:
        hit(scene, who, amount, roll)


def _is_leaking(ship: Ship) -> bool:
    holed = ship.health <= 0 or faults_in(ship, ShipSystem.LIFE_SUPPORT) > 0
    return holed and ship.crew is not None and ship.condition != ShipCondition.EXPLODED


def _check_air(who: BattleCombatant, roll: Narrator) -> bool:
    """Start or stop the count of a ship's air, and return whether it has just started."""
    ship = ship_of(who)
    if not _is_leaking(ship):
        who.clear_field("air_rounds")
    elif not who.has_field("air_rounds"):
        who.air_rounds = roll.die(6, f"{ship.name}'s rounds of air", by=NOBODY)
        roll.say(f"{ship.name} has air for {counted(who.air_rounds, 'round')}.", about=about(who))
        return True
    return False


def review(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    """Take a ship out of the battle if its figures say so."""
    ship = ship_of(who)
    if ship.condition == ShipCondition.EXPLODED and who.status != BattleStatus.DESTROYED:
        leave(scene, who, BattleStatus.DESTROYED, roll)
    if not is_active(who):
        return
    with privately(roll, who):
        if _check_air(who, roll):
            scene.note(Kind.UPKEEP, roll, who)
    scene.shifted = scene.shifted or ship.health <= 0
    airless = not who.air_rounds and _is_leaking(ship)
    if airless or not is_manned(ship) or (ship.health <= 0 and not ship.crew):
        roll.cite("ship-defeat")
        leave(scene, who, BattleStatus.ADRIFT, roll)


def unlock(scene: Scene, who: BattleCombatant) -> None:
    for one in (scene.partner(who), who):
        if one:
            one.locked_to, one.boarded = "", False


def leave(scene: Scene, who: BattleCombatant, status: BattleStatus, roll: Narrator) -> None:
    who.status, who.has_surprise, scene.shifted = status, False, True
    unlock(scene, who)
    roll.say(f"{name_of(who)} {_LEAVING[status]}.", about=about(who))
    scene.note(Kind.OUT, roll, who, status=status)


def settle(scene: Scene, roll: Narrator) -> None:
    """Let go the ships that have outrun every foe, and end the battle if nobody is left to fight."""
    if not scene.shifted or scene.state.over:
        return
    fighting = [who for who in scene.state.combatants if can_fight(who)]
    clear = [who for who in fighting if not any(map(can_fight, scene.foes(who)))]
    if len({who.side for who in fighting}) > 1:
        for who in clear:
            if who.course == BattleCourse.FLEEING:
                land_pending(scene, who, roll)
                if can_fight(who):
                    leave(scene, who, BattleStatus.ESCAPED, roll)
    scene.shifted = False
    if len(clear) == len(fighting):
        finish(scene, roll)


def finish(scene: Scene, roll: Narrator, *, stalemate: bool = False) -> None:
    state = scene.state
    for who in state.combatants:
        land_pending(scene, who, roll)
    for who in state.combatants:
        _land_fighter(scene, who, roll)
    state.over, state.stalemate = True, stalemate
    roll.say(ending(state))
    scene.note(Kind.END, roll)


def _land_fighter(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    if (carrier := scene.by_id.get(who.carrier)) is None:
        return
    fled, carrier_fled = who.status == BattleStatus.ESCAPED, carrier.status == BattleStatus.ESCAPED
    if not ((can_fight(carrier) and (can_fight(who) or fled)) or (carrier_fled and fled)):
        return
    for craft in ship_of(carrier).craft:
        if craft.kind == ShipCraftKind.FIGHTER and craft.model == ship_of(who).model and craft.count < 1000:
            craft.count += 1
            roll.cite("ship-fighters")
            leave(scene, who, BattleStatus.LANDED, roll)
            return


def winners(state: Battle) -> list[str]:
    sides = {who.side for who in state.combatants if can_fight(who)}
    return list(sides) if state.over and not state.stalemate and len(sides) == 1 else []


def ending(state: Battle) -> str:
    if state.stalemate:
        return "The battle is stopped as a stalemate."
    won = winners(state)
    return f"The battle is over, and {listing(won)} won." if won else "The battle is over, with no winner."
