"""The Gamekeeper's commands in any challenge: changing a participant's figure, and ending the challenge."""

from collections.abc import Iterator

from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number
from starkeeper.gen.adventure.v1.challenge_pb import Action, Outcome, Override
from starkeeper.systems.adventure.challenge.turns import ChallengeRules
from starkeeper.systems.adventure.rules.figures import cap_counters

_FIGURES = [
    Option("hit-points", "Hit Points", "hit_points"),
    Option("stress", "Stress", "stress"),
    Option("motivation", "Motivation", "motivation"),
    Option("stun-points", "Stun Points", "stun_points"),
    Option("injuries", "Injuries", "injuries"),
    Option("focus-tokens", "Focus tokens", "focus_tokens"),
    Option("target-locks", "Target Locks", "target_locks"),
]
_LIMITS = {"hit_points": "max_hit_points", "stun_points": "max_stun_points", "stress": "stress_limit"}
_OUTCOMES = [
    Option("undecided", "Undecided", Outcome.STALEMATE),
    Option("won", "The players win", Outcome.WON),
    Option("lost", "The players lose", Outcome.LOST),
]


def offers(rules: ChallengeRules) -> Iterator[Offer]:
    lead = rules.game.lead
    yield Offer(
        "change",
        "Change a figure",
        lambda answers: Action(actor=lead.id, target=answers.target_id, override=_change(answers)),
        help="Add to one of someone's figures, or take from it with a number below 0. It stops at 0 and at its limit.",
        group=GAMEKEEPER,
        targets=rules.game.party,
        questions=[choice("figure", "Figure", _FIGURES, checked=False), number("by", "By", -100, 100, 1)],
    )
    yield Offer(
        "end",
        "End the challenge",
        lambda answers: Action(actor=lead.id, override=Override(outcome=answers["outcome"])),
        help="Stop here, with the result that you choose.",
        group=GAMEKEEPER,
        questions=[choice("outcome", "Result", _OUTCOMES, checked=False)],
        confirm="End the challenge now?",
    )


def _change(answers: Answers) -> Override:
    sheet = answers.target.sheet
    figure = answers["figure"]
    value = max(getattr(sheet, figure) + answers["by"], 0)
    if figure in _LIMITS:
        value = min(value, getattr(sheet, _LIMITS[figure]))
    override = Override()
    setattr(override, figure, value)
    cap_counters(override)
    return override
