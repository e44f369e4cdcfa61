"""What damage does to a ship's part in a battle, and how a battle ends (pp.31, 35-36)."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCourse, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition, ShipCraftKind, ShipSystem
from starkeeper.secrecy.subjects import NOBODY, Reader, Side, Words
from starkeeper.systems.onedice.battle.rewards import share_experience
from starkeeper.systems.onedice.battle.scene import (
    Scene,
    Warship,
    is_active,
    ship_of,
)
from starkeeper.systems.onedice.rules.ships.damage import strike
from starkeeper.systems.onedice.rules.ships.figures import faults_in
from starkeeper.systems.onedice.rules.ships.stations import is_manned
from starkeeper.systems.onedice.rules.ships.vessels import naming

_LEAVING = {
    BattleStatus.ESCAPED: "escapes",
    BattleStatus.SURRENDERED: "surrenders",
    BattleStatus.CAPTURED: "is captured",
    BattleStatus.ABANDONED: "is abandoned",
    BattleStatus.ADRIFT: "is adrift, and out of the battle",
    BattleStatus.DESTROYED: "is destroyed",
    BattleStatus.LANDED: "lands on its carrier",
}


def hit(scene: Scene, who: Warship, amount: int, roll: Narrator, by: Warship | None = None) -> None:
    ship = who.ship
    with roll.if_seen(who):
        harm = strike(who, amount, scene.options, roll)
        if ShipSystem.FIRE in harm.systems and ship.crew:
            rounds = 2 * roll.die(6, "the rounds to put out the fire, to be doubled", by=NOBODY, about=[who])
            who.state.fire_rounds = max(who.state.fire_rounds, rounds)
            roll.say(
                f"A quarter of the crew will be fighting the fire for {rounds} rounds.",
                about=[who],
                plain=naming("{} is on fire.", who),
            )
        who.note_harm()
        _check_air(who, roll)
        losses = {"damage": harm.damage, "absorbed": harm.absorbed, "crew_lost": harm.crew_lost}
        scene.note(Kind.DAMAGE, roll, by, who, None, systems=list(dict.fromkeys(harm.systems)), **losses)
    review(scene, who, roll)


def land_pending(scene: Scene, who: Warship, roll: Narrator) -> None:
    hits = who.state.pending_hits
    who.state.pending_hits = []
    for amount in hits:
        hit(scene, who, amount, roll)


def _is_leaking(ship: Ship) -> bool:
    holed = ship.health <= 0 or faults_in(ship, ShipSystem.LIFE_SUPPORT) > 0
    return holed and ship.crew is not None and ship.condition != ShipCondition.EXPLODED


def _check_air(who: Warship, roll: Narrator) -> bool:
    """Start or stop the count of a ship's air, and return whether it has just started."""
    ship = who.ship
    if not _is_leaking(ship):
        if who.state.has_field("air_rounds"):
            who.state.clear_field("air_rounds")
    elif not who.state.has_field("air_rounds"):
        who.state.air_rounds = roll.die(6, f"{ship.name}'s rounds of air", by=NOBODY, about=[who])
        roll.say(f"{ship.name} has air for {counted(who.state.air_rounds, 'round')}.", about=[who])
        return True
    return False


def review(scene: Scene, who: Warship, roll: Narrator) -> None:
    """Take a ship out of the battle if it has exploded, has run out of air, or has nobody left to run it."""
    ship = who.ship
    if ship.condition == ShipCondition.EXPLODED and who.state.status != BattleStatus.DESTROYED:
        leave(scene, who, BattleStatus.DESTROYED, roll)
    if not who.is_active:
        return
    if _check_air(who, roll):
        scene.note(Kind.UPKEEP, roll, who)
    scene.needs_settling = scene.needs_settling or ship.health <= 0
    if cause := _why_adrift(who):
        roll.cite("ship-defeat")
        leave(scene, who, BattleStatus.ADRIFT, roll, cause)


