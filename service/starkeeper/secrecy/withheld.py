"""Tells a player's copy of something from the whole of it, so that a concealed field is never read as zero."""

from typing import Any

from starkeeper.core.errors import not_allowed
from starkeeper.core.names import name_key
from starkeeper.secrecy.views import ALWAYS_SHOWN

UNKNOWN = "?"
"""What a print shows for a figure that is withheld."""


def withheld_fields(thing: Any) -> set[str]:
    """Return the names of the fields that a player's copy lacks.

    If any of them is set, this is the whole thing, and lacks none.
    """
    if thing.secrecy is None or thing.secrecy.hidden:
        return set()
    shown = {name_key(name) for name in (*thing.secrecy.revealed_fields, *ALWAYS_SHOWN)}
    unseen = [field for field in thing.desc().fields if name_key(field.name) not in shown]
    return set() if any(field in thing for field in unseen) else {field.name for field in unseen}


def require_revealed(thing: Any, *names: str) -> None:
    """Refuse a view that lacks a field which the answer depends on."""
    withheld = withheld_fields(thing)
    if name := next((name for name in names if name in withheld), None):
        raise not_allowed("CONCEALED", f"This needs its {name}, which the Gamekeeper has not revealed. Ask them.")
