import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import event

from starkeeper.cli.main import main
from starkeeper.club.schema import metadata
from starkeeper.club.upgrade import open_store
from support.club import GREY, Club, Person, ref, starkeeper
from support.stores import rows, sql

ROLL = {"expression": "3d6"}
TO_THE_OTHER_DATABASE = pytest.mark.parametrize(
    ("settings", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")], indirect=["settings"]
)
"""A copy is always a SQLite file, so these two cases write one from each database and read one into each."""


def a_played_table(club):
    gamekeeper = club.table()
    pia = gamekeeper.invite("Pia")
    grey = gamekeeper.keep({**GREY, "health": 1, "gamekeeperNotes": "a clone"}, controllers=[pia])
    gamekeeper.play("onedice/patients:rest", {"patients": [ref(grey)], "hours": 24}, requestId="rest")
    pia.play("dice:roll", ROLL, visibility="self")
    pia.play("dice:roll", ROLL)
    return gamekeeper, pia, grey


def test_the_migrations_give_the_declared_tables(settings):
    with closing(open_store(settings)) as store, store.transaction(write=False) as db:
        assert compare_metadata(MigrationContext.configure(db, opts={"compare_type": False}), metadata) == []


@pytest.mark.slow
def test_processes_that_start_together_all_get_a_working_store(settings):
    command = [sys.executable, "-m", "starkeeper", "keys", "create", "--admin", "--data-dir", settings.data_dir]
    starts = [
        subprocess.Popen([*command, "--database-url", settings.database_url], stdout=subprocess.PIPE) for _ in range(4)
    ]
    keys = [start.communicate(timeout=120)[0].decode().removesuffix("\n") for start in starts]
    assert [start.returncode for start in starts] == [0] * 4
    with Club(settings) as club:
        assert all(Person(club, key).new_table().table_id for key in keys)


def test_a_store_from_a_newer_release_is_refused_untouched(club):
    a_played_table(club)
    sql(club.settings, "UPDATE alembic_version SET version_num = 'future'")
    before = rows(club.settings)
    assert "newer Starkeeper" in starkeeper(club.settings, "serve", succeeds=False)
    assert rows(club.settings) == before


def test_another_programs_database_is_left_alone(settings):
    sql(settings, "CREATE TABLE accounts (id INTEGER)")
    assert "another program's data" in starkeeper(settings, "keys", "list", succeeds=False)


def test_a_database_that_cannot_be_reached_is_reported_without_its_password(tmp_path):
    words = ["keys", "list", "--database-url", f"postgresql://club:hunter2@/club?host={tmp_path}"]
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert "database failed" in result.stderr
    assert "hunter2" not in result.stderr


def test_an_admins_key_can_be_revoked(club):
    key = starkeeper(club.settings, "keys", "create", "--admin", "--name", "Vic")
    (line,) = [line for line in starkeeper(club.settings, "keys", "list").splitlines() if "Vic" in line]
    starkeeper(club.settings, "keys", "revoke", line.split()[0])
    assert Person(club, key).refused("GET", "/v1/tables") == "BAD_KEY"


@TO_THE_OTHER_DATABASE
def test_a_restore_equals_its_source(club, new_settings, target):
    gamekeeper, pia, grey = a_played_table(club)
    backup, copy = starkeeper(club.settings, "backup"), new_settings(target)
    starkeeper(copy, "restore", backup)
    new_night = {"tables": None, "nights": None}
    assert rows(copy) | new_night == rows(club.settings) | new_night
    with Club(copy) as restored:
        for person in (gamekeeper, pia):
            there, here = person.through(restored).do("GET", ":export"), person.do("GET", ":export")
            assert [there[part] for part in ("members", "records", "events")] == [
                here[part] for part in ("members", "records", "events")
            ]
        assert "3 dice match" in starkeeper(copy, "verify")
        assert pia.through(restored).play("dice:roll", ROLL)["trace"]["night"] == 2, "seen dice never come again"
        rested = gamekeeper.through(restored).play(
            "onedice/patients:rest", {"patients": [ref(grey)], "hours": 24}, requestId="rest"
        )
        gamekeeper.through(restored).do("POST", "/events:undo", {"event": rested["trace"]["event"]})
        assert pia.through(restored).value(grey)["health"] == 1


def test_a_restore_while_serving_loses_nothing_and_gives_back_no_lost_access(club):
    gamekeeper, pia, grey = a_played_table(club)
    backup = starkeeper(club.settings, "backup")
    gamekeeper.do("DELETE", f"/records/{grey['id']}")
    gamekeeper.do("DELETE", f"/members/{pia.id}")
    later, last_seen = club.table("Later"), len(gamekeeper.events())
    replaced = starkeeper(club.settings, "restore", backup, "--yes").rpartition(" is in ")[2]
    assert gamekeeper.value(grey)["health"] == 3
    assert pia.refused("GET", "") == later.refused("GET", "") == "BAD_KEY"
    assert gamekeeper.refused("GET", f"/events?after={last_seen}") == "PAST_THE_LOG"
    starkeeper(club.settings, "tables", "import", replaced, "--table", later.table_id)
    assert later.do("GET", "")["table"]["name"] == "Later"


@TO_THE_OTHER_DATABASE
def test_one_table_moves_whole_and_alone(club, new_settings, target, tmp_path):
    (gamekeeper, pia, _), file = a_played_table(club), tmp_path / "tuesday.db"
    club.table("A bystander")
    starkeeper(club.settings, "tables", "export", gamekeeper.table_id, file)
    assert b"A bystander" not in file.read_bytes()
    assert "already there" in starkeeper(club.settings, "tables", "export", gamekeeper.table_id, file, succeeds=False)
    with Club(new_settings(target)) as other:
        assert starkeeper(other.settings, "tables", "import", file) == gamekeeper.table_id
        assert pia.through(other).events() == pia.events()
        assert gamekeeper.through(other).do("GET", "/records") == gamekeeper.do("GET", "/records")
        assert club.admin.through(other).refused("GET", "/v1/tables") == "BAD_KEY"
        assert "already here" in starkeeper(other.settings, "tables", "import", file, succeeds=False)


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"not a database", lambda data: data[: len(data) // 2]]
)
def test_a_spoilt_backup_changes_nothing(sqlite_club, spoil):
    gamekeeper, _, grey = a_played_table(sqlite_club)
    backup = Path(starkeeper(sqlite_club.settings, "backup"))
    backup.write_bytes(spoil(backup.read_bytes()))
    assert "not a whole Starkeeper backup" in starkeeper(sqlite_club.settings, "restore", backup, succeeds=False)
    assert gamekeeper.value(grey)["health"] == 3


def test_old_backups_are_pruned(sqlite_club):
    made = [Path(starkeeper(sqlite_club.settings, "backup", "--keep", 2)) for _ in range(3)]
    assert sorted(made[0].parent.iterdir()) == made[1:]


def fill_disk(club, full):
    """SQLite is given a real limit on its pages. PostgreSQL is made to raise what it raises on a full disk."""
    if club.settings.database_url:
        body = "BEGIN RAISE disk_full; END" if full else "BEGIN RETURN NEW; END"
        sql(club.settings, f"CREATE OR REPLACE FUNCTION fill() RETURNS trigger AS '{body}' LANGUAGE plpgsql")
        sql(
            club.settings, "CREATE OR REPLACE TRIGGER fill BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fill()"
        )
    else:
        limit = f"PRAGMA max_page_count = {1 if full else 10**9}"
        event.listen(club.service._store.engine, "checkout", lambda connection, *_: connection.execute(limit))


def test_a_full_disk_is_reported_and_saves_nothing_until_there_is_room(club):
    gamekeeper = club.table()
    grey = gamekeeper.keep({**GREY, "health": 1, "notes": "x" * 20_000})
    rest = {"patients": [ref(grey)], "hours": 12}
    fill_disk(club, True)
    assert gamekeeper.cannot_play("onedice/patients:rest", rest, requestId="r") == "STORE_FULL"
    assert gamekeeper.value(grey)["health"] == 1
    fill_disk(club, False)
    assert gamekeeper.play("onedice/patients:rest", rest, requestId="r")["patients"][0]["health"] == 2


def test_a_lost_database_is_reported_and_is_used_again_when_it_returns(club, request):
    gamekeeper, folder = club.table(), club.settings.data_dir
    first = gamekeeper.play("dice:roll", ROLL)["trace"]["event"]
    if club.settings.database_url:
        cluster = request.getfixturevalue("postgresql")
        lose, find = cluster.stop, cluster.start
    else:
        aside = folder.with_name("aside")
        lose, find = lambda: (shutil.copytree(folder, aside), shutil.rmtree(folder)), lambda: aside.rename(folder)
    lose()
    try:
        response = gamekeeper.try_play("dice:roll", ROLL)
        assert (response.status_code, response.headers["retry-after"]) == (503, "2")
        assert Person(club, "").do("POST", "/v1/dice:roll", ROLL)["total"] >= 3
    finally:
        find()
    assert gamekeeper.play("dice:roll", ROLL)["trace"]["event"] == first + 1


def test_a_stored_roll_is_one_durable_commit(sqlite_club):
    gamekeeper, commits, engine = sqlite_club.table(), [], sqlite_club.service._store.engine
    event.listen(engine, "commit", lambda db: commits.append(db.connection.execute("PRAGMA synchronous").fetchone()))
    gamekeeper.play("dice:roll", ROLL, requestId="r")
    assert commits == [(2,)]
    with closing(sqlite3.connect(sqlite_club.settings.data_dir / "starkeeper.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_one_tables_export_does_not_replace_the_whole_store(sqlite_club, tmp_path):
    ours, theirs = sqlite_club.table(), sqlite_club.table("Wednesday")
    starkeeper(sqlite_club.settings, "tables", "export", ours.table_id, tmp_path / "one.db")
    assert "tables import" in starkeeper(sqlite_club.settings, "restore", tmp_path / "one.db", succeeds=False)
    assert theirs.do("GET", "")["table"]["name"] == "Wednesday"


@pytest.mark.parametrize("sound_bytes", [0, 8192])
def test_a_backup_is_restored_over_a_damaged_store(new_settings, sound_bytes):
    settings = new_settings("sqlite")
    with Club(settings) as club:
        gamekeeper = club.table()
    backup, store = starkeeper(settings, "backup"), settings.data_dir / "starkeeper.db"
    damaged = store.read_bytes()[:sound_bytes].ljust(store.stat().st_size, b"x")
    store.write_bytes(damaged)
    assert "starkeeper restore" in starkeeper(settings, "tables", "list", succeeds=False)
    starkeeper(settings, "restore", backup)
    assert gamekeeper.table_id in starkeeper(settings, "tables", "list")
    assert [kept.read_bytes() for kept in (settings.data_dir / "backups").glob("before-restore-*.db")] == [damaged]


@pytest.mark.parametrize("words", [("backup", "--keep", 1), ("keys", "list"), ("keys", "revoke", "a"), ("verify",)])
def test_a_slip_in_naming_the_store_makes_no_empty_one(settings, words):
    for _ in range(2):
        assert "There is no store" in starkeeper(settings, *words, succeeds=False)
