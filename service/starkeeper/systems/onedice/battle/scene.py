"""A battle's state, indexed, with the account of what happens to it.

The combatants are kept in the order that they act, and whatever is done to several is done in that order.
Each line of the trace belongs to one event: `note` takes the lines said since the last.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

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
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.systems.onedice.battle.contacts import Contacts
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships.rolls import Result

MOST_SHIPS = 1000
_MOST_NAMED = 3
"""More ships than this, found or neared at once with no roll, are counted instead of named."""
_ACTIVE, _OUT_OF_RANGE = BattleStatus.ACTIVE, BattleRange.OUT_OF_RANGE
_MOST_WORK = 150_000
"""In one call. An event or a line of the trace is one, and so is a round for four pairs of ships."""


def ship_of(who: BattleCombatant) -> Ship:
    assert who.ship is not None
    return who.ship


def name_of(who: BattleCombatant) -> str:
    return ship_of(who).name


def is_active(who: BattleCombatant) -> bool:
    return who.status == _ACTIVE


def can_fight(who: BattleCombatant) -> bool:
    return who.status == _ACTIVE and ship_of(who).health > 0


def is_hidden(who: BattleCombatant) -> bool:
    secrecy = ship_of(who).secrecy
    return bool((who.secrecy and who.secrecy.hidden) or (secrecy and secrecy.hidden))


def about(*who: BattleCombatant) -> list[object]:
    return [*who, *(one.ship for one in who)]


def privately(roll: Narrator, *who: BattleCombatant) -> AbstractContextManager[None]:
    """Keep the dice from the players too, if they do not know that one of these ships is there (p.31)."""
    return roll.secretly(roll.explains and any(map(is_hidden, who)))


def owned(attempt: Attempt, who: BattleCombatant) -> Attempt:
    attempt.by = who.id
    return attempt


def range_words(distance: BattleRange) -> str:
    return "out of range" if distance == BattleRange.OUT_OF_RANGE else f"at {distance.name.lower()} range"


class Scene:
    def __init__(self, state: Battle) -> None:
        self.state = state
        self.options = state.options or Options()
        self.where = state.surroundings or ShipSurroundings()
        self.by_id = {who.id: who for who in state.combatants}
        self.events: list[BattleEvent] = []
        self.shifted = True
        """Something has happened that may have let a ship escape, or ended the battle."""
        self._told = self._work = 0
        self.contacts = Contacts(state)
        self._ranges, self._unaware = self.contacts.ranges, self.contacts.unaware
        self._players = {who.id for who in state.combatants if not ship_of(who).npc}

    def add(self, who: BattleCombatant) -> None:
        self.state.combatants.append(who)
        self.by_id[who.id], self.shifted = who, True
        if not ship_of(who).npc:
            self._players.add(who.id)
        self.spend(len(self.by_id) // 16)

    def write_contacts(self) -> None:
        self.contacts.write(self.state, {who.id for who in self.state.combatants if is_hidden(who)})

    def seat(self, who: BattleCombatant) -> None:
        """Move a newcomer ahead of the first ship that it beats on initiative."""
        ships = self.state.combatants
        ships[:] = [other for other in ships if other is not who]
        ships.insert(next((n for n, other in enumerate(ships) if turn_rank(other) > turn_rank(who)), len(ships)), who)

    def range(self, one: BattleCombatant, other: BattleCombatant) -> BattleRange:
        return self._ranges[one.id][other.id]

    def has_chased(self, one: BattleCombatant, other: BattleCombatant) -> bool:
        return (one.id, other.id) in self.contacts.chased

    def opposed(self, who: BattleCombatant) -> list[BattleCombatant]:
        """Return every ship of another side, in the battle or out of it."""
        return [other for other in self.state.combatants if other.side != who.side]

    def foes(self, who: BattleCombatant) -> Iterator[BattleCombatant]:
        """Yield the opposing ships that are still in the battle and in range."""
        ranges = self._ranges[who.id]
        for foe in self.state.combatants:
            if ranges.get(foe.id, _OUT_OF_RANGE) != _OUT_OF_RANGE and foe.status == _ACTIVE:
                yield foe

    def known_foes(self, who: BattleCombatant) -> list[BattleCombatant]:
        return [foe for foe in self.foes(who) if who.id not in self._unaware[foe.id]]

    def unknown_foes(self, who: BattleCombatant) -> list[BattleCombatant]:
        return [foe for foe in self.foes(who) if who.id in self._unaware[foe.id]]

    def detects(self, who: BattleCombatant, other: BattleCombatant) -> bool:
        return who.id not in self._unaware[other.id]

    def is_known_to_all(self, who: BattleCombatant) -> bool:
        return not self._unaware[who.id]

    def set_detects(self, who: BattleCombatant, other: BattleCombatant, detects: bool) -> None:
        self.contacts.set_detects(who.id, other.id, detects)
        if who.id in self._players and detects == (other.secrecy is not None and other.secrecy.hidden):
            self.veil(other)

    def veil(self, who: BattleCombatant) -> None:
        """Hide a Gamekeeper's ship from the players for as long as none of their ships knows of it (p.31)."""
        hidden = bool(self._players) and self._players <= self._unaware[who.id]
        shown = who.secrecy.revealed_fields if who.secrecy else []
        who.secrecy = Secrecy(hidden=hidden, revealed_fields=shown) if hidden or shown else None

    def partner(self, who: BattleCombatant) -> BattleCombatant | None:
        return self.by_id.get(who.locked_to)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            advice = "Play it a round or an action at a time, and start great fleets with `detected`."
            raise invalid("TOO_MANY_DICE", f"This is too much battle for one call. {advice}")

    def note(
        self,
        kind: BattleEventKind,
        roll: Narrator,
        actor: BattleCombatant | None = None,
        target: BattleCombatant | None = None,
        result: Result | None = None,
        **facts: Any,
    ) -> None:
        if not roll.explains:
            self.spend(2)  # An event, and the line that it would have had.
            return
        lines = roll.trace.lines
        self.spend(len(lines) - self._told + 1)
        summary, self._told = " ".join(lines[self._told :])[:4000], len(lines)
        facts |= result._asdict() if result else {}
        event = BattleEvent(kind=kind, round=self.state.round, summary=summary, **facts)
        event.actor, event.target = actor.id if actor else "", target.id if target else ""
        if actor and target and actor.side != target.side:
            event.range = self.range(actor, target)
        if (actor and is_hidden(actor)) or (target and is_hidden(target)):
            event.secret = True
        self.events.append(event)

    def note_each(
        self,
        kind: BattleEventKind,
        roll: Narrator,
        actor: BattleCombatant,
        targets: list[BattleCombatant],
        line: Callable[[str, str], str],
    ) -> None:
        """Tell of what a ship has done to each of these. `line` is given a name or a count, and the range in words."""
        groups: dict[tuple[BattleRange, bool], list[BattleCombatant]] = {}
        for target in targets:
            groups.setdefault((self.range(actor, target), is_hidden(target)), []).append(target)
        for (distance, hidden), group in groups.items():
            if len(group) > _MOST_NAMED:
                roll.say(line(counted(len(group), "ship"), range_words(distance)), about=about(actor, *group))
                self.note(kind, roll, actor, amount=len(group), range=distance, secret=hidden)
                continue
            for target in group:
                roll.say(line(name_of(target), range_words(distance)), about=about(actor, target))
                self.note(kind, roll, actor, target)


def turn_rank(who: BattleCombatant) -> tuple[int, bool]:
    """The highest initiative goes first, and the Adventurers win a tie (p.24)."""
    return -who.initiative, ship_of(who).npc


@dataclass(slots=True)
class Act:
    """A ship's action, as it is weighed or played. `foe` is the ship itself if the action has no target."""

    scene: Scene
    me: BattleCombatant
    action: BattleAction
    foe: BattleCombatant

    @property
    def ship(self) -> Ship:
        return ship_of(self.me)

    @property
    def range(self) -> BattleRange:
        return self.scene.range(self.me, self.foe)

    @property
    def about(self) -> list[object]:
        return about(self.me, self.foe)

    def mine(self, attempt: Attempt) -> Attempt:
        return owned(attempt, self.me).modify(self.action.modifiers)

    def note(self, kind: BattleEventKind, roll: Narrator, result: Result | None = None, **facts: Any) -> None:
        self.scene.note(kind, roll, self.me, None if self.foe is self.me else self.foe, result, **facts)
