"""A ship's whole turn as commands, and the orders that it has so far."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import clause, listing
from starkeeper.engine.views.offers import Offer, Option, choice
from starkeeper.engine.views.scenes import GivenOrder
from starkeeper.gen.spacerock.v1.battle_pb import Hazard
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, CancelOrders, EndTurn, Surrender
from starkeeper.gen.spacerock.v1.order_pb import Manoeuvre
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.spacerock.battle.actions import Plan, Task
from starkeeper.systems.spacerock.battle.battlespace import hazard_name
from starkeeper.systems.spacerock.battle.offers import label
from starkeeper.systems.spacerock.battle.turns import BattleRules
from starkeeper.systems.spacerock.rules.scene import Warship
from starkeeper.systems.spacerock.views import piloting_commands, support_commands, weapon_commands
from starkeeper.systems.spacerock.views.bridge import Bridge

_SHIP = "Whole ship"


def offers(rules: BattleRules, warship: Warship) -> Iterator[Offer]:
    """Yield a ship's commands. Flying is first, since shots are fired from where the course ends.

    A lone pilot in a fighter can do only one of the two, so firing is first for them.
    """
    bridge = Bridge(rules, warship)
    is_alone = len(warship.ship.crew) == 1
    for department in (weapon_commands, piloting_commands) if is_alone else (piloting_commands, weapon_commands):
        yield from department.offers(bridge)
    yield from support_commands.usual_offers(bridge)
    yield _end_turn(bridge.plan)
    yield from support_commands.rare_offers(bridge)
    yield _take_back(bridge.plan) if warship.state.orders else _surrender(warship)


def offers_out_of_turn(rules: BattleRules, piece_id: str) -> Iterator[Offer]:
    warship = rules.space.warships[piece_id]
    if warship.state.done:
        yield _take_back(rules.plan(warship))


def _end_turn(plan: Plan) -> Offer:
    return Offer(
        "end",
        "End the turn",
        lambda _: Action(end_turn=EndTurn()),
        help="Give this ship no more orders. They all happen once every ship of your side has ended its turn.",
        group=_SHIP,
        actor=plan.warship,
        confirm=partial(_before_ending, plan),
    )


def _before_ending(plan: Plan, viewer: str | None) -> str:
    idle = {member.department for member in plan.ship.crew if _is_awaited(plan, member, viewer)}
    warnings = []
    if names := [enum_words(department) for department in Department if department in idle]:
        warnings.append(f"{clause(listing(names), 'has', plural=len(names) > 1)} given no order yet.")
    if plan.has_manoeuvre(Manoeuvre.JUMP):
        warnings.append("The ship will jump away, and leave the battle.")
    return " ".join([*warnings, "End the turn?"]) if warnings else ""


def _is_awaited(plan: Plan, member: CrewMember, viewer: str | None) -> bool:
    """Whether this crew member has no order yet, and someone other than the viewer would give it.

    The Gamekeeper gives the orders of crew whom no player has. Of those, a player is warned only about the pilot and
    the gunners.
    """
    players = member.controllers or plan.warship.controllers
    if viewer in players or not member.department or not plan.is_free(member):
        return False
    if not players and (viewer is None or member.department not in (Department.PILOTING, Department.WEAPONS)):
        return False
    if member.department == Department.PILOTING and plan.space.in_black_hole(plan.warship):
        return False
    return member.department == Department.WEAPONS or not plan.is_at_work(member.department)


def _take_back(plan: Plan) -> Offer:
    warship = plan.warship
    crew = {member.id: member for member in plan.ship.crew}
    latest_first = [crew[order.crew] for order in reversed(warship.state.orders) if order.crew in crew]
    ordered = {member.id: member for member in latest_first}
    options = [Option(f"crew-{one.id}", f"{one.name}'s order", one.id) for one in ordered.values()]
    if len(ordered) > 1 and not any(member.controllers for member in ordered.values()):
        options.append(Option("all", "All of them", ""))
    if warship.state.done:
        idle = {tuple(one.controllers): one for one in reversed(plan.ship.crew) if one.id not in ordered}
        keep = [Option(f"crew-{one.id}", f"Nothing: let {one.name} or others act", one.id) for one in idle.values()]
        options = keep + options or [Option("all", "Nothing", "")]
    return Offer(
        "take-back",
        "Reopen the turn" if warship.state.done else "Take back an order",
        lambda answers: Action(crew=answers["order"], cancel_orders=CancelOrders()),
        help="Orders can be changed until every ship of your side has ended its turn.",
        group=_SHIP,
        actor=warship,
        questions=[choice("order", "Take back", options)],
    )


def _surrender(warship: Warship) -> Offer:
    return Offer(
        "surrender",
        "Surrender",
        lambda _: Action(surrender=Surrender()),
        help="Give up at once. The ship takes no further part in the battle.",
        group=_SHIP,
        actor=warship,
        confirm="Give this ship up?",
    )


def orders_given(rules: BattleRules) -> Iterator[GivenOrder]:
    for warship in rules.space.active_ships():
        if not warship.state.orders:
            continue
        plan = rules.plan(warship)
        for task in plan.tasks:
            yield GivenOrder(warship, partial(_order_words, task), _group(task))
        names = {member.id: member.name for member in warship.ship.crew}
        for order, _ in plan.lapsed:
            words = f"{names.get(order.crew, 'Someone')} has an order that can no longer be carried out"
            yield GivenOrder(warship, partial(_fixed, words), _SHIP)


def _group(task: Task) -> str:
    return enum_words(task.department) if task.department else support_commands.ANYONE


def _fixed(words: str, reader: Reader) -> str:
    return words


def _order_words(task: Task, reader: Reader) -> str:
    words = label(task, reader)
    if isinstance(task.rammed, Hazard):
        return f"{words} {hazard_name(task.rammed)}"
    if task.rammed:
        return f"{words} {reader.name(task.rammed)}"
    return f"{words}, against {reader.name(task.target)}" if task.module and task.target else words
