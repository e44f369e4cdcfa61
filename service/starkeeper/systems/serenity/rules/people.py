"""A character as a subject of the narrator, and helpers that word a sentence for each reader."""

from collections.abc import Mapping
from typing import Any

from protobuf import Message

from starkeeper.core.errors import invalid
from starkeeper.engine.ids import record_id, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import Weight, news_of
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.secrecy.subjects import Reader, Subject, Thing, Words, concealed


class Person(Subject):
    """A character as a `Subject`. `id` is their id in a fight, or else the request field that holds them."""

    def __init__(self, sheet: Character, id: str = "", unnamed: str = "The character") -> None:
        super().__init__(id, sheet.name or unnamed, sheet)
        self.sheet = sheet


def require_different(roles: Mapping[str, Character | None]) -> None:
    """Refuse one person in two roles, by their record or their `externalId`. The keys are request fields."""
    require_distinct(roles)
    first: dict[str, str] = {}
    for field, character in roles.items():
        if character is None or not character.external_id:
            continue
        if record_id(character) and concealed(character):
            continue  # A refusal would confirm a guess at their id.
        if (other := first.setdefault(character.external_id, field)) != field:
            message = f"One person cannot be both {other} and {field}. Two people need an externalId each."
            raise invalid("INVALID_STATE", message, field)


def sentence(template: str, *named: Thing, **texts: object) -> Words:
    """Word a sentence for each reader, with `{0}` and `{1}` as the names that they know for those `named`.

    Pass users' text in `texts`, and never in the template, where its braces would be read as fields.
    """
    return lambda reader: template.format(*map(reader.name, named), **texts)


def report(person: Person, known: str, noticed: str, roll: Narrator, weight: Weight = Weight.ROUTINE) -> None:
    """Write the person's name followed by `known`. Readers who lack their figures get `noticed`, or nothing."""

    def words(reader: Reader) -> str:
        ending = known if reader.knows(person) else noticed
        return ending and f"{reader.name(person)} {ending}."

    if roll.explains:
        roll.tell(news_of(person, weight, words))


def name_for_those_who_know(part: Message[Any], person: Person, roll: Narrator) -> None:
    """Put their name on a part of the reply, and keep that part from those who do not know their figures."""
    roll.word(part, "name", lambda _: person.sheet.name, about=[person])
