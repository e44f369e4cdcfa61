from starkeeper.club import house_rules
from starkeeper.club.log import append, mark_undone, next_event, read_event, read_page
from starkeeper.club.shelf import Shelf
from starkeeper.club.visit import Visit
from starkeeper.core.errors import not_allowed
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.event_service_pb import (
    GetEventRequest,
    ListEventsRequest,
    ListEventsResponse,
    UndoEventRequest,
    WatchEventsRequest,
)


def _undoable_event(visit: Visit) -> int:
    return max(Shelf(visit).latest_change(), house_rules.latest_change(visit))


def list_events(request: ListEventsRequest, visit: Visit) -> ListEventsResponse:
    page = read_page(visit, request.after, request.page_size or 100)
    reply = ListEventsResponse(events=page, last_event=visit.table.last_event)
    if visit.is_gamekeeper and (undoable := _undoable_event(visit)):
        reply.undoable_event = undoable
    return reply


def get_event(request: GetEventRequest, visit: Visit) -> Event:
    return read_event(visit, request.event)


def watch_events(request: WatchEventsRequest, visit: Visit) -> list[Event]:
    """Return what a stream sends next."""
    return read_page(visit, request.after, 50)


def undo_event(request: UndoEventRequest, visit: Visit) -> Event:
    visit.require_open()
    shelf = Shelf(visit)
    if (latest := _undoable_event(visit)) != request.event:
        way_out = f"The one that can be undone is event {latest}." if latest else "There is nothing to undo."
        raise not_allowed("NOT_LATEST_CHANGE", f"Event {request.event} is not the latest change. {way_out}", "event")
    shelf.undo(request.event)
    if request.event == house_rules.latest_change(visit):
        house_rules.undo_change(visit, read_event(visit, request.event))
    mark_undone(visit, request.event, shelf.withdrawn())
    event = next_event(visit, EventKind.UNDO, f"{visit.name} undid event {request.event}.")
    event.undoes, event.changes = request.event, shelf.changes()
    append(visit, event, event)
    return event
