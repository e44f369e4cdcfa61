import json

import pytest

from support import pdf
from support.club import ref

HOME = {"sir": "001 - Tintagel - G-V 332A-5-7542", "notes": "The duke is a robot."}
LAIR = {"sir": "003 - Lyonesse - K-III Station", "secrecy": {"hidden": True}}
FAR = {"sir": "005 - Excalibur - F-V Station", "secrecy": {"revealedFields": ["cluster", "cell"]}}


def test_a_generated_sector_is_one_record_that_can_be_rolled_again_in_part(club):
    gamekeeper = club.table()
    sector = gamekeeper.play("onedice/sectors:generate", {"clusters": [1, 2]})["sector"]
    assert len(gamekeeper.do("GET", "/records")["records"]) == 1
    edits = [
        {"id": "01-001", "add": True, "kind": "nova"},
        {"id": sector["clusters"][1]["systems"][0]["id"], "reroll": True},
    ]
    after = gamekeeper.play("onedice/sectors:edit", {"sector": ref(sector["record"]), "edits": edits})["sector"]
    assert after["clusters"][0]["systems"] == sector["clusters"][0]["systems"]
    assert after["clusters"][1]["systems"][1:] == sector["clusters"][1]["systems"][1:]
    assert after["clusters"][1]["systems"][0] != sector["clusters"][1]["systems"][0]


def test_players_travel_and_print_by_what_they_know(sqlite_club):
    gamekeeper = sqlite_club.table()
    player = gamekeeper.invite("Ann")
    fixed = {"sector": {"clusters": [{"number": 1, "systems": [HOME, LAIR, FAR]}]}}
    imported = gamekeeper.play("onedice/sectors:import", {"text": json.dumps(fixed)}, visibility="public")
    stored = ref(imported["sector"]["record"])
    trip = {"sector": stored, "origin": "Tintagel", "destination": "01-005", "jump": 2}
    assert gamekeeper.play("onedice/routes:plan", trip)["jumps"] == 2
    assert player.play("onedice/routes:plan", trip)["jumpNeeded"] == 4
    gamekeeper.play("onedice/sectors:edit", {"sector": stored, "edits": [{"id": "Lyonesse", "reroll": True}]})
    gamekeeper.play("onedice/sectors:reveal", {"sector": stored, "ids": ["Lyonesse"], "knowledge": "hidden"})

    seen = pdf.text(player.play("onedice/sirs:print", {"sector": stored, "edition": "gamekeeper"}))
    seen += json.dumps([player.do("GET", "/events"), player.do("GET", "/records")])
    assert "Tintagel" in seen
    assert [word for word in ("Lyonesse", "Excalibur", "robot", "01-003", "Gamekeeper's") if word in seen] == []
    reveal = {"sector": stored, "everything": True, "knowledge": "known"}
    assert player.try_play("onedice/sectors:reveal", reveal).status_code == 403

    gamekeeper.play("onedice/sectors:reveal", reveal)
    assert player.play("onedice/routes:plan", trip)["stops"][1]["name"] == "Lyonesse"


def test_a_lone_cluster_is_a_record_too(sqlite_club):
    gamekeeper = sqlite_club.table()
    player = gamekeeper.invite("Ann")
    cluster = gamekeeper.play("onedice/clusters:generate", {}, visibility="gamekeeper")["cluster"]
    stored = ref(cluster["record"])
    assert player.cannot_play("onedice/sectors:export", {"cluster": stored}) == "RECORD_NOT_FOUND"
    assert gamekeeper.cannot_play("onedice/sectors:export", {"cluster": stored, "edition": "player"}) == "CONCEALED"
    gamekeeper.play("onedice/sectors:edit", {"cluster": stored, "edits": [{"name": "Avalon"}]})
    assert gamekeeper.value(cluster["record"])["name"] == "Avalon"


def test_nothing_that_a_player_can_fetch_rolls_a_hidden_system_again(sqlite_club):
    gamekeeper = sqlite_club.table()
    player = gamekeeper.invite("Ann")
    uncharted = {"clusters": [1], "knowledge": "hidden"}
    made = gamekeeper.play("onedice/sectors:generate", uncharted, requestId="a", visibility="public")
    stored, first = ref(made["sector"]["record"]), made["sector"]["clusters"][0]["systems"][0]
    edit = gamekeeper.play("onedice/sectors:edit", {"sector": stored, "edits": [{"id": first["id"], "reroll": True}]})
    gamekeeper.do("POST", "/nights:end")
    export = player.do("GET", ":export")
    again = player.play("onedice/sectors:generate", uncharted, requestId="a", visibility="public")
    seen = json.dumps([export, again, player.play("onedice/sectors:export", {"sector": stored, "format": "json"})])
    assert len(made["sector"]["seed"]) == 32
    assert made["sector"]["seed"] not in seen
    assert first["id"] not in seen
    # The night's seed is now public, so none of these dice may have come from it.
    assert edit["trace"]["rolls"]
    assert export["nights"][0]["calls"] == 0
    assert not any(event.get("trace", {}).get("rolls") for event in export["events"])


