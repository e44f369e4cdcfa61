"""What a caller who asks for less is sent, and that it adds up to the whole."""

import pytest

from bench.skirmishes import onedice_fight
from support.any_game import Seated
from support.club import GREY, ref

HIDDEN = {"sir": "009 - Nook - M-V Station", "secrecy": {"hidden": True}}
CLUSTERS = [
    {"number": 1, "name": "Reach", "systems": [{"sir": "015 - Tarn - G-V 323A-5-6443", "notes": "Pirates"}, HIDDEN]},
    {"number": 2, "name": "Deep", "systems": [{"sir": "016 - Vell - K-V 440A-3-3443"}]},
    {"number": 3, "name": "Veil", "secrecy": {"hidden": True}},
]


@pytest.fixture
def sector(gamekeeper):
    return gamekeeper.keep({"name": "Logres", "clusters": CLUSTERS}, "onedice.StarSector")


class PartsReader:
    def __init__(self, person, record):
        self._person, self._record, self._held = person, record, {}

    def read(self):
        """Hold what the parts add up to against the whole record, and return the names of those that were sent."""
        query = "&".join(f"held={digest}" for digest in self._held)
        reply = self._person.do("GET", f"/records/{self._record['id']}:parts?{query}")
        self._held = {part["digest"]: part.get("value") or self._held[part["digest"]] for part in reply["parts"]}
        for part in reply["parts"]:
            item = {name: value for name, value in self._held[part["digest"]].items() if name != "@type"}
            reply["stored"]["value"][part["list"]].append(item)
        assert reply["stored"] == self._person.do("GET", f"/records/{self._record['id']}")
        return [part["value"]["name"] for part in reply["parts"] if "value" in part]


def test_each_reader_is_sent_only_the_parts_that_have_changed_for_them(gamekeeper, pia, sector):
    readers = PartsReader(gamekeeper, sector), PartsReader(pia, sector)

    def sent_after(edit):
        gamekeeper.play("onedice/sectors:edit", {"sector": ref(sector), "edits": [edit]})
        return [reader.read() for reader in readers]

    assert [reader.read() for reader in readers] == [["Reach", "Deep", "Veil"], ["Reach", "Deep"]]
    assert sent_after({"id": "Vell", "name": "Velt"}) == [["Deep"], ["Deep"]]
    assert sent_after({"id": "Tarn", "notes": "No pirates"}) == [["Reach"], []]
    assert sent_after({"id": "Nook", "name": "Cranny"}) == [["Reach"], []]
    assert sent_after({"id": "Cranny", "knowledge": "known"}) == [["Reach"], ["Reach"]]
    gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.events()[-1]["number"]})
    assert [reader.read() for reader in readers] == [["Reach"], ["Reach"]]
    gamekeeper.do("PATCH", f"/records/{sector['id']}", {"visibility": "gamekeeper"})
    assert pia.refused("GET", f"/records/{sector['id']}:parts") == "RECORD_NOT_FOUND"


def test_a_reply_can_leave_out_the_records_that_were_named_and_the_log_still_has_them(gamekeeper, sector):
    edit = {"sector": ref(sector), "edits": [{"name": "Albion"}]}
    short = gamekeeper.play("onedice/sectors:edit", edit, requestId="edit", omitRecords=True)
    assert gamekeeper.play("onedice/sectors:edit", edit, requestId="edit", omitRecords=True) == short
    whole = gamekeeper.play("onedice/sectors:edit", edit, requestId="edit")
    assert whole.pop("sector")["name"] == gamekeeper.events()[-1]["result"]["sector"]["name"] == "Albion"
    assert whole == short


def test_a_record_that_a_call_makes_is_never_left_out(gamekeeper):
    combatants = [{"character": ref(gamekeeper.keep(GREY))}, {"npcName": "Thief"}]
    fight = gamekeeper.play("onedice/fights:start", {"combatants": combatants}, omitRecords=True)["fight"]
    assert fight == {name: value for name, value in gamekeeper.value(fight["record"]).items() if name != "@type"}


def test_a_command_can_leave_out_its_view(gamekeeper):
    fight = gamekeeper.play("onedice/fights:start", onedice_fight(1))["fight"]
    command = {"commandId": "auto", "inputs": {"howFar": "action"}, "omitView": True}
    stored = Seated(gamekeeper, fight["record"]["id"]).run(command)
    loose = gamekeeper.do("POST", "/v1/commands:run", {**command, "value": {"@type": "onedice.Fight", **fight}})
    assert ("view" in stored, "view" in loose) == (False, False)
    assert loose["value"]["step"] == gamekeeper.value(fight["record"])["step"] == fight["step"] + 1


def test_a_brief_event_has_the_same_words_and_dice_as_the_whole_one(gamekeeper, pia):
    grey = ref(gamekeeper.keep(GREY, controllers=[pia]))
    masked = {**GREY, "name": "Masked", "npc": True, "secrecy": {"revealedFields": ["name"]}}
    for foe in ({**GREY, "name": "Thug", "npc": True}, masked):
        start = {"combatants": [{"character": grey}, {"character": foe}]}
        fight = ref(gamekeeper.play("onedice/fights:start", start)["fight"]["record"])
        for visibility in ("public", "gamekeeper"):
            move = {"fight": fight, "autoPlay": "action"}
            gamekeeper.play("onedice/fights:advance", move, visibility=visibility)
        gamekeeper.do("DELETE", f"/records/{fight['record']['id']}")
    pia.play("dice:roll", {"expression": "d6"}, visibility="self")
    for person in (gamekeeper, pia):
        wholes = [{**event, "result": None, "brief": None} for event in person.events()]
        briefs = person.do("GET", "/events?brief=true")["events"]
        assert [{**event, "result": None, "brief": None} for event in briefs] == wholes
