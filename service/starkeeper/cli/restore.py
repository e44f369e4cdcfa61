from pathlib import Path
from typing import Any

import click

from starkeeper.cli.store import find_copy, reporting_failures, store_options
from starkeeper.cli.tables import warn_of_no_gamekeeper
from starkeeper.club.backup import is_copy_of_a_live_store
from starkeeper.club.restore import Listed, Restored, WouldDropTablesError, restore
from starkeeper.config import Settings
from starkeeper.core.wording import counted, listing


@click.command("restore")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Drop the tables that the backup lacks, without asking.")
@store_options
def command(file: Path, yes: bool, **given: Any) -> None:
    """Replace every table and key with those in a backup.

    FILE is a path, or the name of a file in the data folder's backups. The server can stay up.

    The present store is first saved among the backups, even if it is damaged. If it has a table that the backup lacks,
    you are asked before that table is dropped.
    """
    settings = Settings(**given)
    file = find_copy(file, given)
    may_drop: set[str] = set()
    restored = None
    while restored is None:
        try:
            with reporting_failures(settings):
                restored = restore(settings, file, may_drop)
        except WouldDropTablesError as error:
            _agree_to_drop(error.dropped, yes)
            may_drop.update(error.dropped)
    if is_copy_of_a_live_store(file):
        note = "This is a plain copy of a store, so it lacks anything written in the second before it was made."
        click.echo(f"{note} `starkeeper backup` makes a whole one.", err=True)
    _report(restored)


def _agree_to_drop(dropped: dict[str, Listed], yes: bool) -> None:
    click.echo(f"The backup lacks {counted(len(dropped), 'table')} that the store has:", err=True)
    for table_id, table in dropped.items():
        click.echo(f"  {table_id}  {table.name!r}", err=True)
    try:
        if not yes:
            click.confirm("Restore it all the same, and drop what it lacks?", abort=True, err=True)
    except click.Abort:
        raise click.ClickException("Nothing was changed. To drop them without being asked, add --yes.") from None


def _report(restored: Restored) -> None:
    for table_id, table in restored.after.items():
        before = restored.before.get(table_id, table)
        if (lost := before.last_event - table.last_event) > 0:
            click.echo(f"{table.name!r} goes back by {counted(lost, 'event')}.", err=True)
        if gone := [name for member_id, name in before.members.items() if member_id not in table.members]:
            click.echo(f"{table.name!r} has no seat for {listing(map(repr, gone))}. Invite them again.", err=True)
        warn_of_no_gamekeeper(table)
    if restored.dropped_admin_keys:
        note = "Any admin's key that was made since this backup no longer works."
        click.echo(f"{note} `starkeeper keys create --admin` makes another.", err=True)
    if restored.was_damaged:
        click.echo("The store was too damaged to read. Revoke again any key revoked since this backup.", err=True)
    replaced = f" What was there before is in {restored.replaced}" if restored.replaced else ""
    click.echo(f"Restored {counted(len(restored.after), 'table')}.{replaced}")
