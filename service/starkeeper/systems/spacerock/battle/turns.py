"""The course of a battle: each side declares its orders, and they resolve when its last ship ends its turn.

Between calls, a battle that is not over always has a ship of the current side that is waiting to give orders.
"""

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import chosen, enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.battle_pb import Battle, ShipStatus
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, CancelOrders, EndTurn, Override, Surrender
from starkeeper.gen.spacerock.v1.event_pb import Event, EventKind
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.systems.spacerock.battle import hazards, policy
from starkeeper.systems.spacerock.battle.actions import Plan, Task
from starkeeper.systems.spacerock.battle.battlespace import Battlespace
from starkeeper.systems.spacerock.battle.departments import SideTurn
from starkeeper.systems.spacerock.battle.offers import as_order, label
from starkeeper.systems.spacerock.battle.overrides import override
from starkeeper.systems.spacerock.battle.state import settle_status
from starkeeper.systems.spacerock.rules.building import roll_shields
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Craft, Scene

LAST_ROUND = 1_000_000


class Engagement:
    """The `Procedure` of a battle whose state has been checked."""

    def __init__(self, state: Battle) -> None:
        self.state = state
        self.space = Battlespace(state)
        self.events: list[Event] = []
        self._plans: dict[str, Plan] = {}
        self._automatic = Action()
        """Stands for `_chosen`, the policy's last order, which it has checked already."""
        self._chosen: Task | None = None

    @property
    def over(self) -> bool:
        return self.state.over

    def waiting(self) -> list[Craft]:
        side, crafts = self.state.side, () if self.over else self.space.crafts.values()
        return [
            craft
            for craft in crafts
            if (place := craft.place).side == side and not (place.done or place.surprised) and craft.fighting
        ]

    def plan(self, craft: Craft) -> Plan:
        if craft.id not in self._plans:
            self._plans[craft.id] = Plan(self.space, craft)
        return self._plans[craft.id]

    def _scene(self, roll: Narrator) -> Scene:
        return Scene(roll, self.space.options, self.state.round, self.events)

    def begin(self, roll: Narrator) -> None:
        """Each of the crew's ships acts in the first round only if its pilot makes a DEX save (Start of Combat)."""
        scene = self._scene(roll)
        for craft in self.space.fighting():
            scene.say(f"{craft.name} is in band {craft.place.band}, facing {craft.place.facing.name.lower()}.", craft)
            roll_shields(scene, craft)
        for craft in self.space.fleet(self.state.side):
            roll.cite("opening-save")
            if (pilot := craft.pilot) is None or craft.place.surprised:
                craft.place.surprised = True
            else:
                purpose = f"{craft.who(pilot)}'s opening DEX save"
                craft.place.surprised = not scene.save(craft, pilot, pilot.dexterity, purpose)
            if craft.place.surprised:
                scene.say(f"{craft.name} does not act in the first round.", craft)
        self.move_on(roll)

    def ready_for(self, order: Action) -> bool:
        craft = self.space.crafts.get(order.actor)
        return craft is None or order.override is not None or craft in self.waiting()

    def policy(self) -> Action:
        craft = self.waiting()[0]
        self._chosen, self._automatic.actor = policy.choose(self.plan(craft)), craft.id
        return self._automatic if self._chosen else Action(actor=craft.id, end_turn=EndTurn())

    def apply(self, action: Action, roll: Narrator) -> None:
        if self._chosen and action is self._automatic:
            self._give_order(self._chosen, roll)
            return
        craft, scene, what = self.space.find(action.actor, "actor"), self._scene(roll), chosen(action)
        if not isinstance(what, Override):
            self._require_turn(craft, cancelling=isinstance(what, CancelOrders))
        match what:
            case Override():
                override(scene, self.space, craft, what)
                self._plans.clear()
                if what.end:
                    self._finish(roll)
            case EndTurn():
                craft.place.done = True
                if roll.explains and (self.waiting() or not craft.place.orders):
                    scene.say(f"{craft.name} ends its turn.", craft)
            case CancelOrders():
                self._cancel_orders(scene, craft, action.crew)
            case Surrender():
                craft.place.status, craft.place.orders = ShipStatus.SURRENDERED, []
                roll.cite("battle-end")
                scene.tell(EventKind.SURRENDERED, f"{craft.name} surrenders.", craft)
                self._plans.clear()
            case _:
                self._give_order(self.plan(craft).check(as_order(action)), roll)
        self.move_on(roll)

    def _give_order(self, task: Task, roll: Narrator) -> None:
        craft, plan = task.craft, self.plan(task.craft)
        task.order.crew = task.member.id
        plan.add(task)
        craft.place.orders = [each.order for each in plan.tasks]
        if roll.explains:
            line = f"Order on {craft.name}: {label(task)}."
            self._scene(roll).say(line, craft, *([task.target] if task.target else []))

    def _require_turn(self, craft: Craft, *, cancelling: bool) -> None:
        place = craft.place
        if not craft.fighting:
            message = f"{craft.name} is out of the battle: {enum_words(place.status).lower()}."
            raise not_allowed("CANNOT_ACT", message, "actor")
        if place.side != self.state.side:
            raise not_allowed("NOT_YOUR_TURN", f"It is not the turn of {craft.name}'s side. Wait for it.", "actor")
        if place.surprised:
            raise not_allowed("CANNOT_ACT", f"{craft.name} was surprised, and acts from the second round.", "actor")
        if place.done and not cancelling:
            raise not_allowed(
                "NOT_YOUR_TURN", f"{craft.name} has ended its turn. Cancel its orders to reopen it.", "actor"
            )

    def _cancel_orders(self, scene: Scene, craft: Craft, crew: str) -> None:
        member = find_parts(craft.ship.crew, crew, "crew member", "crew")[0] if crew else None
        craft.place.orders = [order for order in craft.place.orders if member and order.crew != member.id]
        craft.place.done = False
        self._plans.clear()
        scene.say(f"The orders of {craft.who(member) if member else craft.name} are cancelled.", craft)

    def move_on(self, roll: Narrator) -> None:
        """Resolve turns until a ship has a choice to make or the battle is over. Surprise ends, so one soon has."""
        while not self.over:
            if len({craft.place.side for craft in self.space.fighting()}) < 2:
                self._finish(roll)
            elif self.waiting():
                return
            else:
                self._resolve_turn(roll)

    def _resolve_turn(self, roll: Narrator) -> None:
        state, space, scene = self.state, self.space, self._scene(roll)
        # An order that had lapsed is weighed again, since the fleet's later orders may have made it good.
        self._plans = {ship_id: plan for ship_id, plan in self._plans.items() if not plan.lapsed}
        SideTurn(scene, space, [self.plan(craft) for craft in space.fleet(state.side)]).resolve()
        self._plans.clear()
        for place in state.combatants:
            place.orders, place.done = [], False
            settle_status(place)
        if state.side == state.sides[0]:
            hazards.grope_through_dust(scene, space)
            for place in state.combatants:
                settle_status(place)
        state.jammed_turns = max(0, state.jammed_turns - 1)
        if len({craft.place.side for craft in space.fighting()}) < 2:
            return
        following = (state.sides.index(state.side) + 1) % len(state.sides)
        if not following:
            hazards.pull_to_black_holes(scene, space)
            if state.round >= LAST_ROUND:
                self.call_stalemate(roll)
                return
            state.round += 1
            for place in state.combatants:
                place.surprised = False
        state.side = state.sides[following]
        fleet = space.fleet(state.side)
        for craft in fleet:
            craft.place.evading = False
        if fleet:
            roll.say(f"Round {state.round}: the turn of {state.side}.", secret=all(craft.hidden for craft in fleet))

    def call_stalemate(self, roll: Narrator) -> None:
        self.state.stalemate = True
        self._finish(roll)

    def _finish(self, roll: Narrator) -> None:
        self.state.over = True
        scene = self._scene(roll)
        roll.cite("battle-end")
        roll.say(self.turn().summary)
        for craft in self.space.crafts.values():
            ship, craft.place.orders = craft.ship, []
            if ship.hull and (gain := ship.max_shields - ship.shields):
                ship.shields += gain
                line = f"{craft.name}'s shields recharge to {ship.shields}."
                scene.tell(EventKind.SHIELDS_RESTORED, line, craft, amount=gain)

    def turn(self) -> Turn:
        state = self.state
        if not state.over:
            waiting = self.waiting()
            names = [craft.name for craft in waiting if craft.ship.secrecy is None]
            summary = f"Round {state.round}: waiting for orders{f' from {listing(names)}' if names else ''}."
            return Turn(round=state.round, actors=[craft.id for craft in waiting], summary=summary)
        left = [side for side in state.sides if self.space.fleet(side)]
        winners = left if len(left) == 1 and not state.stalemate else []
        result = (
            f"the field is left to {left[0]}" if winners else "it is called off" if left else "no ship is left in it"
        )
        summary = f"The battle ends in round {state.round}: {'a stalemate' if state.stalemate else result}."
        return Turn(round=state.round, over=True, stalemate=state.stalemate, winners=winners, summary=summary)
