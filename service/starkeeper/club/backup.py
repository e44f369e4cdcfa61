"""Copies of the store, or of one table. A copy is always a SQLite file, and goes into either database."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, delete, insert, select, update

from starkeeper.club.migrate import format_of, migrate, use_write_ahead_log
from starkeeper.club.nights import close_night
from starkeeper.club.store import Store, StoreError, sqlite_path
from starkeeper.club.tables import invitations, keys, metadata, tables
from starkeeper.club.visit import open_table
from starkeeper.config import Settings
from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import quoted

_BATCH = 200
_ONE_TABLE = 1
"""The `user_version` of an export, which tells it from a backup of a store that has only one table."""


def open_store(settings: Settings) -> Store:
    """Open the live store: made if there is none, and upgraded, after a backup, if it is from an older release."""
    store = Store.open(settings, create=True)
    migrate(store, before_upgrade=lambda: back_up(store, dated_path(settings.data_dir / "backups", "before-upgrade")))
    if store.is_sqlite:
        use_write_ahead_log(store)
    return store


def dated_path(folder: Path, label: str) -> Path:
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def _copy_rows(source: Connection, target: Connection, schema: list[Table], table_id: str = "") -> None:
    for table in schema:
        query = select(table)
        if table_id:
            query = query.where(table.c["id" if table.name == "tables" else "table_id"] == table_id)
        for rows in source.execute(query.execution_options(yield_per=_BATCH)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])


def _schema_of(db: Connection) -> list[Table]:
    """Read the tables from the database itself, which may be in an older format than this release's."""
    found = MetaData()
    found.reflect(db)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def back_up(store: Store, path: Path, table_id: str = "") -> None:
    """Write one moment of the store, while it serves. The file appears whole or not at all."""
    if path.exists():
        raise not_allowed("FILE_EXISTS", f"{path} is already there. Choose another name.")
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with closing(Store.sqlite(partial, create=True)) as copy, store.transaction(write=False) as source:
            if table_id:
                open_table(source, table_id, lock=False)
            migrate(copy, to=format_of(source, store.place) or "head")
            with copy.transaction(write=True) as target:
                _copy_rows(source, target, _schema_of(target), table_id)
                if table_id:
                    target.exec_driver_sql(f"PRAGMA user_version = {_ONE_TABLE}")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _opened_copy(path: Path) -> Iterator[Connection]:
    """Read a copy in today's format, and leave the file as it is."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "copy.db")
        shutil.copyfile(path, scratch)
        with closing(Store.sqlite(scratch)) as copy:
            copy.place = str(path)
            try:
                with copy.transaction(write=False) as db:
                    sound = format_of(db, copy.place) and db.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            except StoreError:
                sound = False
            if not sound or path.with_name(f"{path.name}-wal").exists():
                raise invalid(
                    "NOT_A_BACKUP", f"{path} is not a whole Starkeeper backup or export. Nothing was changed."
                )
            migrate(copy)
            with copy.transaction(write=False) as db:
                yield db


def _renew_seeds(db: Connection, table_ids: list[str]) -> None:
    """End each night that was open: its later dice, or even its seed, may have been seen since the copy was made."""
    for row in db.execute(select(tables.c.id, tables.c.night).where(tables.c.id.in_(table_ids))).all():
        close_night(db, row.id, row.night)


def restore(settings: Settings, path: Path, safety_copy: Path) -> int:
    """Replace everything at once, and return the number of tables. What is replaced goes to `safety_copy`."""
    with _opened_copy(path) as source:
        if source.exec_driver_sql("PRAGMA user_version").scalar() == _ONE_TABLE:
            message = f"{path} is one table's export, so nothing was changed. Add it with `starkeeper tables import`."
            raise invalid("NOT_A_BACKUP", message)
        try:
            return _replace_all(settings, source, safety_copy)
        except StoreError as error:
            if settings.database_url or not error.damaged:
                raise
        _set_aside(sqlite_path(settings), safety_copy)
        return _replace_all(settings, source, None)


def _set_aside(damaged: Path, place: Path) -> None:
    """A store that cannot be read cannot be backed up, so its files are kept as they are."""
    place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{damaged}{suffix}")).exists():
            part.replace(f"{place}{suffix}")


def _replace_all(settings: Settings, source: Connection, safety_copy: Path | None) -> int:
    with closing(open_store(settings)) as store, store.transaction(write=True) as db:
        if not store.is_sqlite:
            db.exec_driver_sql(
                f"LOCK TABLE {', '.join(table.name for table in metadata.sorted_tables)} IN EXCLUSIVE MODE"
            )
        if safety_copy:
            back_up(store, safety_copy)
        revoked = db.scalars(select(keys.c.id).where(keys.c.revoked)).all()
        spent = db.scalars(select(invitations.c.id).where(invitations.c.spent)).all()
        for table in reversed(metadata.sorted_tables):
            db.execute(delete(table))
        _copy_rows(source, db, metadata.sorted_tables)
        # A door that was shut since the backup stays shut.
        for key_id in revoked:
            db.execute(update(keys).where(keys.c.id == key_id), {"revoked": True})
        for invitation_id in spent:
            db.execute(update(invitations).where(invitations.c.id == invitation_id), {"spent": True})
        table_ids = list(db.scalars(select(tables.c.id)))
        _renew_seeds(db, table_ids)
        return len(table_ids)


def import_table(store: Store, path: Path, table_id: str = "") -> str:
    """Add one table from an export, or from a whole backup, and return its id."""
    with _opened_copy(path) as source, store.transaction(write=True) as db:
        held = source.scalars(select(tables.c.id)).all()
        if not table_id and len(held) != 1:
            raise invalid("INVALID_FIELD", f"{path} holds {len(held)} tables. Name one with --table: {', '.join(held)}")
        table_id = open_table(source, table_id or held[0], lock=False).table.id
        if db.scalar(select(tables.c.id).where(tables.c.id == table_id)):
            raise not_allowed("TABLE_EXISTS", f"The table {quoted(table_id)} is already here. Delete it first.")
        _copy_rows(source, db, metadata.sorted_tables, table_id)
        _renew_seeds(db, [table_id])
        return table_id
