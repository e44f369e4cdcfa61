"""Who is aboard a ship."""

from collections.abc import Sequence

from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.gaps import is_known_in_part


def people_aboard(ship: Ship) -> list[Character]:
    return [officer.character for officer in ship.officers if officer.character]


def leave_out_strangers(ship: Ship) -> None:
    """Remove the concealed officers before a quote. A player's copy of the ship lacks their figures."""
    ship.officers = [officer for officer in ship.officers if not is_known_in_part(officer.character)]


def is_same(one: Character | Ship, other: Character | Ship) -> bool:
    """Whether two messages are the same character or ship. With no record id, the name and external id decide."""
    if record_id(one) or record_id(other):
        return record_id(one) == record_id(other)
    return bool(one.external_id or one.name) and (one.external_id, one.name) == (other.external_id, other.name)


def is_aboard(character: Character, ship: Ship) -> bool:
    return any(is_same(character, one) for one in people_aboard(ship))


def treat_as_one(character: Character, ship: Ship) -> None:
    """Replace the ship's copy of a character with the request's own, so that one change updates both."""
    for officer in ship.officers:
        if officer.character and is_same(character, officer.character):
            officer.character = character


def unite(ships: Sequence[Ship], characters: Sequence[Character]) -> None:
    """Make all the copies of each character one message, including a stored officer who serves on two ships."""
    stored: dict[str, Character] = {}
    for ship in ships:
        for officer in ship.officers:
            if officer.character and (stored_id := record_id(officer.character)):
                officer.character = stored.setdefault(stored_id, officer.character)
        for character in characters:
            treat_as_one(character, ship)
