"""Bringing ships into a battle: at its start, as reinforcements, and from a carrier's hangar."""

from collections.abc import Sequence

from starkeeper.core.errors import CallError, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import spelt_as
from starkeeper.core.wording import counted
from starkeeper.engine.ids import participant_id, record_id, unused
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import (
    Battle,
    BattleCombatant,
    BattleCourse,
    BattleRange,
    BattleStatus,
)
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_service_pb import BattleJoin
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraft, ShipCraftKind, ShipModel
from starkeeper.secrecy.subjects import is_nameless
from starkeeper.systems.onedice.battle import fates, sensors, sight
from starkeeper.systems.onedice.battle.consistency import check_combatants
from starkeeper.systems.onedice.battle.scene import MOST_SHIPS, Act, Scene, Warship, range_words, ship_of
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships import stations
from starkeeper.systems.onedice.rules.ships.catalog import models
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.ships.rolls import owned
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import naming

PILOT_SKILL = 2
"""A launched fighter's default skill. The book's Imperium Pilot has 2 in Pilot, Shooting and Artillery."""


class Roster:
    """The ids, names and sides that are in use.

    Concealed names are kept apart, because a visible `Frigate 2` would tell players that there is another Frigate.
    """

    def __init__(self, ships: Sequence[Warship] = ()) -> None:
        self.ids = {who.id for who in ships}
        self.names = {who.name for who in ships if not is_nameless(who.ship)}
        self.concealed_names = {who.name for who in ships if is_nameless(who.ship)}
        self.sides = list(dict.fromkeys(who.side for who in ships))

    def enlist(self, who: BattleCombatant, options: Options, roll: Narrator) -> None:
        """Fill in a newcomer's figures, id and defaults. Ships that share a name are numbered, to tell them apart."""
        ship = ready_ship(ship_of(who), options, "ship")
        taken = self.names | self.concealed_names if is_nameless(ship) else self.names
        if ship.name in taken and not record_id(ship):
            ship.name = unused(ship.name[:190], taken, " ")
        (self.concealed_names if is_nameless(ship) else self.names).add(ship.name)
        who.id = who.id or participant_id(ship, self.ids, "ship", roll)
        if who.side not in self.sides:
            who.side = spelt_as(who.side, self.sides)
            self.sides.append(who.side)
        who.external_id = who.external_id or ship.external_id
        who.status = who.status or BattleStatus.ACTIVE
        who.course = who.course or BattleCourse.HOLDING
        if ship.experience_paid and who.status == BattleStatus.ACTIVE and ship.health > 0 and stations.is_manned(ship):
            ship.clear_field("experience_paid")
        if not who.has_field("evading"):
            who.evading = bool(fittings_of(ship).cloaking)


def roll_for_order(scene: Scene, who: Warship, quickness: Attempt, roll: Narrator) -> int:
    rolled = owned(quickness, who).roll(roll)
    roll.say(f"{rolled.sum}.", about=[who, quickness.character])
    scene.note(Kind.INITIATIVE, roll, who, total=rolled.total, officers=[quickness.character])
    return rolled.total


def roll_initiative(scene: Scene, who: Warship, roll: Narrator) -> None:
    if not who.state.has_field("initiative"):
        who.state.initiative = roll_for_order(scene, who, stations.initiative(who.ship), roll)


def room(scene: Scene) -> int:
    """Return how many more ships the battle can hold."""
    return MOST_SHIPS - len(scene.ships)


def _full() -> CallError:
    return not_allowed("ILLEGAL_ACTION", f"A battle holds {MOST_SHIPS:,} ships. Run the rest as another battle.")


