from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from protobuf.wkt import Timestamp

from starkeeper.club import nights
from starkeeper.club.kinds import NOTE
from starkeeper.club.log import append, next_event, read_log
from starkeeper.club.notes import read_notes
from starkeeper.club.recap.chronicle import Chronicle, chronicle_of
from starkeeper.club.recap.sections import chapter_of, short
from starkeeper.club.recap.writing import notes_section, write_recap
from starkeeper.club.records import Records
from starkeeper.club.session import Session, not_found
from starkeeper.club.time_zones import date_words, local_time, zone_words
from starkeeper.core.errors import not_allowed
from starkeeper.core.printing import finished
from starkeeper.gen.v1.club_pb import EventKind, Member, Night
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.night_service_pb import (
    EndNightRequest,
    ListNightsRequest,
    ListNightsResponse,
    PrintNightRequest,
    RecapNightRequest,
    StartNightRequest,
)
from starkeeper.gen.v1.recap_pb import Recap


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


def recap_night(request: RecapNightRequest, session: Session) -> Recap:
    night = _night(session, request.night)
    reader = _reader(session, request.for_everyone)
    return _recap(reader, night, chronicle_of(reader, night.number))


def print_night(request: PrintNightRequest, session: Session) -> Callable[[], Document]:
    night = _night(session, request.night)
    reader = _reader(session, request.for_everyone)
    events = []
    for event in read_log(reader, night=night.number, brief=True):
        event.brief = None
        events.append(event)
    chronicle = chronicle_of(reader, night.number)
    chapters = {event.number: chapter_of(chronicle, event.number) for event in events}
    recap = _recap(reader, night, chronicle)
    table = session.table
    return partial(_print, request, table.name, table.time_zone, reader.name, night, recap, events, chapters)


def _print(request: PrintNightRequest, *contents: Any) -> Document:
    from starkeeper.club.report import NightReport, print_report  # Only processes that print pay for reportlab.

    return finished(print_report(NightReport(*contents), request), request)


def _night(session: Session, number: int) -> Night:
    """Return a night by its number. With 0, return the latest that has started."""
    if number > session.night:
        raise not_found("night", str(number))
    return nights.night_of(nights.night_row(session.db, session.table.id, number or nights.latest_started(session)))


def _reader(session: Session, for_everyone: bool) -> Session:
    return replace(session, member=Member(name="everyone")) if for_everyone else session


def _recap(reader: Session, night: Night, chronicle: Chronicle) -> Recap:
    time = local_time(night.start_time or Timestamp.now(), reader.table.time_zone)
    title = f"{short(reader.table.name)}: game night {night.number}"
    recap = Recap(night=night.number, title=title, time_zone=zone_words(time))
    if night.start_time:
        recap.title = f"{title}, {date_words(time)}"
        recap.date = f"{time:%Y-%m-%d}"
    write_recap(recap, chronicle, notes_section(_notes_on(reader, night)))
    return recap


def _notes_on(reader: Session, night: Night) -> list[tuple[str, str, str]]:
    """Return the author, title and text of each note on a night that the reader may see."""
    records = Records(reader)
    tonights = [kept for kept in records.all_of([NOTE]) if kept.message().night == night.number]
    return [(note.author, note.title, note.text) for note, _ in read_notes(reader, records, tonights)]
