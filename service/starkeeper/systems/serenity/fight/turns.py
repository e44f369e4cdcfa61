"""The round (Simplified Combat Process; Abort).

Everyone declares, lowest initiative first. Then each carries out their action, highest first, so a quick fighter
can answer what a slow one has declared. Between any two actions:

- an extra action that is owed comes before anything else;
- anyone may abort, or change how they defend;
- someone who held their action may interrupt anyone slower. Those still holding at the end are asked last.
"""

from typing import Any

from starkeeper.core.errors import not_allowed, within
from starkeeper.core.messages import chosen, copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.character_pb import Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind, Fight, Phase
from starkeeper.systems.serenity.fight import hits
from starkeeper.systems.serenity.fight.actions import is_complex, obstacle, require_possible
from starkeeper.systems.serenity.fight.deeds import describe, perform
from starkeeper.systems.serenity.fight.overrides import override
from starkeeper.systems.serenity.fight.policy import choose, nearest_enemy
from starkeeper.systems.serenity.fight.scene import Scene, adjacent, name, present, reaction_of, sheet, standing
from starkeeper.systems.serenity.fight.setup import check_fight, roll_initiative
from starkeeper.systems.serenity.rules import harm
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.pools import check_spending, check_stakes

LAST_ROUND = 1_000_000
TURNS_UNDER_PRESSURE = 10 * harm.TURNS_PER_MINUTE
_DECLARING, _ACTING, _OVER = Phase.DECLARING, Phase.ACTING, Phase.OVER
_ABORTS = (do.Attack, do.Move, do.Defend, do.DropProne, do.TakeCover)
_DEED_FIELDS = [field.local_name for field in do.Deed.desc().fields]


def _given(deed: do.Action | do.Deed) -> dict[str, Any]:
    return {field: value for field in _DEED_FIELDS if (value := getattr(deed, field))}


def deed_of(action: do.Action) -> do.Deed:
    return do.Deed(**_given(action))


def action_of(actor: Combatant, deed: do.Deed, *, abort: bool = False) -> do.Action:
    return do.Action(actor=actor.id, abort=abort, **_given(deed))


def holding(combatant: Combatant) -> bool:
    return not combatant.acted and (combatant.declared is None or combatant.declared.hold is not None)


def _yet_to_act(combatant: Combatant) -> bool:
    return not combatant.acted and not combatant.surprised and standing(combatant)


