"""The courses and orders of a battle, as commands."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from math import prod

from starkeeper.core.wording import capitalised, counted, sum_of
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice
from starkeeper.engine.views.scenes import GivenOrder
from starkeeper.gen.empires.v1.battle_pb import Action, Aim, Course, Manoeuvre, OrderKind, Phase
from starkeeper.secrecy.subjects import Reader, Words
from starkeeper.systems.empires.battle import receipts
from starkeeper.systems.empires.battle.actions import ORDER_RULES, action_of, may_target, objection
from starkeeper.systems.empires.battle.exchange import conditions_for, ram_number
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.battle.policy import box_worth
from starkeeper.systems.empires.battle.turns import BattleRules
from starkeeper.systems.empires.catalog import BANDS, EXTREME, Range
from starkeeper.systems.empires.rules.gunnery import at_or_under, chance_to_hit
from starkeeper.systems.empires.rules.surrender import surrender_throw
from starkeeper.systems.empires.views.battle_board import SHIELD_HELP

_HELP = {
    OrderKind.FIRE: (
        "Fire every weapon that reaches. Choose several targets to share the weapons among them. "
        "The chance is of at least one hit, with all of them on that target."
    ),
    OrderKind.HOLD: "Do nothing this round.",
    OrderKind.RAM: "If it hits, your ship is destroyed, and the target loses as many boxes as the smaller ship has.",
    OrderKind.DEMAND_SURRENDER: "In place of firing, call on a crippled ship to give up. It is asked only once.",
    OrderKind.CAPTURE: "In place of firing, take a ship that has lost its crew.",
    OrderKind.TOW: "In place of firing, take a friend that cannot jump in tow, so that it can leave with the fleet.",
    OrderKind.SURRENDER: "Give this ship up to the enemy.",
}
_CONFIRM = {OrderKind.RAM: "A hit destroys your ship too. Ram?", OrderKind.SURRENDER: "Give this ship up?"}


def offers(rules: BattleRules, ship: Warship) -> Iterator[Offer]:
    if rules.state.phase == Phase.MANOEUVRE:
        yield from _courses(ship, rules.range)
    else:
        yield from (_order(kind, ship, rules) for kind in ORDER_RULES if not objection(kind, ship, rules.range))


def _courses(flagship: Warship, at: Range) -> list[Offer]:
    """Offer the courses. Closing comes first if the flagship's own weapons would do more damage nearer."""
    damage = flagship.firepower.damage

    def course(wish: Course, label: str, help: str, confirm: str = "") -> Offer:
        action = Action(manoeuvre=Manoeuvre(course=wish))
        return Offer(
            wish.name.lower(), label, lambda _: action, help=help, group="Course", actor=flagship, confirm=confirm
        )

    def towards(wish: Course, verb: str, to: Range) -> Offer:
        help = f"This ship would average {damage[to.steps]:.1f} damage a round."
        if flagship.side.enemy.steers:
            help += " The enemy may pull the other way."
        return course(wish, f"{verb} {to.name} range", help)

    found = [towards(Course.HOLD, "Stay at", at)]
    if at.steps:
        is_better = max(damage[: at.steps]) > damage[at.steps]
        found.insert(0 if is_better else 1, towards(Course.CLOSE, "Close to", BANDS[at.steps - 1]))
    if at != EXTREME:
        return [*found, towards(Course.OPEN, "Open to", BANDS[at.steps + 1])]
    help = "Leave the battle. Ships that cannot move are left behind, unless they are in tow."
    return [*found, course(Course.OPEN, "Withdraw", help, "Give up the field?")]


def _order(kind: OrderKind, ship: Warship, rules: BattleRules) -> Offer:
    rule = ORDER_RULES[kind]
    targets = [other for other in rules.ships.values() if may_target(kind, ship, other)]
    targets.sort(key=partial(_target_rank, kind, ship, rules.range))
    fittings = list(dict.fromkeys(gun.id for gun in ship.reaching(rules.range))) if kind == OrderKind.FIRE else []
    return Offer(
        rule.field.replace("_", "-"),
        rule.label,
        partial(_action, kind, fittings),
        help=_HELP[kind] + (_why_no_fire(ship, rules.range) if kind == OrderKind.HOLD else ""),
        group="Orders",
        actor=ship,
        targets=targets if rule.suits else None,
        most_targets=len(fittings) or 1,
        target_help=partial(_target_help, ship),
        questions=[_shield(ship)] if ship.shield_left and kind != OrderKind.SURRENDER else [],
        confirm=_CONFIRM.get(kind, ""),
        chance=lambda answers: _chance(kind, ship, answers.target, rules) if rule.suits else None,
    )


