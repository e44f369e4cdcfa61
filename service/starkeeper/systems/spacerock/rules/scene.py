"""`Warship` and `Scene`, which every rule uses for a ship in play, for its dice and saves, and to narrate."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import Weight, harm_to, news_of
from starkeeper.gen.spacerock.v1.battle_pb import Combatant, Facing, ShipStatus
from starkeeper.gen.spacerock.v1.event_pb import Event, EventKind
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Ship
from starkeeper.secrecy.subjects import SHIPS, Subject, Words
from starkeeper.systems.spacerock.rules.saves import passes, verdict
from starkeeper.systems.spacerock.rules.ships import called, is_fighter


class Warship(Subject):
    """A ship and its state in a battle. Outside a battle, its id is the name of the request field that holds it."""

    def __init__(self, combatant: Combatant) -> None:
        assert combatant.ship is not None
        super().__init__(combatant.id, called(combatant.ship), combatant.ship, stand_ins=SHIPS)
        self.state = combatant
        self.ship = combatant.ship

    @classmethod
    def alone(cls, ship: Ship, field: str) -> "Warship":
        return cls(Combatant(id=field, ship=ship, status=ShipStatus.ACTIVE))

    @property
    def is_active(self) -> bool:
        return self.state.status == ShipStatus.ACTIVE

    @property
    def on_the_line(self) -> bool:
        """Whether the ship still takes up a band.

        A surrendered or disabled ship does, although it is out of the battle.
        """
        return self.state.status not in (ShipStatus.DESTROYED, ShipStatus.JUMPED)

    @property
    def heading(self) -> int:
        return 1 if self.state.facing == Facing.RIGHT else -1

    @property
    def pilot(self) -> CrewMember | None:
        """The crew member in piloting. In a fighter with nobody there, it is the first of the crew."""
        seated = (member for member in self.ship.crew if member.department == Department.PILOTING)
        return next(seated, self.ship.crew[0] if self.ship.crew and is_fighter(self.ship) else None)

    def who(self, member: CrewMember) -> str:
        return f"{member.name} ({self.name})"

    def sentence(self, deed: str, weight: Weight = Weight.ROUTINE) -> Words:
        """Return `Wren evades.` for `evades`, with the name by which each reader knows the ship."""
        return news_of(self, weight, lambda reader: f"{reader.name(self)} {deed}.")


@dataclass(slots=True)
class Scene:
    roll: Narrator
    options: Options
    round: int = 0
    encouraged: tuple[str, str] | None = None
    """The ids of the ship and the crew member who may still take a second roll this turn."""

    def say(self, line: str, warship: Warship, plain: Words | None = None) -> None:
        """Add a line with one ship's figures."""
        if self.roll.explains:
            self.roll.say(line, about=[warship], plain=plain)

    def record(self, kind: EventKind, line: str, warship: Warship, plain: Words | None = None, **details: Any) -> None:
        """Add a line with one ship's figures, and its event. A reader who does not know the ship gets only `plain`."""
        if self.roll.explains:
            self.roll.say(line, about=[warship], plain=plain)
            self.note(kind, warship, None, () if plain else None, **details)

    def record_harm(self, kind: EventKind, line: str, gist: str, warship: Warship, **details: Any) -> None:
        """Add a line about a ship's losses, and its event. Only readers who know the ship get either."""
        if self.roll.explains:
            self.roll.tell(harm_to(warship, line, gist))
            self.note(kind, warship, None, None, **details)

    def tell(
        self, kind: EventKind, words: Words, warship: Warship, other: Warship | None = None, **details: Any
    ) -> None:
        """Tell of something that anyone would notice, with no figures in its words or its details."""
        if self.roll.explains:
            self.roll.tell(words)
            self.note(kind, warship, other, details, **details)

    def tell_crew(
        self, kind: EventKind, line: str, warship: Warship, other: Warship | None = None, **details: Any
    ) -> None:
        """Tell of something aboard a ship, to those who know its figures."""
        if self.roll.explains:
            with self.roll.if_known(warship):
                self.tell(kind, lambda _: line, warship, other, **details)

    def note(
        self, kind: EventKind, warship: Warship, other: Warship | None, noticed: Collection[str] | None, **details: Any
    ) -> None:
        event = Event(kind=kind, round=self.round, actor=warship.id, target=other.id if other else "", **details)
        self.roll.note(event, about=[warship, other], noticed=noticed)

    def die(self, sides: int, purpose: str, warship: Warship) -> int:
        """Roll one of a ship's dice. Only readers who know the ship see it, since it reveals the modules and crew."""
        return self.roll.die(sides, purpose, by=warship, about=(warship,))

    def effect_die(self, sides: int, purpose: str, warship: Warship, member: CrewMember | None) -> int:
        """Roll a die on which higher is better, twice if its roller is encouraged."""
        face = self.die(sides, purpose, warship)
        if self._second_roll(warship, member):
            again = self.die(sides, f"{purpose}, again", warship)
            self.say(f"Encouraged, the d{sides} for {purpose} is rolled twice: {face} and {again}.", warship)
            return max(face, again)
        return face

    def save(
        self,
        warship: Warship,
        member: CrewMember | None,
        against: int,
        purpose: str,
        deeds: Mapping[bool, str] | None = None,
        **details: Any,
    ) -> bool:
        """Roll a save, and return whether it passes.

        `purpose` is a phrase such as `Wren's HUL save`. `deeds` gives what anyone would notice after a pass or a
        failure.
        """
        faces = [self.die(20, purpose, warship)]
        if not passes(faces[0], against) and self._second_roll(warship, member):
            faces.append(self.die(20, f"{purpose}, again", warship))
        success = passes(faces[-1], against)
        if self.roll.explains:
            line = f"{purpose}: {'; encouraged, '.join(verdict(face, against) for face in faces)}."
            details |= {"crew": member and member.id, "amount": against, "success": success}
            self.record(EventKind.SAVE, line, warship, warship.sentence(deeds[success]) if deeds else None, **details)
        return success

    def _second_roll(self, warship: Warship, member: CrewMember | None) -> bool:
        if member is None or self.encouraged != (warship.id, member.id):
            return False
        self.encouraged = None
        self.roll.cite("encourage")
        return True
