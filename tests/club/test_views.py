"""Views, commands and brief events at a table. tests/systems/test_views.py plays every game through them."""

import json

import pytest

from bench.skirmishes import SKIRMISHES, noun_of
from support.any_game import Follower, Seated, commands_in
from support.club import GREY, ref

SHIP = {"hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Laser", "level": 5}, {"name": "Armour"}]}


class Battle:
    """Pia and Quin each have a ship on Terra's side, and Rex has the Krell's. All three are to give orders."""

    def __init__(self, gamekeeper, pia):
        self.people = {"valiant": pia, "vigil": gamekeeper.invite("Quin"), "fang": gamekeeper.invite("Rex")}
        self.ships = {
            name: gamekeeper.keep({**SHIP, "name": name.title()}, "empires.Ship", [person])
            for name, person in self.people.items()
        }
        sides = {"Terra": ("valiant", "vigil"), "Krell": ("fang",)}
        fleets = [
            {"side": side, "combatants": [{"ship": ref(self.ships[n])} for n in names]} for side, names in sides.items()
        ]
        self.id = gamekeeper.play("empires/battles:start", {"fleets": fleets, "range": "Short"})["battle"]["record"][
            "id"
        ]
        self.gamekeeper = Seated(gamekeeper, self.id)
        self.pia, self.quin, self.rex = (Seated(person, self.id) for person in self.people.values())
        self.hold_course()

    def hold_course(self):
        self.pia.run({"commandId": "hold:valiant"})
        self.rex.run({"commandId": "hold:fang"})

    def moment(self):
        return self.pia.view()["scene"]["moment"]

    def refusal(self, seat, **command):
        return seat.person.cannot_play("commands:run", {"recordId": self.id, **command})


@pytest.fixture
def battle(gamekeeper, pia):
    return Battle(gamekeeper, pia)


def undo(gamekeeper):
    gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]})


def last_brief(person):
    last = person.do("GET", "")["table"]["lastEvent"]
    return person.do("GET", f"/events?brief=true&after={last - 1}")["events"][0]


def test_a_player_is_offered_only_their_own_part(battle):
    assert {command["actor"] for command in commands_in(battle.quin.view())} == {"vigil"}
    assert commands_in(battle.quin.view(focus="valiant")) == commands_in(battle.gamekeeper.view(asSpectator=True)) == []
    assert {command["actor"] for command in commands_in(battle.gamekeeper.view(focus="fang"))} == {"fang", ""}
    assert battle.refusal(battle.quin, commandId="fire:valiant") == "NOT_YOURS"
    assert (
        battle.refusal(battle.quin, commandId="auto") == battle.refusal(battle.quin, commandId="x") == "UNKNOWN_COMMAND"
    )


def test_orders_are_shown_to_their_own_side(battle, gamekeeper):
    followers = [Follower(seat.person) for seat in (battle.quin, battle.rex, battle.gamekeeper)]
    battle.pia.run({"commandId": "fire:valiant"})
    order = {"actor": "valiant", "label": "Fire at Fang", "group": "Orders"}
    views = [battle.quin.view(), battle.gamekeeper.view(), battle.rex.view(), battle.gamekeeper.view(asSpectator=True)]
    assert [view["scene"]["orders"] for view in views] == [[order], [order], [], []]
    for follower in followers:
        follower.catch_up()


def test_a_moment_outlasts_others_orders_but_not_the_turn_or_an_undo(battle, gamekeeper):
    first = battle.moment()
    battle.quin.run({"commandId": "hold:vigil", "moment": first})
    battle.rex.run({"commandId": "hold:fang", "moment": first})
    battle.pia.run({"commandId": "hold:valiant", "moment": first})
    battle.hold_course()
    assert battle.refusal(battle.pia, commandId="fire:valiant", moment=first) == "STALE_COMMAND"
    for _ in range(3):
        undo(gamekeeper)
    assert battle.pia.view()["scene"]["turn"]["actors"] == ["valiant"]
    assert battle.refusal(battle.pia, commandId="fire:valiant", moment=first) == "STALE_COMMAND"
    battle.pia.run({"commandId": "fire:valiant", "moment": battle.moment()})


def test_a_double_tap_acts_once_even_after_the_turn_has_passed(battle, gamekeeper):
    battle.quin.run({"commandId": "fire:vigil"})
    battle.rex.run({"commandId": "hold:fang"})
    tap = {"commandId": "fire:valiant", "moment": battle.moment()}
    first, logged = battle.pia.run(tap, requestId="button"), len(gamekeeper.events())
    assert battle.pia.run(tap, requestId="button") == first
    assert first["trace"]["event"] == first["view"]["event"] == len(gamekeeper.events()) == logged
    other = {"recordId": battle.id, "commandId": "hold:valiant"}
    assert battle.pia.person.cannot_play("commands:run", other, requestId="button") == "REQUEST_ID_REUSED"


