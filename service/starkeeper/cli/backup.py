import os
from pathlib import Path
from typing import Any

import click

from starkeeper.cli.store import existing_store, store_options
from starkeeper.club.backup import back_up, dated_path


@click.command("backup")
@click.argument("file", type=click.Path(), required=False)
@click.option(
    "--keep",
    type=click.IntRange(1),
    metavar="N",
    help="Keep only the N newest dated backups that this command has made in the folder.",
)
@store_options
def command(file: str | None, keep: int | None, **settings: Any) -> None:
    """Copy every table and key to FILE. The server can stay up.

    If FILE is a folder or ends in /, the backup gets a dated name in that folder. With no FILE, it goes in the data
    folder's backups. The command prints its path.

    A backup holds every secret, so keep it somewhere private.
    """
    path = Path(file) if file else settings["data_dir"] / "backups"
    if not file or file.endswith(("/", os.sep)) or path.is_dir():
        path = dated_path(path, "backup")
    with existing_store(settings) as store, store.transaction(write=False) as db:
        back_up(db, path)
        if keep:
            for old in sorted(path.parent.glob("backup-????????-??????-??????.db"))[:-keep]:
                old.unlink()
    click.echo(path)
