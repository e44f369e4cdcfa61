"""Upgrades of the store. Most tests invent a next format, by adding a migration after today's."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from textwrap import dedent, indent

import pytest
from sqlalchemy.exc import ProgrammingError

from starkeeper.cli import serve
from starkeeper.club import migrate, upgrade
from starkeeper.club.schema import FORMAT
from starkeeper.club.store import Store, StoreError
from support.club import GREY, Club, starkeeper
from support.stores import backups, format_in, rows, sql, stored_example

ROLL = {"expression": "d6"}
TODAY = migrate.newest_format()
STEP = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{today}"
def upgrade():
{body}
"""
MORE = """
    op.create_table("flags", sa.Column("name", sa.Text(), primary_key=True))
    op.execute("INSERT INTO flags VALUES ('from the migration')")
    op.create_table("labels", sa.Column("key_id", sa.Text(), sa.ForeignKey("keys.id"), primary_key=True))
    op.execute("INSERT INTO labels SELECT id FROM keys")
"""
FAILURES = {
    "sql": 'op.execute("DELETE FROM events"); op.execute("SELECT no_such_column")',
    "python": 'op.execute("DELETE FROM events"); raise KeyError("no_such_column")',
}


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(body="pass"):
        folder = shutil.copytree(Path(migrate.__file__).with_name("migrations"), tmp_path / "migrations")
        step = STEP.format(today=TODAY, body=indent(dedent(body), "    "))
        (folder / "versions/next.py").write_text(step, encoding="utf-8")
        monkeypatch.setattr(migrate, "__file__", str(tmp_path / "migrate.py"))
        monkeypatch.setattr(serve, "serve", lambda *_: None)

    return install


@pytest.fixture
def gamekeeper(club):
    """Someone at a played table, on a server of today's release that stays up."""
    gamekeeper = club.table()
    gamekeeper.keep(GREY, controllers=[gamekeeper.invite("Pia")])
    gamekeeper.play("dice:roll", ROLL)
    return gamekeeper


def test_a_backup_comes_first_is_never_pruned_and_is_the_way_back(
    gamekeeper, settings, new_settings, next_release, monkeypatch
):
    events = gamekeeper.events()
    next_release()
    for words in (["serve"], ["serve"], ["backup", "--keep", 1], ["backup", "--keep", 1]):
        starkeeper(settings, *words)
    latest, before = backups(settings)
    assert (latest.name[:7], before.name[:17]) == ("backup-", "before-upgrade-20")

    monkeypatch.undo()
    assert "newer Starkeeper" in starkeeper(settings, "tables", "list", succeeds=False)
    empty = new_settings("sqlite")
    starkeeper(empty, "restore", before)
    with Club(empty) as club:
        assert gamekeeper.through(club).events() == events


def test_changing_a_column_keeps_every_row_that_refers_to_its_table(gamekeeper, settings, next_release):
    before = rows(settings)
    starkeeper(settings, "backup", backup := settings.data_dir / "today.db")
    next_release("""
        with op.batch_alter_table("tables") as batch:
            batch.alter_column("night", type_=sa.BigInteger(), nullable=True)
    """)
    starkeeper(settings, "serve")
    assert (format_in(settings), rows(settings)) == ("next", before)
    starkeeper(settings, "restore", backup)
    assert rows(settings)["events"] == before["events"]


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
def test_foreign_keys_hold_again_after_an_upgrade(gamekeeper, settings, next_release):
    """Only SQLite switches them off for a migration."""
    next_release()
    with closing(upgrade.open_store(settings)) as store, store.transaction(write=True) as db:
        db.exec_driver_sql("DELETE FROM tables")
    assert rows(settings)["events"] == []


def test_a_migration_that_would_orphan_a_row_is_not_committed(gamekeeper, settings, next_release):
    before = rows(settings)
    next_release("""op.execute("UPDATE events SET table_id = 'gone'")""")
    assert "events" in starkeeper(settings, "serve", succeeds=False)
    assert (format_in(settings), rows(settings)) == (TODAY, before)


def test_a_command_that_only_reads_leaves_an_older_server_its_store(gamekeeper, settings, next_release, tmp_path):
    next_release(MORE)
    assert "Tuesday" in starkeeper(settings, "tables", "list")
    assert "'test'" in starkeeper(settings, "keys", "list")
    assert "Night 1" in starkeeper(settings, "verify")
    starkeeper(settings, "tables", "export", gamekeeper.table_id, tmp_path / "export.db")
    backup = Path(starkeeper(settings, "backup"))
    assert [format_in(one) for one in (settings, backup, tmp_path / "export.db")] == [TODAY] * 3
    assert backups(settings) == [backup]
    assert gamekeeper.play("dice:roll", ROLL)["trace"]["call"] == 2


def test_a_server_neither_writes_to_nor_reads_a_format_that_is_not_its_own(gamekeeper, settings, next_release):
    next_release()
    starkeeper(settings, "serve")
    before = rows(settings)
    refused = gamekeeper.try_play("dice:roll", ROLL)
    assert refused.status_code == 503
    assert "not in this server's format" in refused.text
    assert gamekeeper.refused("PATCH", "", {"name": "Lost"}) == "STORE_UNAVAILABLE"
    assert gamekeeper.refused("GET", "/events") == "STORE_UNAVAILABLE"
    assert rows(settings) == before


