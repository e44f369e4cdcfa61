"""`Fighter`, which lets the rules treat a character, a group of mooks and a vehicle alike."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from starkeeper.core.errors import CallError
from starkeeper.core.wording import Term, clause, possessive, sum_of
from starkeeper.gen.onedice.v1.character_pb import Ability, Character, Condition, Gravity
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.combatant_pb import Combatant, FightExit, StandingChoice, StandingChoices
from starkeeper.gen.onedice.v1.equipment_pb import Poison, Weapon
from starkeeper.gen.onedice.v1.fight_action_pb import Reaction
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import PEOPLE, Reader, StandIns, Subject
from starkeeper.systems.onedice.fight.places import spot_of
from starkeeper.systems.onedice.rules import gravity as gravities
from starkeeper.systems.onedice.rules.characters import effective_defence, effective_move, unshielded_defence
from starkeeper.systems.onedice.rules.checks import Attempt, attempt
from starkeeper.systems.onedice.rules.telling import refusal, sentence

Play = Callable[[], None]
"""An action that has been checked, and is ready to happen."""

EDGE = 2
"""The Defence that cover or advantage adds, and that a turn spent not fighting takes away (p.25)."""

_ANYONE = Character()
_UNSET = StandingChoices()
_VEHICLES = StandIns("an unseen vehicle", "an unknown vehicle", "Vehicle")


class Blow(Struct, frozen=True, cache_hash=True):
    """The figures of an `Arm` as plain numbers, so that `prospects` can cache what it works out from them."""

    bonus: int
    damage: int
    poison: Poison
    reach: int
    thrown: bool
    ram: bool
    energy: bool


class Arm(NamedTuple):
    """One way to attack. A dagger is two: in the hand, and thrown."""

    weapon: Weapon
    attempt: Attempt
    blow: Blow
    reach: int
    thrown: bool = False
    mounted: bool = False
    ram: bool = False


def body_of(state: Combatant) -> Character | Mooks | Vehicle:
    body = state.character or state.mooks or state.vehicle
    assert body is not None
    return body


class Fighter(Subject):
    def __init__(self, state: Combatant) -> None:
        self.state = state
        self.character = state.character
        self.mooks = state.mooks
        self.vehicle = state.vehicle
        self.body = body_of(state)
        self.adventurer = self.character is not None and not self.character.npc
        # A group of mooks stays plural as it dwindles.
        plural = self.mooks is not None and self.mooks.count + state.mooks_lost > 1
        super().__init__(
            state.id,
            self.body.name or state.id.capitalize(),
            self.body,
            plural=plural,
            stand_ins=_VEHICLES if self.vehicle else PEOPLE,
        )
        self.spot = spot_of(state)
        """Where it is. `Field.place` changes this and the state together."""
        self.rank = 0
        """Its place in the order of turns."""
        self.arms: list[Arm] | None = None
        """A cache of its ways to attack. Set this to None when its weapons, figures, seat or gravity change."""
        self.moves: dict[Gravity, int] = {}
        """A cache of its Move in each gravity."""
        self.own_defence = 0
        self.energy_shield = 0
        """The extra Defence that it has against energy weapons."""
        self.review()

    def review(self) -> None:
        """Work out its Defence again and empty its caches, after its figures or gear have changed."""
        self.arms = None
        self.moves = {}
        self.own_defence = self.body.defence
        self.energy_shield = 0
        if self.character and self.character.gear:
            self.own_defence = unshielded_defence(self.character)
            self.energy_shield = effective_defence(self.character) - self.own_defence

    def note_if_risen(self) -> None:
        """Make someone who entered the fight down worth Experience again, if they have got up."""
        if self.state.entered_down and not self.fallen:
            self.state.clear_field("entered_down")
            if self.character:
                self.character.clear_field("experience_paid")

    @property
    def secrecy(self) -> Secrecy | None:
        return self.body.secrecy

    def sees(self, other: Subject) -> bool:
        """Mooks and vehicles have no `npc` field. They see everyone, like an NPC, unless a player controls them."""
        return super().sees(other) or (self.character is None and not self.controllers)

    @property
    def rolls_in_secret(self) -> bool:
        """Whether its dice are kept from players, who could work out a concealed bonus from the die and the damage.

        A combatant that a player controls always rolls in the open.
        """
        return self.body.secrecy is not None and not self.controllers

    def standing_choice(self, reaction: Reaction) -> StandingChoice:
        """Return how it answers a reaction. `UNSPECIFIED` means that play stops to ask.

        A pause must tell players nothing. So one of the Gamekeeper's concealed combatants is asked only about a runner,
        whom anyone in view could attack, and a hidden one lets the runner go.
        """
        chosen: StandingChoice = getattr(self.state.standing or _UNSET, reaction.name.lower())
        if chosen or not self.rolls_in_secret:
            return chosen
        if reaction not in (Reaction.FREE_ATTACK, Reaction.CHASE):
            return StandingChoice.BY_POLICY
        return StandingChoice.NEVER if self.is_hidden() else StandingChoice.UNSPECIFIED

    @property
    def lies_low(self) -> bool:
        """Whether it is hidden, and would let a runner go. The runner then moves as if it were not there."""
        if not (self.rolls_in_secret and self.is_hidden()):
            return False
        attacks = self.standing_choice(Reaction.FREE_ATTACK) != StandingChoice.NEVER
        return not attacks and self.standing_choice(Reaction.CHASE) != StandingChoice.ALWAYS

    def does(self, verb: str) -> str:
        return clause(self.name, verb, plural=self.plural)

    @property
    def whose(self) -> str:
        return possessive(self.name, plural=self.plural)

    @property
    def up(self) -> bool:
        """Whether it is still in the fight."""
        if self.state.exit:
            return False
        if self.character is not None:
            return self.character.condition == Condition.ACTIVE
        return self.health > 0

    @property
    def fallen(self) -> bool:
        return self.character.condition != Condition.ACTIVE if self.character else not self.health

    @property
    def alert(self) -> bool:
        """Whether it can act now: it is up, is not a vehicle, and is neither stunned nor surprised."""
        return self.up and self.vehicle is None and not self.state.stunned_rounds and not self.state.surprised

    @property
    def dying(self) -> bool:
        return self.character is not None and self.character.condition == Condition.DYING and not self.state.exit

    @property
    def health(self) -> int:
        """Health, or the number of mooks."""
        if self.character is not None:
            return self.character.health
        return self.body.count if isinstance(self.body, Mooks) else self.body.health

    @property
    def heads(self) -> int:
        """How many seats it needs in a vehicle."""
        return self.mooks.count if self.mooks else 1

    @property
    def stunt_points(self) -> int:
        return self.character.stunt_points if self.character else 0

    def plight(self, reader: Reader) -> str:
        """Say why it is not up or not alert, such as `Grey is stunned`."""
        return f"{reader.does(self, 'is')} {self._plight(reader)}"

    def unable(self, to: str, field: str) -> CallError:
        return refusal("CANNOT_ACT", lambda reader: f"{self.plight(reader)} and cannot {to}.", field)

    def no_target(self) -> CallError:
        return refusal("INVALID_TARGET", lambda reader: f"{self.plight(reader)}. Choose another target.", "target")

    def refuse(self, reason: str, why: str) -> CallError:
        """Return the error for a bad target. `why` must be something that anyone can see, such as `is not on fire`."""
        return refusal(reason, lambda reader: sentence(reader, self, why), "target")

    def _plight(self, reader: Reader) -> str:
        if self.state.exit:
            return "gone" if self.state.exit == FightExit.ESCAPED else "out of the fight, having surrendered"
        if self.up and self.vehicle:
            return "a vehicle"
        if self.up:
            return "stunned" if self.state.stunned_rounds else "surprised"
        if self.character:
            return self.character.condition.name.lower() if reader.knows(self) else "down"
        return "wrecked" if self.vehicle else "out of the fight"

    def defence_terms(self, at_range: bool, energy: bool) -> list[Term]:
        state = self.state
        terms = [("energy shield", self.energy_shield)] if energy and self.energy_shield else []
        if state.advantage or (state.cover and at_range):
            terms.append(("advantage" if state.advantage else "cover", EDGE))
        if state.exposed or state.task is not None:
            terms.append(("not fighting", -EDGE))
        return terms

    def defence(self, at_range: bool, energy: bool) -> int:
        return self.own_defence + sum_of(self.defence_terms(at_range, energy))

    def move(self, gravity: Gravity) -> int:
        if gravity not in self.moves:
            self.moves[gravity] = self._move(gravity)
        return self.moves[gravity]

    def _move(self, gravity: Gravity) -> int:
        if self.character:
            return effective_move(self.character, gravity)
        move = self.body.move
        return move if self.vehicle else max(move + gravities.move_bonus(_ANYONE, gravity), min(move, 1))

    def own(self, template: Attempt) -> Attempt:
        """Return a copy of a roll with this fighter as its roller.

        Adding terms to the copy leaves the template alone.
        """
        terms = list(template.terms)
        return replace(template, who=self.name, plural=self.plural, by=self, terms=terms, secret=self.rolls_in_secret)

    def attempt(
        self,
        skill: str,
        ability: Ability = Ability.UNSPECIFIED,
        gravity: Gravity = Gravity.UNSPECIFIED,
        situation: Situation | None = None,
    ) -> Attempt:
        """Work out a roll other than an attack. Mooks make them all with Everything Else (p.91)."""
        if self.character:
            return self.own(attempt(self.character, skill, ability, gravity=gravity, situation=situation))
        assert self.mooks is not None
        terms = [("Everything Else", self.mooks.everything_else)]
        terms += gravities.plain_terms(skill, gravity, situation or Situation())
        return self.own(Attempt("", skill or ability.name.title(), terms, npc=True, rulings=["mook-rolls"]))
