"""Connecting to a SQLite file, and keeping its writers apart."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import Engine, QueuePool, create_engine, event
from sqlalchemy.exc import DisconnectionError

LOCK_SECONDS = 30


def sqlite_engine(path: Path, connections: int) -> Engine:
    engine = create_engine(
        "sqlite://", creator=lambda: _connect(path), poolclass=QueuePool, pool_size=connections, hide_parameters=True
    )

    @event.listens_for(engine, "checkout")
    def still_there(_connection: Any, record: Any, _proxy: Any) -> None:
        # An open file takes writes after it is deleted or replaced, and they would all be lost.
        identity = _identity_of(path)
        if record.info.setdefault("file", identity) != identity:
            raise DisconnectionError

    return engine


def file_uri(path: PurePath) -> str:
    """`Path.as_uri` would put a Windows share's host in the URI's authority, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}"


def _connect(path: Path) -> sqlite3.Connection:
    # `mode=rw` never makes a new, empty store in place of one that has gone.
    connection = sqlite3.connect(
        f"{file_uri(path)}?mode=rw", uri=True, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """Whether this SQLite can damage a store if one connection commits just as another starts a checkpoint."""
    backports = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < backports.get(version[:2], (3, 51, 3))


class WriterLock:
    """Keeps every other process from writing to a store or checkpointing it. One thread at a time may use it.

    SQLite's own write lock will not do, because a commit lets go of it before its checkpoint. This is the write lock
    of an empty database beside the store, which works on every system and is freed if its process is killed.
    """

    def __init__(self, store: Path) -> None:
        self._path = Path(f"{store}-lock")
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        connection = self._connected()
        connection.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            connection.rollback()

    def _connected(self) -> sqlite3.Connection:
        """The file stays open, since opening it for each write would add a tenth to the work of a stored roll."""
        if self._connection is None or _identity_of(self._path) != self._identity:
            self.close()
            connection = sqlite3.connect(
                self._path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            connection.execute("PRAGMA journal_mode = MEMORY")
            self._identity = _identity_of(self._path)
            self._connection = connection
        return self._connection

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def _identity_of(path: Path) -> int | None:
    """Return a number that changes if the file is replaced; None if there is no file."""
    try:
        return path.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None
