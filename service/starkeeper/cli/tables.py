from pathlib import Path
from typing import Any

import click
from sqlalchemy import select

from starkeeper.cli.store import existing_store, find_copy, store_options, store_snapshot, upgraded_store
from starkeeper.club.backup import back_up
from starkeeper.club.restore import Listed, import_table
from starkeeper.club.schema import tables
from starkeeper.club.session import table_of


@click.group("tables")
def command() -> None:
    """List tables, move one, or bring back a deleted one."""


@command.command("list")
@store_options
def list_tables(**settings: Any) -> None:
    """List each table's id and name."""
    with store_snapshot(settings) as db:
        for table in map(table_of, db.execute(select(tables).order_by(tables.c.created))):
            click.echo(f"{table.id}  {table.name!r}{'  (archived)' if table.archived else ''}")


@command.command()
@click.argument("table_id", metavar="ID")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@store_options
def export(table_id: str, file: Path, **settings: Any) -> None:
    """Copy one table to FILE, to move it to another server.

    The file holds the table's members, their keys' hashes, its records, its log and all its secrets.
    """
    with existing_store(settings) as store, store.transaction(write=False) as db:
        back_up(db, file, table_id)


@command.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--table", "table_id", default="", metavar="ID", help="The table to take, if FILE is a backup of several."
)
@store_options
def import_(file: Path, table_id: str, **settings: Any) -> None:
    """Add the table that is in FILE, and print its id.

    FILE is a path, or the name of a file in the data folder's backups, such as a deleted table's copy. The members'
    keys keep working.
    """
    file = find_copy(file, settings)
    with upgraded_store(settings) as store:
        table_id, table = import_table(store, file, table_id)
    click.echo(f"Added {table.name!r}. Reload the page to see it.", err=True)
    warn_of_no_gamekeeper(table)
    click.echo(table_id)


def warn_of_no_gamekeeper(table: Listed) -> None:
    if not table.has_gamekeeper:
        click.echo(
            f"{table.name!r} has no Gamekeeper: its own have since stood down. An admin can invite one.", err=True
        )
