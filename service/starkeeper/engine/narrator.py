"""The only way that rules roll a die, write a line or note an event. It settles who may read each as it is made."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import Any, TypeVar

from protobuf import Message

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.dice import DiceSource, PhysicalDice, SeededDice, fresh_seed, place_in_handful
from starkeeper.core.errors import CallError, invalid
from starkeeper.gen.v1 import trace_pb
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.trace_pb import Roll, Trace
from starkeeper.secrecy.audience import Edit, Limit, Told, Versions, mentioned_in, readers_of, version_for, versions_of
from starkeeper.secrecy.copies import plain_event
from starkeeper.secrecy.subjects import EVERYONE, OPAQUE, Reader, Subject, Thing, Words, those_concealed

MAX_DICE = 200_000
_DICE_BETWEEN_STOPS = 16
_LONGEST_SUMMARY = 2000
_ALWAYS_NOTICED = frozenset({"kind", "round", "actor", "target", "actor_external_id", "target_external_id", "success"})
_AS_IT_IS = {EVERYONE: Edit()}
E = TypeVar("E", bound=Message[Any])


class Narrator:
    """Rolls one call's dice, and writes its trace and its events."""

    explains = True
    """False where nobody will read the lines or the events, as in a forecast's runs. Rules may then skip them."""
    is_whispered = False
    """True if a table keeps the whole call from most members. Whatever the call writes on a sheet is then private."""

    def __init__(self, source: DiceSource, trace: Trace | None = None, *, list_rolls: bool = True) -> None:
        self.trace = trace or Trace()
        self.events: list[Any] = []
        self.actor: Subject | None = None
        """Whoever is acting. A die is theirs unless `by` names someone else."""
        self._source = source
        self._list_rolls = list_rolls
        self._dice_rolled = 0
        self._lines_noted = 0
        self._limit: Limit | None = None
        self._tokens_made: Counter[str] | None = None

    @cached_property
    def told(self) -> Told:
        return Told()

    @classmethod
    def from_dice(cls, dice: Dice | None, *, generator: bool = False) -> "Narrator":
        list_rolls = not generator or (dice is not None and dice.list_rolls)
        if dice is not None and dice.seed and dice.faces:
            raise invalid("INVALID_FIELD", "Give dice.seed or dice.faces, not both.", "dice")
        if dice is not None and not dice.seed:
            return cls(PhysicalDice(dice.faces), Trace(source=trace_pb.DiceSource.FACES), list_rolls=list_rolls)
        seed = dice.seed if dice else fresh_seed()
        # Fields are set one by one here and in `die`. Passing them to constructors makes a check 7% more work.
        trace = Trace()
        trace.seed = seed
        trace.source = trace_pb.DiceSource.SEED
        return cls(SeededDice(seed), trace, list_rolls=list_rolls)

    @classmethod
    def for_trial(cls) -> "Narrator":
        """Return a narrator for running rules only to see what they would do. Nobody reads its dice or its trace."""
        return cls(SeededDice(""), list_rolls=False)

    def die(
        self, sides: int, purpose: str, *, by: Subject | None = None, about: Iterable[Thing] = (), secret: bool = False
    ) -> int:
        """Roll one die. `purpose` completes "Roll a d6 for …", and names nobody but its owner and those in `about`.

        At a table, only its owner's players may give its face. It is secret if the owner's name is, or if anything in
        `about` is concealed, so list there whoever's figures its size or its purpose shows. `secret` is for a secret of
        the game's own.
        """
        self._dice_rolled += 1
        if not self._dice_rolled % _DICE_BETWEEN_STOPS:
            stop_if_unwanted()
        if self._dice_rolled > MAX_DICE:
            raise invalid("TOO_MANY_DICE", f"One call may roll {MAX_DICE:,} dice. Do the work in smaller steps.")
        if not self.explains:
            return self._source.draw(sides, purpose, "", False)
        owner = by or self.actor
        secret = secret or self._is_secret(owner, about)
        actor = owner.id if owner else ""
        face = self._source.draw(sides, purpose, actor, secret)
        if self._list_rolls:
            roll = Roll()
            roll.sides = sides
            roll.face = face
            roll.purpose = purpose
            if actor:
                roll.actor = actor
            if secret:
                roll.secret = True
            self.trace.rolls.append(roll)
        return face

    def dice(
        self,
        count: int,
        sides: int,
        purpose: str,
        *,
        by: Subject | None = None,
        about: Collection[Thing] = (),
        secret: bool = False,
    ) -> list[int]:
        faces: list[int] = []
        try:
            for _ in range(count):
                faces.append(self.die(sides, purpose, by=by, about=about, secret=secret))
        except CallError as error:
            place_in_handful(error, len(faces), count)
            raise
        return faces

    def _is_secret(self, owner: Subject | None, about: Iterable[Thing]) -> bool:
        if owner is not None and owner.secrecy is not None and owner.is_nameless():
            return True
        return self.is_private or bool(about and those_concealed(about))

    def say(self, line: str, *, about: Iterable[Thing], plain: Words | None = None) -> None:
        """Add a line that shows names and figures. `about` is everyone whose name or figures it shows or gives away.

        Those who do not know all of them read `plain`, which is what they would notice. With no `plain` they read
        nothing, as they do if they see nobody in it.
        """
        subjects = those_concealed(about)
        self._add_line(line, versions_of(line, subjects, plain, self._limit) if subjects or self._limit else None)
        if plain is not None:
            self._add_to_story(plain)

    def tell(self, words: Words) -> None:
        """Add a line that shows no figures. Those who see nobody in it read nothing."""
        gamekeeper = Reader()
        line = gamekeeper.read(words)
        is_open = self._limit is None and not those_concealed(gamekeeper.mentioned)
        self._add_line(line, None if is_open else versions_of(None, (), words, self._limit))
        self._add_to_story(words)

    def _add_line(self, line: str, versions: Versions[str | None] | None) -> None:
        place = len(self.trace.lines)
        self.trace.lines.append(line)
        if versions is None or all(text == line for text in versions.values()):
            return
        self.told.lines[place] = versions
        self.trace.secret_lines.append(place)
        if (plain := versions[EVERYONE]) is not None:
            self.trace.plain_lines[place] = plain

    def _add_to_story(self, words: Words) -> None:
        """Do nothing. `SummingNarrator` overrides this, to keep the sentences for a summary."""

    def note(self, event: E, *, about: Iterable[Thing], noticed: Collection[str] | None = None) -> E:
        """Add an event, and return it. If it has a `summary`, that becomes the lines written since the last one.

        Those who do not know everyone in `about` get it only if it is `noticed` and they see one of them. They then get
        its kind, who acted on whom, whether it worked, and the fields that `noticed` names.
        """
        places = range(self._lines_noted, len(self.trace.lines))
        self._lines_noted = places.stop
        if hasattr(event, "summary"):
            event.summary = " ".join(self.trace.lines[places.start :])[:_LONGEST_SUMMARY]
        self.events.append(event)
        present = [thing for thing in about if thing is not None]
        subjects = those_concealed(present)
        own_lines = [self.told.lines[place] for place in places if place in self.told.lines]
        if not (subjects or own_lines or self._limit):
            self.told.add_part(event, _AS_IT_IS)
            return event
        readers = {*readers_of(subjects, self._limit), *(member_id for line in own_lines for member_id in line)}
        edits = {member_id: self._event_for(member_id, event, present, noticed, places) for member_id in readers}
        self.told.add_part(event, edits)
        # Off a table, a players' edition relies on `secret`, since the schema's marks cover only concealed figures.
        public = edits[EVERYONE]
        if public.dropped or (public.texts and not subjects) or any(one.is_hidden() for one in subjects):
            event.secret = True
        if hasattr(event, "plain") and not public.dropped:
            event.plain = plain_event(event, public, subjects)
        return event

    def _event_for(
        self, member_id: str, event: Any, about: list[Thing], noticed: Collection[str] | None, places: range
    ) -> Edit:
        reader, texts = Reader(member_id), {}
        if self._limit is not None and not self._limit.admits(member_id):
            return Edit(dropped=True)
        if hasattr(event, "summary") and any(place in self.told.lines for place in places):
            lines = filter(None, (self.line_for(member_id, place) for place in places))
            texts["summary"] = " ".join(lines)[:_LONGEST_SUMMARY]
        if all(map(reader.knows, those_concealed(about))):
            return Edit(texts=texts)
        if noticed is None or not any(map(reader.sees, about)):
            return Edit(dropped=True)
        return Edit(only=_ALWAYS_NOTICED.union(noticed, ["summary"]), texts=texts)

    def line_for(self, member_id: str, place: int) -> str | None:
        versions = self.told.lines.get(place)
        return self.trace.lines[place] if versions is None else version_for(versions, member_id)

    def word(self, part: Message[Any], field: str, words: Words, *, about: Iterable[Thing] = ()) -> None:
        """Set a text field of a part of the reply, such as a label, with a version for each reader.

        If the part has a `secret` field, readers who do not know everyone in `about` do not get the part at all.
        """
        gamekeeper = Reader()
        setattr(part, field, gamekeeper.read(words))
        subjects = those_concealed(about)
        if not (subjects or self._limit or those_concealed(gamekeeper.mentioned)):
            return
        edits = {}
        for member_id in readers_of([*subjects, *mentioned_in(words)], self._limit):
            admitted = self._limit is None or self._limit.admits(member_id)
            if admitted and all(map(Reader(member_id).knows, subjects)):
                edits[member_id] = Edit(texts={field: Reader(member_id).read(words)})
            else:
                edits[member_id] = Edit(dropped=hasattr(part, "secret"), texts={field: ""})
        self.told.add_part(part, edits)
        if edits[EVERYONE].dropped:
            part.secret = True

    def cite(self, ruling: str) -> None:
        """Note that a ruling decided something."""
        if ruling not in self.trace.rulings:
            self.trace.rulings.append(ruling)

    @property
    def is_private(self) -> bool:
        """Whether whatever is made now is kept from most of the table."""
        return self._limit is not None and not self._limit.admits(EVERYONE)

    def secretly(self) -> AbstractContextManager[None]:
        """Keep everything inside to the Gamekeeper, as a secret of the game's own."""
        return self._limited((self._limit or Limit())._replace(gamekeeper_only=True))

    def if_known(self, *things: Thing) -> AbstractContextManager[None]:
        """Keep everything inside from those who do not know the figures of all these."""
        if not (self.explains and (subjects := those_concealed(things))):
            return nullcontext()
        limit = self._limit or Limit()
        return self._limited(limit._replace(known=[*limit.known, *subjects]))

    def if_seen(self, *things: Thing) -> AbstractContextManager[None]:
        """Keep everything inside from those who do not know that all these are there."""
        if not (self.explains and (subjects := [one for one in those_concealed(things) if one.is_hidden()])):
            return nullcontext()
        limit = self._limit or Limit()
        return self._limited(limit._replace(seen=[*limit.seen, *subjects]))

    @contextmanager
    def _limited(self, limit: Limit) -> Iterator[None]:
        before, self._limit = self._limit, limit
        try:
            yield
        finally:
            self._limit = before

    def opaque_id(self, series: str) -> str:
        """Return a meaningless id. Each `series` has its own sequence, so one never shows how many another has made."""
        self._tokens_made = self._tokens_made or Counter()
        self._tokens_made[series] += 1
        return OPAQUE + self._source.token(f"{series}/{self._tokens_made[series]}")

    @contextmanager
    def part(self, label: str) -> Iterator[None]:
        """Roll the dice inside this block on the seed `SEED/label`, so that they and the call's other dice are
        independent.
        """
        whole, self._source = self._source, self._source.part(label)
        try:
            yield
        finally:
            self._source = whole

    def finish(self) -> Trace:
        self._source.finish()
        return self.trace
