"""Rolling for ships. A line that shows a ship's figures is as secret as the ship, so each roll takes `about`."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeeper.core.wording import Term, arithmetic
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.check_service_pb import Winner
from starkeeper.systems.onedice.rules.checks import Attempt, Rolled, check_chance


class Result(NamedTuple):
    success: bool
    total: int
    against: int
    chance: float


def raised(target: int, increases: Sequence[Term]) -> tuple[int, str]:
    """Return a target number with its increases, and its working."""
    if not increases:
        return target, str(target)
    total = target + sum(value for _, value in increases)
    return total, arithmetic(target, increases, total)


def meet(attempt: Attempt, target: int, increases: Sequence[Term], about: Sequence[object], roll: Narrator) -> Result:
    """Roll to equal or beat a target number (p.18)."""
    target, working = raised(target, increases)
    rolled = attempt.roll(roll)
    success = rolled.total >= target and not rolled.fumbled
    if roll.explains:
        verdict = "a natural 1 fails" if rolled.fumbled else "success" if success else "failure"
        roll.say(f"{rolled.sum} against {working}: {verdict}.", about=[*about, attempt.character])
    return Result(success, rolled.total, target, check_chance(attempt, target))


def beat(
    attempt: Attempt, defence: int, increases: Sequence[Term], tie_hits: bool, about: Sequence[object], roll: Narrator
) -> Result:
    """Roll to beat a Defence (pp.32-33)."""
    defence, working = raised(defence, increases)
    rolled, least = attempt.roll(roll), defence + (not tie_hits)
    if rolled.total == defence:
        roll.cite("attack-tie")
    if roll.explains:
        verdict = f"a hit by {rolled.total - defence}" if rolled.total >= least else "a miss"
        roll.say(f"{rolled.sum} against Defence {working}: {verdict}.", about=[*about, attempt.character])
    return Result(rolled.total >= least, rolled.total, defence, check_chance(attempt, least))


def oppose(
    attempt: Attempt,
    opponent: Attempt,
    about: Sequence[object],
    roll: Narrator,
    *,
    tie: Winner = Winner.DRAW,
    rolled: Rolled | None = None,
) -> Result:
    """Make an opposed roll (p.20). `rolled` is the challenger's roll, if it is already made."""
    mine, theirs = rolled or attempt.roll(roll), opponent.roll(roll)
    least = 0 if tie == Winner.CHALLENGER else 1
    success = mine.total - theirs.total >= least
    if mine.total == theirs.total:
        roll.cite("opposed-tie")
    if roll.explains:
        winner = attempt.who if success else opponent.who
        verdict = "It is a draw" if mine.total == theirs.total and tie == Winner.DRAW else f"{winner} wins"
        roll.say(f"{mine.sum}. {theirs.sum}. {verdict}.", about=[*about, attempt.character, opponent.character])
    lead = attempt.bonus - opponent.bonus
    ways = sum(6 - abs(gap) for gap in range(max(-5, least - lead), 6))
    return Result(success, mine.total, theirs.total, ways / 36)