@pytest.fixture
def chart(gamekeeper):
    fixed = {"sector": {"clusters": [{"number": 1, "systems": [HOME, LAIR, FAR]}]}}
    imported = gamekeeper.play("onedice/sectors:import", {"text": json.dumps(fixed)}, visibility="public")
    return gamekeeper, gamekeeper.invite("Ann"), ref(imported["sector"]["record"])


@pytest.mark.parametrize(
    ("verb", "change", "summary", "unknown"),
    [
        ("reveal", {"ids": ["Lyonesse"], "knowledge": "known"}, "Lyonesse is now on the map.", "Excalibur"),
        ("reveal", {"ids": ["Excalibur"], "knowledge": "known"}, "Excalibur is now surveyed.", "Lyonesse"),
        (
            "reveal",
            {"ids": ["Lyonesse"], "knowledge": "position only"},
            "Unsurveyed system 01-003 is now on the map.",
            "Lyonesse Excalibur",
        ),
        (
            "reveal",
            {"everything": True, "knowledge": "hidden"},
            "Tintagel and Unsurveyed system 01-005 are taken off the map.",
            "Lyonesse Excalibur 01-003",
        ),
        (
            "edit",
            {"edits": [{"id": "Lyonesse", "reroll": True}, {"id": "Tintagel", "name": "Tarn"}]},
            "Tarn is charted anew.",
            "Lyonesse Excalibur 01-003",
        ),
        ("edit", {"edits": [{"name": "The Rim"}]}, "The map is redrawn.", "Lyonesse Excalibur"),
    ],
)
def test_a_change_to_the_map_is_told_as_players_see_it(chart, verb, change, summary, unknown):
    gamekeeper, player, stored = chart
    gamekeeper.play(f"onedice/sectors:{verb}", {"sector": stored, **change})
    event = player.events()[-1]
    assert [event["summary"]] == event["trace"]["lines"] == [summary]
    assert [word for word in unknown.split() if word in json.dumps(player.events())] == []


def test_a_change_that_players_cannot_see_is_told_to_the_gamekeeper_alone(chart):
    gamekeeper, player, stored = chart
    gamekeeper.play("onedice/sectors:edit", {"sector": stored, "edits": [{"id": "Lyonesse", "remove": True}]})
    assert gamekeeper.events()[-1]["summary"] == "Lyonesse is taken off the map."
    assert player.events()[-1]["trace"]["lines"] == []
    assert "Lyonesse" not in json.dumps(player.events())


def test_routes_and_explanations_tell_a_player_of_no_place_that_they_do_not_know(chart):
    gamekeeper, player, stored = chart
    trip = {"sector": stored, "origin": "Tintagel", "jump": 4}
    gamekeeper.play("onedice/routes:plan", {**trip, "destination": "Lyonesse"}, visibility="public")
    gamekeeper.play("onedice/systems:reach", trip, visibility="public")
    gamekeeper.play("onedice/systems:generate", {"fixed": LAIR}, visibility="public")
    route = player.play("onedice/routes:plan", {**trip, "destination": "01-005"})
    assert route["trace"]["lines"][-1] == "From Tintagel (01-001) to 01-005 is 1 jump and 4 cells."
    reach = player.play("onedice/systems:reach", trip)
    assert [stop["position"] for stop in reach["systems"]] == ["01-005"]
    misspelt = player.try_play("onedice/routes:plan", {**trip, "destination": "Lyoness"}).text
    seen = json.dumps([route, reach, misspelt, player.events()])
    assert [word for word in ("Lyonesse", "Excalibur") if word in seen] == []


def test_players_are_told_when_a_hidden_map_is_shown_and_of_nothing_before(gamekeeper, pia):
    text = json.dumps({"name": "Logres", "clusters": [{"number": 1, "systems": [HOME, LAIR]}]})
    stored = ref(gamekeeper.play("onedice/sectors:import", {"text": text})["sector"]["record"])
    gamekeeper.play("onedice/sectors:reveal", {"sector": stored, "ids": ["Tintagel"], "knowledge": "known"})
    assert pia.events()[-1]["withheld"]
    gamekeeper.play("onedice/sectors:reveal", {"sector": stored, "map": True, "knowledge": "known"})
    assert pia.events()[-1]["summary"] == "Tintagel is now on the map."
    assert "Lyonesse" not in pia.send("GET", ":export").text


@pytest.mark.parametrize("text", ["Cell,Name,Hidden\n8,Tarn,no\n24,Kettle,not yet", "Hex\tUWP\n0102\tC552100-7"])
def test_an_import_with_an_error_about_secrecy_or_with_nothing_read_stores_nothing(sqlite_club, text):
    gamekeeper = sqlite_club.table()
    player = gamekeeper.invite("Ann")
    reply = gamekeeper.play("onedice/sectors:import", {"text": text}, visibility="public")
    assert ("sector" in reply, len(reply["problems"])) == (False, 1)
    assert gamekeeper.do("GET", "/records")["records"] == []
    assert "not yet" not in json.dumps(player.events())
