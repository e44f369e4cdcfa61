"""Putting a copy back: a backup in place of the whole store, or one table beside the others."""

from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, MetaData, select

from starkeeper.club.access_limits import (
    Limits,
    enforce_limits,
    latest_limits,
    present_limits,
    store_limits,
    stored_limits,
)
from starkeeper.club.admins import admin_key_ids, end_admin_links
from starkeeper.club.backup import back_up, copy_rows, dated_path, is_export, opened_copy
from starkeeper.club.migrate import format_of, formats, migrate, newest_format
from starkeeper.club.nights import close_night
from starkeeper.club.people import members_at
from starkeeper.club.schema import tables
from starkeeper.club.session import not_found
from starkeeper.club.store import Store, StoreError, backups_folder, sqlite_path
from starkeeper.config import Settings
from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import quoted
from starkeeper.gen.v1.club_pb import Role, Table


class Listed(NamedTuple):
    """The facts about a table that can be read from a store of any format."""

    name: str
    last_event: int
    members: dict[str, str]
    """Their names, by their ids."""
    has_gamekeeper: bool


class Restored(NamedTuple):
    before: dict[str, Listed]
    after: dict[str, Listed]
    replaced: Path | None
    """The backup of the store that was replaced; None if there was no store."""
    dropped_admin_keys: bool
    was_damaged: bool = False


class WouldDropTablesError(Exception):
    """The store has tables that the backup lacks."""

    def __init__(self, dropped: dict[str, Listed]) -> None:
        super().__init__(*dropped)
        self.dropped = dropped


def listed_tables(db: Connection) -> dict[str, Listed]:
    listed = {}
    for row in db.execute(select(tables.c.id, tables.c.settings, tables.c.last_event).order_by(tables.c.created)).all():
        seated = members_at(db, row.id)
        names = {member.id: member.name for member in seated}
        has_gamekeeper = any(member.role == Role.GAMEKEEPER for member in seated)
        listed[row.id] = Listed(Table.from_binary(row.settings).name, row.last_event, names, has_gamekeeper)
    return listed


def restore(settings: Settings, path: Path, may_drop: Collection[str] = ()) -> Restored:
    """Back up the store, then replace all of it at once. Only tables whose ids are in `may_drop` may be lost."""
    with opened_copy(path, settings.data_dir) as copy, copy.exclusive_transaction() as source:
        if is_export(source):
            message = f"{path} is one table's export, so nothing was changed. Add it with `starkeeper tables import`."
            raise invalid("NOT_A_BACKUP", message)
        try:
            return _replace_all(settings, source, copy.place, may_drop)
        except StoreError as error:
            if settings.database_url or not error.damaged:
                raise
        damaged = _move_damaged_store(settings)
        restored = _replace_all(settings, source, copy.place, may_drop)
        return restored._replace(replaced=damaged, was_damaged=True)


def _move_damaged_store(settings: Settings) -> Path:
    """Move a damaged store's files to the backups, as they are. It cannot be read, so it cannot be backed up."""
    place = dated_path(backups_folder(settings), "before-restore")
    place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{sqlite_path(settings)}{suffix}")).exists():
            part.replace(f"{place}{suffix}")
    return place


def _replace_all(settings: Settings, source: Connection, source_name: str, may_drop: Collection[str]) -> Restored:
    """Replace the store's rows.

    The result has the later of the two formats, so an older server can keep running on it.
    """
    with closing(Store.open(settings, create=True)) as store:
        with store.exclusive_transaction() as db:
            present = format_of(db, store.place)
            wanted = max(filter(None, (present, format_of(source, source_name))), key=formats().index)
            migrate(source, wanted, source_name)
            before = listed_tables(db) if present else {}
            admin_keys = admin_key_ids(db) if present else set()
            _require_leave_to_drop(before, listed_tables(source), may_drop)
            limits = stored_limits(source)
            replaced = None
            if present:
                limits = latest_limits(limits, present_limits(db))
                replaced = dated_path(backups_folder(settings), "before-restore")
                back_up(db, replaced)
            if present != wanted:
                _drop_schema(db)
                migrate(db, wanted, store.place)
            copy_rows(source, db)
            end_admin_links(db)
            store_limits(db, limits)
            _settle(db, limits, listed_tables(db).keys())
            after = listed_tables(db)
            dropped_admin_keys = bool(admin_keys - admin_key_ids(db))
        store.use_write_ahead_log()
    return Restored(before, after, replaced, dropped_admin_keys)


def _require_leave_to_drop(before: dict[str, Listed], after: dict[str, Listed], may_drop: Collection[str]) -> None:
    dropped = {table_id: table for table_id, table in before.items() if table_id not in after}
    if not dropped.keys() <= set(may_drop):
        raise WouldDropTablesError(dropped)


def _drop_schema(db: Connection) -> None:
    found = MetaData()
    found.reflect(db)
    found.drop_all(db)


def _settle(db: Connection, limits: Limits, table_ids: Collection[str]) -> None:
    """Revoke the access that was lost since the copy was made. End each night, because its dice may have been seen."""
    enforce_limits(db, limits, table_ids)
    for row in db.execute(select(tables.c.id, tables.c.night).where(tables.c.id.in_(table_ids))).all():
        close_night(db, row.id, row.night)


def import_table(store: Store, path: Path, table_id: str = "") -> tuple[str, Listed]:
    """Add one table from an export or from a whole backup. Return its id and its listing."""
    with opened_copy(path, store.folder) as copy, copy.exclusive_transaction() as source:
        migrate(source, newest_format(), copy.place)
        held = listed_tables(source)
        if not table_id and len(held) != 1:
            choices = ", ".join(f"{one} ({table.name!r})" for one, table in held.items())
            raise invalid("INVALID_FIELD", f"{path} holds {len(held)} tables. Name one with --table: {choices}")
        table_id = table_id or next(iter(held))
        if table_id not in held:
            raise not_found("table", table_id)
        with store.transaction(write=True) as db:
            if table_id in listed_tables(db):
                raise not_allowed("TABLE_EXISTS", f"The table {quoted(table_id)} is already here. Delete it first.")
            copy_rows(source, db, table_id)
            _settle(db, latest_limits(stored_limits(source), stored_limits(db)), [table_id])
            return table_id, listed_tables(db)[table_id]
