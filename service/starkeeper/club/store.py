"""The database, SQLite or PostgreSQL: connections, transactions, and what callers are told when it fails."""

import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy import exc as sql_errors

from starkeeper.club.postgresql import connection_settings, lock_store, place_of, postgresql_engine
from starkeeper.club.sqlite import LOCK_SECONDS, WriterLock, has_wal_reset_bug, sqlite_engine
from starkeeper.config import Settings
from starkeeper.core.cancellation import run_to_the_end
from starkeeper.core.errors import CallError, Status

THREADS = 8
"""How many reads a server makes at once, and also how many writes."""
_CONNECTIONS = 2 * THREADS + 1
_FAILURES = (sql_errors.OperationalError, sql_errors.InterfaceError, sql_errors.TimeoutError)
_POSTGRESQL_FAILURES = ("42501", "25006", "22P05")
"""No privilege, a read-only database, and a letter that the encoding lacks.

The driver classes these as programming errors.
"""
_LEAST_FREE_BYTES = 1024 * 1024
_UNREADY_SECONDS = 30
"""How long a server reports itself unready after a failed write.

It must recover, since it may be sent no writes until then.
"""


def backups_folder(settings: Settings) -> Path:
    return settings.data_dir / "backups"


def sqlite_path(settings: Settings) -> Path:
    return settings.data_dir / "starkeeper.db"


class Store:
    def __init__(self, engine: Engine, place: str, folder: Path) -> None:
        self.engine = engine
        self.folder = folder
        """The data folder. For a copy of a store, it is the folder that holds the copy."""
        self.place = place
        """The store's path or URL, with no password."""
        self.is_sqlite = engine.dialect.name == "sqlite"
        self.format: str | None = None
        """Once this is set, every transaction refuses a store in another format."""
        self.copy_before_upgrade: Path | None = None
        """The backup that was made first, if opening the store upgraded it."""
        self._write_lock = threading.Lock()
        self._needs_checkpoint = False
        self._process_lock: WriterLock | None = None
        self._failed_write: tuple[float, str] | None = None
        """The time and the error reason of the last write, if it failed because the disk was full or read-only."""

    @classmethod
    def open(cls, settings: Settings, *, create: bool = False) -> "Store":
        if settings.database_url:
            given = connection_settings(settings.database_url)
            return cls(postgresql_engine(given, _CONNECTIONS), place_of(given), settings.data_dir)
        store = cls.sqlite(sqlite_path(settings), create=create)
        if has_wal_reset_bug(sqlite3.sqlite_version_info):
            store._process_lock = WriterLock(Path(store.place))
        return store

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
        return cls(sqlite_engine(path, _CONNECTIONS), str(path), path.parent)

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """Open a transaction. A read sees one snapshot, and a write is saved durably, either whole or not at all."""
        with self._connection(write=write) as db:
            if self.is_sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            elif not write:
                db.execution_options(isolation_level="REPEATABLE READ")
            if self.format is not None:
                _require_format(db, self.format)
            yield db
            db.commit()
        if write:
            self._failed_write = None
            run_to_the_end()

    @contextmanager
    def exclusive_transaction(self) -> Iterator[Connection]:
        """Change the whole store, in any format, with every other writer locked out."""
        with self._connection(write=True) as db:
            if self.is_sqlite:
                # Alembic alters a table by dropping it, which would cascade. The pragma works only outside a
                # transaction.
                db.exec_driver_sql("PRAGMA foreign_keys = OFF")
                db.detach()  # So that no other transaction gets this connection.
                db.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                lock_store(db, 2 * LOCK_SECONDS)
            yield db
            if self.is_sqlite and (orphan := db.exec_driver_sql("PRAGMA foreign_key_check").first()):
                raise StoreError(ValueError(f"a row of {orphan.table} would lose its row of {orphan.parent}"))
            db.commit()

    @contextmanager
    def _connection(self, *, write: bool) -> Iterator[Connection]:
        try:
            with ExitStack() as held:
                if write and self.is_sqlite:
                    self._wait_to_write(held)
                yield held.enter_context(self.engine.connect())
        except sql_errors.SQLAlchemyError as error:
            if not _is_failure(error):
                raise
            failure = StoreError(getattr(error, "orig", None) or error)
            if write and failure.cannot_write:
                self._failed_write = (time.monotonic(), failure.reason)
            raise failure from None

    def _wait_to_write(self, held: ExitStack) -> None:
        # SQLite has one writer at a time, and its own waiting is a slow poll. So this process's writers queue here.
        if not self._write_lock.acquire(timeout=LOCK_SECONDS):
            raise StoreError(TimeoutError("database is locked"))
        held.callback(self._write_lock.release)
        self._needs_checkpoint = True
        if self._process_lock is not None:
            try:
                held.enter_context(self._process_lock.held())
            except sqlite3.Error as error:
                raise StoreError(error) from None

    def require_room(self) -> None:
        """Refuse if writes are failing, or are about to.

        On PostgreSQL, only a failed write shows that the disk is full.
        """
        failed_at, reason = self._failed_write or (0.0, "")
        if self.is_sqlite and shutil.disk_usage(self.folder).free < _LEAST_FREE_BYTES:
            reason = "STORE_FULL"
        elif not reason or time.monotonic() - failed_at > _UNREADY_SECONDS:
            return
        raise CallError(Status.UNAVAILABLE, reason, "The server cannot save anything: its disk is full or read-only.")

    def use_write_ahead_log(self) -> None:
        """Let a SQLite store be read while it is written.

        This pragma ignores SQLite's busy timeout, so it is retried here.
        """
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
        """Move SQLite's log into the main file, so that a plain copy of that file is whole.

        Return whether it succeeded.
        """
        if self._needs_checkpoint:
            with suppress(StoreError), self._connection(write=True) as db:
                db.exec_driver_sql("PRAGMA busy_timeout = 50")  # Writers wait while this waits for readers.
                try:
                    # Truncating the log would slow the next rolls by a tenth, since it would have to grow again.
                    self._needs_checkpoint = bool(db.exec_driver_sql("PRAGMA wal_checkpoint(RESTART)").one().busy)
                finally:
                    db.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * LOCK_SECONDS}")
        return not self._needs_checkpoint

    def close(self) -> None:
        self.checkpoint()
        self.engine.dispose()
        if self._process_lock is not None:
            self._process_lock.close()


