"""The database, SQLite or PostgreSQL: connections, transactions, and what callers are told when it fails."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, inspect, make_url
from sqlalchemy import exc as sql_errors

from starkeeper.config import Settings
from starkeeper.core.errors import CallError, Status

THREADS = 8
"""How many reads a server makes at once, and also how many writes."""
_CONNECTIONS = 2 * THREADS + 1
_LOCK_SECONDS = 30
_POSTGRESQL_LOCK = 0x5354_4B50
_FAILURES = (sql_errors.OperationalError, sql_errors.InterfaceError, sql_errors.TimeoutError)


def backups_folder(settings: Settings) -> Path:
    return settings.data_dir / "backups"


def sqlite_path(settings: Settings) -> Path:
    return settings.data_dir / "starkeeper.db"


class Store:
    def __init__(self, engine: Engine, place: str) -> None:
        self.engine = engine
        self.place = place
        """Where it is, with no password."""
        self.is_sqlite = engine.dialect.name == "sqlite"
        self.format: str | None = None
        """Once this is set, every transaction refuses a store in another format."""
        self.copy_before_upgrade: Path | None = None
        """Set if opening it has upgraded it."""
        self._write_lock = threading.Lock()
        self._needs_checkpoint = False

    @classmethod
    def open(cls, settings: Settings, *, create: bool = False) -> "Store":
        if not settings.database_url:
            return cls.sqlite(sqlite_path(settings), create=create)
        try:
            url = make_url(settings.database_url)
        except (sql_errors.ArgumentError, ValueError):
            url = URL.create("")
        if url.drivername.partition("+")[0] not in ("postgres", "postgresql"):
            message = "STARKEEPER_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE."
            raise CallError(Status.INVALID_ARGUMENT, "BAD_SETTING", message)
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_size=_CONNECTIONS,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000},
        )
        return cls(engine, url.set(query={}).render_as_string())

    @classmethod
    def sqlite(cls, path: Path, *, create: bool = False) -> "Store":
        path = path.absolute()
        if create:
            try:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)
            except OSError as error:
                message = f"Cannot write in {path.parent}: {error.strerror}. Choose a folder that can be written."
                raise CallError(Status.UNAVAILABLE, "STORE_UNAVAILABLE", message) from None
        engine = create_engine(
            "sqlite://",
            creator=lambda: _connect_sqlite(path),
            poolclass=QueuePool,
            pool_size=_CONNECTIONS,
            hide_parameters=True,
        )

        @event.listens_for(engine, "checkout")
        def still_there(_connection: Any, record: Any, _proxy: Any) -> None:
            # An open file takes writes after it is deleted or replaced, and they would all be lost.
            identity = path.stat().st_ino if path.exists() else None
            if record.info.setdefault("file", identity) != identity:
                raise sql_errors.DisconnectionError

        return cls(engine, str(path))

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """Read from one snapshot, or write durably: all of it or none."""
        with self._connection(write=write) as db:
            if self.is_sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            elif not write:
                db.execution_options(isolation_level="REPEATABLE READ")
            if self.format is not None:
                _require_format(db, self.format)
            yield db
            db.commit()

    @contextmanager
    def exclusive_transaction(self) -> Iterator[Connection]:
        """Change the whole store, in any format, with every other writer locked out."""
        with self._connection(write=True) as db:
            if self.is_sqlite:
                # Alembic alters a table by dropping it, which would cascade. Inside a transaction this does nothing.
                db.exec_driver_sql("PRAGMA foreign_keys = OFF")
                db.detach()  # So that no other transaction gets this connection.
                db.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                _lock_postgresql(db)
            yield db
            if self.is_sqlite and (orphan := db.exec_driver_sql("PRAGMA foreign_key_check").first()):
                raise StoreError(ValueError(f"a row of {orphan.table} would lose its row of {orphan.parent}"))
            db.commit()

    @contextmanager
    def _connection(self, *, write: bool) -> Iterator[Connection]:
        # SQLite has one writer at a time, and its own waiting is a slow poll. So this process's writers queue here.
        queues = write and self.is_sqlite
        if queues and not self._write_lock.acquire(timeout=_LOCK_SECONDS):
            raise StoreError(TimeoutError("database is locked"))
        self._needs_checkpoint |= queues
        try:
            with self.engine.connect() as db:
                yield db
        except sql_errors.SQLAlchemyError as error:
            # A bare DatabaseError is SQLite's word for a damaged file.
            if not isinstance(error, _FAILURES) and type(error) is not sql_errors.DatabaseError:
                raise
            raise StoreError(getattr(error, "orig", None) or error) from None
        finally:
            if queues:
                self._write_lock.release()

    def use_write_ahead_log(self) -> None:
        """Let a live SQLite store be read while it is written. The change ignores SQLite's waiting, so this waits."""
        if not self.is_sqlite:
            return
        for tries_left in reversed(range(300)):
            try:
                with closing(self.engine.raw_connection()) as connection:
                    connection.cursor().execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError:
                if not tries_left:
                    raise
                time.sleep(0.1)

    def checkpoint(self) -> bool:
        """Move SQLite's log into the main file, so that a plain copy of that is whole. Return whether that is done."""
        if self._needs_checkpoint:
            with suppress(StoreError), self._connection(write=True) as db:
                db.exec_driver_sql("PRAGMA busy_timeout = 50")  # Writers wait while this waits for readers.
                try:
                    # Truncating the log would slow the next rolls by a tenth, since it would have to grow again.
                    self._needs_checkpoint = bool(db.exec_driver_sql("PRAGMA wal_checkpoint(RESTART)").one().busy)
                finally:
                    db.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _LOCK_SECONDS}")
        return not self._needs_checkpoint

    def close(self) -> None:
        self.checkpoint()
        self.engine.dispose()


class StoreError(CallError):
    """`cause` is for whoever runs the server: it may name hosts and paths."""

    def __init__(self, failure: BaseException) -> None:
        self.cause = " ".join(str(failure).split())
        code = getattr(failure, "sqlite_errorcode", None) or getattr(failure, "sqlstate", None)
        self.damaged = isinstance(code, int) and code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        if code in (sqlite3.SQLITE_FULL, "53100"):
            message = "The server's disk is full, so nothing was saved. Try again once its admin has made room."
            super().__init__(Status.RESOURCE_EXHAUSTED, "STORE_FULL", message)
        else:
            message = "The server cannot use its database. Try again with the same requestId, which will not act twice."
            super().__init__(Status.UNAVAILABLE, "STORE_UNAVAILABLE", message, metadata={"retryAfter": "2"})


def _require_format(db: Connection, wanted: str) -> None:
    if db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() != wanted:
        message = "The store is not in this server's format, so nothing was done. Restart it on the newest release."
        raise CallError(Status.UNAVAILABLE, "STORE_UNAVAILABLE", message, metadata={"retryAfter": "2"})


def _lock_postgresql(db: Connection) -> None:
    """Lock in the order in which calls read, so that those in hand finish and none deadlocks."""
    db.exec_driver_sql(f"SET LOCAL lock_timeout = '{2 * _LOCK_SECONDS}s'")
    db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})")  # An empty store has no table to lock.
    names = inspect(db).get_table_names()
    for name in ("alembic_version", "keys", "tables", *names):
        if name in names:
            db.exec_driver_sql(f"LOCK TABLE {db.dialect.identifier_preparer.quote(name)}")


def _connect_sqlite(path: Path) -> sqlite3.Connection:
    # `mode=rw` never makes a new, empty store in place of one that has gone.
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=rw", uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection
