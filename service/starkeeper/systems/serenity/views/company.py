"""The other characters that a sheet's commands may involve."""

from typing import NamedTuple

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.systems.serenity.rules.characters import ready
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person


class Companion(NamedTuple):
    given: Character
    """The character as stored, to go in a request."""
    person: Person
    """A copy with every figure filled in."""

    @property
    def is_able(self) -> bool:
        return self.person.sheet.condition == Condition.ACTIVE


def company(at: Viewpoint, house: House) -> list[Option]:
    """Return an option for each other character, which means a `Companion`. Invalid sheets are left out."""
    found = []
    for other in at.others(Character):
        try:
            filled = ready(copy_of(other.means), house)
        except CallError:
            continue
        found.append(other._replace(means=Companion(other.means, Person(filled))))
    return found
