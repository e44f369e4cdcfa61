"""A fleet battle as a state machine: manoeuvre, orders, and round again.

Between calls, a battle that is not over has a crewed ship on each side and waits for at least one of them.
"""

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.messages import chosen
from starkeeper.core.names import suggestion
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.ids import by_path, repeated, require_distinct
from starkeeper.engine.narrator import Narrator, concealed
from starkeeper.gen.empires.v1.battle_pb import (
    Action,
    Battle,
    Course,
    Event,
    EventKind,
    LegalAction,
    Manoeuvre,
    Order,
    Override,
    Phase,
    ShipStatus,
)
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.systems.empires.battle import aftermath, policy
from starkeeper.systems.empires.battle.actions import (
    KINDS,
    RULES,
    legal_manoeuvres,
    legal_orders,
    may_target,
    objection,
)
from starkeeper.systems.empires.battle.exchange import carry_out
from starkeeper.systems.empires.battle.fleets import Side, Warship, opposed
from starkeeper.systems.empires.battle.harm import Log, deal, set_status, suffer_critical
from starkeeper.systems.empires.catalog import BANDS, EXTREME, RANGES, Chart

LAST_ROUND = 1_000_000
_MANOEUVRE, _OVER = Phase.MANOEUVRE, Phase.OVER
_STEPS = {Course.CLOSE: -1, Course.OPEN: 1}


