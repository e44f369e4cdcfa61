"""A stored roll against a bare commit, and rolling and reading in a long log against a short one.

Run `python tests/bench/store.py [URL]`.
With no URL it uses SQLite in a temporary folder. A URL must name an empty PostgreSQL database, which is left filled.
"""

import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from uuid import uuid4

from pairs import by_turns, method_at, peak_bytes, show, verdict
from sqlalchemy import insert, select, update

from starkeeper.api.club_calls import manage
from starkeeper.api.table_calls import TableCall
from starkeeper.club.people import digest, make_key
from starkeeper.club.schema import events, tables
from starkeeper.club.store import backups_folder
from starkeeper.club.upgrade import open_store
from starkeeper.club.verify import read_export, verify
from starkeeper.config import Settings
from starkeeper.wire.json_input import read_message
from starkeeper.wire.json_output import reply_json

ROLL, CREATE, ACCEPT = map(method_at, ("onedice/checks:resolve", "CreateTable", "AcceptInvitation"))
SIZES = 300, 3_000


class Sample:
    """A store whose one table has this many events, most of them copies of one roll."""

    def __init__(self, size, settings):
        self.store = open_store(settings)
        self.manage = partial(manage, self.store, backups_folder(settings))
        with self.store.transaction(write=True) as db:
            admin = make_key(db, "bench")
        made = self.manage(CREATE, CREATE.request_type(name="Bench"), admin)
        self.id, self.key = made.table.id, made.key
        code = self.ask("CreateInvitation").code
        self.players_key = self.manage(ACCEPT, ACCEPT.request_type(code=code, name="Pia"), "").key
        if size:
            self._pad(size)

    def _pad(self, size):
        last = self.roll().trace.event
        with self.store.transaction(write=True) as db:
            sample = db.execute(select(events).where(events.c.table_id == self.id, events.c.number == last))
            row = dict(sample.mappings().one())
            copies = [row | {"number": n, "request_id": digest(str(n))} for n in range(last + 1, size + 1)]
            db.execute(insert(events), copies)
            db.execute(update(tables).where(tables.c.id == self.id), {"last_event": size})

    def roll(self):
        request = {"ability": 3, "skill": 2, "target": 8, "table": {"id": self.id, "requestId": uuid4().hex}}
        return TableCall(self.store, ROLL, read_message(ROLL.request_type, request), self.key).run_here()

    def ask(self, name, key="", **fields):
        method = method_at(name)
        return self.manage(method, method.request_type(table_id=self.id, **fields), key or self.key)


def played(size, settings):
    """Return a table with about this many real events: half in its first night, and the rest in nights of ten."""
    table = Sample(0, settings)
    for rolls in [size // 2] + [8] * (size // 20):
        for _ in range(rolls):
            table.roll()
        table.ask("EndNight")
    return table


def readings(table):
    """Return each way in which a player reads a whole log, up to the bytes that are sent."""

    def pages():
        after = 0
        while page := table.ask("ListEvents", table.players_key, after=after).events:
            after = page[-1].number
            for event in page:
                reply_json(event)

    def catch_up():
        after = 0
        while page := table.ask("WatchEvents", table.players_key, after=after):
            after = page[-1].number
            for event in page:
                event.to_binary()

    def export():
        return reply_json(table.ask("ExportTable", table.players_key))

    def report():
        render = table.ask("PrintNight", table.players_key, night=1)
        return render()

    def check():
        assert not any(night.faults for night in verify(read_export(exported)))

    exported = export()
    return {
        "Reading the log": pages,
        "A stream's catch-up": catch_up,
        "An export": export,
        "A night's report": report,
        "Verifying": check,
    }


def show_growth(folder, url):
    small, large = (played(size, Settings(data_dir=Path(folder, str(size)), database_url=url)) for size in SIZES)
    with closing(small.store), closing(large.store):
        for (title, few), many in zip(readings(small).items(), readings(large).values(), strict=True):
            show(f"{title}, {SIZES[1]:,} events against {SIZES[0]:,}", by_turns(many, few, turns=5), at_most=12)
            more, less = peak_bytes(many), peak_bytes(few)
            print(f"  Memory: {more / less:.1f}x ({more / 2**20:.1f} MiB), {verdict(more / less, at_most=12)}")


def bare_commit(store):
    connection = store.engine.raw_connection()
    connection.cursor().execute("CREATE TABLE bare (note TEXT)")
    connection.commit()

    def commit():
        connection.cursor().execute("INSERT INTO bare VALUES ('a roll')")
        connection.commit()

    return commit


def show_rolls(folder, url):
    # On SQLite these are two files; on PostgreSQL, two tables in one database.
    short = Sample(1_000, Settings(data_dir=Path(folder, "short"), database_url=url))
    long = Sample(100_000, Settings(data_dir=Path(folder, "long"), database_url=url))
    with closing(short.store), closing(long.store):
        works = {"bare": bare_commit(short.store), "short": short.roll, "long": long.roll}
        times = {name: [] for name in works}
        for _ in range(300):
            for name, work in works.items():
                start = time.perf_counter()
                work()
                times[name].append(time.perf_counter() - start)
    bare, short_time, long_time = (median(times[name]) for name in works)
    print(f"A stored roll: {1 / short_time:,.0f} a second, {bare / short_time:.2f} of a bare commit's {1 / bare:,.0f}")
    print(f"At 100,000 events: {long_time / short_time:.2f} times its time at 1,000 (at most 1.2)")


def main(url=""):
    with tempfile.TemporaryDirectory() as folder:
        show_rolls(folder, url)
        show_growth(folder, url)


if __name__ == "__main__":
    main(*sys.argv[1:])
