"""Bringing ships into a battle: at its start, as reinforcements, and from a carrier's hangar."""

from collections.abc import Container, Sequence

from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import spelt_as
from starkeeper.core.wording import counted
from starkeeper.engine.ids import new_id, record_id, unused
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import (
    Battle,
    BattleCombatant,
    BattleCourse,
    BattleRange,
    BattleStatus,
    BattleUsualContact,
)
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_service_pb import BattleJoin, StartBattleRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraftKind
from starkeeper.secrecy.withheld import name_for_id
from starkeeper.systems.onedice.battle import fates, sensors
from starkeeper.systems.onedice.battle.consistency import check_combatants, check_contacts
from starkeeper.systems.onedice.battle.scene import (
    MOST_SHIPS,
    Act,
    Scene,
    about,
    name_of,
    owned,
    privately,
    range_words,
    ship_of,
    turn_rank,
)
from starkeeper.systems.onedice.rules.ships import stations
from starkeeper.systems.onedice.rules.ships.catalog import models
from starkeeper.systems.onedice.rules.ships.figures import fittings_of, ready_ship


class _Roster:
    """The ids, names and sides that are taken."""

    def __init__(self, ships: Sequence[BattleCombatant] = ()) -> None:
        self.ids = {who.id for who in ships}
        self.names = {name_of(who) for who in ships}
        self.sides = list(dict.fromkeys(who.side for who in ships))


def _enlist(who: BattleCombatant, roster: _Roster, options: Options) -> None:
    """Complete a newcomer. Ships of one name are numbered, so that the trace can tell them apart."""
    ship = ready_ship(ship_of(who), options, "ship")
    if ship.name in roster.names and not record_id(ship):
        ship.name = unused(ship.name[:190], roster.names, " ")
    roster.names.add(ship.name)
    who.id = who.id or new_id(name_for_id(ship), roster.ids, "ship")
    if who.side not in roster.sides:
        who.side = spelt_as(who.side, roster.sides)
        roster.sides.append(who.side)
    who.external_id = who.external_id or ship.external_id
    who.status, who.course = who.status or BattleStatus.ACTIVE, who.course or BattleCourse.HOLDING
    if not who.has_field("evading"):
        who.evading = bool(fittings_of(ship).cloaking)


def muster(request: StartBattleRequest) -> Battle:
    """Return the battle as it stands before any die is rolled."""
    ships, options = request.combatants, request.options or Options()
    roster = _Roster()
    roster.ids = {who.id for who in ships}
    for place, who in enumerate(ships):
        with within(f"combatants[{place}]"):
            _enlist(who, roster, options)
    if len({who.side for who in ships}) < 2:
        raise invalid("INVALID_FIELD", "A battle needs two sides. Put a ship on another.", "combatants")
    state = Battle(name=request.name, external_id=request.external_id, secrecy=request.secrecy, round=1)
    state.options, state.surroundings, state.combatants = request.options, request.surroundings, ships
    state.usual_contact = BattleUsualContact(range=request.range or BattleRange.LONG, detected=request.detected)
    for contact in request.contacts:
        contact.range = contact.range or request.range or BattleRange.LONG
        for name in ("first_detects", "second_detects"):
            if request.detected and not contact.has_field(name):
                setattr(contact, name, True)
    state.contacts = request.contacts
    check_combatants(state)
    check_contacts(state)
    return state


def stated_detections(state: Battle) -> set[tuple[str, str]]:
    """Return each seeker and sought for which the caller has said whether the one detects the other."""
    forward = {(pair.first, pair.second) for pair in state.contacts if pair.has_field("first_detects")}
    return forward | {(pair.second, pair.first) for pair in state.contacts if pair.has_field("second_detects")}


def _roll_initiative(scene: Scene, who: BattleCombatant, roll: Narrator) -> None:
    if not who.has_field("initiative"):
        with privately(roll, who):
            quickness = owned(stations.initiative(ship_of(who)), who)
            rolled = quickness.roll(roll)
        who.initiative = rolled.total
        roll.say(f"{rolled.sum}.", about=[*about(who), quickness.character])
        scene.note(Kind.INITIATIVE, roll, who, total=rolled.total)