class StoreError(CallError):
    """The database has failed.

    `cause` is for the server's log, and not for callers, because it may name hosts and paths.
    """

    def __init__(self, failure: BaseException) -> None:
        self.cause = " ".join(str(failure).split())
        code = getattr(failure, "sqlite_errorcode", None) or getattr(failure, "sqlstate", None)
        if isinstance(code, int):
            code &= 0xFF  # The rest is SQLite's detail.
        self.damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        is_full = code in (sqlite3.SQLITE_FULL, "53100")
        self.cannot_write = is_full or code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, "25006")
        if is_full:
            message = "The server's disk is full, so nothing was saved. Try again once its admin has made room."
            super().__init__(Status.RESOURCE_EXHAUSTED, "STORE_FULL", message)
        else:
            message = "The server cannot use its database. Try again with the same requestId, which will not act twice."
            super().__init__(Status.UNAVAILABLE, "STORE_UNAVAILABLE", message, metadata={"retryAfter": "2"})


def _require_format(db: Connection, wanted: str) -> None:
    if db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() != wanted:
        message = "The store is not in this server's format, so nothing was done. Restart it on the newest release."
        raise CallError(Status.UNAVAILABLE, "STORE_UNAVAILABLE", message, metadata={"retryAfter": "2"})


def _is_failure(error: sql_errors.SQLAlchemyError) -> bool:
    """Whether the database is at fault, and not the code. A bare DatabaseError is SQLite's word for a damaged file."""
    if isinstance(error, _FAILURES) or type(error) is sql_errors.DatabaseError:
        return True
    return getattr(getattr(error, "orig", None), "sqlstate", None) in _POSTGRESQL_FAILURES


@contextmanager
def scratch_folder(data_dir: Path) -> Iterator[Path]:
    """Make a folder for a whole copy of a store.

    It is in the data folder, because the system's may be held in memory.
    """
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".scratch-", dir=data_dir) as folder:
        yield Path(folder)
