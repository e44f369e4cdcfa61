"""The link that makes the first admin."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from starkeeper.club import admins
from starkeeper.club.upgrade import open_store
from starkeeper.core.errors import CallError
from support.club import Person, starkeeper
from support.stores import rows, sql


@pytest.fixture
def store(new_settings):
    settings = new_settings("sqlite")
    with closing(open_store(settings)) as opened:
        opened.settings = settings
        yield opened


def claim(store, code):
    try:
        with store.transaction(write=True) as db:
            return admins.use_admin_link(db, code, "laptop")
    except CallError as error:
        return error.reason


def revoke_admins(settings):
    sql(settings, "UPDATE keys SET revoked = true")


def test_the_link_works_once_and_is_not_stored(sqlite_club):
    nobody = Person(sqlite_club, "")
    with closing(open_store(sqlite_club.settings)) as store:
        assert admins.admin_link_for(store) is None
        revoke_admins(sqlite_club.settings)
        code = admins.admin_link_for(store)
    assert code not in str(rows(sqlite_club.settings))
    assert nobody.refused("POST", "/v1/admins:claim", {"code": code[:-1]}) == "INVITATION_NOT_FOUND"
    key = nobody.do("POST", "/v1/admins:claim", {"code": code})["key"]
    assert Person(sqlite_club, key).new_table().table_id
    assert nobody.refused("POST", "/v1/admins:claim", {"code": code}) == "INVITATION_NOT_FOUND"


def test_two_servers_links_opened_at_once_give_one_admin(settings):
    start = threading.Barrier(6)

    def open_link(store, code):
        start.wait()
        return claim(store, code)

    with closing(open_store(settings)) as one, closing(open_store(settings)) as other, ThreadPoolExecutor(6) as pool:
        codes = [admins.admin_link_for(one), admins.admin_link_for(other)]
        answers = sorted(pool.map(open_link, [one, other] * 3, [*codes, *reversed(codes), *codes]))
    assert answers[:5] == ["INVITATION_NOT_FOUND"] * 5
    assert answers[5].startswith("stk_")


def test_a_link_stays_dead_when_the_admin_made_since_is_revoked(store):
    code = admins.admin_link_for(store)
    starkeeper(store.settings, "keys", "create", "--admin")
    revoke_admins(store.settings)
    assert claim(store, code) == "INVITATION_NOT_FOUND"


def test_a_restore_does_not_bring_a_used_link_back(store):
    code = admins.admin_link_for(store)
    backup = starkeeper(store.settings, "backup")
    assert claim(store, code).startswith("stk_")
    starkeeper(store.settings, "restore", backup)
    assert claim(store, code) == "INVITATION_NOT_FOUND"


@pytest.mark.parametrize(("hours", "answer"), [(23, "stk_"), (25, "INVITATION_NOT_FOUND")])
def test_a_link_lasts_a_day(store, monkeypatch, hours, answer):
    code, later = admins.admin_link_for(store), admins.now() + hours * 3_600_000
    monkeypatch.setattr(admins, "now", lambda: later)
    assert claim(store, code).startswith(answer)
