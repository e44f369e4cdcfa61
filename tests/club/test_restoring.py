"""A restore or an import drops nothing unasked, and gives nobody back what was taken from them."""

import shutil
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from starkeeper.cli.main import main
from starkeeper.club.daily_backup import back_up_for_the_day
from starkeeper.club.store import THREADS
from starkeeper.config import Settings
from support.club import GREY, Person, admin_key, environment, starkeeper
from support.server import Server, wait_for
from support.stores import backups, rows, sql, stored_example

ROLL = {"expression": "d6"}
VILLAIN = {**GREY, "name": "Duke Traitor", "secrecy": {"hidden": True}}


def roles(person):
    return {member["name"]: member["role"][5:].lower() for member in person.do("GET", "/members")["members"]}


def set_role(gamekeeper, member, role):
    gamekeeper.do("PATCH", f"/members/{member.id}", {"role": role})


def delete_table(club, gamekeeper):
    gamekeeper.do("PATCH", "", {"archived": True})
    return club.settings.data_dir / "backups" / club.admin.at(gamekeeper.table_id).do("DELETE", "")["backup"]


@pytest.fixture(params=["restore", "import"])
def go_back(request, club):
    """Put a backup's table in place of the present one, in either way."""

    def go_back(backup, gamekeeper):
        if request.param == "restore":
            return starkeeper(club.settings, "restore", backup)
        delete_table(club, gamekeeper)
        return starkeeper(club.settings, "tables", "import", backup)

    return go_back


def test_what_was_taken_away_since_a_copy_stays_so(club, go_back):
    gamekeeper = club.table()
    cora, pia, ole = gamekeeper.invite("Cora", "gamekeeper"), gamekeeper.invite("Pia"), gamekeeper.invite("Ole")
    sam, unused = gamekeeper.invite("Sam", "spectator"), gamekeeper.do("POST", "/invitations")
    gamekeeper.keep(VILLAIN)
    backup = starkeeper(club.settings, "backup")
    set_role(gamekeeper, cora, "player")
    set_role(gamekeeper, sam, "player")
    gamekeeper.do("DELETE", f"/members/{ole.id}")
    gamekeeper.do("DELETE", f"/keys/{pia.do('GET', '/keys')['keys'][0]['id']}")
    gamekeeper.do("DELETE", f"/invitations/{unused['id']}")
    for _ in range(2):
        go_back(backup, gamekeeper)
        assert roles(gamekeeper) == {"Gamekeeper": "gamekeeper", "Cora": "player", "Pia": "player", "Sam": "spectator"}
        assert "Duke" not in cora.send("GET", ":export").text
        assert pia.refused("GET", "") == ole.refused("GET", "") == "BAD_KEY"
        assert sam.refused("POST", "/v1/invitations:preview", {"code": unused["code"]}) == "INVITATION_NOT_FOUND"


@pytest.mark.parametrize(("settings", "go_back"), [("sqlite", "import"), ("postgresql", "restore")], indirect=True)
def test_a_table_that_was_handed_over_stays_with_its_new_gamekeeper(club, go_back):
    founder = club.table()
    heir = founder.invite("Heir")
    backup = starkeeper(club.settings, "backup")
    set_role(founder, heir, "gamekeeper")
    heir.do("DELETE", f"/members/{founder.id}")
    go_back(backup, heir)
    assert roles(heir) == {"Heir": "gamekeeper"}
    assert club.admin.at(heir.table_id).refused("GET", "/records") == "FORBIDDEN", "the founder's seat stays gone"


