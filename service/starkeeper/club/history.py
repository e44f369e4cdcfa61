"""The earlier states of a table's records, which undo and recaps read.

A revision is a record as it stood before one event. An undo deletes the revisions of the event that it undoes.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from sqlalchemy import bindparam, delete, func, insert, select

from starkeeper.club import schema
from starkeeper.club.deltas import LARGE, add_state, read_state
from starkeeper.club.kept import STATE_COLUMNS, Kept
from starkeeper.club.people import AnyRow
from starkeeper.club.records import Records
from starkeeper.club.schema import events, revisions
from starkeeper.club.session import Session
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.views import secrecies_in

_HERE = revisions.c.table_id == bindparam("table")
_OF_EVENT = (_HERE, revisions.c.event == bindparam("undone"))
_ADD = insert(revisions)
_LATEST = select(func.max(revisions.c.event)).where(_HERE)
_READ_EVENT = select(revisions).where(*_OF_EVENT).order_by(revisions.c.record_id)
_DELETE_EVENT = delete(revisions).where(*_OF_EVENT)


def keep_revisions(records: Records, event: int) -> None:
    """Store the earlier state of each record that an event has changed."""
    session = records.session
    if rows := [_revision(session, event, kept) for kept in records.before.values()]:
        session.db.execute(_ADD, rows)


def _revision(session: Session, event: int, kept: Kept) -> dict[str, Any]:
    row = {"table_id": session.table.id, "event": event, "record_id": kept.id, **kept.state()}
    if len(kept.data) >= LARGE:
        return row | {"data": b"", "generation": add_state(session, kept.id, kept.data)}
    session.log_bytes += len(kept.data)
    return row | {"generation": None}


def at_revision(session: Session, kept: Kept, revision: AnyRow) -> Kept:
    """Return a record as it stood in one of its revisions."""
    state = {name: getattr(revision, name) for name in STATE_COLUMNS}
    if revision.generation is not None:
        state["data"] = read_state(session, kept.id, revision.generation)
    return replace(kept, **state)


def earlier_states(session: Session, kept: Kept) -> Iterator[Kept]:
    """Yield a record as it stood before each change that is not undone."""
    query = select(revisions).where(_HERE, revisions.c.record_id == kept.id)
    for row in session.db.execute(query, {"table": session.table.id}).all():
        yield at_revision(session, kept, row)


def latest_change(session: Session, record_id: str = "") -> int:
    """Return the latest event that changed this record, or any record, and is not undone; 0 if there is none."""
    query = _LATEST.where(revisions.c.record_id == record_id) if record_id else _LATEST
    return session.db.scalar(query, {"table": session.table.id}) or 0


def changing_events(session: Session, record_id: str) -> list[int]:
    """Return the numbers of the events that changed a record and are not undone, in order."""
    query = select(revisions.c.event).where(_HERE, revisions.c.record_id == record_id).order_by(revisions.c.event)
    return list(session.db.scalars(query, {"table": session.table.id}))


def made_by(session: Session, event: int) -> list[str]:
    """Return the ids of the records that an event made and the caller may know of, oldest first."""
    rows = schema.records.c
    table_id = session.table.id
    was_absent = (revisions.c.table_id == table_id, revisions.c.event == event, revisions.c.deleted)
    made = select(revisions.c.record_id).where(*was_absent)
    query = select(rows.id).where(rows.table_id == table_id, rows.id.in_(made)).order_by(rows.position)
    ids = session.db.scalars(query).all() or _notes_written_by(session, event)
    return [kept.id for kept in Records(session).known_among(ids)]


def _notes_written_by(session: Session, number: int) -> list[str]:
    """A note cannot be undone, so it has no revisions. Only the log says which event wrote it."""
    query = select(events.c.event).where(events.c.table_id == session.table.id, events.c.number == number)
    event = Event.from_binary(session.db.execute(query).scalar_one(), ignore_unknown_fields=True)
    if event.kind != EventKind.NOTE or not event.method.endswith("/CreateRecord"):
        return []
    return [change.record.id for change in event.changes if change.record]


def undo(records: Records, event: int) -> set[str]:
    """Put back the records that an event changed. Return the ids of those that this deletes, hides or reveals."""
    session = records.session
    of_event = {"table": session.table.id, "undone": event}
    withdrawn = set()
    for row in session.db.execute(_READ_EVENT, of_event).all():
        present = records.find(row.record_id)
        restored = records.put(replace(at_revision(session, present, row), undos=present.undos + 1))
        if restored.deleted or _secrecies(restored) != _secrecies(present):
            withdrawn.add(restored.id)
    session.db.execute(_DELETE_EVENT, of_event)
    return withdrawn


def _secrecies(kept: Kept) -> list[Secrecy]:
    return list(secrecies_in(kept.parsed))
