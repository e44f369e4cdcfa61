"""A player changes those who are in a scene only by playing it."""

import json

import pytest

from starkeeper.api.methods import find_method, methods
from starkeeper.club.authority import actor_fields, gamekeeper_fields
from starkeeper.club.kinds import become, keepables, kind_of, kinds
from starkeeper.club.scenes import is_over, is_scene
from starkeeper.gen.onedice.v1.position_pb import ShipPosition
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.gen.v1.records_pb import Record
from starkeeper.secrecy.views import walk
from starkeeper.wire.json_input import read_message
from support.calls import call, call_message
from support.club import GREY, ref
from support.server import reason_of

STARTS = [method.path.removeprefix("/v1/") for method in methods().values() if method.path.endswith("s:start")]
STARTS = [route for route in STARTS if not route.startswith("tables/")]
BUY = {"items": [{"name": "Laser Pistol"}]}


@pytest.fixture
def fight(gamekeeper, pia):
    """Pia is surprised, 5,000 m from the boss, whose turn it is."""
    grey = ref(gamekeeper.keep({**GREY, "credits": 9000}, controllers=[pia]))
    boss = ref(gamekeeper.keep({**GREY, "name": "Boss", "npc": True}))
    combatants = [{"character": grey, "surprised": True}, {"character": boss, "position": 5000}]
    started = gamekeeper.play("onedice/fights:start", {"name": "The hangar", "combatants": combatants})
    return grey, boss, started["fight"]["record"]


def attack(attacker, target):
    return "onedice/attacks:resolve", {"attacker": {"character": attacker}, "target": {"character": target}}


def test_a_player_is_told_which_scene_and_the_gamekeeper_may_do_anything(gamekeeper, pia, fight):
    grey, boss, record = fight
    error = pia.try_play(*attack(grey, boss)).json()["error"]
    assert 'the fight "The hangar"' in error["message"]
    assert (error["details"][0]["reason"], error["details"][0]["metadata"]) == ("IN_SCENE", {"recordId": record["id"]})
    assert pia.cannot_play("onedice/gear:buy", {"character": grey, **BUY}) == "IN_SCENE"
    outsider = ref(gamekeeper.keep(controllers=[pia]))
    assert pia.cannot_play(*attack(outsider, boss)) == "IN_SCENE"
    assert pia.play("onedice/checks:resolve", {"character": grey, "skillName": "Bruiser", "target": 6})["total"] >= 6
    assert gamekeeper.play("onedice/gear:buy", {"character": grey, **BUY})["character"]["credits"] < 9000


@pytest.mark.parametrize("way_out", ["end", "set aside", "delete", "hide"])
def test_no_sheet_stays_locked(gamekeeper, pia, fight, way_out):
    grey, _, record = fight
    path = f"/records/{record['id']}"
    if way_out == "end":
        gamekeeper.play("onedice/fights:advance", {"fight": ref(record), "actions": [{"end": {}}]})
    elif way_out == "set aside":
        assert gamekeeper.do("PATCH", path, {"setAside": True})["setAside"]
    elif way_out == "delete":
        gamekeeper.do("DELETE", path)
    else:
        gamekeeper.do("PATCH", path, {"value": {**gamekeeper.value(record), "secrecy": {"hidden": True}}})
    pia.play("onedice/gear:buy", {"character": grey, **BUY})


def test_a_scene_that_is_set_aside_waits_for_the_gamekeeper(gamekeeper, pia, fight):
    grey, _, record = fight
    path = f"/records/{record['id']}"
    assert pia.refused("PATCH", path, {"setAside": True}) == "GAMEKEEPER_ONLY"
    gamekeeper.do("PATCH", path, {"setAside": True})
    wait = {"fight": ref(record), "actions": [{"actor": "grey-asher", "wait": {}}]}
    assert pia.cannot_play("onedice/fights:advance", wait) == "SET_ASIDE"
    played = gamekeeper.play("onedice/fights:advance", {"fight": ref(record), "autoPlay": "action"})
    assert "setAside" not in pia.do("GET", path)
    assert pia.cannot_play("onedice/gear:buy", {"character": grey, **BUY}) == "IN_SCENE"
    gamekeeper.do("POST", "/events:undo", {"event": played["trace"]["event"]})
    assert pia.do("GET", path)["setAside"]