def test_a_format_1_server_cannot_reach_a_table_after_the_upgrade(settings, tmp_path):
    """That release checks the format only as it starts, and each of its calls begins with this query."""
    its_query = "SELECT id, created, last_event, night, log_bytes, settings FROM tables"
    starkeeper(settings, "restore", stored_example("1", tmp_path)[0])
    sql(settings, its_query)
    upgrade.open_store(settings).close()
    with pytest.raises((StoreError, ProgrammingError)):
        sql(settings, its_query)


def test_an_upgrade_waits_for_a_write_in_hand_and_its_backup_has_it(gamekeeper, settings, next_release):
    next_release("""op.execute("UPDATE members SET name = name || ' II'")""")
    with closing(Store.open(settings)) as older, ThreadPoolExecutor(1) as pool:
        older.format = TODAY
        with older.transaction(write=True) as db:
            upgrading = pool.submit(upgrade.open_store, settings)
            with pytest.raises(TimeoutError):
                upgrading.result(0.5)
            db.exec_driver_sql("UPDATE members SET name = 'Acknowledged' WHERE name = 'Pia'")
        upgrading.result().close()
    (before,) = backups(settings)
    assert "'Acknowledged'" in str(rows(before)["members"])
    assert "'Acknowledged II'" in str(rows(settings)["members"])


def test_servers_that_start_together_make_one_whole_backup(gamekeeper, settings, next_release, monkeypatch):
    before = rows(settings)
    next_release(MORE + '    op.execute("DELETE FROM events")')
    both_saw_the_old_format, lock = threading.Barrier(2), Store.exclusive_transaction

    def lock_together(store):
        if ".partial" not in store.place:
            both_saw_the_old_format.wait(60)
        return lock(store)

    monkeypatch.setattr(Store, "exclusive_transaction", lock_together)
    with ThreadPoolExecutor(2) as pool:
        for store in pool.map(upgrade.open_store, [settings] * 2):
            store.close()
    (backup,) = backups(settings)
    assert (format_in(backup), rows(backup)) == (TODAY, before)
    assert len(rows(settings)["flags"]) == 1


@pytest.mark.parametrize(
    ("settings", "failure"), [("postgresql", "sql"), ("sqlite", "sql"), ("sqlite", "python")], indirect=["settings"]
)
def test_an_upgrade_that_fails_says_so_changes_nothing_and_leaves_one_copy(
    gamekeeper, settings, next_release, failure, tmp_path
):
    before = rows(settings)
    next_release(FAILURES[failure])
    for words in (["serve"], ["keys", "create", "--admin"], ["tables", "list"]):
        said = starkeeper(settings, *words, succeeds=False)
        assert "could not be upgraded to format next, and was left as it was" in said
        assert "no_such_column" in said
    (copy,) = backups(settings)
    assert rows(settings) == rows(copy) == before

    starkeeper(settings, "tables", "export", gamekeeper.table_id, tmp_path / "export.db")
    backup, events = starkeeper(settings, "backup"), gamekeeper.events()
    gamekeeper.play("dice:roll", ROLL)
    starkeeper(settings, "restore", backup)
    assert gamekeeper.events() == events


def test_rows_and_tables_that_a_migration_adds_go_through_backups_and_exports(
    gamekeeper, club, settings, new_settings, next_release, tmp_path
):
    club.table("A bystander")
    next_release(MORE)
    starkeeper(settings, "serve")
    sql(settings, "INSERT INTO flags VALUES ('this server''s own')")
    whole, backup, export = rows(settings), Path(starkeeper(settings, "backup")), tmp_path / "export.db"
    assert rows(backup) == whole
    starkeeper(settings, "tables", "export", gamekeeper.table_id, export)

    database = "postgresql" if settings.database_url else "sqlite"
    restored, imported = new_settings(database), new_settings(database)
    starkeeper(restored, "restore", backup)
    starkeeper(imported, "tables", "import", export)
    assert [rows(restored)[name] for name in ("flags", "labels")] == [whole["flags"], whole["labels"]]
    assert rows(imported)["flags"] == ["('from the migration',)"]
    # Of the four keys, the admin's and the bystander's stay behind.
    assert (len(whole["labels"]), len(rows(imported)["labels"])) == (4, 2)


def test_a_newer_backup_goes_over_an_older_store(gamekeeper, settings, new_settings, next_release):
    older = starkeeper(settings, "backup")
    next_release(MORE)
    elsewhere = new_settings("sqlite")
    starkeeper(elsewhere, "restore", older)
    starkeeper(elsewhere, "serve")
    starkeeper(settings, "restore", starkeeper(elsewhere, "backup"))
    assert format_in(settings) == "next"
    assert rows(settings)["events"] == rows(elsewhere)["events"]


def test_the_schema_names_the_newest_format():
    assert FORMAT == TODAY
