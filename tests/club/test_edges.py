"""What a curious player or a clumsy Gamekeeper might try."""

import asyncio
import json

import pytest
from protobuf.wkt import Any as Packed

from starkeeper.api import table_calls
from starkeeper.api.dispatch import Call
from starkeeper.api.methods import find_method
from starkeeper.api.rate_limit import Caller
from starkeeper.core.errors import CallError, invalid
from starkeeper.gen.v1.record_service_pb import CreateRecordRequest
from support import pdf
from support.calls import call
from support.club import GREY, ref

CHECK = {"skillName": "Bruiser", "target": 6}
MASKED = {"secrecy": {"revealedFields": ["name"]}}


def house_rules(**homebrew):
    return {"options": [{"@type": "onedice.Options", "homebrew": homebrew}]}


def test_a_concealed_characters_lines_reach_its_controller_alone(gamekeeper, pia):
    ole = gamekeeper.invite("Ole")
    mine = ref(gamekeeper.keep({**GREY, **MASKED}, controllers=[pia]))
    reply = pia.play("onedice/checks:resolve", {"character": mine, **CHECK})
    assert "3 (Strong)" in reply["trace"]["lines"][0]
    assert pia.events()[-1]["trace"]["lines"] == reply["trace"]["lines"]
    assert "Strong" not in json.dumps(ole.events())

    other = ref(gamekeeper.keep({**GREY, "name": "Stranger", "health": 1, **MASKED}))
    treated = pia.play("onedice/patients:treat", {"healer": mine, "patient": other, "mending": "half die"})
    assert not [line for line in treated["trace"]["lines"] if "Stranger" in line and "Health" in line]


def test_homebrew_has_each_name_once_and_refers_to_no_record(gamekeeper):
    assert gamekeeper.refused("PATCH", "", house_rules(npcs=[GREY, {**GREY, "name": "grey asher"}])) == "INVALID_FIELD"
    grey = gamekeeper.keep()
    table = gamekeeper.do("PATCH", "", house_rules(npcs=[{**GREY, **ref(grey)}]))
    assert "record" not in table["options"][0]["homebrew"]["npcs"][0]


def test_a_players_own_attempt_tells_them_no_more_than_its_refusal(gamekeeper, pia, monkeypatch):
    def refuse(method, request, narrator):
        run(method, request, narrator)
        raise invalid("TOO_LATE", "Stranger has gone.")

    mine = ref(gamekeeper.keep(controllers=[pia]))
    stranger = ref(gamekeeper.keep({**GREY, "name": "Stranger", "secrecy": {}}))
    gamekeeper.do("PATCH", "", {"physicalDice": "players"})
    run = table_calls.run
    monkeypatch.setattr(table_calls, "run", refuse)
    sides = {"challenger": mine, "opponent": stranger}
    duel = {side: {"character": who, "abilityName": "strong"} for side, who in sides.items()} | {"dice": {"faces": [4]}}
    assert pia.cannot_play("onedice/opposedChecks:resolve", duel, visibility="self") == "TOO_LATE"
    assert pia.events()[-1]["kind"] == "EVENT_KIND_ATTEMPT"
    assert "Stranger" not in json.dumps(pia.events())


def test_a_copy_of_a_players_character_is_not_theirs_to_see(gamekeeper, pia):
    double = {**GREY, "name": "Doppelganger", "secrecy": {"hidden": True}, "record": {"controllers": [pia.id]}}
    start = {"combatants": [{"character": {**GREY, "npc": True}}, {"character": double}]}
    gamekeeper.play("onedice/fights:start", start)
    gamekeeper.keep(call("onedice/fights:start", start)["fight"], "onedice.Fight")
    assert gamekeeper.send("GET", ":export").text.count("Doppelganger") > 2
    assert "Doppelganger" not in pia.send("GET", ":export").text


def test_a_record_cannot_be_stored_with_another_in_it_twice(gamekeeper):
    grey = ref(gamekeeper.keep())
    fight = {"@type": "onedice.Fight", "round": 1, "combatants": [{"id": one, "character": grey} for one in "ab"]}
    assert gamekeeper.refused("POST", "/records", {"value": fight}) == "RECORD_REPEATED"