class FleetBattle:
    def __init__(self, state: Battle, twin: "FleetBattle | None" = None) -> None:
        """`twin` is a battle whose state this one is a copy of, and which has checked it."""
        self.state = state
        self.chart: Chart = twin.chart if twin else Chart(state.options)
        self.range = RANGES.find(state.range, "range")
        state.range = self.range.name
        self.sides: tuple[Side, Side] = opposed(state.fleets, self.chart, twin.sides if twin else ())
        self.ships = {ship.id: ship for side in self.sides for ship in side.ships}
        if twin is None:
            self._check_ships()
        self.events: list[Event] = []
        self._plan: dict[str, Order] = {}
        self._automatic = Action()
        """Stands for the next order of the policy's plan."""
        self._waiting: dict[str, Warship] = {}
        self._call_for_choices()

    def _check_ships(self) -> None:
        if twice := repeated(ship.id for side in self.sides for ship in side.ships):
            raise invalid("INVALID_STATE", f"Two ships have the id {quoted(twice)}. Give each its own.", "fleets")
        fleets = [[one.ship for one in fleet.combatants] for fleet in self.state.fleets]
        require_distinct(
            by_path("fleets[0].combatants", fleets[0], "ship") | by_path("fleets[1].combatants", fleets[1], "ship")
        )
        for ship in self.ships.values():
            self._check_references(ship)

    def _check_references(self, ship: Warship) -> None:
        order, named = ship.state.order, [ship.state.towed_by] if ship.state.towed_by else []
        if order and RULES[order.kind].suits:
            named += [order.target, *(aim.target for aim in order.aims)]
        for each in named:
            if each not in self.ships or each == ship.id:
                message = f"The order or tow of {quoted(ship.id)} names {quoted(each)}, which is no other ship here."
                raise invalid("INVALID_STATE", message, "fleets")

    @property
    def over(self) -> bool:
        return self.state.phase == _OVER

    def apply(self, action: Action, roll: Narrator) -> None:
        if action is self._automatic:
            self._waiting.pop(action.actor).state.order = self._plan[action.actor]
            if self._waiting:
                return
        elif action.override is not None:
            self._override(action.override, action.target, Log(self.state, self.events, roll))
            self._call_for_choices()
        else:
            ship = self._ship(action.actor, "actor")
            if not ship.can_act:
                raise not_allowed("CANNOT_ACT", f"{quoted(ship.id)} has no crew, or is out of the battle.", "actor")
            if not self.ready_for(action):
                message = f"The battle does not wait for this from {quoted(ship.id)}. {self._summary()}"
                raise not_allowed("NOT_YOUR_TURN", message, "actor")
            if action.manoeuvre is None:
                ship.state.order = self._order(ship, action)
            elif action.has_field("raise_shield"):
                raise invalid("INVALID_FIELD", "Set the shield with an order, not a manoeuvre.", "raiseShield")
            else:
                ship.side.fleet.course = action.manoeuvre.course
            del self._waiting[ship.id]
            if self._waiting:
                return
        self.move_on(roll)

    def ready_for(self, order: Action) -> bool:
        if order.override is not None or order.actor not in self.ships:
            return True  # An unknown id is refused at once, not left to wait for ever.
        return order.actor in self._waiting and (order.manoeuvre is not None) == (self.state.phase == _MANOEUVRE)

    def policy(self) -> Action:
        ship = next(iter(self._waiting.values()))
        if self.state.phase == _MANOEUVRE:
            course = policy.course_for(ship.side, self.range, self.chart)
            return Action(actor=ship.id, manoeuvre=Manoeuvre(course=course))
        if ship.id not in self._plan:
            self._plan |= policy.orders_for(ship.side, self.range)
        self._automatic.actor = ship.id
        return self._automatic

    def call_stalemate(self, roll: Narrator) -> None:
        self.state.stalemate = True
        self._end(None, Log(self.state, self.events, roll))

    def move_on(self, roll: Narrator) -> None:
        """Play whatever needs no choice. The orders phase always has one, so this loops thrice at most."""
        log = Log(self.state, self.events, roll)
        while not self.over:
            standing = [side for side in self.sides if side.fighting]
            if len(standing) < 2:
                self._end(standing[0] if standing else None, log)
            elif self._waiting:
                return
            elif self.state.phase == _MANOEUVRE:
                self._manoeuvre(log)
            else:
                roll.cite("rounds")
                carry_out(self.ships, self.range, self.chart, log)
                if all(side.fighting for side in self.sides):
                    self.state.round, self.state.phase = min(self.state.round + 1, LAST_ROUND), Phase.MANOEUVRE
            self._call_for_choices()

    def _call_for_choices(self) -> None:
        for ship in self.ships.values():
            tug = ship.state.towed_by and self.ships[ship.state.towed_by]
            if tug and not self.over and not (tug.can_tow and tug.state.status == ship.state.status):
                ship.state.towed_by = ""
        if self.state.phase == _MANOEUVRE:
            waiting = [side.fighting[0] for side in self.sides if not side.fleet.course and side.steers]
        else:
            waiting = (
                [] if self.over else [ship for ship in self.ships.values() if ship.can_act and not ship.state.order]
            )
        self._waiting, self._plan = {ship.id: ship for ship in waiting}, {}

    def _ship(self, ship_id: str, field: str) -> Warship:
        if ship_id not in self.ships:
            hint = suggestion(ship_id, (ship.id for ship in self.ships.values() if not ship.hidden))
            raise invalid("UNKNOWN_ID", f"No ship in the battle has the id {quoted(ship_id)}.{hint}", field)
        return self.ships[ship_id]

    def _order(self, ship: Warship, action: Action) -> Order:
        kind = KINDS[type(chosen(action))]
        rule = RULES[kind]
        if error := objection(kind, ship, self.range):
            raise error
        order = Order()
        order.kind, order.target = kind, action.target if rule.suits else ""
        targets = {"target": action.target} if rule.suits else {}
        for place, aim in enumerate(action.fire.aims if action.fire else ()):
            if aim.fitting not in (ready := [gun.fitting.id for gun in ship.reaching(self.range)]):
                message = f"{quoted(aim.fitting)} is not a weapon that can fire now. Aim {listing(ready, 'or')}."
                raise not_allowed("ILLEGAL_ACTION", message, f"fire.aims[{place}].fitting")
            targets[f"fire.aims[{place}].target"] = aim.target
            order.aims.append(aim)
        for field, target in targets.items():
            if not target or not may_target(kind, ship, self._ship(target, field)):
                raise not_allowed("INVALID_TARGET", f"Choose a target in the battle: {rule.wanted}.", field)
        if action.has_field("raise_shield"):
            if action.raise_shield and not ship.shield_left:
                raise not_allowed("ILLEGAL_ACTION", "The ship has no working shield to raise.", "raiseShield")
            order.raise_shield = action.raise_shield
        return order

    def _manoeuvre(self, log: Log) -> None:
        log.roll.cite("battle-range")
        courses = {side: side.fleet.course or Course.HOLD for side in self.sides if side.steers}
        for side in self.sides:
            side.fleet.clear_field("course")
        pull = sum(_STEPS.get(course, 0) for course in courses.values())
        steps = max(0, self.range.steps + (pull > 0) - (pull < 0))
        opening = self._describe(courses) if log.roll.explains else ""
        if steps <= EXTREME.steps:
            self.state.phase = Phase.ORDERS
            self._set_range(BANDS[steps].name, opening, log)
            return
        log.note(EventKind.RANGE, f"{opening} The range opens past Extreme.")
        for side, course in courses.items():
            if course == Course.OPEN:
                aftermath.withdraw(side, log)

    def _describe(self, courses: dict[Side, Course]) -> str:
        wishes = listing(f"{side.name} {course.name.lower()}s" for side, course in courses.items())
        secret = concealed(*(ship.ship for ship in self.ships.values()))
        speeds = "" if secret else " at speed " + " against ".join(str(side.speed) for side in self._by_speed())
        return f"Round {self.state.round}: {wishes + speeds if courses else 'neither side can move'}."

    def _by_speed(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: -side.speed)

    def _set_range(self, name: str, cause: str, log: Log) -> None:
        self.range = RANGES.find(name, "override.range")
        self.state.range = self.range.name
        log.note(EventKind.RANGE, f"{cause} The range is {self.range.name}.", range=self.range.name)

    def _override(self, change: Override, target: str, log: Log) -> None:
        if change.range:
            self._set_range(change.range, "The referee moves the fleets.", log)
            for ship in self.ships.values():
                if ship.state.order and objection(ship.state.order.kind, ship, self.range):
                    ship.state.order = None
        if change.standing_orders is not None:
            side = self._ship(target, "target").side
            with within("override.standingOrders"):
                side.set_orders(change.standing_orders)
            log.roll.say(f"{side.name} has new standing orders.", secret=True)
        if change.damage or change.critical or change.status:
            self._override_ship(change, self._ship(target, "target"), log)
        if change.end:
            self._end(None, log)

    def _override_ship(self, change: Override, ship: Warship, log: Log) -> None:
        if ship.damage.destroyed:
            raise not_allowed("INVALID_TARGET", f"{quoted(ship.id)} is destroyed. Choose another ship.", "target")
        if change.damage:
            deal(change.damage, ship, log)
        if change.critical and not ship.damage.destroyed:
            suffer_critical(ship, log, row=change.critical, cause=", by the referee's word")
        if change.status not in (ShipStatus.UNSPECIFIED, ship.state.status) and not ship.damage.destroyed:
            set_status(ship, change.status, log)

    def _end(self, winner: Side | None, log: Log) -> None:
        self.state.phase, self.state.winners, self._waiting = Phase.OVER, [winner.name] if winner else [], {}
        aftermath.clear_the_field(self.sides, winner, log)
        log.note(EventKind.END, self._summary())

    def _summary(self) -> str:
        state = self.state
        if self.over:
            return aftermath.outcome(state)
        sides = listing(dict.fromkeys(ship.side.name for ship in self._waiting.values()))
        seen = sum(not ship.hidden for ship in self._waiting.values())
        orders = f"orders for {counted(seen, 'ship')}" if seen else "orders"
        wanted = "a course" if state.phase == _MANOEUVRE else orders
        return f"Round {self.state.round}, at {state.range} range: waiting for {wanted} from {sides}."

    def turn(self) -> Turn:
        return Turn(
            round=self.state.round,
            actors=list(self._waiting),
            over=self.over,
            stalemate=self.state.stalemate,
            winners=self.state.winners if self.over else [],
            summary=self._summary(),
        )

    def legal_actions(self) -> list[LegalAction]:
        offers = legal_manoeuvres if self.state.phase == _MANOEUVRE else legal_orders
        return [legal for ship in self._waiting.values() for legal in offers(ship, self.range)]
