from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from starkeeper.club import nights
from starkeeper.club.log import append, next_event, read_log
from starkeeper.club.session import Session, not_found
from starkeeper.core.errors import not_allowed
from starkeeper.gen.v1.club_pb import EventKind, Member, Night
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.night_service_pb import (
    EndNightRequest,
    ListNightsRequest,
    ListNightsResponse,
    PrintNightRequest,
    StartNightRequest,
)


def list_nights(request: ListNightsRequest, session: Session) -> ListNightsResponse:
    return ListNightsResponse(nights=nights.nights_at(session))


def start_night(request: StartNightRequest, session: Session) -> Night:
    session.require_open()
    if nights.current_night(session).start_time is not None:
        raise not_allowed("NIGHT_STARTED", f"Game night {session.night} is in play. End it first.")
    return nights.start_night(session, asked=True)


def end_night(request: EndNightRequest, session: Session) -> Night:
    if nights.current_night(session).start_time is None:
        raise not_allowed("NIGHT_NOT_STARTED", "No game night is in play.")
    event = next_event(session, EventKind.NIGHT, f"{session.name} ended game night {session.night}.")
    event.nights = nights.close_night(session.db, session.table.id, session.night)
    session.night += 1
    append(session, event, event.nights[0])
    return event.nights[0]


def _print(*contents: Any) -> Document:
    from starkeeper.club.report import print_report  # Only processes that print pay for reportlab.

    return print_report(*contents)


def print_night(request: PrintNightRequest, session: Session) -> Callable[[], Document]:
    all_nights = nights.nights_at(session)
    number = request.night or max((night.number for night in all_nights if night.start_time), default=session.night)
    if number > len(all_nights):
        raise not_found("night", str(number))
    reader = replace(session, member=Member(name="everyone")) if request.for_everyone else session
    events = list(read_log(reader, night=number))
    for event in events:
        event.result = None
    return partial(_print, session.table.name, reader.name, all_nights[number - 1], events, request.page)
