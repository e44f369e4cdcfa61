"""The Gamekeeper's own commands in a fight."""

from collections.abc import Callable, Iterator

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, number, place
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.fight_action_pb import Action, Cover, Override
from starkeeper.systems.serenity.fight.exchanges import COVER
from starkeeper.systems.serenity.fight.scene import position_at, sheet, standing
from starkeeper.systems.serenity.fight.turns import FightRules
from starkeeper.systems.serenity.rules.characters import MOST_PLOT_POINTS
from starkeeper.systems.serenity.rules.harm import MOST_DAMAGE

_Ruling = Callable[[Character, int], Override]
_FIGURES = {"stun": MOST_DAMAGE, "wounds": MOST_DAMAGE, "shock": MOST_DAMAGE, "plot_points": MOST_PLOT_POINTS}
_SWITCHES = {
    "bleeding": ("Starts bleeding", "Stops bleeding"),
    "prone": ("Is knocked down", "Is on their feet"),
    "blind": ("Cannot see", "Can see again"),
    "sneaking": ("Keeps quiet", "Stops keeping quiet"),
    "in_crowd": ("Is in a crowd", "Is clear of the crowd"),
    "withdrawn": ("Leaves the fight", "Comes back to the fight"),
}


def offers(rules: FightRules) -> Iterator[Offer]:
    scene = rules.scene
    combatants = sorted(scene.fight.combatants, key=lambda one: (not standing(one), not sheet(one).npc))
    people = [scene.person(one) for one in combatants]
    yield Offer(
        "overrule",
        "Change someone, or the light",
        lambda answers: Action(
            actor=answers.target_id, override=answers["ruling"](answers.target.sheet, answers["amount"])
        ),
        help="Set a figure or a state by your word, with no roll.",
        group=GAMEKEEPER,
        targets=people,
        questions=[
            choice("ruling", "What happens", _rulings(is_dark=scene.fight.darkness), checked=False),
            number("amount", "How many, if it is a figure", 1, 100, 1),
        ],
    )
    yield Offer(
        "place",
        "Place someone, or give them cover",
        _placing,
        help="This takes none of their actions.",
        drags=True,
        group=GAMEKEEPER,
        targets=people,
        questions=[
            place("place", "Where", None),
            _cover("cover", "Their cover"),
            _cover("nearby", "Cover within reach"),
        ],
    )
    yield Offer(
        "end",
        "End the fight",
        lambda _: Action(actor=min(people, key=lambda one: one.is_hidden()).id, override=Override(end=True)),
        help="Stop here, with no winner.",
        group=GAMEKEEPER,
        confirm="End the fight with no winner?",
    )


def _changing(figure: str, sign: int) -> _Ruling:
    def ruling(character: Character, amount: int) -> Override:
        change = Override()
        setattr(change, figure, max(0, min(_FIGURES[figure], getattr(character, figure) + sign * amount)))
        return change

    return ruling


def _setting(field: str, value: object) -> _Ruling:
    def ruling(character: Character, amount: int) -> Override:
        change = Override()
        setattr(change, field, value)
        return change

    return ruling


def _rulings(*, is_dark: bool) -> Iterator[Option]:
    for figure in _FIGURES:
        words = figure.replace("_", " ")
        yield Option(f"more-{figure}", f"Add {words}", _changing(figure, 1))
        yield Option(f"less-{figure}", f"Take off {words}", _changing(figure, -1))
    for condition in filter(None, Condition):
        label = "Is up and able" if condition == Condition.ACTIVE else f"Is {condition.name.lower()}"
        yield Option(condition.name.lower(), label, _setting("condition", condition))
    for field, (on, off) in _SWITCHES.items():
        yield Option(field, on, _setting(field, True))
        yield Option(f"not-{field}", off, _setting(field, False))
    yield Option("release", "Is free of any grapple or pin", _setting("release", True))
    yield Option(
        "light", f"The lights {'come on' if is_dark else 'go out'} for everyone", _setting("darkness", not is_dark)
    )


def _cover(key: str, label: str) -> Question:
    kinds = (
        Option(cover.name.lower(), f"{enum_words(cover)}: +{bonus} against shots", cover)
        for cover, bonus in COVER.items()
    )
    return choice(
        key, label, [Option("same", "As it is"), Option("open", "No cover", Cover.NONE), *kinds], checked=False
    )


def _placing(answers: Answers) -> Action:
    point = answers["place"]
    position = None if point is None else position_at(point.x, point.y)
    change = Override(position=position, cover=answers["cover"], cover_nearby=answers["nearby"])
    return Action(actor=answers.target_id, override=change)
