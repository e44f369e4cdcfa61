"""The Gamekeeper's command to move a piece or overrule one of its figures."""

from collections.abc import Callable, Iterator
from functools import partial

from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice, number, place
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightOverride
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.systems.onedice.fight import places
from starkeeper.systems.onedice.fight.fighters import EDGE, Fighter
from starkeeper.systems.onedice.fight.turns import FightRules
from starkeeper.systems.onedice.views.fight.surroundings import on_the_plane

_LARGEST = 1000
_MOST_POINTS = _LONGEST_STUN = 100
_MOST_SIDES = 6
Change = Callable[[Fighter, int | None], FightOverride | None]
"""A function of a piece and the number that was given. It returns None if the change does not apply to the piece."""


def _given(amount: int | None, otherwise: int) -> int:
    return otherwise if amount is None else amount


def _health(one: Fighter, amount: int | None) -> FightOverride:
    health = _given(amount, one.health)
    if isinstance(one.body, Mooks):
        return FightOverride(count=health)
    return FightOverride(health=min(health, one.body.max_health))


def _is_person(one: Fighter) -> bool:
    return one.vehicle is None


def _may_be_revealed(one: Fighter) -> bool:
    return one.secrecy is not None and (one.secrecy.hidden or not one.secrecy.revealed_fields)


def _return(one: Fighter, _: int | None) -> FightOverride | None:
    if one.character and one.fallen:
        return FightOverride(exit=FightExit.UNSPECIFIED, condition=Condition.ACTIVE)
    return FightOverride(exit=FightExit.UNSPECIFIED) if one.state.exit else None


def _when(applies: Callable[[Fighter], object], change: Callable[[], FightOverride]) -> Change:
    return lambda one, _: change() if applies(one) else None


def _stun(one: Fighter, amount: int | None) -> FightOverride | None:
    return FightOverride(stunned_rounds=min(_given(amount, 1), _LONGEST_STUN)) if _is_person(one) and one.up else None


def _stunt_points(one: Fighter, amount: int | None) -> FightOverride | None:
    return FightOverride(stunt_points=min(_given(amount, one.stunt_points), _MOST_POINTS)) if one.character else None


def _initiative(one: Fighter, amount: int | None) -> FightOverride | None:
    return FightOverride(initiative=_given(amount, one.state.initiative)) if _is_person(one) else None


def _changes(rules: FightRules) -> Iterator[Option]:
    yield Option("nothing", "Only move them", lambda *_: FightOverride())
    yield Option(
        "health", "Set Health to the number", _health, "At most its full Health. For mooks, how many are left."
    )
    yield Option("reveal", "Reveal to the players", _when(_may_be_revealed, partial(FightOverride, hidden=False)))
    yield Option(
        "hide", "Hide from the players", _when(lambda one: not one.is_hidden(), partial(FightOverride, hidden=True))
    )
    cover = partial(FightOverride, cover=True, advantage=False)
    yield Option("cover", "Give cover", _when(lambda one: one.up, cover), f"+{EDGE} Defence against shots.")
    advantage = _when(lambda one: one.up, partial(FightOverride, advantage=True))
    yield Option("advantage", "Give the advantage", advantage, f"+{EDGE} Defence against any attack.")
    bare = partial(FightOverride, cover=False, advantage=False)
    yield Option(
        "open", "Take away cover or advantage", _when(lambda one: one.state.cover or one.state.advantage, bare)
    )
    yield Option("stun", "Stun for that number of turns", _stun, "0 ends a stun.")
    yield Option(
        "defence",
        "Set Defence to the number",
        lambda one, amount: FightOverride(defence=_given(amount, one.body.defence)),
        "Gear adds to it.",
    )
    yield Option(
        "move", "Set Move to the number", lambda one, amount: FightOverride(move=_given(amount, one.body.move))
    )
    yield Option("points", "Set Stunt Points to the number", _stunt_points)
    yield Option("initiative", "Set initiative to the number", _initiative, "The highest goes first.")
    gone = partial(FightOverride, exit=FightExit.ESCAPED)
    yield Option("remove", "Take out of the fight", _when(lambda one: not one.state.exit, gone))
    yield Option("return", "Bring back into the fight", _return, "Someone who is down gets up with 1 Health.")
    for side in rules.sides()[:_MOST_SIDES]:
        yield Option(f"side {side.name}", f"Change sides to {side.name}", partial(_side, side.name))


def _side(name: str, one: Fighter, _: int | None) -> FightOverride | None:
    return FightOverride(side=name) if one.state.side != name else None


def offer(rules: FightRules) -> Offer:
    return Offer(
        "adjust",
        "Move or change someone",
        _action,
        help="Put a piece anywhere, set a figure, give cover, or reveal someone. It takes nobody's turn.",
        drags=True,
        group=GAMEKEEPER,
        targets=sorted(rules.scene.field.order, key=lambda one: one is not rules.awaited),
        questions=[
            place("place", "Where to put them, if they move", None),
            choice("change", "Change", _changes(rules), depends_on=TARGET),
            number("number", "Number, if the change needs one", 0, _LARGEST, None),
        ],
    )


def _action(answers: Answers) -> FightAction | None:
    target = answers.target
    change = answers["change"](target, answers["number"])
    if change is None:
        return None
    if answers["place"] is not None:
        change.place = on_the_plane(answers["place"])
    elif answers.given["change"].value == "nothing":
        change.place = places.as_place(target.spot)
    return FightAction(target=target.id, override=change)
