"""The round (Simplified Combat Process; Abort).

Everyone declares, lowest initiative first. Then each carries out their action, highest first, so a quick fighter
can answer what a slow one has declared. Between any two actions:

- an extra action that is owed comes before anything else;
- anyone may abort, or change how they defend;
- someone who held their action may interrupt anyone slower. Those still holding at the end are asked last.
"""

from collections.abc import Callable, Iterable
from functools import partial

from starkeeper.core.errors import not_allowed, within
from starkeeper.core.messages import chosen, copy_of, enum_words
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.engine.rules import Candidate, Ending, Fate, Move, Rules
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.character_pb import Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind, Fight, Phase
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import Reader, Side
from starkeeper.systems.serenity.fight import offers
from starkeeper.systems.serenity.fight.actions import Intent, is_complex, obstacle, require_possible
from starkeeper.systems.serenity.fight.deeds import perform
from starkeeper.systems.serenity.fight.order import (
    awaited,
    contested,
    end_round,
    loosen_holds,
    may_abort,
    may_interrupt,
    must_proceed,
)
from starkeeper.systems.serenity.fight.overrides import override
from starkeeper.systems.serenity.fight.policy.actions import choose, is_wasted, retargeted
from starkeeper.systems.serenity.fight.scene import Scene, name, sheet, standing
from starkeeper.systems.serenity.fight.wording import describe, link_to_target
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.pools import check_spending, check_stakes

LAST_ROUND = 1_000_000
_ABORTS = (do.Attack, do.Move, do.Defend, do.DropProne, do.TakeCover)
_DEED_FIELDS = [field.local_name for field in do.Deed.desc().fields]


def deed_of(action: do.Action) -> do.Deed:
    return do.Deed(**{field: value for field in _DEED_FIELDS if (value := getattr(action, field))})


def _check_reaction(actor: Combatant, reaction: do.Reaction) -> None:
    before = actor.reaction or do.Reaction()
    with within("react"):
        if reaction.stakes != before.stakes:
            check_stakes(sheet(actor), reaction.stakes)
        if reaction.plot_points_against_damage != before.plot_points_against_damage:
            check_spending(sheet(actor), 0, 0, reaction.plot_points_against_damage)


