"""A table's log: appending events, reading them as a member sees them, and finding a request that was already made."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict
from protobuf import Message, message_to_json_value
from protobuf.wkt import Any as Packed
from sqlalchemy import Select, bindparam, insert, select, update

from starkeeper.club.briefs import write_briefs
from starkeeper.club.deltas import LARGE, add_state, read_state
from starkeeper.club.kinds import id_of, references, unpack_given, unpack_stored
from starkeeper.club.people import AnyRow, digest, now, timestamp
from starkeeper.club.records import Records
from starkeeper.club.schema import events, tables
from starkeeper.club.session import Session, not_found
from starkeeper.club.versions import (
    Details,
    EventVersions,
    decode_details,
    decode_versions,
    encode_briefs,
    encode_details,
    encode_versions,
)
from starkeeper.club.viewer import Entry, Viewer
from starkeeper.config import MAX_TABLE_BYTES
from starkeeper.core.errors import CallError, Status
from starkeeper.gen.v1.club_pb import Event, EventKind, Member, Role, StoredRecord, TraceOfReply
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.view_pb import Brief
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.wire.schema import registry

PAGE_BYTES = 2_000_000
_EVENT_BYTES = 4_000_000
"""A page and an event must each be under the 4 MiB that a gRPC client takes by default."""
_HERE = events.c.table_id == bindparam("table")
_BY_REQUEST = select(events).where(_HERE, events.c.request_id == bindparam("request"))
_BY_NUMBER = select(events).where(_HERE, events.c.number == bindparam("number"))
_BARE = select(events.c.number, events.c.event).where(_HERE)
_ADVANCE = update(tables).where(tables.c.id == bindparam("table"))
_APPEND = insert(events)
_UNDO = update(events).where(_HERE, events.c.number == bindparam("event_number")).values(undone=True)
_WITHDRAW_BRIEFS = update(events).where(_HERE, events.c.number > bindparam("after")).values(briefs_withdrawn=True)
_BATCH = 20


def _entry(session: Session, row: AnyRow, *, brief: bool = False) -> Entry:
    """Read an event's row.

    With `brief`, its replies keep only their traces, so that no whole map or scene is parsed.
    """
    event = Event.from_binary(row.event, ignore_unknown_fields=True)
    event.undone = row.undone
    if row.series is None:
        details = Details(row.reply, row.versions, row.briefs)
    else:
        details = decode_details(read_state(session, row.series, row.generation))
    versions = decode_versions(details.versions) if details.versions else {}
    if brief:
        details.reply = _trace_only(details.reply) if event.kind == EventKind.PLAY else None
        for version in versions.values():
            version.reply = _trace_only(version.reply) if event.kind == EventKind.PLAY else None
    reply = details.reply and unpack_stored(Packed.from_binary(details.reply))
    return Entry(event, reply, versions, None if row.briefs_withdrawn else details.briefs)


def _trace_only(reply: bytes | None) -> bytes | None:
    if not reply:
        return reply
    packed = Packed.from_binary(reply)
    packed.value = TraceOfReply.from_binary(packed.value, ignore_unknown_fields=True).to_binary()
    return packed.to_binary()


def next_event(session: Session, kind: EventKind, summary: str = "") -> Event:
    return Event(
        number=session.table.last_event + 1,
        time=timestamp(now()),
        night=session.night,
        kind=kind,
        member_id=session.member.id,
        member_name=session.member.name,
        method=session.method,
        summary=summary,
        visibility=Visibility.PUBLIC,
    )


def append(
    session: Session,
    event: Event,
    reply: Message[Any] | None = None,
    versions: EventVersions | None = None,
    records: Records | None = None,
) -> None:
    """Add the next event.

    An event with a reply uses up the call's request id. Pass `records` if the event changed any.
    """
    briefs = write_briefs(session, records, event) if records is not None and event.changes else None
    details = Details(
        None if reply is None else Packed.pack(reply).to_binary(),
        encode_versions(versions) if versions else None,
        encode_briefs(briefs) if briefs else None,
    )
    row = {"table_id": session.table.id, "number": event.number, "night": event.night, "undone": False}
    kept = {
        "event": event.to_binary(),
        "request_id": None if reply is None else session.request_id,
        "request_hash": None if reply is None else session.request_hash,
    }
    session.log_bytes += sum(len(part) for part in kept.values() if isinstance(part, bytes | str))
    # A full table can still undo, shut people out, end its night, be given room and be archived.
    if event.kind in (EventKind.PLAY, EventKind.ATTEMPT, EventKind.RECORD, EventKind.NOTE):
        _require_room(session, details.size())
    if details.size() < LARGE:
        session.log_bytes += details.size()
        row |= asdict(details)
    else:
        series = _series_for(event, reply, records)
        row |= {"series": series, "generation": add_state(session, series, encode_details(details))}
    session.db.execute(_APPEND, row | kept)
    counts = {"last_event": event.number, "night": session.night, "log_size": session.log_bytes}
    session.db.execute(_ADVANCE, {"table": session.table.id, **counts})
    session.table.last_event = event.number


def _series_for(event: Event, reply: Message[Any] | None, records: Records | None) -> str:
    """Return the series of deltas for an event: that of the largest record in its reply, or else that of its method."""
    if isinstance(reply, StoredRecord):
        return f"events:{reply.id}"
    if reply is not None and records is not None:
        held = [kept for _, value in references(reply) if (kept := records.seen.get(id_of(value)))]
        if held:
            return f"events:{max(held, key=lambda kept: len(kept.data)).id}"
    return f"events:{event.method}"


def _require_room(session: Session, needed: int) -> None:
    """Refuse an event that would overfill the log.

    `needed` is its size before compression. Otherwise a caller could learn how well their text compresses beside a
    secret.
    """
    limit = session.table.log_limit_mib * 2**20 or MAX_TABLE_BYTES
    if session.log_bytes + needed > limit:
        message = (
            f"This would take the table's log past its {limit // 2**20:,} MiB, so nothing was saved. "
            "Ask the server's admin to raise the table's logLimitMib, and send it again."
        )
        raise CallError(Status.RESOURCE_EXHAUSTED, "TABLE_FULL", message)


def note(session: Session, kind: EventKind, summary: str) -> None:
    append(session, next_event(session, kind, summary))


def fingerprint(method: str, request: Message[Any]) -> str:
    """Return a hash that recognises a repeated request.

    It hashes sorted JSON, because a map's order changes the bytes.
    """
    if isinstance(packed := getattr(request, "value", None), Packed):
        unpack_given(packed)  # Unreadable bytes have no JSON. This refuses them with the cause.
    return digest(method + json.dumps(message_to_json_value(request, registry=registry()), sort_keys=True))


def earlier_call(session: Session, request_id: str, request_hash: str) -> Entry | None:
    """Return the event of an earlier call with this request id.

    If there is none, the session's event will carry the id.
    """
    session.request_id = digest(request_id)
    session.request_hash = request_hash
    row = session.db.execute(_BY_REQUEST, {"table": session.table.id, "request": session.request_id}).first()
    if row is not None and row.request_hash != request_hash:
        message = "This requestId was used at this table for a different request. Use a new one for each action."
        raise CallError(Status.ALREADY_EXISTS, "REQUEST_ID_REUSED", message)
    return _entry(session, row) if row is not None else None


def _rows(session: Session, query: Select[*tuple[Any, ...]], after: int) -> Iterator[AnyRow]:
    while rows := session.db.execute(
        query.where(events.c.number > after).order_by(events.c.number).limit(_BATCH)
    ).all():
        yield from rows
        if (after := rows[-1].number) == session.table.last_event:
            return


def read_log(session: Session, after: int = 0, night: int | None = None, *, brief: bool = False) -> Iterator[Event]:
    """Yield the events after a number, as the caller sees them.

    Given a `night`, yield that night's, without its notes.
    """
    query = select(events).where(events.c.table_id == session.table.id)
    viewer = Viewer(session.member)
    for row in _rows(session, query if night is None else query.where(events.c.night == night), after):
        entry = _entry(session, row, brief=brief)
        if night is None or entry.event.kind != EventKind.NOTE:
            yield viewer.see_brief_event(entry) if brief else viewer.see_event(entry)


def read_event(session: Session, number: int, *, with_result: bool = True) -> Event:
    row = session.db.execute(_BY_NUMBER, {"table": session.table.id, "number": number}).first()
    if row is None:
        raise not_found("event", str(number))
    event = Viewer(session.member).see_event(_entry(session, row, brief=not with_result))
    if not with_result:
        event.result = None
    return event


def who_was_told(session: Session, numbers: list[int]) -> dict[str, bool]:
    """Return whether each player was told of any of these events, by member id, with `EVERYONE` for the rest."""
    rows = (session.db.execute(_BY_NUMBER, {"table": session.table.id, "number": one}).one() for one in numbers)
    entries = [_entry(session, row, brief=True) for row in rows]
    readers = {EVERYONE, *(one for entry in entries for one in (entry.event.member_id, *entry.versions))}
    return {one: any(map(Viewer(Member(id=one, role=Role.PLAYER)).is_told_of, entries)) for one in readers}


def mark_undone(session: Session, number: int, withdrawn: set[str]) -> list[int]:
    """Mark an event as undone, and also each later roll that used one of the `withdrawn` records. Return them all."""
    since = _rows(session, _BARE.params(table=session.table.id), number) if withdrawn else ()
    rolls = [row.number for row in since if not withdrawn.isdisjoint(Event.from_binary(row.event).used_records)]
    for undone in (number, *rolls):
        session.db.execute(_UNDO, {"table": session.table.id, "event_number": undone})
    # Later briefs may show what this undo takes back. They belong only to undos, undone events and notes.
    session.db.execute(_WITHDRAW_BRIEFS, {"table": session.table.id, "after": number})
    return [number, *rolls]


def _abridge(event: Event) -> int:
    """Cut an event down until any client can receive it, and return its size. Otherwise nobody could read past it."""
    for part in ("result", "earlier_options", "trace", "changes", "brief"):
        if (size := len(event.to_binary())) <= _EVENT_BYTES:
            return size
        event.abridged = True
        event.clear_field(part)
    event.brief = Brief(refetch=True)
    return len(event.to_binary())


def read_page(session: Session, after: int, most: int, *, brief: bool = False) -> list[Event]:
    if after > session.table.last_event:
        message = f"The log ends at event {session.table.last_event}: it may have been restored. Read it again from 0."
        raise CallError(Status.FAILED_PRECONDITION, "PAST_THE_LOG", message)
    page: list[Event] = []
    size = 0
    for event in read_log(session, after, brief=brief) if after < session.table.last_event else ():
        size += _abridge(event)
        if page and size > PAGE_BYTES:
            break
        page.append(event)
        if len(page) == most:
            break
    return page
