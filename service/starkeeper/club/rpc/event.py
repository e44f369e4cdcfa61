from starkeeper.club import history, house_rules
from starkeeper.club.changes import changes_in
from starkeeper.club.log import append, mark_undone, next_event, read_event, read_page, who_was_told
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.summaries import summarise_undo
from starkeeper.core.errors import not_allowed
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.event_service_pb import (
    GetEventRequest,
    ListEventsRequest,
    ListEventsResponse,
    UndoEventRequest,
    WatchEventsRequest,
)


def _undoable_event(session: Session) -> int:
    return max(history.latest_change(session), house_rules.latest_change(session))


def list_events(request: ListEventsRequest, session: Session) -> ListEventsResponse:
    session = session.as_spectator() if request.as_spectator else session
    page = read_page(session, request.after, request.page_size or 100, brief=request.brief)
    reply = ListEventsResponse(events=page, last_event=session.table.last_event)
    if session.is_gamekeeper and (undoable := _undoable_event(session)):
        reply.undoable_event = undoable
    return reply


def get_event(request: GetEventRequest, session: Session) -> Event:
    return read_event(session, request.event)


def watch_events(request: WatchEventsRequest, session: Session) -> list[Event]:
    """Return what a stream sends next."""
    session = session.as_spectator() if request.as_spectator else session
    return read_page(session, request.after, 50, brief=request.brief)


def undo_event(request: UndoEventRequest, session: Session) -> Event:
    session.require_open()
    records = Records(session)
    if (latest := _undoable_event(session)) != request.event:
        way_out = f"The one that can be undone is event {latest}." if latest else "There is nothing to undo."
        raise not_allowed("NOT_LATEST_CHANGE", f"Event {request.event} is not the latest change. {way_out}", "event")
    withdrawn = history.undo(records, request.event)
    undone = read_event(session, request.event, with_result=False)
    if request.event == house_rules.latest_change(session):
        house_rules.undo_change(session, undone)
    knew_of_it = who_was_told(session, mark_undone(session, request.event, withdrawn))
    event = next_event(session, EventKind.UNDO)
    event.undoes = request.event
    event.changes = changes_in(records)
    append(session, event, event, summarise_undo(event, undone, knew_of_it), records)
    return event
