"""A table's house rules and homebrew: at most one `Options` for each system."""

from collections.abc import Iterator
from typing import Any

from protobuf import Message
from protobuf.wkt import Any as Packed
from sqlalchemy import bindparam, delete, func, insert, select

from starkeeper.club.kinds import keepables, unpack_given, unpack_stored
from starkeeper.club.schema import option_changes
from starkeeper.club.session import Session, save_settings
from starkeeper.core.errors import Problems, invalid
from starkeeper.core.names import name_key
from starkeeper.core.wording import quoted
from starkeeper.gen.v1.club_pb import Event, Table
from starkeeper.secrecy.views import player_view, walk
from starkeeper.wire.validation import validate

_LATEST = select(func.max(option_changes.c.event)).where(option_changes.c.table_id == bindparam("table"))


def options_for(table: Table, system: str) -> Any:
    return options_among(table.options, system)


def options_known_to(session: Session, system: str, records: list[Any]) -> Any:
    """Return a game's house rules as the caller may see them, with the homebrew that these records are built on."""
    options = options_for(session.table, system)
    return options if options is None or session.is_gamekeeper else options_for_player(options, records)


def options_among(all_options: list[Packed], system: str) -> Any:
    wanted = f"starkeeper.{system}.v1.Options"
    return next((unpack_stored(packed) for packed in all_options if packed.is_type(wanted)), None)


def options_for_player(options: Any, records: list[Any]) -> Any:
    """Return a player's copy of house rules.

    Of the secret homebrew, it keeps only the models that these records use.
    """
    view = player_view(options)
    assert view is not None
    models = {name_key(getattr(part, "model", "")) for record in records for part in walk(record)}
    for field in options.homebrew or ():
        if field not in view.homebrew:
            view.homebrew[field] = [entry for entry in options.homebrew[field] if name_key(entry.name) in models]
    return view


def public_options(table: Table) -> list[Packed]:
    return [Packed.pack(view) for packed in table.options if (view := player_view(unpack_stored(packed))) is not None]


def keep_for_undo(session: Session, event: Event, earlier: list[Packed]) -> None:
    event.earlier_options = earlier
    session.db.execute(insert(option_changes), {"table_id": session.table.id, "event": event.number})


def latest_change(session: Session) -> int:
    """Return the latest event that changed the house rules and is not undone; 0 if there is none."""
    return session.db.scalar(_LATEST, {"table": session.table.id}) or 0


def undo_change(session: Session, event: Event) -> None:
    session.table.options = event.earlier_options
    save_settings(session)
    of_event = (option_changes.c.table_id == session.table.id, option_changes.c.event == event.number)
    session.db.execute(delete(option_changes).where(*of_event))


def checked_options(packed: Packed) -> Packed:
    options = unpack_given(packed)
    if options.desc().name != "Options":
        message = 'House rules are a system\'s Options, with an "@type" such as "onedice.Options".'
        raise invalid("INVALID_FIELD", message)
    for _, value in keepables(options):
        value.record = None  # Homebrew is a template, so it must not stay tied to a stored record.
    validate(options)
    problems = Problems()
    names = set()
    for path, place, entry in _homebrew(options):
        name = getattr(entry, "name", "")
        if name and (path, name_key(name)) in names:
            problems.add(f"{path}[{place}].name", f"Two entries are called {quoted(name)}. Rename or remove one.")
        names.add((path, name_key(name)))
    problems.refuse("INVALID_FIELD")
    return Packed.pack(options)


def _homebrew(options: Any) -> Iterator[tuple[str, int, Message[Any]]]:
    homebrew = getattr(options, "homebrew", None)
    for field in homebrew or ():
        entries = homebrew[field]  # type: ignore[index]
        for place, entry in enumerate(entries) if isinstance(entries, list) else ():
            if isinstance(entry, Message):
                yield f"homebrew.{field.json_name}", place, entry
