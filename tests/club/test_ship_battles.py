"""A OneDice battle at a table: a stored ship with stored officers, and a cloaked foe that nobody has found."""

import json
from types import SimpleNamespace

import pytest

from support import pdf
from support.club import ref

START, ADVANCE = "onedice/battles:start", "onedice/battles:advance"
GUNNER = {"name": "Ines", "strong": 2, "clever": 2, "quick": 2, "skills": {"Shooting": 2, "Medicine": 1}}
# No sweep can beat this cloak, and no shot can miss Defence 0.
WRAITH = {"name": "Wraith", "model": "Frigate", "npc": True, "fittings": {"cloaking": 20}}
DECOY = {"name": "Decoy", "model": "Robotic Mining Ship", "npc": True, "defence": 0}


@pytest.fixture
def table(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia, sam = gamekeeper.invite("Pia"), gamekeeper.invite("Sam")
    ines = gamekeeper.keep(GUNNER, controllers=[pia])
    officers = [{"character": ref(ines), "stations": ["guns"]}]
    kestrel = gamekeeper.keep({"name": "Kestrel", "model": "Lone Trader", "officers": officers}, "onedice.Ship", [pia])
    ships = [
        {"side": "Traders", "ship": ref(kestrel), "initiative": 9},
        {"side": "Pirates", "ship": DECOY, "initiative": 5},
        {"side": "Pirates", "ship": WRAITH, "initiative": 1},
    ]
    battle = ref(gamekeeper.play(START, {"combatants": ships, "range": "close"})["battle"]["record"])

    def advance(*actions):
        return {"battle": battle, "actions": list(actions)}

    gamekeeper.play(ADVANCE, advance({"actor": "wraith", "hold": {}}))  # It passes up its surprise.
    return SimpleNamespace(gamekeeper=gamekeeper, pia=pia, sam=sam, ines=ines, kestrel=kestrel, advance=advance)


def everything_seen_by(person, table):
    return json.dumps([person.events(), person.do("GET", "/records"), person.play(ADVANCE, table.advance())]).lower()


def test_a_player_fires_with_their_stored_officers_skill_as_it_now_stands(table):
    table.gamekeeper.play("onedice/experience:award", {"characters": [ref(table.ines)], "amount": 200})
    table.gamekeeper.play("onedice/characters:levelUp", {"character": ref(table.ines), "skills": {"Shooting": 1}})
    reply = table.pia.play(ADVANCE, table.advance({"actor": "kestrel", "fire": {"weapon": "lasers"}}))
    (face,) = [roll["face"] for roll in reply["trace"]["rolls"]]
    assert f"{face} + 5 (Strong) + 3 (Ines's Shooting) = {face + 8}" in reply["trace"]["lines"][0]
    assert [who["ship"]["health"] for who in reply["battle"]["combatants"]] == [15, 80 - face - 8]


def test_only_the_ships_controllers_act_for_it_and_only_by_the_rules(table):
    fire = {"actor": "kestrel", "fire": {}}
    assert table.sam.play(ADVANCE, table.advance())["legalActions"] == []
    assert table.pia.play(ADVANCE, table.advance())["legalActions"]
    assert table.sam.cannot_play(ADVANCE, table.advance(fire)) == "NOT_YOURS"
    assert table.pia.cannot_play(ADVANCE, table.advance({"actor": "decoy", "surrender": {}})) == "NOT_YOURS"
    for cheat in (
        {**fire, "modifiers": [{"label": "luck", "value": 9}]},
        {"actor": "kestrel", "override": {"health": 1}},
    ):
        assert table.pia.cannot_play(ADVANCE, table.advance(cheat)) == "GAMEKEEPER_ONLY"


def test_a_player_cannot_add_to_a_roll_that_heals(table):
    request = {"healer": ref(table.ines), "mending": "one_die", "modifiers": [{"label": "luck", "value": 9}]}
    assert table.pia.cannot_play("onedice/patients:treat", request) == "GAMEKEEPER_ONLY"


def test_an_undetected_ship_is_in_nothing_that_a_player_sees_until_it_fires(table):
    guesses = [{"actor": "kestrel", "target": target, "fire": {}} for target in ("wraith", "nobody")]
    assert [table.pia.cannot_play(ADVANCE, table.advance(guess)) for guess in guesses] == ["UNKNOWN_ID"] * 2
    sweep = table.pia.play(ADVANCE, table.advance({"actor": "kestrel", "scan": {}}))
    replies = [{**sweep, "battle": ref(sweep["battle"]["record"])}]
    table.gamekeeper.play(ADVANCE, table.advance({"actor": "decoy", "hold": {}}))
    report = pdf.text(table.pia.play("onedice/battleReports:print", {"replies": replies})).lower()
    for seen in (
        json.dumps(sweep).lower(),
        everything_seen_by(table.pia, table),
        everything_seen_by(table.sam, table),
        report,
    ):
        assert "decoy" in seen
        assert "wraith" not in seen

    # Strong 11 cannot miss Defence 8, and does the die + 3.
    reply = table.gamekeeper.play(ADVANCE, table.advance({"actor": "wraith", "fire": {"weapon": "lasers"}}))
    assert "wraith" in everything_seen_by(table.pia, table)
    stored = table.pia.value(table.kestrel)
    assert stored["health"] == 15 - reply["trace"]["rolls"][0]["face"] - 3
    assert stored["officers"][0]["character"]["record"]["id"] == table.ines["id"]
