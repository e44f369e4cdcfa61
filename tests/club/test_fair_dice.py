import hashlib
import hmac
import json

import pytest
from click.testing import CliRunner

from starkeeper.cli.main import main
from starkeeper.core.dice import SeededDice
from support import pdf
from support.calls import call
from support.club import GREY, environment, ref

ROLL = {"expression": "8d100"}
DUEL = {"challenger": {"ability": 1}, "opponent": {"ability": 2}}


def faces(reply):
    return [roll["face"] for roll in reply["trace"]["rolls"]]


def seed_of_call(seed, number):
    return hmac.new(seed.encode(), str(number).encode(), hashlib.sha256).hexdigest()


def from_seed(seed, number):
    dice = SeededDice(seed_of_call(seed, number))
    return [dice.draw(100) for _ in range(8)]


def test_the_hash_comes_before_the_first_roll_and_the_seed_explains_every_open_one(club):
    gamekeeper = club.table()
    pia = gamekeeper.invite("Pia")
    promised = pia.do("GET", "")["table"]["night"]
    assert promised.keys().isdisjoint({"seed", "startTime"})
    first = pia.play("dice:roll", ROLL)
    private = gamekeeper.play("dice:roll", ROLL, visibility="gamekeeper")
    second = gamekeeper.play("dice:roll", ROLL)
    assert "seed" not in second["trace"]
    assert "seed" not in gamekeeper.do("GET", "/nights")["nights"][0]
    seed = gamekeeper.do("POST", "/nights:end")["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == promised["seedHash"]
    assert [faces(first), faces(second)] == [from_seed(seed, 1), from_seed(seed, 2)]
    assert faces(private) not in [from_seed(seed, number) for number in range(5)]
    trace = pia.play("dice:roll", ROLL)["trace"]
    assert (trace["night"], trace["call"]) == (2, 1)


def test_a_roll_at_a_table_is_replayed_with_no_table_in_both_of_the_manuals_ways(gamekeeper):
    record, check = gamekeeper.keep(), {"skillName": "Climb", "target": 6}
    inline = {name: field for name, field in gamekeeper.value(record).items() if name != "@type"}
    rolled = gamekeeper.play("onedice/checks:resolve", {**check, "character": ref(record)})
    again = call("onedice/checks:resolve", {**check, "character": inline, "dice": {"faces": faces(rolled)}})
    assert again["trace"]["lines"] == rolled["trace"]["lines"]
    many = gamekeeper.play("dice:roll", ROLL)
    seed = seed_of_call(gamekeeper.do("POST", "/nights:end")["seed"], many["trace"]["call"])
    assert faces(call("dice:roll", {**ROLL, "dice": {"seed": seed}})) == faces(many)


def test_nights_start_and_end_in_turn(club):
    gamekeeper = club.table()
    assert gamekeeper.refused("POST", "/nights:end") == "NIGHT_NOT_STARTED"
    assert gamekeeper.do("POST", "/nights:start")["number"] == 1
    assert gamekeeper.refused("POST", "/nights:start") == "NIGHT_STARTED"
    ended = gamekeeper.do("POST", "/nights:end", {"requestId": "end"})
    gamekeeper.play("dice:roll", ROLL, requestId="first of the night")
    assert gamekeeper.do("POST", "/nights:end", {"requestId": "end"}) == ended
    assert gamekeeper.do("GET", "")["table"]["night"]["number"] == 2


def test_nobody_chooses_a_seed_and_physical_dice_go_by_role(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia, by_hand = gamekeeper.invite("Pia"), {"expression": "d6", "dice": {"faces": [6]}}
    assert gamekeeper.cannot_play("dice:roll", {**ROLL, "dice": {"seed": "lucky"}}) == "SEED_NOT_ALLOWED"
    assert pia.cannot_play("dice:roll", by_hand) == "FACES_NOT_ALLOWED"
    gamekeeper.play("dice:roll", by_hand)
    trace = pia.events()[-1]["trace"]
    assert (trace["source"], trace["rolls"][0]["physical"]) == ("DICE_SOURCE_FACES", True)
    gamekeeper.do("PATCH", "", {"physicalDice": "nobody"})
    assert gamekeeper.cannot_play("dice:roll", by_hand) == "FACES_NOT_ALLOWED"


def test_a_player_gives_only_their_own_faces_and_each_try_is_shown_to_the_gamekeeper(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia, route = gamekeeper.invite("Pia"), "onedice/opposedChecks:resolve"
    gamekeeper.do("PATCH", "", {"physicalDice": "players"})
    assert pia.cannot_play(route, {**DUEL, "dice": {}}, requestId="r") == "DICE_NEEDED"
    assert pia.cannot_play(route, {**DUEL, "dice": {"faces": [6, 1]}}, requestId="r") == "DICE_LEFT_OVER"
    assert [event["kind"] for event in gamekeeper.events()[-2:]] == ["EVENT_KIND_ATTEMPT"] * 2
    asked, refused = [event["summary"] for event in gamekeeper.events()[-2:]]
    assert asked == "Pia tried a roll. They were asked to roll a d6 for The challenger's check."
    assert "faces 6 and 1" in refused
    trace = pia.play(route, {**DUEL, "dice": {"faces": [6]}}, requestId="r")["trace"]
    assert ([roll.get("physical") for roll in trace["rolls"]], trace["call"]) == ([True, None], 1)
    assert pia.cannot_play(route, {**DUEL, "dice": {"faces": [6]}}, visibility="blind") == "FACES_NOT_ALLOWED"


def change_a_face(export):
    roll = export["events"][-2]["trace"]["rolls"][0]
    roll["face"] = roll["face"] % 100 + 1


def hush_up_a_call(export):
    del export["events"][-2]["trace"]


def swap_the_seed(export):
    export["nights"][0]["seed"] = "another"


def swap_seed_and_hash(export):
    export["nights"][0] |= {"seed": "another", "seedHash": hashlib.sha256(b"another").hexdigest()}


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (None, "16 dice match the seed; 1 physical die cannot be checked"),
        (change_a_face, "shows dice that its seed does not give"),
        (hush_up_a_call, "each of its 2 calls"),
        (swap_the_seed, "does not have the published hash"),
        (swap_seed_and_hash, "published another hash"),
    ],
)
def test_verify_passes_an_honest_export_and_no_other(sqlite_club, tamper, words):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    pia.play("dice:roll", ROLL)
    gamekeeper.play("dice:roll", ROLL, visibility="blind")
    gamekeeper.play("dice:roll", {"expression": "d6", "dice": {"faces": [6]}})
    gamekeeper.play("dice:roll", ROLL)
    gamekeeper.do("POST", "/nights:end")
    export = pia.do("GET", ":export")
    if tamper:
        tamper(export)
    result = CliRunner().invoke(main, ["verify", "-"], input=json.dumps(export))
    assert words in result.output
    assert result.exit_code == bool(tamper)
    assert "16 dice match" in CliRunner().invoke(main, ["verify"], env=environment(sqlite_club.settings)).output


def test_the_report_of_a_night_is_its_readers_view(sqlite_club):
    gamekeeper = sqlite_club.table("<b>Tuesday</b>")
    pia = gamekeeper.invite("Żaneta " * 20)
    grey = gamekeeper.keep(GREY, controllers=[pia])
    for _ in range(60):
        pia.play("onedice/checks:resolve", {"character": ref(grey), "skillName": "Bruiser", "target": 8})
    gamekeeper.play("dice:roll", {"expression": "d6", "label": "Ambush"}, visibility="gamekeeper")
    seed = gamekeeper.do("POST", "/nights:end")["seed"]
    printed = pia.do("POST", "/nights:print")
    pdf.assert_legible(printed)
    text = pdf.text(printed)
    assert text.count("Grey Asher rolls Bruiser") == 60
    assert seed in text
    assert "<b>Tuesday</b>" in text
    assert "Ambush" not in text
    assert "Ambush" in pdf.text(gamekeeper.do("POST", "/nights:print"))