def open_battle(scene: Scene, stated: Container[tuple[str, str]], roll: Narrator) -> None:
    ships = scene.state.combatants
    for who in ships:
        scene.veil(who)
    roll.say("Round 1 begins.")
    scene.note(Kind.ROUND, roll)
    for who in ships:
        fates.review(scene, who, roll)
    sensors.first_sweep(scene, roll, stated)
    for who in ships:
        _roll_initiative(scene, who, roll)
    if len({who.initiative for who in ships}) < len(ships):
        roll.cite("ship-initiative")
    ships.sort(key=turn_rank)


def _room(scene: Scene) -> int:
    return MOST_SHIPS - len(scene.state.combatants)


def _full() -> CallError:
    return not_allowed("ILLEGAL_ACTION", f"A battle holds {MOST_SHIPS:,} ships. Run the rest as another battle.")


def join(scene: Scene, arrival: BattleJoin, roll: Narrator) -> None:
    assert arrival.combatant is not None
    who, ships = arrival.combatant, scene.state.combatants
    with within("join.combatant"):
        _enlist(who, _Roster(ships), scene.options)
        check_combatants(Battle(combatants=[*ships, who]), paths=False)
    if _room(scene) < 1:
        raise _full()
    ranges = {foe.id: arrival.range or BattleRange.LONG for foe in scene.opposed(who)}
    strangers = () if arrival.detected else ranges
    who.acted = True
    scene.add(who)
    scene.contacts.add(who.id, ranges, strangers, strangers)
    scene.spend(len(ships))
    for one in ships:
        scene.veil(one)
    roll.say(f"{name_of(who)} arrives {range_words(arrival.range or BattleRange.LONG)}.", about=about(who))
    scene.note(Kind.JOIN, roll, who)
    fates.review(scene, who, roll)
    sensors.sweep_on_arrival(scene, who, roll)
    _roll_initiative(scene, who, roll)
    scene.seat(who)


def fighters_aboard(ship: Ship) -> int:
    return sum(craft.count for craft in ship.craft if craft.kind == ShipCraftKind.FIGHTER)


def _flight_size(act: Act) -> int:
    asked, aboard = act.action.launch.count if act.action.launch else 0, fighters_aboard(act.ship)
    return asked or (aboard and min(aboard, _room(act.scene)))


def launch_bar(act: Act) -> CallError | None:
    aboard, wanted = fighters_aboard(act.ship), _flight_size(act)
    if not aboard or wanted > aboard:
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has {counted(aboard, 'fighter')} aboard.")
    known = models(act.scene.options)
    for craft in act.ship.craft:
        if craft.kind == ShipCraftKind.FIGHTER and not known.get(craft.model):
            message = f"There is no ship called {craft.model}. Add it to options.homebrew.ships to launch it."
            return not_allowed("UNKNOWN_NAME", message)
    return None if 0 < wanted <= _room(act.scene) else _full()


def launch(act: Act, roll: Narrator) -> None:
    scene, me, wanted = act.scene, act.me, _flight_size(act)
    sensors.give_away(scene, me, roll)
    roll.cite("ship-fighters")
    roll.say(f"{act.ship.name} launches {counted(wanted, 'fighter')}.", about=act.about)
    act.note(Kind.LAUNCH, roll, amount=wanted)
    flight: list[BattleCombatant] = []
    for craft in act.ship.craft:
        while craft.kind == ShipCraftKind.FIGHTER and craft.count and len(flight) < wanted:
            craft.count -= 1
            flight.append(_fighter(scene, me, craft.model))
            craft.model = ship_of(flight[-1]).model
    _roll_initiative(scene, flight[0], roll)
    for fighter in flight:
        fighter.initiative = flight[0].initiative
        scene.seat(fighter)


def _fighter(scene: Scene, carrier: BattleCombatant, model: str) -> BattleCombatant:
    mother = ship_of(carrier)
    number = 1 + sum(other.carrier == carrier.id for other in scene.state.combatants)
    ship = Ship(name=f"{mother.name[:170]} fighter {number}", model=model, npc=mother.npc)
    ship.secrecy = mother.secrecy and copy_of(mother.secrecy)
    who = BattleCombatant(side=carrier.side, ship=ship, carrier=carrier.id, acted=True)
    who.id = unused(f"{carrier.id[:44]}-fighter-{number}", scene.by_id)
    who.black_hole_pull = carrier.black_hole_pull
    _enlist(who, _Roster(), scene.options)
    scene.add(who)
    ranges, unaware = scene.contacts.ranges[carrier.id], scene.contacts.unaware
    scene.contacts.add(who.id, ranges, [foe for foe in ranges if carrier.id in unaware[foe]], unaware[carrier.id])
    scene.veil(who)
    return who
