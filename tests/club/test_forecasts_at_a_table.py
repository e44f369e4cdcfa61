"""A player's forecast knows only what they do."""

import json

import pytest

from bench.skirmishes import SKIRMISHES, noun_of
from starkeeper.config import Settings
from support.club import Club, ref

every_system = pytest.mark.parametrize("route", SKIRMISHES)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(Settings(data_dir=tmp_path_factory.mktemp("club"), pool_size=1)) as running:
        yield running


def start(keeper, route, secrecy, *, alone=False):
    """Start an even fight whose second side is joined by the Phantom, or is the Phantom alone."""
    request = json.loads(json.dumps(SKIRMISHES[route](1)))
    holder = request["fleets"][1] if "fleets" in request else request
    everyone = holder["combatants"]
    phantom = json.loads(json.dumps(everyone.pop() if alone else everyone[-1])) | {"id": "phantom"}
    (phantom.get("character") or phantom["ship"]).update(name="Phantom", secrecy=secrecy)
    everyone.append(phantom)
    if route == "onedice/battles":  # Sensors would find it, or its own fire would give it away.
        phantom["ship"]["fittings"] = {"cloaking": 20 if "hidden" in secrecy else 0}
        far = {"first": everyone[0]["id"], "second": "phantom", "range": "out_of_range"}
        request["contacts"] = [far] if "hidden" in secrecy and not alone else []
    noun = noun_of(route)
    return {noun: ref(keeper.play(f"{route}:start", request)[noun]["record"]), "runs": 5}


@every_system
def test_a_hidden_combatant_is_simply_absent(club, route):
    keeper = club.table()
    player = keeper.invite("Ann")
    request = start(keeper, route, {"hidden": True})
    logged = len(keeper.events())
    whole, seen = (member.play(f"{route}:forecast", request) for member in (keeper, player))
    ids = [who["id"] for who in whole["combatants"]]
    assert "phantom" in ids
    assert [who["id"] for who in seen["combatants"]] == [one for one in ids if one != "phantom"]
    assert "phantom" not in json.dumps(seen).lower()
    assert ("seed" in whole["trace"], "seed" in seen["trace"], bool(seen["trace"]["lines"])) == (False, False, True)
    assert len(keeper.events()) == logged


@every_system
def test_a_player_can_forecast_at_every_step_of_a_fight_with_someone_hidden(club, route):
    keeper, noun = club.table(), noun_of(route)
    player = keeper.invite("Ann")
    request = start(keeper, route, {"hidden": True})
    for _ in range(8):
        if keeper.play(f"{route}:advance", {noun: request[noun], "autoPlay": "AUTO_PLAY_ACTION"})["turn"]["over"]:
            break
        response = player.try_play(f"{route}:forecast", request)
        assert response.status_code == 200, response.text
        assert "phantom" not in response.text.lower()


@every_system
def test_with_every_foe_hidden_there_is_nothing_to_forecast(club, route):
    keeper = club.table()
    response = keeper.invite("Ann").try_play(f"{route}:forecast", start(keeper, route, {"hidden": True}, alone=True))
    assert "needs two sides" in response.json()["error"]["message"]


@every_system
@pytest.mark.parametrize("revealed", [["name"], []])
def test_a_partly_concealed_combatant_gives_a_clear_refusal(club, route, revealed):
    keeper = club.table()
    request = start(keeper, route, {"revealedFields": revealed})
    assert len(keeper.play(f"{route}:forecast", request)["combatants"]) == 3
    error = keeper.invite("Ann").try_play(f"{route}:forecast", request).json()["error"]
    assert error["details"][0]["reason"] == "CONCEALED", error
    assert "Gamekeeper" in error["message"]
    assert ("Phantom" in error["message"]) == bool(revealed)
