"""A ship as the subject of lines, dice and refusals."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import SHIPS, Reader, Subject, Words
from starkeeper.systems.onedice.rules.ships.figures import whole_ship


class Vessel(Subject):
    def __init__(self, ship: Ship, id: str = "", *places: Any) -> None:
        super().__init__(id, ship.name, ship, *places, stand_ins=SHIPS)
        self.ship = ship

    def screened(self, roll: Narrator) -> AbstractContextManager[None]:
        """Hide the `with` block from players if this is a concealed ship that no player controls."""
        return nullcontext() if self.ship.secrecy is None or self.controllers else roll.if_known(self)

    def screening(self, officer: Character, roll: Narrator) -> AbstractContextManager[None]:
        """Hide the `with` block from readers who do not know the ship, unless a player controls the officer."""
        return nullcontext() if controllers_of(officer) else roll.if_known(self)


@contextmanager
def in_hand(ship: Ship | None, options: Options | None, roll: Narrator) -> Iterator[Vessel]:
    """Ready the ship of a call outside a battle. Dice and refusals in the `with` block belong to that ship."""
    roll.actor = vessel = Vessel(whole_ship(ship, options))
    with refusals_about(vessel):
        yield vessel


def naming(template: str, *parts: object) -> Words:
    """Return words that fill each `{}` of a template with a part. A `Subject` gets the name that the reader knows.

    Users' text must be passed as a part, and never put in the template.
    """
    return lambda reader: template.format(*(reader.name(one) if isinstance(one, Subject) else one for one in parts))


def refusal(reason: str, template: str, *parts: object, field: str = "") -> CallError:
    """Return a refusal that names ships as each reader knows them. It may show only the acting ship's figures."""
    words = naming(template, *parts)
    ships = [one for one in parts if isinstance(one, Subject)]
    error = not_allowed(reason, Reader().read(words), field)
    return addressed(error, about=ships, plain=words)
