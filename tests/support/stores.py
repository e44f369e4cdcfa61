"""The stored examples of each format, and a look inside any store."""

import gzip
import json
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from starkeeper.club.backup import schema_of
from starkeeper.club.migrate import format_of
from starkeeper.club.store import Store

STORES = Path(__file__).parents[1] / "club" / "stores"


def stored_example(number, folder, name="format"):
    """Return the path of a format's backup, and what its members saw when it was made."""
    backup = folder / f"{name}-{number}.db"
    backup.write_bytes(gzip.decompress((STORES / f"{name}-{number}.db.gz").read_bytes()))
    return backup, json.loads(gzip.decompress((STORES / f"{name}-{number}.json.gz").read_bytes()))


def _opened(where):
    return closing(Store.sqlite(where) if isinstance(where, Path) else Store.open(where))


def rows(where):
    """Return every row of a store or a backup, by SQL table."""
    with _opened(where) as store, store.transaction(write=False) as db:
        return {name: sorted(map(repr, db.execute(select(table)))) for name, table in schema_of(db).items()}


def format_in(where):
    with _opened(where) as store, store.transaction(write=False) as db:
        return format_of(db, store.place)


def sql(settings, statement):
    with closing(Store.open(settings, create=True)) as store, store.transaction(write=True) as db:
        db.exec_driver_sql(statement)


def backups(settings, pattern="*"):
    return sorted((settings.data_dir / "backups").glob(pattern))


def stored_bytes(where):
    """Return the length of all the text and bytes in a store."""
    with _opened(where) as store, store.transaction(write=False) as db:
        values = (value for table in schema_of(db).values() for row in db.execute(select(table)) for value in row)
        return sum(len(value) for value in values if isinstance(value, bytes | str))
