"""Whom a line, a die or an error is about, and what each reader may call them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from starkeeper.core.names import name_key
from starkeeper.core.wording import clause, possessive
from starkeeper.gen.v1.records_pb import Secrecy

OPAQUE = "unknown-"
"""How the id of someone whose name is concealed begins. The rest of it says nothing."""
EVERYONE = ""
"""The member id that stands for every reader who controls nothing concealed."""


class StandIns(NamedTuple):
    unseen: str
    nameless: str
    numbered: str
    """The word that goes before the end of an opaque id, as in `Stranger 7F3A`, to tell nameless ones apart."""

    def for_id(self, id: str) -> str:
        """Return what to call one who is seen, but whose name is not known."""
        return f"{self.numbered} {id.removeprefix(OPAQUE).upper()}" if id.startswith(OPAQUE) else self.nameless


PEOPLE = StandIns("someone unseen", "a stranger", "Stranger")
SHIPS = StandIns("an unseen ship", "an unknown ship", "Contact")
THINGS = StandIns("something unseen", "something", "Unknown")


class Subject:
    """A character, a ship or anything else that has a name and may be concealed.

    `things` are the messages whose `secrecy` counts, such as a ship and its place in a battle. They are read each
    time, since play can hide or reveal them. Whoever controls one of them sees through it all.
    """

    def __init__(self, id: str, name: str, *things: Any, plural: bool = False, stand_ins: StandIns = PEOPLE) -> None:
        self.id = id
        """Its id in a scene, or else the request field that holds it. A die's `actor` is this."""
        self.name = name
        self.things = things
        self.plural = plural
        self.stand_ins = stand_ins

    @property
    def secrecy(self) -> Secrecy | None:
        for thing in self.things:
            if thing.secrecy is not None:
                return thing.secrecy  # type: ignore[no-any-return]
        return None

    @property
    def controllers(self) -> set[str]:
        records = (getattr(thing, "record", None) for thing in self.things)
        return {member_id for record in records if record is not None for member_id in record.controllers}

    def is_hidden(self) -> bool:
        return any(thing.secrecy is not None and thing.secrecy.hidden for thing in self.things)

    def is_nameless(self) -> bool:
        # A participant has no name of its own, so its secrecy says only whether it is hidden.
        return self.is_hidden() or any(is_nameless(thing) for thing in self.things if hasattr(thing, "name"))

    def sees(self, other: "Subject") -> bool:
        """Whether this subject may act on the other at all. The Gamekeeper's own pieces see everything."""
        if other.secrecy is None or other is self or not other.is_hidden():
            return True
        if controllers := self.controllers:
            return controllers <= other.controllers
        return self.secrecy is not None or any(getattr(thing, "npc", False) for thing in self.things)

    def knows(self, other: "Subject") -> bool:
        """Whether this subject may learn the other's figures, as from an action being refused or not offered."""
        return other is self or other.secrecy is None


class Side(Subject):
    """A side in a scene. It is hidden while all who are on it are."""

    def __init__(self, name: str, members: Sequence[Subject]) -> None:
        super().__init__("", name, stand_ins=StandIns("an unseen side", "a side", "Side"))
        self.members = members

    @property
    def secrecy(self) -> Secrecy | None:
        return self.members[0].secrecy if self.is_hidden() else None

    @property
    def controllers(self) -> set[str]:
        return {member_id for member in self.members for member_id in member.controllers}

    def is_hidden(self) -> bool:
        return bool(self.members) and all(member.is_hidden() for member in self.members)


NOBODY = Subject("*", "")
"""Who rolls the world's dice: the weather, a random table, a shuffle."""

Thing = Any
"""A `Subject`, a message that has `secrecy`, or None."""


def subject_of(thing: Thing, id: str = "") -> Subject:
    if isinstance(thing, Subject):
        return thing
    stand_ins = {"Character": PEOPLE, "Mooks": PEOPLE, "Ship": SHIPS}.get(thing.desc().name, THINGS)
    return Subject(id, getattr(thing, "name", "") or stand_ins.nameless, thing, stand_ins=stand_ins)


def concealed(*things: Thing) -> bool:
    """Whether the Gamekeeper keeps any of these, or part of one, from the players."""
    return any(getattr(thing, "secrecy", None) is not None for thing in things)


def those_concealed(things: Iterable[Thing]) -> list[Subject]:
    found = []
    for thing in things:
        if thing is not None and getattr(thing, "secrecy", None) is not None:
            found.append(subject_of(thing))
    return found


def is_nameless(thing: Any) -> bool:
    """Whether a message's name is kept from players."""
    secrecy = thing.secrecy
    return secrecy is not None and (secrecy.hidden or "name" not in map(name_key, secrecy.revealed_fields))


class Reader:
    """Someone for whom a sentence is being written. With no member id, they are the Gamekeeper."""

    def __init__(self, member_id: str | None = None) -> None:
        self._member_id = member_id
        self.mentioned: list[Subject] = []
        """Everyone whom the sentence has asked about."""
        self._stand_ins: list[str] = []

    def knows(self, thing: Thing) -> bool:
        """Whether they may read its figures."""
        self.mentioned.append(subject := subject_of(thing))
        return self._member_id is None or subject.secrecy is None or self._member_id in subject.controllers

    def sees(self, thing: Thing) -> bool:
        """Whether they know that it is there."""
        return self.knows(thing) or not subject_of(thing).is_hidden()

    def name(self, thing: Thing) -> str:
        subject = subject_of(thing)
        return self._stand_in(subject) or subject.name

    def does(self, thing: Thing, verb: str) -> str:
        """Return `Grey hits`, `Guards hit` or `someone unseen hits`, given the verb in the singular."""
        subject = subject_of(thing)
        stand_in = self._stand_in(subject)
        return f"{stand_in} {verb}" if stand_in else clause(subject.name, verb, plural=subject.plural)

    def whose(self, thing: Thing) -> str:
        subject = subject_of(thing)
        stand_in = self._stand_in(subject)
        return f"{stand_in}'s" if stand_in else possessive(subject.name, plural=subject.plural)

    def _stand_in(self, subject: Subject) -> str:
        if self.knows(subject) or not subject.is_nameless():
            return ""
        stand_in = subject.stand_ins.unseen if subject.is_hidden() else subject.stand_ins.for_id(subject.id)
        self._stand_ins.append(stand_in)
        return stand_in

    def read(self, words: "Words") -> str:
        """Write a sentence for them. A stand-in that begins it gets a capital."""
        text = words(self)
        return text[0].upper() + text[1:] if text.startswith(tuple(self._stand_ins)) else text


Words = Callable[[Reader], str]
"""A sentence that is written for each reader.

It gets every name from the reader, and shows only figures that they know.
"""
