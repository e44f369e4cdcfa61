"""Printing any stored record: by its game's own print call, or else from its view."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.methods import method_taking
from starkeeper.club.history import changing_events
from starkeeper.club.house_rules import options_known_to
from starkeeper.club.kinds import unpack_stored
from starkeeper.club.log import read_event
from starkeeper.club.portraits import fill_portraits, stored_pictures
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.viewer import Viewer
from starkeeper.core.messages import system_of
from starkeeper.core.printing import finished
from starkeeper.engine.prints import Printing, print_of
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.view_pb import View
from starkeeper.gen.v1.view_service_pb import PrintRecordRequest
from starkeeper.secrecy.subjects import concealed


def games_print(reader: Session, asked: PrintRecordRequest) -> Callable[[], Any] | None:
    """Return a function that prints the reader's copy of a record with its game's own print call.

    Return None if the game has no such call, or if the reader knows too little of the record to fill a sheet.
    """
    records = Records(reader)
    value = records.open(records.find(asked.record_id))
    request_for = print_of(value)
    seen = Viewer(reader.member).see(value)
    if request_for is None or seen is None or (concealed(seen) and not reader.is_gamekeeper):
        return None
    fill_portraits(reader, seen)
    request = request_for(Printing(seen, reader.is_gamekeeper, _replies(reader, asked.record_id)))
    request.options = options_known_to(reader, system_of(value), [seen])
    request.page = asked.page
    return partial(run, method_taking(request), request)


def _replies(reader: Session, record_id: str) -> Iterator[Any]:
    for number in changing_events(reader, record_id):
        if result := read_event(reader, number).result:
            yield unpack_stored(result)


def portrait_in(reader: Session, view: View) -> bytes:
    digest = view.piece.portrait if view.piece else ""
    return stored_pictures(reader, [digest]).get(digest, b"")


def print_view(view: View, asked: PrintRecordRequest, portrait: bytes) -> Document:
    from starkeeper.api.view_report import view_report  # Only processes that print pay for reportlab.

    return finished(view_report(view, asked.page, portrait), asked)
