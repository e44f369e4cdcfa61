from pathlib import Path
from typing import Any

import click

from starkeeper.cli.store import reporting_failures, store_options
from starkeeper.club.backup import dated_path, restore
from starkeeper.config import Settings
from starkeeper.core.wording import counted


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@store_options
def command(file: Path, **settings: Any) -> None:
    """Replace every table and key with those of a backup.

    The server can stay up. What was there is first saved in DATA_DIR/backups, even if it is too damaged to read.
    """
    safety_copy = dated_path(settings["data_dir"] / "backups", "before-restore")
    with reporting_failures(Settings(**settings)):
        count = restore(Settings(**settings), file, safety_copy)
    click.echo(f"Restored {counted(count, 'table')}. What was there before is in {safety_copy}")
