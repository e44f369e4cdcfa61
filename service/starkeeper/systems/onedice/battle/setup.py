"""Starting a battle, and resuming one that a caller sends back."""

from collections.abc import Container
from dataclasses import replace

from starkeeper.core.errors import invalid, within
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.onedice.v1.battle_pb import (
    Battle,
    BattleCombatant,
    BattleCourse,
    BattleRange,
    BattleStatus,
    BattleUsualContact,
)
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_service_pb import BattleLegalAction, StartBattleRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.secrecy.subjects import is_nameless
from starkeeper.systems.onedice.battle import arrivals, fates, sensors, sight
from starkeeper.systems.onedice.battle.consistency import check_combatants, check_contacts
from starkeeper.systems.onedice.battle.scene import Scene, ship_of, turn_rank
from starkeeper.systems.onedice.battle.turns import BattleRules
from starkeeper.systems.onedice.rules.campaign.worlds import locations_at
from starkeeper.systems.onedice.rules.ships.figures import ready_ship


def begin(request: StartBattleRequest, roll: Narrator) -> BattleRules:
    state = _new_battle(request, roll)
    rules = BattleRules(state, roll, is_new=True)
    forward = {(pair.first, pair.second) for pair in state.contacts if pair.has_field("first_detects")}
    backward = {(pair.second, pair.first) for pair in state.contacts if pair.has_field("second_detects")}
    _open(rules.scene, forward | backward, roll)
    return rules


def _new_battle(request: StartBattleRequest, roll: Narrator) -> Battle:
    ships = request.combatants
    roster = arrivals.Roster()
    roster.ids = {who.id for who in ships}
    for place, who in sorted(enumerate(ships), key=lambda entry: _numbering_rank(entry[1])):
        with within(f"combatants[{place}]"):
            roster.enlist(who, request.options or Options(), roll)
    if len({who.side for who in ships}) < 2:
        raise invalid("INVALID_FIELD", "A battle needs two sides. Put a ship on another.", "combatants")
    for contact in request.contacts:
        contact.range = contact.range or request.range or BattleRange.LONG
        for name in ("first_detects", "second_detects"):
            if request.detected and not contact.has_field(name):
                setattr(contact, name, True)
    state = Battle(
        name=request.name,
        external_id=request.external_id,
        secrecy=request.secrecy,
        round=1,
        options=request.options,
        surroundings=request.surroundings or _surroundings(ships, roll),
        combatants=ships,
        usual_contact=BattleUsualContact(range=request.range or BattleRange.LONG, detected=request.detected),
        contacts=request.contacts,
    )
    check_combatants(state)
    check_contacts(state)
    return state


def _surroundings(ships: list[BattleCombatant], roll: Narrator) -> ShipSurroundings | None:
    """Return the special locations where the ships are on a map. The Adventurers' ship decides, if it is on one."""
    placed = [ship for ship in map(ship_of, ships) if ship.position is not None]
    if not placed or not (kinds := locations_at(min(placed, key=lambda ship: ship.npc))):
        return None
    roll.cite("battle-surroundings")
    return ShipSurroundings(kinds=kinds)


def _numbering_rank(who: BattleCombatant) -> tuple[bool, bool]:
    """Sort the ships that players may not see last, so that a visible `Frigate 2` does not reveal a hidden Frigate."""
    ship = ship_of(who)
    lurks = who.evading if who.has_field("evading") else bool(ship.fittings and ship.fittings.cloaking)
    return is_nameless(ship), ship.npc and lurks


def _open(scene: Scene, stated: Container[tuple[str, str]], roll: Narrator) -> None:
    """Play the opening: sensors, surprise and initiative. `stated` is as for `sensors.first_sweep`."""
    ships = scene.ships
    for who in ships:
        sight.veil(scene, who)
    roll.say("Round 1 begins.", about=(), plain=lambda _: "A battle begins.")
    scene.note(Kind.ROUND, roll)
    for who in ships:
        fates.review(scene, who, roll)
    sensors.report_contacts(scene, roll)
    sensors.first_sweep(scene, roll, stated)
    for who in ships:
        arrivals.roll_initiative(scene, who, roll)
    if len({who.state.initiative for who in ships}) < len(ships):
        roll.cite("ship-initiative")
    ships.sort(key=turn_rank)


def _resume_for_forecast(state: Battle, roll: Narrator) -> BattleRules:
    for place, who in enumerate(state.combatants):
        ready_ship(ship_of(who), state.options, f"combatants[{place}].ship")
        who.status = who.status or BattleStatus.ACTIVE
        who.course = who.course or BattleCourse.HOLDING
    if not state.round or not state.combatants:
        message = "This battle has not begun. Send the battle that battles:start returned."
        raise invalid("INVALID_STATE", message, "round")
    check_combatants(state)
    check_contacts(state)
    return BattleRules(state, roll)


def resume(state: Battle, roll: Narrator) -> BattleRules:
    rules = _resume_for_forecast(state, roll)
    if not state.over and all(who.acted and not who.has_surprise for who in state.combatants):
        message = "Every ship has acted, so it is nobody's turn. Send the battle back as it came."
        raise invalid("INVALID_STATE", message, "combatants")
    return rules


def rerun(checked: BattleRules, state: Battle, roll: Narrator) -> BattleRules:
    return BattleRules(state, roll)


BATTLES = SceneKind("battle", begin, resume, BattleLegalAction)
FORECAST_BATTLES = replace(BATTLES, resume=_resume_for_forecast)
"""For forecasts.

A player's view may leave out the ship whose turn it is, so this does not require a turn to be left.
"""
