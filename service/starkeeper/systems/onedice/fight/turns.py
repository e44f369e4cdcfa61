"""Turns and rounds (pp.22-27).

Between actions a fight is settled, which means one of three things: it is over, it waits for an answer to a reaction,
or it waits for the first combatant who has not acted. `settle` brings any state to that point.
"""

from collections.abc import Iterable, Iterator, Sequence

from starkeeper.core.errors import CallError, invalid, not_allowed, within
from starkeeper.core.names import best_named, suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.engine.rules import Candidate, Ending, Fate, Move, Rules
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import Combatant, FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightStage, Reaction
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import Reader, Side
from starkeeper.systems.onedice.fight import (
    actions,
    arrivals,
    consistency,
    crews,
    deadlock,
    harm,
    hazards,
    movement,
    offers,
    places,
    policy,
    reactions,
    sites,
)
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.overrides import override
from starkeeper.systems.onedice.fight.rewards import share_experience
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.telling import refusal

LAST_ROUND = 1_000_000
MOST_PENDING = 400


class FightRules(Rules[Fighter, FightAction]):
    """The rules of one fight. Get one from `setup`, which checks the state first."""

    def __init__(self, state: Fight, roll: Narrator) -> None:
        self.state: Fight = state
        self.scene = scene = Scene(state.combatants, state.options, roll, state.gravity)
        scene.round = state.round
        scene.pending = state.pending
        scene.ships = state.ships
        self.offer = reactions.offer_at(scene, scene.pending[-1]) if scene.pending else None
        self._cursor = next((fighter.rank for fighter in scene.field.order if not fighter.state.acted), 0)
        self._round_looked_at = 0
        self._is_deadlocked = False

    @property
    def awaited(self) -> Fighter:
        return self.offer.reactor if self.offer else self.scene.field.order[self._cursor]

    def waiting(self) -> list[Fighter]:
        return [self.awaited]

    def candidates(self, actor: Fighter) -> Iterable[Candidate]:
        return offers.answers(self.offer) if self.offer else offers.turns(self.scene, actor)

    def is_wait_secret(self) -> bool:
        return self.offer is not None

    def is_a_players_choice(self) -> bool:
        return self.offer is not None and self.offer.reactor.adventurer

    def policy(self, actor: Fighter) -> Move:
        if offer := self.offer:
            return Move(
                actor,
                reactions.plan_answer(self.scene, offer, reactions.policy_answer(self.scene, offer), "react.choice"),
            )
        return Move(actor, actions.plan_turn(self.scene, actor, policy.choose(self.scene, actor)))

    def check_orders(self, orders: Sequence[FightAction]) -> None:
        """Refuse an order that names an unknown id, or a target whom its actor does not see."""
        field = self.scene.field
        for place, order in enumerate(orders):
            if order.join is not None:
                return  # Later actions may name the newcomer, whose id is not known yet.
            if actions.kind_of(order) in actions.GAMEKEEPERS:
                continue
            with within(f"actions[{place}]"), refusals_about():
                actor = field.find(order.actor, "actor")
                for wanted in filter(None, [order.target, *_further(order)]):
                    unseen = not actor.sees(field.find(wanted, "target"))
                    if unseen and not any(other.override and other.target == wanted for other in orders[:place]):
                        raise field.unknown(wanted, "target")
                if not place and not actor.up and not actor.state.last_blow and actions.kind_of(order) in actions.TURNS:
                    raise actor.unable("act", "actor")

    def is_due(self, order: FightAction) -> bool:
        if order.actor and order.actor != self.awaited.id and not _at_any_time(order):
            return False
        kind = actions.kind_of(order)
        if order.react is not None:
            return self.offer is not None and order.react.choice in (*self.offer.choices, Reaction.DECLINE)
        if kind in actions.ANY_TIME or self.offer:
            return kind in actions.ANY_TIME
        # An order lapses if this round's moves and falls made it illegal. One that was never legal is refused.
        overtaken = not self.scene.field.disturbed.isdisjoint((order.actor, order.target, *_further(order)))
        return kind == "quick_action" or not overtaken or actions.allowed(self.scene, self.awaited, order)

    def check(self, action: FightAction) -> Move:
        kind = actions.kind_of(action)
        if kind in actions.GAMEKEEPERS:
            actions.check_extras(action, kind)
            return Move(None, lambda: self._play_gamekeepers_action(action))
        actor = self.scene.field.find(action.actor, "actor")
        with refusals_about(actor):
            if kind not in actions.TURNS:
                actions.check_extras(action, kind)
                return Move(actor, self._plan_out_of_turn(actor, action))
            self._require_turn(actor)
            return Move(actor, actions.plan_turn(self.scene, actor, action))

    def ending(self) -> Ending | None:
        return Ending(self.state.winners, self.state.stalemate) if self.state.over else None

    def is_deadlocked(self) -> bool:
        """Whether nobody can hurt a foe.

        To keep forecasts quick, this looks once a round, and only after a quiet one.
        """
        scene = self.scene
        if self._round_looked_at != scene.round and not self.offer:
            self._round_looked_at = scene.round
            self._is_deadlocked = not scene.has_drawn_blood and deadlock.holds(scene)
            scene.has_drawn_blood = False
        return self._is_deadlocked

    def call_stalemate(self) -> None:
        if self._is_deadlocked:
            self.scene.roll.cite("deadlock")
            self.scene.roll.tell(lambda _: "Nobody left can hurt a foe.")
        self.state.stalemate = True
        self._finish([])

    def fates(self) -> Iterator[Fate]:
        for who in self.scene.field.order:
            dead = who.character.condition in (Condition.DYING, Condition.DEAD) if who.character else not who.health
            fallen = not who.up and who.state.exit != FightExit.ESCAPED
            yield Fate(who.id, who.body.external_id, who.name, who.state.side, fallen, dead)

    def write_back(self) -> None:
        for fighter in self.scene.field.order:
            if fighter.fallen:
                fighter.state.down = True
            else:
                fighter.state.clear_field("down")

    def sides(self) -> list[Side]:
        members: dict[str, list[Fighter]] = {}
        for fighter in self.scene.field.order:
            members.setdefault(fighter.state.side, []).append(fighter)
        return [Side(name, fighters) for name, fighters in members.items()]

    def summary(self, reader: Reader) -> str:
        state = self.state
        if not state.over:
            return f"Round {state.round}. {self._waiting_for(reader)}"
        if state.stalemate:
            return "The fight is a stalemate."
        if not state.winners:
            return "Nobody wins the fight."
        # A reader gets the line only if it asks for a name that they can see, so ask for the losers' names too.
        names = {side.name: reader.name(side) for side in self.sides()}
        return f"The fight is won by {listing(dict.fromkeys(names.get(name, name) for name in state.winners))}."

    def _waiting_for(self, reader: Reader) -> str:
        if self.offer:
            return reactions.describe(self.scene, self.offer, reader)
        if not reader.sees(self.awaited):
            return reactions.GAMEKEEPERS_MOVE
        return f"It is {reader.whose(self.awaited)} turn."

    def _require_turn(self, actor: Fighter) -> None:
        if not actor.alert and not actor.state.last_blow:
            raise actor.unable("act", "actor")
        if self.offer or actor is not self.awaited:
            raise self._not_now(actor)

    def _not_now(self, actor: Fighter) -> CallError:
        def words(reader: Reader) -> str:
            return f"{reader.name(actor)} cannot do that yet. {self._waiting_for(reader)}"

        return refusal("NOT_YOUR_TURN", words, "actor")

    def _plan_out_of_turn(self, actor: Fighter, action: FightAction) -> Play:
        if action.react is not None:
            return self._plan_reaction(actor, action.react.choice)
        if action.quick_action is not None:
            self._require_turn(actor)
            return actions.plan_quick_action(self.scene, actor, action.quick_action.name)
        if action.plot_change is not None:
            return actions.plan_plot_change(self.scene, actor, action.plot_change)

        def play() -> None:
            actor.state.standing = action.standing
            self.scene.tell_figures(actor, "sets their standing choices")

        return play

    def _plan_reaction(self, actor: Fighter, choice: Reaction) -> Play:
        if self.offer is None:
            nothing = "There is nothing to react to."
            raise refusal("ILLEGAL_ACTION", lambda reader: f"{nothing} {self._waiting_for(reader)}", "react")
        if actor is not self.offer.reactor:
            raise self._not_now(actor)
        return reactions.plan_answer(self.scene, self.offer, choice, "react.choice")

    def _play_gamekeepers_action(self, action: FightAction) -> None:
        scene = self.scene
        if action.override is not None:
            override(scene, action)
            self.state.gravity = scene.gravity
            self.put_in_order()
        elif action.hazard is not None:
            if len(scene.pending) > MOST_PENDING:
                raise not_allowed("ILLEGAL_ACTION", "Too much is waiting. Answer the reactions first.", "hazard")
            if hazards.is_blast(action.hazard):
                hazards.plan_blast(scene, action.hazard, action.target)()
            else:
                hazards.plan_hazard(scene, scene.field.find(action.target, "target"), action.hazard)()
        elif action.join is not None:
            with within("join"):
                self._join(action.join)
        elif action.end is not None:
            scene.roll.tell(lambda _: "The Gamekeeper ends the fight.")
            self._finish(find_sides(self.state.combatants, action.end.winners, "end.winners"))

    def _join(self, entrant: Combatant) -> None:
        """Add newcomers, who roll initiative (p.24).

        One whose place in the order has passed waits for the next round.
        """
        scene = self.scene
        present = self.state.combatants
        roster = arrivals.Roster(present, [entrant], scene.options, scene.roll)
        newcomers = roster.enlist(entrant)
        for state in newcomers:
            crews.sign_on(state, scene.ships)
            state.side = state.side or roster.side(arrivals.usual_side(state))
            if state.place is None:
                friends = (places.spot_of(other) for other in present if other.side == state.side)
                places.put(state, next(friends, (0, 0)))
        everyone = [*present, *newcomers]
        arrivals.seat(newcomers, everyone)
        consistency.check_combatants(everyone, [""] * len(everyone))
        fighters = [Fighter(state) for state in newcomers]
        scene.field.order += fighters
        scene.field.index()
        consistency.check_room(scene, "aboard")
        passed = max((arrivals.turn_rank(other) for other in scene.field.order if other.state.acted), default=None)
        for fighter in fighters:
            scene.tell(fighter, "joins the fight")
            arrivals.roll_initiative(scene, fighter)
            harm.start_clock(scene, fighter)
            fighter.state.acted = passed is not None and arrivals.turn_rank(fighter) < passed
        scene.roll.cite("joining")
        sites.warn(scene, self.state.site, fighters)
        self.put_in_order()

    def put_in_order(self) -> None:
        field = self.scene.field
        field.order.sort(key=arrivals.turn_rank)
        field.index()
        self.state.combatants = [fighter.state for fighter in field.order]
        self._cursor = 0

    def settle(self) -> None:
        scene = self.scene
        while not self.state.over:
            self.offer = reactions.run(scene) if scene.pending else None
            if self.offer:
                return
            if scene.field.last_blows:
                self._drop_last_blows()
            if self._decided():
                self._finish(list(scene.field.standing))
            elif self._cursor == len(scene.field.order):
                self._end_round()
            elif self._takes_turn(scene.field.order[self._cursor]):
                return
            else:
                self._cursor += 1

    def _drop_last_blows(self) -> None:
        field = self.scene.field
        for spent in [field.by_id[fighter_id] for fighter_id in field.last_blows]:
            if spent.state.acted or spent.up or spent.state.exit:
                spent.state.last_blow = False
                field.last_blows.remove(spent.id)

    def _decided(self) -> bool:
        """Whether the fight should end: at most one side is standing, and it can save none of its dying."""
        field = self.scene.field
        if len(field.standing) > 1 or field.last_blows:
            return False
        helpers = (helper for side in field.standing.values() for helper in side)
        if field.dying and any(way for helper in helpers for way in policy.first_aid(self.scene, helper)):
            self.scene.roll.cite("fight-ends")
            return False
        return True

    def _takes_turn(self, fighter: Fighter) -> bool:
        """Start a fighter's turn, and return whether they can act. If they cannot, the turn is marked as taken."""
        scene = self.scene
        state = fighter.state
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
            scene.tell(fighter, f"is {'stunned' if state.stunned_rounds else 'surprised'}, so the turn is lost")
            scene.note(FightEventKind.WAITED, fighter)
            state.stunned_rounds = max(0, state.stunned_rounds - 1)
        state.acted = True
        return False

    def _end_round(self) -> None:
        scene = self.scene
        for fighter in scene.field.order:
            if fighter.state.burning:
                harm.burn(scene, fighter)
        if self.state.site:
            sites.breathe(scene, self.state.site)
        if scene.pending or self._decided():
            return
        for _, fighter in sorted(scene.field.dying.items()):
            if fighter.state.dies_after_round <= self.state.round:
                harm.die(scene, fighter)
        if self._decided():
            return
        if self.state.round == LAST_ROUND:
            self.call_stalemate()
            return
        for state in self.state.combatants:
            state.acted = state.quick_action_used = state.surprised = False
            state.exposed = state.exposed and scene.rules.exposed_until_next_turn
        self._cursor = 0
        self.state.round = scene.round = self.state.round + 1
        self.announce_round()

    def announce_round(self) -> None:
        self.scene.say(f"Round {self.state.round}.")
        self.scene.note(FightEventKind.ROUND)

    def _finish(self, winners: list[str]) -> None:
        scene = self.scene
        for step in scene.pending:
            # Someone who had yet to answer whether to cheat death is taken to decline.
            if step.stage == FightStage.FALL and (victim := scene.field.by_id[step.target]).dying:
                harm.succumb(scene, victim)
        scene.pending.clear()
        self.state.over = True
        self.state.winners = winners
        self.offer = None
        scene.roll.tell(News(Weight.ENDING, self.summary))
        for fighter in scene.field.order:
            fighter.state.burning = None
            fighter.state.surprised = False
            if fighter.dying:
                scene.roll.cite("fight-ends")
                scene.say(f"{fighter.name} is still dying, and needs help at once.", fighter)
        if winners:
            share_experience(scene, winners)
        scene.note(FightEventKind.END)


def _at_any_time(order: FightAction) -> bool:
    return any(getattr(order, kind) is not None for kind in actions.ANY_TIME)


def _further(order: FightAction) -> list[str]:
    return order.attack.further_targets if order.attack else []


def find_sides(combatants: list[Combatant], names: list[str], field: str) -> list[str]:
    """Return the sides with these names, each once and spelt as in the fight."""
    sides = dict.fromkeys(state.side for state in combatants)
    found = []
    for place, name in enumerate(names):
        fitting = best_named(name, sides, str)
        if len(fitting) > 1:
            message = f"{quoted(name)} could be {listing(map(quoted, fitting), 'or')}. Give the whole name exactly."
            raise invalid("UNKNOWN_NAME", message, f"{field}[{place}]")
        if not fitting:
            message = f"There is no side called {quoted(name)}.{suggestion(name, sides)}"
            raise invalid("UNKNOWN_NAME", message, f"{field}[{place}]")
        found += fitting
    return list(dict.fromkeys(found))
