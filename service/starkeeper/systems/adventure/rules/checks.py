"""A check outside a challenge: red dice against a difficulty, green dice or both."""

from collections.abc import Sequence
from dataclasses import dataclass

from starkeeper.core.errors import not_allowed
from starkeeper.core.odds import Odds
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import NOBODY, PEOPLE, THINGS, Reader, Subject
from starkeeper.systems.adventure.rules.dice import GREEN, RED, Score, Throw, verdict
from starkeeper.systems.adventure.rules.odds import hit_odds


@dataclass(slots=True)
class Check:
    pool: int
    difficulty: int | None = None
    """The Hits needed. It is None for a roll in which every Hit counts, such as First Aid."""
    defence: int = 0
    focus: bool = False
    target_lock: bool = False
    defence_focus: bool = False
    purpose: str = "the check"
    terms: str = ""
    """The sum that gives the pool, in words."""

    def odds(self) -> Odds:
        tokens = {"focus": self.focus, "target_lock": self.target_lock, "defence_focus": self.defence_focus}
        return hit_odds(self.pool, self.defence, **tokens)

    def chance(self) -> float:
        return self.odds().chance(self.succeeds)

    def succeeds(self, hits: int) -> bool:
        return hits >= (1 if self.difficulty is None else self.difficulty)


def resolve(
    check: Check, roll: Narrator, who: Character | None = None, against: Sequence[Character] = ()
) -> tuple[Score, int]:
    """Roll a check, and return the score that is left after Evades and the number of Evades.

    A character spends a token only if it changes a die. `against` lists the characters whose figures set the
    difficulty.
    """
    roller = named(who or Character(), "The character")
    if who is not None:
        with refusals_about(who):
            _require_tokens(check, who)
    red = Throw(roll, RED, check.pool, check.purpose, roller)
    locked = check.target_lock and red.spend_lock(keep_focus=check.focus)
    focused = check.focus and red.spend_focus()
    green = Throw(roll, GREEN, check.defence, "the defence", NOBODY)
    if check.defence_focus:
        green.spend_focus()
    score = red.score.less(green.evades)
    outcome = "a success" if check.succeeds(score.hits) else "a failure"

    def words(reader: Reader) -> str:
        opening = f"{reader.name(roller)} rolls" if who is not None else "Rolled"
        if not reader.knows(roller):
            result = "" if check.difficulty is None else f": {outcome}"
            return f"{opening} {check.purpose}{result}."
        if check.difficulty is None:
            result = counted(score.hits, "Hit")
        elif all(map(reader.knows, against)):
            result = verdict(score.hits, check.difficulty)
        else:
            result = f"{counted(score.hits, 'Hit')}, {outcome}"
        defence = f" against {green}, less {counted(green.evades, 'Evade')}" if check.defence else ""
        terms = f"{check.terms} = " if check.terms else ""
        return f"{opening} {terms}{red}{defence}: {result}."

    roll.tell(words)
    if who is not None and locked:
        who.target_locks -= 1
    if who is not None and focused:
        who.focus_tokens -= 1
    return score, green.evades


def named(thing: Character | Vehicle, otherwise: str) -> Subject:
    """Return the subject that lines use for a character or vehicle. `otherwise` stands in if it has no name."""
    return Subject("", thing.name or otherwise, thing, stand_ins=THINGS if isinstance(thing, Vehicle) else PEOPLE)


def tell_outcome(subject: Subject, outcome: str, noticed: str, roll: Narrator) -> None:
    """Tell what happens to someone. Readers who may not know their figures get `noticed` in place of `outcome`."""
    roll.tell(lambda reader: f"{reader.name(subject)} {outcome if reader.knows(subject) else noticed}.")


def _require_tokens(check: Check, who: Character) -> None:
    if check.focus and not who.focus_tokens:
        raise not_allowed("NO_TOKEN", "The character holds no Focus token. Roll without focus.", "focus")
    if check.target_lock and not who.target_locks:
        raise not_allowed("NO_TOKEN", "The character holds no Target Lock. Roll without targetLock.", "targetLock")


def search_passively(check: Check, roll: Narrator, who: Character) -> Score:
    """Return the score of a Passive Search, in which nothing is rolled and each die in the pool counts as a Hit."""
    searcher = named(who, "The character")
    outcome = "a success" if check.succeeds(check.pool) else "a failure"

    def words(reader: Reader) -> str:
        if not reader.knows(searcher):
            return f"{reader.name(searcher)} uses Passive Search: {outcome}."
        working = f"{check.terms} = {check.pool}, against difficulty {check.difficulty}"
        return f"{reader.name(searcher)} has a Passive Search of {working}: {outcome}."

    roll.tell(words)
    roll.cite("passive-search")
    return Score(check.pool, 0)
