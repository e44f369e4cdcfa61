"""`Scene`: a battle's state with lookups for its ships, and the ways to narrate what happens.

The ships are kept in the order of their turns, and anything that is done to several ships is done in that order. Every
line of the trace belongs to one event: `note` claims the lines that were written since the last event.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from starkeeper.core.errors import invalid
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import (
    Battle,
    BattleCombatant,
    BattleEvent,
    BattleEventKind,
    BattleRange,
    BattleStatus,
)
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import Thing, those_concealed
from starkeeper.systems.onedice.battle.contacts import Contacts
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships.rolls import Result, owned
from starkeeper.systems.onedice.rules.ships.stations import members_aboard
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming

MOST_SHIPS = 1000
_MOST_NAMED = 3
"""When a ship detects or drifts towards more ships than this at once, the trace counts them and gives no names."""
_LOSSES = ("damage", "absorbed", "crew_lost", "systems")
_COUNTS_IN_VIEW = (BattleEventKind.DETECTED, BattleEventKind.CHASE, BattleEventKind.LAUNCH, BattleEventKind.TELEPORT)
_UNNOTICED = (BattleEventKind.INITIATIVE, BattleEventKind.UPKEEP, BattleEventKind.EXPERIENCE)
_MOST_WORK = 150_000
"""The most work for one call. An event or a line of the trace counts 1, and so does a round for four pairs of ships."""


def ship_of(who: BattleCombatant) -> Ship:
    assert who.ship is not None
    return who.ship


def is_active(who: BattleCombatant) -> bool:
    return who.status == BattleStatus.ACTIVE


class Gun(NamedTuple):
    reach: tuple[BattleRange, ...]
    bonus: int
    damage: int


class Figures(NamedTuple):
    """A ship's figures as the policy weighs them."""

    guns: list[Gun]
    """The weapons that work and have ammunition. An energy tube counts even while it is recharging."""
    defence: int
    health: float
    """Its Health plus its shields."""
    damage: dict[int, float]
    """A cache of its best weapon's average damage against each Defence."""
    damage_at: dict[tuple[BattleRange, int], float]
    """The same cache for each range, counting only the weapons that reach that far."""


class Warship(Vessel):
    """A ship with its place in a battle."""

    def __init__(self, state: BattleCombatant) -> None:
        super().__init__(ship_of(state), state.id, state)
        self.state = state
        self.side = state.side
        self.figures: Figures | None = None
        """A cache, because every ship rates every foe before each action. Set it to None when the ship changes."""
        self.gunners: dict[ShipStation, int] = {}
        """A cache of each gunnery station's bonus, before the penalties for damage and lost crew."""

    def note_harm(self) -> None:
        """Empty the caches after the ship or its crew has been hurt."""
        self.figures = None
        if self.ship.crew and self.ship.crew.officers_down:
            self.gunners.clear()

    @property
    def is_active(self) -> bool:
        return self.state.status == BattleStatus.ACTIVE

    @property
    def can_fight(self) -> bool:
        return self.state.status == BattleStatus.ACTIVE and self.ship.health > 0


def range_words(distance: BattleRange) -> str:
    return "out of range" if distance == BattleRange.OUT_OF_RANGE else f"at {distance.name.lower()} range"


