"""The state that all the rules of combat share, and the methods that narrate a fight."""

from collections.abc import Collection
from math import ceil, hypot

from starkeeper.core.errors import invalid
from starkeeper.core.wording import quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition
from starkeeper.gen.serenity.v1.fight_action_pb import Cover, Position, Reaction
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Damage, Event, EventKind, Fight
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.rules.characters import EYES, cannot_use
from starkeeper.systems.serenity.rules.gear import UNARMED, weapon_named
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, sentence
from starkeeper.systems.serenity.rules.pools import Pool, pool_of
from starkeeper.systems.serenity.rules.rolls import Rolled

REACH = 5
WALK = 15
RUN = 30
"""In feet."""
MAP_EDGE = 100_000
MOST_EXTRA_ACTIONS = 20
_NOTICED = ("botch", "exceptional", "position", "down")
"""The fields of an event that anyone may read, besides who acted on whom and whether it worked."""
_QUIET = {EventKind.DECLARED, EventKind.INTERRUPTED, EventKind.LOST, EventKind.MOVED, EventKind.ACTED}
"""Players are not told of these events when the actor is hidden."""


def sheet(combatant: Combatant) -> Character:
    assert combatant.character is not None
    return combatant.character


def place(combatant: Combatant) -> Position:
    assert combatant.position is not None
    return combatant.position


def reaction_of(combatant: Combatant) -> Reaction:
    if combatant.reaction is None:
        combatant.reaction = Reaction()
    return combatant.reaction


def name(combatant: Combatant) -> str:
    return sheet(combatant).name or combatant.id


def standing(combatant: Combatant) -> bool:
    character = combatant.character
    assert character is not None
    return character.condition == Condition.ACTIVE and not combatant.withdrawn and not combatant.pinned_by


def present(combatant: Combatant) -> bool:
    return sheet(combatant).condition != Condition.DEAD and not combatant.withdrawn


def in_hand(combatant: Combatant) -> Weapon | None:
    return weapon_named(sheet(combatant), combatant.wielding)


def drop_weapon(combatant: Combatant) -> None:
    if combatant.wielding != UNARMED:
        combatant.dropped.append(combatant.wielding)
        combatant.wielding = UNARMED
        combatant.aiming_at = ""


def position_at(x: float, y: float) -> Position:
    """Return the nearest whole position that is on the map."""
    return Position(x=max(-MAP_EDGE, min(MAP_EDGE, round(x))), y=max(-MAP_EDGE, min(MAP_EDGE, round(y))))


def distance(one: Combatant, other: Combatant) -> int:
    here = one.position
    there = other.position
    assert here is not None
    assert there is not None
    return round(hypot(here.x - there.x, here.y - there.y))


def adjacent(one: Combatant, other: Combatant) -> bool:
    """Return whether they are within reach along both axes, so that diagonal squares of a five-foot grid count."""
    here = place(one)
    there = place(other)
    return abs(here.x - there.x) <= REACH and abs(here.y - there.y) <= REACH


class Scene:
    def __init__(self, fight: Fight, house: House, roll: Narrator) -> None:
        self.fight = fight
        self.house = house
        self.roll = roll
        self.by_id = {one.id: one for one in fight.combatants}
        self._people = {one.id: Person(sheet(one), one.id, unnamed=one.id) for one in fight.combatants}
        self._unread = Event()
        self.chances: list[float] | None = None
        """If this is set to a list, each attack appends its exact chance to hit."""

    def person(self, combatant: Combatant) -> Person:
        return self._people[combatant.id]

    def sees(self, one: Combatant, other: Combatant) -> bool:
        return self.person(one).sees(self.person(other))

    def knows(self, one: Combatant, other: Combatant) -> bool:
        return self.person(one).knows(self.person(other))

    def in_the_dark(self, one: Combatant) -> bool:
        return self.fight.darkness or one.blind or cannot_use(sheet(one), EYES)

    def find(self, id: str, field: str, *, seen_by: Combatant | None = None) -> Combatant:
        """Return the combatant with this id. One whom `seen_by` cannot see is refused as if they did not exist."""
        combatant = self.by_id.get(id)
        if combatant is None or (seen_by is not None and not self.sees(seen_by, combatant)):
            where = "in view" if seen_by else "in the fight"
            raise invalid("UNKNOWN_ID", f"Nobody {where} has the id {quoted(id)}.", field)
        return combatant

    def pool(self, combatant: Combatant, attribute: Attribute, second: str | Attribute) -> Pool:
        return pool_of(self.person(combatant), attribute, second, self.house)

    def say(self, line: str, *about: Combatant, plain: str = "") -> None:
        """Write a line that shows figures of those `about`. Others read `plain`, where `{0}` and `{1}` are names."""
        if self.roll.explains:
            people = [self.person(one) for one in about]
            self.roll.say(line, about=people, plain=sentence(plain, *people) if plain else None)

    def tell(self, template: str, *named: Combatant | None, **texts: object) -> None:
        """Write a line with no figures. The arguments are those of `sentence`."""
        if self.roll.explains:
            self.roll.tell(sentence(template, *(self.person(one) for one in named if one), **texts))

    def note(
        self, kind: EventKind, actor: Combatant | None, target: Combatant | None = None, line: str = "", **texts: object
    ) -> Event:
        """Add an event that anyone would notice, and `tell` its line. The caller adds its figures."""
        if not self.roll.explains:
            return self._unread
        with self.roll.if_seen(sheet(actor) if actor and kind in _QUIET else None):
            if line:
                self.tell(line, actor, target, **texts)
            return self._add_event(kind, actor, target, _NOTICED)

    def note_roll(
        self, kind: EventKind, actor: Combatant, target: Combatant, rolled: Rolled, *, exceptional: bool = False
    ) -> Event:
        event = self.note(kind, actor, target)
        event.success = rolled.success
        event.botch = rolled.botch
        event.exceptional = exceptional
        event.total = rolled.total
        event.margin = rolled.margin
        return event

    def note_damage(self, source: Combatant | None, target: Combatant, damage: Damage) -> None:
        """Add a damage event, for those who know the target's figures. They need not know the attacker's."""
        if self.roll.explains:
            with self.roll.if_known(sheet(target)):
                self._add_event(EventKind.DAMAGE, source, target, ["damage"]).damage = damage

    def note_condition(self, target: Combatant, before: Condition) -> None:
        """Note any change. Everyone sees a fall or a recovery, but not the change from dying to dead."""
        if (now := sheet(target).condition) != before and self.roll.explains:
            with self.roll.if_known(None if Condition.ACTIVE in (before, now) else sheet(target)):
                event = self.note(EventKind.CONDITION, None, target)
            event.condition = now
            event.down = now != Condition.ACTIVE

    def _add_event(
        self, kind: EventKind, actor: Combatant | None, target: Combatant | None, noticed: Collection[str]
    ) -> Event:
        event = Event(kind=kind, round=self.fight.round)
        if actor is not None:
            event.actor = actor.id
            event.actor_external_id = sheet(actor).external_id
        if target is not None:
            event.target = target.id
            event.target_external_id = sheet(target).external_id
        return self.roll.note(event, about=[self.person(one) for one in (actor, target) if one], noticed=noticed)

    def earn_extra_action(self, combatant: Combatant) -> None:
        if combatant.extras_earned < MOST_EXTRA_ACTIONS and combatant.extra_actions < MOST_EXTRA_ACTIONS:
            combatant.extras_earned += 1
            combatant.extra_actions += 1
            self.note(EventKind.EXTRA_ACTION, combatant, line="{0} earns an extra simple action.")

    def shift(self, mover: Combatant, mark: Position, feet: int, *, stop_short: int = 0) -> Position:
        """Move towards a mark, or away from it if `feet` is negative, and return a copy of the new position."""
        here = place(mover)
        across = mark.x - here.x
        down = mark.y - here.y
        gap = hypot(across, down)
        feet = min(feet, max(0, ceil(gap - stop_short)))
        if not gap:
            across = 1
            gap = 1
        if feet:
            share = min(1.0, feet / gap) if feet > 0 else feet / gap
            mover.position = position_at(here.x + across * share, here.y + down * share)
            mover.cover = Cover.UNSPECIFIED
            mover.cover_nearby = min(mover.cover_nearby, Cover.LIGHT)
            mover.aiming_at = ""
        return Position(x=place(mover).x, y=place(mover).y)
