"""The store, for the commands that use it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from starkeeper.cli.options import F, setting
from starkeeper.club.backup import open_store
from starkeeper.club.migrate import format_of
from starkeeper.club.store import Store, StoreError, sqlite_path
from starkeeper.config import Settings


def store_options(command: F) -> F:
    folder = click.Path(file_okay=False, path_type=Path)
    data_dir = setting(
        "--data-dir", type=folder, default=Settings().data_dir, help="The folder for tables and backups."
    )
    database_url = setting("--database-url", default="", metavar="URL", help="Keep tables in PostgreSQL, not SQLite.")
    return data_dir(database_url(command))


@contextmanager
def using_store(given: dict[str, Any], *, must_exist: bool = False) -> Iterator[Store]:
    settings = Settings(**given)
    with reporting_failures(settings):
        if must_exist:
            _require_store(settings)
        with closing(open_store(settings)) as store:
            yield store


def _require_store(settings: Settings) -> None:
    """An empty store made by a slip would be backed up in place of the real one, and push out its backups."""
    if settings.database_url or sqlite_path(settings).exists():
        with closing(Store.open(settings)) as store, store.transaction(write=False) as db:
            if format_of(db, store.place):
                return
    place = Store.open(settings).place if settings.database_url else settings.data_dir
    raise click.ClickException(f"There is no store in {place}. Name it with --data-dir or --database-url.")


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
