"""Turns and rounds (pp.22-27).

Between actions a fight is settled: it is over, or waits for one answer to a reaction, or for the first combatant in
the list who has not acted. `settle` gets it there from any state, and does nothing to one that is there already.
"""

from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightReaction, FightStage, PlotChange, Reaction
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.systems.onedice.fight import actions, arrivals, consistency, harm, hazards, movement, policy, reactions
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.overrides import override
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.fight.spoils import share_experience
from starkeeper.systems.onedice.rules import stunts

LAST_ROUND = 1_000_000
_MOST_PENDING = 400


class Fray:
    """A fight's `core.play.Procedure`. The state must have been checked, as `setup` does."""

    def __init__(self, state: Fight) -> None:
        self.state = state
        self.scene = scene = Scene(state.combatants, state.options, gravity=state.gravity)
        scene.round, scene.pending = state.round, state.pending
        self.offer = reactions.offer_at(scene, scene.pending[-1]) if scene.pending else None
        self._cursor = next((fighter.rank for fighter in scene.field.order if not fighter.state.acted), 0)

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def awaited(self) -> Fighter:
        return self.offer.reactor if self.offer else self.scene.field.order[self._cursor]

    def asks_a_player(self) -> bool:
        return self.offer is not None and self.offer.reactor.adventurer

    def policy(self) -> FightAction:
        if self.offer:
            return FightAction(actor=self.awaited.id, react=FightReaction(choice=reactions.policy_answer(self.offer)))
        return policy.choose(self.scene, self.awaited)

    def ready_for(self, order: FightAction) -> bool:
        if order.actor and order.actor != self.awaited.id and not _at_any_time(order):
            return False
        kind = actions.kind_of(order)
        if order.react is not None:
            return self.offer is not None and order.react.choice in (*self.offer.choices, Reaction.DECLINE)
        if kind in actions.ANY_TIME or self.offer:
            return kind in actions.ANY_TIME
        # An order that the round has overtaken lapses; one that was never legal is refused.
        overtaken = not self.scene.field.disturbed.isdisjoint((order.actor, order.target, *_further(order)))
        return kind == "quick_action" or not overtaken or policy.allowed(self.scene, self.awaited, order)

    def apply(self, action: FightAction, roll: Narrator) -> None:
        self.scene.roll = roll
        kind = actions.kind_of(action)
        if kind in actions.TURNS:
            actions.plan_turn(self.scene, self._whose_turn(action), action)()
        else:
            actions.check_extras(action, kind)
            if kind in actions.GAMEKEEPERS:
                self._gamekeepers(action)
            else:
                self._out_of_turn(action)
        self.settle(roll)

    def call_stalemate(self, roll: Narrator) -> None:
        self.scene.roll = roll
        self.state.stalemate = True
        self._finish([])

    def _waiting_for(self) -> str:
        if self.offer:
            return reactions.describe(self.scene, self.offer)
        return "Waiting for the Gamekeeper." if self.awaited.nameless else f"It is {self.awaited.whose} turn."

    def summary(self) -> str:
        if not self.over:
            return f"Round {self.round}. {self._waiting_for()}"
        if self.state.stalemate:
            return "The fight is a stalemate."
        return f"The fight is won by {listing(self.state.winners)}." if self.state.winners else "Nobody wins the fight."

    def _whose_turn(self, action: FightAction) -> Fighter:
        actor = self.scene.field.find(action.actor, "actor")
        if not actor.alert and not actor.state.last_blow:
            raise not_allowed("CANNOT_ACT", f"{actor.does('is')} {actor.plight} and cannot act.", "actor")
        if self.offer or actor is not self.awaited:
            raise self._not_now(actor)
        return actor

    def _not_now(self, actor: Fighter) -> CallError:
        return not_allowed("NOT_YOUR_TURN", f"{actor.name} cannot do that yet. {self._waiting_for()}", "actor")

    def _out_of_turn(self, action: FightAction) -> None:
        scene, actor = self.scene, self.scene.field.find(action.actor, "actor")
        if action.react is not None:
            if self.offer is None:
                raise not_allowed("ILLEGAL_ACTION", f"There is nothing to react to. {self._waiting_for()}", "react")
            if actor is not self.offer.reactor:
                raise self._not_now(actor)
            reactions.answer(scene, self.offer, action.react.choice, "react.choice")
        elif action.quick_action is not None:
            if self._whose_turn(action).state.quick_action_used:
                raise not_allowed("ILLEGAL_ACTION", f"{actor.does('has')} had this turn's quick action.", "quickAction")
            actor.state.quick_action_used, name = True, action.quick_action.name
            scene.tell(f"{actor.does('takes')} a quick action{f': {name}' if name else ''}.", actor)
            scene.note(FightEventKind.QUICK_ACTION, actor, name=name)
        elif action.plot_change is not None:
            self._change_plot(actor, action.plot_change)
        else:
            actor.state.standing = action.standing
            scene.say(f"{actor.does('sets')} their standing choices.", actor)

    def _change_plot(self, actor: Fighter, change: PlotChange) -> None:
        if actor.character and actor.character.condition == Condition.DEAD:
            raise not_allowed("CANNOT_ACT", f"{actor.does('is')} dead and cannot act.", "actor")
        cost, words = stunts.plot_change(change.major, self.scene.options, "plotChange")
        purpose = f"{words} ({change.description})" if change.description else words
        stunts.spend(actor.character, cost, purpose, self.scene.roll, "plotChange")
        self.scene.note(FightEventKind.PLOT_CHANGE, actor, name=change.description, amount=cost)

    def _gamekeepers(self, action: FightAction) -> None:
        scene = self.scene
        if action.override is not None:
            override(scene, action)
            self.state.gravity = scene.gravity
            self.put_in_order()
        elif action.hazard is not None:
            if len(scene.pending) > _MOST_PENDING:
                raise not_allowed("ILLEGAL_ACTION", "Too much is waiting. Answer the reactions first.", "hazard")
            hazards.plan_hazard(scene, scene.field.find(action.target, "target"), action.hazard)()
        elif action.join is not None:
            with within("join"):
                self._join(action.join)
        elif action.end is not None:
            scene.roll.say("The Gamekeeper ends the fight.")
            self._finish(find_sides(self.state.combatants, action.end.winners, "end.winners"))

    def _join(self, entrant: Combatant) -> None:
        """Newcomers roll initiative as they enter (p.24), and wait for the next round if their place has gone by."""
        scene, present = self.scene, self.state.combatants
        roster = arrivals.Roster(present, [entrant], scene.options)
        newcomers = roster.enlist(entrant)
        for state in newcomers:
            state.side = state.side or roster.side(arrivals.usual_side(state))
            if not state.has_field("position"):
                state.position = next((other.position for other in present if other.side == state.side), 0)
        everyone = [*present, *newcomers]
        arrivals.seat(newcomers, everyone)
        consistency.check_combatants(everyone, [""] * len(everyone))
        fighters = [Fighter(state) for state in newcomers]
        scene.field.order += fighters
        scene.field.index()
        consistency.check_room(scene, "aboard")
        passed = max((arrivals.turn_order(other) for other in scene.field.order if other.state.acted), default=None)
        for fighter in fighters:
            scene.tell(f"{fighter.does('joins')} the fight.", fighter)
            arrivals.roll_initiative(scene, fighter)
            harm.start_clock(scene, fighter)
            fighter.state.acted = passed is not None and arrivals.turn_order(fighter) < passed
        scene.roll.cite("joining")
        self.put_in_order()

    def put_in_order(self) -> None:
        field = self.scene.field
        field.order.sort(key=arrivals.turn_order)
        field.index()
        self.state.combatants = [fighter.state for fighter in field.order]
        self._cursor = 0

    def settle(self, roll: Narrator) -> None:
        scene = self.scene
        scene.roll = roll
        while not self.over:
            self.offer = reactions.run(scene)
            if self.offer:
                return
            for spent in [scene.field.by_id[fighter_id] for fighter_id in scene.field.last_blows]:
                if spent.state.acted or spent.up or spent.state.exit:
                    spent.state.last_blow = False
                    scene.field.last_blows.remove(spent.id)
            if self._decided():
                self._finish(list(scene.field.lines))
            elif self._cursor == len(scene.field.order):
                self._end_round()
            elif self._takes_turn(scene.field.order[self._cursor]):
                return
            else:
                self._cursor += 1

    def _decided(self) -> bool:
        """One side at most is up, and it has nobody dying whom it could still save."""
        field = self.scene.field
        if len(field.lines) > 1 or field.last_blows:
            return False
        helpers = (field.order[rank] for line in field.lines.values() for _, rank in line)
        if field.dying and any(policy.first_aid(self.scene, helper) for helper in helpers):
            self.scene.roll.cite("fight-ends")
            return False
        return True

    def _takes_turn(self, fighter: Fighter) -> bool:
        """Whether the fighter now has a choice to make. If not, their turn is used up."""
        scene, state = self.scene, fighter.state
        if state.acted:
            return False
        if scene.rules.exposed_until_next_turn:
            state.exposed = False
        if state.last_blow:
            return True
        if fighter.up and fighter.vehicle is None and not movement.slip_away(scene, fighter):
            if fighter.alert:
                return True
            scene.roll.cite("stunned" if state.stunned_rounds else "fight-surprise")
            scene.tell(f"{fighter.does('is')} {fighter.plight}, so the turn is lost.", fighter)
            scene.note(FightEventKind.WAITED, fighter)
            state.stunned_rounds = max(0, state.stunned_rounds - 1)
        state.acted = True
        return False

    def _end_round(self) -> None:
        scene = self.scene
        for fighter in scene.field.order:
            harm.burn(scene, fighter)
        if scene.pending or self._decided():
            return
        for _, fighter in sorted(scene.field.dying.items()):
            if fighter.state.dies_after_round <= self.round:
                harm.die(scene, fighter)
        if self._decided():
            return
        if self.round == LAST_ROUND:
            self.call_stalemate(scene.roll)
            return
        for state in self.state.combatants:
            state.acted = state.quick_action_used = state.surprised = False
            state.exposed = state.exposed and scene.rules.exposed_until_next_turn
        self._cursor = 0
        self.state.round = scene.round = self.round + 1
        self.announce_round()

    def announce_round(self) -> None:
        self.scene.roll.say(f"Round {self.round}.")
        self.scene.note(FightEventKind.ROUND)

    def _finish(self, winners: list[str]) -> None:
        scene = self.scene
        for step in scene.pending:
            # Whoever was still choosing whether to die keeps their points, and takes the usual course.
            if step.stage == FightStage.FALL and (victim := scene.field.by_id[step.target]).dying:
                harm.succumb(scene, victim)
        scene.pending.clear()
        self.state.over, self.state.winners, self.offer = True, winners, None
        scene.roll.say(self.summary())
        for fighter in scene.field.order:
            fighter.state.burning, fighter.state.surprised = None, False
            if fighter.dying:
                scene.roll.cite("fight-ends")
                scene.tell(f"{fighter.name} is still dying, and needs help at once.", fighter)
        if winners:
            share_experience(scene, winners)
        scene.note(FightEventKind.END)


def _at_any_time(order: FightAction) -> bool:
    return any(getattr(order, kind) is not None for kind in actions.ANY_TIME)


def _further(order: FightAction) -> list[str]:
    return order.attack.further_targets if order.attack else []


def find_sides(combatants: list[Combatant], names: list[str], field: str) -> list[str]:
    """Return the sides with these names, each once and spelt as in the fight."""
    sides = {name_key(state.side): state.side for state in combatants}
    for place, name in enumerate(names):
        if name_key(name) not in sides:
            message = f"There is no side called {quoted(name)}.{suggestion(name, sides.values())}"
            raise invalid("UNKNOWN_NAME", message, f"{field}[{place}]")
    return list(dict.fromkeys(sides[name_key(name)] for name in names))
