"""Rolling a pool: against a difficulty, against another pool, or towards the threshold of a complex action."""

from dataclasses import dataclass, replace

from starkeeper.core.dice import place_in_handful
from starkeeper.core.errors import CallError
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import Subject, Thing, Words
from starkeeper.systems.serenity.rules.odds import botch_threshold
from starkeeper.systems.serenity.rules.people import sentence
from starkeeper.systems.serenity.rules.pools import Pool
from starkeeper.systems.serenity.rules.steps import EXTRAORDINARY, LEVEL, NAMES, SIDES

COMPLEX_FACTOR = 5
MOST_DIFFICULTY = 1000
MOST_ROLLS = 100


@dataclass(slots=True)
class Rolled:
    pool: Pool
    total: int
    botch: bool
    spent: int
    success: bool = False
    margin: int = 0

    @property
    def extraordinary(self) -> bool:
        return self.success and self.margin >= EXTRAORDINARY

    @property
    def standing(self) -> int:
        """The total that an opponent must reach: the roll, or `botched_total` after a botch."""
        return botched_total(self.pool) if self.botch else self.total

    @property
    def best(self) -> int:
        """The most that it could be worth, with the plot points staked on it."""
        return self.standing if self.botch else self.total + self.pool.points_after


def botched_total(pool: Pool) -> int:
    """Return what a botch counts as against another roll: 1 for each die, without the bought die."""
    return sum(part.sign * len(SIDES[part.step]) for part in pool.parts())


def roll_step(step: int, purpose: str, roll: Narrator, by: Subject) -> list[int]:
    return [roll.die(sides, purpose, by=by, about=[by]) for sides in SIDES[step]]


def throw(pool: Pool, purpose: str, roll: Narrator) -> Rolled:
    """Roll the pool and pay for its bought die. `purpose` completes "Roll a d6 for …"."""
    about = pool.about if roll.explains else ()
    total = 0
    faces: list[int] = []
    shown = []
    for label, step, sign in pool.parts():
        what = f"{purpose} ({label})" if roll.explains else ""
        fell = 0
        for sides in SIDES[step]:
            try:
                face = roll.die(sides, what, by=pool.by, about=about)
            except CallError as error:
                place_in_handful(error, len(faces), sum(len(SIDES[part.step]) for part in pool.parts()))
                raise
            faces.append(face)
            fell += face
        total += sign * fell
        if roll.explains:
            shown.append(f"{'+' if sign > 0 else '-'} {fell} ({label} {NAMES[step]})")
    if bought := pool.bought:
        extra = roll_step(bought, f"{purpose} (the bought die)", roll, pool.by)
        total += max(bought, sum(extra))
        raised = f", raised from {sum(extra)}" if sum(extra) < bought else ""
        shown.append(f"+ {max(bought, sum(extra))} (bought {NAMES[bought]}{raised})")
        if pool.house.bought_die_botches:
            faces += extra
    safe, spare = botch_threshold(pool.botch_level)
    botch = max(faces) <= safe + 1 and faces.count(safe + 1) <= spare
    spent = 0 if pool.paid else pool.points
    if spent and pool.character is not None:
        pool.character.plot_points -= spent
    if pool.off_the_ladder:
        roll.cite("ladder-ends")
    if pool.risk:
        roll.cite("risk-botch")
        roll.cite("risk-die")
    if roll.explains:
        line = f"{pool.by.name} rolls for {purpose}{_changes(pool)}: {' '.join(shown)[2:]} = {total}"
        roll.say(f"{line}, a botch." if botch else f"{line}.", about=about)
    return Rolled(pool, total, botch, spent)


def _changes(pool: Pool) -> str:
    notes = [f"{pool.both_steps:+} each attribute for wounds"] if pool.both_steps else []
    notes += [f"{steps:+} attribute for {label}" for label, steps in pool.attribute_steps if steps]
    notes += [
        f"{steps:+} {'attribute' if pool.paired else 'skill'} for {why}" for why, steps in pool.skill_steps if steps
    ]
    if pool.risk:
        notes.append(f"risk {pool.risk}")
    if pool.points:
        notes.append(counted(pool.points, "plot point"))
    return f" ({', '.join(notes)})" if notes else ""


def spend_to_reach(rolled: Rolled, total: int, roll: Narrator) -> None:
    """Spend plot points after the roll, if those staked are enough to reach the total."""
    pool = rolled.pool
    needed = total - rolled.total
    if rolled.botch or not 0 < needed <= pool.points_after:
        return
    rolled.total = total
    rolled.spent += needed
    if pool.character is not None:
        pool.character.plot_points -= needed
    roll.say(f"{pool.by.name} spends {counted(needed, 'plot point')} to make it {total}.", about=pool.about)
    roll.cite("points-after")


