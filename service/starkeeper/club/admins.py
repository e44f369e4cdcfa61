"""Admins' keys, and the links that make the first admin of a store.

Each server that starts on a store with no admin adds a link. Once there is an admin, all the links stop working.
"""

import secrets

from sqlalchemy import Connection, delete, insert, inspect, select

from starkeeper.club.people import digest, make_key, now
from starkeeper.club.schema import admin_links, keys
from starkeeper.club.store import Store
from starkeeper.core.errors import CallError, Status

ADMIN_KEYS = (keys.c.table_id.is_(None), ~keys.c.revoked)
_LINK_MILLISECONDS = 24 * 3_600_000


def admin_link_for(store: Store) -> str | None:
    """Return a new link's code, or None if the store has an admin.

    In that case nothing is written, so a full disk is no bar.
    """
    with store.transaction(write=False) as db:
        if _has_admin(db):
            return None
    with store.transaction(write=True) as db:
        _take_turns(db)
        if _has_admin(db):
            return None
        code = f"adm_{secrets.token_hex(16)}"
        db.execute(delete(admin_links).where(admin_links.c.expires <= now()))
        db.execute(insert(admin_links), {"hash": digest(code), "expires": now() + _LINK_MILLISECONDS})
    return code


def use_admin_link(db: Connection, code: str, device: str) -> str:
    """Return the first admin's key."""
    _take_turns(db)
    link = select(admin_links).where(admin_links.c.hash == digest(code.strip()), admin_links.c.expires > now())
    if _has_admin(db) or db.execute(link).first() is None:
        message = "This link is unknown, used or expired. A server with no admin prints a new one each time it starts."
        raise CallError(Status.NOT_FOUND, "INVITATION_NOT_FOUND", message)
    return make_admin_key(db, device)


def make_admin_key(db: Connection, name: str) -> str:
    _take_turns(db)
    db.execute(delete(admin_links))
    return make_key(db, name)


def end_admin_links(db: Connection) -> None:
    """Delete every link, if the store has their SQL table.

    Format 1 lacks it, and a restore may leave a store in format 1.
    """
    if inspect(db).has_table(admin_links.name):
        db.execute(delete(admin_links))


def admin_key_ids(db: Connection) -> set[str]:
    return set(db.scalars(select(keys.c.id).where(*ADMIN_KEYS)))


def _has_admin(db: Connection) -> bool:
    return db.execute(select(keys.c.id).where(*ADMIN_KEYS).limit(1)).first() is not None


def _take_turns(db: Connection) -> None:
    """Keep other transactions from making an admin at the same time. SQLite allows only one writer anyway."""
    if db.dialect.name == "postgresql":
        db.exec_driver_sql(f"LOCK TABLE {admin_links.name} IN EXCLUSIVE MODE")