def _why_adrift(who: Warship) -> str:
    ship = who.ship
    if not is_manned(ship):
        return "With nobody left to run it"
    if not who.state.air_rounds and _is_leaking(ship):
        return "With its air gone"
    if ship.health <= 0 and not ship.crew:
        return "With no crew to repair it"
    return ""


def unlock(scene: Scene, who: Warship) -> None:
    for one in (scene.partner(who), who):
        if one:
            one.state.locked_to = ""
            one.state.boarded = False


def leave(scene: Scene, who: Warship, status: BattleStatus, roll: Narrator, cause: str = "") -> None:
    who.state.status = status
    who.state.has_surprise = False
    scene.needs_settling = True
    unlock(scene, who)
    leaving = "is dead" if who.ship.creature and status == BattleStatus.DESTROYED else _LEAVING[status]
    words = naming("{}, {} {}.", cause, who, leaving) if cause else naming("{} {}.", who, leaving)
    roll.tell(News(Weight.ROUTINE if status == BattleStatus.LANDED else Weight.FALL, words))
    scene.note(Kind.OUT, roll, who, status=status)


def settle(scene: Scene, roll: Narrator) -> None:
    """Let fleeing ships escape if they are out of every foe's range, and end the battle if no ship has a foe left."""
    if not scene.needs_settling or scene.state.over:
        return
    fighting = [who for who in scene.ships if who.can_fight]
    clear = [who for who in fighting if not any(foe.can_fight for foe in scene.foes(who))]
    if len({who.side for who in fighting}) > 1:
        for who in clear:
            if who.state.course == BattleCourse.FLEEING:
                land_pending(scene, who, roll)
                if who.can_fight:
                    leave(scene, who, BattleStatus.ESCAPED, roll)
    scene.needs_settling = False
    if len(clear) == len(fighting):
        finish(scene, roll)


def finish(scene: Scene, roll: Narrator, *, stalemate: bool = False) -> None:
    state = scene.state
    for who in scene.ships:
        land_pending(scene, who, roll)
    for who in scene.ships:
        _land_fighter(scene, who, roll)
    state.over = True
    state.stalemate = stalemate
    if roll.explains:  # A forecast counts no Experience.
        share_experience(scene, winners(state), roll)
    roll.tell(News(Weight.ENDING, outcome(state, scene.ships)))
    scene.note(Kind.END, roll)


def _land_fighter(scene: Scene, who: Warship, roll: Narrator) -> None:
    if (carrier := scene.by_id.get(who.state.carrier)) is None:
        return
    fled = who.state.status == BattleStatus.ESCAPED
    carrier_fled = carrier.state.status == BattleStatus.ESCAPED
    if not ((carrier.can_fight and (who.can_fight or fled)) or (carrier_fled and fled)):
        return
    for craft in carrier.ship.craft:
        if craft.kind == ShipCraftKind.FIGHTER and craft.model == who.ship.model and craft.count < 1000:
            craft.count += 1
            roll.cite("ship-fighters")
            leave(scene, who, BattleStatus.LANDED, roll)
            return


def winners(state: Battle) -> list[str]:
    sides = {who.side for who in state.combatants if is_active(who) and ship_of(who).health > 0}
    return list(sides) if state.over and not state.stalemate and len(sides) == 1 else []


def outcome(state: Battle, ships: list[Warship]) -> Words:
    def words(reader: Reader) -> str:
        if state.stalemate:
            return "The battle is stopped as a stalemate."
        if not (won := winners(state)):
            return "The battle is over, with no winner."
        # A reader gets the line only if it asks for a name that they can see, so ask for the losers' names too.
        sides = {who.side for who in ships}
        names = {side: reader.name(Side(side, [who for who in ships if who.side == side])) for side in sides}
        return f"The battle is over, and {names[won[0]]} won."

    return words


def ending(state: Battle) -> str:
    """Say how a battle ended, for a reader who may see everything in this state."""
    return Reader().read(outcome(state, [Warship(who) for who in state.combatants if who.ship]))