def test_a_player_who_mends_a_submission_keeps_what_the_gamekeeper_added(gamekeeper, pia):
    path = f"/records/{pia.keep()['id']}"
    added = {"gamekeeperNotes": "a clone", "secrecy": {"hidden": True, "revealedFields": []}}
    gamekeeper.do("PATCH", path, {"value": {"@type": "onedice.Character", **GREY, **added}})
    pia.do("PATCH", path, {"value": {**pia.do("GET", path)["value"], "name": "Greyer"}})
    stored = gamekeeper.do("GET", path)["value"]
    assert {field: stored[field] for field in ("name", *added)} == {"name": "Greyer", **added}


def test_controllers_can_be_sent_back_after_one_has_left(gamekeeper, pia):
    ole, path = gamekeeper.invite("Ole"), f"/records/{gamekeeper.keep(controllers=[pia])['id']}"
    pia.do("DELETE", f"/members/{pia.id}")
    wanted = {"controllers": {"memberIds": [*gamekeeper.do("GET", path)["controllers"], ole.id]}}
    assert gamekeeper.do("PATCH", path, wanted)["controllers"] == [ole.id]


@pytest.mark.parametrize("system", ["onedice", "empires"])
def test_a_report_prints_past_replies_as_they_were(gamekeeper, pia, system):
    start = {**find_method(f"{system}/battles:start").example(), "dice": None}
    battle = ref(gamekeeper.play(f"{system}/battles:start", start)["battle"]["record"])
    move = {"battle": battle, "autoPlay": "action"}
    for request_id in "ab":
        gamekeeper.play(f"{system}/battles:advance", move, requestId=request_id)
    for reader in (gamekeeper, pia):
        replies = {"replies": [reader.play(f"{system}/battles:advance", move, requestId=one) for one in "ab"]}
        route = f"{system}/battleReports:print"
        assert reader.play(route, replies) == reader.do("POST", f"/v1/{route}", replies)


def test_no_trace_at_a_table_carries_a_seed(gamekeeper):
    start = {"combatants": [{"character": GREY}, {"character": {**GREY, "name": "Thug", "npc": True}}]}
    fight = ref(gamekeeper.play("onedice/fights:start", start)["fight"]["record"])
    for route, request in (("onedice/fights:advance", {"fight": fight}), ("onedice/clusters:generate", {})):
        assert "seed" not in gamekeeper.play(route, request)["trace"]


def test_a_call_cannot_hold_the_table_up_with_endless_references(gamekeeper, pia):
    patients = [ref(gamekeeper.keep(controllers=[pia]))] * 2001
    assert "2,000 records" in pia.try_play("onedice/patients:rest", {"patients": patients, "hours": 1}).text


def test_a_name_cannot_be_blank(sqlite_club, gamekeeper, pia):
    assert sqlite_club.admin.refused("POST", "/v1/tables", {"name": " "}) == "INVALID_FIELD"
    assert gamekeeper.refused("PATCH", "", {"name": "\n"}) == "INVALID_FIELD"
    assert pia.refused("PATCH", f"/members/{pia.id}", {"name": " "}) == "INVALID_FIELD"


@pytest.mark.parametrize("kind", ["starkeeper.onedice.v1.Character", "no.such.Type"])
def test_bytes_that_are_no_record_are_refused_even_with_a_request_id(sqlite_club, gamekeeper, kind):
    value = Packed(type_url=f"type.googleapis.com/{kind}", value=b"\xff\xff")
    request = CreateRecordRequest(table_id=gamekeeper.table_id, value=value, request_id="a")
    call = Call(find_method("CreateRecord"), gamekeeper.key, 0, lambda: request, repr)
    with pytest.raises(CallError) as refusal:
        asyncio.run(sqlite_club.service.answer(call, Caller()))
    assert refusal.value.reason in ("BAD_MESSAGE", "INVALID_FIELD")


def test_a_gamekeeper_can_print_the_night_for_everyone(gamekeeper):
    gamekeeper.play("dice:roll", {"expression": "d6", "label": "weather"})
    gamekeeper.play("dice:roll", {"expression": "d6", "label": "ambush"}, visibility="gamekeeper")
    gamekeeper.play("onedice/checks:resolve", {"character": ref(gamekeeper.keep({**GREY, **MASKED})), **CHECK})
    words = ("weather", "ambush", "Secret: Grey Asher")
    whole, shared = (
        pdf.text(gamekeeper.do("POST", "/nights:print", {"forEveryone": one, "arithmetic": True}))
        for one in (False, True)
    )
    assert [word in whole for word in words] == [True, True, True]
    assert [word in shared for word in words] == [True, False, False]
