"""`Scene`: the combatants, the house rules, the pending steps, and the ways to narrate what happens."""

from collections.abc import Collection, Sequence
from typing import Any

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import Weight
from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightPending, FightStage, Stunt
from starkeeper.gen.onedice.v1.fight_event_pb import FightEvent, FightEventKind
from starkeeper.gen.onedice.v1.fight_options_pb import FightOptions
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import Thing
from starkeeper.systems.onedice.fight.field import Field
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.checks import Attempt, Outcome, check, check_chance
from starkeeper.systems.onedice.rules.telling import sentence, tell, tell_figures


class Scene:
    def __init__(
        self,
        combatants: list[Combatant],
        options: Options | None,
        roll: Narrator,
        gravity: Gravity = Gravity.UNSPECIFIED,
    ) -> None:
        self.field = Field(combatants)
        self.options = options or Options()
        self.rules = self.options.fights or FightOptions()
        self.roll = roll
        self.gravity = gravity
        self.round = 0
        """The current round, or 0 for a single attack, power or hazard outside a fight."""
        self.pending: list[FightPending] = []
        self.ships: list[Ship] = []
        """The ships whose crews are in the fight."""
        self.other_detectors = 0
        """How many Psi Detectors are in range besides those that the combatants carry."""
        self.has_drawn_blood = False
        """Whether anyone has been wounded since `FightRules` last looked for a deadlock."""

    def say(self, line: str, *about: Thing) -> None:
        """Add a line of arithmetic, which only readers who know the figures of everyone in `about` can read."""
        self.roll.say(line, about=about)

    def tell(self, fighter: Fighter, deed: str, weight: Weight = Weight.ROUTINE) -> None:
        """Tell of a deed that anyone would notice, such as `runs for it`."""
        if self.roll.explains:
            tell(self.roll, fighter, deed, weight)

    def tell_between(self, actor: Fighter, deed: str, other: Fighter, rest: str = "") -> None:
        """Tell of a deed that anyone would notice, done to `other`, such as `gives up chasing`."""
        self.roll.tell(lambda reader: sentence(reader, actor, f"{deed} {reader.name(other)}{rest}"))

    def tell_figures(self, fighter: Fighter, deed: str, noticed: str = "", weight: Weight = Weight.ROUTINE) -> None:
        if self.roll.explains:
            tell_figures(self.roll, fighter, deed, noticed, weight)

    def note(
        self,
        kind: FightEventKind,
        actor: Fighter | None = None,
        target: Fighter | None = None,
        *,
        about: Sequence[Thing] | None = None,
        noticed: Collection[str] | None = (),
        **figures: Any,
    ) -> FightEvent:
        """Add an event. It is about its actor and its target, unless `about` is given.

        A reader who does not know their figures gets only the `noticed` fields, or no event at all if `noticed` is
        None.
        """
        if not self.roll.explains:
            return FightEvent()  # Nothing is recorded, but the rules still write to the event and read from it.
        event = FightEvent(kind=kind, round=self.round, **figures)
        if actor is not None:
            event.actor = actor.id
            event.actor_external_id = actor.body.external_id
        if target is not None:
            event.target = target.id
            event.target_external_id = target.body.external_id
        return self.roll.note(event, about=[actor, target] if about is None else about, noticed=noticed)

    def note_effect(self, kind: FightEventKind, cause: Fighter | None, victim: Fighter, **figures: Any) -> None:
        """Add an event for something that happens to the victim. A hidden cause is left out of it."""
        if self.roll.explains:
            self.note(kind, None if cause is None or cause.is_hidden() else cause, victim, about=[victim], **figures)

    def push(self, stage: FightStage, source: Fighter | None, target: Fighter, **details: Any) -> None:
        step = FightPending(**details)
        step.stage = stage
        step.source = source.id if source else ""
        step.target = target.id
        self.pending.append(step)

    def distance(self, actor: Fighter, target: Fighter, action: FightAction) -> int:
        return action.distance if action.has_field("distance") else self.field.distance(actor, target)

    def check(self, attempt: Attempt, target: int, event: FightEvent, *, noticed: bool = True) -> Outcome:
        """Roll a check, and put its figures in the event."""
        outcome = check(attempt, target, self.roll, noticed=noticed)
        event.success = outcome.success
        event.total = outcome.total
        event.against = target
        event.margin = outcome.total - target
        event.chance = check_chance(attempt, target)
        return outcome

    def pay(self, actor: Fighter, stunt: Stunt) -> None:
        cost, purpose = stunts.STUNTS[stunt]
        stunts.spend(actor.character, cost, purpose, self.roll, "stunt", by=actor)
        self.note(FightEventKind.STUNT, actor, noticed=["stunt"], stunt=stunt, amount=cost)
