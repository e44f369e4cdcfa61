"""A ship's turn as commands, and a list of what its stations have done so far.

Each order has its own command while there is room. If a ship would have more than ten commands, some orders of one
station are folded into a single command, which asks which order is meant.
"""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice
from starkeeper.engine.views.scenes import GivenOrder
from starkeeper.gen.onedice.v1.battle_pb import BattleCourse
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.ship_pb import ShipStation
from starkeeper.secrecy.subjects import Subject, Thing
from starkeeper.systems.onedice.battle.actions import Slot, rule_of
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship, range_words
from starkeeper.systems.onedice.battle.turns import BattleRules
from starkeeper.systems.onedice.rules.ships.vessels import naming
from starkeeper.systems.onedice.stations import posts_for, station_for
from starkeeper.systems.onedice.views.known_officers import is_concealed, strangers_at
from starkeeper.systems.onedice.views.ships.battle_orders import Order, possible_orders

MOST_COMMANDS = 10
_FOLDS = (
    ("sensors", {"scan", "hide", "teleport"}),
    ("force", {"ram", "tractor"}),
    ("approach", {"close-in", "lock-on"}),
    ("manoeuvre", {"approach", "flee"}),
    ("helm", {"manoeuvre", "force"}),
    ("send", {"board", "launch"}),
)
"""Each new command's key, and the keys that it replaces. They are applied in order until ten commands are left."""
_LABELS = {
    "guns": "Fire the guns",
    "torpedoes": "Fire torpedoes",
    "tractor": "Use the tractor beam",
    "give-up": "Surrender or abandon ship",
    "sensors": "Work the sensors",
    "force": "Ram, or use the tractor beam",
    "approach": "Close in or dock",
    "manoeuvre": "Manoeuvre",
    "helm": "Fly the ship",
    "send": "Send in the crew, or launch fighters",
}
_ANY_STATION = "Any station"
_TRACTOR_WAYS = "pull a foe one band nearer, or push it one further off"


def offers(rules: BattleRules, me: Warship) -> list[Offer]:
    bridge = _Bridge(rules.scene, me)
    commands = _fold(bridge.orders)
    usual = bridge.usual()
    ranked = sorted(commands.items(), key=lambda entry: usual not in entry[1])
    return [bridge.offer(key, orders) for key, orders in ranked]


def _fold(orders: list[Order]) -> dict[str, list[Order]]:
    keys = [order.key for order in orders]
    for folded, parts in _FOLDS:
        if len(set(keys)) > MOST_COMMANDS:
            keys = [folded if key in parts else key for key in keys]
    commands: dict[str, list[Order]] = {}
    for key, order in zip(keys, orders, strict=True):
        commands.setdefault(key, []).append(order)
    return {_own_key(key, together): together for key, together in commands.items()}


def _own_key(key: str, orders: list[Order]) -> str:
    """Return a folded command's key. If only one kind of order was folded into it, it keeps that order's key."""
    return orders[0].key if len({order.key for order in orders}) == 1 else key


