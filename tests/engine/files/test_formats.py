import json

import pytest

from support.calls import call, refusal
from support.workbooks import encoded

SWN = {"sector": {"s1": {"name": "Far Shoals"}}, "system": {"aB3xY": {"name": "Kettle", "parentEntity": "sector"}}}
TEXTS = {
    "Hex\tName\tUWP\tStars\n0102\tTarn\tC552100-7\tG2 V\n0304\tKettle\tB669732-9\tK1 V\n": "a Traveller sector",
    "Tarn          0102 C552100-7    Lo Po    904 Im G2 V\n" * 300: "a Traveller sector",
    '<?xml version="1.0"?>\n<Sector><Name>Far Shoals</Name></Sector>': "Traveller Map",
    json.dumps(SWN): "Stars Without Number",
    json.dumps({"name": "Ada", "type": "character", "img": "a.png", "system": {}, "items": []}): "Foundry VTT",
    json.dumps({"schema_version": 3, "character": {"name": "Ada", "attribs": []}}): "Roll20",
    json.dumps({"format": "starkeeper-game-2", "things": []}): "a saved game",
    '<?xml version="1.0"?>\n<root version="4.1"><character/></root>': "Fantasy Grounds",
    "Name,Strength,Dexterity,Constitution\nAda,10,12,14": "Dungeons & Dragons",
    "Ogre\nArmor Class 11\nHit Points 59": "Dungeons & Dragons",
    "<html><table><tr><td>Name</td></tr></table></html>": "a web page",
    "{\\rtf1\\ansi Miner}": "rich text",
}


@pytest.mark.parametrize("text", TEXTS, ids=TEXTS.values())
def test_another_tools_text_gets_one_message_from_every_importer(text):
    error = refusal("files:read", {"data": encoded(text.encode())})
    assert (error.reason, TEXTS[text] in error.message) == ("OTHER_FORMAT", True)
    for route in ("sirs:parse", "sectors:import", "statBlocks:parse", "rosters:parse"):
        reply = call(f"onedice/{route}", {"text": text})
        assert [(problem["message"], problem["warning"]) for problem in reply["problems"]] == [(error.message, False)]
        assert "sector" not in reply


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"SQLite format 3\0", "restore"),
        (b"\x1f\x8b", "archive"),
    ],
)
def test_a_file_that_is_no_text_is_named(data, what):
    assert what in refusal("files:read", {"data": encoded(data)}).message
    assert what in refusal("onedice/rosters:parse", {"workbook": encoded(data)}).message


@pytest.mark.parametrize(
    ("route", "text", "what"),
    [
        ("sectors:import", "Name,Strong,Clever,Quick\nAda,2,2,2\nBo,1,2,3", "not a map"),
        ("sirs:parse", "Miner S 2, C 2, Q 2", "not a map"),
        ("statBlocks:parse", "001 - Tarn - G-V Station\n002 - Wick - M-V Station", "This is a map"),
        ("rosters:parse", "Cell,Name\n1,Tarn\n2,Wick", "This is a map"),
        ("statBlocks:parse", '{\n"name": "Ada",\n"strong": 2\n}', "This is JSON"),
    ],
)
def test_a_file_of_ours_at_the_wrong_importer_gets_one_message(route, text, what):
    (problem,) = call(f"onedice/{route}", {"text": text})["problems"]
    assert what in problem["message"]


def test_a_note_that_quotes_another_game_does_not_stop_a_file():
    reply = call("onedice/sirs:parse", {"text": "001 - Tarn - G-V Station\nNote: UWP C552100-7"})
    assert (len(reply["systems"]), reply["problems"]) == (1, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{'cell': 1}", "straight double quotes"),
        ('{"name": "Zoë", “cell”: 1}', "straight double quotes"),
        ("{cell: 1}", "key must be a string"),
        ('// Rim\n{"cell": 1}', "no comments"),
        ('```\n{"cell": 1}', "Take off the ``` lines"),
    ],
)
def test_json_that_was_typed_loosely_is_refused_with_its_cause(text, cause):
    assert cause in refusal("onedice/sectors:import", {"text": text}).message