def _why_no_fire(ship: Warship, at: Range) -> str:
    """Return a sentence, with a leading space, that says why the ship cannot fire; empty if it can."""
    if not ship.guns:
        return " It has no weapon to fire."
    if ship.state.fire_control_out:
        return " Its fire control is out."
    if not ship.reaching(at):
        return f" It has no weapon that reaches {at.name} range."
    if not any(enemy.is_active and ship.sees(enemy) for enemy in ship.side.enemy.ships):
        return " No enemy is in sight."
    return ""


def _target_rank(kind: OrderKind, ship: Warship, at: Range, target: Warship) -> tuple[int, float]:
    """Sort targets: the most dangerous for their boxes, then the concealed, then any that an attack would waste."""
    if not ship.knows(target):
        return 1, 0
    if kind in (OrderKind.FIRE, OrderKind.RAM) and not (target.can_act and target.guns):
        return 2, not target.can_act
    return 0, -box_worth(target, at)


def _target_help(ship: Warship, target: Warship) -> str:
    if not ship.knows(target):
        return ""
    parts = [f"{counted(target.figures.boxes, 'box', 'boxes')} left"]
    if not target.crewed:
        parts.append("no crew")
    elif not target.guns:
        parts.append("no weapons")
    if target.state.shield_raised:
        parts.append("shield up")
    return ", ".join(parts)


def _shield(ship: Warship) -> Question:
    """Ask about the shield. The answer that leaves it as it is means None, so that the order omits it."""
    if ship.state.shield_raised:
        options = [Option("up", "Keep it up", None, SHIELD_HELP), Option("down", "Lower it", False)]
    else:
        options = [Option("down", "Keep it down"), Option("up", "Raise it", True, SHIELD_HELP)]
    return choice("shield", "Shield", options, checked=False)


def _action(kind: OrderKind, fittings: list[str], answers: Answers) -> Action:
    """Build the order. With several targets, the weapon fittings are dealt out among them in turn."""
    action = action_of(kind)
    action.target = answers.target_id
    if (raised := answers.get("shield")) is not None:
        action.raise_shield = raised
    if action.fire is not None and len(answers.targets) > 1:
        dealt = zip(fittings, cycle(answers.targets), strict=False)
        action.fire.aims = [
            Aim(fitting=fitting, target=target.id) for fitting, target in dealt if target.id != action.target
        ]
    return action


def _chance(kind: OrderKind, ship: Warship, target: Warship, rules: BattleRules) -> float | None:
    if kind == OrderKind.FIRE:
        return _chance_of_a_hit(ship, target, rules.range)
    if kind == OrderKind.RAM:
        needed, _ = ram_number(ship, target, rules.chart)
        return at_or_under(needed)
    if kind == OrderKind.DEMAND_SURRENDER:
        can_yield = target.beaten and not target.side.government.never_surrenders
        return surrender_throw(ship.side.government).chance(bool) if can_yield else 0
    return None


def _chance_of_a_hit(ship: Warship, target: Warship, at: Range) -> float:
    conditions = conditions_for(ship, target)
    needs = ((gun, gun.number + sum_of(conditions.terms(gun.weapon))) for gun in ship.reaching(at))
    return 1 - prod(1 - chance_to_hit(gun.weapon, needed) for gun, needed in needs)


def orders_given(rules: BattleRules) -> Iterator[GivenOrder]:
    for side in rules.sides:
        if side.fleet.course and side.fighting:
            words = receipts.course_words(side.fleet.course, rules.range)
            yield GivenOrder(side.flagship, partial(_as_label, words), "Course")
    for ship in rules.ships.values():
        if ship.state.order is not None:
            yield GivenOrder(ship, partial(_as_label, receipts.order_words(ship.state.order, rules.ships)), "Orders")


def _as_label(words: Words, reader: Reader) -> str:
    return capitalised(words(reader))
