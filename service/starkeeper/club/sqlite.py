"""Connecting to a SQLite file, and keeping its writers apart."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
        identity = path.stat().st_ino if path.exists() else None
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


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep every other process from writing to a store or checkpointing it.

    SQLite's own write lock will not do, since a commit lets go of it before its checkpoint. This is the write lock of
    an empty database beside the store, which works on every system and ends with a killed process.
    """
    with closing(sqlite3.connect(f"{path}-lock", timeout=LOCK_SECONDS, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
        yield