class Scene:
    def __init__(self, state: Battle) -> None:
        self.state = state
        self.options = state.options or Options()
        self.where = state.surroundings or ShipSurroundings()
        self.ships = [Warship(who) for who in state.combatants]
        self.by_id = {who.id: who for who in self.ships}
        self.needs_settling = True
        """Whether something has happened that could let a ship escape or end the battle."""
        self._lines_counted = 0
        self._work = 0
        self.contacts = Contacts(state)
        self._ranges = self.contacts.ranges
        self._unaware = self.contacts.unaware

    @cached_property
    def players(self) -> set[str]:
        """The ids of the players' ships. Players see whatever these ships detect."""
        return {who.id for who in self.ships if is_players(who.ship)}

    @property
    def has_no_extreme_range(self) -> bool:
        return self.options.ships is not None and self.options.ships.no_extreme_range

    def add(self, who: Warship) -> None:
        self.ships.append(who)
        self.state.combatants.append(who.state)
        self.by_id[who.id] = who
        self.needs_settling = True
        if is_players(who.ship):
            self.players.add(who.id)
        self.count_work(len(self.ships) // 16)

    def write_back(self) -> None:
        self.state.combatants = [who.state for who in self.ships]
        for who in self.ships:
            if who.ship.health <= 0:
                who.state.down = True
            else:
                who.state.clear_field("down")
        self.contacts.write(self.state, {who.id for who in self.ships if who.is_hidden()})

    def seat(self, who: Warship) -> None:
        """Move a newcomer ahead of the first ship that it beats on initiative."""
        ships = self.ships
        ships.remove(who)
        ships.insert(next((n for n, other in enumerate(ships) if turn_rank(other) > turn_rank(who)), len(ships)), who)

    def range(self, one: Warship, other: Warship) -> BattleRange:
        return self._ranges[one.id][other.id]

    def has_chased(self, one: Warship, other: Warship) -> bool:
        return (one.id, other.id) in self.contacts.chased

    def opposed(self, who: Warship) -> list[Warship]:
        """Return every ship of another side, including those that have left the battle."""
        return [other for other in self.ships if other.side != who.side]

    def foes(self, who: Warship) -> Iterator[Warship]:
        """Yield the opposing ships that are still in the battle and in range."""
        ranges = self._ranges[who.id]
        for foe in self.ships:
            if foe.id in ranges and ranges[foe.id] != BattleRange.OUT_OF_RANGE and foe.is_active:
                yield foe

    def known_foes(self, who: Warship) -> list[Warship]:
        return [foe for foe in self.foes(who) if who.id not in self._unaware[foe.id]]

    def unknown_foes(self, who: Warship) -> list[Warship]:
        return [foe for foe in self.foes(who) if who.id in self._unaware[foe.id]]

    def detects(self, who: Warship, other: Warship) -> bool:
        return who.id not in self._unaware[other.id]

    def is_known_to_all(self, who: Warship) -> bool:
        return not self._unaware[who.id]

    def partner(self, who: Warship) -> Warship | None:
        return self.by_id.get(who.state.locked_to)

    def count_work(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            advice = "Play it a round or an action at a time, and start great fleets with `detected`."
            raise addressed(invalid("TOO_MANY_DICE", f"This is too much battle for one call. {advice}"), about=())

    def note(
        self,
        kind: BattleEventKind,
        roll: Narrator,
        actor: Warship | None = None,
        target: Warship | None = None,
        result: Result | None = None,
        **facts: Any,
    ) -> None:
        if not roll.explains:
            self.count_work(2)  # Count the event, and the line that it would have had.
            return
        self.count_work(len(roll.trace.lines) - self._lines_counted + 1)
        self._lines_counted = len(roll.trace.lines)
        if result:
            facts = {"success": result.success, **facts}
            facts |= {"total": result.total, "against": result.against, "chance": result.chance}
        officers = facts.pop("officers", result.officers if result else ())
        event = BattleEvent(kind=kind, round=self.state.round, **facts)
        event.actor = actor.id if actor else ""
        event.target = target.id if target else ""
        if actor and target and actor.side != target.side:
            event.range = self.range(actor, target)
        about, noticed = _audience(kind, actor, target, officers)
        roll.note(event, about=about, noticed=noticed)

    def note_each(
        self, kind: BattleEventKind, roll: Narrator, actor: Warship, targets: list[Warship], template: str
    ) -> None:
        """Tell what a ship did to each of several others. `template` takes the actor, the target and the range."""
        groups: dict[tuple[BattleRange, bool], list[Warship]] = {}
        for target in targets:
            groups.setdefault((self.range(actor, target), roll.explains and target.is_hidden()), []).append(target)
        for (distance, _), group in groups.items():
            if len(group) > _MOST_NAMED:
                with roll.if_seen(actor, *group):
                    roll.tell(naming(template, actor, counted(len(group), "ship"), range_words(distance)))
                    self.note(kind, roll, actor, amount=len(group), range=distance)
                continue
            for target in group:
                with roll.if_seen(actor, target):
                    roll.tell(naming(template, actor, target, range_words(distance)))
                    self.note(kind, roll, actor, target)


def is_players(ship: Ship) -> bool:
    return not (ship.npc or ship.secrecy is not None) or bool(controllers_of(ship) or members_aboard(ship))


def _audience(
    kind: BattleEventKind, actor: Warship | None, target: Warship | None, officers: Sequence[Thing]
) -> tuple[list[Thing], list[str] | None]:
    """Return whose figures an event shows, and the fields that other readers get. None means that they get no event."""
    ships = [who for who in (actor, target) if who]
    unseen = [who for who in ships if who.is_hidden()]
    noticed = ["status"] if unseen else ["status", "range"]
    if kind in _COUNTS_IN_VIEW:
        noticed.append("amount")
    if kind == BattleEventKind.DAMAGE and target:  # A damage event shows only the victim's figures.
        return [target, *unseen], noticed if target.secrecy else [*noticed, *_LOSSES]
    if len(unseen) < len(ships):
        return [*ships, *those_concealed(officers)], None if kind in _UNNOTICED else noticed
    return [*ships], None


def turn_rank(who: Warship) -> tuple[int, bool]:
    """The highest initiative goes first, and the Adventurers win a tie (p.24)."""
    return -who.state.initiative, who.ship.npc


@dataclass(slots=True)
class Act:
    """One action of one ship, as it is checked or played. If the action has no target, `foe` is the ship itself."""

    scene: Scene
    me: Warship
    action: BattleAction
    foe: Warship
    withdraws: bool = False
    """Whether this is a flight that automatic play chose, and may later turn back from."""

    @property
    def ship(self) -> Ship:
        return self.me.ship

    @property
    def range(self) -> BattleRange:
        return self.scene.range(self.me, self.foe)

    @property
    def about(self) -> list[Warship]:
        return [self.me, self.foe]

    def own(self, attempt: Attempt) -> Attempt:
        """Make a roll this ship's own, and add the action's modifiers to it."""
        return owned(attempt, self.me).modify(self.action.modifiers)

    def note(self, kind: BattleEventKind, roll: Narrator, result: Result | None = None, **facts: Any) -> None:
        self.scene.note(kind, roll, self.me, None if self.foe is self.me else self.foe, result, **facts)
