from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from starkeeper.club import nights
from starkeeper.club.log import append, next_event, read_log
from starkeeper.club.visit import Visit, not_found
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


def list_nights(request: ListNightsRequest, visit: Visit) -> ListNightsResponse:
    return ListNightsResponse(nights=nights.nights_at(visit))


def start_night(request: StartNightRequest, visit: Visit) -> Night:
    visit.require_open()
    if nights.current_night(visit).start_time is not None:
        raise not_allowed("NIGHT_STARTED", f"Game night {visit.night} is in play. End it first.")
    return nights.start_night(visit, asked=True)


def end_night(request: EndNightRequest, visit: Visit) -> Night:
    if nights.current_night(visit).start_time is None:
        raise not_allowed("NIGHT_NOT_STARTED", "No game night is in play.")
    event = next_event(visit, EventKind.NIGHT, f"{visit.name} ended game night {visit.night}.")
    event.nights = nights.close_night(visit.db, visit.table.id, visit.night)
    visit.night += 1
    append(visit, event, event.nights[0])
    return event.nights[0]


def _print(*contents: Any) -> Document:
    from starkeeper.club.report import print_report  # Only processes that print pay for reportlab.

    return print_report(*contents)


def print_night(request: PrintNightRequest, visit: Visit) -> Callable[[], Document]:
    all_nights = nights.nights_at(visit)
    number = request.night or max((night.number for night in all_nights if night.start_time), default=visit.night)
    if number > len(all_nights):
        raise not_found("night", str(number))
    reader = replace(visit, member=Member(name="everyone")) if request.for_everyone else visit
    events = list(read_log(reader, night=number))
    for event in events:
        event.result = None
    return partial(_print, visit.table.name, reader.name, all_nights[number - 1], events, request.page)
