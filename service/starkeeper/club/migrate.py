"""Brings a store up to this release's format."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from starkeeper.club.store import Store
from starkeeper.core.errors import CallError, not_allowed

_POSTGRESQL_LOCK = 0x5354_4B50


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def newest_format() -> str:
    return ScriptDirectory.from_config(_config()).get_current_head() or ""


def format_of(db: Connection, place: str) -> str | None:
    """Return a store's format, or None if it is empty. One that this release cannot use is refused."""
    found = MigrationContext.configure(db).get_current_revision()
    if found is None and inspect(db).get_table_names():
        raise not_allowed(
            "NOT_A_STORE", f"{place} holds another program's data. Give Starkeeper a database of its own."
        )
    if found is not None and found not in {
        step.revision for step in ScriptDirectory.from_config(_config()).walk_revisions()
    }:
        raise _too_new(place, found)
    return found


def _too_new(place: str, found: str) -> CallError:
    message = f"{place} is from a newer Starkeeper (format {found}), and was left untouched. Run that release or later."
    return not_allowed("STORE_TOO_NEW", message)


def migrate(store: Store, before_upgrade: Callable[[], object] = lambda: None, to: str = "head") -> None:
    """Upgrade in one transaction. Servers that start together take turns, and all but the first find nothing to do."""
    with store.transaction(write=False) as db:
        found = format_of(db, store.place)
    if found != newest_format():
        if found is not None:
            before_upgrade()
        with store.transaction(write=True) as db:
            if not store.is_sqlite:
                db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})")
            config = _config()
            config.attributes["connection"] = db
            command.upgrade(config, to)


def use_write_ahead_log(store: Store) -> None:
    """Let a live SQLite store be read while it is written. The change ignores SQLite's own waiting, so this waits."""
    for tries_left in reversed(range(300)):
        try:
            with closing(store.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError:
            if not tries_left:
                raise
            time.sleep(0.1)
