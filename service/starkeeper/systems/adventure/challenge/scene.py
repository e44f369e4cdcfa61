"""What every challenge does alike: rolling, hurting, telling and ending."""

from starkeeper.core.dice import PhysicalDice
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.challenge_pb import Challenge, Event, EventKind, Outcome, Participant, Spark
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.secrecy.subjects import NOBODY, concealed
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules.characters import pool_for
from starkeeper.systems.adventure.rules.dice import GREEN, RED, Score, Throw, verdict


class Member:
    """A participant whose figures are known to be there."""

    __slots__ = ("id", "name", "sheet")

    def __init__(self, participant: Participant) -> None:
        assert participant.character is not None
        self.id = participant.id
        self.sheet: Character = participant.character
        self.name = self.sheet.name or participant.id.replace("-", " ").title()


class Scene:
    """Where a method takes `who`, None is the lead: the character who takes the challenge."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self.skills = skills_for(challenge.options)
        self.party = [Member(participant) for participant in challenge.participants]
        self.lead, *self.allies = self.party
        self.events: list[Event] = []
        self.sparks: list[Spark] = []
        # These belong to the action in hand.
        self.roll = Narrator(PhysicalDice(()))
        self.actor = self.lead
        self.target = ""
        self.text = ""
        self.save_tokens = False

    @property
    def over(self) -> bool:
        return bool(self.challenge.outcome)

    @property
    def vehicle(self) -> Vehicle:
        assert self.challenge.vehicle is not None
        return self.challenge.vehicle

    @property
    def passive_defence(self) -> int:
        """The vehicle's."""
        return max(self.vehicle.armour + self.vehicle.manoeuvrability, 0)

    def hides(self, who: Member | None = None) -> bool:
        return concealed(self.challenge, self.challenge.vehicle, (who or self.lead).sheet)

    def say(self, line: str, who: Member | None = None, *, ruling: str = "", secret: bool = False) -> None:
        self.roll.say(line, secret=secret or self.hides(who))
        if ruling:
            self.roll.cite(ruling)

    def note(
        self, kind: EventKind, name: str, amount: int | None = None, who: Member | None = None, won: bool | None = None
    ) -> None:
        actor = who or self.actor
        event = Event(kind=kind, round=self.challenge.round, actor=actor.id, name=name, amount=amount, success=won)
        named = (member.sheet for member in self.party if member is actor or member.id == self.target)
        event.target, event.secret = self.target, self.hides(who) or concealed(*named)
        self.events.append(event)

    def spark(self, reason: str, *challenges: str) -> None:
        if not concealed(self.challenge):
            self.sparks += [Spark(challenge=name, reason=reason) for name in challenges]

    def end(self, outcome: Outcome, ending: str) -> None:
        """The first ending stands. It names no character, since every player reads it."""
        if not self.over:
            self.challenge.outcome, self.challenge.ending = outcome, ending
            self.say(ending)

    def win(self, ending: str) -> None:
        self.end(Outcome.WON, ending)

    def lose(self, ending: str) -> None:
        self.end(Outcome.LOST, ending)

    def next_round(self) -> None:
        if not self.over:
            self.challenge.round += 1

    def world_die(self, sides: int, purpose: str, *, secret: bool = False) -> int:
        return self.roll.die(sides, purpose, by=NOBODY, secret=secret or concealed(self.challenge))

    def pool(self, skill: str, who: Member | None = None) -> int:
        return pool_for((who or self.lead).sheet, self.skills.find(skill))[0]

    def rank(self, skill: str, who: Member | None = None) -> int:
        return (who or self.lead).sheet.skills.get(self.skills.find(skill).name, 0)

    def hits(self, skill: str, who: Member | None = None, *, bonus: int = 0) -> int:
        """Roll a skill for which every Hit counts."""
        return self._roll_skill(skill, who or self.lead, bonus, None)

    def check(self, skill: str, difficulty: int, who: Member | None = None) -> bool:
        return self._roll_skill(skill, who or self.lead, 0, difficulty) >= difficulty

    def piloting_difficulty(self, base: int) -> int:
        return max(base - self.vehicle.manoeuvrability, 0)

    def _roll_skill(self, name: str, who: Member, bonus: int, difficulty: int | None) -> int:
        skill = self.skills.find(name)
        pool, terms = pool_for(who.sheet, skill)
        return self.roll_pool(name, pool + bonus, f"{terms} + {bonus} bonus" if bonus else terms, who, difficulty)

    def roll_pool(self, name: str, pool: int, terms: str, who: Member, difficulty: int | None = None) -> int:
        with self.roll.secretly(self.hides(who)):
            red = Throw(self.roll, RED, pool, name, who.id)
            if difficulty is None or red.score.hits < difficulty <= red.score.hits + red.focuses:
                self._focus(red, who)
            hits = red.score.hits
            result = counted(hits, "Hit") if difficulty is None else verdict(hits, difficulty)
            self.say(f"{who.name} rolls {terms} = {red}: {result}.", who)
        self.note(EventKind.CHECK, name, hits, who, None if difficulty is None else hits >= difficulty)
        return hits

    def _holds(self, who: Member, tokens: int) -> bool:
        return tokens > 0 and not (self.save_tokens and who is self.actor)

    def _focus(self, throw: Throw, who: Member) -> None:
        if self._holds(who, who.sheet.focus_tokens):
            who.sheet.focus_tokens -= throw.spend_focus()

    def attack(self, purpose: str, red: int, green: int, who: Member | None = None, *, lock: bool = False) -> Score:
        """Roll a participant's red dice against the opposition's green. `lock` says that a Target Lock applies."""
        ours, theirs = self.contest(purpose, red, green, who, lock=lock)
        return self._tell_attack(purpose, ours, theirs, who or self.lead)

    def contest(
        self, purpose: str, red: int, green: int, who: Member | None = None, *, lock: bool = False
    ) -> tuple[Throw, Throw]:
        who = who or self.lead
        with self.roll.secretly(self.hides(who)):
            ours = Throw(self.roll, RED, red, purpose, who.id)
            if lock and self._holds(who, who.sheet.target_locks):
                who.sheet.target_locks -= ours.spend_lock(keep_focus=self._holds(who, who.sheet.focus_tokens))
            self._focus(ours, who)
            return ours, Throw(self.roll, GREEN, green, f"opposing {purpose}", NOBODY)

    def defend(self, purpose: str, red: int, green: int, who: Member | None = None) -> Score:
        """Roll the opposition's red dice against a participant's green."""
        who = who or self.lead
        with self.roll.secretly(self.hides(who)):
            theirs = Throw(self.roll, RED, red, purpose, NOBODY)
            ours = Throw(self.roll, GREEN, green, f"defence against {purpose}", who.id)
            if theirs.score.less(ours.evades).hits:
                self._focus(ours, who)
        return self._tell_attack(purpose, theirs, ours, who)

    def _tell_attack(self, purpose: str, red: Throw, green: Throw, who: Member) -> Score:
        score = red.score.less(green.evades)
        against = f" against {green}" if green.results else ""
        self.say(f"For {purpose}, {red}{against}: {counted(score.hits, 'Hit')} left.", who)
        self.note(EventKind.ATTACK, purpose, score.hits, who)
        return score

    def rival_score(self, name: str, pool: int, purpose: str) -> int:
        """Roll red dice for the opposition, with nothing against them, and return the Hits."""
        with self.roll.secretly(concealed(self.challenge)):
            red = Throw(self.roll, RED, pool, purpose, NOBODY)
        self.say(f"{name} rolls {red} for {purpose}: {counted(red.score.hits, 'Hit')}.")
        return red.score.hits

    def motivate(self, change: int, who: Member | None = None) -> None:
        who = who or self.lead
        who.sheet.motivation += change
        verb = "gains" if change > 0 else "spends"
        self.say(f"{who.name} {verb} {abs(change)} Motivation, and has {who.sheet.motivation}.", who)

    def stress(self, points: int, who: Member | None = None) -> None:
        """Stress past the limit is taken as damage (ruling `stress`)."""
        who = who or self.lead
        borne = min(points, who.sheet.stress_limit - who.sheet.stress)
        if borne:
            who.sheet.stress += borne
            self.say(f"{who.name} takes {borne} Stress, and has {who.sheet.stress} of {who.sheet.stress_limit}.", who)
            self.note(EventKind.STRESS, "", borne, who)
        if points > borne:
            self.say(f"{who.name} can bear no more Stress.", who, ruling="stress")
            self.hurt(points - borne, who)

    def relax(self, points: int | None = None) -> None:
        """Take Stress off the lead: all of it, unless told how much."""
        sheet = self.lead.sheet
        shed = sheet.stress if points is None else min(points, sheet.stress)
        sheet.stress -= shed
        self.say(f"{self.lead.name} recovers from {shed} Stress, and has {sheet.stress}.")

    def hurt(self, damage: int, who: Member | None = None) -> None:
        who = who or self.lead
        if damage:
            who.sheet.hit_points = max(who.sheet.hit_points - damage, 0)
            self.say(f"{who.name} takes {damage} damage, and has {counted(who.sheet.hit_points, 'Hit Point')}.", who)
            self.note(EventKind.DAMAGE, "", damage, who)
            if not who.sheet.hit_points:
                self.falls(who)

    def falls(self, who: Member) -> None:
        """Someone has no Hit Points left."""
        if who is self.lead:
            self.roll.cite("stress")
            self.lose("The challenger is out of action, and the challenge is lost.")

    def hurt_vehicle(self, damage: int, criticals: int = 0) -> None:
        vehicle = self.vehicle
        if damage:
            vehicle.hull = max(vehicle.hull - damage, 0)
            vehicle.critical_damage += criticals
            critical = f" ({counted(criticals, 'Critical')} as Critical Damage)" if criticals else ""
            self.say(f"The vehicle takes {damage} damage{critical}, and has {counted(vehicle.hull, 'Hull Point')}.")
            self.note(EventKind.DAMAGE, "vehicle", damage)
            if not vehicle.hull:
                self.lose("The vehicle is wrecked.")

    def stress_vehicle(self, points: int) -> None:
        vehicle = self.vehicle
        borne = min(points, vehicle.stress_limit - vehicle.stress)
        vehicle.stress += borne
        self.say(f"The vehicle takes {points} Stress, and has {vehicle.stress} of {vehicle.stress_limit}.")
        self.note(EventKind.STRESS, "vehicle", points)
        if points > borne:
            vehicle.system_damage += points - borne
            self.say("The strain does System Damage.", ruling="stress")
            self.hurt_vehicle(points - borne)
