"""Those present, the house rules, what is waiting on a reaction, and the account of what happens."""

from contextlib import AbstractContextManager
from typing import Any

from starkeeper.core.dice import PhysicalDice
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightPending, FightStage, Stunt
from starkeeper.gen.onedice.v1.fight_event_pb import FightEvent, FightEventKind
from starkeeper.gen.onedice.v1.fight_options_pb import FightOptions
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.fight.field import Field
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.checks import Attempt, Outcome, check, check_chance


class Scene:
    def __init__(
        self,
        combatants: list[Combatant],
        options: Options | None,
        roll: Narrator | None = None,
        gravity: Gravity = Gravity.UNSPECIFIED,
    ) -> None:
        self.field = Field(combatants)
        self.options = options or Options()
        self.rules = self.options.fights or FightOptions()
        self.roll = roll or Narrator(PhysicalDice(()))
        self.gravity = gravity
        self.round = 0
        """0 outside a fight."""
        self.pending: list[FightPending] = []
        self.events: list[FightEvent] = []
        self.other_detectors = 0
        """Psi Detectors in range that nobody present carries."""

    def say(self, line: str, *about: Fighter) -> None:
        """Add a line that shows these fighters' figures."""
        self.roll.say(line, about=[fighter.body for fighter in about] if self.roll.explains else ())

    def tell(self, line: str, *about: Fighter) -> None:
        """Add a line that shows no more of these fighters than their names."""
        self.roll.say(line, secret=self.roll.explains and any(fighter.nameless for fighter in about))

    def among(self, *fighters: Fighter | None) -> AbstractContextManager[None]:
        """Keep the dice and lines inside from players, if they may not know of one of these."""
        return self.roll.secretly(self.roll.explains and any(one is not None and one.veiled for one in fighters))

    def note(
        self, kind: FightEventKind, actor: Fighter | None = None, target: Fighter | None = None, **figures: Any
    ) -> FightEvent:
        if not self.roll.explains:
            return FightEvent(**figures)  # Some rules read their event back.
        event = FightEvent(kind=kind, round=self.round, **figures)
        if actor is not None:
            event.actor, event.actor_external_id, event.secret = actor.id, actor.body.external_id, actor.hidden
        if target is not None:
            event.target, event.target_external_id = target.id, target.body.external_id
            event.secret = event.secret or target.hidden
        self.events.append(event)
        return event

    def push(self, stage: FightStage, source: Fighter | None, target: Fighter, **details: Any) -> None:
        step = FightPending(**details)
        step.stage, step.source, step.target = stage, source.id if source else "", target.id
        self.pending.append(step)

    def distance(self, actor: Fighter, target: Fighter, action: FightAction) -> int:
        return action.distance if action.has_field("distance") else self.field.distance(actor, target)

    def check(self, attempt: Attempt, target: int, event: FightEvent) -> Outcome:
        """Roll a check, and put its figures in the event."""
        outcome = check(attempt, target, self.roll)
        event.success, event.total, event.against = outcome.success, outcome.total, target
        event.margin, event.chance = outcome.total - target, check_chance(attempt, target)
        return outcome

    def pay(self, actor: Fighter, stunt: Stunt) -> None:
        cost, purpose = stunts.STUNTS[stunt]
        stunts.spend(actor.character, cost, purpose, self.roll, "stunt")
        self.note(FightEventKind.STUNT, actor, stunt=stunt, amount=cost)