def join(scene: Scene, arrival: BattleJoin, roll: Narrator) -> None:
    assert arrival.combatant is not None
    ships = scene.ships
    with within("join.combatant"):
        Roster(ships).enlist(arrival.combatant, scene.options, roll)
        check_combatants(Battle(combatants=[*(one.state for one in ships), arrival.combatant]), paths=False)
    who = Warship(arrival.combatant)
    if room(scene) < 1:
        raise _full()
    ranges = {foe.id: arrival.range or BattleRange.LONG for foe in scene.opposed(who)}
    strangers = () if arrival.detected else ranges
    who.state.acted = True
    scene.add(who)
    scene.contacts.add(who.id, ranges, strangers, strangers)
    scene.count_work(len(ships))
    for one in ships:
        sight.veil(scene, one)
    roll.tell(naming("{} arrives {}.", who, range_words(arrival.range or BattleRange.LONG)))
    scene.note(Kind.JOIN, roll, who)
    fates.review(scene, who, roll)
    sensors.report_contacts(scene, roll)
    sensors.sweep_on_arrival(scene, who, roll)
    roll_initiative(scene, who, roll)
    scene.seat(who)


def fighters_aboard(ship: Ship) -> int:
    return sum(craft.count for craft in ship.craft if craft.kind == ShipCraftKind.FIGHTER)


def _flight_size(act: Act) -> int:
    """Return how many fighters were asked for, or else as many as the hangar holds and the battle has room for."""
    if act.action.launch and act.action.launch.count:
        return act.action.launch.count
    return min(fighters_aboard(act.ship), room(act.scene))


def launch_refusal(act: Act) -> CallError | None:
    aboard = fighters_aboard(act.ship)
    wanted = _flight_size(act)
    if not aboard or wanted > aboard:
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has {counted(aboard, 'fighter')} aboard.")
    known = models(act.scene.options)
    for craft in act.ship.craft:
        if craft.kind == ShipCraftKind.FIGHTER and not known.get(craft.model):
            message = f"There is no ship called {craft.model}. Add it to options.homebrew.ships to launch it."
            return not_allowed("UNKNOWN_NAME", message)
    return None if 0 < wanted <= room(act.scene) else _full()


def launch(act: Act, roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    wanted = _flight_size(act)
    sensors.give_away(scene, me, roll)
    roll.cite("ship-fighters")
    roll.tell(naming("{} launches {}.", me, counted(wanted, "fighter")))
    act.note(Kind.LAUNCH, roll, amount=wanted)
    flight: list[Warship] = []
    for craft in act.ship.craft:
        while craft.kind == ShipCraftKind.FIGHTER and craft.count and len(flight) < wanted:
            craft.count -= 1
            flight.append(_fighter(scene, me, craft, roll))
            craft.model = flight[-1].ship.model
    roll_initiative(scene, flight[0], roll)
    for fighter in flight:
        fighter.state.initiative = flight[0].state.initiative
        scene.seat(fighter)


def pilot_skill(craft: ShipCraft, model: ShipModel) -> int:
    if craft.has_field("skill"):
        return craft.skill
    return model.skill if model.has_field("skill") else PILOT_SKILL


def _fighter(scene: Scene, carrier: Warship, craft: ShipCraft, roll: Narrator) -> Warship:
    mother = carrier.ship
    number = 1 + sum(other.state.carrier == carrier.id for other in scene.ships)
    ship = Ship(name=f"{mother.name[:170]} fighter {number}", model=craft.model, npc=mother.npc)
    ship.skill = pilot_skill(craft, models(scene.options).find(craft.model))
    ship.secrecy = mother.secrecy and copy_of(mother.secrecy)
    state = BattleCombatant(side=carrier.side, ship=ship, carrier=carrier.id, acted=True)
    if is_nameless(ship):
        state.id = participant_id(ship, set(scene.by_id), "fighter", roll, unseen=carrier.is_hidden())
    else:
        state.id = unused(f"{carrier.id[:44]}-fighter-{number}", scene.by_id)
    state.black_hole_pull = carrier.state.black_hole_pull
    Roster().enlist(state, scene.options, roll)
    who = Warship(state)
    scene.add(who)
    ranges = scene.contacts.ranges[carrier.id]
    unaware = scene.contacts.unaware
    scene.contacts.add(who.id, ranges, [foe for foe in ranges if carrier.id in unaware[foe]], unaware[carrier.id])
    sight.veil(scene, who)
    return who