class _Bridge:
    """One ship's orders, and who can give each."""

    def __init__(self, scene: Scene, me: Warship) -> None:
        self.scene = scene
        self.me = me
        self.orders = possible_orders(scene, me)

    def usual(self) -> Order:
        """Return the order to list first, which is the one that a player most likely wants."""
        me = self.me
        by_key = {order.key: order for order in reversed(self.orders)}
        wanted = []
        if not self.scene.known_foes(me):
            wanted = ["repair", "scan"]
        elif me.state.course == BattleCourse.FLEEING or not me.ship.weapons:
            wanted = ["flee", "cast-off"]
        shots = [order for order in self.orders if order.action.fire and any(map(order.worth, order.foes.values()))]
        best = [by_key.get("board"), *map(by_key.get, wanted), *shots]
        best += map(by_key.get, ["launch", "close-in", "repair", "hold"])
        return next(filter(None, best))

    def offer(self, key: str, orders: list[Order]) -> Offer:
        first = orders[0]
        posts = posts_for(self.me.ship, orders[0].action)
        targets = self._targets(orders)
        return Offer(
            key,
            first.label if len(orders) == 1 else _LABELS[key],
            partial(self._action, first),
            help=self._help(orders),
            group=self._group(first),
            actor=self.me,
            targets=targets,
            target_help=partial(self._target_help, orders),
            questions=self._questions(orders, is_aimed=targets is not None),
            confirm=partial(self._confirm, orders),
            chance=partial(self._chance, first),
            chance_about=[*self._strangers(self.me, posts), *self._all_opponents(orders)],
        )

    def _group(self, order: Order) -> str:
        posts = posts_for(self.me.ship, order.action)
        return enum_words(posts[0]) if posts else _ANY_STATION

    def _targets(self, orders: list[Order]) -> list[Subject | Option] | None:
        """Return a command's targets.

        If some of its orders take no target, the ship itself is listed as "No target".
        """
        scene = self.scene
        me = self.me
        if not (foes := {foe.id: foe for order in orders for foe in order.foes.values()}):
            return None

        def rank(foe: Warship) -> tuple[int, float, bool, int]:
            place, order = next((place, order) for place, order in enumerate(orders) if foe.id in order.foes)
            return place, -order.worth(foe), not foe.can_fight, scene.range(me, foe)

        targets: list[Subject | Option] = [*sorted(foes.values(), key=rank)]
        if unaimed := [_as_a_clause(order) for order in orders if not order.foes]:
            itself = Option(me.id, "No target", me, f"To {listing(unaimed, 'or')}")
            targets.insert(len(targets) if orders[0].foes else 0, itself)
        return targets

    def _target_help(self, orders: list[Order], foe: Warship) -> str:
        notes = [range_words(self.scene.range(self.me, foe)).capitalize()]
        if not foe.can_fight:
            notes.append("a hulk")
        first = next(order for order in orders if foe.id in order.foes)
        if note := first.note(foe):
            notes.append(note)
        return "; ".join(notes)

    def _questions(self, orders: list[Order], *, is_aimed: bool) -> list[Question]:
        questions = {question.key: question for order in orders for question in order.questions}
        if len(orders) == 1:
            return list(questions.values())
        options = [Option(_value(order), order.label, order, self._help([order])) for order in orders]
        return [choice("order", "Which", options, depends_on=TARGET if is_aimed else ""), *questions.values()]

    def _action(self, first: Order, answers: Answers) -> BattleAction | None:
        order: Order = answers.get("order", first)
        if order.foes and answers.target_id not in order.foes:
            return None
        if not order.foes and answers.target_id not in ("", self.me.id):
            return None
        action = order.answered(answers) if order.answered else copy_of(order.action)
        action.target = answers.target_id if order.foes else ""
        return action

    def _help(self, orders: list[Order]) -> str:
        if len(orders) > 1:
            is_tractor = all(order.key == "tractor" for order in orders)
            ways = _TRACTOR_WAYS if is_tractor else listing(map(_as_a_clause, orders), "or")
            costs = {self._cost(order) for order in orders}
            return f"Choose whether to {ways}. {costs.pop() if len(costs) == 1 else ''}".strip()
        return f"{orders[0].help} {self._cost(orders[0])}".strip()

    def _cost(self, order: Order) -> str:
        if order.key in ("hold", "give-up"):
            return ""
        if self.me.state.has_surprise:
            return "It uses up your surprise, and your turn is still to come."
        if rule_of(order.action).slot == Slot.MANOEUVRE:
            return "It is the turn's one manoeuvre."
        return "It ends the turn." if self._ends_turn(order) else "The turn goes on."

    def _ends_turn(self, order: Order) -> bool:
        act = Act(self.scene, self.me, order.action, self.me)
        return not self.me.state.has_surprise and rule_of(order.action).ends_turn(act)

    def _confirm(self, orders: list[Order], viewer: str | None) -> str:
        if len({order.confirm for order in orders}) == 1:
            warnings = [orders[0].confirm] if orders[0].confirm else []
        else:
            warnings = [f"If you {_as_a_clause(one)}: {one.confirm}" for one in orders if one.confirm]
        enders = [order for order in orders if self._ends_turn(order) and order.key != "give-up"]
        if enders and (waiting := self._still_to_act(enders[0], viewer)):
            what = "This" if len(enders) == len(orders) else f"To {listing(map(_as_a_clause, enders), 'or')}"
            warnings.append(f"{what} ends the whole ship's turn, and {listing(waiting)} could still act.")
        return " ".join([*warnings, "Go ahead?"]) if warnings else ""

    def _still_to_act(self, ender: Order, viewer: str | None) -> list[str]:
        """Name the other players' stations that would lose an action if the turn ended now."""
        is_attack = _is_attack(ender)
        lost = [order for order in self.orders if self._comes_first(order) or (_is_attack(order) and not is_attack)]
        others = [order for order in lost if (givers := self._givers(order)) and viewer not in givers]
        return list(dict.fromkeys(map(self._group, others)))

    def _comes_first(self, order: Order) -> bool:
        """Whether an order could be given before the main action.

        A ship can nearly always hail, so hailing counts only if a player holds that station.
        """
        if order.key == "hail":
            station = station_for(self.me.ship, order.action)
            return bool(station.holders) and not station.is_shared
        return not self._ends_turn(order)

    def _givers(self, order: Order) -> set[str]:
        """Return the ids of the members who are offered an order."""
        station = station_for(self.me.ship, order.action)
        return {*station.holders, *filter(station.is_offered_to, self.me.controllers)}

    def _chance(self, first: Order, answers: Answers) -> float | None:
        order: Order = answers.get("order", first)
        if order.chance is None or (action := self._action(first, answers)) is None:
            return None
        foe = order.foes.get(action.target, self.me)
        if order.foes and order.opposed_by and self._is_kept_from_players(foe, order.opposed_by):
            return None
        return order.chance(Act(self.scene, self.me, action, foe))

    def _is_kept_from_players(self, foe: Warship, station: ShipStation) -> bool:
        return self.me.secrecy is None and bool(self._strangers(foe, [station]))

    def _strangers(self, who: Warship, posts: list[ShipStation]) -> list[Thing]:
        return [one for post in posts for one in strangers_at(who.ship, post, is_concealed)]

    def _all_opponents(self, orders: list[Order]) -> list[Thing]:
        """Return every foe and its concealed officers, if an order is rolled against all foes, as fleeing is."""
        if not (posts := [order.opposed_by for order in orders if order.opposed_by and not order.foes]):
            return []
        foes = self.scene.known_foes(self.me)
        return [*foes, *(one for foe in foes for one in self._strangers(foe, posts))]


