"""Turns and rounds.

A round has four parts: sensor sweeps, the free actions of ships that have surprise, each ship's turn, and upkeep.
Between actions the battle is either over or waiting for the `awaited` ship.
"""

from collections.abc import Iterable
from functools import partial

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import Candidate, Ending, Fate, Move, Rules
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCourse, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.battle import (
    actions,
    arrivals,
    fates,
    manoeuvres,
    offers,
    policy,
    sensors,
    sight,
)
from starkeeper.systems.onedice.battle.contacts import count_pairs
from starkeeper.systems.onedice.battle.overrides import override
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship
from starkeeper.systems.onedice.rules.ships import locations
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.voyages import round_seconds

LAST_ROUND = 100_000
_STILL_FREE = (BattleStatus.ACTIVE, BattleStatus.ESCAPED, BattleStatus.LANDED)


class BattleRules(Rules[Warship, BattleAction]):
    def __init__(self, state: Battle, roll: Narrator, *, is_new: bool = False) -> None:
        self.state: Battle = state
        self.scene = Scene(state)
        self._roll = roll
        self._caught_up = is_new
        self._mid_turn = None if is_new else self.awaited
        """The ship whose turn has already begun."""

    @property
    def awaited(self) -> Warship | None:
        first = None
        for who in () if self.state.over else self.scene.ships:
            # An unseen newcomer keeps its surprise for the next round, since a pause would announce its arrival.
            if who.state.has_surprise and who.is_active and not (who.state.acted and who.is_hidden()):
                return who
            if first is None and not who.state.acted and who.is_active:
                first = who
        return first

    def waiting(self) -> list[Warship]:
        return [who] if (who := self.awaited) else []

    def candidates(self, actor: Warship) -> Iterable[Candidate]:
        return offers.candidates(self.scene, actor)

    def check(self, action: BattleAction) -> Move:
        if action.override:
            return Move(None, partial(override, self.scene, action, action.override, self._roll))
        if action.join:
            return Move(None, partial(arrivals.join, self.scene, action.join, self._roll))
        me = actions.find(self.scene, action.actor, "actor")
        with refusals_about(me):
            if not me.is_active:
                raise not_allowed("CANNOT_ACT", f"{me.name} is out of the battle.", "actor")
            if me is not self._mid_turn:
                raise self._out_of_turn(me)
            return Move(me, partial(self._play, actions.prepare(self.scene, me, action)))

    def _out_of_turn(self, me: Warship) -> CallError:
        def words(reader: Reader) -> str:
            return f"It is not {reader.name(me)}'s turn. {self.summary(reader)}"

        error = not_allowed("NOT_YOUR_TURN", Reader().read(words), "actor")
        return addressed(error, about=[me, self.awaited], plain=words)

    def policy(self, actor: Warship) -> Move:
        return Move(actor, partial(self._play, policy.choose(self.scene, actor)))

    def settle(self) -> None:
        roll = self._roll
        if not self._caught_up:
            self._catch_up(roll)
        fates.settle(self.scene, roll)
        if (who := self.awaited) is None and not self.state.over:
            self._next_round(roll)
            who = self.awaited
        if who and who is not self._mid_turn and not who.state.has_surprise and not who.state.manoeuvred:
            if who.state.has_field("repair_strong"):
                who.state.clear_field("repair_strong")
            if who.state.barrage_rounds:
                who.state.barrage_rounds -= 1
                self._tell(who, [] if who.state.barrage_rounds else ["its counter barrage has dispersed"], roll)
        self._mid_turn = who

    def ending(self) -> Ending | None:
        if not self.state.over:
            return None
        return Ending(fates.winners(self.state), self.state.stalemate)

    def is_due(self, order: BattleAction) -> bool:
        if order.override or order.join or order.actor not in self.scene.by_id:
            return True
        who = self.awaited
        target = self.scene.by_id.get(order.target)
        if who is not self.scene.by_id[order.actor] or (target and not target.is_active):
            return False
        return not who.state.has_surprise or actions.allowed(self.scene, who, order, target)

    def call_stalemate(self) -> None:
        fates.finish(self.scene, self._roll, stalemate=True)

    def summary(self, reader: Reader) -> str:
        if (who := self.awaited) is None:
            return fates.outcome(self.state, self.scene.ships)(reader)
        if not reader.sees(who):
            awaited = "the Gamekeeper"
        elif who.state.has_surprise:
            awaited = f"a free attack or move by {reader.name(who)}"
        else:
            awaited = f"a main action by {reader.name(who)}" if who.state.manoeuvred else reader.name(who)
        return f"Round {self.state.round}: waiting for {awaited}."

    def fates(self) -> Iterable[Fate]:
        for who in self.scene.ships:
            fallen = who.state.status not in _STILL_FREE or who.ship.health <= 0
            destroyed = who.state.status == BattleStatus.DESTROYED
            yield Fate(who.id, who.state.external_id or who.ship.external_id, who.name, who.side, fallen, destroyed)

    def write_back(self) -> None:
        self.scene.write_back()

    def _catch_up(self, roll: Narrator) -> None:
        """Apply the effects of any edits or reveals that were made to the ships since the last call."""
        self._caught_up = True
        if roll.explains:
            for who in self.scene.ships:
                sight.follow_carrier(self.scene, who)
                sight.veil(self.scene, who)
            sensors.report_contacts(self.scene, roll)
        for who in self.scene.ships:
            fates.review(self.scene, who, roll)

    def _play(self, act: Act) -> None:
        me = act.me
        roll = self._roll
        rule = actions.rule_of(act.action)
        ends_turn = rule.ends_turn(act)
        free = me.state.has_surprise
        if act.withdraws:
            me.state.withdrawing = True
        elif me.state.withdrawing and rule.slot == actions.Slot.MANOEUVRE:
            me.state.clear_field("withdrawing")
        with roll.if_seen(None if rule.is_felt else me):
            rule.play(act, roll)
        if free:
            me.state.has_surprise = False
        elif ends_turn:
            self._end_turn(me, roll)
        elif rule.slot == actions.Slot.MANOEUVRE:
            me.state.manoeuvred = True
        if free or ends_turn:
            self._mid_turn = None

    def _end_turn(self, who: Warship, roll: Narrator) -> None:
        if not who.state.manoeuvred:
            who.state.course = BattleCourse.HOLDING
            who.state.clear_field("withdrawing")
        who.state.acted = True
        who.state.manoeuvred = who.state.hailed = False
        news = []
        if who.state.fire_rounds and who.is_active:
            who.state.fire_rounds -= 1
            if not who.state.fire_rounds:
                news.append("the fire is out")
        if is_losing_air := who.state.air_rounds and who.is_active:
            who.state.air_rounds -= 1
            left = who.state.air_rounds
            news.append(f"there is air for {counted(left, 'round')}" if left else "the air is gone")
        self._tell(who, news, roll)
        if who.state.pending_hits:
            fates.land_pending(self.scene, who, roll)
        if is_losing_air:
            fates.review(self.scene, who, roll)

    def _tell(self, who: Warship, news: list[str], roll: Narrator) -> None:
        if news:
            roll.say(f"{who.name}: {listing(news)}.", about=[who])
            self.scene.note(Kind.UPKEEP, roll, who)

    def _next_round(self, roll: Narrator) -> None:
        scene = self.scene
        state = self.state
        if state.round == LAST_ROUND:
            self.call_stalemate()
            return
        for who in scene.ships:
            who.state.acted = False
            if who.is_active:
                self._recover(who, roll)
        scene.count_work(count_pairs([who.side for who in scene.ships]) // 4)
        scene.contacts.chased.clear()
        state.round += 1
        roll.say(f"Round {state.round} begins.", about=())
        scene.note(Kind.ROUND, roll)
        for who in scene.ships:
            if who.is_active and not scene.is_known_to_all(who):
                manoeuvres.drift(scene, who, roll)
        sensors.sweep(scene, roll)

    def _recover(self, who: Warship, roll: Narrator) -> None:
        ship = who.ship
        news = []
        if ship.shields < fittings_of(ship).max_shields:
            ship.shields += 1
            who.figures = None
            news.append(f"its shields recharge to {ship.shields}")
        if tubes := who.state.recharging:
            for tube in tubes:
                tube.seconds -= round_seconds(self.scene.options)
            who.state.recharging = [tube for tube in tubes if tube.seconds > 0]
            if ready := len(tubes) - len(who.state.recharging):
                news.append(f"{counted(ready, 'torpedo tube is', 'torpedo tubes are')} ready again")
        self._tell(who, news, roll)
        if locations.gravity(self.scene.where):
            dragged = locations.is_dragged(who, self.scene.where, roll)
            who.state.black_hole_pull = min(locations.MOST_PULL, who.state.black_hole_pull + dragged)
            who.figures = None
            self.scene.note(Kind.UPKEEP, roll, who)
