"""The backup that a server makes of its own accord, once a day."""

import time
from contextlib import closing
from datetime import date
from pathlib import Path

from sqlalchemy import select

from starkeeper.club.backup import back_up
from starkeeper.club.schema import tables
from starkeeper.club.store import Store, backups_folder
from starkeeper.config import Settings

_DAY_SECONDS = 24 * 60 * 60


def back_up_for_the_day(settings: Settings, day: date) -> Path | None:
    """Make the day's backup if it is due, drop the oldest, and return the new one.

    It is named for its day alone. So restarts, and servers that share the folder, cannot push the older days out.
    Nor can a store with no tables, which is not backed up.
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
