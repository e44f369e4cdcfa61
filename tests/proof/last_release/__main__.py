"""Tries both promises against the last release itself: what it stored opens whole, and its manual's programs work."""

import argparse
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from proof.last_release import install, page, playing, programs
from proof.last_release.opening import check_table
from starkeeper.config import Settings
from support.browser import browser_tab
from support.club import Club, Person, starkeeper
from support.databases import running_postgresql
from support.visitor import LAPTOP


def try_store(release, scratch, database):
    """Play on one database. Upgrade it in place, restore its backup to the other, and import its export."""
    done = Counter()
    with running_postgresql() as postgresql:

        def new_store(is_postgresql):
            url = postgresql.new_database() if is_postgresql else ""
            return Settings(data_dir=Path(tempfile.mkdtemp(dir=scratch)), database_url=url, pool_size=1)

        store, imported = (new_store(database == "postgresql") for _ in range(2))
        restored = new_store(database != "postgresql")
        admin_key = release.run(store, "keys", "create", "--admin")
        with release.serve(store) as server:
            played = playing.play(Person(server.http, admin_key), install.examples(server))
        export = store.data_dir / "export.db"
        release.run(store, "tables", "export", played.members[0].table_id, export)
        starkeeper(restored, "restore", release.run(store, "backup"))
        starkeeper(imported, "tables", "import", export)
        for settings in (store, restored, imported):
            with Club(settings) as club:
                done += check_table(club, played, is_copy=settings is not store)
                if settings is not imported:
                    assert len(Person(club, admin_key).do("GET", "/v1/tables")["tables"]) == 1
    return done


def try_server(release, scratch):
    """Put today's server in the release's place, under a browser and the programs that used the release."""
    store = Settings(data_dir=scratch / "served")
    admin_key = release.run(store, "keys", "create", "--admin")
    with browser_tab(viewport=LAPTOP, locale="en-GB") as tab:
        with release.serve(store) as old:
            gamekeeper = Person(old.http, admin_key).new_table()
            playing.keep(gamekeeper, {"name": "Wren", "model": "Frigate"}, "onedice.Ship")
            files = page.prepare(tab, old, gamekeeper)
            invitation = gamekeeper.do("POST", "/invitations", {"name": "Cy"})
            examples = install.examples(old)
            replies = programs.ask_examples(old, examples)
        with install.serve(store, "--http-port", str(urlsplit(old.url).port)) as new:
            page.check_page(tab, new, gamekeeper.through(new.http), files, invitation)
            programs.check_examples(new, examples, replies)
            programs.check_saved_client(release, new, scratch)
    return {"saved games": len(files), "requests of /docs": len(examples)}


def try_manual(release, scratch):
    passed, broken = programs.run_its_tests(release, scratch)
    return {"of the release's tests pass": passed, "fail as the changelog says": broken}


PARTS = {
    "sqlite": partial(try_store, database="sqlite"),
    "postgresql": partial(try_store, database="postgresql"),
    "server": try_server,
    "manual": try_manual,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a checkout of the last release, after `make setup`")
    parser.add_argument("--only", choices=PARTS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        release = install.Release(given.folder.resolve())
        for name in [given.only] if given.only else PARTS:
            done = PARTS[name](release, Path(scratch))
            print(f"{name}: no fault.", ", ".join(f"{count:,} {what}" for what, count in done.items()), flush=True)


if __name__ == "__main__":
    main()