def judge(rolled: Rolled, difficulty: int) -> Rolled:
    rolled.margin = rolled.total - difficulty
    rolled.success = not rolled.botch and rolled.margin >= 0
    return rolled


def check(
    pool: Pool,
    difficulty: int,
    purpose: str,
    roll: Narrator,
    *,
    against: Thing = None,
    attempt: Words | None = None,
    for_extraordinary: bool = False,
) -> Rolled:
    """Roll against a difficulty.

    `against` is anyone whose figure or roll the difficulty would give away. `attempt` words the deed for onlookers, as
    in "Zoe tries the call".
    """
    rolled = throw(pool, purpose, roll)
    reachable = for_extraordinary and rolled.best >= difficulty + EXTRAORDINARY
    spend_to_reach(rolled, difficulty + EXTRAORDINARY if reachable else difficulty, roll)
    judge(rolled, difficulty)
    if not roll.explains:
        return rolled
    if rolled.botch:
        verdict = "the botch fails"
        outcome = "botches it"
    elif rolled.success:
        verdict = f"{'extraordinary ' if rolled.extraordinary else ''}success by {rolled.margin}"
        outcome = "succeeds"
    else:
        verdict = f"failure by {-rolled.margin}"
        outcome = "fails"
    plain = (lambda reader: f"{reader.read(attempt)} and {outcome}.") if attempt else None
    roll.say(f"{rolled.total} against {difficulty}: {verdict}.", about=[*pool.about, against], plain=plain)
    return rolled


def bid(first: Rolled, second: Rolled, bonus: int, roll: Narrator) -> None:
    """Spend staked plot points for whichever side can win with them. The first side wins a tie."""
    if first.botch:
        return
    if first.best >= second.best + bonus:
        spend_to_reach(first, second.best + bonus, roll)
    else:
        spend_to_reach(second, first.best + 1 - bonus, roll)


def oppose(first: Pool, second: Pool, purpose: str, roll: Narrator) -> tuple[Rolled, Rolled]:
    """Roll two pools against each other. A botch loses whatever its total, so if both botch, neither succeeds."""
    mine = throw(first, purpose, roll)
    theirs = throw(second, purpose, roll)
    if not theirs.botch:
        bid(mine, theirs, 0, roll)
    mine.margin = mine.total - theirs.standing
    theirs.margin = theirs.total - mine.standing
    mine.success = not mine.botch and (theirs.botch or mine.margin >= 0)
    theirs.success = not theirs.botch and not mine.success
    if mine.total == theirs.total or mine.botch or theirs.botch:
        roll.cite("opposed")
    winner, loser = (theirs, mine) if theirs.success else (mine, theirs)
    verdict = f"{winner.pool.by.name} wins by {max(0, winner.margin)}" if winner.success else "neither wins"
    seen = "{0} gets the better of {1} in {purpose}." if winner.success else "{0} and {1} both botch {purpose}."
    if first.character is None or second.character is None:  # Plain dice have no name to put inside a sentence.
        seen = "{0} wins {purpose}." if winner.success else "Both sides botch {purpose}."
    plain = sentence(seen, winner.pool.by, loser.pool.by, purpose=purpose)
    roll.say(f"{mine.standing} against {theirs.standing}: {verdict}.", about=first.about + second.about, plain=plain)
    return mine, theirs


@dataclass(slots=True)
class Progress:
    difficulty: int
    total: int
    rolls: int = 0
    botches: int = 0
    spent: int = 0

    @property
    def threshold(self) -> int:
        return COMPLEX_FACTOR * self.difficulty

    @property
    def done(self) -> bool:
        return self.total >= self.threshold


def work_at(pool: Pool, progress: Progress, most_rolls: int, purpose: str, roll: Narrator) -> Progress:
    """Roll a complex action. The totals add up, but a botch adds nothing and raises the difficulty a level."""
    roll.cite("complex-actions")
    while not progress.done and progress.rolls < most_rolls:
        rolled = throw(pool, purpose, roll)
        spend_to_reach(rolled, progress.threshold - progress.total, roll)
        progress.rolls += 1
        progress.spent += rolled.spent
        if rolled.botch:
            progress.botches += 1
            progress.difficulty = min(MOST_DIFFICULTY, progress.difficulty + LEVEL)
        else:
            progress.total += max(0, rolled.total)
        roll.say(f"That makes {progress.total} of the {progress.threshold} needed.", about=pool.about)
        pool = replace(pool, points=0)
    line = f"The work is {'done' if progress.done else 'unfinished'} after {counted(progress.rolls, 'roll')}."
    seen = "{0} finishes {purpose}." if progress.done else "{0} leaves {purpose} unfinished."
    roll.say(line, about=pool.about, plain=sentence(seen, pool.by, purpose=purpose))
    return progress