class FightRules(Rules[Person, do.Action]):
    state: Fight

    def __init__(self, state: Fight, house: House, roll: Narrator) -> None:
        self.state = state
        self.scene = Scene(state, house, roll)
        self._awaited: Combatant | None = None
        """The combatant whose turn it was when `settle` last ran."""

    def waiting(self) -> Iterable[Person]:
        return [self.scene.person(self._awaited)] if self._awaited else []

    def candidates(self, actor: Person) -> Iterable[Candidate]:
        return offers.candidates(self.scene, self.scene.by_id[actor.id])

    def check(self, action: do.Action) -> Move:
        actor = self.scene.find(action.actor, "actor")
        person = self.scene.person(actor)
        # A refusal may show the actor's figures, but of others only what the actor can see.
        with refusals_about(person):
            return Move(None if action.override else person, self._checked(actor, action))

    def _checked(self, actor: Combatant, action: do.Action) -> Callable[[], None]:
        if action.target:
            self.scene.find(action.target, "target", seen_by=actor)
        if action.feint is not None and action.feint.beneficiary:
            self.scene.find(action.feint.beneficiary, "feint.beneficiary", seen_by=actor)
        if action.abort and not isinstance(chosen(action), _ABORTS):
            raise not_allowed("ILLEGAL_ACTION", "Abort to an attack, move, defend, dropProne or takeCover.", "abort")
        if action.override is not None:
            return partial(override, self.scene, actor, action.override)
        if action.react is not None:
            _check_reaction(actor, action.react)
            return partial(self._react, actor, action.react)
        if not standing(actor):
            raise not_allowed("CANNOT_ACT", f"{name(actor)} is down, held or gone, and cannot act.", "actor")
        if action.abort:
            if not may_abort(self.state, actor):
                limits = "not while surprised or grappling, nor in two rounds running or twice"
                raise not_allowed("ILLEGAL_ACTION", f"{name(actor)} cannot abort: {limits}.", "abort")
            self._check_deed(actor, action, simple="An abort")
            return lambda: self._abort(actor, deed_of(action))
        self._check_turn(actor, action)
        if action.proceed is not None:
            return partial(self._proceed, actor, self._amended(actor, action))
        self._check_deed(actor, action, simple="An extra action" if actor.extra_actions else "")
        if self.state.phase == Phase.ACTING and action.hold is not None:
            raise not_allowed("ILLEGAL_ACTION", f"{name(actor)} has held already. Act now, or pass with other.")
        return lambda: self._take_turn(actor, deed_of(action))

    def _check_turn(self, actor: Combatant, action: do.Action) -> None:
        if actor is not self._awaited and not self._interrupts(actor, action):
            message = f"It is not {name(actor)}'s turn. To act at once, abort; to interrupt, declare hold first."
            raise not_allowed("NOT_YOUR_TURN", message, "actor")
        if must_proceed(self.state, actor) != (action.proceed is not None):
            wanted = "Send proceed, or abort" if action.proceed is None else "There is nothing to proceed with"
            raise not_allowed("ILLEGAL_ACTION", f"{wanted}: see the legal actions for {name(actor)}.")

    def _interrupts(self, actor: Combatant, action: do.Action) -> bool:
        return self._awaited is not None and action.proceed is None and may_interrupt(self.state, actor, self._awaited)

    def _check_deed(self, actor: Combatant, deed: Intent, *, simple: str = "") -> None:
        require_possible(self.scene, actor, deed)
        check_stakes(sheet(actor), deed.stakes)
        if simple and (is_complex(actor, deed) or deed.hold is not None):
            raise not_allowed("ILLEGAL_ACTION", f"{simple} must be a simple action, done at once.")

    def _amended(self, actor: Combatant, proceed: do.Action) -> do.Deed:
        """Return the declared deed, with any changes that `proceed` makes to it."""
        assert actor.declared is not None
        check_stakes(sheet(actor), proceed.stakes)
        deed = copy_of(actor.declared)
        deed.stakes = proceed.stakes or deed.stakes
        deed.attribute = proceed.attribute or deed.attribute
        deed.modifiers = proceed.modifiers or deed.modifiers
        deed.attribute_modifiers = proceed.attribute_modifiers or deed.attribute_modifiers
        if proceed.target and proceed.target != deed.target:
            deed.target = proceed.target
            self._check_deed(actor, deed)
        return deed

    def is_due(self, order: do.Action) -> bool:
        actor = self.scene.by_id.get(order.actor)
        if actor is None or order.override is not None or order.react is not None:
            return True
        if order.abort:
            return self.state.phase == Phase.ACTING and may_abort(self.state, actor)
        if actor is not self._awaited:
            return standing(actor) and self._interrupts(actor, order)
        return not actor.extra_actions and must_proceed(self.state, actor) == (order.proceed is not None)

    def policy(self, actor: Person) -> Move:
        one = self.scene.by_id[actor.id]
        if must_proceed(self.state, one):
            return Move(actor, self._follow_through(one))
        return Move(actor, partial(self._take_turn, one, choose(self.scene, one, simple=one.extra_actions > 0)))

    def _follow_through(self, actor: Combatant) -> Callable[[], None]:
        """Carry out the declared action. If it would be wasted, aim it at another enemy, or abort to a useful one."""
        scene = self.scene
        deed = actor.declared
        assert deed is not None
        if not is_wasted(scene, actor, deed):
            return partial(self._proceed, actor, deed)
        if (turned := retargeted(scene, actor, deed)) is not None:
            return partial(self._proceed, actor, turned)
        if may_abort(self.state, actor):
            instead = choose(scene, actor, simple=True)
            if isinstance(chosen(instead), _ABORTS):
                return partial(self._abort, actor, instead)
        lost = obstacle(scene, actor, deed)
        return partial(self._proceed, actor, deed if lost else do.Deed(other=do.Other()))

    def _react(self, actor: Combatant, reaction: do.Reaction) -> None:
        actor.reaction = reaction
        defence = enum_words(reaction.defence or do.Defence.DODGE).lower()
        self.scene.note(EventKind.ACTED, actor, line="{0} will {defence} when attacked.", defence=defence)

    def _abort(self, actor: Combatant, deed: do.Deed) -> None:
        self.scene.roll.cite("aborts")
        self.scene.note(EventKind.ABORTED, actor, line="{0} aborts to {deed}.", deed=describe(actor, deed))
        actor.aborted_round = self.state.round
        actor.next_action_lost = actor.acted
        actor.acted = True
        actor.declared = deed
        actor.exposed = False
        actor.cannot_dodge = deed.defend is None
        perform(self.scene, actor, deed)

    def _take_turn(self, actor: Combatant, deed: do.Deed) -> None:
        scene = self.scene
        if actor.extra_actions:
            actor.extra_actions -= 1
            perform(scene, actor, deed)
            return
        actor.declared = deed
        actor.exposed = is_complex(actor, deed) and deed.defend is None
        passing = deed.other is not None and not deed.other.description
        if self.state.phase == Phase.DECLARING and deed.defend is None and not passing:
            if scene.roll.explains:
                target = scene.by_id.get(deed.target)
                line = "{0} declares: {deed} {link} {1}." if target else "{0} declares: {deed}."
                scene.note(
                    EventKind.DECLARED, actor, target, line, deed=describe(actor, deed), link=link_to_target(deed)
                )
        elif self._awaited is not None and actor is not self._awaited:
            self._interrupt(actor, self._awaited, deed)
        else:
            actor.acted = True
            perform(scene, actor, deed)

    def _interrupt(self, actor: Combatant, slower: Combatant, deed: do.Deed) -> None:
        self.scene.roll.cite("interrupts")
        self.scene.note(EventKind.INTERRUPTED, actor, slower, "{0} interrupts {1}.")
        # Someone caught in the middle of a snapshot has only light cover.
        cover = slower.cover
        shot = slower.declared.attack if slower.declared else None
        peeking = shot is not None and shot.snapshot and cover > do.Cover.LIGHT
        if peeking:
            slower.cover = do.Cover.LIGHT
        actor.acted = True
        perform(self.scene, actor, deed)
        if peeking and slower.cover == do.Cover.LIGHT:
            slower.cover = cover

    def _proceed(self, actor: Combatant, deed: do.Deed) -> None:
        scene = self.scene
        actor.declared = deed
        actor.acted = True
        if not (reason := obstacle(scene, actor, deed)):
            perform(scene, actor, deed)
            return
        target = scene.by_id.get(deed.target)

        def words(reader: Reader) -> str:
            lost = f"{reader.whose(scene.person(actor))} action is lost."
            may_read = reader.knows(scene.person(actor)) and reader.sees(scene.person(target or actor))
            return f"{lost} {reason}" if may_read else lost

        with scene.roll.if_seen(sheet(actor)):
            scene.roll.tell(words)
        scene.note(EventKind.LOST, actor, target)

    def settle(self) -> None:
        """Play on until someone has a choice. Nobody loses more than two rounds running, so eight steps are enough."""
        for _ in range(8):
            loosen_holds(self.scene)
            if self.state.phase != Phase.OVER and not contested(self.scene):
                self.state.phase = Phase.OVER
                ending = self.summary if self._winners() else lambda _: "Nobody is left standing."
                self.scene.roll.tell(News(Weight.ENDING, ending))
            self._awaited = awaited(self.state)
            if self._awaited is not None or self.state.phase == Phase.OVER:
                return
            if self.state.phase == Phase.DECLARING:
                self.state.phase = Phase.ACTING
            elif self.state.round == LAST_ROUND:
                self.call_stalemate()
            else:
                end_round(self.scene)

    def _winners(self) -> list[str]:
        sides = {one.side for one in self.state.combatants if standing(one)}
        return list(sides) if len(sides) == 1 and not self.state.stalemate else []

    def ending(self) -> Ending | None:
        return Ending(self._winners(), self.state.stalemate) if self.state.phase == Phase.OVER else None

    def call_stalemate(self) -> None:
        self.state.phase = Phase.OVER
        self.state.stalemate = True
        self.scene.tell("Neither side can finish it: the fight is a stalemate.")

    def summary(self, reader: Reader) -> str:
        if ending := self.ending():
            # A reader gets a sentence only if they see someone whom it names, so name every side here.
            names = {one.side: reader.name(self._side(one.side)) for one in self.state.combatants}
            if ending.winners:
                return f"The fight is won by {names[ending.winners[0]]}."
            return "The fight is a stalemate." if ending.stalemate else "The fight ends with no winner."
        assert self._awaited is not None
        person = self.scene.person(self._awaited)
        if not reader.sees(person):
            return f"Round {self.state.round}: waiting for the Gamekeeper."
        task = "to declare" if self.state.phase == Phase.DECLARING else "to act"
        task = "to take an extra action" if self._awaited.extra_actions else task
        return f"Round {self.state.round}: {reader.name(person)} {task}."

    def _side(self, side: str) -> Side:
        return Side(side, [self.scene.person(one) for one in self.state.combatants if one.side == side])

    def fates(self) -> Iterable[Fate]:
        for one in self.state.combatants:
            character = sheet(one)
            fallen = character.condition != Condition.ACTIVE or bool(one.pinned_by)
            dead = character.condition in (Condition.DYING, Condition.DEAD)
            yield Fate(one.id, character.external_id, name(one), one.side, fallen, dead)

    def write_back(self) -> None:
        for one in self.state.combatants:
            one.down = sheet(one).condition != Condition.ACTIVE