class Gunfight:
    def __init__(self, state: Fight, house: House | None = None) -> None:
        """Give `house` only for a state that has been checked under it."""
        if house is None:
            house = House(state.options)
            check_fight(state, house)
        state.combatants.sort(key=lambda combatant: -combatant.initiative)
        self.state, self.scene = state, Scene(state, house)
        self._automatic: do.Action | None = None
        self._automatic_deed: do.Deed | None = None
        """What the policy has chosen and checked, for which its action only names the actor."""
        self._awaited: Combatant | None = None
        """Whose choice it was when play last settled."""

    @property
    def over(self) -> bool:
        return self.state.phase == _OVER

    def sides_standing(self) -> list[str]:
        return sorted({combatant.side for combatant in self.state.combatants if standing(combatant)})

    def _contested(self) -> bool:
        first = None
        for one in self.state.combatants:
            if one.side != first and standing(one):
                if first is not None:
                    return True
                first = one.side
        return False

    def awaited(self) -> Combatant | None:
        everyone = self.state.combatants
        if self.over:
            return None
        for one in everyone:
            if one.extra_actions and standing(one):
                return one
        if self.state.phase == _DECLARING:
            for one in reversed(everyone):
                if one.declared is None and _yet_to_act(one):
                    return one
            return None
        for one in everyone:
            if not one.acted and not holding(one) and _yet_to_act(one):
                return one
        return next(filter(_yet_to_act, everyone), None)

    def must_proceed(self, combatant: Combatant) -> bool:
        return self.state.phase == _ACTING and not combatant.extra_actions and not holding(combatant)

    def may_interrupt(self, combatant: Combatant, awaited: Combatant) -> bool:
        if self.state.phase != _ACTING or not holding(combatant) or combatant.surprised or awaited.extra_actions:
            return False
        return next(one for one in self.state.combatants if one is combatant or one is awaited) is not awaited

    def may_abort(self, combatant: Combatant) -> bool:
        rested = not combatant.aborted_round or self.state.round > combatant.aborted_round + 1
        return rested and standing(combatant) and not combatant.surprised and not combatant.grappling

    def begin(self, roll: Narrator) -> None:
        self.scene.roll = roll
        roll_initiative(self.scene)
        self._announce_round()
        self.settle(roll)

    def apply(self, action: do.Action, roll: Narrator) -> None:
        scene = self.scene
        scene.roll = roll
        actor = scene.find(action.actor, "actor")
        if action is self._automatic:
            self._take_turn(actor, action)
            self.settle(roll)
            return
        for field, other in (
            ("target", action.target),
            ("feint.beneficiary", action.feint and action.feint.beneficiary),
        ):
            if other:
                scene.find(other, field, seen_by=actor)
        if action.abort and not isinstance(chosen(action), _ABORTS):
            raise not_allowed("ILLEGAL_ACTION", "Abort to an attack, move, defend, dropProne or takeCover.", "abort")
        if action.override is not None:
            override(scene, actor, action.override)
        elif action.react is not None:
            self._react(actor, action.react)
        elif not standing(actor):
            raise not_allowed("CANNOT_ACT", f"{name(actor)} is down, held or gone, and cannot act.", "actor")
        elif action.abort:
            self._abort(actor, deed_of(action))
        else:
            self._take_turn(actor, action)
        self.settle(roll)

    def ready_for(self, order: do.Action) -> bool:
        actor, awaited = self.scene.by_id.get(order.actor), self.awaited()
        if actor is None or awaited is None or order.override is not None or order.react is not None:
            return True
        if order.abort:
            return self.state.phase == _ACTING and self.may_abort(actor)
        if actor is not awaited:
            return order.proceed is None and standing(actor) and self.may_interrupt(actor, awaited)
        if actor.extra_actions:
            return False
        return self.must_proceed(actor) == (order.proceed is not None)

    def policy(self) -> do.Action:
        """Automatic play is the Gamekeeper's, so it may aim at someone hidden."""
        self._automatic = self._usual_action()
        return self._automatic

    def _usual_action(self) -> do.Action:
        actor, action = self._awaited, do.Action()
        assert actor is not None
        action.actor = actor.id
        if not self.must_proceed(actor):
            self._automatic_deed = choose(self.scene, actor, simple=actor.extra_actions > 0)
            return action
        action.proceed = do.Proceed()
        assert actor.declared is not None
        target = self.scene.by_id.get(actor.declared.target)
        fallen = actor.declared.attack is not None and target is not None and not standing(target)
        if fallen and (other := nearest_enemy(self.scene, actor)) is not None:
            turned = copy_of(actor.declared)
            turned.target = other.id
            action.target = "" if obstacle(self.scene, actor, turned) else other.id
        return action

    def call_stalemate(self, roll: Narrator) -> None:
        self.state.phase, self.state.stalemate = Phase.OVER, True
        roll.say("Neither side can finish it: the fight is a stalemate.")

    def _react(self, actor: Combatant, reaction: do.Reaction) -> None:
        before = reaction_of(actor)
        with within("react"):
            if reaction.stakes != before.stakes:
                check_stakes(sheet(actor), reaction.stakes)
            if reaction.plot_points_against_damage != before.plot_points_against_damage:
                check_spending(sheet(actor), 0, 0, reaction.plot_points_against_damage)
        actor.reaction = reaction
        words = (reaction.defence or do.Defence.DODGE).name.lower().replace("_", " ")
        self.scene.note(EventKind.ACTED, actor, line=f"{name(actor)} will {words} when attacked.")

    def _check(self, actor: Combatant, deed: do.Deed, *, simple: str = "") -> None:
        require_possible(self.scene, actor, deed)
        check_stakes(sheet(actor), deed.stakes)
        if simple and (is_complex(actor, deed) or deed.hold is not None):
            raise not_allowed("ILLEGAL_ACTION", f"{simple} must be a simple action, done at once.")

    def _abort(self, actor: Combatant, deed: do.Deed) -> None:
        if not self.may_abort(actor):
            message = (
                f"{name(actor)} cannot abort: not while surprised or grappling, nor in two rounds running or twice."
            )
            raise not_allowed("ILLEGAL_ACTION", message, "abort")
        self._check(actor, deed, simple="An abort")
        self.scene.roll.cite("aborts")
        self.scene.note(EventKind.ABORTED, actor, line=f"{name(actor)} aborts to {describe(actor, deed)}.")
        actor.aborted_round, actor.next_action_lost = self.state.round, actor.acted
        actor.acted, actor.declared, actor.exposed, actor.cannot_dodge = True, deed, False, deed.defend is None
        perform(self.scene, actor, deed)

    def _take_turn(self, actor: Combatant, action: do.Action) -> None:
        scene, awaited = self.scene, self._awaited
        if actor is not awaited and not (awaited and action.proceed is None and self.may_interrupt(actor, awaited)):
            message = f"It is not {name(actor)}'s turn. To act at once, abort; to interrupt, declare hold first."
            raise not_allowed("NOT_YOUR_TURN", message, "actor")
        if self.must_proceed(actor) != (action.proceed is not None):
            wanted = "Send proceed, or abort" if action.proceed is None else "There is nothing to proceed with"
            raise not_allowed("ILLEGAL_ACTION", f"{wanted}: see the legal actions for {name(actor)}.")
        if action.proceed is not None:
            self._proceed(actor, action)
            return
        deed = self._automatic_deed if action is self._automatic else None
        if deed is None:
            deed = deed_of(action)
            self._check(actor, deed, simple="An extra action" if actor.extra_actions else "")
        if actor.extra_actions:
            actor.extra_actions -= 1
            perform(scene, actor, deed)
            return
        if self.state.phase == _ACTING and deed.hold is not None:
            raise not_allowed("ILLEGAL_ACTION", f"{name(actor)} has held already. Act now, or pass with other.")
        actor.declared, actor.exposed = deed, is_complex(actor, deed) and deed.defend is None
        passing = deed.other is not None and not deed.other.description
        if self.state.phase == _DECLARING and deed.defend is None and not passing:
            if scene.roll.explains:
                target = scene.by_id.get(deed.target)
                line = f"{name(actor)} declares: {describe(actor, deed)}{f', on {name(target)}' if target else ''}."
                scene.note(EventKind.DECLARED, actor, target, line)
            return
        if awaited is not None and actor is not awaited:
            self._interrupt(actor, awaited, deed)
        else:
            actor.acted = True
            perform(scene, actor, deed)

    def _interrupt(self, actor: Combatant, slower: Combatant, deed: do.Deed) -> None:
        self.scene.roll.cite("interrupts")
        self.scene.note(EventKind.INTERRUPTED, actor, slower, f"{name(actor)} interrupts {name(slower)}.")
        # Someone caught in the middle of a snapshot has only light cover.
        cover, shot = slower.cover, slower.declared.attack if slower.declared else None
        peeking = shot is not None and shot.snapshot and cover > do.Cover.LIGHT
        if peeking:
            slower.cover = do.Cover.LIGHT
        actor.acted = True
        perform(self.scene, actor, deed)
        if peeking and slower.cover == do.Cover.LIGHT:
            slower.cover = cover

    def _proceed(self, actor: Combatant, action: do.Action) -> None:
        deed = actor.declared
        assert deed is not None
        if action.stakes is not None:
            check_stakes(sheet(actor), action.stakes)
            deed.stakes = action.stakes
        deed.attribute = action.attribute or deed.attribute
        deed.modifiers = action.modifiers or deed.modifiers
        deed.attribute_modifiers = action.attribute_modifiers or deed.attribute_modifiers
        if action.target and action.target != deed.target:
            deed.target = action.target
            self._check(actor, deed)
        actor.acted = True
        if reason := obstacle(self.scene, actor, deed):
            target = self.scene.by_id.get(deed.target)
            self.scene.note(EventKind.LOST, actor, target, f"{name(actor)}'s action is lost. {reason}")
        else:
            perform(self.scene, actor, deed)

    def settle(self, roll: Narrator) -> None:
        """Move on to the next choice. Nobody loses more than two rounds running, so one soon comes."""
        self.scene.roll = roll
        for _ in range(8):
            self._loosen_holds()
            if not self.over and not self._contested():
                self.state.phase, sides = Phase.OVER, self.sides_standing()
                roll.say(f"The fight is won by {sides[0]}." if sides else "Nobody is left standing.")
            self._awaited = self.awaited()
            if self.over or self._awaited is not None:
                return
            if self.state.phase == _DECLARING:
                self.state.phase = Phase.ACTING
            elif self.state.round == LAST_ROUND:
                self.call_stalemate(roll)
            else:
                self._end_round()

    def _loosen_holds(self) -> None:
        by_id = self.scene.by_id
        for one in self.state.combatants:
            if one.pinned_by and not (standing(by_id[one.pinned_by]) and adjacent(one, by_id[one.pinned_by])):
                one.pinned_by = ""
        for one in self.state.combatants:
            if one.grappling:
                other = by_id[one.grappling]
                if not (standing(one) and standing(other) and adjacent(one, other)):
                    one.grappling = other.grappling = ""
            if one.extra_actions and (one.grappling or not standing(one)):
                one.extra_actions = 0

    def _end_round(self) -> None:
        for one in self.state.combatants:
            if present(one):
                self._bear_wounds(one)
        self._loosen_holds()
        if not self._contested():
            return
        for one in self.state.combatants:
            one.acted, one.next_action_lost = one.next_action_lost, False
            one.cannot_dodge = one.cannot_dodge and one.acted
            one.declared, one.exposed, one.surprised, one.defences, one.extras_earned = None, False, False, 0, 0
            if one.opening is not None and one.opening.round < self.state.round:
                one.opening = None
        self.state.round, self.state.phase = self.state.round + 1, Phase.DECLARING
        self._announce_round()
        if self.scene.house.initiative_each_round:
            roll_initiative(self.scene, again=True)

    def _announce_round(self) -> None:
        self.scene.note(EventKind.ROUND, None, line=f"Round {self.state.round}.")

    def _bear_wounds(self, one: Combatant) -> None:
        """Those still fighting bleed every turn. Those who are down bleed, and roll to live, each minute."""
        scene, character, before = self.scene, sheet(one), sheet(one).condition
        fighting = before == Condition.ACTIVE
        one.rounds_down = 0 if fighting else (one.rounds_down + 1) % harm.TURNS_PER_MINUTE
        if (hurt := character.injuries) is not None and hurt.bleeding:
            slowly = self.state.round % TURNS_UNDER_PRESSURE if hurt.pressure else one.rounds_down
            if fighting or not slowly:
                hits.bleed(scene, one)
        if before == character.condition == Condition.DYING and not one.rounds_down:
            harm.cling_to_life(character, scene.house, scene.roll, one.id)
        hits.reel(scene, one, before)
