"""The backups that a server makes: one each day by itself, and any that its admin asks for."""

import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from sqlalchemy import select

from starkeeper.club.backup import back_up, dated_path
from starkeeper.club.schema import tables
from starkeeper.club.store import Store, backups_folder
from starkeeper.config import Settings

_DAY_SECONDS = 24 * 60 * 60
_KEPT_ON_REQUEST = 3


def back_up_for_the_day(settings: Settings, day: date) -> Path | None:
    """Make the day's backup if it is due, delete the oldest, and return the new one's path.

    The file is named for its day alone, so restarts and servers that share the folder cannot push out older days. A
    store with no tables is not backed up, for the same reason.
    """
    folder = backups_folder(settings)
    path = folder / f"backup-daily-{day:%Y%m%d}.db"
    if path.exists():
        return None
    with closing(Store.open(settings)) as store, store.transaction(write=False) as db:
        if db.scalar(select(tables.c.id).limit(1)) is None:
            return None
        back_up(db, path)
    others = sorted(set(folder.glob("backup-daily-????????.db")) - {path}, reverse=True)
    for old in others[settings.keep_backups - 1 :]:
        old.unlink(missing_ok=True)
    for abandoned in folder.glob(".backup-daily-*.partial*"):
        if abandoned.stat().st_mtime < time.time() - _DAY_SECONDS / 2:
            abandoned.unlink(missing_ok=True)
    return path


def back_up_on_request(settings: Settings) -> Path:
    """Make a backup now, and drop the oldest of those made in this way."""
    folder = backups_folder(settings)
    path = dated_path(folder, "backup-page")
    with closing(Store.open(settings)) as store, store.transaction(write=False) as db:
        back_up(db, path)
    for old in sorted(folder.glob("backup-page-*.db"), reverse=True)[_KEPT_ON_REQUEST:]:
        with suppress(OSError):  # Windows will not delete one that is being downloaded.
            old.unlink()
    return path


def whole_backups(settings: Settings) -> list[Path]:
    """Return the backups of the whole store that are in its folder, oldest first."""
    return sorted(backups_folder(settings).glob("backup-*.db"), key=lambda path: (path.stat().st_mtime, path))
