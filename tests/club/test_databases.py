"""Databases as hosts have them: old SQLite, Windows' paths, and PostgreSQL that someone else set up."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import PureWindowsPath

import psycopg
import pytest
from msgspec.structs import replace

from starkeeper.club import sqlite
from starkeeper.club.postgresql import connection_settings, place_of
from starkeeper.club.store import StoreError
from starkeeper.club.upgrade import open_store
from starkeeper.core.errors import CallError
from support.club import GREY, Club, starkeeper

NEW_KEY = ("keys", "create", "--admin")


def test_only_sqlites_unfixed_versions_have_the_wal_reset_bug():
    fixed = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    unfixed = [(3, 40, 1), (3, 44, 5), (3, 46, 1), (3, 50, 6), (3, 51, 2)]
    assert list(filter(sqlite.has_wal_reset_bug, fixed + unfixed)) == unfixed


def test_an_old_sqlite_neither_commits_nor_checkpoints_beside_another_writer(new_settings, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0)
    settings = new_settings("sqlite")
    with closing(open_store(settings)) as one, closing(open_store(settings)) as other:
        with one.transaction(write=True) as db:
            db.commit()  # SQLite's own lock is now free, as it is while a commit runs its checkpoint.
            with pytest.raises(StoreError), other.transaction(write=True):
                pass
            assert not other.checkpoint()
            with other.transaction(write=False) as reading:
                assert reading.exec_driver_sql("SELECT count(*) FROM tables").scalar() == 0
        assert other.checkpoint()


def test_an_old_sqlites_writers_are_still_kept_apart_after_their_lock_file_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0)
    store = tmp_path / "club.db"
    with closing(sqlite.WriterLock(store)) as one, closing(sqlite.WriterLock(store)) as other:
        with one.held():
            (tmp_path / "club.db-lock").unlink()
        with one.held(), pytest.raises(sqlite3.OperationalError, match="locked"), other.held():
            pass


@pytest.mark.parametrize("path", [r"\\nas\share\club 100%#?.db", r"C:\Łódź\club.db"])
def test_sqlite_is_given_a_windows_path_exactly(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)  # Here the whole path is one file's name.
    sqlite3.connect(f"{sqlite.file_uri(PureWindowsPath(path))}?mode=rwc", uri=True).close()
    assert [file.name for file in tmp_path.iterdir()] == [path]


def test_a_restore_needs_no_room_in_the_temporary_folder(sqlite_club, tmp_path, monkeypatch):
    gamekeeper, backup = sqlite_club.table(), starkeeper(sqlite_club.settings, "backup")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    starkeeper(sqlite_club.settings, "restore", backup)
    assert gamekeeper.do("GET", "")["table"]["name"] == "Tuesday"
    assert list(sqlite_club.settings.data_dir.glob(".scratch*")) == []


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://u:hunter2@a:1,b:2/d", {"host": "a,b", "port": "1,2", "dbname": "d", "password": "hunter2"}),
        ("postgres://%2Frun%2Fpostgresql/d", {"host": "/run/postgresql", "dbname": "d"}),
        ("postgresql:///d?host=/run/postgresql&password=hunter2", {"host": "/run/postgresql"}),
        ("postgresql+psycopg://u:hunter2/%?%40@[::1]/d", {"host": "::1", "user": "u", "password": "hunter2/%?@"}),
        ("postgresql://h/d?connect_timeout=60", {"connect_timeout": "60"}),
    ],
)
def test_a_url_is_read_as_libpq_reads_it(url, expected):
    found = connection_settings(url)
    assert {name: found[name] for name in expected} == expected
    assert "hunter2" not in place_of(found)


def test_a_bad_url_is_refused_without_its_password():
    with pytest.raises(CallError, match="must look like") as caught:
        connection_settings("postgresql://h/d?password=hunter2%")
    assert "hunter2" not in caught.value.message


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as owner:
        for statement in statements:
            owner.execute(statement)


@pytest.mark.slow
def test_the_first_host_that_answers_is_used(new_settings, tmp_path):
    settings = new_settings("postgresql")
    no_socket_here = str(tmp_path).replace("/", "%2F")
    starkeeper(replace(settings, database_url=settings.database_url.replace("@", f"@{no_socket_here}:1,")), *NEW_KEY)
    assert len(starkeeper(settings, "keys", "list").splitlines()) == 1


@pytest.mark.slow
def test_a_user_who_does_not_own_the_database_is_told_what_to_ask_for(new_settings):
    owners = new_settings("postgresql")
    guests = replace(owners, database_url=owners.database_url.replace("club@", "guest@"))
    run(owners.database_url, "CREATE ROLE guest LOGIN", "GRANT USAGE ON SCHEMA public TO guest")
    run(owners.database_url, starkeeper(guests, *NEW_KEY, succeeds=False).rpartition(": ")[2].partition(";")[0])
    starkeeper(guests, *NEW_KEY)
    run(owners.database_url, "REASSIGN OWNED BY guest TO club")
    assert "permission denied" in starkeeper(guests, "keys", "list", succeeds=False)


@pytest.mark.slow
def test_a_database_with_no_encoding_holds_any_name_and_a_narrow_one_is_refused(new_settings):
    settings = new_settings("postgresql")
    server = settings.database_url.rpartition("/")[0]
    for name in ("sql_ascii", "latin1"):
        run(settings.database_url, f"CREATE DATABASE {name} ENCODING '{name}' TEMPLATE template0")
    with Club(replace(settings, database_url=f"{server}/sql_ascii")) as club:
        gamekeeper = club.table()
        gamekeeper.keep(GREY, controllers=[gamekeeper.invite("Łucja")])
        assert gamekeeper.do("GET", "/members")["members"][1]["name"] == "Łucja"
    assert "LATIN1" in starkeeper(replace(settings, database_url=f"{server}/latin1"), *NEW_KEY, succeeds=False)
