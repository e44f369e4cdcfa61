"""Describes a challenge's offers for someone who has not read the book."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from statistics import fmean
from typing import NamedTuple

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Option
from starkeeper.systems.adventure.challenge.game import AnyGame
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.rules.characters import spare_stress
from starkeeper.systems.adventure.rules.odds import chance_of_reaching, pool_odds

HIDDEN_D4 = (1, 2, 3, 4)


class Attempt(NamedTuple):
    """The answers that an offer's chance depends on: its target, and the tokens that may be spent."""

    target: str
    focus: bool
    lock: bool


Chance = Callable[[Attempt], float]


@dataclass(frozen=True)
class Wording:
    """How one offer is shown. Offers that share a `key` become one command, which takes its words from the first."""

    help: str
    _: KW_ONLY
    label: str = ""
    """The command's label. If it is empty, the offer's own label is used."""
    key: str = ""
    """The command's key. If it is empty, the offer's field is used."""
    question: str = ""
    option: Option | None = None
    """The answer to `question` that picks this offer.

    With no question it is a target, and for a prompt it is the default.
    """
    aim: Callable[[str], Option] | None = None
    """Describes each of the offer's targets. It is not needed if they are participants."""
    chance: Chance | None = None
    tokens: bool | None = None
    """Whether a Focus token could help. If this is None, a token could help whenever there is a `chance`."""
    locks: bool = False
    """Whether a Target Lock could help too."""
    confirm: str = ""
    costs_motivation: bool = False
    is_pointless: bool = False
    """Whether the offer is legal but can gain nothing.

    It then gets no command, so at least one other offer must remain.
    """
    rank: int = 0
    """An offer with a lower rank is listed first, whatever automatic play would choose."""

    @property
    def takes_tokens(self) -> bool:
        return self.chance is not None if self.tokens is None else self.tokens


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def hits(count: int) -> str:
    return counted(count, "Hit")


def stress_cost(game: AnyGame, points: int) -> str:
    """Say what Stress would cost the lead. Past their limit it is Hit Points (ruling `stress`)."""
    sheet = game.lead.sheet
    taken = min(points, spare_stress(sheet))
    costs = [f"{taken} Stress"] if taken else []
    if points > taken:
        costs.append(counted(points - taken, "Hit Point"))
    return listing(costs)


def passes(red: int, *needs: int, green: int = 0, locks: bool = False) -> Chance:
    """Return the chance of rolling enough Hits. If `needs` has several difficulties, each is equally likely."""

    def chance(attempt: Attempt) -> float:
        odds = pool_odds(red, green, focus=attempt.focus, target_lock=locks and attempt.lock)
        return fmean(chance_of_reaching(odds, needed) for needed in needs)

    return chance


def escapes(red: int, green: int) -> Chance:
    """Return the chance that the actor's green dice leave no Hit."""
    return lambda attempt: pool_odds(red, green, defence_focus=attempt.focus).chance(lambda left: not left)


def skill_check(game: AnyGame, skill: str, needed: int, result: str, *, who: Member | None = None) -> Wording:
    """Describe an offer that rolls a skill against a difficulty that everyone knows."""
    red = game.pool(skill, who)
    return Wording(f"Roll {skill}: {dice(red)}, needing {hits(needed)}. {result}", chance=passes(red, needed))


def skill_option(game: AnyGame, skill: str, who: Member | None = None) -> Option:
    return Option(skill, f"{skill}: {dice(game.pool(skill, who))}")


def encounter_verdict(*, came_through: bool) -> Wording:
    if came_through:
        return Wording("Play the Encounter out at the table first. This goes on with the challenge.")
    return Wording("The Encounter went badly. This loses the challenge.", key="beaten", confirm="Lose the challenge?")
