"""The course of a battle: each side declares its orders, and they resolve when its last ship ends its turn.

Between calls, a battle that is not over always has a ship of the current side that is waiting to give orders.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight, filler
from starkeeper.engine.rules import Candidate, Ending, Fate, Move, Rules
from starkeeper.gen.spacerock.v1.battle_pb import Battle, ShipStatus
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, Override
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import NOBODY, Reader, Side
from starkeeper.systems.spacerock.battle import hazards, jamming, offers
from starkeeper.systems.spacerock.battle.actions import Plan, Task, as_order
from starkeeper.systems.spacerock.battle.battlespace import Battlespace
from starkeeper.systems.spacerock.battle.consistency import settle_status
from starkeeper.systems.spacerock.battle.departments import SideTurn
from starkeeper.systems.spacerock.battle.offers import label
from starkeeper.systems.spacerock.battle.overrides import override
from starkeeper.systems.spacerock.battle.policy.turn import automatic_tasks
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Scene, Warship

LAST_ROUND = 1_000_000


def _what_is_wanted(awaited: list[Warship], reader: Reader) -> str:
    """Say what play is waiting for. A ship that has given orders is reminded that it must also end its turn."""
    names = listing(map(reader.name, awaited))
    if len(awaited) == 1 and reader.knows(awaited[0]) and awaited[0].state.orders:
        return f"{names} to give more orders or end its turn"
    return f"orders from {names}" if awaited else "orders"


class BattleRules(Rules[Warship, Action]):
    state: Battle

    def __init__(self, state: Battle, roll: Narrator) -> None:
        jamming.count_every_side(state)
        self.state = state
        self.space = Battlespace(state)
        self.scene = Scene(roll, self.space.options, state.round)
        self._roll = roll
        self._plans: dict[str, Plan] = {}
        self._automatic: tuple[Plan, Iterator[Task]] | None = None
        """The plan that the policy is filling, and the orders that it has yet to give."""
        self._is_settled = False
        self._ordered_in_secret: list[Warship] = []
        """The concealed ships that have given orders during this call which have not yet resolved."""

    def waiting(self) -> list[Warship]:
        if self.state.over:
            return []
        side = self.state.side
        return [
            warship
            for warship in self.space.warships.values()
            if warship.state.side == side and not (warship.state.done or warship.state.surprised) and warship.is_active
        ]

    def plan(self, warship: Warship) -> Plan:
        if warship.id not in self._plans:
            self._plans[warship.id] = Plan(self.space, warship)
        return self._plans[warship.id]

    def candidates(self, actor: Warship) -> Iterable[Candidate]:
        return offers.candidates(self.plan(actor))

    def is_due(self, order: Action) -> bool:
        warship = self.space.warships.get(order.actor)
        return warship is None or order.override is not None or warship in self.waiting()

    def policy(self, actor: Warship) -> Move:
        plan = self.plan(actor)
        if self._automatic is None or self._automatic[0] is not plan:
            self._automatic = plan, automatic_tasks(plan)
        task = next(self._automatic[1], None)
        return Move(actor, partial(self._give_order, task) if task else partial(self._end_turn, actor))

    def check(self, action: Action) -> Move:
        warship = self.space.find(action.actor, "actor")
        if action.override is not None:
            return Move(None, partial(self._override, warship, action.override))
        with refusals_about(warship):
            self._require_turn(warship, cancelling=action.cancel_orders is not None)
            if action.end_turn is not None:
                return Move(warship, partial(self._end_turn, warship))
            if action.surrender is not None:
                return Move(warship, partial(self._surrender, warship))
            if action.cancel_orders is not None:
                member = find_parts(warship.ship.crew, action.crew, "crew member", "crew")[0] if action.crew else None
                return Move(warship, partial(self._cancel_orders, warship, member))
            return Move(warship, partial(self._give_order, self.plan(warship).check(as_order(action))))

    def _require_turn(self, warship: Warship, *, cancelling: bool) -> None:
        combatant = warship.state
        if not warship.is_active:
            message = f"{warship.name} is out of the battle: {enum_words(combatant.status).lower()}."
            raise not_allowed("CANNOT_ACT", message, "actor")
        if combatant.side != self.state.side:
            raise not_allowed("NOT_YOUR_TURN", f"It is not the turn of {warship.name}'s side. Wait for it.", "actor")
        if combatant.surprised:
            raise not_allowed("CANNOT_ACT", f"{warship.name} was surprised, and acts from the second round.", "actor")
        if combatant.done and not cancelling:
            raise not_allowed(
                "NOT_YOUR_TURN", f"{warship.name} has ended its turn. Cancel its orders to reopen it.", "actor"
            )

    def _give_order(self, task: Task) -> None:
        warship = task.warship
        plan = self.plan(task.warship)
        task.order.crew = task.member.id
        plan.add(task)
        warship.state.orders = [each.order for each in plan.tasks]
        if not self._roll.explains:
            return

        def words(reader: Reader) -> str:
            return f"Order on {warship.name}: {label(task, reader)}." if reader.knows(warship) else ""

        if task.target and (task.aimed or task.encouraged) and not warship.knows(task.target):
            self._roll.say(words(Reader()), about=[warship, task.target], plain=words)
        else:
            self.scene.say(words(Reader()), warship)
        self._note_if_secret(warship)

    def _declare(self, line: str, warship: Warship) -> None:
        self.scene.say(line, warship)
        self._note_if_secret(warship)

    def _note_if_secret(self, warship: Warship) -> None:
        if not NOBODY.knows(warship):
            self._ordered_in_secret.append(warship)

    def _end_turn(self, warship: Warship) -> None:
        warship.state.done = True
        self._is_settled = bool(self.waiting())
        if self._roll.explains and (self._is_settled or not warship.state.orders):
            self._declare(f"{warship.name} ends its turn.", warship)

    def _cancel_orders(self, warship: Warship, member: CrewMember | None) -> None:
        warship.state.orders = [order for order in warship.state.orders if member and order.crew != member.id]
        warship.state.done = False
        self._plans.clear()
        self._declare(f"The orders of {warship.who(member) if member else warship.name} are cancelled.", warship)

    def _surrender(self, warship: Warship) -> None:
        warship.state.status = ShipStatus.SURRENDERED
        warship.state.orders = []
        self._roll.cite("battle-end")
        self.scene.tell(EventKind.SURRENDERED, warship.sentence("surrenders", Weight.FALL), warship)
        self._plans.clear()
        self._is_settled = False

    def _override(self, warship: Warship, change: Override) -> None:
        override(self.scene, self.space, warship, change)
        self._plans.clear()
        self._is_settled = False
        if change.end:
            self._finish()

    def settle(self) -> None:
        """Resolve turns until a ship has a choice to make or the battle is over. Surprise lasts only one round."""
        while not (self._is_settled or self.state.over):
            if not self._is_contested():
                self._finish()
            elif self.waiting():
                self._is_settled = True
            else:
                self._resolve_turn()

    def _is_contested(self) -> bool:
        return len({warship.state.side for warship in self.space.active_ships()}) > 1

    def _resolve_turn(self) -> None:
        state = self.state
        space = self.space
        # Check lapsed orders again, since the fleet's later orders may have made them legal.
        self._plans = {ship_id: plan for ship_id, plan in self._plans.items() if not plan.lapsed}
        SideTurn(self.scene, space, [self.plan(warship) for warship in space.fleet(state.side)]).resolve()
        self._plans.clear()
        self._ordered_in_secret = []
        for combatant in state.combatants:
            combatant.orders = []
            combatant.done = False
        if state.hazards:
            hazards.pull_in_drifting_ships(self.scene, space)
        self._mark_the_fallen()
        if state.side == state.sides[0] and state.hazards:
            hazards.roll_dust_collisions(self.scene, space)
            self._mark_the_fallen()
        state.jammed_turns = max(0, state.jammed_turns - 1)
        if self._is_contested():
            self._pass_turn()

    def _mark_the_fallen(self) -> None:
        for warship in self.space.warships.values():
            before = warship.state.status
            settle_status(warship.state)
            if warship.state.status != before and warship.state.status == ShipStatus.DISABLED:
                self._roll.tell(warship.sentence("is disabled"))

    def _pass_turn(self) -> None:
        state = self.state
        following = (state.sides.index(state.side) + 1) % len(state.sides)
        if not following:
            hazards.pull_to_black_holes(self.scene, self.space)
            if state.round >= LAST_ROUND:
                self.call_stalemate()
                return
            state.round += 1
            self.scene.round = state.round
            for combatant in state.combatants:
                combatant.surprised = False
        state.side = state.sides[following]
        fleet = self.space.fleet(state.side)
        for warship in fleet:
            warship.state.evading = False
        if fleet and self._roll.explains:
            line = f'Round {state.round}: the side "{state.side}" has the turn.'
            self._roll.say(line, about=[Side(state.side, fleet)])

    def call_stalemate(self) -> None:
        self.state.stalemate = True
        self._finish()

    def _finish(self) -> None:
        self.state.over = True
        self.state.jammed_turns = 0
        self._roll.cite("battle-end")
        self._roll.tell(News(Weight.ENDING, self.summary))
        for warship in self.space.warships.values():
            warship.state.orders = []
            ship = warship.ship
            if ship.hull and (gain := ship.max_shields - ship.shields):
                ship.shields += gain
                line = f"{warship.name}'s shields recharge to {ship.shields}."
                self.scene.record(EventKind.SHIELDS_RESTORED, line, warship, amount=gain)

    def ending(self) -> Ending | None:
        state = self.state
        if not state.over:
            return None
        left = [side for side in state.sides if self.space.fleet(side)]
        return Ending(left if len(left) == 1 and not state.stalemate else [], state.stalemate)

    def summary(self, reader: Reader) -> str:
        # A reader gets the line only if it asks about a ship that they can see, so ask about every ship.
        seen = [warship for warship in self.space.warships.values() if reader.sees(warship)]
        if (ending := self.ending()) is None:
            awaited = [warship for warship in self.waiting() if warship in seen]
            return f"Round {self.state.round}: waiting for {_what_is_wanted(awaited, reader)}."
        if ending.stalemate:
            result = "a stalemate"
        elif ending.winners:
            result = f"the field is left to {reader.name(self.space.side(ending.winners[0]))}"
        else:
            result = "it is called off" if self.space.active_ships() else "no ship is left in it"
        return f"The battle ends in round {self.state.round}: {result}."

    def fates(self) -> Iterable[Fate]:
        for warship in self.space.warships.values():
            combatant = warship.state
            fallen = combatant.status not in (ShipStatus.ACTIVE, ShipStatus.JUMPED)
            external_id = combatant.external_id or warship.ship.external_id
            yield Fate(
                warship.id, external_id, warship.name, combatant.side, fallen, combatant.status == ShipStatus.DESTROYED
            )

    def write_back(self) -> None:
        """Add a line on whose turn it is after concealed orders, since players would otherwise get an empty event."""
        jamming.count_hidden_sides_apart(self.space)
        if self._ordered_in_secret and not self.state.over:
            with self._roll.if_known(self.state):
                self._roll.tell(filler(self.summary, self._ordered_in_secret))
