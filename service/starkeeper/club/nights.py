"""Game nights. A night's seed is chosen, and its hash published, when the night before ends."""

import hmac
import secrets

from sqlalchemy import Connection, bindparam, func, insert, select, update

from starkeeper.club.house_rules import public_options
from starkeeper.club.log import append, next_event
from starkeeper.club.people import AnyRow, digest, now, timestamp
from starkeeper.club.schema import nights, tables
from starkeeper.club.session import Session
from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.club_pb import EventKind, Night, Table

_ONE = (nights.c.table_id == bindparam("table"), nights.c.number == bindparam("night"))
_READ = select(nights).where(*_ONE)
_WRITE = update(nights).where(*_ONE)


def call_seed(night_seed: str, call: int) -> str:
    return hmac.new(night_seed.encode(), str(call).encode(), "sha256").hexdigest()


def night_of(row: AnyRow) -> Night:
    night = Night(
        number=row.number,
        seed_hash=digest(row.seed),
        calls=row.calls,
        start_time=timestamp(row.started),
        end_time=timestamp(row.ended),
    )
    if row.ended is not None:
        night.seed = row.seed
    return night


def night_row(db: Connection, table_id: str, number: int) -> AnyRow:
    return db.execute(_READ, {"table": table_id, "night": number}).one()


def change_night(db: Connection, table_id: str, number: int, **values: int) -> None:
    db.execute(_WRITE, {"table": table_id, "night": number, **values})


def nights_at(session: Session) -> list[Night]:
    rows = session.db.execute(select(nights).where(nights.c.table_id == session.table.id).order_by(nights.c.number))
    return [night_of(row) for row in rows]


def current_night(session: Session) -> Night:
    return night_of(night_row(session.db, session.table.id, session.night))


def latest_started(session: Session) -> int:
    """Return the number of the latest night that has started, or else of the next."""
    started = (nights.c.table_id == session.table.id, nights.c.started.is_not(None))
    return session.db.scalar(select(func.max(nights.c.number)).where(*started)) or session.night


def whole_table(session: Session) -> Table:
    """Return the table as the caller may see it."""
    table = copy_of(session.table)
    table.night = current_night(session)
    if not session.is_gamekeeper:
        table.options = public_options(table) if session.member.id else []
    return table


def plan_night(db: Connection, table_id: str, number: int) -> Night:
    seeds = {"seed": secrets.token_hex(32), "hidden_seed": secrets.token_hex(32), "calls": 0, "hidden_calls": 0}
    db.execute(insert(nights), {"table_id": table_id, "number": number, **seeds})
    db.execute(update(tables).where(tables.c.id == table_id), {"night": number})
    return night_of(night_row(db, table_id, number))


def close_night(db: Connection, table_id: str, number: int) -> list[Night]:
    """End a night and plan the next. Return both."""
    change_night(db, table_id, number, ended=now())
    return [night_of(night_row(db, table_id, number)), plan_night(db, table_id, number + 1)]


def start_night(session: Session, *, asked: bool) -> Night:
    """Start the night.

    If a first roll starts it, `asked` is false, and the request id is left for that roll's event.
    """
    change_night(session.db, session.table.id, session.night, started=now())
    night = current_night(session)
    event = next_event(session, EventKind.NIGHT, f"{session.name} started game night {night.number}.")
    event.nights = [night]
    append(session, event, night if asked else None)
    return night
