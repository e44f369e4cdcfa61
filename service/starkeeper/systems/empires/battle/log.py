"""Writes a battle's lines and events, each for those who may read it."""

from typing import Any

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import harm_to
from starkeeper.gen.empires.v1.battle_pb import Battle, Event, EventKind
from starkeeper.secrecy.subjects import Words
from starkeeper.systems.empires.battle.fleets import Warship


class Log:
    """Narrates a battle. Each method writes a line of the trace, and adds the matching event."""

    def __init__(self, battle: Battle, roll: Narrator) -> None:
        self._battle = battle
        self.roll = roll

    def tell(
        self, kind: EventKind, words: Words, actor: Warship | None = None, target: Warship | None = None, **facts: Any
    ) -> None:
        """Narrate something that anyone would notice. Neither `words` nor `facts` may hold a concealed figure."""
        if self.roll.explains:
            self.roll.tell(words)
            self.roll.note(self._event(kind, actor, target, facts), about=[actor, target], noticed=facts)

    def say(
        self,
        kind: EventKind,
        line: str,
        actor: Warship | None,
        target: Warship,
        plain: Words | None = None,
        **facts: Any,
    ) -> None:
        """Narrate with both ships' figures. Readers who do not know them get only the `plain` words, if any."""
        if self.roll.explains:
            self.roll.say(line, about=[actor, target], plain=plain)
            self.roll.note(self._event(kind, actor, target, facts), about=[actor, target], noticed=plain and ())

    def say_of(self, kind: EventKind, line: str, cause: Warship | None, ship: Warship, **facts: Any) -> None:
        """Narrate what happened to one ship, for those who know its figures. They learn none of the cause's."""
        if self.roll.explains:
            with self.roll.if_known(ship):
                self.roll.say(line, about=[ship], plain=harm_to(ship, line) if kind == EventKind.DAMAGE else None)
                self.roll.note(self._event(kind, cause, ship, facts), about=[cause, ship], noticed=facts)

    def _event(self, kind: EventKind, actor: Warship | None, target: Warship | None, facts: dict[str, Any]) -> Event:
        event = Event(kind=kind, round=self._battle.round, **facts)
        event.actor = actor.id if actor else ""
        event.target = target.id if target else ""
        return event
