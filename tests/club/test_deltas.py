"""What an action stores follows what it changed, and everything that was stored still reads as it did."""

import random
from contextlib import closing

import pytest
from sqlalchemy import delete, update

from bench.skirmishes import onedice_fight
from starkeeper.club import deltas, schema
from starkeeper.club.session import open_table
from starkeeper.club.store import Store, StoreError
from support.club import GREY, Club, ref, starkeeper
from support.stores import stored_bytes


@pytest.fixture
def session(club):
    table_id = club.table().table_id
    with closing(Store.open(club.settings)) as store, store.transaction(write=True) as db:
        yield open_table(db, table_id, lock=True)


def drifting(count, size):
    """Yield states of random bytes, each with 20 that are new."""
    chance = random.Random(1)
    state = chance.randbytes(size)
    for _ in range(count):
        place = chance.randrange(size)
        state = state[:place] + chance.randbytes(20) + state[place + chance.randrange(40) :]
        yield state


def test_every_state_reads_back_from_a_few_frames(session, monkeypatch):
    states = [*drifting(40, 5000), b"", b"short", b"\x37\xa4\x30\xec starts as a trained dictionary does"]
    states += drifting(22, 9000)
    for generation, state in enumerate(states):
        assert deltas.add_state(session, "map", state) == generation
        assert deltas.add_state(session, "other", state[::-1]) == generation
    made, decompressor = [], deltas.ZstdDecompressor
    monkeypatch.setattr(deltas, "ZstdDecompressor", lambda **given: made.append(1) or decompressor(**given))
    for generation, state in enumerate(states):
        made.clear()
        assert deltas.read_state(session, "map", generation) == state
        assert len(made) <= 7  # The most is for 63: itself, 62, 60, 56, 48, 32 and 0.


@pytest.mark.parametrize("size", [30_000, 3_000_000])
def test_a_small_change_takes_little_room_however_large_the_whole(sqlite_club, size):
    table_id = sqlite_club.table().table_id
    with closing(Store.open(sqlite_club.settings)) as store, store.transaction(write=True) as db:
        session = open_table(db, table_id, lock=True)
        first, second = drifting(2, size)
        deltas.add_state(session, "map", first)
        before = session.log_bytes
        deltas.add_state(session, "map", second)
        assert before > size > 50 * (session.log_bytes - before)


@pytest.mark.parametrize("harm", ["lost", "swapped"])
def test_a_harmed_base_is_an_error_and_never_a_wrong_answer(session, harm):
    for state in drifting(2, 5000):
        deltas.add_state(session, "map", state)
    base = schema.deltas.c.generation == 0
    other = deltas.ZstdCompressor().compress(bytes(5000))
    harming = delete(schema.deltas) if harm == "lost" else update(schema.deltas).values(data=other)
    session.db.execute(harming.where(base))
    with pytest.raises(StoreError) as caught:
        deltas.read_state(session, "map", 1)
    assert "generation 1 of map" in caught.value.cause


def half_known_sector(gamekeeper, clusters):
    made = gamekeeper.play("onedice/sectors:generate", {"clusters": list(range(1, clusters + 1))}, visibility="public")
    sector = ref(made["sector"]["record"])
    gamekeeper.play("onedice/sectors:reveal", {"sector": sector, "everything": True, "knowledge": "known"})
    far = {"clusters": list(range(1, clusters + 1, 2)), "knowledge": "position only"}
    gamekeeper.play("onedice/sectors:reveal", {"sector": sector, **far})
    return sector


def noting(sector, number):
    return {"sector": sector, "edits": [{"id": f"Cluster 0{number % 2 + 1}", "notes": f"Pirates, sighting {number}"}]}


def stored_by_each(club, acts):
    before = stored_bytes(club.settings)
    for act in acts:
        act()
    return (stored_bytes(club.settings) - before) / len(acts)


def test_a_note_on_a_sector_stores_under_a_tenth_of_what_the_first_release_did(sqlite_club, gamekeeper):
    """It stored the whole map twice: 207 KB for 36 clusters, and so 46 KB for these 8."""
    sector = half_known_sector(gamekeeper, 8)
    edits = [
        lambda number=number: gamekeeper.play("onedice/sectors:edit", noting(sector, number)) for number in range(6)
    ]
    assert stored_by_each(sqlite_club, edits) < 2000


def test_an_action_among_100_stores_under_a_tenth_of_what_the_first_release_did(sqlite_club, gamekeeper):
    """It stored 33 KB."""
    fight = ref(gamekeeper.play("onedice/fights:start", onedice_fight(50))["fight"]["record"])
    actions = [lambda: gamekeeper.play("onedice/fights:advance", {"fight": fight, "autoPlay": "action"})] * 4
    assert stored_by_each(sqlite_club, actions) < 2000


def test_nothing_is_lost_with_an_undone_event_or_a_deleted_record(club, settings, new_settings, tmp_path):
    gamekeeper = club.table()
    pia = gamekeeper.invite("Pia")
    sector = half_known_sector(gamekeeper, 2)
    record = sector["record"]
    maps, replies, seen_by_pia = [], [], {}

    def edit(number):
        maps.append(gamekeeper.value(record)["clusters"])
        replies.append(gamekeeper.play("onedice/sectors:edit", noting(sector, number), requestId=str(number)))
        event = replies[-1]["trace"]["event"]
        seen_by_pia[event] = pia.do("GET", f"/events/{event}")

    def undo(person):
        person.do("POST", "/events:undo", {"event": person.do("GET", "/events?pageSize=1")["undoableEvent"]})

    for number in range(4):
        edit(number)
    for undone in replies[:1:-1]:
        undo(gamekeeper)
        assert gamekeeper.value(record)["clusters"] == maps.pop()
        del seen_by_pia[undone["trace"]["event"]]
    for number in range(4, 7):
        edit(number)
    maps.append(gamekeeper.value(record)["clusters"])
    gamekeeper.do("DELETE", f"/records/{record['id']}")

    starkeeper(settings, "tables", "export", gamekeeper.table_id, tmp_path / "export.db")
    elsewhere = new_settings("postgresql" if settings.database_url else "sqlite")
    starkeeper(elsewhere, "tables", "import", tmp_path / "export.db")
    with Club(elsewhere) as other:
        gamekeeper, pia = gamekeeper.through(other), pia.through(other)
        assert {event: pia.do("GET", f"/events/{event}") for event in seen_by_pia} == seen_by_pia
        assert "Pirates" not in pia.send("GET", ":export").text
        for number, reply in enumerate(replies):
            assert gamekeeper.play("onedice/sectors:edit", noting(sector, number), requestId=str(number)) == reply
        while maps:
            undo(gamekeeper)
            assert gamekeeper.value(record)["clusters"] == maps.pop()


def test_records_that_pack_well_still_fill_a_table(sqlite_club, gamekeeper, pia):
    """Each takes 20 KB as a record, though its event takes almost nothing."""
    sqlite_club.admin.at(gamekeeper.table_id).do("PATCH", "", {"logLimitMib": 1})
    wordy = {"value": {"@type": "onedice.Character", **GREY, "notes": "x" * 20_000}}
    codes = [pia.send("POST", "/records", wordy).status_code for _ in range(53)]
    assert (codes[40], codes[52]) == (200, 429)
    assert stored_bytes(sqlite_club.settings) < 2**20
