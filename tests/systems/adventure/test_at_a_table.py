"""Challenges played at a club table, by a player who reads every channel and tries what they should not."""

import json
import random
from collections import Counter

import pytest

from starkeeper.systems.adventure.catalog import GUIDES
from support.adventure import ADVANCE, LOST, START, WON
from support.club import ref

READINGS = ["Treasure", "Power", "Obstacle", "Nav Data", "System", "Encounter", "Creature", "Anomaly"]


class Seat:
    """A Gamekeeper, and a player who controls a challenge."""

    def __init__(self, gamekeeper, player, kind, setup, **start):
        self.gamekeeper, self.player, self.kind = gamekeeper, player, kind
        challenge = gamekeeper.play(START, {kind: setup, **start})["challenge"]
        self.record, self.actor = challenge["record"], challenge["participants"][0]["id"]
        gamekeeper.do("PATCH", f"/records/{self.record['id']}", {"controllers": {"memberIds": [player.id]}})

    def request(self, *moves, target=""):
        actions = [{"actor": self.actor, "target": target, self.kind: move} for move in moves]
        return {"challenge": ref(self.record), "actions": actions}

    def act(self, move, target=""):
        return self.player.play(ADVANCE, self.request(move, target=target))

    def look(self):
        return self.player.play(ADVANCE, self.request())

    def archive(self):
        """Everything that the player can look up later."""
        return json.dumps([self.player.events(), self.player.do("GET", "/records"), self.player.value(self.record)])


@pytest.fixture
def people(sqlite_club):
    gamekeeper = sqlite_club.table()
    return gamekeeper, gamekeeper.invite("Oya")


def test_a_player_diagnoses_and_learns_nothing_early(people):
    seat = Seat(*people, "diagnosis", {"ailment": "Concussion"})
    has = {"SYMPTOM_FATIGUE", "SYMPTOM_DIZZY", "SYMPTOM_PAIN"}
    for _ in range(6):
        reply = seat.act({"examine": True})
        state = reply["challenge"]["diagnosis"]
        assert "ailment" not in state["setup"]
        assert all(finding["present"] == (finding["symptom"] in has) for finding in state["findings"])
        assert not reply["trace"].get("seed")
    # Every ailment is on a button, so the true one is given away only if it is named more often than the others.
    seen = seat.archive() + json.dumps(seat.look())
    assert seen.count("Concussion") == seen.count("Hypothermia") > 0
    assert "The ailment is Concussion" in json.dumps(seat.gamekeeper.events())
    ending = seat.act({"diagnose": "concussion"})["challenge"]
    assert (ending["outcome"], ending["diagnosis"]["answer"]) == (WON, "Concussion")


def test_the_roll_for_an_ailment_is_not_in_the_players_log(people):
    seat = Seat(*people, "diagnosis", {})
    assert '"sides": 10' in json.dumps(seat.gamekeeper.events())
    assert '"sides": 10' not in seat.archive()


def test_a_second_action_cannot_test_a_guess_for_nothing(people):
    seat = Seat(*people, "diagnosis", {"ailment": "Concussion"})
    tries = [seat.request({"diagnose": guess}, {"examine": False}) for guess in ("Concussion", "Hypothermia")]
    right, wrong = (seat.player.try_play(ADVANCE, request).json()["error"]["message"] for request in tries)
    assert right == wrong
    assert "one action a call" in right


def test_a_player_cannot_start_judge_or_overrule(people):
    seat = Seat(*people, "speech", {})
    seat.act({"speak": True})
    won = {"actor": seat.actor, "override": {"outcome": WON}}
    for request in (
        seat.request({"recordVote": True}, target="ally-1"),
        {**seat.request(), "actions": [won]},
        {**seat.request(), "autoPlay": "to end"},
    ):
        assert seat.player.cannot_play(ADVANCE, request) == "GAMEKEEPER_ONLY"
    assert seat.player.try_play(START, {"speech": {}}).status_code == 403
    assert seat.gamekeeper.invite("Bram").cannot_play(ADVANCE, seat.request({"speak": True})) == "NOT_YOURS"


def test_the_scanners_tokens_can_be_studied_but_not_looked_up(people):
    seat = Seat(*people, "scanner", {"layout": READINGS})
    study = seat.look()
    assert [token["shown"] for token in study["glimpse"]] == READINGS
    assert "token-1 is Treasure" in study["turn"]["summary"]
    seat.act({"ready": True})
    seen = seat.archive() + json.dumps(seat.look())
    assert seen.count("Treasure") == seen.count("Lock on to Treasure") * 2, "only as a button, and its action"
    assert seat.look()["glimpse"] == []


