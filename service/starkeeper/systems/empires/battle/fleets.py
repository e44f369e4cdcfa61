"""A battle's ships and sides, with the figures that play needs. Building them checks the state."""

from collections.abc import Sequence

from starkeeper.core.errors import invalid, within
from starkeeper.core.names import name_key
from starkeeper.gen.empires.v1.battle_pb import Combatant, Fleet, ShipStatus, StandingOrders
from starkeeper.gen.empires.v1.catalog_pb import Role
from starkeeper.gen.empires.v1.ship_pb import Commander
from starkeeper.secrecy import subjects
from starkeeper.secrecy.subjects import SHIPS, Subject
from starkeeper.systems.empires.catalog import RANGES, Chart, Range, government
from starkeeper.systems.empires.rules.firepower import Firepower, Gun, armament_of, combined
from starkeeper.systems.empires.rules.ships import Vessel


class Warship(Vessel, Subject):
    def __init__(self, state: Combatant, side: "Side", chart: Chart, twin: Vessel | None = None) -> None:
        assert state.ship is not None
        self.state = state
        self.side = side
        self._chart = chart
        state.status = state.status or ShipStatus.ACTIVE
        Vessel.__init__(self, state.ship, chart, twin)
        Subject.__init__(self, state.id, self.ship.name, self.ship, stand_ins=SHIPS)
        if self.damage.destroyed:
            state.status = ShipStatus.DESTROYED
            self.recount()
        state.shield_lost = min(state.shield_lost, self.figures.shield)
        state.shield_raised = state.shield_raised and self.shield_left > 0

    def recount(self) -> None:
        """Work the figures out again. Call this after any damage, and after a change of status."""
        super().recount()
        self.is_active = self.state.status == ShipStatus.ACTIVE
        self.can_act = self.is_active and self.crewed
        self._by_range, self.firepower = armament_of(self.guns, self._chart)
        self.side.recount()

    @property
    def rated_commander(self) -> Commander | None:
        commander = self.ship.commander
        return commander if commander and commander.has_field("rating") and not commander.killed else None

    @property
    def shield_left(self) -> int:
        return 0 if self.damage.shield_damaged else self.figures.shield - self.state.shield_lost

    @property
    def beaten(self) -> bool:
        """Whether its surrender may be demanded (ruling `surrender`)."""
        crippled = self.figures.boxes * 2 <= self.figures.max_boxes or not self.guns or not self.drive_works
        return self.can_act and crippled and not self.state.refused_surrender

    @property
    def needs_tow(self) -> bool:
        afloat = not self.damage.destroyed and not self.ship.orbital_base
        return afloat and not self.figures.can_jump and not self.state.towed_by

    @property
    def can_tow(self) -> bool:
        return self.figures.can_jump and self.has_working(Role.TRACTOR)

    def reaching(self, at: Range) -> Sequence[Gun]:
        """Return the guns that the ship can fire now at this range."""
        return () if self.state.fire_control_out else self._by_range[at.steps]


class Side(subjects.Side):
    enemy: "Side"

    def __init__(self, fleet: Fleet, chart: Chart, twin: "Side | None" = None) -> None:
        self.fleet = fleet
        self.ships: list[Warship] = []
        super().__init__(fleet.side, self.ships)
        self.government = government(fleet.government)
        fleet.government = self.government.name
        with within("standingOrders"):
            self.set_orders(fleet.standing_orders or StandingOrders())
        self._fighting: list[Warship] | None = None
        self._speeds: list[int] | None = None
        self._firepower: Firepower | None = None
        for place, combatant in enumerate(fleet.combatants):
            if twin is not None:
                self.ships.append(Warship(combatant, self, chart, twin.ships[place]))
                continue
            with within(f"combatants[{place}].ship"):
                self.ships.append(Warship(combatant, self, chart))
        self._commanded = [ship for ship in self.ships if ship.rated_commander]
        self.has_secrets = subjects.concealed(*self.ships)

    def set_orders(self, orders: StandingOrders) -> None:
        orders.range = RANGES.find(orders.range, "range").name if orders.range else ""
        self.orders = self.fleet.standing_orders = orders
        self.may_demand = orders.demand_surrender or not orders.has_field("demand_surrender")
        self.always_demands = self.may_demand and (orders.demand_surrender or self.government.restrained)
        self.may_withdraw = orders.has_field("withdraw_at")

    def recount(self) -> None:
        self._fighting = self._speeds = self._firepower = None

    @property
    def fighting(self) -> list[Warship]:
        if self._fighting is None:
            self._fighting = [ship for ship in self.ships if ship.can_act]
        return self._fighting

    @property
    def flagship(self) -> Warship:
        """The first ship that can act. The referee's hidden ships count last, since steering would give one away."""
        fighting = self.fighting
        if not self.has_secrets:
            return fighting[0]
        return next((ship for ship in fighting if ship.controllers or not ship.is_hidden()), fighting[0])

    @property
    def firepower(self) -> Firepower:
        if self._firepower is None:
            self._firepower = combined(*[ship.firepower for ship in self.fighting])
        return self._firepower

    @property
    def speeds(self) -> list[int]:
        """The speeds of the side's fighting ships, slowest first; `[0]` if it has none."""
        if self._speeds is None:
            self._speeds = sorted([ship.figures.speed for ship in self.fighting]) or [0]
        return self._speeds

    @property
    def speed(self) -> int:
        return self.speeds[0]

    @property
    def command(self) -> int:
        """The rating of its best commander (ruling `commander-ratings`)."""
        ratings = [one.rating for ship in self._commanded if ship.can_act and (one := ship.rated_commander)]
        return max(ratings) + self.government.commander_bonus if ratings else 0

    @property
    def moves(self) -> bool:
        return self.speeds[-1] > 0

    @property
    def is_outmanoeuvred(self) -> bool:
        """Whether it is as fast as the enemy, but has the worse commander."""
        enemy = self.enemy
        if not enemy._commanded:
            return False
        return enemy.command > self.command and self.speed == enemy.speed and self.moves and enemy.moves

    @property
    def steers(self) -> bool:
        """Whether the side gets to choose a course (rulings `battle-range` and `rounds`)."""
        speeds = self.speeds
        return speeds[-1] > 0 and speeds[0] >= self.enemy.speeds[0] and not self.is_outmanoeuvred


def sides_of(fleets: Sequence[Fleet], chart: Chart, twins: Sequence[Side] = ()) -> tuple[Side, Side]:
    sides = []
    for number, fleet in enumerate(fleets):
        with within(f"fleets[{number}]"):
            sides.append(Side(fleet, chart, twins[number] if twins else None))
    first, second = sides
    if name_key(first.name) == name_key(second.name):
        raise invalid("INVALID_STATE", "The two fleets have the same side. Name them apart.", "fleets[1].side")
    first.enemy = second
    second.enemy = first
    return first, second
