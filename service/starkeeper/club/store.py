"""The database, SQLite or PostgreSQL: connections, transactions, and what callers are told when it fails."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, make_url
from sqlalchemy import exc as sql_errors

from starkeeper.config import Settings
from starkeeper.core.errors import CallError, Status

CONNECTIONS = 8
_LOCK_SECONDS = 30
_FAILURES = (sql_errors.OperationalError, sql_errors.InterfaceError, sql_errors.TimeoutError)


def sqlite_path(settings: Settings) -> Path:
    return settings.data_dir / "starkeeper.db"


class Store:
    def __init__(self, engine: Engine, place: str) -> None:
        self.engine = engine
        self.place = place
        """Where it is, with no password."""
        self.is_sqlite = engine.dialect.name == "sqlite"
        # SQLite has one writer at a time, and its own waiting is a slow poll.
        self._write_lock = threading.Lock() if self.is_sqlite else nullcontext()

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
            pool_size=CONNECTIONS + 1,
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
            pool_size=CONNECTIONS + 1,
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
        try:
            with self._write_lock if write else nullcontext(), self.engine.connect() as db:
                if self.is_sqlite:
                    db.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                elif not write:
                    db.execution_options(isolation_level="REPEATABLE READ")
                yield db
                db.commit()
        except sql_errors.SQLAlchemyError as error:
            # A bare DatabaseError is SQLite's word for a damaged file.
            if not isinstance(error, _FAILURES) and type(error) is not sql_errors.DatabaseError:
                raise
            raise StoreError(getattr(error, "orig", None) or error) from None

    def close(self) -> None:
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


def _connect_sqlite(path: Path) -> sqlite3.Connection:
    # `mode=rw` never makes a new, empty store in place of one that has gone.
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=rw", uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection
