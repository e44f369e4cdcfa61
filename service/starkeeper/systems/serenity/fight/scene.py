"""What the rules of combat share: who is where, what they hold, and the account of what happens."""

from math import ceil, hypot

from starkeeper.core.errors import invalid
from starkeeper.core.wording import quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition
from starkeeper.gen.serenity.v1.fight_action_pb import Cover, Position, Reaction
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Event, EventKind, Fight
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.rules.gear import UNARMED, weapon_named
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.pools import Pool, pool_of

REACH, WALK, RUN = 5, 15, 30
MAP_EDGE = 100_000
MOST_EXTRA_ACTIONS = 20
_ACTIVE, _DEAD = Condition.ACTIVE, Condition.DEAD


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


def hidden(combatant: Combatant) -> bool:
    secrecy = sheet(combatant).secrecy
    return secrecy is not None and secrecy.hidden


def sees_all(combatant: Combatant) -> bool:
    return sheet(combatant).npc or sheet(combatant).secrecy is not None


def standing(combatant: Combatant) -> bool:
    character = combatant.character
    assert character is not None
    return character.condition == _ACTIVE and not combatant.withdrawn and not combatant.pinned_by


def present(combatant: Combatant) -> bool:
    return sheet(combatant).condition != _DEAD and not combatant.withdrawn


def in_hand(combatant: Combatant) -> Weapon | None:
    return weapon_named(sheet(combatant), combatant.wielding)


def drop_weapon(combatant: Combatant) -> None:
    if combatant.wielding != UNARMED:
        combatant.dropped.append(combatant.wielding)
        combatant.wielding = UNARMED


def distance(one: Combatant, other: Combatant) -> int:
    here, there = one.position, other.position
    assert here is not None
    assert there is not None
    return round(hypot(here.x - there.x, here.y - there.y))


def adjacent(one: Combatant, other: Combatant) -> bool:
    """Within reach along both axes, so that diagonal squares of a five-foot grid count."""
    here, there = place(one), place(other)
    return abs(here.x - there.x) <= REACH and abs(here.y - there.y) <= REACH


class Scene:
    roll: Narrator
    """The dice of the action in play."""

    def __init__(self, fight: Fight, house: House) -> None:
        self.fight, self.house = fight, house
        self.by_id = {combatant.id: combatant for combatant in fight.combatants}
        self.events: list[Event] = []
        self.chances: list[float] | None = None
        """Give a list, and each attack adds its exact chance to hit."""

    def find(self, id: str, field: str, *, seen_by: Combatant | None = None) -> Combatant:
        """To a player's character, someone hidden is refused in the same words as someone who is not there."""
        combatant = self.by_id.get(id)
        if combatant is None or (seen_by is not None and hidden(combatant) and not sees_all(seen_by)):
            raise invalid(
                "UNKNOWN_ID", f"Nobody {'in view' if seen_by else 'in the fight'} has the id {quoted(id)}.", field
            )
        return combatant

    def pool(self, combatant: Combatant, attribute: Attribute, second: str | Attribute) -> Pool:
        pool = pool_of(sheet(combatant), attribute, second, self.house, combatant.id)
        pool.who = name(combatant)
        return pool

    def say(self, line: str, *about: Combatant | None) -> None:
        if self.roll.explains:
            self.roll.say(line, about=[combatant.character for combatant in about if combatant is not None])

    def note(self, kind: EventKind, actor: Combatant | None, target: Combatant | None = None, line: str = "") -> Event:
        if not self.roll.explains:
            self.events = self.events or [Event()]  # One that nobody reads serves for all.
            return self.events[0]
        event = Event(kind=kind, round=self.fight.round)
        if actor is not None:
            event.actor, event.actor_external_id, event.secret = actor.id, sheet(actor).external_id, hidden(actor)
        if target is not None:
            event.target, event.target_external_id = target.id, sheet(target).external_id
            event.secret = event.secret or hidden(target)
        self.events.append(event)
        if line:
            self.say(line, actor, target)
        return event

    def earn_extra_action(self, combatant: Combatant) -> None:
        if combatant.extras_earned < MOST_EXTRA_ACTIONS and combatant.extra_actions < MOST_EXTRA_ACTIONS:
            combatant.extras_earned += 1
            combatant.extra_actions += 1
            self.note(EventKind.EXTRA_ACTION, combatant, line=f"{name(combatant)} earns an extra simple action.")

    def shift(self, mover: Combatant, mark: Position, feet: int, *, stop_short: int = 0) -> Position:
        """Move towards a mark, or away from it if `feet` is negative, and return a copy of the new position."""
        here = place(mover)
        across, down = mark.x - here.x, mark.y - here.y
        gap = hypot(across, down)
        feet = min(feet, max(0, ceil(gap - stop_short)))
        if not gap:
            across, gap = 1, 1
        if feet:
            share = min(1.0, feet / gap) if feet > 0 else feet / gap
            x, y = (max(-MAP_EDGE, min(MAP_EDGE, round(at))) for at in (here.x + across * share, here.y + down * share))
            mover.position, mover.cover = Position(x=x, y=y), Cover.UNSPECIFIED
        return Position(x=place(mover).x, y=place(mover).y)
