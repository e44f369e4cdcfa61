"""What every challenge does in the same way: telling what happens, doing harm, and ending."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.gen.adventure.v1.challenge_pb import Challenge, Event, EventKind, Outcome, Spark
from starkeeper.gen.adventure.v1.character_pb import Vehicle
from starkeeper.secrecy.subjects import NOBODY, Reader, Thing, Words
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.rules.characters import spare_stress


class Scene:
    """A challenge in play.

    A method's `who` defaults to the lead, who is the character that takes the challenge.
    """

    def __init__(self, challenge: Challenge, roll: Narrator) -> None:
        self.challenge = challenge
        self.roll = roll
        self.skills = skills_for(challenge.options)
        self.party = [Member(one, leads=place == 0) for place, one in enumerate(challenge.participants)]
        self.lead, *self.allies = self.party
        self.open_allies = [ally for ally in self.allies if NOBODY.sees(ally)]
        """The allies who are not hidden.

        Only they count towards anything that everyone sees (ruling `hidden-allies`).
        """
        self.sparks: list[Spark] = []
        # These describe the action that is being played.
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

    def tell(self, line: str | Words, *, ruling: str = "") -> None:
        """Add a line that everyone reads. If it is plain text, it must show no name and nothing from a sheet."""
        self.roll.tell((lambda _: line) if isinstance(line, str) else line)
        if ruling:
            self.roll.cite(ruling)

    def tell_of(self, who: Member, deed: str, *, ruling: str = "") -> None:
        """Tell everyone what someone does, such as `is Spotted`."""
        self.tell(self.doing(who, deed), ruling=ruling)

    def say_of(self, who: Member, deed: str, *, noticed: str = "", weight: Weight = Weight.ROUTINE) -> None:
        """Say what someone does, with figures from their sheet.

        Readers who may not know the figures get `noticed` instead.
        """

        def words(reader: Reader) -> str:
            return f"{self.name_for(reader, who)} {deed if reader.knows(who) else noticed}."

        if noticed:
            self.roll.tell(News(weight, words))
        else:
            self.roll.say(f"{who.name} {deed}.", about=[who])

    def say_secretly(self, line: str, *, ruling: str = "") -> None:
        """Add a line that holds one of the challenge's own secrets."""
        with self.roll.secretly():
            self.roll.say(line, about=())
        if ruling:
            self.roll.cite(ruling)

    def acts_openly(self, who: Member) -> bool:
        """Return whether everyone notices `who` act even if they are hidden, because it changes a public board."""
        return who is self.lead

    def if_noticed(self, who: Member) -> AbstractContextManager[None]:
        """Keep what someone hidden does from players, unless they act openly."""
        return nullcontext() if self.acts_openly(who) else self.roll.if_seen(who)

    def name_for(self, reader: Reader, who: Member) -> str:
        """Return someone's name for a line. If they act openly, make sure that the line reaches this reader."""
        if self.acts_openly(who):
            reader.sees(NOBODY)  # The narrator drops a line that mentions only the hidden.
        return reader.name(who)

    def doing(self, who: Member, deed: str) -> Words:
        """Return a sentence such as `Oya is Spotted.`"""
        return lambda reader: f"{self.name_for(reader, who)} {deed}."

    def note(
        self,
        kind: EventKind,
        name: str,
        amount: int | None = None,
        who: Member | None = None,
        *,
        won: bool | None = None,
        about: Sequence[Thing] | None = None,
    ) -> None:
        """Record an event. `about` lists everyone whose figures the amount reveals, and defaults to the actor."""
        actor = who or self.actor
        event = Event(kind=kind, round=self.challenge.round, actor=actor.id, name=name, amount=amount, success=won)
        event.target = self.target
        with self.if_noticed(actor):
            self.roll.note(event, about=[actor] if about is None else about, noticed=["name"])

    def spark(self, reason: str, *challenges: str) -> None:
        for name in challenges:
            spark = Spark(challenge=name)
            self.roll.word(spark, "reason", lambda _: reason)
            self.sparks.append(spark)

    def end(self, outcome: Outcome, ending: str) -> None:
        """End the challenge, unless it has ended already.

        `ending` must name no character, because every player reads it.
        """
        if not self.over:
            self.challenge.outcome = outcome
            self.challenge.ending = ending
            self.tell(News(Weight.ENDING, lambda _: ending))

    def win(self, ending: str) -> None:
        self.end(Outcome.WON, ending)

    def lose(self, ending: str) -> None:
        self.end(Outcome.LOST, ending)

    def next_round(self) -> None:
        if not self.over:
            self.challenge.round += 1

    def motivate(self, change: int, who: Member | None = None) -> None:
        who = who or self.lead
        who.sheet.motivation += change
        verb = "gains" if change > 0 else "spends"
        deed = f"{verb} {abs(change)} Motivation, and has {who.sheet.motivation}"
        self.say_of(who, deed, noticed=f"{verb} Motivation")

    def stress(self, points: int, who: Member | None = None) -> None:
        """Stress past the limit is taken as damage (ruling `stress`)."""
        who = who or self.lead
        sheet = who.sheet
        taken = min(points, spare_stress(sheet))
        if taken:
            sheet.stress += taken
            deed = f"takes {taken} Stress, and has {sheet.stress} of {sheet.stress_limit}"
            self.say_of(who, deed, noticed="takes Stress", weight=Weight.HARM)
            self.note(EventKind.STRESS, "", taken, who)
        if points > taken:
            self.say_of(who, "can bear no more Stress")
            self.roll.cite("stress")
            self.hurt(points - taken, who)

    def relax(self, points: int | None = None) -> None:
        """Take `points` of Stress off the lead, or all of it if `points` is None."""
        sheet = self.lead.sheet
        shed = sheet.stress if points is None else min(points, sheet.stress)
        sheet.stress -= shed
        self.say_of(self.lead, f"recovers from {shed} Stress, and has {sheet.stress}")

    def hurt(self, damage: int, who: Member | None = None) -> None:
        who = who or self.lead
        if damage:
            stood = who.sheet.hit_points > 0
            left = who.sheet.hit_points = max(who.sheet.hit_points - damage, 0)
            deed = f"takes {damage} damage, and has {counted(left, 'Hit Point')}"
            noticed, weight = ("is hurt", Weight.HARM) if left else ("falls", Weight.FALL)
            self.say_of(who, deed, noticed=noticed, weight=weight)
            self.note(EventKind.DAMAGE, "", damage, who)
            if stood and not left:
                who.sheet.injuries += 1
                self.say_of(who, f"suffers an Injury, and has {who.sheet.injuries}")
                if NOBODY.sees(who):
                    self.roll.cite("injuries")
            if not left:
                self.falls(who)

    def falls(self, who: Member) -> None:
        """React to a participant who has no Hit Points left."""
        if who is self.lead:
            self.roll.cite("stress")
            self.lose("The challenger is out of action, and the challenge is lost.")

    def _say_of_vehicle(self, line: str, noticed: str, weight: Weight) -> None:
        words = News(weight, lambda reader: line if reader.knows(self.vehicle) else noticed)
        self.roll.say(line, about=[self.vehicle], plain=words)

    def hurt_vehicle(self, damage: int, criticals: int = 0) -> None:
        vehicle = self.vehicle
        if damage:
            vehicle.hull = max(vehicle.hull - damage, 0)
            vehicle.critical_damage += criticals
            critical = f" ({counted(criticals, 'Critical')} as Critical Damage)" if criticals else ""
            line = f"The vehicle takes {damage} damage{critical}, and has {counted(vehicle.hull, 'Hull Point')}."
            self._say_of_vehicle(line, "The vehicle is damaged.", Weight.HARM)
            self.note(EventKind.DAMAGE, "vehicle", damage, about=[vehicle])
            if not vehicle.hull:
                self.lose("The vehicle is wrecked.")

    def stress_vehicle(self, points: int) -> None:
        vehicle = self.vehicle
        taken = min(points, spare_stress(vehicle))
        vehicle.stress += taken
        line = f"The vehicle takes {points} Stress, and has {vehicle.stress} of {vehicle.stress_limit}."
        self._say_of_vehicle(line, "The vehicle takes Stress.", Weight.ROUTINE)
        self.note(EventKind.STRESS, "vehicle", points, about=[vehicle])
        if points > taken:
            vehicle.system_damage += points - taken
            self.roll.say("The strain does System Damage.", about=[vehicle])
            self.roll.cite("stress")
            self.hurt_vehicle(points - taken)