def test_an_officer_is_in_the_battle_that_their_ship_is_in(gamekeeper, pia):
    grey = ref(gamekeeper.keep({**GREY, "credits": 9000}, controllers=[pia]))
    start = {**find_method("onedice/battles:start").example(), "dice": None}
    ours = {**start["combatants"][0]["ship"], "officers": [{"stations": ["helm"], "character": grey}]}
    start["combatants"][0]["ship"] = ship = ref(gamekeeper.keep(ours, "onedice.Ship", controllers=[pia]))
    gamekeeper.play("onedice/battles:start", start)
    assert pia.cannot_play("onedice/gear:buy", {"character": grey, **BUY}) == "IN_SCENE"
    assert pia.cannot_play("onedice/ships:autoRepair", {"ship": ship}) == "IN_SCENE"
    check = {**find_method("onedice/shipChecks:resolve").example(), "dice": None, "surroundings": None}
    pia.play("onedice/shipChecks:resolve", {**check, "ship": ship})


SCENES = {
    "onedice.Character": ("onedice/fights:start", "combatants", "character"),
    "onedice.Ship": ("onedice/battles:start", "combatants", "ship"),
    "spacerock.Ship": ("spacerock/battles:start", "combatants", "ship"),
    "serenity.Character": ("serenity/fights:start", "combatants", "character"),
    "adventure.Character": ("adventure/challenges:start", None, "character"),
}
"""The call that starts a scene with each kind of record, and where it takes the record."""
PLAIN_CHECKS = {
    "onedice/shipChecks:resolve",
    "serenity/checks:resolve",
    "serenity/opposedChecks:resolve",
    "serenity/complexActions:resolve",
    "serenity/radioCalls:resolve",
    "serenity/cortexLags:calculate",
    "adventure/checks:resolve",
}


def test_only_a_plain_check_gets_past_a_scene_in_any_game(gamekeeper, pia):
    """Each call that a player could write with is made with everyone in its example stored, theirs, and in a scene."""
    gamekeeper.do("PATCH", "", {"trustsDistances": True})
    answers = {}
    for method in methods().values():
        if not method.system or method.marks.effect != Effect.WRITES or method.plays:
            continue
        request = read_message(
            method.request_type, {**method.example(), "dice": None} if method.takes_dice else method.example()
        )
        has_actor = any(field in part for part in walk(request) for field in actor_fields(part.desc()))
        if not has_actor or not any(keepables(request)):
            continue
        if hasattr(request, "terms"):
            # Without a port and a purse, a port's work is not a player's to order at all.
            request.ship.position, request.ship.credits = ShipPosition(cell=1), 1
        for _, value in keepables(request):
            _store_in_a_scene(gamekeeper, pia, value)
        for part in walk(request):
            for field in gamekeeper_fields(part.desc()):
                del part[field]
        response = pia.try_play(route := method.path.removeprefix("/v1/"), json.loads(request.to_json()))
        answers[route] = response.status_code == 200 or reason_of(response)
    assert {route for route, answer in answers.items() if answer != "IN_SCENE"} == PLAIN_CHECKS & answers.keys()
    assert {"onedice/powers:use", "spacerock/attacks:resolve", "adventure/patients:treat"} <= answers.keys()


def _store_in_a_scene(gamekeeper, pia, value):
    kind = kind_of(value.desc())
    stored = gamekeeper.keep(json.loads(value.to_json()), kind, controllers=[pia])
    become(value, type(value)(record=Record(id=stored["id"])))
    if kind in SCENES:
        route, list_name, field = SCENES[kind]
        start = {**find_method(route).example(), "dice": None}
        if list_name:
            start[list_name].append({"side": "Ours", field: ref(stored)})
        else:
            start[field] = ref(stored)
        gamekeeper.play(route, start)


@pytest.mark.parametrize("route", STARTS)
def test_a_table_can_tell_when_each_kind_of_scene_is_over(route):
    noun = route.partition("/")[2].removesuffix("s:start")
    request = {noun: call(route, find_method(route).example())[noun], "dice": {"seed": "over"}}
    begun = getattr(call_message(route.replace("start", "advance"), request), noun)
    ended = getattr(call_message(route.replace("start", "advance"), {**request, "autoPlay": "to end"}), noun)
    assert (is_over(begun), is_over(ended)) == (False, True)


def test_the_scenes_are_the_records_that_can_be_started():
    assert sum(is_scene(kind()) for kind in kinds().values()) == len(STARTS) == 6
