"""The questions that commands share: how hard a roll is, what is staked on it, and what plot points are for."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Answers, Option, Question, choice
from starkeeper.gen.serenity.v1.character_pb import Character, Difficulty, Stakes
from starkeeper.gen.serenity.v1.character_service_pb import Award
from starkeeper.systems.serenity.rules.characters import STORIED_PAST
from starkeeper.systems.serenity.rules.odds import botch_threshold
from starkeeper.systems.serenity.rules.plot_points import BEST_CHANCE_CARD, WORTH
from starkeeper.systems.serenity.rules.pools import traits_of
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES, HIGHEST_RISK, NAMES, TOP_STEP

_RESERVES = (1, 2, 3)
"""The numbers of plot points that can be set aside for after a roll. Setting all aside is offered too."""


def difficulty(label: str = "How hard", usual: Difficulty = Difficulty.AVERAGE) -> Question:
    options = [
        Option(level.name.lower(), f"{enum_words(level)} ({DIFFICULTIES[level]})", level) for level in DIFFICULTIES
    ]
    return choice("difficulty", label, options, default=usual.name.lower(), checked=False)


def _botch(level: int) -> str:
    if not level:
        return "every die shows 1"
    safe, spare = botch_threshold(level)
    if not spare:
        return f"none of your other dice shows over {safe}"
    most = "one shows" if spare == 1 else "two show"
    return f"none of your other dice shows over {safe + 1}, and at most {most} {safe + 1}"


RISK = choice(
    "risk",
    "Take a risk",
    [
        Option(
            str(level),
            f"Risk {level}: add a {NAMES[level]}" if level else "Play it safe",
            level,
            f"You botch, and fail, if {_botch(level)}.",
        )
        for level in range(HIGHEST_RISK + 1)
    ],
    checked=False,
)


_AWARDS = {
    Award.CONFESSIONAL: "A comment or back story on the scene",
    Award.WIKI: "Adding to the group's wiki",
    Award.PROPS: "Making props",
    Award.CHANCE_DECK: "A card from the Chance Deck",
}
"""Labels for the awards whose own names do not say what they are for."""


def _award(award: Award) -> Option:
    worth = f"1 to {BEST_CHANCE_CARD} points" if award == Award.CHANCE_DECK else counted(WORTH.get(award, 1), "point")
    return Option(award.name.lower(), f"{_AWARDS.get(award, enum_words(award).capitalize())}: {worth}", award)


AWARD = choice("award", "What for", map(_award, filter(None, Award)), checked=False)


def stakes_questions(character: Character) -> list[Question]:
    """Ask for risk, plot points and a trait. No mix of answers stakes more than the character holds."""
    questions = [RISK]
    if character.plot_points:
        questions.append(choice("plotPoints", "Plot points", _spending(character.plot_points), checked=False))
    if traits_of(character):
        questions.append(choice("trait", "A trait that bears on it", _traits(character), checked=False))
    return questions


def _spending(held: int) -> Iterator[Option]:
    yield Option("keep", f"Keep all {held}", (0, 0))
    for points in [*(points for points in _RESERVES if points < held), held]:
        help = "After the roll each adds 1. They are spent only if that wins it."
        yield Option(f"after-{points}", f"Up to {points}, only if needed", (0, points), help)
    for points in range(1, held + 1):
        help = f"It counts as at least {points}. With a risk, the two make one bigger die."
        yield Option(f"before-{points}", f"Spend {points}: add a {NAMES[points]}", (points, 0), help)


def _traits(character: Character) -> Iterator[Option]:
    yield Option("no", "No trait", Stakes())
    for place, trait in enumerate(traits_of(character).values()):
        effect = "take off" if trait.penalty else "add"
        yield Option(f"trait-{place}", f"{trait.name}: {effect} a {trait.die}", Stakes(traits=[trait.name]))
    if character.storied_past:
        label = f"{STORIED_PAST} hinders: take off a {character.storied_past}"
        yield Option("past-hinders", label, Stakes(storied_past_hinders=True))


def stakes_in(answers: Answers) -> Stakes | None:
    """Read the stakes from the answers. Plot points that would take the bought die past d12+d12 are not spent."""
    risk = answers.get("risk", 0)
    before, after = answers.get("plotPoints", (0, 0))
    trait = answers.get("trait")
    if not (risk or before or after or (trait and (trait.traits or trait.storied_past_hinders))):
        return None
    stakes = Stakes(risk=risk, plot_points=min(before, TOP_STEP - risk), plot_points_after=after)
    if trait is not None:
        stakes.traits = list(trait.traits)
        stakes.storied_past_hinders = trait.storied_past_hinders
    return stakes
