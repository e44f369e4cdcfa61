"""A battle's round: a manoeuvre phase and then an orders phase.

Between calls, a battle that is not over has a crewed ship on each side, and waits for at least one ship.
"""

from collections.abc import Iterable
from functools import partial

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.engine.rules import Candidate, Ending, Fate, Move, Rules
from starkeeper.gen.empires.v1.battle_pb import Action, Battle, Course, EventKind, Order, Override, Phase, ShipStatus
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.subjects import Reader, Words
from starkeeper.systems.empires.battle import aftermath, offers, policy, receipts
from starkeeper.systems.empires.battle.actions import checked_order, find_ship, objection
from starkeeper.systems.empires.battle.exchange import carry_out
from starkeeper.systems.empires.battle.fleets import Side, Warship, sides_of
from starkeeper.systems.empires.battle.harm import deal, set_status, suffer_critical
from starkeeper.systems.empires.battle.log import Log
from starkeeper.systems.empires.catalog import BANDS, EXTREME, RANGES, Chart, Range, shared_chart

LAST_ROUND = 1_000_000
_STEPS = {Course.CLOSE: -1, Course.OPEN: 1}


class BattleRules(Rules[Warship, Action]):
    state: Battle

    def __init__(self, state: Battle, roll: Narrator, twin: "BattleRules | None" = None) -> None:
        """In a forecast, `state` is a copy of the state of `twin`, whose checks need not be repeated."""
        self.state = state
        self.chart: Chart = twin.chart if twin else shared_chart(state.options)
        self.range = RANGES.find(state.range, "range")
        state.range = self.range.name
        self.sides: tuple[Side, Side] = sides_of(state.fleets, self.chart, twin.sides if twin else ())
        self.ships = {ship.id: ship for side in self.sides for ship in side.ships}
        self._log = Log(state, roll)
        self._waiting: dict[str, Warship] = {}
        self._plan: dict[str, Order] = {}
        """Automatic play's orders for this round, by ship id. They are planned for a whole side at once."""
        self._given: dict[Warship, Words] = {}
        """The orders that the caller has given during this call and this round, in words."""
        self._is_settled = False

    def waiting(self) -> Iterable[Warship]:
        return self._waiting.values()

    def candidates(self, actor: Warship) -> Iterable[Candidate]:
        if self.state.phase == Phase.MANOEUVRE:
            return offers.courses(actor, self.range)
        return offers.orders(actor, self.range)

    def check(self, action: Action) -> Move:
        if action.override is not None:
            return Move(None, partial(self._override, action.override, action.target))
        ship = find_ship(self.ships, action.actor, "actor")
        with refusals_about(ship):
            if not ship.can_act:
                raise not_allowed("CANNOT_ACT", f"{quoted(ship.id)} has no crew, or is out of the battle.", "actor")
            if not self.is_due(action):
                raise self._not_now(ship)
            if action.manoeuvre is None:
                return Move(ship, partial(self._take_order, ship, checked_order(ship, action, self.ships, self.range)))
            if action.has_field("raise_shield"):
                raise invalid("INVALID_FIELD", "Set the shield with an order, not a manoeuvre.", "raiseShield")
        return Move(ship, partial(self._take_course, ship, action.manoeuvre.course))

    def _not_now(self, ship: Warship) -> Exception:
        def words(reader: Reader) -> str:
            return f"The battle does not wait for this from {quoted(ship.id)}. {self.summary(reader)}"

        return addressed(not_allowed("NOT_YOUR_TURN", words(Reader()), "actor"), about=self.ships.values(), plain=words)

    def is_due(self, order: Action) -> bool:
        if order.override is not None or order.actor not in self.ships:
            return True  # An unknown id is refused at once, not left to wait for ever.
        return order.actor in self._waiting and (order.manoeuvre is not None) == (self.state.phase == Phase.MANOEUVRE)

    def policy(self, actor: Warship) -> Move:
        if self.state.phase == Phase.MANOEUVRE:
            return Move(actor, partial(self._set_course, actor, policy.course_for(actor.side, self.range)))
        if not self._log.roll.explains:  # A forecast never stops between one ship's order and the next.
            return Move(actor, partial(self._order_fleet, actor.side))
        if actor.id not in self._plan:
            self._plan |= policy.orders_for(actor.side, self.range)
        return Move(actor, partial(self._give_order, actor, self._plan[actor.id]))

    def _take_course(self, flagship: Warship, course: Course) -> None:
        self._given[flagship] = receipts.course_words(course, self.range)
        self._set_course(flagship, course)

    def _take_order(self, ship: Warship, order: Order) -> None:
        self._given[ship] = receipts.order_words(order, self.ships)
        self._give_order(ship, order)

    def write_back(self) -> None:
        for side in self.sides:
            if not side.fleet.course:
                side.fleet.clear_field("course")
            if not side.fleet.opening:
                side.fleet.clear_field("opening")
        self._tell_orders()

    def _tell_orders(self) -> None:
        """Confirm each order that has not been carried out yet, and each player's order that caused no event."""
        roll = self._log.roll
        acted = {event.actor for event in roll.events}
        with roll.if_known(self.state):
            for ship, deed in self._given.items():
                waits = ship.state.order or ship.side.fleet.course
                if waits or (ship.controllers and ship.id not in acted):
                    receipts.tell_order(ship, deed, roll)

    def _set_course(self, flagship: Warship, course: Course) -> None:
        flagship.side.fleet.course = course
        del self._waiting[flagship.id]

    def _give_order(self, ship: Warship, order: Order) -> None:
        ship.state.order = order
        del self._waiting[ship.id]

    def _order_fleet(self, side: Side) -> None:
        for ship_id, order in policy.orders_for(side, self.range).items():
            if ship := self._waiting.pop(ship_id, None):
                ship.state.order = order

    def settle(self) -> None:
        """Play on until a ship has a choice. The orders phase always has one, so this loops at most three times."""
        if self._is_settled and self._waiting:
            return
        self._is_settled = True
        while self.state.phase != Phase.OVER:
            standing = [side for side in self.sides if side.fighting]
            if len(standing) < 2:
                self._end(standing[0] if standing else None)
            elif self._waiting:
                return
            elif self.state.phase == Phase.MANOEUVRE:
                self._manoeuvre()
            else:
                self._log.roll.cite("rounds")
                carry_out(self.ships, self.range, self.chart, self._log)
                if all(side.fighting for side in self.sides):
                    self.state.round = min(self.state.round + 1, LAST_ROUND)
                    self.state.phase = Phase.MANOEUVRE
            self.call_for_choices()

    def ending(self) -> Ending | None:
        return Ending(self.state.winners, self.state.stalemate) if self.state.phase == Phase.OVER else None

    def call_stalemate(self) -> None:
        self.state.stalemate = True
        self._end(None)

    def summary(self, reader: Reader) -> str:
        state = self.state
        if self.ending():
            return aftermath.outcome(
                state, "".join(reader.name(one) for one in self.sides if one.name in state.winners)
            )
        opening = f"Round {state.round}, at {state.range} range: waiting for"
        seen = [ship for ship in self._waiting.values() if reader.sees(ship)]
        if not seen:
            return f"{opening} the referee."
        sides = listing(map(reader.name, dict.fromkeys(ship.side for ship in seen)))
        wanted = "a course" if state.phase == Phase.MANOEUVRE else f"orders for {counted(len(seen), 'ship')}"
        return f"{opening} {wanted} from {sides}."

    def fates(self) -> Iterable[Fate]:
        for ship in self.ships.values():
            status = ship.state.status
            fallen = not ship.can_act and status != ShipStatus.WITHDRAWN
            yield Fate(
                ship.id, ship.ship.external_id, ship.name, ship.side.name, fallen, status == ShipStatus.DESTROYED
            )

    def drop_impossible_orders(self) -> None:
        """Cancel each order that the ship's state or the range now forbids, so that the ship is asked again."""
        for ship in self.ships.values():
            if ship.state.order and objection(ship.state.order.kind, ship, self.range):
                ship.state.order = None

    def call_for_choices(self) -> None:
        """Release the tows that can no longer hold, and work out which ships the phase waits for."""
        phase = self.state.phase
        for ship in self.ships.values():
            tug = ship.state.towed_by and self.ships[ship.state.towed_by]
            if tug and phase != Phase.OVER and not (tug.can_tow and tug.state.status == ship.state.status):
                ship.state.towed_by = ""
        waiting = []
        if phase == Phase.MANOEUVRE:
            waiting = [side.flagship for side in self.sides if not side.fleet.course and side.steers]
        elif phase == Phase.ORDERS:
            waiting = [ship for ship in self.ships.values() if ship.can_act and not ship.state.order]
        self._waiting = {ship.id: ship for ship in waiting}
        self._plan = {}

    def _manoeuvre(self) -> None:
        self._log.roll.cite("battle-range")
        courses = {side: side.fleet.course or Course.HOLD for side in self.sides if side.steers}
        for side in self.sides:
            side.fleet.course = Course.UNSPECIFIED  # Clearing it here would add 5% to a forecast.
            side.fleet.opening = courses.get(side) == Course.OPEN
            if side.is_outmanoeuvred:
                self._log.roll.cite("commander-ratings")
        self._given.clear()  # The line about the range already says what the courses were.
        pull = sum(_STEPS.get(course, 0) for course in courses.values())
        steps = max(0, self.range.steps + max(-1, min(1, pull)))
        if steps <= EXTREME.steps:
            self.state.phase = Phase.ORDERS
            self._set_range(BANDS[steps])
            if self._log.roll.explains:
                ending = f"The range is {self.range.name}."
                self._log.tell(EventKind.RANGE, partial(self._describe, courses, ending), range=self.range.name)
            return
        self._log.tell(EventKind.RANGE, partial(self._describe, courses, "The range opens past Extreme."))
        for side, course in courses.items():
            if course == Course.OPEN:
                aftermath.withdraw(side, self._log)

    def _describe(self, courses: dict[Side, Course], ending: str, reader: Reader) -> str:
        seen = {side: course for side, course in courses.items() if reader.sees(side)}
        wishes = listing(f"{side.name} {course.name.lower()}s" for side, course in seen.items())
        if courses and all([reader.knows(ship) for ship in self.ships.values()]):  # noqa: C419 - the reader notes each ship asked about
            speeds = sorted((side.speed for side in self.sides), reverse=True)
            wishes += f" at speed {speeds[0]} against {speeds[1]}"
            if bested := next((side for side in self.sides if side.is_outmanoeuvred), None):
                wishes += f" and command {bested.enemy.command} against {bested.command}"
        in_view = [side for side in self.sides if reader.sees(side)]
        if not wishes and len(in_view) < len(self.sides):
            return f"Round {self.state.round}. {ending}"
        return f"Round {self.state.round}: {wishes or 'neither side can move'}. {ending}"

    def _set_range(self, at: Range) -> None:
        self.range = at
        self.state.range = at.name

    def _override(self, change: Override, target: str) -> None:
        log = self._log
        if change.range:
            self._set_range(RANGES.find(change.range, "override.range"))
            line = f"The referee moves the fleets. The range is {self.range.name}."
            log.tell(EventKind.RANGE, lambda _: line, range=self.range.name)
            self.drop_impossible_orders()
        if change.standing_orders is not None:
            side = find_ship(self.ships, target, "target").side
            with within("override.standingOrders"):
                side.set_orders(change.standing_orders)
            with log.roll.secretly():
                log.roll.say(f"{side.name} has new standing orders.", about=[side])
        if change.damage or change.critical or change.status:
            self._override_ship(change, find_ship(self.ships, target, "target"))
        if change.end:
            self._end(None)
        self.call_for_choices()
        self._is_settled = False

    def _override_ship(self, change: Override, ship: Warship) -> None:
        if ship.damage.destroyed:
            raise not_allowed("INVALID_TARGET", f"{quoted(ship.id)} is destroyed. Choose another ship.", "target")
        if change.damage:
            deal(change.damage, ship, self._log)
        if change.critical and not ship.damage.destroyed:
            suffer_critical(ship, self._log, row=change.critical, cause=", by the referee's word")
        if change.status not in (ShipStatus.UNSPECIFIED, ship.state.status) and not ship.damage.destroyed:
            set_status(ship, change.status, self._log)

    def _end(self, winner: Side | None) -> None:
        self.state.phase = Phase.OVER
        self.state.winners = [winner.name] if winner else []
        self._waiting = {}
        aftermath.clear_the_field(self.sides, winner, self._log)
        self._log.tell(EventKind.END, News(Weight.ENDING, self.summary))