def _is_attack(order: Order) -> bool:
    return order.action.fire is not None or order.action.board is not None


def _as_a_clause(order: Order) -> str:
    return order.label[0].lower() + order.label[1:]


def _value(order: Order) -> str:
    """Return what a client sends to choose an order from among its command's."""
    action = order.action
    if action.fire:
        return action.fire.weapon
    if action.tractor:
        return "push" if action.tractor.repel else "pull"
    if order.key == "give-up":
        return "abandon" if action.abandon else "surrender"
    return order.key


def orders_given(rules: BattleRules) -> Iterator[GivenOrder]:
    """Say what the ship whose turn it is has done in it so far."""
    if (me := rules.awaited) is None or me.state.has_surprise:
        return
    state = me.state

    def done(station: ShipStation, template: str, *parts: object) -> GivenOrder:
        return GivenOrder(me, naming(template, *parts), enum_words(station))

    if state.manoeuvred and (partner := rules.scene.partner(me)):
        yield done(ShipStation.HELM, "Has manoeuvred, and is docked with {}", partner)
    elif state.manoeuvred and state.course != BattleCourse.HOLDING:
        yield done(ShipStation.HELM, "Has manoeuvred, and is {}", state.course.name.lower())
    elif state.manoeuvred:
        yield done(ShipStation.HELM, "Has manoeuvred")
    if state.barrage_rounds:
        yield done(ShipStation.TORPEDOES, "Has a counter barrage up")
    if state.has_field("repair_strong"):
        yield done(ShipStation.ENGINEERING, "Has tried a repair")
    if state.hailed:
        yield done(ShipStation.COMMUNICATIONS, "Has hailed")
