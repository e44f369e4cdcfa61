"""What a combatant is offered, with the most useful command first."""

from collections.abc import Iterator

from starkeeper.engine.views.offers import Answers, Offer, Option, choice, text
from starkeeper.gen.onedice.v1.combatant_pb import FightTask
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightQuickAction, FightWait, PlotChange, Stunt
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.turns import FightRules
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.views.fight import aid, moves, powers, reactions
from starkeeper.systems.onedice.views.fight.attacks import Attacks
from starkeeper.systems.onedice.views.fight.surroundings import OFF_GUARD, Surroundings

_GOING_ON = Option("go-on", "Go on with your task", help="Any other action but waiting abandons it.")
_SURELY = Option("succeed", f"Go on, and succeed ({stunts.points(1)})", help="You pay only if it comes to a roll.")
_TASK = Option("task", "Spend your turn on it", help=f"Such as working a keypad or finding cover. {OFF_GUARD}")
_QUICK = Option("quick", "Do it in passing", help="Such as shouting an order. You keep your turn. Once a turn.")
_TWISTS = (
    Option("minor", f"Change the story a little ({stunts.points(stunts.PLOT_CHANGES[False][0])})", False),
    Option("major", f"Change the story a lot ({stunts.points(stunts.PLOT_CHANGES[True][0])})", True),
)


def offers(rules: FightRules, actor: Fighter) -> Iterator[Offer]:
    if rules.offer:
        return reactions.offers(rules.scene, rules.offer)
    around = Surroundings(rules.scene, actor)
    attacks = Attacks(around)
    usual = [
        attacks.offer(),
        *powers.offers(around),
        moves.approach(around),
        moves.move(around),
        aid.offer(around),
        moves.seats(around),
        _something_else(actor),
        _wait(around),
        moves.leave(around),
    ]
    leading = list(_pressing(around, attacks))
    return iter(sorted(usual, key=lambda offer: leading.index(offer.key) if offer.key in leading else len(leading)))


def _pressing(around: Surroundings, attacks: Attacks) -> Iterator[str]:
    """Yield the keys of the commands to list first, the most urgent first. A key that is not on offer is ignored."""
    state = around.actor.state
    if aid.is_urgent(around):
        yield "aid"
    if around.patient:
        yield "approach"
    if state.fleeing:
        yield "leave"
    if around.scene.field.quarry_of(around.actor):
        yield "wait"
    if state.task is not None:
        yield "other"
    if attacks.is_promising():
        yield "attack"
        return
    if around.foes and powers.is_a_weapon(around.actor):
        yield "power"
    goals = around.foes or list(filter(around.is_in_danger, around.others))
    if goals and goals[0] not in around.beside:
        yield "approach"
    if around.actor.stunt_points:
        yield "attack"
    yield "wait"


def _wait(around: Surroundings) -> Offer:
    is_chasing = around.scene.field.quarry_of(around.actor) is not None
    return Offer(
        "wait",
        "Keep up the chase" if is_chasing else "Wait",
        lambda _: FightAction(wait=FightWait()),
        help="You both roll Quick again on their turn." if is_chasing else "Let your turn go by, and stay on guard.",
        group="Other",
        actor=around.actor,
    )


def _something_else(actor: Fighter) -> Offer:
    is_busy = actor.state.task is not None
    ways = [*([_GOING_ON, _SURELY] if is_busy else []), _TASK, _QUICK, *_TWISTS]
    return Offer(
        "other",
        "Go on with your task, or do something else" if is_busy else "Do something else",
        _other_action,
        help="Say what you do, and the Gamekeeper says what comes of it.",
        group="Other",
        actor=actor,
        questions=[text("what", "What happens"), choice("how", "How", ways)],
    )


def _other_action(answers: Answers) -> FightAction:
    way = answers.given["how"]
    what = answers["what"].strip()
    if way in (_GOING_ON, _SURELY):
        return FightAction(task=FightTask(), stunt=Stunt.SUCCEED if way is _SURELY else Stunt.UNSPECIFIED)
    if way is _TASK:
        return FightAction(task=FightTask(name=what or "something else"))
    if way is _QUICK:
        return FightAction(quick_action=FightQuickAction(name=what))
    return FightAction(plot_change=PlotChange(major=way.means, description=what))


def offers_out_of_turn(rules: FightRules, piece_id: str) -> Iterator[Offer]:
    actor = rules.scene.field.by_id[piece_id]
    if actor.vehicle is not None or actor.state.exit:
        return
    if actor.up:
        yield from reactions.standing(rules.scene, actor, [])
    yield Offer(
        "twist",
        "Change the story",
        _other_action,
        help="Spend Stunt Points on a stroke of luck, such as an unlocked door. The Gamekeeper has the last word.",
        group="Other",
        actor=actor,
        questions=[text("what", "What happens"), choice("how", "How much", _TWISTS)],
        confirm="Spend Stunt Points on this?",
    )