@pytest.mark.parametrize(
    ("command", "reason", "field"),
    [
        ({"commandId": "damage", "targets": ["nobody"]}, "INVALID_TARGET", "targets[0]"),
        ({"commandId": "damage", "targets": ["fang", "vigil"]}, "INVALID_FIELD", "targets"),
        ({"commandId": "damage", "inputs": {"boxs": 1}}, "INVALID_FIELD", "inputs"),
        *(
            ({"commandId": "damage", "inputs": {"boxes": bad}}, "INVALID_FIELD", "inputs.boxes")
            for bad in (0, 1.5, "NaN", True, [1])
        ),
        ({"commandId": "auto", "inputs": {"howFar": {"x": 1}}}, "INVALID_FIELD", "inputs.howFar"),
    ],
)
def test_a_bad_answer_is_refused_at_its_field(battle, gamekeeper, command, reason, field):
    details = gamekeeper.try_play("commands:run", {"recordId": battle.id, **command}).json()["error"]["details"]
    assert (details[0]["reason"], details[1]["fieldViolations"][0]["field"]) == (reason, field)


def test_a_number_may_come_as_text(battle):
    view = battle.gamekeeper.run({"commandId": "damage", "targets": ["fang"], "inputs": {"boxes": "2"}})["view"]
    boxes = view["scene"]["pieces"][2]["bars"][0]
    assert boxes["max"] - boxes["value"] == 2


def test_an_edit_of_a_sheet_and_its_undo_reach_the_scene_that_holds_it(battle, gamekeeper, pia):
    follower, fang = Follower(pia), battle.ships["fang"]
    gamekeeper.do("PATCH", f"/records/{fang['id']}", {"value": {**gamekeeper.value(fang), "name": "Tooth"}})
    sheet, scene = last_brief(pia)["brief"]["changes"]
    assert (sheet["view"]["piece"]["name"], [piece["name"] for piece in scene["scene"]["pieces"]]) == (
        "Tooth",
        ["Tooth"],
    )
    assert scene["order"] == ["valiant", "vigil", "fang"]
    follower.catch_up()
    undo(gamekeeper)
    follower.catch_up()
    gamekeeper.do("PATCH", f"/records/{fang['id']}", {"visibility": "gamekeeper"})
    sheet, scene = last_brief(pia)["brief"]["changes"]
    assert (sheet["gone"], scene["removed"]) == (True, ["fang"])
    follower.catch_up()


def test_an_undone_reveal_leaves_no_name_in_the_brief_log(battle, gamekeeper, pia):
    lurker = gamekeeper.keep({**SHIP, "name": "Lurker"}, "empires.Ship", visibility="gamekeeper")
    fleets = [
        {"side": "A", "combatants": [{"ship": SHIP}]},
        {"side": "B", "combatants": [{"ship": SHIP}, {"id": "lurker", "ship": ref(lurker)}]},
    ]
    scene = gamekeeper.play("empires/battles:start", {"fleets": fleets})["battle"]["record"]
    gamekeeper.do("PATCH", f"/records/{lurker['id']}", {"visibility": "public"})
    Seated(gamekeeper, scene["id"]).run({"commandId": "damage", "targets": ["lurker"]})
    assert "Lurker" in json.dumps(last_brief(pia))
    undo(gamekeeper)
    undo(gamekeeper)
    log = pia.do("GET", "/events?brief=true")["events"]
    assert "lurker" not in json.dumps(log).lower()
    assert [event["brief"]["refetch"] for event in log[-4:]] == [True, True, True, False]


def test_a_scene_that_an_edit_has_decided_waits_for_the_gamekeeper_to_finish_it(battle, gamekeeper):
    fang = battle.ships["fang"]
    gamekeeper.do(
        "PATCH", f"/records/{fang['id']}", {"value": {**gamekeeper.value(fang), "damage": {"destroyed": True}}}
    )
    assert (battle.pia.view()["scene"]["turn"]["over"], commands_in(battle.pia.view())) == (False, [])
    (finish,) = commands_in(battle.gamekeeper.view())
    assert battle.gamekeeper.run({"commandId": finish["id"]})["view"]["scene"]["turn"]["winners"] == ["Terra"]
    assert battle.refusal(battle.pia, commandId="fire:valiant") == "ALREADY_OVER"


