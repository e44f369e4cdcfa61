"""A stored roll against a bare commit, and in a long log against a short one: `python tests/bench/store.py [URL]`.

With no URL it uses SQLite in a temporary folder. A URL must name an empty PostgreSQL database, which is left filled.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from uuid import uuid4

from sqlalchemy import insert, select, update

from starkeeper.api.club_calls import manage
from starkeeper.api.methods import find_method
from starkeeper.api.table_calls import TableCall
from starkeeper.club.backup import open_store
from starkeeper.club.people import digest, make_key
from starkeeper.club.tables import events, tables
from starkeeper.config import Settings
from starkeeper.core.json_input import read_message

ROLL, CREATE = find_method("onedice/checks:resolve"), find_method("CreateTable")


def table_with(size, settings):
    """Return a store whose one table has this many events, and a function that rolls at it."""
    store = open_store(settings)
    with store.transaction(write=True) as db:
        admin = make_key(db, "bench")
    made = manage(store, CREATE, CREATE.request_type(name="Bench"), admin)

    def roll():
        request = {"ability": 3, "skill": 2, "target": 8, "table": {"id": made.table.id, "requestId": uuid4().hex}}
        return TableCall(store, ROLL, read_message(ROLL.request_type, request), made.key).run_here()

    last = roll().trace.event
    with store.transaction(write=True) as db:
        sample = db.execute(select(events).where(events.c.table_id == made.table.id, events.c.number == last))
        row = dict(sample.mappings().one())
        db.execute(
            insert(events), [row | {"number": n, "request_id": digest(str(n))} for n in range(last + 1, size + 1)]
        )
        db.execute(update(tables).where(tables.c.id == made.table.id), {"last_event": size})
    return store, roll


def bare_commit(store):
    connection = store.engine.raw_connection()
    connection.cursor().execute("CREATE TABLE bare (note TEXT)")
    connection.commit()

    def commit():
        connection.cursor().execute("INSERT INTO bare VALUES ('a roll')")
        connection.commit()

    return commit


def main(url=""):
    with tempfile.TemporaryDirectory() as folder:
        # On SQLite these are two files; on PostgreSQL, two tables in one database.
        short_store, short = table_with(1_000, Settings(data_dir=Path(folder, "short"), database_url=url))
        long_store, long = table_with(100_000, Settings(data_dir=Path(folder, "long"), database_url=url))
        with closing(short_store), closing(long_store):
            works = {"bare": bare_commit(short_store), "short": short, "long": long}
            times = {name: [] for name in works}
            for _ in range(300):
                for name, work in works.items():
                    start = time.perf_counter()
                    work()
                    times[name].append(time.perf_counter() - start)
    bare, short_time, long_time = (median(times[name]) for name in works)
    print(f"A stored roll: {1 / short_time:,.0f} a second, {bare / short_time:.2f} of a bare commit's {1 / bare:,.0f}")
    print(f"At 100,000 events: {long_time / short_time:.2f} times its time at 1,000 (at most 1.2)")


if __name__ == "__main__":
    main(*sys.argv[1:])
