"""A full table and a huge event: neither may lose anything, or stop anyone for good."""

import json

from starkeeper.club.verify import read_export, verify
from starkeeper.wire import size_limits
from support.club import GREY, ref

ROLL = {"expression": "3d6"}
WORDY = {**GREY, "notes": "x" * 20_000}


def crowd(count):
    return {"combatants": [{"character": {**WORDY, "npc": npc}, "count": count // 2} for npc in (False, True)]}


def test_a_full_table_loses_nothing_and_plays_on_once_an_admin_gives_it_room(club):
    gamekeeper = club.table()
    pia, admin = gamekeeper.invite("Pia"), club.admin.at(gamekeeper.table_id)
    assert gamekeeper.refused("PATCH", "", {"logLimitMib": 2000}) == "FORBIDDEN"
    fight = gamekeeper.play("onedice/fights:start", crowd(60))
    admin.do("PATCH", "", {"logLimitMib": 1})
    before = gamekeeper.do("GET", ":export")
    refusal = pia.try_play("dice:roll", ROLL, requestId="roll")
    assert (refusal.status_code, "TABLE_FULL" in refusal.text, "logLimitMib" in refusal.text) == (429, True, True)
    assert gamekeeper.refused("POST", "/records", {"value": {"@type": "onedice.Character", **GREY}}) == "TABLE_FULL"
    move = {"fight": ref(fight["fight"]["record"]), "autoPlay": "action"}
    assert gamekeeper.cannot_play("onedice/fights:advance", move) == "TABLE_FULL"
    assert gamekeeper.do("GET", ":export") == before

    gamekeeper.do("POST", "/events:undo", {"event": fight["trace"]["event"]})
    gamekeeper.do("POST", "/nights:end")
    gamekeeper.do("DELETE", f"/members/{gamekeeper.invite('Ole').id}")
    assert gamekeeper.do("PATCH", "", {"name": "Full"})["logLimitMib"] == 1
    admin.do("PATCH", "", {"logLimitMib": 2})
    assert pia.play("dice:roll", ROLL, requestId="roll")["trace"]["call"] == 1


def test_the_limits_on_requests_do_not_apply_to_what_a_table_wrote(sqlite_club, monkeypatch):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    gamekeeper.play("onedice/fights:start", crowd(20))
    gamekeeper.do("POST", "/nights:end")
    export = pia.do("GET", ":export")
    monkeypatch.setattr(size_limits, "MAX_PARTS", 10)
    assert pia.do("GET", ":export") == export
    assert [verdict.faults for verdict in verify(read_export(json.dumps(export).encode()))] == [[]]


def test_an_export_from_a_later_release_can_be_verified(sqlite_club):
    gamekeeper = sqlite_club.table()
    gamekeeper.play("dice:roll", ROLL)
    gamekeeper.do("POST", "/nights:end")
    export = gamekeeper.do("GET", ":export")
    export["events"][-2] |= {"kind": "EVENT_KIND_NEW", "result": {"@type": "example.com/New"}, "new": 1}
    assert [(one.dice, one.faults) for one in verify(read_export(json.dumps(export).encode()))] == [(3, [])]
