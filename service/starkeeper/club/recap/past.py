"""Reads a table as it stood after an earlier event. It uses the revisions kept for undo, so nothing undone appears."""

from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import bindparam, func, select

from starkeeper.club.history import at_revision
from starkeeper.club.house_rules import options_among
from starkeeper.club.kept import Kept
from starkeeper.club.records import Records
from starkeeper.club.schema import events, option_changes, records, revisions
from starkeeper.club.session import Session
from starkeeper.gen.v1.club_pb import Event

_LATER = (
    select(revisions)
    .where(revisions.c.table_id == bindparam("table"), revisions.c.record_id == bindparam("record"))
    .where(revisions.c.event > bindparam("after"))
    .order_by(revisions.c.event)
)
_NEXT = _LATER.limit(1)
_UNTIL = _LATER.where(revisions.c.event <= bindparam("last"))


class PastRecords(Records):
    """The records as they stood after an event, for reading only. One that had not been made yet reads as deleted."""

    def __init__(self, session: Session, event: int) -> None:
        super().__init__(session)
        self._event = event

    def get(self, record_id: str) -> Kept | None:
        if record_id not in self.seen and (today := super().get(record_id)):
            row = self._db.execute(_NEXT, {"table": self._table, "record": record_id, "after": self._event}).first()
            self.seen[record_id] = today if row is None else at_revision(self.session, today, row)
        return self.seen.get(record_id)

    def history(self, record_id: str, first: int) -> Iterator[tuple[int, Kept]]:
        """Yield a record as it stood before event `first`, and after each change since, with that event's number."""
        latest = self.get(record_id)
        assert latest is not None
        event = first - 1
        span = {"table": self._table, "record": record_id, "after": event, "last": self._event}
        for row in self._db.execute(_UNTIL, span).all():
            yield event, at_revision(self.session, latest, row)
            event = row.event
        yield event, latest


def events_of(session: Session, night: int) -> dict[int, Event]:
    """Return a night's events by number. They are whole, with their secrets, so never show them to a reader."""
    query = select(events.c.event).where(events.c.table_id == session.table.id, events.c.night == night)
    found = (Event.from_binary(data, ignore_unknown_fields=True) for data in session.db.scalars(query).all())
    return {event.number: event for event in found}


def changed_between(session: Session, first: int, last: int, kinds: Collection[str]) -> list[str]:
    """Return the ids of the records of some kinds that these events changed, oldest first."""
    changed = select(revisions.c.record_id).where(
        revisions.c.table_id == session.table.id, revisions.c.event.between(first, last)
    )
    query = select(records.c.position, records.c.id).where(
        records.c.table_id == session.table.id, records.c.id.in_(changed), records.c.kind.in_(kinds)
    )
    return [record_id for _, record_id in sorted(map(tuple, session.db.execute(query)))]


def options_then(session: Session, event: int, system: str) -> Any:
    later = (option_changes.c.table_id == session.table.id, option_changes.c.event > event)
    change = session.db.scalar(select(func.min(option_changes.c.event)).where(*later))
    if change is None:
        return options_among(session.table.options, system)
    row = (events.c.table_id == session.table.id, events.c.number == change)
    data = session.db.execute(select(events.c.event).where(*row)).scalar_one()
    return options_among(Event.from_binary(data, ignore_unknown_fields=True).earlier_options, system)
