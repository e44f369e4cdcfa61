"""A table's records: reading them, filling in references to them, and saving changes."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import replace
from protobuf import Message
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update

from starkeeper.club import schema
from starkeeper.club.kept import Kept, require_playable, stored_form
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
    references,
    references_in_play,
    take_field,
)
from starkeeper.club.people import new_id
from starkeeper.club.places import place_names
from starkeeper.club.schema import links
from starkeeper.club.session import Session, not_found
from starkeeper.core.errors import invalid
from starkeeper.gen.v1.note_pb import Note
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.views import is_hidden, is_scene

_MAX_DEPTH = 8
_MOST_REFERENCES = 2000
_NOT_FIGURES = frozenset({"record", "external_id", "secrecy", "name", "notes", "gamekeeper_notes", "portrait"})
_ONE = (schema.records.c.table_id == bindparam("table"), schema.records.c.id == bindparam("record"))
_READ = select(schema.records).where(*_ONE)
_WRITE = update(schema.records).where(*_ONE)
_HOLDERS = select(links.c.holder).where(links.c.table_id == bindparam("table"), links.c.held == bindparam("record"))


class Records:
    """The records that one call reads and changes. Each is read from the store only once."""

    def __init__(self, session: Session, seen: dict[str, Kept] | None = None) -> None:
        self.session = session
        self._db = session.db
        self._table = session.table.id
        self.seen = seen or {}
        """Every record that has been read, as it stands now, by id."""
        self.before: dict[str, Kept] = {}
        """Every record that has been changed, as it stood at first. A new one stood as deleted."""
        self._copies: dict[tuple[str, str | None], Any] = {}
        self._places: dict[tuple[str, str | None], dict[str, str]] = {}

    def get(self, record_id: str) -> Kept | None:
        if record_id not in self.seen:
            if (row := self._db.execute(_READ, {"table": self._table, "record": record_id}).first()) is None:
                return None
            self.seen[record_id] = Kept.of(row)
        return self.seen[record_id]

    def may_know_of(self, kept: Kept) -> bool:
        if self.session.is_gamekeeper:
            return True
        return not kept.deleted and self.is_known_to(kept, self.session.member.id)

    def is_known_to(self, kept: Kept, member_id: str) -> bool:
        """Whether a player or a spectator knows of a record, or did until it was deleted."""
        if member_id in kept.controllers:
            return True
        if kept.pending or is_hidden(value := kept.message()):
            return False
        return kept.kind != NOTE or self.knows_subject(value, member_id)

    def knows_subject(self, note: Note, member_id: str) -> bool:
        """Whether a member knows of the record that a note is about, and of its place if it names one."""
        if not note.about:
            return True
        subject = self.get(note.about)
        if subject is None or self.copy_for(subject, member_id) is None:
            return False
        return not note.place or note.place in self.places_known(subject, member_id)

    def copy_for(self, kept: Kept, reader: str | None) -> Any:
        """Return a reader's copy of a record, or None if they do not know of it.

        The copy is shared, so do not change it.
        """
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
        """Return a record that the caller has named. Refuse one that they may not know of, or whose etag is stale."""
        kept = self.get(record_id)
        if kept is None or not self.may_know_of(kept):
            raise not_found("record", record_id)
        kept.check_etag(etag)
        return kept

    def listed(self, kind: str = "", after: str = "", *, deleted: bool = False) -> Iterator[Kept]:
        """Yield the records that the caller may know of, oldest first."""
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
        query = query if deleted else query.where(~rows.deleted)
        yield from self.known_among(self._db.scalars(query).all())

    def newest(self, kind: str) -> Iterator[Kept]:
        """Yield the records of one kind that the caller may know of, newest first."""
        rows = schema.records.c
        query = select(rows.id).where(rows.table_id == self._table, rows.kind == kind, ~rows.deleted)
        yield from self.known_among(self._db.scalars(query.order_by(rows.position.desc())).all())

    def known_among(self, record_ids: Iterable[str]) -> Iterator[Kept]:
        """Yield the records with these ids that the caller may know of. Each is read only when it is reached."""
        for record_id in record_ids:
            if (kept := self.get(record_id)) and self.may_know_of(kept):
                yield kept

    def all_of(self, kinds: Collection[str]) -> list[Kept]:
        """Return every live record of some kinds, oldest first, whether the caller may know of it or not."""
        return self._loaded(schema.records.c.kind.in_(kinds))

    def notes_about(self, record_ids: Collection[str]) -> list[Kept]:
        """Return every live note about some records, oldest first, whether the caller may know of it or not."""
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

        Those in a finished scene have the figures that they ended with. A call that will save them must ask for them
        `live`.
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
        """Clear a note's subject if the caller may not know of it.

        They may still be allowed to read the note itself.
        """
        if not note.about or (reader := self.session.reader) is None:
            return note
        if not self.knows_subject(note, reader) or self.seen[note.about].deleted:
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
        self.session.log_bytes += len(kept.data)
        self.before[kept.id] = replace(kept, deleted=True)
        self.seen[kept.id] = kept
        self._link(kept)
        return kept

    def put(self, changed: Kept) -> Kept:
        """Save a changed record under a new etag."""
        before = self.seen[changed.id]
        self.before.setdefault(changed.id, before)
        kept = self.seen[changed.id] = replace(changed, etag=_new_etag())
        row = {"table": self._table, "record": kept.id, "etag": kept.etag, "undos": kept.undos}
        self._db.execute(_WRITE, {**row, **kept.state()})
        self.session.log_bytes += len(kept.data) - len(before.data)
        if _held_by(before) != _held_by(kept):
            self._db.execute(delete(links).where(links.c.table_id == self._table, links.c.holder == kept.id))
            self._link(kept)
        return kept

    def save_changed(self, reply: Message[Any]) -> None:
        """Save what a call did to the records that were loaded for it, and give its reply their new etags."""
        before = dict(self.seen)
        for record_id, value in {id_of(one): one for one in references_in_play(reply)}.items():
            if (kept := before.get(record_id)) and _differs(data := stored_form(value, kept), kept):
                # Playing a scene ends its being set aside.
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
        """Yield every record that holds one of these, at any depth: an officer is in a ship, which is in a battle."""
        waiting = list(record_ids)
        seen = set(record_ids)
        while waiting:
            for holder_id in self.holders(waiting.pop()):
                if holder_id not in seen and (holder := self.get(holder_id)):
                    seen.add(holder_id)
                    waiting.append(holder_id)
                    yield holder

    def as_they_were(self) -> "Records":
        """Return the records as they stood before these changes, for reading."""
        return Records(self.session, {**self.seen, **self.before})


def _differs(data: bytes, kept: Kept) -> bool:
    """Whether bytes hold another value than a record's. Bytes alone cannot tell, because a map's order is not fixed."""
    if len(data) != len(kept.data):
        return True
    kind = kinds()[kept.kind]
    return data != kept.data and kind.from_binary(data) != kind.from_binary(kept.data)


def _new_etag() -> str:
    return secrets.token_hex(6)


def _held_by(kept: Kept) -> set[str]:
    if kept.deleted:
        return set()
    value = kept.parsed
    if kept.kind == NOTE and value.about:
        return {_about(value.about)}
    return {id_of(reference) for _, reference in references(value)}


def _about(record_id: str) -> str:
    """Return the link from a note to its subject.

    A link to the record's own id would stop that record being deleted.
    """
    return f"about:{record_id}"
