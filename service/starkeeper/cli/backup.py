import os
from pathlib import Path
from typing import Any

import click

from starkeeper.cli.store import existing_store, store_options
from starkeeper.club.backup import back_up, dated_path


@click.command("backup")
@click.argument("file", type=click.Path(), required=False)
@click.option(
    "--keep", type=click.IntRange(1), metavar="N", help="Then delete all but the folder's N newest from this command."
)
@store_options
def command(file: str | None, keep: int | None, **settings: Any) -> None:
    """Copy every table and key to FILE, even while serving.

    If FILE is a folder or ends in /, or is left out for DATA_DIR/backups, the copy gets a dated name there.
    Its path is shown. It holds every secret, so keep it as you keep the server.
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
