"""The upgrade shows players nothing that format 1 kept from them, and mends what its ids gave away.

`stores/concealed-1.*` is a table that release 0.1.0 played: a scene of each kind with someone hidden in it. In the
OneDice fight, the hidden Duke Traitor was later shown as the Masked stranger, and one of two Guards is hidden.
"""

import json

import pytest

from starkeeper.club.verify import read_export, verify
from support.club import Club, Person, ref, starkeeper
from support.stores import stored_example


@pytest.fixture
def upgraded(settings, tmp_path):
    """Each member, with the export that they got before the upgrade."""
    backup, then = stored_example("1", tmp_path, "concealed")
    starkeeper(settings, "restore", backup)
    with Club(settings) as club:
        yield [(Person(club, key, then["table"]), export) for key, export in then["exports"].items()]


def without_ids_or_zeros(happening):
    """Ids are renamed, and a field that has become optional is left out when it is not set."""
    shown = {name: value for name, value in happening.items() if value and "UNSPECIFIED" not in str(value)}
    return {**shown, "actor": "", "target": ""}


def what_is_told(export):
    def told(event):
        trace, result = event.get("trace", {}), event.get("result", {})
        dice = [(roll["sides"], roll["face"], roll["purpose"]) for roll in trace.get("rolls", ())]
        happenings = [without_ids_or_zeros(one) for one in result.get("events", ())]
        labels = [offer["label"] for offer in result.get("legalActions", ())]
        return event["summary"], trace.get("lines"), dice, happenings, labels, result.get("turn", {}).get("summary")

    return [told(event) for event in export["events"]]


def test_each_member_reads_just_what_they_read_before(upgraded):
    for person, before in upgraded:
        today = person.do("GET", ":export")
        assert what_is_told(today) == what_is_told(before)
        assert [verdict.faults for verdict in verify(read_export(json.dumps(today).encode()))] == [[]]
    gamekeeper, pia, sam = (what_is_told(before) for _, before in upgraded)
    assert gamekeeper != pia != sam


def leaks_to(person):
    seen = person.send("GET", ":export").text.lower()
    return [leak for leak in ("duke", "guard-2", "ally-2", "baron") if leak in seen]


def test_no_id_gives_a_name_or_a_number_away(upgraded):
    (gamekeeper, _), (pia, before), _ = upgraded
    assert all(leak in json.dumps(before) for leak in ("duke-traitor", "guard-2", "ally-2"))
    assert leaks_to(pia) == []
    for _ in range(11):  # Back through five scenes, and one step of the fight.
        gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events")["undoableEvent"]})
    for scene in gamekeeper.do("GET", "/records")["records"]:
        system, _, noun = scene["kind"].lower().partition(".")
        if "step" in scene["value"]:
            gamekeeper.play(f"{system}/{noun}s:advance", {noun: ref(scene), "autoPlay": "round"})
    assert leaks_to(pia) == []


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
def test_every_scene_plays_on_under_its_new_ids(upgraded):
    gamekeeper = upgraded[0][0]
    scenes = [record for record in gamekeeper.do("GET", "/records")["records"] if "step" in record["value"]]
    assert len(scenes) == 6
    for scene in scenes:
        system, _, noun = scene["kind"].lower().partition(".")
        assert gamekeeper.play(f"{system}/{noun}s:advance", {noun: ref(scene), "autoPlay": "to end"})["turn"]["over"]
