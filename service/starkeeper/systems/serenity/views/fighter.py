"""One combatant who is being offered actions, and what all those offers share."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import Answers, Offer, Question
from starkeeper.gen.serenity.v1.fight_action_pb import Action
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.systems.serenity.fight.chances import chance_of
from starkeeper.systems.serenity.fight.exchanges import COVER
from starkeeper.systems.serenity.fight.offers import targets_of
from starkeeper.systems.serenity.fight.scene import Scene, adjacent, distance, sheet, standing
from starkeeper.systems.serenity.fight.turns import deed_of
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.views.questions import stakes_in, stakes_questions


class Fighter:
    def __init__(self, scene: Scene, one: Combatant, group: str, *, aborts: bool = False) -> None:
        """With `aborts`, the offers are aborts: each is done at once, in place of the combatant's next action."""
        self.scene = scene
        self.one = one
        self.group = group
        self.aborts = aborts
        self.is_simple = aborts or one.extra_actions > 0
        """Only a simple action will do."""
        self.enemies, self.friends = map(self._in_view, targets_of(scene, one))
        """Both lists have those who are standing first, and are then in order of distance."""

    def _in_view(self, ids: list[str]) -> list[Combatant]:
        others = (self.scene.by_id[id] for id in ids if id != self.one.id)
        return [other for other in others if not other.withdrawn and self.scene.sees(self.one, other)]

    def put_first(self, enemy_id: str) -> None:
        self.enemies.sort(key=lambda enemy: enemy.id != enemy_id)

    @cached_property
    def stakes(self) -> list[Question]:
        return stakes_questions(sheet(self.one))

    def offer(
        self,
        key: str,
        label: str,
        help: str,
        build: Callable[[Answers], Action],
        *,
        targets: Sequence[Combatant] | None = None,
        questions: Sequence[Question] = (),
        rolls: bool = False,
        **more: Any,
    ) -> Offer:
        """Make an offer. The target and stakes are added to what `build` returns. `rolls` adds stakes and a chance."""

        def action(answers: Answers) -> Action:
            built = build(answers)
            built.target = "" if built.move and built.move.to else answers.target_id
            built.stakes = stakes_in(answers)
            built.abort = self.aborts
            return built

        if rolls:
            more.setdefault("chance", lambda answers: chance_of(self.scene, self.one, deed_of(action(answers))))
        if self.aborts:
            key = f"abort-{key}"
            label = f"{label} now"
            cost = "next round's action" if self.one.acted else "this round's action"
            help = f"It takes the place of {cost}. Unless you only defend, you cannot dodge until your next. {help}"
        return Offer(
            key,
            label,
            action,
            help=help,
            group=self.group,
            actor=self.scene.person(self.one),
            targets=None if targets is None else [self.scene.person(one) for one in targets],
            target_help=self._target_help,
            questions=[*questions, *self.stakes] if rolls else questions,
            **more,
        )

    def _target_help(self, person: Person) -> str:
        """Say what anyone can see of a target."""
        other = self.scene.by_id[person.id]
        if other is self.one:
            return "Yourself"
        parts = ["Next to you" if adjacent(self.one, other) else f"{distance(self.one, other):,} ft away"]
        if not standing(other):
            return f"{parts[0]}, down"
        if other.cover in COVER:
            parts.append(f"in {enum_words(other.cover).lower()} cover")
        if other.prone:
            parts.append("lying down")
        if other.surprised or other.exposed or other.cannot_dodge:
            parts.append("cannot dodge")
        return ", ".join(parts)
