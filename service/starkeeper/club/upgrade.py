"""Opening a store that may be from an older release: to write to it, which upgrades it, or only to read it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from starkeeper.club.backup import back_up, dated_path
from starkeeper.club.migrate import format_of, migrate, newest_format
from starkeeper.club.store import Store, backups_folder, scratch_folder
from starkeeper.config import Settings


def open_store(settings: Settings) -> Store:
    """Open the live store: made if there is none, and upgraded, after a backup, if it is from an older release."""
    store = Store.open(settings, create=True)
    newest = newest_format()
    try:
        with store.transaction(write=False) as db:
            found = format_of(db, store.place)
        if found != newest:
            _upgrade(store, newest, backups_folder(settings))
        store.use_write_ahead_log()
    except BaseException:
        store.close()
        raise
    store.format = newest
    return store


def _upgrade(store: Store, newest: str, backups: Path) -> None:
    """Upgrade in one transaction.

    The backup gets its dated name only on success, so repeated failures leave one file.
    """
    copy = backups / "before-upgrade-attempt.db"
    with store.exclusive_transaction() as db:
        found = format_of(db, store.place)
        if found == newest:
            return  # Another server got the lock first.
        if found is not None:
            copy.unlink(missing_ok=True)
            back_up(db, copy)
        migrate(db, newest, store.place)
    if found is not None:
        store.copy_before_upgrade = copy.replace(dated_path(backups, "before-upgrade"))


@contextmanager
def snapshot(store: Store) -> Iterator[Connection]:
    """Read a store in today's format. An older one is left as it is, and a scratch copy is upgraded in its place."""
    newest = newest_format()
    with store.transaction(write=False) as db:
        if format_of(db, store.place) == newest:
            yield db
            return
        with scratch_folder(store.folder) as folder:
            path = folder / "copy.db"
            back_up(db, path)
            db.rollback()
            with closing(Store.sqlite(path)) as scratch, scratch.exclusive_transaction() as upgraded:
                migrate(upgraded, newest, store.place)
                yield upgraded
