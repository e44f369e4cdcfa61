"""A Gamekeeper who has never read the manual shows and loses nothing that they did not choose."""

import json

import grpc
import pytest

from starkeeper.api.methods import find_method, methods
from starkeeper.club.verify import read_export, verify
from starkeeper.config import Settings
from starkeeper.gen.v1.marks_pb import Effect
from support import pdf
from support.calls import call
from support.club import GREY, Person, admin_key, ref
from support.server import grpc_details

DUKE = {**GREY, "name": "Duke Traitor"}
HIDDEN = {"hidden": True, "revealedFields": []}
SECRETS = {"secrecy": HIDDEN, "gamekeeperNotes": "A clone"}
MAKERS = [
    method.path.removeprefix("/v1/")
    for method in methods().values()
    if method.system and method.marks.effect == Effect.CREATES and not method.path.endswith(":start")
]


def example(route):
    request = {field: value for field, value in find_method(route).example().items() if field != "dice"}
    return request | ({"clusters": [1]} if route.endswith("sectors:generate") else {})


def all_seen_by(person):
    return person.send("GET", ":export").text + pdf.text(person.do("POST", "/nights:print", {"arithmetic": True}))


def undo(gamekeeper):
    return gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events")["undoableEvent"]})


def patch(person, record, value=None, **more):
    typed = {"value": {"@type": record["kind"], **value}} if value is not None else {}
    return person.do("PATCH", f"/records/{record['id']}", typed | more)["value"]


@pytest.mark.parametrize("route", MAKERS)
def test_what_is_built_generated_or_imported_is_hidden_unless_it_is_said_to_be_public(gamekeeper, pia, route):
    gamekeeper.play(route, example(route))
    stored = gamekeeper.do("GET", "/records")["records"]
    assert stored
    assert [one["value"]["secrecy"] for one in stored] == [HIDDEN] * len(stored)
    assert pia.do("GET", "/records")["records"] == []
    assert (pia.events()[-1]["withheld"], pia.events()[-1]["changes"]) == (True, [])
    gamekeeper.play(route, example(route), visibility="public")
    assert len(pia.do("GET", "/records")["records"]) == len(stored)
    assert not pia.events()[-1]["withheld"]


@pytest.mark.parametrize(
    ("value", "visibility", "is_pias", "shown"),
    [
        (DUKE, None, False, False),
        (DUKE, "public", False, True),
        (DUKE, None, True, True),
        (DUKE, "gamekeeper", True, False),
        ({**DUKE, "npc": True}, None, True, False),
        ({**DUKE, "secrecy": {"revealedFields": ["name"]}}, None, False, True),
        ({**DUKE, "secrecy": HIDDEN}, "public", False, False),
    ],
)
def test_a_stored_record_is_shown_only_if_it_is_a_players_or_said_to_be(
    gamekeeper, pia, value, visibility, is_pias, shown
):
    sam = gamekeeper.invite("Sam", "spectator")
    gamekeeper.keep(value, controllers=[pia] if is_pias else [], visibility=visibility)
    assert ("Duke" in all_seen_by(sam)) == shown


def test_another_gamekeeper_in_control_does_not_make_a_record_a_players(gamekeeper, pia):
    gamekeeper.keep(DUKE, controllers=[gamekeeper.invite("Cora", "gamekeeper")], visibility=None)
    assert "Duke" not in all_seen_by(pia)


@pytest.mark.parametrize(
    "route",
    [
        "onedice/systems:generate",
        "onedice/sectors:edit",
        "onedice/sectors:reveal",
        "onedice/gear:buy",
        "onedice/characters:levelUp",
        "empires/espionage:resolve",
        "empires/systems:explore",
    ],
)
def test_work_on_unstored_things_and_spying_are_private(gamekeeper, pia, route):
    assert gamekeeper.play(route, example(route)).get("trace", {"private": True})["private"]
    assert pia.events()[-1]["withheld"]


@pytest.mark.parametrize("route", ["onedice/fights:start", "onedice/attacks:resolve", "serenity/opposedChecks:resolve"])
def test_play_is_public(gamekeeper, pia, route):
    assert "private" not in gamekeeper.play(route, example(route))["trace"]
    assert pia.events()[-1]["trace"]["lines"]


