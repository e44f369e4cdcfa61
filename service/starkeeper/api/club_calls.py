"""A call that manages tables: authenticate, authorize, validate, replay, run."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from starkeeper.api.methods import AnyMessage, Method
from starkeeper.api.reply_limit import fitting
from starkeeper.club.authority import refuse_gamekeeper_fields
from starkeeper.club.kinds import NOTE
from starkeeper.club.log import earlier_call, fingerprint
from starkeeper.club.people import find_key
from starkeeper.club.session import Admin, Caller, Session, denied, enter, not_found
from starkeeper.club.store import Store
from starkeeper.club.viewer import Viewer
from starkeeper.gen.v1.club_pb import Role, StoredRecord
from starkeeper.gen.v1.marks_pb import Access, Effect
from starkeeper.wire.validation import validate

_LEAST_ROLE = {Access.SPECTATOR: Role.SPECTATOR, Access.PLAYER: Role.PLAYER, Access.GAMEKEEPER: Role.GAMEKEEPER}


def manage(store: Store, backups: Path, method: Method, request: Any, key: str, reply_limit: int | None = None) -> Any:
    write = method.marks.effect != Effect.READS
    with store.transaction(write=write) as db:
        if method.marks.access in _LEAST_ROLE:
            reply = call_at_table(enter(db, key, request.table_id, lock=write), method, request)
        else:
            caller = _caller(db, backups, method.marks.access, key)
            validate(request)
            reply = method.function(request, caller)
        return fitting(reply, reply_limit) if write else reply


def _caller(db: Connection, backups: Path, access: Access, key: str) -> Caller:
    caller = Caller(db, None if access == Access.ANYONE else find_key(db, key))
    if access != Access.ADMIN:
        return caller
    if not caller.is_admin:
        raise denied("Only an admin may do this. `starkeeper keys create --admin` makes an admin's key.")
    return Admin(db, caller.key, backups)


def call_at_table(session: Session, method: Method, request: Any) -> Any:
    session.method = method.name
    _authorize(session, method, request)
    validate(request)
    return _replayed(session, method, request) or method.function(request, session)


def _authorize(session: Session, method: Method, request: AnyMessage) -> None:
    if session.member.role < _LEAST_ROLE[method.marks.access] and not (method.marks.admin and session.is_admin):
        if not session.member.id:
            raise denied("An admin needs a seat at a table to see or change its play. Accept an invitation.")
        raise denied(f"A {session.member.role.name.lower()} may not do this. Ask a Gamekeeper.")
    if not session.is_gamekeeper:
        refuse_gamekeeper_fields(request)


def _replayed(session: Session, method: Method, request: Any) -> Any:
    request_id = getattr(request, "request_id", "")
    if not request_id or (entry := earlier_call(session, request_id, fingerprint(method.name, request))) is None:
        return None
    if not isinstance(entry.reply, StoredRecord):
        return entry.reply
    may_read = session.is_gamekeeper or not entry.event.undone
    if entry.reply.kind == NOTE:  # Other members may know of a note only if they know of its subject.
        may_read = session.is_gamekeeper or entry.event.member_id == session.member.id
    if may_read and (view := Viewer(session.member).see_record(entry.reply)):
        return view
    raise not_found("record", getattr(request, "record_id", ""))
