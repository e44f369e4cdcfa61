"""The stored examples of each format, and a look inside any store."""

import gzip
import json
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from starkeeper.api.methods import methods
from starkeeper.club.backup import schema_of
from starkeeper.club.migrate import format_of
from starkeeper.club.store import Store
from starkeeper.gen.v1.marks_pb import Effect

STORES = Path(__file__).parents[1] / "club" / "stores"
BY_HAND = {
    "Encounter": {"name": "Ambush", "sceneKind": "onedice.Fight", "start": {"combatants": [{"npcName": "Thief"}]}},
    "Note": {"title": "Debts", "text": "We owe the port.", "privateNotes": "It has forgotten."},
    "adventure.Character": {"name": "Oya", "skills": {"Acrobatics": 3}},
    "adventure.Vehicle": {"name": "Skiff", "turret": 2},
    "empires.Empire": {"name": "Terra", "government": "Democracy", "income": 900},
    "onedice.Campaign": {"name": "The long haul", "day": 12},
    "onedice.Mooks": {"name": "Guards", "count": 6},
    "onedice.Vehicle": {"name": "Cart", "strong": 2, "quick": 1, "maxHealth": 5, "defence": 4, "move": 10},
}
"""An example of each kind of record that no call creates."""


def creating_calls():
    """Yield the route and a small request of each call that creates a record."""
    for method in methods().values():
        if method.system and method.marks.effect == Effect.CREATES:
            request = {field: value for field, value in method.example().items() if field != "dice"}
            smaller = {"clusters": [1]} if method.path.endswith("/sectors:generate") else {}
            yield method.path.removeprefix("/v1/"), request | smaller


def briefs_of(person):
    """Return what each event did to a member's views, which is stored beside it."""
    return [event.get("brief") for event in person.do("GET", "/events?brief=true&pageSize=1000")["events"]]


def write_example(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))
    print(f"Wrote {path}")


def unpacked(name, folder):
    """Return the path of a copy of one of the stored databases."""
    path = folder / f"{name}.db"
    path.write_bytes(gzip.decompress((STORES / f"{name}.db.gz").read_bytes()))
    return path


def stored_example(number, folder, name="format"):
    """Return the path of a format's backup, and what its members saw when it was made."""
    backup = unpacked(f"{name}-{number}", folder)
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
