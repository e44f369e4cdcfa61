"""A table's records: loading references, saving changes, and keeping what an undo needs."""

import secrets
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from protobuf import Message
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update

from starkeeper.club import schema
from starkeeper.club.deltas import LARGE, add_state, read_state
from starkeeper.club.kinds import (
    NOTE,
    all_references,
    become,
    detach_copies,
    id_of,
    is_bare,
    keepables,
    kind_of,
    kinds,
    reduce_to_reference,
    references,
    references_in_play,
    take_field,
)
from starkeeper.club.people import AnyRow, new_id
from starkeeper.club.places import place_names
from starkeeper.club.schema import links, revisions
from starkeeper.club.session import Session, not_found
from starkeeper.core.cancellation import stop_if_too_large
from starkeeper.core.errors import CallError, Status, invalid, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.gen.v1.club_pb import Change, Event, EventKind
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.records_pb import Record, Secrecy
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import is_hidden, is_over, is_scene, secrecies_in

_MAX_DEPTH = 8
_MOST_REFERENCES = 2000
_STATE = ("controllers", "pending", "deleted", "set_aside", "data")
"""What an undo puts back."""
_NOT_FIGURES = frozenset({"record", "external_id", "secrecy", "name", "notes", "gamekeeper_notes", "portrait"})
_ONE = (schema.records.c.table_id == bindparam("table"), schema.records.c.id == bindparam("record"))
_READ, _WRITE = select(schema.records).where(*_ONE), update(schema.records).where(*_ONE)
_HOLDERS = select(links.c.holder).where(links.c.table_id == bindparam("table"), links.c.held == bindparam("record"))
_OF_EVENT = (revisions.c.table_id == bindparam("table"), revisions.c.event == bindparam("undone"))
_LATEST = select(func.max(revisions.c.event)).where(revisions.c.table_id == bindparam("table"))
_KEEP = insert(revisions)
_REVISIONS = select(revisions).where(*_OF_EVENT).order_by(revisions.c.record_id)
_DROP_REVISIONS = delete(revisions).where(*_OF_EVENT)


class Kept(Struct, frozen=True, dict=True):
    """A record as it is stored."""

    id: str
    kind: str
    etag: str
    controllers: list[str]
    pending: bool
    deleted: bool
    data: bytes
    set_aside: bool = False
    undos: int = 0

    @classmethod
    def of(cls, row: AnyRow) -> "Kept":
        return cls(**{name: getattr(row, name) for name in cls.__struct_fields__})

    def message(self) -> Any:
        """Return its value, with the records inside it as they are stored."""
        stop_if_too_large(len(self.data))
        message: Any = kinds()[self.kind].from_binary(self.data)
        message.record = self.record()
        return message

    @cached_property
    def parsed(self) -> Any:
        """One `message` that its readers share. It is not to be changed, or put in another."""
        return self.message()

    def record(self) -> Record:
        return Record(id=self.id, etag=self.etag, controllers=list(self.controllers))

    def state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _STATE}

    def check_etag(self, etag: str) -> None:
        if etag and etag != self.etag:
            message = "This has changed since it was read. Read it again, and try again."
            raise CallError(Status.ABORTED, "STALE_ETAG", message, metadata={"recordId": self.id})


def stored_form(message: Any, before: Kept | None = None) -> bytes:
    """The records inside become bare references, but a finished scene keeps the figures that they ended with."""
    stored = copy_of(message)
    stored.record = None
    inside = [reference for _, reference in references(stored)]
    if not is_finished(stored):
        for reference in inside:
            reduce_to_reference(reference)
    elif before is not None and is_finished(before.parsed):
        ended_with = {id_of(reference): reference for _, reference in references(before.message())}
        for reference in inside:
            become(reference, ended_with.get(id_of(reference), reference))
    data: bytes = stored.to_binary()
    return data


def is_finished(message: Message[Any]) -> bool:
    return is_scene(message) and is_over(message)


