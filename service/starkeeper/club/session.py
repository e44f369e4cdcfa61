"""One caller at one table, for the length of one transaction."""

from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection, bindparam, or_, select, update

from starkeeper.club.people import AnyRow, find_key, member_of, members_at, timestamp
from starkeeper.club.schema import members, tables
from starkeeper.core.cancellation import stop_if_too_large
from starkeeper.core.errors import CallError, Status, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import quoted
from starkeeper.gen.v1.club_pb import Member, Role, Table

_TABLE = select(tables).where(tables.c.id == bindparam("id"))
_LOCKED_TABLE = _TABLE.with_for_update()
_SEAT = select(members).where(
    members.c.table_id == bindparam("table"),
    or_(members.c.id == bindparam("member"), members.c.admin_key_id == bindparam("key")),
)


def denied(message: str, reason: str = "FORBIDDEN") -> CallError:
    return CallError(Status.PERMISSION_DENIED, reason, message)


def not_found(noun: str, given_id: str) -> CallError:
    """Refuse something that is missing. Something hidden from the caller gets the same answer."""
    if noun == "record":  # A player may read this message, so the id goes only in the metadata.
        message = "This table has no such record. It may have been removed."
        return CallError(Status.NOT_FOUND, "RECORD_NOT_FOUND", message, metadata={"recordId": given_id})
    return CallError(Status.NOT_FOUND, f"{noun.upper()}_NOT_FOUND", f"There is no {noun} {quoted(given_id)}.")


@dataclass
class Caller:
    """A caller whose call is not about any one table."""

    db: Connection
    key: AnyRow | None

    @property
    def is_admin(self) -> bool:
        return self.key is not None and self.key.table_id is None


@dataclass
class Admin(Caller):
    backups: Path
    """The server's folder of backups."""


@dataclass
class Session(Caller):
    table: Table
    """The table. Its own `night` field is not set: the night's number is below."""
    night: int
    member: Member
    """Empty for an admin with no seat."""
    log_bytes: int = 0
    method: str = ""
    request_id: str | None = None
    request_hash: str | None = None

    @property
    def is_gamekeeper(self) -> bool:
        return self.member.role == Role.GAMEKEEPER

    @property
    def reader(self) -> str | None:
        """The caller's member id in the form that `secrecy` takes, where None means a Gamekeeper."""
        return None if self.is_gamekeeper else self.member.id

    @property
    def name(self) -> str:
        return self.member.name or "An admin"

    def as_spectator(self) -> "Session":
        """Return the session of someone who only watches, and controls nothing."""
        return replace(self, member=Member(role=Role.SPECTATOR))

    def as_member(self, member_id: str) -> "Session":
        """Return another member's session, so that a Gamekeeper can read what they would."""
        if not self.is_gamekeeper:
            raise denied("Only a Gamekeeper may look through someone else's eyes.")
        return replace(self, member=self.find_member(member_id))

    def find_member(self, member_id: str) -> Member:
        for member in members_at(self.db, self.table.id):
            if member.id == member_id:
                return member
        raise not_found("member", member_id)

    def refuse_spectator(self) -> None:
        if self.member.role == Role.SPECTATOR:
            raise denied("A spectator may watch, read and print, but not roll or change anything.")

    def require_open(self) -> None:
        if self.table.archived:
            raise not_allowed("TABLE_ARCHIVED", "This table is archived. A Gamekeeper can bring it back.")


def require_seat(session: Session) -> None:
    if not session.member.id:
        raise denied("An admin needs a seat at a table to play at it. Accept an invitation.")


def table_of(row: AnyRow) -> Table:
    stop_if_too_large(len(row.settings))
    table = Table.from_binary(row.settings)
    table.id = row.id
    table.last_event = row.last_event
    table.create_time = timestamp(row.created)
    return table


def save_settings(session: Session) -> None:
    """Store the table's settings, without the fields that have columns of their own."""
    kept = copy_of(session.table)
    kept.id = ""
    kept.last_event = 0
    kept.create_time = None
    kept.night = None
    session.db.execute(update(tables).where(tables.c.id == session.table.id), {"settings": kept.to_binary()})


def open_table(db: Connection, table_id: str, *, lock: bool) -> Session:
    """Open a session with no member. With `lock`, no other writer can use the table until the transaction ends."""
    row = db.execute(_LOCKED_TABLE if lock else _TABLE, {"id": table_id}).first()
    if row is None:
        raise not_found("table", table_id)
    return Session(db, None, table_of(row), row.night, Member(), row.log_size)


def enter(db: Connection, key: str, table_id: str, *, lock: bool) -> Session:
    found = find_key(db, key)
    if found.table_id not in (None, table_id):
        raise not_found("table", table_id)
    session = open_table(db, table_id, lock=lock)
    # On PostgreSQL the key may have been revoked during the wait for the lock.
    session.key = find_key(db, key) if lock and db.dialect.name != "sqlite" else found
    if row := db.execute(_SEAT, {"table": table_id, "member": found.member_id, "key": found.id}).first():
        session.member = member_of(row)
    return session
