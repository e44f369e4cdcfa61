"""The ready scenes and the stock mooks that the page carries, held to the rules with no browser."""

import json

import pytest

from support.calls import call
from support.project import ROOT

GAMES = ROOT / "service/web/app/games"
CALLS = {
    "onedice": "onedice/fights",
    "spacerock": "spacerock/battles",
    "serenity": "serenity/fights",
    "empires": "empires/battles",
}


def data(game, name):
    return json.loads((GAMES / game / f"scenes/{name}.json").read_text(encoding="utf-8"))


def ready_request(game):
    """The cast is saved first, as the page saves it."""
    ready = data(game, "ready")
    cast = [call("edits:apply", {"value": {"@type": one["kind"], **one["value"]}})["value"] for one in ready["cast"]]
    sheets = [{field: part for field, part in sheet.items() if field != "@type"} for sheet in cast]
    return json.loads(
        json.dumps(ready["start"]), object_hook=lambda part: sheets[part["cast"]] if "cast" in part else part
    )


@pytest.mark.parametrize("game", CALLS)
def test_a_ready_fight_is_short_and_either_side_may_win(game):
    start = ready_request(game)
    assert call(f"{CALLS[game]}:start", {**start, "dice": {"seed": "ready"}}).get("warnings", []) == []
    forecast = call(f"{CALLS[game]}:forecast", {"start": start, "runs": 100, "dice": {"seed": "ready"}})
    party = start.get("fleets", start.get("combatants"))[0]["side"]
    wins = {side["side"]: side["win"]["chance"] for side in forecast["sides"]}
    assert 0.45 <= wins.pop(party) <= 0.8
    assert sum(wins.values()) >= 0.15
    assert forecast["rounds"]["median"] <= 12


def test_the_ready_challenge_can_be_won_and_lost():
    start = ready_request("adventure")
    outcomes = []
    for seed in map(str, range(40)):
        challenge = call("adventure/challenges:start", {**start, "dice": {"seed": seed}})["challenge"]
        advance = {"challenge": challenge, "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": seed}}
        outcomes.append(call("adventure/challenges:advance", advance)["challenge"]["outcome"])
    assert 18 <= outcomes.count("OUTCOME_WON") <= 34


def test_every_stock_band_of_mooks_is_legal():
    bands = data("onedice", "mooks")
    saved = [call("edits:apply", {"value": {"@type": "onedice.Mooks", **band}})["value"] for band in bands]
    assert [one["name"] for one in saved] == [band["name"] for band in bands]
