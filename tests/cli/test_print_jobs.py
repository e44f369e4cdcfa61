import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from starkeeper.cli import progress
from starkeeper.cli.main import main
from support import pdf
from support.club import GREY

HIDDEN = {"secrecy": {"hidden": True}}
SHIP = {"name": "Kestrel", "model": "Lone Trader", "officers": [{"character": {"record": {"id": "grey"}}}]}
START = {"combatants": [{"character": {"record": {"id": one}}} for one in ("grey", "karg")]}
THINGS = {
    "grey": ("onedice.Character", GREY),
    "karg": ("onedice.Character", {**GREY, "name": "Karg", "npc": True, "gamekeeperNotes": "Turncoat"}),
    "gone": ("onedice.Character", {**GREY, "name": "Retired"}),
    "ship": ("onedice.Ship", SHIP),
    "note": ("Note", {"title": "Manifest", "text": "Forty crates"}),
    "plot": ("Note", {"title": "Plot", "text": "Sabotage", **HIDDEN}),
    "fight": ("Encounter", {"name": "Dockside", "sceneKind": "onedice.Fight", "start": START}),
    "mal": ("adventure.Character", {"name": "Ione"}),
}
SAVED = json.dumps(
    {
        "format": "starkeeper-game-2",
        "title": "Long Haul",
        "game": "onedice",
        "things": [
            {"id": one, "kind": kind, "value": {**value, "record": {"id": one}}}
            for one, (kind, value) in THINGS.items()
        ],
        "setAside": ["gone"],
        "options": {"onedice": {"characters": {"stuntPoints": 9}}},
    }
)
WORDS = ("Long Haul", "Grey Asher", "Karg", "Turncoat", "Retired", "Forty crates", "Sabotage", "Dockside", "Ione")


def invoke(*words, given=SAVED):
    return CliRunner().invoke(main, ["print", "-", *words], input=given, catch_exceptions=False)


def printed(*words, given=SAVED):
    result = invoke(*words, given=given)
    assert result.exit_code == 0, result.stderr
    return result.stdout_bytes


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], ["Long Haul", "Grey Asher", "Forty crates"]),
        (["--as", "run-book"], ["Long Haul", "Grey Asher", "Karg", "Turncoat", "Forty crates", "Sabotage", "Dockside"]),
        (["--as", "handouts"], ["Forty crates"]),
        (["--as", "handouts", "--handout", "Plot", "--edition", "gamekeeper"], ["Sabotage"]),
        (["--as", "sheets"], ["Grey Asher", "Karg"]),
        (["--as", "sheets", "--system", "adventure"], ["Ione"]),
        (["--as", "station-cards"], ["Grey Asher"]),
        (["--as", "name-tents"], ["Grey Asher"]),
        (["--as", "tokens"], ["Grey Asher"]),
        (["--as", "standees", "--edition", "gamekeeper"], ["Grey Asher", "Karg"]),
    ],
)
def test_a_saved_game_prints_just_what_is_asked_for(words, expected):
    data = printed(*words)
    text = pdf.text(data)
    assert [word for word in WORDS if word in text] == expected
    assert pdf.language(data)


def test_a_saved_games_house_rules_count():
    assert "/ 9 9 8 7 6 5 4 3 2 1" in pdf.pages(printed("--as", "sheets"))[0].partition("Stunt Points")[2]


def test_a_game_that_the_first_release_saved_prints():
    saved = gzip.decompress((Path(__file__).parents[1] / "page/released/game.json.gz").read_bytes())
    assert "Wren" in pdf.text(printed("--as", "standees", given=saved))


def test_a_tracker_has_strips_for_an_encounters_foes_even_if_they_are_put_away():
    saved = json.dumps({**json.loads(SAVED), "setAside": ["karg"]})
    assert "Karg" in pdf.pages(printed("--as", "tracker", "--edition", "gamekeeper", given=saved))[1]


def test_an_encounter_can_refer_to_the_other_values():
    values = [{"@type": kind, **value, "record": {"id": one}} for one, (kind, value) in THINGS.items()]
    given = json.dumps([value for value in values if value["record"]["id"] in ("grey", "karg", "fight")])
    assert pdf.text(printed("--as", "tokens", given=given)).count("Karg") == 1


def test_space_rocks_range_mat_is_its_battlespace():
    ship = json.dumps({"@type": "spacerock.Ship", "size": "Small"})
    assert "Bands 1–8" in pdf.text(printed("--as", "range-mat", given=ship))


def test_one_token_can_be_a_picture(tmp_path):
    printed("--as", "tokens", "-o", str(tmp_path / "grey.png"), given=json.dumps(GREY))
    assert (tmp_path / "grey.png").read_bytes().startswith(b"\x89PNG")
    assert "this file has 3" in invoke("--as", "tokens", "-o", str(tmp_path / "all.png")).stderr


def test_a_form_that_is_printed_with_ships_is_still_a_form():
    data = printed("--fillable", given=json.dumps([GREY, {"name": "Kestrel", "model": "Lone Trader"}]))
    assert (pdf.fields(data)["Name"], "Kestrel" in pdf.pages(data)[1]) == ("Grey Asher", True)


@pytest.mark.parametrize(
    ("words", "given", "message"),
    [
        (["--edition", "player", "--as", "kit"], SAVED, "For the players, use --as pack"),
        (["--copies", "2"], SAVED, "--copies does nothing with --as pack"),
        ([], '{"format": "starkeeper-game-9", "things": []}', "a later Starkeeper"),
        ([], '{"format": "starkeeper-game-2", "things": [3]}', "damaged"),
    ],
)
def test_what_cannot_be_done_is_refused(words, given, message):
    result = invoke(*words, given=given)
    assert (result.stdout_bytes, message in result.stderr) == (b"", True)


def test_a_long_print_shows_its_progress_only_at_a_terminal(monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_BETWEEN_LINES", 0)
    three = json.dumps([GREY] * 3)
    assert invoke(given=three).stderr == ""
    monkeypatch.setattr(progress, "_is_watched", lambda: True)
    lines = [line.partition(" (")[0].strip() for line in invoke(given=three).stderr.split("\r")]
    assert lines[-5:] == [*(f"Writing page {number} of 3" for number in (1, 2, 3)), "", ""]


def test_a_file_that_is_too_long_is_refused_in_plain_words():
    assert "The file is too long" in invoke(given="x" * 8_000_001).stderr