def test_a_restore_that_undoes_another_gives_back_newcomers_and_promotions(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    backup = starkeeper(sqlite_club.settings, "backup")
    set_role(gamekeeper, pia, "gamekeeper")
    newcomer = gamekeeper.invite("New")
    replaced = starkeeper(sqlite_club.settings, "restore", backup).rpartition(" is in ")[2]
    starkeeper(sqlite_club.settings, "restore", replaced)
    assert roles(newcomer) == {"Gamekeeper": "gamekeeper", "Pia": "gamekeeper", "New": "player"}


def test_a_key_stays_revoked_when_its_table_is_dropped_by_one_restore_and_brought_back_by_another(sqlite_club):
    empty, gamekeeper = starkeeper(sqlite_club.settings, "backup"), sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    full = starkeeper(sqlite_club.settings, "backup")
    gamekeeper.do("DELETE", f"/keys/{pia.do('GET', '/keys')['keys'][0]['id']}")
    starkeeper(sqlite_club.settings, "restore", empty, "--yes")
    starkeeper(sqlite_club.settings, "restore", full)
    assert (pia.refused("GET", ""), len(roles(gamekeeper))) == ("BAD_KEY", 2)


def test_a_demotion_in_a_format_1_store_stays(settings, tmp_path):
    backup, _ = stored_example("1", tmp_path)
    starkeeper(settings, "restore", backup)
    sql(settings, "UPDATE members SET role = 1 WHERE name = 'Pia'")
    demoted = rows(settings)["members"]
    starkeeper(settings, "restore", backup)
    assert rows(settings)["members"] == demoted


def test_a_deleted_table_is_copied_first_and_can_be_brought_back(club):
    gamekeeper = club.table()
    villain = gamekeeper.keep(VILLAIN)
    copy = delete_table(club, gamekeeper)
    assert gamekeeper.refused("GET", "") == "BAD_KEY"
    starkeeper(club.settings, "tables", "import", copy)
    assert gamekeeper.value(villain)["name"] == "Duke Traitor"


def test_a_table_that_cannot_be_copied_is_not_deleted(club):
    gamekeeper = club.table()
    gamekeeper.do("PATCH", "", {"archived": True})
    club.settings.data_dir.mkdir(exist_ok=True)
    (club.settings.data_dir / "backups").write_text("A file is in the folder's way.", encoding="utf-8")
    assert club.admin.at(gamekeeper.table_id).refused("DELETE", "") == "STORE_UNAVAILABLE"
    assert gamekeeper.do("GET", "")["table"]["name"] == "Tuesday"


def test_a_restore_that_would_drop_tables_names_them_and_asks(sqlite_club):
    sqlite_club.table("Old")
    backup, new = starkeeper(sqlite_club.settings, "backup"), sqlite_club.table("New")
    for typed in (None, "\n", "no\n"):
        said = starkeeper(sqlite_club.settings, "restore", backup, succeeds=False, typed=typed)
        assert f"{new.table_id}  'New'" in said
        assert "Old" not in said
    assert new.do("GET", "")["table"]["name"] == "New"
    assert backups(sqlite_club.settings, "before-*") == []
    assert "Restored 1 table." in starkeeper(sqlite_club.settings, "restore", backup, typed="y\n")
    assert new.refused("GET", "") == "BAD_KEY"


def test_a_backup_is_found_by_its_name_and_a_wrong_name_lists_the_right_ones(sqlite_club):
    sqlite_club.table()
    name = Path(starkeeper(sqlite_club.settings, "backup")).name
    for wrong in ("yesterday.db", f"elsewhere/{name}"):
        assert f"\n  {name}" in starkeeper(sqlite_club.settings, "restore", wrong, succeeds=False)
    for right in (name, f"backups/{name}"):
        assert "Restored 1 table." in starkeeper(sqlite_club.settings, "restore", right)


def test_a_store_that_was_copied_with_its_log_is_restored_whole(sqlite_club, new_settings, tmp_path):
    gamekeeper, elsewhere = sqlite_club.table(), new_settings("sqlite")
    for name in ("starkeeper.db", "starkeeper.db-wal"):
        shutil.copy(sqlite_club.settings.data_dir / name, tmp_path)
    starkeeper(elsewhere, "restore", tmp_path / "starkeeper.db")
    assert gamekeeper.table_id in starkeeper(elsewhere, "tables", "list")


def test_a_restore_says_what_goes_back_who_loses_a_seat_and_that_a_plain_copy_may_be_short(sqlite_club):
    settings, gamekeeper = sqlite_club.settings, sqlite_club.table()
    name = Path(starkeeper(settings, "backup")).name
    gamekeeper.invite("New")

    def said(file):
        return CliRunner().invoke(main, ["restore", str(file)], env=environment(settings)).stderr.splitlines()

    assert said(name) == ["'Tuesday' goes back by 2 events.", "'Tuesday' has no seat for 'New'. Invite them again."]
    (note,) = said(shutil.copy(settings.data_dir / "starkeeper.db", settings.data_dir / "copy.db"))
    assert "plain copy" in note


def test_a_restore_says_when_it_drops_an_admins_key(club):
    backup = starkeeper(club.settings, "backup")

    def said():
        return CliRunner().invoke(main, ["restore", backup], env=environment(club.settings)).stderr

    starkeeper(club.settings, "keys", "create", "--admin")
    assert "Any admin's key that was made since this backup no longer works." in said()
    assert said() == ""


def test_each_day_has_one_backup_and_only_those_are_pruned(club):
    settings, first = replace(club.settings, keep_backups=2), date(2027, 1, 30)
    assert back_up_for_the_day(settings, first) is None, "an empty store would push the good backups out"
    club.table()
    starkeeper(settings, "backup")
    by_hand = backups(settings)
    made = [back_up_for_the_day(settings, first + timedelta(days)) for days in (0, 0, 1, 2, 2)]
    assert [path and path.name[13:21] for path in made] == ["20270130", None, "20270131", "20270201", None]
    assert backups(settings) == [*by_hand, made[2], made[3]]
    assert rows(made[3]) == rows(settings)


@pytest.mark.slow
def test_a_server_backs_up_by_itself(sqlite_club):
    sqlite_club.table()
    with Server(sqlite_club.settings.data_dir, env=environment(sqlite_club.settings)) as server:
        (line,) = wait_for(lambda: [line for line in server.log_lines() if line["event"] == "backed up"])
    (backup,) = backups(sqlite_club.settings)
    assert line["file"] == str(backup)
    assert rows(backup) == rows(sqlite_club.settings)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A real server on SQLite, with its file and a Gamekeeper."""
    folder = tmp_path_factory.mktemp("live")
    key = admin_key(Settings(data_dir=folder / "data"))
    with Server(folder) as server:
        yield server, folder / "data" / "starkeeper.db", Person(server.http, key).new_table()


@pytest.mark.slow
def test_soon_after_writes_stop_a_plain_copy_of_the_file_is_whole(live, tmp_path):
    _, file, gamekeeper = live
    last = gamekeeper.play("dice:roll", ROLL)["trace"]["event"]

    def a_copy_is_whole():
        copy = shutil.copy(file, tempfile.mkdtemp(dir=tmp_path))
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as db:  # It may be taken mid-write.
            return db.execute("SELECT count(*) FROM events").fetchone() == (last,)

    wait_for(a_copy_is_whole)


@pytest.mark.slow
def test_reads_go_on_while_another_process_holds_the_write_lock(live):
    server, file, gamekeeper = live
    with closing(sqlite3.connect(file, isolation_level=None)) as other, ThreadPoolExecutor(2 * THREADS) as pool:
        other.execute("BEGIN IMMEDIATE")
        rolls = [pool.submit(gamekeeper.play, "dice:roll", ROLL) for _ in range(2 * THREADS)]
        for _ in range(20):
            assert server.http.get("/readyz").is_success
            assert gamekeeper.events()
            assert gamekeeper.play("onedice/odds:calculate", {"ability": 1, "target": 5})["chance"] == 0.5
        assert not any(roll.done() for roll in rolls)
        other.execute("ROLLBACK")
        assert len({roll.result()["trace"]["event"] for roll in rolls}) == len(rolls)
