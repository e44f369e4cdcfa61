"""The bot's links, keys and progress, in one SQLite file that only its owner can read."""

import sqlite3
import time
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")
Secret = Literal["The Gamekeeper and me", "Only the Gamekeeper", "Only me"]
_PANEL_SECONDS = 30 * 24 * 3600


class Link(Struct, frozen=True):
    """The table that a channel shows, with the bot's own spectator's seat at that table."""

    channel_id: int
    table_id: str
    table_name: str
    member_id: str
    key: str


class Seat(Struct, frozen=True):
    """A Discord user's place at a table."""

    user_id: int
    table_id: str
    table_name: str
    member_id: str
    key: str


class TurnMessage(Struct, frozen=True):
    """The message that shows a scene's turn."""

    message_id: int
    moment: str
    digest: str


class Progress(Struct):
    """What a channel has been shown so far. `after` is the number of the last event that was handled."""

    after: int
    turns: dict[str, TurnMessage] = {}
    """Each scene's turn message, by the scene's record id."""
    posts: dict[int, int] = {}
    """The message ids of the latest events, by event number, so that an undo can delete its event's message."""
    trouble: str = ""
    trouble_id: int = 0


class Panel(Struct):
    """The state of one screen of a private reply. Its buttons carry only its id, because a button's id is short."""

    id: str
    user_id: int
    table_id: str
    record_id: str
    secret: Secret | None = None
    """Who sees the results of its commands. None means everyone."""
    kind: str = ""
    moment: str = ""
    focus: str = ""
    tab: str = ""
    pages: dict[str, int] = {}
    """The current page of its text and of each of its menus."""
    command: bytes = b""
    """If the screen is a form, this is its command as it was offered, serialised."""
    places: dict[str, tuple[float, float]] = {}
    """Where the pieces stood when the form opened, by name."""
    targets: list[str] = []
    answers: dict[str, Any] = {}


class KeyedTable(Generic[T]):
    """A SQLite table that stores values of one type as JSON, each under a key of one or more parts."""

    def __init__(self, db: sqlite3.Connection, name: str, kind: type[T]) -> None:
        self._db = db
        self._name = name
        self._kind = kind
        db.execute(f"CREATE TABLE IF NOT EXISTS {name} (key TEXT PRIMARY KEY, saved REAL, value BLOB)")

    def get(self, *key: str | int) -> T | None:
        row = self._db.execute(f"SELECT value FROM {self._name} WHERE key = ?", [repr(key)]).fetchone()
        return msgspec.json.decode(row[0], type=self._kind) if row else None

    def all(self) -> list[T]:
        rows = self._db.execute(f"SELECT value FROM {self._name} ORDER BY saved")
        return [msgspec.json.decode(value, type=self._kind) for (value,) in rows]

    def put(self, value: T, *key: str | int) -> None:
        row = [repr(key), time.time(), msgspec.json.encode(value)]
        self._db.execute(f"REPLACE INTO {self._name} VALUES (?, ?, ?)", row)

    def drop(self, *key: str | int) -> None:
        self._db.execute(f"DELETE FROM {self._name} WHERE key = ?", [repr(key)])

    def drop_older_than(self, seconds: float) -> None:
        self._db.execute(f"DELETE FROM {self._name} WHERE saved < ?", [time.time() - seconds])


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        file = folder / "bot.sqlite3"
        file.touch(mode=0o600)
        file.chmod(0o600)
        self._db = sqlite3.connect(file, isolation_level=None, timeout=0)
        # Hold the lock until the bot stops, because a second bot would post everything again.
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA secure_delete = ON; BEGIN EXCLUSIVE; COMMIT")
        self.links = KeyedTable(self._db, "links", Link)
        """By channel."""
        self.progress = KeyedTable(self._db, "progress", Progress)
        """By channel and table."""
        self.seats = KeyedTable(self._db, "seats", Seat)
        """By user and table."""
        self.invitations = KeyedTable(self._db, "invitations", str)
        """The unused invitation codes from /invite, by user and table."""
        self.panels = KeyedTable(self._db, "panels", Panel)
        """By id."""

    def forget_old_panels(self) -> None:
        self.panels.drop_older_than(_PANEL_SECONDS)

    def close(self) -> None:
        self._db.close()
