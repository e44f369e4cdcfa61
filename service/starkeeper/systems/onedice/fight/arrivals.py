"""Bringing combatants into a fight (pp.23-24, 27, 91-92)."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Final

from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.core.wording import arithmetic
from starkeeper.engine.copies import Copies
from starkeeper.engine.ids import LONGEST_STEM, participant_id, record_id, slug
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.combatant_pb import Combatant, StandingChoice, StandingChoices
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.fight import places
from starkeeper.systems.onedice.fight.fighters import Fighter, body_of
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import equipment
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.checks import weapon_attempt
from starkeeper.systems.onedice.rules.mooks import ready_mooks
from starkeeper.systems.onedice.rules.vehicles import ready_vehicle

MOST_COMBATANTS = 500
_LEFT_BEHIND: Final = (
    *("acted", "quick_action_used", "exposed", "dies_after_round", "fleeing"),
    *("chased_by", "opponent", "last_blow", "exit", "mooks_lost", "down", "entered_down"),
)
"""The fields that are cleared when a combatant enters, because they describe an earlier fight."""


def ready_body(state: Combatant, options: Options) -> None:
    """Work out the figures of the combatant's character, mooks or vehicle.

    The fields `npcName`, `secrecy`, `armedWith` and `name` are applied to it, and then cleared.
    """
    if state.npc_name:
        state.character = copy_of(catalog.npcs(options, armed=not state.armed_with).find(state.npc_name, "npcName"))
        state.character.npc = True
        if state.name:
            state.character.job = state.character.job or state.character.name[:100]
        state.npc_name = ""
    body = body_of(state)
    if state.secrecy is not None:
        body.secrecy = state.secrecy
        state.secrecy = None
    if state.armed_with:
        hand_over(body, state.armed_with, options)
        state.armed_with = []
    if isinstance(body, Character):
        ready(body, "character", options)
    elif isinstance(body, Vehicle):
        with within("vehicle"):
            ready_vehicle(body, options)
    else:
        ready_mooks(body)
    if state.has_field("name"):
        _rename(body, state.name.strip())
        state.clear_field("name")


def _rename(body: Character | Mooks | Vehicle, name: str) -> None:
    if name and record_id(body):
        raise invalid("INVALID_FIELD", "A stored combatant keeps its own name. Edit its record to change that.", "name")
    body.name = name or body.name


def taking_part(id_: str, character: Character, field: str, options: Options | None, **always: bool) -> Combatant:
    """Make a combatant for a single hazard or power. It takes the reactions named in `always`, and declines others."""
    choices = StandingChoices()
    for choice in choices.desc().fields:
        setattr(choices, choice.name, StandingChoice.ALWAYS if always.get(choice.name) else StandingChoice.NEVER)
    return Combatant(id=id_, side=id_, character=ready(character, field, options), standing=choices)


def hand_over(body: Character | Mooks | Vehicle, names: list[str], options: Options) -> None:
    """Give a character or a vehicle these weapons from the catalogue."""
    if isinstance(body, Mooks):
        raise invalid("INVALID_FIELD", "Mooks carry no weapons. Give them a `range` if they shoot.", "armedWith")
    if isinstance(body, Vehicle):
        with within("vehicle"):
            ready_vehicle(body, options)
    body.weapons += [equipment.new_weapon(name, options, f"armedWith[{place}]") for place, name in enumerate(names)]
    if len(body.weapons) > (most := 20 if isinstance(body, Vehicle) else 100):
        raise invalid("INVALID_FIELD", f"{body.name} can have at most {most} weapons.", "armedWith")


def check_weapons(state: Combatant) -> None:
    """Refuse a weapon that lacks the figures for a roll. Otherwise its owner would fight unarmed with no warning."""
    for place, weapon in enumerate(state.character.weapons if state.character else []):
        with within(f"character.weapons[{place}]"):
            assert state.character is not None
            weapon_attempt(state.character, weapon)
    for place, weapon in enumerate(state.vehicle.weapons if state.vehicle else []):
        with within(f"vehicle.weapons[{place}]"):
            equipment.skill_of(weapon)


def usual_side(state: Combatant) -> str:
    return "adventurers" if state.character and not state.character.npc else "opponents"


class Roster:
    """Gives each entrant an id, a name and a side that do not clash with those of anyone in the fight."""

    def __init__(
        self, present: Iterable[Combatant], entrants: Iterable[Combatant], options: Options, roll: Narrator
    ) -> None:
        present = list(present)
        self._roll = roll
        self._names = {body_of(state).name for state in present}
        self._options = options
        self._heads = len(present)
        self._taken = {state.id for state in present} | {state.id for state in entrants if state.count < 2}
        self._sides = {name_key(state.side): state.side for state in present}
        self._numbers: dict[str, Iterator[int]] = {}
        self._copies = Copies()

    def side(self, name: str) -> str:
        """Spell a side as it was first spelt."""
        return self._sides.setdefault(name_key(name), name.strip() or name)

    def _numbered(self, stem: str, first: int) -> tuple[str, int]:
        number = next(n for n in self._numbers.setdefault(stem, count(first)) if f"{stem}-{n}" not in self._taken)
        self._taken.add(f"{stem}-{number}")
        return f"{stem}-{number}", number

    def enlist(self, entrant: Combatant) -> list[Combatant]:
        """Return the entrant ready to fight, or its numbered copies if it has a `count`."""
        copies = entrant.count or 1
        from_catalog = bool(entrant.npc_name)
        armed = bool(entrant.armed_with)
        self._heads += copies
        if self._heads > MOST_COMBATANTS:
            message = f"A fight holds {MOST_COMBATANTS} combatants. Make the rest mooks, a thousand to a group."
            raise invalid("INVALID_FIELD", message, "count")
        ready_body(entrant, self._options)
        if self._options.homebrew is not None and (from_catalog or armed):
            self._copies.add([(entrant, copies)])
        check_weapons(entrant)
        entrant.clear_field("count")
        for name in _LEFT_BEHIND:
            entrant.clear_field(name)
        if entrant.character and entrant.character.condition != Condition.ACTIVE:
            entrant.entered_down = True
        elif entrant.character:
            entrant.character.clear_field("experience_paid")
        places.reconcile(entrant)
        if entrant.burning:
            entrant.burning.round = 0
        if entrant.side:
            entrant.side = self.side(entrant.side)
        if copies > 1:
            return [self._copy(entrant) for _ in range(copies)]
        body = body_of(entrant)
        if not entrant.id and (opaque := self._opaque_id(entrant)):
            entrant.id = opaque
            if from_catalog and body.name in self._names:
                body.name = self._unused_name(body.name, 2)
        elif not entrant.id and _stem(entrant) in self._taken:
            entrant.id, number = self._numbered(_stem(entrant), 2)
            if from_catalog:
                body.name = f"{body.name[:190]} {number}"
        entrant.id = entrant.id or _stem(entrant)
        self._taken.add(entrant.id)
        self._names.add(body.name)
        return [entrant]

    def _copy(self, entrant: Combatant) -> Combatant:
        state = copy_of(entrant)
        body = body_of(state)
        body.record = None
        if not entrant.id and (opaque := self._opaque_id(state)):
            state.id = opaque
            body.name = self._unused_name(body.name or _stem(entrant), 1)
        else:
            state.id, number = self._numbered(_stem(entrant), 1)
            body.name = f"{(body.name or _stem(entrant))[:190]} {number}"
        self._taken.add(state.id)
        self._names.add(body.name)
        return state

    def _opaque_id(self, state: Combatant) -> str:
        """Return a random id if players may not know the combatant's name, and otherwise "".

        A concealed combatant must not take a number such as `thief-2`, because players would notice the gap.
        """
        stem = _stem(state)
        made = participant_id(body_of(state), self._taken - {stem}, stem, self._roll)
        return "" if made == stem else made

    def _unused_name(self, name: str, first: int) -> str:
        return next(made for number in count(first) if (made := f"{name[:190]} {number}") not in self._names)


def _stem(state: Combatant) -> str:
    otherwise = "adventurer" if usual_side(state) == "adventurers" else "foe"
    return state.id[:LONGEST_STEM] or slug(body_of(state).name) or otherwise


def seat(newcomers: list[Combatant], everyone: list[Combatant]) -> None:
    """Move each newcomer who is aboard a vehicle to its place. The first aboard a vehicle with no driver drives it."""
    rides = {state.id: state for state in everyone if state.vehicle}
    driven = {state.aboard for state in everyone if state.driving}
    for state in newcomers:
        if ride := rides.get(state.aboard):
            places.put(state, places.spot_of(ride))
            if ride.id not in driven:
                state.driving = True
                driven.add(ride.id)


def roll_initiative(scene: Scene, fighter: Fighter) -> None:
    """Roll a die plus Quick. Someone aboard a vehicle adds the vehicle's Quick instead (pp.24, 27)."""
    state = fighter.state
    ride = scene.field.ride_of(fighter)
    if fighter.vehicle:
        state.clear_field("initiative")
        scene.tell(fighter, f"is at {places.in_words(fighter.spot)}")
        scene.note(FightEventKind.ENTERED, fighter)
        return
    if state.has_field("initiative"):
        scene.say(f"{fighter.does('has')} initiative {state.initiative}.", fighter)
    else:
        if ride is not None and ride.vehicle is not None:
            term = ("vehicle's Quick", ride.vehicle.quick)
        elif fighter.mooks is not None:
            scene.roll.cite("mook-rolls")
            term = ("Everything Else", fighter.mooks.everything_else)
        else:
            assert fighter.character is not None
            term = ("Quick", fighter.character.quick)
        purpose = f"{fighter.whose} initiative" if scene.roll.explains else ""
        face = scene.roll.die(6, purpose, by=fighter, secret=fighter.rolls_in_secret)
        state.initiative = face + term[1]
        if not scene.roll.explains:
            return
        working = arithmetic(face, [term], state.initiative)
        scene.say(f"{fighter.does('rolls')} initiative: {working}.", fighter, ride)
    with scene.roll.if_seen(fighter):
        scene.note(FightEventKind.ENTERED, fighter, about=[fighter, ride], total=state.initiative)


def turn_rank(fighter: Fighter) -> tuple[bool, int, bool]:
    """Return the sort key for the order of turns: highest initiative first, and Adventurers win ties (p.24)."""
    return fighter.vehicle is not None, -fighter.state.initiative, not fighter.adventurer