class Records:
    def __init__(self, session: Session, seen: dict[str, Kept] | None = None) -> None:
        self._session = session
        self._db = session.db
        self._table = session.table.id
        self.seen = seen or {}
        self._before: dict[str, Kept] = {}
        self._copies: dict[tuple[str, str | None], Any] = {}
        self._places: dict[tuple[str, str | None], dict[str, str]] = {}

    def get(self, record_id: str) -> Kept | None:
        if record_id not in self.seen:
            if (row := self._db.execute(_READ, {"table": self._table, "record": record_id}).first()) is None:
                return None
            self.seen[record_id] = Kept.of(row)
        return self.seen[record_id]

    def may_know_of(self, kept: Kept) -> bool:
        if self._session.is_gamekeeper:
            return True
        return not kept.deleted and self.is_known_to(kept, self._session.member.id)

    def is_known_to(self, kept: Kept, member_id: str) -> bool:
        """Whether someone who is no Gamekeeper knows of it, or did until it was deleted."""
        if member_id in kept.controllers:
            return True
        if kept.pending or is_hidden(value := kept.message()):
            return False
        return kept.kind != NOTE or self._knows_subject(value, member_id)

    def _knows_subject(self, note: Note, member_id: str) -> bool:
        """Whether they know of the record, and any place on it, that a note is about."""
        if not note.about:
            return True
        subject = self.get(note.about)
        if subject is None or self.copy_for(subject, member_id) is None:
            return False
        return not note.place or note.place in self.places_known(subject, member_id)

    def copy_for(self, kept: Kept, reader: str | None) -> Any:
        """Return a reader's copy of a record, which is shared and not to be changed; None if they know nothing."""
        if (key := (kept.etag, reader)) not in self._copies:
            if reader is None:
                self._copies[key] = self.open(kept)
            else:
                self._copies[key] = viewers_copy(self.open(kept), reader) if self.is_known_to(kept, reader) else None
        return self._copies[key]

    def places_known(self, kept: Kept, reader: str | None) -> dict[str, str]:
        """Return what a reader calls each place that they know on a map, by its id."""
        if (key := (kept.etag, reader)) not in self._places:
            seen = self.copy_for(kept, reader)
            self._places[key] = {} if seen is None else place_names(seen)
        return self._places[key]

    def find(self, record_id: str, etag: str = "") -> Kept:
        """Return a record that the caller names."""
        kept = self.get(record_id)
        if kept is None or not self.may_know_of(kept):
            raise not_found("record", record_id)
        kept.check_etag(etag)
        return kept

    def listed(self, kind: str = "", after: str = "", *, deleted: bool = False) -> Iterator[Kept]:
        """Yield those that the caller may know of, oldest first."""
        rows = schema.records.c
        here = rows.table_id == self._table
        query = select(rows.id).where(here).order_by(rows.position)
        if after:
            # A page token is a record's id: a position would tell how many hidden ones came before it.
            position = self._db.scalar(select(rows.position).where(here, rows.id == after))
            if position is None:
                raise invalid("INVALID_FIELD", "pageToken must be the nextPageToken of the page before.", "pageToken")
            query = query.where(rows.position > position)
        query = query.where(rows.kind == kind) if kind else query
        for record_id in self._db.scalars(query if deleted else query.where(~rows.deleted)).all():
            if (kept := self.get(record_id)) and self.may_know_of(kept):
                yield kept

    def newest(self, kind: str) -> Iterator[Kept]:
        """Yield those of one kind that the caller may know of, newest first."""
        rows = schema.records.c
        query = select(rows.id).where(rows.table_id == self._table, rows.kind == kind, ~rows.deleted)
        for record_id in self._db.scalars(query.order_by(rows.position.desc())).all():
            if (kept := self.get(record_id)) and self.may_know_of(kept):
                yield kept

    def all_of(self, kinds: Collection[str]) -> list[Kept]:
        """Return every live record of some kinds, oldest first, whether the caller may know of it or not."""
        return self._loaded(schema.records.c.kind.in_(kinds))

    def notes_about(self, record_ids: Collection[str]) -> list[Kept]:
        """Do the same for the notes about some records."""
        about = links.c.held.in_([_about(one) for one in record_ids])
        return self._loaded(
            schema.records.c.id.in_(select(links.c.holder).where(links.c.table_id == self._table, about))
        )

    def _loaded(self, wanted: ColumnElement[bool]) -> list[Kept]:
        rows = schema.records.c
        query = select(schema.records).where(rows.table_id == self._table, ~rows.deleted, wanted)
        return [self.seen.setdefault(row.id, Kept.of(row)) for row in self._db.execute(query.order_by(rows.position))]

    def open(self, kept: Kept, depth: int = 0, *, live: bool = False) -> Any:
        """Return a record's value, with every record inside it filled in.

        A finished scene has the figures that it ended with. A call that saves what it holds needs them `live`.
        """
        message = kept.message()
        if kept.kind == NOTE:
            return self._without_unknown_subject(message)
        for _, reference in list(references(message)) if depth < _MAX_DEPTH else ():
            if not (live or is_bare(reference)):
                self._keep_figures_only(reference)
            elif inner := self.get(id_of(reference)):
                become(reference, self.open(inner, depth + 1))
        return message

    def _without_unknown_subject(self, note: Note) -> Note:
        """A player may read a note whose subject is deleted, or one of their own whose subject is hidden."""
        if not note.about or (reader := self._session.reader) is None:
            return note
        if not self._knows_subject(note, reader) or self.seen[note.about].deleted:
            note.about = note.place = ""
        return note

    def _keep_figures_only(self, ended: Any) -> None:
        """Give someone in a finished scene today's name, notes and secrecy, so that no old secret can show."""
        for part in (ended, *all_references(ended)):
            if kept := self.get(id_of(part)):
                today = kept.message()
                for field in part.desc().fields:
                    if field.name in _NOT_FIGURES:
                        take_field(part, today, field)

    def fill(self, message: Message[Any], *, live: bool = False) -> list[Any]:
        """Put the stored records in place of a caller's references, and return them."""
        detach_copies(message)
        if len(wanted_here := list(references(message))) > _MOST_REFERENCES:
            raise invalid("INVALID_FIELD", f"A call may name {_MOST_REFERENCES:,} records. Do the work in parts.")
        return [self.fill_reference(reference, path, live=live) for path, reference in wanted_here]

    def fill_reference(self, reference: Any, path: str = "", *, live: bool = False) -> Any:
        kept = self.find(id_of(reference), reference.record.etag)
        if kept.kind != (wanted := kind_of(reference.desc())):
            raise invalid("WRONG_RECORD_KIND", f"That record is a {kept.kind}, and a {wanted} is needed here.", path)
        require_playable(kept, path)
        become(reference, self.open(kept, live=live))
        return reference

    def add(self, message: Any, controllers: list[str], *, pending: bool = False) -> Kept:
        kept = Kept(new_id(), kind_of(message.desc()), _new_etag(), controllers, pending, False, stored_form(message))
        last = self._db.scalar(
            select(func.max(schema.records.c.position)).where(schema.records.c.table_id == self._table)
        )
        row = {"table_id": self._table, "id": kept.id, "position": (last or 0) + 1, "kind": kept.kind}
        self._db.execute(insert(schema.records), {**row, "etag": kept.etag, **kept.state()})
        self._session.log_bytes += len(kept.data)
        self._before[kept.id], self.seen[kept.id] = replace(kept, deleted=True), kept
        self._link(kept)
        return kept

    def put(self, changed: Kept) -> Kept:
        """Save a changed record under a new etag."""
        before = self.seen[changed.id]
        self._before.setdefault(changed.id, before)
        kept = self.seen[changed.id] = replace(changed, etag=_new_etag())
        row = {"table": self._table, "record": kept.id, "etag": kept.etag, "undos": kept.undos}
        self._db.execute(_WRITE, {**row, **kept.state()})
        self._session.log_bytes += len(kept.data) - len(before.data)
        if _held_by(before) != _held_by(kept):
            self._db.execute(delete(links).where(links.c.table_id == self._table, links.c.holder == kept.id))
            self._link(kept)
        return kept

    def save_changed(self, reply: Message[Any]) -> None:
        """Save what a call did to the records that were loaded for it, and give its reply their new etags."""
        before = dict(self.seen)
        for record_id, value in {id_of(one): one for one in references_in_play(reply)}.items():
            if (kept := before.get(record_id)) and _differs(data := stored_form(value, kept), kept):
                # To play a scene is to take it up again.
                self.put(replace(kept, data=data, set_aside=kept.set_aside and not is_scene(value)))
        for value in all_references(reply):
            if id_of(value) in before:
                value.record = self.seen[id_of(value)].record()

    def save_new(self, reply: Message[Any]) -> None:
        for _, value in keepables(reply):
            if not id_of(value):
                value.record = self.add(value, []).record()

    def _link(self, kept: Kept) -> None:
        if held := _held_by(kept):
            self._db.execute(insert(links), [{"table_id": self._table, "holder": kept.id, "held": one} for one in held])

    def holders(self, record_id: str) -> list[str]:
        return sorted(self._db.scalars(_HOLDERS, {"table": self._table, "record": record_id}))

    def all_holders(self, record_ids: list[str]) -> Iterator[Kept]:
        """Yield whatever holds these records, however deeply: an officer is in a ship, which is in a battle."""
        waiting, seen = list(record_ids), set(record_ids)
        while waiting:
            for holder_id in self.holders(waiting.pop()):
                if holder_id not in seen and (holder := self.get(holder_id)):
                    seen.add(holder_id)
                    waiting.append(holder_id)
                    yield holder

    def changed_ids(self) -> list[str]:
        return list(self._before)

    def as_they_were(self) -> "Records":
        """Return the records as they stood before these changes, for reading."""
        return Records(self._session, {**self.seen, **self._before})

    def changes(self) -> list[Change]:
        return [self._change(before, self.seen[record_id]) for record_id, before in self._before.items()]

    def _change(self, before: Kept, after: Kept) -> Change:
        value = after.parsed
        name = getattr(value, "name", "")  # A note's title stays out of the log, since its subject may yet be hidden.
        change = Change(record=after.record(), kind=after.kind, name=name, deleted=after.deleted)
        if after.pending or is_hidden(value) or (after.kind == NOTE and not self._knows_subject(value, EVERYONE)):
            # Those who knew of it until now are told that it changed, and nothing more.
            change.secrecy = Secrecy(hidden=before.deleted or not self.is_known_to(before, EVERYONE))
        elif value.secrecy is not None and "name" not in map(name_key, value.secrecy.revealed_fields):
            change.secrecy = Secrecy(revealed_fields=["kind", "deleted"])
        return change

    def withdrawn(self) -> set[str]:
        """Return the ids of the records that have just been deleted, or whose secrecy has changed in any part."""
        changed = ((before, self.seen[record_id]) for record_id, before in self._before.items())
        return {after.id for before, after in changed if after.deleted or _secrecy_of(before) != _secrecy_of(after)}

    def keep_for_undo(self, event: int) -> None:
        if rows := [self._revision(event, kept) for kept in self._before.values()]:
            self._db.execute(_KEEP, rows)

    def _revision(self, event: int, kept: Kept) -> dict[str, Any]:
        row = {"table_id": self._table, "event": event, "record_id": kept.id, **kept.state()}
        if len(kept.data) >= LARGE:
            return row | {"data": b"", "generation": add_state(self._session, kept.id, kept.data)}
        self._session.log_bytes += len(kept.data)
        return row | {"generation": None}

    def as_in(self, revision: AnyRow, kept: Kept) -> Kept:
        """Return a record in the state that one of its revisions has."""
        state = {name: getattr(revision, name) for name in _STATE}
        if revision.generation is not None:
            state["data"] = read_state(self._session, kept.id, revision.generation)
        return replace(kept, **state)

    def latest_change(self, record_id: str = "") -> int:
        """Return the latest event that changed a record, or any record, and is not undone; 0 if there is none."""
        query = _LATEST.where(revisions.c.record_id == record_id) if record_id else _LATEST
        return self._db.scalar(query, {"table": self._table}) or 0

    def changing_events(self, record_id: str) -> list[int]:
        """Return the numbers of the events that changed a record and are not undone, in order."""
        query = select(revisions.c.event).where(revisions.c.table_id == self._table, revisions.c.record_id == record_id)
        return list(self._db.scalars(query.order_by(revisions.c.event)))

    def made_by(self, event: int) -> list[str]:
        """Return the ids of the records that an event made and the caller may know of, oldest first."""
        rows = schema.records.c
        was_absent = (revisions.c.table_id == self._table, revisions.c.event == event, revisions.c.deleted)
        made = select(revisions.c.record_id).where(*was_absent)
        query = select(rows.id).where(rows.table_id == self._table, rows.id.in_(made)).order_by(rows.position)
        ids = self._db.scalars(query).all() or self._notes_written_by(event)
        return [one for one in ids if (kept := self.get(one)) and self.may_know_of(kept)]

    def _notes_written_by(self, number: int) -> list[str]:
        """A note stands outside undo, so only the log says when it was made."""
        rows = schema.events.c
        query = select(rows.event).where(rows.table_id == self._table, rows.number == number)
        event = Event.from_binary(self._db.execute(query).scalar_one(), ignore_unknown_fields=True)
        if event.kind != EventKind.NOTE or not event.method.endswith("/CreateRecord"):
            return []
        return [change.record.id for change in event.changes if change.record]

    def earlier_states(self, kept: Kept) -> Iterator[Kept]:
        """Yield a record as it stood before each change that is not undone."""
        query = select(revisions).where(revisions.c.table_id == self._table, revisions.c.record_id == kept.id)
        for row in self._db.execute(query).all():
            yield self.as_in(row, kept)

    def undo(self, event: int) -> None:
        of_event = {"table": self._table, "undone": event}
        for row in self._db.execute(_REVISIONS, of_event).all():
            kept = self.find(row.record_id)
            self.put(replace(self.as_in(row, kept), undos=kept.undos + 1))
        self._db.execute(_DROP_REVISIONS, of_event)


def require_playable(kept: Kept, field: str = "") -> None:
    if kept.deleted:
        raise not_allowed("RECORD_DELETED", "That has been deleted. Restore it first.", field)
    if kept.pending:
        raise not_allowed("RECORD_PENDING", "This awaits a Gamekeeper's approval.", field)


def _differs(data: bytes, kept: Kept) -> bool:
    """A map's entries are written in no fixed order, so other bytes may hold the same value."""
    if len(data) != len(kept.data):
        return True
    kind = kinds()[kept.kind]
    return data != kept.data and kind.from_binary(data) != kind.from_binary(kept.data)


def _new_etag() -> str:
    return secrets.token_hex(6)


def _secrecy_of(kept: Kept) -> list[Secrecy]:
    return list(secrecies_in(kept.parsed))


def _held_by(kept: Kept) -> set[str]:
    if kept.deleted:
        return set()
    value = kept.parsed
    if kept.kind == NOTE and value.about:
        return {_about(value.about)}
    return {id_of(reference) for _, reference in references(value)}


def _about(record_id: str) -> str:
    """Return what a note is linked to. It is not the record itself, which could then not be deleted."""
    return f"about:{record_id}"
