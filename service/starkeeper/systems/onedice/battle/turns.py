"""Turns and rounds.

A round is: sensor sweeps; the free actions of ships with surprise; each ship's turn, in order; then the upkeep.
Between actions the battle is either over or waiting for `current`.
"""

from collections.abc import Container

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleCourse
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.battle import actions, arrivals, crews, fates, manoeuvres, policy, sensors
from starkeeper.systems.onedice.battle.contacts import count_pairs
from starkeeper.systems.onedice.battle.overrides import override
from starkeeper.systems.onedice.battle.scene import Act, Scene, about, is_active, is_hidden, name_of, privately, ship_of
from starkeeper.systems.onedice.rules.ships import locations
from starkeeper.systems.onedice.rules.ships.figures import fittings_of
from starkeeper.systems.onedice.rules.ships.voyages import round_seconds

LAST_ROUND = 100_000


def _is_unseen(act: Act) -> bool:
    """An attack on the Adventurers gives a hidden ship away, so its dice need no hiding."""
    attacks = act.action.fire or act.action.ram or act.action.tractor
    in_the_open = attacks and not ship_of(act.foe).npc and not act.ship.secrecy
    return (is_hidden(act.me) or is_hidden(act.foe)) and not in_the_open


class BattlePlay:
    def __init__(self, state: Battle) -> None:
        self.state = state
        self.scene = Scene(state)

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def current(self) -> BattleCombatant | None:
        first = None
        for who in () if self.state.over else self.state.combatants:
            if who.has_surprise and is_active(who):
                return who
            if first is None and not who.acted and is_active(who):
                first = who
        return first

    def turn(self) -> Turn:
        turn = Turn(round=self.round, over=self.over, stalemate=self.state.stalemate, winners=fates.winners(self.state))
        if (who := self.current) is None:
            turn.summary = fates.ending(self.state)
        else:
            choice = "a free attack or move by " if who.has_surprise else "a main action by " if who.manoeuvred else ""
            waiting = "the Gamekeeper" if concealed(*about(who)) else choice + name_of(who)
            turn.actors, turn.summary = [who.id], f"Round {self.round}: waiting for {waiting}."
        return turn

    def begin(self, stated: Container[tuple[str, str]], roll: Narrator) -> None:
        arrivals.open_battle(self.scene, stated, roll)
        self._move_on(None, roll)

    def resume(self, roll: Narrator) -> None:
        """Catch up with whatever was done to the ships between calls."""
        before = self.current
        for who in self.state.combatants:
            if ship_of(who).npc or concealed(*about(who)):
                self.scene.veil(who)
            fates.review(self.scene, who, roll)
        self._move_on(before, roll)

    def ready_for(self, order: BattleAction) -> bool:
        if order.override or order.join or order.actor not in self.scene.by_id:
            return True
        who, target = self.current, self.scene.by_id.get(order.target)
        if who is None or who.id != order.actor or (target and not is_active(target)):
            return False
        return not who.has_surprise or actions.allowed(self.scene, who, order, target)

    def policy(self) -> BattleAction:
        who = self.current
        assert who is not None, "resume leaves a battle over or waiting for someone"
        return policy.choose(self.scene, who)

    def call_stalemate(self, roll: Narrator) -> None:
        fates.finish(self.scene, roll, stalemate=True)

    def apply(self, action: BattleAction, roll: Narrator) -> None:
        scene, mid_turn = self.scene, self.current
        if action.override:
            override(scene, action, action.override, roll)
        elif action.join:
            arrivals.join(scene, action.join, roll)
        else:
            me = actions.find(scene, action.actor, "actor")
            if not is_active(me):
                raise not_allowed("CANNOT_ACT", f"{name_of(me)} is out of the battle.", "actor")
            if me is not mid_turn:
                raise not_allowed("NOT_YOUR_TURN", f"It is not {name_of(me)}'s turn. {self.turn().summary}", "actor")
            mid_turn = None if self._play(me, action, roll) else me
        self._move_on(mid_turn, roll)

    def _play(self, me: BattleCombatant, action: BattleAction, roll: Narrator) -> bool:
        """Play an action, and return whether it ended the turn."""
        act, move = actions.prepare(self.scene, me, action)
        ends_turn = move.slot == actions.Slot.MAIN or (action.repair is not None and crews.repair_takes_turn(act))
        free = me.has_surprise
        with roll.secretly(roll.explains and _is_unseen(act)):
            move.play(act, roll)
        if free:
            me.has_surprise = False
        elif ends_turn:
            self._end_turn(me, roll)
        elif move.slot == actions.Slot.MANOEUVRE:
            me.manoeuvred = True
        return free or ends_turn

    def _move_on(self, mid_turn: BattleCombatant | None, roll: Narrator) -> None:
        fates.settle(self.scene, roll)
        if (who := self.current) is None and not self.over:
            self._next_round(roll)
            who = self.current
        if who and who is not mid_turn and not who.has_surprise and not who.manoeuvred:
            who.clear_field("repair_strong")
            if who.barrage_rounds:
                who.barrage_rounds -= 1
                self._tell(who, [] if who.barrage_rounds else ["its counter barrage has dispersed"], roll)

    def _end_turn(self, who: BattleCombatant, roll: Narrator) -> None:
        if not who.manoeuvred:
            who.course = BattleCourse.HOLDING
        who.acted, who.manoeuvred, who.hailed = True, False, False
        news = []
        if who.fire_rounds and is_active(who):
            who.fire_rounds -= 1
            news += [] if who.fire_rounds else ["the fire is out"]
        if who.air_rounds and is_active(who):
            who.air_rounds -= 1
            news.append(f"there is air for {counted(who.air_rounds, 'round')}" if who.air_rounds else "the air is gone")
        self._tell(who, news, roll)
        fates.land_pending(self.scene, who, roll)
        fates.review(self.scene, who, roll)

    def _tell(self, who: BattleCombatant, news: list[str], roll: Narrator) -> None:
        if news:
            roll.say(f"{name_of(who)}: {listing(news)}.", about=about(who))
            self.scene.note(Kind.UPKEEP, roll, who)

    def _next_round(self, roll: Narrator) -> None:
        scene, state = self.scene, self.state
        if state.round == LAST_ROUND:
            self.call_stalemate(roll)
            return
        for who in state.combatants:
            who.acted = False
            if is_active(who):
                self._recover(who, roll)
        scene.spend(count_pairs(state.combatants) // 4)
        scene.contacts.chased.clear()
        state.round += 1
        roll.say(f"Round {state.round} begins.")
        scene.note(Kind.ROUND, roll)
        for who in state.combatants:
            if is_active(who) and not scene.is_known_to_all(who):
                manoeuvres.drift(scene, who, roll)
        sensors.sweep(scene, roll)

    def _recover(self, who: BattleCombatant, roll: Narrator) -> None:
        ship, news = ship_of(who), []
        if ship.shields < fittings_of(ship).max_shields:
            ship.shields += 1
            news.append(f"its shields recharge to {ship.shields}")
        if tubes := who.recharging:
            for tube in tubes:
                tube.seconds -= round_seconds(self.scene.options)
            who.recharging = [tube for tube in tubes if tube.seconds > 0]
            if ready := len(tubes) - len(who.recharging):
                news.append(f"{counted(ready, 'torpedo tube is', 'torpedo tubes are')} ready again")
        self._tell(who, news, roll)
        if locations.gravity(self.scene.where):
            with privately(roll, who):
                dragged = locations.is_dragged(ship, self.scene.where, about(who), roll)
            who.black_hole_pull = min(locations.MOST_PULL, who.black_hole_pull + dragged)
            self.scene.note(Kind.UPKEEP, roll, who)
