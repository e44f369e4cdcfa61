from typing import Any

import click
from sqlalchemy import select, update

from starkeeper.cli.store import existing_store, store_options, store_snapshot, upgraded_store
from starkeeper.club.admins import ADMIN_KEYS, make_admin_key
from starkeeper.club.people import timestamp
from starkeeper.club.schema import keys


@click.group("keys")
def command() -> None:
    """Make, list and revoke admins' keys.

    A member of a table gets their key from an invitation, and not from here.
    """


@command.command()
@click.option("--admin", is_flag=True, help="Required, to confirm that the key is for an admin.")
@click.option("--name", default="", help="Whose key it is, to show in the list of keys.")
@store_options
def create(admin: bool, name: str, **settings: Any) -> None:
    """Make an admin's key and print it.

    Only its hash is stored, so it cannot be shown again.
    """
    if not admin:
        raise click.UsageError("Give --admin. A member's key comes from an invitation to their table.")
    with upgraded_store(settings) as store, store.transaction(write=True) as db:
        key = make_admin_key(db, name)
    click.echo(f"This key is for the store in {store.place}", err=True)
    click.echo(key)


@command.command("list")
@store_options
def list_keys(**settings: Any) -> None:
    """List each admin's key by its id, date and name."""
    with store_snapshot(settings) as db:
        for row in db.execute(select(keys).where(*ADMIN_KEYS).order_by(keys.c.created)):
            made = timestamp(row.created)
            assert made is not None
            click.echo(f"{row.id}  {made.to_datetime():%Y-%m-%d}  {row.device!r}")


@command.command()
@click.argument("key_id", metavar="ID")
@store_options
def revoke(key_id: str, **settings: Any) -> None:
    """Revoke an admin's key.

    `starkeeper keys list` gives each key's ID.
    """
    with existing_store(settings) as store, store.transaction(write=True) as db:
        if not db.execute(update(keys).where(keys.c.id == key_id, *ADMIN_KEYS), {"revoked": True}).rowcount:
            raise click.ClickException(f"No admin's key has the id {key_id!r}. See `starkeeper keys list`.")
