"""Rolling for ships. A roll's line shows the figures of the ships and of the officers whose skills count."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeeper.core.wording import Term, arithmetic, sum_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.check_service_pb import Winner
from starkeeper.secrecy.subjects import Thing
from starkeeper.systems.onedice.rules.checks import Attempt, Rolled, check_chance
from starkeeper.systems.onedice.rules.ships.vessels import Vessel, naming


class Result(NamedTuple):
    success: bool
    total: int
    against: int
    chance: float
    officers: Sequence[Thing]
    """The officers whose skills are in the totals."""


def owned(attempt: Attempt, vessel: Vessel) -> Attempt:
    attempt.by = vessel
    return attempt


def raised(target: int, increases: Sequence[Term]) -> tuple[int, str]:
    """Return a target number with its increases, and its working."""
    if not increases:
        return target, str(target)
    total = target + sum_of(increases)
    return total, arithmetic(target, increases, total)


def meet(attempt: Attempt, target: int, increases: Sequence[Term], about: Sequence[Thing], roll: Narrator) -> Result:
    """Roll to equal or beat a target number (p.18)."""
    target, working = raised(target, increases)
    rolled = attempt.roll(roll)
    success = rolled.total >= target and not rolled.fumbled
    if roll.explains:
        verdict = "a natural 1 fails" if rolled.fumbled else "success" if success else "failure"
        roll.say(f"{rolled.sum} against {working}: {verdict}.", about=[*about, attempt.character])
    return Result(success, rolled.total, target, check_chance(attempt, target), [attempt.character])


class Attack(NamedTuple):
    attempt: Attempt
    attacker: Vessel
    target: Vessel
    label: str
    """What is rolled, for readers who know both ships. The die's own purpose names neither weapon nor target."""
    noticed: str
    """What anyone sees, with a `{}` for each ship."""


def beat(attack: Attack, defence: int, increases: Sequence[Term], tie_hits: bool, roll: Narrator) -> Result:
    """Roll to beat a Defence (pp.32-33)."""
    attempt = attack.attempt
    defence, working = raised(defence, increases)
    with attack.attacker.screened(roll):  # The face and the damage together would give its bonus away.
        rolled = attempt.roll(roll)
    hits = rolled.total > defence or (tie_hits and rolled.total == defence)
    if rolled.total == defence:
        roll.cite("attack-tie")
    if roll.explains:
        total = arithmetic(rolled.face, attempt.terms, rolled.total)
        verdict = f"a hit by {rolled.total - defence}" if hits else "a miss"
        roll.say(
            f"{attempt.who} rolls {attack.label}: {total} against Defence {working}: {verdict}.",
            about=[attack.attacker, attack.target, attempt.character],
            plain=naming(attack.noticed + (" and hits." if hits else " and misses."), attack.attacker, attack.target),
        )
    return Result(hits, rolled.total, defence, attack_chance(attempt, defence, tie_hits), [attempt.character])


def oppose(
    attempt: Attempt,
    opponent: Attempt,
    roll: Narrator,
    *,
    tie: Winner = Winner.DRAW,
    rolled: Rolled | None = None,
) -> Result:
    """Make an opposed roll of two `owned` attempts (p.20). `rolled` is the challenger's roll, if it is already made."""
    mine = rolled or attempt.roll(roll)
    theirs = opponent.roll(roll)
    officers = [attempt.character, opponent.character]
    least = 0 if tie == Winner.CHALLENGER else 1
    success = mine.total - theirs.total >= least
    if mine.total == theirs.total:
        roll.cite("opposed-tie")
    if roll.explains:
        winner = attempt.who if success else opponent.who
        verdict = "It is a draw" if mine.total == theirs.total and tie == Winner.DRAW else f"{winner} wins"
        roll.say(f"{mine.sum}. {theirs.sum}. {verdict}.", about=[attempt.by, opponent.by, *officers])
    return Result(success, mine.total, theirs.total, opposed_chance(attempt, opponent, tie), officers)


def opposed_chance(attempt: Attempt, opponent: Attempt, tie: Winner = Winner.DRAW) -> float:
    least = 0 if tie == Winner.CHALLENGER else 1
    lead = attempt.bonus - opponent.bonus
    return sum(6 - abs(gap) for gap in range(max(-5, least - lead), 6)) / 36


def attack_chance(attempt: Attempt, defence: int, tie_hits: bool) -> float:
    return check_chance(attempt, defence if tie_hits else defence + 1)
