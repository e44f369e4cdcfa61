"""Refusals that tell a player whom to ask. They show no id, and nothing that is concealed from that player."""

from typing import Any

from starkeeper.club.session import denied
from starkeeper.core.errors import CallError
from starkeeper.engine.stations import Station
from starkeeper.secrecy.subjects import Reader


def not_yours(held: Any, member_id: str, station: Station | None = None) -> CallError:
    """Refuse a player who acts for a record that is not theirs. If it is concealed, so is who plays it."""
    reader = Reader(member_id)
    name = reader.name(held)
    is_known = reader.knows(held)
    if is_known and station and station.holders:
        return denied(f"That is not yours to do aboard {name}. {_ask(_holders_of(station))}", "NOT_YOURS")
    others = ["the player who does"] if is_known and held.record.controllers else []
    return denied(f"You do not play {name}. {_ask(others)}", "NOT_YOURS")


def not_your_move(station: Station | None) -> CallError:
    """Refuse an action in a scene. `station` is given only for a ship that the player serves on.

    Otherwise the words are the same for every id, so they do not reveal whether an id belongs to someone hidden.
    """
    if station is not None:
        return denied(f"That is not your station's to do. {_ask(_holders_of(station))}", "NOT_YOURS")
    return denied(f"You act only for those whom you play. {_ask(['their player'])}", "NOT_YOURS")


def _holders_of(station: Station) -> list[str]:
    return list(station.titles) or (["whoever holds that station"] if station.holders else [])


def _ask(others: list[str]) -> str:
    return f"Ask {', '.join(others)} or the Gamekeeper." if others else "Ask the Gamekeeper."
