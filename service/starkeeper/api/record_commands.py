"""Runs a command that makes a `RecordService` call, such as writing a note, rather than a game's call."""

from collections.abc import Callable
from typing import Any

from starkeeper.api.club_calls import call_at_table
from starkeeper.api.methods import method_taking
from starkeeper.club.log import earlier_call, read_event
from starkeeper.club.session import Session, enter
from starkeeper.club.store import Store
from starkeeper.gen.v1.record_service_pb import CreateRecordRequest
from starkeeper.gen.v1.records_pb import AtTable, Visibility
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.gen.v1.view_service_pb import RunCommandResponse


def receipt(session: Session, number: int) -> RunCommandResponse:
    """Return the reply to a command that changed a record. Such a call has no trace, so the event's summary is used."""
    event = read_event(session, number)
    lines = [event.summary] if event.summary else []
    return RunCommandResponse(trace=Trace(event=number, lines=lines, withheld=event.withheld or None))


class RecordCall:
    """A command's call on a record.

    `choose` builds the request under the table's lock, so no other edit is overwritten.
    """

    def __init__(self, store: Store, at: AtTable, key: str, fingerprint: str, choose: Callable[[Session], Any]) -> None:
        self._store = store
        self._at = at
        self._key = key
        self._fingerprint = fingerprint
        self._choose = choose

    def run_here(self) -> RunCommandResponse:
        at = self._at
        with self._store.transaction(write=True) as db:
            session = enter(db, self._key, at.id, lock=True)
            if at.request_id and (earlier := earlier_call(session, at.request_id, self._fingerprint)):
                return receipt(session, earlier.event.number)
            request = self._choose(session)
            request.table_id = at.id
            if isinstance(request, CreateRecordRequest) and at.visibility > Visibility.PUBLIC:
                request.visibility = Visibility.GAMEKEEPER
            call_at_table(session, method_taking(request), request)
            return receipt(session, session.table.last_event)