def test_what_was_shown_by_mistake_and_undone_leaves_the_log(gamekeeper, pia):
    duke = gamekeeper.keep({**DUKE, "maxHealth": 100, "health": 90}, visibility=None)
    patch(gamekeeper, duke, clear=["secrecy"])
    hazard = {**example("onedice/hazards:resolve"), "character": ref(duke)}
    gamekeeper.play("onedice/jumpSickness:roll", {"characters": [ref(duke)]})
    gamekeeper.play("onedice/hazards:resolve", hazard)
    gamekeeper.keep({**DUKE, "name": "Duke's double"})
    rest = {"patients": [ref(duke)], "hours": 1}
    gamekeeper.play("onedice/patients:rest", rest, requestId="rest")
    assert "Duke's double" in all_seen_by(pia)
    while gamekeeper.do("GET", "/events")["undoableEvent"] > 4:
        undo(gamekeeper)
    gamekeeper.do("POST", "/nights:end")

    assert "Duke" not in all_seen_by(gamekeeper.invite("Sam", "spectator"))
    assert "Duke" not in pdf.text(gamekeeper.do("POST", "/nights:print", {"forEveryone": True, "arithmetic": True}))
    assert pia.play("onedice/patients:rest", rest, requestId="rest")["trace"]["withheld"]
    assert "Duke's double" in all_seen_by(gamekeeper)
    (verdict,) = verify(read_export(pia.send("GET", ":export").content))
    rolled = sum(len(event.get("trace", {}).get("rolls", ())) for event in gamekeeper.events())
    assert (verdict.dice, verdict.faults) == (rolled, [])
    assert rolled


def test_a_call_that_changed_nothing_goes_with_the_reveal_that_it_followed(gamekeeper, pia):
    duke = gamekeeper.keep(DUKE, visibility=None)
    gamekeeper.play("dice:roll", {"expression": "d6", "label": "weather"})
    patch(gamekeeper, duke, clear=["secrecy"])
    gamekeeper.play("onedice/checks:resolve", {"character": ref(duke), "skillName": "Bruiser", "target": 6})
    gamekeeper.play("dice:roll", {"expression": "d6", "label": "tides"})
    undo(gamekeeper)
    gamekeeper.do("POST", "/nights:end")
    seen = all_seen_by(pia)
    assert [word in seen for word in ("weather", "Duke", "tides")] == [True, False, True]
    assert [(one.dice, one.faults) for one in verify(read_export(pia.send("GET", ":export").content))] == [(3, [])]


def test_an_edit_keeps_the_secrecy_and_notes_that_it_leaves_out(gamekeeper, pia):
    duke = gamekeeper.keep({**DUKE, **SECRETS})
    edited = patch(gamekeeper, duke, {**DUKE, "strong": 4})
    assert {name: edited[name] for name in ("strong", *SECRETS)} == {"strong": 4, **SECRETS}
    assert "Duke" not in all_seen_by(pia)


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"value": {**DUKE, "secrecy": None}}, ["gamekeeperNotes"]),
        ({"value": {**DUKE, "gamekeeperNotes": ""}}, ["secrecy"]),
        ({"value": {**DUKE, "gamekeeper_notes": None, "secrecy": None}}, []),
        ({"value": {**DUKE, **SECRETS}, "clear": ["gamekeeper_notes"]}, ["secrecy"]),
        ({"clear": ["secrecy"]}, ["gamekeeperNotes"]),
        ({"visibility": "public"}, ["gamekeeperNotes"]),
        ({"clear": ["secrecy"], "visibility": "gamekeeper"}, ["secrecy", "gamekeeperNotes"]),
    ],
)
def test_secrecy_and_notes_are_cleared_only_when_the_request_says_so(gamekeeper, change, left):
    edited = patch(gamekeeper, gamekeeper.keep({**DUKE, **SECRETS}), **change)
    assert [name for name in SECRETS if edited.get(name)] == left


def test_nothing_else_can_be_cleared_and_a_player_clears_nothing(gamekeeper, pia):
    submitted = pia.keep()
    patch(gamekeeper, submitted, {**GREY, **SECRETS})
    assert gamekeeper.refused("PATCH", f"/records/{submitted['id']}", {"clear": ["secrecey"]}) == "INVALID_FIELD"
    patch(pia, submitted, {**GREY, "secrecy": None}, clear=["gamekeeperNotes"])
    assert {name: gamekeeper.value(submitted)[name] for name in SECRETS} == SECRETS


def test_an_edit_keeps_the_secrets_of_a_maps_places_wherever_they_move_in_its_list(gamekeeper, pia):
    lair, home = {"sir": "003 - Lyonesse - K-III Station"}, {"sir": "001 - Tintagel - K-III Station"}
    text = json.dumps({"clusters": [{"number": 1, "systems": [home, {**lair, "secrecy": HIDDEN, "notes": "Pirates"}]}]})
    gamekeeper.play("onedice/sectors:import", {"text": text}, visibility="public")
    (stored,) = gamekeeper.do("GET", "/records")["records"]
    systems = stored["value"]["clusters"][0]["systems"]
    bare = [{name: part for name, part in one.items() if name not in ("secrecy", "notes")} for one in systems[::-1]]

    def places(systems):
        edited = patch(gamekeeper, stored, {"clusters": [{"number": 1, "systems": systems}]})
        return sorted((one["name"], "secrecy" in one, one.get("notes")) for one in edited["clusters"][0]["systems"])

    assert places(bare) == [("Lyonesse", True, "Pirates"), ("Tintagel", False, None)]
    assert "Lyonesse" not in all_seen_by(pia)
    assert places([bare[0], {**bare[1], "secrecy": None}])[0] == ("Lyonesse", True, "Pirates")
    assert places([{**bare[0], "secrecy": None}, bare[1]])[0] == ("Lyonesse", False, "Pirates")


