"""Backs up the store, or exports one table.

A copy is a SQLite file, and can be restored into either kind of database.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, MetaData, Table, delete, exists, insert, or_, select, true

from starkeeper.club.migrate import format_of, migrate
from starkeeper.club.schema import tables
from starkeeper.club.session import not_found
from starkeeper.club.store import Store, StoreError, scratch_folder
from starkeeper.core.errors import invalid, not_allowed

_BATCH = 200
_ONE_TABLE = 1
"""The `user_version` of an export, which tells it from a backup of a store that has only one table."""


def dated_path(folder: Path, label: str) -> Path:
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def schema_of(db: Connection) -> dict[str, Table]:
    """Read the SQL tables from the database itself, each after those that it refers to."""
    found = MetaData()
    found.reflect(db)
    return {table.name: table for table in found.sorted_tables if table.name != "alembic_version"}


def _rows_of(table: Table, table_id: str) -> ColumnElement[bool] | None:
    """Return the condition that selects one game table's rows, or None for a SQL table that belongs to the whole
    server.
    """
    if table.name == "tables":
        return table.c.id == table_id
    if "table_id" in table.c:
        return table.c.table_id == table_id
    through_parents = []
    for key in table.foreign_key_constraints:
        if key.referred_table is not table and (owned := _rows_of(key.referred_table, table_id)) is not None:
            joined = (part.parent == part.column for part in key.elements)
            through_parents.append(exists().where(owned, *joined))
    return or_(*through_parents) if through_parents else None


def copy_rows(source: Connection, target: Connection, table_id: str = "") -> None:
    """Add one game table's rows to the target, or with no id, replace all its rows. The formats must be the same."""
    target_schema = schema_of(target)
    if not table_id:
        for table in reversed(target_schema.values()):
            target.execute(delete(table))
    for name, table in schema_of(source).items():
        wanted = _rows_of(table, table_id) if table_id else true()
        if wanted is None:
            continue
        found = source.execute(select(table).where(wanted).execution_options(yield_per=_BATCH))
        for rows in found.mappings().partitions():
            target.execute(insert(target_schema[name]), [dict(row) for row in rows])


def back_up(source: Connection, path: Path, table_id: str = "") -> None:
    """Write the store as a transaction sees it, in its own format. The file appears whole or not at all."""
    if path.exists():
        raise not_allowed("FILE_EXISTS", f"{path} is already there. Choose another name.")
    if table_id and not source.scalar(select(tables.c.id).where(tables.c.id == table_id)):
        raise not_found("table", table_id)
    found = format_of(source, "The store")
    assert found is not None
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with closing(Store.sqlite(partial, create=True)) as copy, copy.exclusive_transaction() as target:
            migrate(target, found, str(path))
            if table_id:
                target.exec_driver_sql(f"PRAGMA user_version = {_ONE_TABLE}")
            copy_rows(source, target, table_id)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def is_copy_of_a_live_store(path: Path) -> bool:
    """Whether a store was copied as a plain file, without the write-ahead log that may have held its newest writes."""
    with path.open("rb") as file:
        uses_a_log = file.read(20)[18:] == b"\x02\x02"  # Bytes 18 and 19 of SQLite's header are 2 in WAL mode.
    return uses_a_log and not Path(f"{path}-wal").exists()


def is_export(copy: Connection) -> bool:
    return copy.exec_driver_sql("PRAGMA user_version").scalar() == _ONE_TABLE


@contextmanager
def opened_copy(path: Path, data_dir: Path) -> Iterator[Store]:
    """Open a scratch copy of a backup, an export or a copied store.

    The copy can be migrated without changing the file.
    """
    with scratch_folder(data_dir) as folder:
        scratch = folder / "copy.db"
        shutil.copyfile(path, scratch)
        if (log := Path(f"{path}-wal")).exists():
            shutil.copyfile(log, f"{scratch}-wal")  # It holds a copied store's newest writes.
        with closing(Store.sqlite(scratch)) as copy:
            copy.place = str(path)
            if not _is_sound(copy):
                message = f"{path} is not a whole Starkeeper backup or export. Nothing was changed."
                raise invalid("NOT_A_BACKUP", message)
            yield copy


def _is_sound(copy: Store) -> bool:
    try:
        with copy.transaction(write=False) as db:
            return bool(format_of(db, copy.place)) and db.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    except StoreError:
        return False
