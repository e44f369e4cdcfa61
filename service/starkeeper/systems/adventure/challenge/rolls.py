"""The rolls that every challenge makes in the same way: checks, attacks and defences."""

from collections.abc import Sequence

from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.challenge_pb import EventKind
from starkeeper.secrecy.subjects import NOBODY, Reader, Thing, Words
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.scene import Scene
from starkeeper.systems.adventure.rules.characters import pool_for, unless_impaired
from starkeeper.systems.adventure.rules.dice import GREEN, RED, Score, Throw, verdict


class RollingScene(Scene):
    """A challenge's dice.

    A method's `using` lists anything else whose figures the roll reveals, such as the vehicle.
    """

    def world_die(self, sides: int, purpose: str, *, secret: bool = False) -> int:
        return self.roll.die(sides, purpose, by=NOBODY, secret=secret)

    def pool(self, skill: str, who: Member | None = None) -> int:
        return pool_for((who or self.lead).sheet, self.skills.find(skill))[0]

    def rank(self, skill: str, who: Member | None = None) -> int:
        return (who or self.lead).sheet.skills.get(self.skills.find(skill).name, 0)

    def hits(self, skill: str, who: Member | None = None, *, bonus: int = 0) -> int:
        """Roll a skill for which every Hit counts."""
        who = who or self.lead
        pool, terms = pool_for(who.sheet, self.skills.find(skill))
        return self.roll_pool(skill, pool + bonus, f"{terms} + {bonus} bonus" if bonus else terms, who)

    def check(self, skill: str, difficulty: int, who: Member | None = None, *, using: Sequence[Thing] = ()) -> bool:
        who = who or self.lead
        pool, terms = pool_for(who.sheet, self.skills.find(skill))
        return self.roll_pool(skill, pool, terms, who, difficulty, using) >= difficulty

    def impair(self, name: str, figure: int) -> int:
        """Return the lead's Movement or Defence after any impairment, and say in the trace if it is halved."""
        left = unless_impaired(self.lead.sheet, figure)
        if left != figure:
            self.say_of(self.lead, f"is impaired, so {name} {figure} is halved to {left}")
            if NOBODY.knows(self.lead):
                self.roll.cite("impaired")
        return left

    def piloting_difficulty(self, base: int) -> int:
        return max(base - self.vehicle.manoeuvrability, 0)

    def roll_pool(
        self, name: str, pool: int, terms: str, who: Member, difficulty: int | None = None, using: Sequence[Thing] = ()
    ) -> int:
        red = Throw(self.roll, RED, pool, name, who)
        if difficulty is None or red.score.hits < difficulty <= red.score.hits + red.focuses:
            self._focus(red, who)
        hits = red.score.hits
        won = None if difficulty is None else hits >= difficulty
        result = counted(hits, "Hit") if difficulty is None else verdict(hits, difficulty)
        outcome = ", and succeeds" if won else ", and fails"

        def plain(reader: Reader) -> str:
            if difficulty is None:
                return self.doing(who, f"rolls {name}: {result}" if reader.knows(who) else f"rolls {name}")(reader)
            # A reader who may know the roller, but not what set the difficulty, still sees the dice.
            shown = f"{terms} = {red}" if reader.knows(who) and not all(map(reader.knows, using)) else name
            return self.doing(who, f"rolls {shown}{outcome}")(reader)

        self.roll.say(f"{who.name} rolls {terms} = {red}: {result}.", about=[who, *using], plain=plain)
        self.note(EventKind.CHECK, name, hits, who, won=won)
        return hits

    def _may_spend(self, who: Member, tokens: int) -> bool:
        return tokens > 0 and not (self.save_tokens and who is self.actor)

    def _focus(self, throw: Throw, who: Member) -> None:
        if self._may_spend(who, who.sheet.focus_tokens) and throw.spend_focus():
            who.sheet.focus_tokens -= 1

    def attack(
        self,
        purpose: str,
        red: int,
        green: int,
        who: Member | None = None,
        *,
        lock: bool = False,
        using: Sequence[Thing] = (),
    ) -> Score:
        """Roll a participant's red dice against the opposition's green.

        `lock` is true if a Target Lock may be spent.
        """
        who = who or self.lead
        ours, theirs = self.contest(purpose, red, green, who, lock=lock, using=using)
        score = ours.score.less(theirs.evades)
        plain = self.doing(who, f"{'succeeds' if score.hits else 'fails'} in {purpose}")
        self.roll.say(_working(purpose, ours, theirs), about=[who, *using], plain=plain)
        self.note(EventKind.ATTACK, purpose, score.hits, who, about=[who, *using])
        return score

    def contest(
        self, purpose: str, red: int, green: int, who: Member, *, lock: bool = False, using: Sequence[Thing] = ()
    ) -> tuple[Throw, Throw]:
        ours = Throw(self.roll, RED, red, purpose, who, using)
        if lock and self._may_spend(who, who.sheet.target_locks):
            keeps_focus = self._may_spend(who, who.sheet.focus_tokens)
            if ours.spend_lock(keep_focus=keeps_focus):
                who.sheet.target_locks -= 1
        self._focus(ours, who)
        with self.if_noticed(who):
            return ours, Throw(self.roll, GREEN, green, f"opposing {purpose}", NOBODY)

    def defend(
        self,
        purpose: str,
        red: int,
        green: int,
        who: Member | None = None,
        *,
        using: Sequence[Thing] = (),
        secret: bool = False,
    ) -> Score:
        """Roll the opposition's red dice against a participant's green.

        `secret` hides the number of red dice from players.
        """
        who = who or self.lead
        with self.roll.secretly() if secret else self.if_noticed(who):
            theirs = Throw(self.roll, RED, red, purpose, NOBODY)
        ours = Throw(self.roll, GREEN, green, f"defence against {purpose}", who, using)
        if theirs.score.less(ours.evades).hits:
            self._focus(ours, who)
        score = theirs.score.less(ours.evades)
        fate = f"{'is caught by' if score.hits else 'escapes'} {purpose}"
        in_vehicle = self.challenge.vehicle is not None
        plain: Words = (lambda _: f"The vehicle {fate}.") if in_vehicle else self.doing(who, fate)
        if secret:
            self.say_secretly(_working(purpose, theirs, ours))
            self.roll.tell(plain)
        else:
            self.roll.say(_working(purpose, theirs, ours), about=[who, *using], plain=plain)
        self.note(EventKind.ATTACK, purpose, score.hits, who, about=[who, *using])
        return score

    def rival_score(self, name: str, pool: int, purpose: str) -> int:
        """Roll red dice for the opposition, with nothing against them, and return the Hits."""
        red = Throw(self.roll, RED, pool, purpose, NOBODY)
        self.tell(f"{name} rolls {red} for {purpose}: {counted(red.score.hits, 'Hit')}.")
        return red.score.hits

    def rival_move(self, name: str) -> int:
        """Roll how many spaces a rival moves.

        A summary leaves this roll out, so the caller must tell where the rival ends up.
        """
        red = Throw(self.roll, RED, 1, "Progress", NOBODY)
        self.roll.say(f"{name} rolls {red} for Progress: {counted(red.score.hits, 'Hit')}.", about=())
        return red.score.hits


def _working(purpose: str, red: Throw, green: Throw) -> str:
    against = f" against {green}" if green.results else ""
    return f"For {purpose}, {red}{against}: {counted(red.score.less(green.evades).hits, 'Hit')} left."