def test_an_edit_keeps_the_secrets_of_an_officer_who_is_written_into_a_ship(gamekeeper):
    def ship(officer):
        return {
            "name": "Kestrel",
            "model": "Basic Medium Military Spaceship",
            "officers": [{"stations": ["helm"], "character": officer}],
        }

    edited = patch(gamekeeper, gamekeeper.keep(ship({**DUKE, **SECRETS}), "onedice.Ship"), ship(DUKE))
    assert {name: edited["officers"][0]["character"][name] for name in SECRETS} == SECRETS


def test_a_change_of_house_rules_can_be_undone_in_its_turn(club):
    gamekeeper = club.table()
    pia = gamekeeper.invite("Pia")

    def set_rules(**options):
        return gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", **options}]})["options"]

    first = set_rules(homebrew={"npcs": [DUKE]})
    grey = gamekeeper.keep()
    set_rules(halfDieRoundsUp=True)
    set_rules(halfDieRoundsUp=True)
    assert gamekeeper.events()[-1]["earlierOptions"] == first
    assert undo(gamekeeper)["changes"] == []
    assert gamekeeper.do("GET", "")["table"]["options"] == first
    assert pia.events()[-1]["kind"] == "EVENT_KIND_UNDO"
    assert "Duke" not in all_seen_by(pia)
    assert undo(gamekeeper)["changes"][0]["record"]["id"] == grey["id"]
    undo(gamekeeper)
    assert gamekeeper.do("GET", "")["table"]["options"] == []
    assert "undoableEvent" not in gamekeeper.do("GET", "/events")


def test_the_gamekeepers_homebrew_characters_and_ships_are_theirs_alone(gamekeeper, pia):
    model = gamekeeper.do("GET", "/v1/onedice/catalog/ships")["ships"][0]
    ships = [{**model, "name": name} for name in ("Duke's Dreadnought", "Our Tub")]
    homebrew = {
        "npcs": [{**DUKE, "gamekeeperNotes": "A clone"}],
        "ships": ships,
        "skills": [{"name": "Knit", "ability": "quick"}],
    }
    gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", "homebrew": homebrew}]})
    mine = ref(gamekeeper.keep(controllers=[pia]))
    gamekeeper.play("onedice/fights:start", {"combatants": [{"character": mine}, {"npcName": "Thief"}]})
    assert "Knit" in json.dumps(pia.do("GET", "")["table"]["options"])
    assert "Duke" not in all_seen_by(pia)

    prying = pia.try_play("onedice/shipCards:print", {"ships": [{"model": "Dukes Dreadnough"}]})
    assert prying.status_code == 400
    assert "Duke's" not in prying.text
    tub = gamekeeper.keep({"model": "Our Tub"}, "onedice.Ship", controllers=[pia])
    assert "our tub" in pdf.text(pia.play("onedice/shipCards:print", {"ships": [ref(tub)]})).lower()


def test_a_submission_that_its_player_has_changed_is_approved_only_as_it_was_read(gamekeeper, pia):
    submitted = pia.keep()
    path = f"/records/{submitted['id']}"
    patch(pia, submitted, {**GREY, "strong": 6})
    assert gamekeeper.refused("POST", f"{path}:approve") == "STALE_ETAG"
    assert not gamekeeper.do("POST", f"{path}:approve", {"etag": gamekeeper.do("GET", path)["etag"]})["pending"]


@pytest.mark.slow
def test_a_call_whose_reply_is_too_large_for_grpc_changes_nothing(server):
    gamekeeper = Person(server.http, admin_key(Settings(data_dir=server.log_file.with_name("data")))).new_table()
    wordy = {**GREY, "notes": "x" * 20_000}
    crowd = [{"character": {**wordy, "npc": npc}, "count": 110} for npc in (False, True)]
    start = {"combatants": crowd, "table": {"id": gamekeeper.table_id}}
    fight = {"@type": "onedice.Fight", **call("onedice/fights:start", {"combatants": crowd})["fight"]}
    before = gamekeeper.do("GET", ":export")
    for name, request in (
        ("onedice/fights:start", start),
        ("CreateRecord", {"tableId": gamekeeper.table_id, "value": fight}),
    ):
        with pytest.raises(grpc.RpcError) as caught:
            server.rpc(find_method(name), request, list(gamekeeper.headers.items()))
        assert grpc_details(caught.value)[0].reason == "REPLY_TOO_LARGE"
    assert gamekeeper.do("GET", ":export") == before
