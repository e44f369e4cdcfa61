"""The store, for the commands that use it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from sqlalchemy import Connection

from starkeeper.cli.options import F, setting
from starkeeper.club.migrate import format_of
from starkeeper.club.store import Store, StoreError, backups_folder, sqlite_path
from starkeeper.club.upgrade import open_store, snapshot
from starkeeper.config import Settings


def store_options(command: F) -> F:
    folder = click.Path(file_okay=False, path_type=Path)
    data_dir = setting(
        "--data-dir", type=folder, default=Settings().data_dir, help="The folder for tables and backups."
    )
    database_url = setting(
        "--database-url", default="", metavar="URL", help="A PostgreSQL database to use in place of SQLite."
    )
    return data_dir(database_url(command))


@contextmanager
def upgraded_store(given: dict[str, Any]) -> Iterator[Store]:
    """Open the store to write to it. It is made or upgraded first."""
    settings = Settings(**given)
    with reporting_failures(settings), closing(open_store(settings)) as store:
        if copy := store.copy_before_upgrade:
            click.echo(f"Upgraded the store to format {store.format}. What it was before is in {copy}", err=True)
        yield store


@contextmanager
def existing_store(given: dict[str, Any]) -> Iterator[Store]:
    """Open the store, and refuse to make one. Otherwise a mistyped folder would get an empty store backed up."""
    settings = Settings(**given)
    with reporting_failures(settings), closing(Store.open(settings)) as store:
        if not _exists(store, settings):
            place = store.place if settings.database_url else settings.data_dir
            raise click.ClickException(f"There is no store in {place}. Name it with --data-dir or --database-url.")
        yield store


@contextmanager
def store_snapshot(given: dict[str, Any]) -> Iterator[Connection]:
    """Read the store as if it had been upgraded, without changing it."""
    with existing_store(given) as store, snapshot(store) as db:
        yield db


def find_copy(file: Path, given: dict[str, Any]) -> Path:
    """Return the path of a backup or an export. `NAME` or `backups/NAME` may be one among the store's backups."""
    folder = backups_folder(Settings(**given))
    is_name = file.parent in (Path(), Path(folder.name))
    for path in [file, folder / file.name] if is_name else [file]:
        if path.is_file():
            return path
    lines = [f"There is no file {file}."]
    if copies := sorted(folder.glob("*.db")):
        lines += [f"These are in {folder}:", *(f"  {copy.name}" for copy in copies)]
    raise click.BadParameter("\n".join(lines), param_hint="FILE")


def _exists(store: Store, settings: Settings) -> bool:
    if store.is_sqlite and not sqlite_path(settings).exists():
        return False
    with store.transaction(write=False) as db:
        return format_of(db, store.place) is not None


@contextmanager
def reporting_failures(settings: Settings) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        failure = f"A database failed, and nothing was changed: {error.cause} (store: {Store.open(settings).place})"
        advice = " If it is the store, `starkeeper restore` puts a backup in its place." if error.damaged else ""
        raise click.ClickException(f"{failure}.{advice}") from None
    except OSError as error:
        raise click.ClickException(str(error)) from None