def test_a_concealed_character_keeps_their_players_buttons(people):
    gamekeeper, player = people
    spy = gamekeeper.keep({"name": "Vesk", "secrecy": {"revealedFields": ["name"]}}, "adventure.Character", [player])
    seat = Seat(*people, "survival", {}, character=ref(spy))
    assert [legal["label"] for legal in seat.look()["legalActions"]] == ["Wait for rescue"]
    assert gamekeeper.invite("Bram").play(ADVANCE, seat.request())["legalActions"] == []


def test_damage_and_repairs_land_on_the_stored_vehicle(people):
    gamekeeper, player = people
    ship = gamekeeper.keep({"name": "Petrel", "armour": 0}, "adventure.Vehicle")
    seat = Seat(*people, "helm", {"speed": 2}, vehicle=ref(ship))
    gamekeeper.play(ADVANCE, {**seat.request({"fly": True}), "dice": {"faces": [3]}})
    gamekeeper.play(ADVANCE, {**seat.request({"endTurn": True}), "dice": {"faces": [5, 5]}})
    assert player.value(ship)["hull"] == 6
    engineer = gamekeeper.keep({"name": "Tull"}, "adventure.Character", [player])
    repair = {"engineer": ref(engineer), "vehicle": ref(ship), "dice": {"faces": [5, 1]}}
    gamekeeper.play("adventure/repairs:resolve", repair)
    assert seat.look()["challenge"]["vehicle"]["hull"] == 7
    gamekeeper.do("PATCH", f"/records/{ship['id']}", {"value": {"@type": "adventure.Vehicle", "hull": 0}})
    assert seat.act({"fly": True})["challenge"]["outcome"] == LOST


def test_in_every_challenge_the_player_has_just_the_buttons_that_are_not_the_gamekeepers(people):
    chooser, played = random.Random(0), Counter()
    for guide in GUIDES:
        seat = Seat(*people, guide.name, {})
        for _ in range(5):
            if seat.player.value(seat.record)["outcome"] != "OUTCOME_UNSPECIFIED":
                break
            offered = seat.gamekeeper.play(ADVANCE, seat.request())["legalActions"]
            assert seat.look()["legalActions"] == [legal for legal in offered if not legal["secret"]]
            legal = chooser.choice(offered)
            (seat.gamekeeper if legal["secret"] else seat.player).play(
                ADVANCE, {**seat.request(), "actions": [legal["action"]]}
            )
            played[legal["secret"]] += 1
    assert played[False] > 30
    assert played[True]


@pytest.mark.parametrize(
    ("route", "roller", "role", "kind", "points", "limit"),
    [
        ("patients:treat", "healer", "patient", "Character", "hitPoints", "maxHitPoints"),
        ("repairs:resolve", "engineer", "droid", "Character", "hitPoints", "maxHitPoints"),
        ("repairs:resolve", "engineer", "vehicle", "Vehicle", "hull", "maxHull"),
    ],
)
def test_the_same_damage_is_treated_once(people, route, roller, role, kind, points, limit):
    gamekeeper, player = people
    route, kind = f"adventure/{route}", f"adventure.{kind}"
    hurt = gamekeeper.keep({limit: 30, points: 10}, kind)
    request = {roller: ref(gamekeeper.keep({"name": "Tull"}, "adventure.Character", [player])), role: ref(hurt)}
    four_hits = {**request, "dice": {"faces": [8, 8]}}
    assert gamekeeper.play(route, four_hits)[role][points] == 14
    assert player.cannot_play(route, request) == "ALREADY_TRIED"
    assert player.cannot_play(route, {**request, "again": True}) == "GAMEKEEPER_ONLY"
    gamekeeper.do("PATCH", f"/records/{hurt['id']}", {"value": {**gamekeeper.value(hurt), points: 13}})
    assert gamekeeper.play(route, four_hits)[role][points] == 14, "only the new damage"
    assert gamekeeper.play(route, {**four_hits, "again": True})[role][points] == 18


def test_coordination_gives_no_token_to_an_ally_who_holds_one(people):
    gamekeeper, _ = people
    tactician, ally = (ref(gamekeeper.keep({}, "adventure.Character")) for _ in range(2))
    request = {"tactician": tactician, "allies": [ally], "dice": {"faces": [8, 8]}}
    replies = [gamekeeper.play("adventure/coordinations:resolve", {**request, "again": n == 2}) for n in range(3)]
    assert [reply["allies"][0]["focusTokens"] for reply in replies] == [1, 1, 2]
