"""The store, for the commands that use it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from starkeeper.cli.options import F, setting
from starkeeper.club.backup import open_store
from starkeeper.club.store import Store, StoreError
from starkeeper.config import Settings


def store_options(command: F) -> F:
    folder = click.Path(file_okay=False, path_type=Path)
    data_dir = setting(
        "--data-dir", type=folder, default=Settings().data_dir, help="The folder for tables and backups."
    )
    return data_dir(setting("--database-url", default="", help="Keep tables in PostgreSQL, at this URL.")(command))


@contextmanager
def using_store(given: dict[str, Any], *, must_exist: bool = False) -> Iterator[Store]:
    settings = Settings(**given)
    if must_exist and not settings.database_url and not (settings.data_dir / "starkeeper.db").exists():
        raise click.ClickException(f"There is no store in {settings.data_dir}. Name its folder with --data-dir.")
    try:
        with closing(open_store(settings)) as store:
            yield store
    except StoreError as error:
        place = Store.open(settings).place
        raise click.ClickException(
            f"A database failed, and nothing was changed: {error.cause} (store: {place})"
        ) from None
    except OSError as error:
        raise click.ClickException(str(error)) from None