def test_views_come_in_pages_and_a_table_describes_its_own_records(battle, pia):
    first = pia.do("GET", "/views?pageSize=3")
    second = pia.do("GET", f"/views?pageToken={first['nextPageToken']}")
    assert [view["kind"] for view in first["views"] + second["views"]] == [*["empires.Ship"] * 3, "empires.Battle"]
    assert (second["nextPageToken"], second["views"][0]["scene"]["commands"]) == ("", [])
    assert (
        pia.play("views:describe", {"value": {"@type": "empires.Battle", "record": {"id": battle.id}}})
        == battle.pia.view()
    )


def test_a_scene_that_is_set_aside_offers_players_nothing(battle, gamekeeper):
    follower = Follower(battle.pia.person)
    gamekeeper.do("PATCH", f"/records/{battle.id}", {"setAside": True})
    follower.catch_up()
    assert (commands_in(battle.pia.view()), follower.views[battle.id]["notice"]) == (
        [],
        "The Gamekeeper has set this aside.",
    )
    assert battle.refusal(battle.pia, commandId="fire:valiant") == "SET_ASIDE"


LARGEST = {"serenity/fights": 30, "spacerock/battles": 15}
"""A side's size, where a game allows fewer than 200 in all."""


@pytest.mark.parametrize("route", SKIRMISHES)
def test_a_brief_event_is_small_however_large_the_scene(gamekeeper, pia, route):
    start = SKIRMISHES[route](LARGEST.get(route, 100))
    seat = Seated(gamekeeper, gamekeeper.play(f"{route}:start", start)[noun_of(route)]["record"]["id"])

    def size(event):
        return len(json.dumps(event, separators=(",", ":")))

    for _ in range(3):
        reply = seat.run({"commandId": "auto", "inputs": {"howFar": "action"}, "focusOnly": True})
        assert max(size(last_brief(gamekeeper)), size(last_brief(pia))) < 10_000
    assert len(reply["view"]["scene"]["pieces"]) == 1
    gamekeeper.play("dice:roll", {"expression": "d6"}, visibility="gamekeeper")
    withheld = last_brief(pia)
    assert (withheld["withheld"], withheld["brief"], size(withheld) < 2000) == (
        True,
        {"changes": [], "refetch": False},
        True,
    )


def test_those_who_control_a_challenge_control_its_party_alone(gamekeeper, pia):
    challenge = gamekeeper.play("adventure/challenges:start", {"race": {}})["challenge"]["record"]
    gamekeeper.do("PATCH", f"/records/{challenge['id']}", {"controllers": {"memberIds": [pia.id]}})
    pieces = Seated(pia, challenge["id"]).view()["scene"]["pieces"]
    assert {(piece["side"], tuple(piece["controllers"])) for piece in pieces} == {
        ("players", (pia.id,)),
        ("opposition", ()),
    }


def test_only_the_sensor_operators_player_is_offered_a_look_at_the_tokens(gamekeeper, pia):
    operator = gamekeeper.keep({"name": "Ro"}, "adventure.Character", [pia])
    challenge = gamekeeper.play("adventure/challenges:start", {"scanner": {}, "character": ref(operator)})["challenge"]
    seats = [Seated(person, challenge["record"]["id"]) for person in (pia, gamekeeper.invite("Quin"))]
    focus = seats[0].view()["scene"]["focus"]
    labels = [[command["label"] for command in commands_in(seat.view(focus=focus))] for seat in seats]
    assert ("List the tokens" in labels[0], labels[1]) == (True, [])


def test_a_scenes_briefs_are_never_those_of_an_earlier_state_that_differs(gamekeeper, pia):
    grey = gamekeeper.keep(GREY, controllers=[pia])
    start = {"combatants": [{"character": ref(grey)}, {"character": {**GREY, "name": "Thug", "npc": True}}]}
    fight = gamekeeper.play("onedice/fights:start", start)["fight"]["record"]
    followers = [Follower(gamekeeper), Follower(pia)]
    changes = [
        lambda: gamekeeper.play("onedice/fights:advance", {"fight": ref(fight), "autoPlay": "action"}),
        lambda: gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events")["undoableEvent"]}),
        lambda: gamekeeper.do("PATCH", f"/records/{grey['id']}", {"controllers": {"memberIds": []}}),
        lambda: gamekeeper.do("PATCH", f"/records/{grey['id']}", {"secrecy": {"revealedFields": ["name"]}}),
        lambda: gamekeeper.do("PATCH", f"/records/{fight['id']}", {"setAside": True}),
    ]
    for change in changes:
        change()
        for follower in followers:
            follower.catch_up()
